//! The parts of a tick, in their order.

use super::{Actor, World, observer::is_observed};
use crate::controls::{ActionSet, Input, OwnActions, Player};

/// A moment at which the functions from [`with_step`](super::Registry::with_step) run, in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// At the start of every tick, even a skipped one.
    First,
    /// Where the input is looked at, and the tick's [`Pace`] is set.
    Input,
    /// Before components update. Also while the game is paused.
    BeforeUpdate,
    /// After components have updated, and before they hear of the events so far. Also while the game is paused.
    AfterUpdate,
    /// When everything has moved: the time to see what touches what.
    Contacts,
    /// When components have heard of those contacts.
    AfterContacts,
    /// Where a change of scene that is due takes place. Also while the game is frozen.
    SceneChange,
    /// At the end of every tick that is not skipped.
    Last,
    /// When the world is made, and at each live edit, before any object is built from that version of the project.
    NewContent,
    /// When a scene's objects are gone, but for those that come along, and the next one's are not there yet.
    LeftScene,
    /// When a scene's objects are in place: once before they start, and once after.
    SceneBuilt,
    /// When the world has taken on a live edit.
    Edited,
}

impl Stage {
    pub(super) const COUNT: usize = Self::Edited as usize + 1;
}

/// How much of a tick runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// Nothing more.
    Skipped,
    /// No component, and only the stages that say so.
    Frozen,
    /// The components of objects that run `while_paused`, and the stages that say so.
    Paused,
    /// All of it.
    Running,
}

impl World {
    /// Advances the game by one tick.
    pub fn step(&mut self, input: Input) {
        self.events.clear();
        self.log.clear();
        self.free_removed();
        self.tick += 1;
        self.input = input;
        self.pace = Pace::Running;
        self.run_stage(Stage::First);
        if self.pace == Pace::Skipped {
            return;
        }
        self.run_stage(Stage::Input);
        if self.pace >= Pace::Paused {
            self.run_stage(Stage::BeforeUpdate);
            self.run_updates();
            self.run_stage(Stage::AfterUpdate);
            self.deliver_events();
        }
        if self.pace == Pace::Running {
            self.lifecycle.contact_rounds += 1;
            self.run_stage(Stage::Contacts);
            self.deliver_events();
            self.run_stage(Stage::AfterContacts);
        }
        self.run_stage(Stage::SceneChange);
        self.run_stage(Stage::Last);
    }

    #[inline]
    pub(crate) fn run_stage(&mut self, stage: Stage) {
        if is_observed() {
            return self.observed(Actor::Stage(stage), &mut |world| world.run_steps(stage));
        }
        self.run_steps(stage);
    }

    #[inline]
    fn run_steps(&mut self, stage: Stage) {
        for index in 0..self.registry.steps(stage).len() {
            self.registry.steps(stage)[index](self);
        }
    }

    /// How much of this tick runs.
    #[inline]
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Runs less of this tick. A tick is skipped from [`Stage::First`], and paused or frozen from [`Stage::Input`].
    pub fn limit_pace(&mut self, pace: Pace) {
        self.pace = self.pace.min(pace);
    }

    /// The number of ticks run so far.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The length of a tick in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// A duration as the nearest whole number of ticks.
    #[inline]
    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * self.content.project.tick_rate + 0.5) as u32
    }

    /// This tick's input.
    #[inline]
    pub fn input(&self) -> Input {
        self.input
    }

    /// What one player holds in this tick, and what it has pressed.
    #[inline]
    pub fn input_of(&self, player: Player) -> (OwnActions, OwnActions) {
        (self.input.held.of(player), self.input.pressed.of(player))
    }

    /// Replaces the input for the rest of this tick.
    pub fn set_input(&mut self, input: Input) {
        self.input = input;
    }

    /// Whether any player's action went down in this tick.
    pub fn is_pressed(&self, action: &str) -> bool {
        self.input.pressed != ActionSet::default()
            && self.content.actions.find_own(action).is_some_and(|action| self.input.pressed.of_anyone().has(action))
    }
}
