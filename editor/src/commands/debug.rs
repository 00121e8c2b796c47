//! Stepping through scripts, either way in time. Shift turns each key round.

use egui::{Key, Modifiers};
use ledge_tools::debug::{
    Direction::{Backwards, Forwards},
    Motion,
};
use lucide_icons::Icon;

use crate::workspace::{Command, Workspace};

macro_rules! step {
    ($label:literal, $icon:ident, $motion:ident, $direction:ident) => {
        Command::new($label, Icon::$icon, |workspace, _| workspace.session.debug_step(Motion::$motion, $direction))
            .enabled_if(has_run)
    };
}

pub const CONTINUE: Command = step!("Continue", FastForward, Continue, Forwards)
    .ctrl(Key::F7)
    .tip("Goes to the next breakpoint or error, or plays on.");

pub const STEP_OVER: Command = step!("Next line", RedoDot, Over, Forwards)
    .key(Key::F7)
    .tip("Steps over calls and waits, to this script's next line.");

pub const STEP_INTO: Command = step!("Into the call", ArrowDownRight, Into, Forwards)
    .key(Key::F11)
    .tip("Steps to the next line that any script runs.");

pub const STEP_OUT: Command =
    step!("Out of the call", ArrowUpRight, Out, Forwards).ctrl(Key::F11).tip("Steps to the caller's next line.");

pub const CONTINUE_BACK: Command = step!("Continue backwards", Rewind, Continue, Backwards)
    .ctrl_shift(Key::F7)
    .tip("Goes to the last breakpoint or error before this.");

pub const STEP_BACK_OVER: Command = step!("Previous line", UndoDot, Over, Backwards)
    .shortcut(Modifiers::SHIFT, Key::F7)
    .tip("Steps back over calls and waits, to this script's line before.");

pub const STEP_BACK_INTO: Command = step!("Back into the call", ArrowDownLeft, Into, Backwards)
    .shortcut(Modifiers::SHIFT, Key::F11)
    .tip("Steps to the last line that any script ran.");

pub const STEP_BACK_OUT: Command = step!("Back out of the call", ArrowUpLeft, Out, Backwards)
    .ctrl_shift(Key::F11)
    .tip("Steps back to the line that made this call.");

pub const STOP_AT_ERRORS: Command = Command::new("Halt at errors", Icon::OctagonAlert, |workspace, _| {
    workspace.session.debugger.stops_at_errors ^= true
})
.on_if(|workspace| workspace.session.debugger.stops_at_errors)
.tip("Pauses the game at the line of a script's error, the first time that it happens.");

pub const MARK_EMITS: Command =
    Command::new("Mark emitted events", Icon::Radio, |workspace, _| workspace.session.debugger.marks_emits ^= true)
        .on_if(|workspace| workspace.session.debugger.marks_emits)
        .tip("Shows the events that scripts and animation frames emit on the timeline.");

fn has_run(workspace: &Workspace) -> bool {
    workspace.session.history().is_some()
}
