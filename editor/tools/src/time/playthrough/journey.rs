//! Joins searches room by room. Each way into a scene gets a search of its own, whose ways out are the next ones' starts.

use std::{collections::BTreeMap, sync::Arc};

use ledge_engine::{World, log::Message, math::Rect};
use serde_json::Value;

use super::{
    Ability,
    ability::has_value,
    arrival::{Arrival, Inventories, Rank},
    scene_links::SceneLinks,
};
use crate::time::solver::{
    Survey,
    explorer::Explorer,
    landmarks::ways_out,
    monitor::Budget,
    rules::{Incident, Objective, Rules, Run, Status},
};

/// How many states a room's search gets before another may have its turn.
const TURN: u64 = 5_000;

/// A search that has had so many states has had a fair chance, unless its scene is known to take more.
const FAIR_CHANCE: u64 = 250_000;

/// How many of the searches that have lately had a turn keep their worlds.
const SEARCHES_IN_MEMORY: usize = 3;

/// Getting to any other scene.
#[derive(Clone, Default)]
pub(crate) struct NextRoom {
    /// A variable's value that finishes the game.
    pub last_value: Option<(String, Value)>,
    /// What the player must do without.
    pub forbidden: Option<Ability>,
    /// Whether a run may go on after an error.
    pub allows_errors: bool,
}

impl NextRoom {
    fn is_finished(&self, world: &World) -> bool {
        self.last_value.as_ref().is_some_and(|(name, value)| has_value(world, name, value))
    }
}

impl Objective for NextRoom {
    fn judge(&self, rules: &Rules, run: &mut Run, _: bool) -> Status {
        let has_failed = if self.allows_errors { run.is_over() } else { run.has_failed() };
        if has_failed || self.forbidden.as_ref().is_some_and(|ability| ability.is_held(&run.world)) {
            Status::Lost
        } else if !rules.is_here(run) || self.is_finished(&run.world) {
            Status::Won
        } else {
            Status::Going
        }
    }
}

/// An arrival, and the search from there once that has begun.
struct Visit {
    arrival: Arc<Arrival>,
    rank: Rank,
    entrance: u64,
    /// What the player has gained on the way, and still has.
    abilities: Vec<Ability>,
    search: Option<(Explorer, Survey)>,
}

impl Visit {
    fn states(&self) -> u64 {
        self.search.as_ref().map_or(0, |(explorer, _)| explorer.states)
    }

    fn times_dry(&self) -> u32 {
        self.search.as_ref().map_or(0, |(explorer, _)| explorer.times_dry())
    }
}

pub(crate) struct Journey<'a> {
    links: &'a SceneLinks,
    objective: Arc<NextRoom>,
    seed: u64,
    visits: Vec<Visit>,
    inventories: Inventories,
    /// The scenes that have been reached, in that order.
    scenes: Vec<String>,
    /// For each of them, the abilities with which it has been entered.
    brought: BTreeMap<String, Vec<Ability>>,
    /// For each scene, the most states that it took to find a way from it to a new one.
    difficulty: BTreeMap<String, u64>,
    /// A scene for which a way in from each of its neighbours is worth as much as a new scene.
    pub target: Option<String>,
    turns: u64,
    recent: Vec<usize>,
    /// The first error that has ended a run in each scene.
    errors: BTreeMap<String, Message>,
}

impl<'a> Journey<'a> {
    pub fn new(
        links: &'a SceneLinks,
        objective: NextRoom,
        seed: u64,
        arrivals: impl IntoIterator<Item = Arc<Arrival>>,
    ) -> Self {
        let mut journey = Self {
            links,
            objective: Arc::new(objective),
            seed,
            visits: Vec::new(),
            inventories: Inventories::default(),
            scenes: Vec::new(),
            brought: BTreeMap::new(),
            difficulty: BTreeMap::new(),
            target: None,
            turns: 0,
            recent: Vec::new(),
            errors: BTreeMap::new(),
        };
        for arrival in arrivals {
            journey.offer(arrival);
        }
        journey
    }

    /// The same game for a player that never gains an ability, beginning with the arrivals that have done without it.
    pub(super) fn without(&self, ability: &Ability) -> Self {
        let objective = NextRoom { forbidden: Some(ability.clone()), ..NextRoom::clone(&self.objective) };
        let arrivals = self.arrivals().filter(|arrival| !arrival.past_values.include(ability)).cloned();
        Self { difficulty: self.difficulty.clone(), ..Self::new(self.links, objective, self.seed, arrivals) }
    }

    /// In the order in which they were found.
    pub fn arrivals(&self) -> impl Iterator<Item = &Arc<Arrival>> {
        self.visits.iter().map(|visit| &visit.arrival)
    }

    /// The scenes that have been reached, in that order.
    pub fn scenes(&self) -> &[String] {
        &self.scenes
    }

    pub fn has_reached(&self, scene: &str) -> bool {
        self.scenes.iter().any(|reached| reached == scene)
    }

    /// The scenes in which runs have ended in an error, each with the first.
    pub fn errors(&self) -> Vec<(String, Message)> {
        self.errors.clone().into_iter().collect()
    }

