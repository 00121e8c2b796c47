//! Which frame of an animated tile shows. It follows from the time alone, so the world holds no state for it.

use super::{Cell, TileError, TileFrame};

/// Each frame's tile and the microsecond at which it ends. Whole numbers keep long games from drifting.
#[derive(Clone, Debug)]
pub(super) struct Animation(Vec<(Cell, u64)>);

fn micros(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

impl Animation {
    /// The animation of these frames, if there are any.
    pub fn new(frames: &[TileFrame]) -> Result<Option<Self>, TileError> {
        let mut end = 0;
        let frames = (1..).zip(frames).map(|(number, frame)| {
            end += micros(frame.duration).max(1);
            Ok((
                Cell::from_key(&frame.tile).map_err(|cause| TileError::InFrame { number, cause: Box::new(cause) })?,
                end,
            ))
        });
        let frames = frames.collect::<Result<Vec<_>, TileError>>()?;
        Ok((!frames.is_empty()).then_some(Self(frames)))
    }

    pub fn at(&self, seconds: f64) -> Cell {
        let time = micros(seconds) % self.0[self.0.len() - 1].1;
        self.0[self.0.partition_point(|(_, end)| *end <= time)].0
    }
}
