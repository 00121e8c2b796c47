//! The import dialog, driven through the editor's window.

use egui::{Key, Role};
use egui_kittest::{Harness, kittest::Queryable};
use ledge_editor::{Editor, app::Command, templates::Template};
use ledge_engine::{Registry, project::Address};
use ledge_tests::eventually;
use serde_json::json;

use crate::{desk::*, ldtk, sprite_file::blinking};

struct Window(Harness<'static, Editor>);

impl Window {
    /// The editor on the desk's project, which is made empty if it is not there.
    fn on(desk: &Desk) -> Self {
        _ = Template::Empty.create(&desk.project());
        Self::with(Some(desk.document()))
    }

    fn with(document: Option<ledge_engine::Document>) -> Self {
        // egui_dock gives its splitters no names.
        let builder = Harness::builder().with_size([1200.0, 800.0]).with_accessibility_check(false).wgpu();
        Self(builder.build_eframe(|context| Editor::new(context, Registry::standard(), document, None)))
    }

    fn drop(&mut self, path: &std::path::Path) -> &mut Self {
        let ctx = self.0.ctx.clone();
        self.0.state_mut().drop_path(&ctx, path);
        self
    }

    /// Runs frames until a label has this text in it.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        eventually(text, || {
            self.0.run_steps(3);
            self.0.query_all_by_label_contains(text).next().map(drop)
        });
        self
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.0.run_steps(3);
        self.0.get_all_by_label(label).last().unwrap().click();
        self.0.run_steps(3);
        self
    }

    fn session(&mut self) -> &mut ledge_editor::session::Session {
        &mut self.0.state_mut().workspace.as_mut().unwrap().session
    }

    fn shows(&mut self, color: [u8; 4]) -> bool {
        self.0.render().unwrap().pixels().filter(|pixel| pixel.0 == color).count() > 40
    }
}

fn cave(desk: &Desk, cells: &str) -> std::path::PathBuf {
    let rock = layer(2, "Rock", cells).replacen("<layer", r#"<layer mode="add""#, 1);
    desk.put("cave.tmx", tmx(&[tileset(""), layer(1, "Grass", "2,0,0,0,0,0,0,0"), rock].concat())).art("cave.tmx")
}

#[test]
fn a_dropped_map_is_previewed_and_asks_which_layers_are_solid() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    let before = desk.snapshot();
    window.drop(&cave(&desk, "0,0,0,0,1,1,1,1")).wait_for("Which layers are solid?").wait_for("Rock (add)");
    assert!(window.shows(GREEN) && window.shows(RED));
    assert_eq!(desk.snapshot(), before);
    window.click("Rock").click("Import");
    assert_eq!(window.session().scene_name(), "cave");
    assert_eq!(window.session().world().solid_layers().map(|layer| layer.grid.count()).collect::<Vec<_>>(), [4]);
}

#[test]
fn the_menu_takes_a_typed_path_and_cancel_changes_nothing() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    let before = desk.snapshot();
    window.click("File").click(Command::Import.about().label).click("Continue").wait_for("There is no file");
    window
        .0
        .get_by_role_and_label(Role::TextInput, "Path of the file")
        .type_text(&cave(&desk, "0,0,0,0,1,1,1,1").to_string_lossy());
    window.0.run_steps(2);
    window.0.key_press(Key::Enter);
    window.wait_for("scenes/cave.json with 5 tiles").click("Cancel");
    assert!(window.0.query_by_label("Import cave.tmx").is_none());
    assert_eq!(desk.snapshot(), before);
}

#[test]
fn the_int_grid_mapping_can_be_changed() {
    let desk = ldtk::desk_with(ldtk::project(json!([ldtk::level("Cave", 0, json!([ldtk::floor([1, 2, 0, 0])]))])));
    Window::on(&desk)
        .drop(&desk.art("w.ldtk"))
        .wait_for("2 water")
        .click("Collision of Grid 2")
        .click("Ladder")
        .click("Import");
    assert_eq!(desk.json("tilesets/w-intgrid.json")["tiles"]["1:0"]["shape"], "ladder");
}

