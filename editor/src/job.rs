//! Keeps the window from waiting: work goes to a background job, or is spread over frames.

use std::time::{Duration, Instant};

use egui::Context;
pub(crate) use ledge_tools::jobs::{Job, JobOptions, Jobs};

/// A list of jobs whose results bring a new frame. The status bar shows the one that is `session.jobs`.
pub(crate) fn repainting_jobs(ctx: &Context) -> Jobs {
    let ctx = ctx.clone();
    Jobs::new(move || ctx.request_repaint())
}

/// When work that is spread over frames has had its share of this one.
pub(crate) fn frame_share(millis: u64) -> Instant {
    Instant::now() + Duration::from_millis(millis)
}
