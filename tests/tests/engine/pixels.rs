//! What the renderer puts on the screen.

use glam::{DVec2, UVec2, dvec2, uvec2};
use image::RgbaImage;
use ledge_engine::{
    Obj,
    color::Color,
    draw::{Depth, DrawList, Sprite, View},
    game::menus,
    math::{Transform, point},
    media::Image,
};
use ledge_tests::{Level, ObjectBuilder, Photographer, level, object, png};
use serde_json::json;

use crate::camera::filmed;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const SIZE: UVec2 = uvec2(128, 96);

/// A magenta stage, and a sheet of 3×3 cells of 16 px whose middle one is green and the rest red.
fn stage(objects: impl IntoIterator<Item = ObjectBuilder>) -> Level {
    let sheet = png(48, 48, |x, y| if (x / 16, y / 16) == (1, 1) { GREEN } else { RED });
    let tileset = json!({ "format": 1, "sheets": [{ "image": "assets/sheet.png", "tile_size": [16, 16] }] });
    let level = Level::empty().project(json!({ "background": "#ff00ff", "view": SIZE })).with_all(objects);
    level.file("assets/sheet.png", sheet).file("tilesets/sheet.json", tileset.to_string())
}

fn lawn(cell: &str) -> ObjectBuilder {
    let rows = vec![vec![cell; 70].join(","); 70];
    object("map").with("Tilemap", json!({ "tile_size": [16, 16], "tileset": "tilesets/sheet.json", "rows": rows }))
}

fn count(picture: &RgbaImage, color: [u8; 4]) -> u32 {
    picture.pixels().filter(|pixel| pixel.0 == color).count() as u32
}

fn photo(level: &Level) -> RgbaImage {
    Photographer::default().players_view(&level.play().world)
}

#[test]
fn each_of_more_sprites_than_one_texture_holds_has_its_own_place_and_colour() {
    let (size, mut list) = (uvec2(280, 250), DrawList::default());
    list.build(&stage([]).play().world, View::free(DVec2::ZERO, 1.0, size, 1.0));
    let expected = RgbaImage::from_fn(size.x, size.y, |x, y| [x as u8, y as u8, (x / 256) as u8, 255].into());
    for (x, y, color) in expected.enumerate_pixels() {
        let sprite = Sprite {
            image: Image::white(),
            region: [0, 0, 1, 1],
            transform: Transform { position: point(uvec2(x, y).as_dvec2()), rotation: 0.0, scale: DVec2::ONE },
            corner: DVec2::ZERO,
            size: DVec2::ONE,
            flip: [false; 2],
            color: Color(color.0),
            parallax: DVec2::ONE,
            repeat: [false; 2],
        };
        list.sprite(Depth { z_index: 0, y: 0.0, object: Obj::default() }, &sprite);
    }
    assert!(Photographer::default().renderer.photograph(&list, size).unwrap() == expected);
}

#[test]
fn tiles_show_no_gaps_and_no_neighbours_at_any_zoom_or_offset() {
    let (mut camera, world) = (Photographer::default(), stage([lawn("1:1hd")]).play().world);
    for zoom in [0.37, 1.2, 1.94, 3.3] {
        for sixteenths in 0..16 {
            // The view lies across the corner where four chunks meet.
            let top_left = DVec2::splat(490.0 + f64::from(sixteenths) / 16.0);
            let picture = camera.shoot(&world, View::free(top_left, zoom, SIZE, 1.0));
            assert_eq!(count(&picture, GREEN), SIZE.x * SIZE.y, "zoom {zoom} at {top_left}");
        }
    }
    assert!(camera.renderer.batch_count() <= 5);
}

#[test]
fn a_scaled_flipped_or_turned_region_shows_nothing_of_its_neighbours() {
    for (flip, rotation) in [(false, 0), (true, 0), (true, 17)] {
        let sprite =
            json!({ "sprite": "assets/sheet.png", "region": [16, 16, 16, 16], "flip_x": flip, "flip_y": flip });
        let cell = object("cell").at(30.3, 10.7).set(json!({ "scale": [3.3, 3.3], "rotation": rotation }));
        let picture = photo(&stage([cell.with("SpriteRenderer", sprite)]));
        assert_eq!(count(&picture, GREEN) + count(&picture, MAGENTA), SIZE.x * SIZE.y);
        assert!(count(&picture, GREEN).abs_diff(2788) < 60);
    }
}

