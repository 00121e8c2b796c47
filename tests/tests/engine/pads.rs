//! Pad buttons and sticks, from the events that a host hands over.

use ledge_engine::{
    Input,
    input::{Actions, InputCollector, Key, Replay},
};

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
    assert_eq!(replay.inputs().map(|input| input.stick).collect::<Vec<_>>(), [[0, 0], [0, 50], [0, 100]]);
    assert_eq!(Replay::parse("r.json", replay.to_text(&actions).as_bytes(), &actions), Ok(replay));
}

#[test]
fn pulling_a_pad_out_lets_go_of_its_buttons_only() {
    let (actions, mut pads) = (Actions::default(), InputCollector::default());
    ["Pad1West", "Pad2Start", "D"].into_iter().for_each(|name| pads.key(button(name), true));
    pads.stick(1, 1, -1.0);
    assert_eq!(held(&mut pads, &actions), "right up dash pause");
    pads.unplug(1);
    assert_eq!((held(&mut pads, &actions), pads.take(&actions).stick), ("right pause".into(), [0, 0]));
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
