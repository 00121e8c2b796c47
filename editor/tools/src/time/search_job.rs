//! The solver's searches as the work of a background job.

use std::sync::Arc;

use ledge_engine::Content;

use super::solver::{self, Monitor, Query, Report, SolveError};
use crate::jobs::Progress;

/// Has a search stop when its job is cancelled.
pub fn cancel_with_job(monitor: &Arc<Monitor>, progress: &Progress) {
    let monitor = monitor.clone();
    progress.on_cancel(move || monitor.cancel());
}

/// A search that nobody follows, and that stops when its job is cancelled.
pub fn solve_in_job(content: &Arc<Content>, query: &Query, progress: &Progress) -> Result<Report, SolveError> {
    let monitor = Arc::default();
    cancel_with_job(&monitor, progress);
    solver::solve(content, query, &monitor)
}
