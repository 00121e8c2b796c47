//! Playing in the editor, and editing while the game runs.

use egui::{Event, Key, PointerButton::Primary};
use glam::DVec2;
use ledge_engine::{components::Rigidbody2D, game::menus};
use ledge_tests::{TestEditor, assert_near, level, object, trigger};
use serde_json::json;

use crate::room;

fn player(editor: &mut TestEditor) -> (DVec2, DVec2) {
    let world = editor.session().world();
    let player = world.find_id("player").unwrap();
    (world.position(player), world.state(world.get::<Rigidbody2D>(player).unwrap()).velocity)
}

#[test]
fn gravity_changed_in_mid_air_acts_on_the_next_tick_stays_and_can_be_undone() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").click("Play").key(Key::Space, Key::Space, true).frames(3).press(Key::F9);
    let before = player(&mut editor).1.y;
    assert!(before < 0.0 && editor.shows("Velocity now"));
    editor.click("Gravity").enter("6000").click("Step");
    assert_near!(player(&mut editor).1.y - before, 100.0);
    assert_eq!(editor.click("Stop").value("player.Rigidbody2D", "gravity"), 6000);
    assert_eq!(editor.value("player", "position"), json!([0.0, 2.0]));
    assert_eq!(editor.ctrl(Key::Z).value("player.Rigidbody2D", "gravity"), 900);
}

#[test]
fn an_arrow_pressed_just_as_play_begins_leaves_the_keyboard_with_the_game() {
    for frames_later in 0..3 {
        let mut editor = TestEditor::open(&room());
        let play = editor.click("Object player").click("Search objects").rect("Play").center();
        editor.point(play);
        editor.button(play, Primary, true);
        editor.button(play, Primary, false);
        editor.frames(frames_later).key(Key::ArrowRight, Key::ArrowRight, true).frames(10);
        assert_eq!(player(&mut editor).1.x, 120.0, "{frames_later} frames later");
    }
}

#[test]
fn what_the_game_does_never_reaches_the_document() {
    let source = "fn on_trigger_enter(me, other) { me.destroy(); log_info(\"got one\"); }";
    let coins =
        ["a", "b", "c"].into_iter().zip(1..).map(|(id, place)| trigger(id, [place * 20, 4, 4, 4]).running("coin"));
    let mut editor = TestEditor::open(&room().file("scripts/coin.rhai", source).with_all(coins));
    editor.press(Key::F1).press(Key::F5).key(Key::D, Key::D, true).frames(45);
    assert_eq!(editor.session().world().objects().len(), 2);
    assert!(editor.shows("×3 [scripts/coin.rhai] got one") && editor.shows("main, 2 objects"));
    assert!(!editor.click("Show information").shows("got one"));
    let session = editor.press(Key::F5).session();
    assert_eq!(
        (session.world().objects().len(), session.undo_history().done().len(), session.document().unsaved().len()),
        (5, 0, 0)
    );
}

#[test]
fn in_play_only_the_game_reacts_to_keys_by_their_place_and_losing_focus_lets_go() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").click("Play").press(Key::Tab).press(Key::Delete).press(Key::ArrowUp).press(Key::B);
    // On an AZERTY keyboard, the key in A's place types Q.
    assert_eq!(player(editor.key(Key::Q, Key::A, true).frames(2)).1.x, -120.0);
    editor.harness.event(Event::WindowFocused(false));
    assert_eq!(player(editor.frames(3)).1.x, 0.0);
    assert!(player(editor.press(Key::Space)).1.y < 0.0);
    assert!(
        editor.session().play.is_some()
            && editor.session().undo_history().done().len() == 0
            && !editor.workspace().tools.is_for_tiles()
    );
}

#[test]
fn a_wall_painted_in_play_blocks_at_once_and_dragging_the_player_lasts_for_the_run() {
    let mut editor = TestEditor::open(&room());
    editor.press(Key::F5).click("Free camera").look_at(0.0, 0.0);
    editor.click("Brush").stroke(&[[3, 0]], Primary).key(Key::D, Key::D, true).frames(40).key(Key::D, Key::D, false);
    assert_eq!(player(&mut editor).0.x, 36.0);
    editor.click("Select").drag_world([40.0, 8.0], [100.0, 8.0]).frames(20);
    assert_eq!(player(&mut editor).0, DVec2::new(96.0, 2.0));
    assert_eq!((editor.press(Key::F5).grid().count(), editor.value("player", "position")), (11, json!([0.0, 2.0])));
}

