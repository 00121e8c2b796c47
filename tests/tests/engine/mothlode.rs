//! What the sample game Mothlode does, which its replays do not check.

use glam::DVec2;
use ledge_engine::{
    Document, Registry, components::Navigator, game::movement::players, project::Files, value::Value, world::Obj,
};
use ledge_tests::{Game, repository};
use serde_json::json;

/// A prefab that bursts every cocoon.
const BURST: &str = "prefabs/burst.json";

/// The mine, entered with these values in its variables.
fn mine(variables: &[(&str, i64)]) -> Game {
    let mut files = Files::read(&repository().join("projects/mothlode")).unwrap();
    let burst = json!({ "id": "burst", "components": [{ "type": "Script", "script": "scripts/burst.rhai" }] });
    files.insert(BURST, json!({ "format": 1, "objects": [burst] }).to_string());
    files.insert("scripts/burst.rhai", "fn update(me, dt) { for it in find_tagged(`nest`) { it.kill(); } }");
    let mut game = Game::start_in(Document::load(files, Registry::standard()).unwrap(), "mine");
    for (name, value) in variables {
        game.world.set_variable(name, Value::Int(*value)).unwrap();
    }
    game.world.retry();
    game.wait(2);
    game
}

fn tagged(game: &Game, tag: &str) -> Vec<Obj> {
    game.world.tagged(tag).collect()
}

#[test]
fn bursting_the_cocoons_of_five_floors_leads_to_the_lair() {
    let mut game = mine(&[("price", 9999)]);
    for floor in 1..=5 {
        assert_eq!((game.world.scene_name().to_string(), game.variable("floor")), ("mine".into(), floor.into()));
        game.world.spawn_prefab(BURST, DVec2::ZERO).unwrap();
        game.until("", |game| game.world.find("Shaft").is_some());
        let (miner, shaft) = (game.object("miner"), game.world.position(game.world.find("Shaft").unwrap()));
        game.world.teleport(miner, shaft);
        game.until("", |game| game.world.find("Shaft").is_none());
        game.wait(20);
    }
    assert_eq!((game.world.scene_name().to_string(), game.log), ("lair".into(), Vec::new()));
}

#[test]
fn hundreds_of_bugs_have_a_way_to_the_miner_on_the_last_floor() {
    let mut game = mine(&[("floor", 5), ("hearts", 99)]);
    let bugs = tagged(game.wait(900), "bug");
    let has_way = |bug: &&Obj| !game.world.state(game.world.get::<Navigator>(**bug).unwrap()).is_cut_off;
    assert!(bugs.len() >= 200, "{}", bugs.len());
    assert_eq!(bugs.iter().filter(has_way).count(), bugs.len());
}

#[test]
fn trying_a_floor_again_costs_only_the_score() {
    let mut game = mine(&[("floor", 2), ("bolts", 3), ("score", 500)]);
    game.hold("2:fire", 2);
    for miner in players(&game.world) {
        game.world.kill(miner, None);
    }
    game.wait(40).hold("confirm", 1).wait(40);
    assert_eq!(["floor", "bolts", "score", "best"].map(|name| game.variable(name)), [2, 3, 0, 500]);
    assert_eq!(players(&game.world).len(), 2);
}

#[test]
fn a_second_player_who_does_nothing_leaves() {
    let mut game = mine(&[("hearts", 99)]);
    assert_eq!(players(&game.hold("2:left", 2).world).len(), 2);
    assert_eq!(players(&game.wait(15 * 60).world), [game.object("miner")]);
}
