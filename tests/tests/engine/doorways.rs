//! The ways from one room into the next, and what `ledge check` says of rooms.

use ledge_engine::project::{Address, Edit};
use ledge_tests::{Level, tiles, trigger};
use serde_json::json;

const OPEN_EAST: [&str; 4] = ["####", "#...", "#P..", "####"];
const OPEN_WEST: [&str; 4] = ["####", "#..#", "...#", "####"];
const CLOSED: [&str; 4] = ["####", "#..#", "#..#", "####"];

fn side_by_side(west: [&str; 4], east: [&str; 4]) -> Level {
    let east = Level::drawn(&east).settings(json!({ "world_position": [tiles(4), 0] }));
    Level::drawn(&west).settings(json!({ "world_position": [0, 0] })).scene("east", east)
}

fn warnings(level: &Level) -> Vec<String> {
    level.document().check().iter().map(ToString::to_string).collect()
}

fn doorways_of(level: Level, room: &str) -> serde_json::Value {
    let list = format!("doorways({room:?}).map(|it| [it.to, it.position.x, it.position.y, it.size.x, it.size.y])");
    level.script("player", &format!("fn start(me) {{ this.found = {list}; }}")).play().this("player")["found"].clone()
}

#[test]
fn a_doorway_is_where_neither_room_has_a_wall() {
    assert_eq!(doorways_of(side_by_side(OPEN_EAST, OPEN_WEST), "east"), json!([["main", 64.0, 32.0, 0.0, 16.0]]));
}

#[test]
fn a_hole_with_a_one_way_platform_is_a_doorway() {
    let cellar = Level::drawn(&["#--#", "####"]).settings(json!({ "world_position": [0, tiles(2)] }));
    let level = Level::drawn(&["#P.#", "#--#"]).settings(json!({ "world_position": [0, 0] })).scene("cellar", cellar);
    assert_eq!(doorways_of(level, "main"), json!([["cellar", 16.0, 32.0, 32.0, 0.0]]));
}

#[test]
fn rooms_with_a_doorway_get_no_warning() {
    assert_eq!(warnings(&side_by_side(OPEN_EAST, OPEN_WEST)), [""; 0]);
}

#[test]
fn check_warns_of_a_doorway_that_is_erased_on_one_side_only() {
    let said = warnings(&side_by_side(OPEN_EAST, CLOSED));
    let warning = said.iter().find(|it| it.contains("scenes/main.json")).unwrap();
    assert!(warning.contains("the gap at (64, 16) leads into a wall of the room \"east\""), "{warning}");
}

#[test]
fn check_warns_of_each_room_that_is_walled_in() {
    let said = warnings(&side_by_side(CLOSED, CLOSED));
    assert!(said.len() == 2 && said.iter().all(|it| it.contains("no doorway and no exit")), "{said:?}");
}

#[test]
fn a_room_with_an_exit_needs_no_doorway() {
    let exit = trigger("door", [16, 16, 16, 32]).with("SceneExit", json!({ "scene": "east" }));
    let said = warnings(&side_by_side(CLOSED, CLOSED).with(exit));
    assert!(said.len() == 1 && said[0].contains("scenes/east.json"), "{said:?}");
}

#[test]
fn check_warns_of_a_need_that_is_no_variable() {
    let level = Level::drawn(&CLOSED).project(json!({ "variables": { "has_key": false } }));
    let said = warnings(&level.settings(json!({ "needs": { "has_kye": true, "has_key": true } })));
    assert!(said.len() == 1 && said[0].contains("no variable \"has_kye\"") && said[0].contains("has_key"), "{said:?}");
}

#[test]
fn check_follows_an_edit_of_the_neighbour() {
    let mut document = side_by_side(OPEN_EAST, OPEN_WEST).document();
    assert_eq!(document.check(), []);
    let rows = json!(["1,1,1,1", "1,0,0,1", "1,0,0,1", "1,1,1,1"]);
    let map = Address::component("scenes/east.json", "map", "Tilemap");
    document.apply([Edit::Set(map, "rows".into(), Some(rows))]).unwrap();
    assert!(document.check().iter().any(|it| it.file == "scenes/main.json" && it.cause.contains("leads into a wall")));
}
