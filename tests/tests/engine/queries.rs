//! Points, boxes, rays and swept boxes.

use glam::{DVec2, IVec2, dvec2};
use ledge_engine::{
    game::physics::{Filter, Target},
    math::Rect,
};
use ledge_tests::{Game, Level, assert_near, level, object, solid, trigger};
use serde_json::{Value, json};

fn yard_level() -> Level {
    level! {
        "......--"
        "..../..."
        "########"
    }
    .with(solid("post", [32, 16, 8, 16]).with("BoxCollider2D", json!({ "layer": "wood" })))
    .with(trigger("zone", [16, 16, 20, 16]))
}

fn yard() -> Game {
    yard_level().play()
}

/// What an expression comes to in a script in the yard.
fn scripts_answer(code: &str) -> Value {
    crate::scripts::answer(&yard_level().with(object("player")), code)
}

#[test]
fn a_script_finds_what_reaches_into_a_circle() {
    // The post's corner is 10 px away, and the zone's 12.8 px.
    assert_eq!(scripts_answer("objects_near(vec2(46, 8), 9.9).map(|it| it.id)"), json!([]));
    assert_eq!(scripts_answer("objects_near(vec2(46, 8), 10.1).map(|it| it.id)"), json!(["post"]));
    assert_eq!(scripts_answer("objects_near(vec2(46, 8), 13).map(|it| it.id)"), json!(["post", "zone"]));
}

#[test]
fn a_script_s_ray_can_keep_to_one_layer() {
    assert_eq!(scripts_answer("me.cast_ray(vec2(36, 0), vec2(36, 40)).object.id"), "post");
    assert_eq!(scripts_answer("me.cast_ray(vec2(36, 0), vec2(36, 40), `tiles`).object.id"), "map");
}

#[test]
fn a_box_finds_what_the_filter_lets_through_in_the_order_of_ids() {
    let game = yard();
    let found = |filter| {
        let found = game.world.query_box(Rect::from_pixels([33.0, 30.0, 2.0, 4.0]), filter);
        found.into_iter().map(|(object, _)| game.world.id(object)).collect::<Vec<_>>()
    };
    assert_eq!(found(Filter::default()), ["map", "post"]);
    assert_eq!(found(Filter { triggers: true, ..Filter::default() }), ["map", "post", "zone"]);
    assert_eq!(found(Filter { layer: Some("wood"), ..Filter::default() }), ["post"]);
    assert_eq!(found(Filter { except: Some(game.object("post")), ..Filter::default() }), ["map"]);
}

#[test]
fn a_point_knows_a_slopes_shape() {
    let game = yard();
    let at = |x, y| game.world.query_point(dvec2(x, y), Filter::default()).first().map(|(_, target)| *target);
    assert_eq!([at(76.0, 28.0), at(68.0, 20.0)], [Some(Target::Tile(IVec2::new(4, 1))), None]);
}

#[test]
fn a_ray_gives_the_first_surface_and_its_normal() {
    let game = yard();
    let hit = game.world.cast_ray(dvec2(0.0, 24.0), dvec2(128.0, 24.0), Filter::default()).unwrap();
    assert_eq!((hit.object, hit.position, hit.normal), (game.object("post"), dvec2(32.0, 24.0), DVec2::NEG_X));
    assert_eq!(hit.fraction, 0.25);

    let slope = game.world.cast_ray(dvec2(72.0, -5000.0), dvec2(72.0, 5000.0), Filter::default()).unwrap();
    assert_near!(slope.position.y, 24.0);
    assert_near!(slope.normal.distance(DVec2::NEG_ONE.normalize()), 0.0);
}

#[test]
fn a_ray_cannot_slip_between_tiles_and_meets_a_one_way_from_above_only() {
    let game = yard();
    let ray =
        |x, from, to| game.world.cast_ray(dvec2(x, from), dvec2(x, to), Filter::default()).map(|hit| hit.position.y);
    assert_eq!(ray(16.0, 0.0, 64.0), Some(32.0));
    assert_eq!([ray(100.0, -16.0, 16.0), ray(100.0, 24.0, -16.0)], [Some(0.0), None]);
}

#[test]
fn a_swept_box_slides_along_the_floor_and_stops_flush() {
    let hit = yard().world.cast_box(Rect::from_pixels([0.0, 22.0, 10.0, 10.0]), dvec2(88.0, 0.0), Filter::default());
    assert_eq!(hit.map(|hit| hit.position), Some(dvec2(22.0, 22.0)));
}

#[test]
fn a_cast_that_begins_inside_or_is_not_a_number_has_a_plain_answer() {
    let world = yard().world;
    let inside = world.cast_ray(dvec2(8.0, 40.0), dvec2(8.0, 0.0), Filter::default()).unwrap();
    assert_eq!((inside.fraction, inside.normal), (0.0, DVec2::ZERO));
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(world.cast_ray(DVec2::ZERO, dvec2(bad, 40.0), Filter::default()), None);
        assert_eq!(world.cast_ray(dvec2(bad, 40.0), dvec2(8.0, 40.0), Filter::default()), None);
        assert_eq!(world.query_point(dvec2(bad, 40.0), Filter::default()), []);
    }
}
