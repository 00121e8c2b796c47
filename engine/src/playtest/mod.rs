//! A playthrough as a test: what happened in a run, what must happen, and whether it did.

mod checklist;
mod expect;
mod recorder;
mod verdict;

pub use checklist::{Checklist, Milestone, Progress};
pub use expect::{Expect, Tally};
pub use recorder::Recorder;
pub use verdict::{Failure, check};

use crate::{
    Event, EventKind, Obj, World,
    components::{BoxCollider2D, PlayerController, Rigidbody2D},
    math::{PIXEL, Point, Rect},
    world::Phase,
};

/// The event that a pickup emits.
pub const COLLECTED: &str = "collected";

/// The first object that has a running PlayerController.
pub fn player(world: &World) -> Option<Obj> {
    world.first::<PlayerController>().map(|controller| world.owner(controller))
}

/// An object's collider, or without one a pixel at its position.
pub fn bounds(world: &World, object: Obj) -> Rect {
    let pixel = || Rect::new(world.transform(object).position, Point::splat(PIXEL));
    BoxCollider2D::main(world, object).map_or_else(pixel, |collider| BoxCollider2D::rect(world, collider))
}

/// The shortest way between two boxes, in pixels.
pub fn distance(a: Rect, b: Rect) -> f64 {
    crate::math::vector((a.min - b.max).max(b.min - a.max).max(Point::ZERO)).length()
}

/// Whether an object is on the ground, or needs none.
pub fn stands(world: &World, object: Obj) -> bool {
    let body = world.enabled::<Rigidbody2D>(object).map(|body| world.state(body));
    body.is_none_or(|body| body.grounded || body.top_down)
}

/// Whether an object is a player, or a solid part of one.
fn is_player(world: &World, object: Obj) -> bool {
    let is_solid = || BoxCollider2D::main(world, object).is_some_and(|own| !world.settings(own).is_trigger);
    let carrier = || Rigidbody2D::carrying(world, object).filter(|_| is_solid()).map(|body| world.owner(body));
    let controlled = |object| world.get::<PlayerController>(object).is_some();
    controlled(object) || carrier().is_some_and(controlled)
}

/// The trigger that a player has entered, if that is what an event tells of.
pub fn touched(world: &World, event: &Event) -> Option<Obj> {
    event.object.filter(|_| {
        event.kind == EventKind::Trigger(Phase::Enter) && event.other.is_some_and(|other| is_player(world, other))
    })
}

/// The pickup that has been collected, if that is what an event tells of.
pub fn collected(event: &Event) -> Option<Obj> {
    event.object.filter(|_| matches!(&event.kind, EventKind::Custom(name) if &**name == COLLECTED))
}

/// The event of a player's death in the last tick.
pub fn death(world: &World) -> Option<&Event> {
    let is_players = |object| world.get::<PlayerController>(object).is_some();
    world.events().iter().find(|event| event.kind == EventKind::Died && event.object.is_some_and(is_players))
}

/// What a test calls an object: its id, after `SCENE:` if it is not from the scene that the run began in.
fn label(world: &World, object: Obj, first_scene: &str) -> String {
    let (home, id) = (&world.info(object).home, world.id(object));
    if **home == *first_scene { id.into() } else { format!("{home}:{id}") }
}
