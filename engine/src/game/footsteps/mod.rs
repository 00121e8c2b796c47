//! The sound of a player's steps on a tile's surface.

use glam::DVec2;

use crate::{
    game::{
        movement::{PlayerController, Pose},
        physics::Rigidbody2D,
    },
    world::{Handle, Pace, Registry, Stage, World},
};

/// The two feet differ a little in pitch, which keeps a walk from sounding like a machine.
const PITCHES: [f64; 2] = [0.95, 1.05];

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_step(Stage::AfterUpdate, |world| {
        if world.collision.has_surfaces() && world.pace() == Pace::Running {
            world.for_each_running(play_footstep);
        }
    })
}

/// Steps follow the game's clock, so that they need no state, which would make more states for the solver to search.
fn play_footstep(world: &mut World, controller: Handle<PlayerController>) {
    let Some(body) = world.enabled::<Rigidbody2D>(world.owner(controller)) else { return };
    let walks =
        matches!(world.state(controller).pose, Pose::WalkLeft | Pose::WalkRight | Pose::WalkUp | Pose::WalkDown);
    if !walks || world.state(body).velocity == DVec2::ZERO {
        return;
    }
    let Some(surface) = Rigidbody2D::underfoot(world, body).map(|underfoot| underfoot.surface) else { return };
    let ticks = u64::from(world.ticks(surface.step_time).max(1));
    if world.tick().is_multiple_of(ticks) {
        let (sound, volume) = (surface.footstep.clone(), surface.step_volume);
        world.play_sound(&sound, volume, PITCHES[(world.tick() / ticks % 2) as usize]);
    }
}
