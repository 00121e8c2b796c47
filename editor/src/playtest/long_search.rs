//! A search that takes a while, and reports what it has so far.

use std::sync::{
    Arc,
    mpsc::{self, Receiver},
};

use egui::Context;
use ledge_engine::{Content, input::Replay};
use ledge_tools::{
    jobs::Progress,
    session::Session,
    time::{
        cancel_with_job,
        solver::{Monitor, SolveError},
        translate_replay,
    },
};

use crate::job::Job;

/// How often the scene and the number of states are shown anew.
const REFRESH_SECS: f32 = 0.5;

/// A search that is under way or over. Dropping it stops it.
pub(crate) struct LongSearch<Report> {
    /// All that it has found so far.
    pub report: Arc<Report>,
    /// Why it could not be made.
    pub failure: Option<String>,
    /// The version of the project that is searched.
    pub content: Arc<Content>,
    pub monitor: Arc<Monitor>,
    job: Job<Result<Report, SolveError>>,
    interim: Receiver<Report>,
}

impl<Report: Clone + Default + Send + 'static> LongSearch<Report> {
    /// `search` is given what to call with each interim report.
    pub fn start(
        session: &Session,
        name: &str,
        search: impl FnOnce(&Arc<Content>, &Monitor, &Progress, &(dyn Fn(&Report) + Sync)) -> Result<Report, SolveError>
        + Send
        + 'static,
    ) -> Self {
        let (content, monitor) = (session.content().clone(), Arc::<Monitor>::default());
        let ((sender, interim), shared) = (mpsc::channel(), (content.clone(), monitor.clone()));
        let job = session.jobs.start(name, move |progress| {
            let (content, monitor) = shared;
            cancel_with_job(&monitor, progress);
            search(&content, &monitor, progress, &|report| _ = sender.send(report.clone()))
        });
        Self { report: Arc::default(), failure: None, content, monitor, job, interim }
    }

    /// Takes in what it has come to.
    pub fn follow(&mut self, ctx: &Context) {
        if !self.is_running() {
            return;
        }
        if let Some(report) = self.interim.try_iter().last() {
            self.report = Arc::new(report);
        }
        match self.job.poll() {
            Some(Ok(report)) => self.report = Arc::new(report),
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => ctx.request_repaint_after_secs(REFRESH_SECS),
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Has it end soon, with what it has.
    pub fn cancel(&self) {
        self.job.progress().cancel();
    }

    /// Whether the project is as it was searched.
    pub fn is_current(&self, session: &Session) -> bool {
        Arc::ptr_eq(&self.content, session.content())
    }

    /// One of its replays, for the project as it is now.
    pub fn replay_now(&self, replay: &Replay, session: &Session) -> Replay {
        translate_replay(replay, &self.content.actions, &session.content().actions)
    }
}
