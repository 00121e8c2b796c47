//! Adding, moving, parenting, copying and deleting objects.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;
use ledge_engine::{
    Component, Obj,
    components::{BoxCollider2D, Camera, Menu, PlayerController, Rigidbody2D, SpriteRenderer, Text},
    content::Catalog,
    log::Level,
    math::vector,
    project::{DataFile, Edit, FileKind, ObjectData},
    schema::{FieldType, Link, number, same},
};
use serde_json::{Map, Value, json};

use super::{Id, Session, fields};

/// What a new object begins as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the labels")]
pub enum Starter {
    Empty,
    Sprite,
    Platform,
    Trigger,
    Player,
    Camera,
    Text,
    Menu,
}

impl Starter {
    /// Every starter.
    pub const ALL: [Self; 8] =
        [Self::Empty, Self::Sprite, Self::Platform, Self::Trigger, Self::Player, Self::Camera, Self::Text, Self::Menu];
}

/// A point as files write it. Thousandths are finer than any handle can be dragged.
pub fn written(at: DVec2) -> Value {
    at.to_array().map(|part| number((part * 1000.0).round() / 1000.0)).to_vec().into()
}

/// The point that a field holds.
pub fn read_point(value: &Value) -> Option<DVec2> {
    serde_json::from_value(value.clone()).ok()
}

fn position(object: &ObjectData) -> DVec2 {
    object.fields.get("position").and_then(read_point).unwrap_or_default()
}

/// Points an object's links at other ids. A link into an instance follows the instance.
pub(super) fn relink(object: &mut ObjectData, registry: &dyn Catalog, ids: &BTreeMap<Id, Id>) {
    let components = object.components.iter_mut().map(|component| &mut component.fields);
    components
        .chain([&mut object.fields, &mut object.overrides])
        .for_each(|values| relink_fields(values, registry, ids));
}

/// The same for any fields. Overrides do not say what type their component is, so links are known by their names.
fn relink_fields(values: &mut Map<String, Value>, registry: &dyn Catalog, ids: &BTreeMap<Id, Id>) {
    let declared = registry.component_types().iter().flat_map(|kind| &kind.fields).chain(ObjectData::declaration());
    for (name, value) in values {
        match value {
            Value::Object(inner) => relink_fields(inner, registry, ids),
            Value::String(target) => {
                let mut ends = [target.len()].into_iter().chain(target.rmatch_indices('/').map(|(at, _)| at));
                let outer = ends.find(|end| ids.contains_key(&target[..*end])).unwrap_or(0);
                let is_link = || {
                    name == ledge_engine::script::OBJECT_KEY
                        || declared
                            .clone()
                            .any(|field| field.name == *name && matches!(field.kind, FieldType::Link(Link::Object)))
                };
                if let Some(new) = ids.get(&target[..outer]).filter(|_| is_link()) {
                    target.replace_range(..outer, new);
                }
            }
            _ => {}
        }
    }
}

impl Session {
    /// A random id, so that two people's additions rarely meet in git.
    pub(super) fn new_id(&self) -> Id {
        let ids = std::iter::repeat_with(|| (0..8).map(|_| fastrand::digit(36)).collect::<String>());
        { ids }.find(|id| !self.world().scene().objects.contains_key(id.as_str())).unwrap_or_default().into()
    }

    /// Adds an object at a point and selects it.
    pub fn add(&mut self, label: &str, mut object: ObjectData, at: DVec2) -> Option<Id> {
        let id = self.new_id();
        object.fields.extend((at != DVec2::ZERO).then(|| ("position".into(), written(at))));
        self.edit(label, [Edit::Put(self.scene_file(), id.clone(), Some(Arc::new(object)))]).then(|| {
            self.select(&id);
            id
        })
    }

    /// Adds a ready-made object, sized for the scene's tiles.
    pub fn add_starter(&mut self, starter: Starter, at: DVec2) {
        let tile = self.tile_side();
        let player = self.world().player().map(|player| self.world().id(player).to_owned());
        let size = |x: f64, y: f64| written(DVec2::new(x, y) * tile);
        let components = match starter {
            Starter::Empty => json!([]),
            Starter::Sprite => json!([{ "type": SpriteRenderer::NAME, "size": size(1.0, 1.0) }]),
            Starter::Platform => {
                json!([{ "type": SpriteRenderer::NAME, "size": size(4.0, 0.5), "color": "#b08a5a" }, { "type": BoxCollider2D::NAME }])
            }
            Starter::Trigger => json!([{ "type": BoxCollider2D::NAME, "size": size(2.0, 2.0), "is_trigger": true }]),
            Starter::Player => json!([
                { "type": SpriteRenderer::NAME, "size": size(0.75, 1.0), "color": "#f2c14e" },
                { "type": BoxCollider2D::NAME },
                { "type": Rigidbody2D::NAME },
                { "type": PlayerController::NAME, "movement_type": "platformer" },
            ]),
            Starter::Camera => json!([{ "type": Camera::NAME, "target": player }]),
            Starter::Menu => json!([{ "type": Menu::NAME }]),
            Starter::Text => json!([{ "type": Text::NAME }]),
        };
        let name = if starter == Starter::Empty { "Object".into() } else { format!("{starter:?}") };
        let object = ObjectData::read(fields(json!({ "name": name, "components": components }))).unwrap_or_default();
        self.add(&format!("Add {}", name.to_lowercase()), object, at);
    }

