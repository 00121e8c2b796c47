//! A menu in a scene, such as a title screen's.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MenuState, choosing::perform, is_built_in_menu_up, state::MenuView};
use crate::{
    content::Assets,
    math::vector,
    settings::{MenuAction, MenuItem},
    world::{Component, Handle, World},
};

/// A column of buttons for keys, pad and mouse, styled by the project's `theme` and `menus`. It stands in the middle of the
/// screen, or around its object if that has a `screen_anchor` or has been placed in a scene that `is_screen`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Menu {
    /// A heading above the buttons.
    #[schemars(extend("translate" = true))]
    pub title: String,
    /// The buttons from the top.
    pub items: Vec<MenuItem>,
    /// Whether keys and pads control it. Switch this off for buttons that stay on the screen during play.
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
    /// Does something with a menu and its state.
    pub(super) fn with_view<T>(
        &self,
        world: &mut World,
        me: Handle<Self>,
        work: impl FnOnce(&mut World, MenuView, &mut MenuState) -> T,
    ) -> T {
        let object = world.owner(me);
        let id = format!("{}@{}", world.id(object), world.key(me));
        let view = MenuView {
            id: &id,
            title: &self.title,
            items: &self.items,
            middle: middle_of(world, me),
            takes_keys: self.takes_keys,
            covers_game: false,
            while_paused: world.runs_while_paused(object),
            z_index: self.z_index,
        };
        let mut state = *world.state(me);
        let result = work(world, view, &mut state);
        *world.state_mut(me) = state;
        // A button of the project's prefab may have switched the menu off.
        self.refresh(world, me);
        result
    }
}

/// The point of the view that a menu stands around, if that is not the middle.
fn middle_of(world: &World, menu: Handle<Menu>) -> Option<DVec2> {
    let object = world.owner(menu);
    let at = world.position(object);
    if !world.is_on_screen(object) {
        return Some(at).filter(|at| world.scene().settings.is_screen && *at != DVec2::ZERO);
    }
    // While editing, the screen lies somewhere in the level.
    let screen = world.lineage(object).last().and_then(|top| world.outer_frame(top));
    Some(screen.map_or(at, |screen| screen.local_offset(at - vector(screen.position))))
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
            std::mem::take(world.state_mut(me)).hide(world);
        }
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        if is_built_in_menu_up(world) {
            return;
        }
        if let Some(item) = self.with_view(world, me, |world, view, state| view.run(world, state).cloned()) {
            perform(world, &item);
        }
    }
}
