//! Following a search from another thread, and the limits that it works within.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{Report, SolveError, Survey};

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    states: AtomicU64,
    cancelled: AtomicBool,
    scene: Mutex<String>,
    pub(super) first_answer: Mutex<Option<Report>>,
    pub(super) survey: Mutex<Arc<Survey>>,
}

impl Monitor {
    /// How many states have been searched. Each is one tick of the engine.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    /// The first route, once, while a search that maps everything goes on.
    pub fn take_first_answer(&self) -> Option<Report> {
        lock(&self.first_answer).take()
    }

    /// Where the player has got to so far, in a search for a route.
    pub fn survey(&self) -> Arc<Survey> {
        lock(&self.survey).clone()
    }

    /// The scene that is being searched.
    pub fn scene(&self) -> String {
        lock(&self.scene).clone()
    }

    /// Makes the search end soon, with what it has.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been told to end.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn set_scene(&self, scene: &str) {
        scene.clone_into(&mut lock(&self.scene));
    }
}

/// A thread that panics ends the search, so nothing is lost by reading what it left.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a search on a number of cores. 0 is all, or the caller's own pool if it is in one, as a job of low priority is.
/// It keeps off the global pool, which the editor's frames wait for.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    search: impl FnOnce() -> Result<T, SolveError> + Send,
) -> Result<T, SolveError> {
    if threads == 0 && rayon::current_thread_index().is_some() {
        return search();
    }
    // A background job's pool has the priority that its work is to have.
    if threads == 0 && rayon::current_thread_index().is_some() {
        return search();
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(search)
}

/// The time and the states that some work may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub monitor: &'a Monitor,
    deadline: Instant,
    /// The monitor's count at which it is spent.
    last_state: u64,
}

impl<'a> Budget<'a> {
    /// A budget that begins now.
    pub fn new(monitor: &'a Monitor, limit: Duration, max_states: Option<u64>) -> Self {
        let last_state = monitor.states().saturating_add(max_states.unwrap_or(u64::MAX));
        Self { monitor, deadline: Instant::now() + limit, last_state }
    }

    /// Whether work may go on.
    pub fn is_left(&self) -> bool {
        !self.monitor.is_cancelled() && self.monitor.states() < self.last_state && Instant::now() < self.deadline
    }

    /// Counts states that have been searched.
    pub fn spend(&self, states: u64) {
        self.monitor.states.fetch_add(states, Relaxed);
    }

    /// A part of what is left.
    pub fn share(&self, share: f64) -> Self {
        let states = self.last_state.saturating_sub(self.monitor.states()) as f64 * share;
        let time = self.deadline.saturating_duration_since(Instant::now()).mul_f64(share);
        Self::new(self.monitor, time, Some(states as u64))
    }

    /// What is left, up to a number of states.
    pub fn at_most(&self, states: u64) -> Self {
        Self { last_state: self.last_state.min(self.monitor.states().saturating_add(states)), ..*self }
    }
}
