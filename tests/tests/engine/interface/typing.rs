//! Text fields, and typed text as part of the input.

use ledge_engine::{
    game::{interface, menus},
    input::{InputCollector, Key, Typed},
    playtest::Replay,
};
use ledge_tests::{Game, Level};
use serde_json::json;

use super::{button, child, drag, in_view, layout, lit, themed};
use crate::running::plain;

/// A player, and a panel that asks for a name.
fn asking() -> Level {
    let field =
        child("a", "box").with("TextField", json!({ "variable": "name", "max_length": 30, "function": "done" }));
    let level = themed(plain(json!({}))).project(json!({ "variables": { "name": "", "secret": 7 } }));
    let level = level.with(layout(json!({}))).with(field).with(button("b", json!({ "text": "Hi {name}" })));
    level.script("box", "fn done(me, text) { this.entered = text; }")
}

/// Types as a host does: each word is a key's name, or else a text. Gives the recording.
fn type_words(game: &mut Game, words: &[&str]) -> Replay {
    let (mut devices, mut replay) = (InputCollector::default(), Replay::default());
    for word in words {
        match Typed::key(word) {
            Some(key) => devices.type_one(key),
            None => devices.type_text(word),
        }
        for down in [true, false] {
            Key::parse(word).into_iter().for_each(|key| devices.key(key, down));
        }
        for _ in word.chars() {
            let input = menus::take_input(&mut devices, &game.world);
            replay.push(input);
            game.step(input);
        }
    }
    replay
}

#[test]
fn letters_of_any_script_are_typed_and_edited() {
    let mut game = asking().play();
    type_words(&mut game, &["Zoë狐x", "Backspace", "Left", "-", "Home", "Delete", "End", "!", "Enter"]);
    assert_eq!([game.variable("name"), game.this("box")["entered"].clone()], ["oë-狐!"; 2]);
}

#[test]
fn a_field_takes_no_more_than_its_length() {
    let mut game = asking().play();
    type_words(&mut game, &[&"é".repeat(50)]);
    assert_eq!(game.variable("name"), "é".repeat(30));
}

#[test]
fn typing_drives_no_action() {
    let mut game = asking().play();
    let replay = type_words(&mut game, &["d", "s", "Space", "Escape"]);
    assert!(replay.inputs().all(|input| input.held == Default::default()) && !game.world.is_paused());
}

#[test]
fn what_is_typed_is_never_a_placeholder_or_a_tag() {
    let mut game = asking().play();
    type_words(&mut game, &["{secret} {key:jump} [wave]"]);
    assert_eq!(in_view(&game), ["Hi {secret} {key:jump} [wave]"]);
}

#[test]
fn down_leaves_the_field_for_the_next_control() {
    let mut game = asking().play();
    type_words(&mut game, &["A", "Down"]);
    assert_eq!((lit(&game), interface::typing_in(&game.world)), ("Hi A".into(), None));
}

#[test]
fn a_click_puts_the_caret_between_two_letters() {
    let mut game = asking().play();
    type_words(&mut game, &["abcd", "Escape"]);
    let x = 5.0 + interface::text_width(&game.world, "ab", 10.0);
    type_words(drag(&mut game, &[[x.round() as i16, 7]]), &["_"]);
    assert_eq!(game.variable("name"), "ab_cd");
}

#[test]
fn keys_that_are_pressed_outside_a_field_are_not_recorded_as_text() {
    let replay = type_words(&mut plain(json!({})).play(), &["password"]);
    assert!(replay.inputs().all(|input| input.typed.is_none()));
}

#[test]
fn typed_text_replays_from_a_file() {
    let mut game = asking().play();
    let actions = game.world.content().actions.clone();
    let text = type_words(&mut game, &["\"aa狐\\", "Backspace", "Enter"]).to_text(&actions);
    let mut again = asking().play();
    Replay::parse("typed.json", text.as_bytes(), &actions).unwrap().inputs().for_each(|input| again.step(input));
    assert_eq!((again.variable("name"), again.world.hash()), ("\"aa狐".into(), game.world.hash()));
}

#[test]
fn a_replay_that_types_a_word_in_one_tick_is_refused_plainly() {
    let file = json!({ "format": 1, "inputs": [[1, [], { "typed": "Robin" }]] }).to_string();
    let error = Replay::parse("typed.json", file.as_bytes(), &Default::default()).unwrap_err().to_string();
    assert!(error.contains("inputs[0][2].typed") && error.contains("expected one letter"), "{error}");
}
