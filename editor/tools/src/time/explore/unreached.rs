//! The pickups and exits of a scene, and the findings about those that nobody got to.

use ledge_engine::{
    Obj, World,
    components::SceneExit,
    math::{Rect, vector},
    playtest,
};

use super::{
    Finding, FindingKind,
    finding::{by_place, shown},
};
use crate::time::solver::{
    Survey,
    landmarks::{pickups, scripted_triggers},
    rules::stride,
};

/// Things are behind the same obstacle if the places that come nearest to them are this close, in strides.
const SAME_OBSTACLE: f64 = 4.0;

/// How many things a finding names.
const MAX_NAMED: usize = 6;

/// A trigger to get to.
pub(super) struct Target {
    pub id: String,
    pub place: Rect,
    /// What a finding calls it. It is no fault to miss one that has none, but its script may hold an error.
    noun: Option<&'static str>,
    is_marked: bool,
}

impl Target {
    /// Those of a scene as the player comes in, with its exits first.
    pub fn all(world: &World) -> Vec<Self> {
        let exits = world.all::<SceneExit>().into_iter().map(|exit| (world.owner(exit), Some("exit")));
        let others = scripted_triggers(world, |_| true).map(|trigger| (trigger, None));
        let mut objects: Vec<(Obj, _)> = Vec::new();
        for (object, noun) in exits.chain(pickups(world).map(|pickup| (pickup, Some("pickup")))).chain(others) {
            let is_scenes_own = !world.is_spawned(object) && !world.lineage(object).any(|it| world.is_player(it));
            if is_scenes_own && objects.iter().all(|(other, _)| *other != object) {
                objects.push((object, noun));
            }
        }
        let marks = &world.scene().settings.intended;
        let target = |(object, noun)| Self {
            id: world.id(object).into(),
            place: playtest::bounds(world, object),
            is_marked: marks.iter().any(|mark| mark.kind == FindingKind::Unreached && mark.object == world.id(object)),
            noun,
        };
        objects.into_iter().map(target).collect()
    }

    /// Whether missing it would be reported.
    pub fn must_be_reached(&self) -> bool {
        self.noun.is_some() && !self.is_marked
    }
}

/// A finding for each obstacle that some of these are behind. What is marked as intended is kept apart from the rest.
pub(super) fn findings(world: &World, missed: Vec<&Target>, survey: &Survey, is_complete: bool) -> Vec<Finding> {
    let middle = |target: &Target| vector(target.place.center());
    let with_approach = |target| (target, survey.nearest_reached(middle(target)).unwrap_or(middle(target)));
    let missed = missed.into_iter().filter(|target| target.noun.is_some()).map(with_approach);
    let (marked, others): (Vec<_>, Vec<_>) = missed.partition(|(target, _)| target.is_marked);
    let places = [others, marked].into_iter().flat_map(|it| by_place(it, SAME_OBSTACLE * stride(world), |(_, at)| *at));
    let finding = |mut place: Vec<(&Target, _)>| {
        place.sort_by(|a, b| middle(a.0).distance(a.1).total_cmp(&middle(b.0).distance(b.1)));
        let (nearest, approach) = place[0];
        // An exit is the worst to miss, and must not be lost among the coins.
        place.sort_by_key(|(target, _)| target.noun != Some("exit"));
        let name = |(it, _): &(&Target, _)| {
            format!("the {} {:?} at {}", it.noun.unwrap_or_default(), it.id, shown(middle(it)))
        };
        let mut names: Vec<_> = place.iter().take(MAX_NAMED).map(name).collect();
        names.extend((place.len() > MAX_NAMED).then(|| format!("{} more", place.len() - MAX_NAMED)));
        let doubt =
            if is_complete { "There may be a way." } else { "The search reached its limit, and there may be a way." };
        let text =
            format!("Never reached {}. The player got as near as {}. {doubt}", names.join(", "), shown(approach));
        let objects = place.iter().map(|(target, _)| target.id.clone()).collect();
        Finding { objects, ..Finding::new(FindingKind::Unreached, world.scene_name(), middle(nearest), text) }
    };
    places.map(finding).collect()
}
