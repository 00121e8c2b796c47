//! What the log points would have printed in a run that has already been recorded.

use std::time::Instant;

use ledge_engine::World;
use ledge_script::Location;

use super::{Moment, Point, Request};
use crate::time::History;

/// The most lines that are kept.
pub const MAX_PRINTS: usize = 100_000;

/// One line that a log point has printed.
#[derive(Clone, Debug)]
pub struct Print {
    /// When.
    pub moment: Moment,
    /// Where the point is.
    pub place: Location,
    /// The name of the script's object.
    pub object: String,
    /// What it printed.
    pub text: String,
}

/// The lines so far. They follow the run as it grows, and are worked out again when it or a point changes.
#[derive(Default)]
pub struct Prints {
    lines: Vec<Print>,
    /// The points, and the revision of the history, that they are for.
    source: (Vec<Point>, u64),
    /// After the last tick that has been looked at.
    world: Option<World>,
}

impl Prints {
    /// In order.
    pub fn lines(&self) -> &[Print] {
        &self.lines
    }

    /// Goes on until a deadline. Tells whether it is done.
    pub(crate) fn work(&mut self, request: &Request, history: &History, deadline: Instant) -> bool {
        let points = request.points.as_ref().map_or(&[][..], |(points, _)| points);
        if self.source.0 != points || self.source.1 != history.revision() {
            *self = Self { source: (points.to_vec(), history.revision()), ..Self::default() };
        }
        while self.lines.len() < MAX_PRINTS {
            let tick = self.world.as_ref().map_or(0, |world| world.tick() + 1);
            if tick > history.known() {
                break;
            }
            let world = self.world.get_or_insert_with(|| history.world_at(0));
            self.lines.extend(request.record(history, tick, world).prints);
            self.lines.truncate(MAX_PRINTS);
            if Instant::now() >= deadline {
                return false;
            }
        }
        true
    }
}
