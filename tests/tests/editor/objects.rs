//! Selecting, moving, parenting and copying objects, their handles, and prefabs.

use egui::{Key, Modifiers, vec2};
use ledge_tests::{Level, TestEditor, object, solid};
use ledge_tools::editing::prefabs;
use serde_json::json;

use crate::room;

fn boxes() -> Level {
    let block = |id, x| object(id).at(x, 64).with("SpriteRenderer", json!({ "size": [32, 32] }));
    room().with(block("a", 0)).with(block("b", 64))
}

#[test]
fn a_drag_snaps_unless_ctrl_is_held_and_arrows_nudge() {
    let mut editor = TestEditor::open(&boxes());
    assert_eq!(editor.drag_world([10.0, 70.0], [23.0, 100.0]).value("a", "position"), json!([16, 96]));
    editor.holding(Modifiers::COMMAND, |editor| editor.drag_world([20.0, 100.0], [25.0, 103.0]));
    assert_eq!(editor.value("a", "position"), json!([21, 99]));
    editor.press(Key::ArrowLeft).holding(Modifiers::SHIFT, |editor| editor.press(Key::ArrowDown));
    assert_eq!(editor.value("a", "position"), json!([20, 115]));
}

#[test]
fn a_drag_that_ends_where_it_began_leaves_no_undo_step() {
    let mut editor = TestEditor::open(&boxes());
    let points = [10.0, 50.0, 10.0].map(|x| editor.screen(x, 70.0));
    editor.drag_through(&points, egui::PointerButton::Primary);
    assert_eq!(editor.session().undo_history().done().len(), 0);
}

#[test]
fn a_box_selects_what_is_neither_locked_nor_hidden_and_they_move_together() {
    let mut editor = TestEditor::open(&boxes());
    assert_eq!(editor.drag_world([-20.0, 50.0], [120.0, 120.0]).selection(), ["a", "b"]);
    assert_eq!(editor.drag_world([10.0, 70.0], [10.0, 86.0]).value("b", "position"), json!([64, 80]));
    assert_eq!(editor.click("Lock a").drag_world([-20.0, 50.0], [120.0, 120.0]).selection(), ["b"]);
    assert_eq!(editor.click("Hide b").drag_world([-20.0, 50.0], [120.0, 120.0]).selection(), [""; 0]);
}

#[test]
fn the_list_adds_renames_duplicates_searches_and_deletes() {
    let mut editor = TestEditor::open(&room());
    editor.click("Add an object").choose("Platform").context("Object Platform", "Rename").enter("Shelf");
    let first = editor.selection();
    assert_eq!(editor.value(&first[0], "name"), "Shelf");
    assert_ne!(editor.ctrl(Key::D).selection(), first);
    assert_eq!(editor.session().world().objects().len(), 4);
    editor.click("Search objects").enter("shel");
    assert!(editor.shows("Object Shelf") && !editor.shows("Object player"));
    assert_eq!(editor.click("Delete").session().world().objects().len(), 3);
}

#[test]
fn dragging_in_the_list_parents_without_moving_and_a_copy_keeps_the_family() {
    let mut editor = TestEditor::open(&boxes());
    editor.drag(editor.rect("Object b").center(), editor.rect("Object a").center());
    assert_eq!([editor.value("b", "parent"), editor.value("b", "position")], [json!("a"), json!([64, 0])]);
    let text = editor.click("Object a").copy();
    let copy = editor.paste(&text, 0.0, 160.0).selection().remove(0);
    let world = editor.session().world();
    let places: Vec<_> =
        world.family(world.find_id(&copy).unwrap()).iter().map(|member| world.position(*member).to_array()).collect();
    assert_eq!(places, [[0.0, 160.0], [64.0, 160.0]]);
}

#[test]
fn handles_scale_rotate_and_resize_a_collider() {
    let mut editor = TestEditor::open(&boxes().with(solid("wall", [0, 160, 32, 32])));
    let corner = editor.click_world(10.0, 70.0).screen(32.0, 96.0) + vec2(5.0, 5.0);
    assert_eq!(editor.drag(corner, corner + vec2(64.0, 0.0)).value("a", "scale"), json!([2, 1]));
    let (origin, grip) = (editor.screen(0.0, 64.0), editor.screen(32.0, 64.0) - vec2(0.0, 18.0));
    assert_eq!(editor.drag(grip, origin - (grip - origin).rot90()).value("a", "rotation"), 90);
    editor.click_world(10.0, 170.0).click("Collider handles").drag_world([0.0, 176.0], [-10.0, 176.0]);
    assert_eq!(
        ["size", "offset"].map(|field| editor.value("wall.BoxCollider2D", field)),
        [json!([42, 32]), json!([-10, 0])]
    );
}

