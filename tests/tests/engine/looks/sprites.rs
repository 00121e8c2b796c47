use glam::{UVec2, uvec2};
use ledge_engine::draw::View;
use ledge_tests::png;

use super::*;

fn pictured(image: Vec<u8>, fields: Value) -> Level {
    stage([patch("a", "#ffffff", json!({ "sprite": "assets/a.png" })).with("SpriteRenderer", fields)])
        .file("assets/a.png", image)
}

fn in_window(level: &Level, size: UVec2) -> (View, RgbaImage) {
    let game = level.play();
    let view = View::players(&game.world, size, 1.0);
    (view, Photographer::default().shoot(&game.world, view))
}

#[test]
fn blending_adds_or_multiplies() {
    for (blend, expected) in [("add", [192, 128, 255]), ("multiply", [32, 0, 128])] {
        let over = patch("b", "#4000ff", json!({ "blend": blend, "z_index": 1 }));
        assert_near(rgb(&photo(&stage([patch("a", "#808080", json!({})), over])), 9, 9), expected);
    }
}

#[test]
fn a_flash_keeps_the_outline() {
    let half = png(2, 1, |x, _| if x == 0 { [0, 0, 200, 255] } else { [0; 4] });
    let picture = photo(&pictured(half, json!({ "flash": "#ffffff" })));
    assert_eq!([rgb(&picture, 9, 9), rgb(&picture, 99, 9)], [[255; 3], [0; 3]]);
}

#[test]
fn health_flashes_its_sprite_for_a_moment() {
    let target = patch("a", "#0000ff", json!({})).with("Health", json!({ "flash": "#ffffff", "invulnerable_time": 0 }));
    let mut game = stage([target]).play();
    let health = game.part("a");
    ledge_engine::components::Health::hurt(&mut game.world, health, 1.0, None);
    assert_eq!([rgb(&shoot(&game), 9, 9), rgb(&shoot(game.wait(12)), 9, 9)], [[255; 3], [0, 0, 255]]);
}

#[test]
fn a_nine_slice_keeps_its_borders() {
    let frame = png(3, 3, |x, y| if (x, y) == (1, 1) { [0, 0, 0, 255] } else { [255; 4] });
    let picture = photo(&pictured(frame, json!({ "slice": [1, 1, 1, 1] })));
    assert_eq!(picture.pixels().filter(|pixel| pixel[0] == 255).count(), 160 * 96 - 158 * 94);
}

#[test]
fn a_tiled_sprite_repeats_and_cuts_its_last_copy() {
    let ramp = png(4, 1, |x, _| [60 * (x as u8 + 1), 0, 0, 255]);
    let picture = photo(&pictured(ramp, json!({ "tiled": true, "size": [6, 2] })));
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|x| red(&picture, x, 1)), [60, 120, 180, 240, 60, 120, 0]);
}

#[test]
fn text_turns_with_its_object() {
    let text = object("a").at(80, 0).set(json!({ "rotation": 90 })).with("Text", json!({ "text": "MMMMMMMM" }));
    let picture = photo(&stage([text]));
    let inked: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).collect();
    assert!(inked.iter().all(|(x, ..)| (64..80).contains(x)) && inked.iter().any(|(_, y, _)| *y > 50));
}

#[test]
fn smooth_art_is_averaged_when_small() {
    let checks = png(256, 256, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let level = pictured(checks, json!({ "size": [37, 37] }));
    let picture = photo(&level.project(json!({ "images": [{ "image": "assets/a.png", "art": "smooth" }] })));
    assert!((0..37).all(|x| red(&picture, x, 20).abs_diff(128) < 4));
}

#[test]
fn smooth_art_has_no_dark_fringe() {
    let half = png(2, 1, |x, _| if x == 0 { [255; 4] } else { [0; 4] });
    let picture = photo(&pictured(half, json!({})).project(json!({ "art": "smooth", "background": "#ffffff" })));
    assert!(picture.pixels().all(|pixel| pixel[0] >= 254));
}

#[test]
fn scaling_decides_the_size_of_the_picture() {
    for (scaling, size) in [("fit", uvec2(400, 240)), ("whole", uvec2(320, 192)), ("expand", uvec2(500, 240))] {
        assert_eq!(in_window(&stage([]).project(json!({ "scaling": scaling })), uvec2(500, 240)).0.size, size);
    }
}

#[test]
fn an_expanded_view_shows_more_of_the_world_around_the_same_middle() {
    let beside = patch("a", "#ffffff", json!({ "size": [10, 96] })).at(-10, 0);
    let (view, picture) = in_window(&stage([beside]).project(json!({ "scaling": "expand" })), uvec2(200, 96));
    assert_eq!([9, 10, 19, 20].map(|x| red(&picture, x, 9)), [0, 255, 255, 0]);
    assert_eq!(view.screen_from_target([100.0, 48.0].into()), Some([80.0, 48.0].into()));
}

#[test]
fn texels_are_even_at_a_scale_that_is_not_whole() {
    let stripes = png(160, 96, |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let (_, picture) = in_window(&pictured(stripes, json!({})), uvec2(400, 240));
    for (x, expected) in (10..15).zip([255, 255, 128, 0, 0]) {
        assert_near(rgb(&picture, x, 9), [expected; 3]);
    }
}
