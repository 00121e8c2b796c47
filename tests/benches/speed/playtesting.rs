//! Solves, plays through and explores the sample games, also with faults planted in them.

use std::collections::BTreeMap;

use ledge_engine::{
    Document, Registry,
    project::{Files, scene_path},
};
use ledge_tests::{Level, repository, trigger};
use ledge_tools::time::{
    explore::{self, Finding, FindingKind},
    playthrough::{self, play_through},
    solver::{Answer, Goal, Monitor, Query, solve},
    suite,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::table::{lone_row, median, row, timed};

const THREADS: usize = 2;

const SEEDS: u64 = 5;

/// A change to one scene of a sample, and what exploring should make of it.
#[derive(Deserialize)]
struct Planted {
    fault: String,
    project: String,
    scene: String,
    kind: FindingKind,
    #[serde(default)]
    remove: Vec<Value>,
    #[serde(default)]
    add: Vec<Value>,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

fn files(project: &str) -> Files {
    Files::read(&repository().join("projects").join(project)).expect("the sample can be read")
}

fn open(files: Files) -> Document {
    Document::load(files, Registry::standard()).expect("the sample opens")
}

/// A row for a search with each seed, which gives its number of states if it succeeds.
fn row_of_searches(work: &str, search: impl Fn(u64) -> Option<u64>) {
    let mut runs: Vec<_> = (0..SEEDS).map(|seed| timed(|| search(seed))).collect();
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [median, worst] = [runs[runs.len() / 2], runs[runs.len() - 1]].map(|(states, secs)| match states {
        Some(states) => format!("{secs:.2} s ({states} states)"),
        None => "not found".into(),
    });
    lone_row(work, &format!("{median}, at worst {worst}"));
}

pub fn levels() {
    let content = open(files("tindertail")).content().clone();
    for scene in content.scene_names().filter(|name| content.scene(name).is_ok_and(|it| !it.settings.is_screen)) {
        row_of_searches(&format!("Solving Tindertail's {scene}"), |seed| {
            let query = Query { seed, threads: THREADS, ..Query::new(scene, Goal::Exit) };
            let report = solve(&content, &query, &Monitor::default()).expect("the search runs");
            matches!(report.answer, Answer::Solved(_)).then_some(report.states)
        });
    }
}

/// The time of solving a run over random steps and pits that is so many tiles long.
fn solving_course(length: usize) -> f64 {
    let (mut rng, mut heights) = (fastrand::Rng::with_seed(1), vec![2; 6]);
    while heights.len() < length {
        let height = (heights[heights.len() - 1] + rng.i32(-1..=1)).clamp(1, 5);
        heights.extend(vec![0; rng.usize(0..3)].into_iter().chain(vec![height; rng.usize(3..7)]));
    }
    let line = |y| heights.iter().map(|height| if 10 - y <= *height { '#' } else { '.' }).collect::<String>();
    let level = Level::drawn(&(0..10).map(line).collect::<Vec<_>>()).player_at(20, 100);
    let goal = trigger("goal", [16 * (heights.len() as i32 - 1), 0, 16, 160]);
    let content = level.controller(json!({ "speed": 120 })).with(goal).document().content().clone();
    median(SEEDS as usize, |seed| {
        let query = Query { seed: seed as u64, threads: THREADS, ..Query::new("main", Goal::touch("goal")) };
        let (report, secs) = timed(|| solve(&content, &query, &Monitor::default()).expect("the search runs"));
        assert!(matches!(report.answer, Answer::Solved(_)), "no route was found through {length} tiles");
        secs
    })
}

pub fn long_level() {
    row("Solving a random course of 2,000 tiles", solving_course(2000), "a tenth as long", solving_course(200));
}

pub fn whole_games() {
    for project in ["tindertail", "wickwood", "rainbell"] {
        let content = open(files(project)).content().clone();
        row_of_searches(&format!("Playing {project} from the title to the ending"), |seed| {
            let options = playthrough::Options { seed, threads: THREADS, ..Default::default() };
            let report = play_through(&content, &options, &Monitor::default(), |_| {}).expect("the search runs");
            report.route.map(|_| report.states)
        });
    }
}

fn findings(document: &Document, scenes: Vec<String>) -> Vec<Finding> {
    let recordings = suite::recordings(document);
    let options = explore::Options { scenes, recordings, threads: THREADS, ..Default::default() };
    explore::explore(document.content(), &options, &Monitor::default(), |_| {}).expect("the search runs").findings
}

impl Planted {
    fn document(&self) -> Document {
        let (mut files, path) = (files(&self.project), scene_path(&self.scene));
        let (_, bytes) = files.iter().find(|(other, _)| *other == path).expect("the sample has the scene");
        let mut scene: Value = serde_json::from_slice(bytes).expect("a scene is JSON");
        let objects = scene["objects"].as_array_mut().expect("a scene has objects");
        objects.retain(|object| !self.remove.contains(&object["id"]));
        objects.extend(self.add.iter().cloned());
        files.insert(path, scene.to_string());
        for (path, text) in &self.files {
            files.insert(path, text);
        }
        open(files)
    }
}

pub fn planted_faults() {
    let all: Vec<Planted> = serde_json::from_str(include_str!("workloads/planted.json")).expect("the list is right");
    for planted in all {
        let (found, secs) = timed(|| findings(&planted.document(), vec![planted.scene.clone()]));
        let right = found.iter().filter(|finding| finding.kind == planted.kind).count();
        let result = format!("{right} {}, {} other, in {secs:.0} s", planted.kind.name(), found.len() - right);
        lone_row(&format!("{}, in {}", planted.fault, planted.scene), &result);
    }
}

pub fn untouched_samples() {
    for project in ["tindertail", "wickwood", "rainbell", "first-steps"] {
        let (found, secs) = timed(|| findings(&open(files(project)), Vec::new()));
        lone_row(&format!("Exploring all of {project} as it is"), &format!("{} findings, in {secs:.0} s", found.len()));
    }
}
