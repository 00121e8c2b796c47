//! Scripts at the awkward moments: around a death or a pause, and when they run away.

use ledge_engine::Input;
use ledge_tests::{Level, level, object, trigger};
use serde_json::json;

use crate::{running::plain, scripts::scripted};

#[test]
fn objects_that_keep_making_more_as_they_start_are_stopped() {
    let level =
        scripted("fn start(me) { create(`prefabs/it.json`, me.position); }").prefab("it", [object("it").running("it")]);
    assert_eq!(level.play().wait(1).said("keep making more"), 1);
}

#[test]
fn a_storm_of_messages_is_cut_short() {
    let level = scripted("fn start(me) { me.send(`go`); } fn on_message(me, name, value) { broadcast(`go`); }");
    let game = level.with_all((0..300).map(|index| object(&format!("c{index}")).running("it"))).play();
    assert!(game.said("events keep setting off") == 1 && game.world.events().len() < 110_000);
}

#[test]
fn a_death_can_lead_to_another_scene_at_once_or_later() {
    let later = "fn on_death(me, other) { me.after(0.5, `over`); } fn over(me) { switch_scene(`end`); }";
    let at_once = "fn on_death(me, other) { switch_scene(`end`); }";
    for (mode, source) in [("respawn", at_once), ("screen", at_once), ("screen", later)] {
        let level = level! { "P^" "##" }
            .project(json!({ "on_death": mode }))
            .scene("end", level! { "...." "####" }.with(object("x")));
        let mut game = level.script("player", source).play();
        game.until("right", |game| game.world.scene_name() == "end");
        assert_eq!((game.count("respawned"), game.world.is_active(game.object("player"))), (1, true), "{mode}");
    }
}

#[test]
fn a_player_who_dies_in_a_scripted_doorway_does_not_get_through() {
    let gate = trigger("gate", [30, 0, 8, 14]).with("Hazard", json!({}));
    let level = plain(json!({})).with(gate).script("gate", "fn on_trigger_enter(me, other) { switch_scene(`end`); }");
    let mut game = level.scene("end", Level::empty()).play();
    assert!(game.hold("right", 60).world.scene_name() == "main" && game.world.is_player_dead());
}

#[test]
fn a_button_of_the_pause_menu_can_kill_the_player() {
    let level = plain(json!({})).project(json!({ "menus": { "pause": [{ "label": "Give up" }] } }));
    let mut game = level.script("player", "fn on_message(me, name, label) { me.kill(); }").play();
    assert!(game.hold("pause", 1).click("Give up").world.is_player_dead());
}

#[test]
fn a_click_during_a_hit_stop_acts_when_it_ends() {
    let mut game =
        scripted("fn start(me) { hit_stop(0.1); } fn update(me, dt) { if clicked() { me.emit(`click`); } }").play();
    game.step(Input { click: true, ..Input::default() });
    assert_eq!(game.wait(20).when("click"), [7]);
}

#[test]
fn setting_a_field_acts_as_an_edit_does() {
    let level = plain(json!({})).player("Health", json!({}));
    let mut game =
        level.script("player", "fn update(me, dt) { me.set(`Health`, `max`, 1); this.health = me.health; }").play();
    assert_eq!(game.wait(1).this("player")["health"], 1.0);
}

#[test]
fn a_script_means_the_same_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let source = "\u{feff}// Counts.\nfn start(me) { this.text = `a\nb`; }\n".replace('\n', end);
        assert_eq!(scripted(&source).play().this("it"), json!({ "text": "a\nb" }));
    }
}
