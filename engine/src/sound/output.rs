//! Where the mix goes.

use std::convert::Infallible;

use kira::{
    AudioManager, AudioManagerSettings, DefaultBackend,
    backend::{Backend, Renderer},
    track::MainTrackHandle,
};

/// The frames in a second of a mix that is rendered to memory.
pub(super) const BUFFER_RATE: u32 = 48_000;

pub(super) enum Output {
    /// The sound card, which a project without sounds never opens.
    Unopened,
    Missing,
    Card(Box<AudioManager<DefaultBackend>>),
    Buffer(Box<AudioManager<OnDemand>>),
}

/// A backend that mixes only when it is asked to.
pub(super) struct OnDemand(Option<Renderer>);

impl Backend for OnDemand {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), BUFFER_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Output {
    pub fn buffer() -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        Self::Buffer(Box::new(manager))
    }

    /// What sounds are played on, unless there is no sound card.
    pub fn track(&mut self) -> Option<&mut MainTrackHandle> {
        if matches!(self, Self::Unopened) {
            let card = AudioManager::new(AudioManagerSettings::default());
            *self = card.map_or(Self::Missing, |manager| Self::Card(Box::new(manager)));
        }
        match self {
            Self::Card(manager) => Some(manager.main_track()),
            Self::Buffer(manager) => Some(manager.main_track()),
            Self::Unopened | Self::Missing => None,
        }
    }

    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        if let Self::Buffer(manager) = self
            && let Some(renderer) = &mut manager.backend_mut().0
        {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}
