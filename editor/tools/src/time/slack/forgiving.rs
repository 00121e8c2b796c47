//! The most forgiving route: the solver's routes from several seeds, each eased press by press.
//!
//! A search stops at the first inputs that work, however narrowly, so its route says little about how hard a level is.

use std::{ops::Range, sync::Arc, time::Instant};

use ledge_engine::{
    Content, Input,
    input::{ActionSet, Replay},
};

use super::{Attempt, Press, SlackMeter, WIDEST, hold::Hold, tightest_jump};
use crate::{
    jobs::Progress,
    time::{
        solve_in_job,
        solver::{Answer, Query},
    },
};

/// How many further routes are searched for.
const SEEDS: u64 = 5;

/// Moving one press changes the others' windows, so all are gone over this many times.
const ROUNDS: usize = 3;

/// By how many ticks a jump is tried held longer.
const LONGER_HOLDS: [usize; 3] = [4, 12, 30];

/// How long a route's last input goes on, so that a press which only delays the arrival does not count as missed.
const RUN_OUT_SECS: f64 = 1.0;

/// A route, with the window of each of its presses.
#[derive(Clone, Debug)]
pub struct MeasuredRoute {
    /// The route. It passes as a test.
    pub route: Replay,
    /// Its presses.
    pub presses: Vec<Press>,
}

impl MeasuredRoute {
    /// Greater is more forgiving: by the tightest jump, then by the tightest press of any kind, then by the next.
    fn rank(&self) -> (u32, Vec<u32>) {
        let mut windows: Vec<_> = self.presses.iter().map(|it| it.window).filter(|window| *window < WIDEST).collect();
        windows.sort_unstable();
        windows.push(WIDEST);
        (tightest_jump(&self.presses).map_or(WIDEST, |jump| jump.window), windows)
    }

    /// How exactly it has to be timed, in a sentence.
    pub fn describe(&self) -> String {
        let Some(tightest) = self.presses.iter().filter(|it| it.window < WIDEST).min_by_key(|it| it.window) else {
            return "No press needs timing.".into();
        };
        let first = format!("The tightest press, {}, has {}", tightest.action, tightest.describe_window());
        match tightest_jump(&self.presses).filter(|_| !tightest.is_jump) {
            Some(jump) => format!("{first}, and the tightest jump {}.", jump.describe_window()),
            None => format!("{first}."),
        }
    }
}

/// Looks for a route to a query's goal that is more forgiving than one that is `known`, for up to the query's limit.
/// Gives the best so far on a cancellation, and nothing if that comes before `known` has been measured.
pub fn most_forgiving(
    content: &Arc<Content>,
    query: &Query,
    known: &Replay,
    progress: &Progress,
) -> Option<MeasuredRoute> {
    let mut easing = Easing { content, progress, deadline: Instant::now() + query.limit, best: None };
    progress.set(0, SEEDS as usize + 1);
    easing.ease(known);
    for seed in 1..=SEEDS {
        progress.advance();
        let is_perfect = easing.best.as_ref().is_some_and(|best| best.presses.iter().all(|it| it.window == WIDEST));
        if is_perfect || !easing.has_time() {
            break;
        }
        let limit = easing.deadline.saturating_duration_since(Instant::now());
        let query = Query { seed: query.seed.wrapping_add(seed), limit, maps_everything: false, ..query.clone() };
        let answer = solve_in_job(content, &query, progress).map(|report| report.answer);
        if let Ok(Answer::Solved(route)) = answer {
            easing.ease(&route);
        }
    }
    easing.best
}

struct Easing<'a> {
    content: &'a Arc<Content>,
    progress: &'a Progress,
    deadline: Instant,
    best: Option<MeasuredRoute>,
}

