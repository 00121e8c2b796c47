//! Adding, moving, parenting, copying and deleting objects.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;
use ledge_engine::{
    Component,
    components::{BoxCollider2D, Camera, Light, Menu, PlayerController, Rigidbody2D, SpriteRenderer, Text},
    content::Catalog,
    log::Level,
    project::{DataFile, Edit, FileKind, ObjectData},
    schema::{FieldType, Link},
};
use serde_json::{Map, Value, json};

use crate::session::{Id, Session, fields, read_point, written};

/// What a new object begins as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the labels")]
pub enum ObjectPreset {
    Empty,
    Sprite,
    Platform,
    Trigger,
    Player,
    Camera,
    Text,
    Light,
    Menu,
}

impl ObjectPreset {
    /// Every preset.
    pub const ALL: [Self; 9] = [
        Self::Empty,
        Self::Sprite,
        Self::Platform,
        Self::Trigger,
        Self::Player,
        Self::Camera,
        Self::Text,
        Self::Light,
        Self::Menu,
    ];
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

/// A random id, so that two people's additions rarely meet in git.
pub(super) fn new_id(session: &Session) -> Id {
    let ids = std::iter::repeat_with(|| (0..8).map(|_| fastrand::digit(36)).collect::<String>());
    { ids }.find(|id| !session.world().scene().objects.contains_key(id.as_str())).unwrap_or_default().into()
}

/// Adds an object at a point and selects it.
pub fn add(session: &mut Session, label: &str, mut object: ObjectData, at: DVec2) -> Option<Id> {
    let id = new_id(session);
    object.fields.extend((at != DVec2::ZERO).then(|| ("position".into(), written(at))));
    session.edit(label, [Edit::Put(session.scene_file(), id.clone(), Some(Arc::new(object)))]).then(|| {
        session.select(&id);
        id
    })
}

/// Adds a ready-made object, sized for the scene's tiles.
pub fn add_object_preset(session: &mut Session, preset: ObjectPreset, at: DVec2) {
    let tile = session.tile_side();
    let player = session.world().player().map(|player| session.world().id(player).to_owned());
    let size = |x: f64, y: f64| written(DVec2::new(x, y) * tile);
    let components = match preset {
        ObjectPreset::Empty => json!([]),
        ObjectPreset::Sprite => json!([{ "type": SpriteRenderer::NAME, "size": size(1.0, 1.0) }]),
        ObjectPreset::Platform => {
            json!([{ "type": SpriteRenderer::NAME, "size": size(4.0, 0.5), "color": "#b08a5a" }, { "type": BoxCollider2D::NAME }])
        }
        ObjectPreset::Trigger => json!([{ "type": BoxCollider2D::NAME, "size": size(2.0, 2.0), "is_trigger": true }]),
        ObjectPreset::Player => json!([
            { "type": SpriteRenderer::NAME, "size": size(0.75, 1.0), "color": "#f2c14e" },
            { "type": BoxCollider2D::NAME },
            { "type": Rigidbody2D::NAME },
            { "type": PlayerController::NAME, "movement_type": "platformer" },
        ]),
        ObjectPreset::Camera => json!([{ "type": Camera::NAME, "target": player }]),
        ObjectPreset::Light => json!([{ "type": Light::NAME }]),
        ObjectPreset::Menu => json!([{ "type": Menu::NAME }]),
        ObjectPreset::Text => json!([{ "type": Text::NAME }]),
    };
    let name = if preset == ObjectPreset::Empty { "Object".into() } else { format!("{preset:?}") };
    let object = ObjectData::read(fields(json!({ "name": name, "components": components }))).unwrap_or_default();
    add(session, &format!("Add {}", name.to_lowercase()), object, at);
}

/// The selected objects that the scene's own file holds, with everything under them.
pub(super) fn selected_families(session: &mut Session) -> BTreeMap<Id, Arc<ObjectData>> {
    let rows = session.outline().rows.clone();
    let Some(file) = session.document().file(&session.scene_file()) else { return BTreeMap::new() };
    let (mut found, mut end) = (BTreeMap::new(), 0);
    for (index, row) in rows.iter().enumerate() {
        let is_selected = session.selection.contains(&row.id);
        let object = (is_selected || index < end).then(|| file.objects.get(&row.id)).flatten();
        if object.is_some() && is_selected {
            end = end.max(index + row.descendants + 1);
        }
        found.extend(object.map(|object| (row.id.clone(), object.clone())));
    }
    if found.is_empty() && !session.selection.is_empty() {
        session
            .messages
            .say(Level::Warning, "This object comes from a prefab. Switch it off with Active, or change the prefab.");
    }
    found
}

/// Deletes the selected objects and their children.
pub fn delete_selection(session: &mut Session) {
    let file = session.scene_file();
    let ids = selected_families(session).into_keys();
    session.edit("Delete", ids.map(|id| Edit::Put(file.clone(), id, None)));
}

/// The selected objects as the text of a scene, for the clipboard.
pub fn copy_selection(session: &mut Session) -> Option<String> {
    let objects = selected_families(session);
    let mut file = DataFile::new(FileKind::Scene);
    for (id, object) in &objects {
        let mut copy = ObjectData::clone(object);
        // The parent may not be where this is pasted.
        if let Some(live) = session.world().find_id(id).filter(|_| {
            copy.text("parent").is_some_and(|parent| !objects.contains_key(parent.split('/').next().unwrap_or(parent)))
        }) {
            copy.fields.shift_remove("parent");
            copy.fields.insert("position".into(), written(session.world().position(live)));
        }
        file.objects.insert(id.clone(), Arc::new(copy));
    }
    (!objects.is_empty()).then(|| file.to_text(&*session.content().registry))
}

/// Adds the objects in a scene's text, with their top-left at a point.
pub fn paste_objects(session: &mut Session, text: &str, at: DVec2) {
    match DataFile::parse("the clipboard", FileKind::Scene, text.as_bytes()) {
        Ok(file) => {
            let tops = file.objects.values().filter(|object| object.text("parent").is_none());
            let corner = tops.map(|object| position(object)).reduce(DVec2::min).unwrap_or_default();
            add_copies(session, "Paste", file.objects.into_iter().collect(), at - corner);
        }
        Err(_) => session.messages.say(Level::Warning, "The clipboard holds no objects or tiles."),
    }
}

/// Copies the selected objects a tile to the side.
pub fn duplicate_selection(session: &mut Session) {
    let (objects, offset) = (selected_families(session), DVec2::X * session.tile_side());
    add_copies(session, "Duplicate", objects, offset);
}

fn add_copies(session: &mut Session, label: &str, objects: BTreeMap<Id, Arc<ObjectData>>, offset: DVec2) {
    let ids: BTreeMap<Id, Id> = objects.keys().map(|id| (id.clone(), new_id(session))).collect();
    let (mut tops, mut edits) = (BTreeSet::new(), Vec::new());
    for (id, original) in objects {
        let mut object = Arc::unwrap_or_clone(original);
        let parent = object.fields.get("parent").cloned();
        relink(&mut object, &*session.content().registry, &ids);
        if object.fields.get("parent") == parent.as_ref() {
            object.fields.insert("position".into(), written(position(&object) + offset));
            tops.insert(ids[&id].clone());
        }
        if object.text("name").is_none() && object.prefab().is_none() {
            object.fields.insert("name".into(), (*id).into());
        }
        edits.push(Edit::Put(session.scene_file(), ids[&id].clone(), Some(Arc::new(object))));
    }
    if !edits.is_empty() && session.edit(label, edits) {
        session.selection = tops;
    }
}
