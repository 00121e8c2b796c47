//! The buttons of a touch screen.

use ledge_tests::{Browser, eventually};
use ledge_tools::export::Preview;
use serde_json::{Value, json};

use super::{corridor, player_column, site};

#[test]
fn on_a_phone_the_picture_is_sharp_and_two_fingers_run_and_jump() {
    let level = corridor()
        .project(json!({ "window": { "touch_buttons": ["jump"] } }))
        .controller(json!({ "jump_force": 100 }))
        .script("player", "fn on_jump(me) { log_info(\"jumped\"); }");
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(448, 252, true));
    browser.open(&preview.url);

    browser.wait_for("the player at 7×", |picture| player_column(picture) == Some(7 * 18));
    assert_eq!(browser.ask("document.getElementById('actions').textContent"), "jump");
    browser.touch(&["right", "jump"]);
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(7 * 100));
    browser.touch(&[]);
    eventually("the jump", || browser.console().contains("jumped").then_some(()));
    browser.touch(&["left"]);
    browser.wait_for("the player at the other wall", |picture| player_column(picture) == Some(7 * 16));
}

/// The single actions that have a button in a project with these settings.
fn buttons(settings: Value) -> Value {
    let preview = Preview::start(site(&corridor().project(settings))).unwrap();
    let browser = Browser::start(448, 252, true);
    browser.open(&preview.url);
    browser.ask(
        "[...document.querySelectorAll('[data-action]')].map(it => it.dataset.action).filter(it => !it.includes(' '))",
    )
}

#[test]
fn an_action_that_is_switched_off_has_no_button() {
    let actions = json!({ "jump": [], "dash": [], "up": [], "pause": [], "attack": ["X"] });
    assert_eq!(buttons(json!({ "actions": actions })), json!(["left", "right", "down", "confirm", "attack"]));
}

#[test]
fn an_action_with_no_keys_has_a_button_if_the_project_asks_for_it() {
    let settings = json!({ "actions": { "shake": [] }, "window": { "touch_buttons": ["shake"] } });
    assert_eq!(buttons(settings), json!(["up", "left", "right", "down", "shake", "pause"]));
}
