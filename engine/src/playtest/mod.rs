//! A playthrough as a test: what happened in a run, what must happen, and whether it did.

mod checklist;
mod expect;
mod judge;
mod recorder;
mod replay;
mod verdict;

pub use checklist::{Checklist, Milestone, MilestonesMet};
pub use expect::{Expect, Tally};
pub use judge::{Judge, Ruling, Score};
pub use recorder::Recorder;
pub use replay::{Fault, Replay};
pub use verdict::{Failure, check};

use crate::{
    game::{
        danger::DIED,
        effects::COLLECTED,
        physics::{Collider, Rigidbody2D},
    },
    math::{PIXEL, Point, Rect},
    world::{Event, EventKind, Obj, World},
};

/// An object's collider, or without one a pixel at its position.
pub fn bounds(world: &World, object: Obj) -> Rect {
    let pixel = || Rect::new(world.transform(object).position, Point::splat(PIXEL));
    Collider::main(world, object).map_or_else(pixel, |collider| collider.rect(world))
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

/// The pickup that has been collected, if that is what an event tells of.
pub fn collected(event: &Event) -> Option<Obj> {
    event.object.filter(|_| matches!(&event.kind, EventKind::Custom(name) if &**name == COLLECTED))
}

/// The event of a player's death in the last tick.
pub fn death(world: &World) -> Option<&Event> {
    world.events().iter().find(|event| event.is(&DIED) && event.object.is_some_and(|object| world.is_player(object)))
}

/// What a test calls an object: its id, after `SCENE:` if it is not from the scene that the run began in.
fn label(world: &World, object: Obj, first_scene: &str) -> String {
    let (home, id) = (world.home(object), world.id(object));
    if home == first_scene { id.to_string() } else { format!("{home}:{id}") }
}