#[test]
fn grey_128_stays_128_and_so_is_half_transparent_white_on_black() {
    let level = stage([
        object("a").with("SpriteRenderer", json!({ "color": "#808080" })),
        object("b").at(32, 0).with("SpriteRenderer", json!({ "color": "#ffffff80" })),
        object("c").at(64, 0).with("SpriteRenderer", json!({ "sprite": "assets/grey.png" })),
        object("d").at(96, 0).with("SpriteRenderer", json!({ "sprite": "assets/veil.png" })),
    ])
    .settings(json!({ "background": "#000000" }))
    .file("assets/grey.png", png(4, 4, |_, _| [128, 128, 128, 255]))
    .file("assets/veil.png", png(4, 4, |_, _| [255, 255, 255, 128]));
    let picture = photo(&level);
    for pixel in [1, 33, 65, 97].map(|x| picture.get_pixel(x, 1).0) {
        assert!(pixel[..3].iter().all(|channel| channel.abs_diff(128) <= 1) && pixel[3] == 255, "{pixel:?}");
    }
}

#[test]
fn texels_are_equal_and_sharp_at_every_display_scale_and_a_click_finds_them() {
    let stripes = png(16, 4, |x, _| if x % 2 == 0 { GREEN } else { BLUE });
    let sprite = object("stripes").at(8, 0).with("SpriteRenderer", json!({ "sprite": "assets/stripes.png" }));
    let (mut camera, world) = (
        Photographer::default(),
        stage([sprite]).project(json!({ "scaling": "whole" })).file("assets/stripes.png", stripes).play().world,
    );
    for (display_scale, texel) in [(1.0, 2), (1.25, 2), (1.5, 3), (2.0, 4)] {
        let view = View::players(&world, (SIZE.as_dvec2() * 2.0 * display_scale).as_uvec2(), 1.0);
        let picture = camera.shoot(&world, view);
        for x in 8 * texel..24 * texel {
            let at = view.corner + uvec2(x, 1);
            let column = view.world_from_target(at.as_dvec2() + 0.5).x as u32;
            assert_eq!((column, picture.get_pixel(at.x, at.y).0), (x / texel, [GREEN, BLUE][column as usize % 2]));
        }
    }
}

#[test]
fn the_picture_is_the_same_4_million_px_from_the_origin() {
    let level = level! {
        r"#P../\.-H#"
        r"##########"
    }
    .player("SpriteRenderer", json!({ "size": [12, 14] }));
    let [near, far] = [0, 4_194_304].map(|away| {
        let level = filmed(level.clone().change("map", |map| map.at(away, away)), json!({ "zoom": 1.5 }));
        Photographer::default().players_view(&level.play().hold("right", 17).world)
    });
    assert!(near == far && count(&near, [255; 4]) == 18 * 21);
}

#[test]
fn a_missing_or_damaged_image_draws_as_a_placeholder() {
    let sprite = |id, x, path| object(id).at(x, 0).with("SpriteRenderer", json!({ "sprite": path }));
    let mut damaged = png(32, 32, |x, y| [x as u8, y as u8, 0, 255]);
    damaged.truncate(damaged.len() / 2);
    let level =
        stage([sprite("a", 0, "assets/gone.png"), sprite("b", 40, "assets/bad.png")]).file("assets/bad.png", damaged);
    let mut camera = Photographer::default();
    let picture = camera.players_view(&ledge_tests::Game::start(level.document()).world);
    assert_eq!(count(&picture, [32, 32, 32, 255]), 32 * 32);
    assert_eq!(camera.renderer.take_problems()[0].file, "assets/bad.png");
}

