//! Thumbnails, regions and numbered frames.

use egui::{Modifiers, PointerButton::Primary, Pos2};
use glam::UVec2;
use ledge_tests::{Level, TestEditor, object, png};
use ledge_tools::editing::{sheets::SheetGrid, sprites};
use serde_json::{Value, json};

use super::{garden, picture, select_range};
use crate::room;

const SHEET: &str = "assets/props.png";

/// A room whose `prop` shows a sheet of 4×3 cells of 16 px.
fn with_sheet() -> Level {
    let prop = object("prop").at(0, -96).with("SpriteRenderer", json!({ "sprite": SHEET }));
    room().file(SHEET, png(64, 48, |_, _| [255; 4])).with(prop)
}

/// Where a pixel of that sheet is in the picker.
fn pixel(editor: &TestEditor, x: f32, y: f32) -> Pos2 {
    editor.rect("Sheet to pick from").lerp_inside([(x + 0.5) / 64.0, (y + 0.5) / 48.0])
}

fn picking() -> TestEditor {
    let mut editor = TestEditor::open(&with_sheet());
    editor.click("Object prop").click("Pick the region…");
    editor
}

/// A field of a component of the object that is selected.
fn selected(editor: &mut TestEditor, component: &str, field: &str) -> Value {
    let id = editor.selection().remove(0);
    editor.value(&format!("{id}.{component}"), field)
}

#[test]
fn a_click_picks_a_cell_as_the_region() {
    let mut editor = picking();
    editor.click_at(pixel(&editor, 40.0, 20.0), Primary);
    assert_eq!(editor.value("prop.SpriteRenderer", "region"), json!([32, 16, 16, 16]));
}

#[test]
fn a_drag_picks_whole_cells() {
    let mut editor = picking();
    editor.drag(pixel(&editor, 40.0, 40.0), pixel(&editor, 20.0, 20.0));
    assert_eq!(editor.value("prop.SpriteRenderer", "region"), json!([16, 16, 32, 32]));
}

#[test]
fn a_drag_with_ctrl_picks_pixels() {
    let mut editor = picking();
    editor.holding(Modifiers::COMMAND, |editor| editor.drag(pixel(editor, 3.0, 5.0), pixel(editor, 22.0, 14.0)));
    assert_eq!(editor.value("prop.SpriteRenderer", "region"), json!([3, 5, 20, 10]));
}

#[test]
fn the_region_of_particles_is_picked_too() {
    let mut editor = TestEditor::open(&with_sheet().with(object("dust").with("Particles", json!({ "sprite": SHEET }))));
    editor.click("Object dust").click("Look").click("Pick the region…");
    editor.click_at(pixel(&editor, 0.0, 40.0), Primary);
    assert_eq!(editor.value("dust.Particles", "region"), json!([0, 32, 16, 16]));
}

#[test]
fn a_cell_is_dragged_out_of_a_sheet_to_make_an_object() {
    let mut editor = TestEditor::open(&with_sheet());
    let to = editor.context(SHEET, "Drag out a part").screen(96.0, 64.0);
    editor.drag(pixel(&editor, 20.0, 4.0), to);
    assert_eq!(selected(&mut editor, "SpriteRenderer", "region"), json!([16, 0, 16, 16]));
    let id = editor.selection().remove(0);
    assert_eq!(editor.value(&id, "position"), json!([96, 64]));
}

#[test]
fn a_prop_is_placed_by_its_feet_and_a_backdrop_by_its_corner() {
    let level = garden().project(json!({ "view": [320, 180] })).file("assets/sky.png", png(320, 8, |_, _| [255; 4]));
    let mut editor = TestEditor::open(&level);
    let anchors = ["assets/rock.png", "assets/sky.png"].map(|card| {
        let (from, to) = (editor.rect(card).center(), editor.screen(96.0, 64.0));
        selected(editor.drag(from, to), "SpriteRenderer", "anchor")
    });
    assert_eq!(anchors, ["midbottom", "topleft"]);
}