    /// The first arrival in the scene that was reached last.
    pub fn furthest(&self) -> Option<&Arc<Arrival>> {
        self.arrivals().find(|arrival| self.scenes.last().is_some_and(|last| last == arrival.scene()))
    }

    /// The arrival that is best off at each entrance of a scene.
    pub fn best_arrivals(&self, scene: &str) -> impl Iterator<Item = &Arc<Arrival>> {
        let is_best = move |index: &usize| self.visits[*index].arrival.scene() == scene && !self.is_outranked(*index);
        (0..self.visits.len()).filter(is_best).map(|index| &self.visits[index].arrival)
    }

    /// The ids of what the player has touched in a scene.
    pub fn touched(&self, scene: &str) -> impl Iterator<Item = &String> {
        let searches = self.visits.iter().filter(move |it| it.arrival.scene() == scene).flat_map(|it| &it.search);
        searches.flat_map(|(_, survey)| &survey.touched)
    }

    /// Whether a variable has turned out to be a score.
    pub(super) fn is_score(&self, variable: &str) -> bool {
        self.inventories.scores.contains(variable)
    }

    /// Adds an arrival if it brings anything new.
    pub fn offer(&mut self, arrival: Arc<Arrival>) {
        if let Some(rank) = self.inventories.admit(&arrival.run) {
            self.add(arrival, rank);
        }
    }

    /// Adds an arrival that is of interest for its past, whatever it brings.
    pub(super) fn keep(&mut self, arrival: Arc<Arrival>) {
        let rank = self.inventories.admit(&arrival.run).unwrap_or_default();
        self.add(arrival, rank);
    }

    fn add(&mut self, arrival: Arc<Arrival>, rank: Rank) {
        self.inventories.scores.extend(arrival.past_values.scores().cloned());
        if !self.has_reached(arrival.scene()) {
            self.scenes.push(arrival.scene().into());
        }
        let abilities: Vec<_> = arrival.past_values.gains().filter(|it| it.is_held(&arrival.run.world)).collect();
        let new: Vec<_> = abilities.iter().filter(|it| self.lacks(arrival.scene(), it)).cloned().collect();
        self.brought.entry(arrival.scene().into()).or_default().extend(new);
        self.visits.push(Visit { entrance: arrival.entrance(), arrival, rank, abilities, search: None });
    }

    /// Whether a scene has yet to be entered with an ability.
    fn lacks(&self, scene: &str, ability: &Ability) -> bool {
        !self.is_score(&ability.variable) && self.brought.get(scene).is_none_or(|brought| !brought.contains(ability))
    }

