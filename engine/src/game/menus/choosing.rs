//! Moving through a menu, and what its buttons do.

use super::{MenuState, Page, layout::Row, rebinding::listen, slots, state::MenuView};
use crate::{
    game::{
        flow::{self, Arrival, Mode, TransitionStyle},
        language::step_language,
        scenes::leave_for,
    },
    math::point,
    settings::{MenuAction, MenuItem},
    world::World,
};

/// How long the death screen ignores the jump key, which the player was probably still pressing.
const JUMP_GUARD_SECS: f64 = 0.3;

/// The longest gap between the two clicks of a double click, as most systems set it.
const DOUBLE_CLICK_SECS: f64 = 0.5;

const VOLUME_STEP: f64 = 0.1;

impl<'a> MenuView<'a> {
    /// Answers one tick's input. Gives the item that was pressed, if the menu has not dealt with it itself.
    pub(super) fn run(&self, world: &mut World, state: &mut MenuState) -> Option<&'a MenuItem> {
        let (mut input, rows) = (world.input(), self.rows(world, *state));
        let has_moved = std::mem::replace(&mut state.pointer, input.pointer) != input.pointer && state.seconds > 0.0;
        state.seconds = (state.seconds + world.dt()).min(1.0);
        // A script that has paused the game itself also ends that pause itself.
        if world.is_pressed("pause") && state.page == Page::Items && flow::mode(world) == Mode::PauseMenu {
            world.resume();
            return None;
        }
        state.chosen = state.chosen.min(rows.len().checked_sub(1)?);
        if let Page::Listening { .. } = state.page {
            listen(world, state, rows[state.chosen]);
            return None;
        }
        if let Page::Confirming { guard_ticks: ticks @ 1.., .. } = &mut state.page {
            *ticks -= 1;
            input.click = false;
        }
        let takes_keys = self.takes_keys || state.covers_game();
        let [up, down, left, right, jump, confirm, back] = ["up", "down", "left", "right", "jump", "confirm", "pause"]
            .map(|name| takes_keys && world.is_pressed(name));
        let pointer = input.pointer.filter(|_| has_moved || input.click).map(|at| point(at.map(f64::from).into()));
        let hovered = pointer.and_then(|at| {
            let mut buttons = self.layout(world, *state).buttons.into_iter().enumerate();
            // The value stands on the right, and its `<` in the first part of that half.
            buttons
                .find(|(_, it)| it.rect.contains(at))
                .map(|(row, it)| (row, at.x < it.rect.max.x - it.rect.size().x / 4))
        });
        let stepped = (state.chosen + rows.len() + usize::from(down) - usize::from(up)) % rows.len();
        let chosen = hovered.map_or(stepped, |(row, _)| row);
        let has_stepped = std::mem::replace(&mut state.chosen, chosen) != chosen;
        let clicked = hovered.filter(|_| input.click);
        // A pad's button both jumps and confirms.
        let is_guarded = jump && flow::mode(world) == Mode::Dead && state.seconds <= JUMP_GUARD_SECS;
        // To choose Yes and to press it take a tick each.
        let is_hasty = matches!(rows[chosen], Row::Erase(_)) && (has_stepped || left || right);
        let presses = clicked.is_some() || (jump || confirm) && !is_guarded && !is_hasty;
        let is_volume = matches!(rows[chosen], Row::Item(item) if item.action.volume_group().is_some());
        if presses || has_stepped || is_volume && (left || right) {
            let menus = &world.content().project.menus;
            let sound = if presses && !is_volume { &menus.press_sound } else { &menus.move_sound }.clone();
            world.play_sound(&sound, 1.0, 1.0);
        }
        match rows[chosen] {
            _ if back && state.page != Page::Items => self.close_page(world, state),

            Row::Item(item) if let Some(group) = item.action.volume_group() => {
                let (old, lowers) = (world.options().volume(group), left || clicked.is_some_and(|(_, lowers)| lowers));
                if lowers || right || presses {
                    // One button alone must be able to reach every volume.
                    let wraps = old >= 1.0 && (jump || confirm);
                    let new = if wraps { 0.0 } else { old + if lowers { -VOLUME_STEP } else { VOLUME_STEP } };
                    world.change_options(|options| _ = options.set_volume(group, new));
                }
            }
            Row::Item(item) if item.action == MenuAction::Language && (left || right || presses) => {
                step_language(world, left || clicked.is_some_and(|(_, lowers)| lowers));
            }
            _ if !presses => {}
            Row::Item(item) => match item.action {
                MenuAction::Controls => (state.page, state.chosen) = (Page::Controls, 0),
                MenuAction::NewGame if world.can_continue() => ask(world, state, self.place_of(item)?, None),
                MenuAction::Slots => {
                    state.page = Page::Slots { item: self.place_of(item)?, is_erasing: false };
                    state.chosen = world.slot().min(world.content().project.menus.slots) as usize - 1;
                }
                _ => return Some(item),
            },
            Row::Erase(item) => {
                let erased = if let Page::Confirming { slot, .. } = state.page { slot } else { None };
                self.close_page(world, state);
                match erased {
                    Some(slot) => world.erase_slot(slot.into()).ok()?,
                    None => return Some(item),
                }
            }
            Row::Slot { item, slot } if matches!(state.page, Page::Slots { is_erasing: true, .. }) => {
                ask(world, state, item, Some(slot));
            }
            Row::Slot { item, slot } => {
                let scene = scene_of(world, self.items.get(item)?);
                slots::play(world, slot, &scene);
            }
            Row::ChooseToErase { item } => (state.page, state.chosen) = (Page::Slots { item, is_erasing: true }, 0),
            Row::Binding(_) => state.page = Page::Listening { needed_by: None },
            Row::Reset => world.change_options(|options| options.keys.clear()),
            Row::Keep | Row::Back => self.close_page(world, state),
        }
        None
    }

    fn place_of(&self, item: &MenuItem) -> Option<usize> {
        self.items.iter().position(|other| std::ptr::eq(other, item))
    }

    /// Goes back to the list of slots from erasing one, and else to the menu's button that opened the page.
    fn close_page(&self, world: &World, state: &mut MenuState) {
        if let Page::Confirming { item, slot: Some(_), .. } | Page::Slots { item, is_erasing: true } = state.page {
            (state.page, state.chosen) = (Page::Slots { item, is_erasing: false }, 0);
            return;
        }
        state.chosen = self.opening_row(world, state.page).unwrap_or_default();
        state.page = Page::Items;
    }
}

