//! Tiled's tile layers and tilesets.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use ledge_engine::{Document, Registry, draw::View};
use ledge_tests::{Game, Photographer, png};
use serde_json::json;

use crate::folders::*;

const CELLS: [u32; 8] = [1, 0, 2, 3, 0, 4 | 1 << 31, 0, 1];

fn rows(folders: &ImportFolders) -> serde_json::Value {
    folders.object("layer-001")["components"][0]["rows"].clone()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw: Vec<u8> = CELLS.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(&raw[..], Default::default()).read_to_end(&mut gzip).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", raw.clone()), ("zlib", zlib(&raw)), ("gzip", gzip), ("zstd", zstd)];
    let packed = packed.map(|(compression, bytes)| (compression, BASE64_STANDARD.encode(bytes)));
    let mut xml = vec![
        format!(
            "<data>{}</data>",
            CELLS.map(|gid| format!("\n <tile gid=\"{gid}\"/>")).concat().replace(" gid=\"0\"", "")
        ),
        format!("<data encoding=\"csv\">\r\n{}\r\n</data>", CELLS.map(|gid| gid.to_string()).join(",")),
    ];
    xml.extend(
        packed.iter().map(|(how, text)| format!("<data encoding=\"base64\" compression=\"{how}\">\n {text}\n</data>")),
    );
    let xml = xml.iter().map(|data| ("main.tmx", tmx(&format!("{}<layer id=\"1\">{data}</layer>", tileset("")))));
    let layers = packed.iter().map(|(how, text)| json!({ "encoding": "base64", "compression": how, "data": text }));
    let json = layers.chain([json!({ "data": CELLS })]).map(|mut layer| {
        (layer["type"], layer["id"]) = ("tilelayer".into(), 1.into());
        let set = json!({ "firstgid": 1, "image": "four.png", "tilewidth": 16, "tileheight": 16 });
        let map =
            json!({ "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": [layer] });
        ("main.json", map.to_string())
    });
    for (name, text) in xml.chain(json) {
        let folders = ImportFolders::new();
        assert_eq!(folders.put(name, &text).import(name, &[]).scenes[0].tiles, 5, "{text}");
        assert_eq!(rows(&folders), json!(["0:0,0,1:0,2:0", "0,3:0h,0,0:0"]), "{text}");
    }
}

#[test]
fn an_infinite_map_keeps_its_negative_cells() {
    let chunks =
        r#"<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="1" y="0" width="1" height="1">3</chunk>"#;
    let layers = format!(
        r#"<layer id="1"><data encoding="csv">{chunks}</data></layer><layer id="2"><data encoding="csv"/></layer>"#
    );
    let folders = ImportFolders::new();
    folders
        .put("main.tmx", tmx(&(tileset("") + layers.as_str())).replacen("<map", r#"<map infinite="1""#, 1))
        .import("main.tmx", &[]);
    assert_eq!(rows(&folders), json!(["@-2,-1 0:0,1:0", "0,2:0"]));
    assert_eq!(folders.json("scenes/main.json")["bounds"], json!([-32, -16, 64, 32]));
}

#[test]
fn flips_apply_diagonally_first() {
    let [h, v, d] = [1u32 << 31, 1 << 30, 1 << 29];
    let folders = ImportFolders::new();
    folders
        .map(&layer(1, "a", &format!("{},{},{},{},0,0,0,0", 4 | h, 4 | v, 4 | d, 4 | d | h)))
        .import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[2, 2], [30, 14], [34, 14], [62, 14]]), [WHITE; 4]);
}

#[test]
fn an_external_tileset_with_margin_spacing_and_a_colour_key_is_cut_as_tiled_cuts_it() {
    let inside = |at: u32| (2..18).contains(&at);
    let sheet = png(39, 20, |x, y| {
        if inside(y) && (21..29).contains(&x) {
            GREEN
        } else if inside(y) && x >= 29 {
            BLUE
        } else {
            RED
        }
    });
    let set = r#"<tileset tilewidth="16" tileheight="16" margin="2" spacing="3"><image source="s.png" trans="0000ff"/></tileset>"#;
    let map = tmx(&format!(r#"<tileset firstgid="5" source="sets\s.tsx"/>{}"#, layer(1, "a", "6,0,0,0,0,0,0,0")));
    let folders = ImportFolders::new();
    folders.put("sets/s.png", sheet).put("sets/s.tsx", set).put("main.tmx", map).import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[0, 0], [7, 15], [8, 8]]), [GREEN, GREEN, NOTHING]);
}

