//! The Tileset panel, and the palette's stamps, zoom and replacing.

use egui::{
    Key, Modifiers,
    PointerButton::{Primary, Secondary},
    Pos2,
};
use glam::IVec2;
use ledge_engine::{project::Address, tiles::Cell};
use ledge_tests::{Level, TestEditor, level, object, png};
use ledge_tools::editing::Stamp;
use serde_json::{Value, json};

use crate::room;

const TILESET: &str = "tilesets/pack.json";

/// 6×6 outlined tiles of 18 px, laid out as many packs are. The pillar is on the left. Rows 0 and 1 are one terrain's
/// strip and top, rows 2 and 3 another's, and rows 4 and 5 the middle and bottom of both.
fn pack() -> Vec<u8> {
    png(108, 108, |x, y| {
        let (column, row, x, y) = (x / 18, y / 18, x % 18, y % 18);
        let is_side = x == 0 && column < 2 || x == 17 && column % 3 == 0;
        let is_end = y == 0 && row < 4 || y == 17 && [0, 2, 5].contains(&row);
        if is_side || is_end { [20, 20, 20, 255] } else { [200, 140, 90, 255] }
    })
}

fn with_new_tileset(level: Level) -> TestEditor {
    let mut editor = TestEditor::open(&level.file("assets/pack.png", pack()));
    editor.context("assets/pack.png", "Make a tileset");
    editor
}

/// The pack's tileset on the layer, in the Tileset panel.
fn with_pack() -> TestEditor {
    let mut editor = with_new_tileset(room());
    editor.click("Use on the layer").click("Stretch the tiles");
    editor
}

fn tile(editor: &TestEditor, [x, y]: [u8; 2]) -> Pos2 {
    editor.rect("Tileset sheet").lerp_inside([x, y].map(|place| (f32::from(place) + 0.5) / 6.0))
}

fn drag_tiles(editor: &mut TestEditor, from: [u8; 2], to: [u8; 2]) -> &mut TestEditor {
    editor.drag(tile(editor, from), tile(editor, to))
}

fn stored(editor: &mut TestEditor, field: &str) -> Value {
    editor.session().value(&Address::file(TILESET), field)
}

fn stamp(rows: &[&str]) -> Stamp {
    Stamp::from_text(&json!({ "rows": rows }).to_string()).unwrap()
}