#[test]
fn a_prop_that_is_dropped_in_the_middle_of_a_cell_stands_on_its_floor() {
    let mut editor = TestEditor::open(&with_sheet().file("assets/rock.png", picture(1)));
    let to = editor.context(SHEET, "Drag out a part").screen(96.0, 56.0);
    for from in [pixel(&editor, 20.0, 4.0), editor.rect("assets/rock.png").center()] {
        let id = editor.drag(from, to).selection().remove(0);
        assert_eq!(editor.value(&id, "position"), json!([96, 64]));
    }
}

#[test]
fn the_parts_of_a_sheet_are_numbered() {
    let mut editor = TestEditor::open(&with_sheet());
    let names = [0, 16].map(|left| {
        sprites::add_sprite(editor.session(), SHEET, Some([left, 0, 16, 16]), glam::DVec2::ZERO);
        let id = editor.selection().remove(0);
        editor.value(&id, "name")
    });
    assert_eq!(names, ["props 1", "props 2"]);
}

#[test]
fn a_marked_block_is_dragged_out_whole() {
    let mut editor = TestEditor::open(&with_sheet());
    let to = editor.context(SHEET, "Drag out a part").screen(96.0, 64.0);
    editor.drag(pixel(&editor, 4.0, 4.0), pixel(&editor, 20.0, 4.0));
    editor.drag(pixel(&editor, 20.0, 4.0), to);
    assert_eq!(selected(&mut editor, "SpriteRenderer", "region"), json!([0, 0, 32, 16]));
}

#[test]
fn a_tile_is_dragged_out_of_the_palette_to_make_an_object() {
    let sheets = json!({ "format": 1, "sheets": [{ "image": SHEET, "tile_size": [16, 16] }] });
    let level = with_sheet().file("tilesets/t.json", sheets.to_string());
    let mut editor =
        TestEditor::open(&level.change("map", |map| map.with("Tilemap", json!({ "tileset": "tilesets/t.json" }))));
    let (from, to) = (editor.rect("Sheet 0").lerp_inside([0.6, 0.5]), editor.screen(96.0, 64.0));
    editor.drag(from, to);
    assert_eq!(selected(&mut editor, "SpriteRenderer", "region"), json!([32, 16, 16, 16]));
    assert!(!editor.workspace().tools.is_for_tiles(), "the drag takes no stamp");
}

#[test]
fn a_sheet_that_is_dropped_in_the_level_asks_for_a_part() {
    let mut editor = TestEditor::open(&room().file("assets/props_sheet.png", png(64, 48, |_, _| [255; 4])));
    let (from, to) = (editor.rect("assets/props_sheet.png").center(), editor.screen(96.0, 64.0));
    editor.drag(from, to).wait_for("Sheet to pick from");
    editor.click_at(pixel(&editor, 60.0, 40.0), Primary);
    assert_eq!(selected(&mut editor, "SpriteRenderer", "region"), json!([48, 32, 16, 16]));
}

#[test]
fn a_sheets_grid_is_guessed_from_its_size() {
    for ([width, height], side, spacing) in
        [([360, 162], 18, 0), ([379, 170], 18, 1), ([224, 74], 24, 1), ([64, 48], 16, 0)]
    {
        let document = room().file(SHEET, png(width, height, |_, _| [255; 4])).document();
        let grid = SheetGrid::guess(document.content(), document.content().assets.image(SHEET).unwrap());
        assert_eq!(grid, SheetGrid { cell: UVec2::splat(side), margin: 0, spacing });
    }
}

#[test]
fn a_region_leaves_out_the_gaps_round_its_cells() {
    let (grid, size) = (SheetGrid { cell: UVec2::splat(18), margin: 2, spacing: 1 }, UVec2::new(60, 41));
    let cells = [UVec2::new(25, 0), UVec2::new(59, 40)].map(|pixel| grid.cell_at(pixel, size));
    assert_eq!(grid.region(cells, size), [21, 2, 37, 37]);
}

