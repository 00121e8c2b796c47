//! Finds routes: goes back to a promising state, plays at random from there, and keeps whatever is new.

use std::{
    collections::VecDeque,
    sync::{Mutex, atomic::Ordering::Relaxed},
    time::Instant,
};

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    Event, EventKind, Input, Obj,
    game::physics::LANDED,
    math::{Rect, vector},
    playtest,
    world::{Phase, Reads},
};
use rustc_hash::FxHashMap;

use super::{
    Monitor, Survey,
    archive::{Archive, NewState, ROOT},
    goal::{Rules, Run, Status},
    lock,
    moves::{Controls, Move, inputs},
    novelty::Novelty,
};

/// How many plays are made from a node in its turn.
const PLAYS: usize = 4;

const PLAY_SECS: f64 = 0.8;

/// A play goes on for so long while the player is at a target, since a gate may take its time to open.
const LONGEST_PLAY_SECS: f64 = 5.0;

/// A state this soon before a death is most often already lost.
const RISKY_SECS: f64 = 0.35;

/// What all threads together may keep in worlds, by their footprints.
const CACHE_BYTES: usize = 256 << 20;

pub(super) struct Explorer<'a> {
    rules: &'a Rules,
    stops_at_route: bool,
    archive: Mutex<Archive>,
    novelty: Novelty,
    route: Mutex<Option<Vec<Input>>>,
    workers: Vec<Mutex<Worker>>,
}

/// What one thread keeps to itself.
struct Worker {
    rng: Rng,
    /// Its own copy of the start, so that threads do not fight over the counts of what their worlds share.
    root: Run,
    /// The runs at the nodes that it has lately been to, and the order in which to forget them.
    cache: FxHashMap<u32, Run>,
    ages: VecDeque<u32>,
    cache_bytes: usize,
    reads: Reads,
}

/// What is worked out once for all the plays from a node.
#[derive(Clone)]
struct NodeContext {
    changes: Vec<u64>,
    movers: Vec<Obj>,
    targets: Vec<Rect>,
}

impl<'a> Explorer<'a> {
    pub fn new(rules: &'a Rules, stops_at_route: bool) -> Self {
        let worker = |seed| {
            let mut root = rules.root.clone();
            root.world.unshare();
            Mutex::new(Worker {
                rng: Rng::with_seed(seed as u64),
                root,
                cache: Default::default(),
                ages: Default::default(),
                cache_bytes: 0,
                reads: Default::default(),
            })
        };
        let (workers, novelty) = ((0..rayon::current_num_threads()).map(worker).collect(), Novelty::new(rules));
        novelty.changes(&rules.root.world);
        Self { rules, stops_at_route, archive: Mutex::new(Archive::new()), novelty, route: Mutex::default(), workers }
    }

    /// The shortest route that it has found.
    pub fn route(&self) -> Option<Vec<Input>> {
        lock(&self.route).clone()
    }

    /// Whether it has at some time stopped finding new places.
    pub fn has_run_dry(&self) -> bool {
        self.novelty.fineness > 0
    }

    /// Explores on every thread of the pool, until a deadline or until there is nothing new.
    pub fn work(&mut self, monitor: &Monitor, deadline: Instant, survey: &mut Survey) {
        let local_surveys = rayon::broadcast(|thread| {
            let (worker, mut local_survey) = (&mut *lock(&self.workers[thread.index()]), survey.local_survey());
            while monitor.allows(deadline) && !(self.stops_at_route && lock(&self.route).is_some()) {
                let Some(states) = self.take_turn(worker, &mut local_survey) else { break };
                monitor.states.fetch_add(states, Relaxed);
            }
            local_survey
        });
        local_surveys.into_iter().for_each(|local_survey| survey.merge(local_survey));
        if lock(&self.archive).is_dry(self.novelty.fineness) {
            self.novelty.refine(&self.rules.root.world);
        }
    }

    /// Plays from the next node, and gives the number of states searched.
    fn take_turn(&self, worker: &mut Worker, local_survey: &mut Survey) -> Option<u64> {
        let ((node, is_near), known, moves) = {
            let mut archive = Some(lock(&self.archive)).filter(|archive| !archive.is_dry(self.novelty.fineness))?;
            let picked @ (node, _) = archive.pick();
            let way: Vec<_> = archive.ancestry(node).take_while(|(node, _)| !worker.cache.contains_key(node)).collect();
            let known = archive.ancestry(node).nth(way.len()).map_or(ROOT, |(node, _)| node);
            (picked, known, way.into_iter().rev().map(|(node, moves)| (node, moves.to_vec())).collect::<Vec<_>>())
        };
        let mut start = worker.cache.get(&known).unwrap_or(&worker.root).clone();
        for (index, (passed, steps)) in moves.iter().enumerate() {
            for Move { held, ticks } in steps {
                for _ in 0..*ticks {
                    let input = Input::holding(*held, start.world.input().held);
                    self.rules.step(&mut start, input);
                }
            }
            if (moves.len() - 1 - index).is_multiple_of(8) {
                worker.keep(*passed, &start, CACHE_BYTES / self.workers.len());
            }
        }
        let (mut controls, surroundings) =
            (Controls::new(&start.world, worker.reads.with(start.world.noted_reads())), self.look_around(&start));
        let (mut states, mut is_hopeless) = (0, true);
        for index in 0..PLAYS {
            controls.lean(if is_near && index > 0 { way_to(&start, &surroundings.targets) } else { DVec2::ZERO });
            let mut run = start.clone();
            let mut finds = self.play(node, &mut run, (&controls, &mut worker.rng), surroundings.clone(), local_survey);
            states += run.world.tick() - start.world.tick();
            worker.reads = worker.reads.with(if index == 0 { run.world.reads() } else { run.world.noted_reads() });
            if playtest::death(&run.world).is_some() {
                let risky_since = run.world.tick().saturating_sub(run.world.ticks(RISKY_SECS).into());
                finds.iter_mut().for_each(|find| find.is_risky = find.tick >= risky_since);
            } else {
                is_hopeless = false;
            }
            if !finds.is_empty() {
                let mut archive = lock(&self.archive);
                finds.into_iter().try_fold(node, |parent, find| archive.add(parent, find));
            }
        }
        if is_hopeless {
            lock(&self.archive).strike(node);
        }
        Some(states)
    }

