//! The starter kit's switch, gate, villager, ability pickup, map screen and shop.

use ledge_engine::{game::dialogue, project::Files};
use ledge_tests::{Level, ObjectBuilder, level, object, repository};
use serde_json::{Value, json};

/// A corridor in a project that has the kit's files for some of its prefabs.
fn corridor(prefabs: &[&str]) -> Level {
    let kit = repository().join("assets/kit");
    let files = walkdir::WalkDir::new(&kit).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let files = files.map(|entry| {
        let path = entry.path().strip_prefix(&kit).unwrap().to_string_lossy().replace('\\', "/");
        (path, std::fs::read(entry.path()).unwrap())
    });
    let is_wanted =
        |path: &str| !path.starts_with("prefabs/") || prefabs.iter().chain(&["shot"]).any(|name| path.contains(name));
    let level = level! { "P..........#" "############" };
    let files = Files::from_iter(files);
    files.iter().filter(|(path, _)| is_wanted(path)).fold(level, |level, (path, bytes)| level.file(path, bytes))
}

fn instance(name: &str, x: i32, fields: Value) -> ObjectBuilder {
    let overrides = json!({ name: { "Script": { "fields": fields } } });
    object(name).at(x, 16).set(json!({ "prefab": format!("prefabs/{name}.json"), "overrides": overrides }))
}

fn gated(switch: Value) -> Level {
    corridor(&["switch", "gate"]).with(instance("switch", 40, switch)).with(instance("gate", 120, json!({})))
}

#[test]
fn a_switch_opens_the_nearest_gate_for_good() {
    let mut game = gated(json!({})).play();
    assert_eq!(game.hold("right", 90).player().right, 176.0);
    game.world.retry();
    game.wait(2);
    assert!(!game.world.is_active(game.object("gate/bars")));
}

#[test]
fn a_gate_shuts_behind_a_switch_that_does_not_stay_on() {
    assert_eq!(gated(json!({ "stays_on": false })).play().hold("right", 90).player().right, 112.0);
}

#[test]
fn a_villager_talks_in_the_kits_box() {
    let level = corridor(&["villager", "dialogue-box"]).project(json!({ "view": [400, 224] }));
    let level = level.project(json!({ "dialogue": { "prefab": "prefabs/dialogue-box.json" } }));
    let mut game = level.with(object("a").at(16, 16).set(json!({ "prefab": "prefabs/villager.json" }))).play();
    game.wait(1).hold("confirm", 1).wait(60).click("Just looking").wait(1);
    assert_eq!((dialogue::page_shown(&game.world).as_deref(), game.log.len()), (Some("Look all you like."), 0));
}

#[test]
fn an_ability_pickup_sets_its_variable_and_stays_taken() {
    let level = corridor(&["ability"]).project(json!({ "variables": { "boots": false } }));
    let mut game = level.with(instance("ability", 40, json!({ "variable": "boots" }))).play();
    game.hold("right", 30).world.retry();
    assert_eq!((game.wait(2).variable("boots"), game.world.is_active(game.object("ability"))), (json!(true), false));
}

#[test]
fn the_map_pauses_the_game_and_shows_the_rooms_that_were_visited() {
    let east = level! { "." "#" }.settings(json!({ "world_position": [192, 0] }));
    let level = corridor(&["map-"]).settings(json!({ "world_position": [0, 0] })).scene("east", east);
    let mut game = level.with(instance("map-screen", 0, json!({ "action": "confirm" }))).play();
    let seen =
        [(); 2].map(|()| (game.hold("confirm", 1).wait(2).world.is_paused(), game.world.named("Map room").count()));
    assert_eq!((seen, game.log), ([(true, 1), (false, 0)], Vec::new()));
}

#[test]
fn the_map_marks_a_doorway_into_a_room_that_was_not_visited() {
    let attic = level! { "#.#" }.settings(json!({ "world_position": [48, -16] }));
    let level = corridor(&["map-"]).settings(json!({ "world_position": [0, 0] }));
    let level = level.scene("attic", attic);
    let mut game = level.with(instance("map-screen", 0, json!({ "action": "confirm" }))).play();
    assert_eq!(game.hold("confirm", 1).wait(2).world.named("Map room").count(), 2);
}

#[test]
fn a_shopkeepers_shop_sells_what_the_player_can_afford() {
    let level = corridor(&["shop"]).project(json!({ "variables": { "coins": 12, "bag": [] } }));
    let shop = instance("shop", 0, json!({ "money": "coins", "bag": "bag" }));
    let mut game = level.with(shop).with(instance("shopkeeper", 12, json!({}))).play();
    for action in ["", "up", "confirm", "confirm", "confirm", "pause"] {
        game.hold(action, 1).wait(1);
    }
    assert_eq!((game.variable("coins"), game.variable("bag").as_array().unwrap().len()), (json!(2), 2));
    assert!(game.log.is_empty() && game.hold("right", 9).player().vx > 0.0, "{:?}", game.log);
}

#[test]
fn the_framed_menu_scrolls_to_the_last_button_of_a_long_page() {
    let project =
        json!({ "view": [400, 140], "theme": { "text_size": 12 }, "menus": { "prefab": "prefabs/framed-menu.json" } });
    let mut game = corridor(&["framed-menu"]).project(project).play();
    game.hold("pause", 1).click("Controls").wait(1).hold("up", 1).click("Back");
    assert_eq!((game.click("Resume").world.is_paused(), game.log), (false, Vec::new()));
}
