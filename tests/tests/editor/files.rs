//! Projects, scenes, assets and the world view.

use egui::Key;
use egui_kittest::kittest::Queryable;
use ledge_engine::{Document, Registry};
use ledge_tests::{Level, TestEditor, object, png, trigger};
use ledge_tools::{
    editing::{files, renaming},
    templates::{Sample, Template},
};
use serde_json::json;

use crate::room;

fn with_sprite() -> Level {
    let sprite = |id| {
        object(id)
            .with("SpriteRenderer", json!({ "sprite": "assets/a.png" }))
            .with("Text", json!({ "text": "assets/a.png" }))
    };
    room().file("assets/a.png", png(4, 4, |_, _| [255; 4])).with(sprite("a")).prefab("pot", [sprite("pot")])
}

#[test]
fn a_new_project_in_a_folder_of_any_name_plays_at_once_and_is_listed_as_recent() {
    let mut editor = TestEditor::welcome();
    let folder = editor.path("Jeux été/日本語");
    editor.click("New project").enter(&folder.display().to_string()).press(Key::F5).frames(30);
    assert_eq!(editor.session().content().project.name, "日本語");
    assert!(editor.session().world().tick() > 20 && editor.session().messages.log.entries().count() == 0);
    assert_eq!(
        editor.click("File").choose("Close project").click("日本語").session().document().folder(),
        Some(&*folder)
    );
}

#[test]
fn every_template_and_sample_is_free_of_problems() {
    let home = tempfile::tempdir().unwrap();
    let folders: Vec<_> = (0..3 + Sample::all().count()).map(|index| home.path().join(index.to_string())).collect();
    [Template::Platformer, Template::TopDown, Template::Empty]
        .iter()
        .zip(&folders)
        .for_each(|(template, folder)| template.create(folder).unwrap());
    Sample::all().zip(&folders[3..]).for_each(|(sample, folder)| sample.copy_to(folder).unwrap());
    for folder in &folders {
        assert_eq!(Document::open(folder, Registry::standard()).unwrap().check(), []);
    }
}

#[test]
fn opening_a_wrong_path_says_why_and_keeps_the_project() {
    let mut editor = TestEditor::open(&room());
    let nowhere = editor.path("nowhere");
    assert!(editor.ctrl(Key::O).enter(&nowhere.display().to_string()).shows("no such project folder"));
    assert!(editor.press(Key::Escape).session().object("player").is_some());
}

#[test]
fn renaming_a_scene_takes_exits_and_the_start_along_and_can_be_undone_after_saving() {
    let cave = room().with(trigger("exit", [90, 0, 8, 8]).with("SceneExit", json!({ "scene": "main" })));
    let mut editor = TestEditor::open(&room().scene("cave", cave));
    assert!(editor.context("Scene main", "Rename scene…").enter("Cave").shows("is there already"));
    editor.frames(2).enter("meadow").ctrl(Key::S);
    assert!(editor.on_disk("scenes/cave.json").contains("meadow") && editor.on_disk("project.json").contains("meadow"));
    assert!(editor.path("scenes/meadow.json").exists() && !editor.path("scenes/main.json").exists());
    editor.ctrl(Key::Z).ctrl(Key::S);
    assert!(!editor.path("scenes/meadow.json").exists() && editor.on_disk("scenes/main.json").contains("player"));
    assert_eq!(
        (editor.session().scene_name().to_owned(), editor.session().document().check()),
        ("main".into(), vec![])
    );
}

#[test]
fn scenes_are_made_duplicated_saved_as_and_deleted() {
    let mut editor = TestEditor::open(&room());
    editor
        .ctrl(Key::N)
        .enter("cave")
        .click("Scene")
        .choose("Duplicate scene…")
        .enter("copy")
        .click("Scene")
        .choose("Delete scene");
    assert_eq!(editor.session().content().scene_names().collect::<Vec<_>>(), ["cave", "main"]);
    let original = editor.on_disk("scenes/main.json");
    editor
        .click("Scene main")
        .click("Object player")
        .press(Key::Delete)
        .click("Scene")
        .choose("Save scene as…")
        .enter("bare")
        .ctrl(Key::S);
    assert!(
        editor.on_disk("scenes/bare.json").contains("Tilemap")
            && !editor.on_disk("scenes/bare.json").contains("player")
    );
    assert_eq!(editor.on_disk("scenes/main.json"), original);
}

#[test]
fn moving_an_image_updates_every_reference_and_no_text() {
    let mut editor = TestEditor::open(&with_sprite());
    editor.context("assets/a.png", "Rename or move…").enter("assets/props/b.png").ctrl(Key::S);
    assert!(editor.path("assets/props/b.png").exists() && !editor.path("assets/a.png").exists());
    assert_eq!((editor.session().document().check(), editor.value("a.Text", "text")), (vec![], json!("assets/a.png")));
}

