//! Several saved games side by side.

use ledge_engine::game::{
    menus,
    saves::{self, Progress},
};
use ledge_tests::{Game, Level, object};
use serde_json::json;

use super::{adventure, reopened, saved};

fn with_slot_menu() -> Level {
    let menu = json!({ "items": [{ "action": "slots", "label": "Play", "scene": "main" }] });
    let title = Level::empty().settings(json!({ "is_screen": true })).with(object("menu").with("Menu", menu));
    adventure().scene("title", title)
}

fn stored(game: &Game) -> Progress {
    Progress::parse("save.json", &saves::progress_on_close(&game.world).to_bytes()).unwrap()
}

/// Slot 1 is at the cave's checkpoint with the gem, and slot 2 at the very start.
fn two_games() -> Progress {
    let mut game = reopened(&with_slot_menu(), saved());
    stored(game.click("Play").click("Slot 2").wait(20))
}

fn summaries(game: &Game) -> Vec<String> {
    menus::buttons(&game.world).into_iter().take(3).map(|button| button.value).collect()
}

#[test]
fn a_second_game_leaves_the_first_as_it_was() {
    let (first, both) = (saved(), two_games());
    assert_eq!((both.place, both.variables, both.memory), (first.place, first.variables, first.memory));
    assert_eq!((both.slot, &*both.slots[&2].place.as_ref().unwrap().scene), (Some(2), "main"));
}

#[test]
fn each_slot_continues_with_its_own_place_and_variables() {
    let found = ["Slot 1", "Slot 2"].map(|slot| {
        let mut game = reopened(&with_slot_menu(), two_games());
        game.click("Play").click(slot).wait(20);
        (game.world.scene_name().to_owned(), game.variable("score"))
    });
    assert_eq!(found, [("cave".into(), json!(1.0)), ("main".into(), json!(0))]);
}

#[test]
fn continue_goes_on_in_the_slot_that_was_used_last() {
    assert_eq!(reopened(&adventure(), two_games()).click("Continue").wait(20).world.scene_name(), "main");
}

#[test]
fn the_menu_sums_up_each_slot_with_its_own_variables() {
    let level = with_slot_menu().project(json!({ "menus": { "slot_summary": "{score} gems" } }));
    assert_eq!(summaries(reopened(&level, two_games()).click("Play")), ["1 gems", "0 gems", "New game"]);
}

#[test]
fn the_menu_erases_a_slot_only_after_asking() {
    let mut game = reopened(&with_slot_menu(), two_games());
    game.click("Play").click("Erase a game").click("Slot 1").hold("confirm", 1);
    assert_eq!(summaries(&game), ["cave", "main", "New game"]);
    game.click("Erase a game").click("Slot 1").wait(40).click("Yes, erase it");
    assert_eq!(summaries(&game), ["New game", "main", "New game"]);
    assert!(saves::wants_to_save(&game.world) && saves::games_erased(&game.world) == 1);
}

#[test]
fn looking_at_slots_on_the_title_and_leaving_changes_no_game() {
    let mut game = reopened(&with_slot_menu(), two_games());
    for slot in [1, 3, 2] {
        game.world.use_slot(slot).unwrap();
        game.world.save_progress();
    }
    assert_eq!(stored(&game), two_games());
}

#[test]
fn a_game_under_way_can_be_saved_to_another_slot() {
    let source = "fn start(me) { use_slot(3); save_progress(); this.found = [slot_info(3), slot_info(2)]; }";
    let level = adventure().scene("cave", ledge_tests::level! { "P" "#" }.with(object("book")).script("book", source));
    let mut game = level.play();
    game.click("New game").until("right", |game| game.world.scene_name() == "cave");
    assert_eq!(game.this("book")["found"], json!([{ "scene": "cave", "variables": { "score": 1.0 } }, null]));
}

#[test]
fn lasting_variables_and_options_are_common_to_all_slots() {
    let level = adventure().project(json!({ "lasting_variables": ["combo"] }));
    let mut game = level.play();
    game.world.set_variable("combo", 7i64.into()).unwrap();
    game.world.change_options(|options| options.full_screen = true);
    game.world.use_slot(2).unwrap();
    let mut game = reopened(&level, stored(&game));
    game.world.use_slot(3).unwrap();
    assert_eq!((game.variable("combo"), game.world.options().full_screen), (json!(7), true));
}

#[test]
fn a_slot_that_is_not_there_is_refused() {
    let mut game = adventure().play();
    let errors = [game.world.use_slot(0).unwrap_err(), game.world.erase_slot(100).unwrap_err()];
    assert!(errors.iter().all(|error| error.to_string().contains("from 1 to 99")));
}

#[test]
fn every_slot_follows_a_rename() {
    let mut progress = two_games();
    progress.follow_renames(
        &serde_json::from_value::<Vec<_>>(json!([{ "kind": "scene", "from": "main", "to": "hill" }])).unwrap(),
    );
    assert_eq!(progress.slots[&2].place.as_ref().unwrap().scene, "hill");
}

#[test]
fn two_copies_in_different_slots_keep_both_games() {
    let ours = Progress { slots: two_games().slots, ..Progress::default() };
    let merged = ours.merged(&Progress::default(), &saved(), &[]);
    assert_eq!(
        (merged.progress.place, merged.progress.slots, merged.replaces_theirs),
        (saved().place, ours.slots, false)
    );
}

#[test]
fn a_level_that_continues_another_slot_as_it_starts_does_not_save_over_it() {
    let source = "fn start(me) { use_slot(2); continue_game(); }";
    let level =
        with_slot_menu().scene("cave", ledge_tests::level! { "P" "#" }.with(object("book")).script("book", source));
    let mut game = reopened(&level, two_games());
    game.click("Play").click("Slot 1").wait(80);
    assert_eq!((game.world.scene_name(), game.variable("score")), ("main", json!(0)));
}