#[test]
fn waypoints_are_dragged_and_added() {
    let mut editor = TestEditor::open(&boxes().change("a", |a| a.with("PathMover", json!({ "waypoints": [[0, 80]] }))));
    editor.click_world(10.0, 70.0).drag_world([0.0, 144.0], [16.0, 160.0]).drag_world([26.0, 150.0], [96.0, 160.0]);
    assert_eq!(editor.value("a.PathMover", "waypoints"), json!([[16, 96], [96, 96]]));
}

#[test]
fn a_prefab_is_made_placed_overridden_and_applied() {
    let mut editor = TestEditor::open(&boxes());
    editor.click("Object a").click("Edit").choose("Make a prefab…").enter("block");
    let second = editor.click("prefabs/block.json").click_world(0.0, 160.0).selection().remove(0);
    assert_eq!(editor.press(Key::Escape).value(&second, "position"), json!([0, 160]));
    let flips =
        |editor: &mut TestEditor| ["a", &second].map(|id| editor.value(&format!("{id}.SpriteRenderer"), "flip_x"));
    assert_eq!(flips(editor.click("Flip x")), [false, true]);
    assert_eq!(flips(editor.click("Revert flip_x to the prefab's")), [false, false]);
    assert_eq!(flips(editor.click("Flip x").click("Apply")), [true, true]);
    assert_eq!(flips(editor.click("Flip x").click("Revert")), [true, true]);
    assert!(editor.ctrl(Key::S).on_disk("prefabs/block.json").contains(r#""flip_x": true"#));
}

#[test]
fn a_prefab_of_several_keeps_their_places_and_the_links_to_them() {
    let mut editor = TestEditor::open(&boxes().with(object("camera").with("Camera", json!({ "target": "b" }))));
    editor.session().selection = ["a".into(), "b".into()].into();
    prefabs::make_prefab(editor.session(), "pair").unwrap();
    let target = editor.value("camera.Camera", "target");
    let world = editor.session().world();
    assert_eq!(world.position(world.find_id(target.as_str().unwrap()).unwrap()).to_array(), [64.0, 64.0]);
}

#[test]
fn a_prefab_gains_and_loses_children_and_an_instance_is_unpacked() {
    let instance = |id, x| object(id).at(x, 0).set(json!({ "prefab": "prefabs/pot.json" }));
    let mut editor = TestEditor::open(
        &boxes()
            .prefab("pot", [object("pot")])
            .with(instance("p", 0).set(json!({ "name": "P" })))
            .with(instance("q", 100)),
    );
    editor.drag(editor.rect("Object a").center(), editor.rect("Object P").center()).click("Object P").click("Apply");
    let place = |editor: &mut TestEditor, id| {
        editor.session().world().find_id(id).map(|part| editor.session().world().position(part).to_array())
    };
    assert_eq!(place(&mut editor, "q/a"), Some([100.0, 64.0]));
    editor.click("More for the instance").choose("Unpack").session().select("q/a");
    editor.frames(2).click("Remove from the prefab");
    assert_eq!([place(&mut editor, "p/a"), place(&mut editor, "q/a")], [Some([0.0, 64.0]), None]);
}

#[test]
fn parenting_an_instance_overrides_nothing_and_keys_leave_an_unseen_level_alone() {
    let level = boxes()
        .prefab("pot", [object("pot")])
        .with(object("p").set(json!({ "prefab": "prefabs/pot.json", "name": "P" })));
    let mut editor = TestEditor::open(&level);
    editor.drag(editor.rect("Object P").center(), editor.rect("Object a").center());
    editor.click("Animation panel").press(Key::ArrowRight).press(Key::Delete);
    assert!(!prefabs::has_overrides(&prefabs::instance_of(editor.session(), "p").unwrap().1));
    assert_eq!(editor.value("p", "position"), json!([0, -64]));
}

#[test]
fn what_every_scene_has_is_not_swept_along_and_its_player_moves_its_spawn_cell() {
    let mut editor = TestEditor::with(|folder| ledge_tools::templates::Template::Platformer.create(folder).unwrap());
    editor.ctrl(Key::A).press(Key::ArrowRight).ctrl(Key::N).enter("cave").look_at(60.0, 160.0);
    editor.drag_world([40.0, 186.0], [88.0, 138.0]);
    assert_eq!(editor.session().document().unsaved(), ["scenes/cave.json", "scenes/main.json"]);
    assert_eq!(editor.grid().find_terrain(ledge_engine::tiles::blockout::SPAWN), Some(glam::IVec2::new(5, 8)));
}

#[test]
fn a_circle_is_picked_and_resized_by_its_rim() {
    let mut editor = TestEditor::open(&room().with(object("ring").at(0, 160).with("CircleCollider2D", json!({}))));
    editor.click_world(8.0, 168.0).click("Drag its rim").drag_world([16.0, 160.0], [40.0, 160.0]);
    editor.drag_world([0.0, 160.0], [0.0, 140.0]);
    assert_eq!(["radius", "offset"].map(|it| editor.value("ring.CircleCollider2D", it)), [json!(40), json!([0, -20])]);
}
