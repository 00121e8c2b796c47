//! Finds routes: goes back to a promising state, plays for a moment from there, and keeps whatever is new.
//!
//! It works in rounds. The plays of a round only read what is known, on any thread, and what they found is then taken
//! in one after another. So the same seed makes the same search on any number of cores.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use fastrand::Rng;
use ledge_engine::{Input, math::Rect};
use rayon::prelude::*;

use super::{
    Survey,
    archive::{Archive, Node, Order, Pick, ROOT},
    changes::{ChangeLog, Changes, has_boss},
    errands::Errand,
    knowledge::{Knowledge, strides_to},
    landmarks::trinkets,
    monitor::{Budget, lock},
    moves::{inputs, pausing_actions, slice},
    novelty::{Novelty, hash},
    play::{Play, Way},
    playing::Playing,
    rules::{Footing, Rules, Run, is_top_down},
    worker::{Worker, replay},
};

/// How many nodes a round goes on from. Small rounds learn sooner from their plays, and large ones keep more cores busy.
const ROUND_SIZES: [usize; 2] = [8, 64];

/// Rounds grow by one node for each so many states.
const STATES_PER_GROWTH: u64 = 40_000;

/// The fewest turns without news after which a search has run dry.
const LEAST_PATIENCE: u64 = 200;

/// Turns that take more states than this, as those in a cutscene do, count as several.
const LONG_TURN: u64 = 250;

/// For how many turns it tries to get past an obstacle before it mostly looks elsewhere: from the side, where a jump may
/// take many tries, and from above, where an errand would have found the way.
const PRESSING_ON: [f64; 2] = [1200.0, 40.0];

/// The first state in which something was seen to have changed.
pub(crate) struct FirstChange {
    pub way: Way,
    /// Where the player last stood before it.
    pub footing: Option<Footing>,
    /// What is new in it, and all that has changed in it, by the subjects of their facts.
    pub new: Vec<u64>,
    pub all: Vec<u64>,
}

/// A search that can be put down and taken up again.
pub(crate) struct Explorer {
    known: Knowledge,
    workers: Vec<Mutex<Worker>>,
    seed: u64,
    /// How many states it has searched.
    pub states: u64,
    /// In the order in which they were found.
    pub first_changes: Vec<FirstChange>,
    /// The number of groups when that last grew by a hundredth, and the turn.
    growth: (usize, u64),
}

