//! The animator, alone and under a controller.

use ledge_engine::components::{Animator, PlayerController};
use ledge_tests::{Game, Level, object, png, trigger};
use serde_json::{Value, json};

use crate::running::plain;

fn with_sheet(level: Level) -> Level {
    level.file("assets/sheet.png", png(64, 32, |_, _| [255; 4]))
}

fn strip(count: u32) -> Value {
    json!({ "image": "assets/sheet.png", "size": [16, 16], "count": count })
}

/// An object `it` that plays `a`. A frame lasts 6 ticks.
fn animated(a: Value) -> Level {
    let animator = json!({ "animations": { "a": a, "b": strip(2) }, "default_animation": "a" });
    with_sheet(Level::empty().with(object("it").with("SpriteRenderer", json!({})).with("Animator", animator)))
}

fn play(game: &mut Game, clip: &str, looping: bool, reverse: bool) {
    let animator = game.part("it");
    Animator::play(&mut game.world, animator, clip, looping, reverse);
}

/// The frame now, and after each further 6 ticks.
fn frames<const N: usize>(game: &mut Game) -> [usize; N] {
    std::array::from_fn(|index| game.wait(if index == 0 { 0 } else { 6 }).state::<Animator>("it").frame)
}

fn clip<'a>(game: &'a Game, id: &str) -> &'a str {
    game.state::<Animator>(id).clip.as_deref().unwrap_or_default()
}

#[test]
fn a_clip_loops_forwards_or_backwards() {
    let mut game = animated(strip(3)).play();
    assert_eq!(frames(&mut game), [0, 1, 2, 0, 1]);
    play(&mut game, "b", true, false);
    play(&mut game, "a", true, true);
    assert_eq!(frames(&mut game), [2, 1, 0, 2]);
}

#[test]
fn playing_the_same_clip_or_an_unknown_one_changes_nothing() {
    let mut game = animated(strip(3)).play();
    play(game.wait(9), "a", true, false);
    play(&mut game, "nothing", false, true);
    assert_eq!((game.wait(3).state::<Animator>("it").frame, clip(&game, "it")), (2, "a"));
}

#[test]
fn a_clip_that_does_not_loop_holds_its_last_frame_for_its_full_time_and_can_restart() {
    let mut game = animated(strip(3)).play();
    play(&mut game, "b", false, false);
    assert_eq!(frames(&mut game), [0, 1, 1, 1]);
    assert_eq!((game.when("animation_finished"), game.state::<Animator>("it").is_playing), (vec![12], false));
    play(&mut game, "b", false, false);
    assert_eq!(frames(&mut game), [0, 1]);
}

#[test]
fn pause_keeps_the_frame_and_stop_returns_to_the_first() {
    let mut game = animated(strip(3)).play();
    let animator = game.wait(6).part("it");
    Animator::pause(&mut game.world, animator);
    assert_eq!(frames(&mut game), [1, 1]);
    play(&mut game, "a", true, false);
    assert_eq!(frames(&mut game), [1, 2]);
    Animator::stop(&mut game.world, animator);
    assert_eq!(frames(&mut game), [0, 0]);
    play(&mut game, "a", false, true);
    assert_eq!(frames(&mut game), [2, 1, 0, 0], "a stopped clip begins afresh, also backwards");
}

#[test]
fn left_over_time_carries_on_and_no_frames_event_is_skipped() {
    let frame = |event: &str| json!({ "image": "assets/sheet.png", "duration": 0.004, "event": event });
    let mut game = animated(json!([frame(""), frame("step"), frame(""), frame(""), frame("")])).play();
    assert_eq!((game.wait(60).count("step"), game.state::<Animator>("it").frame), (50, 0));
}

#[test]
fn a_frame_switches_a_hitbox_on() {
    let swing = json!(["assets/sheet.png", { "image": "assets/sheet.png", "collider": "blade" }, "assets/sheet.png"]);
    let level = animated(swing).with(trigger("blade", [0, 0, 9, 9]).set(json!({ "parent": "it" })));
    let mut game = level.with(ledge_tests::solid("dummy", [5, 5, 9, 9])).play();
    assert_eq!((game.wait(17).when("trigger_enter"), game.when("trigger_exit")), (vec![6], vec![12]));
}

#[test]
fn a_collider_is_measured_from_the_sprite_once() {
    let animator =
        json!({ "animations": { "a": [{ "image": "assets/sheet.png", "region": [0, 0, 5, 7] }, "assets/sheet.png"] } });
    let level = animated(strip(1)).change("it", |it| it.with("Animator", animator).with("BoxCollider2D", json!({})));
    let seen = level.play().wait(7).seen("it");
    assert_eq!((seen.right, seen.bottom), (5.0, 7.0));
}

fn hero(clips: &[&str], controller: Value) -> Level {
    let clips: serde_json::Map<_, _> = clips.iter().map(|name| ((*name).into(), strip(2))).collect();
    with_sheet(plain(controller)).player("Animator", json!({ "animations": clips }))
}

#[test]
fn the_controller_plays_the_clip_for_what_it_does() {
    let clips = ["idle", "walk_left", "walk_right", "leap", "fall", "dash"];
    let mut game = hero(&clips, json!({ "dash_speed": 300, "anim_map": { "jump": "leap" } })).play();
    let moves = [("", 1), ("left", 1), ("right", 1), ("jump", 1), ("jump", 50), ("dash", 1), ("", 60)];
    let shown = moves.map(|(held, ticks)| clip(game.hold(held, ticks), "player").to_owned());
    assert_eq!(shown[..6], clips);
    assert_eq!(shown[6], "idle");
}

#[test]
fn a_missing_clip_borrows_a_similar_one_and_the_player_turns() {
    let mut game = hero(&["idle", "run", "jump"], json!({})).play();
    assert_eq!(clip(game.hold("left", 1), "player"), "run");
    assert_eq!(clip(game.hold("jump", 50), "player"), "jump");
    assert!(game.world.faces_left(game.object("player")));

    let mut above = hero(&["walk_up", "walk_down"], json!({ "movement_type": "top_down" })).play();
    assert_eq!(clip(above.hold("up", 1), "player"), "walk_up");
    assert_eq!(clip(above.hold("down", 1), "player"), "walk_down");
}

#[test]
fn play_once_outranks_the_controller_until_it_finishes() {
    let mut game = hero(&["idle", "attack"], json!({})).play();
    let animator = game.part("player");
    Animator::play_once(&mut game.world, animator, "attack");
    assert_eq!(clip(game.hold("right", 12), "player"), "attack");
    assert_eq!(clip(game.wait(1), "player"), "idle");

    Animator::play_once(&mut game.world, animator, "attack");
    Animator::play(&mut game.world, animator, "attack", true, false);
    assert_eq!(clip(game.wait(30), "player"), "idle", "a clip made to loop cannot lock the controller out");
}

#[test]
fn code_can_choose_the_animation() {
    let mut game = hero(&["idle", "run", "sleep"], json!({})).play();
    let controller = game.part::<PlayerController>("player");
    game.world.state_mut(controller).hooks.animation = Some("sleep".into());
    assert_eq!(clip(game.hold("right", 30), "player"), "sleep");
    game.world.state_mut(controller).hooks.animation = None;
    assert_eq!(clip(game.hold("right", 1), "player"), "run");
}
