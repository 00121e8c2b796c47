//! Keeps the samples of the sounds that have been decoded.
//!
//! Music is decoded whole too. The web has no thread to stream it on, and kira's streaming decoder never returns
//! from a file that is shorter than it claims.

use std::{sync::Arc, thread::JoinHandle};

use kira::sound::static_sound::StaticSoundData;

use crate::{
    media::{Sound, SoundError},
    problem::Problem,
};

/// A file of more bytes is decoded on a thread of its own, where there are threads.
const QUICK_BYTES: usize = 64 << 10;

/// The size of the cache in frames, at 8 bytes each. A sound that is playing keeps its own samples alive.
const KEPT_FRAMES: usize = 16 << 20;

enum Samples {
    Decoding(JoinHandle<Result<StaticSoundData, SoundError>>),
    Ready(Box<StaticSoundData>),
    Damaged,
}

/// The sounds that have been asked for, by their id. The one asked for last is last.
#[derive(Default)]
pub(super) struct Library {
    entries: Vec<(u64, Samples)>,
    pub problems: Vec<Problem>,
}

impl Library {
    /// A sound's samples, unless it is damaged or still being decoded.
    pub fn samples(&mut self, sound: &Arc<Sound>) -> Option<StaticSoundData> {
        let known = self.entries.iter().position(|(id, _)| *id == sound.id).map(|at| self.entries.remove(at).1);
        let samples = match known {
            Some(Samples::Decoding(thread)) if thread.is_finished() => {
                self.finish_decoding(sound, thread.join().unwrap_or(Err(SoundError::Damaged)))
            }
            Some(samples) => samples,
            None if cfg!(target_arch = "wasm32") || sound.bytes.len() <= QUICK_BYTES => {
                self.finish_decoding(sound, sound.decode())
            }
            None => {
                let sound = sound.clone();
                Samples::Decoding(std::thread::spawn(move || sound.decode()))
            }
        };
        match &self.entries.push_mut((sound.id, samples)).1 {
            Samples::Ready(data) => Some(StaticSoundData::clone(data)),
            _ => None,
        }
    }

    /// Whether a sound's samples are on their way.
    pub fn is_decoding(&self, sound: &Sound) -> bool {
        self.entries.iter().any(|(id, samples)| *id == sound.id && matches!(samples, Samples::Decoding(_)))
    }

    fn finish_decoding(&mut self, sound: &Sound, decoded: Result<StaticSoundData, SoundError>) -> Samples {
        let frames = |samples: &Samples| if let Samples::Ready(data) = samples { data.frames.len() } else { 0 };
        let mut kept: usize = self.entries.iter().map(|(_, samples)| frames(samples)).sum();
        self.entries.retain(|(_, samples)| {
            let stays = kept <= KEPT_FRAMES || frames(samples) == 0;
            kept -= if stays { 0 } else { frames(samples) };
            stays
        });
        decoded.map(|data| Samples::Ready(Box::new(data))).unwrap_or_else(|cause| {
            self.problems.push(sound.unplayable(&cause));
            Samples::Damaged
        })
    }
}