#[test]
fn a_csv_map_asks_what_zero_is_and_takes_a_dropped_image() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    window.drop(&desk.put("pit.csv", "-1,0,1").art("pit.csv")).wait_for("Choose whether 0").click("The first tile");
    desk.put("big.png", ledge_tests::png(64, 32, |x, _| if x < 32 { GREEN } else { BLUE }));
    window.drop(&desk.art("big.png")).wait_for("cut from big.png").click("Show collision");
    assert!(window.shows(GREEN) && window.shows(BLUE));
    window.click("Import");
    assert_eq!(desk.json("scenes/pit.json")["objects"][0]["components"][0]["rows"], json!(["0,0:0,1:0"]));
}

#[test]
fn importing_again_keeps_unsaved_edits() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    window.drop(&cave(&desk, "0,0,0,0,1,1,1,1")).wait_for("5 tiles").click("Import");
    window.session().set(&Address::object("scenes/cave.json", "layer-002"), "name", Some("Mine".into()));
    window.drop(&cave(&desk, "0,0,0,0,1,0,0,0")).wait_for("imported before").click("Save and import");
    let layer = window.session().document().file("scenes/cave.json").unwrap().objects["layer-002"].clone();
    assert_eq!((layer.text("name"), layer.components[0].cells.as_ref().unwrap().count()), (Some("Mine"), 1));
}

#[test]
fn a_taken_name_and_a_bad_file_are_explained() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    window.drop(&desk.put("bad.tmx", "<map>").art("bad.tmx")).wait_for("cut short");
    window.drop(&desk.put("main.csv", "1").art("main.csv")).wait_for("already has scenes/main.json").click("Import");
    assert!(desk.object("tiles").is_null());
    window.click("Replace what is there, and lose its changes").wait_for("1 tile").click("Import");
    assert_eq!(window.session().world().solid_layers().count(), 1);
}

#[test]
fn with_no_project_open_a_sprite_makes_one() {
    let desk = Desk::new();
    std::fs::create_dir(desk.project()).unwrap();
    let mut window = Window::with(None);
    desk.put("hero.ase", blinking(&[GREEN, RED], &[("run", 0, 1, 0)]));
    window.drop(&desk.art("hero.ase")).drop(&desk.project()).wait_for("prefabs/hero.json with 1 clip: run");
    assert!(window.shows(GREEN));
    assert!(window.click("Import").session().document().file("prefabs/hero.json").is_some());
}

#[test]
fn a_conflict_with_an_unsaved_edit_is_listed_before_it_is_imported_over() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    window.drop(&cave(&desk, "0,0,0,0,1,1,1,1")).wait_for("5 tiles").click("Import");
    let (layer, corner) = (Address::component("scenes/cave.json", "layer-002", "Tilemap"), glam::IVec2::ZERO);
    window.session().paint("Paint", &layer, vec![(corner, ledge_engine::tiles::Cell::terrain(2))]);
    window.drop(&cave(&desk, "1,0,0,0,1,1,1,1")).wait_for("imported before").click("Save and import");
    window.wait_for("Read it again");
    assert_eq!(window.session().layer(&layer).unwrap().grid.get(corner).to_string(), "2");
}

#[test]
fn an_import_and_an_update_are_each_one_step_that_undo_takes_back() {
    let desk = Desk::new();
    let mut window = Window::on(&desk);
    let files = || {
        let files = ledge_engine::project::Files::read(&desk.project()).unwrap();
        files.iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect::<Vec<_>>()
    };
    let mut before = Vec::new();
    for cells in ["0,0,0,0,1,1,1,1", "0,0,1,1,1,1,1,1"] {
        before.push(files());
        window.drop(&cave(&desk, cells)).wait_for("Rock (add)").click("Import");
        assert!(Some(&files()) != before.last() && files().iter().any(|(path, _)| path.ends_with("import.json")));
    }
    for wanted in before.into_iter().rev() {
        window.click("Undo").session().save();
        assert!(files() == wanted);
    }
}
