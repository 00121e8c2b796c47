//! Work on another thread, so that the window never waits for it.

use std::{
    thread::JoinHandle,
    time::{Duration, Instant},
};

use egui::Context;

/// Work that may be under way.
pub(crate) struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Begins some work. The result of any earlier work is dropped.
    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some(std::thread::spawn(work));
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. Until then it keeps frames coming.
    pub fn poll(&mut self, ctx: &Context) -> Option<T> {
        if self.is_running() {
            ctx.request_repaint_after_secs(0.02);
        }
        Some(
            self.0
                .take_if(|thread| thread.is_finished())?
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }
}

/// When work that is spread over frames has had its share of this one.
pub(crate) fn frame_share(millis: u64) -> Instant {
    Instant::now() + Duration::from_millis(millis)
}
