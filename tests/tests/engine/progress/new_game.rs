//! The question before a new game erases the saved one.

use ledge_engine::{
    Input,
    game::{
        menus,
        saves::{self, Progress},
    },
    input::Key,
    math::vector,
};
use ledge_tests::{Game, Level, object};
use serde_json::json;

use super::{adventure, reopened, saved};
use crate::menus::{labels, tap};

const ANSWERS: [&str; 2] = ["No, keep it", "Yes, erase it"];

fn erase(game: &mut Game) -> &mut Game {
    game.click("New game").wait(30).click(ANSWERS[1]).wait(20)
}

fn with_jump_on_up() -> Progress {
    let mut progress = saved();
    let keys = |name| vec![Key::parse(name).unwrap()];
    progress.options.keys = [("jump".into(), keys("Up")), ("up".into(), keys("W"))].into();
    progress
}

#[test]
fn yes_erases_the_game_but_not_the_options() {
    let mut progress = saved();
    progress.options.set_volume("music", 0.3);
    let mut game = reopened(&adventure(), progress.clone());
    let after = saves::progress(&erase(&mut game).world);
    assert_eq!((game.world.scene_name(), game.variable("score"), after.memory.len()), ("main", json!(0), 0));
    assert_eq!((after.options, saves::games_erased(&game.world)), (progress.options, 1));
}

#[test]
fn a_lasting_variable_outlives_a_new_game() {
    let mut game = reopened(&adventure().project(json!({ "lasting_variables": ["score"] })), saved());
    assert_eq!(saves::progress(&erase(&mut game).world).variables["score"], json!(1.0));
}

#[test]
fn no_is_the_answer_that_is_chosen_at_first() {
    let mut game = reopened(&adventure(), saved());
    tap(&mut game, "Down Enter");
    assert_eq!(labels(&game), ANSWERS);
    tap(&mut game, "Enter");
    assert!(menus::buttons(&game.world)[1].is_chosen && labels(&game) == ["Continue", "New game"]);
    assert_eq!(saves::progress(&game.wait(20).world), saved());
}

#[test]
fn the_keys_and_a_pad_can_answer_yes() {
    for keys in ["Down Enter Down Enter", "Pad1Down Pad1South Pad1Down Pad1South"] {
        let mut game = reopened(&adventure(), saved());
        tap(&mut game, keys);
        assert_eq!(game.wait(20).world.scene_name(), "main");
    }
}

#[test]
fn a_double_click_leaves_the_question_up() {
    let mut game = reopened(&adventure(), saved());
    game.click("New game").wait(8).click(ANSWERS[0]);
    assert_eq!(labels(&game), ANSWERS);
}

#[test]
fn yes_is_in_view_and_never_where_new_game_was() {
    for (view, size) in [([320, 180], json!(null)), ([160, 90], json!(12))] {
        for y in (10..view[1]).step_by(3) {
            let menu = object("menu").at(view[0] / 2, y).with("Menu", json!({ "items": [{ "action": "new_game" }] }));
            let title = Level::empty().settings(json!({ "is_screen": true })).with(menu);
            let level = adventure().scene("title", title).project(json!({ "view": view, "menus": { "size": size } }));
            let mut game = reopened(&level, saved());
            let new_game = menus::buttons(&game.world)[0].rect;
            let yes = menus::buttons(&game.click("New game").world)[1].rect;
            assert!(!yes.overlaps(new_game) && vector(yes.max).y <= f64::from(view[1]), "{y} in {view:?}");
        }
    }
}

#[test]
fn an_arrow_that_jumps_in_play_only_moves_in_a_menu() {
    let by_project = adventure().project(json!({ "actions": { "jump": ["Up", "Space"] } }));
    for mut game in [reopened(&adventure(), with_jump_on_up()), reopened(&by_project, saved())] {
        tap(&mut game, "Down Up Up");
        assert!(labels(&game) == ["Continue", "New game"] && menus::buttons(&game.world)[1].is_chosen);
        tap(&mut game, "Enter Up Up Down Up Up");
        assert_eq!(labels(&game), ANSWERS);
    }
}

#[test]
fn one_tick_cannot_both_choose_yes_and_press_it() {
    let mut game = reopened(&adventure(), saved());
    let actions = game.world.content().actions.clone();
    let both = actions.find("up").unwrap().with(actions.find("jump").unwrap());
    game.click("New game").step(Input::holding(both, Default::default()));
    assert_eq!(labels(&game), ANSWERS);
}
