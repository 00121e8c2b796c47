//! What a search knows between two rounds of plays.

use ledge_engine::{input::ActionSet, math::Rect, playtest, world::Reads};

use super::{
    archive::{Archive, Prospect, Stance},
    changes::ChangeLog,
    moves::Controls,
    novelty::{Novelty, wounds},
    rules::{Rules, Run},
};

/// With more aims than this, a play looks only at the nearest.
const MAX_AIMS: usize = 4;

/// What the plays of a round read.
pub(super) struct Knowledge {
    pub rules: Rules,
    pub archive: Archive,
    pub novelty: Novelty,
    pub changes: ChangeLog,
    /// The places to head for, if not the objective's.
    pub aims: Vec<Rect>,
    pub reads: Reads,
    /// The actions that only pause the game.
    pub pausing: ActionSet,
}

impl Knowledge {
    /// What a play from this state can press.
    pub fn controls(&self, start: &Run) -> Controls {
        Controls::new(&start.world, self.reads, self.pausing)
    }

    pub fn is_aimed(&self) -> bool {
        !self.aims.is_empty()
    }

    /// The places for a run to head for.
    pub fn targets(&self, run: &Run) -> Vec<Rect> {
        let Some(own) = run.player_box().filter(|_| self.is_aimed()) else { return self.rules.objective.targets(run) };
        let mut aims = self.aims.clone();
        aims.sort_by_cached_key(|aim| playtest::distance(own, *aim).to_bits());
        aims.truncate(MAX_AIMS);
        aims
    }

    /// How promising a state is.
    pub fn prospect(&self, run: &Run, spot: u64, targets: &[Rect]) -> Prospect {
        let (world, rules, own) = (&run.world, &self.rules, run.player_box());
        Prospect {
            spot,
            place: own.unwrap_or_default(),
            age: (world.tick() - rules.root.world.tick()) as f64 * world.dt(),
            distance: own.and_then(|own| strides_to(own, targets, rules.stride)),
            is_astray: targets.is_empty() && !rules.is_here(run) && !rules.objective.leads_through(world.scene_name()),
            met: run.progress.count(),
            wounds: wounds(world),
            stance: Stance::of_player(world),
            risk: 0.0,
        }
    }
}

/// How far the nearest of some targets is.
pub(super) fn strides_to(from: Rect, targets: &[Rect], stride: f64) -> Option<f64> {
    targets.iter().map(|target| playtest::distance(from, *target) / stride).reduce(f64::min)
}
