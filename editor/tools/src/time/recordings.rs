//! Real players' recordings: where they went, where they died, and where they gave up.

use std::{
    collections::BTreeMap,
    path::{Path as FilePath, PathBuf},
    sync::Arc,
};

use glam::DVec2;
use ledge_engine::{
    Content, World,
    input::{Actions, Replay},
    playtest::{self, Judge},
    project::{PROJECT_FILE, Problem},
};
use rayon::prelude::*;

use super::{Path, Spot, suite, translate_replay};
use crate::jobs::Progress;

/// How many folders deep recordings are looked for.
const DEEPEST: usize = 4;

/// How many files of a dropped folder are opened to tell whether it holds recordings.
const MAX_SAMPLED: usize = 20;

/// A line keeps a point only where it would otherwise be off by more than this many pixels.
const LINE_TOLERANCE: f64 = 0.75;

/// How a recording ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// It went from a level to a screen other than the first, such as the credits, and to no level after that.
    Finished,
    /// This is the last place where the player was alive.
    GaveUp(Spot),
    /// It never got into a level.
    NeverPlayed,
}

/// One player's recording, as it plays.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Its path in the folder.
    pub name: String,
    /// What it holds.
    pub replay: Replay,
    /// The actions that its inputs are numbered by.
    actions: Actions,
    /// The player's way through each scene, as lines with few points.
    pub lines: BTreeMap<String, Vec<Vec<DVec2>>>,
    /// Where the player died.
    pub deaths: Vec<Spot>,
    /// How it ends.
    pub ending: Ending,
}

/// What the players did in one scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SceneSummary {
    /// How many recordings go there.
    pub players: usize,
    /// How many deaths they have there.
    pub deaths: usize,
    /// How many end there.
    pub gave_up: usize,
}

/// The recordings in a folder.
#[derive(Clone, Debug)]
pub struct Recordings {
    /// The folder.
    pub folder: PathBuf,
    /// Those that play as they were recorded, in the order of their names.
    pub recordings: Vec<Recording>,
    /// Each file that is left out, and why.
    pub skipped: Vec<Problem>,
}

/// The JSON files in a folder and in those inside it, and what could not be listed.
fn json_files(folder: &FilePath) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_json = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let entries = walkdir::WalkDir::new(folder).max_depth(DEEPEST).sort_by_file_name().into_iter();
    // An archive made on a Mac has a hidden file of attributes beside each real one.
    let entries = entries.filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).filter(move |path| path.as_ref().map_or(true, is_json))
}

/// Whether a folder holds recordings, and is no project.
pub fn holds_recordings(folder: &FilePath) -> bool {
    let sample = || json_files(folder).flatten().take(MAX_SAMPLED);
    folder.is_dir()
        && !folder.join(PROJECT_FILE).exists()
        && !sample().any(|file| file.ends_with(PROJECT_FILE))
        && sample().any(|file| suite::is_replay(&file))
}

impl Recordings {
    /// Plays every recording in a folder, on all cores. Gives nothing on a cancellation.
    pub fn read(folder: &FilePath, content: &Arc<Content>, progress: &Progress) -> Option<Self> {
        let files: Vec<_> = json_files(folder).collect();
        progress.set(0, files.len());
        let name = |path: &FilePath| match path.strip_prefix(folder) {
            Ok(inner) if inner != FilePath::new("") => inner.display().to_string(),
            _ => path.display().to_string(),
        };
        let unreadable = |name, error: std::io::Error| Problem::error(name, "", format!("cannot be read: {error}"));
        let read = |file: walkdir::Result<PathBuf>| {
            let path = file.map_err(|error| unreadable(name(error.path().unwrap_or(folder)), error.into()))?;
            let bytes = std::fs::read(&path).map_err(|error| unreadable(name(&path), error))?;
            let recording = Recording::play(name(&path), &bytes, content, progress);
            progress.advance();
            recording
        };
        let results: Vec<_> = files.into_par_iter().map(read).collect();
        let mut all = Self { folder: folder.into(), recordings: Vec::new(), skipped: Vec::new() };
        for result in results {
            match result {
                Ok(recording) => all.recordings.push(recording),
                Err(problem) => all.skipped.push(problem),
            }
        }
        (!progress.is_cancelled()).then_some(all)
    }

    /// What the players did in each scene that any of them went to.
    pub fn by_scene(&self) -> BTreeMap<&str, SceneSummary> {
        let mut scenes = BTreeMap::<&str, SceneSummary>::new();
        for recording in &self.recordings {
            for scene in recording.lines.keys() {
                scenes.entry(scene).or_default().players += 1;
            }
            for death in &recording.deaths {
                scenes.entry(&death.scene).or_default().deaths += 1;
            }
            if let Ending::GaveUp(spot) = &recording.ending {
                scenes.entry(&spot.scene).or_default().gave_up += 1;
            }
        }
        scenes
    }
}

