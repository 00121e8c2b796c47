//! Decodes sounds and keeps their samples.
//!
//! Music is decoded whole too. The web has no thread to stream it on, and kira's streaming decoder never returns
//! from a file that is shorter than it claims.

use std::{io::Cursor, sync::Arc, thread::JoinHandle};

use kira::sound::static_sound::StaticSoundData;

use crate::{content::Sound, project::Problem};

/// A file of more bytes is decoded on a thread of its own, where there are threads.
const QUICK_BYTES: usize = 64 << 10;

/// The frames that are kept of sounds which have been heard, at 8 bytes each. Those that are playing stay anyway.
const KEPT_FRAMES: usize = 16 << 20;

impl Sound {
    /// The most frames in a sound: 20 minutes at 48 kHz.
    #[cfg(not(target_arch = "wasm32"))]
    const MOST_FRAMES: usize = 20 * 60 * 48_000;

    /// How long it lasts by its header, or why it cannot be played.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn seconds(&self) -> Result<f64, String> {
        let header = kira::sound::streaming::StreamingSoundData::from_cursor(Cursor::new(self.bytes.clone()));
        let header = header.map_err(|error| error.to_string())?;
        match header.num_frames() {
            0 => Err("it is empty".into()),
            1..=Self::MOST_FRAMES => Ok(header.duration().as_secs_f64()),
            _ => Err("it is too long; a sound can last at most 20 minutes at 48 kHz".into()),
        }
    }

    /// Why it cannot be played to its end, if it cannot. It is decoded to find out.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn damage(&self) -> Option<String> {
        let missing = self.decode().and_then(|data| Ok(self.seconds()? - data.duration().as_secs_f64()));
        // A compressed sound's header may count some padding.
        missing.map_or_else(Some, |secs| (secs > 0.1).then(|| "the file has been cut short".into()))
    }

    fn decode(&self) -> Result<StaticSoundData, String> {
        #[cfg(not(target_arch = "wasm32"))]
        self.seconds()?;
        let data = StaticSoundData::from_cursor(Cursor::new(self.bytes.clone())).map_err(|error| error.to_string())?;
        // One sample that is not a number would silence the whole mix.
        if data.frames.is_empty() || data.frames.iter().any(|frame| !(frame.left + frame.right).is_finite()) {
            return Err("it has no samples, or some that are not numbers".into());
        }
        Ok(data)
    }
}

enum Samples {
    Decoding(JoinHandle<Result<StaticSoundData, String>>),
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
                self.take(sound, thread.join().unwrap_or_else(|_| Err("it is damaged".into())))
            }
            Some(samples) => samples,
            None if cfg!(target_arch = "wasm32") || sound.bytes.len() <= QUICK_BYTES => {
                self.take(sound, sound.decode())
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

    fn take(&mut self, sound: &Sound, decoded: Result<StaticSoundData, String>) -> Samples {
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