const FRAMES: [&str; 3] = ["assets/fox_run_1.png", "assets/fox_run_2.png", "assets/fox_run_10.png"];

fn with_frames_selected() -> TestEditor {
    let mut editor =
        TestEditor::open(&(0..).zip(FRAMES).fold(garden(), |level, (n, path)| level.file(path, picture(n))));
    select_range(&mut editor, FRAMES[0], FRAMES[2]);
    editor
}

fn drop_frames_at(editor: &mut TestEditor, x: f64, y: f64) -> &mut TestEditor {
    let (from, to) = (editor.rect(FRAMES[1]).center(), editor.screen(x, y));
    editor.drag(from, to)
}

#[test]
fn numbered_frames_become_an_animated_object() {
    let mut editor = with_frames_selected();
    drop_frames_at(&mut editor, 0.0, 96.0).choose("One animated object");
    assert_eq!(selected(&mut editor, "Animator", "animations"), json!({ "run": FRAMES }));
    assert_eq!(selected(&mut editor, "Animator", "default_animation"), "run");
}

#[test]
fn numbered_props_become_a_sprite_each() {
    let mut editor = with_frames_selected();
    let ids = drop_frames_at(&mut editor, 0.0, 96.0).choose("A sprite for each").selection();
    let mut places: Vec<_> = ids.iter().map(|id| editor.value(id, "position")[0].as_i64().unwrap()).collect();
    places.sort_unstable();
    assert_eq!(places, [0, 16, 32]);
}

#[test]
fn frames_that_are_dropped_on_an_object_become_its_clip() {
    let mut editor = with_frames_selected();
    drop_frames_at(&mut editor, 72.0, -24.0).choose("A clip for tree");
    assert_eq!(editor.value("tree.Animator", "animations"), json!({ "run": FRAMES }));
}

#[test]
fn frames_that_are_dropped_on_the_animation_panel_replace_no_clip() {
    let mut editor = with_frames_selected();
    let (from, to) = (editor.rect(FRAMES[1]).center(), editor.screen(0.0, 0.0));
    editor.click("Object tree").click("Animation panel").drag(from, to).drag(from, to);
    assert_eq!(editor.value("tree.Animator", "animations"), json!({ "run": FRAMES, "run_2": FRAMES }));
}

#[test]
fn a_clip_is_named_after_its_frames() {
    for (path, name) in [
        ("a/Hero Walk (1).png", "walk"),
        ("a/flag01.png", "flag"),
        ("a/overrun_1.png", "overrun"),
        ("a/idle/0.png", "idle"),
    ] {
        assert_eq!(sprites::clip_of(&[path.into()]).0, name);
    }
}

#[test]
fn a_large_image_gets_a_small_thumbnail() {
    let mut editor = TestEditor::open(&room().file("assets/sky.png", png(1024, 512, |_, _| [255; 4])));
    let sizes = |editor: &mut TestEditor| -> Vec<_> {
        let manager = editor.harness.ctx.tex_manager();
        let textures = manager.read();
        textures.allocated().filter(|(_, texture)| texture.name == "A project's image").map(|(_, it)| it.size).collect()
    };
    editor.wait_until("the thumbnail", |editor| sizes(editor).contains(&[128, 64]));
    assert!(!sizes(&mut editor).contains(&[1024, 512]));
}

#[test]
fn a_damaged_image_is_found_in_the_background() {
    let mut bytes = png(600, 600, |x, y| [x as u8, y as u8, 0, 255]);
    bytes.truncate(bytes.len() / 2);
    let mut editor = TestEditor::open(&room().file("assets/cut.png", bytes));
    assert!(editor.click("Problems panel").wait_for("cannot be drawn").shows("assets/cut.png"));
}
