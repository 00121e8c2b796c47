//! Bounce, friction, separation, the speed of an impact, and projects that are seen from above.

use ledge_tests::{Game, Level, ObjectBuilder, level, lift, loose, solid};
use serde_json::{Value, json};

fn ball(body: Value) -> ObjectBuilder {
    loose("ball", [0, 0, 8, 8]).with("Rigidbody2D", body)
}

/// A floor 100 px below the ball.
fn dropped(body: Value) -> Level {
    Level::empty().with(solid("floor", [-5000, 108, 10000, 8])).with(ball(body))
}

/// How high the ball gets after each of its next bounces.
fn peaks(game: &mut Game, count: usize) -> Vec<f64> {
    let peak = |_| {
        game.until("", |game| game.seen("ball").vy < 0.0);
        game.until("", |game| game.seen("ball").vy >= 0.0);
        100.0 - game.seen("ball").top
    };
    (0..count).map(peak).collect()
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed() {
    let peaks = peaks(&mut dropped(json!({ "bounce": 0.5 })).play(), 2);
    assert!((peaks[0] - 25.0).abs() < 0.2 && (peaks[1] - 6.25).abs() < 0.2, "{peaks:?}");
}

#[test]
fn a_bounce_of_one_neither_gains_nor_loses_height() {
    let peaks = peaks(&mut dropped(json!({ "bounce": 1 })).play(), 100);
    assert!(peaks.iter().all(|peak| (peak - 100.0).abs() < 0.2), "{peaks:?}");
}

#[test]
fn a_lively_ball_comes_to_rest() {
    let mut game = dropped(json!({ "bounce": 0.95 })).play();
    game.wait(1800);
    assert!((0..60).map(|_| game.wait(1).seen("ball")).all(|ball| ball.grounded && ball.top == 100.0));
}

#[test]
fn a_weightless_ball_keeps_its_speed_in_a_box() {
    for top_down in [false, true] {
        let room = level! { "#####" "#...#" "#...#" "#####" }.project(json!({ "top_down": top_down }));
        let mut game =
            room.with(ball(json!({ "bounce": 1, "use_gravity": false, "velocity": [180, 120] })).at(20, 20)).play();
        for _ in 0..600 {
            let ball = game.wait(1).seen("ball");
            assert_eq!((ball.vx.abs(), ball.vy.abs()), (180.0, 120.0));
        }
    }
}

#[test]
fn a_slope_throws_a_falling_ball_sideways() {
    let mut game = level! { ".." ".." r"\." }.with(ball(json!({ "bounce": 1 })).at(4, 0)).play();
    game.until("", |game| game.seen("ball").vx != 0.0);
    assert!(game.seen("ball").vx > 100.0 && game.seen("ball").vy.abs() < 1.0);
}

#[test]
fn a_rising_paddle_adds_its_speed() {
    let ball = ball(json!({ "bounce": 1, "use_gravity": false, "velocity": [0, 100] }));
    let mut game = Level::empty().with(ball).with(lift("paddle", [-8, 50, 24, 8], [0, -30])).play();
    assert!((game.wait(40).seen("ball").vy + 160.0).abs() < 0.01);
}

#[test]
fn friction_stops_a_sliding_body_where_its_weight_says() {
    let mut game = dropped(json!({ "friction": 0.5, "velocity": [100, 0] })).change("ball", |it| it.at(0, 100)).play();
    let ball = game.wait(60).seen("ball");
    // Speed² ÷ (2 × friction × gravity).
    assert!(ball.vx == 0.0 && (ball.left - 20.0).abs() < 1.0, "{ball:?}");
}

fn soft(id: &str, x: i32, body: Value) -> ObjectBuilder {
    let soft = loose(id, [x, 20, 8, 8]).with("BoxCollider2D", json!({ "layer": "soft", "ignores": ["soft"] }));
    soft.with("Rigidbody2D", json!({ "separation": 60 })).with("Rigidbody2D", body)
}

#[test]
fn bodies_in_one_place_ease_apart_and_stay_out_of_walls() {
    let room = level! { "######" "#....#" "#....#" "#....#" "######" };
    let ids = ["a", "b", "c", "d", "e", "f"];
    let mut game = room.with_all(ids.map(|id| soft(id, 16, json!({ "use_gravity": false })))).play();
    game.wait(300);
    let all = ids.map(|id| game.seen(id));
    for (index, a) in all.iter().enumerate() {
        assert!(a.left >= 16.0 && a.top >= 16.0 && (a.vx, a.vy) == (0.0, 0.0), "{a:?}");
        assert!(all[..index].iter().all(|b| (a.left - b.left).abs().max((a.top - b.top).abs()) >= 8.0), "{all:?}");
    }
}

#[test]
fn a_body_with_no_separation_is_left_alone() {
    let floor = Level::empty().with(solid("floor", [-100, 28, 200, 8]));
    let mut game = floor.with(soft("a", 0, json!({}))).with(soft("b", 2, json!({ "separation": 0 }))).play();
    assert_eq!((game.wait(30).seen("a").left, game.seen("b").left), (0.0, 2.0));
}

#[test]
fn both_sides_of_a_collision_learn_how_fast_they_closed() {
    let source = "fn on_collision(me, other, normal) { this.speed = impact_speed(); } fn update(me, dt) { this.later = impact_speed(); }";
    let ball = ball(json!({ "use_gravity": false, "velocity": [120, 30] }));
    let level = Level::empty().with(ball).with(lift("wall", [30, -100, 8, 200], [20, 0]));
    let mut game = level.script("ball", source).script("wall", source).play();
    game.until("", |game| game.count("collided") > 0);
    assert_eq!(
        [game.wait(1).this("ball"), game.this("wall")],
        [(); 2].map(|()| json!({ "later": 0.0, "speed": 100.0 }))
    );
}

#[test]
fn in_a_top_down_project_only_what_is_told_to_falls() {
    let stone = loose("stone", [20, 0, 8, 8]).with("Rigidbody2D", json!({ "always_falls": true }));
    let mut game = dropped(json!({})).with(stone).project(json!({ "top_down": true })).play();
    assert_eq!((game.wait(60).seen("ball").top, game.seen("stone").top), (0.0, 100.0));
}
