//! The rules by which a test passes or fails, one tick at a time.

use super::{Checklist, Expect, MilestonesMet, death};
use crate::{
    game::{saves, scenes},
    log::{Level, Message},
    world::World,
};

/// How long after its last input a route may still arrive, as a jump that has become higher lands later.
const GRACE_SECS: f64 = 2.0;

/// What a run has done so far that counts in its test. Clone it with the world to try other inputs from there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    /// The milestones that it has met.
    pub met: MilestonesMet,
    /// How often the player has died.
    pub deaths: u32,
}

/// Why a test has ended.
#[derive(Clone, Debug)]
pub enum Ruling {
    /// All that it expects has happened.
    Passed,
    /// The game has logged this error.
    Error(Box<Message>),
    /// The player has died once more than is allowed.
    Died,
    /// The time is up, and some milestone has not been met.
    Missed,
}

/// Decides a test.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What must happen.
    pub checklist: Checklist,
    /// A run with a finish passes as soon as it gets there. After a change to the level, that may be before its
    /// input ends.
    has_finish: bool,
    most_deaths: u32,
    last_input_tick: u64,
}

impl Judge {
    /// The judge of a run that begins with a world, and has so many ticks of input from there.
    pub fn new(expect: &Expect, start: &World, input_ticks: u64) -> Self {
        Self {
            checklist: Checklist::new(expect, start.scene_name()),
            has_finish: expect.reaches.is_none() && !(expect.touches.is_empty() && expect.scenes.is_empty()),
            most_deaths: expect.deaths,
            last_input_tick: start.tick().saturating_add(input_ticks),
        }
    }

    /// The score before anything has happened.
    pub fn begin(&self) -> Score {
        Score { met: self.checklist.begin(), deaths: 0 }
    }

    /// The last tick in which a milestone can still be met.
    pub fn last_tick(&self, world: &World) -> u64 {
        self.last_input_tick.saturating_add(world.ticks(GRACE_SECS).into())
    }

    /// Takes in the world's last tick, and its log. Gives a ruling if the test ends there.
    pub fn rule(&self, world: &mut World, score: &mut Score) -> Option<Ruling> {
        if let Some(error) = world.take_log().find(|message| message.level == Level::Error) {
            return Some(Ruling::Error(Box::new(error)));
        }
        score.deaths += u32::from(death(world).is_some());
        if score.deaths > self.most_deaths {
            return Some(Ruling::Died);
        }
        self.checklist.observe(world, &mut score.met);
        let is_over = world.tick() >= self.last_tick(world) || saves::wants_to_quit(world);
        let may_end = self.has_finish || world.tick() >= self.last_input_tick;
        // An exit has worked only once the scene behind it has started.
        if self.checklist.is_done(&score.met) && (is_over || may_end && scenes::next_scene(world).is_none()) {
            return Some(Ruling::Passed);
        }
        is_over.then_some(Ruling::Missed)
    }
}
