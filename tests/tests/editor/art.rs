//! Tilesets, animations and pivots.

use egui::{Key, PointerButton::Primary, Pos2};
use glam::IVec2;
use ledge_engine::tiles::{Cell, Shape};
use ledge_tests::{Desk, png};
use serde_json::json;

use crate::room;

/// The middle of a cell of a sheet that is shown.
fn cell(desk: &Desk, sheet: &str, [columns, rows]: [f32; 2], x: f32, y: f32) -> Pos2 {
    desk.rect(sheet).lerp_inside([(x + 0.5) / columns, (y + 0.5) / rows])
}

fn tileset_desk() -> (Desk, impl Fn(&Desk, f32, f32) -> Pos2) {
    let mut desk = Desk::open(&room().file("assets/land.png", png(64, 48, |_, _| [255; 4])));
    desk.context("assets/land.png", "Make a tileset").click("Use on the layer");
    (desk, |desk: &Desk, x, y| cell(desk, "Tileset sheet", [4.0, 3.0], x, y))
}

#[test]
fn one_drag_dresses_a_blockout_level_and_the_file_keeps_the_terrain() {
    let (mut desk, at) = tileset_desk();
    desk.drag(at(&desk, 0.0, 0.0), at(&desk, 2.0, 2.0))
        .click("Level panel")
        .press(Key::R)
        .stroke(&[[0, 3], [2, 5]], Primary);
    let (grid, content) = (desk.grid(), desk.session().content().clone());
    let tileset = content.assets.tileset("tilesets/land.json").unwrap();
    for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
        assert_eq!(tileset.dress(&grid, IVec2::new(x, y + 3)).to_string(), format!("{x}:{y}"));
    }
    assert_eq!(grid.to_rows()[3..], ["1,1,1"; 3]);
}

#[test]
fn shapes_frames_and_single_joins_are_painted_on_to_tiles() {
    let (mut desk, at) = tileset_desk();
    desk.click("Tile by tile");
    desk.click_at(at(&desk, 3.35, 2.0), Primary);
    desk.click("Collision").click("Hazard");
    desk.drag(at(&desk, 0.0, 1.0), at(&desk, 1.0, 1.0));
    desk.click("Animation");
    desk.drag(at(&desk, 0.0, 0.0), at(&desk, 2.0, 0.0));
    let content = desk.ctrl(Key::S).session().content().clone();
    let (tileset, tile) =
        (content.assets.tileset("tilesets/land.json").unwrap(), |x, y| Cell::from_sheet(0, x, y).unwrap());
    assert_eq!([0, 1, 2].map(|x| tileset.shape(tile(x, 1))), [Shape::Hazard, Shape::Hazard, Shape::Solid]);
    assert_eq!(tileset.frame(tile(0, 0), 0.25), tile(2, 0));
    assert!(desk.on_disk("tilesets/land.json").contains(r#""3:2": { "terrain": 1, "joins": "e" }"#));
}

#[test]
fn a_sheet_is_sliced_into_a_clip_whose_frames_take_events() {
    let level = room()
        .file("assets/hero.png", png(64, 16, |_, _| [255; 4]))
        .player("SpriteRenderer", json!({ "sprite": "assets/hero.png" }));
    let mut desk = Desk::open(&level);
    desk.click("Object player").click("Animation panel").click("Add an Animator").click("Add a clip");
    desk.drag(cell(&desk, "Sprite sheet", [4.0, 1.0], 1.0, 0.0), cell(&desk, "Sprite sheet", [4.0, 1.0], 3.0, 0.0));
    assert_eq!(
        desk.value("player.Animator", "animations"),
        json!({ "idle": { "image": "assets/hero.png", "column": 1, "count": 3 } })
    );
    desk.click("Frame 2").click("Event").enter("step").click("Name of the clip").enter("walk");
    let frame = json!({ "image": "assets/hero.png", "region": [32, 0, 16, 16], "event": "step" });
    assert_eq!(
        [&desk.value("player.Animator", "animations")["walk"][1], &desk.value("player.Animator", "default_animation")],
        [&frame, &json!("walk")]
    );
}

#[test]
fn fit_to_collider_puts_padded_feet_on_the_box_and_the_pivot_can_be_dragged() {
    let padded = png(48, 48, |x, y| [255 * u8::from((20..28).contains(&x) && (10..40).contains(&y)); 4]);
    let mut desk = Desk::open(
        &room().file("assets/hero.png", padded).player("SpriteRenderer", json!({ "sprite": "assets/hero.png" })),
    );
    assert_eq!(
        desk.click("Object player").click("Fit to collider").value("player.SpriteRenderer", "pivot"),
        json!([24 - 6, 40 - 14])
    );
    desk.click("Pivot handle").drag_world([0.0, 2.0], [6.0, 12.0]);
    assert_eq!(
        [desk.value("player.SpriteRenderer", "pivot"), desk.value("player", "position")],
        [json!([24, 36]), json!([6, 12])]
    );
}

#[test]
fn a_sheet_that_grows_wider_leaves_every_map_as_it_looked() {
    let (mut desk, _) = tileset_desk();
    desk.click("Level panel");
    desk.click_at(cell(&desk, "Sheet 0", [4.0, 3.0], 1.0, 2.0), Primary).stroke(&[[0, 3]], Primary);
    let picture = |desk: &mut Desk| {
        let cell = desk.grid().get(IVec2::new(0, 3));
        let (image, region) = desk.session().content().assets.tileset("tilesets/land.json")?.picture(cell)?;
        Some((image.size.x, region))
    };
    assert_eq!(picture(&mut desk), Some((64, [16, 32, 16, 16])));
    std::fs::write(desk.path("assets/land.png"), png(96, 48, |_, _| [255; 4])).unwrap();
    desk.wait_until("the wider sheet", |desk| picture(desk) == Some((96, [16, 32, 16, 16])));
}

#[test]
fn fit_to_collider_measures_the_frame_that_is_shown() {
    let clips = json!({ "animations": { "idle": ["assets/tall.png"] }, "default_animation": "idle" });
    let level = room()
        .file("assets/old.png", png(16, 16, |_, _| [255; 4]))
        .file("assets/tall.png", png(24, 24, |_, _| [255; 4]));
    let mut desk =
        Desk::open(&level.player("SpriteRenderer", json!({ "sprite": "assets/old.png" })).player("Animator", clips));
    assert_eq!(
        desk.click("Object player").click("Fit to collider").value("player.SpriteRenderer", "pivot"),
        json!([12 - 6, 24 - 14])
    );
}
