//! What a frame holds, before any GPU sees it.

use glam::{DVec2, UVec2, Vec2, dvec2, uvec2, vec2};
use ledge_engine::{
    World,
    components::SpriteRenderer,
    content::ObjectTemplate,
    draw::{DrawList, Quad, View},
};
use ledge_tests::{Game, Level, ObjectBuilder, object, png};
use serde_json::{Value, json};

use crate::{camera::filmed, running::plain};

const VIEW: UVec2 = uvec2(200, 100);

fn prop(id: &str, x: impl Into<f64>, y: impl Into<f64>, fields: Value) -> ObjectBuilder {
    object(id).at(x, y).with("SpriteRenderer", json!({ "size": [10, 10] })).with("SpriteRenderer", fields)
}

fn stage(objects: impl IntoIterator<Item = ObjectBuilder>) -> Level {
    Level::empty().project(json!({ "view": VIEW })).with_all(objects)
}

fn frame(world: &World, target: UVec2, blend: f64) -> DrawList {
    let mut list = DrawList::default();
    list.build(world, View::players(world, target, blend));
    list
}

/// The ids of what is drawn, from back to front.
fn drawn(game: &Game) -> Vec<String> {
    frame(&game.world, VIEW, 1.0).pictures().map(|(object, _)| game.world.id(object).into()).collect()
}

fn quads(game: &Game, list: &DrawList, id: &str) -> Vec<Quad> {
    list.pictures().filter(|(object, _)| *object == game.object(id)).flat_map(|(_, quads)| quads).copied().collect()
}

fn quad(game: &Game, id: &str) -> Quad {
    quads(game, &frame(&game.world, VIEW, 1.0), id)[0]
}

#[test]
fn sprites_go_by_z_index_then_y_plus_offset_then_id() {
    let game = stage([
        prop("front", 0, 0, json!({ "z_index": 1 })),
        prop("low", 0, 30, json!({})),
        prop("b", 0, 20, json!({})),
        prop("a", 0, 20, json!({})),
        prop("raised", 0, 50, json!({ "offset_y": -40 })),
        prop("back", 0, 90, json!({ "z_index": -1 })),
    ])
    .play();
    assert_eq!(drawn(&game), ["back", "raised", "a", "b", "low", "front"]);
    assert_eq!(quad(&game, "raised").origin.y, 50.0);
}