#[test]
fn a_large_tile_stands_on_its_cell_and_moves_by_the_tile_offset() {
    let set = r#"<tileset firstgid="1" tilewidth="32" tileheight="24"><tileoffset x="3" y="-2"/><image source="big.png"/></tileset>"#;
    let folders = ImportFolders::new();
    folders
        .put("big.png", png(32, 24, |_, _| RED))
        .put("main.tmx", tmx(&(set.to_owned() + layer(1, "a", "0,0,0,0,1,0,0,0").as_str())));
    folders.import("main.tmx", &[]);
    assert_eq!(
        colors(&folders.picture(0), [[3, 6], [34, 29], [2, 6], [3, 5], [35, 29], [34, 30]])[..],
        [&[RED; 2][..], &[NOTHING; 4]].concat()
    );
    // Its cell is out of this view.
    let view = View::free(DVec2::new(24.0, 0.0), 1.0, [8, 12].into(), 1.0);
    assert_eq!(Photographer::default().shoot(&Game::start(folders.document()).world, view)[(4, 10)].0, RED);
}

#[test]
fn overlapping_tiles_are_drawn_row_by_row_across_chunks() {
    let mut cells = ["0"; 66];
    (cells[32], cells[33 + 31]) = ("1", "2");
    let set = r#"<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="big.png"/></tileset>"#;
    let map = format!(
        r#"<map width="33" height="2" tilewidth="2" tileheight="2">{set}{}</map>"#,
        layer(1, "a", &cells.join(","))
    );
    let folders = ImportFolders::new();
    folders
        .put("big.png", png(8, 4, |x, _| if x < 4 { RED } else { GREEN }))
        .put("main.tmx", map)
        .import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[65, 1], [67, 1]]), [GREEN, RED]);
}

#[test]
fn a_collection_keeps_two_images_of_one_name_apart() {
    let set = r#"<tileset firstgid="1" tilewidth="16" tileheight="32"><tile id="0"><image source="a/tree.png"/></tile>
        <tile id="40" x="16" width="8" height="8"><image source="b/Tree.png"/></tile></tileset>"#;
    let folders = ImportFolders::new();
    folders.put("a/tree.png", png(16, 32, |_, _| BLUE)).put("b/Tree.png", four_tiles());
    folders
        .put("main.tmx", tmx(&(set.to_owned() + layer(1, "a", "0,0,0,0,1,41,0,0").as_str())))
        .import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[0, 0], [16, 31], [24, 31], [16, 23]]), [BLUE, GREEN, NOTHING, NOTHING]);
    assert!(folders.project().join("assets/Tree-2.png").is_file());
}

#[test]
fn an_animated_tile_follows_the_tick_also_backwards() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>"#;
    let folders = ImportFolders::new();
    folders
        .put("main.tmx", tmx(&(tileset(frames) + layer(1, "a", "1,0,0,0,0,0,0,0").as_str())))
        .import("main.tmx", &[]);
    let (start, mut camera) = (Game::start(folders.document()), Photographer::default());
    let view = View::free(DVec2::ZERO, 1.0, [16, 16].into(), 1.0);
    let seen = [0, 5, 6, 8, 9, 7].map(|ticks| camera.shoot(&start.clone().wait(ticks).world, view)[(8, 8)].0);
    assert_eq!(seen, [GREEN, GREEN, BLUE, BLUE, GREEN, BLUE]);
}

