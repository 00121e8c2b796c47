//! A save in a later version of its game.

use ledge_engine::{
    game::saves::{self, Progress},
    input::Key,
    project::{
        Rename,
        RenameKind::{self, Action, Object, Scene, Variable},
    },
};
use ledge_tests::{Game, Level, level, object, solid, trigger};
use serde_json::{Value, json};

use super::{adventure, reopened, saved};

/// What version 0.1.0 wrote at the checkpoint of [`adventure`].
const RELEASED_SAVE: &str = r#"{
  "format": 1,
  "place": { "scene": "cave", "feet": [64.0, 16.0], "player_from": "main" },
  "variables": { "score": 1.0 },
  "memory": { "main": { "gem": { "taken": { "$vec2": [1.0, 2.0] } } } },
  "options": { "full_screen": false, "volumes": { "music": 0.3 }, "keys": { "jump": ["Z", "PadSouth"] } }
}"#;

fn released() -> Progress {
    Progress::parse("save.json", RELEASED_SAVE.as_bytes()).unwrap()
}

fn continued(level: &Level, progress: Progress) -> Game {
    let mut game = reopened(level, progress);
    game.click("Continue").wait(120);
    game
}

/// Where a game has gone on, once it is seen to have its score and not to have killed its player.
#[track_caller]
fn arrival(game: &Game) -> (&str, f64) {
    assert_eq!((game.variable("score"), game.count("died"), game.count("stuck")), (json!(1.0), 0, 0));
    (game.world.scene_name(), game.player().left)
}

fn followed(progress: Value, renames: &[(RenameKind, &str, &str)]) -> Progress {
    let mut document = adventure().document();
    for (kind, from, to) in renames {
        let rename = Rename { kind: *kind, from: from.to_string(), to: to.to_string() };
        document.apply([document.record_renames([rename])]).unwrap();
    }
    let mut progress: Progress = serde_json::from_value(progress).unwrap();
    progress.follow_renames(&document.content().project.renamed);
    progress
}

#[test]
fn a_save_of_the_first_release_opens_whole() {
    let game = continued(&adventure(), released());
    assert_eq!((arrival(&game), saves::progress(&game.world)), (("cave", 58.0), released()));
    assert_eq!(game.log, [""; 0]);
}

#[test]
fn continue_finds_a_scene_that_was_renamed() {
    let renamed = json!({ "renamed": [{ "kind": "scene", "from": "cave", "to": "mine" }] });
    let level = adventure().project(renamed).scene("mine", level! { "......" "######" });
    let game = continued(&level, released());
    assert_eq!((arrival(&game), saves::progress(&game.world).renames), (("mine", 58.0), 1));
}

#[test]
fn a_chain_of_renames_carries_the_place_the_player_and_the_memory() {
    let save =
        json!({ "place": { "scene": "a", "player_from": "a" }, "memory": { "a": { "door": { "open": true } } } });
    let now = json!(followed(save, &[(Scene, "a", "b"), (Scene, "b", "c")]));
    assert_eq!(now["place"], json!({ "scene": "c", "player_from": "c" }));
    assert_eq!(now["memory"], json!({ "c": { "door": { "open": true } } }));
}

#[test]
fn two_scenes_that_swap_names_are_swapped_once() {
    let swap = [(Scene, "a", "spare"), (Scene, "b", "a"), (Scene, "spare", "b")];
    let once = followed(json!({ "memory": { "a": { "x": { "was": "a" } }, "b": { "x": { "was": "b" } } } }), &swap);
    assert_eq!(json!(once.memory), json!({ "a": { "x": { "was": "b" } }, "b": { "x": { "was": "a" } } }));
    assert_eq!(followed(json!(once), &swap), once);
}

