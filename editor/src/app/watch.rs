//! Notices what other programs change in the project's folder.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver},
};

use egui::Context;
use ledge_engine::{log::Level, project::PathSet};
use ledge_tools::{disk::watch_folder, session::Session};

/// How long after a change on disk it is read, so that the other program has finished writing.
const SETTLE_SECS: f64 = 0.15;

pub(super) struct FolderWatcher {
    _watcher: Option<notify::RecommendedWatcher>,
    reports: Receiver<String>,
    changed: PathSet,
    reload_at: Option<f64>,
}

impl FolderWatcher {
    pub fn new(ctx: &Context, folder: &Path, session: &mut Session) -> Self {
        let ((sender, reports), ctx) = (mpsc::channel(), ctx.clone());
        let watcher = watch_folder(folder, move |path| {
            _ = sender.send(path);
            ctx.request_repaint();
        });
        let watcher = watcher
            .map_err(|error| {
                session
                    .messages
                    .say(Level::Warning, format!("Files that other programs change will not reload: {error}"))
            })
            .ok();
        Self { _watcher: watcher, reports, changed: PathSet::default(), reload_at: None }
    }

    /// Reloads if that is due, and gives the files that have been changed both here and on the disk.
    pub fn reload_if_due(&mut self, ctx: &Context, session: &mut Session) -> Vec<String> {
        let now = session.messages.now_secs;
        for path in self.reports.try_iter() {
            self.changed.extend([path]);
            self.reload_at = Some(now + SETTLE_SECS);
        }
        let is_due = self.reload_at.take_if(|due| *due <= now).is_some();
        let conflicts = is_due.then(|| session.reload_paths(std::mem::take(&mut self.changed)));
        if let Some(due) = self.reload_at {
            ctx.request_repaint_after_secs((due - now) as f32);
        }
        conflicts.unwrap_or_default()
    }
}
