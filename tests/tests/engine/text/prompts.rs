//! The names of keys and buttons in a text.

use ledge_engine::input::{Actions, InputCollector, Key};

use super::*;

#[test]
fn a_prompt_names_the_button_of_the_device_in_use() {
    let game = showing(json!({ "text": "{key:jump}, {keys:left}" })).play();
    for (device, words) in
        [(Device::Keyboard, "Space, A / Left"), (Device::Pad, "Pad A, D-pad ←"), (Device::Touch, "jump, ←")]
    {
        assert_eq!(pictures_for(&game, device), plain(words), "{device:?}");
    }
}

#[test]
fn a_device_that_has_no_button_for_an_action_shows_its_key() {
    let settings = json!({ "actions": { "map": ["M"] }, "window": { "touch_buttons": ["jump"] } });
    let game = showing(json!({ "text": "{key:map}" })).project(settings).play();
    assert_eq!([Device::Pad, Device::Touch].map(|device| pictures_for(&game, device)), [plain("M"), plain("M")]);
}

#[test]
fn a_mouse_button_is_named_in_a_player_s_words() {
    let game = showing(json!({ "text": "{key:fire}" })).project(json!({ "actions": { "fire": ["MouseLeft"] } })).play();
    assert_eq!(pictures_for(&game, Device::Keyboard), plain("Left click"));
}

#[test]
fn another_player_s_prompt_does_not_follow_player_1_s_device() {
    let game = showing(json!({ "text": "{key:2:jump} {key:2:dash}" }));
    let game = game.project(json!({ "actions": { "2:jump": ["J"] } })).play();
    assert_eq!(pictures_for(&game, Device::Touch), plain("J Pad X"));
}

#[test]
fn a_key_tag_puts_the_same_name_on_a_cap() {
    let game = showing(json!({ "text": "[key=jump]", "markup": true })).play();
    let cap = ledge_engine::content::Image::white().id;
    let (caps, letters): (Vec<_>, Vec<_>) =
        pictures_for(&game, Device::Touch).iter().map(|it| it.0).partition(|id| *id == cap);
    assert_eq!((caps.len(), letters), (6, plain("jump").iter().map(|(id, _)| *id).collect()));
}

#[test]
fn a_tick_measures_a_prompt_by_its_widest_name() {
    let level = showing(json!({ "text": "{key:confirm}" }));
    let script = r#"fn start(me) { this.is_widest = me.text_size == measure_text("confirm", 16); }"#;
    assert_eq!(level.script("words", script).play().wait(1).this("words")["is_widest"], true);
}

#[test]
fn the_device_is_the_last_that_player_1_did_something_with() {
    let (mut collector, actions) = (InputCollector::default(), Actions::default());
    let mut press = |name| {
        collector.key(Key::parse(name).unwrap(), true);
        collector.take(&actions);
        collector.device
    };
    // F9 is bound to nothing.
    assert_eq!(["Pad1South", "F9", "Space"].map(&mut press), [Device::Pad, Device::Pad, Device::Keyboard]);
}

/// Whether a pad's player sees the letters of "Pad A" in place of those of "Space", going by their number.
fn names_pad_button(game: &Game) -> bool {
    let [pad, keyboard] = [Device::Pad, Device::Keyboard].map(|device| pictures_for(game, device).len());
    pad != keyboard && pad + plain("Space").len() == keyboard + plain("Pad A").len()
}

#[test]
fn a_prompt_in_a_choice_follows_the_device() {
    let level = showing(json!({ "text": "" })).script("words", r#"fn start(me) { choose(["{key:jump}"]); }"#);
    assert!(names_pad_button(level.play().wait(2)));
}

#[test]
fn a_prompt_in_a_menu_follows_the_device() {
    for menu in [
        json!({ "items": [{ "label": "{key:jump}" }] }),
        json!({ "title": "{key:jump}", "items": [{ "label": "Go" }] }),
    ] {
        let level = showing(json!({ "text": "" })).with(object("menu").at(200, 100).with("Menu", menu));
        assert!(names_pad_button(level.play().wait(2)));
    }
}
