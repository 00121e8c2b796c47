//! How the interface is drawn.

use image::RgbaImage;
use ledge_tests::{Level, Photographer, object, png};
use serde_json::json;

use super::{buttons, child, layout, press, screen};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn photo(level: &Level) -> RgbaImage {
    Photographer::default().players_view(&level.play().world)
}

fn count(picture: &RgbaImage, color: [u8; 4]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}

fn with_theme(theme: serde_json::Value) -> Level {
    screen().project(json!({ "theme": theme }))
}

#[test]
fn a_panels_corners_keep_their_size() {
    let frame = png(6, 6, |x, y| if [x, y].iter().all(|at| !(2..4).contains(at)) { RED } else { GREEN });
    let panel = object("panel").at(10, 10).with("Panel", json!({ "size": [100, 50] }));
    let picture =
        photo(&with_theme(json!({ "panel": { "sprite": "frame.png" } })).file("frame.png", frame).with(panel));
    assert_eq!([count(&picture, RED), count(&picture, GREEN)], [16, 100 * 50 - 16]);
}

#[test]
fn a_child_is_in_front_of_its_panel_whatever_its_z_index() {
    let sprite = child("a", "panel").with("SpriteRenderer", json!({ "size": [4, 4], "color": "#f00", "z_index": -5 }));
    assert_eq!(count(&photo(&screen().with(object("panel").with("Panel", json!({}))).with(sprite)), RED), 16);
}

#[test]
fn a_layout_that_scrolls_cuts_its_children_at_its_edge() {
    let sprite = child("a", "box").with("SpriteRenderer", json!({ "size": [20, 100], "color": "#f00" }));
    assert_eq!(count(&photo(&screen().with(layout(json!({ "size": [40, 33] }))).with(sprite)), RED), 20 * 33);
}

#[test]
fn a_bar_fills_its_share() {
    let bar = object("bar").with("Bar", json!({ "size": [80, 5], "value": 25, "fill": { "color": "#f00" } }));
    assert_eq!(count(&photo(&screen().with(bar)), RED), 20 * 5);
}

#[test]
fn a_white_text_takes_the_colour_of_the_button_that_it_is_on() {
    let text = child("text", "a").with("Text", json!({ "text": "HH", "size": 40 }));
    let level = with_theme(json!({ "focused_text": "#f00" })).with(layout(json!({}))).with_all(buttons("a"));
    assert!(count(&photo(&level.with(text)), RED) > 50);
}

#[test]
fn a_panels_opacity_fades_its_children() {
    let sprite = child("a", "panel").with("SpriteRenderer", json!({ "size": [4, 4] }));
    let level = screen().with(object("panel").with("Panel", json!({ "opacity": 0 }))).with(sprite);
    assert_eq!(count(&photo(&level), BLACK), 320 * 180);
}

#[test]
fn the_theme_styles_the_pause_menu_where_the_menus_settings_do_not() {
    let level = with_theme(json!({ "button": { "color": "#f00" }, "focused_button": { "color": "#f00" } }));
    let mut game = level.project(json!({ "menus": { "chosen_button": "#0f0" } })).play();
    let picture = Photographer::default().players_view(&press(&mut game, "pause").world);
    assert!(count(&picture, RED) > 3 * count(&picture, GREEN) && count(&picture, GREEN) > 500);
}
