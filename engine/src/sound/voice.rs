//! One sound in the mix.
//!
//! A stream is decoded by the mixer itself as it needs frames, so it can neither run dry nor lag behind a seek. kira's
//! own streaming needs a thread for each sound, which the web does not have.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex, OnceLock},
};

use kira::{
    Decibels, Frame, Panning, Parameter, Tween, Value,
    info::Info,
    interpolate_frame,
    sound::{self, SoundData},
};

use super::source::Source;
use crate::{
    game::effects::Cue,
    media::{Sound, SoundError},
};

/// The most frames of a sound that go into one of the mix. It bounds the mixer's work at any pitch and sample rate.
const MAX_FRAMES_PER_OUTPUT: f64 = 64.0;

/// The frames around the place that is being played, of which the second is the one at or just before it.
type Window = [Option<Frame>; 4];

/// What the game and the mixer tell each other of a voice.
#[derive(Default)]
struct Shared {
    changes: Mutex<Changes>,
    /// Set when it is over, with the reason if that was before its end.
    outcome: OnceLock<Result<(), SoundError>>,
}

#[derive(Default)]
struct Changes {
    levels: Option<Levels>,
    fade_out: Option<Tween>,
}

#[derive(Clone, Copy, PartialEq)]
struct Levels {
    volume: Decibels,
    pitch: f64,
    pan: Panning,
}

impl Levels {
    fn of(cue: &Cue) -> Self {
        let volume = Decibels(((20.0 * libm::log10(cue.volume.min(4.0))) as f32).max(Decibels::SILENCE.0));
        Self { volume, pitch: cue.pitch, pan: Panning(cue.pan as f32) }
    }
}

/// The game's side of a voice.
pub(super) struct VoiceHandle {
    pub sound: Arc<Sound>,
    levels: Levels,
    shared: Arc<Shared>,
}

impl VoiceHandle {
    /// Glides to a cue's volume, pitch and pan.
    pub fn follow(&mut self, cue: &Cue) {
        let levels = Levels::of(cue);
        if std::mem::replace(&mut self.levels, levels) != levels
            && let Ok(mut changes) = self.shared.changes.lock()
        {
            changes.levels = Some(levels);
        }
    }

    pub fn stop(&self, fade_out: Tween) {
        if let Ok(mut changes) = self.shared.changes.lock() {
            changes.fade_out = Some(fade_out);
        }
    }

    /// How it has ended, if it has.
    pub fn outcome(&self) -> Option<&Result<(), SoundError>> {
        self.shared.outcome.get()
    }
}

/// The mixer's side of a voice.
pub(super) struct Voice {
    source: Source,
    window: Window,
    /// How far the place that is being played is past the window's second frame.
    offset: f64,
    volume: Parameter<Decibels>,
    pitch: Parameter<f64>,
    pan: Parameter<Panning>,
    fade: Parameter<Decibels>,
    is_stopping: bool,
    shared: Arc<Shared>,
}

impl Voice {
    pub fn new(mut source: Source, cue: &Cue, fade_in: Option<Tween>) -> Result<(Self, VoiceHandle), SoundError> {
        let (levels, shared) = (Levels::of(cue), Arc::<Shared>::default());
        let first_fade = if fade_in.is_some() { Decibels::SILENCE } else { Decibels::IDENTITY };
        let mut fade = Parameter::new(Value::Fixed(first_fade), first_fade);
        if let Some(tween) = fade_in {
            fade.set(Value::Fixed(Decibels::IDENTITY), tween);
        }
        let voice = Self {
            window: [None, source.next_frame()?, source.next_frame()?, source.next_frame()?],
            source,
            offset: 0.0,
            volume: Parameter::new(Value::Fixed(levels.volume), levels.volume),
            pitch: Parameter::new(Value::Fixed(levels.pitch), levels.pitch),
            pan: Parameter::new(Value::Fixed(levels.pan), levels.pan),
            fade,
            is_stopping: false,
            shared: shared.clone(),
        };
        Ok((voice, VoiceHandle { sound: cue.sound.clone(), levels, shared }))
    }

    /// Fills a stretch of the mix, each of whose frames lasts `dt`. Tells whether there is more to come.
    fn play(&mut self, out: &mut [Frame], dt: f64, info: &Info) -> Result<bool, SoundError> {
        let count = out.len() as f64;
        self.volume.update(dt * count, info);
        self.pitch.update(dt * count, info);
        self.pan.update(dt * count, info);
        if self.fade.update(dt * count, info) && self.is_stopping {
            return Ok(false);
        }
        for (index, frame) in out.iter_mut().enumerate() {
            let share = (index + 1) as f64 / count;
            let [before, current, next, after] = self.window.map(Option::unwrap_or_default);
            let gain = self.volume.interpolated_value(share).as_amplitude()
                * self.fade.interpolated_value(share).as_amplitude();
            let sample = interpolate_frame(before, current, next, after, self.offset as f32);
            *frame = (sample * gain).panned(self.pan.interpolated_value(share));
            let step = f64::from(self.source.sample_rate) * self.pitch.interpolated_value(share).abs() * dt;
            self.offset += step.min(MAX_FRAMES_PER_OUTPUT);
            while self.offset >= 1.0 {
                self.offset -= 1.0;
                let [_, current, next, after] = self.window;
                self.window = [current, next, after, if after.is_some() { self.source.next_frame()? } else { None }];
            }
        }
        Ok(self.window.iter().any(Option::is_some))
    }
}

impl sound::Sound for Voice {
    fn on_start_processing(&mut self) {
        // The mixer never waits for the game. What it misses now, it finds the next time.
        let Ok(mut changes) = self.shared.changes.try_lock() else { return };
        if let Some(levels) = changes.levels.take() {
            self.volume.set(Value::Fixed(levels.volume), Tween::default());
            self.pitch.set(Value::Fixed(levels.pitch), Tween::default());
            self.pan.set(Value::Fixed(levels.pan), Tween::default());
        }
        if let Some(tween) = changes.fade_out.take() {
            self.fade.set(Value::Fixed(Decibels::SILENCE), tween);
            self.is_stopping = true;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        out.fill(Frame::ZERO);
        if !self.finished() {
            match self.play(out, dt, info) {
                Ok(true) => {}
                ended => _ = self.shared.outcome.set(ended.map(drop)),
            }
        }
    }

    fn finished(&self) -> bool {
        self.shared.outcome.get().is_some()
    }
}

impl SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
