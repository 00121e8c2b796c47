//! Circles that sense.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::BoxCollider2D;
use crate::{
    collision::Proxy,
    math::{LIMIT, Point, Rect, fixed, point},
    schema::Role,
    world::{Component, Handle, Reads, World},
};

/// A round trigger: it blocks nothing, and reports what enters, stays and leaves. It grows by the larger of its
/// object's two scales.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CircleCollider2D {
    /// How far it reaches from its middle.
    #[schemars(range(min = 0), extend("unit" = "px", "slider" = [0, 200]))]
    pub radius: f64,
    /// Where its middle is, from the object's position.
    #[schemars(extend("unit" = "px"))]
    pub offset: [f64; 2],
    /// The layer that it is on.
    #[schemars(extend("names_layers" = true))]
    pub layer: String,
    /// The layers that it does not sense.
    #[schemars(extend("names_layers" = true))]
    pub ignores: Vec<String>,
}

impl Default for CircleCollider2D {
    fn default() -> Self {
        Self { radius: 16.0, offset: [0.0; 2], layer: "default".into(), ignores: Vec::new() }
    }
}

impl CircleCollider2D {
    /// The square around the circle, in the world.
    pub fn rect(world: &World, me: Handle<Self>) -> Rect {
        let known = world.collision.proxy(world.collider_number(me.id()));
        known.map_or_else(|| world.settings(me).computed_rect(world, me), |proxy| proxy.rect)
    }

    fn computed_rect(&self, world: &World, me: Handle<Self>) -> Rect {
        let (frame, far) = (world.frame(world.owner(me)), DVec2::splat(2.0 * LIMIT));
        let middle = frame.position + point((DVec2::from(self.offset) * frame.scale).clamp(-far, far));
        let radius = Point::splat(fixed((self.radius * frame.scale.abs().max_element()).clamp(0.0, far.x)));
        Rect { min: middle - radius, max: middle + radius }
    }
}

impl Component for CircleCollider2D {
    type State = ();
    const NAME: &'static str = "CircleCollider2D";
    const HEARS_TRIGGERS: bool = false;
    const ROLE: Role = Role::COLLIDER;
    const READS_ASSETS: bool = false;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        let proxy = world.is_running(me).then(|| {
            let class = world.collision_class(world.owner(me), &self.layer, &self.ignores, true);
            let mut proxy = Proxy::new(self.computed_rect(world, me), world.owner(me), class, true, false);
            proxy.is_circle = true;
            proxy
        });
        world.collision.set_collider(world.collider_number(me.id()), proxy);
    }

    fn updates(&self, (): &()) -> bool {
        false
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn main_box(&self, world: &World, me: Handle<Self>) -> Option<(DVec2, DVec2)> {
        // A box or a picture says better where an object turns about than a circle that may be a hitbox beside it.
        let object = world.owner(me);
        let stands_for_it = world.enabled(object) == Some(me)
            && BoxCollider2D::main(world, object).is_none()
            && !world.has_role(object, Role::PICTURE);
        stands_for_it.then(|| (DVec2::from(self.offset) - self.radius, DVec2::splat(2.0 * self.radius)))
    }
}
