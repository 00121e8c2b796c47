//! Tilesets, animations and pivots.

use egui::{Key, PointerButton::Primary, Pos2};
use glam::IVec2;
use ledge_engine::tiles::{Cell, Shape};
use ledge_tests::{TestEditor, png};
use serde_json::json;

use crate::room;

/// The middle of a cell of a sheet that is shown.
fn cell(editor: &TestEditor, sheet: &str, [columns, rows]: [f32; 2], x: f32, y: f32) -> Pos2 {
    editor.rect(sheet).lerp_inside([(x + 0.5) / columns, (y + 0.5) / rows])
}

fn tileset_desk() -> (TestEditor, impl Fn(&TestEditor, f32, f32) -> Pos2) {
    let mut editor = TestEditor::open(&room().file("assets/land.png", png(64, 48, |_, _| [255; 4])));
    editor.context("assets/land.png", "Make a tileset").click("Use on the layer");
    (editor, |editor: &TestEditor, x, y| cell(editor, "Tileset sheet", [4.0, 3.0], x, y))
}

#[test]
fn one_drag_dresses_a_blockout_level_and_the_file_keeps_the_terrain() {
    let (mut editor, at) = tileset_desk();
    editor
        .drag(at(&editor, 0.0, 0.0), at(&editor, 2.0, 2.0))
        .click("Level panel")
        .press(Key::R)
        .stroke(&[[0, 3], [2, 5]], Primary);
    let (grid, content) = (editor.grid(), editor.session().content().clone());
    let tileset = content.assets.tileset("tilesets/land.json").unwrap();
    for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
        assert_eq!(tileset.dress(&grid, IVec2::new(x, y + 3)).to_string(), format!("{x}:{y}"));
    }
    assert_eq!(grid.to_rows()[3..], ["1,1,1"; 3]);
}

#[test]
fn shapes_frames_and_single_joins_are_painted_on_to_tiles() {
    let (mut editor, at) = tileset_desk();
    editor.click("Tile by tile");
    editor.click_at(at(&editor, 3.35, 2.0), Primary);
    editor.click("Collision").click("Hazard");
    editor.drag(at(&editor, 0.0, 1.0), at(&editor, 1.0, 1.0));
    editor.click("Animation");
    editor.drag(at(&editor, 0.0, 0.0), at(&editor, 2.0, 0.0));
    let content = editor.ctrl(Key::S).session().content().clone();
    let (tileset, tile) =
        (content.assets.tileset("tilesets/land.json").unwrap(), |x, y| Cell::from_sheet(0, x, y).unwrap());
    assert_eq!([0, 1, 2].map(|x| tileset.shape(tile(x, 1))), [Shape::Hazard, Shape::Hazard, Shape::Solid]);
    assert_eq!(tileset.frame(tile(0, 0), 0.25), tile(2, 0));
    assert!(editor.on_disk("tilesets/land.json").contains(r#""3:2": { "terrain": 1, "joins": "e" }"#));
}

#[test]
fn a_sheet_is_sliced_into_a_clip_whose_frames_take_events() {
    let level = room()
        .file("assets/hero.png", png(64, 16, |_, _| [255; 4]))
        .player("SpriteRenderer", json!({ "sprite": "assets/hero.png" }));
    let mut editor = TestEditor::open(&level);
    editor.click("Object player").click("Animation panel").click("Add an Animator").click("Add a clip");
    editor
        .drag(cell(&editor, "Sprite sheet", [4.0, 1.0], 1.0, 0.0), cell(&editor, "Sprite sheet", [4.0, 1.0], 3.0, 0.0));
    assert_eq!(
        editor.value("player.Animator", "animations"),
        json!({ "idle": { "image": "assets/hero.png", "column": 1, "count": 3 } })
    );
    editor.click("Frame 2").click("Event").enter("step").click("Name of the clip").enter("walk");
    let frame = json!({ "image": "assets/hero.png", "region": [32, 0, 16, 16], "event": "step" });
    assert_eq!(
        [
            &editor.value("player.Animator", "animations")["walk"][1],
            &editor.value("player.Animator", "default_animation")
        ],
        [&frame, &json!("walk")]
    );
}

#[test]
fn fit_to_collider_puts_padded_feet_on_the_box_and_the_pivot_can_be_dragged() {
    let padded = png(48, 48, |x, y| [255 * u8::from((20..28).contains(&x) && (10..40).contains(&y)); 4]);
    let mut editor = TestEditor::open(
        &room().file("assets/hero.png", padded).player("SpriteRenderer", json!({ "sprite": "assets/hero.png" })),
    );
    assert_eq!(
        editor.click("Object player").click("Fit to collider").value("player.SpriteRenderer", "pivot"),
        json!([24 - 6, 40 - 14])
    );
    editor.click("Pivot handle").drag_world([0.0, 2.0], [6.0, 12.0]);
    assert_eq!(
        [editor.value("player.SpriteRenderer", "pivot"), editor.value("player", "position")],
        [json!([24, 36]), json!([6, 12])]
    );
}

#[test]
fn a_sheet_that_grows_wider_leaves_every_map_as_it_looked() {
    let (mut editor, _) = tileset_desk();
    editor.click("Level panel");
    editor.click_at(cell(&editor, "Sheet 0", [4.0, 3.0], 1.0, 2.0), Primary).stroke(&[[0, 3]], Primary);
    let picture = |editor: &mut TestEditor| {
        let cell = editor.grid().get(IVec2::new(0, 3));
        let (image, region) = editor.session().content().assets.tileset("tilesets/land.json")?.picture(cell)?;
        Some((image.size.x, region))
    };
    assert_eq!(picture(&mut editor), Some((64, [16, 32, 16, 16])));
    std::fs::write(editor.path("assets/land.png"), png(96, 48, |_, _| [255; 4])).unwrap();
    editor.wait_until("the wider sheet", |editor| picture(editor) == Some((96, [16, 32, 16, 16])));
}

#[test]
fn fit_to_collider_measures_the_frame_that_is_shown() {
    let clips = json!({ "animations": { "idle": ["assets/tall.png"] }, "default_animation": "idle" });
    let level = room()
        .file("assets/old.png", png(16, 16, |_, _| [255; 4]))
        .file("assets/tall.png", png(24, 24, |_, _| [255; 4]));
    let mut editor = TestEditor::open(
        &level.player("SpriteRenderer", json!({ "sprite": "assets/old.png" })).player("Animator", clips),
    );
    assert_eq!(
        editor.click("Object player").click("Fit to collider").value("player.SpriteRenderer", "pivot"),
        json!([12 - 6, 24 - 14])
    );
}

#[test]
fn data_is_given_to_a_terrain_or_to_a_tile() {
    let (mut editor, at) = tileset_desk();
    editor.click("Data").click("Add to data");
    editor.click_at(at(&editor, 1.0, 0.0), Primary).click("Add to data");
    let address = ledge_engine::project::Address::file("tilesets/land.json");
    let data = json!({ "data": { "new_1": 0 } });
    let stored = ["terrains", "tiles"].map(|field| editor.session().value(&address, field));
    assert_eq!(stored, [json!({ "1": data }), json!({ "1:0": data })]);
}
