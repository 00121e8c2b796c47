//! Health, hazards and death.

mod comeback;
mod death;
mod falls;
mod hazard;
mod health;
mod safe_ground;
mod script_functions;

pub use hazard::{Hazard, HazardState};
pub use health::{Health, HealthState};

use crate::world::{EventType, Registry, Stage};

/// Something with health lost some.
pub static HURT: EventType = EventType::named("hurt")
    .with_callback("on_hurt(me, other)", "When it loses health. `other` is the cause, or `()` for a tile.");

/// Something died.
pub static DIED: EventType = EventType::named("died")
    .with_callback("on_death(me, other)", "When it dies. `other` is the cause, or `()` for a tile or a fall.");

/// A player came down on an enemy.
pub static STOMPED: EventType = EventType::named("stomped")
    .with_callback("on_stomp(me, other)", "On the enemy that the player `other` came down on.");

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Health>()
        .with::<Hazard>()
        .with_resource::<falls::LevelBottom>()
        .with_resource::<comeback::Fallen>()
        .with_resource::<safe_ground::SafeGround>()
        .with_event(&HURT)
        .with_event(&DIED)
        .with_event(&STOMPED)
        .with_event_listener(death::kill_the_crushed)
        .with_step(Stage::Contacts, falls::check_falls_and_hazard_tiles)
        .with_step(Stage::LeftScene, falls::forget_level_bottom)
        .with_step(Stage::AfterContacts, comeback::count_down)
        .with_step(Stage::AfterContacts, safe_ground::track)
        .with_step(Stage::SceneBuilt, comeback::revive_all)
        .with_step(Stage::LeftScene, safe_ground::forget)
        .with_step(Stage::Edited, falls::forget_level_bottom)
        .with_script_functions(script_functions::declare)
}
