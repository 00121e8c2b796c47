//! Can this level be finished?
//!
//! Two searches take turns on all cores. `explorer` plays at random from the most promising places found so far: it
//! finds routes quickly, and can never say that there is none. `exhaust` tries every input in every state, tick by
//! tick: it alone can say "impossible". Both play by any `Rules`, so the other playtesting tools are built on them too.

mod archive;
mod changes;
mod errands;
mod error;
pub(crate) mod exhaust;
pub(crate) mod explorer;
pub(crate) mod goal;
mod knowledge;
pub(crate) mod landmarks;
pub(crate) mod monitor;
mod moves;
pub(crate) mod novelty;
pub(crate) mod play;
mod playing;
mod queue;
mod report;
mod retrace;
pub(crate) mod rules;
pub(crate) mod survey;
mod tidy;
mod worker;

pub use error::SolveError;
pub use goal::Goal;
pub use monitor::Monitor;
pub use report::{Answer, Missed, Report};
pub use retrace::{has_destination, retrace};
pub use survey::{Approach, Survey};

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ledge_engine::{Content, Input, game::setup::Setup, input::Replay};
use serde_json::Value;

use self::{
    exhaust::{Exhaustive, ExhaustiveProgress},
    explorer::Explorer,
    goal::Finish,
    monitor::{Budget, lock, on_threads},
    rules::{Rules, Status},
};

/// How many states exploring searches in a turn. Turns begin short, for small levels, and grow.
const TURNS: [u64; 2] = [10_000, 50_000];

/// A proof that is going to finish mostly does so soon, so its first turns are several times as long as exploring's.
const EAGER_TURNS: u32 = 6;

/// In a scene of more objects a proof hardly ever finishes, and gets little time until exploring has run dry.
pub(crate) const SMALL_SCENE: usize = 40;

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
    /// Another seed gives another route. The same seed gives the same, on any number of cores.
    pub seed: u64,
}

impl Query {
    /// A search of a scene from its start, on all cores, for up to 30 s.
    pub fn new(scene: &str, goal: Goal) -> Self {
        let (setup, limit) = (Setup::default(), Duration::from_secs(30));
        Self { scene: scene.into(), setup, goal, limit, max_states: None, threads: 0, maps_everything: false, seed: 0 }
    }
}

/// Reads a starting variable from `NAME=VALUE`. The value is JSON, or else a word.
pub fn parse_variable(text: &str) -> Result<(String, Value), SolveError> {
    let (name, value) = text.split_once('=').ok_or_else(|| SolveError::BadVariable(text.into()))?;
    Ok((name.trim().into(), serde_json::from_str(value).unwrap_or_else(|_| value.trim().into())))
}

/// Searches for inputs that reach a goal. It is an error if the scene cannot start, or has no player or no such goal.
pub fn solve(content: &Arc<Content>, query: &Query, monitor: &Monitor) -> Result<Report, SolveError> {
    let began = Instant::now();
    let (finish, rules) = Finish::prepare(content, query)?;
    monitor.set_scene(rules.scene());
    let survey = Survey::new(&rules);
    let mut search = Search { rules: &rules, finish: &finish, query, monitor, began, survey, solved: None };
    let answer = on_threads(query.threads, || search.run())?;
    let is_mapped = query.maps_everything && !monitor.is_cancelled();
    Ok(search.report(answer, is_mapped))
}

struct Search<'a> {
    rules: &'a Rules,
    finish: &'a Finish,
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
        let Self { rules, query, monitor, .. } = *self;
        let budget = Budget::new(monitor, query.limit, query.max_states);
        let first_third = budget.share(1.0 / 3.0);
        let mut explorer = Explorer::new(rules.clone(), query.seed);
        let mut exhaustive = Some(Exhaustive::new(rules));
        let is_small = rules.root.world.objects().len() <= SMALL_SCENE;
        // The size of the survey and the number of states when it last grew.
        let (mut growth, mut proof_turns) = ((0, 0), 0);
        while budget.is_left() {
            let turn = (explorer.states / 16).clamp(TURNS[0], TURNS[1]);
            self.explore(&mut explorer, budget.at_most(turn))?;
            if self.survey.size() > growth.0 + growth.0 / 100 {
                growth = (self.survey.size(), explorer.states);
            }
            // Most levels have a route, and exploring finds it far sooner.
            let has_run_dry = explorer.times_dry() > 0;
            let has_stalled = has_run_dry || explorer.states > growth.1 + EXPLORING_PATIENCE;
            let is_due = self.solved.is_none() && (has_stalled || is_small && !first_third.is_left());
            proof_turns += u32::from(is_due);
            let turn = match is_small || has_run_dry {
                true if proof_turns <= EAGER_TURNS => turn * 6,
                true => turn,
                false => turn / 20,
            };
            match exhaustive.as_mut().filter(|_| is_due).map(|it| it.work(budget.at_most(turn), &mut self.survey)) {
                Some(ExhaustiveProgress::Found(route)) => self.keep(route)?,
                Some(ExhaustiveProgress::Complete(_)) if self.finish.allows_deaths() => return Ok(Answer::NotFound),
                Some(ExhaustiveProgress::Complete(states)) => return Ok(Answer::Impossible(states)),
                Some(ExhaustiveProgress::TooMany) => exhaustive = None,
                Some(ExhaustiveProgress::Unfinished) | None => {}
            }
            *lock(&monitor.survey) = Arc::new(self.survey.clone());
            let is_mapped = explorer.times_dry() > 1 || explorer.states > growth.1 + growth.1 / 4 + MAPPING_PATIENCE;
            if self.solved.is_some() && (!query.maps_everything || is_mapped) {
                break;
            }
        }
        Ok(if monitor.is_cancelled() { Answer::Cancelled } else { Answer::NotFound })
    }

    /// Explores for a turn, or until the first route.
    fn explore(&mut self, explorer: &mut Explorer, turn: Budget) -> Result<(), SolveError> {
        while turn.is_left() {
            let plays = explorer.round(turn, &mut self.survey);
            let won = plays.iter().filter(|play| play.status == Status::Won && self.solved.is_none());
            if let Some(route) = won.map(|play| explorer.inputs(&play.way())).min_by_key(Vec::len) {
                return self.keep(route);
            }
        }
        Ok(())
    }

    fn keep(&mut self, route: Vec<Input>) -> Result<(), SolveError> {
        if self.solved.is_none() {
            let searching = self.began.elapsed();
            let route = tidy::tidy(self.rules, route, Budget::new(self.monitor, self.query.limit, None));
            let route = self.finish.confirm(self.rules, route)?;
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
        let goal = &self.finish.description;
        Report::new(self.rules, goal, answer, self.survey.clone(), is_mapped, self.monitor.states(), times)
    }
}
