//! What objects have put off: timers and tweens. They run in Rust, so a script that waits costs next to nothing.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{EventKind, Obj, World, tween::Tween};
use crate::components::PlayerController;

/// The most timers and tweens at one time.
const MOST_CHORES: usize = 100_000;

/// By object, and the function to call or the property to change.
pub(super) type Chores = BTreeMap<(Obj, Arc<str>), Chore>;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Work {
    Timer { repeats: bool },
    Tween(Box<Tween>),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Chore {
    work: Work,
    ticks: u32,
    ticks_done: u32,
}

impl World {
    /// Gives an object the event [`EventKind::Timer`] after a time, once or again and again. It replaces the
    /// object's timer of that name, and runs also while the object is inactive.
    pub fn set_timer(&mut self, object: Obj, name: &str, seconds: f64, repeats: bool) -> Result<(), String> {
        self.add_chore(object, name, seconds, Work::Timer { repeats })
    }

    pub(super) fn add_chore(&mut self, object: Obj, name: &str, seconds: f64, work: Work) -> Result<(), String> {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(format!("expected a time from 0 seconds, found {seconds}"));
        } else if self.chores.len() >= MOST_CHORES && !self.is_pending(object, name) {
            return Err(format!("a game can have at most {MOST_CHORES} timers and tweens at one time"));
        }
        self.chores.insert((object, name.into()), Chore { work, ticks: self.ticks(seconds).max(1), ticks_done: 0 });
        Ok(())
    }

    /// Drops an object's timer or tween of that name.
    pub fn cancel(&mut self, object: Obj, name: &str) {
        self.chores.remove(&(object, name.into()));
    }

    /// Whether an object has a timer or a tween of that name under way.
    pub fn is_pending(&self, object: Obj, name: &str) -> bool {
        self.chores.contains_key(&(object, name.into()))
    }

    /// Keeps the chores of the objects that exist and for which `keep` says so.
    pub(super) fn sift_chores(&mut self, mut keep: impl FnMut(&mut Self, &(Obj, Arc<str>), &mut Chore) -> bool) {
        // A tween may enable a component, whose start must find the list whole.
        self.holding_starts(|world| {
            let mut chores = std::mem::take(&mut world.chores);
            chores.retain(|key, chore| world.exists(key.0) && keep(world, key, chore));
            world.chores = chores;
        });
    }

    #[inline]
    pub(super) fn run_chores(&mut self) {
        if self.chores.is_empty() {
            return;
        }
        let mut done = Vec::new();
        self.sift_chores(|world, (object, name), chore| {
            // What `on_death` has put off goes on behind the death screen.
            let is_dead = || world.death_screen().is_some() && world.get::<PlayerController>(*object).is_some();
            !(world.goes_on(*object) || is_dead())
                || chore.run(world, *object, |kind| done.push((kind(name.clone()), *object)))
        });
        done.sort_by_key(|(_, object)| &self.info(*object).rank);
        done.into_iter().for_each(|(kind, object)| self.emit(kind, object, None));
    }
}

impl Chore {
    /// Tells whether it goes on.
    fn run(&mut self, world: &mut World, object: Obj, finish: impl FnOnce(fn(Arc<str>) -> EventKind)) -> bool {
        self.ticks_done += 1;
        if let Work::Tween(tween) = &self.work
            && !tween.apply(world, object, f64::from(self.ticks_done) / f64::from(self.ticks))
        {
            return false;
        }
        if self.ticks_done < self.ticks {
            return true;
        }
        self.ticks_done = 0;
        finish(if let Work::Tween(_) = self.work { EventKind::TweenFinished } else { EventKind::Timer });
        matches!(self.work, Work::Timer { repeats: true })
    }
}
