//! Tile maps that move, and those who ride them.

use ledge_tests::{Level, level, solid};
use serde_json::json;

fn moving(level: Level, velocity: [i32; 2]) -> Level {
    level.change("map", |map| map.with("Rigidbody2D", json!({ "is_kinematic": true, "velocity": velocity })))
}

#[test]
fn a_rider_keeps_its_place_on_floors_slopes_and_in_a_tight_cabin() {
    let cabin = level! { "###" "#P#" "###" }.player("BoxCollider2D", json!({ "size": [16, 16] }));
    let slope = level! { "..." "./#" "###" }.player_at(10, 12);
    for (name, level) in
        [("floor", level! { ".P." "###" }), ("one-way", level! { ".P." "---" }), ("slope", slope), ("cabin", cabin)]
    {
        for velocity in [[180, 300], [-180, -300], [60, -30], [-60, 0]] {
            let mut game = moving(level.clone(), velocity).play();
            let offset = |game: &ledge_tests::Game| {
                (game.player().left - game.seen("map").left, game.player().top - game.seen("map").top)
            };
            let start = offset(&game);
            for _ in 0..30 {
                assert_eq!((offset(game.wait(1)), game.player().grounded), (start, true), "{name} at {velocity:?}");
            }
            assert!(game.log.is_empty() && game.count("stuck") == 0);
        }
    }
}

#[test]
fn a_map_on_a_path_carries_with_no_body_of_its_own() {
    let path = json!({ "waypoints": [[100, 0]], "speed": 100, "mode": "once" });
    let mut game = level! { "P" "#" }.change("map", |map| map.with("PathMover", path)).play();
    assert_eq!(game.wait(90).player().left, 102.0);
}

#[test]
fn a_moving_wall_of_tiles_pushes_and_then_crushes() {
    let level = moving(level! { "#" }, [60, 0]).player_at(30, 2).with(solid("floor", [0, 16, 200, 8]));
    let mut game = level.with(solid("wall", [80, 0, 8, 16])).play();
    assert_eq!(game.wait(30).player().left, 46.0);
    assert_eq!(game.wait(30).count("crushed"), 1);
}
