//! Ladders and walls.

use ledge_engine::components::{PlayerController, Pose};
use ledge_tests::{Game, Level, assert_near, level, tiles};
use serde_json::{Value, json};

fn pose(game: &Game) -> Pose {
    game.state::<PlayerController>("player").pose
}

/// The player at the foot of the ladder, a little off its middle.
fn at_a_ladder() -> Game {
    let mut game = level! {
        "#H###"
        ".H..."
        ".H..."
        "PH..."
        "#####"
    }
    .controller(json!({ "speed": 60, "ladder_speed": 60 }))
    .play();
    game.hold("right", 12);
    game
}

#[test]
fn a_ladder_is_climbed_through_a_gap_and_its_top_is_stood_on() {
    let mut game = at_a_ladder();
    assert_eq!((game.hold("up", 10).player().bottom, pose(&game)), (tiles(4) - 10.0, Pose::Climb));
    let top = game.hold("up", 120).player();
    assert_eq!((top.left, top.bottom, top.grounded), (18.0, 0.0, true));
    assert!(game.track("up", 30).iter().all(|player| *player == top), "no bobbing at the top");
}

#[test]
fn down_climbs_from_the_top_of_a_ladder_to_its_foot() {
    let mut game = at_a_ladder();
    assert_eq!(game.hold("up", 120).hold("down", 10).player().bottom, 10.0);
    assert_eq!((game.hold("down", 120).player().bottom, pose(&game)), (tiles(4), Pose::Idle));
}

#[test]
fn a_climber_hangs_still_and_can_jump_or_step_off() {
    let mut game = at_a_ladder();
    assert_eq!(game.hold("up", 20).wait(60).player().bottom, tiles(4) - 20.0);
    assert!(game.clone().hold("jump", 2).player().vy < -300.0);
    assert_eq!(game.hold("right", 50).player().bottom, tiles(4));
}

#[test]
fn a_ladder_is_walked_past_and_can_be_switched_off() {
    assert_eq!(at_a_ladder().hold("right", 30).player().left, 44.0);
    let mut game = at_a_ladder();
    game.set("player.PlayerController", "ladder_speed", 0);
    assert_eq!(game.hold("up", 30).player().bottom, tiles(4));
}

/// The player in the air, against a wall on its right whose top is at 0 and whose foot is at 320.
fn at_a_wall(y: i32, controller: Value) -> Game {
    let rows = [vec!["....####"; 20], vec!["########"]].concat();
    Level::drawn(&rows).player_at(52, y).controller(controller).play()
}

#[test]
fn pressing_against_a_wall_slows_the_fall_only_when_that_is_on() {
    let mut game = at_a_wall(0, json!({ "wall_slide_speed": 40 }));
    assert_eq!((game.hold("right", 30).player().vy, pose(&game)), (40.0, Pose::WallSlide));
    assert!(game.wait(5).player().vy > 70.0);
    assert_near!(at_a_wall(0, json!({})).hold("right", 30).player().vy, 250.0);
}

#[test]
fn a_wall_jump_leaves_the_wall_although_the_key_still_points_at_it() {
    let mut game = at_a_wall(100, json!({ "wall_jump": [120, 300], "wall_jump_lock_time": 0.1 }));
    let path = game.hold("right", 10).track("right jump", 8);
    assert!(path[..7].iter().all(|player| player.vx == -120.0 && player.vy < 0.0));
    assert_eq!(path[7].vx, 200.0);
    assert_eq!(at_a_wall(100, json!({})).hold("right", 10).hold("right jump", 5).count("jumped"), 0);
}

#[test]
fn a_wall_jump_forgives_3_px_and_spares_the_air_jumps() {
    let jump = |ticks_away| {
        let mut game = at_a_wall(100, json!({ "speed": 60, "wall_jump": [120, 300], "air_jumps": 1 }));
        game.hold("left", ticks_away).hold("jump", 1).state::<PlayerController>("player").air_jumps_used
    };
    assert_eq!([2, 4].map(jump), [0, 1]);
}

#[test]
fn a_wall_is_climbed_until_the_stamina_is_spent_and_the_ground_restores_it() {
    let mut game = at_a_wall(306, json!({ "wall_climb_speed": 60, "wall_stamina": 0.5 }));
    for _ in 0..2 {
        assert_eq!((game.hold("right up", 30).player().bottom, pose(&game)), (290.0, Pose::WallClimb));
        assert!(game.hold("right up", 20).player().vy > 0.0);
        game.until("", |game| game.player().grounded);
        game.wait(1);
    }
}

#[test]
fn a_climber_gets_over_the_top_of_a_wall() {
    let mut game = at_a_wall(20, json!({ "wall_climb_speed": 60, "speed": 60 }));
    game.until("right up", |game| game.player().grounded);
    assert_eq!(game.player().bottom, 0.0);
}

#[test]
fn a_grab_key_holds_a_wall_without_moving() {
    let mut game = at_a_wall(100, json!({ "wall_climb_speed": 60, "keybinds": { "grab": "confirm" } }));
    assert_eq!(game.hold("confirm", 30).player().top, 100.0);
    assert_eq!(game.hold("confirm down", 10).player().top, 110.0);
    assert_eq!(game.hold("confirm up", 30).player().top, 80.0);
}
