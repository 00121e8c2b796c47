//! All that the interface needs of text: its words as the player reads them, and their size.

use glam::DVec2;

use crate::{
    draw::Label,
    game::text::{Text, fill_in_item},
    value::Value,
    world::{Obj, World},
};

/// Keeps a text from wrapping in just the width that it was measured to need.
const WIDTH_TOLERANCE: f64 = 0.01;

/// The languages that are written from right to left, by their codes.
const RIGHT_TO_LEFT: [&str; 10] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];

/// Whether the game is played in a language that is read from the right, so that left and right swap.
pub fn is_mirrored(world: &World) -> bool {
    world.language().split(['_', '-']).next().is_some_and(|code| RIGHT_TO_LEFT.contains(&code))
}

/// What a designer's plain text says, as markup: translated, and with its variables and its item filled in.
pub(super) fn shown(world: &World, source: &str, item: &Value) -> String {
    fill_in_item(world, source, false, item).into_owned()
}

/// A plain line in the project's font.
pub(super) fn plain_label<'a>(world: &'a World, text: &'a str, size: f64) -> Label<'a> {
    Label::new(text, world.content().fonts(""), size)
}

/// The same for what has been [shown].
pub(super) fn label<'a>(world: &'a World, shown: &'a str, size: f64) -> Label<'a> {
    Label { markup: true, ..plain_label(world, shown, size) }
}

/// The width of a plain line of this height in the project's font.
pub fn text_width(world: &World, text: &str, size: f64) -> f64 {
    plain_label(world, text, size).layout().size().x
}

/// The size of an object's Text, if it has so much room for its width.
pub(super) fn text_size(world: &World, object: Obj, shown: &str, room: Option<f64>) -> DVec2 {
    let Some(text) = world.enabled::<Text>(object) else { return DVec2::ZERO };
    let settings = world.settings(text);
    let width = settings.width.or(room.map(|room| room + WIDTH_TOLERANCE));
    Label { width, ..settings.label(world, text, shown) }.layout().size()
}

/// Tells an object's Text what `{item}` stands for.
pub(super) fn give_item(world: &mut World, object: Obj, item: &Value) {
    if let Some(text) = world.get::<Text>(object).filter(|text| world.state(*text).item != *item) {
        world.state_mut(text).item = item.clone();
    }
}

/// Tells an object's Text how wide a layout has made it.
pub(super) fn give_width(world: &mut World, object: Obj, width: Option<f64>) {
    let width = width.filter(|width| width.is_finite()).map(|width| width + WIDTH_TOLERANCE);
    if let Some(text) = world.get::<Text>(object).filter(|text| world.state(*text).layout_width != width) {
        world.state_mut(text).layout_width = width;
        world.note_pictures_moved(object);
    }
}
