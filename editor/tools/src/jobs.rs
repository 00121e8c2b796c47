//! Work in the background. All of it is started through [`Jobs`], so that one place can show it and cancel it.
//!
//! ```
//! use ledge_tools::jobs::{JobOptions, Jobs};
//!
//! let jobs = Jobs::default();
//! let mut job = jobs.start(JobOptions::new("Adding up").low_priority(), |progress| {
//!     let numbers = (0..100).take_while(|_| !progress.is_cancelled());
//!     numbers.inspect(|done| progress.set(*done, 100)).sum::<usize>()
//! });
//! assert_eq!(job.wait(), Some(4950));
//! ```

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, TryRecvError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use thread_priority::{ThreadPriority, ThreadPriorityValue};

/// On a scale from 0 to 99. It gives way to the window and the game, and still gets its turn on a busy machine.
const LOW_PRIORITY: u8 = 25;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a job is run and shown. A name alone converts to this.
#[derive(Clone, Debug)]
pub struct JobOptions {
    name: String,
    is_low_priority: bool,
    is_hidden: bool,
}

impl JobOptions {
    /// A job at the usual priority, named for what it is doing, such as "Exporting".
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_low_priority: false, is_hidden: false }
    }

    /// Has it give way to all other work. So do the threads of its parallel iterators.
    pub fn low_priority(self) -> Self {
        Self { is_low_priority: true, ..self }
    }

    /// Leaves it out of [`Jobs::running`], for work that the user neither waits for nor should stop.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }
}

impl From<&str> for JobOptions {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// How far some work has come, and whether it should stop. The default serves work that nobody follows.
#[derive(Clone, Default)]
pub struct Progress(Arc<ProgressState>);

#[derive(Default)]
struct ProgressState {
    done: AtomicUsize,
    total: AtomicUsize,
    detail: Mutex<String>,
    is_cancelled: AtomicBool,
    on_cancel: Mutex<Vec<Box<dyn FnOnce() + Send>>>,
}

impl Progress {
    /// Says that so many of a total of steps are done.
    pub fn set(&self, done: usize, total: usize) {
        self.0.total.store(total, Relaxed);
        self.0.done.store(done, Relaxed);
    }

    /// Says that one more step is done.
    pub fn advance(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }

    /// The share that is done, from 0 to 1, if the work has given a total.
    pub fn fraction(&self) -> Option<f32> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.0.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }

    /// Says in a line what the work is doing now.
    pub fn set_detail(&self, line: &str) {
        line.clone_into(&mut lock(&self.0.detail));
    }

    /// What the work last said that it was doing.
    pub fn detail(&self) -> String {
        lock(&self.0.detail).clone()
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
        let callbacks = std::mem::take(&mut *lock(&self.0.on_cancel));
        for callback in callbacks {
            callback();
        }
    }

    /// Whether the work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// Passes a cancellation on to work that has a flag of its own. If there has been one, this calls back at once.
    pub fn on_cancel(&self, callback: impl FnOnce() + Send + 'static) {
        lock(&self.0.on_cancel).push(Box::new(callback));
        if self.is_cancelled() {
            self.cancel();
        }
    }
}

/// A job as the user sees it.
#[derive(Clone)]
pub struct RunningJob {
    /// What it is doing.
    pub name: String,
    /// How far it has come, and the way to cancel it.
    pub progress: Progress,
    began: Instant,
}

impl RunningJob {
    /// How long it has run.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

/// Starts jobs, and lists those under way. Clones share one list.
#[derive(Clone)]
pub struct Jobs {
    running: Arc<Mutex<Vec<RunningJob>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Default for Jobs {
    fn default() -> Self {
        Self::new(|| {})
    }
}

impl Jobs {
    /// `wake` is called, on any thread, when a job is added to the list and when any job's result is ready.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { running: Arc::default(), wake: Arc::new(wake) }
    }

    /// The jobs under way, oldest first, without those that are hidden or cancelled.
    pub fn running(&self) -> Vec<RunningJob> {
        lock(&self.running).iter().filter(|job| !job.progress.is_cancelled()).cloned().collect()
    }

    /// Begins some work on a thread of its own.
    pub fn start<T: Send + 'static>(
        &self,
        options: impl Into<JobOptions>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let JobOptions { name, is_low_priority, is_hidden } = options.into();
        let progress = Progress::default();
        if !is_hidden {
            lock(&self.running).push(RunningJob { name, progress: progress.clone(), began: Instant::now() });
            (self.wake)();
        }
        let (sender, result) = mpsc::channel();
        let (jobs, own) = (self.clone(), progress.clone());
        let thread = thread::spawn(move || {
            let value = if is_low_priority { at_low_priority(|| work(&own)) } else { work(&own) };
            lock(&jobs.running).retain(|job| !Arc::ptr_eq(&job.progress.0, &own.0));
            if sender.send(value).is_ok() {
                (jobs.wake)();
            }
        });
        Job { pending: Some((result, thread)), progress }
    }
}

/// Uses a pool of its own, since a thread's priority cannot be raised again.
fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let lower = |_| {
        // Where the system refuses, the work is still done.
        if let Ok(priority) = ThreadPriorityValue::try_from(LOW_PRIORITY) {
            _ = ThreadPriority::Crossplatform(priority).set_for_current();
        }
    };
    match rayon::ThreadPoolBuilder::new().start_handler(lower).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// The result of some work, once it is done. The default has no work. Dropping a job cancels it.
#[must_use = "dropping a job cancels it"]
pub struct Job<T> {
    pending: Option<(Receiver<T>, JoinHandle<()>)>,
    progress: Progress,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { pending: None, progress: Progress::default() }
    }
}

impl<T> Job<T> {
    /// Whether there is a result still to be taken.
    pub fn is_running(&self) -> bool {
        self.pending.is_some()
    }

    /// How far it has come, and the way to cancel it. Cancelled work still gives a result.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The result, once, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        match self.pending.as_ref()?.0.try_recv() {
            Ok(value) => {
                self.pending = None;
                Some(value)
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => self.wait(),
        }
    }

    /// Waits for the result. If the work panicked, so does this.
    pub fn wait(&mut self) -> Option<T> {
        let (result, thread) = self.pending.take()?;
        if let Err(panic) = thread.join() {
            std::panic::resume_unwind(panic);
        }
        result.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if self.is_running() {
            self.progress.cancel();
        }
    }
}