impl Explorer {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (root, stride) = (rules.root.clone(), rules.stride);
        let trinkets = if rules.objective.needs_pickups() { Default::default() } else { trinkets(&root.world) };
        let mut known = Knowledge {
            archive: Archive::new(seed, PRESSING_ON[usize::from(is_top_down(&root.world))]),
            novelty: Novelty::new(&root.world, stride),
            changes: ChangeLog::new(stride, trinkets),
            aims: Vec::new(),
            reads: root.world.noted_reads(),
            pausing: pausing_actions(&root.world),
            rules,
        };
        let changes = Arc::new(known.changes.look(&root.world, &Changes::default()));
        known.changes.record(&root.world, None, &changes);
        let prospect = known.prospect(&root, known.novelty.spot(&root), &known.targets(&root));
        let node = Node { parent: ROOT, moves: Box::default(), changes, footing: known.rules.footing(&root) };
        known.archive.add(node, prospect, None);
        let mut explorer =
            Self { known, workers: Vec::new(), seed, states: 0, first_changes: Vec::new(), growth: (0, 0) };
        explorer.forget_worlds();
        explorer
    }

    pub fn rules(&self) -> &Rules {
        &self.known.rules
    }

    /// How often it has stopped finding new places, and begun to tell smaller ones apart.
    pub fn times_dry(&self) -> u32 {
        self.known.novelty.fineness
    }

    /// Heads for these places in the first scene, and not for the objective's.
    pub fn aim_at(&mut self, aims: Vec<Rect>) {
        if aims != self.known.aims {
            let stride = self.known.rules.stride;
            self.known.archive.change_goal(|place| strides_to(place, &aims, stride));
            self.known.aims = aims;
        }
    }

    /// Frees most of its memory while it is put down.
    pub fn forget_worlds(&mut self) {
        self.workers = std::iter::repeat_with(Mutex::default).take(rayon::current_num_threads()).collect();
    }

    /// The inputs from the root along a way.
    pub fn inputs(&self, way: &Way) -> Vec<Input> {
        inputs(self.rules().root.world.input().held, self.known.archive.route(way.node).iter().chain(&way.moves))
    }

    /// The state at the end of a way.
    pub fn run_at(&self, way: &Way) -> Run {
        let mut run = lock(&self.workers[0]).run_at(&self.known, way.node);
        replay(self.rules(), &mut run, &way.moves);
        run
    }

    /// Makes a round of plays on every thread of the pool, and gives them.
    pub fn round(&mut self, budget: Budget, survey: &mut Survey) -> Vec<Play> {
        let size = (ROUND_SIZES[0] + (self.states / STATES_PER_GROWTH) as usize).min(ROUND_SIZES[1]);
        let picks: Vec<_> = std::iter::from_fn(|| self.known.archive.pick()).take(size).collect();
        let mut all = Vec::new();
        for (index, thread, mut plays) in self.play_all(&picks, survey, budget) {
            let groups = self.known.archive.group_count();
            for play in &mut plays {
                self.take_in(play, thread, budget, survey);
            }
            let hopeless = plays.iter().filter(|play| play.is_hopeless).count() as f64 / plays.len().max(1) as f64;
            let has_found_group = self.known.archive.group_count() > groups;
            self.known.archive.put_back(picks[index], hopeless, has_found_group);
            all.append(&mut plays);
        }
        self.refine_if_dry();
        all
    }

    /// Waits at the start, since short plays would not see a slow lift come, or a timer run out.
    pub fn wait(&mut self, secs: f64, budget: Budget, survey: &mut Survey) -> Play {
        let start = lock(&self.workers[0]).run_at(&self.known, ROOT);
        let (controls, mut rng) = (self.known.controls(&start), Rng::with_seed(self.seed));
        let mut play =
            Playing::new(&self.known, (ROOT, start), (&controls, &mut rng), survey.local_survey()).wait(secs);
        self.take_in(&mut play, 0, budget, survey);
        play
    }

    /// Gives the plays from each pick in their order, with its index and the thread that made them.
    fn play_all(&self, picks: &[Pick], survey: &Survey, budget: Budget) -> Vec<(usize, usize, Vec<Play>)> {
        let is_taken: Vec<_> = picks.iter().map(|_| AtomicBool::new(false)).collect();
        let work = |(thread, worker): (usize, &Mutex<Worker>)| {
            let (worker, mut done) = (&mut *lock(worker), Vec::new());
            let mut order: Vec<_> = (0..picks.len()).collect();
            order.sort_by_cached_key(|index| !worker.is_near(&self.known, picks[*index].ticket.node));
            for index in order.into_iter().filter(|index| !is_taken[*index].swap(true, Relaxed)) {
                let is_wanted = !budget.monitor.is_cancelled();
                let plays = is_wanted.then(|| self.play_from(picks[index], index, worker, survey));
                done.push((index, thread, plays.unwrap_or_default()));
            }
            done
        };
        // A worker that seldom got a pick would have to play its whole route first.
        let workers = self.workers.par_iter().enumerate().take(1 + picks.len() / 2);
        let mut done: Vec<_> = workers.flat_map_iter(work).collect();
        done.sort_by_key(|(index, ..)| *index);
        done
    }

    fn play_from(&self, pick: Pick, index: usize, worker: &mut Worker, survey: &Survey) -> Vec<Play> {
        let (known, node) = (&self.known, pick.ticket.node);
        let mut rng = Rng::with_seed(hash((self.seed, known.archive.turns, index)));
        let start = worker.run_at(known, node);
        let controls = known.controls(&start);
        let [here, before] = [node, known.archive.node(node).parent].map(|node| &known.archive.node(node).changes);
        let is_after_push =
            pick.order == Order::NewestChange && pick.ticket.is_first_try && here.has_push_since(before);
        if is_after_push && is_top_down(&start.world) {
            let push = |errand| {
                Playing::new(known, (node, start.clone()), (&controls, &mut rng), survey.local_survey())
                    .run_errand(errand)
            };
            return Errand::pushes(&start.world, &known.changes).into_iter().map(push).collect();
        }
        // How many plays it gets, and the chance that one heads for a target.
        let (count, aimed) = match pick.order {
            Order::Nearest => (1, 0.75),
            Order::LeastTried => (2, 0.0),
            Order::NewestChange | Order::MostDone => (2, 0.3),
        };
        let fights_boss = pick.order == Order::MostDone && has_boss(&start.world);
        let play = |index| {
            let is_aimed = rng.f64() < aimed;
            let play = Playing::new(known, (node, start.clone()), (&controls, &mut rng), survey.local_survey());
            if fights_boss && index == 0 { play.outlast_boss() } else { play.roam(is_aimed) }
        };
        (0..count).map(play).collect()
    }

    fn take_in(&mut self, play: &mut Play, thread: usize, budget: Budget, survey: &mut Survey) {
        self.states += u64::from(play.ticks);
        budget.spend(play.ticks.into());
        if let Some(tick) = play.closest_tick {
            play.survey.set_closest_route(self.inputs(&play.way_to(tick)));
        }
        survey.merge(std::mem::take(&mut play.survey));
        let Knowledge { rules, archive, novelty, changes: log, reads, .. } = &mut self.known;
        *reads = reads.with(play.reads);
        novelty.merge(std::mem::take(&mut play.pairs));
        let (mut parent, mut parent_tick) = (play.node, 0);
        for find in std::mem::take(&mut play.finds) {
            let before = &archive.node(parent).changes;
            let is_known = Arc::ptr_eq(before, &find.changes);
            let new = if is_known { Vec::new() } else { log.record(&rules.root.world, Some(before), &find.changes) };
            if !new.is_empty() {
                let all = find.changes.facts.iter().map(|fact| fact.subject).collect();
                self.first_changes.push(FirstChange { way: play.way_to(find.tick), footing: find.footing, new, all });
            }
            let newest = log.newest(before, &find.changes, &find.prospect);
            let moves = slice(&play.moves, parent_tick..find.tick);
            let node = Node { parent, moves, changes: find.changes, footing: find.footing };
            let Some(number) = archive.add(node, find.prospect, newest) else { break };
            if let Some(run) = find.run {
                lock(&self.workers[thread]).keep(number, run);
            }
            (parent, parent_tick) = (number, find.tick);
        }
    }

    fn refine_if_dry(&mut self) {
        let Knowledge { rules, archive, novelty, changes, .. } = &mut self.known;
        let (groups, turns) = (archive.group_count(), archive.turns.max(self.states / LONG_TURN));
        let patience = (LEAST_PATIENCE << novelty.fineness.min(16)) + groups as u64 / 2;
        if groups > self.growth.0 + self.growth.0 / 100 {
            self.growth = (groups, turns);
        } else if turns > self.growth.1 + patience {
            novelty.refine();
            changes.notice_trinkets(&rules.root.world);
            self.growth = (groups, turns);
        }
    }
}
