//! Sounds, music and particles. They are part of the world, so that they rewind, but gameplay never reads them.

mod audio_source;
mod cue;
mod drawing;
mod emission;
mod particles;
mod released;
mod script_functions;
mod sounds;

pub use audio_source::{AudioSource, AudioState};
pub use cue::{Cue, Group, Loop, LoopSource};
pub use particles::{Particles, ParticlesState};
pub use sounds::{cues, loops};

pub(crate) use drawing::draw_released_particles;

use crate::{
    game::physics::touched,
    world::{Component, Event, EventKind, Handle, Obj, Phase, Registry, Stage, World},
};

/// The event of an object's becoming active, as sounds and particles name it.
const START: &str = "start";

/// The event of a player's entering an object's trigger, likewise.
const TOUCHED: &str = "touched";

/// The event that a pickup emits.
pub const COLLECTED: &str = "collected";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Particles>()
        .with::<AudioSource>()
        .with_resource::<sounds::Sounds>()
        .with_resource::<released::ReleasedParticles>()
        .with_step(Stage::First, sounds::begin_tick)
        .with_step(Stage::First, released::begin_tick)
        .with_step(Stage::LeftScene, sounds::forget_chosen_music)
        .with_step(Stage::LeftScene, released::drop_those_of_the_last_scene)
        .with_event_listener(answer_event)
        .with_script_functions(script_functions::declare)
}

/// The events that sounds and particles can answer, beside those that scripts and animation frames make up.
pub fn event_names(registry: &Registry) -> Vec<&'static str> {
    let declared = registry.events().iter().filter(|event| event.is_offered_to_effects).map(|event| event.name);
    [START].into_iter().chain(declared).chain([COLLECTED, TOUCHED, "trigger_enter", "trigger_exit"]).collect()
}

/// Plays the sounds and bursts that wait for an event. [`Component::on_event`] would not do, since an object that has
/// been destroyed hears of nothing, and a coin that is gone must still chime.
fn answer_event(world: &mut World, event: &Event) {
    let is_stay = event.kind == EventKind::Trigger(Phase::Stay);
    let Some(object) = event.object.filter(|object| !is_stay && world.is_readable(*object)) else { return };
    play_effects(world, object, event.kind.name());
    if touched(world, event).is_some() {
        play_effects(world, object, TOUCHED);
    }
}

fn play_effects(world: &mut World, object: Obj, event: &str) {
    for source in enabled_where(world, object, |source: &AudioSource| source.play_on == event) {
        AudioSource::play(world, source);
    }
    for emitter in enabled_where(world, object, |emitter: &Particles| emitter.burst_on == event) {
        Particles::burst(world, emitter);
    }
}

/// An object's enabled components of a type whose settings pass a test.
fn enabled_where<C: Component>(world: &World, object: Obj, test: impl Fn(&C) -> bool) -> Vec<Handle<C>> {
    world.all_on(object).filter(|handle| world.is_enabled(*handle) && test(world.settings(*handle))).collect()
}
