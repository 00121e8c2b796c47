//! Turns the host's uneven frames into fixed ticks. The host reads the time; nothing here does.

/// The most game time that one frame may ask for, so that a stall slows the game and never causes a burst.
pub const LONGEST_FRAME_SECS: f64 = 0.05;

/// Decides how many ticks each frame runs.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// The part of a tick that has passed and not been run.
    pending_ticks: f64,
}

impl Clock {
    /// The number of ticks due after a frame of `elapsed_secs`, with game time running at `speed`.
    pub fn advance(&mut self, elapsed_secs: f64, speed: f64, tick_rate: f64) -> u32 {
        self.pending_ticks += elapsed_secs.clamp(0.0, LONGEST_FRAME_SECS) * speed * tick_rate;
        // Four frames of 1/240 s must make a tick although their sum falls a rounding error short.
        let ticks = (self.pending_ticks + 1e-9).floor();
        self.pending_ticks -= ticks;
        ticks as u32
    }

    /// How far between the last two ticks to draw, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.pending_ticks.clamp(0.0, 1.0)
    }
}

/// Evens out the lengths of frames. A display shows them at a steady rate although the host wakes a little early or
/// late for each, and stepping by the measured time would turn that into jitter.
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    usual_secs: f64,
    /// How far the time given out is behind the real time.
    lag_secs: f64,
}

impl Pacer {
    /// The time to move the game on by, after a frame that was measured as `elapsed_secs`.
    pub fn even(&mut self, elapsed_secs: f64) -> f64 {
        let elapsed_secs = elapsed_secs.clamp(0.0, LONGEST_FRAME_SECS);
        self.usual_secs += (elapsed_secs - self.usual_secs) / 32.0;
        self.lag_secs += elapsed_secs - self.usual_secs;
        // More than this is not jitter: a frame was missed, or the rate has changed.
        let is_missed_frame = self.lag_secs.abs() > 0.6 * self.usual_secs;
        let correction = if is_missed_frame { self.lag_secs } else { self.lag_secs / 16.0 }.max(-self.usual_secs);
        self.lag_secs -= correction;
        self.usual_secs + correction
    }
}

/// Frames per second, averaged over half a second.
#[derive(Clone, Debug, Default)]
pub struct FrameRate {
    frames: u32,
    seconds: f64,
    average: f64,
}

impl FrameRate {
    /// Counts a frame that took `elapsed_secs`.
    pub fn frame(&mut self, elapsed_secs: f64) {
        self.frames += 1;
        self.seconds += elapsed_secs;
        if self.seconds >= 0.5 {
            *self = Self { average: f64::from(self.frames) / self.seconds, ..Self::default() };
        }
    }

    /// The average of the last complete half second.
    pub fn per_second(&self) -> f64 {
        self.average
    }
}
