//! Gives a running game the mouse buttons and the wheel that it uses. With Ctrl they stay the editor's.

use egui::{Modifiers, MouseWheelUnit, PointerButton};
use ledge_engine::{
    World,
    game::{dialogue, interface, menus, scripting},
    input::Key,
};

use super::pointer::Pointer;
use crate::workspace::Workspace;

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 50.0;

fn button_name(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "Left",
        PointerButton::Secondary => "Right",
        PointerButton::Middle => "Middle",
        PointerButton::Extra1 | PointerButton::Extra2 => "Extra",
    }
}

/// The game, if it is running and seen through its own camera.
fn listening_game(workspace: &Workspace, modifiers: Modifiers) -> Option<&World> {
    let play = workspace.session.play.as_ref()?;
    (!modifiers.command && !play.paused && !workspace.viewport.is_free).then(|| play.world())
}

/// Whether the key of this name is the game's.
pub(super) fn takes_key(workspace: &Workspace, name: &str, modifiers: Modifiers) -> bool {
    let game = listening_game(workspace, modifiers).zip(Key::parse(name));
    game.is_some_and(|(world, key)| world.bindings().uses(key) || menus::waits_for_key(world))
}

/// Whether the wheel is the game's, and does not zoom.
pub(super) fn takes_wheel(workspace: &Workspace, modifiers: Modifiers) -> bool {
    let is_on_interface = |world: &World| {
        world.input().pointer.is_some_and(|at| interface::is_under_pointer(world, at.map(f64::from).into()))
    };
    let uses_wheel = |world: &World| is_on_interface(world) || scripting::takes_wheel(&world.content().assets);
    listening_game(workspace, modifiers).is_some_and(uses_wheel)
        || ["WheelUp", "WheelDown"].into_iter().any(|name| takes_key(workspace, name, modifiers))
}

/// Hands a press to the game, and tells whether it was the game's and not one to select or paint with.
pub(super) fn press(workspace: &mut Workspace, button: PointerButton, pointer: Pointer) -> bool {
    let projection = workspace.viewport.projection;
    let at = projection.view.screen_from_target(projection.target(pointer.screen));
    let takes_click = |world: &World| {
        let is_on_interface =
            at.is_some_and(|at| interface::is_under_pointer(world, at) || dialogue::takes_click(world, at));
        is_on_interface || scripting::takes_clicks(&world.content().assets)
    };
    let is_games = takes_key(workspace, &format!("Mouse{}", button_name(button)), pointer.modifiers)
        || button == PointerButton::Primary && listening_game(workspace, pointer.modifiers).is_some_and(takes_click);
    if let Some(play) = workspace.session.play.as_mut().filter(|_| is_games) {
        play.input.pointer(at);
        play.input.mouse_button(button_name(button), true);
    }
    is_games
}

pub(super) fn release(workspace: &mut Workspace, button: PointerButton) {
    if let Some(play) = &mut workspace.session.play {
        play.input.mouse_button(button_name(button), false);
    }
}

pub(super) fn turn_wheel(workspace: &mut Workspace, unit: MouseWheelUnit, amount: f32, modifiers: Modifiers) {
    if takes_wheel(workspace, modifiers)
        && let Some(play) = &mut workspace.session.play
    {
        play.input.wheel(f64::from(amount) / if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 });
    }
}
