//! The pause menu, menus in scenes, and what is fixed to the screen.

use glam::{DVec2, UVec2};
use ledge_engine::game::flow::TransitionStyle;
use ledge_engine::{
    Input,
    draw::{DrawList, View},
    game::{menus, saves, text},
    input::{InputCollector, Key},
    math::vector,
};
use ledge_tests::{Game, Level, loose, object};
use serde_json::json;

use crate::{camera::filmed, running::plain};

fn paused() -> Game {
    let mut game = plain(json!({})).with(loose("stone", [100, -900, 4, 4])).play();
    game.hold("right", 10).hold("pause", 1).wait(1);
    game
}

pub fn labels(game: &Game) -> Vec<String> {
    menus::buttons(&game.world)
        .into_iter()
        .map(|button| format!("{} {}", button.label, button.value).trim().into())
        .collect()
}

pub fn tap(game: &mut Game, keys: &str) {
    let mut collector = InputCollector::default();
    for key in keys.split(' ').map(|name| Key::parse(name).unwrap()) {
        [true, false].into_iter().for_each(|down| collector.key(key, down));
        game.step(menus::take_input(&mut collector, &game.world));
    }
}

#[test]
fn a_pause_stops_the_game_and_it_goes_on_exactly_as_it_would_have() {
    let mut game = paused();
    assert_eq!(labels(&game), ["Resume", "Restart", "Volume < 100% >", "Controls", "Full screen Off", "Quit"]);
    let mut straight = plain(json!({})).with(loose("stone", [100, -900, 4, 4])).play();
    straight.hold("right", 10).wait(5);
    for resume in ["pause", "confirm", "jump"] {
        let mut game = game.hold("left", 30).clone();
        game.hold(resume, 1).wait(5);
        assert_eq!([game.player(), game.seen("stone")], [straight.player(), straight.seen("stone")]);
    }
}

#[test]
fn each_button_of_the_pause_menu_works_by_mouse() {
    assert!(!paused().click("Resume").world.is_paused());
    assert_eq!(paused().click("Restart").player().left, 0.0);
    assert!(saves::wants_to_quit(&paused().click("Quit").world));
    let mut game = paused();
    assert!(game.click("Full screen").world.options().full_screen && saves::wants_to_save(&game.world));
    assert_eq!(game.click("Volume").click("Volume").world.options().volume("master"), 0.8);
    assert!(!saves::wants_to_save(&game.wait(1).world));
}

#[test]
fn a_pad_works_the_menu_and_the_choice_wraps() {
    let mut game = paused();
    tap(&mut game, "Pad1Down Pad1StickDown Pad1Left Pad1Left Pad1Left Pad1Right");
    assert_eq!(game.world.options().volume("master"), 0.8);
    tap(&mut game, "Pad1Up Pad1Up Pad1Up Pad1South");
    assert!(saves::wants_to_quit(&game.world));
}

#[test]
fn a_mouse_that_rests_on_a_button_does_not_take_the_choice() {
    let pointer = Some(vector(menus::buttons(&paused().world)[5].rect.center()).as_i16vec2().into());
    let mut game = plain(json!({})).play();
    let pause = game.world.content().actions.find("pause").unwrap();
    game.step(Input { pointer, ..Input::holding(pause, Default::default()) });
    (0..3).for_each(|_| game.step(Input { pointer, ..Input::default() }));
    assert!(menus::buttons(&game.world)[0].is_chosen);
}

#[test]
fn a_player_gives_an_action_another_key_and_can_reset_it() {
    let mut game = paused();
    tap(game.click("Controls").click("Jump"), "W");
    tap(game.click("Dash"), "Escape");
    tap(game.click("Dash"), "Pad1East");
    let shown = labels(&game);
    assert_eq!([&shown[2], &shown[4], &shown[5]], ["Up Up, D-pad, Stick", "Jump W, Pad A", "Dash Shift, Pad B"]);
    let mut reset = game.clone();
    tap(&mut game, "Escape Escape Space");
    assert_eq!((game.world.is_paused(), game.count("jumped")), (false, 0));
    tap(&mut game, "W");
    assert_eq!((game.count("jumped"), text::fill_in(&game.world, "{key:jump}")), (1, "W".into()));
    assert!(reset.click("Reset").world.options().keys.is_empty());
}

#[test]
fn an_action_that_loses_its_only_key_gets_the_one_that_was_given_up() {
    let mut game = paused();
    tap(game.click("Controls").click("Dash"), "Space");
    tap(game.click("Dash"), "Pad1South");
    assert_eq!(labels(&game)[4..6], ["Jump Shift, Pad X, Pad R1", "Dash Space, Pad A"]);
}