#[test]
fn groups_pass_on_offset_tint_opacity_and_visibility() {
    let inner =
        layer(2, "inner", "4,0,0,0,0,0,0,0").replacen("<layer", r##"<layer offsetx="2" tintcolor="#ffff00""##, 1);
    let hidden = format!(r#"<group id="3" visible="0">{}</group>"#, layer(4, "hidden", "1,1,1,1,1,1,1,1"));
    let folders = ImportFolders::new();
    let back = r#"<imagelayer id="5" offsety="-4" repeatx="1"><image source="four.png"/></imagelayer>"#;
    folders.map(&format!(
        r##"{back}<group id="1" offsetx="54" opacity="0.5" tintcolor="#ff00ffff">{inner}</group>{hidden}"##
    ));
    folders.import("main.tmx", &[]);
    assert_eq!(colors(&folders.picture(0), [[64, 0], [72, 0], [64, 12]]), [[127, 128, 0, 255], RED, NOTHING]);
}

#[test]
fn a_parallax_layer_lines_up_when_the_view_is_centred_on_the_origin() {
    let far = layer(1, "far", "1,0,0,0,0,0,0,0").replacen("<layer", r#"<layer parallaxx="0.5""#, 1);
    let folders = ImportFolders::new();
    folders.put_in_project("project.json", r#"{ "format": 1, "view": [64, 32] }"#);
    folders
        .put("main.tmx", tmx(&(tileset("") + far.as_str())).replacen("<map", r#"<map parallaxoriginx="12""#, 1))
        .import("main.tmx", &[]);
    // The view's middle is 20 px past the origin, and the layer goes half of that way with it.
    let picture = Photographer::default().players_view(&Game::start(folders.document()).world);
    assert_eq!(colors(&picture, [[9, 0], [10, 0], [25, 0], [26, 0]]), [NOTHING, RED, RED, NOTHING]);
}

#[test]
fn outlines_on_tiles_become_their_collision() {
    let outline = |id, shape| format!(r#"<tile id="{id}"><objectgroup>{shape}</objectgroup></tile>"#);
    let tiles = [
        outline(0, r#"<object template="half.tx" y="8"/>"#),
        outline(1, r#"<object y="16"><polygon points="0,0 16,-16 16,0"/></object>"#),
        outline(2, r#"<object width="16" height="16"><ellipse/></object>"#),
    ];
    let folders = ImportFolders::new();
    folders.put("half.tx", r#"<template><object width="16" height="8"/></template>"#);
    let report = folders
        .put("main.tmx", tmx(&(tileset(&tiles.concat()) + layer(1, "a", "0,0,0,0,1,2,3,4").as_str())))
        .import("main.tmx", &[]);
    assert_eq!([4, 18, 36, 52].map(|x| folders.floor_under(x)), [Some(24.0), Some(22.0), Some(16.0), None]);
    assert_eq!(report.warnings, ["tiles whose collision became the nearest that one cell can have: four 2"]);
}

#[test]
fn a_map_without_collision_data_is_solid_where_it_is_told_to_be() {
    let folders = ImportFolders::new();
    folders.map(
        &(layer(1, "Grass", "0,0,0,0,1,0,0,0")
            + layer(2, "Rock", "0,0,0,0,0,2,0,0").as_str()
            + layer(3, "Ouch", "0,0,0,0,0,0,3,0").as_str()),
    );
    assert_warns(&folders.import("main.tmx", &[]), &["--solid", "Grass, Ouch, Rock"]);
    assert_eq!(folders.floor_under(20), None);
    assert_says(&folders.refusal("main.tmx", &["--solid", "Rocks"]), &["no layer \"Rocks\"", "did you mean \"Rock\""]);
    assert_eq!(folders.import("main.tmx", &["--solid", "rock", "--solid", "Ouch=hazard"]).warnings, [""; 0]);
    assert_eq!([4, 20].map(|x| folders.floor_under(x)), [None, Some(16.0)]);
    assert_eq!(folders.play_from(36, 0).wait(20).count("died"), 1);
}

#[test]
fn a_hidden_layer_named_for_collision_blocks_and_is_not_drawn() {
    let folders = ImportFolders::new();
    let walls = layer(1, "Collisions", "0,0,0,0,1,1,1,1").replacen("<layer", r#"<layer visible="0""#, 1);
    assert_warns(&folders.map(&walls).import("main.tmx", &[]), &["Collisions=solid"]);
    assert_eq!((folders.floor_under(4), folders.picture(0)[(4, 20)].0), (Some(16.0), NOTHING));
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let set = json!({ "firstgid": 1, "image": "four.png", "tilewidth": 16, "tileheight": 16,
        "tileproperties": { "1": { "collides": "true" } }, "tiles": { "0": { "animation": [{ "tileid": 2, "duration": 9 }] } } });
    let layer = json!({ "type": "tilelayer", "name": "a", "data": [0, 0, 1, 2], "properties": { "mood": "calm" } });
    let map =
        json!({ "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": [layer] });
    let folders = ImportFolders::new();
    folders.put("main.json", map.to_string()).import("main.json", &[]);
    assert_eq!(([4, 20].map(|x| folders.floor_under(x)), folders.picture(0)[(4, 20)].0), ([None, Some(16.0)], BLUE));
    assert_eq!(folders.object("layer-a")["components"][1]["values"], json!({ "mood": "calm" }));
}

#[test]
fn a_missing_image_is_a_warning_and_a_placeholder_until_it_turns_up() {
    let folders = ImportFolders::new();
    folders.put(
        "main.tmx",
        tmx(&(tileset("") + layer(1, "a", "2,0,0,0,0,0,0,0").as_str()).replace("four.png", "lost.png")),
    );
    assert_warns(&folders.import("main.tmx", &[]), &["missing", "lost.png"]);
    let game = Game::start(Document::open(&folders.project(), Registry::standard()).unwrap());
    assert_eq!(shoot(&game.world)[(1, 1)].0, [255, 0, 255, 255]);
    folders.put("lost.png", four_tiles()).import("main.tmx", &[]);
    assert_eq!(folders.picture(0)[(1, 1)].0, GREEN);
}
