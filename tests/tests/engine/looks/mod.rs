//! Blending, lights, materials, effects, drawing from scripts and scaling, as the renderer shows them.

mod lights;
mod materials;
mod post_effects;
mod script_drawing;
mod sprites;

use image::RgbaImage;
use ledge_tests::{Game, Level, ObjectBuilder, Photographer, object};
use serde_json::{Value, json};

/// A black view of 160×96 px.
fn stage(objects: impl IntoIterator<Item = ObjectBuilder>) -> Level {
    Level::empty().project(json!({ "background": "#000000", "view": [160, 96] })).with_all(objects)
}

/// A sprite that fills the view, with more fields.
fn patch(id: &str, color: &str, fields: Value) -> ObjectBuilder {
    object(id).with("SpriteRenderer", json!({ "size": [160, 96], "color": color })).with("SpriteRenderer", fields)
}

fn hud(color: &str) -> ObjectBuilder {
    patch("hud", color, json!({ "size": [8, 8], "z_index": 9 })).set(json!({ "screen_anchor": "topleft" }))
}

fn shoot(game: &Game) -> RgbaImage {
    Photographer::default().players_view(&game.world)
}

fn photo(level: &Level) -> RgbaImage {
    shoot(&level.play())
}

fn rgb(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    [red, green, blue]
}

fn red(picture: &RgbaImage, x: u32, y: u32) -> u8 {
    rgb(picture, x, y)[0]
}

#[track_caller]
fn assert_near(found: [u8; 3], expected: [u8; 3]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "found {found:?}, expected {expected:?}");
}

/// Compares a picture with `tests/files/looks/NAME.png`. Drivers round differently, so a few pixels may be far off and
/// all may be a little. With `UPDATE_PICTURES` set, it writes that file instead.
#[track_caller]
fn assert_matches_reference(picture: &RgbaImage, name: &str) {
    let path = format!("{}/tests/files/looks/{name}.png", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        picture.save(&path).unwrap();
    }
    let reference = image::open(&path).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), reference.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 6);
    let wrong = picture.pixels().zip(reference.pixels()).filter(differs).count();
    assert!(wrong * 100 <= picture.pixels().len(), "{wrong} pixels differ from {path}");
}
