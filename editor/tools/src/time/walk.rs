//! A pass over some ticks of a history that can be put down and taken up again, so that it never holds up a frame.

use std::{sync::Arc, time::Instant};

use ledge_engine::{Content, World};

use super::History;

/// A world on its way through a stretch of ticks. [`History::as_it_happened`] and [`History::future`] make one.
pub struct Walk {
    world: World,
    /// The next tick to show.
    next: u64,
    last: u64,
    /// The version of the project to play on, if not the ones that the ticks were recorded with.
    content: Option<Arc<Content>>,
}

impl Walk {
    pub(super) fn new(world: World, next: u64, last: u64, content: Option<Arc<Content>>) -> Self {
        Self { world, next, last, content }
    }

    /// Makes it go further.
    pub(super) fn extend(&mut self, last: u64) {
        self.last = self.last.max(last);
    }

    /// Shows ticks to `visit` until a deadline. Tells whether it has shown them all.
    pub fn go(&mut self, history: &History, deadline: Instant, mut visit: impl FnMut(&World)) -> bool {
        while self.next <= self.last {
            if Instant::now() >= deadline {
                return false;
            }
            match &self.content {
                _ if self.world.tick() == self.next => {
                    visit(&self.world);
                    self.next += 1;
                }
                Some(content) => self.world.step(history.input(self.world.tick() + 1, content)),
                None => history.advance(&mut self.world),
            }
        }
        true
    }
}
