//! Which rooms open with which ability. The game is searched again by a player that may never gain it.

use std::sync::Arc;

use ledge_engine::{Content, World, files::scene_path, project::Problem};

use super::{Ability, Room, SequenceBreak, arrival::Arrival, journey::Journey};
use crate::time::solver::monitor::Budget;

/// What the scenes' settings say that they need, but for what the player starts with.
pub(super) fn needs(start: &World) -> Result<Vec<(String, Ability)>, Problem> {
    let (content, mut needs) = (start.content(), Vec::new());
    for scene in content.scene_names() {
        for (variable, value) in content.scene(scene).into_iter().flat_map(|scene| &scene.settings.needs) {
            start.variable(variable).map_err(|error| Problem::error(scene_path(scene), "needs", error.to_string()))?;
            needs.push((scene.into(), Ability { variable: variable.clone(), value: value.clone() }));
        }
    }
    needs.retain(|(_, ability)| !ability.is_held(start));
    Ok(needs)
}

/// Every scene, with those that have been reached first, and nothing about abilities.
pub(super) fn list(content: &Content, journey: &Journey) -> Vec<Room> {
    let others = content.scene_names().filter(|scene| !journey.has_reached(scene));
    let room =
        |scene: &str| Room { scene: scene.into(), is_reached: journey.has_reached(scene), opens_with: Vec::new() };
    journey.scenes().iter().map(String::as_str).chain(others).map(room).collect()
}

pub(super) struct Mapping<'a> {
    pub journey: Journey<'a>,
    /// Whether no search has run out of its budget.
    pub is_complete: bool,
    /// The abilities without which everything has been searched.
    searched_without: Vec<Ability>,
}

impl<'a> Mapping<'a> {
    pub fn new(journey: Journey<'a>) -> Self {
        Self { journey, is_complete: true, searched_without: Vec::new() }
    }

    /// A way into a scene that has never had an ability, if one is known.
    fn way_without(&self, scene: &str, ability: &Ability) -> Option<&Arc<Arrival>> {
        self.journey.arrivals().find(|it| it.scene() == scene && !it.past_values.include(ability))
    }

    /// Looks for ways into some scenes without an ability, and tells whether it came to an end.
    fn search_without(&mut self, ability: &Ability, scenes: &[String], budget: Budget) -> bool {
        if self.searched_without.contains(ability) {
            return true;
        }
        let mut journey = self.journey.without(ability);
        let has_reached_all = |journey: &Journey| scenes.iter().all(|scene| journey.has_reached(scene));
        let has_ended = journey.search_until(budget, has_reached_all);
        if has_ended && !has_reached_all(&journey) {
            self.searched_without.push(ability.clone());
        }
        for arrival in journey.arrivals() {
            if self.way_without(arrival.scene(), ability).is_none() {
                self.journey.keep(arrival.clone());
            }
        }
        self.is_complete &= has_ended;
        has_ended
    }

    pub fn sequence_breaks(&mut self, needs: &[(String, Ability)], budget: Budget) -> Vec<SequenceBreak> {
        let mut breaks = Vec::new();
        for (index, (scene, ability)) in needs.iter().enumerate() {
            self.search_without(
                ability,
                std::slice::from_ref(scene),
                budget.share(2.0 / (1 + needs.len() - index) as f64),
            );
            if let Some(arrival) = self.way_without(scene, ability) {
                breaks.push(SequenceBreak {
                    scene: scene.clone(),
                    without: ability.clone(),
                    replay: arrival.replay.clone(),
                });
            }
        }
        breaks
    }

    /// Finds the rooms beside the route, and then what each opens with.
    pub fn rooms(&mut self, content: &Content, budget: Budget) -> Vec<Room> {
        self.is_complete &= self.journey.search_until(budget.share(0.5), |journey| !journey.has_open_ways());
        let mut abilities = Vec::new();
        for gain in self.journey.arrivals().flat_map(|arrival| arrival.past_values.gains()) {
            if !self.journey.is_score(&gain.variable) && !abilities.contains(&gain) {
                abilities.push(gain);
            }
        }
        let (scenes, mut decided) = (self.journey.scenes().to_vec(), Vec::new());
        for (index, ability) in abilities.iter().enumerate() {
            if self.search_without(ability, &scenes, budget.share(2.0 / (1 + abilities.len() - index) as f64)) {
                decided.push(ability);
            }
        }
        let mut rooms = list(content, &self.journey);
        for room in rooms.iter_mut().filter(|room| room.is_reached) {
            for ability in decided.iter().filter(|ability| self.way_without(&room.scene, ability).is_none()) {
                // Whoever has two keys has had one.
                room.opens_with.retain(|lesser| lesser.variable != ability.variable || !ability.value.is_number());
                room.opens_with.push(Ability::clone(ability));
            }
        }
        rooms
    }
}
