use glam::{DVec2, uvec2};
use ledge_engine::draw::{DrawList, View};
use ledge_tests::{png, solid};

use super::*;

const AMBIENT: u8 = 32;

/// A white floor in the dark, with a lamp at (48, 48).
fn dark(light: Value) -> Level {
    let lamp = object("lamp").at(48, 48).with("Light", json!({ "radius": 100 })).with("Light", light);
    stage([patch("floor", "#ffffff", json!({ "z_index": -9 })), lamp]).settings(json!({ "ambient": "#202020" }))
}

/// A column of one tile from x = 80 to 96.
fn wall(cell: &str, fields: Value) -> ObjectBuilder {
    let rows = vec![format!("0,0,0,0,0,{cell}"); 6];
    object("wall").with("Tilemap", json!({ "tile_size": [16, 16], "rows": rows })).with("Tilemap", fields)
}

fn with_tileset(level: Level, tile: Value) -> Level {
    let sheet = json!({ "image": "assets/tile.png", "tile_size": [16, 16] });
    let tileset = json!({ "format": 1, "sheets": [sheet], "tiles": { "0:0": tile } });
    let level =
        level.file("assets/tile.png", png(16, 16, |_, _| [255; 4])).file("tilesets/a.json", tileset.to_string());
    level.with(wall("0:0", json!({ "tileset": "tilesets/a.json" })))
}

#[test]
fn a_light_is_full_at_its_middle_and_gone_at_its_radius() {
    let picture = photo(&dark(json!({ "color": "#804000" })));
    assert_near(rgb(&picture, 48, 48), [AMBIENT + 128, AMBIENT + 64, AMBIENT]);
    assert_near(rgb(&picture, 149, 48), [AMBIENT; 3]);
}

#[test]
fn two_lights_add_up() {
    let second = object("second").at(48, 48).with("Light", json!({ "color": "#400000" }));
    assert_near(
        rgb(&photo(&dark(json!({ "color": "#400000" })).with(second)), 48, 48),
        [AMBIENT + 128, AMBIENT, AMBIENT],
    );
}

#[test]
fn a_wall_is_lit_on_its_face_and_hides_what_is_behind() {
    let picture = photo(&with_tileset(dark(json!({})), json!({})));
    assert!(red(&picture, 81, 48) > 200);
    assert_near(rgb(&picture, 98, 48), [AMBIENT; 3]);
}

#[test]
fn light_passes_what_is_to_cast_no_shadow() {
    let levels = [
        dark(json!({ "shadows": false })).with(wall("1", json!({}))),
        dark(json!({})).with(wall("1", json!({ "casts_shadow": false }))),
        dark(json!({})).with(wall("6", json!({}))),
        dark(json!({})).with(solid("box", [80, 0, 2, 96])),
        with_tileset(dark(json!({})), json!({ "lets_light_through": true })),
    ];
    for (index, level) in levels.iter().enumerate() {
        assert!(red(&photo(level), 100, 48) > 120, "level {index}");
    }
}

#[test]
fn a_thin_collider_casts_a_shadow_if_asked() {
    let post = solid("box", [80, 0, 2, 96]).with("BoxCollider2D", json!({ "casts_shadow": true }));
    assert_near(rgb(&photo(&dark(json!({})).with(post)), 84, 48), [AMBIENT; 3]);
}

#[test]
fn a_cone_turns_with_its_object() {
    let picture = photo(&dark(json!({ "cone": 60 })).change("lamp", |lamp| lamp.set(json!({ "rotation": 90 }))));
    assert!(red(&picture, 48, 78) > 200);
    assert_near(rgb(&picture, 78, 48), [AMBIENT; 3]);
}

#[test]
fn a_picture_shapes_a_light() {
    let right_half = png(8, 8, |x, _| [255, 255, 255, if x < 4 { 0 } else { 255 }]);
    let picture = photo(&dark(json!({ "picture": "assets/half.png" })).file("assets/half.png", right_half));
    assert_eq!([red(&picture, 10, 48), red(&picture, 120, 48)], [AMBIENT, 255]);
}

#[test]
fn a_tile_gives_off_light() {
    let picture = photo(&with_tileset(dark(json!({ "intensity": 0 })), json!({ "light": { "radius": 40 } })));
    assert!(red(&picture, 100, 40) > 150);
    assert_near(rgb(&picture, 20, 40), [AMBIENT; 3]);
}

