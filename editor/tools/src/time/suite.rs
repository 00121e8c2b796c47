//! A project's replays, as its tests.

use std::{
    fmt,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use ledge_engine::{
    Content, Document, Input,
    files::PathSet,
    input::Replay,
    playtest::{self, Failure, Tally},
    project::{self, Problem, json},
};
use rayon::prelude::*;

use super::History;
use crate::jobs::Progress;

/// The folder of a project that holds its tests.
pub const FOLDER: &str = "replays";

/// How a test went.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// All that it expects happened, within so many ticks.
    Passed(u64),
    /// It played, and something else happened.
    Failed(Failure),
    /// It could not be read or started.
    Unplayable(Problem),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Passed(ticks) => write!(f, "{ticks} ticks"),
            Self::Failed(failure) => failure.fmt(f),
            // The test's own name is always shown beside it.
            Self::Unplayable(problem) if problem.file.starts_with(FOLDER) => f.write_str(&problem.message().text),
            Self::Unplayable(problem) => problem.fmt(f),
        }
    }
}

/// One file of `replays/`, and how it went.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its path in the project.
    pub name: String,
    /// What it holds, unless it could not be read.
    pub replay: Option<Replay>,
    /// How it went.
    pub outcome: Outcome,
}

impl Test {
    /// Whether it passed.
    pub fn passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed(_))
    }

    pub(super) fn run(name: String, file: Result<&[u8], Problem>, content: &Arc<Content>) -> Self {
        let replay = file.and_then(|bytes| Replay::parse(&name, bytes, &content.actions));
        let outcome = match replay.as_ref().map_err(Clone::clone).and_then(|replay| play(&name, replay, content)) {
            Ok(verdict) => verdict.map_or_else(Outcome::Failed, Outcome::Passed),
            Err(problem) => Outcome::Unplayable(problem),
        };
        Self { name, replay: replay.ok(), outcome }
    }
}

fn play(name: &str, replay: &Replay, content: &Arc<Content>) -> Result<Result<u64, Failure>, Problem> {
    // With `expect` or `inputs` misspelt, it would pass without testing anything.
    if let Some(warning) = replay.warnings.first() {
        return Err(Problem::error(name, &warning.place, &warning.cause));
    } else if replay.ticks() > Replay::LONGEST {
        return Err(Problem::error(name, "inputs", format!("a test can have at most {} ticks", Replay::LONGEST)));
    }
    playtest::check(content, replay)
}

/// Whether a file is meant as a replay, and not as some other JSON.
pub fn is_replay(path: &Path) -> bool {
    let fields = || json::parse_file("", &std::fs::read(path).ok()?).ok();
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        && fields().is_some_and(|it| it.contains_key("inputs"))
}

/// The path and the bytes of each of a project's tests, saved or not.
pub fn files(document: &Document) -> Vec<(String, Arc<[u8]>)> {
    let folder = PathSet::from_iter([FOLDER]);
    let paths = document.asset_paths_in(&folder).into_iter().filter(|path| project::is_replay(path));
    paths.filter_map(|path| Some((path.into(), document.asset(path)?.clone()))).collect()
}

/// Those of a project's tests that can be read.
pub fn recordings(document: &Document) -> Vec<Replay> {
    let actions = &document.content().actions;
    files(document).into_iter().filter_map(|(name, bytes)| Replay::parse(&name, &bytes, actions).ok()).collect()
}

/// Runs every test of a project, on all cores, and gives them in the order of their names.
pub fn run(document: &Document) -> Vec<Test> {
    run_with_progress(document, &Progress::default()).unwrap_or_default()
}

/// [`run`] as the work of a job. Gives nothing if that is cancelled.
pub fn run_with_progress(document: &Document, progress: &Progress) -> Option<Vec<Test>> {
    let (content, files) = (document.content(), files(document));
    progress.set(0, files.len());
    let run_one = |(name, bytes): (String, Arc<[u8]>)| {
        let test = (!progress.is_cancelled()).then(|| Test::run(name, Ok(&bytes), content));
        progress.advance();
        test
    };
    let mut tests: Vec<_> = files.into_par_iter().map(run_one).collect::<Option<_>>()?;
    let unreadable = document.problems().iter().filter(|problem| project::is_replay(&problem.file));
    tests.extend(unreadable.map(|problem| Test::run(problem.file.clone(), Err(problem.clone()), content)));
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    Some(tests)
}

/// A play as a test, which expects what its trail shows: what happened up to the cursor, and from there what the
/// recorded inputs give with every edit.
pub fn from_history(history: &History, content: &Arc<Content>) -> Replay {
    let (mut tally, mut next) = (None, 0);
    let never = Instant::now() + Duration::from_secs(1 << 24);
    for mut walk in [history.as_it_happened(0, history.cursor()), history.future(content, history.end())] {
        walk.go(history, never, |world| {
            // Both show the tick under the cursor.
            if std::mem::replace(&mut next, world.tick() + 1) == world.tick() {
                tally.get_or_insert_with(|| Tally::new(world)).observe(world);
            }
        });
    }
    let mut replay = history.replay(content);
    replay.expect = tally.map(|tally| tally.expect());
    // A mouse that only lay about would add a line for each of its moves.
    let plain = replay.with_inputs(replay.inputs().map(|input| Input {
        pointer: None,
        click: false,
        is_pointer_down: false,
        wheel: 0,
        sticks: Default::default(),
        ..input
    }));
    let ending = |replay: &Replay| {
        let mut world = replay.start(content).ok()?;
        replay.inputs().for_each(|input| world.step(input));
        // An open menu keeps where the pointer last was, whether or not that chose anything.
        world.step(Input::default());
        Some(world.hash())
    };
    if plain == replay || ending(&plain) == ending(&replay) { plain } else { replay }
}

/// The path in a project for a new test, named after its scene.
pub fn free_name(document: &Document, replay: &Replay) -> String {
    let stem = replay.scene.as_ref().unwrap_or(&document.content().project.start_scene).replace('/', "-");
    let mut names = (1..u64::MAX).map(|number| format!("{FOLDER}/{stem}-{number}.json"));
    names.find(|name| !document.is_taken(name)).unwrap_or_default()
}
