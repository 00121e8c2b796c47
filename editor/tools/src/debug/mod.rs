//! The debugger, without its panels.
//!
//! It never halts a game. A tick is pure, so it is run again on a clone while an observer numbers all that happens in
//! it. A [`Moment`] is a tick and such a number, and to stop there is to run the tick once more and keep a copy of
//! everything at that number. Stepping backwards is therefore no harder than stepping forwards.

mod evaluate;
mod points;
mod prints;
mod recording;
mod search;
mod stepping;
mod stop;
mod watch;

pub use evaluate::EvaluationError;
pub use points::{Point, Points};
pub use prints::{MAX_PRINTS, Print, Prints};
pub use stepping::{Direction, Motion};
pub use stop::{Change, Frame, Moment, Stop};

pub(crate) use evaluate::{Evaluator, Scope};
pub(crate) use recording::Request;
pub(crate) use search::{Goal, Progress, Search};
pub(crate) use stepping::Stepping;
pub(crate) use watch::Watch;

use std::sync::Arc;

use ledge_engine::Document;

/// What the debugger keeps from one run to the next. None of it is part of the project.
pub struct Debugger {
    /// The breakpoints and log points.
    pub points: Points,
    /// What the log points would have printed in the recorded run.
    pub prints: Prints,
    /// Whether a script's error stops the game at its line.
    pub stops_at_errors: bool,
    /// Whether the timeline marks the events that scripts emit.
    pub marks_emits: bool,
    /// Counts the stops, so that a window can tell a new one.
    pub stops: u64,
    pub(crate) search: Option<Search>,
    evaluator: Option<Arc<Evaluator>>,
}

impl Default for Debugger {
    fn default() -> Self {
        Self {
            points: Points::default(),
            prints: Prints::default(),
            stops_at_errors: true,
            marks_emits: false,
            stops: 0,
            search: None,
            evaluator: None,
        }
    }
}

impl Debugger {
    /// The tick that a search has come to, while there is one.
    pub fn searched_tick(&self) -> Option<u64> {
        self.search.as_ref().map(Search::tick)
    }

    /// Gives up any search.
    pub fn cancel_search(&mut self) {
        self.search = None;
    }

    pub(crate) fn evaluator(&mut self, document: &Document) -> Arc<Evaluator> {
        self.evaluator.take_if(|evaluator| !evaluator.is_for(document));
        self.evaluator.get_or_insert_with(|| Arc::new(Evaluator::new(document))).clone()
    }

    /// Asks for the breakpoints that a tick meets, or else for what its log points print.
    pub(crate) fn request(&mut self, document: &Document, of_log_points: bool) -> Request {
        let points = self.points.iter().filter(|point| point.log.is_some() == of_log_points).cloned().collect();
        Request {
            points: Some((points, self.evaluator(document))),
            stops_at_errors: self.stops_at_errors,
            ..Request::default()
        }
    }
}
