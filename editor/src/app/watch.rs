//! What the editor does by itself: noticing other programs' changes, and keeping unsaved work against a crash.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::JoinHandle,
};

use egui::Context;
use ledge_engine::{Content, log::Level};
use notify::Watcher as _;

use crate::session::{Draft, Recovery, Session};

/// How long after a change on disk it is read, so that the other program has finished writing.
const SETTLE_SECS: f64 = 0.15;

/// How long after an edit the unsaved work is kept.
const KEEP_SECS: f64 = 1.0;

pub(super) struct Watch {
    _watcher: Option<notify::RecommendedWatcher>,
    changed: Arc<AtomicBool>,
    reload_at: Option<f64>,
    /// Unset while what an earlier crash left has not been offered, so that nothing writes over it.
    pub recovery: Option<Recovery>,
    kept: (Arc<Content>, Option<Draft>),
    keep_at: Option<f64>,
    keeping: Option<JoinHandle<std::io::Result<()>>>,
}

impl Watch {
    pub fn new(ctx: &Context, folder: &Path, session: &mut Session) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (flag, ctx, root) = (changed.clone(), ctx.clone(), folder.to_owned());
        let notice = move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &Path| {
                !path.strip_prefix(&root).is_ok_and(|inner| inner.starts_with(".git") || inner.starts_with("target"))
            };
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| is_ours(path))) {
                flag.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        };
        let watcher = notify::recommended_watcher(notice)
            .and_then(|mut watcher| watcher.watch(folder, notify::RecursiveMode::Recursive).map(|()| watcher));
        let watcher = watcher
            .map_err(|error| {
                session.say(Level::Warning, format!("Files that other programs change will not reload: {error}"))
            })
            .ok();
        Self {
            _watcher: watcher,
            changed,
            reload_at: None,
            recovery: None,
            kept: (session.content().clone(), None),
            keep_at: None,
            keeping: None,
        }
    }

    /// Does what is due, and gives the files that have been changed both here and on the disk.
    pub fn tend(&mut self, ctx: &Context, session: &mut Session) -> Vec<String> {
        let now = session.now_secs;
        if self.changed.swap(false, Ordering::Relaxed) {
            self.reload_at = Some(now + SETTLE_SECS);
        }
        if self.recovery.is_some()
            && (!Arc::ptr_eq(&self.kept.0, session.content()) || self.kept.1.as_ref() != session.draft())
        {
            self.kept = (session.content().clone(), session.draft().cloned());
            self.keep_at.get_or_insert(now + KEEP_SECS);
        }
        if let Some(Ok(Err(error))) = self.keeping.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            session.say(Level::Warning, format!("Unsaved work cannot be kept against a crash: {error}"));
        }
        if self.keep_at.take_if(|due| *due <= now).is_some() {
            match (&self.keeping, self.recovery.clone()) {
                // A large scene takes longer to write than a frame, and a copy of the document costs next to nothing.
                (None, Some(recovery)) => {
                    let (document, draft) = (session.document().clone(), session.draft().cloned());
                    self.keeping = Some(std::thread::spawn(move || recovery.keep(&document, draft.as_ref())));
                }
                _ => self.keep_at = Some(now + KEEP_SECS),
            }
        }
        let conflicts = self.reload_at.take_if(|due| *due <= now).map(|_| session.reload());
        for due in self.reload_at.into_iter().chain(self.keep_at) {
            ctx.request_repaint_after_secs((due - now) as f32);
        }
        conflicts.unwrap_or_default()
    }

    /// Throws away the kept work, which has been saved or given up.
    pub fn discard(&mut self) {
        self.keeping.take().map(JoinHandle::join);
        self.keep_at = None;
        self.recovery.iter().for_each(Recovery::discard);
    }
}
