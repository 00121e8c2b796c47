//! Keeps unsaved work against a crash: soon after each edit, and at once when the editor panics or is ended.

use std::{
    io, panic,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use egui::Context;
use ledge_engine::{
    Document,
    log::{Level, Message},
};
use ledge_tools::session::{Draft, Recovery, Session};

use crate::job::{Job, JobOptions};

/// How long after an edit the unsaved work is kept.
const KEEP_SECS: f64 = 1.0;

/// How long a panic waits for the work to be kept. It would wait for ever if it came from keeping the work.
const PANIC_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
struct Work {
    document: Document,
    draft: Option<Draft>,
}

/// What the editor shares with the thread that writes, and with the panic hook.
#[derive(Default)]
struct Shared {
    /// The work as it was at the end of the last frame. A copy of a document costs next to nothing.
    latest: Mutex<Option<Work>>,
    recovery: Mutex<Option<Recovery>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    /// Writes the latest work, and tells how many files of it are unsaved.
    fn keep(&self) -> io::Result<usize> {
        // Locked first, so that older work is never written after newer work.
        let mut recovery = lock(&self.recovery);
        let work = lock(&self.latest).clone();
        match (&mut *recovery, work) {
            (Some(recovery), Some(work)) => recovery.keep(&work.document, work.draft.as_ref()),
            (None, Some(_)) => Err(io::Error::other("the editor has no data folder")),
            (_, None) => Ok(0),
        }
    }

    /// Keeps the work after a panic, and says how that went.
    fn keep_after_panic(self: &Arc<Self>) -> String {
        let ((sender, receiver), shared) = (mpsc::channel(), self.clone());
        _ = thread::Builder::new().spawn(move || sender.send(shared.keep()));
        match receiver.recv_timeout(PANIC_PATIENCE).unwrap_or_else(|error| Err(io::Error::other(error))) {
            Ok(0) => "There was no unsaved work.".into(),
            Ok(_) => "Your unsaved work has been kept. Open the project again to restore it.".into(),
            Err(error) => format!(
                "Your latest changes could not be kept ({error}). Any that were kept earlier are offered when you open \
                 the project again."
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Autosave {
    shared: Arc<Shared>,
    /// The version of the project that was last noted, and its draft.
    noted: Option<(Arc<ledge_engine::Content>, Option<Draft>)>,
    keep_at: Option<f64>,
    writing: Job<io::Result<usize>>,
}

impl Autosave {
    /// Has the work on a project that was just opened or saved kept in a new copy.
    pub fn begin(&mut self, session: &Session) {
        self.discard();
        self.noted = Some((session.content().clone(), None));
        *lock(&self.shared.recovery) = session.data_folder.as_ref().map(|data| Recovery::new(data, session.document()));
    }

    /// Takes note of any change since the last call.
    fn note(&mut self, session: &Session) {
        let is_noted = self.noted.as_ref().is_some_and(|(content, draft)| {
            Arc::ptr_eq(content, session.content()) && draft.as_ref() == session.draft()
        });
        if !is_noted {
            self.noted = Some((session.content().clone(), session.draft().cloned()));
            let work = Work { document: session.document().clone(), draft: session.draft().cloned() };
            *lock(&self.shared.latest) = Some(work);
            self.keep_at.get_or_insert(session.messages.now_secs + KEEP_SECS);
        }
    }

    /// Takes note of any change, and writes the work when that is due.
    pub fn update(&mut self, ctx: &Context, session: &mut Session) {
        self.note(session);
        if session.data_folder.is_none() {
            return;
        }
        if let Some(Err(error)) = self.writing.poll() {
            session.messages.say(Level::Warning, format!("Unsaved work cannot be kept against a crash: {error}"));
        }
        let now = session.messages.now_secs;
        if !self.writing.is_running() && self.keep_at.take_if(|due| *due <= now).is_some() {
            // A large scene takes longer to write than a frame.
            let shared = self.shared.clone();
            self.writing = session.jobs.start(JobOptions::new("Keeping unsaved work").hidden(), move |_| shared.keep());
        }
        // Work that is overdue waits for the job before it, whose end brings a frame.
        if let Some(due) = self.keep_at.filter(|due| *due > now) {
            ctx.request_repaint_after_secs((due - now) as f32);
        }
    }

    /// Writes the work before returning.
    pub fn keep_now(&mut self, session: &Session) -> io::Result<()> {
        self.note(session);
        self.shared.keep().map(drop)
    }

    /// Throws away the kept work, which has been saved or given up.
    pub fn discard(&mut self) {
        self.keep_at = None;
        *lock(&self.shared.latest) = None;
        if let Some(recovery) = &mut *lock(&self.shared.recovery) {
            recovery.discard();
        }
    }

    /// Has a panic on any thread keep the work, say so and end the program. The installed editor cannot unwind, so
    /// the hook is all that runs.
    pub fn keep_on_panic(&self) {
        let (shared, print_panic, has_panicked) = (self.shared.clone(), panic::take_hook(), AtomicBool::new(false));
        panic::set_hook(Box::new(move |panic| {
            print_panic(panic);
            // A second panic must not end the program while the first is keeping the work.
            if has_panicked.swap(true, Ordering::SeqCst) {
                loop {
                    thread::park();
                }
            }
            let outcome = shared.keep_after_panic();
            Message::new(Level::Error, "", format!("Ledge has crashed. {outcome}")).print();
            rfd::MessageDialog::new()
                .set_level(rfd::MessageLevel::Error)
                .set_title("Ledge has crashed")
                .set_description(format!("{outcome}\n\nLedge {} {panic}", env!("CARGO_PKG_VERSION")))
                .show();
            // If another thread panicked, the window has gone on working behind the message.
            if thread::current().name() != Some("main") {
                shared.keep_after_panic();
            }
            std::process::abort();
        }));
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.writing.wait();
    }
}
