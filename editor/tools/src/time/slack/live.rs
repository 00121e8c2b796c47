//! Slack for a trail that is being looked at: measured in the background, and shown as it comes in.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use glam::DVec2;
use rayon::prelude::*;

use super::{Press, SlackMeter, Source};
use crate::{
    jobs::{Job, JobOptions, Jobs, Progress},
    time::{Mark, Path},
};

/// A drag makes a new version of the project in every frame. Measuring starts again only once it has had this long,
/// and has given the windows of [`LEAST_PRESSES`] presses.
const LEAST_TURN: Duration = Duration::from_millis(120);

const LEAST_PRESSES: usize = 2;

/// A press on a trail.
#[derive(Clone, Debug)]
pub struct PlacedPress {
    /// The press. Its window is 0 until it has first been measured.
    pub press: Press,
    /// The scene that it is made in.
    pub scene: String,
    /// Where the middle of the player is as it is made.
    pub at: DVec2,
    /// Whether the window is of the latest version of the project.
    pub is_current: bool,
}

enum Update {
    Played { path: Path, marks: Vec<Mark>, presses: Vec<PlacedPress>, passes: bool },
    Measured(usize, Press),
}

/// The slack of one run, which follows the edits.
#[derive(Default)]
pub struct LiveSlack {
    /// The player's way.
    pub path: Path,
    /// What happens on it.
    pub marks: Vec<Mark>,
    /// The presses, in order. A run that does not work has none.
    pub presses: Vec<PlacedPress>,
    /// Whether the run works.
    pub passes: bool,
    job: Job<()>,
    updates: Option<Receiver<Update>>,
    measuring_since: Option<Instant>,
}

impl LiveSlack {
    /// Whether more is still to come in.
    pub fn is_measuring(&self) -> bool {
        self.job.is_running()
    }

    /// Whether the measuring under way, if any, has had its turn.
    pub fn may_restart(&self) -> bool {
        let has_results = || self.presses.iter().filter(|placed| placed.is_current).count() >= LEAST_PRESSES;
        !self.is_measuring() || self.measuring_since.is_some_and(|since| since.elapsed() >= LEAST_TURN && has_results())
    }

    /// Begins to measure, with the presses nearest to a point of a scene first. The old windows stay until then.
    pub fn restart(&mut self, jobs: &Jobs, source: Source, scene: &str, near: DVec2) {
        let ((sender, updates), scene) = (mpsc::channel(), scene.to_owned());
        let options = JobOptions::new("Measuring slack").low_priority().hidden();
        self.job = jobs.start(options, move |progress| _ = measure(source, (&scene, near), &sender, progress));
        (self.updates, self.measuring_since) = (Some(updates), None);
    }

    /// Takes in what has been measured since the last call.
    pub fn update(&mut self) {
        // First, so that nothing can be sent between the last look at the updates and the end of the job.
        self.job.poll();
        for update in self.updates.iter().flat_map(Receiver::try_iter) {
            match update {
                Update::Played { path, marks, mut presses, passes } => {
                    for PlacedPress { press, .. } in &mut presses {
                        let mut old = self.presses.iter().map(|old| &old.press);
                        if let Some(old) = old.find(|old| old.tick == press.tick && old.action == press.action) {
                            *press = old.clone();
                        }
                    }
                    (self.path, self.marks, self.presses, self.passes) = (path, marks, presses, passes);
                    self.measuring_since = Some(Instant::now());
                }
                Update::Measured(index, press) => {
                    self.presses[index].press = press;
                    self.presses[index].is_current = true;
                }
            }
        }
    }
}

fn measure(source: Source, (scene, near): (&str, DVec2), sender: &Sender<Update>, progress: &Progress) -> Option<()> {
    let played = source.play(progress)?;
    let meters: Vec<_> = played.attempts.into_par_iter().map(SlackMeter::new).collect();
    let (mut presses, mut origins) = (Vec::new(), Vec::new());
    for meter in meters.iter().filter(|meter| meter.passes()) {
        for (index, press) in meter.unmeasured().enumerate() {
            // A jump is marked where it leaves the ground.
            if let Some((scene, at)) = played.path.at(press.tick - 1).or(played.path.at(press.tick)) {
                presses.push(PlacedPress { press, scene: scene.into(), at, is_current: false });
                origins.push((meter, index));
            }
        }
    }
    let mut order: Vec<_> = (0..presses.len()).collect();
    order.sort_by_key(|index| (presses[*index].scene != scene, presses[*index].at.distance(near) as u64));
    let passes = meters.iter().all(SlackMeter::passes);
    sender.send(Update::Played { path: played.path, marks: played.marks, presses, passes }).ok()?;
    order.into_iter().par_bridge().try_for_each(|index| {
        let (meter, own_index) = origins[index];
        sender.send(Update::Measured(index, meter.measure(own_index, progress)?)).ok()
    })
}
