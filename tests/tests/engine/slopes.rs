//! Slopes, half tiles and one-way platforms.

use glam::DVec2;
use ledge_tests::{Level, level, lift, solid, tiles};
use serde_json::json;

fn hills() -> [Level; 2] {
    let steep = level! {
        r"...../##\......"
        r"P.../####\....."
        r"###############"
    };
    let gentle = level! {
        ".....ab#cd....."
        "P..ab#####cd..."
        "###############"
    };
    [steep, gentle]
}

#[test]
fn a_hill_is_crossed_at_full_speed_on_the_ground_from_any_offset() {
    for hill in hills().map(|hill| hill.controller(json!({ "speed": 150 }))) {
        for sixteenths in 0..16 {
            let mut game = hill.play();
            game.world.teleport(game.object("player"), DVec2::new(2.0 + f64::from(sixteenths) / 16.0, 18.0));
            for (held, step) in [("right", 2.5), ("left", -2.5)] {
                let path = [vec![game.player()], game.track(held, 85)].concat();
                assert!(path.iter().all(|player| player.grounded && player.vy == 0.0));
                assert!(path.windows(2).all(|pair| pair[1].left - pair[0].left == step));
                assert_eq!(path.iter().map(|player| player.bottom).reduce(f64::min), Some(0.0), "no hop at the crest");
                assert_eq!(game.player().bottom, tiles(2));
            }
            assert_eq!(game.count("landed"), 0);
        }
    }
}

#[test]
fn a_fast_runner_keeps_to_a_hill_too() {
    for hill in hills() {
        let path = hill.controller(json!({ "speed": 1200 })).play().track("right", 11);
        assert!(path.iter().all(|player| player.grounded), "{path:#?}");
        assert_eq!((path[10].left, path[10].bottom), (222.0, tiles(2)));
    }
}

#[test]
fn nothing_creeps_down_a_slope() {
    for hill in hills() {
        let mut game = hill.play();
        game.until("right", |game| game.player().bottom < 20.0);
        let rest = game.wait(1).player();
        assert!(game.track("", 600).iter().all(|player| *player == rest));
    }
}

#[test]
fn the_back_of_a_slope_is_a_wall() {
    let mut game = level! {
        r"P..\.."
        r"######"
    }
    .play();
    assert_eq!((game.hold("right", 60).player().right, game.player().bottom), (tiles(3), tiles(1)));
}

#[test]
fn a_low_ceiling_stops_a_climb_without_wedging_the_player() {
    let mut game = level! {
        "######"
        "P../##"
        "######"
    }
    .play();
    let stopped = game.hold("right", 60).player();
    assert!(stopped.grounded && stopped.top >= tiles(1) && stopped.right <= tiles(3) + 2.001);
    assert_eq!(stopped.top, tiles(1), "it goes as far as there is room");
    assert_eq!(game.hold("left", 10).player().bottom, tiles(2));
    assert_eq!(game.count("stuck"), 0);
}

#[test]
fn half_tiles_block_their_own_half() {
    let mut game = level! {
        "~"
        "."
        "P"
        "."
        "_"
    }
    .play();
    assert_eq!(game.wait(60).player().bottom, tiles(4) + 8.0);
    assert_eq!(game.track("jump", 30).iter().map(|player| player.top).reduce(f64::min), Some(8.0));
}

fn shelf() -> Level {
    level! {
        "---"
        "..."
        ".P."
        "###"
    }
}

#[test]
fn a_one_way_tile_lets_a_jump_through_and_then_holds() {
    let mut game = shelf().play();
    assert_eq!((game.hold("jump", 120).player().bottom, game.player().grounded), (0.0, true));
}

#[test]
fn down_with_jump_drops_through_a_one_way_but_jumps_on_solid_ground() {
    let mut game = shelf().play();
    game.hold("jump", 120).wait(1).hold("down jump", 60);
    assert_eq!((game.player().bottom, game.count("jumped")), (tiles(3), 1));
    assert_eq!(game.wait(1).hold("down jump", 1).count("jumped"), 2);
}

#[test]
fn a_one_way_collider_does_not_block_from_the_side() {
    let fence = solid("fence", [32, 40, 8, 8]).with("BoxCollider2D", json!({ "one_way": true }));
    assert!(shelf().with(fence).play().hold("right", 6).player().right > 40.0);
}

#[test]
fn a_jump_that_peaks_1_px_short_of_a_one_way_falls_back() {
    let floor = Level::empty().with(solid("floor", [0, 14, 99, 9])).player_at(0, 0);
    let peak = floor.play().track("jump", 90).iter().map(|player| player.bottom).reduce(f64::min).unwrap();
    let end = |top: f64| {
        let shelf = solid("shelf", [0.0, top, 99.0, 4.0]).with("BoxCollider2D", json!({ "one_way": true }));
        floor.clone().with(shelf).play().hold("jump", 120).player().bottom
    };
    assert_eq!((end(peak - 1.0), end(peak)), (14.0, peak));
}

fn rising_shelf(id: &str) -> Level {
    Level::empty().with(lift(id, [-20, 40, 60, 4], [0, -360]).with("BoxCollider2D", json!({ "one_way": true })))
}

#[test]
fn a_rising_one_way_picks_up_a_player_who_stands_falls_or_rises_slowly() {
    for id in ["a", "z"] {
        let player = rising_shelf(id).player_at(0, 0);
        let stands = player.clone().with(solid("floor", [0, 14, 99, 9]));
        let rises = player.clone().body(json!({ "velocity": [0, -60], "use_gravity": false }));
        for level in [stands, player, rises] {
            let mut game = level.play();
            game.wait(10);
            for _ in 0..30 {
                assert_eq!((game.wait(1).player().bottom, game.player().grounded), (game.seen(id).top, true));
            }
        }
    }
}

#[test]
fn a_rising_one_way_does_not_crush_against_a_ceiling() {
    let mut game = rising_shelf("shelf").player_at(0, 26).with(solid("roof", [0, -20, 99, 9])).play();
    assert!(game.track("", 30).iter().all(|player| player.top >= -11.0));
    assert_eq!(game.count("crushed"), 0);
}

#[test]
fn a_player_can_drop_through_a_one_way_that_is_going_down() {
    let shelf = lift("shelf", [-20, 14, 60, 4], [0, 40]).with("BoxCollider2D", json!({ "one_way": true }));
    let mut game = Level::empty().with(shelf).player_at(0, 0).play();
    game.wait(5).hold("down jump", 40);
    assert!(game.player().top > game.seen("shelf").bottom);
}
