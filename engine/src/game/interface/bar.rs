//! The component that shows how full something is.

use super::widget::{enlist, number_in, widget};
use crate::{
    game::danger::Health,
    schema::Role,
    settings::Skin,
    world::{Component, Handle, Obj, World},
};

widget! {
    /// Shows how full something is, such as health. One that is taller than wide fills from the bottom.
    pub struct Bar {
        /// The variable that it shows.
        #[schemars(extend("format" = "variable"))]
        variable: String = String::new(),
        /// What it shows if it has no variable.
        value: f64 = 60.0,
        /// The value at which it is full.
        max: f64 = 100.0,
        /// A variable that holds that value instead.
        #[schemars(extend("format" = "variable"))]
        max_variable: String = String::new(),
        /// Shows the Health of the nearest object above it that has one, or else the player's.
        shows_health: bool = false,
        /// How its empty part is painted.
        #[schemars(extend("group" = "Look"))]
        track: Skin = Skin::default(),
        /// How its full part is painted.
        fill: Skin = Skin::default(),
    }
}

impl Bar {
    /// How full the bar of this object is, from 0 to 1.
    pub fn share(&self, world: &World, object: Obj) -> f64 {
        let share = if self.shows_health {
            let health = world.lineage(object).chain(world.player()).find_map(|owner| world.get::<Health>(owner));
            match health {
                Some(health) if world.is_playing() => world.state(health).current / world.settings(health).max,
                _ => f64::from(!world.is_playing()),
            }
        } else {
            let value = number_in(world, &self.variable).unwrap_or(self.value);
            value / number_in(world, &self.max_variable).unwrap_or(self.max)
        };
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }
}

impl Component for Bar {
    type State = ();
    const NAME: &'static str = "Bar";
    const ROLE: Role = Role::COSMETIC;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
    }

    fn updates(&self, (): &()) -> bool {
        false
    }
}
