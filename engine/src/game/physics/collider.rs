//! Boxes that block or sense.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    collision::Proxy,
    math::{Anchor, LIMIT, Rect, X, Y, point, vector},
    schema::Role,
    world::{Component, Handle, Obj, Reads, World},
};

/// A box that blocks bodies, or as a trigger reports what overlaps it. It scales with its object and never turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BoxCollider2D {
    /// Its width and height. Unset, they are measured from the sprite once, at the start.
    #[schemars(inner(range(min = 0)), extend("unit" = "px"))]
    pub size: Option<[f64; 2]>,
    /// Where its anchor is, from the object's position.
    #[schemars(extend("unit" = "px"))]
    pub offset: [f64; 2],
    /// The point of the box that sits at the offset.
    pub anchor: Anchor,
    /// Blocks nothing, and reports what enters, stays and leaves.
    pub is_trigger: bool,
    /// Stops only bodies that land on it from above.
    pub one_way: bool,
    /// The layer that it is on.
    #[schemars(extend("names_layers" = true))]
    pub layer: String,
    /// The layers that it neither blocks nor senses.
    #[schemars(extend("names_layers" = true))]
    pub ignores: Vec<String>,
    /// Hides what is behind it from lights.
    pub casts_shadow: bool,
}

impl Default for BoxCollider2D {
    fn default() -> Self {
        Self {
            size: None,
            offset: [0.0; 2],
            anchor: Anchor::TopLeft,
            is_trigger: false,
            one_way: false,
            layer: "default".into(),
            ignores: Vec::new(),
            casts_shadow: false,
        }
    }
}

/// A collider in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ColliderState {
    /// The size that was taken from the sprite.
    pub measured: Option<DVec2>,
}

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl BoxCollider2D {
    /// The collider that stands for an object: its first solid one, or else its first.
    #[inline]
    pub fn main(world: &World, object: Obj) -> Option<Handle<Self>> {
        let mut first = None;
        for collider in world.all_on::<Self>(object) {
            if world.is_enabled(collider) && !world.settings(collider).is_trigger {
                return Some(collider);
            } else if first.is_none() && world.is_enabled(collider) {
                first = Some(collider);
            }
        }
        first
    }

    /// The top-left corner and size, in the object's own pixels.
    pub fn local_box(world: &World, me: Handle<Self>) -> (DVec2, DVec2) {
        let settings = world.settings(me);
        let size = settings.size.map(DVec2::from).or(world.state(me).measured).unwrap_or_default();
        (DVec2::from(settings.offset) - settings.anchor.share() * size, size)
    }

    /// Where the box is in the world.
    #[inline]
    pub fn rect(world: &World, me: Handle<Self>) -> Rect {
        world
            .collision
            .proxy(world.collider_number(me.id()))
            .map_or_else(|| Self::computed_rect(world, me), |proxy| proxy.rect)
    }

    fn computed_rect(world: &World, me: Handle<Self>) -> Rect {
        let object = world.owner(me);
        // A hitbox turns with its owner. A solid does not, since turning would put it into a wall.
        let frame = if world.settings(me).is_trigger { world.frame(object) } else { world.transform(object) };
        let scaled =
            |local: DVec2| point((local * frame.scale).clamp(DVec2::splat(-4.0 * LIMIT), DVec2::splat(4.0 * LIMIT)));
        let (corner, size) = Self::local_box(world, me);
        let corner = frame.position + scaled(corner);
        Rect::spanning(corner, corner + scaled(size))
    }

    /// Moves the collider's object so that one edge lies exactly on a coordinate.
    pub fn snap_edge(world: &mut World, me: Handle<Self>, edge: Edge, coordinate: f64) {
        let (object, rect) = (world.owner(me), Self::rect(world, me));
        let axis = if matches!(edge, Edge::Left | Edge::Right) { X } else { Y };
        let side = if matches!(edge, Edge::Left | Edge::Top) { rect.min } else { rect.max };
        let mut position = world.position(object);
        position[axis] = coordinate + vector(world.transform(object).position - side)[axis];
        world.set_position(object, position);
    }
}

impl Component for BoxCollider2D {
    type State = ColliderState;
    const NAME: &'static str = "BoxCollider2D";
    const HEARS_TRIGGERS: bool = false;
    const ROLE: Role = Role::COLLIDER;
    const READS_ASSETS: bool = false;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        if self.size.is_none() && (world.state(me).measured.is_none() || !world.is_playing()) {
            world.state_mut(me).measured = world.main_box(object, Role::PICTURE).map(|(_, size)| size);
        }
        let proxy = world.is_running(me).then(|| {
            let class = world.collision_class(object, &self.layer, &self.ignores, self.is_trigger);
            Proxy::new(Self::computed_rect(world, me), object, class, self.is_trigger, self.one_way)
        });
        world.collision.set_collider(world.collider_number(me.id()), proxy);
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        if self.size.is_none() && world.state(me).measured.is_none() {
            world.warn_about(
                world.owner(me),
                Self::NAME,
                "has a collider with no size, and no sprite to measure one from",
            );
        }
    }

    fn updates(&self, _: &ColliderState) -> bool {
        false
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn main_box(&self, world: &World, me: Handle<Self>) -> Option<(DVec2, DVec2)> {
        (Self::main(world, world.owner(me)) == Some(me)).then(|| Self::local_box(world, me))
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, _: &Self) {
        world.state_mut(me).measured = None;
    }
}
