//! The buttons of a touch screen.

use ledge_tests::{Browser, eventually, object};
use ledge_tools::export::Preview;
use serde_json::{Value, json};

use super::{corridor, player_column, site};

#[test]
fn on_a_phone_the_picture_is_sharp_and_two_fingers_run_and_jump() {
    let level = corridor()
        .project(json!({ "window": { "touch_buttons": ["jump"] } }))
        .controller(json!({ "jump_force": 100 }))
        .script("player", "fn on_jump(me) { log_info(\"jumped\"); }");
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(448, 800, true));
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

/// The picture's left, top, right and bottom on a phone of this size, once it is sure that no button covers it.
fn picture_between_buttons(settings: Value, width: u32, height: u32) -> [u32; 4] {
    let preview = Preview::start(site(&corridor().project(json!({ "scaling": "fit" })).project(settings))).unwrap();
    let browser = Browser::start(width, height, true);
    browser.open(&preview.url);
    let picture = browser.wait_for("the player", |picture| player_column(picture).is_some());
    let misplaced = browser.ask(
        "[...document.querySelectorAll('[data-action]')].filter(button => {
            const [own, game] = [button, document.getElementById('game')].map(it => it.getBoundingClientRect());
            const covers = own.left < game.right && own.right > game.left && own.top < game.bottom && own.bottom > game.top;
            return covers || own.left < 0 || own.top < 0 || own.right > innerWidth || own.bottom > innerHeight;
        }).map(button => button.dataset.action)",
    );
    assert_eq!(misplaced, json!([]));
    let game = browser.ask("document.getElementById('game').getBoundingClientRect()");
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(|side| game[side].as_f64().unwrap() * 2.0);
    let is_drawn = |&(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        pixel.0 != [0, 0, 0, 255] && (left..right).contains(&x.into()) && (top..bottom).contains(&y.into())
    };
    picture.enumerate_pixels().filter(is_drawn).fold(
        [u32::MAX, u32::MAX, 0, 0],
        |[left, top, right, bottom], (x, y, _)| {
            [left.min(x / 2), top.min(y / 2), right.max(x / 2 + 1), bottom.max(y / 2 + 1)]
        },
    )
}

#[test]
fn on_an_upright_phone_the_picture_fills_the_width_above_the_buttons() {
    let [left, _, right, _] = picture_between_buttons(json!({}), 390, 750);
    assert_eq!([left, right], [0, 390]);
}

#[test]
fn on_a_phone_on_its_side_the_picture_fills_the_width_between_the_buttons() {
    let [left, _, right, _] = picture_between_buttons(json!({}), 844, 390);
    assert!(left < 160 && right > 844 - 85, "from {left} to {right}");
}

#[test]
fn many_buttons_fit_on_a_small_phone() {
    let actions = json!({ "actions": { "attack": ["X"], "map": ["M"], "bomb": ["B"] } });
    for (width, height) in [(320, 520), (568, 280)] {
        let [left, _, right, _] = picture_between_buttons(actions.clone(), width, height);
        assert!(right - left > width / 2, "from {left} to {right}");
    }
}

#[test]
fn a_game_without_buttons_has_the_whole_screen() {
    let actions = json!({ "left": [], "right": [], "up": [], "down": [], "pause": [] });
    let settings = json!({ "actions": actions, "window": { "touch_buttons": [] } });
    assert_eq!(picture_between_buttons(settings, 640, 360), [0, 0, 640, 360]);
}

#[test]
fn a_phones_keyboard_types_corrects_and_enters_a_name() {
    let field = json!({ "variable": "name", "size": [128, 30], "function": "done" });
    let level = corridor()
        .project(json!({ "variables": { "name": "" } }))
        .with(object("field").set(json!({ "screen_anchor": "topleft" })).with("TextField", field))
        .script("field", "fn done(me, text) { log_info(`entered ${text}.`); }");
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(256, 500, true));
    browser.open(&preview.url);
    let picture = browser.wait_for("the player", |picture| player_column(picture).is_some());
    let top = (0..picture.height()).find(|y| picture[(256, *y)].0 != [0, 0, 0, 255]).unwrap() / 2;
    for (kind, fingers) in [("touchStart", json!([{ "x": 100, "y": top + 20 }])), ("touchEnd", json!([]))] {
        browser.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
    }
    browser.wait_until("document.activeElement.id == 'typing'");

    // Such a keyboard sends no keys. It composes a word, and replaces that with its correction.
    for word in ["Z", "Zo", "Zoo"] {
        let caret = word.len();
        browser.devtools(
            "Input.imeSetComposition",
            json!({ "text": word, "selectionStart": caret, "selectionEnd": caret }),
        );
    }
    browser.devtools("Input.insertText", json!({ "text": "Zoëy" }));
    browser.ask("document.execCommand('delete')");
    browser.press("Enter");
    let said = eventually("the name", || Some(browser.console()).filter(|said| said.contains("entered")));
    assert!(said.contains("entered Zoë."), "{said}");
    browser.wait_until("document.activeElement.id == 'game'");
}
