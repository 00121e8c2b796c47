//! The pause menu and the death screen.

use super::{MenuState, button_actions::page_state, choosing::perform, open_states, state::MenuView};
use crate::{
    game::{
        flow::{self, Mode},
        interface::{self, Panel},
    },
    math::smoothstep,
    settings::MenuSettings,
    world::{Pace, Resource, StateVisitor, World},
};

/// The id of its top object.
pub(super) const ID: &str = "@menu";

/// In front of all but a page that one of its own buttons opens.
const Z_INDEX: i32 = i32::MAX - 1;

/// How long the death screen waits, so that the player sees what happened, and how long it then takes to appear.
const WAIT_SECS: f64 = 0.3;
const DIM_SECS: f64 = 0.2;

/// The state of the pause menu or the death screen, with the mode that it is up for.
#[derive(Clone, Default)]
pub(super) struct BuiltInMenu(Option<(Mode, MenuState)>);

impl Resource for BuiltInMenu {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

/// The menu that is up in a mode that has one.
fn view_for(settings: &MenuSettings, mode: Mode) -> MenuView<'_> {
    match mode {
        Mode::Dead => MenuView::built_in(ID, &settings.death_title, &settings.death, Z_INDEX),
        _ => MenuView::built_in(ID, &settings.pause_title, &settings.pause, Z_INDEX),
    }
}

/// The state of the pause menu or the death screen, while one is up.
pub fn built_in_menu_state(world: &World) -> Option<MenuState> {
    let mode = Some(flow::mode(world)).filter(|mode| matches!(mode, Mode::Dead | Mode::PauseMenu))?;
    let kept = world.resource::<BuiltInMenu>().0.filter(|(opened_for, _)| *opened_for == mode);
    Some(kept.map(|(_, state)| state).unwrap_or_default())
}

fn forget_if_closed(world: &mut World) {
    if let Some((_, state)) = world.resource::<BuiltInMenu>().0.filter(|(mode, _)| *mode != flow::mode(world)) {
        *world.resource_mut() = BuiltInMenu(None);
        state.hide(world);
    }
}

/// Brings up the pause menu if the player has asked for it, and forgets a menu that has closed.
pub(super) fn open_or_close(world: &mut World) {
    forget_if_closed(world);
    let opens = world.is_pressed("pause")
        && flow::mode(world) == Mode::Playing
        && !world.content().project.menus.pause.is_empty()
        && !world.scene().settings.is_screen
        && !open_states(world).any(|(takes_keys, _)| takes_keys)
        && !interface::claims_action(world, "pause");
    if opens {
        flow::set_mode(world, Mode::PauseMenu);
        world.limit_pace(Pace::Frozen);
    }
}

pub(super) fn run(world: &mut World) {
    let is_open = world.pace() == Pace::Paused && page_state(world).is_none();
    let Some(mut state) = built_in_menu_state(world).filter(|_| is_open) else { return };
    let (content, mode) = (world.content().clone(), flow::mode(world));
    let pressed = view_for(&content.project.menus, mode).run(world, &mut state);
    *world.resource_mut() = BuiltInMenu(Some((mode, state)));
    if let Some(item) = pressed {
        perform(world, item);
    }
}

pub(super) fn show(world: &mut World) {
    forget_if_closed(world);
    // The solver dies often, and seldom goes on from there. If it does, running the menu shows it.
    let Some(mut state) = built_in_menu_state(world).filter(|_| !world.is_watching_reads()) else { return };
    let (content, mode) = (world.content().clone(), flow::mode(world));
    let shown = view_for(&content.project.menus, mode).show(world, &mut state);
    *world.resource_mut() = BuiltInMenu(Some((mode, state)));
    let opacity = if mode == Mode::Dead { smoothstep((state.seconds - WAIT_SECS) / DIM_SECS) } else { 1.0 };
    let panel = shown.and_then(|shown| world.get::<Panel>(shown.top));
    if let Some(panel) = panel.filter(|panel| world.settings(*panel).opacity != opacity) {
        world.change(panel, |panel| panel.opacity = opacity);
    }
}
