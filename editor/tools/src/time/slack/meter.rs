//! Measures the windows of one attempt.
//!
//! A variant starts from a snapshot just before the moved press. Once its inputs are the recorded ones again, it stops
//! at the first state that the attempt itself, or any other variant, has had in the same tick: it will end as that did.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use ledge_engine::{
    Input, World,
    components::PlayerController,
    input::ActionSet,
    playtest::{Judge, Ruling, Score},
    world::Reads,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Attempt, Press, WIDEST,
    hold::{Hold, holds},
};
use crate::jobs::Progress;

/// How many ticks lie between two looks for a known state. A look costs about as much as a few ticks.
const LOOK_EVERY: usize = 16;

/// A variant that has not rejoined within so many ticks seldom does, and is looked at a quarter as often.
const EAGER_TICKS: usize = 128;

/// The furthest that a press is moved.
const REACH: usize = WIDEST as usize - 1;

/// A world in a test that has not ended yet.
#[derive(Clone)]
struct Run {
    world: World,
    score: Score,
}

/// The number of inputs played, the world's key, and the score.
type State = (usize, u128, Score);

/// An attempt that has been played, and whose presses can be measured in any order and on any thread.
pub struct SlackMeter {
    pub(super) attempt: Attempt,
    pub(super) holds: Vec<Hold>,
    judge: Judge,
    passes: bool,
    /// How many inputs had been played when the test ended.
    length: usize,
    /// The run [`REACH`] ticks before each press, by the number of inputs played.
    snapshots: BTreeMap<usize, Run>,
    /// What the attempt's gameplay depends on.
    reads: Reads,
    controls: Controls,
    /// Whether the recorded inputs lead from each of these states to a pass.
    known: Mutex<FxHashMap<State, bool>>,
    ticks_played: AtomicU64,
}

impl SlackMeter {
    /// Plays an attempt as it is.
    pub fn new(mut attempt: Attempt) -> Self {
        attempt.start.watch_reads();
        let mut meter = Self {
            holds: holds(&attempt.inputs),
            judge: Judge::new(&attempt.expect, &attempt.start, attempt.inputs.len() as u64),
            passes: false,
            length: 0,
            snapshots: BTreeMap::new(),
            reads: Reads::default(),
            controls: Controls::default(),
            known: Mutex::default(),
            ticks_played: AtomicU64::new(0),
            attempt,
        };
        let (mut reads, mut controls) = (Reads::default(), Controls::default());
        (meter.passes, meter.length) = meter.play(|played, run| {
            reads = run.world.reads();
            if played.is_multiple_of(LOOK_EVERY) {
                controls.add_from(&run.world);
            }
        });
        (meter.reads, meter.controls) = (reads, controls);
        if meter.passes {
            // The keys depend on what is read, which is known only now.
            meter.remember_attempt();
        }
        meter
    }

    fn remember_attempt(&mut self) {
        let mut wanted = self.holds.iter().map(|hold| hold.span.start.saturating_sub(REACH)).peekable();
        let (mut snapshots, mut known) = (BTreeMap::new(), FxHashMap::default());
        self.play(|played, run| {
            while wanted.next_if_eq(&played).is_some() {
                snapshots.entry(played).or_insert_with(|| run.clone());
            }
            if played.is_multiple_of(LOOK_EVERY) {
                known.insert(self.state(played, run), true);
            }
        });
        (self.snapshots, self.known) = (snapshots, Mutex::new(known));
    }

    /// Plays the recorded inputs, and gives whether they pass and how many of them that took.
    fn play(&self, mut visit: impl FnMut(usize, &mut Run)) -> (bool, usize) {
        let mut run = Run { world: self.attempt.start.clone(), score: self.judge.begin() };
        let mut outcome = self.rule(&mut run);
        let mut played = 0;
        loop {
            if let Some(passes) = outcome {
                self.ticks_played.fetch_add(played as u64, Relaxed);
                return (passes, played);
            }
            visit(played, &mut run);
            outcome = self.step(&mut run, self.attempt.inputs.get(played).copied().unwrap_or_default());
            played += 1;
        }
    }

    fn rule(&self, run: &mut Run) -> Option<bool> {
        self.judge.rule(&mut run.world, &mut run.score).map(|ruling| matches!(ruling, Ruling::Passed))
    }

    /// Plays a tick. If the test ends in it, tells whether it has passed.
    fn step(&self, run: &mut Run, input: Input) -> Option<bool> {
        run.world.step(input);
        self.rule(run)
    }

    fn state(&self, played: usize, Run { world, score }: &Run) -> State {
        let key = if self.reads.unknown { world.hash().into() } else { world.gameplay_key(self.reads) };
        (played, key, score.clone())
    }

    /// Whether the attempt passes as it is.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// How many ticks of the engine the measuring has taken so far.
    pub fn ticks_played(&self) -> u64 {
        self.ticks_played.load(Relaxed)
    }

