//! The same exports in Firefox.

use ledge_tests::{Firefox, Level, eventually};
use ledge_tools::export::Preview;
use serde_json::Value;

use super::{LongRun, player_column, site};
use crate::shipping::{counter, is_lit_room, lit_room};

fn page(level: &Level) -> (Preview, Firefox) {
    let (preview, firefox) = (Preview::start(site(level)).unwrap(), Firefox::start());
    firefox.resize(640, 360);
    assert_eq!(firefox.open(&preview.url), "");
    (preview, firefox)
}

#[test]
fn a_game_answers_real_keys() {
    let (_preview, firefox) = page(&counter());
    firefox.wait_for("the player", |picture| player_column(picture) == Some(5 * 18));
    firefox.focus();
    firefox.key("d", true);
    firefox.wait_for("the player at the wall", |picture| player_column(picture) == Some(5 * 100));
}

#[test]
fn a_save_outlives_the_page() {
    let (preview, firefox) = page(&counter());
    eventually("the first start", || firefox.console().contains("start 1.").then_some(()));
    firefox.open(&preview.url);
    eventually("the second start", || firefox.console().contains("start 2.").then_some(()));
}

#[test]
fn lights_and_effects_look_as_on_the_desktop() {
    let (_preview, firefox) = page(&lit_room());
    firefox.wait_for("the lit room", is_lit_room());
}

#[test]
fn a_long_replay_ends_in_the_same_state_as_on_the_desktop() {
    let LongRun { level, replay, last_state } = LongRun::on_this_system();
    let (preview, firefox) = (Preview::start(site(&level)).unwrap(), Firefox::start());
    let said = firefox.open(&format!("{}index.html#ticks=5000&replay={replay}", preview.url));
    assert_eq!(serde_json::from_str::<Value>(&said).expect(&said), last_state);
}
