//! Particles that have left their emitter, and the clock that all particles go by.

use std::sync::Arc;

use super::emission::{Births, Emission};
use crate::{
    game::flow::{self, Mode},
    world::{Resource, StateVisitor, World},
};

/// The most emissions that are kept. Past it the oldest go.
const MAX_EMISSIONS: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct ReleasedParticles {
    /// The seconds that have passed for particles.
    clock: f64,
    /// How many of them passed in the last tick.
    last_step: f64,
    /// The scene that the emissions are in.
    scene: Option<Arc<str>>,
    pub emissions: Arc<Vec<Emission>>,
}

impl Resource for ReleasedParticles {
    const IS_SHARED: bool = false;

    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { clock, last_step, scene: _, emissions } = self;
        visitor.cosmetic(&(clock, last_step, emissions));
    }
}

/// The seconds that have passed for particles.
pub(super) fn particle_clock(world: &World) -> f64 {
    world.resource::<ReleasedParticles>().clock
}

/// The same as it was `1 - blend` of a tick ago.
pub(super) fn blended_particle_clock(world: &World, blend: f64) -> f64 {
    let particles = world.resource::<ReleasedParticles>();
    particles.clock - particles.last_step * (1.0 - blend)
}

pub(super) fn begin_tick(world: &mut World) {
    if world.is_watching_reads() {
        return;
    }
    let step = if flow::mode(world) == Mode::PauseMenu { 0.0 } else { world.dt() };
    let particles = world.resource_mut::<ReleasedParticles>();
    // Frames are drawn between the last tick and this one, so what was there then is still needed.
    let before = particles.clock;
    (particles.clock, particles.last_step) = (before + step, step);
    if particles.emissions.iter().any(|emission| emission.is_over(before)) {
        Arc::make_mut(&mut particles.emissions).retain(|emission| !emission.is_over(before));
    }
}

/// After a death the same room is built again, and the burst that marked it must still be seen.
pub(super) fn drop_those_of_the_last_scene(world: &mut World) {
    let scene = Some(world.scene_name().into());
    let particles = world.resource_mut::<ReleasedParticles>();
    let is_same_scene = particles.scene == scene;
    particles.scene = scene;
    Arc::make_mut(&mut particles.emissions).retain(|it| is_same_scene && matches!(it.births, Births::Burst { .. }));
}

/// Takes over particles from their emitter. The solver's worlds, which nobody sees, keep none.
pub(super) fn release(world: &mut World, emission: Emission) {
    if !world.is_watching_reads() && !emission.is_over(particle_clock(world)) {
        let emissions = Arc::make_mut(&mut world.resource_mut::<ReleasedParticles>().emissions);
        if emissions.len() == MAX_EMISSIONS {
            emissions.drain(..MAX_EMISSIONS / 8);
        }
        emissions.push(emission);
    }
}
