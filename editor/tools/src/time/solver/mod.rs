//! Can this level be finished?
//!
//! Two searches take turns on all cores. `explore` plays at random from the most promising places found so far: it
//! finds routes quickly, and can never say that there is none. `exhaust` tries every input in every state, tick by
//! tick: it alone can say "impossible". Neither allows the player to die, or the game to log an error.

mod archive;
mod error;
mod exhaust;
mod explore;
mod goal;
mod moves;
mod novelty;
mod report;
mod retrace;
mod survey;
mod tidy;

pub use error::SolveError;
pub use goal::Goal;
pub use report::{Answer, Missed, Report};
pub use retrace::{has_destination, retrace};
pub use survey::{Approach, Survey};

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use ledge_engine::{Content, Input, game::setup::Setup, input::Replay};
use serde_json::Value;

use self::{
    exhaust::{Exhaustive, ExhaustiveProgress},
    explore::Explorer,
    goal::Rules,
};

/// Turns begin short, for small levels, and grow to this.
const LONGEST_TURN: Duration = Duration::from_millis(200);

/// A proof that is going to finish mostly does so soon, so its first turns are several times as long as exploring's.
const EAGER_TURNS: u32 = 6;

/// In a scene of more objects a proof hardly ever finishes, and gets little time until exploring has run dry.
const SMALL_SCENE: usize = 40;

/// Exploring has stalled once so many states have added next to nothing to the map.
const EXPLORING_PATIENCE: u64 = 30_000;

/// Mapping ends once this many have.
const MAPPING_PATIENCE: u64 = 300_000;

/// What to search for.
#[derive(Clone, Debug)]
pub struct Query {
    /// The scene to start in.
    pub scene: String,
    /// How it begins.
    pub setup: Setup,
    /// What counts as finishing.
    pub goal: Goal,
    /// When to give up.
    pub limit: Duration,
    /// Also gives up after about this many states, which unlike a time is the same amount of search on any machine.
    pub max_states: Option<u64>,
    /// How many cores to use. 0 is all.
    pub threads: usize,
    /// Whether to go on after a route has been found, until hardly any new place turns up.
    pub maps_everything: bool,
}

impl Query {
    /// A search of a scene from its start, on all cores, for up to 30 s.
    pub fn new(scene: &str, goal: Goal) -> Self {
        let (setup, limit) = (Setup::default(), Duration::from_secs(30));
        Self { scene: scene.into(), setup, goal, limit, max_states: None, threads: 0, maps_everything: false }
    }
}

/// Reads a starting variable from `NAME=VALUE`. The value is JSON, or else a word.
pub fn parse_variable(text: &str) -> Result<(String, Value), SolveError> {
    let (name, value) = text.split_once('=').ok_or_else(|| SolveError::BadVariable(text.into()))?;
    Ok((name.trim().into(), serde_json::from_str(value).unwrap_or_else(|_| value.trim().into())))
}

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    states: AtomicU64,
    cancelled: AtomicBool,
    first_answer: Mutex<Option<Report>>,
    survey: Mutex<Arc<Survey>>,
}

impl Monitor {
    /// How many states have been searched. Each is one tick of the engine.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    /// The first route, once, while a search that maps everything goes on.
    pub fn take_first_answer(&self) -> Option<Report> {
        lock(&self.first_answer).take()
    }

    /// Where the player has got to so far.
    pub fn survey(&self) -> Arc<Survey> {
        lock(&self.survey).clone()
    }

    /// Makes the search end soon, with what it has.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    fn allows(&self, deadline: Instant) -> bool {
        !self.is_cancelled() && Instant::now() < deadline
    }
}

/// A thread that panics ends the search, so nothing is lost by reading what it left.
fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Searches for inputs that reach a goal. It is an error if the scene cannot start, or has no player or no such goal.
pub fn solve(content: &Arc<Content>, query: &Query, monitor: &Monitor) -> Result<Report, SolveError> {
    let began = Instant::now();
    let rules = Rules::new(content, query)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(query.threads).build()?;
    let mut search = Search { rules: &rules, query, monitor, began, survey: Survey::new(&rules), solved: None };
    let answer = pool.install(|| search.run())?;
    let is_mapped = query.maps_everything && !monitor.is_cancelled();
    Ok(search.report(answer, is_mapped))
}

