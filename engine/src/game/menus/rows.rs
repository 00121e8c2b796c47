//! Which buttons a menu has now, and what they say.

use super::{MenuState, Page, slots, state::MenuView};
use crate::{
    controls::{Actions, Player},
    game::{interface::setting_of, text::markup_item},
    settings::{MenuAction, MenuItem},
    value::Value,
    world::World,
};

/// What a button stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Row<'a> {
    Item(&'a MenuItem),
    /// The action at this place among the project's.
    Binding(usize),
    Reset,
    Back,
    /// The answer No to the question before a new game.
    Keep,
    /// The answer Yes, with the item that asked.
    Erase(&'a MenuItem),
    /// A save slot, with the place of the item that opened the list.
    Slot {
        item: usize,
        slot: u32,
    },
    /// Leads to the list of the slots that can be erased.
    ChooseToErase {
        item: usize,
    },
}

impl<'a> MenuView<'a> {
    pub(super) fn rows(&self, world: &World, state: MenuState) -> Vec<Row<'a>> {
        match state.page {
            Page::Items => {
                let is_offered = |item: &&MenuItem| match item.action {
                    MenuAction::Continue => world.can_continue(),
                    MenuAction::Language => world.content().languages().count() > 1,
                    _ => true,
                };
                self.items.iter().filter(is_offered).map(Row::Item).collect()
            }
            Page::Confirming { item, .. } => {
                // A live edit may have changed the items since the question was asked.
                let asking =
                    self.items.get(item).filter(|item| matches!(item.action, MenuAction::NewGame | MenuAction::Slots));
                std::iter::once(Row::Keep).chain(asking.map(Row::Erase)).collect()
            }
            Page::Slots { item, is_erasing } => slots::rows(world, item, is_erasing),
            Page::Controls | Page::Listening { .. } => {
                let actions = &world.content().actions;
                // A game switches off a standard action that it has no use for by giving it no keys.
                let free = actions
                    .names()
                    .enumerate()
                    .filter(|(_, name)| !Actions::FIXED.contains(name) && !actions.keys(name).is_empty());
                free.map(|(index, _)| Row::Binding(index)).chain([Row::Reset, Row::Back]).collect()
            }
        }
    }

    /// Which of the menu's own buttons opened a page.
    pub(super) fn opening_row(&self, world: &World, page: Page) -> Option<usize> {
        let opener = match page {
            Page::Confirming { item, .. } | Page::Slots { item, .. } => self.items.get(item)?,
            _ => self.items.iter().find(|item| item.action == MenuAction::Controls)?,
        };
        let rows = self.rows(world, MenuState::default());
        rows.iter().position(|row| matches!(row, Row::Item(item) if std::ptr::eq(*item, opener)))
    }

    /// The heading of a page, as it is written.
    pub(super) fn heading(&self, page: Page) -> &str {
        match page {
            Page::Items => self.title,
            Page::Confirming { .. } => "Erase progress?",
            Page::Slots { is_erasing: true, .. } => "Erase which?",
            Page::Slots { item, .. } => self.items.get(item).map_or("", MenuItem::label),
            Page::Controls | Page::Listening { .. } => {
                self.items.iter().find(|item| item.action == MenuAction::Controls).map_or("", MenuItem::label)
            }
        }
    }
}

impl Row<'_> {
    /// What it says, and the setting that it shows at its far end.
    pub(super) fn words(self, world: &World, page: Page) -> (Value, String) {
        match self {
            Self::Item(item) => (markup_item(world, item.label(), false), setting_of(world, item.action)),
            Self::Binding(index) => {
                let bindings = world.bindings();
                let name = bindings.names().nth(index).unwrap_or_default();
                let keys: Vec<_> = bindings.keys(name).iter().map(|key| key.label()).collect();
                let value = match page {
                    Page::Listening { needed_by: None } => world.translate("Press a key, or Escape").into(),
                    Page::Listening { needed_by: Some(other) } => {
                        let action = action_label(world, bindings.names().nth(other).unwrap_or_default());
                        world.translate_with("{action} needs that one", &[("action", &action)])
                    }
                    _ if keys.is_empty() => world.translate("No key").into(),
                    _ => keys.join(", "),
                };
                (action_label(world, name).into(), value)
            }
            Self::Slot { slot, .. } => {
                (world.translate_with("Slot {n}", &[("n", &slot.to_string())]).into(), slots::summary(world, slot))
            }
            Self::ChooseToErase { .. } => (world.translate("Erase a game").into(), String::new()),
            Self::Reset => (world.translate("Reset").into(), String::new()),
            Self::Back => (world.translate("Back").into(), String::new()),
            Self::Keep => (world.translate("No, keep it").into(), String::new()),
            Self::Erase(_) => (world.translate("Yes, erase it").into(), String::new()),
        }
    }
}

/// `wall_jump` as "Wall jump", and `2:jump` as "Player 2: Jump".
fn action_label(world: &World, name: &str) -> String {
    let (player, name) = Player::split_name(name);
    let action = world.translate(&humanised(name)).to_owned();
    if player == Player::FIRST {
        return action;
    }
    world.translate_with("Player {n}: {action}", &[("n", &player.number().to_string()), ("action", &action)])
}

pub(super) fn humanised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