/// Asks whether to erase a slot, or with none the game that a new one replaces.
fn ask(world: &World, state: &mut MenuState, item: usize, slot: Option<u32>) {
    state.page = Page::Confirming { item, guard_ticks: world.ticks(DOUBLE_CLICK_SECS), slot };
    state.chosen = 0;
}

/// The scene that a button leads to.
fn scene_of(world: &World, item: &MenuItem) -> String {
    if item.scene.is_empty() { &world.content().project.start_scene } else { &item.scene }.clone()
}

/// Does what a button is for.
pub(super) fn perform(world: &mut World, item: &MenuItem) {
    let scene = &scene_of(world, item);
    match item.action {
        MenuAction::NewGame => world.new_game(scene),
        MenuAction::Continue => world.continue_game(),
        MenuAction::Resume => world.resume(),
        MenuAction::Retry => world.retry(),
        MenuAction::Restart => world.restart_scene(),
        MenuAction::Scene => leave_for(world, scene, Arrival::Start, TransitionStyle::Fade),
        MenuAction::FullScreen => world.change_options(|options| options.full_screen ^= true),
        MenuAction::Quit => world.quit(),
        MenuAction::Script => world.broadcast("menu", &item.label().into()),
        MenuAction::Volume
        | MenuAction::MusicVolume
        | MenuAction::EffectsVolume
        | MenuAction::Controls
        | MenuAction::Language
        | MenuAction::Slots => {}
    }
}
