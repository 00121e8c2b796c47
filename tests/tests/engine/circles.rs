//! Round triggers.

use glam::DVec2;
use ledge_engine::{
    game::physics::Filter,
    math::{Rect, vector},
};
use ledge_tests::{Level, ObjectBuilder, level, loose, object, solid};
use serde_json::json;

const ANYTHING: Filter = Filter { layer: None, triggers: true, except: None };

fn circle(id: &str, x: f64, y: f64, radius: f64) -> ObjectBuilder {
    object(id).at(x, y).with("CircleCollider2D", json!({ "radius": radius }))
}

fn ring() -> Level {
    Level::empty().with(circle("ring", 0.0, 0.0, 20.0))
}

fn is_entered_by(other: ObjectBuilder) -> bool {
    ring().with(other).play().wait(10).count("trigger_enter") > 0
}

#[test]
fn a_box_that_only_touches_the_rim_is_outside() {
    assert_eq!([12.0, 11.99].map(|x| is_entered_by(solid("box", [x, 16.0, 4.0, 4.0]))), [false, true]);
}

#[test]
fn a_circle_that_only_touches_the_rim_is_outside() {
    assert_eq!([15.0, 14.99].map(|x| is_entered_by(circle("other", x, 20.0, 5.0))), [false, true]);
}

#[test]
fn a_fast_body_crosses_a_circle_but_not_the_corner_of_its_square() {
    let shot = |x: i32, velocity: [i32; 2]| {
        loose("shot", [x, 16, 2, 2]).with("Rigidbody2D", json!({ "use_gravity": false, "velocity": velocity }))
    };
    assert_eq!([shot(-50, [6000, 0]), shot(16, [6000, 0])].map(is_entered_by), [true, false]);
}

#[test]
fn leaving_into_the_corner_of_its_square_is_an_exit() {
    let mut game = ring().with(solid("box", [0, 0, 2, 2])).play();
    let moved = game.wait(1).object("box");
    game.world.set_position(moved, DVec2::splat(16.0));
    assert_eq!(game.wait(1).count("trigger_exit"), 1);
}

#[test]
fn a_circle_follows_its_objects_offset_and_larger_scale() {
    let ring =
        |it: ObjectBuilder| it.set(json!({ "scale": [2, 1] })).with("CircleCollider2D", json!({ "offset": [5, 5] }));
    let game = self::ring().change("ring", ring).play();
    assert_eq!(vector(game.world.feet(game.object("ring"))), DVec2::new(10.0, 45.0));
}

#[test]
fn queries_find_the_circle_and_not_its_square() {
    let world = ring().play().world;
    assert_eq!([14.0, 15.0].map(|at| world.query_point(DVec2::splat(at), ANYTHING).len()), [1, 0]);
    let ray = world.cast_ray(DVec2::new(-100.0, 12.0), DVec2::new(100.0, 12.0), ANYTHING).unwrap();
    assert!(ray.position.distance(DVec2::new(-16.0, 12.0)) < 1e-3 && ray.normal.distance(DVec2::new(-0.8, 0.6)) < 1e-6);
    let swept = |y| world.cast_box(Rect::from_pixels([-100.0, y, 10.0, 10.0]), DVec2::X * 200.0, ANYTHING);
    assert_eq!([-5.0, 12.0, 20.0].map(|y| swept(y).map(|hit| hit.position.x)), [Some(-30.0), Some(-26.0), None]);
}

#[test]
fn a_round_hazard_hurts_among_boxes_that_were_made_before_and_after_it() {
    let level = level! { "P....." "######" }.with(solid("a", [90, 0, 4, 16]));
    let mut game = level.with(circle("mine", 60.0, 8.0, 6.0).with("Hazard", json!({}))).play();
    game.until("right", |game| game.count("died") > 0);
    assert!((54.0..60.0).contains(&game.player().right) && game.log.is_empty());
}
