//! What `ledge check` says of texts.

use ledge_engine::project::{Address, Edit};
use ledge_tests::png;

use super::*;

fn warnings(level: Level) -> Vec<String> {
    level.document().check().iter().map(|problem| format!("{}: {}", problem.place, problem.cause)).collect()
}

#[test]
fn letters_that_no_font_has_are_named() {
    let found = warnings(showing(json!({ "text": "Hi 日本" })));
    let start = r#"object "words", Text.text: no font has the letters "日本" (the first is U+65E5)"#;
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
}

#[test]
fn letters_that_a_fallback_font_has_are_not() {
    assert_eq!(warnings(showing(json!({ "text": JAPANESE })).with_fallback_fonts(&[SystemFont::Japanese])), [""; 0]);
}

#[test]
fn nor_are_those_of_the_text_s_own_font() {
    let level = showing(json!({ "text": JAPANESE, "font": "own.ttf" })).file("own.ttf", SystemFont::Japanese.bytes());
    assert_eq!(warnings(level), [""; 0]);
}

#[test]
fn nor_are_those_in_the_name_of_a_variable_or_an_icon() {
    let level = showing(json!({ "text": "{点:03} [icon=金.png]", "markup": true }));
    let level = level.project(json!({ "variables": { "点": 0 } })).file("金.png", png(1, 1, |_, _| [255; 4]));
    assert_eq!(warnings(level), [""; 0]);
}

fn places(level: Level) -> Vec<String> {
    level.document().check().into_iter().map(|problem| problem.place).collect()
}

#[test]
fn the_texts_that_a_script_shows_are_checked_and_its_other_strings_are_not() {
    let script = r#"fn start(me) {
        me.text = "一";
        print("二");
        me.text = tr("[wave]a[/shake]");
        me.text = if me.name == "三" { "a" } else { `${1}四` };
        me.text = "[color=" + "red]";
    }
    fn draw(me) { draw_text("五", me.position); }"#;
    assert_eq!(places(showing(json!({})).script("words", script)), ["line 2", "line 4", "line 5", "line 8"]);
}

#[test]
fn a_script_s_text_fields_are_checked() {
    let level = showing(json!({})).script("words", r#"fn fields() { #{ line: "" } }"#);
    let level = level.change("words", |words| words.with("Script", json!({ "fields": { "line": "日本" } })));
    assert_eq!(places(level), [r#"object "words", Script.fields.line"#]);
}

#[test]
fn the_labels_of_menus_are_checked() {
    let menus = json!({ "menus": { "pause": [{ "label": "日本", "action": "resume" }] } });
    assert_eq!(places(Level::empty().project(menus)), ["menus.pause[0].label"]);
}

#[test]
fn the_warning_follows_edits_of_the_fonts() {
    let mut document = showing(json!({ "text": JAPANESE })).document();
    let fallback = Edit::Set(Address::file("project.json"), "fallback_fonts".into(), Some(json!(["a.ttf"])));
    let font = |font: SystemFont| Edit::Asset("a.ttf".into(), Some(font.bytes().into()));
    let counts = [font(SystemFont::Japanese), fallback, font(SystemFont::Arabic)].map(|edit| {
        document.apply([edit]).unwrap();
        document.check().len()
    });
    assert_eq!(counts, [1, 0, 1]);
}

#[test]
fn each_fault_of_markup_is_named() {
    for (text, cause) in [
        ("[colour=#f00]a", "[colour=#f00] is not [color=#f00]"),
        ("[color=reddish]a", "[color=reddish] needs a colour"),
        ("[wave]a[/shake]", "[/shake] has no [shake] before it"),
        ("a [wave", "a [ has no ]"),
        ("[icon=assets/gone.png]", r#"there is no image "assets/gone.png""#),
        ("[key=jmup]", r#"there is no action "jmup""#),
    ] {
        let found = warnings(showing(json!({ "text": text, "markup": true })));
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn brackets_in_a_text_without_markup_are_no_fault() {
    assert_eq!(warnings(showing(json!({ "text": "[1] of [icon=gone.png" }))), [""; 0]);
}