    /// Adds a sprite that shows an image.
    pub fn add_sprite(&mut self, path: &str, at: DVec2) {
        let sprite = json!({ "name": super::files::stem(path), "components": [{ "type": SpriteRenderer::NAME, "sprite": path }] });
        self.add("Add sprite", ObjectData::read(fields(sprite)).unwrap_or_default(), at);
    }

    /// The selected objects that have no selected object above them.
    pub fn selected_tops(&self) -> Vec<Obj> {
        let world = self.world();
        self.selected()
            .filter(|object| !world.lineage(*object).skip(1).any(|above| self.selection.contains(world.id(above))))
            .collect()
    }

    /// The selected objects that the scene's own file holds, with everything under them.
    pub(super) fn selected_families(&mut self) -> BTreeMap<Id, Arc<ObjectData>> {
        let rows = self.outline().rows.clone();
        let Some(file) = self.document.file(&self.scene_file()) else { return BTreeMap::new() };
        let (mut found, mut end) = (BTreeMap::new(), 0);
        for (index, row) in rows.iter().enumerate() {
            let is_selected = self.selection.contains(&row.id);
            let object = (is_selected || index < end).then(|| file.objects.get(&row.id)).flatten();
            if object.is_some() && is_selected {
                end = end.max(index + row.descendants + 1);
            }
            found.extend(object.map(|object| (row.id.clone(), object.clone())));
        }
        if found.is_empty() && !self.selection.is_empty() {
            self.say(
                Level::Warning,
                "This object comes from a prefab. Switch it off with Active, or change the prefab.",
            );
        }
        found
    }

    /// Deletes the selected objects and their children.
    pub fn delete_selection(&mut self) {
        let file = self.scene_file();
        let ids = self.selected_families().into_keys();
        self.edit("Delete", ids.map(|id| Edit::Put(file.clone(), id, None)));
    }

    /// The selected objects as the text of a scene, for the clipboard.
    pub fn copy_selection(&mut self) -> Option<String> {
        let objects = self.selected_families();
        let mut file = DataFile::new(FileKind::Scene);
        for (id, object) in &objects {
            let mut copy = ObjectData::clone(object);
            // The parent may not be where this is pasted.
            if let Some(live) = self.world().find_id(id).filter(|_| {
                copy.text("parent")
                    .is_some_and(|parent| !objects.contains_key(parent.split('/').next().unwrap_or(parent)))
            }) {
                copy.fields.shift_remove("parent");
                copy.fields.insert("position".into(), written(self.world().position(live)));
            }
            file.objects.insert(id.clone(), Arc::new(copy));
        }
        (!objects.is_empty()).then(|| file.to_text(&*self.content().registry))
    }

    /// Adds the objects in a scene's text, with their top-left at a point.
    pub fn paste_objects(&mut self, text: &str, at: DVec2) {
        match DataFile::parse("the clipboard", FileKind::Scene, text.as_bytes()) {
            Ok(file) => {
                let tops = file.objects.values().filter(|object| object.text("parent").is_none());
                let corner = tops.map(|object| position(object)).reduce(DVec2::min).unwrap_or_default();
                self.add_copies("Paste", file.objects.into_iter().collect(), at - corner);
            }
            Err(_) => self.say(Level::Warning, "The clipboard holds no objects or tiles."),
        }
    }

    /// Copies the selected objects a tile to the side.
    pub fn duplicate_selection(&mut self) {
        let (objects, offset) = (self.selected_families(), DVec2::X * self.tile_side());
        self.add_copies("Duplicate", objects, offset);
    }

