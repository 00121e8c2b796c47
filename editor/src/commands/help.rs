//! The manual.

use egui::{Key, Modifiers};
use lucide_icons::Icon;

use crate::workspace::Command;

pub const MANUAL: Command = Command::on_window("Manual", Icon::BookOpen, |window, _| window.show_help("README#manual"))
    .tip("Opens it in your browser. It needs no network.");

pub const TUTORIAL: Command =
    Command::on_window("Tutorial", Icon::GraduationCap, |window, _| window.show_help("tutorial"))
        .tip("Makes a first game, from a new project to an export.");

pub const OTHER_ENGINES: Command =
    Command::on_window("Coming from Godot or GameMaker", Icon::Signpost, |window, _| window.show_help("other-engines"));

pub const SCRIPT_REFERENCE: Command =
    Command::on_window("Script reference", Icon::Braces, |window, _| window.show_help("script-reference"));

pub const PANEL_HELP: Command = Command::on_window("Help for this panel", Icon::CircleQuestionMark, |window, _| {
    let topic = window.workspace().and_then(|workspace| workspace.hovered_topic);
    window.show_help(topic.unwrap_or("editor"));
})
.shortcut(Modifiers::SHIFT, Key::F1)
.tip("Opens the manual at the panel or the component that the pointer was last over.");
