//! Places from which the player can neither finish nor die.
//!
//! Exploring shows from which footings there is a way out. Each of the others is a suspect, and so is the first state
//! after each change, such as a door that has shut. A suspect gets a search of its own, which clears most at once.

use std::sync::Arc;

use ledge_engine::math::vector;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Finding, FindingKind,
    boundary::Boundary,
    finding::shown,
    footings::{Doubt, Footings, Place},
};
use crate::time::solver::{
    SMALL_SCENE, Survey,
    exhaust::{Exhaustive, ExhaustiveProgress},
    explorer::Explorer,
    landmarks::ways_out,
    monitor::Budget,
    play::{Play, Way},
    rules::{Footing, Objective, Rules, Run, Status},
};

/// How long a suspect waits for a lift or a timer.
const WAIT_SECS: f64 = 60.0;

/// Most suspects are cleared within so many states, and need not wait.
const QUICK_STATES: u64 = 10_000;

/// The most states for one suspect.
const MAX_STATES: u64 = 800_000;

/// The most states for a proof, in a small scene and in a large one, where something mostly moves for ever.
const PROOF_STATES: [u64; 2] = [300_000, 3_000];

/// A search has seen all that there is when it has run dry this often. In a large trap that would take too long, so it
/// is also enough to have run dry once, and to have got nowhere new for as many states again as before, and these.
const TIMES_DRY: u32 = 3;
const FRUITLESS_STATES: u64 = 120_000;

/// Two places where the player is left without control are one if they are this close, in strides.
const SAME_CUTSCENE: u32 = 6;

/// Leaving the scene or the room, dying, or getting to a footing from which one of those is known to be possible.
struct GetOut {
    free: FxHashSet<Footing>,
    boundary: Option<Boundary>,
}

impl Objective for GetOut {
    fn judge(&self, rules: &Rules, run: &mut Run, _: bool) -> Status {
        if let Some(boundary) = &self.boundary {
            boundary.watch(run);
        }
        // An exit may lead to the start of the same scene.
        let has_left = run.world.ticks_in_scene() == 0;
        let is_free = rules.footing(run).is_some_and(|footing| self.free.contains(&footing));
        if is_free || run.is_over() || run.has_escaped || has_left { Status::Won } else { Status::Going }
    }
}

/// What came of a suspect's search.
enum Verdict {
    Free,
    Undecided,
    /// With the number of states, if every input was tried in all of them.
    Trapped(Option<usize>),
}

/// The traps of a scene.
#[derive(Default)]
pub(super) struct Traps {
    pub findings: Vec<Finding>,
    /// The footings within them.
    footings: FxHashSet<Footing>,
    /// The subjects of the changes that lead to one.
    changes: FxHashSet<u64>,
}

/// What all suspects of one search share.
pub(super) struct Suspects<'a> {
    pub explorer: &'a Explorer,
    pub boundary: &'a Option<Boundary>,
    pub seed: u64,
}

impl Traps {
    /// Searches from each suspect that is new, and tells whether all were decided.
    pub fn look_into(&mut self, suspects: &Suspects, footings: &mut Footings, budget: Budget) -> bool {
        // With no way out from the start, the fault is elsewhere. What remains to ask is whether there is a way back.
        if !footings.places.is_empty() {
            footings.set_free(0);
        }
        let are_places_decided = self.look_into_places(suspects, footings, budget);
        (!footings.has_way_out || self.look_into_changes(suspects, footings, budget)) && are_places_decided
    }

    /// Whether a footing is in a known trap. A cutscene that never ends leaves the player wherever it happens to land.
    fn is_known(&self, footing: Footing) -> bool {
        let is_near =
            |known: &Footing| !known.has_control && known.cell.chebyshev_distance(footing.cell) <= SAME_CUTSCENE;
        self.footings.contains(&footing) || !footing.has_control && self.footings.iter().any(is_near)
    }

    fn is_decided(&self, place: &Place) -> bool {
        place.is_free || self.footings.contains(&place.footing)
    }

    fn look_into_places(&mut self, suspects: &Suspects, footings: &mut Footings, budget: Budget) -> bool {
        let mut order: Vec<_> = (0..footings.places.len()).collect();
        order.sort_by_key(|index| footings.places[*index].doubt);
        for index in order {
            let place = &footings.places[index];
            if self.is_decided(place) || place.doubt == Some(Doubt::GivenUp) {
                continue;
            } else if !budget.is_left() {
                return false;
            }
            let rules = suspects.rules_at(&place.way, footings.free());
            let (verdict, within) = suspects.search(&rules, budget);
            match verdict {
                Verdict::Free => footings.set_free(index),
                Verdict::Undecided => {
                    let doubt = if budget.is_left() { Doubt::GivenUp } else { Doubt::CutShort };
                    for place in footings.places.iter_mut().filter(|place| within.contains(&place.footing)) {
                        place.doubt = Some(doubt);
                    }
                }
                Verdict::Trapped(proof) => {
                    if !within.iter().any(|footing| self.is_known(*footing)) {
                        let area = within.iter().map(|footing| footing.middle(rules.stride));
                        self.findings.push(finding(&rules, None, "can get to", proof).around(area, rules.stride));
                    }
                    self.footings.extend(within);
                }
            }
        }
        footings.places.iter().all(|place| place.doubt.is_none() || self.is_decided(place))
    }

