//! What one short play saw.

use std::sync::Arc;

use ledge_engine::{math::Rect, world::Reads};

use super::{
    Survey,
    archive::Prospect,
    changes::Changes,
    moves::{Move, slice},
    novelty::Pairs,
    rules::{Footing, Incident, Run, Status},
};

/// How to get to a state: a node of the archive, and the moves from there.
#[derive(Clone)]
pub(crate) struct Way {
    pub(super) node: u32,
    pub(super) moves: Box<[Move]>,
}

/// A new state.
pub(super) struct Find {
    /// How many ticks into the play it is.
    pub tick: u32,
    pub prospect: Prospect,
    pub changes: Arc<Changes>,
    pub footing: Option<Footing>,
    /// The state itself, if it is likely to be wanted soon.
    pub run: Option<Run>,
}

/// What happened in a play. Its ticks are counted from its own start.
pub(crate) struct Play {
    pub(super) node: u32,
    pub(super) moves: Vec<Move>,
    pub ticks: u32,
    pub status: Status,
    /// Its last state, if it was won.
    pub winner: Option<Run>,
    /// Whether it ended because the player died or quit.
    pub is_over: bool,
    /// What went wrong, when, and where the player was.
    pub incidents: Vec<(u32, Option<Rect>, Incident)>,
    /// Where the player last stood before it.
    pub first_footing: Option<Footing>,
    /// Each further place that the player stood on, and when it first did.
    pub footings: Vec<(u32, Footing)>,
    /// Whether the player was lost without having stood anywhere.
    pub(super) is_hopeless: bool,
    pub(super) finds: Vec<Find>,
    pub(super) pairs: Pairs,
    pub(super) survey: Survey,
    /// When it made the survey's closest approach.
    pub(super) closest_tick: Option<u32>,
    pub(super) reads: Reads,
}

impl Play {
    /// The way to its end.
    pub fn way(&self) -> Way {
        self.way_to(self.ticks)
    }

    /// The way to one of its ticks.
    pub fn way_to(&self, tick: u32) -> Way {
        Way { node: self.node, moves: slice(&self.moves, 0..tick) }
    }

    pub(super) fn last_footing(&self) -> Option<Footing> {
        self.footings.last().map(|(_, footing)| *footing).or(self.first_footing)
    }
}