    fn add_copies(&mut self, label: &str, objects: BTreeMap<Id, Arc<ObjectData>>, offset: DVec2) {
        let ids: BTreeMap<Id, Id> = objects.keys().map(|id| (id.clone(), self.new_id())).collect();
        let (mut tops, mut edits) = (BTreeSet::new(), Vec::new());
        for (id, original) in objects {
            let mut object = Arc::unwrap_or_clone(original);
            let parent = object.fields.get("parent").cloned();
            relink(&mut object, &*self.content().registry, &ids);
            if object.fields.get("parent") == parent.as_ref() {
                object.fields.insert("position".into(), written(position(&object) + offset));
                tops.insert(ids[&id].clone());
            }
            if object.text("name").is_none() && object.prefab().is_none() {
                object.fields.insert("name".into(), (*id).into());
            }
            edits.push(Edit::Put(self.scene_file(), ids[&id].clone(), Some(Arc::new(object))));
        }
        if !edits.is_empty() && self.edit(label, edits) {
            self.selection = tops;
        }
    }

    /// Whether the game has moved an object in this run, so that where it is says nothing about the level.
    pub fn is_moved_by_game(&self, object: Obj) -> bool {
        let world = self.world();
        let authored =
            world.scene().objects.get(world.id(object)).map(|template| ledge_engine::math::point(template.position));
        self.play.is_some() && (authored != Some(world.local_transform(object).position) || world.is_player(object))
    }

    /// Puts objects at points of the world, in the level.
    pub fn place(&mut self, label: &str, places: impl IntoIterator<Item = (Id, DVec2)>) {
        let places: BTreeMap<Id, DVec2> = places.into_iter().collect();
        let (mut edits, main) = (Vec::new(), self.main_layer());
        for (id, at) in &places {
            let Some(object) = self.world().find_id(id) else { continue };
            match self.spawn_move(object, *at, main.as_ref()) {
                // A spawn cell goes with its layer already.
                Some(paint) => edits.extend(paint.filter(|paint| !matches!(paint, Edit::Paint(layer, _) if layer.object.as_ref().is_some_and(|id| places.contains_key(id))))),
                None => {
                    let frame = self.world().outer_frame(object);
                    let local = frame.map_or(*at, |frame| frame.local_offset(*at - vector(frame.position))) - self.anchor_point(id);
                    edits.push(Edit::Set(self.address(id), "position".into(), Some(written(local))));
                }
            }
        }
        self.edit(label, edits);
    }

    /// The point that the position of an object without a parent is measured from.
    pub fn anchor_point(&self, id: &str) -> DVec2 {
        self.world().scene().objects.get(id).map_or(DVec2::ZERO, |object| object.anchor_point(&self.content().project))
    }

    /// Puts an object somewhere for this run only.
    pub fn put_for_run(&mut self, id: &str, at: DVec2) {
        if let Some((object, play)) = self.world().find_id(id).zip(self.play.as_mut()) {
            play.put(object, at);
        }
    }

    /// Moves the selected objects by an offset.
    pub fn nudge(&mut self, offset: DVec2) {
        let world = self.world();
        let places: Vec<_> = self
            .selected_tops()
            .into_iter()
            .filter(|object| !self.is_marked(&self.locked, *object))
            .map(|object| (world.id(object).into(), world.position(object) + offset))
            .collect();
        self.place("Nudge", places);
    }

    /// Puts the selected objects under another, or at the top. They stay where they are in the world.
    pub fn reparent_selection(&mut self, parent: Option<&str>) {
        let playing = (self.preview.scene_name() != self.scene_name())
            .then(|| super::preview(self.content(), self.scene_name()).0);
        let world = playing.as_ref().unwrap_or(&self.preview);
        let frame = parent.and_then(|id| world.find_id(id)).map(|parent| world.frame(parent));
        let (mut edits, tops) = (Vec::new(), self.selected_tops());
        for id in tops.into_iter().map(|object| self.world().id(object)).filter(|id| Some(*id) != parent) {
            let address = self.address(id);
            if self.is_shared(id) || self.document.source(&address.file, id).is_none_or(|source| !source.is_root) {
                return self
                    .say(Level::Warning, "An object that comes from a prefab keeps the parent that it has there.");
            }
            let Some(own) = world.find_id(id).map(|object| world.transform(object)) else { continue };
            let (at, turn, scale) = frame.map_or((vector(own.position), own.rotation, own.scale), |frame| {
                let turn = (own.rotation - frame.rotation) * (frame.scale.x * frame.scale.y).signum();
                (frame.local_offset(vector(own.position - frame.position)), turn, own.scale / frame.scale)
            });
            edits.push(Edit::Set(address.clone(), "parent".into(), parent.map(Value::from)));
            // On an instance, a value that is written is an override even if it is the prefab's.
            let values = [("position", written(at)), ("rotation", number(turn)), ("scale", written(scale))];
            let changed = values.into_iter().filter(|(field, value)| !same(value, &self.value(&address, field)));
            edits.extend(changed.map(|(field, value)| Edit::Set(address.clone(), field.into(), Some(value))));
        }
        self.edit("Set parent", edits);
    }
}
