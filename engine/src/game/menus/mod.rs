//! Columns of buttons for keys, pad and mouse. The pause menu, the death screen and the `Menu` component share them.

mod built_in;
mod choosing;
mod component;
mod drawing;
mod layout;
mod rebinding;
mod slots;
mod state;
mod words;

pub use built_in::built_in_menu_state;
pub use component::Menu;
pub use layout::{Button, Layout};
pub use state::{MenuState, Page};

pub(crate) use drawing::draw_built_in_menu;

use crate::{
    controls::{Input, InputCollector},
    game::{flow, movement::player_count},
    world::{Handle, Registry, Stage, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Menu>()
        .with_resource::<built_in::BuiltInMenu>()
        .with_texts(words::list)
        .with_step(Stage::Input, built_in::open_or_close)
        .with_step(Stage::AfterUpdate, built_in::run)
}

/// The menus that answer to input now.
fn open_menus(world: &World) -> impl Iterator<Item = (state::MenuView<'_>, MenuState)> {
    let built_in =
        built_in::view_for(&world.content().project.menus, flow::mode(world)).zip(built_in_menu_state(world));
    let is_open = move |menu: &Handle<Menu>| built_in.is_none() && flow::keeps_running(world, world.owner(*menu));
    let placed = world.running::<Menu>().filter(is_open);
    built_in.into_iter().chain(placed.map(|menu| (world.settings(menu).menu_view(world, menu), *world.state(menu))))
}

/// The buttons that can be pressed now.
pub fn buttons(world: &World) -> Vec<Button> {
    open_menus(world).flat_map(|(menu, state)| menu.layout(world, state).buttons).collect()
}

/// Whether a menu has the direction keys.
pub fn is_in_menu(world: &World) -> bool {
    open_menus(world).any(|(menu, state)| menu.takes_keys || state.covers_game())
}

/// Whether the next key pressed is to be bound to an action, and so belongs in [`Input::key`].
pub fn waits_for_key(world: &World) -> bool {
    open_menus(world).any(|(_, state)| matches!(state.page, Page::Listening { .. }))
}

/// The input for a world's next tick, by the keys that its player has chosen.
pub fn take_input(collector: &mut InputCollector, world: &World) -> Input {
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