#[test]
fn hidden_cells_are_drawn_only_for_a_designer() {
    let (mut camera, world) =
        (Photographer::default(), level! { "!P" }.settings(json!({ "background": "#f0f" })).play().world);
    let mut view = View::free(DVec2::ZERO, 1.0, uvec2(32, 16), 1.0);
    assert_eq!(count(&camera.shoot(&world, view), MAGENTA), 32 * 16);
    view.shows_hidden = true;
    assert_eq!(count(&camera.shoot(&world, view), MAGENTA), 0);
}

#[test]
fn a_tile_layer_has_parallax_and_depth_like_a_sprite() {
    let far = lawn("1:1").at(60, 0).with("Tilemap", json!({ "parallax": [0.5, 0], "z_index": 1 }));
    let eye = object("eye").at(64 + 40, 48).with("Camera", json!({ "target": "eye" }));
    let picture = photo(&stage([
        far,
        eye,
        object("wall").with("SpriteRenderer", json!({ "size": [999, 999], "color": "#00f" })),
    ]));
    assert_eq!([39, 40].map(|x| picture.get_pixel(x, 9).0), [BLUE, GREEN]);
}

#[test]
fn many_small_images_are_drawn_in_one_batch() {
    let path = |index| format!("assets/{index}.png");
    let sprites = (0..96).map(|index| {
        object(&index.to_string()).at(index, index).with("SpriteRenderer", json!({ "sprite": path(index) }))
    });
    let level =
        (0..96).fold(stage(sprites), |level, index| level.file(&path(index), png(1, 1, |_, _| [index, 0, 0, 255])));
    let mut camera = Photographer::default();
    let picture = camera.players_view(&level.play().world);
    assert!((0..96).all(|index| picture.get_pixel(index.into(), index.into()).0 == [index, 0, 0, 255]));
    assert_eq!(camera.renderer.batch_count(), 1);
}

#[test]
fn small_outlined_text_keeps_bright_strokes() {
    let label = json!({ "text": "Hold the jump key", "size": 9, "outline": "#000" });
    let picture = photo(&stage([object("sign").at(4, 4).with("Text", label)]));
    let bright = picture.pixels().filter(|pixel| pixel.0[1] > 200).count();
    assert!(bright > 60, "{bright}");
}

#[test]
fn the_death_screen_dims_the_world_and_lights_the_chosen_button() {
    let mut game = stage([]).player_at(0, 0).play();
    game.world.kill(game.object("player"), None);
    let mut camera = Photographer::default();
    let mut lit = |game: &ledge_tests::Game| {
        let picture = camera.players_view(&game.world);
        assert!(picture.get_pixel(2, 2).0[0] < 100);
        let corner = |row: usize| ledge_engine::math::vector(menus::buttons(&game.world)[row].rect.min).as_uvec2() + 2;
        [0, 1].map(|row| picture.get_pixel(corner(row).x, corner(row).y).0[1] > 200)
    };
    assert_eq!(lit(game.wait(30)), [true, false]);
    assert_eq!(lit(game.hold("down", 1)), [false, true]);
}

#[test]
fn during_a_slide_each_rooms_tiles_end_at_its_edge() {
    let room = |cell, x: i32| {
        let map = lawn(cell).at(-160, -160).with("Tilemap", json!({ "collides": false }));
        stage([map]).settings(json!({ "world_position": [x, 0], "bounds": [0, 0, 128, 96] }))
    };
    let level = room("1:1", 0).scene("east", room("0:0", 128)).player_at(100, 40);
    let mut game = level.controller(json!({ "movement_type": "top_down" })).play();
    game.until("right", |game| game.world.scene_name() == "east");
    let view = View::players(&game.wait(12).world, SIZE, 1.0);
    let (picture, edge) =
        (Photographer::default().shoot(&game.world, view), view.target_from_world(dvec2(0.0, 0.0)).x as u32);
    assert!((40..90).contains(&edge));
    assert_eq!([count(&picture, GREEN), count(&picture, RED)], [edge * 96, (128 - edge) * 96]);
}

#[test]
fn a_picture_without_area_is_refused_plainly() {
    let error = Photographer::default().renderer.photograph(&Default::default(), uvec2(0, 10)).unwrap_err();
    assert!(error.to_string().contains("0×10"));
}
