//! A stretch of a history that stands by itself, for work on another thread.

use ledge_engine::{Input, World};

use super::version::Version;

/// Some ticks as they happened. [`History::excerpt`](super::History::excerpt) makes one.
pub struct Excerpt {
    /// The first tick.
    pub(super) start: World,
    /// Those of the ticks after it.
    pub(super) inputs: Vec<Input>,
    /// The edits that were made on the way.
    pub(super) versions: Vec<Version>,
}

impl Excerpt {
    /// The world at its first tick.
    pub fn start(&self) -> &World {
        &self.start
    }

    /// How many ticks it has.
    pub fn tick_count(&self) -> usize {
        self.inputs.len() + 1
    }

    /// Shows each tick to `visit`, until that fails.
    pub fn play<E>(&self, mut visit: impl FnMut(&World) -> Result<(), E>) -> Result<(), E> {
        let (mut world, mut versions) = (self.start.clone(), self.versions.iter().peekable());
        visit(&world)?;
        for input in &self.inputs {
            if let Some(version) = versions.next_if(|version| version.after == world.tick()) {
                version.apply(&mut world);
            }
            world.step(*input);
            visit(&world)?;
        }
        Ok(())
    }
}