    fn look_into_changes(&mut self, suspects: &Suspects, footings: &mut Footings, budget: Budget) -> bool {
        // A crate has a thousand places, which must not keep the one switch waiting.
        let mut counts = FxHashMap::<&[u64], usize>::default();
        let mut changes: Vec<_> = suspects.explorer.first_changes.iter().enumerate().collect();
        changes
            .sort_by_cached_key(|(_, change)| *counts.entry(&change.new).and_modify(|count| *count += 1).or_default());
        changes.retain(|(number, _)| !footings.changes_done.contains(number));
        for (number, change) in changes {
            if !budget.is_left() {
                return false;
            }
            footings.changes_done.insert(number);
            if change.all.iter().any(|subject| self.changes.contains(subject)) {
                continue;
            }
            let rules = suspects.rules_at(&change.way, FxHashSet::default());
            if rules.footing(&rules.root).is_some_and(|footing| self.is_known(footing)) {
                continue;
            }
            match suspects.search(&rules, budget) {
                (Verdict::Free, _) => {}
                (Verdict::Undecided, _) if budget.is_left() => footings.has_undecided_change = true,
                (Verdict::Undecided, _) => {
                    footings.changes_done.remove(&number);
                    return false;
                }
                (Verdict::Trapped(proof), within) => {
                    // Otherwise the change was only made on the way down into a trap that is known.
                    if 2 * within.iter().filter(|footing| self.is_known(**footing)).count() <= within.len() {
                        let trap = finding(&rules, change.footing, "can change something at", proof);
                        self.findings.push(trap.around([], rules.stride));
                        self.changes.extend(&change.new);
                    }
                }
            }
        }
        !footings.has_undecided_change
    }
}

/// It is pinned where the player is, or if a script has taken the player away, at its `last` footing.
fn finding(rules: &Rules, last: Option<Footing>, deed: &str, proof: Option<usize>) -> Finding {
    let position = rules.root.player_box().map(|own| vector(own.center()));
    let position = position.or(last.map(|footing| footing.middle(rules.stride))).unwrap_or_default();
    let certainty = match proof {
        Some(states) => format!("This is proved: every input was tried in all {states} states from there."),
        None => "No way out turned up, but there is no proof.".into(),
    };
    let text = format!("The player {deed} {}, and then can neither finish nor die. {certainty}", shown(position));
    let finding = Finding::new(FindingKind::Trap, rules.scene(), position, text);
    Finding { replay: Some(rules.beginning.clone()), is_proved: proof.is_some(), ..finding }
}

impl Suspects<'_> {
    fn rules_at(&self, way: &Way, free: FxHashSet<Footing>) -> Rules {
        let beginning = self.explorer.rules().replay(self.explorer.inputs(way));
        let objective = Arc::new(GetOut { free, boundary: self.boundary.clone() });
        Rules { stride: self.explorer.rules().stride, ..Rules::new(self.explorer.run_at(way), beginning, objective) }
    }

    /// Searches for a way out, and gives the footings that it got to.
    fn search(&self, rules: &Rules, budget: Budget) -> (Verdict, FxHashSet<Footing>) {
        let mut search = SuspectSearch {
            explorer: Explorer::new(rules.clone(), self.seed),
            survey: Survey::new(rules),
            footings: rules.footing(&rules.root).into_iter().collect(),
            growth: (0, 0),
            is_free: false,
        };
        search.explorer.aim_at(ways_out(&rules.root.world).into_iter().map(|(_, place)| place).collect());
        (search.decide(rules, budget.at_most(MAX_STATES)), search.footings)
    }
}

struct SuspectSearch {
    explorer: Explorer,
    survey: Survey,
    footings: FxHashSet<Footing>,
    /// How much had been reached or changed when that last grew, and the number of states then.
    growth: (usize, u64),
    is_free: bool,
}

impl SuspectSearch {
    fn decide(&mut self, rules: &Rules, budget: Budget) -> Verdict {
        self.explore(budget.at_most(QUICK_STATES));
        if self.is_free {
            return Verdict::Free;
        }
        let proof_states = PROOF_STATES[usize::from(rules.root.world.objects().len() > SMALL_SCENE)];
        match Exhaustive::new(rules).work(budget.share(0.5).at_most(proof_states), &mut self.survey) {
            ExhaustiveProgress::Found(_) => return Verdict::Free,
            ExhaustiveProgress::Complete(states) => return Verdict::Trapped(Some(states)),
            ExhaustiveProgress::Unfinished | ExhaustiveProgress::TooMany => {}
        }
        let waiting = self.explorer.wait(WAIT_SECS, budget, &mut self.survey);
        self.note(&waiting);
        self.explore(budget);
        match self.is_free {
            true => Verdict::Free,
            false if self.has_seen_all() => Verdict::Trapped(None),
            false => Verdict::Undecided,
        }
    }

    fn explore(&mut self, budget: Budget) {
        while budget.is_left() && !self.is_free && !self.has_seen_all() {
            for play in self.explorer.round(budget, &mut self.survey) {
                self.note(&play);
            }
        }
    }

    fn note(&mut self, play: &Play) {
        self.is_free |= play.status == Status::Won;
        self.footings.extend(play.footings.iter().map(|(_, footing)| *footing));
        // The last few cells at the top of a jump come slowly, and lead nowhere.
        let size = self.survey.size() + 200 * (self.footings.len() + self.explorer.first_changes.len());
        if size >= self.growth.0 + 50 {
            self.growth = (size, self.explorer.states);
        }
    }

    fn has_seen_all(&self) -> bool {
        let (states, times_dry) = (self.explorer.states, self.explorer.times_dry());
        times_dry >= TIMES_DRY || times_dry > 0 && states > 2 * self.growth.1 + FRUITLESS_STATES
    }
}
