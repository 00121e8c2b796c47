//! The background jobs in the status bar.

use std::time::Duration;

use egui::{ProgressBar, Ui};
use ledge_tools::jobs::{Jobs, RunningJob};
use lucide_icons::Icon;

use crate::widgets;

/// A job that ends sooner is never shown, so that the bar does not flicker with each edit.
const SHOW_AFTER: Duration = Duration::from_millis(300);

/// How many jobs have room in the bar. The rest are in a menu.
const MAX_IN_BAR: usize = 2;

/// Shows each job with its progress and a button that cancels it, from right to left.
pub(super) fn show(ui: &mut Ui, jobs: &Jobs) {
    let mut running = jobs.running();
    if !running.is_empty() {
        ui.ctx().request_repaint_after(SHOW_AFTER);
    }
    running.retain(|job| job.elapsed() >= SHOW_AFTER);
    let (in_bar, in_menu) = running.split_at(running.len().min(MAX_IN_BAR));
    for job in in_bar {
        ui.separator();
        row(ui, job);
    }
    if !in_menu.is_empty() {
        ui.menu_button(format!("{} more", in_menu.len()), |ui| {
            ui.set_width(280.0);
            for job in in_menu {
                widgets::from_right(ui, |ui| row(ui, job));
            }
        });
    }
}

fn row(ui: &mut Ui, job: &RunningJob) {
    if widgets::icon_button(ui, Icon::X, &format!("Cancel: {}", job.name)).clicked() {
        job.progress.cancel();
    }
    // A spinner would have the whole window drawn in every frame, and take a core from the job.
    match job.progress.fraction() {
        Some(fraction) => ui.add(ProgressBar::new(fraction).desired_width(70.0).desired_height(6.0)),
        None => ui.weak(format!("{} s", job.elapsed().as_secs())),
    };
    ui.weak(format!("{}…", job.name));
}