struct Search<'a> {
    rules: &'a Rules,
    query: &'a Query,
    monitor: &'a Monitor,
    began: Instant,
    survey: Survey,
    /// The route, and how long the searching and the whole answer took.
    solved: Option<(Replay, [Duration; 2])>,
}

impl Search<'_> {
    /// Gives the answer for the case that it leaves no route.
    fn run(&mut self) -> Result<Answer, SolveError> {
        let Self { rules, query, monitor, began, .. } = *self;
        let deadline = began + query.limit;
        let turn = |length| deadline.min(Instant::now() + length);
        let mut explorer = Explorer::new(rules, !query.maps_everything);
        let mut exhaustive = Some(Exhaustive::new(rules));
        let is_small = rules.root.world.objects().len() <= SMALL_SCENE;
        // The size of the survey and the number of states when it last grew.
        let (mut growth, mut proof_turns) = ((0, 0), 0);
        let max_states = query.max_states.unwrap_or(u64::MAX);
        while monitor.allows(deadline) && monitor.states() < max_states {
            let states_before = monitor.states();
            let length = (began.elapsed() / 16).clamp(LONGEST_TURN / 5, LONGEST_TURN);
            explorer.work(monitor, turn(length), &mut self.survey);
            explorer.route().into_iter().try_for_each(|route| self.keep(route))?;
            if self.survey.size() > growth.0 + growth.0 / 100 {
                growth = (self.survey.size(), monitor.states());
            }
            // Most levels have a route, and exploring finds it far sooner.
            let has_stalled = explorer.has_run_dry() || monitor.states() > growth.1 + EXPLORING_PATIENCE;
            let is_late = began.elapsed() > query.limit / 3 || monitor.states() > max_states / 3;
            let is_due = self.solved.is_none() && (has_stalled || is_small && is_late);
            proof_turns += u32::from(is_due);
            let length = match is_small || explorer.has_run_dry() {
                true if proof_turns <= EAGER_TURNS => length * 6,
                true => length / 2,
                false => length / 10,
            };
            match exhaustive.as_mut().filter(|_| is_due).map(|it| it.work(monitor, turn(length), &mut self.survey)) {
                Some(ExhaustiveProgress::Found(route)) => self.keep(route)?,
                Some(ExhaustiveProgress::Complete(_)) if rules.allows_deaths() => return Ok(Answer::NotFound),
                Some(ExhaustiveProgress::Complete(states)) => return Ok(Answer::Impossible(states)),
                Some(ExhaustiveProgress::TooMany) => exhaustive = None,
                Some(ExhaustiveProgress::Unfinished) | None => {}
            }
            *lock(&monitor.survey) = Arc::new(self.survey.clone());
            let is_mapped = explorer.has_run_dry() || monitor.states() > growth.1 + growth.1 / 4 + MAPPING_PATIENCE;
            // A budget of states would never run out once both searches have nothing left to try.
            let is_spent = query.max_states.is_some() && exhaustive.is_none() && monitor.states() == states_before;
            if is_spent || self.solved.is_some() && (!query.maps_everything || is_mapped) {
                break;
            }
        }
        Ok(if monitor.is_cancelled() { Answer::Cancelled } else { Answer::NotFound })
    }

    fn keep(&mut self, route: Vec<Input>) -> Result<(), SolveError> {
        if self.solved.is_none() {
            let searching = self.began.elapsed();
            let route = self.rules.confirm(&tidy::tidy(self.rules, route, self.monitor))?;
            self.solved = Some((route, [searching, self.began.elapsed()]));
            *lock(&self.monitor.first_answer) =
                self.query.maps_everything.then(|| self.report(Answer::NotFound, false));
        }
        Ok(())
    }

    /// What has been found. `otherwise` is the answer if that is no route.
    fn report(&self, otherwise: Answer, is_mapped: bool) -> Report {
        let now = self.began.elapsed();
        let (answer, times) = match self.solved.clone() {
            Some((route, [searching, elapsed])) => {
                let mapping = if self.query.maps_everything { now - elapsed } else { Duration::ZERO };
                (Answer::Solved(Box::new(route)), [searching + mapping, elapsed])
            }
            None => (otherwise, [now; 2]),
        };
        Report::new(self.rules, answer, self.survey.clone(), is_mapped, self.monitor.states(), times)
    }
}