impl Easing<'_> {
    fn has_time(&self) -> bool {
        !self.progress.is_cancelled() && Instant::now() < self.deadline
    }

    /// Eases a route round by round, and keeps each state of it that is the best so far.
    fn ease(&mut self, route: &Replay) -> Option<()> {
        let mut meter =
            Some(SlackMeter::new(Attempt::of_test(self.content, route).ok()?)).filter(SlackMeter::passes)?;
        self.offer(route, &meter)?;
        let Attempt { inputs, start, .. } = &meter.attempt;
        let last = Input { pressed: ActionSet::default(), ..*inputs.last()? };
        let run_out = std::iter::repeat_n(last, start.ticks(RUN_OUT_SECS) as usize);
        meter = with_inputs(&meter, inputs.iter().copied().chain(run_out).collect()).unwrap_or(meter);
        for _ in 0..ROUNDS {
            let before = meter.attempt.inputs.clone();
            meter = self.widen(self.simplify(meter))?;
            self.offer(route, &meter)?;
            if meter.attempt.inputs == before || !self.has_time() {
                break;
            }
        }
        Some(())
    }

    fn offer(&mut self, original: &Replay, meter: &SlackMeter) -> Option<()> {
        let route = original.with_inputs(meter.attempt.inputs.iter().copied());
        let new = MeasuredRoute { route, presses: meter.measure_all(self.progress)? };
        if self.best.as_ref().is_none_or(|best| new.rank() >= best.rank()) {
            self.best = Some(new);
        }
        Some(())
    }

    /// Drops each press that is not needed, and holds on through each release that is not.
    fn simplify(&self, mut meter: SlackMeter) -> SlackMeter {
        let mut index = 0;
        while index < meter.holds.len() && self.has_time() {
            let hold = &meter.holds[index];
            let next = meter.holds[index + 1..].iter().find(|next| next.action == hold.action);
            let joined = next.map(|next| hold.span.start..next.span.start);
            let spans = std::iter::once(0..0).chain(joined);
            let mut simpler = spans.filter_map(|span| with_span(&meter, hold, span));
            match simpler.find(|simpler| simpler.holds.len() < meter.holds.len()) {
                Some(simpler) => meter = simpler,
                None => index += 1,
            }
        }
        meter
    }

    /// Holds each jump for as long as gives it the widest window, and moves each press to the middle of its window.
    fn widen(&self, mut meter: SlackMeter) -> Option<SlackMeter> {
        let mut index = 0;
        while index < meter.holds.len() && self.has_time() {
            let mut press = meter.measure(index, self.progress)?;
            let hold = meter.holds[index].clone();
            for extra in LONGER_HOLDS {
                if !press.is_jump || press.window == WIDEST {
                    break;
                }
                let longer = with_span(&meter, &meter.holds[index], hold.span.start..hold.span.end + extra);
                if let Some(longer) = longer.filter(|longer| longer.holds.len() == meter.holds.len()) {
                    let longer_press = longer.measure(index, self.progress)?;
                    if longer_press.window > press.window {
                        (meter, press) = (longer, longer_press);
                    }
                }
            }
            let hold = &meter.holds[index];
            let shift = (press.later() as isize - press.earlier as isize) / 2;
            // Nothing can come before the first tick, so that is no edge to keep away from.
            let is_at_start = press.earlier as usize == hold.span.start && shift > 0;
            if shift != 0 && !is_at_start {
                meter = hold.shifted(shift).and_then(|span| with_span(&meter, hold, span)).unwrap_or(meter);
            }
            index += 1;
        }
        Some(meter)
    }
}

/// The same attempt with other inputs, if it still passes.
fn with_inputs(meter: &SlackMeter, inputs: Vec<Input>) -> Option<SlackMeter> {
    let Attempt { start, expect, .. } = &meter.attempt;
    Some(SlackMeter::new(Attempt { start: start.clone(), inputs, expect: expect.clone() })).filter(SlackMeter::passes)
}

/// The same attempt with another span for a hold, if it still passes. Holds of one action that then meet become one,
/// as they would under a finger.
fn with_span(meter: &SlackMeter, hold: &Hold, span: Range<usize>) -> Option<SlackMeter> {
    let old = &meter.attempt.inputs;
    let mut before = ActionSet::default();
    let input = |index| {
        let input = hold.input_with(&span, old, index);
        Input { pressed: input.held.without(std::mem::replace(&mut before, input.held)), ..input }
    };
    with_inputs(meter, (0..old.len().max(span.end)).map(input).collect())
}