#[test]
fn the_hud_and_what_is_unlit_keep_their_colour() {
    let sign = patch("sign", "#ffffff", json!({ "size": [8, 8], "unlit": true })).at(150, 80);
    let picture = photo(&dark(json!({ "intensity": 0 })).with(hud("#ffffff")).with(sign));
    assert_eq!([red(&picture, 4, 4), red(&picture, 154, 84), red(&picture, 80, 48)], [255, 255, AMBIENT]);
}

#[test]
fn banded_light_has_only_so_many_levels() {
    let picture = photo(&dark(json!({})).settings(json!({ "ambient": "#000000", "light_bands": 3 })));
    let levels: std::collections::BTreeSet<u8> = picture.pixels().map(|pixel| pixel[0]).collect();
    assert_eq!(Vec::from_iter(levels), [0, 85, 170, 255]);
}

#[test]
fn pixelated_light_is_even_across_each_pixel_of_the_world() {
    let game = dark(json!({})).settings(json!({ "ambient": "#000000", "pixelated_light": true })).play();
    let picture =
        Photographer::default().shoot(&game.world, View::free(DVec2::new(0.25, 0.0), 4.0, uvec2(640, 384), 1.0));
    let row = [398, 399, 402, 403].map(|x| red(&picture, x, 192));
    assert!(row[0] > row[1] && row[1] == row[2] && row[2] > row[3], "{row:?}");
}

#[test]
fn a_normal_map_brightens_the_side_that_faces_the_light() {
    let normals = png(2, 1, |x, _| [if x == 0 { 37 } else { 218 }, 128, 218, 255]);
    let bump = patch("bump", "#808080", json!({ "sprite": "assets/bump.png", "size": [8, 8] })).at(90, 44);
    let images = json!([{ "image": "assets/bump.png", "normal_map": "assets/normals.png" }]);
    let level = dark(json!({})).with(bump).project(json!({ "images": images }));
    let picture = photo(&level.file("assets/bump.png", png(2, 1, |_, _| [255; 4])).file("assets/normals.png", normals));
    assert!(red(&picture, 92, 48) > 150 && red(&picture, 96, 48) < 30);
}

#[test]
fn flicker_follows_the_worlds_time() {
    let level = dark(json!({ "flicker": 1 }));
    let [first, again, later] = [10, 10, 20].map(|ticks| shoot(level.play().wait(ticks)));
    assert!(first == again && first != later);
}

#[test]
fn a_scene_without_an_ambient_colour_takes_one_pass() {
    let mut camera = Photographer::default();
    camera.players_view(&stage([object("lamp").with("Light", json!({}))]).play().world);
    assert_eq!(camera.renderer.pass_count(), 1);
}

#[test]
fn lights_that_are_out_of_view_are_left_out() {
    let far = (0..50).map(|index| object(&format!("far{index}")).at(400 + 50 * index, 0).with("Light", json!({})));
    let (game, mut list) = (dark(json!({})).with_all(far).play(), DrawList::default());
    list.build(&game.world, View::players(&game.world, uvec2(160, 96), 1.0));
    assert_eq!(list.lights().len(), 1);
}

#[test]
fn a_cave_with_slopes_and_two_lamps_looks_as_it_did() {
    let rows = ["", "0,0,0,0,0,1", "", "0,0,0,0,0,0,0,7,8", "1,1,1,1,0,0,1,1,1,1", "1,1,1,1,1,1,1,1,1,1"];
    let blue = object("blue").at(130, 14).with("Light", json!({ "color": "#4080ff", "softness": 1 }));
    let level = dark(json!({ "color": "#ffb060" })).with(wall("0", json!({ "rows": rows }))).with(blue);
    assert_matches_reference(&photo(&level), "cave");
}

#[test]
fn a_shadow_goes_when_a_script_removes_its_tile() {
    let level = dark(json!({})).with(wall("1", json!({})));
    let mut game = level.script("wall", r#"fn update(me, dt) { me.fill_tiles(5, 1, 1, 4, ""); }"#).play();
    assert!(red(&shoot(&game), 100, 48) == AMBIENT && red(&shoot(game.wait(1)), 100, 48) > 120);
}
