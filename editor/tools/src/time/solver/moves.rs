//! Random play that looks something like a player's.

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    Input, World,
    components::{MovementType, PlayerController},
    input::ActionSet,
    world::Reads,
};

/// How long an input is held, in sixtieths of a second.
const LENGTHS: [u32; 12] = [1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 26, 34];

/// Some actions, held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub held: ActionSet,
    pub ticks: u32,
}

/// The input of each tick of some moves, from tick 1.
pub(super) fn inputs<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<Input> {
    let ticks = moves.into_iter().flat_map(|it| std::iter::repeat_n(it.held, it.ticks as usize));
    ticks
        .scan(ActionSet::default(), |before, held| Some(Input::holding(held, std::mem::replace(before, held))))
        .collect()
}

/// The actions that do anything in a game, by the way in which they are used.
pub(super) struct Controls {
    /// Pairs of opposites, the chance that neither is held, and whether they are x or y.
    axes: Vec<([ActionSet; 2], f32, usize)>,
    /// The way to go more often than not.
    leaning: DVec2,
    /// The others, and the chances that one is pressed and that it is let go.
    buttons: Vec<(ActionSet, [f32; 2])>,
    ticks_per_length: f64,
}

impl Controls {
    pub fn new(world: &World, reads: Reads) -> Self {
        let (mut left_over, mut axes, mut jumps) = (reads.held.with(reads.pressed), Vec::new(), ActionSet::default());
        for controller in world.all::<PlayerController>().into_iter().map(|it| world.settings(it)) {
            let keys = &controller.keybinds;
            let find =
                |name: &String| world.content().actions.find_own(name).unwrap_or_default().by(controller.owner());
            let rests = if controller.movement_type == MovementType::TopDown { [0.35, 0.35] } else { [0.12, 0.6] };
            for (axis, (pair, rest)) in
                [[&keys.left, &keys.right], [&keys.up, &keys.down]].into_iter().zip(rests).enumerate()
            {
                let pair = pair.map(find);
                axes.extend(left_over.has(pair[0].with(pair[1])).then_some((pair, rest, axis)));
                left_over = left_over.without(pair[0].with(pair[1]));
            }
            jumps = jumps.with(find(&keys.jump));
        }
        let chances = |action| if jumps.has(action) { [0.45, 0.55] } else { [0.2, 0.7] };
        let buttons = left_over.each().map(|action| (action, chances(action))).collect();
        Self { axes, buttons, leaning: DVec2::ZERO, ticks_per_length: 1.0 / (60.0 * world.dt()) }
    }

    /// Makes moves mostly go one way. Zero is no way in particular.
    pub fn lean(&mut self, way: DVec2) {
        self.leaning = way.normalize_or_zero();
    }

    /// What to do after holding `before`.
    pub fn next(&self, before: ActionSet, rng: &mut Rng) -> Move {
        let ticks = (f64::from(LENGTHS[rng.usize(..LENGTHS.len())]) * self.ticks_per_length).ceil() as u32;
        let mut held = ActionSet::default();
        // Waiting for a lift or a gap between enemies has to come up often enough.
        if rng.f32() < 0.04 {
            return Move { held, ticks: ticks * 2 };
        }
        for (pair, rest, axis) in &self.axes {
            let (kept, leaning) = (before.and(pair[0].with(pair[1])), self.leaning[*axis]);
            if rng.f64() < 0.7 * leaning.abs() {
                held = held.with(pair[usize::from(leaning > 0.0)]);
            } else if kept != ActionSet::default() && rng.f32() < 0.75 - rest / 2.0 {
                held = held.with(kept);
            } else if rng.f32() >= *rest {
                held = held.with(pair[rng.usize(..2)]);
            }
        }
        for (action, chances) in &self.buttons {
            if before.has(*action) != (rng.f32() < chances[usize::from(before.has(*action))]) {
                held = held.with(*action);
            }
        }
        Move { held, ticks }
    }
}
