//! Rooms that lie over each other.

use ledge_tests::{Level, tiles};
use serde_json::json;

/// Two rooms that meet at x = 160, given the west one's top row and floor.
fn rooms(top: &str, floor: &str) -> Level {
    let east = Level::drawn(&[".", ".", FLOOR]).settings(json!({ "world_position": [tiles(10), 0] }));
    let west = Level::drawn(&[top, "P", floor]).settings(json!({ "world_position": [0, 0] }));
    west.scene("east", east).controller(json!({ "speed": 120 }))
}

const FLOOR: &str = "##########";

#[test]
fn a_stray_tile_past_an_edge_does_not_keep_the_player_from_crossing_either_way() {
    for column in [10, 11, 12, 15] {
        let stray = format!("{}#", ".".repeat(column));
        let mut game = rooms(&stray, FLOOR).play();
        game.hold("right", 140);
        assert_eq!((game.world.scene_name(), game.player().grounded), ("east", true), "column {column}");
        game.hold("left", 120);
        assert_eq!((game.world.scene_name(), game.count("scene_changed"), game.count("landed")), ("main", 2, 0));
    }
}

#[test]
fn where_both_rooms_have_the_floor_the_player_stays_in_its_own_to_the_end() {
    let mut game = rooms(".", "############").play();
    game.until("right", |game| game.world.scene_name() == "east");
    assert!((game.player().left + 6.0 - tiles(2)).abs() <= 2.0, "{}", game.player().left);
}

#[test]
fn check_warns_of_rooms_that_overlap_and_not_of_those_that_touch() {
    let warnings = rooms("............#", FLOOR).document().check();
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].cause.contains("overlaps the room \"east\" by 48 × 48 px from (160, 0)"), "{}", warnings[0]);
    assert_eq!(rooms(".", FLOOR).document().check(), []);
}
