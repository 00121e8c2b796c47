//! Plays a game by itself, and looks for script errors, traps, escapes and things that nobody can reach.

mod boundary;
mod finding;
mod footings;
mod hunt;
mod starts;
mod traps;
mod unreached;

pub use finding::Finding;
pub use ledge_engine::settings::FindingKind;

use std::{sync::Arc, time::Duration};

use ledge_engine::{Content, input::Replay};

use self::{hunt::Hunt, starts::Starts};
use super::{
    playthrough::scene_links::SceneLinks,
    solver::{
        Monitor, SolveError,
        monitor::{Budget, on_threads},
    },
};

/// What to explore, and for how long.
#[derive(Clone, Debug)]
pub struct Options {
    /// The scenes. None is all of them.
    pub scenes: Vec<String>,
    /// The most time for each scene.
    pub limit: Duration,
    /// The most states for each scene, which unlike a time is the same amount of search on any machine.
    pub max_states: Option<u64>,
    /// How many cores to use. 0 is all.
    pub threads: usize,
    /// Another seed plays another way.
    pub seed: u64,
    /// The project's tests: see [`recordings`](super::suite::recordings). What they reach counts as reached, and they
    /// save the search for a way to a late scene.
    pub recordings: Vec<Replay>,
}

impl Default for Options {
    fn default() -> Self {
        let limit = Duration::from_secs(60);
        Self { scenes: Vec::new(), limit, max_states: None, threads: 0, seed: 0, recordings: Vec::new() }
    }
}

/// How far a scene was explored.
#[derive(Clone, Debug, PartialEq)]
pub struct ExploredScene {
    /// Its name.
    pub name: String,
    /// How many states were searched in it.
    pub states: u64,
    /// Whether the search ended because nothing new turned up, and not because it ran out of time or was stopped.
    pub is_complete: bool,
}

/// What exploring has found.
#[derive(Clone, Debug, Default)]
pub struct Exploration {
    /// Scene by scene, with those that are [intended](Finding::is_intended) among them.
    pub findings: Vec<Finding>,
    /// The scenes that are done.
    pub scenes: Vec<ExploredScene>,
    /// How many scenes there are to do in all.
    pub scene_count: usize,
}

/// Explores scene after scene, and shows `on_progress` all that it has after each. The monitor tells the scene and the
/// number of states meanwhile, and cancels. What was found until then is kept.
pub fn explore(
    content: &Arc<Content>,
    options: &Options,
    monitor: &Monitor,
    mut on_progress: impl FnMut(&Exploration) + Send,
) -> Result<Exploration, SolveError> {
    let links = SceneLinks::new(content);
    let scenes = if options.scenes.is_empty() { links.in_order_of_play() } else { options.scenes.clone() };
    // Failing at a later scene would throw away all that was found before it.
    for scene in &scenes {
        starts::by_itself(content, scene)?;
    }
    on_threads(options.threads, || {
        let mut starts = Starts::new(content, &links, options)?;
        let mut exploration = Exploration { scene_count: scenes.len(), ..Exploration::default() };
        for scene in scenes.iter().take_while(|_| !monitor.is_cancelled()) {
            let (budget, states_before) = (Budget::new(monitor, options.limit, options.max_states), monitor.states());
            let hunt = explore_scene(scene, &mut starts, options.seed, budget)?;
            let (states, is_complete) = (monitor.states() - states_before, hunt.is_complete && !monitor.is_cancelled());
            for finding in hunt.findings(monitor.is_cancelled()) {
                // A script that fails in every scene is still one place to mend.
                let is_same = |old: &Finding| old.kind == FindingKind::Error && old.site == finding.site;
                if !exploration.findings.iter().any(is_same) {
                    exploration.findings.push(finding);
                }
            }
            exploration.scenes.push(ExploredScene { name: scene.clone(), states, is_complete });
            on_progress(&exploration);
        }
        Ok(exploration)
    })
}

/// Hunts from the way in which the player first comes to a scene, and then from the ways in which it comes back.
fn explore_scene(scene: &str, starts: &mut Starts, seed: u64, budget: Budget) -> Result<Hunt, SolveError> {
    let first = starts.first(scene, budget.share(0.4))?;
    let mut hunt = Hunt::new(&first, seed);
    hunt.count_as_reached(starts.touched(scene));
    let has_more = starts.may_return_to(scene);
    hunt.play_from(&first, budget.share(if has_more { 0.6 } else { 1.0 }));
    if has_more {
        let is_anything_left = hunt.has_unreached();
        let others = starts.others(&first, is_anything_left, budget.share(0.5));
        hunt.count_as_reached(starts.touched(scene));
        for (index, start) in others.iter().enumerate() {
            hunt.play_from(start, budget.share(1.0 / (others.len() - index) as f64));
        }
    }
    Ok(hunt)
}