#[test]
fn an_actions_only_button_is_refused_when_there_is_none_to_give_in_return() {
    let mut game = plain(json!({})).project(json!({ "actions": { "use": ["E"] } })).play();
    tap(game.hold("pause", 1).click("Controls").click("Use"), "Pad1South");
    assert_eq!(labels(&game)[6], "Use Jump needs that one");
    tap(&mut game, "Pad1East");
    assert_eq!([&labels(&game)[4], &labels(&game)[6]], ["Jump Space, Pad A", "Use E, Pad B"]);
}

#[test]
fn caps_lock_and_the_numpads_operators_can_be_bound() {
    for key in ["CapsLock", "NumpadAdd", "NumpadSubtract", "NumpadMultiply", "NumpadDivide", "IntlBackslash"] {
        let mut game = paused();
        tap(game.click("Controls").click("Jump"), &format!("{key} Escape Escape {key}"));
        assert_eq!(game.count("jumped"), 1, "{key}");
    }
}

#[test]
fn a_script_replaces_the_pause_menu_with_its_own() {
    let source = "
        fn update(me, dt) { if pressed(`pause`) { pause_game(); let page = me.child(`page`); page.active = true; } }
        fn on_message(me, name, label) { if label == `Go on` { resume_game(); } }";
    let menu = json!({ "items": [{ "label": "Go on" }] });
    let level = plain(json!({})).project(json!({ "menus": { "pause": [] } }));
    let level = level.with(object("ui").set(json!({ "while_paused": true }))).script("ui", source);
    let mut game = level.with(object("page").set(json!({ "parent": "ui", "active": false })).with("Menu", menu)).play();
    assert_eq!((game.hold("pause", 1).hold("right", 9).player().left, labels(&game)), (0.0, vec!["Go on".into()]));
    assert!(game.hold("confirm", 1).hold("right", 1).player().left > 0.0);
}

#[test]
fn every_button_lies_inside_a_small_view() {
    let mut game = plain(json!({})).project(json!({ "view": [160, 90], "menus": { "size": 40 } })).play();
    game.hold("pause", 1).click("Controls");
    let inside = |at: DVec2| at.cmpge(DVec2::ZERO).all() && at.cmple(DVec2::new(160.0, 90.0)).all();
    assert!(
        menus::buttons(&game.world)
            .iter()
            .all(|button| inside(vector(button.rect.min)) && inside(vector(button.rect.max)))
    );
}

#[test]
fn an_anchored_object_and_its_children_keep_their_place_on_the_screen() {
    let hud = object("hud").at(-20, -10).set(json!({ "screen_anchor": "bottomright" }));
    let icon =
        object("icon").at(1, 0).set(json!({ "parent": "hud" })).with("SpriteRenderer", json!({ "size": [4, 4] }));
    let mut game = filmed(plain(json!({})), json!({})).with(hud).with(icon).play();
    let drawn = |game: &Game| {
        let (mut list, size): (_, UVec2) = (DrawList::default(), game.world.content().project.view_size());
        list.build(&game.world, View::players(&game.world, size, 1.0));
        let (_, quads) = list.pictures().find(|(object, _)| *object == game.object("icon")).unwrap();
        (quads[0].origin - size.as_vec2()).to_array()
    };
    assert_eq!([drawn(&game), drawn(game.hold("right", 200))], [[-19.0, -10.0]; 2]);
    let wider = ledge_engine::project::Edit::Set(
        ledge_engine::project::Address::file("project.json"),
        "view".into(),
        Some(json!([500, 300])),
    );
    game.edit([wider]);
    assert_eq!(drawn(&game), [-19.0, -10.0]);
}

#[test]
fn a_screen_has_nothing_of_every_scene_and_nobody_crosses_into_it() {
    let level = plain(json!({})).prefab("hud", [object("hud")]).project(json!({ "every_scene": ["prefabs/hud.json"] }));
    let mut game = level.scene("end", Level::empty().settings(json!({ "is_screen": true }))).play();
    game.world.switch_scene("end", Default::default(), TransitionStyle::None);
    game.wait(1).hold("pause", 1);
    assert_eq!((game.world.objects().len(), game.world.is_paused()), (0, false));
}

#[test]
fn a_screen_anchor_on_a_child_gets_a_warning() {
    let bar = object("bar").set(json!({ "parent": "boss", "screen_anchor": "midbottom" }));
    let problems = format!("{:?}", ledge_tests::Level::empty().with(object("boss")).with(bar).document().check());
    assert!(problems.contains("screen_anchor") && problems.contains("has no effect"), "{problems}");
}
