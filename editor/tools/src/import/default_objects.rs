//! A plain player and a camera, which make an imported map playable at once.

use std::sync::Arc;

use glam::IVec2;
use ledge_engine::{
    Component, Document,
    components::{BoxCollider2D, Camera, PlayerController, Preset, Rigidbody2D, SpriteRenderer},
    project::{DataFile, ObjectData},
};
use serde_json::{Map, Value, json};

use super::scene_builder::fields;

/// A component's fields with every length multiplied, so that it moves over larger tiles as it did over 16 px ones.
fn scaled<C: Component>(settings: &C, factor: f64) -> Map<String, Value> {
    let mut values = fields(json!(settings));
    let scale = |value: &mut Value| *value = value.as_f64().map_or(Value::Null, |number| (number * factor).into());
    for field in ledge_engine::schema::declaration::<C>().1.iter().filter(|field| field.unit.starts_with("px")) {
        match &mut values[&field.name] {
            Value::Array(items) => items.iter_mut().for_each(scale),
            value => scale(value),
        }
    }
    values
}

/// Whether the project puts a player of its own into every scene.
fn has_shared_player(document: &Document) -> bool {
    let prefabs = document.content().project.every_scene.iter().filter_map(|path| document.file(path));
    prefabs.flat_map(|prefab| prefab.objects.values()).any(|object| object.component(PlayerController::NAME).is_some())
}

/// Adds a player that stands in the spawn cell of a map with tiles of `side` pixels, and a camera that follows it.
pub(super) fn add_player_and_camera(scene: &mut DataFile, spawn: IVec2, side: f64, project: Option<&Document>) {
    if project.is_some_and(has_shared_player) {
        return;
    }
    let (size, factor) = ([side * 0.75, side * 0.875], side / 16.0);
    let position = [(f64::from(spawn.x) + 0.5) * side, f64::from(spawn.y + 1) * side];
    let mut player =
        ObjectData { fields: fields(json!({ "name": "Player", "position": position })), ..ObjectData::default() };
    player.add_component(
        SpriteRenderer::NAME,
        fields(json!({ "size": size, "color": "#f2c14e", "anchor": "midbottom" })),
    );
    player.add_component(BoxCollider2D::NAME, fields(json!({ "size": size, "anchor": "midbottom" })));
    player.add_component(Rigidbody2D::NAME, scaled(&Preset::Tight.body(&Rigidbody2D::default()), factor));
    player
        .add_component(PlayerController::NAME, scaled(&Preset::Tight.controller(&PlayerController::default()), factor));
    let mut camera = ObjectData { fields: fields(json!({ "name": "Camera" })), ..ObjectData::default() };
    camera.add_component(
        Camera::NAME,
        fields(json!({ "target": "player", "stay_in_room": true, "zoom": (32.0 / side).floor().max(1.0) })),
    );
    scene.objects.extend([("player", Arc::new(player)), ("camera", Arc::new(camera))]);
}
