//! Whether each open scene can still be finished and whether its tests pass, and how hard each room is, kept up to date in the background.

mod basis;
mod difficulty;
mod finish;
mod tests;

pub use difficulty::{Difficulties, Difficulty};
pub use finish::{Break, Finish, Route, Verdict};
pub use tests::SceneTest;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ledge_engine::{Content, Document, game::setup::Setup};
use rayon::prelude::*;
use serde_json::{Map, Value};

use self::basis::Basis;
use super::suite;
use crate::jobs::{Job, JobOptions, Jobs};

/// What the user is doing, which decides how much may run meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Everything may.
    Idle,
    /// The project changes with every frame, so only the last routes are replayed.
    Dragging,
    /// The game gets the whole machine.
    Playing,
}

/// What verdicts are given on.
#[derive(Clone)]
struct Version {
    content: Arc<Content>,
    setup: Setup,
    /// Counts the versions.
    number: u64,
}

struct Entry {
    verdict: Verdict,
    /// The number of the version that it is of.
    version: u64,
    basis: Basis,
}

/// The verdicts on a project's scenes. Call [`Self::update`] in each frame.
#[derive(Default)]
pub struct LiveVerdicts {
    version: Option<Version>,
    entries: BTreeMap<String, Entry>,
    /// The tests' files. They can change while the project's version stays.
    files: Vec<(String, Arc<[u8]>)>,
    tests: Vec<SceneTest>,
    /// The scenes whose tests have been started on this version.
    tested: Option<BTreeSet<String>>,
    /// Quick, and left to finish after an edit, so that the verdicts keep up with a drag.
    replaying: Job<Vec<(String, Entry)>>,
    testing: Job<Vec<SceneTest>>,
    searching: Option<(String, Job<Verdict>)>,
}

fn in_background(name: &str) -> JobOptions {
    JobOptions::new(name).low_priority().hidden()
}

impl LiveVerdicts {
    /// The latest verdict on a scene.
    pub fn verdict(&self, scene: &str) -> Option<&Verdict> {
        self.entries.get(scene).map(|entry| &entry.verdict)
    }

    /// The tests that start in a scene, and those that break in it.
    pub fn tests_of(&self, scene: &str) -> impl Iterator<Item = &SceneTest> {
        self.tests.iter().filter(move |test| test.concerns(scene))
    }

    /// Whether the tests' results are of the project as it is now.
    pub fn are_tests_current(&self) -> bool {
        self.tested.is_some() && !self.testing.is_running()
    }

    /// Whether any work is under way.
    pub fn is_busy(&self) -> bool {
        self.replaying.is_running() || self.testing.is_running() || self.searching.is_some()
    }

    /// Takes in results, and starts what is due. The first of the `scenes` is the one that is shown, and they all
    /// start with these `variables`.
    pub fn update(
        &mut self,
        document: &Document,
        jobs: &Jobs,
        scenes: &[String],
        variables: Map<String, Value>,
        activity: Activity,
    ) {
        let version = self.follow(document.content(), Setup { variables, ..Setup::default() });
        self.follow_files(suite::files(document));
        self.take_results();
        if activity == Activity::Playing {
            self.searching = None;
            return;
        }
        if !self.replaying.is_running() {
            self.replay_routes(jobs, &version, scenes);
        }
        if activity == Activity::Idle {
            self.run_tests(jobs, &version, scenes);
            self.search(jobs, &version, scenes);
        }
    }

    /// Cancels what an edit has made useless.
    fn follow(&mut self, content: &Arc<Content>, setup: Setup) -> Version {
        match &self.version {
            Some(version) if Arc::ptr_eq(&version.content, content) && version.setup == setup => version.clone(),
            old => {
                let number = old.as_ref().map_or(0, |old| old.number + 1);
                (self.testing, self.tested, self.searching) = (Job::default(), None, None);
                self.version.insert(Version { content: content.clone(), setup, number }).clone()
            }
        }
    }

    fn follow_files(&mut self, files: Vec<(String, Arc<[u8]>)>) {
        if self.files != files {
            (self.files, self.testing, self.tested, self.searching) = (files, Job::default(), None, None);
            // A new test may be the route that the solver could not find.
            self.entries.retain(|_, entry| entry.verdict.finish != Finish::NotFound);
        }
    }

    fn take_results(&mut self) {
        self.entries.extend(self.replaying.poll().unwrap_or_default());
        if let Some(tests) = self.testing.poll() {
            self.tests = tests;
        }
        if let Some((scene, job)) = &mut self.searching
            && let Some(verdict) = job.poll()
        {
            if let Some(entry) = self.entries.get_mut(scene) {
                entry.verdict = verdict;
            }
            self.searching = None;
        }
    }

    fn replay_routes(&mut self, jobs: &Jobs, version: &Version, scenes: &[String]) {
        let is_due = |(index, name): &(usize, &String)| {
            let Some(entry) = self.entries.get(*name) else { return true };
            // A whole search for each hidden tab after each edit of another scene would never let the machine rest.
            let can_wait = || {
                *index > 0
                    && matches!(entry.verdict.finish, Finish::NotFound | Finish::NoGoal)
                    && entry.basis.holds(&version.content, name, &version.setup)
            };
            entry.version != version.number && !can_wait()
        };
        let with_route = |(_, name): (_, &String)| (name.clone(), self.verdict(name).and_then(|it| it.route.clone()));
        let due: Vec<_> = scenes.iter().enumerate().filter(is_due).map(with_route).collect();
        if due.is_empty() {
            return;
        }
        let Version { content, setup, number } = version.clone();
        let replay = move |(name, route): (String, _)| {
            let verdict = finish::replay(&content, &name, &setup, route);
            let basis = Basis::new(&content, &name, &setup);
            (name, Entry { verdict, version: number, basis })
        };
        self.replaying =
            jobs.start(in_background("Replaying the routes"), move |_| due.into_par_iter().map(replay).collect());
    }

    fn run_tests(&mut self, jobs: &Jobs, version: &Version, scenes: &[String]) {
        if self.tested.as_ref().is_some_and(|tested| scenes.iter().all(|scene| tested.contains(scene))) {
            return;
        }
        let scenes = self.tested.insert(scenes.iter().cloned().collect()).clone();
        let (content, files) = (version.content.clone(), self.files.clone());
        let run = move |progress: &_| tests::run(&content, files, &scenes, progress);
        self.testing = jobs.start(in_background("Running the scenes' tests"), run);
    }

    fn search(&mut self, jobs: &Jobs, version: &Version, scenes: &[String]) {
        let waits = |entry: &&Entry| entry.version == version.number && entry.verdict.finish == Finish::Searching;
        let next = scenes.iter().find_map(|name| Some((name, self.entries.get(name).filter(waits)?)));
        if next.map(|(name, _)| name) == self.searching.as_ref().map(|(name, _)| name) {
            return;
        }
        self.searching = next.map(|(name, entry)| {
            let (Version { content, setup, .. }, files) = (version.clone(), self.files.clone());
            let (scene, verdict) = (name.clone(), entry.verdict.clone());
            let job = jobs.start(in_background("Searching for a route"), move |progress| {
                finish::search(&content, &scene, &setup, verdict, &files, progress)
            });
            (name.clone(), job)
        });
    }
}
