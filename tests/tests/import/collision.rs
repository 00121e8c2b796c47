//! What collides in an imported map: by names, by properties and by outlines.

use ledge_engine::{
    Registry,
    tiles::Shape::{self, Hazard, Ladder, OneWay, Solid},
};
use ledge_tools::import::plan;

use crate::folders::*;

const FLOOR: &str = "0,0,0,0,1,2,3,4";

fn outlined(id: u32, [x, y, width, height]: [f64; 4]) -> String {
    let outline = format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
    format!(r#"<tile id="{id}"><objectgroup>{outline}</objectgroup></tile>"#)
}

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// Folders with a map of these special tiles and layers.
fn folders_with(tiles: &str, layers: &str) -> ImportFolders {
    let folders = ImportFolders::new();
    folders.put("main.tmx", tmx(&(tileset(tiles) + layers)));
    folders
}

fn floors(folders: &ImportFolders) -> [Option<f64>; 4] {
    [4, 20, 36, 52].map(|x| folders.floor_under(x))
}

#[test]
fn only_a_name_that_is_all_about_collision_gives_a_layer_a_shape() {
    let cases = [
        ("Walls", Solid),
        ("Collision Layer 2", Solid),
        ("collision_objects", Solid),
        ("Solid ground", Solid),
        ("OneWay_platforms", OneWay),
        ("semi-solid", OneWay),
        ("Spikes", Hazard),
        ("Ladders", Ladder),
        ("Grass (no collision)", Shape::None),
        ("non-solid", Shape::None),
        ("NONSOLID", Shape::None),
        ("Walls, collision off", Shape::None),
        ("Fake walls", Shape::None),
        ("Wall objects", Shape::None),
        ("Background platforms", Shape::None),
        ("Lava glow", Shape::None),
        ("Ground", Shape::None),
    ];
    for (name, shape) in cases {
        let folders = folders_with("", &layer(1, name, FLOOR));
        let plan = plan(&folders.art("main.tmx"), &folders.project(), &options(&[]), &Registry::standard()).unwrap();
        assert_eq!(plan.choices.layers[0].shape, shape, "{name}");
        assert_warns(&plan.report, &[name]);
    }
}

#[test]
fn a_layer_that_says_no_collision_switches_its_tiles_outlines_off() {
    let folders = folders_with(&outlined(0, [0.0, 0.0, 16.0, 16.0]), &layer(1, "Grass (no collision)", FLOOR));
    folders.import("main.tmx", &[]);
    assert_eq!(floors(&folders), [None; 4]);
}

#[test]
fn a_tile_that_says_no_is_not_solid_on_a_solid_layer() {
    let said = [("noCollision", true), ("collides", false), ("ladder", false)];
    let tiles = (0..).zip(said).map(|(id, (name, value))| format!(r#"<tile id="{id}">{}</tile>"#, flag(name, value)));
    let folders = folders_with(&tiles.collect::<String>(), &layer(1, "Walls", FLOOR));
    assert_warns(&folders.import("main.tmx", &[]), &["collides=none", "noCollision=none"]);
    assert_eq!(floors(&folders), [None, None, Some(16.0), Some(16.0)]);
}

#[test]
fn only_an_object_whose_class_plainly_says_so_blocks() {
    let things = [("Wall", String::new()), ("WallTorch", String::new()), ("Wall", flag("solid", false))];
    let things = (0..).zip(things).map(|(index, (class, inside))| {
        format!(
            r#"<object id="{index}" type="{class}" x="{}" y="16" width="16" height="16">{inside}</object>"#,
            index * 16
        )
    });
    let folders =
        folders_with("", &format!(r#"<objectgroup name="Things">{}</objectgroup>"#, things.collect::<String>()));
    let report = folders.import("main.tmx", &[]);
    assert_eq!(floors(&folders), [Some(16.0), None, None, None]);
    assert_warns(&report, &["Wall=solid"]);
    assert_warns(&report, &["no collision", "WallTorch"]);
}

#[test]
fn a_group_passes_on_what_its_properties_say() {
    let folders = folders_with("", &format!("<group>{}{}</group>", flag("collides", true), layer(1, "Rock", FLOOR)));
    folders.import("main.tmx", &[]);
    assert_eq!(folders.floor_under(4), Some(16.0));
}

#[test]
fn one_outlined_prop_leaves_the_platforms_solid() {
    let layers = layer(1, "Platforms", "0,0,0,0,1,0,0,0") + layer(2, "Props", "0,0,0,0,0,2,0,4").as_str();
    let folders = folders_with(&outlined(3, [0.0, 0.0, 16.0, 16.0]), &layers);
    assert_warns(&folders.import("main.tmx", &[]), &["Platforms=solid"]);
    assert_eq!(floors(&folders), [Some(16.0), None, None, Some(16.0)]);
}

#[test]
fn a_layer_that_the_solid_option_leaves_out_is_named() {
    let folders = folders_with("", &(layer(1, "Walls", FLOOR) + layer(2, "Rock", FLOOR).as_str()));
    assert_warns(&folders.import("main.tmx", &["--solid", "Rock"]), &["leaves out", "Walls"]);
}

#[test]
fn an_upright_outline_collides_as_that_box() {
    let folders = folders_with(&outlined(0, [0.0, 4.0, 16.0, 12.0]), &layer(1, "a", "0,0,0,0,1,1,1,1"));
    assert_eq!(folders.import("main.tmx", &[]).warnings, [""; 0]);
    let mut game = folders.play_from(0, 12);
    assert!(game.wait(2).track("right", 15).iter().all(|seen| seen.grounded && seen.bottom == 20.0));
}

#[test]
fn a_collision_box_is_flipped_with_its_tile() {
    let [vertical, diagonal] = [1 | 1 << 30, 1 | 1 << 29];
    let folders = folders_with(
        &outlined(0, [2.0, 5.0, 14.0, 8.0]),
        &layer(1, "a", &format!("0,0,0,0,1,{vertical},{diagonal},0")),
    );
    folders.import("main.tmx", &[]);
    assert_eq!(floors(&folders), [Some(21.0), Some(19.0), Some(18.0), None]);
}

#[test]
fn a_freehand_outline_is_rounded_to_whole_pixels() {
    let tiles = outlined(0, [0.2, -0.3, 15.6, 16.4]) + outlined(1, [0.0, 3.8, 16.0, 12.1]).as_str();
    let folders = folders_with(&tiles, &layer(1, "a", FLOOR));
    folders.import("main.tmx", &[]);
    assert_eq!(floors(&folders), [Some(16.0), Some(20.0), None, None]);
}

#[test]
fn stepped_boxes_never_become_a_slope() {
    let steps = r#"<tile id="0"><objectgroup><object y="8" width="16" height="8"/><object x="8" width="8" height="8"/></objectgroup></tile>"#;
    let folders = folders_with(steps, &layer(1, "a", FLOOR));
    assert_warns(&folders.import("main.tmx", &[]), &["nearest", "four 0"]);
    assert_eq!(folders.json("tilesets/main.json")["tiles"]["0:0"]["shape"], "solid");
}

#[test]
fn on_a_layer_of_spikes_an_outline_is_the_part_that_hurts() {
    let folders = folders_with(&outlined(0, [12.0, 8.0, 4.0, 8.0]), &layer(1, "Spikes", "0,0,0,0,1,0,0,0"));
    folders.import("main.tmx", &[]);
    assert_eq!([2, 8].map(|x| folders.play_from(x, 0).wait(15).count("died")), [0, 1]);
}
