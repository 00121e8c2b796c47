//! A menu in play.

use glam::DVec2;
use serde::Serialize;

use super::showing::Shown;
use crate::{math::Fixed, settings::MenuItem};

/// What a menu shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Page {
    /// Its own buttons.
    #[default]
    Items,
    /// The question whether a new game may erase the saved one, or whether a slot is to be erased.
    Confirming {
        /// The place among the menu's items of the one that asks.
        item: usize,
        /// For how many more ticks a click is taken for the second half of a double click, and ignored.
        guard_ticks: u32,
        /// The slot to erase. Unset for a new game.
        slot: Option<u32>,
        /// The top and the bottom of the button that asked, which the answer Yes keeps clear of.
        opener: [Fixed; 2],
    },
    /// The save slots.
    Slots {
        /// The place among the menu's items of the one that opened it.
        item: usize,
        /// Whether choosing a slot asks to erase it.
        is_erasing: bool,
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
    /// Its objects, once it has them.
    #[serde(rename = "_shown")]
    pub(super) shown: Option<Shown>,
}

/// A menu to run or to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct MenuView<'a> {
    /// The id that its top object gets.
    pub id: &'a str,
    pub title: &'a str,
    pub items: &'a [MenuItem],
    /// Its middle in the view, if that is not the view's own.
    pub middle: Option<DVec2>,
    pub takes_keys: bool,
    /// Whether even its own buttons have the game dimmed behind them.
    pub covers_game: bool,
    pub while_paused: bool,
    pub z_index: i32,
}

impl MenuState {
    /// Whether it shows a page of the engine's own, which covers the game and takes the keys.
    pub fn covers_game(&self) -> bool {
        self.page != Page::Items
    }
}

impl<'a> MenuView<'a> {
    /// One that the engine brings up, in front of all else.
    pub fn built_in(id: &'a str, title: &'a str, items: &'a [MenuItem], z_index: i32) -> Self {
        Self { id, title, items, middle: None, takes_keys: true, covers_game: true, while_paused: true, z_index }
    }
}
