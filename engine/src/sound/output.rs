//! Where the mix goes.

use std::convert::Infallible;

use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
    track::MainTrackHandle,
};

use super::card::Card;

/// The frames in a second of a mix that is rendered to memory.
pub(super) const BUFFER_RATE: u32 = 48_000;

pub(super) enum Output {
    /// The sound card, which a project without sounds never opens.
    Unopened,
    Card(Box<AudioManager<Card>>),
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

    /// The sound card, which this opens, unless the mix goes to memory.
    pub fn card(&mut self) -> Option<&mut Card> {
        if matches!(self, Self::Unopened) {
            let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
            *self = Self::Card(Box::new(manager));
        }
        if let Self::Card(manager) = self { Some(manager.backend_mut()) } else { None }
    }

    /// What sounds are played on, unless no device is there to play them.
    pub fn track(&mut self) -> Option<&mut MainTrackHandle> {
        if self.card().is_some_and(|card| !card.is_connected()) {
            return None;
        }
        match self {
            Self::Card(manager) => Some(manager.main_track()),
            Self::Buffer(manager) => Some(manager.main_track()),
            Self::Unopened => None,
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
