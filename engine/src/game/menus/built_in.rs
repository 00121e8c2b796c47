//! The pause menu and the death screen.

use super::{MenuState, choosing::perform, is_in_menu, state::MenuView};
use crate::{
    game::flow::{self, Mode},
    settings::MenuSettings,
    world::{Pace, Resource, StateVisitor, World},
};

/// The state of the pause menu or the death screen, with the mode that it is up for.
#[derive(Clone, Default)]
pub(super) struct BuiltInMenu(Option<(Mode, MenuState)>);

impl Resource for BuiltInMenu {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

/// The menu that is up in a mode.
pub(super) fn view_for(settings: &MenuSettings, mode: Mode) -> Option<MenuView<'_>> {
    let (title, items) = match mode {
        Mode::Dead => (&settings.death_title, &settings.death),
        Mode::PauseMenu => (&settings.pause_title, &settings.pause),
        _ => return None,
    };
    Some(MenuView { title, items, middle: None, takes_keys: true })
}

/// The state of the pause menu or the death screen, while one is up.
pub fn built_in_menu_state(world: &World) -> Option<MenuState> {
    let mode = Some(flow::mode(world)).filter(|mode| matches!(mode, Mode::Dead | Mode::PauseMenu))?;
    let kept = world.resource::<BuiltInMenu>().0.filter(|(opened_for, _)| *opened_for == mode);
    Some(kept.map(|(_, state)| state).unwrap_or_default())
}

/// Brings up the pause menu if the player has asked for it, and forgets a menu that has closed.
pub(super) fn open_or_close(world: &mut World) {
    if world.resource::<BuiltInMenu>().0.is_some_and(|(opened_for, _)| opened_for != flow::mode(world)) {
        *world.resource_mut() = BuiltInMenu(None);
    }
    let opens = world.is_pressed("pause")
        && flow::mode(world) == Mode::Playing
        && !world.content().project.menus.pause.is_empty()
        && !world.scene().settings.is_screen
        && !is_in_menu(world);
    if opens {
        flow::set_mode(world, Mode::PauseMenu);
        world.limit_pace(Pace::Frozen);
    }
}

pub(super) fn run(world: &mut World) {
    if world.pace() != Pace::Paused {
        return;
    }
    let (content, mode) = (world.content().clone(), flow::mode(world));
    let Some((menu, mut state)) = view_for(&content.project.menus, mode).zip(built_in_menu_state(world)) else {
        return;
    };
    let pressed = menu.run(world, &mut state);
    *world.resource_mut() = BuiltInMenu(Some((mode, state)));
    if let Some(item) = pressed {
        perform(world, item);
    }
}
