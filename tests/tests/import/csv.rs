//! Maps saved as tables of numbers.

use ledge_tests::Game;
use serde_json::{Value, json};

use crate::folders::*;

fn rows(text: &str, line: &[&str]) -> Value {
    let folders = ImportFolders::new();
    folders.put("main.CSV", text).import("main.CSV", line);
    folders.object("tiles")["components"][0]["rows"].clone()
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let forms = [
        "0,2,0\n0,0,0\n1,1,1\n",
        "\u{feff}0;2;0;\r\n;;;\r\n1;1;1;\r\n",
        "\t2\n\t\t\n1\t1\t1",
        "sep=;\n0; 2\n0\n \"1\"; 1.0;1",
        " 0  2\r 0  0\r 1  1 1",
        "-1,2,-1\r\r\n-1,-1,-1\r\r\n1,1,1\r\r\n",
    ];
    for text in forms {
        assert_eq!(rows(text, &[]), json!(["0,2", "", "1,1,1"]), "{text:?}");
    }
}

#[test]
fn a_blank_line_inside_a_map_is_left_out_with_a_warning() {
    let folders = ImportFolders::new();
    assert_warns(&folders.put("main.csv", "\n1,1\n \n2,2\n\n").import("main.csv", &[]), &["blank", ": line 3"]);
    assert_eq!(folders.object("tiles")["components"][0]["rows"], json!(["1,1", "2,2"]));
}

#[test]
fn tileds_flip_bits_are_read_signed_or_unsigned() {
    assert_eq!(rows("7,2147483655,-2147483641,1610612743", &[]), json!(["7,7h,7h,7dv"]));
}

#[test]
fn zero_beside_minus_one_must_be_explained() {
    let folders = ImportFolders::new();
    assert_says(&folders.put("main.csv", "-1,0,1").refusal("main.csv", &[]), &["--zero"]);
    assert_eq!(rows("-1,0,1", &["--zero", "empty"]), json!(["0,0,1"]));
    assert_eq!(rows("-1,0,1", &["--zero", "tile"]), json!(["0,0:0,1:0"]));
}

#[test]
fn zero_beside_blanks_must_be_explained() {
    assert_says(&ImportFolders::new().put("main.csv", ",,\n,3,\n0,0,0").refusal("main.csv", &[]), &["blank", "--zero"]);
    assert_eq!(rows(",3,\n0,0,0", &["--zero", "tile"]), json!(["0,1:0", "0:0,0:0,0:0"]));
}

#[test]
fn zero_beside_rows_that_end_in_blanks_is_empty_with_a_warning() {
    assert_warns(
        &ImportFolders::new().put("main.csv", "0,0,1\n3,,").import("main.csv", &[]),
        &["--zero tile", "row 2"],
    );
}

#[test]
fn a_stray_blank_among_many_zeros_leaves_them_empty_with_a_warning() {
    let report = ImportFolders::new().put("main.csv", "0,0,0,0\n".repeat(9) + "1,,1,1").import("main.csv", &[]);
    assert_eq!(report.scenes[0].tiles, 3);
    assert_warns(&report, &["--zero tile", "row 10"]);
}

#[test]
fn letters_and_odd_numbers_become_named_points() {
    let folders = ImportFolders::new();
    let report = folders.put("main.csv", "0,K,-2\n1,1,1").import("main.csv", &[]);
    assert_warns(&report, &["named points", "\"K\" (first in row 1, column 2)", "\"-2\""]);
    assert_eq!((report.scenes[0].tiles, report.scenes[0].objects), (3, 2));
    assert_eq!(folders.object("marker-1-0"), json!({ "id": "marker-1-0", "name": "K", "position": [48, 16] }));
}

#[test]
fn a_word_that_names_a_prefab_places_it() {
    let folders = ImportFolders::new();
    folders.put_in_project("project.json", r#"{ "format": 1 }"#);
    folders.put_in_project("prefabs/gem.json", r#"{ "format": 1, "objects": [{ "id": "gem" }] }"#);
    folders.put("main.csv", "0,Gem\n1,1").import("main.csv", &[]);
    assert_eq!(folders.object("marker-1-0")["prefab"], "prefabs/gem.json");
}

#[test]
fn a_title_and_names_of_columns_are_not_rows() {
    assert_eq!(rows("The cave; first draft,,\n,,\n0,2,0\n1,1,1", &[]), json!(["0,2", "1,1,1"]));
    assert_eq!(rows("Cave\nA,B,C\n0,2,0\n1,1,1", &[]), json!(["0,2", "1,1,1"]));
}

#[test]
fn text_without_numbers_is_refused() {
    assert_says(
        &ImportFolders::new().put("a.txt", "buy milk\nand eggs").refusal("a.txt", &[]),
        &["a.txt", "no numbers"],
    );
}

#[test]
fn numbered_tiles_are_solid_with_a_warning_until_told_otherwise() {
    let folders = ImportFolders::new();
    assert_warns(&folders.put("main.csv", "0\n12").import("main.csv", &["--tile-size", "16"]), &["--solid Tiles=none"]);
    assert_eq!(folders.floor_under(4), Some(16.0));
    folders.import("main.csv", &["--solid", "Tiles=none"]);
    assert_eq!(folders.floor_under(4), None);
}

#[test]
fn numbers_are_tiles_of_the_image_that_is_given() {
    let folders = ImportFolders::new();
    let image = folders.art("four.png").display().to_string();
    let line = ["--tileset", &image, "--tile-size", "16"];
    assert_says(&folders.put("main.csv", "0,5").refusal("main.csv", &line), &["row 1, column 2", "4 tiles"]);
    folders.put("main.csv", "0,3\n1,2").import("main.csv", &line);
    assert_eq!(colors(&folders.picture(0), [[0, 0], [16, 0], [0, 16], [16, 16]]), [NOTHING, BLUE, RED, GREEN]);
    folders.put("main.csv", "2,3\n1,2").import("main.csv", &[]);
    assert_eq!(folders.picture(0)[(0, 0)].0, GREEN);
}

#[test]
fn a_spawn_cell_makes_the_map_playable() {
    let folders = ImportFolders::new();
    folders.put("cave.csv", "0,5,0\n1,1,1").import("cave.csv", &[]);
    let mut game = Game::start(folders.document());
    assert_eq!((game.wait(9).player().bottom, game.player().grounded), (32.0, true));
}

#[test]
fn a_scene_cannot_be_given_a_name_that_another_system_cannot_hold() {
    let folders = ImportFolders::new();
    folders.put("main.csv", "1,1").import("main.csv", &[]);
    for (name, cause) in [("Main", "only in case"), ("aux", "device"), ("end.", "end with a dot")] {
        assert!(folders.put("b.csv", "1,1").refusal("b.csv", &["--name", name]).contains(cause), "{name}");
    }
}

#[test]
fn a_map_that_is_named_like_a_windows_device_gets_a_name_that_works() {
    let folders = ImportFolders::new();
    folders.put("aux.csv", "1,1").import("aux.csv", &[]);
    assert!(folders.document().content().scene("_aux").is_ok());
}
