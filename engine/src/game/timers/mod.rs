//! Timers and tweens. They run in Rust, so a script that uses them costs next to nothing meanwhile.

mod script_functions;
mod timer;
mod tween;

pub use tween::{easing_names, tween_property_names};

use crate::{
    game::shaders::ShaderValueError,
    value::Value,
    world::{EventType, Registry, Stage, WorldError},
};

/// A timer has run out. Its value is the timer's name.
pub static TIMER: EventType = EventType { is_offered_to_effects: false, ..EventType::named("timer") };

/// A tween has ended. Its value is the name of the property.
pub static TWEEN_FINISHED: EventType = EventType {
    is_offered_to_effects: false,
    ..EventType::named("tween_finished")
        .with_callback("on_tween_finished(me, property)", "When a tween has reached its value.")
};

/// A timer or a tween cannot be started.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum TimerError {
    #[error("expected a time from 0 seconds, found {0}")]
    InvalidTime(f64),
    #[error("a game can have at most {0} timers and tweens at one time")]
    TooMany(usize),
    #[error("expected one of the easings {0}")]
    UnknownEasing(String),
    #[error("{name:?} cannot be tweened{hint}")]
    UnknownProperty { name: String, hint: String },
    #[error("{name} is {value:?}, which cannot be tweened")]
    NotTweenable { name: String, value: Value },
    #[error("{0}")]
    WrongTarget(String),
    #[error("{0:?} has no sprite or text")]
    NoPicture(String),
    #[error(transparent)]
    Field(#[from] WorldError),
    #[error(transparent)]
    Shader(#[from] ShaderValueError),
}

impl From<TimerError> for ledge_script::Error {
    fn from(error: TimerError) -> Self {
        error.to_string().into()
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<timer::Timers>()
        .with_event(&TIMER)
        .with_event(&TWEEN_FINISHED)
        .with_step(Stage::BeforeUpdate, timer::advance_timers)
        .with_step(Stage::LeftScene, timer::drop_those_of_destroyed_objects)
        .with_script_functions(script_functions::declare)
}
