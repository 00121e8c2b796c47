//! Colliders, bodies and triggers.
//!
//! `sweep` asks the world's collision index how far a box can go, and changes nothing. `course`, `step`, `motion` and
//! `pushing` move bodies by those answers.

mod any_collider;
mod body;
mod casting;
mod circle;
mod collider;
mod collisions;
mod contacts;
mod course;
mod ground;
mod impacts;
mod motion;
mod pushing;
mod query;
mod response;
mod script_functions;
mod separation;
mod step;
mod surface;
mod surroundings;
mod sweep;
mod triggers;
mod update;

pub use any_collider::Collider;
pub use body::{BodyState, Rigidbody2D};
pub use circle::CircleCollider2D;
pub use collider::{BoxCollider2D, ColliderState, Edge};
pub use collisions::COLLIDED;
pub use contacts::{colliders_of, is_mortal, touched, touches_hazard_tile, visitor_of, warn_if_no_trigger};
pub use impacts::speed as impact_speed;
pub use query::{Filter, Hit, Target};
pub use surface::Underfoot;

pub(crate) use body::Steering;
pub(crate) use motion::Mover;
pub(crate) use pushing::drive;

use crate::world::{EventType, Pace, Registry, Stage, World};

/// A player came down on something.
pub static LANDED: EventType = EventType::named("landed").with_callback("on_land(me)", "When a player lands.");

/// A body had no room to give way to a kinematic one.
pub static CRUSHED: EventType = EventType::named("crushed");

/// A body is too deep inside a solid to be moved out.
pub static STUCK: EventType = EventType::named("stuck");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<BoxCollider2D>()
        .with::<CircleCollider2D>()
        .with::<Rigidbody2D>()
        .with_resource::<impacts::Impacts>()
        .with_resource::<separation::Separation>()
        .with_resource::<collisions::Collisions>()
        .with_event(&COLLIDED)
        .with_event(&LANDED)
        .with_event(&CRUSHED)
        .with_event(&STUCK)
        .with_event_listener(impacts::note_delivery)
        .with_step(Stage::BeforeUpdate, surface::run_conveyors)
        .with_step(Stage::BeforeUpdate, separation::find_pushes)
        .with_step(Stage::AfterUpdate, after_moves)
        .with_step(Stage::Contacts, triggers::fire_triggers)
        .with_step(Stage::Last, impacts::forget)
        .with_step(Stage::AfterContacts, ground::find_if_solids_changed)
        .with_step(Stage::SceneBuilt, ground::find_for_all)
        .with_step(Stage::Edited, after_edit)
        .with_script_functions(script_functions::declare)
}

fn after_moves(world: &mut World) {
    separation::forget_pushes(world);
    if world.pace() == Pace::Running {
        ground::find_after_moves(world);
        collisions::report_collisions(world);
    }
}

fn after_edit(world: &mut World) {
    if world.is_playing() {
        world.for_each_running(Rigidbody2D::follow_project);
        ground::find_if_solids_changed(world);
    }
}