#[test]
fn a_save_in_a_new_scene_that_has_an_old_name_stays_there() {
    let level = adventure().project(json!({ "renamed": [{ "kind": "scene", "from": "cave", "to": "main" }] }));
    let mut game = level.play();
    game.click("New game").until("right", |game| game.count("checkpoint") > 0);
    assert_eq!(arrival(&continued(&level, saves::progress(&game.world))), ("cave", 58.0));
}

#[test]
fn objects_variables_and_actions_are_followed_too() {
    let save = json!({
        "place": { "scene": "a", "checkpoint": "hero/tent" },
        "variables": { "coins": 99 },
        "memory": { "a": { "hero": { "n": 1 }, "hero/hat": { "n": 2 }, "heron": { "n": 3 } } },
        "options": { "keys": { "hit": ["Z"] } },
    });
    let now = followed(save, &[(Object, "hero", "fox"), (Variable, "coins", "gold"), (Action, "hit", "bite")]);
    assert_eq!(json!(now.memory["a"]), json!({ "fox": { "n": 1 }, "fox/hat": { "n": 2 }, "heron": { "n": 3 } }));
    assert_eq!(now.place.unwrap().checkpoint.unwrap(), "fox/tent");
    assert_eq!(json!(now.variables), json!({ "gold": 99 }));
    assert_eq!(now.options.keys["bite"], [Key::parse("Z").unwrap()]);
}

#[test]
fn a_save_follows_its_checkpoint_when_that_is_moved() {
    let flag = trigger("flag", [140, 0, 8, 16]).with("Checkpoint", json!({}));
    let cave = level! { "............" "###...######" }.with(flag);
    assert_eq!(arrival(&continued(&adventure().scene("cave", cave), saved())), ("cave", 138.0));
}

#[test]
fn a_saved_point_that_has_become_a_pit_a_hazard_or_a_wall_gives_way_to_the_scenes_start() {
    let caves = [
        level! { "P......." "###..###" },
        level! { "P..^^..." "########" },
        level! { "P......." "########" }.with(trigger("saw", [50, 0, 30, 16]).with("Hazard", json!({}))),
        level! { "P......." "########" }.with(solid("rock", [20, -60, 100, 76])),
    ];
    for cave in caves {
        for save in [released(), saved()] {
            let game = continued(&adventure().scene("cave", cave.clone()), save);
            assert_eq!((arrival(&game), game.said("is gone")), (("cave", 2.0), 1));
        }
    }
}

#[test]
fn a_room_with_nowhere_to_stand_gives_way_to_the_first_level() {
    let cave = level! { "............" "........####" };
    assert_eq!(arrival(&continued(&adventure().scene("cave", cave), saved())), ("main", 2.0));
}

#[test]
fn a_save_whose_scene_is_gone_goes_on_in_the_first_level_with_all_else() {
    let mut progress = saved();
    progress.place.as_mut().unwrap().scene = "removed".into();
    let by_script = "fn update(me, dt) { if pressed(`jump`) { new_game(\"main\"); } }";
    let menu = object("menu").with("Menu", json!({ "items": [{ "action": "continue" }] }));
    let scripted = Level::empty().settings(json!({ "is_screen": true })).with(menu).script("menu", by_script);
    for level in [adventure(), adventure().scene("title", scripted)] {
        let game = continued(&level, progress.clone());
        assert_eq!((arrival(&game), game.world.is_active(game.object("gem"))), (("main", 2.0), false));
    }
}

#[test]
fn the_first_level_lends_its_player_when_the_one_that_did_is_gone() {
    let mut progress = saved();
    progress.place.as_mut().unwrap().player_from = Some("removed".into());
    assert_eq!(arrival(&continued(&adventure(), progress)), ("cave", 58.0));
}

#[test]
fn a_variable_that_this_version_lacks_stays_in_the_save() {
    let mut progress = saved();
    progress.variables.insert("gold".into(), 99.into());
    assert_eq!(saves::progress_on_close(&continued(&adventure(), progress).world).variables["gold"], 99);
}