    /// The presses in order, each with a window of 0.
    pub(super) fn unmeasured(&self) -> impl Iterator<Item = Press> {
        self.holds.iter().map(|hold| self.press(hold))
    }

    fn press(&self, hold: &Hold) -> Press {
        let start = &self.attempt.start;
        Press {
            tick: start.tick() + 1 + hold.span.start as u64,
            action: start.content().actions.names_in(hold.action).collect(),
            window: 0,
            earlier: 0,
            length: hold.span.len() as u32,
            is_jump: self.controls.jumps.has(hold.action),
            is_direction: self.controls.directions.has(hold.action),
        }
    }

    /// Measures every press, on all cores. Gives nothing on a cancellation.
    pub fn measure_all(&self, progress: &Progress) -> Option<Vec<Press>> {
        (0..self.holds.len()).into_par_iter().with_max_len(1).map(|index| self.measure(index, progress)).collect()
    }

    /// Measures the press with an index. Gives nothing on a cancellation.
    pub(super) fn measure(&self, index: usize, progress: &Progress) -> Option<Press> {
        let hold = &self.holds[index];
        if !self.passes {
            return Some(self.press(hold));
        }
        let lead_up = self.lead_up(hold);
        // Both sides grow in turn, so that a window of the full width tells how far the press is from its nearer edge.
        let (mut reached, mut is_open) = ([0u32; 2], [true; 2]);
        let mut side = 0;
        while is_open != [false; 2] && 1 + reached[0] + reached[1] < WIDEST {
            if is_open[side] {
                let shift = (reached[side] as isize + 1) * [-1, 1][side];
                is_open[side] = match hold.shifted(shift) {
                    Some(span) => self.passes_with(hold, &span, &lead_up, progress)?,
                    None => false,
                };
                reached[side] += u32::from(is_open[side]);
            }
            side = 1 - side;
        }
        Some(Press { window: 1 + reached[0] + reached[1], earlier: reached[0], ..self.press(hold) })
    }

    /// The runs from [`REACH`] ticks before a press up to it, by the number of inputs played.
    fn lead_up(&self, hold: &Hold) -> BTreeMap<usize, Run> {
        let first = hold.span.start.saturating_sub(REACH);
        let Some(mut run) = self.snapshots.get(&first).cloned() else { return BTreeMap::new() };
        run.world.unshare();
        let mut runs = BTreeMap::new();
        for played in first..self.length.min(hold.span.start + 1) {
            runs.insert(played, run.clone());
            self.step(&mut run, self.attempt.inputs[played]);
        }
        self.ticks_played.fetch_add(runs.len() as u64, Relaxed);
        runs
    }

    /// Whether the test passes if a hold has another span. Gives nothing on a cancellation.
    fn passes_with(
        &self,
        hold: &Hold,
        span: &Range<usize>,
        lead_up: &BTreeMap<usize, Run>,
        progress: &Progress,
    ) -> Option<bool> {
        let changed = span.start.min(hold.span.start)..span.end.max(hold.span.end);
        // Without a run there, the test has passed before any input differs.
        let Some(mut run) = lead_up.get(&changed.start).cloned() else { return Some(true) };
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut played, mut new_states) = (changed.start, Vec::new());
        let passes = loop {
            let outcome = self.step(&mut run, hold.input_with(span, &self.attempt.inputs, played));
            played += 1;
            if let Some(passes) = outcome {
                break passes;
            }
            if played.is_multiple_of(LOOK_EVERY) && progress.is_cancelled() {
                return None;
            }
            let interval = if played > changed.end + EAGER_TICKS { 4 * LOOK_EVERY } else { LOOK_EVERY };
            if played > changed.end && played.is_multiple_of(interval) {
                let state = self.state(played, &run);
                if let Some(passes) = known().get(&state) {
                    break *passes;
                }
                new_states.push(state);
            }
        };
        self.ticks_played.fetch_add((played - changed.start) as u64, Relaxed);
        // A variant that depended on more than the keys hold says nothing about other worlds with those keys.
        let reads = run.world.reads();
        let is_covered = !reads.unknown && self.reads.cosmetics.with(reads.cosmetics) == self.reads.cosmetics;
        if self.reads.unknown || is_covered {
            known().extend(new_states.into_iter().map(|state| (state, passes)));
        }
        Some(passes)
    }
}

/// The actions that the players of a run move by.
#[derive(Default)]
struct Controls {
    jumps: ActionSet,
    directions: ActionSet,
}

impl Controls {
    fn add_from(&mut self, world: &World) {
        for controller in world.all::<PlayerController>().into_iter().map(|it| world.settings(it)) {
            let keys = &controller.keybinds;
            let find =
                |name: &String| world.content().actions.find_own(name).unwrap_or_default().by(controller.owner());
            self.jumps = self.jumps.with(find(&keys.jump));
            let directions = [&keys.left, &keys.right, &keys.up, &keys.down].map(find);
            self.directions = directions.into_iter().fold(self.directions, ActionSet::with);
        }
    }
}
