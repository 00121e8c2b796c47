//! Which systems the editor has a runtime for, and the building of one that it lacks.

use std::{collections::BTreeMap, time::Duration};

use egui::{Context, ProgressBar, Ui};
use ledge_tools::export::{ExportError, InstalledRuntimes, RuntimeState, System, Target};

use crate::{
    job::{Job, JobOptions, Jobs, repainting_jobs},
    widgets,
};

/// How often a build's progress is drawn. A spinner would take a core from the build.
const REDRAW_EVERY: Duration = Duration::from_millis(500);

/// The state of each system's runtime. Finding it means reading them, which is done in the background.
#[derive(Default)]
pub struct RuntimeStates {
    states: BTreeMap<System, RuntimeState>,
    reading: Job<BTreeMap<System, RuntimeState>>,
}

impl RuntimeStates {
    pub fn refresh(&mut self, ctx: &Context) {
        self.reading = repainting_jobs(ctx).start(JobOptions::new("Looking for runtimes").hidden(), |_| {
            let state = |system| {
                InstalledRuntimes::of_this_editor().map_or_else(RuntimeState::Unavailable, |it| it.state(system))
            };
            System::ALL.into_iter().map(|system| (system, state(system))).collect()
        });
    }

    /// Tells whether the states are up to date.
    pub fn poll(&mut self) -> bool {
        if let Some(states) = self.reading.poll() {
            self.states = states;
        }
        !self.reading.is_running()
    }

    pub fn to_build(&self, systems: &[System]) -> Vec<System> {
        let needs_building = |system: &System| matches!(self.states.get(system), Some(RuntimeState::NeedsBuilding));
        systems.iter().copied().filter(needs_building).collect()
    }

    /// A word beside a system that is not ready.
    pub fn show_in_brief(&self, ui: &mut Ui, target: Target) {
        let [system] = target.systems() else { return };
        let note = match self.states.get(system) {
            Some(RuntimeState::NeedsBuilding) => "runtime to be built",
            Some(RuntimeState::Unavailable(_)) => "no runtime",
            Some(RuntimeState::Ready) | None => return,
        };
        widgets::from_right(ui, |ui| ui.weak(note));
    }

    /// Says what will be built for these systems, and what the user has to get.
    pub fn explain(&self, ui: &mut Ui, systems: &[System]) {
        let to_build = self.to_build(systems);
        if !to_build.is_empty() {
            ui.label(format!(
                "Export will first build {}. That takes some minutes, once for each version of Ledge.",
                runtimes_for(&to_build)
            ));
        }
        for system in systems {
            let Some(RuntimeState::Unavailable(cause)) = self.states.get(system) else { continue };
            let text = if systems.len() > 1 {
                format!("There will be no zip for {system}. Choose it above to see how to get its runtime.")
            } else {
                cause.to_string()
            };
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
    }
}

/// A build of runtimes. The workspace keeps it, so that it goes on when the dialog is closed.
#[derive(Default)]
pub struct RuntimeBuild {
    name: String,
    job: Job<Vec<ExportError>>,
}

impl RuntimeBuild {
    pub fn start(&mut self, jobs: &Jobs, systems: Vec<System>) {
        self.name = format!("Building {}", runtimes_for(&systems));
        self.job = jobs.start(&*self.name, move |progress| {
            let build = |system| InstalledRuntimes::of_this_editor()?.build(system, Some(progress));
            let errors = systems.into_iter().take_while(|_| !progress.is_cancelled()).filter_map(|it| build(it).err());
            let errors = errors.collect();
            if progress.is_cancelled() { vec![ExportError::Cancelled] } else { errors }
        });
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// What went wrong, once, when the build has ended.
    pub fn poll(&mut self) -> Option<Vec<ExportError>> {
        self.job.poll()
    }

    /// Shows its progress, and tells whether the user has cancelled it.
    pub fn show(&self, ui: &mut Ui) -> bool {
        let progress = self.job.progress();
        ui.ctx().request_repaint_after(REDRAW_EVERY);
        ui.separator();
        ui.label(format!("{}…", self.name));
        let is_cancelled = widgets::from_right(ui, |ui| {
            let cancel = ui.button("Cancel the build");
            ui.add(ProgressBar::new(progress.fraction().unwrap_or(0.0)).desired_height(8.0));
            cancel.clicked()
        });
        ui.add(egui::Label::new(egui::RichText::new(progress.detail()).weak()).truncate());
        ui.weak("If you close this, the build goes on in the status bar. Export again when it is done.");
        if is_cancelled {
            progress.cancel();
        }
        is_cancelled
    }
}

/// Such as "the runtimes for Windows, Linux and the web".
fn runtimes_for(systems: &[System]) -> String {
    let names: Vec<_> = systems.iter().map(System::to_string).collect();
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("the runtimes for {} and {last}", first.join(", ")),
        _ => format!("the runtime for {}", names.concat()),
    }
}
