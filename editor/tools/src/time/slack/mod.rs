//! How hard is it? For each press in a run, on how many ticks it could have come and still work.
//!
//! A press is moved together with its release, and every other input stays where it was. Each such variant is played
//! on the real engine until the test's own judge rules on it, so the answer is exact.

mod attempt;
mod forgiving;
mod hold;
mod live;
mod meter;

pub use attempt::{Attempt, Source};
pub use forgiving::{MeasuredRoute, most_forgiving};
pub use live::{LiveSlack, PlacedPress};
pub use meter::SlackMeter;

/// The widest window that is measured, in ticks.
pub const WIDEST: u32 = 31;

/// A press in a run, and how exactly it has to be timed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Press {
    /// The tick in which the action goes down.
    pub tick: u64,
    /// The action's name.
    pub action: String,
    /// On how many neighbouring ticks it can fall, its own included, up to [`WIDEST`]. It is 0 if the run fails anyway.
    pub window: u32,
    /// How many of those ticks are before its own.
    #[serde(skip)]
    pub earlier: u32,
    /// For how many ticks the action stays down.
    #[serde(skip)]
    pub length: u32,
    /// Whether it is a player's jump.
    #[serde(skip)]
    pub is_jump: bool,
    /// Whether it is one of the directions that a player moves in.
    #[serde(skip)]
    pub is_direction: bool,
}

impl Press {
    /// How many ticks of its window are after its own.
    pub fn later(&self) -> u32 {
        self.window.saturating_sub(self.earlier + 1)
    }

    /// Its window in words.
    pub fn describe_window(&self) -> String {
        describe_window(self.window)
    }
}

/// A window in words.
pub fn describe_window(ticks: u32) -> String {
    match ticks {
        1 => "1 tick".into(),
        WIDEST.. => format!("{WIDEST} ticks or more"),
        _ => format!("{ticks} ticks"),
    }
}

/// The jump with the narrowest window.
pub fn tightest_jump(presses: &[Press]) -> Option<&Press> {
    presses.iter().filter(|press| press.is_jump).min_by_key(|press| press.window)
}
