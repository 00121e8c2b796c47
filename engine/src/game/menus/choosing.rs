//! Moving through a menu, and what its buttons do.

use glam::DVec2;

use super::{MenuState, Page, rebinding::listen, rows::Row, slots, state::MenuView};
use crate::{
    game::{
        flow::{self, Arrival, Mode, TransitionStyle},
        interface::{self, Intent},
        language::step_language,
        scenes::leave_for,
    },
    math::{Rect, point},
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
        state.seconds = (state.seconds + world.dt()).min(1.0);
        // A script that has paused the game itself also ends that pause itself.
        if world.is_pressed("pause") && self.id == super::built_in::ID && state.page == Page::Items && world.is_paused()
        {
            world.resume();
            return None;
        }
        let (shown, rows) = (self.show(world, state)?, self.rows(world, *state));
        state.chosen = state.chosen.min(rows.len().checked_sub(1)?);
        if let Page::Listening { .. } = state.page {
            listen(world, state, rows[state.chosen]);
            return None;
        }
        let mut intent = Intent::read(world, self.takes_keys || state.covers_game());
        if let Page::Confirming { guard_ticks: ticks @ 1.., .. } = &mut state.page {
            *ticks -= 1;
            intent.click = false;
        }
        // A pad's button both jumps and confirms.
        if world.is_pressed("jump") && flow::mode(world) == Mode::Dead && state.seconds <= JUMP_GUARD_SECS {
            intent.confirms = false;
        }
        let outcome = interface::operate(world, shown.top, intent);
        let chosen = outcome.pressed_item.or_else(|| interface::focused_item(world, shown.list));
        let Some((chosen, row)) = chosen.and_then(|index| Some((index, *rows.get(index)?))) else {
            // The project's prefab has buttons of its own.
            outcome.play_sound(world);
            return None;
        };
        state.chosen = chosen;
        let sideways = if outcome.has_moved && intent.step.y == 0 { 0 } else { intent.step.x };
        // To choose Yes and to press it take a tick each.
        let is_hasty = matches!(row, Row::Erase(_)) && (outcome.has_moved || sideways != 0) && !outcome.was_clicked;
        let presses = outcome.pressed_item.is_some() && !is_hasty;
        let is_volume = matches!(row, Row::Item(item) if item.action.volume_group().is_some());
        if presses || outcome.has_moved || is_volume && sideways != 0 {
            play_sound(world, presses && !is_volume);
        }
        let button = outcome.pressed.and_then(|button| interface::box_of(world, button)).unwrap_or_default();
        let lowers =
            sideways < 0 || outcome.was_clicked && intent.pointer.is_some_and(|at| is_on_less(world, button, at));
        match row {
            _ if world.is_pressed("pause") && state.page != Page::Items => self.close_page(world, state),
            Row::Item(item) if let Some(group) = item.action.volume_group() => {
                if sideways != 0 || presses {
                    step_volume(world, group, lowers, intent.confirms);
                }
            }
            Row::Item(item) if item.action == MenuAction::Language && (sideways != 0 || lowers) => {
                step_language(world, lowers)
            }
            _ if !presses => {}
            Row::Item(item) => return (!open_page(world, state, item, self.place_of(item)?, button)).then_some(item),
            Row::Erase(item) => {
                let erased = if let Page::Confirming { slot, .. } = state.page { slot } else { None };
                self.close_page(world, state);
                match erased {
                    Some(slot) => world.erase_slot(slot.into()).ok()?,
                    None => return Some(item),
                }
            }
            Row::Slot { item, slot } if matches!(state.page, Page::Slots { is_erasing: true, .. }) => {
                ask(world, state, item, Some(slot), button);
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
fn ask(world: &World, state: &mut MenuState, item: usize, slot: Option<u32>, button: Rect) {
    let opener = [button.min.y, button.max.y];
    state.page = Page::Confirming { item, guard_ticks: world.ticks(DOUBLE_CLICK_SECS), slot, opener };
    state.chosen = 0;
}

/// Turns to the page that an item leads to, given its place in the menu and its button. Tells whether it has one.
pub(super) fn open_page(world: &World, state: &mut MenuState, item: &MenuItem, place: usize, button: Rect) -> bool {
    match item.action {
        MenuAction::Controls => (state.page, state.chosen) = (Page::Controls, 0),
        MenuAction::NewGame if world.can_continue() => ask(world, state, place, None, button),
        MenuAction::Slots => {
            state.page = Page::Slots { item: place, is_erasing: false };
            state.chosen = world.slot().min(world.content().project.menus.slots) as usize - 1;
        }
        _ => return false,
    }
    true
}

/// Whether a click on a button with a setting is nearer to the `<` before its value than to the `>` after it.
fn is_on_less(world: &World, button: Rect, at: DVec2) -> bool {
    let width = button.size().x;
    point(at).x < if interface::is_mirrored(world) { button.min.x + width / 5 } else { button.max.x - width / 4 }
}

/// Makes a volume a step lower or higher. With one button alone, it `wraps` from full to silent.
pub(super) fn step_volume(world: &mut World, group: &str, lowers: bool, wraps: bool) {
    let old = world.options().volume(group);
    let new = if wraps && old >= 1.0 { 0.0 } else { old + if lowers { -VOLUME_STEP } else { VOLUME_STEP } };
    world.change_options(|options| _ = options.set_volume(group, new));
}

fn play_sound(world: &mut World, is_press: bool) {
    let content = world.content().clone();
    let (menus, theme) = (&content.project.menus, &content.project.theme);
    let [own, themes] =
        if is_press { [&menus.press_sound, &theme.press_sound] } else { [&menus.move_sound, &theme.move_sound] };
    world.play_sound(if own.is_empty() { themes } else { own }, 1.0, 1.0);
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
        MenuAction::Language => step_language(world, false),
        MenuAction::Quit => world.quit(),
        MenuAction::Script => world.broadcast("menu", &item.label().into()),
        MenuAction::Volume
        | MenuAction::MusicVolume
        | MenuAction::EffectsVolume
        | MenuAction::Controls
        | MenuAction::Slots => {}
    }
}
