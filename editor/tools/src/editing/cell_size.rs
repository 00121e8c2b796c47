//! Giving a layer a tileset whose tiles are of another size than its cells.

use glam::DVec2;
use ledge_engine::{
    content::{ObjectTemplate, SceneTemplate},
    project::{Address, Edit},
    schema::{Role, same},
};
use serde_json::json;

use super::tiles;
use crate::session::{Session, written};

/// The size of a layer's cells.
pub fn of_layer(session: &Session, layer: &Address) -> Option<DVec2> {
    serde_json::from_value::<[f64; 2]>(session.value(layer, "tile_size")).ok().map(DVec2::from)
}

/// The size that a tileset's tiles are drawn for, if a layer's cells are another.
pub fn wanted(session: &Session, layer: &Address, tileset: &str) -> Option<DVec2> {
    let pixels = session.content().assets.tileset(tileset)?.sheets.first()?.data.cell_pixels();
    Some(DVec2::from(pixels.map(f64::from))).filter(|size| of_layer(session, layer) != Some(*size))
}

/// The edits that give a layer cells of another size. With `keeps_places`, the scene's other layers of the old size get
/// it too, and its objects and bounds move so that they stay at their cells.
pub fn resize(session: &Session, layer: &Address, size: DVec2, keeps_places: bool) -> Vec<Edit> {
    let resized = |layer: Address| Edit::Set(layer, "tile_size".into(), Some(written(size)));
    let Some(old) = of_layer(session, layer).filter(|_| keeps_places) else { return vec![resized(layer.clone())] };
    let (ratio, old) = (size / old, session.value(layer, "tile_size"));
    let layers = tiles::layers(session).into_iter().filter(|(id, _)| !session.is_shared(id));
    let alike =
        layers.map(|(_, other)| other).filter(|other| other != layer && same(&session.value(other, "tile_size"), &old));
    let mut edits: Vec<Edit> = alike.chain([layer.clone()]).map(resized).collect();
    let scene = session.world().scene();
    let placed = scene.objects.values().filter(|object| is_placed_in_level(scene, object));
    for object in placed.filter(|object| object.position != DVec2::ZERO && !session.is_shared(&object.id)) {
        let position = written((object.position * ratio).round());
        edits.push(Edit::Set(session.address(&object.id), "position".into(), Some(position)));
    }
    if let Some([x, y, width, height]) = scene.settings.bounds {
        let bounds = [x * ratio.x, y * ratio.y, width * ratio.x, height * ratio.y].map(f64::round);
        edits.push(Edit::Set(Address::file(&session.scene_file()), "bounds".into(), Some(json!(bounds))));
    }
    edits
}

/// Whether an object's position is a place among the cells. That of a part of something, such as a lamp's glow, is not.
fn is_placed_in_level(scene: &SceneTemplate, object: &ObjectTemplate) -> bool {
    let holds_places = |parent: &ObjectTemplate| {
        let is_folder = parent.components.is_empty() && parent.position == DVec2::ZERO;
        (is_folder || parent.has_role(Role::TILE_LAYER)) && is_placed_in_level(scene, parent)
    };
    let parent = object.parent.as_ref().and_then(|id| scene.objects.get(id));
    object.owner == object.id && object.screen_anchor.is_none() && parent.is_none_or(|parent| holds_places(parent))
}
