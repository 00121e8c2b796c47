//! Expectations as a list that a run ticks off. Tests and the solver share it, so they cannot disagree.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{Expect, bounds, collected, label, stands};
use crate::{
    game::{dialogue, physics::touched, scenes},
    math::{PIXEL, Point, Rect, point, vector},
    world::World,
};

/// How near counts as having reached a place, along x and y, in lengths of the player's longer side. A floor above
/// or below is another place, while a longer or shorter jump on to the same floor is not.
const NEAR: DVec2 = DVec2::new(2.0, 0.75);

/// One thing that must happen.
#[derive(Clone, Debug, PartialEq)]
pub enum Milestone {
    /// The player enters a trigger.
    Touch(String),
    /// An object is collected.
    Collect(String),
    /// The game goes on to a scene.
    Scene(String),
    /// The player stands near a place.
    Reach(DVec2),
    /// A variable has a value.
    Variable(String, serde_json::Value),
    /// A line with these words is said.
    Line(String),
}

/// Which milestones of a [`Checklist`] a run has met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MilestonesMet(SmallVec<[u64; 2]>);

impl MilestonesMet {
    /// How many have been met.
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

/// The milestones of an [`Expect`].
#[derive(Clone, Debug)]
pub struct Checklist {
    first_scene: String,
    last_scene: String,
    milestones: Vec<Milestone>,
}

impl Checklist {
    /// The list for a run that begins in a scene.
    pub fn new(expect: &Expect, first_scene: &str) -> Self {
        let milestones = (expect.collects.iter().cloned().map(Milestone::Collect))
            .chain(expect.touches.iter().cloned().map(Milestone::Touch))
            .chain(expect.variables.clone().into_iter().map(|(name, value)| Milestone::Variable(name, value)))
            .chain(expect.says.iter().cloned().map(Milestone::Line))
            .chain(expect.scenes.iter().cloned().map(Milestone::Scene))
            .chain(expect.passes.into_iter().chain(expect.reaches).map(|place| Milestone::Reach(place.into())));
        let last_scene = expect.scenes.last().map_or(first_scene, String::as_str).into();
        Self { first_scene: first_scene.into(), last_scene, milestones: milestones.collect() }
    }

    /// Nothing met.
    pub fn begin(&self) -> MilestonesMet {
        MilestonesMet(smallvec![0; self.milestones.len().div_ceil(64)])
    }

    /// Whether everything has been met.
    pub fn is_done(&self, progress: &MilestonesMet) -> bool {
        progress.count() == self.milestones.len()
    }

    /// What has not been met, with its place in the list.
    pub fn unmet(&self, progress: &MilestonesMet) -> impl Iterator<Item = (usize, &Milestone)> {
        self.milestones.iter().enumerate().filter(|(index, _)| !progress.has(*index))
    }

    /// Ticks off what the world's last tick has met.
    pub fn observe(&self, world: &World, progress: &mut MilestonesMet) {
        // Scenes and places must be met in order, so each is due only once those before it are met.
        let mut is_due = true;
        for (index, milestone) in self.milestones.iter().enumerate() {
            if progress.has(index) {
                continue;
            }
            let is_named = |object, wanted: &str| {
                wanted.ends_with(world.id(object)) && label(world, object, &self.first_scene) == wanted
            };
            let mut events = world.events().iter();
            let met = match milestone {
                Milestone::Touch(wanted) => {
                    events.any(|event| touched(world, event).is_some_and(|it| is_named(it, wanted)))
                }
                Milestone::Collect(wanted) => {
                    events.any(|event| collected(event).is_some_and(|it| is_named(it, wanted)))
                }
                Milestone::Variable(name, wanted) => world
                    .variable(name)
                    .is_ok_and(|now| crate::schema::same(&now.to_json().unwrap_or_default(), wanted)),
                Milestone::Line(wanted) => events.any(|event| dialogue::has_words(world, event, wanted)),
                Milestone::Scene(scene) => is_due && scenes::next_scene(world).unwrap_or(world.scene_name()) == scene,
                Milestone::Reach(place) => is_due && world.scene_name() == self.last_scene && is_near(world, *place),
            };
            is_due &= met || !matches!(milestone, Milestone::Scene(_) | Milestone::Reach(_));
            progress.0[index / 64] |= u64::from(met) << (index % 64);
        }
    }

    /// The scene and the id of an object that a milestone names.
    pub fn locate<'a>(&'a self, world: &World, label: &'a str) -> (&'a str, &'a str) {
        let elsewhere = label.split_once(':').filter(|(scene, _)| world.content().scene_names().any(|it| it == *scene));
        elsewhere.unwrap_or((&self.first_scene, label))
    }

    /// Where a milestone is to be met, if that is a place in the world's scene.
    pub fn place(&self, world: &World, milestone: &Milestone) -> Option<Rect> {
        match milestone {
            Milestone::Touch(label) | Milestone::Collect(label) => {
                let (scene, id) = self.locate(world, label);
                world.find_id(id).filter(|_| scene == world.scene_name()).map(|object| bounds(world, object))
            }
            Milestone::Reach(place) if world.scene_name() == self.last_scene => {
                Some(Rect::new(point(place.clamp_length_max(1e9)), Point::splat(PIXEL)))
            }
            _ => None,
        }
    }
}

pub(super) fn is_near(world: &World, place: DVec2) -> bool {
    world.player().is_some_and(|player| {
        let side = vector(bounds(world, player).size()).max_element().max(8.0);
        stands(world, player) && (vector(world.feet(player)) - place).abs().cmple(NEAR * side).all()
    })
}
