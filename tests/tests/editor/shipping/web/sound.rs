//! Sound in a browser, which decides when it may play.

use ledge_tests::{Browser, tone};
use ledge_tools::export::Preview;
use serde_json::{Value, json};

use super::{corridor, player_column, site};

/// Has each page's `heard` tell whether the latest stretch of its mix was played, and was not silent.
pub fn listen_to_pages(browser: &Browser) {
    browser.run_in_every_page(
        "const begin = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
            window.audio = this.context;
            window.heard = this.context.state == 'running' && this.buffer.getChannelData(0).some(it => it != 0);
            return begin.apply(this, when);
        };",
    );
}

/// A game with music, in a page that is [listened to](listen_to_pages).
pub fn musical_game(is_phone: bool) -> (Preview, Browser) {
    let level = corridor().settings(json!({ "music": "assets/a.wav" })).file("assets/a.wav", tone(&[(440.0, 1.0)]));
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(256, 144, is_phone));
    listen_to_pages(&browser);
    browser.open(&preview.url);
    browser.wait_for("the player", |picture| player_column(picture).is_some());
    (preview, browser)
}

#[test]
fn the_music_is_heard_after_the_first_key_and_not_before() {
    let (_preview, browser) = musical_game(false);
    assert_eq!(browser.ask("window.heard"), Value::Null);
    browser.press("KeyD");
    browser.wait_until("window.heard");
}

#[test]
fn sound_that_the_browser_has_stopped_goes_on_at_the_next_key_or_tap() {
    let (_preview, browser) = musical_game(true);
    browser.press("KeyD");
    let tap = || [&["right"][..], &[]].into_iter().for_each(|fingers| browser.touch(fingers));
    let gestures: [&dyn Fn(); 3] = [&|| browser.press("KeyQ"), &tap, &|| browser.click(128, 20)];
    for gesture in gestures {
        browser.wait_until("window.heard");
        browser.ask("audio.suspend().then(() => window.heard = false)");
        assert_eq!(browser.ask("audio.state"), "suspended");
        gesture();
    }
    browser.wait_until("window.heard");
}
