//! JSON files and tables that scripts load.

use ledge_engine::project::Edit;
use ledge_tests::{Level, object};
use serde_json::{Value, json};

fn load(path: &str, text: impl AsRef<[u8]>) -> Result<Value, String> {
    let game = Level::empty().file(path, text).play();
    game.world.load_data(path).map(|value| value.to_json().unwrap()).map_err(|error| error.to_string())
}

fn table(text: &str) -> Result<Value, String> {
    load("data/items.csv", text)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let items = json!([{ "name": "bomb", "price": 1500 }, { "name": "sword, long", "price": -2.5 }]);
    for text in [
        "name,price\nbomb,1500\n\"sword, long\",-2.5",
        "\u{feff}name,price\r\nbomb,\"1,500\"\r\n\"sword, long\",-2.5\r\n",
        "name;price\rbomb;1.500\rsword, long;−2,5\r",
        "sep=;\nname;price\nbomb;1 500\nsword, long;-2,5\n",
        "name\tprice\nbomb\t1500\nsword, long\t-2.5\n",
        "The shop,,\n,,\n name , price ,\n\nbomb,1500,\n,,\n\"sword, long\",-2.5,\n,,\n",
        "name, price\nbomb, 1500\n\"sword, long\", -2.5\n",
    ] {
        assert_eq!(table(text), Ok(items.clone()), "{text:?}");
    }
}

#[test]
fn cells_are_numbers_switches_texts_or_nothing() {
    let row =
        json!([{ "a": "007", "b": true, "c": null, "d": 0.001, "e": "nan", "f": "3,4", "g": "5\" nail", "h": null }]);
    assert_eq!(table("a,b,c,d,e,f,g,h\n007,TRUE,,1E-3,nan,\"3,4\",5\" nail\n"), Ok(row));
}

#[test]
fn a_markdown_fence_around_a_table_is_no_row() {
    assert_eq!(table("```csv\na,b\n1,2\n```\n"), Ok(json!([{ "a": 1, "b": 2 }])));
}

#[test]
fn a_table_can_have_one_column() {
    assert_eq!(table("line\nHello\n\"Well, well\"\n"), Ok(json!([{ "line": "Hello" }, { "line": "Well, well" }])));
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    for (found, place, cause) in [
        (table("a,b\n1,2\n\n3,4,5\n"), "line 4", "column 3 holds \"5\""),
        (table("a,b\n1,\"two\n3,4\n"), "line 2", "not closed"),
        (table("a,b\nx,2\ny,$15\n"), "line 3", "plain number format"),
        (table("a,b\nx,(3)\n"), "line 2", "plain number format"),
        (table("a,b\nx,#DIV/0!\n"), "line 2", "a formula has failed"),
        (table("a,b\nx,2\ny,NaN\n"), "line 3", "\"NaN\" stands in a column of numbers"),
        (table("a,b\nx,NA\ny,2.5\n"), "line 2", "leave the cell empty"),
        (load("data/items.json", "\n"), "line 1", "the file is empty"),
        (table(""), "line 1", "the file is empty"),
        (table("a,a\n1,2\n"), "line 1", "two columns are called \"a\""),
        (table("a;b\nx;1.500\n"), "line 2", "decimal mark or a thousands mark"),
        (load("data/items.csv", b"a,b\n\xe9p\xe9e,2\n"), "line 2", "save the file as UTF-8"),
        (load("data/items.json", "[1,\n2,]"), "line 2", "trailing comma"),
    ] {
        let error = found.unwrap_err();
        assert!(["data/items.", place, cause].iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn a_json_file_is_its_value() {
    assert_eq!(load("data/waves.json", "\u{feff}[{ \"count\": 3 }, 1.5]"), Ok(json!([{ "count": 3 }, 1.5])));
}

#[test]
fn a_check_finds_a_damaged_file_and_a_misspelt_path() {
    let level = Level::empty().with(object("a")).script("a", "fn start(me) { load_data(\"data/itens.csv\"); }");
    let problems = format!("{:?}", level.file("data/items.csv", "a,a").document().check());
    assert!(problems.contains("two columns") && problems.contains("there is no data file"), "{problems}");
}

#[test]
fn a_file_outside_the_data_folder_is_refused_with_the_reason() {
    assert!(load("assets/items.csv", "a\n1").unwrap_err().contains("files in data/"));
}

#[test]
fn a_changed_file_reaches_the_running_game() {
    let source = "fn update(me, dt) { this.price = load_data(\"data/items.csv\")[0].price; }";
    let mut game = Level::empty().with(object("shop")).script("shop", source).file("data/items.csv", "price\n5").play();
    assert_eq!(game.wait(1).this("shop")["price"], 5);
    game.edit([Edit::Asset("data/items.csv".into(), Some(b"price\n8".as_slice().into()))]);
    assert_eq!(game.wait(1).this("shop")["price"], 8);
}
