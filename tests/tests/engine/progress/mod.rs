//! Saving a game and going on with it.

mod new_game;
mod slots;
mod two_copies;
mod updates;

use ledge_engine::game::flow::TransitionStyle;
use ledge_engine::{
    World,
    game::{
        menus,
        saves::{self, Progress},
        setup::Setup,
    },
    input::Replay,
    script,
};
use ledge_tests::{Game, Level, level, object, trigger};
use serde_json::json;

const GEM: &str = "
    fn start(me) { me.active = me.recall(`taken`) == (); }
    fn on_trigger_enter(me, other) { game.score += 1.0; game.combo += 1; me.remember(`taken`, vec2(1, 2)); me.active = false; }";

/// A title, a level with a gem and an exit, and a cave that has a checkpoint and no player of its own.
fn adventure() -> Level {
    let menu = json!({ "items": [{ "action": "continue" }, { "action": "new_game", "scene": "main" }] });
    let title = Level::empty().settings(json!({ "is_screen": true })).with(object("menu").with("Menu", menu));
    let cave = level! { "............" "############" };
    let cave = cave.with(object("door").at(0, 2)).with(trigger("flag", [60, 0, 8, 16]).with("Checkpoint", json!({})));
    let project =
        json!({ "start_scene": "title", "variables": { "score": 0, "combo": 0 }, "saved_variables": ["score"] });
    level! { "P......" "#######" }
        .project(project)
        .with(trigger("gem", [30, 0, 8, 16]))
        .script("gem", GEM)
        .with(trigger("exit", [70, 0, 8, 16]).with("SceneExit", json!({ "scene": "cave", "spawn": "door" })))
        .scene("title", title)
        .scene("cave", cave)
}

/// What a host would have stored after playing to the checkpoint.
fn saved() -> Progress {
    let mut game = adventure().play();
    assert_eq!(menus::buttons(&game.world).len(), 1, "there is nothing to continue");
    game.click("New game").until("right", |game| game.count("checkpoint") > 0);
    assert!(saves::wants_to_save(&game.world));
    Progress::parse("save.json", &saves::progress(&game.world).to_bytes()).unwrap()
}

fn reopened(level: &Level, progress: Progress) -> Game {
    let mut game = level.play();
    let (content, setup) = (game.document.content().clone(), Setup { progress, ..Setup::default() });
    game.world = World::start_with(content.clone(), &content.project.start_scene, &setup).unwrap();
    game
}

#[test]
fn continue_brings_back_the_checkpoint_the_player_the_saved_variables_and_the_memory() {
    let mut game = reopened(&adventure(), saved());
    game.click("Continue").wait(20);
    assert_eq!((game.world.scene_name(), game.player().left, game.player().grounded), ("cave", 58.0, true));
    assert_eq!([game.variable("score"), game.variable("combo")], [json!(1.0), json!(0)]);
    assert_eq!(saves::progress(&game.world), saved());
    game.world.switch_scene("main", Default::default(), TransitionStyle::None);
    assert!(!game.wait(1).clone().world.is_active(game.object("gem")));
}

#[test]
fn a_game_without_a_title_resumes_only_if_it_is_told_to() {
    let level = adventure().project(json!({ "start_scene": "main" }));
    let game = reopened(&level, saved());
    assert!(game.world.scene_name() == "main" && game.world.is_active(game.object("gem")));
    assert_eq!(game.world.variable("score").unwrap().to_json().unwrap(), 0, "the gem that it counted is back");
    assert_eq!(reopened(&level.project(json!({ "resume": true })), saved()).player().left, 58.0);
}

#[test]
fn going_to_the_title_or_quitting_there_keeps_the_saved_place() {
    let mut game = reopened(&adventure(), saved());
    game.click("Continue").wait(20).world.switch_scene("title", Default::default(), TransitionStyle::None);
    game.wait(2).world.quit();
    assert_eq!(saves::progress(&game.wait(1).world), saved());
}

#[test]
fn closing_the_game_after_a_restart_saves_what_was_won_since_the_last_save() {
    let mut game = reopened(&adventure(), saved());
    game.click("Continue").wait(20).world.restart_scene();
    game.wait(1).world.set_variable("score", script::Value::from_json(&json!(7))).unwrap();
    assert_eq!(saves::progress_on_close(&game.world).variables["score"], 7);
}

#[test]
fn closing_a_game_that_opened_in_a_level_keeps_the_older_one() {
    let mut game = reopened(&adventure().project(json!({ "start_scene": "main" })), saved());
    assert_eq!(saves::progress_on_close(&game.hold("right", 3).world), saved());
}

#[test]
fn a_value_that_cannot_be_saved_is_reported_once_with_its_name() {
    let project = json!({ "variables": { "bag": [], "target": null }, "saved_variables": ["bag"] });
    for (statement, report) in [
        ("game.bag = [1, #{ owner: me }]", "the saved variable \"bag\" holds an object"),
        ("game.bag = [Fn(`update`)]", "the saved variable \"bag\" holds a function"),
        ("me.remember(`friend`, me)", "what \"player\" remembers as \"friend\" holds an object"),
        ("me.remember(`far`, 1e308 * 1e308)", "remembers as \"far\" holds a number that is infinite"),
        ("game.bag = me", "for the variable \"bag\", found an object"),
    ] {
        let script = format!("fn update(me, dt) {{ game.target = me; {statement}; }}");
        let mut game = level! { "P" "#" }.project(project.clone()).script("player", &script).play();
        assert_eq!((game.wait(5).said(report), game.log.len()), (1, 1), "{:?}", game.log);
    }
}

#[test]
fn a_replay_carries_the_progress_and_the_variables_that_it_began_with() {
    let content = adventure().document().content().clone();
    let setup =
        Setup { progress: saved(), variables: [("combo".into(), 4.into())].into_iter().collect(), ..Setup::default() };
    let text = Replay::new("title", setup).to_text(&content.actions);
    let world = Replay::parse("r.json", text.as_bytes(), &content.actions).unwrap().start(&content).unwrap();
    assert_eq!((saves::progress(&world), world.variable("combo").unwrap().to_json().unwrap()), (saved(), json!(4)));
}

#[test]
fn a_damaged_save_names_its_fault() {
    for (text, fault) in [
        ("{ \"format\": 1, \"place\": { \"sc", "line 1"),
        ("{ \"format\": 1, \"place\": { \"feet\": \"x\" } }", "place.feet"),
        ("{ \"format\": 1, \"options\": { \"keys\": { \"jump\": [\"Nope\"] } } }", "no key \"Nope\""),
        ("{ \"format\": 2 }", "newer Ledge"),
    ] {
        let problem = Progress::parse("save.json", text.as_bytes()).unwrap_err().to_string();
        assert!(problem.starts_with("save.json") && problem.contains(fault), "{problem}");
    }
}

#[test]
fn a_saved_value_of_another_kind_is_left_out_with_a_warning() {
    let mut progress = saved();
    progress.variables["score"] = json!(null);
    let mut game = reopened(&adventure(), progress);
    assert_eq!((game.wait(1).said("so it is not loaded"), game.variable("score")), (1, json!(0)));
}
