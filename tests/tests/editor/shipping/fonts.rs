//! The letters that an export keeps of a large font.

use std::sync::Arc;

use glam::UVec2;
use ledge_engine::{
    Content, Registry, World,
    draw::{DrawList, Label, View},
    pack::{self, Pack},
};
use ledge_tests::{Level, SystemFont, object, png};
use ledge_tools::export::{Target, export};
use serde_json::json;
use tempfile::TempDir;

use super::contents::small_runtime;

/// The game that an export of a level holds, and the size of its pack.
fn exported(level: &Level) -> (Arc<Content>, usize) {
    let folder = TempDir::new().unwrap();
    let (runtime, out) = (folder.path().join("runtime"), folder.path().join("out"));
    std::fs::write(&runtime, small_runtime(b"", "")).unwrap();
    export(&level.document(), Target::Desktop, &out, Some(&runtime)).unwrap();
    let program = std::fs::read(out).unwrap();
    let packed = &program[pack::find(&program).unwrap()..];
    (Content::from_pack(&Pack::open(packed.to_vec()).unwrap(), Registry::standard()).unwrap().into(), packed.len())
}

/// A level that shows its variable `shown` in a font.
fn in_font(font: SystemFont) -> Level {
    let settings = json!({ "font": font.path(), "variables": { "shown": "" } });
    let words = object("words").with("Text", json!({ "text": "{shown}", "size": 30, "width": 600 }));
    Level::empty().with_fallback_fonts(&[font]).project(settings).with(words)
}

/// The image and the place of each letter, when such a level shows a text.
fn pictures(game: &Arc<Content>, text: &str) -> Vec<(u64, glam::Vec2)> {
    let mut world = World::start(game.clone(), "main").unwrap();
    world.set_variable("shown", text.to_owned().into()).unwrap();
    let mut list = DrawList::default();
    list.build(&world, View::players(&world, UVec2::new(1280, 720), 1.0));
    let quads = list.pictures().flat_map(|(_, quads)| quads);
    quads.map(|quad| (list.images()[quad.image as usize].id, quad.origin)).collect()
}

#[test]
fn a_large_font_shrinks_to_the_letters_of_every_kind_of_file() {
    let level = in_font(SystemFont::Japanese)
        .with(object("sign").at(0, 5000).with("Text", json!({ "text": "狐" })))
        .prefab("note", [object("note").with("Text", json!({ "text": "森" }))])
        .file("scripts/talk.rhai", r#"fn start(me) { me.text = "\u5263"; }"#)
        .file("data/items.csv", "name\n薬\n")
        .file("scripts/shop.rhai", r#"fn start(me) { me.text = load_data("data/items.csv")[0].name; }"#);
    let (game, bytes) = exported(&level);
    assert!(bytes < SystemFont::Japanese.bytes().len() / 20, "{bytes}");
    let used = "狐森剣薬 0123456789 Paused ←";
    assert_eq!(pictures(&game, used), pictures(level.document().content(), used));
    assert_eq!(pictures(&game, "龍"), []);
}

#[test]
fn the_letters_of_a_translation_and_of_its_language_s_name_are_kept() {
    let level = in_font(SystemFont::Japanese).file("locales/ja.po", "msgid \"Paused\"\nmsgstr \"休憩\"\n");
    assert_eq!(pictures(&exported(&level).0, "休憩 日本語"), pictures(level.document().content(), "休憩 日本語"));
}

#[test]
fn a_game_that_players_type_in_keeps_its_fonts_whole() {
    let level = in_font(SystemFont::Japanese).with(object("name").at(0, 5000).with("TextField", json!({})));
    assert_eq!(pictures(&exported(&level).0, "龍").len(), 1);
}

#[test]
fn a_cut_font_joins_and_kerns_as_the_whole_one_does() {
    let text = "السَّلَامُ عَلَيْكُمْ (12) لا AVATAR office";
    let level = in_font(SystemFont::Arabic).file("scripts/talk.rhai", format!("const LINE = \"{text}\";"));
    let (game, bytes) = exported(&level);
    assert!(bytes < SystemFont::Arabic.bytes().len() / 5, "{bytes}");
    assert_eq!(pictures(&game, text), pictures(level.document().content(), text));
}

#[test]
fn a_font_with_post_script_outlines_is_cut_too() {
    let level = in_font(SystemFont::PostScript).file("scripts/talk.rhai", r#"const LINE = "Ωμέγα";"#);
    let (game, _) = exported(&level);
    assert_eq!(pictures(&game, "Ωμέγα fi é"), pictures(level.document().content(), "Ωμέγα fi é"));
    assert_eq!([&game, level.document().content()].map(|game| pictures(game, "ж").len()), [0, 1]);
}

#[test]
fn even_letters_that_were_left_out_measure_the_same() {
    let level = in_font(SystemFont::Arabic);
    let size = |game: &Content| Label::new("ТАУ שלום سلام", game.fonts(""), 20.0).layout().size();
    assert_eq!(size(&exported(&level).0), size(level.document().content()));
}

#[test]
fn an_icon_outside_the_assets_folder_goes_in() {
    let words = object("words").with("Text", json!({ "text": "[icon=art/coin.png]", "markup": true }));
    let (game, _) = exported(&Level::empty().with(words).file("art/coin.png", png(1, 1, |_, _| [255; 4])));
    assert!(game.assets.image("art/coin.png").is_some());
}

/// A level that shows its variable `shown` in the built-in font.
fn in_built_in_font() -> Level {
    let words = object("words").with("Text", json!({ "text": "{shown}", "size": 30, "width": 600 }));
    Level::empty().project(json!({ "variables": { "shown": "" } })).with(words)
}

#[test]
fn the_built_in_font_is_cut_to_the_letters_in_use() {
    let level = in_built_in_font().file("scripts/talk.rhai", r#"const LINE = "Ωμέγα";"#);
    let (game, bytes) = exported(&level);
    assert!(bytes < 50_000, "{bytes}");
    assert_eq!(pictures(&game, "Ωμέγα é 12 ←"), pictures(level.document().content(), "Ωμέγα é 12 ←"));
    assert_eq!([&game, level.document().content()].map(|game| pictures(game, "ж").len()), [0, 1]);
}

#[test]
fn a_game_that_players_type_in_keeps_the_built_in_font_whole() {
    let level = in_built_in_font().with(object("name").at(0, 5000).with("TextField", json!({})));
    assert_eq!(pictures(&exported(&level).0, "ж").len(), 1);
}
