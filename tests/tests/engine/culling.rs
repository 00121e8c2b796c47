//! A frame of a large scene holds what is in view, in order, and looks at little else.

use glam::{DVec2, UVec2, dvec2, uvec2};
use ledge_engine::{
    Component, Obj, World,
    color::Color,
    components::{SpriteRenderer, Text},
    content::ObjectTemplate,
    draw::{DrawList, Quad, View},
    math::Transform,
};
use ledge_tests::{Game, Level, ObjectBuilder, object, png};
use serde_json::{Value, json};

const VIEW: UVec2 = uvec2(400, 300);

/// Enough for every picture that has come to rest to be noticed.
const SETTLING_TICKS: u32 = 70;

fn stage(objects: impl IntoIterator<Item = ObjectBuilder>) -> Level {
    let camera = object("camera").at(200, 150).with("Camera", json!({ "target": "camera" }));
    Level::empty().project(json!({ "view": VIEW, "variables": { "words": "" } })).with(camera).with_all(objects)
}

/// 500 objects in a row, far below the view.
fn far_away(kind: &str, fields: Value) -> Level {
    stage((0..500).map(|index| object(&format!("far{index}")).at(index * 40, 5000).with(kind, fields.clone())))
}

fn frame(world: &World, blend: f64) -> DrawList {
    let mut list = DrawList::default();
    list.build(world, View::players(world, VIEW, blend));
    list
}

/// How many components of a type a frame asks to draw themselves.
fn looked_at<C: Component>(world: &World) -> usize {
    let mut count = 0;
    world.for_each_in_view::<C>(&mut frame(world, 1.0), |_, _, _, _| count += 1);
    count
}

fn nudge_all(world: &mut World) {
    for object in world.objects().collect::<Vec<_>>() {
        world.set_position(object, world.position(object) + 1.0);
    }
}

fn is_drawn(game: &Game, id: &str) -> bool {
    frame(&game.world, 1.0).pictures().any(|(object, _)| object == game.object(id))
}

#[test]
fn sprites_that_have_moved_and_come_to_rest_out_of_view_are_not_looked_at() {
    let mut game = far_away("SpriteRenderer", json!({})).play();
    nudge_all(&mut game.world);
    let area = frame(&game.world, 1.0).area_in_view();
    assert_eq!(game.world.pictures_near(area).count(), 500);
    game.wait(SETTLING_TICKS);
    assert_eq!(game.world.pictures_near(area).count(), 0);
}

#[test]
fn a_sprite_at_rest_is_still_drawn_after_all_the_others_have_moved() {
    let mut game = far_away("SpriteRenderer", json!({})).with(object("still").with("SpriteRenderer", json!({}))).play();
    for index in 0..500 {
        game.world.set_position(game.object(&format!("far{index}")), dvec2(0.0, 6000.0));
    }
    game.wait(2);
    assert!(is_drawn(&game, "still"));
}

#[test]
fn sprites_that_keep_moving_out_of_view_are_not_asked_to_draw() {
    let mut game = far_away("SpriteRenderer", json!({})).script("camera", NUDGE_IN_EVERY_TICK).play();
    game.wait(SETTLING_TICKS);
    assert_eq!(looked_at::<SpriteRenderer>(&game.world), 0);
}

const NUDGE_IN_EVERY_TICK: &str = "fn update(me, dt) { for index in 0..500 { find(`far${index}`).x += 1; } }";

#[test]
fn sprites_with_parallax_out_of_view_are_not_looked_at() {
    let game = far_away("SpriteRenderer", json!({ "parallax": [0.3, 0.7] })).play();
    assert_eq!(looked_at::<SpriteRenderer>(&game.world), 0);
}

#[test]
fn texts_out_of_view_are_not_looked_at() {
    let game = far_away("Text", json!({ "text": "A sign" })).play();
    assert_eq!(looked_at::<Text>(&game.world), 0);
}

#[test]
fn a_far_text_is_drawn_when_a_variable_makes_it_reach_into_view() {
    let mut game = stage([object("sign").at(-2000, 20).with("Text", json!({ "text": "{words}" }))]).play();
    assert!(!is_drawn(&game, "sign"));
    game.world.set_variable("words", "W".repeat(500).as_str().into()).unwrap();
    assert!(is_drawn(&game, "sign"));
}

#[test]
fn a_far_text_is_drawn_when_its_translation_reaches_into_view() {
    let level = stage([object("sign").at(-2000, 20).with("Text", json!({ "text": "Hi" }))]);
    let mut game = level.file("locales/fr.po", format!("msgid \"Hi\"\nmsgstr \"{}\"\n", "W".repeat(500))).play();
    assert!(!is_drawn(&game, "sign"));
    game.world.use_language("fr").unwrap();
    assert!(is_drawn(&game, "sign"));
}

