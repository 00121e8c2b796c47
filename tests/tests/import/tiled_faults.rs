//! Bad Tiled files. Each gets an error that names its cause, and leaves no project behind.

use base64::prelude::{BASE64_STANDARD, Engine};
use ledge_engine::Registry;
use ledge_tests::png;
use ledge_tools::import::{Options, plan};

use crate::folders::*;

#[test]
fn each_fault_is_named_with_its_file_and_place() {
    let packed = |bytes: &[u8]| {
        let text = BASE64_STANDARD.encode(bytes);
        format!(r#"<layer name="L"><data encoding="base64" compression="zlib">{text}</data></layer>"#)
    };
    let object = |inside: &str| format!(r#"<objectgroup name="O"><object id="3" {inside}/></objectgroup>"#);
    let cases: [(String, &[&str]); 14] = [
        (layer(1, "L", "1,2,3"), &["layer \"L\"", "3 cells", "4×2"]),
        (layer(1, "L", "1,2,3x,4,0,0,0,0"), &["value 3", "\"3x\""]),
        (layer(1, "L", "1,99999999999"), &["value 2", "99999999999"]),
        (packed(&zlib(&vec![0; 1 << 20])), &["layer \"L\"", "inflates beyond"]),
        (packed(&zlib(&[7; 32])[..6]), &["layer \"L\"", "zlib"]),
        (packed(&[1]).replace("zlib", "lzma"), &["\"lzma\""]),
        (layer(1, "L", "1").replace("name=", r#"width="20000" height="1" name="#), &["20000×1", "16384"]),
        (
            r#"<tileset firstgid="9" source="gone.tsx"/>"#.to_owned() + layer(1, "L", "9,0,0,0,0,0,0,0").as_str(),
            &["tileset gone.tsx", "missing"],
        ),
        (tileset("").replace("four.png", "wide.png"), &["wide.png", "8192"]),
        (tileset("").replace("four.png", "cut.png"), &["cut.png"]),
        (object(r#"template="a.tx""#), &["object 3", "a.tx", "b.tx", "cycle"]),
        (object(r#"name="Far" x="9e9""#), &["\"Far\"", "position", "8000000"]),
        (format!("\n\n{}", object(r#"x="left""#)), &["line 3", "<object x>", "\"left\""]),
        ("<group>".repeat(500), &["nested at most 128"]),
    ];
    let folders = ImportFolders::new();
    folders.put("wide.png", png(8193, 1, |_, _| RED)).put("cut.png", &four_tiles()[..70]);
    folders.put("a.tx", r#"<template><object template="b.tx"/></template>"#);
    folders.put("b.tx", r#"<template><object template="./a.tx"/></template>"#);
    for (inside, words) in cases {
        assert_says(&folders.map(&inside).refusal("main.tmx", &[]), &[words, &["main.tmx"]].concat());
    }
    assert_says(
        &folders.put("main.tmx", tmx(&layer(1, "L", "0,0,0,0,0,7,0,0"))).refusal("main.tmx", &[]),
        &["[1, 1]", "tile 7"],
    );
    assert!(!folders.project().exists());
}

#[test]
fn a_missing_tileset_that_is_not_used_is_only_a_warning() {
    let folders = ImportFolders::new();
    folders.map(&format!(r#"<tileset firstgid="9" source="gone.tsx"/>{}"#, layer(1, "L", "2,0,0,0,0,0,0,0")));
    assert_warns(&folders.import("main.tmx", &[]), &["missing tilesets", "gone.tsx"]);
    assert_eq!(folders.picture(0)[(1, 1)].0, GREEN);
}

#[test]
fn a_tileset_that_was_moved_with_its_map_is_found_beside_it() {
    let folders = ImportFolders::new();
    let map = tmx(&format!(r#"<tileset firstgid="1" source="../old/four.tsx"/>{}"#, layer(1, "L", "2,0,0,0,0,0,0,0")));
    folders.put("four.tsx", tileset("")).put("main.tmx", map);
    assert_warns(&folders.import("main.tmx", &[]), &["found beside", "../old/four.tsx"]);
    assert_eq!(folders.picture(0)[(1, 1)].0, GREEN);
}

#[test]
fn other_orientations_and_other_files_are_refused_by_name() {
    let folders = ImportFolders::new();
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_says(
            &folders.put("m.tmx", tmx("").replace("orthogonal", orientation)).refusal("m.tmx", &[]),
            &[orientation],
        );
    }
    assert_says(&folders.put("set.xml", tileset("")).refusal("set.xml", &[]), &["found a tileset"]);
    assert_says(&folders.put("list.json", "{}").refusal("list.json", &[]), &["not a Tiled map"]);
    assert_says(&folders.refusal("four.png", &[]), &[".tmx", ".ldtk", ".aseprite", ".csv"]);
}

#[test]
fn a_map_cut_short_anywhere_is_refused() {
    let (folders, registry) = (ImportFolders::new(), Registry::standard());
    let text = tmx(&(tileset("") + layer(1, "L", "1,2,3,4,0,0,0,0").as_str()));
    for length in 0..text.len() {
        std::fs::write(folders.art("main.tmx"), &text[..length]).unwrap();
        assert!(
            plan(&folders.art("main.tmx"), &folders.project(), &Options::default(), &registry).is_err(),
            "{length}"
        );
    }
}
