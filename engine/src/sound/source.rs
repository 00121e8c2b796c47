//! A sound's frames, one after the other, whether they are in memory or decoded as they are asked for.

use std::sync::Arc;

use kira::Frame;

use super::decode::Stream;
use crate::media::SoundError;

pub(super) struct Source {
    /// All of a short sound, or the part of a stream that was decoded last.
    frames: Arc<Vec<Frame>>,
    /// The place in those of the next frame.
    next: usize,
    stream: Option<Stream>,
    pub sample_rate: u32,
    is_loop: bool,
}

impl Source {
    pub fn decoded(frames: Arc<Vec<Frame>>, sample_rate: u32) -> Self {
        Self { frames, next: 0, stream: None, sample_rate, is_loop: false }
    }

    /// A stream, from which these frames have been read already.
    pub fn streamed(stream: Stream, first_frames: Vec<Frame>) -> Self {
        let source = Self::decoded(Arc::new(first_frames), stream.sample_rate);
        Self { stream: Some(stream), ..source }
    }

    /// The same over and over, beginning where such a loop is after so many seconds.
    pub fn looping_from(mut self, seconds: f64) -> Result<Self, SoundError> {
        let frame = (seconds * f64::from(self.sample_rate)) as u64;
        match &mut self.stream {
            Some(_) if frame == 0 => {}
            Some(stream) => {
                stream.rewind()?;
                self.frames = Arc::new(stream.skip_to(frame)?);
            }
            None => self.next = frame.checked_rem(self.frames.len() as u64).ok_or(SoundError::Empty)? as usize,
        }
        Ok(Self { is_loop: true, ..self })
    }

    /// The next frame, unless the sound is over.
    #[inline]
    pub fn next_frame(&mut self) -> Result<Option<Frame>, SoundError> {
        if self.next >= self.frames.len() && !self.refill()? {
            return Ok(None);
        }
        self.next += 1;
        Ok(Some(self.frames[self.next - 1]))
    }

    /// Tells whether there are more frames.
    fn refill(&mut self) -> Result<bool, SoundError> {
        if let Some(stream) = &mut self.stream {
            let frames = Arc::make_mut(&mut self.frames);
            frames.clear();
            if !stream.read(frames)? {
                if !self.is_loop {
                    return Ok(false);
                }
                stream.rewind()?;
                if !stream.read(frames)? {
                    return Err(SoundError::Empty);
                }
            }
        } else if !self.is_loop {
            return Ok(false);
        }
        self.next = 0;
        Ok(true)
    }
}