#[test]
fn two_terrains_that_share_a_body_take_two_drags_each() {
    let mut editor = with_pack();
    drag_tiles(drag_tiles(&mut editor, [0, 0], [3, 1]), [0, 4], [3, 5]).click("New terrain");
    drag_tiles(drag_tiles(&mut editor, [0, 2], [3, 3]), [0, 4], [3, 5]);
    let tileset = editor.session().content().assets.tileset(TILESET).unwrap().clone();
    let grid = stamp(&["1,1,16,16", "1,1,16,16", "1,1,16,16"]).to_grid();
    let row = |y| (0..4).map(|x| tileset.dress(&grid, IVec2::new(x, y)).to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!([0, 1, 2].map(row), ["1:1 2:1 2:3 3:3", "1:4 2:4 2:4 3:4", "1:5 2:5 2:5 3:5"]);
}

#[test]
fn a_square_of_four_is_the_inner_corners_of_a_terrain_that_has_pictures() {
    let mut editor = with_pack();
    drag_tiles(drag_tiles(&mut editor, [0, 0], [3, 1]), [4, 0], [5, 1]);
    assert_eq!(stored(&mut editor, "tiles")["4:0"]["joins"], "n e s w ne sw nw");
    assert_eq!(stored(editor.click("Try another arrangement"), "tiles")["4:0"]["joins"], "n e s w ne se sw");
}

#[test]
fn a_new_terrain_is_in_the_palette_and_paints() {
    let mut editor = with_pack();
    editor.click("New terrain").click("Level panel");
    let palette = editor.rect("Terrain palette");
    editor.click_at(palette.lerp_inside([7.5 / 8.0, 0.75]), Primary).stroke(&[[0, 3]], Primary);
    assert_eq!(editor.grid().to_rows()[3], "16");
}

#[test]
fn a_click_decides_whether_a_terrain_joins_another() {
    let mut editor = with_pack();
    editor.click("New terrain").click("Join Ground").click("Join Slope up");
    assert_eq!(stored(&mut editor, "terrains")["16"]["joins"], json!([7]));
}

#[test]
fn deleting_a_terrain_leaves_nothing_of_it_and_is_undone_in_one_step() {
    let mut editor = with_pack();
    drag_tiles(editor.click("New terrain"), [0, 0], [3, 1]);
    let before = ["terrains", "tiles"].map(|field| stored(&mut editor, field));
    editor.click("Delete the terrain");
    assert_eq!(["terrains", "tiles"].map(|field| stored(&mut editor, field)), [json!({}), json!({})]);
    editor.ctrl(Key::Z);
    assert_eq!(["terrains", "tiles"].map(|field| stored(&mut editor, field)), before);
}

#[test]
fn a_rule_is_made_by_clicking() {
    let mut editor = with_pack();
    drag_tiles(editor.click("Rules").click("Add a rule").click("On top"), [4, 2], [5, 2]);
    let pattern = editor.rect("Pattern");
    editor.click("Ask for: Hazard").click_at(pattern.lerp_inside([0.15, 0.5]), Secondary);
    let rule = &stored(&mut editor, "rules")[0];
    assert_eq!((&rule["pattern"], &rule["tiles"]), (&json!(["?,?,?", "!3,0,?", "?,1,?"]), &json!(["4:2", "5:2"])));
    assert_eq!(stored(editor.ctrl(Key::Z).ctrl(Key::Z).ctrl(Key::Z), "rules"), json!([]));
}

#[test]
fn rules_are_reordered_and_deleted() {
    let mut editor = with_pack();
    editor.click("Rules").click("Add a rule").click("On top").click("Add a rule").click("Deep inside");
    assert_eq!(stored(editor.click("Try the rule earlier"), "rules")[0]["name"], "Ground: deep inside");
    assert_eq!(stored(editor.click("Delete the rule"), "rules")[0]["name"], "Ground: on top");
}

#[test]
fn a_surface_is_given_to_a_terrain_or_to_several_tiles() {
    let mut editor = with_pack();
    drag_tiles(editor.click("Surface").click("Ice"), [4, 2], [5, 2]).click("Conveyor");
    assert_eq!(stored(&mut editor, "terrains"), json!({ "1": { "surface": { "grip": 0.08 } } }));
    let belt = json!({ "surface": { "conveyor": [60, 0] } });
    assert_eq!(stored(&mut editor, "tiles"), json!({ "4:2": belt, "5:2": belt }));
}

#[test]
fn a_conveyor_terrain_flips_with_the_stamp_and_plain_ground_does_not() {
    let mut editor = with_pack();
    editor.click("New terrain").click("Surface").click("Conveyor").click("Level panel");
    editor.workspace().tools.stamp = stamp(&["1,16"]);
    assert_eq!(editor.press(Key::X).workspace().tools.stamp, stamp(&["16h,1"]));
}

#[test]
fn a_collision_box_is_drawn_on_the_large_tile_in_one_step() {
    let mut editor = with_pack();
    let at = tile(editor.click("Collision"), [4, 2]);
    let large = editor.click_at(at, Primary).rect("Collision box");
    let pixel = |x: f32, y: f32| large.lerp_inside([(x + 0.5) / 18.0, (y + 0.5) / 18.0]);
    editor.drag_through(&[pixel(2.0, 6.0), pixel(9.0, 9.0), pixel(15.0, 25.0)], Primary);
    assert_eq!(stored(&mut editor, "tiles"), json!({ "4:2": { "collision_box": [2, 6, 14, 12] } }));
    assert_eq!(stored(editor.ctrl(Key::Z), "tiles"), json!({}));
}

#[test]
fn marking_tiles_leaves_the_palette_where_it_is() {
    let mut editor = mixed_floor();
    let before = editor.rect("Terrain palette");
    assert_eq!(editor.stroke(&[[0, 0]], Primary).rect("Terrain palette"), before);
}

#[test]
fn the_tabs_are_on_one_row() {
    let editor = with_pack();
    assert_eq!(editor.rect("Light").top(), editor.rect("Sheet").top());
}

#[test]
fn resizing_the_cells_keeps_objects_and_layers_lined_up_and_is_one_step() {
    let decor = object("decor").with("Tilemap", json!({ "tile_size": [16, 16], "collides": false }));
    let mut editor = with_new_tileset(room().with(decor).with(object("sign").at(160, 16)));
    let state = |editor: &mut TestEditor| {
        [("map.Tilemap", "tileset"), ("map.Tilemap", "tile_size"), ("decor.Tilemap", "tile_size"), ("sign", "position")]
            .map(|(place, field)| editor.value(place, field))
    };
    let before = state(&mut editor);
    assert_eq!(state(editor.click("Use on the layer").click("Cancel")), before);
    editor.click("Use on the layer").click("Resize the cells");
    assert_eq!(state(&mut editor), [json!(TILESET), json!([18, 18]), json!([18, 18]), json!([180, 18])]);
    assert_eq!(state(editor.ctrl(Key::Z)), before);
}

#[test]
fn resizing_the_cells_moves_what_is_in_a_folder_but_not_an_objects_parts() {
    let child = |id: &str, parent: &str| object(id).at(32, 16).set(json!({ "parent": parent }));
    let objects = [object("coins"), child("coin", "coins"), child("sparkle", "coin"), child("torch", "map")];
    let mut editor = with_new_tileset(room().with_all(objects));
    editor.click("Use on the layer").click("Resize the cells");
    let positions = ["coin", "torch", "sparkle"].map(|id| editor.value(id, "position"));
    assert_eq!(positions, [json!([36, 18]), json!([36, 18]), json!([32.0, 16.0])]);
}

#[test]
fn the_palette_zooms() {
    let mut editor = with_pack();
    let before = editor.rect("Sheet 0").width();
    assert_eq!(editor.click("Zoom the palette in").rect("Sheet 0").width(), before * 1.5);
}

#[test]
fn a_saved_stamp_is_in_the_tilesets_file_and_goes_back_on_the_brush() {
    let mut editor = TestEditor::open(&room());
    editor.press(Key::M).stroke(&[[0, 0], [2, 1]], Primary).click("Save the stamp");
    editor.context("Stamp 1", "Rename the stamp…").enter("Ledge");
    assert!(editor.ctrl(Key::S).on_disk("tilesets/blockout.json").contains(r#""Ledge""#));
    assert_eq!(editor.click("Ledge").workspace().tools.stamp, stamp(&["1,1,1"]));
}

fn mixed_floor() -> TestEditor {
    let mut editor = TestEditor::open(&level! { "##=#-=" });
    editor.click("Select same tiles");
    editor
}

#[test]
fn all_tiles_like_one_are_replaced_in_one_step() {
    let mut editor = mixed_floor();
    let palette = editor.stroke(&[[0, 0]], Primary).rect("Terrain palette");
    editor.click_at(palette.lerp_inside([2.5 / 8.0, 0.25]), Primary).click("Replace");
    assert_eq!(editor.grid().to_rows(), ["3,3,2,3,6,2"]);
    assert_eq!(editor.ctrl(Key::Z).grid().to_rows(), ["1,1,2,1,6,2"]);
}

#[test]
fn ctrl_marks_only_joined_tiles_and_shift_adds() {
    let mut editor = mixed_floor();
    editor.holding(Modifiers::COMMAND, |editor| editor.stroke(&[[0, 0]], Primary));
    editor.holding(Modifiers::SHIFT, |editor| editor.stroke(&[[2, 0]], Primary));
    assert_eq!(editor.press(Key::Delete).grid().to_rows(), ["0,0,0,1,6"]);
}

#[test]
fn tiles_that_are_alike_move_without_those_between_them() {
    let mut editor = mixed_floor();
    editor.stroke(&[[2, 0]], Primary).stroke(&[[2, 0], [2, 1]], Primary);
    assert_eq!(editor.grid().to_rows(), ["1,1,0,1,6", "0,0,2,0,0,2"]);
}

#[test]
fn a_replaced_tile_keeps_its_flips() {
    let level =
        Level::empty().with(object("map").with("Tilemap", json!({ "tile_size": [16, 16], "rows": ["0:0,0:0h"] })));
    let mut editor = TestEditor::open(&level);
    editor.workspace().tools.stamp = Stamp::single(Cell::from_sheet(0, 1, 0).unwrap());
    editor.press(Key::W).stroke(&[[0, 0]], Primary).click("Replace");
    assert_eq!(editor.grid().to_rows(), ["1:0,1:0h"]);
}