#[test]
fn a_centred_sprite_keeps_its_width_at_a_scale_that_is_no_exact_fraction() {
    let sprite = json!({ "size": [50, 50], "anchor": "center" });
    let game =
        stage([object("box").at(300, 100).set(json!({ "scale": [1.1, 1.1] })).with("SpriteRenderer", sprite)]).play();
    let list = frame(&game.world, 1.0);
    let (_, quads) = list.pictures().next().unwrap();
    assert_eq!((quads[0].origin.x, quads[0].across.x), (273.0, 55.0));
}

/// Changes one thing about a world of sprites by chance.
fn stir(world: &mut World, random: &mut fastrand::Rng) {
    let sprites = world.all::<SpriteRenderer>();
    let sprite = sprites[random.usize(..sprites.len())];
    let object = world.owner(sprite);
    let place = dvec2(random.i32(-80..120).into(), random.i32(-60..90).into()) * 10.0;
    match random.u32(..14) {
        0 => world.teleport(object, place),
        1 => world.set_position(object, place),
        2 => world.set_faces_left(object, random.bool()),
        3 => {
            let (rotation, scale) = (random.f64() * 360.0, DVec2::splat(random.f64() * 8.0));
            world.set_local_transform(object, Transform { rotation, scale, ..world.local_transform(object) });
        }
        4 => world.change(sprite, |sprite| sprite.size = Some([random.f64() * 600.0, random.f64() * 40.0])),
        5 => world.change(sprite, |sprite| sprite.parallax = [[0.0, 0.01, 0.3, 1.0, 1.7][random.usize(..5)]; 2]),
        6 => world.destroy(object),
        7 => {
            let object = world.spawn(ObjectTemplate::new("new", place)).unwrap();
            world.add(object, SpriteRenderer { z_index: random.i32(-1..2), ..Default::default() });
        }
        8 => _ = world.add(object, SpriteRenderer { size: Some([5.0, 300.0]), ..Default::default() }),
        9 => world.change(sprite, |sprite| sprite.color = Color::rgb(random.u32(..1 << 24))),
        10 => world.set_enabled(sprite, random.bool()),
        11 => world.set_active(object, random.bool()),
        12 => {
            let scale = DVec2::splat(random.f64() * 3.0);
            world.set_local_transform(object, Transform { scale, ..world.local_transform(object) });
        }
        _ => world.set_position(world.find_id("camera").unwrap(), place),
    }
}

/// Calls `check` after each of many ticks in which sprites are changed by chance.
fn while_stirring(check: impl Fn(&World)) {
    // Neighbours with the same settings are drawn together, so there are long runs of those as well as lone ones.
    let sprite = |index: i32| {
        let z_index = if index < 150 { index % 3 } else { index / 50 % 3 } - 1;
        let sprite = object(&format!("s{index:03}")).at(index * 37 % 900 - 200, index % 60 * 10 - 100);
        let sprite = sprite.with("SpriteRenderer", json!({ "z_index": z_index, "size": [20, 20] }));
        let clip = json!({ "image": "assets/sheet.png", "size": [4, 4], "count": 4, "row": index % 2 });
        let animator = json!({ "animations": { "walk": clip }, "default_animation": "walk" });
        if index % 7 == 0 { sprite.with("Animator", animator) } else { sprite }
    };
    let level = stage((0..600).map(sprite)).file("assets/sheet.png", png(16, 8, |_, _| [255; 4]));
    let (mut game, mut random) = (level.play(), fastrand::Rng::with_seed(7));
    for _ in 0..300 {
        game.wait(1);
        (0..5).for_each(|_| stir(&mut game.world, &mut random));
        check(&game.world);
    }
}

#[test]
fn a_frame_holds_just_what_drawing_every_sprite_by_itself_gives() {
    let placed = |(object, quads): (Obj, &[Quad])| format!("{object:?} {:?}", quads[0]);
    while_stirring(|world| {
        let mut list = frame(world, 0.25);
        let mut culled: Vec<_> = list.pictures().map(placed).collect();
        for sprite in world.running::<SpriteRenderer>() {
            world.settings(sprite).draw(world, sprite, &mut list);
        }
        let mut all: Vec<_> = list.pictures().skip(culled.len()).map(placed).collect();
        culled.sort();
        all.sort();
        assert!(!all.is_empty());
        assert_eq!(culled, all, "in tick {}", world.tick());
    });
}

#[test]
fn a_crowd_is_drawn_by_z_index_then_y_then_the_order_of_its_objects() {
    while_stirring(|world| {
        let order: std::collections::BTreeMap<Obj, usize> = world.objects().zip(0..).collect();
        let list = frame(world, 1.0);
        let with_one_sprite =
            list.pictures().filter(|(object, _)| world.all_on::<SpriteRenderer>(*object).count() == 1);
        assert!(with_one_sprite.is_sorted_by_key(|(object, _)| {
            let z_index = world.settings(world.get::<SpriteRenderer>(object).unwrap()).z_index;
            (z_index, world.position(object).y, order[&object])
        }));
    });
}
