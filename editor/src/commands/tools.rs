//! Taking up a tool, and changing how it works.

use egui::{Context, Key};
use ledge_engine::{log::Level, tiles::Tileset};
use ledge_tools::editing::{Stamp, tilesets::stamps};
use lucide_icons::Icon;

use crate::{
    view::Tool,
    workspace::{Command, Workspace},
};

pub const SELECT: Command = Command::for_tool(Tool::Select);
pub const BRUSH: Command = Command::for_tool(Tool::Brush);
pub const ERASER: Command = Command::for_tool(Tool::Eraser);
pub const LINE: Command = Command::for_tool(Tool::Line);
pub const RECTANGLE: Command = Command::for_tool(Tool::Rectangle);
pub const FILL: Command = Command::for_tool(Tool::Fill);
pub const PICKER: Command = Command::for_tool(Tool::Picker);
pub const AREA: Command = Command::for_tool(Tool::Area);
pub const SAME: Command = Command::for_tool(Tool::Same);

pub const FLIP_X: Command =
    Command::new("Flip the stamp across", Icon::FlipHorizontal2, |workspace, _| turn(workspace, Stamp::flipped_x))
        .key(Key::X);

pub const FLIP_Y: Command =
    Command::new("Flip the stamp upside down", Icon::FlipVertical2, |workspace, _| turn(workspace, Stamp::flipped_y))
        .key(Key::Y);

pub const ROTATE: Command =
    Command::new("Rotate the stamp", Icon::RotateCw, |workspace, _| turn(workspace, Stamp::rotated)).key(Key::Z);

pub const SAVE_STAMP: Command = Command::new("Save the stamp", Icon::BookmarkPlus, save_stamp)
    .tip("Keeps the marked tiles, or else those on the brush, in the palette.");

pub const REPLACE: Command =
    Command::new("Replace the marked tiles", Icon::Replace, |Workspace { session, tools, .. }, _| {
        tools.replace_marked(session)
    })
    .enabled_if(|workspace| workspace.tools.marked_area().is_some())
    .tip("Paints the brush's tiles over them.");

pub const RANDOM: Command = Command::new("Random variants", Icon::Dices, |workspace, _| workspace.tools.random ^= true)
    .key(Key::D)
    .on_if(|workspace| workspace.tools.random)
    .tip("Paints each cell with one of the stamp's tiles, picked at random.");

pub const SNAP: Command = Command::new("Snap", Icon::Magnet, |workspace, _| workspace.tools.snaps ^= true)
    .on_if(|workspace| workspace.tools.snaps)
    .tip("Snaps objects to half tiles. Hold Ctrl for the opposite.");

fn turn(Workspace { session, tools, .. }: &mut Workspace, turned: fn(&Stamp, &Tileset) -> Stamp) {
    tools.stamp = turned(&tools.stamp, &tools.tileset(session));
}

fn save_stamp(Workspace { session, tools, .. }: &mut Workspace, _: &Context) {
    let stamp = tools.marked_tiles(session).unwrap_or_else(|| tools.stamp.clone());
    match tools.layer(session) {
        None => session.messages.say(Level::Warning, "A stamp is kept in a layer's tileset. Add a layer first."),
        Some(_) if stamp.to_grid().bounds().is_empty() => {
            session.messages.say(Level::Warning, "The marked cells are empty.")
        }
        Some(layer) => match stamps::save(session, &layer, &stamp) {
            Ok(()) => {
                session.messages.say(Level::Info, "The stamp is in the Tiles panel. Right-click it to rename it.")
            }
            Err(error) => session.messages.say(Level::Error, error.to_string()),
        },
    }
}
