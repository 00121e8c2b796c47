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

use crate::session::{Session, fields, written};

/// Where an object is written down. For a part of a prefab's instance, that is in the prefab.
fn home_of(session: &Session, id: &str, key: Option<&str>) -> Option<(Source, ObjectData)> {
    let mut source = session.document().source(&session.address(id).file, id)?;
    loop {
        let object = session.document().file(&source.file)?.objects.get(&source.id)?;
        if key.map_or(source.is_root, |key| source.own_key(key).is_some()) {
            return Some((source, ObjectData::clone(object)));
        }
        source = session.document().source(object.prefab()?, source.inner.as_ref()?)?;
    }
}

/// Adds a component with these fields to each selected object.
pub fn add_component(session: &mut Session, kind: &str, values: &Map<String, Value>) {
    let edits = session.selection.iter().filter_map(|id| adding_component(session, id, kind, values));
    session.edit(&format!("Add {kind}"), edits.collect::<Vec<_>>());
}

pub(super) fn adding_component(session: &Session, id: &str, kind: &str, values: &Map<String, Value>) -> Option<Edit> {
    let (source, mut object) = home_of(session, id, None)?;
    object.add_component(kind, values.clone());
    Some(Edit::Put(source.file, source.id, Some(Arc::new(object))))
}

/// Whether removing a component would take it out of a prefab, and so from every instance.
pub fn is_from_prefab(session: &Session, id: &str, key: &str) -> bool {
    home_of(session, id, Some(key)).is_some_and(|(source, _)| source.file != session.address(id).file)
}

/// Removes the component with a key from each selected object.
pub fn remove_component(session: &mut Session, key: &str) {
    let edits =
        session.selection.iter().filter_map(|id| home_of(session, id, Some(key))).map(|(source, mut object)| {
            object.components.retain(|component| Some(component.key.as_str()) != source.own_key(key));
            Edit::Put(source.file, source.id, Some(Arc::new(object)))
        });
    let overrides = session
        .selection
        .iter()
        .filter(|id| is_from_prefab(session, id, key))
        .flat_map(|id| resets(session, &session.component_address(id, key)));
    let edits: Vec<_> = overrides.chain(edits).collect();
    session.edit(&format!("Remove {}", key.trim_start_matches('+')), edits);
}

/// The edits that reset every field that is written at an address.
pub fn resets(session: &Session, address: &Address) -> Vec<Edit> {
    let names = session.document().written(address).into_iter().flat_map(Map::keys);
    names.map(|name| Edit::Set(address.clone(), name.clone(), None)).collect()
}

/// The edits that turn an object's first component of a type into what `change` makes of it.
fn changes<C: Component>(session: &Session, id: &str, change: impl FnOnce(&C) -> C) -> Vec<Edit> {
    let Some((address, old)) = session.settings::<C>(id) else { return Vec::new() };
    let (new, old) = (fields(json!(change(&old))), json!(old));
    let changed = new.into_iter().filter(|(name, value)| !same(value, &old[name]));
    changed.map(|(name, value)| Edit::Set(address.clone(), name, Some(value))).collect()
}

/// Gives a character one of the ready-made feels.
pub fn apply_preset(session: &mut Session, id: &str, preset: Preset) {
    let mut edits = changes::<PlayerController>(session, id, |controller| preset.controller(controller));
    edits.extend(changes::<Rigidbody2D>(session, id, |body| preset.body(body)));
    // The box belongs to the preset only on the tiles that it was made for.
    if let Some(size) = preset.collider_size().filter(|_| session.tile_side() == 32.0) {
        edits.extend(changes::<BoxCollider2D>(session, id, |collider| BoxCollider2D {
            size: Some(size),
            ..collider.clone()
        }));
        let plain = |sprite: &SpriteRenderer| SpriteRenderer { size: Some(size), ..sprite.clone() };
        let is_plain = session
            .settings::<SpriteRenderer>(id)
            .is_some_and(|(_, sprite)| sprite.sprite.is_empty() && sprite.size.is_some());
        edits.extend(is_plain.then(|| changes(session, id, plain)).into_iter().flatten());
    }
    session.edit(&format!("Apply the {preset:?} preset"), edits);
}

/// The preset that a character has exactly, if any.
pub fn preset_of(session: &Session, id: &str) -> Option<Preset> {
    let (controller, body) = (session.settings::<PlayerController>(id)?.1, session.settings::<Rigidbody2D>(id)?.1);
    Preset::ALL.into_iter().find(|preset| preset.controller(&controller) == controller && preset.body(&body) == body)
}

/// Moves a sprite's pivot so that the bottom centre of what it paints lies on the bottom centre of the collider.
pub fn fit_sprite_to_collider(session: &mut Session, id: &str) {
    match pivot_for_collider(session, id) {
        Some((address, pivot)) => {
            _ = session.edit("Fit to collider", [Edit::Set(address, "pivot".into(), Some(written(pivot)))])
        }
        None => session
            .messages
            .say(Level::Warning, "Fitting needs a sprite with an image, and a collider, on the same object."),
    }
}

fn pivot_for_collider(session: &Session, id: &str) -> Option<(Address, DVec2)> {
    let (world, (address, sprite)) = (session.world(), session.settings::<SpriteRenderer>(id)?);
    let object = world.find_id(id)?;
    let (image, [left, top, width, height]) = SpriteRenderer::shown(world, object)?.0?;
    let pixels = image.decode().ok()?;
    let is_painted = |(x, y): &(u32, u32)| pixels[((top + y) * image.size.x + left + x) as usize * 4 + 3] > 0;
    let painted = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(is_painted)
        .map(|at| glam::UVec2::from(at).as_dvec2());
    let (min, max) = painted
        .fold(None, |all, at| Some(all.map_or((at, at), |(min, max): (DVec2, DVec2)| (min.min(at), max.max(at)))))?;
    let natural = DVec2::new(width.into(), height.into());
    let stretch = sprite.size.map_or(DVec2::ONE, |size| DVec2::from(size) / natural);
    let transform = world.transform(object);
    let feet = vector(BoxCollider2D::rect(world, BoxCollider2D::main(world, object)?).feet() - transform.position)
        / transform.scale;
    Some((address, DVec2::new(((min.x + max.x + 1.0) / 2.0).floor(), max.y + 1.0) - feet / stretch))
        .filter(|(_, pivot)| pivot.is_finite())
}
