//! Tries every input in every state, one tick at a time. Two states count as one only if their gameplay keys are
//! equal, so when nothing is left to try there is no route.

use std::{collections::VecDeque, hash::BuildHasher, sync::Mutex};

use ledge_engine::{Input, Role, input::ActionSet, playtest, world::Reads};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    Survey,
    monitor::{Budget, lock},
    rules::{Rules, Run, Status},
};

/// About 300 MB of keys and ways back.
const MAX_STATES: usize = 5_000_000;

/// What the states that are waiting may take, by their footprints.
const WAITING_BYTES: usize = 512 << 20;

/// With more actions than this, even the inputs of one tick are too many.
const MAX_ACTIONS: usize = 10;

/// About how many ticks each thread runs between two looks at the budget, in a small scene.
const BATCH_TICKS: usize = 4096;

const SHARDS: usize = 64;

/// How far the search has got.
pub(crate) enum ExhaustiveProgress {
    Unfinished,
    Found(Vec<Input>),
    /// There are this many states, and no route.
    Complete(usize),
    /// It cannot finish.
    TooMany,
}

/// The state that another came from, and the actions that were held and pressed.
type Transition = (u32, ActionSet, ActionSet);

pub(crate) struct Exhaustive<'a> {
    rules: &'a Rules,
    /// What gameplay is taken to depend on.
    reads: Reads,
    seen: Vec<Mutex<FxHashSet<u128>>>,
    steps: Vec<Transition>,
    waiting: VecDeque<(u32, Run)>,
}

/// What one thread got from some states.
struct ThreadResults {
    new: Vec<(Transition, Run)>,
    won: Option<Transition>,
    reads: Reads,
    local_survey: Survey,
    ticks: u64,
}

impl<'a> Exhaustive<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        // A frame of an animation can emit the event that a pickup does.
        let reads = Reads {
            cosmetics: if rules.objective.needs_pickups() { Role::ANIMATION } else { Role::NONE },
            ..Reads::default()
        };
        Self::assuming(rules, rules.root.world.noted_reads().with(reads))
    }

    fn assuming(rules: &'a Rules, reads: Reads) -> Self {
        let seen = std::iter::repeat_with(Mutex::default).take(SHARDS).collect();
        Self { rules, reads, seen, steps: vec![Transition::default()], waiting: [(0, rules.root.clone())].into() }
    }

    /// Searches on every thread of the pool while a budget lasts.
    pub fn work(&mut self, budget: Budget, survey: &mut Survey) -> ExhaustiveProgress {
        while let Some((_, next)) = self.waiting.front() {
            let (footprint, actions) =
                (next.world.footprint(), self.reads.held.with(self.reads.pressed).each().count());
            let is_too_large = self.steps.len() > MAX_STATES || self.waiting.len() * footprint > WAITING_BYTES;
            if self.reads.unknown || actions > MAX_ACTIONS || is_too_large {
                return ExhaustiveProgress::TooMany;
            } else if !budget.is_left() {
                return ExhaustiveProgress::Unfinished;
            }
            let each = ((BATCH_TICKS >> actions) / footprint.div_ceil(16 << 10)).max(1);
            let count = self.waiting.len().min(each * rayon::current_num_threads());
            let batch: Vec<_> = self.waiting.drain(..count).collect();
            let share = count.div_ceil(4 * rayon::current_num_threads());
            let harvests: Vec<_> =
                batch.into_par_iter().chunks(share).map(|states| self.expand(states, survey.local_survey())).collect();
            let mut reads = self.reads;
            for harvest in harvests {
                budget.spend(harvest.ticks);
                survey.merge(harvest.local_survey);
                if let Some(step) = harvest.won {
                    return ExhaustiveProgress::Found(self.route(step));
                }
                reads = reads.with(harvest.reads);
                for (step, run) in harvest.new {
                    self.waiting.push_back((self.steps.len() as u32, run));
                    self.steps.push(step);
                }
            }
            // States have been merged, or inputs left out, on an assumption that has turned out false.
            if reads != self.reads {
                *self = Self::assuming(self.rules, reads);
            }
        }
        ExhaustiveProgress::Complete(self.steps.len())
    }

    fn expand(&self, states: Vec<(u32, Run)>, local_survey: Survey) -> ThreadResults {
        let mut harvest = ThreadResults { new: Vec::new(), won: None, reads: self.reads, local_survey, ticks: 0 };
        for (number, state) in states {
            for (held, pressed) in self.choices(state.world.input().held) {
                let (mut run, step) = (state.clone(), (number, held, pressed));
                let status = self.rules.step(&mut run, Input { held, pressed, ..Input::default() });
                harvest.ticks += 1;
                let is_new = status == Status::Going && self.is_new(&run);
                harvest.reads = harvest.reads.with(if is_new || status == Status::Lost {
                    run.world.reads()
                } else {
                    run.world.noted_reads()
                });
                if status == Status::Lost {
                    harvest.local_survey.note_loss(&run);
                }
                harvest.won = harvest.won.or((status == Status::Won).then_some(step));
                let has_news = is_new || status != Status::Lost && !run.world.events().is_empty();
                if let Some(player) = has_news.then(|| run.world.player()).flatten() {
                    let (own, targets) = (playtest::bounds(&run.world, player), self.rules.objective.targets(&run));
                    if harvest.local_survey.note(self.rules, &run, own, &targets) {
                        harvest.local_survey.set_closest_route(self.route(step));
                    }
                }
                harvest.new.extend(is_new.then_some((step, run)));
            }
        }
        harvest
    }

    /// Every input that a player can give after holding `before`, as far as gameplay can tell them apart. An action
    /// that is down can be pressed again, by its other key or by being let go between two ticks.
    fn choices(&self, before: ActionSet) -> Vec<(ActionSet, ActionSet)> {
        let mut choices = vec![Default::default()];
        for action in self.reads.held.with(self.reads.pressed).each() {
            let (was_down, hears_press) = (before.has(action), self.reads.pressed.has(action));
            let can_stay = was_down && self.reads.held.has(action);
            for index in 0..choices.len() {
                let (held, pressed): (ActionSet, ActionSet) = choices[index];
                choices.extend(can_stay.then_some((held.with(action), pressed)));
                choices.extend((!can_stay || hears_press).then_some((held.with(action), pressed.with(action))));
            }
        }
        // Of two equal routes, the one that changes keys less is found first.
        choices.sort_by_key(|(held, _)| *held != before);
        choices
    }

    fn is_new(&self, run: &Run) -> bool {
        let key = run.world.gameplay_key(self.reads) ^ u128::from(FxBuildHasher.hash_one(&run.progress));
        lock(&self.seen[(key >> 100) as usize % SHARDS]).insert(key)
    }

    fn route(&self, last: Transition) -> Vec<Input> {
        let steps = std::iter::successors(Some(last), |(from, ..)| (*from != 0).then(|| self.steps[*from as usize]));
        let mut route: Vec<_> = steps.map(|(_, held, pressed)| Input { held, pressed, ..Input::default() }).collect();
        route.reverse();
        route
    }
}
