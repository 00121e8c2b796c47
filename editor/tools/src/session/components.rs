//! Adding, removing and setting up an object's components.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Component,
    components::{BoxCollider2D, PlayerController, Preset, Rigidbody2D, SpriteRenderer},
    log::Level,
    math::vector,
    project::{Address, Edit, ObjectData, Source},
    schema::same,
};
use serde_json::{Map, Value, json};

use super::{Session, fields, objects::written};

impl Session {
    /// Where an object is written down. For a part of a prefab's instance, that is in the prefab.
    fn home_of(&self, id: &str, key: Option<&str>) -> Option<(Source, ObjectData)> {
        let mut source = self.document.source(&self.address(id).file, id)?;
        loop {
            let object = self.document.file(&source.file)?.objects.get(&source.id)?;
            if key.map_or(source.is_root, |key| source.own_key(key).is_some()) {
                return Some((source, ObjectData::clone(object)));
            }
            source = self.document.source(object.prefab()?, source.inner.as_ref()?)?;
        }
    }

    /// Adds a component with these fields to each selected object.
    pub fn add_component(&mut self, kind: &str, values: &Map<String, Value>) {
        let edits = self.selection.iter().filter_map(|id| self.adding_component(id, kind, values));
        self.edit(&format!("Add {kind}"), edits.collect::<Vec<_>>());
    }

    pub(super) fn adding_component(&self, id: &str, kind: &str, values: &Map<String, Value>) -> Option<Edit> {
        let (source, mut object) = self.home_of(id, None)?;
        object.add_component(kind, values.clone());
        Some(Edit::Put(source.file, source.id, Some(Arc::new(object))))
    }

    /// Whether removing a component would take it out of a prefab, and so from every instance.
    pub fn is_from_prefab(&self, id: &str, key: &str) -> bool {
        self.home_of(id, Some(key)).is_some_and(|(source, _)| source.file != self.address(id).file)
    }

    /// Removes the component with a key from each selected object.
    pub fn remove_component(&mut self, key: &str) {
        let edits = self.selection.iter().filter_map(|id| self.home_of(id, Some(key))).map(|(source, mut object)| {
            object.components.retain(|component| Some(component.key.as_str()) != source.own_key(key));
            Edit::Put(source.file, source.id, Some(Arc::new(object)))
        });
        let overrides = self
            .selection
            .iter()
            .filter(|id| self.is_from_prefab(id, key))
            .flat_map(|id| self.resets(&self.component_address(id, key)));
        let edits: Vec<_> = overrides.chain(edits).collect();
        self.edit(&format!("Remove {}", key.trim_start_matches('+')), edits);
    }

    /// The edits that reset every field that is written at an address.
    pub fn resets(&self, address: &Address) -> Vec<Edit> {
        let names = self.document.written(address).into_iter().flat_map(Map::keys);
        names.map(|name| Edit::Set(address.clone(), name.clone(), None)).collect()
    }

    /// The address and settings of an object's first component of a type.
    pub fn settings<C: Component>(&self, id: &str) -> Option<(Address, C)> {
        let address = self.address(id);
        let scene = self.content().scene(super::files::scene_of(&address.file).unwrap_or(&address.file)).ok()?;
        let found = scene
            .objects
            .get(id)?
            .components
            .iter()
            .find_map(|component| Some((&component.key, component.settings::<C>()?)));
        found.map(|(key, settings)| (self.component_address(id, key), settings.clone()))
    }

    /// The edits that turn an object's first component of a type into what `change` makes of it.
    fn changes<C: Component>(&self, id: &str, change: impl FnOnce(&C) -> C) -> Vec<Edit> {
        let Some((address, old)) = self.settings::<C>(id) else { return Vec::new() };
        let (new, old) = (fields(json!(change(&old))), json!(old));
        let changed = new.into_iter().filter(|(name, value)| !same(value, &old[name]));
        changed.map(|(name, value)| Edit::Set(address.clone(), name, Some(value))).collect()
    }

    /// Gives a character one of the ready-made feels.
    pub fn apply_preset(&mut self, id: &str, preset: Preset) {
        let mut edits = self.changes::<PlayerController>(id, |controller| preset.controller(controller));
        edits.extend(self.changes::<Rigidbody2D>(id, |body| preset.body(body)));
        // The box belongs to the preset only on the tiles that it was made for.
        if let Some(size) = preset.collider_size().filter(|_| self.tile_side() == 32.0) {
            edits.extend(
                self.changes::<BoxCollider2D>(id, |collider| BoxCollider2D { size: Some(size), ..collider.clone() }),
            );
            let plain = |sprite: &SpriteRenderer| SpriteRenderer { size: Some(size), ..sprite.clone() };
            let is_plain = self
                .settings::<SpriteRenderer>(id)
                .is_some_and(|(_, sprite)| sprite.sprite.is_empty() && sprite.size.is_some());
            edits.extend(is_plain.then(|| self.changes(id, plain)).into_iter().flatten());
        }
        self.edit(&format!("Apply the {preset:?} preset"), edits);
    }

    /// The preset that a character has exactly, if any.
    pub fn preset_of(&self, id: &str) -> Option<Preset> {
        let (controller, body) = (self.settings::<PlayerController>(id)?.1, self.settings::<Rigidbody2D>(id)?.1);
        Preset::ALL
            .into_iter()
            .find(|preset| preset.controller(&controller) == controller && preset.body(&body) == body)
    }

    /// Moves a sprite's pivot so that the bottom centre of what it paints lies on the bottom centre of the collider.
    pub fn fit_sprite_to_collider(&mut self, id: &str) {
        match self.pivot_for_collider(id) {
            Some((address, pivot)) => {
                _ = self.edit("Fit to collider", [Edit::Set(address, "pivot".into(), Some(written(pivot)))])
            }
            None => {
                self.say(Level::Warning, "Fitting needs a sprite with an image, and a collider, on the same object.")
            }
        }
    }

    fn pivot_for_collider(&self, id: &str) -> Option<(Address, DVec2)> {
        let (world, (address, sprite)) = (self.world(), self.settings::<SpriteRenderer>(id)?);
        let object = world.find_id(id)?;
        let (image, [left, top, width, height]) = SpriteRenderer::shown(world, object)?.0?;
        let pixels = image.decode().ok()?;
        let is_painted = |(x, y): &(u32, u32)| pixels[((top + y) * image.size.x + left + x) as usize * 4 + 3] > 0;
        let painted = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .filter(is_painted)
            .map(|at| glam::UVec2::from(at).as_dvec2());
        let (min, max) = painted.fold(None, |all, at| {
            Some(all.map_or((at, at), |(min, max): (DVec2, DVec2)| (min.min(at), max.max(at))))
        })?;
        let natural = DVec2::new(width.into(), height.into());
        let stretch = sprite.size.map_or(DVec2::ONE, |size| DVec2::from(size) / natural);
        let transform = world.transform(object);
        let feet = vector(BoxCollider2D::rect(world, BoxCollider2D::main(world, object)?).feet() - transform.position)
            / transform.scale;
        Some((address, DVec2::new(((min.x + max.x + 1.0) / 2.0).floor(), max.y + 1.0) - feet / stretch))
            .filter(|(_, pivot)| pivot.is_finite())
    }
}
