//! Which buttons a menu has now, what they say and where they are.

use glam::DVec2;

use super::{MenuState, Page, slots, state::MenuView};
use crate::{
    controls::{Actions, Player},
    game::text::fill_in,
    math::{Rect, point, vector},
    settings::{MenuAction, MenuItem},
    world::World,
};

/// Lengths, in heights of a button's text.
const BUTTON_HEIGHT: f64 = 1.5;
const BUTTON_PITCH: f64 = 1.8;
const BUTTON_WIDTH: f64 = 10.0;
const SLOTS_WIDTH: f64 = 16.0;
const CONTROLS_WIDTH: f64 = 24.0;
const TITLE_HEIGHT: f64 = 3.4;

/// The share of those heights that is left when a menu has little room.
const TIGHTEST: f64 = 0.7;

/// The height of text as a share of the view's shorter side, where the project sets none.
const USUAL_SIZE: f64 = 0.052;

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

/// A button as it is shown.
#[derive(Clone, Debug)]
pub struct Button {
    /// What it says.
    pub label: String,
    /// The setting that it shows on its right, if any.
    pub value: String,
    /// Where it is in the project's view.
    pub rect: Rect,
    /// Whether it is lit.
    pub is_chosen: bool,
}

/// A menu as it is shown.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Its heading.
    pub title: String,
    /// The middle of the heading.
    pub title_at: DVec2,
    /// The height of the buttons' text.
    pub size: f64,
    /// Its buttons from the top.
    pub buttons: Vec<Button>,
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

    /// How far down the question must move for its Yes, between `top` and `bottom`, to be clear of the button that
    /// asked it. Then no number of clicks in one place can erase a game.
    fn shift_clear_of_opener(&self, world: &World, page: Page, top: f64, bottom: f64) -> f64 {
        let mut asking = MenuState::default();
        let row = if let Page::Confirming { item, slot: Some(erased), .. } = page {
            asking.page = Page::Slots { item, is_erasing: true };
            self.rows(world, asking).iter().position(|row| matches!(row, Row::Slot { slot, .. } if *slot == erased))
        } else {
            self.opening_row(world, page)
        };
        let Some(row) = row else { return 0.0 };
        let opener = self.layout(world, asking).buttons[row].rect;
        let (down, up) = (vector(opener.max).y + 1.0 - top, bottom + 1.0 - vector(opener.min).y);
        if down < up { down.max(0.0) } else { -up.max(0.0) }
    }

    pub(crate) fn layout(&self, world: &World, state: MenuState) -> Layout {
        let (project, rows) = (&world.content().project, self.rows(world, state));
        let view = project.view_size().as_dvec2();
        let is_question = matches!(state.page, Page::Confirming { .. });
        let (title, middle, width) = match state.page {
            Page::Items => (self.title, self.middle, BUTTON_WIDTH),
            Page::Confirming { .. } => ("Erase progress?", None, BUTTON_WIDTH),
            Page::Slots { is_erasing: true, .. } => ("Erase which?", None, SLOTS_WIDTH),
            Page::Slots { item, .. } => (self.items.get(item).map_or("", MenuItem::label), None, SLOTS_WIDTH),
            Page::Controls | Page::Listening { .. } => (
                self.items.iter().find(|it| it.action == MenuAction::Controls).map_or("", MenuItem::label),
                None,
                CONTROLS_WIDTH,
            ),
        };
        let wanted = project.menus.size.unwrap_or(USUAL_SIZE * view.min_element());
        let above = if title.is_empty() { 0.0 } else { TITLE_HEIGHT };
        let height = above + BUTTON_PITCH * (rows.len() as f64 - 1.0) + BUTTON_HEIGHT;
        // The spacing gives way before the letters do, since a pixel font is sharp at one size only.
        let room = if is_question { height + 2.0 * BUTTON_PITCH } else { height };
        let squeeze = (0.94 * view.y / (room * wanted)).clamp(TIGHTEST, 1.0);
        let size = wanted.min(0.94 * view.y / (room * squeeze));
        let [above, pitch, tall, height] = [above, BUTTON_PITCH, BUTTON_HEIGHT, height].map(|length| length * squeeze);
        let width = f64::min(width, 0.94 * view.x / size);
        let block = DVec2::new(width, height);
        let mut corner = middle.unwrap_or(view / 2.0) - block * size / 2.0;
        if is_question {
            let bottom = corner.y + height * size;
            corner.y += self.shift_clear_of_opener(world, state.page, bottom - tall * size, bottom);
        }
        let pointer = state.pointer.map(|at| point(at.map(f64::from).into()));
        let button = |(index, row): (usize, &Row)| {
            let top_left = corner + DVec2::Y * (above + pitch * index as f64) * size;
            let rect = Rect::new(point(top_left), point(DVec2::new(width, tall) * size));
            let is_chosen = match self.takes_keys || state.covers_game() {
                true => index == state.chosen,
                false => pointer.is_some_and(|at| rect.contains(at)),
            };
            let (label, value) = row.words(world, if index == state.chosen { state.page } else { Page::Items });
            Button { label, value, rect, is_chosen }
        };
        let title_at = corner + DVec2::new(width, 0.75 * above) * size / 2.0;
        Layout {
            title: fill_in(world, title).into(),
            title_at,
            size,
            buttons: rows.iter().enumerate().map(button).collect(),
        }
    }
}

impl Row<'_> {
    fn words(self, world: &World, page: Page) -> (String, String) {
        match self {
            Self::Item(item) => {
                let options = world.options();
                let value = match item.action.volume_group() {
                    Some(group) => format!("< {:.0}% >", 100.0 * options.volume(group)),
                    None if item.action == MenuAction::Language => {
                        format!("< {} >", world.content().language_name(world.language()))
                    }
                    None if item.action != MenuAction::FullScreen => String::new(),
                    None => world.translate(if options.full_screen { "On" } else { "Off" }).into(),
                };
                (fill_in(world, item.label()).into(), value)
            }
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
                (action_label(world, name), value)
            }
            Self::Slot { slot, .. } => {
                (world.translate_with("Slot {n}", &[("n", &slot.to_string())]), slots::summary(world, slot))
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
