//! Whether one scene can be finished: by its last route if that still works, and otherwise by a search.

use std::{sync::Arc, time::Duration};

use ledge_engine::{
    Content, World,
    game::setup::Setup,
    input::{Actions, Replay},
    playtest,
};

use super::tests::first_scene;
use crate::{
    jobs::Progress,
    time::{
        Path, Spot, solve_in_job,
        solver::{self, Answer, Goal, Query, SolveError},
        version::translate_replay,
    },
};

/// How many states a search for a scene's exit may take. At low priority, a time would depend on what else is running.
const EXIT_STATES: u64 = 3_000_000;

/// How many it may take for a goal that the scene's author may not have meant.
const GUESS_STATES: u64 = 600_000;

/// Ends a search in a scene whose ticks are slow.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// A route has broken where the player is this many pixels from where it used to be at that tick.
const ASTRAY: f64 = 24.0;

/// Whether a scene can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The scene has no goal.
    NoGoal,
    /// A route has been played to its end.
    Yes,
    /// No known route works, and a search is due.
    Searching,
    /// The search has run out of time. There may be a route.
    NotFound,
    /// It is proved that there is no route.
    Impossible,
    /// The game logs an error as the scene starts, or behind its exit.
    Error,
}

/// What finishing a scene is taken to mean. The first that the scene has counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// Leaving by an exit, a gate or an edge.
    Exit,
    /// Collecting every pickup.
    Pickups,
    /// Leaving by some script's doing, as after a boss.
    ScriptedExit,
}

/// A way to finish a scene.
#[derive(Debug)]
pub struct Route {
    /// The route as a test.
    pub test: Replay,
    /// The actions that its inputs are numbered by.
    pub actions: Actions,
    /// All its inputs as they were found. An edit may make some of them needless, and undoing it needs them again.
    inputs: Replay,
    path: Path,
    aim: Aim,
}

/// Where a route that used to work goes wrong.
#[derive(Clone, Debug)]
pub struct Break {
    /// The place and the tick.
    pub spot: Spot,
    /// Whether the player dies there.
    pub is_death: bool,
    /// The player's way up to there.
    pub path: Path,
    /// The route, for the project as it is now.
    pub replay: Replay,
}

/// What is known of whether a scene can be finished.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The answer.
    pub finish: Finish,
    /// The answer in a sentence or two.
    pub text: String,
    /// The last route that worked. It works now only if the answer is [`Finish::Yes`].
    pub route: Option<Arc<Route>>,
    /// Where that route breaks, while there is no other.
    pub broke: Option<Break>,
}

impl Verdict {
    fn new(finish: Finish, text: impl Into<String>, route: Option<Arc<Route>>) -> Self {
        Self { finish, text: text.into(), route, broke: None }
    }

    fn no_goal() -> Self {
        Self::new(Finish::NoGoal, "This scene has no goal.", None)
    }

    fn failed(error: &SolveError, route: Option<Arc<Route>>) -> Self {
        Self::new(Finish::Error, format!("This scene cannot be checked: {error}."), route)
    }

    fn finished(content: &Arc<Content>, aim: Aim, test: Replay, inputs: Replay) -> Self {
        let seconds = test.ticks() as f64 / content.project.tick_rate;
        let claim = if aim == Aim::Pickups { "Every pickup can be collected" } else { "This scene can be finished" };
        let route =
            Route { path: Path::of_player(content, &test), actions: content.actions.clone(), test, inputs, aim };
        Self::new(Finish::Yes, format!("{claim}. A route takes {seconds:.1} s."), Some(Arc::new(route)))
    }
}

