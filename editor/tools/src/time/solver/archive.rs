//! The states that exploring has found, and which of them it goes on from next.

use std::sync::Arc;

use fastrand::Rng;
use ledge_engine::{
    World,
    components::Rigidbody2D,
    math::{Point, Rect},
    playtest,
};

use super::{
    changes::Changes,
    moves::{Move, draw_weighted},
    queue::{Group, Queue, Ticket},
    rules::Footing,
};

/// About 300 MB.
const MAX_NODES: usize = 1_000_000;

/// The start.
pub(super) const ROOT: u32 = 0;

// What a state costs, in tries.

/// In a scene that the goal has nothing to do with. A key may lie there, but the others are searched well first.
const ASTRAY: f64 = 4.0;

/// With a death that is sure to follow.
const DOOMED: f64 = 4.0;

/// With no health left. It counts three times as much where enemies are to be beaten.
const WOUNDED: f64 = 2.0;

/// Each time that it has been gone on from, and once more if all those plays were lost at once.
const TRIED: f64 = 0.5;
const HOPELESS: f64 = 2.0;

/// How many strides nearer to the goal are worth one try.
const STRIDES_PER_TRY: f64 = 5.0;

/// An order that finds nothing still gets turns, as if this share of them did.
const LEAST_YIELD: f64 = 0.05;

/// How far the goal is taken to be where it is not in the scene, in strides.
const FAR: f64 = 300.0;

/// How many strides a part of the goal that has been met is worth.
const MILESTONE: f64 = 600.0;

/// The orders take turns, since each gets through the levels that the others are slow on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The spots that are nearest to the goal.
    Nearest,
    /// The spots that have been tried least.
    LeastTried,
    /// The changes that have been tried least, such as a key taken or a crate pushed.
    NewestChange,
    /// The states in which the most has been changed for good.
    MostDone,
}

const ORDERS: [Order; 4] = [Order::Nearest, Order::LeastTried, Order::NewestChange, Order::MostDone];

/// A state that has been found. It holds no world, since playing the moves gives that.
pub(super) struct Node {
    pub parent: u32,
    /// What leads to it from its parent.
    pub moves: Box<[Move]>,
    pub changes: Arc<Changes>,
    /// Where the player last stood on the way to it.
    pub footing: Option<Footing>,
}

/// What is under the player's feet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Standing,
    /// On something that moves.
    Riding,
    Rising,
    Falling,
}

impl Stance {
    pub fn of_player(world: &World) -> Self {
        let Some(player) = world.player() else { return Self::Standing };
        let Some(body) = world.get::<Rigidbody2D>(player).map(|body| world.state(body)) else { return Self::Standing };
        let is_moving = |support| world.holds(support) && world.travel(world.owner(support)) != Point::ZERO;
        match playtest::stands(world, player) {
            true if body.support.is_some_and(is_moving) => Self::Riding,
            true => Self::Standing,
            false if body.velocity.y > 0.0 => Self::Falling,
            false => Self::Rising,
        }
    }

    pub fn is_on_ground(self) -> bool {
        matches!(self, Self::Standing | Self::Riding)
    }
}

/// What decides how soon a state is gone on from.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub spot: u64,
    pub place: Rect,
    /// The seconds since the start.
    pub age: f64,
    /// How far the goal is, in strides, if it is in this scene.
    pub distance: Option<f64>,
    /// Whether it is in a scene that the goal has nothing to do with.
    pub is_astray: bool,
    /// How much of the goal has been met.
    pub met: usize,
    /// The share of its health that the player has lost.
    pub wounds: f64,
    pub stance: Stance,
    /// How likely it is already lost, from 0 to 1, judged by how soon the play that found it died.
    pub risk: f64,
}

/// A node that has been chosen, and why.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub order: Order,
    pub ticket: Ticket,
}

/// A tree of moves.
pub(super) struct Archive {
    nodes: Vec<Node>,
    queues: [Queue; 4],
    /// For each order, how often its turns have lately found a new group.
    yields: [f64; 4],
    /// The least distance of a footing, and the turn in which it was found.
    nearest: Option<(f64, u64)>,
    /// After so many turns that get no nearer, it presses on only half as much.
    patience: f64,
    pub turns: u64,
    rng: Rng,
}

fn cost_of_distance(strides: f64) -> f64 {
    strides / STRIDES_PER_TRY
}

