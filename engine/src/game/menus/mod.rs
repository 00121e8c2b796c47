//! The pause menu, the death screen and the `Menu` component: which buttons they have, and what those do. They are
//! shown and worked as parts of the [`interface`].

mod built_in;
mod button_actions;
mod choosing;
mod component;
mod rebinding;
mod rows;
mod showing;
mod slots;
mod state;
mod words;

pub use built_in::built_in_menu_state;
pub use component::Menu;
pub use state::{MenuState, Page};

pub use super::interface::buttons;

use crate::{
    content::ComponentTemplate,
    controls::{Input, InputCollector},
    game::{flow, interface, movement::player_count},
    settings::MenuAction,
    world::{Handle, Registry, Stage, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Menu>()
        .with_resource::<built_in::BuiltInMenu>()
        .with_texts(words::list)
        .with_resource::<button_actions::OpenedPage>()
        .with_event_listener(button_actions::carry_out)
        .with_step(Stage::Input, built_in::open_or_close)
        .with_step(Stage::AfterUpdate, built_in::run)
        .with_step(Stage::AfterUpdate, button_actions::run_page)
        .with_step(Stage::Last, show_menus)
        .with_step(Stage::LeftScene, button_actions::close_page)
        .with_step(Stage::SceneBuilt, show_menus)
        .with_step(Stage::Edited, show_menus_afresh)
}

/// Gives each menu that is up its objects, with this tick's words.
fn show_menus(world: &mut World) {
    built_in::show(world);
    button_actions::show_page(world);
    // In the order of their objects, which decides the handles that the new ones get.
    for menu in if world.count::<Menu>() > 0 { world.all::<Menu>() } else { Vec::new() } {
        if world.is_running(menu) {
            world.shared_settings(menu).with_view(world, menu, |world, view, state| view.show(world, state));
        }
    }
}

/// An edit may have changed the theme or the menus' prefab.
fn show_menus_afresh(world: &mut World) {
    let shown = open_states(world).chain(world.attached::<Menu>().map(|menu| (true, *world.state(menu))));
    for (_, state) in shown.collect::<Vec<_>>() {
        state.hide(world);
    }
    show_menus(world);
}

/// Whether one of the engine's own menus or pages is in front of those of the scene.
fn is_built_in_menu_up(world: &World) -> bool {
    built_in_menu_state(world).or(button_actions::page_state(world)).is_some()
}

/// The state of each menu that answers to input now, and whether it takes the keys.
fn open_states(world: &World) -> impl Iterator<Item = (bool, MenuState)> {
    let built_in = built_in_menu_state(world).into_iter().chain(button_actions::page_state(world));
    let is_open = |menu: &Handle<Menu>| !is_built_in_menu_up(world) && flow::keeps_running(world, world.owner(*menu));
    let placed = world.running::<Menu>().filter(is_open).map(|menu| {
        let state = *world.state(menu);
        (world.settings(menu).takes_keys || state.covers_game(), state)
    });
    built_in.map(|state| (true, state)).chain(placed)
}

/// The scenes that the buttons of a Menu, or a Button, lead to. An empty name is the start scene.
pub fn destinations(component: &ComponentTemplate) -> impl Iterator<Item = &str> {
    let items = component.settings::<Menu>().into_iter().flat_map(|menu| &menu.items);
    let button = component.settings::<interface::Button>().and_then(|button| Some((button.action?, &button.scene)));
    let all = items.map(|item| (item.action, &item.scene)).chain(button);
    all.filter(|(action, _)| matches!(action, MenuAction::NewGame | MenuAction::Slots | MenuAction::Scene))
        .map(|(_, scene)| scene.as_str())
}

/// Whether a menu or a control of the interface has the direction keys.
pub fn is_in_menu(world: &World) -> bool {
    open_states(world).any(|(takes_keys, _)| takes_keys) || interface::has_keys(world)
}

/// Whether the next key pressed is to be bound to an action, and so belongs in [`Input::key`].
pub fn waits_for_key(world: &World) -> bool {
    open_states(world).any(|(_, state)| matches!(state.page, Page::Listening { .. }))
}

/// The input for a world's next tick, by the keys that its player has chosen.
pub fn take_input(collector: &mut InputCollector, world: &World) -> Input {
    if interface::typing_in(world).is_some() {
        return collector.take_while_typing(&world.bindings().in_menus(&world.content().actions), player_count(world));
    }
    let key = collector.first_pressed().filter(|_| waits_for_key(world));
    let bindings = world.bindings();
    let input = match is_in_menu(world) {
        true => collector.take_for(&bindings.in_menus(&world.content().actions), player_count(world)),
        false => {
            collector.seat_devices(&bindings);
            collector.take_for(&bindings, player_count(world))
        }
    };
    Input { key, ..input }
}
