//! Lifts that carry, push and crush, and crates that are shoved.

use glam::DVec2;
use ledge_engine::components::{PathMover, Rigidbody2D};
use ledge_tests::{Level, ObjectBuilder, assert_near, level, lift, loose, solid, tiles};
use serde_json::{Value, json};

#[test]
fn a_rider_keeps_its_place_on_a_lift_that_reverses() {
    for id in ["a", "z"] {
        let mut game = Level::empty().with(lift(id, [-20, 14, 60, 8], [180, 300])).player_at(0, 0).play();
        for tick in 1..=240 {
            let (player, lift) = (game.wait(1).player(), game.seen(id));
            assert_eq!((player.left - lift.left, player.bottom, player.grounded), (20.0, lift.top, true));
            if tick % 30 == 0 {
                let body = game.part(id);
                Rigidbody2D::set_velocity(&mut game.world, body, -DVec2::new(lift.vx, lift.vy));
            }
        }
        assert_eq!(game.count("landed"), 0);
    }
}

#[test]
fn a_lift_carries_a_stack_and_a_row() {
    for velocity in [[120, 120], [-120, -120]] {
        let cargo = [loose("a", [0, 0, 10, 10]), loose("b", [10, 0, 10, 10]), loose("c", [5, -10, 10, 10])];
        let mut game = Level::empty().with(lift("lift", [0, 10, 60, 8], velocity)).with_all(cargo).play();
        let lift = game.wait(30).seen("lift");
        let places = ["a", "b", "c"].map(|id| (game.seen(id).left - lift.left, lift.top - game.seen(id).bottom));
        assert_eq!(places, [(0.0, 0.0), (10.0, 0.0), (5.0, 10.0)]);
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let level = Level::empty().with(lift("lift", [-20, 14, 60, 8], [60, 0])).with(solid("wall", [20, -50, 8, 60]));
    let mut game = level.player_at(0, 0).play();
    assert_eq!((game.wait(25).player().right, game.count("crushed")), (20.0, 0));
}

fn room() -> Level {
    level! {
        ".P.......#"
        "##########"
    }
}

#[test]
fn a_press_crushes_once_and_never_pushes_into_the_floor() {
    let mut game = room().with(lift("press", [10, -30, 40, 20], [0, 90])).with(loose("box", [34, 6, 10, 10])).play();
    assert!(game.track("", 60).iter().all(|player| player.bottom == tiles(1)));
    let crushed = |id| game.events.iter().filter(|event| event.kind == "crushed" && event.object == id).count();
    assert_eq!((crushed("player"), game.count("died"), game.count("stuck")), (1, 1, 0));
}

#[test]
fn a_crate_is_crushed_once_and_stays_where_it_is() {
    let mut game = room().with(lift("press", [60, -30, 40, 20], [0, 90])).with(loose("box", [70, 6, 10, 10])).play();
    let end = game.wait(90).seen("box");
    assert_eq!((end.left, end.bottom, game.count("crushed"), game.count("stuck")), (70.0, 16.0, 1, 0));
}

#[test]
fn a_moving_wall_pushes_until_there_is_no_room() {
    let mut game = room().with(lift("ram", [0, 0, 8, 16], [120, 0])).play();
    assert_eq!((game.wait(30).player().left, game.count("crushed")), (game.seen("ram").right, 0));
    assert_eq!((game.wait(60).player().right, game.count("crushed")), (tiles(9), 1));
}

#[test]
fn a_jump_keeps_a_platforms_speed_only_when_asked_to() {
    let drift = |keeps: bool| {
        let level = Level::empty().with(lift("lift", [-20, 14, 60, 8], [120, 0])).player_at(0, 0);
        let mut game = level.controller(json!({ "keep_platform_speed": keeps })).play();
        let from = game.wait(5).hold("jump", 1).player().left;
        game.hold("jump", 10).player().left - from
    };
    assert_eq!([false, true].map(drift), [0.0, 20.0]);
}

#[test]
fn a_player_can_jump_off_a_lift_that_rises_faster_than_it_falls_back() {
    let mut game = Level::empty().with(lift("lift", [-20, 14, 60, 8], [0, -120])).player_at(0, 0).play();
    assert!(game.wait(5).hold("jump", 5).player().bottom < game.seen("lift").top - 10.0);
    game.until("jump", |game| game.player().grounded);
    assert_eq!((game.player().bottom, game.count("landed")), (game.seen("lift").top, 1));
}

fn pushable(id: &str, x: i32, mass: f64) -> ObjectBuilder {
    loose(id, [x, 4, 12, 12]).with("Rigidbody2D", json!({ "pushable": true, "mass": mass }))
}

#[test]
fn a_walker_shoves_a_row_of_crates_up_to_a_wall() {
    let mut game = room().with(pushable("a", 50, 1.0)).with(pushable("b", 80, 1.0)).play();
    game.hold("right", 120);
    assert_eq!([game.player().right, game.seen("a").right, game.seen("b").right], [120.0, 132.0, tiles(9)]);
    assert_eq!(game.hold("left", 10).seen("a").right, 132.0, "a crate is not pulled");
}

#[test]
fn a_heavy_crate_slows_its_pusher_and_a_plain_body_does_not_give() {
    let moved = |block| room().controller(json!({ "speed": 120 })).with(block).play().hold("right", 10).seen("a").left;
    let blocks = [pushable("a", 30, 1.0), pushable("a", 30, 4.0), loose("a", [30, 4, 12, 12])];
    assert_eq!(blocks.map(moved), [50.0, 35.0, 30.0]);
}

#[test]
fn a_crate_is_shoved_up_a_slope() {
    let mut game = level! {
        "........#"
        "P.../####"
        "#########"
    }
    .with(pushable("crate", 30, 1.0).at(30, 20))
    .play();
    let end = game.hold("right", 200).seen("crate");
    assert_eq!((end.right, end.bottom), (tiles(8), tiles(1)));
}

fn mover(path: Value) -> Level {
    Level::empty().with(solid("lift", [100, 100, 40, 8]).with("PathMover", path))
}

/// Where the lift is after each second, from its start.
fn stops<const N: usize>(path: Value) -> [(f64, f64); N] {
    let mut game = mover(path).play();
    [(); N].map(|()| game.wait(60).seen("lift")).map(|lift| (lift.left - 100.0, lift.top - 100.0))
}

#[test]
fn a_path_is_followed_back_and_forth_in_a_loop_or_once() {
    let path = |mode| json!({ "waypoints": [[60, 0], [60, 60], [0, 60]], "speed": 60, "mode": mode });
    let [a, b, c, d] = [(0.0, 0.0), (60.0, 0.0), (60.0, 60.0), (0.0, 60.0)];
    assert_eq!(stops(path("back_and_forth")), [b, c, d, c, b, a, b]);
    assert_eq!(stops(path("loop")), [b, c, d, a, b]);
    assert_eq!(stops(path("once")), [b, c, d, d, d]);
}

#[test]
fn a_mover_waits_at_each_waypoint() {
    let (start, end) = ((0.0, 0.0), (60.0, 0.0));
    assert_eq!(stops(json!({ "waypoints": [[60, 0]], "speed": 60, "wait": 1 })), [end, end, start, start, end]);
}

#[test]
fn easing_changes_the_pace_and_not_the_time() {
    for (easing, quarter) in [("none", 16.0), ("smooth", 10.0), ("accelerate", 4.0)] {
        let mut game = mover(json!({ "waypoints": [[64, 0]], "speed": 64, "easing": easing })).play();
        assert_near!(game.wait(15).seen("lift").left, 100.0 + quarter);
        assert_near!(game.wait(45).seen("lift").left, 164.0);
    }
}

#[test]
fn a_path_without_length_or_speed_stands_still() {
    for path in [json!({}), json!({ "waypoints": [[0, 0], [0, 0]] }), json!({ "waypoints": [[9, 9]], "speed": 0 })] {
        assert_eq!(stops(path), [(0.0, 0.0); 2]);
    }
}

#[test]
fn a_path_mover_carries_without_drifting_and_stops_when_disabled() {
    let path = json!({ "waypoints": [[33.3, 71.7]], "speed": 77, "easing": "smooth", "wait": 0.1 });
    let mut game = mover(path).player_at(110, 86).play();
    for _ in 0..1000 {
        let (player, lift) = (game.wait(1).player(), game.seen("lift"));
        assert_eq!((player.left - lift.left, player.bottom, player.grounded), (10.0, lift.top, true));
    }
    game.world.set_enabled(game.part::<PathMover>("lift"), false);
    assert_eq!(game.seen("lift").top, game.wait(30).seen("lift").top);
}
