//! What a new scene begins with.

use std::sync::Arc;

use ledge_engine::{
    components::{BoxCollider2D, MovementType, PlayerController, SpriteRenderer},
    content::SceneTemplate,
    project::{DataFile, FileKind},
    tiles::blockout::{GROUND, SPAWN},
};

use super::Session;

/// The settings that give a scene its mood.
const LOOKS: [&str; 3] = ["background", "music", "music_volume"];

impl Session {
    /// A scene with the tiles, the backdrop and the music of the one that is shown. Where every scene has a player,
    /// it has one view of room for them, so that it can be played at once.
    pub(super) fn new_room(&mut self) -> DataFile {
        let (mut room, mut layer) = (DataFile::new(FileKind::Scene), self.blank_layer("Tiles"));
        let shown = self.content().scene(self.scene_name()).ok().zip(self.document.file(&self.scene_file()));
        if let Some((scene, file)) = shown.filter(|_| !self.shows_prefab()) {
            room.header.extend(file.header.clone().into_iter().filter(|(key, _)| LOOKS.contains(&key.as_str())));
            let instances = file.objects.iter().filter(|(_, it)| it.prefab().is_some() && it.text("parent").is_none());
            let backdrops = instances.filter(|(id, _)| is_backdrop(scene, id));
            room.objects.extend(backdrops.map(|(id, object)| (id.clone(), object.clone())));
        }
        if let Some(movement) = self.shared_movement() {
            let size = (self.content().project.view_size().as_dvec2() / self.tile_side()).ceil().as_uvec2();
            let rows = walls(size.x.clamp(4, 200), size.y.clamp(4, 200), movement);
            layer.components[0].fields.insert("rows".into(), rows.into());
        }
        room.objects.insert("tiles".into(), Arc::new(layer));
        room
    }

    /// How the player that every scene has moves, if there is one.
    fn shared_movement(&self) -> Option<MovementType> {
        let prefabs = self.content().project.every_scene.iter().filter_map(|path| self.content().scene(path).ok());
        let mut parts = prefabs.flat_map(|prefab| prefab.objects.values()).flat_map(|object| &object.components);
        parts.find_map(|part| Some(part.settings::<PlayerController>()?.movement_type))
    }
}

/// Whether an instance has something that repeats across the view, and nothing that collides.
fn is_backdrop(scene: &SceneTemplate, id: &Arc<str>) -> bool {
    let prefix = format!("{id}/");
    let inner = scene.objects.range(Arc::from(&*prefix)..).take_while(|(inner, _)| inner.starts_with(&prefix));
    let parts: Vec<_> = inner.chain(scene.objects.get_key_value(id)).flat_map(|(_, it)| &it.components).collect();
    parts.iter().any(|part| part.settings::<SpriteRenderer>().is_some_and(|sprite| sprite.repeat_x))
        && parts.iter().all(|part| part.settings::<BoxCollider2D>().is_none())
}

/// The rows of a room with a spawn cell. A platformer's is open to the sky.
fn walls(width: u32, height: u32, movement: MovementType) -> Vec<String> {
    let (has_roof, floor) = if movement == MovementType::Platformer { (false, height - 2) } else { (true, height - 1) };
    let cell = |x: u32, y: u32| match (x, y) {
        _ if x == 0 || x == width - 1 || y >= floor || y == 0 && has_roof => GROUND,
        (2, _) if y == floor - 1 => SPAWN,
        _ => 0,
    };
    (0..height).map(|y| (0..width).map(|x| cell(x, y).to_string()).collect::<Vec<_>>().join(",")).collect()
}