impl Recording {
    /// Its inputs for a version of the project, whose actions may have been edited since it was read.
    pub fn replay_for(&self, content: &Content) -> Replay {
        translate_replay(&self.replay, &self.actions, &content.actions)
    }

    fn play(name: String, bytes: &[u8], content: &Arc<Content>, progress: &Progress) -> Result<Self, Problem> {
        let mut replay = Replay::parse(&name, bytes, &content.actions)?;
        if replay.ticks() == 0 {
            return Err(Problem::error(&name, "", "it is no recording, since it has no inputs"));
        } else if replay.ticks() > Replay::LONGEST {
            let cause = format!("a recording can have at most {} ticks", Replay::LONGEST);
            return Err(Problem::error(&name, "inputs", cause));
        }
        let outdated = |cause: &str| Problem::error(&name, "", format!("it is outdated: {cause}"));
        let mut world = replay.start(content).map_err(|problem| outdated(&problem.cause))?;
        // The tick in which a player's game crashed could crash the editor too.
        let has_crashed = matches!(replay.fault, Some(playtest::Fault::Crash(_)));
        let last_tick = replay.ticks() - u64::from(has_crashed);
        let judge = Judge::new(&replay.expect.clone().unwrap_or_default(), &world, last_tick);
        let (mut met, mut tracker) = (judge.checklist.begin(), Tracker::default());
        judge.checklist.observe(&world, &mut met);
        while world.tick() < last_tick && !progress.is_cancelled() {
            world.step(replay.input(world.tick() + 1));
            tracker.observe(&world);
            judge.checklist.observe(&world, &mut met);
        }
        while !has_crashed && !judge.checklist.is_done(&met) && world.tick() < judge.last_tick(&world) {
            if progress.is_cancelled() {
                break;
            }
            world.step(Default::default());
            judge.checklist.observe(&world, &mut met);
        }
        // A recording lists what happened in it. If that no longer happens, its path is not the one that was played.
        if let Some(expect) = &replay.expect
            && (!judge.checklist.is_done(&met) || tracker.deaths.len() != expect.deaths as usize)
        {
            return Err(outdated("the game has changed since, and these inputs no longer play as they did"));
        }
        replay.warnings.clear();
        let mut lines = BTreeMap::<String, Vec<_>>::new();
        for stroke in &tracker.path.strokes {
            lines.entry(stroke.scene.clone()).or_default().push(simplified(&stroke.points));
        }
        let ending = match tracker.last_alive.and_then(|tick| tracker.path.spot(tick)) {
            Some(_) if tracker.has_finished => Ending::Finished,
            Some(spot) => Ending::GaveUp(spot),
            None => Ending::NeverPlayed,
        };
        Ok(Self { name, replay, actions: content.actions.clone(), lines, deaths: tracker.deaths, ending })
    }
}

/// Notes what a player does, tick by tick.
#[derive(Default)]
struct Tracker {
    path: Path,
    deaths: Vec<Spot>,
    /// The last tick in which the player was alive in a level.
    last_alive: Option<u64>,
    is_in_level: bool,
    has_finished: bool,
}

impl Tracker {
    fn observe(&mut self, world: &World) {
        if playtest::death(world).is_some() {
            // After an instant retry the player is already somewhere else.
            let spot = self.last_alive.and_then(|tick| self.path.spot(tick));
            self.deaths.extend(spot.map(|spot| Spot { tick: world.tick(), ..spot }));
        }
        let is_screen = world.scene().settings.is_screen;
        if is_screen && self.is_in_level {
            self.has_finished = world.scene_name() != world.content().project.start_scene;
        }
        self.is_in_level = !is_screen;
        if let Some(player) = world.player().filter(|_| !is_screen && !world.is_player_dead()) {
            self.path.push(world, player);
            (self.last_alive, self.has_finished) = (Some(world.tick()), false);
        }
    }
}

/// The same line without the points that lie on a straight stretch of it. Hours of play are drawn in every frame.
fn simplified(points: &[DVec2]) -> Vec<DVec2> {
    let mut kept: Vec<DVec2> = Vec::new();
    let mut direction = DVec2::ZERO;
    for &point in points {
        match kept.as_mut_slice() {
            [.., last] if last.distance(point) < LINE_TOLERANCE => {}
            [.., corner, last]
                if direction.perp_dot(point - *corner).abs() < LINE_TOLERANCE && direction.dot(point - *last) > 0.0 =>
            {
                *last = point;
            }
            _ => {
                direction = kept.last().map_or(DVec2::ZERO, |last| (point - *last).normalize());
                kept.push(point);
            }
        }
    }
    kept
}
