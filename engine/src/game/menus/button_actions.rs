//! A scene's own Buttons that have a menu's `action`. Those that lead to a page have it brought up over them.

use super::{
    MenuState, Page,
    choosing::{open_page, perform, step_volume},
    state::MenuView,
};
use crate::{
    game::interface::{self, Button, PRESSED},
    settings::MenuItem,
    world::{Event, Resource, StateVisitor, World},
};

/// The page that a Button has opened, as that of a menu with one item.
#[derive(Clone, Default)]
pub(super) struct OpenedPage(Option<([MenuItem; 1], MenuState)>);

impl Resource for OpenedPage {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        if let Some(page) = &self.0 {
            visitor.gameplay(page);
        }
    }
}

fn view_of(items: &[MenuItem]) -> MenuView<'_> {
    MenuView::built_in("@page", "", items, i32::MAX)
}

pub(super) fn page_state(world: &World) -> Option<MenuState> {
    world.resource::<OpenedPage>().0.as_ref().map(|(_, state)| *state)
}

pub(super) fn carry_out(world: &mut World, event: &Event) {
    let Some(object) = event.object.filter(|_| event.is(&PRESSED)) else { return };
    let Some(button) = world.get::<Button>(object).map(|button| world.settings(button)) else { return };
    let Some(action) = button.action.filter(|_| page_state(world).is_none()) else { return };
    let item = MenuItem { action, label: button.text.clone(), scene: button.scene.clone() };
    let mut state = MenuState::default();
    if let Some(group) = action.volume_group() {
        step_volume(world, group, false, true);
    } else if open_page(world, &mut state, &item, 0, interface::box_of(world, object).unwrap_or_default()) {
        *world.resource_mut() = OpenedPage(Some(([item], state)));
    } else {
        perform(world, &item);
    }
}

pub(super) fn run_page(world: &mut World) {
    let Some((items, mut state)) = world.resource::<OpenedPage>().0.clone() else { return };
    if let Some(item) = view_of(&items).run(world, &mut state) {
        perform(world, item);
    }
    *world.resource_mut() = OpenedPage(Some((items, state)));
    if state.page == Page::Items {
        close_page(world);
    }
}

pub(super) fn show_page(world: &mut World) {
    if let Some((items, mut state)) = world.resource::<OpenedPage>().0.clone() {
        view_of(&items).show(world, &mut state);
        *world.resource_mut() = OpenedPage(Some((items, state)));
    }
}

pub(super) fn close_page(world: &mut World) {
    if let Some(state) = page_state(world) {
        *world.resource_mut() = OpenedPage(None);
        state.hide(world);
    }
}
