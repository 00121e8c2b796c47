//! Can the whole game be finished, and in what order do its rooms open?

mod ability;
pub(crate) mod arrival;
pub(crate) mod journey;
mod report;
mod rooms;
pub(crate) mod scene_links;

pub use ability::Ability;
pub use report::{Playthrough, Room, SequenceBreak};

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ledge_engine::{
    Content,
    game::setup::Setup,
    input::Replay,
    playtest::{self, Expect},
};

use self::{
    arrival::Arrival,
    journey::{Journey, NextRoom},
    rooms::Mapping,
    scene_links::SceneLinks,
};
use super::solver::{
    Monitor, SolveError,
    goal::{as_stored, clean_start},
    monitor::{Budget, on_threads},
};

/// What counts as the end of the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// Any screen that play leads to, and that leads on to no other level than the first.
    #[default]
    Any,
    /// Entering this scene.
    Scene(String),
    /// One of the game's variables having this value.
    Variable(String, serde_json::Value),
}

/// What to search for, and for how long.
#[derive(Clone, Debug)]
pub struct Options {
    /// What counts as finishing.
    pub ending: Ending,
    /// When to give up.
    pub limit: Duration,
    /// Also gives up after about this many states, which unlike a time is the same amount of search on any machine.
    pub max_states: Option<u64>,
    /// How many cores to use. 0 is all.
    pub threads: usize,
    /// Another seed gives another route.
    pub seed: u64,
    /// Whether to go on after the route, to find the rooms beside it and the abilities that each opens with. Scenes'
    /// `needs` are checked either way.
    pub maps_rooms: bool,
}

impl Default for Options {
    fn default() -> Self {
        let limit = Duration::from_secs(300);
        Self { ending: Ending::Any, limit, max_states: None, threads: 0, seed: 0, maps_rooms: false }
    }
}

/// Searches room by room, from the start scene to an ending. `on_progress` is shown all that is known whenever a new
/// room or the route has been found. The monitor tells the scene and the number of states meanwhile, and cancels.
pub fn play_through(
    content: &Arc<Content>,
    options: &Options,
    monitor: &Monitor,
    mut on_progress: impl FnMut(&Playthrough) + Send,
) -> Result<Playthrough, SolveError> {
    let (began, states_before) = (Instant::now(), monitor.states());
    let budget = Budget::new(monitor, options.limit, options.max_states);
    let beginning = Replay::new(&content.project.start_scene, Setup::default());
    let start = Arrival::first(clean_start(content, &beginning)?, beginning);
    let links = SceneLinks::new(content);
    let mut objective = NextRoom::default();
    match &options.ending {
        Ending::Any if !links.has_ending() => return Err(SolveError::NoEnding),
        Ending::Any => {}
        Ending::Scene(scene) => _ = content.scene(scene)?,
        Ending::Variable(name, value) => {
            start.run.world.variable(name)?;
            objective.last_value = Some((name.clone(), value.clone()));
        }
    }
    let needs = rooms::needs(&start.run.world)?;
    let is_end = |arrival: &Arrival| match &options.ending {
        Ending::Any => links.ends_game(&arrival.path),
        Ending::Scene(scene) => arrival.scene() == scene,
        Ending::Variable(name, value) => ability::has_value(&arrival.run.world, name, value),
    };
    on_threads(options.threads, || {
        let mut journey = Journey::new(&links, objective.clone(), options.seed, [Arc::new(start)]);
        let mut report = Playthrough::default();
        let mut publish = |report: &mut Playthrough| {
            report.states = monitor.states() - states_before;
            on_progress(report);
        };
        while !journey.arrivals().any(|it| is_end(it)) && budget.is_left() {
            if journey.search(budget) {
                report.rooms = rooms::list(content, &journey);
                publish(&mut report);
            }
        }
        let end = journey.arrivals().find(|it| is_end(it));
        report.route = end.map(|end| confirm(content, end, &options.ending)).transpose()?;
        let last = end.or_else(|| journey.furthest());
        report.furthest = last.filter(|_| end.is_none()).map(|last| last.replay.clone());
        report.path = last.map(|last| last.path.clone()).unwrap_or_default();
        report.errors = journey.errors();
        report.elapsed = began.elapsed();
        report.rooms = rooms::list(content, &journey);
        publish(&mut report);
        let mut mapping = Mapping::new(journey);
        report.sequence_breaks =
            mapping.sequence_breaks(&needs, budget.share(if options.maps_rooms { 0.5 } else { 1.0 }));
        report.rooms =
            if options.maps_rooms { mapping.rooms(content, budget) } else { rooms::list(content, &mapping.journey) };
        report.is_complete = report.route.is_some() && mapping.is_complete;
        publish(&mut report);
        Ok(report)
    })
}

/// The joined route as a test. Only one that passes when it is read back and played from the start is reported.
fn confirm(content: &Arc<Content>, end: &Arrival, ending: &Ending) -> Result<Replay, SolveError> {
    let mut expect = Expect { scenes: end.path[1..].to_vec(), ..Expect::default() };
    if let Ending::Variable(name, value) = ending {
        expect.variables.insert(name.clone(), value.clone());
    }
    let mut replay = as_stored(content, &end.replay)?;
    replay.expect = Some(expect);
    playtest::check(content, &replay)?.map_err(SolveError::RouteFails)?;
    Ok(replay)
}
