//! Texts: how they are shaped and broken into lines, their markup, their prompts and their fonts.

mod checks;
mod layout;
mod markup;
mod pixel_font;
mod prompts;
mod shaping;

use std::fs;

use glam::{UVec2, Vec2};
use ledge_engine::{
    draw::{DrawList, Quad, View},
    input::Device,
    typography::{Label, TextLayout},
};
use ledge_tests::{Game, Level, SystemFont, object, repository};
use serde_json::{Value, json};

const VIEW: UVec2 = UVec2::new(400, 200);
const PIXEL_FONT: &str = "assets/pixel.ttf";
const JAPANESE: &str = "むかしむかし、あるところに小さなきつねが住んでいました。";

/// A level whose one object, `words`, is a Text with these fields.
fn showing(fields: Value) -> Level {
    Level::empty().project(json!({ "view": VIEW })).with(object("words").at(10, 10).with("Text", fields))
}

fn in_pixel_font(level: Level) -> Level {
    let font = fs::read(repository().join("assets/kit").join(PIXEL_FONT)).unwrap();
    level.file(PIXEL_FONT, font).project(json!({ "font": PIXEL_FONT }))
}

/// A game with fonts for Arabic and Japanese.
fn in_every_script() -> Game {
    Level::empty().with_fallback_fonts(&[SystemFont::Arabic, SystemFont::Japanese]).play()
}

/// Markup at a size of 20, in the project's font.
fn lay_out(game: &Game, text: &str, width: Option<f64>) -> TextLayout {
    Label { width, markup: true, ..Label::new(text, game.world.content().fonts(""), 20.0) }.layout()
}

fn lines_of<'a>(game: &Game, text: &'a str, width: f64) -> Vec<&'a str> {
    lay_out(game, text, Some(width)).lines().map(|line| &text[line.bytes]).collect()
}

fn frame(game: &Game, device: Device) -> DrawList {
    let mut list = DrawList::default();
    list.device = device;
    list.build(&game.world, View::players(&game.world, VIEW, 1.0));
    list
}

fn quads(list: &DrawList) -> Vec<Quad> {
    list.pictures().flat_map(|(_, quads)| quads).copied().collect()
}

/// Each picture that is drawn, by its image and its place.
fn pictures_for(game: &Game, device: Device) -> Vec<(u64, Vec2)> {
    let list = frame(game, device);
    quads(&list).iter().map(|quad| (list.images()[quad.image as usize].id, quad.origin)).collect()
}

fn pictures(game: &Game) -> Vec<(u64, Vec2)> {
    pictures_for(game, Device::Keyboard)
}

/// The pictures of a text without markup.
fn plain(text: &str) -> Vec<(u64, Vec2)> {
    pictures(&showing(json!({ "text": text })).play())
}
