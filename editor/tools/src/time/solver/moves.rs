//! Random play that looks something like a player's.

use std::ops::Range;

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    Input, World,
    components::{MovementType, PlayerController},
    game::dialogue,
    input::ActionSet,
    world::Reads,
};

use super::rules::has_control;

/// How long an input is held, in sixtieths of a second.
const LENGTHS: [u32; 12] = [1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 26, 34];

/// The chance that a move presses a button which only pauses the game, as a map's does.
const PRESSES_PAUSING: f32 = 0.005;

/// How long a room may take to slide into view before the buttons are tried.
const ARRIVAL_SECS: f64 = 1.0;

/// Some actions, held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub held: ActionSet,
    pub ticks: u32,
}

/// The input of each tick of some moves, after a tick that held `before`.
pub(super) fn inputs<'a>(before: ActionSet, moves: impl IntoIterator<Item = &'a Move>) -> Vec<Input> {
    let ticks = moves.into_iter().flat_map(|it| std::iter::repeat_n(it.held, it.ticks as usize));
    ticks.scan(before, |before, held| Some(Input::holding(held, std::mem::replace(before, held)))).collect()
}

/// Adds a tick to some moves.
pub(super) fn push_tick(moves: &mut Vec<Move>, held: ActionSet) {
    match moves.last_mut().filter(|last| last.held == held) {
        Some(last) => last.ticks += 1,
        None => moves.push(Move { held, ticks: 1 }),
    }
}

/// The moves of a range of ticks, counted from 0.
pub(super) fn slice(moves: &[Move], ticks: Range<u32>) -> Box<[Move]> {
    let mut end = 0;
    let within = |next: &Move| {
        let start = end;
        end += next.ticks;
        let length = end.min(ticks.end).saturating_sub(start.max(ticks.start));
        (length > 0).then_some(Move { ticks: length, ..*next })
    };
    moves.iter().filter_map(within).collect()
}

/// One of some things, each as likely as its weight.
pub(super) fn draw_weighted<'a, T>(things: &'a [T], weight: impl Fn(&T) -> f64, rng: &mut Rng) -> Option<&'a T> {
    let mut left = rng.f64() * things.iter().map(&weight).sum::<f64>();
    things.iter().find(|thing| {
        left -= weight(thing);
        left < 0.0
    })
}

/// The actions that a script answers by pausing the game, to show a map or an inventory. Pressed as often as the others,
/// they would keep a search on that screen for most of its time.
pub(super) fn pausing_actions(start: &World) -> ActionSet {
    let mut world = start.clone();
    for _ in 0..world.ticks(ARRIVAL_SECS) {
        if has_control(&world) {
            break;
        }
        world.step(Input::default());
    }
    let pauses = |action: &ActionSet| {
        let mut world = world.clone();
        world.step(Input::holding(*action, ActionSet::default()));
        world.is_paused() && !dialogue::is_talking(&world)
    };
    if pauses(&ActionSet::default()) {
        return ActionSet::default();
    }
    world.content().actions.for_play().each().filter(pauses).fold(ActionSet::default(), ActionSet::with)
}

/// The actions that do anything in a game, by the way in which they are used.
pub(super) struct Controls {
    /// Pairs of opposites, the chance that neither is held, and whether they are x or y.
    axes: Vec<([ActionSet; 2], f32, usize)>,
    /// The others, and the chances that one is pressed and that it is let go.
    buttons: Vec<(ActionSet, [f32; 2])>,
    /// What works a menu or a conversation: `confirm`, `up` and `down`.
    menu_keys: [ActionSet; 3],
    /// The buttons that pause the game.
    pausing: ActionSet,
    ticks_per_length: f64,
}

impl Controls {
    pub fn new(world: &World, reads: Reads, pausing: ActionSet) -> Self {
        let (mut left_over, mut axes, mut jumps) = (reads.held.with(reads.pressed), Vec::new(), ActionSet::default());
        let menu_keys = ["confirm", "up", "down"].map(|name| world.content().actions.find(name).unwrap_or_default());
        // A menu, like any component that does not say what it reads, most likely answers to `confirm`.
        if reads.unknown {
            left_over = left_over.with(menu_keys[0]);
        }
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
        let pausing = pausing.and(left_over);
        let chances = |action| match action {
            _ if jumps.has(action) => [0.45, 0.55],
            _ if pausing.has(action) => [PRESSES_PAUSING, 1.0],
            _ => [0.2, 0.7],
        };
        let buttons = left_over.each().map(|action| (action, chances(action))).collect();
        Self { axes, buttons, menu_keys, pausing, ticks_per_length: 1.0 / (60.0 * world.dt()) }
    }

    /// The directions that go a way, which is -1, 0 or 1 along each axis.
    pub fn towards(&self, way: DVec2) -> ActionSet {
        let moving = self.axes.iter().filter(|(_, _, axis)| way[*axis] != 0.0);
        moving.fold(ActionSet::default(), |held, (pair, _, axis)| held.with(pair[usize::from(way[*axis] > 0.0)]))
    }

    /// One of the actions that are not directions, or nothing if there is none.
    pub fn any_button(&self, rng: &mut Rng) -> ActionSet {
        rng.choice(&self.buttons).map(|(action, _)| *action).unwrap_or_default()
    }

    /// What to do after holding `before` while a menu, a conversation or a cutscene has the input: short taps.
    pub fn next_tap(&self, before: ActionSet, rng: &mut Rng) -> Move {
        let [confirm, up, down] = self.menu_keys;
        let held = match rng.u8(..10) {
            _ if before != ActionSet::default() => ActionSet::default(),
            0..5 => confirm,
            5 => up,
            6..8 => down,
            8 => self.any_button(rng),
            // The button that has opened a screen most likely closes it too.
            _ if self.pausing != ActionSet::default() && rng.bool() => self.pausing,
            _ => self.next(before, DVec2::ZERO, rng).held,
        };
        Move { held, ticks: (3.0 * self.ticks_per_length).ceil() as u32 }
    }

    /// What to do after holding `before`. It mostly goes the way that it is `leaning`, which is zero or of length 1.
    pub fn next(&self, before: ActionSet, leaning: DVec2, rng: &mut Rng) -> Move {
        let ticks = (f64::from(LENGTHS[rng.usize(..LENGTHS.len())]) * self.ticks_per_length).ceil() as u32;
        let mut held = ActionSet::default();
        // Waiting for a lift or a gap between enemies has to come up often enough.
        if rng.f32() < 0.04 {
            return Move { held, ticks: ticks * 2 };
        }
        for (pair, rest, axis) in &self.axes {
            let (kept, leaning) = (before.and(pair[0].with(pair[1])), leaning[*axis]);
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
