//! The Assets panel, and what is dragged out of it.

mod folders;
mod moving;
mod pictures;
mod reloading;
mod usage;

use egui::Modifiers;
use ledge_tests::{Level, TestEditor, object, png};
use serde_json::json;

use crate::room;

/// An image that differs from that of any other number.
fn picture(number: u8) -> Vec<u8> {
    png(16, 16, |_, _| [number, 0, 0, 255])
}

/// A room whose `tree` shows `assets/oak.png`, with two other images and a folder.
fn garden() -> Level {
    room()
        .file("assets/oak.png", picture(1))
        .file("assets/pine.png", picture(2))
        .file("assets/rock.png", picture(3))
        .file("assets/plants/fern.png", picture(4))
        .with(object("tree").at(64, -32).with("SpriteRenderer", json!({ "sprite": "assets/oak.png" })))
}

/// Selects the cards from one to another.
fn select_range<'a>(editor: &'a mut TestEditor, first: &str, last: &str) -> &'a mut TestEditor {
    editor.click(first).holding(Modifiers::SHIFT, |editor| editor.click(last))
}

fn images(editor: &mut TestEditor) -> Vec<String> {
    editor.session().content().assets.images().map(|image| image.path.clone()).collect()
}
