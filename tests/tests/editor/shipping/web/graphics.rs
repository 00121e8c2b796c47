//! A browser that takes the WebGL context away, or ends full screen.

use image::RgbaImage;
use ledge_tests::{Browser, eventually};
use ledge_tools::export::Preview;
use serde_json::Value;

use super::{corridor, player_column, site, sound::musical_game};

fn lose_context(browser: &Browser) {
    browser.ask("(window.context ??= game.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()");
    browser.wait_until("document.body.innerText.includes('graphics')");
}

#[test]
fn the_game_goes_on_with_the_same_picture_each_time_a_lost_context_is_restored() {
    let (preview, browser) = (Preview::start(site(&corridor())).unwrap(), Browser::start(256, 144, false));
    browser.open(&preview.url);
    browser.wait_for("the player", |picture| player_column(picture).is_some());
    for (key, wall) in [("KeyD", 100), ("KeyA", 16)] {
        browser.key(key, true);
        let before = browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * wall));
        browser.key(key, false);
        lose_context(&browser);
        browser.ask("context.restoreContext()");
        browser.wait_for("the same picture", |picture| *picture == before);
    }
    let console = browser.console();
    assert!(!console.contains("SEVERE"), "{console}");
}

#[test]
fn the_game_is_silent_while_its_context_is_lost() {
    let (_preview, browser) = musical_game(false);
    browser.press("KeyQ");
    browser.wait_until("window.heard");
    lose_context(&browser);
    browser.wait_until("!window.heard");
    browser.ask("context.restoreContext()");
    browser.wait_until("window.heard");
}

/// The pause menu dims the grey background.
fn is_paused(picture: &RgbaImage) -> bool {
    picture.get_pixel(40, 2).0[0] < 100
}

fn wait_for_saved_option(browser: &Browser, is_on: bool) {
    eventually("the option to be saved", || {
        let save = browser.ask("localStorage['ledge-games/Corridor/save.json']");
        let save: Value = serde_json::from_str(save.as_str()?).unwrap();
        (save["options"]["full_screen"].as_bool().unwrap_or(false) == is_on).then_some(())
    });
}

#[test]
fn leaving_full_screen_by_the_browser_pauses_the_game_with_the_option_off() {
    let (preview, browser) = (Preview::start(site(&corridor())).unwrap(), Browser::start(256, 144, false));
    browser.open(&preview.url);
    browser.press("F11");
    browser.wait_until("!!document.fullscreenElement");
    wait_for_saved_option(&browser, true);
    browser.wait_for("the game, playing", |picture| player_column(picture).is_some() && !is_paused(picture));

    // As with Escape, the page gets no key.
    browser.ask("document.exitFullscreen()");
    browser.wait_for("the pause menu", is_paused);
    wait_for_saved_option(&browser, false);
}

#[test]
fn the_option_is_off_where_a_browser_has_no_full_screen() {
    let (preview, browser) = (Preview::start(site(&corridor())).unwrap(), Browser::start(256, 144, false));
    browser.run_in_every_page("delete Element.prototype.requestFullscreen;");
    browser.open(&preview.url);
    browser.press("F11");
    wait_for_saved_option(&browser, false);
}