    /// The scenes next to a visit's into which it could bring an ability that an open scene has yet to be tried with.
    /// Following these takes a new ability back through the game, to the doors that it may open.
    fn deliveries<'v>(&'v self, visit: &'v Visit, open: &'v [&str]) -> impl Iterator<Item = &'v str> {
        let is_wanted = move |ability: &&Ability| open.iter().any(|scene| self.lacks(scene, ability));
        let brings_news = move |next: &&str| visit.abilities.iter().filter(is_wanted).any(|it| self.lacks(next, it));
        self.links.next(visit.arrival.scene()).filter(|next| !self.links.is_screen(next)).filter(brings_news)
    }

    fn open_scenes(&self) -> Vec<&str> {
        self.scenes.iter().map(String::as_str).filter(|scene| self.is_open(scene)).collect()
    }

    /// Whether it would be news to get from one scene to another.
    fn is_new_way(&self, from: &str, to: &str) -> bool {
        let is_by_it = |arrival: &Arc<Arrival>| matches!(&arrival.path[..], [.., a, b] if a == from && b == to);
        !self.has_reached(to) || self.target.as_deref() == Some(to) && !self.arrivals().any(is_by_it)
    }

    /// Whether a scene has such a way out.
    fn is_open(&self, scene: &str) -> bool {
        self.links.next(scene).any(|next| self.is_new_way(scene, next))
    }

    /// Whether any scene does.
    pub fn has_open_ways(&self) -> bool {
        self.scenes.iter().any(|scene| self.is_open(scene))
    }

    /// Whether another arrival at the same entrance has all its abilities, and is better off, or as well off and later.
    fn is_outranked(&self, index: usize) -> bool {
        let visit = &self.visits[index];
        let has_all = |other: &Visit| {
            visit.abilities.iter().all(|it| self.is_score(&it.variable) || other.abilities.contains(it))
        };
        let mut others = self.visits.iter().enumerate();
        others.any(|(other, it)| it.entrance == visit.entrance && (it.rank, other) > (visit.rank, index) && has_all(it))
    }

    fn has_had_its_chance(&self, visit: &Visit) -> bool {
        let scene = visit.arrival.scene();
        let (enough, times_dry) = match self.is_open(scene) {
            true => (FAIR_CHANCE.max(2 * self.difficulty.get(scene).copied().unwrap_or(0)), 2),
            false if self.links.is_screen(scene) => (TURN, 1),
            false => (FAIR_CHANCE / 4, 1),
        };
        visit.states() >= enough || visit.times_dry() >= times_dry
    }

    /// Gives a turn to the search that is likeliest to get further, and tells whether it has reached a new scene.
    pub fn search(&mut self, budget: Budget) -> bool {
        let chosen = self.choose((0..self.visits.len()).collect());
        chosen.is_some_and(|index| self.take_turn(index, budget))
    }

    /// Searches until something is so, or every search has had its chance. It is false if the budget ran out first.
    pub fn search_until(&mut self, budget: Budget, is_done: impl Fn(&Self) -> bool) -> bool {
        while !is_done(self) {
            let is_due = |index: &usize| !self.has_had_its_chance(&self.visits[*index]) && !self.is_outranked(*index);
            let Some(index) = self.choose((0..self.visits.len()).filter(is_due).collect()) else { break };
            if !budget.is_left() {
                return false;
            }
            self.take_turn(index, budget);
        }
        true
    }

    /// Most turns go to the scenes that lead somewhere new. The rest go to the others, where a key may be left.
    fn choose(&mut self, candidates: Vec<usize>) -> Option<usize> {
        self.turns += 1;
        let cost = |index: &usize| {
            let visit = &self.visits[*index];
            let doubts = 2 * visit.times_dry().min(8) + if self.is_outranked(*index) { 4 } else { 0 };
            (visit.states() + 4 * TURN) << doubts
        };
        let open = self.open_scenes();
        let leads_on = |index: &usize| {
            let visit = &self.visits[*index];
            let scene = visit.arrival.scene();
            open.contains(&scene)
                || self.scenes.last().is_some_and(|newest| newest == scene)
                || self.deliveries(visit, &open).next().is_some()
        };
        let (ahead, behind): (Vec<_>, Vec<_>) = candidates.into_iter().partition(leads_on);
        let [ahead, behind] = [ahead, behind].map(|indices| indices.into_iter().min_by_key(cost));
        let turns_per_look_back = match ahead.map(|index| &self.visits[index]) {
            Some(visit) if visit.times_dry() > 0 => 2,
            Some(visit) if visit.states() < 20 * TURN => 12,
            _ => 6,
        };
        if self.turns.is_multiple_of(turns_per_look_back) { behind.or(ahead) } else { ahead.or(behind) }
    }

    /// The ways out that lead somewhere new or deliver an ability, or else all.
    fn aims(&self, visit: &Visit) -> Vec<Rect> {
        let open = self.open_scenes();
        let here = visit.arrival.scene();
        let is_wanted = |to: &str| self.is_new_way(here, to) || self.deliveries(visit, &open).any(|next| next == to);
        let ways = ways_out(&visit.arrival.run.world).into_iter();
        let (wanted, others): (Vec<_>, Vec<_>) = ways.partition(|(to, _)| to.as_deref().is_none_or(is_wanted));
        if wanted.is_empty() { others } else { wanted }.into_iter().map(|(_, place)| place).collect()
    }

    fn take_turn(&mut self, index: usize, budget: Budget) -> bool {
        let (from, scene_count) = (self.visits[index].arrival.clone(), self.scenes.len());
        budget.monitor.set_scene(from.scene());
        self.make_room_for(index);
        let (mut explorer, mut survey) = self.visits[index].search.take().unwrap_or_else(|| {
            let rules = Rules::new(from.run.clone(), from.replay.clone(), self.objective.clone());
            let survey = Survey::new(&rules);
            (Explorer::new(rules, self.seed + index as u64), survey)
        });
        explorer.aim_at(self.aims(&self.visits[index]));
        let turn = budget.at_most(TURN);
        while turn.is_left() && self.scenes.len() == scene_count {
            for play in explorer.round(turn, &mut survey) {
                if let Some((_, _, Incident::Error(message))) = play.incidents.first() {
                    self.errors.entry(from.scene().into()).or_insert_with(|| message.clone());
                }
                let Some(winner) = &play.winner else { continue };
                let is_finished = self.objective.is_finished(&winner.world);
                let rank = if is_finished { Some(Rank::default()) } else { self.inventories.admit(winner) };
                if let Some(rank) = rank {
                    let mut arrival = Arrival::clone(&from);
                    for input in explorer.inputs(&play.way()) {
                        arrival.step(input);
                    }
                    self.add(Arc::new(arrival), rank);
                }
            }
        }
        let has_got_further = self.scenes.len() > scene_count;
        if has_got_further {
            let difficulty = self.difficulty.entry(from.scene().into()).or_default();
            *difficulty = explorer.states.max(*difficulty);
        }
        self.visits[index].search = Some((explorer, survey));
        has_got_further
    }

    fn make_room_for(&mut self, index: usize) {
        self.recent.retain(|other| *other != index);
        self.recent.insert(0, index);
        for oldest in self.recent.split_off(self.recent.len().min(SEARCHES_IN_MEMORY)) {
            if let Some((explorer, _)) = &mut self.visits[oldest].search {
                explorer.forget_worlds();
            }
        }
    }
}
