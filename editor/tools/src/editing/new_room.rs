//! What a new scene begins with.

use std::sync::Arc;

use glam::IVec2;
use ledge_engine::{
    Component,
    components::{BoxCollider2D, MovementType, PlayerController, SpriteRenderer, Tilemap},
    content::{SceneTemplate, owned_by},
    project::{DataFile, FileKind, ObjectData},
    tiles::{
        Cell, CellRect, TileGrid,
        blockout::{GROUND, SPAWN},
    },
};

use super::tiles;
use crate::session::Session;

/// The settings that give a scene its mood.
const LOOKS: [&str; 3] = ["background", "music", "music_volume"];

/// A scene with the tile layers, the backdrop and the music of the one that is shown. Where every scene has a player,
/// it has one view of room for them, so that it can be played at once.
pub(super) fn new_room(session: &mut Session) -> DataFile {
    let mut room = DataFile::new(FileKind::Scene);
    let main = tiles::main_layer(session)
        .filter(|layer| session.value(layer, "collides") == true && session.value(layer, "editor_only") != true);
    let shown = session.content().scene(session.scene_name()).ok().zip(session.document().file(&session.scene_file()));
    if let Some((scene, file)) = shown.filter(|_| !session.shows_prefab()) {
        room.header.extend(file.header.clone().into_iter().filter(|(key, _)| LOOKS.contains(&key.as_str())));
        let instances = file.objects.iter().filter(|(_, it)| it.prefab().is_some() && it.text("parent").is_none());
        let backdrops = instances.filter(|(id, _)| is_backdrop(scene, id));
        room.objects.extend(backdrops.map(|(id, object)| (id.clone(), object.clone())));
        let layers =
            file.objects.iter().filter_map(|(id, object)| Some((id.clone(), Arc::new(emptied_layer(object)?))));
        room.objects.extend(layers);
    }
    let copied =
        main.and_then(|layer| layer.object).and_then(|id| Some((id.clone(), emptied_layer(room.objects.get(&id)?)?)));
    let (id, mut layer) = copied.unwrap_or_else(|| ("tiles".into(), tiles::blank_layer(session, "Tiles")));
    if let Some(movement) = shared_movement(session) {
        let size = (session.content().project.view_size().as_dvec2() / session.tile_side()).ceil().as_ivec2();
        let cells = walls(size.clamp(IVec2::splat(4), IVec2::splat(200)), movement);
        layer.components[0].cells = TileGrid::default().painted(cells).ok();
    }
    room.objects.insert(id, Arc::new(layer));
    room
}

/// A layer's name and settings without its cells, if the object is a layer and nothing else. Rules and adjoining rooms
/// find layers by their names.
fn emptied_layer(object: &ObjectData) -> Option<ObjectData> {
    let [map] = &object.components[..] else { return None };
    if map.kind != Tilemap::NAME || object.prefab().is_some() || object.text("parent").is_some() {
        return None;
    }
    let mut layer = ObjectData::default();
    layer.fields.extend(object.text("name").map(|name| ("name".into(), name.into())));
    layer.add_component(Tilemap::NAME, map.fields.clone());
    Some(layer)
}

/// How the player that every scene has moves, if there is one.
fn shared_movement(session: &Session) -> Option<MovementType> {
    let prefabs = session.content().project.every_scene.iter().filter_map(|path| session.content().scene(path).ok());
    let mut parts = prefabs.flat_map(|prefab| prefab.objects.values()).flat_map(|object| &object.components);
    parts.find_map(|part| Some(part.settings::<PlayerController>()?.movement_type))
}

/// Whether an instance has something that repeats across the view, and nothing that collides.
fn is_backdrop(scene: &SceneTemplate, id: &Arc<str>) -> bool {
    let parts: Vec<_> = owned_by(&scene.objects, id).flat_map(|object| &object.components).collect();
    parts.iter().any(|part| part.settings::<SpriteRenderer>().is_some_and(|sprite| sprite.repeat_x))
        && parts.iter().all(|part| part.settings::<BoxCollider2D>().is_none())
}

/// The cells of a room with a spawn cell. A platformer's is open to the sky.
fn walls(size: IVec2, movement: MovementType) -> impl Iterator<Item = (IVec2, Cell)> {
    let has_roof = movement != MovementType::Platformer;
    let floor = size.y - if has_roof { 1 } else { 2 };
    let is_wall = move |at: &IVec2| at.x == 0 || at.x == size.x - 1 || at.y >= floor || at.y == 0 && has_roof;
    let walls = CellRect::spanning(IVec2::ZERO, size - 1).cells().filter(is_wall).map(|at| (at, Cell::terrain(GROUND)));
    walls.chain([(IVec2::new(2, floor - 1), Cell::terrain(SPAWN))])
}
