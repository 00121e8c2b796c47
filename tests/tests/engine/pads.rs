//! Pad buttons and sticks, from the events that a host hands over.

use ledge_engine::{
    Input,
    input::{Actions, InputCollector, Key, Replay},
};
use serde_json::json;

fn held(pads: &mut InputCollector, actions: &Actions) -> String {
    // The first tick also has presses that are over.
    pads.take(actions);
    actions.names_in(pads.take(actions).held).collect::<Vec<_>>().join(" ")
}

fn button(name: &str) -> Key {
    Key::parse(name).unwrap()
}

#[test]
fn a_stick_presses_at_half_tilt_and_does_not_chatter() {
    let (actions, mut pads) = (Actions::default(), InputCollector::default());
    let seen = [0.3, 0.55, 0.45, 0.3, -0.9].map(|tilt| {
        pads.stick(1, 0, tilt);
        held(&mut pads, &actions)
    });
    assert_eq!(seen, ["", "right", "right", "", "left"]);
}

#[test]
fn a_sticks_tilt_has_a_round_dead_zone_and_is_recorded() {
    let (actions, mut pads) = (Actions::default(), InputCollector::default());
    let mut replay = Replay::default();
    for tilt in [0.15, 0.6, 1.0] {
        pads.stick(1, 1, tilt);
        replay.push(Input { key: Some(button("Pad2East")), ..pads.take(&actions) });
    }
    assert_eq!(replay.inputs().map(|input| input.sticks[0].left).collect::<Vec<_>>(), [[0, 0], [0, 50], [0, 100]]);
    assert_eq!(Replay::parse("r.json", replay.to_text(&actions).as_bytes(), &actions), Ok(replay));
}

#[test]
fn pulling_a_pad_out_lets_go_of_its_buttons_only() {
    let (actions, mut pads) = (Actions::default(), InputCollector::default());
    ["Pad1West", "Pad2Start", "D"].into_iter().for_each(|name| pads.key(button(name), true));
    pads.stick(1, 1, -1.0);
    assert_eq!(held(&mut pads, &actions), "right up dash pause");
    pads.unplug(1);
    assert_eq!((held(&mut pads, &actions), pads.take(&actions).sticks[0].left), ("right pause".into(), [0, 0]));
}

#[test]
fn two_players_have_a_pad_each() {
    let bindings = [("jump", "Pad1South"), ("jump_2", "pad2south"), ("confirm", "Enter")];
    let actions = Actions::new(&bindings.map(|(action, key)| (action.into(), vec![key.into()])).into());
    let mut pads = InputCollector::default();
    pads.key(button("Pad2South"), true);
    assert_eq!(held(&mut pads, &actions), "jump_2");
    assert_eq!([Key::parse("Pad5South"), Key::parse("Pad1é"), Key::parse("Pad1")], [None; 3]);
}

fn keys_of(action: &str, bindings: serde_json::Value) -> String {
    let actions = Actions::new(&serde_json::from_value(bindings).unwrap());
    actions.keys(action).iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_action_with_other_keys_keeps_its_pad_buttons() {
    assert_eq!(keys_of("left", json!({ "left": ["J"] })), "J PadLeft PadStickLeft");
    assert_eq!(keys_of("confirm", json!({ "confirm": ["X"], "jump": ["Z", "PadSouth"] })), "X PadSouth");
}

#[test]
fn a_list_that_speaks_of_pads_or_is_empty_decides_them() {
    let found =
        [json!(["Z", "PadEast"]), json!(["Z", "NoPad"]), json!([])].map(|it| keys_of("jump", json!({ "jump": it })));
    assert_eq!(found, ["Z PadEast", "Z", ""]);
}

#[test]
fn a_button_that_the_project_gives_another_use_is_not_kept() {
    assert_eq!(keys_of("dash", json!({ "dash": ["C"], "attack": ["PadWest"] })), "C PadR1");
}
