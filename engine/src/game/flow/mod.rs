//! What the game is doing: playing, paused, frozen for a moment, waiting after a death, or about to change scene.

mod hit_stop;
mod releases;
mod script_functions;
mod slow_motion;
mod transition;

pub use slow_motion::{TimeScaleError, clock_speed};
pub use transition::{Arrival, TransitionStyle};
pub(crate) use transition::{Entrance, Reason, Transition};

use serde::Serialize;

use crate::world::{EventType, Obj, Pace, Registry, Resource, Stage, StateVisitor, World};

/// A player that died is back, with the state that it had.
pub static RESPAWNED: EventType = EventType::named("respawned");

/// What the game is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Mode {
    /// Everything runs.
    #[default]
    Playing,
    /// Frozen while the picture fades, for this many more ticks.
    FadingOut(u32),
    /// The death screen is up.
    Dead,
    /// Code has paused the game.
    Paused,
    /// The player has paused it.
    PauseMenu,
}

impl Mode {
    /// Whether only the objects that run `while_paused` go on.
    pub fn is_stopped(self) -> bool {
        matches!(self, Self::Dead | Self::Paused | Self::PauseMenu)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flow {
    pub mode: Mode,
    /// The change of scene that comes at the end of the tick, or of the fade.
    pub transition: Option<Transition>,
    pub hit_stop: Option<hit_stop::HitStop>,
    /// Whether the progress is to be saved at the end of this tick.
    pub is_save_due: bool,
}

impl Resource for Flow {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { mode, transition, hit_stop, is_save_due } = self;
        visitor.cosmetic(is_save_due);
        visitor.gameplay(&(mode, transition, hit_stop));
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<Flow>()
        .with_resource::<releases::HeldBefore>()
        .with_resource::<slow_motion::TimeScale>()
        .with_event(&RESPAWNED)
        .with_step(Stage::First, hit_stop::skip_frozen_tick)
        .with_step(Stage::Input, set_pace)
        .with_step(Stage::Last, releases::remember_held)
        .with_step(Stage::LeftScene, slow_motion::reset)
        .with_script_functions(script_functions::declare)
}

/// What the game is doing.
#[inline]
pub fn mode(world: &World) -> Mode {
    world.resource::<Flow>().mode
}

pub(crate) fn set_mode(world: &mut World, mode: Mode) {
    world.resource_mut::<Flow>().mode = mode;
}

/// Has the progress saved at the end of this tick, when all that happens in it has.
pub(crate) fn request_save(world: &mut World) {
    world.resource_mut::<Flow>().is_save_due = world.tick() > 0;
}

/// Whether a pause or the death screen leaves an object running, or neither is up.
pub fn keeps_running(world: &World, object: Obj) -> bool {
    !mode(world).is_stopped() || world.runs_while_paused(object)
}

fn set_pace(world: &mut World) {
    match mode(world) {
        Mode::Playing => {}
        Mode::FadingOut(ticks_left) => {
            set_mode(world, Mode::FadingOut(ticks_left.saturating_sub(1)));
            world.limit_pace(Pace::Frozen);
        }
        Mode::Dead => world.limit_pace(Pace::Paused),
        Mode::Paused | Mode::PauseMenu => {
            // A menu reads keys that the solver would otherwise leave out.
            world.note_unknown_read();
            world.limit_pace(Pace::Paused);
        }
    }
}

impl World {
    /// Whether the death screen is up.
    pub fn is_player_dead(&self) -> bool {
        mode(self) == Mode::Dead
    }

    /// Whether the game is paused, by its menu or by code.
    pub fn is_paused(&self) -> bool {
        matches!(mode(self), Mode::Paused | Mode::PauseMenu)
    }

    /// From the next tick, stops all but the objects that run `while_paused`.
    pub fn pause(&mut self) {
        let flow = self.resource::<Flow>();
        if flow.mode == Mode::Playing && flow.transition.is_none() {
            set_mode(self, Mode::Paused);
        }
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        if self.is_paused() {
            set_mode(self, Mode::Playing);
        }
    }
}
