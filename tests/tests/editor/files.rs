//! Projects, scenes, assets and the world view.

use egui::Key;
use egui_kittest::kittest::Queryable;
use ledge_editor::templates::{Sample, Template};
use ledge_engine::{Document, Registry};
use ledge_tests::{Desk, Level, png, thing, trigger};
use serde_json::json;

use crate::room;

fn with_sprite() -> Level {
    let sprite = |id| {
        thing(id)
            .with("SpriteRenderer", json!({ "sprite": "assets/a.png" }))
            .with("Text", json!({ "text": "assets/a.png" }))
    };
    room().file("assets/a.png", png(4, 4, |_, _| [255; 4])).with(sprite("a")).prefab("pot", [sprite("pot")])
}

#[test]
fn a_new_project_in_a_folder_of_any_name_plays_at_once_and_is_listed_as_recent() {
    let mut desk = Desk::welcome();
    let folder = desk.path("Jeux été/日本語");
    desk.click("New project").enter(&folder.display().to_string()).press(Key::F5).frames(30);
    assert_eq!(desk.session().content().project.name, "日本語");
    assert!(desk.session().world().tick() > 20 && desk.session().log.entries().count() == 0);
    assert_eq!(
        desk.click("File").choose("Close project").click("日本語").session().document().folder(),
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
    let mut desk = Desk::open(&room());
    let nowhere = desk.path("nowhere");
    assert!(desk.ctrl(Key::O).enter(&nowhere.display().to_string()).shows("no such project folder"));
    assert!(desk.press(Key::Escape).session().object("player").is_some());
}

#[test]
fn renaming_a_scene_takes_exits_and_the_start_along_and_can_be_undone_after_saving() {
    let cave = room().with(trigger("exit", [90, 0, 8, 8]).with("SceneExit", json!({ "scene": "main" })));
    let mut desk = Desk::open(&room().scene("cave", cave));
    assert!(desk.context("Scene main", "Rename scene…").enter("Cave").shows("is there already"));
    desk.frames(2).enter("meadow").ctrl(Key::S);
    assert!(desk.on_disk("scenes/cave.json").contains("meadow") && desk.on_disk("project.json").contains("meadow"));
    assert!(desk.path("scenes/meadow.json").exists() && !desk.path("scenes/main.json").exists());
    desk.ctrl(Key::Z).ctrl(Key::S);
    assert!(!desk.path("scenes/meadow.json").exists() && desk.on_disk("scenes/main.json").contains("player"));
    assert_eq!((desk.session().scene_name().to_owned(), desk.session().document().check()), ("main".into(), vec![]));
}

#[test]
fn scenes_are_made_duplicated_saved_as_and_deleted() {
    let mut desk = Desk::open(&room());
    desk.ctrl(Key::N)
        .enter("cave")
        .click("Scene")
        .choose("Duplicate scene…")
        .enter("copy")
        .click("Scene")
        .choose("Delete scene");
    assert_eq!(desk.session().content().scene_names().collect::<Vec<_>>(), ["cave", "main"]);
    let original = desk.on_disk("scenes/main.json");
    desk.click("Scene main")
        .click("Object player")
        .press(Key::Delete)
        .click("Scene")
        .choose("Save scene as…")
        .enter("bare")
        .ctrl(Key::S);
    assert!(
        desk.on_disk("scenes/bare.json").contains("Tilemap") && !desk.on_disk("scenes/bare.json").contains("player")
    );
    assert_eq!(desk.on_disk("scenes/main.json"), original);
}

#[test]
fn moving_an_image_updates_every_reference_and_no_text() {
    let mut desk = Desk::open(&with_sprite());
    desk.context("assets/a.png", "Rename or move…").enter("assets/props/b.png").ctrl(Key::S);
    assert!(desk.path("assets/props/b.png").exists() && !desk.path("assets/a.png").exists());
    assert_eq!((desk.session().document().check(), desk.value("a.Text", "text")), (vec![], json!("assets/a.png")));
}

#[test]
fn an_image_moved_outside_keeps_its_references_and_can_be_relinked() {
    let mut desk = Desk::open(&with_sprite());
    std::fs::rename(desk.path("assets/a.png"), desk.path("assets/b.png")).unwrap();
    desk.click("Problems panel").wait_until("the problem", |desk| desk.shows("scenes/main.json: object \"a\""));
    assert_eq!(desk.value("a.SpriteRenderer", "sprite"), "assets/a.png");
    desk.click("Relink").choose("assets/b.png").wait_until("no problems", |desk| desk.shows("No errors or warnings"));
    assert_eq!(desk.value("a.SpriteRenderer", "sprite"), "assets/b.png");
}

#[test]
fn a_dropped_image_never_replaces_another_and_is_dragged_into_the_level_and_on_to_a_field() {
    let mut desk = Desk::open(&with_sprite());
    let (outside, ctx) = (desk.path("../a.png"), desk.harness.ctx.clone());
    std::fs::write(&outside, png(8, 8, |_, _| [9; 4])).unwrap();
    desk.harness.state_mut().drop_path(&ctx, &outside);
    let (card, at) = (desk.frames(3).rect("assets/a-2.png").center(), desk.screen(32.0, 64.0));
    let added = desk.drag(card, at).selection().remove(0);
    assert_eq!(
        [desk.value(&added, "position"), desk.value(&format!("{added}.SpriteRenderer"), "sprite")],
        [json!([32, 64]), json!("assets/a-2.png")]
    );
    let field = desk.click("Object a").rect("Sprite").center();
    assert_eq!(desk.drag(card, field).value("a.SpriteRenderer", "sprite"), "assets/a-2.png");
}

#[test]
fn an_image_changed_on_disk_reloads_during_play() {
    let mut desk = Desk::open(&with_sprite());
    std::fs::write(desk.press(Key::F5).path("assets/a.png"), png(9, 4, |_, _| [255; 4])).unwrap();
    desk.wait_until("the new image", |desk| {
        desk.session().world().content().assets.image("assets/a.png").is_some_and(|image| image.size.x == 9)
    });
    assert!(desk.session().play.is_some());
}

#[test]
fn the_world_view_puts_scenes_edge_to_edge_and_drags_them() {
    let mut desk = Desk::open(&room().scene("cave", room()));
    let place = |desk: &mut Desk| desk.session().content().scene("cave").unwrap().settings.world_position;
    assert_eq!(place(desk.click("World panel").click("Place main").click("Place cave")), Some([160.0, 0.0]));
    let cave = desk.rect("World map").center() + egui::vec2(100.0, 0.0);
    let [x, y] = place(desk.drag(cave, cave + egui::vec2(0.0, 200.0))).unwrap();
    assert!(x == 160.0 && y > 0.0 && y % 16.0 == 0.0, "{x}, {y}");
}

#[test]
fn renaming_a_prefab_that_every_scene_has_keeps_the_links_to_it() {
    let mut desk = Desk::with(|folder| Template::Platformer.create(folder).unwrap());
    desk.session().move_file("prefabs/player.json", "prefabs/hero.json").unwrap();
    assert_eq!((desk.value("camera.Camera", "target"), desk.session().document().check()), (json!("hero"), vec![]));
}

#[test]
fn steps_that_would_lose_a_file_are_refused() {
    let mut desk = Desk::open(&with_sprite());
    let session = desk.session();
    session.move_file("assets/a.png", "assets/b.png").unwrap();
    assert!(session.move_file("assets/b.png", "assets/A.png").unwrap_err().to_string().contains("only in case"));
    assert!(session.save_scene_as("copy").unwrap_err().to_string().contains("save first"));
    session.delete_file("scenes/main.json");
    assert!(session.content().scene("main").is_ok());
}

#[test]
fn a_path_in_the_wrong_case_is_a_problem_that_names_the_right_one() {
    let mut desk =
        Desk::open(&with_sprite().change("a", |a| a.with("SpriteRenderer", json!({ "sprite": "Assets/a.png" }))));
    desk.wait_until("the count", |desk| desk.shows("Show the problems"));
    let line = desk
        .click("Show the problems")
        .harness
        .query_all_by_label_contains("did you mean \"assets/a.png\"")
        .next()
        .unwrap()
        .rect();
    assert_eq!(desk.click_at(line.center(), egui::PointerButton::Primary).selection(), ["a"]);
}
