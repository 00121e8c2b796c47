//! A menu in a scene, such as a title screen's.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MenuState, built_in_menu_state, choosing::perform, drawing::draw_menu, state::MenuView};
use crate::{
    content::Assets,
    draw::{Depth, DrawList},
    settings::{MenuAction, MenuItem},
    world::{Component, Handle, World},
};

/// A column of buttons for keys, pad and mouse, styled by the project's `menus`. It stands in the middle of the
/// screen, or around its object if that has a `screen_anchor` or has been placed in a scene that `is_screen`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Menu {
    /// A heading above the buttons.
    #[schemars(extend("translate" = true))]
    pub title: String,
    /// The buttons from the top.
    pub items: Vec<MenuItem>,
    /// Whether keys and pads work it. Switch this off for buttons that stay on the screen during play.
    pub takes_keys: bool,
    /// Higher is drawn in front.
    pub z_index: i32,
}

impl Default for Menu {
    fn default() -> Self {
        use MenuAction::{Continue, Controls, FullScreen, Language, NewGame, Quit, Volume};
        let items = MenuItem::list(&[Continue, NewGame, Volume, Controls, Language, FullScreen, Quit]);
        Self { title: String::new(), items, takes_keys: true, z_index: 1000 }
    }
}

impl Menu {
    pub(super) fn menu_view(&self, world: &World, me: Handle<Self>) -> MenuView<'_> {
        let object = world.owner(me);
        let middle = Some(world.position(object))
            .filter(|at| world.is_on_screen(object) || world.scene().settings.is_screen && *at != DVec2::ZERO);
        MenuView { title: &self.title, items: &self.items, middle, takes_keys: self.takes_keys }
    }
}

impl Component for Menu {
    type State = MenuState;
    const NAME: &'static str = "Menu";
    /// Before scripts, so that the press with which one opens a menu is not also taken by it.
    const UPDATE_ORDER: i32 = -300;

    fn leads_to(&self, _: &Assets) -> Vec<String> {
        self.items
            .iter()
            .filter(|item| matches!(item.action, MenuAction::NewGame | MenuAction::Slots))
            .map(|item| item.scene.clone())
            .collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_running(me) {
            *world.state_mut(me) = MenuState::default();
        }
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        if built_in_menu_state(world).is_some() {
            return;
        }
        let mut state = *world.state(me);
        let item = self.menu_view(world, me).run(world, &mut state);
        *world.state_mut(me) = state;
        if let Some(item) = item {
            perform(world, item);
        }
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        let (state, depth) = (*world.state(me), Depth { z_index: self.z_index, y: 0.0, object: world.owner(me) });
        draw_menu(list, world, Some(depth), &self.menu_view(world, me).layout(world, state), state.covers_game(), 1.0);
    }
}