#[test]
fn f6_starts_under_the_pointer_and_speed_scales_time() {
    let mut editor = TestEditor::open(&room());
    let at = editor.screen(100.0, 16.0);
    editor.point(at);
    assert_eq!(player(editor.frames(1).press(Key::F6)).0, DVec2::new(94.0, 2.0));
    let before = editor.click("Speed").choose("2×").session().world().tick();
    assert!(matches!(editor.frames(30).session().world().tick() - before, 59..=61));
}

#[test]
fn tuning_writes_to_the_prefab_unless_told_this_one_only() {
    let hero = object("hero")
        .with("BoxCollider2D", json!({ "size": [8, 8] }))
        .with("Rigidbody2D", json!({}))
        .with("PlayerController", json!({ "movement_type": "platformer" }));
    let instance = || level! { "####" }.with(object("p").set(json!({ "prefab": "prefabs/hero.json" })));
    let mut editor = TestEditor::open(&instance().scene("cave", instance()).prefab("hero", [hero]));
    let slider = editor.click("Tuning panel").rect("Gravity");
    let shared = editor.click_at(slider.center(), Primary).value("p.Rigidbody2D", "gravity");
    assert_near!(shared.as_f64().unwrap(), 1500.0, 100.0);
    assert_ne!(
        editor
            .click("This one only")
            .click_at(slider.lerp_inside([0.9, 0.5]), Primary)
            .value("p.Rigidbody2D", "gravity"),
        shared
    );
    editor.session().open_scene("cave");
    assert_eq!(editor.value("p.Rigidbody2D", "gravity"), shared);
}

#[test]
fn edits_go_to_the_scene_that_is_playing() {
    let exit = trigger("exit", [20, 0, 8, 16]).with("SceneExit", json!({ "scene": "cave", "fade": false }));
    let mut editor = TestEditor::open(&room().with(exit).scene("cave", room()));
    editor.press(Key::F5).key(Key::D, Key::D, true).frames(12).click("Free camera").look_at(0.0, 0.0);
    editor.click("Brush").stroke(&[[0, 4]], Primary).press(Key::F5);
    assert_eq!(editor.session().scene_name(), "main");
    assert_eq!(editor.session().document().unsaved(), ["scenes/cave.json"]);
}

#[test]
fn the_collider_table_names_overlaps_and_a_click_selects() {
    let mut editor = TestEditor::open(&room().with(trigger("zone", [0, 0, 8, 8]).set(json!({ "name": "Puddle" }))));
    let kind = editor.press(Key::F2).rect("trigger");
    assert_eq!(egui_kittest::kittest::Queryable::query_all_by_label(&editor.harness, "Puddle").count(), 2);
    assert_eq!(editor.click_at(kind.center(), Primary).selection(), ["zone"]);
    assert!(!editor.press(Key::F2).shows("Overlaps"));
}

#[test]
fn quit_on_the_death_screen_stops_play() {
    let mut editor = TestEditor::open(&level! { "P^" "##" });
    editor.press(Key::F5).key(Key::D, Key::D, true).frames(20);
    let quit = menus::buttons(editor.session().world())[1].rect;
    let at = ledge_engine::math::vector(quit.center());
    assert!(editor.session().world().is_player_dead());
    assert!(editor.click_world(at.x, at.y).session().play.is_none());
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut editor = TestEditor::open(&room());
    editor.click("Object player").press(Key::F5).press(Key::F5).frames(60);
    editor.wait_until("a frame that asks for no other", |editor| !editor.harness.ctx.has_requested_repaint());
    assert!(editor.harness.run() <= 3, "only the end of a check of the project may wake it");
}

#[test]
fn a_mouse_button_that_the_game_uses_is_held_for_it() {
    let mut editor = TestEditor::open(&room().project(json!({ "actions": { "right": ["MouseRight"] } })));
    let at = editor.press(Key::F5).screen(60.0, 8.0);
    editor.point(at);
    editor.button(at, egui::PointerButton::Secondary, true);
    assert!(player(editor.frames(5)).1.x > 0.0);
    editor.button(at, egui::PointerButton::Secondary, false);
    assert_eq!(player(editor.frames(5)).1.x, 0.0);
}
