//! Columns of buttons for keys, pad and mouse. The pause menu, the death screen and the `Menu` component share them.

mod choosing;
mod layout;
mod rebinding;
mod settings;

pub use layout::{Button, Layout};
pub use settings::{MenuAction, MenuItem, MenuSettings};

use glam::DVec2;
use serde::Serialize;

use crate::{World, components::Menu, world::Mode};

/// What a menu shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Page {
    /// Its own buttons.
    #[default]
    Items,
    /// The question whether a new game may erase the saved one.
    Confirming {
        /// The place among the menu's items of the one that asks.
        item: usize,
        /// For how many more ticks a click is taken for the second half of a double click, and ignored.
        guard_ticks: u32,
    },
    /// The actions and their keys.
    Controls,
    /// The same, while the chosen action waits for its new key.
    Listening {
        /// The place among the actions of one that cannot spare the key that was last pressed.
        needed_by: Option<usize>,
    },
}

/// A menu in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MenuState {
    /// The button that is lit, counted from 0.
    pub chosen: usize,
    /// What it shows.
    pub page: Page,
    /// How long it has been up, counted to one second.
    pub seconds: f64,
    /// Where the pointer was in the last tick. One that rests does not take the choice from the keys.
    #[serde(rename = "_pointer")]
    pointer: Option<[i16; 2]>,
}

/// A menu to run or to draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet<'a> {
    pub title: &'a str,
    pub items: &'a [MenuItem],
    /// Its middle in the view, if that is not the view's own.
    pub middle: Option<DVec2>,
    pub takes_keys: bool,
}

impl MenuSettings {
    /// The menu that the engine has up in a mode.
    pub(crate) fn sheet(&self, mode: Mode) -> Option<(Sheet<'_>, MenuState)> {
        let (title, items, state) = match mode {
            Mode::Dead(state) => (&self.death_title, &self.death, state),
            Mode::Paused(Some(state)) => (&self.pause_title, &self.pause, state),
            _ => return None,
        };
        Some((Sheet { title, items, middle: None, takes_keys: true }, state))
    }
}

impl World {
    /// The menus that answer to input now.
    fn open_menus(&self) -> impl Iterator<Item = (Sheet<'_>, MenuState)> {
        let own = self.content().project.menus.sheet(self.flow.mode);
        let placed = self.running::<Menu>().filter(move |menu| own.is_none() && self.goes_on(self.owner(*menu)));
        own.into_iter().chain(placed.map(|menu| (self.settings(menu).sheet(self, menu), *self.state(menu))))
    }

    /// The buttons that can be pressed now.
    pub fn buttons(&self) -> Vec<Button> {
        self.open_menus().flat_map(|(sheet, state)| sheet.layout(self, state).buttons).collect()
    }

    /// Whether a menu has the direction keys.
    pub fn is_in_menu(&self) -> bool {
        self.open_menus().any(|(sheet, state)| sheet.takes_keys || state.covers_game())
    }

    /// Whether the next key pressed is to be bound to an action, and so belongs in [`Input::key`](crate::Input::key).
    pub fn waits_for_key(&self) -> bool {
        self.open_menus().any(|(_, state)| matches!(state.page, Page::Listening { .. }))
    }

    /// Runs the pause menu or the death screen for a tick.
    pub(crate) fn run_own_menu(&mut self) {
        let content = self.content().clone();
        let Some((sheet, mut state)) = content.project.menus.sheet(self.flow.mode) else { return };
        let item = sheet.run(self, &mut state);
        if let Mode::Dead(old) | Mode::Paused(Some(old)) = &mut self.flow.mode {
            *old = state;
        }
        item.into_iter().for_each(|item| item.perform(self));
    }
}

impl MenuState {
    /// Whether it shows a page of the engine's own, which covers the game and takes the keys.
    pub fn covers_game(&self) -> bool {
        self.page != Page::Items
    }
}