#[test]
fn sprites_at_one_y_keep_their_order_while_others_come_and_go() {
    let mut game = stage((0..50).map(|index| prop(&format!("s{index:02}"), 50 - index, 20, json!({})))).play();
    let (order, mut rng, mut passing) = (drawn(&game), fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..100 {
        passing.extend(game.world.spawn(ObjectTemplate::new("new", dvec2(9.0, 20.0)).with(SpriteRenderer::default())));
        if rng.bool() {
            game.world.destroy(passing.swap_remove(rng.usize(..passing.len())));
        }
        game.world.set_position(game.object(&order[rng.usize(..50)]), dvec2(rng.f64() * 99.0, 20.0));
        let spawned = passing.iter().map(|object| game.world.id(*object).to_owned());
        let mut expected: Vec<String> = spawned.collect();
        expected.sort_by_key(|id| (id.len(), id.clone()));
        assert_eq!(drawn(game.wait(1)), [order.clone(), expected].concat());
    }
}

#[test]
fn only_what_is_active_enabled_and_in_view_is_drawn() {
    let game = stage([
        prop("edge", -9, -9, json!({})),
        prop("outside", -10, 0, json!({})),
        prop("inactive", 0, 0, json!({})).set(json!({ "active": false })),
        prop("disabled", 0, 0, json!({ "enabled": false })),
        prop("turned in", 205, 50, json!({})).set(json!({ "rotation": 135 })),
        prop("vast", -90_000, 60, json!({ "size": [180_000, 5] })),
    ])
    .play();
    assert_eq!(drawn(&game), ["edge", "turned in", "vast"]);
}

#[test]
fn a_far_prop_is_drawn_as_soon_as_anything_brings_it_into_view() {
    let wide = json!({ "image": "assets/wide.png" });
    let clips = json!({ "animations": { "small": [{ "image": "assets/wide.png", "region": [0, 0, 4, 4] }], "wide": [wide] }, "default_animation": "small" });
    let far = object("far").at(-2000, 20).with("SpriteRenderer", json!({})).with("Animator", clips).running("far");
    let level = stage([object("parent"), far.set(json!({ "parent": "parent" }))]);
    for code in [
        "me.x = 50",
        "me.parent.x = 2050",
        "me.parent.scale_x = -0.01",
        "me.parent.faces_left = true; me.parent.x = -1950",
        "me.scale_x = 600",
        "me.play(`wide`)",
        "me.set(`SpriteRenderer`, `size`, [2010, 4])",
        "me.set(`SpriteRenderer`, `repeat_x`, true)",
        "me.set(`SpriteRenderer`, `pivot`, [-2050, 0])",
    ] {
        let level = level.clone().file("assets/wide.png", png(2048, 4, |_, _| [255; 4]));
        let mut game = level.file("scripts/far.rhai", format!("fn update(me, dt) {{ {code}; }}")).play();
        let before = game.clone();
        assert_eq!((drawn(game.wait(1)), drawn(&before)), (vec!["far".into()], vec![]), "{code}");
    }
    let mut edited = stage([prop("far", -2000, 20, json!({}))]).play();
    edited.set("far", "position", json!([5, 5]));
    assert_eq!(drawn(&edited), ["far"]);
}

#[test]
fn a_sprite_turns_and_scales_about_its_anchor_or_pivot() {
    let turned = prop("turned", 50, 50, json!({ "anchor": "center" })).set(json!({ "rotation": 90, "scale": [2, 1] }));
    let game = stage([turned, prop("padded", 50, 50, json!({ "pivot": [3, 9], "flip_y": true }))]).play();
    let Quad { origin, across, down, .. } = quad(&game, "turned");
    assert_eq!([origin, across, down].map(Vec2::round), [vec2(55.0, 40.0), vec2(0.0, 20.0), vec2(-10.0, 0.0)]);
    assert_eq!((quad(&game, "padded").origin, quad(&game, "padded").down), (vec2(47.0, 51.0), vec2(0.0, -10.0)));
}

fn hero(speed: f64, camera: Value) -> Level {
    filmed(plain(json!({ "speed": speed })), camera).player("SpriteRenderer", json!({ "size": [20, 14] }))
}

#[test]
fn a_turning_character_mirrors_about_the_middle_of_its_collider() {
    let mut game = hero(0.0, json!({})).play();
    assert_eq!((quad(&game, "player").origin.x, quad(&game, "player").across.x), (100.0, 20.0));
    assert_eq!((quad(game.hold("left", 1), "player").origin.x, quad(&game, "player").across.x), (112.0, -20.0));
}

#[test]
fn a_prop_holds_still_against_the_tiles_in_a_slow_pan() {
    let tiles = object("map").with("Tilemap", json!({ "rows": ["1,1,1,1"], "collides": false }));
    let mut game =
        hero(7.0, json!({ "offset": [50, 20] })).with(tiles).with(prop("prop", 100.5, 50.5, json!({}))).play();
    for scale in [1, 3] {
        let apart = |game: &Game, blend| {
            let list = frame(&game.world, VIEW * scale, blend);
            quads(game, &list, "prop")[0].origin.as_dvec2() - list.tile_layers()[0].origin
        };
        let first = apart(&game, 1.0);
        assert!((0..120).all(|tick| apart(game.hold("right", 1), f64::from(tick % 7) / 7.0) == first));
    }
}

#[test]
fn a_followed_player_holds_still_against_the_screen_at_any_display_rate() {
    for (smooth, scale) in [(false, 1), (false, 3), (true, 1), (true, 3)] {
        let mut game = hero(78.0, json!({ "smooth_follow": smooth })).play();
        let place = |game: &Game, blend| quads(game, &frame(&game.world, VIEW * scale, blend), "player")[0].origin;
        let first = place(game.hold("right", 300), 1.0);
        for _ in 0..100 {
            game.hold("right", 1);
            assert_eq!([0.0, 0.17, 0.58, 0.99].map(|blend| place(&game, blend)), [first; 4]);
        }
    }
}

#[test]
fn motion_is_drawn_between_ticks_and_a_teleport_is_not() {
    let mut game = stage([prop("it", 0, 0, json!({}))]).script("it", "fn update(me, dt) { me.x += 40; }").play();
    let left = |game: &Game, blend| quads(game, &frame(&game.world, VIEW, blend), "it")[0].origin.x;
    assert_eq!([0.0, 0.25, 1.0].map(|blend| left(game.wait(u32::from(blend == 0.0)), blend)), [0.0, 10.0, 40.0]);
    game.world.teleport(game.object("it"), dvec2(150.0, 0.0));
    assert_eq!([0.0, 0.5].map(|blend| left(&game, blend)), [150.0; 2]);
}

#[test]
fn no_frame_shows_the_way_to_a_respawn_or_a_teleport() {
    for (code, smooth) in [("me.kill()", true), ("me.teleport(0, 0)", false)] {
        let level = hero(6000.0, json!({ "smooth_follow": smooth })).project(json!({ "on_death": "respawn" }));
        let mut game =
            level.script("player", &format!("fn update(me, dt) {{ if pressed(`confirm`) {{ {code}; }} }}")).play();
        game.hold("right", 10).wait(200).hold("confirm", 1);
        for blend in [0.0, 0.4, 0.8] {
            assert_eq!(quads(&game, &frame(&game.world, VIEW, blend), "player")[0].origin, vec2(100.0, 50.0), "{code}");
        }
    }
}

fn looking_at(x: i32, y: i32, zoom: f64, shown: ObjectBuilder) -> Game {
    let eye = object("eye").at(x, y).with("Camera", json!({ "target": "eye", "zoom": zoom }));
    stage([eye, shown]).play()
}

#[test]
fn parallax_scrolls_by_its_factor_and_0_is_fixed_to_the_screen() {
    let place = |parallax: [f64; 2]| {
        quad(&looking_at(140, 90, 1.0, prop("it", 60, 60, json!({ "parallax": parallax }))), "it").origin
    };
    assert_eq!(
        [[1.0, 1.0], [0.5, 0.25], [0.0, 0.0]].map(place),
        [vec2(20.0, 20.0), vec2(40.0, 50.0), vec2(60.0, 60.0)]
    );
}

#[test]
fn zoom_enlarges_a_parallax_layer_about_the_middle_of_the_view_and_leaves_the_hud() {
    let shown = |parallax: [f64; 2]| {
        let Quad { origin, across, .. } =
            quad(&looking_at(300, 400, 2.0, prop("it", 200, 50, json!({ "parallax": parallax }))), "it");
        (origin, across.x)
    };
    assert_eq!(shown([0.5, 0.0]), (vec2(100.0, 50.0), 20.0));
    let hud = quad(&looking_at(300, 400, 2.0, prop("it", 20, 5, json!({ "parallax": [0, 0] }))), "it");
    assert_eq!((hud.origin, hud.across.x), (vec2(20.0, 5.0), 10.0));
}

#[test]
fn a_repeating_background_covers_the_view_without_a_gap_however_far_away() {
    let hills = prop("hills", 0, 20, json!({ "size": [33.3, 10], "repeat_x": true, "parallax": [0.37, 0] }));
    let game = looking_at(-7_000_000, 0, 1.0, hills);
    let copies = quads(&game, &frame(&game.world, VIEW, 1.0), "hills");
    assert!(copies[0].origin.x <= 0.0 && copies.last().is_some_and(|last| last.origin.x + last.across.x >= 200.0));
    assert!(copies.windows(2).all(|pair| pair[0].origin.x + pair[0].across.x == pair[1].origin.x));
}

#[test]
fn a_view_grows_by_whole_numbers_between_black_bars_and_a_click_finds_its_pixel() {
    let game = stage([]).project(json!({ "scaling": "whole" })).play();
    let view = View::players(&game.world, uvec2(700, 390), 1.0);
    assert_eq!((view.corner, view.size), (uvec2(50, 45), uvec2(600, 300)));
    assert_eq!(view.screen_from_target(dvec2(53.0, 51.0)), Some(dvec2(1.0, 2.0)));
    assert_eq!(view.screen_from_target(DVec2::ZERO), None);
    assert_eq!(frame(&game.world, UVec2::ZERO, 1.0).pictures().count(), 0);
}

#[test]
fn text_is_anchored_and_wraps_between_words() {
    let ink = |fields: Value| {
        let game = stage([object("sign")
            .at(100, 50)
            .with("Text", json!({ "text": "HH HH", "size": 12 }))
            .with("Text", fields)])
        .play();
        let letters = quads(&game, &frame(&game.world, VIEW, 1.0), "sign");
        // A letter's picture has an empty pixel all around.
        let corners = letters.iter().flat_map(|quad| [quad.origin + 1.0, quad.origin + quad.across + quad.down - 1.0]);
        (letters.len(), corners.clone().fold(Vec2::MAX, Vec2::min), corners.fold(Vec2::MIN, Vec2::max))
    };
    let (count, min, max) = ink(json!({}));
    assert!(count == 4 && min.cmpge(vec2(100.0, 50.0)).all() && max.y <= 62.0, "{min} {max}");
    let (_, min, max) = ink(json!({ "anchor": "center" }));
    assert!(((min + max) / 2.0).distance(vec2(100.0, 50.0)) < 1.5, "{min} {max}");
    let (_, _, max) = ink(json!({ "width": 20 }));
    assert!(max.x < 120.0 && max.y > 62.0, "{max}");
    assert_eq!(ink(json!({ "outline": "#000" })).0, 8);
}
