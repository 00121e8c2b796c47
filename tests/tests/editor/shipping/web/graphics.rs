//! A browser that takes the WebGL context away, or ends full screen.

use image::RgbaImage;
use ledge_engine::draw::View;
use ledge_tests::{Browser, Photographer, eventually, object, png, solid};
use ledge_tools::export::Preview;
use serde_json::{Value, json};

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

#[test]
fn lights_materials_and_effects_look_as_they_do_on_the_desktop() {
    let floor = json!({ "sprite": "assets/floor.png", "size": [128, 72], "z_index": -9, "material": "grey.wgsl" });
    let effects = json!([{ "effect": "bloom" }, { "effect": "vignette" }, { "effect": "grade" }, { "effect": "crt" }]);
    let images = json!([{ "image": "assets/floor.png", "art": "smooth", "normal_map": "assets/normals.png" }]);
    let level = corridor()
        .with(object("floor").with("SpriteRenderer", floor))
        .with(object("lamp").at(40, 14).with("Light", json!({ "color": "#ffc080" })))
        .with(solid("post", [60, 10, 8, 16]).with("BoxCollider2D", json!({ "casts_shadow": true })))
        .file("assets/floor.png", png(8, 8, |x, y| [200, 30 * x as u8, 30 * y as u8, 255]))
        .file("assets/normals.png", png(8, 8, |_, y| [128, if y < 4 { 200 } else { 56 }, 230, 255]))
        .file("grey.wgsl", include_str!("../../../../../assets/scripts/blank.wgsl"))
        .project(json!({ "images": images }))
        .settings(json!({ "ambient": "#303040", "effects": effects }));
    let mut game = level.play();
    let view = View::players(&game.wait(30).world, [256, 144].into(), 1.0);
    let expected = Photographer::default().shoot(&game.world, view);
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(256, 144, false));
    browser.open(&preview.url);
    browser.wait_for("the desktop's picture", |picture| {
        let wrong = picture.iter().zip(expected.iter()).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        wrong * 100 < expected.len()
    });
    let console = browser.console();
    assert!(!console.contains("SEVERE"), "{console}");
}
