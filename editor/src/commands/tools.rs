//! Taking up a tool, and changing how it works.

use egui::Key;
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

pub const FLIP_X: Command =
    Command::new("Flip the stamp across", Icon::FlipHorizontal2, |Workspace { tools, .. }, _| {
        tools.stamp = tools.stamp.flipped_x()
    })
    .key(Key::X);

pub const FLIP_Y: Command =
    Command::new("Flip the stamp upside down", Icon::FlipVertical2, |Workspace { tools, .. }, _| {
        tools.stamp = tools.stamp.flipped_y()
    })
    .key(Key::Y);

pub const ROTATE: Command =
    Command::new("Rotate the stamp", Icon::RotateCw, |Workspace { tools, .. }, _| tools.stamp = tools.stamp.rotated())
        .key(Key::Z);

pub const RANDOM: Command = Command::new("Random variants", Icon::Dices, |workspace, _| workspace.tools.random ^= true)
    .key(Key::D)
    .on_if(|workspace| workspace.tools.random)
    .tip("Paints each cell with one of the stamp's tiles, picked at random.");

pub const SNAP: Command = Command::new("Snap", Icon::Magnet, |workspace, _| workspace.tools.snaps ^= true)
    .on_if(|workspace| workspace.tools.snaps)
    .tip("Snaps objects to half tiles. Hold Ctrl for the opposite.");
