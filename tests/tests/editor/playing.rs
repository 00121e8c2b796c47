//! Playing in the editor, and editing while the game runs.

use egui::{Event, Key, PointerButton::Primary};
use glam::DVec2;
use ledge_engine::components::Rigidbody2D;
use ledge_tests::{Desk, assert_near, level, thing, trigger};
use serde_json::json;

use crate::room;

fn player(desk: &mut Desk) -> (DVec2, DVec2) {
    let world = desk.session().world();
    let player = world.find_id("player").unwrap();
    (world.position(player), world.state(world.get::<Rigidbody2D>(player).unwrap()).velocity)
}

#[test]
fn gravity_changed_in_mid_air_acts_on_the_next_tick_stays_and_can_be_undone() {
    let mut desk = Desk::open(&room());
    desk.click("Object player").click("Play").key(Key::Space, Key::Space, true).frames(3).press(Key::F9);
    let before = player(&mut desk).1.y;
    assert!(before < 0.0 && desk.shows("Velocity now"));
    desk.click("Gravity").enter("6000").click("Step");
    assert_near!(player(&mut desk).1.y - before, 100.0);
    assert_eq!(desk.click("Stop").value("player.Rigidbody2D", "gravity"), 6000);
    assert_eq!(desk.value("player", "position"), json!([0.0, 2.0]));
    assert_eq!(desk.ctrl(Key::Z).value("player.Rigidbody2D", "gravity"), 900);
}

#[test]
fn what_the_game_does_never_reaches_the_document() {
    let source = "fn on_trigger_enter(me, other) { me.destroy(); log_info(\"got one\"); }";
    let coins =
        ["a", "b", "c"].into_iter().zip(1..).map(|(id, place)| trigger(id, [place * 20, 4, 4, 4]).running("coin"));
    let mut desk = Desk::open(&room().file("scripts/coin.rhai", source).with_all(coins));
    desk.press(Key::F1).press(Key::F5).key(Key::D, Key::D, true).frames(45);
    assert_eq!(desk.session().world().objects().len(), 2);
    assert!(desk.shows("×3 [scripts/coin.rhai] got one") && desk.shows("main, 2 objects"));
    assert!(!desk.click("Show information").shows("got one"));
    let session = desk.press(Key::F5).session();
    assert_eq!(
        (session.world().objects().len(), session.undo_history().done().len(), session.document().unsaved().len()),
        (5, 0, 0)
    );
}

#[test]
fn in_play_only_the_game_reacts_to_keys_by_their_place_and_losing_focus_lets_go() {
    let mut desk = Desk::open(&room());
    desk.click("Object player").click("Play").press(Key::Tab).press(Key::Delete).press(Key::ArrowUp).press(Key::B);
    // On an AZERTY keyboard, the key in A's place types Q.
    assert_eq!(player(desk.key(Key::Q, Key::A, true).frames(2)).1.x, -120.0);
    desk.harness.event(Event::WindowFocused(false));
    assert_eq!(player(desk.frames(3)).1.x, 0.0);
    assert!(player(desk.press(Key::Space)).1.y < 0.0);
    assert!(
        desk.session().play.is_some()
            && desk.session().undo_history().done().len() == 0
            && !desk.workspace().tools.is_for_tiles()
    );
}

#[test]
fn a_wall_painted_in_play_blocks_at_once_and_dragging_the_player_lasts_for_the_run() {
    let mut desk = Desk::open(&room());
    desk.press(Key::F5).click("Free camera").look_at(0.0, 0.0);
    desk.click("Brush").stroke(&[[3, 0]], Primary).key(Key::D, Key::D, true).frames(40).key(Key::D, Key::D, false);
    assert_eq!(player(&mut desk).0.x, 36.0);
    desk.click("Select").drag_world([40.0, 8.0], [100.0, 8.0]).frames(20);
    assert_eq!(player(&mut desk).0, DVec2::new(96.0, 2.0));
    assert_eq!((desk.press(Key::F5).grid().count(), desk.value("player", "position")), (11, json!([0.0, 2.0])));
}

#[test]
fn f6_starts_under_the_pointer_and_speed_scales_time() {
    let mut desk = Desk::open(&room());
    let at = desk.screen(100.0, 16.0);
    desk.point(at);
    assert_eq!(player(desk.frames(1).press(Key::F6)).0, DVec2::new(94.0, 2.0));
    let before = desk.click("Speed").choose("2×").session().world().tick();
    assert!(matches!(desk.frames(30).session().world().tick() - before, 59..=61));
}

#[test]
fn tuning_writes_to_the_prefab_unless_told_this_one_only() {
    let hero = thing("hero")
        .with("BoxCollider2D", json!({ "size": [8, 8] }))
        .with("Rigidbody2D", json!({}))
        .with("PlayerController", json!({ "movement_type": "platformer" }));
    let instance = || level! { "####" }.with(thing("p").set(json!({ "prefab": "prefabs/hero.json" })));
    let mut desk = Desk::open(&instance().scene("cave", instance()).prefab("hero", [hero]));
    let slider = desk.click("Tuning panel").rect("Gravity");
    let shared = desk.click_at(slider.center(), Primary).value("p.Rigidbody2D", "gravity");
    assert_near!(shared.as_f64().unwrap(), 1500.0, 100.0);
    assert_ne!(
        desk.click("This one only").click_at(slider.lerp_inside([0.9, 0.5]), Primary).value("p.Rigidbody2D", "gravity"),
        shared
    );
    desk.session().open_scene("cave");
    assert_eq!(desk.value("p.Rigidbody2D", "gravity"), shared);
}

#[test]
fn edits_go_to_the_scene_that_is_playing() {
    let exit = trigger("exit", [20, 0, 8, 16]).with("SceneExit", json!({ "scene": "cave", "fade": false }));
    let mut desk = Desk::open(&room().with(exit).scene("cave", room()));
    desk.press(Key::F5).key(Key::D, Key::D, true).frames(12).click("Free camera").look_at(0.0, 0.0);
    desk.click("Brush").stroke(&[[0, 4]], Primary).press(Key::F5);
    assert_eq!(desk.session().scene_name(), "main");
    assert_eq!(desk.session().document().unsaved(), ["scenes/cave.json"]);
}

#[test]
fn the_collider_table_names_overlaps_and_a_click_selects() {
    let mut desk = Desk::open(&room().with(trigger("zone", [0, 0, 8, 8]).set(json!({ "name": "Puddle" }))));
    let kind = desk.press(Key::F2).rect("trigger");
    assert_eq!(egui_kittest::kittest::Queryable::query_all_by_label(&desk.harness, "Puddle").count(), 2);
    assert_eq!(desk.click_at(kind.center(), Primary).selection(), ["zone"]);
    assert!(!desk.press(Key::F2).shows("Overlaps"));
}

#[test]
fn quit_on_the_death_screen_stops_play() {
    let mut desk = Desk::open(&level! { "P^" "##" });
    desk.press(Key::F5).key(Key::D, Key::D, true).frames(20);
    let quit = desk.session().world().buttons()[1].rect;
    let at = ledge_engine::math::vector(quit.center());
    assert!(desk.session().world().death_screen().is_some());
    assert!(desk.click_world(at.x, at.y).session().play.is_none());
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut desk = Desk::open(&room());
    desk.click("Object player").press(Key::F5).press(Key::F5).frames(60);
    desk.wait_until("a frame that asks for no other", |desk| !desk.harness.ctx.has_requested_repaint());
    assert!(desk.harness.run() <= 3, "only the end of a check of the project may wake it");
}
