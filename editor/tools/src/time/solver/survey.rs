//! What a search has seen of a level: where the player got to, what it touched, and how near it came.

use glam::{DVec2, IVec2};
use ledge_engine::{
    Input,
    log::Message,
    math::{Rect, fixed, vector},
    playtest,
};
use rustc_hash::FxHashSet;

use super::goal::{Rules, Run};

/// A player that flies off into the void must not fill the memory.
const MOST_CELLS: usize = 1 << 20;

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
    pub(super) touched: FxHashSet<String>,
    /// The nearest that it came to the goal.
    pub closest: Option<Approach>,
    /// The first error that the game logged, which may be why there is no route.
    pub error: Option<Message>,
    /// Whether any run ended in a death.
    pub(super) saw_death: bool,
}

impl Survey {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { cell: (rules.stride / 2.0).log2().round().exp2(), ..Self::default() }
    }

    /// Takes in why a run has been lost.
    pub(super) fn note_loss(&mut self, run: &Run) {
        match &run.error {
            Some(error) => _ = self.error.get_or_insert_with(|| Message::clone(error)),
            None => self.saw_death = true,
        }
    }

    /// An empty one for a thread to fill, which knows how near is worth telling of.
    pub(super) fn local_survey(&self) -> Self {
        let closest = self.closest.as_ref().map(|it| Approach { route: Vec::new(), ..*it });
        Self { cell: self.cell, closest, ..Self::default() }
    }

    /// How much has been seen. Something newly touched counts for as much as a room.
    pub(super) fn size(&self) -> usize {
        self.cells.len() + 200 * self.touched.len()
    }

    pub(super) fn merge(&mut self, other: Self) {
        if self.cells.len() < MOST_CELLS {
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

    /// Takes in a tick that the player has survived.
    pub(super) fn note(
        &mut self,
        rules: &Rules,
        run: &Run,
        player: Rect,
        targets: &[Rect],
        route: impl Fn() -> Vec<Input>,
    ) {
        let world = &run.world;
        if world.scene_name() != rules.scene() {
            return;
        }
        for event in world.events() {
            let id = ledge_engine::game::physics::touched(world, event)
                .or(playtest::collected(event))
                .map(|object| world.id(object));
            self.touched.extend(id.filter(|id| !self.touched.contains(*id)).map(String::from));
        }
        self.cells.insert(player.center().div_euclid(glam::I64Vec2::splat(fixed(self.cell))).as_ivec2());
        for goal in targets.iter().copied() {
            let (distance, met) = (playtest::distance(player, goal), run.progress.count());
            if self.is_beaten_by(met, distance) {
                self.closest = Some(Approach { distance, player, goal, route: route(), met });
            }
        }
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

impl Approach {
    /// Where the player's feet were.
    pub fn feet(&self) -> DVec2 {
        vector(self.player.feet())
    }
}