impl Archive {
    pub fn new(seed: u64, patience: f64) -> Self {
        let rng = Rng::with_seed(seed);
        Self { nodes: Vec::new(), queues: Default::default(), yields: [0.5; 4], nearest: None, patience, turns: 0, rng }
    }

    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// How many different spots and changes there are.
    pub fn group_count(&self) -> usize {
        self.queues[1..].iter().map(Queue::group_count).sum()
    }

    /// Adds a node and gives its number, unless there is no more room. `newest` is the group of its newest change.
    pub fn add(&mut self, node: Node, prospect: Prospect, newest: Option<Group>) -> Option<u32> {
        let number = (self.nodes.len() < MAX_NODES).then_some(self.nodes.len() as u32)?;
        let Prospect { spot, place, met, .. } = prospect;
        let astray = if prospect.is_astray { ASTRAY } else { 0.0 };
        let distance = prospect.distance.unwrap_or(FAR) - MILESTONE * met as f64;
        let stance = match prospect.stance {
            // A lift that has been left behind will not take the player any further.
            Stance::Riding => -1.0,
            Stance::Standing => 0.0,
            Stance::Rising => 0.5,
            Stance::Falling => 1.0,
        };
        // Among equals the earliest goes first, which keeps routes short.
        let lateness = (prospect.age / 60.0).min(0.3);
        let cost = lateness + stance + DOOMED * prospect.risk + WOUNDED * prospect.wounds;
        let [nearest, least_tried, newest_change, most_done] = &mut self.queues;
        let group = |key, cost, cost_per_try| Group { key, cost, cost_per_try, place };
        nearest.add(group(spot, cost_of_distance(distance) + 10.0 * astray, 0.4), number, cost);
        least_tried.add(group(spot, astray, 1.0), number, cost);
        // Within a change, chance mixes the states that are near the goal with the rest.
        let on_the_way = self.rng.f64() * (prospect.distance.unwrap_or(10.0) / 20.0).min(2.0);
        if let Some(newest) = newest {
            newest_change.add(Group { cost: newest.cost + astray, ..newest }, number, cost + on_the_way);
        }
        let done = node.changes.done + 4 * met;
        let cost = cost + 2.0 * WOUNDED * prospect.wounds + on_the_way;
        most_done.add(group(done as u64, -(done as f64), 0.1), number, cost + 4.0 * astray);
        if prospect.stance.is_on_ground()
            && prospect.distance.is_some()
            && self.nearest.is_none_or(|(least, _)| distance < least - 0.5)
        {
            self.nearest = Some((distance, self.turns));
        }
        self.nodes.push(node);
        Some(number)
    }

    /// Measures the way to another goal.
    pub fn change_goal(&mut self, distance: impl Fn(Rect) -> Option<f64>) {
        self.queues[Order::Nearest as usize].reprice(|place| cost_of_distance(distance(place).unwrap_or(FAR)));
        self.nearest = Some((f64::INFINITY, self.turns));
    }

    /// Takes the node to go on from next, which has to be [put back](Self::put_back).
    pub fn pick(&mut self) -> Option<Pick> {
        let first = self.choose_order();
        let take = |order: Order| Some(Pick { order, ticket: self.queues[order as usize].take()? });
        let pick = [first, Order::LeastTried].into_iter().find_map(take)?;
        self.turns += 1;
        Some(pick)
    }

    /// The search presses on towards the goal while that works. The other orders share the rest by what they find.
    fn choose_order(&mut self) -> Order {
        let hope = |(_, turn)| self.patience / (self.patience + (self.turns - turn) as f64);
        let pressing_on = 0.1 + 0.85 * self.nearest.map_or(0.0, hope);
        if self.rng.f64() < pressing_on {
            return Order::Nearest;
        }
        let weight = |order: &Order| LEAST_YIELD + self.yields[*order as usize];
        *draw_weighted(&ORDERS[1..], weight, &mut self.rng).unwrap_or(&Order::LeastTried)
    }

    /// Returns a node, with the share of its plays that were lost before the player stood again.
    pub fn put_back(&mut self, pick: Pick, hopeless: f64, has_found_group: bool) {
        let index = pick.order as usize;
        self.queues[index].put_back(pick.ticket, TRIED + HOPELESS * hopeless);
        self.yields[index] += (f64::from(has_found_group) - self.yields[index]) / 32.0;
    }

    /// A node and those above it, up to the root.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |node| (*node != ROOT).then(|| self.node(*node).parent))
    }

    /// The moves from the start to a node.
    pub fn route(&self, node: u32) -> Vec<Move> {
        let nodes: Vec<_> = self.ancestry(node).collect();
        nodes.into_iter().rev().flat_map(|node| &self.node(node).moves).copied().collect()
    }
}
