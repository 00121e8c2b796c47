//! What a search has seen of a level: where the player got to, what it touched, and how near it came.

use glam::{DVec2, IVec2};
use ledge_engine::{
    Input, World,
    game::physics::touched,
    log::Message,
    math::{Rect, fixed, vector},
    playtest,
};
use rustc_hash::FxHashSet;

use super::rules::{Rules, Run};

/// A player that flies off into the void must not fill the memory.
const MAX_CELLS: usize = 1 << 20;

/// The nearest that the player came to the goal.
#[derive(Clone, Debug)]
pub struct Approach {
    /// The gap in pixels.
    pub distance: f64,
    /// The player's box there.
    pub player: Rect,
    /// The goal's.
    pub goal: Rect,
    /// The inputs that lead there.
    pub route: Vec<Input>,
    /// How much of the goal had been met, which outranks the gap.
    met: usize,
}

/// What has been seen of the scene that a search began in.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The side of a cell in pixels.
    pub cell: f64,
    /// The cells that the middle of the player has been in.
    cells: FxHashSet<IVec2>,
    /// The ids of what it has touched or collected.
    pub(crate) touched: FxHashSet<String>,
    /// The nearest that it came to the goal.
    pub closest: Option<Approach>,
    /// The first error that the game logged, which may be why there is no route.
    pub error: Option<Message>,
    /// Whether any run ended in a death.
    pub(super) saw_death: bool,
}

impl Survey {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { cell: (rules.stride / 2.0).log2().round().exp2(), ..Self::default() }
    }

    /// Takes in why a run has been lost.
    pub(super) fn note_loss(&mut self, run: &Run) {
        match run.error() {
            Some(error) => _ = self.error.get_or_insert_with(|| error.clone()),
            None => self.saw_death |= run.is_over(),
        }
    }

    /// An empty one for a thread to fill, which knows how near is worth telling of.
    pub(crate) fn local_survey(&self) -> Self {
        let closest = self.closest.as_ref().map(|it| Approach { route: Vec::new(), ..*it });
        Self { cell: self.cell, closest, ..Self::default() }
    }

    /// How much has been seen. Something newly touched counts for as much as a room.
    pub(crate) fn size(&self) -> usize {
        self.cells.len() + 200 * self.touched.len()
    }

    /// Takes in only what another has touched.
    pub(crate) fn merge_touched(&mut self, other: &Self) {
        let new: Vec<_> = other.touched.difference(&self.touched).cloned().collect();
        self.touched.extend(new);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if self.cells.len() < MAX_CELLS {
            self.cells.extend(other.cells);
        }
        self.touched.extend(other.touched);
        self.error = self.error.take().or(other.error);
        self.saw_death |= other.saw_death;
        if other.closest.as_ref().is_some_and(|it| self.is_beaten_by(it.met, it.distance)) {
            self.closest = other.closest;
        }
    }

    fn is_beaten_by(&self, met: usize, distance: f64) -> bool {
        self.closest.as_ref().is_none_or(|best| met > best.met || met == best.met && distance < best.distance)
    }

    /// Takes in a tick that the player has survived, and tells whether it is the closest approach so far.
    pub(super) fn note(&mut self, rules: &Rules, run: &Run, player: Rect, targets: &[Rect]) -> bool {
        if !rules.is_here(run) {
            return false;
        }
        for id in touched_ids(&run.world) {
            if !self.touched.contains(id) {
                self.touched.insert(id.into());
            }
        }
        self.cells.insert(player.center().div_euclid(glam::I64Vec2::splat(fixed(self.cell))).as_ivec2());
        let mut is_closest = false;
        for goal in targets.iter().copied() {
            let (distance, met) = (playtest::distance(player, goal), run.progress.count());
            if self.is_beaten_by(met, distance) {
                self.closest = Some(Approach { distance, player, goal, route: Vec::new(), met });
                is_closest = true;
            }
        }
        is_closest
    }

    /// Gives the closest approach its inputs.
    pub(super) fn set_closest_route(&mut self, route: Vec<Input>) {
        if let Some(closest) = &mut self.closest {
            closest.route = route;
        }
    }

    /// The middle of the cell that has been reached and is nearest to a point.
    pub(crate) fn nearest_reached(&self, to: DVec2) -> Option<DVec2> {
        let middles = self.cells.iter().map(|cell| (cell.as_dvec2() + 0.5) * self.cell);
        middles.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
    }

    /// Whether the middle of the player has been in the cell at a point.
    pub fn has_reached(&self, at: DVec2) -> bool {
        self.cells.contains(&(at / self.cell).floor().as_ivec2())
    }

    /// The cells that have been reached, joined into strips, as their top-left and bottom-right corners.
    pub fn strips(&self) -> Vec<[DVec2; 2]> {
        let mut cells: Vec<_> = self.cells.iter().copied().collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let strip = |run: &[IVec2]| [run[0], run[run.len() - 1] + 1].map(|corner| corner.as_dvec2() * self.cell);
        cells.chunk_by(|a, b| *b == *a + IVec2::X).map(strip).collect()
    }
}

/// The ids of what the player has touched or collected in the last tick.
pub(crate) fn touched_ids(world: &World) -> impl Iterator<Item = &str> {
    let objects = world.events().iter().filter_map(|event| touched(world, event).or(playtest::collected(event)));
    objects.map(|object| world.id(object))
}

impl Approach {
    /// Where the player's feet were.
    pub fn feet(&self) -> DVec2 {
        vector(self.player.feet())
    }
}