/// What to search a scene for, if it has any goal.
pub(super) fn question(content: &Arc<Content>, scene: &str, setup: &Setup) -> Result<Option<(Aim, Query)>, SolveError> {
    if content.scene(scene)?.settings.is_screen || !content.scene_names().any(|name| name == scene) {
        return Ok(None);
    }
    // The player has what the scene needs, unless a test value says otherwise.
    let needs = content.scene(scene)?.settings.needs.clone().into_iter();
    let needs = needs.filter(|(name, _)| content.project.variables.contains_key(name));
    let setup = Setup { variables: needs.chain(setup.variables.clone()).collect(), ..setup.clone() };
    let query = |goal, states| Query {
        setup: setup.clone(),
        limit: LONGEST_SEARCH,
        max_states: Some(states),
        ..Query::new(scene, goal)
    };
    let may_leave = match solver::has_destination(content, &query(Goal::Exit, EXIT_STATES)) {
        Ok(true) => return Ok(Some((Aim::Exit, query(Goal::Exit, EXIT_STATES)))),
        Ok(false) => true,
        Err(SolveError::NoExit { .. }) => false,
        Err(SolveError::NoPlayer(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    Ok(match Goal::collect_all(&World::preview(content.clone(), scene)?) {
        Some(goal) => Some((Aim::Pickups, query(goal, GUESS_STATES))),
        None => may_leave.then(|| (Aim::ScriptedExit, query(Goal::Exit, GUESS_STATES))),
    })
}

/// The verdict that a scene's last route gives, without a search.
pub(super) fn replay(content: &Arc<Content>, scene: &str, setup: &Setup, last: Option<Arc<Route>>) -> Verdict {
    let (aim, query) = match question(content, scene, setup) {
        Ok(Some(question)) => question,
        Ok(None) => return Verdict::no_goal(),
        Err(error) => return Verdict::failed(&error, last),
    };
    let Some(last) = last.filter(|route| route.aim == aim) else {
        return Verdict::new(Finish::Searching, "Searching for a route…", None);
    };
    let inputs = translate_replay(&last.inputs, &last.actions, &content.actions);
    let mut attempt = inputs.clone();
    attempt.setup.variables.extend(query.setup.variables.clone());
    match solver::retrace(content, &Query { setup: attempt.setup.clone(), ..query }, &attempt) {
        Ok(Some(test)) => Verdict::finished(content, aim, test, inputs),
        Ok(None) => Verdict {
            broke: find_break(content, attempt, &last.path),
            ..Verdict::new(Finish::Searching, "The last route no longer works. Searching for another…", Some(last))
        },
        Err(error) => Verdict::failed(&error, Some(last)),
    }
}

/// Plays a route up to where it dies, or strays from its old path, or else ends.
fn find_break(content: &Arc<Content>, replay: Replay, old: &Path) -> Option<Break> {
    let (mut world, mut path, mut is_death) = (replay.start(content).ok()?, Path::default(), false);
    for input in replay.inputs() {
        world.step(input);
        is_death = playtest::death(&world).is_some();
        if is_death {
            break;
        }
        if let Some(player) = world.player() {
            path.push(&world, player);
        }
        let both = old.at(world.tick()).zip(path.at(world.tick()));
        if both.is_some_and(|(old, new)| old.0 != new.0 || old.1.distance(new.1) > ASTRAY) {
            break;
        }
    }
    Some(Break { spot: path.spot(world.tick())?, is_death, path, replay })
}

/// Whether a test starts as the scene itself does, but for the game's variables. One that starts at another place, or
/// with an object changed, may be past the very obstacle that ends the scene.
fn is_own_start(setup: &Setup, content: &Content) -> bool {
    setup.entrance.is_none()
        && setup.feet.is_none()
        && setup.progress == Default::default()
        && setup.variables.keys().all(|name| content.project.variables.contains_key(name))
}

/// Looks for a route: first among the project's test `files`, and then with the solver.
pub(super) fn search(
    content: &Arc<Content>,
    scene: &str,
    setup: &Setup,
    before: Verdict,
    files: &[(String, Arc<[u8]>)],
    progress: &Progress,
) -> Verdict {
    let Ok(Some((aim, query))) = question(content, scene, setup) else { return Verdict::no_goal() };
    let tests = files.iter().filter_map(|(name, bytes)| Replay::parse(name, bytes, &content.actions).ok());
    let is_whole = |test: &Replay| first_scene(test, content) == scene && is_own_start(&test.setup, content);
    for test in tests.filter(|test| is_whole(test) && test.ticks() <= Replay::LONGEST && !progress.is_cancelled()) {
        if let Ok(Some(route)) = solver::retrace(content, &Query { setup: test.setup.clone(), ..query.clone() }, &test)
        {
            return Verdict::finished(content, aim, route.clone(), route);
        }
    }
    let report = match solve_in_job(content, &query, progress) {
        Ok(report) => report,
        Err(error) => return Verdict::failed(&error, before.route),
    };
    let (headline, explanation) = (report.headline(), report.explanation());
    match report.answer {
        Answer::Solved(route) => {
            // The scene's starting variables may change, and are added each time.
            let mut inputs = Replay::clone(&route);
            inputs.setup = Setup::default();
            Verdict::finished(content, aim, *route, inputs)
        }
        // The goal was only a guess, and nothing that used to work has broken.
        _ if aim != Aim::Exit && before.route.is_none() => Verdict::no_goal(),
        Answer::Impossible(_) => {
            Verdict { finish: Finish::Impossible, text: format!("{headline}, and proved. {explanation}"), ..before }
        }
        Answer::NotFound | Answer::Cancelled => {
            Verdict { finish: Finish::NotFound, text: format!("{headline}. {explanation}"), ..before }
        }
    }
}
