//! What must happen in a test, and how that is taken from a run.

use std::fmt;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{checklist::is_near, collected, death, label, stands};
use crate::{
    game::{
        physics::touched,
        scenes::{self, SceneExit},
    },
    math::vector,
    world::World,
};

/// A run that stops this soon after entering a scene expects only that scene, and no place in it.
const ARRIVAL_SECS: f64 = 2.0;

/// What must happen in a run. It names no ticks and no exact places, so a route that shifts still passes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    /// The triggers that the player must enter, by id. One in a later scene is `SCENE:ID`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub touches: Vec<String>,
    /// The objects that must emit `collected`, named in the same way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub collects: Vec<String>,
    /// The scenes that the game must go on to, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<String>,
    /// A place in the last scene that the player must stand near before [`Self::reaches`] counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes: Option<[f64; 2]>,
    /// A place in the last scene that the player must come to stand near.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reaches: Option<[f64; 2]>,
    /// The values that the game's variables must come to have.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub variables: serde_json::Map<String, serde_json::Value>,
    /// The lines that must be said, each whole or in part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub says: Vec<String>,
    /// The most times that the player may die.
    #[serde(deserialize_with = "whole")]
    pub deaths: u32,
}

/// Some programs write every number with a point.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let refusal = || D::Error::custom(format!("expected a whole number from 0, found {number}"));
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u32).ok_or_else(refusal)
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (count, what) in
            [(self.touches.len(), "trigger"), (self.collects.len(), "pickup"), (self.says.len(), "line")]
        {
            if count > 0 {
                write!(f, "{count} {what}{}, ", if count == 1 { "" } else { "s" })?;
            }
        }
        if let Some(scene) = self.scenes.last() {
            write!(f, "the scene {scene:?}, ")?;
        }
        if let Some([x, y]) = self.reaches {
            write!(f, "standing near ({x}, {y}), ")?;
        }
        for (name, value) in &self.variables {
            write!(f, "{name} = {value}, ")?;
        }
        match self.deaths {
            0 => f.write_str("no death"),
            1 => f.write_str("at most 1 death"),
            count => write!(f, "at most {count} deaths"),
        }
    }
}

/// Notes what happens in a run, tick by tick.
#[derive(Clone, Debug)]
pub struct Tally {
    first_scene: String,
    happened: Expect,
    /// For how long the run has been in its last scene.
    stay_secs: f64,
    /// The first place that the player stood on there, and the one furthest from that.
    span: Option<[DVec2; 2]>,
    /// Whether the player went away from that first place and is now back near it.
    has_come_back: bool,
}

impl Tally {
    /// Begins with a world at tick 0.
    pub fn new(world: &World) -> Self {
        Self {
            first_scene: world.scene_name().into(),
            happened: Expect::default(),
            stay_secs: 0.0,
            span: None,
            has_come_back: false,
        }
    }

    /// Takes in the tick that the world has just run.
    pub fn observe(&mut self, world: &World) {
        let happened = &mut self.happened;
        for event in world.events() {
            let exit = touched(world, event).filter(|trigger| world.get::<SceneExit>(*trigger).is_some());
            for (list, object) in [(&mut happened.touches, exit), (&mut happened.collects, collected(event))] {
                let label = object.map(|object| label(world, object, &self.first_scene));
                list.extend(label.filter(|label| !list.contains(label)));
            }
        }
        happened.deaths += u32::from(death(world).is_some());
        self.stay_secs += world.dt();
        let scene = scenes::next_scene(world).unwrap_or(world.scene_name());
        if scene != happened.scenes.last().unwrap_or(&self.first_scene) {
            happened.scenes.push(scene.into());
            happened.reaches = None;
            self.stay_secs = 0.0;
            self.span = None;
            self.has_come_back = false;
        }
        let is_playing = scenes::next_scene(world).is_none() && !world.is_player_dead();
        if let Some(player) = world.player().filter(|player| is_playing && stands(world, *player)) {
            let feet = vector(world.feet(player)).round();
            happened.reaches = Some(feet.into());
            let [first, furthest] = self.span.get_or_insert([feet; 2]);
            *furthest = if feet.distance(*first) > furthest.distance(*first) { feet } else { *furthest };
            self.has_come_back = is_near(world, *first) && !is_near(world, *furthest);
        }
    }

    /// What a test of this run expects: its exits and pickups, no more deaths, and unless it ended by leaving a
    /// scene, the last place that the player stood on.
    pub fn expect(&self) -> Expect {
        let just_arrived = !self.happened.scenes.is_empty() && self.stay_secs <= ARRIVAL_SECS;
        // Otherwise a player that could not move at all would pass the test of a round trip.
        let passes = self.span.filter(|_| self.has_come_back && !just_arrived).map(|[_, furthest]| furthest.into());
        Expect { passes, reaches: self.happened.reaches.filter(|_| !just_arrived), ..self.happened.clone() }
    }
}
