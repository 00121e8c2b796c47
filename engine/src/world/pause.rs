//! Stopping the game: a pause, and the few frozen ticks that give a blow its weight.

use serde::Serialize;

use super::{Mode, Obj, World};
use crate::{Input, input::ActionSet, menu::MenuState};

/// The longest that a script can freeze everything, itself included.
const LONGEST_HIT_STOP_SECS: f64 = 5.0;

/// A freeze, and what was pressed during it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct HitStop {
    ticks: u32,
    pressed: ActionSet,
    click: bool,
}

impl World {
    /// Freezes everything for a moment from the next tick. A press in that time acts when it ends.
    pub fn hit_stop(&mut self, seconds: f64) {
        let ticks = self.ticks(seconds.clamp(0.0, LONGEST_HIT_STOP_SECS));
        let stop = self.flow.hit_stop.get_or_insert_default();
        stop.ticks = stop.ticks.max(ticks);
    }

    /// Takes a tick's input, and tells whether the tick runs.
    #[inline]
    pub(super) fn take_input(&mut self, input: Input) -> bool {
        self.input = input;
        let Some(HitStop { ticks, pressed, click }) = self.flow.hit_stop.take() else { return true };
        let (pressed, click) = (pressed.with(input.pressed), click || input.click);
        match ticks.checked_sub(1) {
            Some(ticks) => self.flow.hit_stop = Some(HitStop { ticks, pressed, click }),
            None => self.input = Input { pressed, click, held: input.held.with(pressed), ..input },
        }
        ticks == 0
    }

    /// Whether an action went down in this tick.
    pub fn is_pressed(&self, action: &str) -> bool {
        self.input.pressed != ActionSet::default()
            && self.content.actions.find(action).is_some_and(|action| self.input.pressed.has(action))
    }

    /// Whether the game is paused, by its menu or by code.
    pub fn is_paused(&self) -> bool {
        matches!(self.flow.mode, Mode::Paused(_))
    }

    /// From the next tick, stops all but the objects that run `while_paused`.
    pub fn pause(&mut self) {
        if self.flow.mode == Mode::Playing && self.flow.next.is_none() {
            self.flow.mode = Mode::Paused(None);
        }
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        if self.is_paused() {
            self.flow.mode = Mode::Playing;
        }
    }

    /// Whether a pause or the death screen leaves an object running, or neither is up.
    pub(crate) fn goes_on(&self, object: Obj) -> bool {
        !matches!(self.flow.mode, Mode::Paused(_) | Mode::Dead(_))
            || self.lineage(object).any(|above| self.info(above).while_paused)
    }

    /// Brings up the pause menu if the player has asked for it, and tells whether it did.
    #[inline]
    pub(super) fn opens_pause_menu(&mut self) -> bool {
        let opens = self.is_pressed("pause")
            && !self.content.project.menus.pause.is_empty()
            && !self.scene().settings.is_screen
            && !self.is_in_menu();
        if opens {
            self.flow.mode = Mode::Paused(Some(MenuState::default()));
        }
        opens
    }

    pub(super) fn run_pause(&mut self) {
        // A menu reads keys that the solver would otherwise leave out.
        self.note_reads(|reads| reads.unknown = true);
        self.run_stopped();
    }

    /// A tick of a pause or of the death screen.
    pub(super) fn run_stopped(&mut self) {
        self.run_chores();
        self.run_unpaused();
        self.run_own_menu();
        self.deliver_events();
    }
}
