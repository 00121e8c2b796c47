//! What objects have put off: timers and tweens. They run in Rust, so a script that waits costs nothing.

use std::sync::Arc;

use serde::Serialize;

use super::{EventKind, Obj, World, tween::Tween};

/// The most timers and tweens at one time.
const MOST_CHORES: usize = 100_000;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Work {
    Timer { repeats: bool },
    Tween(Tween),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Chore {
    object: Obj,
    /// The function to call, or the property to change. An object has one chore of each name.
    name: Arc<str>,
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
        } else if self.chores.len() >= MOST_CHORES {
            return Err(format!("a game can have at most {MOST_CHORES} timers and tweens at one time"));
        }
        let chore = Chore { object, name: name.into(), work, ticks: self.ticks(seconds).max(1), ticks_done: 0 };
        match self.find_chore(object, name) {
            Ok(index) => self.chores[index] = chore,
            Err(index) => self.chores.insert(index, chore),
        }
        Ok(())
    }

    fn find_chore(&self, object: Obj, name: &str) -> Result<usize, usize> {
        let key = |object: Obj, name| (object.index, object.generation, name);
        self.chores.binary_search_by(|chore| key(chore.object, &*chore.name).cmp(&key(object, name)))
    }

    /// Drops an object's timer or tween of that name.
    pub fn cancel(&mut self, object: Obj, name: &str) {
        if let Ok(index) = self.find_chore(object, name) {
            self.chores.remove(index);
        }
    }

    /// Whether an object has a timer or a tween of that name under way.
    pub fn is_pending(&self, object: Obj, name: &str) -> bool {
        self.find_chore(object, name).is_ok()
    }

    #[inline]
    pub(super) fn run_chores(&mut self) {
        if self.chores.is_empty() {
            return;
        }
        let mut done = Vec::new();
        // A tween may enable a component, whose start must find the list whole.
        self.holding_starts(|world| {
            let mut chores = std::mem::take(&mut world.chores);
            chores.retain_mut(|chore| {
                world.exists(chore.object) && (!world.goes_on(chore.object) || chore.run(world, &mut done))
            });
            world.chores = chores;
        });
        done.sort_by_key(|(_, object)| self.info(*object).rank.clone());
        done.into_iter().for_each(|(kind, object)| self.emit(kind, object, None));
    }
}

impl Chore {
    /// Tells whether it goes on.
    fn run(&mut self, world: &mut World, done: &mut Vec<(EventKind, Obj)>) -> bool {
        self.ticks_done += 1;
        if let Work::Tween(tween) = &self.work
            && !tween.apply(world, self.object, f64::from(self.ticks_done) / f64::from(self.ticks))
        {
            return false;
        }
        if self.ticks_done < self.ticks {
            return true;
        }
        self.ticks_done = 0;
        let kind = if let Work::Tween(_) = self.work { EventKind::TweenFinished } else { EventKind::Timer };
        done.push((kind(self.name.clone()), self.object));
        matches!(self.work, Work::Timer { repeats: true })
    }
}