    fn look_around(&self, run: &Run) -> NodeContext {
        let (changes, movers) = (self.novelty.changes(&run.world), Novelty::movers(&run.world));
        NodeContext { changes, movers, targets: self.rules.targets(run) }
    }

    /// Plays at random for a moment, and gives the new states that it passed.
    fn play(
        &self,
        node: u32,
        run: &mut Run,
        (controls, rng): (&Controls, &mut Rng),
        mut around: NodeContext,
        local_survey: &mut Survey,
    ) -> Vec<NewState> {
        let [mut end, last] =
            [PLAY_SECS, LONGEST_PLAY_SECS].map(|secs| run.world.tick() + u64::from(run.world.ticks(secs).max(1)));
        let (mut finds, mut moves, mut unfiled) = (Vec::new(), Vec::<Move>::new(), Vec::<Move>::new());
        let (mut last_spot, mut left, mut held) = (0, 0, run.world.input().held);
        while left > 0 || run.world.tick() < end {
            if left == 0 {
                Move { held, ticks: left } = controls.next(held, rng);
            }
            left -= 1;
            let status = self.rules.step(run, Input::holding(held, run.world.input().held));
            for list in [&mut moves, &mut unfiled] {
                match list.last_mut().filter(|last| last.held == held) {
                    Some(last) => last.ticks += 1,
                    None => list.push(Move { held, ticks: 1 }),
                }
            }
            let (world, route) = (&run.world, || inputs(lock(&self.archive).route(node).iter().chain(&moves)));
            if status == Status::Lost {
                local_survey.note_loss(run);
                break;
            }
            let player = world.player().map(|player| (player, playtest::bounds(world, player)));
            // Facts seldom change but through what the player meets, or by a timer.
            let is_met = |event: &Event| {
                let is_players = player.is_some_and(|(it, _)| [event.object, event.other].contains(&Some(it)));
                event.other.is_some()
                    && is_players
                    && !event.is(&LANDED)
                    && event.kind != EventKind::Trigger(Phase::Stay)
            };
            let may_have_changed = world.ticks_in_scene().is_multiple_of(32) || world.events().iter().any(is_met);
            if may_have_changed {
                around = self.look_around(run);
            }
            if let Some((_, own)) = player {
                local_survey.note(self.rules, run, own, &around.targets, route);
            }
            if status == Status::Won {
                let (route, mut best) = (route(), lock(&self.route));
                best.take_if(|best| best.len() > route.len());
                best.get_or_insert(route);
                break;
            }
            let Some((player, own)) = player else { continue };
            if around.targets.iter().any(|target| playtest::distance(own, *target) == 0.0) {
                end = end.max(last.min(world.tick() + 1));
            }
            let spot = self.novelty.spot(run, player);
            let is_due =
                std::mem::replace(&mut last_spot, spot) != spot || may_have_changed || world.tick().is_multiple_of(8);
            if is_due && self.novelty.is_new(world, player, spot, &around.changes, &around.movers) {
                let gaps = around.targets.iter().map(|target| playtest::distance(own, *target) / self.rules.stride);
                let (distance, met, changes) = (gaps.reduce(f64::min), run.progress.count(), around.changes.len());
                finds.push(NewState {
                    moves: std::mem::take(&mut unfiled),
                    spot,
                    tick: world.tick(),
                    distance,
                    is_astray: around.targets.is_empty() && !self.rules.concerns(world.scene_name()),
                    met,
                    changes,
                    is_risky: false,
                    stands: playtest::stands(world, player),
                });
            }
        }
        finds
    }
}

/// From the player to the nearest target.
fn way_to(run: &Run, targets: &[Rect]) -> DVec2 {
    let own = run.world.player().map(|player| playtest::bounds(&run.world, player).center());
    let ways = targets.iter().filter_map(|target| Some(vector(target.center() - own?)));
    ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}

impl Worker {
    fn keep(&mut self, node: u32, run: &Run, most_bytes: usize) {
        self.cache_bytes += run.world.footprint();
        self.cache.insert(node, run.clone());
        self.ages.push_back(node);
        while self.cache_bytes > most_bytes
            && let Some(oldest) = self.ages.pop_front().and_then(|node| self.cache.remove(&node))
        {
            self.cache_bytes -= oldest.world.footprint();
        }
    }
}
