//! Keeps the samples of short sounds, and opens the others for streaming.

use std::sync::Arc;

use kira::Frame;

use super::{
    decode::{LONGEST_DECODED_SECS, Stream},
    source::Source,
};
use crate::{
    media::{Sound, SoundError},
    pack::PackError,
    problem::Problem,
};

/// The size of the cache in frames, at 8 bytes each. A sound that is playing keeps its own samples alive.
const KEPT_FRAMES: usize = 4 << 20;

enum Known {
    Short { frames: Arc<Vec<Frame>>, sample_rate: u32 },
    Long,
    Damaged,
}

/// The sounds that have been asked for, by their id. The one asked for last is last.
#[derive(Default)]
pub(super) struct Library {
    entries: Vec<(u64, Known)>,
    pub problems: Vec<Problem>,
}

impl Library {
    /// A sound's frames from its beginning, unless it is damaged or has not been downloaded yet.
    pub fn open(&mut self, sound: &Sound, is_music: bool) -> Option<Source> {
        let opened = match self.take(sound) {
            Some(known @ Known::Damaged) => {
                self.entries.push((sound.id, known));
                return None;
            }
            Some(Known::Short { frames, sample_rate }) => Ok(self.keep(sound, frames, sample_rate)),
            Some(Known::Long) => Stream::open(sound).map(|stream| self.stream(sound, stream, Vec::new())),
            None if is_music => Stream::open(sound).map(|stream| Source::streamed(stream, Vec::new())),
            None => self.decode_if_short(sound),
        };
        opened.map_err(|cause| self.note_damage(sound, &cause)).ok()
    }

    /// Warns of a sound that cannot be played, once, and does not try it again.
    pub fn note_damage(&mut self, sound: &Sound, cause: &SoundError) {
        if *cause == SoundError::Pack(PackError::NotArrived) {
            return;
        }
        if !matches!(self.take(sound), Some(Known::Damaged)) {
            self.problems.push(sound.unplayable(cause));
        }
        self.entries.push((sound.id, Known::Damaged));
    }

    fn take(&mut self, sound: &Sound) -> Option<Known> {
        self.entries.iter().position(|(id, _)| *id == sound.id).map(|at| self.entries.remove(at).1)
    }

    fn decode_if_short(&mut self, sound: &Sound) -> Result<Source, SoundError> {
        let (mut stream, mut frames) = (Stream::open(sound)?, Vec::new());
        let most_frames = LONGEST_DECODED_SECS * u64::from(stream.sample_rate);
        // A header may give no length, or a wrong one.
        while stream.declared_frames.unwrap_or(0).max(frames.len() as u64) <= most_frames {
            if stream.read(&mut frames)? {
                continue;
            } else if frames.is_empty() {
                return Err(SoundError::Empty);
            }
            self.make_room();
            frames.shrink_to_fit();
            return Ok(self.keep(sound, Arc::new(frames), stream.sample_rate));
        }
        Ok(self.stream(sound, stream, frames))
    }

    fn keep(&mut self, sound: &Sound, frames: Arc<Vec<Frame>>, sample_rate: u32) -> Source {
        self.entries.push((sound.id, Known::Short { frames: frames.clone(), sample_rate }));
        Source::decoded(frames, sample_rate)
    }

    fn stream(&mut self, sound: &Sound, stream: Stream, first_frames: Vec<Frame>) -> Source {
        self.entries.push((sound.id, Known::Long));
        Source::streamed(stream, first_frames)
    }

    /// Drops the samples that have gone unused for longest, until the rest fit the cache.
    fn make_room(&mut self) {
        let length = |known: &Known| if let Known::Short { frames, .. } = known { frames.len() } else { 0 };
        let mut kept: usize = self.entries.iter().map(|(_, known)| length(known)).sum();
        self.entries.retain(|(_, known)| {
            let stays = kept <= KEPT_FRAMES || length(known) == 0;
            kept -= if stays { 0 } else { length(known) };
            stays
        });
    }
}
