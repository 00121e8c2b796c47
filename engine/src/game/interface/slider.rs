//! The component with which the player chooses a number.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    CHANGED,
    widget::{call_function, enlist, number_in, review_function, store_in, widget},
};
use crate::{
    content::Assets,
    settings::Skin,
    value::Value,
    world::{Component, Handle, World},
};

/// How many presses of a key take a slider that has no `step` from one end to the other.
const KEY_STEPS: f64 = 20.0;

/// Volumes are kept to the nearest hundredth, so one may be this far from what was set.
const VOLUME_ROUNDING: f64 = 0.005;

/// One of the player's volumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VolumeGroup {
    /// Everything.
    Master,
    /// The music.
    Music,
    /// The sound effects.
    Effects,
}

impl VolumeGroup {
    fn name(self) -> &'static str {
        match self {
            Self::Master => "master",
            Self::Music => "music",
            Self::Effects => "effects",
        }
    }
}

widget! {
    /// Lets the player choose a number, by dragging or with `left` and `right`.
    pub struct Slider {
        /// The variable that it shows and sets.
        #[schemars(extend("format" = "variable"))]
        variable: String = String::new(),
        /// One of the player's volumes to show and set instead, from silence at `min` to full at `max`.
        volume: Option<VolumeGroup> = None,
        /// The value at its left end.
        min: f64 = 0.0,
        /// The value at its right end.
        max: f64 = 100.0,
        /// The distance between the values that it stops at. With 0 it stops anywhere.
        #[schemars(range(min = 0))]
        step: f64 = 5.0,
        /// A function to call with `(me, value)` when it moves, in the nearest script on it or above it.
        function: String = String::new(),
        /// Whether keys and pads control it, while players stand still. Switch this off for a slider of the HUD.
        takes_keys: bool = true,
        /// How its empty part is painted.
        #[schemars(extend("group" = "Look"))]
        track: Skin = Skin::default(),
        /// How its full part is painted.
        fill: Skin = Skin::default(),
    }
}

/// A slider in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SliderState {
    /// Where the player has put it, if it is bound to nothing.
    pub value: Option<f64>,
}

impl Slider {
    /// The number that it stands at.
    pub fn value(&self, world: &World, me: Handle<Self>) -> f64 {
        let volume = self.volume.map(|group| self.value_at(world.options().volume(group.name())));
        volume.or(number_in(world, &self.variable)).or(world.state(me).value).unwrap_or(self.min)
    }

    pub(super) fn value_at(&self, share: f64) -> f64 {
        self.min + share * (self.max - self.min)
    }

    /// How far along it a value lies, from 0 to 1.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        let share = (value - self.min) / (self.max - self.min);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// How far a value can be from the one that it stands at, and yet change nothing.
    fn tolerance(&self) -> f64 {
        if self.volume.is_some() { VOLUME_ROUNDING * (self.max - self.min).abs() } else { 0.0 }
    }

    /// The first stop beside a value, which may lie between two: to the right for a direction of 1, and left for -1.
    pub(super) fn next_stop(&self, value: f64, direction: f64) -> f64 {
        let range = self.max - self.min;
        if self.step <= 0.0 {
            return value + direction * range / KEY_STEPS;
        }
        let step = direction * self.step.copysign(range);
        // The nudge keeps 0.3 from counting as less than three steps of 0.1.
        let passed = ((value - self.min) / step + self.tolerance() / self.step + 1e-6).floor();
        self.min + (passed + 1.0) * step
    }

    /// Moves it to the stop that is nearest to a value. Tells whether that is another than it was at.
    pub(super) fn slide_to(&self, world: &mut World, me: Handle<Self>, wanted: f64) -> bool {
        let steps = (wanted - self.min) / self.step;
        let is_at_stop = steps.is_finite() && self.share_of(wanted) < 1.0;
        let stop = if is_at_stop { self.min + steps.round() * self.step } else { wanted };
        let tidy = |value: f64| (value * 1e9).round() / 1e9;
        // Three steps of 0.1 are to give 0.3.
        let value = tidy(self.value_at(self.share_of(stop)));
        if !value.is_finite() || (value - tidy(self.value(world, me))).abs() <= self.tolerance() {
            return false;
        }
        let object = world.owner(me);
        let is_whole = [self.min, self.step, value].iter().all(|number| number.fract() == 0.0) && self.step > 0.0;
        let number = if is_whole { Value::Int(value as i64) } else { Value::Float(value) };
        match self.volume {
            Some(group) => world.change_options(|options| _ = options.set_volume(group.name(), self.share_of(value))),
            None if self.variable.is_empty() => world.state_mut(me).value = Some(value),
            None => store_in(world, object, &self.variable, number.clone()),
        }
        world.emit(&CHANGED, object, None);
        call_function(world, object, &self.function, &[number]);
        true
    }
}

impl Component for Slider {
    type State = SliderState;
    const NAME: &'static str = "Slider";
    const NAMES_FUNCTIONS: bool = true;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        review_function(assets, "function", &self.function).into_iter().collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
    }

    fn updates(&self, _: &SliderState) -> bool {
        false
    }
}
