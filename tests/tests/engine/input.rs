//! The mouse, releases, the right stick, rumble, locked input and slow motion.

use ledge_engine::{
    Input,
    game::{flow, menus, rumble},
    input::{InputCollector, Key, Replay},
};
use ledge_tests::{Game, Level, level, object};
use serde_json::json;

fn scripted(source: &str) -> Level {
    let room = level! { "P........." "##########" };
    room.project(json!({ "actions": { "fire": ["MouseLeft"], "next": ["WheelUp"] } })).script("player", source)
}

/// Runs a tick with what a host has collected.
pub fn tick(game: &mut Game, devices: &mut InputCollector) -> Input {
    let input = menus::take_input(devices, &game.world);
    game.step(input);
    input
}

#[test]
fn a_mouse_button_is_held_like_a_key() {
    let mut game =
        scripted("fn start(me) { this.n = 0; } fn update(me, dt) { if held(`fire`) { this.n += 1; } }").play();
    let mut mouse = InputCollector::default();
    for is_down in [true, true, true, false, false] {
        mouse.mouse_button("Left", is_down);
        tick(&mut game, &mut mouse);
    }
    assert_eq!(game.this("player")["n"], 3);
}

#[test]
fn a_touchpad_adds_up_to_whole_notches() {
    let source = "fn start(me) { this.seen = []; } fn update(me, dt) { this.seen.push([wheel(), pressed(`next`)]); }";
    let (mut game, mut mouse) = (scripted(source).play(), InputCollector::default());
    for notches in [0.75, 0.25, 0.0, -2.0] {
        mouse.wheel(notches);
        tick(&mut game, &mut mouse);
    }
    assert_eq!(game.this("player")["seen"], json!([[0, false], [1, true], [0, false], [-2, false]]));
}

#[test]
fn a_click_beside_a_menu_presses_nothing_although_it_jumps_in_play() {
    let mut game = scripted("").project(json!({ "actions": { "jump": ["MouseLeft"] } })).play();
    let mut mouse = InputCollector::default();
    mouse.mouse_button("Left", true);
    tick(game.hold("pause", 1).wait(5), &mut mouse);
    assert!(game.world.is_paused());
}

const COUNTS_RELEASES: &str = "fn start(me) { this.n = 0; } fn update(me, dt) { if released(`fire`) { this.n += 1; } }";

#[test]
fn a_release_is_seen_in_one_tick() {
    let mut game = scripted(COUNTS_RELEASES).play();
    assert_eq!(game.hold("fire", 5).this("player")["n"], 0);
    assert_eq!(game.wait(5).this("player")["n"], 1);
}

#[test]
fn a_release_during_a_hit_stop_is_seen_when_that_ends() {
    let mut game = scripted(COUNTS_RELEASES).play();
    game.hold("fire", 5).world.hit_stop(0.1);
    assert_eq!(game.wait(20).this("player")["n"], 1);
}

#[test]
fn the_right_stick_reaches_scripts() {
    let (mut game, mut pad) =
        (scripted("fn update(me, dt) { this.y = right_stick().y; }").play(), InputCollector::default());
    pad.right_stick(1, 1, -0.6);
    tick(&mut game, &mut pad);
    assert_eq!(game.this("player")["y"], -0.5);
}

#[test]
fn a_replay_keeps_every_players_actions_and_sticks() {
    let game = scripted("")
        .project(json!({ "players": { "join_prefab": "prefabs/p.json" } }))
        .prefab("p", [object("p")])
        .play();
    let (actions, mut devices, mut replay) =
        (&game.world.content().actions, InputCollector::default(), Replay::default());
    for name in ["D", "Pad1South"] {
        devices.key(Key::parse(name).unwrap(), true);
    }
    devices.right_stick(1, 0, 1.0);
    devices.wheel(-1.0);
    replay.push(menus::take_input(&mut devices, &game.world));
    replay.push(menus::take_input(&mut devices, &game.world));
    let text = replay.to_text(actions);
    assert!(text.contains(r#"["right", "2:jump", "2:confirm"]"#) && text.contains(r#""right": [100, 0]"#), "{text}");
    assert_eq!(Replay::parse("r.json", text.as_bytes(), actions), Ok(replay));
}

#[test]
fn a_rumble_ends_by_itself() {
    let mut game = scripted("fn start(me) { me.rumble(0.5, 0.1); }").play();
    assert_eq!(rumble::strengths(&game.wait(5).world), [0.5, 0.0, 0.0, 0.0]);
    assert_eq!(rumble::strengths(&game.wait(1).world), [0.0; 4]);
}

#[test]
fn what_a_player_carries_rumbles_that_player_s_pad() {
    let gun = ledge_tests::object("gun").set(json!({ "parent": "player" }));
    let mut game = scripted("").with(gun).script("gun", "fn start(me) { me.rumble(0.5, 0.1); }").play();
    assert_eq!(rumble::strengths(&game.wait(1).world), [0.5, 0.0, 0.0, 0.0]);
}

#[test]
fn the_project_s_settings_can_name_its_own_actions() {
    let settings = json!({ "actions": { "fire": ["F"] }, "window": { "touch_buttons": ["fire"] } });
    assert_eq!(scripted("").project(settings).document().check(), []);
}

#[test]
fn a_locked_player_answers_nothing_until_it_is_unlocked() {
    let source =
        "fn start(me) { me.lock_input(); wait(0.5); this.held = me.held(`right`); wait(0.5); me.unlock_input(); }";
    let mut game = scripted(source).controller(json!({ "dash_speed": 400 })).play();
    let start = game.player();
    assert_eq!(game.hold("right jump dash", 59).player(), start);
    assert_eq!(game.this("player")["held"], false);
    assert!(game.hold("right", 5).player().left > start.left);
}

#[test]
fn slow_motion_slows_the_clock_and_leaves_the_jump_alone() {
    let mut slow = scripted("fn start(me) { set_time_scale(0.25); }").play();
    assert_eq!(slow.track("right jump", 40), scripted("").play().track("right jump", 40));
    assert_eq!(flow::clock_speed(&slow.world), 0.25);
}

#[test]
fn slow_motion_spares_the_pause_menu() {
    let mut game = scripted("fn start(me) { set_time_scale(0.25); }").play();
    assert_eq!(flow::clock_speed(&game.hold("pause", 1).world), 1.0);
}

#[test]
fn slow_motion_ends_with_its_scene() {
    let mut game = scripted("").play();
    game.world.set_time_scale(0.1).unwrap();
    game.world.retry();
    assert_eq!(game.wait(1).world.time_scale(), 1.0);
}

#[test]
fn a_time_scale_that_would_stop_the_game_is_refused() {
    let game = scripted("fn start(me) { set_time_scale(0); }").play();
    assert_eq!((game.said("from 0.01 to 8"), game.world.time_scale()), (1, 1.0));
}

#[test]
fn the_project_s_own_settings_can_name_its_own_actions() {
    let settings = json!({
        "actions": { "attack": ["X"] },
        "window": { "touch_buttons": ["attack"] },
        "dialogue": { "skip_action": "attack" }
    });
    assert_eq!(scripted("").project(settings).document().check(), []);
}
