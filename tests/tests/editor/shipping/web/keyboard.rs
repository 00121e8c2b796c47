//! The keys that a game takes, and those that it leaves to the browser and the page around it.

use ledge_tests::Browser;
use ledge_tools::export::Preview;
use serde_json::{Value, json};

use super::{corridor, player_column, site};

/// Presses keys such as `F5` and `ctrl+KeyR` in a game with these actions. Gives those that the browser may not act on.
fn taken<'a>(actions: Value, keys: &[&'a str]) -> Vec<&'a str> {
    let preview = Preview::start(site(&corridor().project(json!({ "actions": actions })))).unwrap();
    let browser = Browser::start(256, 144, false);
    // This hears each key after the game, and then keeps the browser from reloading the page.
    browser.run_in_every_page(
        "addEventListener('keydown', key => { window.wasTaken = key.defaultPrevented; key.preventDefault(); });",
    );
    browser.open(&preview.url);
    let is_taken = |key: &&str| {
        let (modifier, code) = key.split_once('+').unwrap_or(("", key));
        let modifiers = ["alt", "ctrl", "meta"].iter().position(|name| *name == modifier).map_or(0, |bit| 1 << bit);
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "code": code, "key": code, "modifiers": modifiers });
            browser.devtools("Input.dispatchKeyEvent", event);
        }
        browser.ask("window.wasTaken").as_bool().unwrap()
    };
    keys.iter().copied().filter(is_taken).collect()
}

#[test]
fn the_browser_keeps_its_shortcuts() {
    let browsers = ["F5", "F12", "Tab", "ctrl+KeyR", "meta+KeyR", "ctrl+KeyL", "alt+ArrowLeft"];
    let games = ["KeyR", "KeyD", "Space", "ArrowDown"];
    let actions = json!({ "reload": ["R"], "jump": [], "down": [] });
    assert_eq!(taken(actions, &[&browsers[..], &games].concat()), games);
}

#[test]
fn a_game_keeps_the_browsers_keys_that_it_has_bound() {
    let actions = json!({ "map": ["Tab"], "fire": ["Control"] });
    assert_eq!(taken(actions, &["Tab", "ctrl+KeyD", "ctrl+KeyL"]), ["Tab", "ctrl+KeyD"]);
}

/// A page with the game in a frame at its top-left, and a text field that has the keyboard.
fn framed_game() -> (Preview, Browser) {
    let mut site = site(&corridor());
    let around = "<body style='margin: 0'><iframe id=frame width=256 height=144 style='border: 0'></iframe>
        <input id=comment><script>comment.focus(); frame.src = 'game.html';</script>";
    let game = site.insert("index.html".into(), around.into()).unwrap();
    site.insert("game.html".into(), game);
    let (preview, browser) = (Preview::start(site).unwrap(), Browser::start(256, 200, false));
    browser.visit(&preview.url);
    browser.wait_for("the player", |picture| player_column(picture).is_some());
    (preview, browser)
}

fn walk_to_the_wall(browser: &Browser) {
    browser.key("KeyD", true);
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
}

#[test]
fn a_game_in_a_frame_gets_the_keyboard_only_when_it_is_clicked() {
    let (_preview, browser) = framed_game();
    assert_eq!(browser.ask("document.activeElement.id"), "comment");
    browser.click(128, 20);
    walk_to_the_wall(&browser);
}

#[test]
fn the_page_around_a_game_can_hand_it_the_keyboard() {
    let (_preview, browser) = framed_game();
    browser.ask("frame.contentWindow.focus()");
    browser.wait_until("frame.contentDocument.activeElement.id == 'game'");
    walk_to_the_wall(&browser);
}
