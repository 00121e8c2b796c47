//! Making a game's parts with the mouse: prefabs by themselves, variables, menus and scripts' fields.

use egui::Key;
use ledge_engine::project::Edit;
use ledge_tests::{Level, TestEditor, level, object};
use ledge_tools::editing::{files, objects};
use serde_json::json;

fn room() -> Level {
    level! { "P...." "#####" }
}

#[test]
fn a_prefab_is_edited_in_a_tab_of_its_own_and_its_instances_follow() {
    let lamp = object("lamp").at(4, 0).with("SpriteRenderer", json!({ "size": [8, 8] }));
    let level =
        room().prefab("lamp", [lamp]).with(object("one").at(40, 0).set(json!({ "prefab": "prefabs/lamp.json" })));
    let mut editor = TestEditor::open(&level);
    editor.context("prefabs/lamp.json", "Edit the prefab").frames(2).press(Key::ArrowDown);
    assert_eq!(editor.value("lamp", "position"), json!([4, 1]));
    let flame = objects::add(editor.session(), "Add", Default::default(), [10.0, 1.0].into()).unwrap();
    editor.session().end_gesture();
    assert_eq!(editor.press(Key::F5).session().scene_name(), "main");
    let world = editor.session().world();
    assert_eq!(world.position(world.find_id(&format!("one/{flame}")).unwrap()).to_array(), [46.0, 0.0]);
    assert!(editor.press(Key::F5).session().shows_prefab());
    editor.click("Scene main").ctrl(Key::Z);
    assert_eq!((editor.session().shows_prefab(), editor.session().world().objects().len()), (true, 1));
    assert!(editor.ctrl(Key::S).on_disk("prefabs/lamp.json").contains("[4, 1]"));
    editor.session().edit("Delete", [Edit::File("prefabs/lamp.json".into(), None)]);
    assert_eq!(editor.frames(2).session().tabs, ["main"]);
}

#[test]
fn a_variable_is_declared_saved_and_given_a_value_for_runs_only() {
    let mut editor = TestEditor::open(&room());
    editor.click("Variables panel").click("A new variable").enter("best time");
    editor.click("First value of best_time").ctrl(Key::A).enter("7");
    editor.click("Test value of best_time").ctrl(Key::A).enter("3");
    assert_eq!(editor.press(Key::F5).session().world().variable("best_time").unwrap().to_json().unwrap(), 3);
    let project = editor.session().content().project.clone();
    assert_eq!(
        (json!(project.variables), project.saved_variables),
        (json!({ "best_time": 7 }), vec!["best_time".into()])
    );
    assert!(editor.click("Remove best_time").session().content().project.saved_variables.is_empty());
}

#[test]
fn a_scripts_object_field_is_picked_from_a_list_and_follows_a_copy() {
    let level =
        room().with(object("gate")).with(object("lever")).script("lever", "fn fields() { #{ opens: object_field() } }");
    let mut editor = TestEditor::open(&level);
    editor.click("Object lever").click("Opens").choose("gate");
    assert_eq!(editor.value("lever.Script", "fields"), json!({ "opens": { "object": "gate" } }));
    editor.session().selection.insert("gate".into());
    objects::duplicate_selection(editor.session());
    let copies = editor.selection();
    let opened: Vec<_> =
        copies.iter().map(|id| editor.value(&format!("{id}.Script"), "fields")["opens"]["object"].clone()).collect();
    assert!(opened.iter().any(|id| copies.iter().any(|copy| id == copy)), "{opened:?}");
}

#[test]
fn an_anchored_object_is_moved_from_its_anchor() {
    let hud = object("hud").at(-20, 4).set(json!({ "screen_anchor": "topright" })).with("Text", json!({}));
    let mut editor = TestEditor::open(
        &room().with(hud).with(object("camera").with("Camera", json!({ "target": "player", "zoom": 1 }))),
    );
    let world = editor.session().world();
    assert_eq!(
        world.position(world.find_id("hud").unwrap()) - world.camera_view(1.0).top_left.round(),
        [1260.0, 4.0].into()
    );
    assert_eq!(editor.click("Object hud").press(Key::ArrowLeft).value("hud", "position"), json!([-21, 4]));
}

#[test]
fn a_game_that_starts_on_a_title_opens_on_its_first_level() {
    let folder = ledge_tests::repository().join("projects/tindertail");
    let document = ledge_engine::Document::open(&folder, ledge_engine::Registry::standard()).unwrap();
    let session = ledge_tools::session::Session::new(document);
    assert_eq!((session.scene_name(), &session.tabs[0][..]), ("1-bumble-brook", "title"));
}

#[test]
fn a_new_scene_of_a_template_is_a_room_to_play_in_and_prefabs_land_on_its_floor() {
    let mut editor = TestEditor::with(|folder| ledge_tools::templates::Template::Platformer.create(folder).unwrap());
    files::add_scene(editor.session(), "two", false).unwrap();
    let ids: Vec<_> = editor.session().document().file("scenes/two.json").unwrap().objects.keys().cloned().collect();
    assert_eq!(ids, ["backdrop".into(), "decor".into(), "level".into()]);

    editor.frames(2).look_at(200.0, 180.0);
    editor.click("Level panel").press(Key::B).click("prefabs/enemy.json").click_world(200.0, 183.0).press(Key::Escape);
    let placed = editor.selection().remove(0);
    assert_eq!(editor.value(&placed, "position"), json!([200, 192]));
    assert!(!editor.workspace().tools.is_for_tiles());

    let world = editor.click("Play").frames(30).session().world();
    assert_eq!(world.position(world.find_id("player").unwrap()).to_array(), [40.0, 192.0]);
}
