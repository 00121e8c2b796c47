//! What a new scene begins with.

use std::sync::Arc;

use glam::IVec2;
use ledge_engine::{
    components::{BoxCollider2D, MovementType, PlayerController, SpriteRenderer},
    content::{SceneTemplate, owned_by},
    project::{DataFile, FileKind},
    tiles::{
        Cell, CellRect, TileGrid,
        blockout::{GROUND, SPAWN},
    },
};

use super::tiles;
use crate::session::Session;

/// The settings that give a scene its mood.
const LOOKS: [&str; 3] = ["background", "music", "music_volume"];

/// A scene with the tiles, the backdrop and the music of the one that is shown. Where every scene has a player,
/// it has one view of room for them, so that it can be played at once.
pub(super) fn new_room(session: &mut Session) -> DataFile {
    let (mut room, mut layer) = (DataFile::new(FileKind::Scene), tiles::blank_layer(session, "Tiles"));
    let shown = session.content().scene(session.scene_name()).ok().zip(session.document().file(&session.scene_file()));
    if let Some((scene, file)) = shown.filter(|_| !session.shows_prefab()) {
        room.header.extend(file.header.clone().into_iter().filter(|(key, _)| LOOKS.contains(&key.as_str())));
        let instances = file.objects.iter().filter(|(_, it)| it.prefab().is_some() && it.text("parent").is_none());
        let backdrops = instances.filter(|(id, _)| is_backdrop(scene, id));
        room.objects.extend(backdrops.map(|(id, object)| (id.clone(), object.clone())));
    }
    if let Some(movement) = shared_movement(session) {
        let size = (session.content().project.view_size().as_dvec2() / session.tile_side()).ceil().as_ivec2();
        let cells = walls(size.clamp(IVec2::splat(4), IVec2::splat(200)), movement);
        layer.components[0].cells = TileGrid::default().painted(cells).ok();
    }
    room.objects.insert("tiles".into(), Arc::new(layer));
    room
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