#[test]
fn an_image_moved_outside_keeps_its_references_and_can_be_relinked() {
    let mut editor = TestEditor::open(&with_sprite());
    std::fs::rename(editor.path("assets/a.png"), editor.path("assets/b.png")).unwrap();
    editor.click("Problems panel").wait_until("the problem", |editor| editor.shows("scenes/main.json: object \"a\""));
    assert_eq!(editor.value("a.SpriteRenderer", "sprite"), "assets/a.png");
    editor
        .click("Relink")
        .choose("assets/b.png")
        .wait_until("no problems", |editor| editor.shows("No errors or warnings"));
    assert_eq!(editor.value("a.SpriteRenderer", "sprite"), "assets/b.png");
}

#[test]
fn a_dropped_image_never_replaces_another_and_is_dragged_into_the_level_and_on_to_a_field() {
    let mut editor = TestEditor::open(&with_sprite());
    let (outside, ctx) = (editor.path("../a.png"), editor.harness.ctx.clone());
    std::fs::write(&outside, png(8, 8, |_, _| [9; 4])).unwrap();
    editor.harness.state_mut().drop_path(&ctx, &outside);
    let (card, at) = (editor.frames(3).rect("assets/a-2.png").center(), editor.screen(32.0, 64.0));
    let added = editor.drag(card, at).selection().remove(0);
    assert_eq!(
        [editor.value(&added, "position"), editor.value(&format!("{added}.SpriteRenderer"), "sprite")],
        [json!([32, 64]), json!("assets/a-2.png")]
    );
    let field = editor.click("Object a").rect("Sprite").center();
    assert_eq!(editor.drag(card, field).value("a.SpriteRenderer", "sprite"), "assets/a-2.png");
}

#[test]
fn an_image_changed_on_disk_reloads_during_play() {
    let mut editor = TestEditor::open(&with_sprite());
    std::fs::write(editor.press(Key::F5).path("assets/a.png"), png(9, 4, |_, _| [255; 4])).unwrap();
    editor.wait_until("the new image", |editor| {
        editor.session().world().content().assets.image("assets/a.png").is_some_and(|image| image.size.x == 9)
    });
    assert!(editor.session().play.is_some());
}

#[test]
fn the_world_view_puts_scenes_edge_to_edge_and_drags_them() {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    let place = |editor: &mut TestEditor| editor.session().content().scene("cave").unwrap().settings.world_position;
    assert_eq!(place(editor.click("World panel").click("Place main").click("Place cave")), Some([160.0, 0.0]));
    let cave = editor.rect("World map").center() + egui::vec2(100.0, 0.0);
    let [x, y] = place(editor.drag(cave, cave + egui::vec2(0.0, 200.0))).unwrap();
    assert!(x == 160.0 && y > 0.0 && y % 16.0 == 0.0, "{x}, {y}");
}

#[test]
fn renaming_a_prefab_that_every_scene_has_keeps_the_links_to_it() {
    let mut editor = TestEditor::with(|folder| Template::Platformer.create(folder).unwrap());
    renaming::move_file(editor.session(), "prefabs/player.json", "prefabs/hero.json").unwrap();
    assert_eq!((editor.value("camera.Camera", "target"), editor.session().document().check()), (json!("hero"), vec![]));
}

#[test]
fn steps_that_would_lose_a_file_are_refused() {
    let mut editor = TestEditor::open(&with_sprite());
    let session = editor.session();
    files::duplicate_files(session, &["assets/a.png".into()]).unwrap();
    let clash = renaming::move_file(session, "assets/a-2.png", "assets/A.png").unwrap_err();
    assert!(clash.to_string().contains("only in case"));
    renaming::move_file(session, "assets/a.png", "assets/b.png").unwrap();
    assert!(files::save_scene_as(session, "copy").unwrap_err().to_string().contains("save first"));
    files::delete_file(session, "scenes/main.json");
    assert!(session.content().scene("main").is_ok());
}

#[test]
fn a_path_in_the_wrong_case_is_a_problem_that_names_the_right_one() {
    let mut editor =
        TestEditor::open(&with_sprite().change("a", |a| a.with("SpriteRenderer", json!({ "sprite": "Assets/a.png" }))));
    editor.wait_until("the count", |editor| editor.shows("Show the problems"));
    let line = editor
        .click("Show the problems")
        .harness
        .query_all_by_label_contains("did you mean \"assets/a.png\"")
        .next()
        .unwrap()
        .rect();
    assert_eq!(editor.click_at(line.center(), egui::PointerButton::Primary).selection(), ["a"]);
}

#[test]
fn a_file_and_its_folder_can_change_only_their_case() {
    let mut editor = TestEditor::open(&with_sprite());
    renaming::move_file(editor.session(), "assets/a.png", "Assets/A.png").unwrap();
    assert!(editor.session().save().is_none());
    let folder = editor.session().document().folder().unwrap().to_owned();
    let saved = ledge_engine::Document::open(&folder, ledge_engine::Registry::standard()).unwrap();
    assert_eq!(saved.check(), []);
    assert!(saved.asset("Assets/A.png").is_some() && saved.asset("assets/a.png").is_none());
}
