//! A collider of either shape.

use super::{BoxCollider2D, CircleCollider2D};
use crate::{
    content::ComponentTemplate,
    math::{Point, Rect, RoundedRect},
    world::{ComponentId, Handle, Obj, World},
};

/// Names a box or a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collider {
    /// A box.
    Box(Handle<BoxCollider2D>),
    /// A circle.
    Circle(Handle<CircleCollider2D>),
}

impl Collider {
    /// The collider that a component is, if it is one.
    #[inline]
    pub fn from_id(world: &World, id: ComponentId) -> Option<Self> {
        world.handle(id).map(Self::Box).or_else(|| world.handle(id).map(Self::Circle))
    }

    /// The collider with a number in the collision index.
    #[inline]
    pub(super) fn numbered(world: &World, number: u32) -> Self {
        Self::from_id(world, world.numbered_collider(number)).expect("only boxes and circles are in the index")
    }

    /// An object's colliders, its boxes first.
    pub fn all_on(world: &World, object: Obj) -> impl Iterator<Item = Self> {
        world.all_on(object).map(Self::Box).chain(world.all_on(object).map(Self::Circle))
    }

    /// Every running collider, in no particular order.
    pub fn running(world: &World) -> impl Iterator<Item = Self> {
        world.running().map(Self::Box).chain(world.running().map(Self::Circle))
    }

    /// The collider that stands for an object: its first solid box, or else its first box, or else its first circle.
    #[inline]
    pub fn main(world: &World, object: Obj) -> Option<Self> {
        BoxCollider2D::main(world, object).map(Self::Box).or_else(|| world.enabled(object).map(Self::Circle))
    }

    /// The same component, without its type.
    #[inline]
    pub fn id(self) -> ComponentId {
        match self {
            Self::Box(it) => it.id(),
            Self::Circle(it) => it.id(),
        }
    }

    /// The object that it is on.
    pub fn owner(self, world: &World) -> Obj {
        match self {
            Self::Box(it) => world.owner(it),
            Self::Circle(it) => world.owner(it),
        }
    }

    /// What edits call it.
    pub fn key(self, world: &World) -> &str {
        match self {
            Self::Box(it) => world.key(it),
            Self::Circle(it) => world.key(it),
        }
    }

    /// The layer that it is on.
    pub fn layer(self, world: &World) -> &str {
        match self {
            Self::Box(it) => &world.settings(it).layer,
            Self::Circle(it) => &world.settings(it).layer,
        }
    }

    /// The box around it, in the world.
    #[inline]
    pub fn rect(self, world: &World) -> Rect {
        match self {
            Self::Box(it) => BoxCollider2D::rect(world, it),
            Self::Circle(it) => CircleCollider2D::rect(world, it),
        }
    }

    /// Its shape in the world.
    pub fn shape(self, world: &World) -> RoundedRect {
        match self {
            Self::Box(_) => self.rect(world).into(),
            Self::Circle(_) => RoundedRect::circle_in(self.rect(world)),
        }
    }

    /// Whether a component of a scene's file is a trigger.
    pub fn is_trigger_template(component: &ComponentTemplate) -> bool {
        component.settings::<CircleCollider2D>().is_some()
            || component.settings::<BoxCollider2D>().is_some_and(|it| it.is_trigger)
    }

    /// Whether it blocks nothing, and reports what overlaps it.
    pub fn is_trigger(self, world: &World) -> bool {
        !matches!(self, Self::Box(it) if !world.settings(it).is_trigger)
    }

    /// Whether it stops only feet that come from above.
    pub fn is_one_way(self, world: &World) -> bool {
        matches!(self, Self::Box(it) if world.settings(it).one_way)
    }
}

impl World {
    /// The number in the collision index of the collider that stands for an object.
    #[inline]
    pub(crate) fn main_collider_number(&self, object: Obj) -> Option<u32> {
        self.lone_collider(object).or_else(|| Some(self.collider_number(Collider::main(self, object)?.id())))
    }

    /// The middle of the bottom of an object's collider, or else its position.
    pub fn feet(&self, object: Obj) -> Point {
        Collider::main(self, object).map_or(self.transform(object).position, |collider| collider.rect(self).feet())
    }

    /// The middle of an object's collider, or else its position.
    #[inline]
    pub fn center(&self, object: Obj) -> Point {
        let collider = Collider::main(self, object).or_else(|| Collider::all_on(self, object).next());
        collider.map_or(self.transform(object).position, |collider| collider.rect(self).center())
    }
}
