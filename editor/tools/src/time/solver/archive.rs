//! The states that exploring has found, and the order in which it goes on from them.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::moves::Move;

/// About 200 MB.
const MOST_NODES: usize = 1_500_000;

/// The cost of having been gone on from once. Every other cost is a share of it.
const TURN: f64 = 1000.0;

/// When every node has had so many turns, there is little more to find at this fineness.
const DRY_TURNS: f64 = 2.5;

/// What a node costs more each time that every play from it has died, in turns.
const STRIKE: i64 = 4;

/// For how many turns after it last got nearer the search mostly presses on towards the goal.
const MOMENTUM: usize = 1500;

/// The queue of the nodes nearest to the goal.
const NEAREST: usize = 1;

/// The start.
pub(super) const ROOT: u32 = 0;

/// A new state.
pub(super) struct NewState {
    /// What leads to it from the find before, or from the node that the play began at.
    pub moves: Vec<Move>,
    pub spot: u64,
    pub tick: u64,
    /// How far the goal is, in strides, if it is in this scene.
    pub distance: Option<f64>,
    /// Whether it is in a scene that the goal has nothing to do with.
    pub is_astray: bool,
    /// How much of the goal has been met.
    pub met: usize,
    /// How many facts have changed.
    pub changes: usize,
    /// Whether the play that found it died soon after.
    pub is_risky: bool,
    /// Whether the player stands there.
    pub stands: bool,
}

/// A tree of moves. It holds no worlds, since playing the moves gives them.
pub(super) struct Archive {
    nodes: Vec<(u32, Box<[Move]>)>,
    /// The nodes by cost in three orders, which take turns: the least tried, the nearest to the goal, and those that
    /// have done the most. Each gets through the levels that the others are slow on.
    queues: [BinaryHeap<Reverse<(i64, u32)>>; 3],
    crowding: FxHashMap<u64, u32>,
    /// The strikes against nodes that each queue has yet to count.
    strikes: [FxHashMap<u32, i64>; 3],
    /// The least cost of a footing by its distance, and the turn in which it was found.
    nearest: (f64, usize),
    turns: usize,
}

impl Archive {
    pub fn new() -> Self {
        let queues = [(); 3].map(|()| BinaryHeap::from([Reverse((0, ROOT))]));
        Self {
            nodes: vec![(ROOT, Box::default())],
            queues,
            crowding: FxHashMap::default(),
            strikes: Default::default(),
            nearest: (f64::INFINITY, 0),
            turns: 0,
        }
    }

    /// Adds a node and gives its number, unless there is no more room.
    pub fn add(&mut self, parent: u32, find: NewState) -> Option<u32> {
        let node = (self.nodes.len() < MOST_NODES).then_some(self.nodes.len() as u32)?;
        self.nodes.push((parent, find.moves.into()));
        let crowd = self.crowding.entry(find.spot).or_default();
        let others = f64::from(std::mem::replace(crowd, *crowd + 1)).sqrt();
        let (distance, met) = (find.distance.unwrap_or(300.0), find.met as f64);
        // Among equals the earliest goes first, which keeps routes short.
        let lateness = (find.tick as f64 / 2000.0).min(0.5);
        let costs = [
            (others / 3.0).min(1.5),
            distance / 6.0 + others / 2.0 - met * 100.0 - 100.0,
            distance / 60.0 + others / 8.0 - (find.changes as f64).min(100.0) - met * 4.0 - 5.0,
        ];
        // A key may lie in another scene, but this one is searched well first.
        let costs = if find.is_astray { [costs[0] + 3.0, costs[1] + 50.0, costs[2].max(-5.0) + 8.0] } else { costs };
        let far = distance - 600.0 * met;
        if find.stands && find.distance.is_some() && far < self.nearest.0 - 0.5 {
            self.nearest = (far, self.turns);
        }
        let risk = if find.is_risky { 2.0 } else { 0.0 };
        for (queue, cost) in self.queues.iter_mut().zip(costs) {
            queue.push(Reverse((((cost + lateness + risk) * TURN) as i64, node)));
        }
        Some(node)
    }

    /// The node to go on from next, and whether it was chosen for being near the goal.
    pub fn pick(&mut self) -> (u32, bool) {
        self.turns += 1;
        let presses_on = self.turns < self.nearest.1 + MOMENTUM && self.turns % 8 >= 3;
        let index = if presses_on { NEAREST } else { self.turns % 3 };
        while let Some(mut first) = self.queues[index].peek_mut() {
            let Reverse((cost, node)) = &mut *first;
            let strikes = self.strikes[index].remove(node);
            *cost += TURN as i64 * strikes.map_or(1, |strikes| STRIKE * strikes);
            if strikes.is_none() {
                return (*node, index == NEAREST);
            }
        }
        (ROOT, false)
    }

    /// Puts a node back in every queue, as one from which there is probably no way on.
    pub fn strike(&mut self, node: u32) {
        for strikes in &mut self.strikes {
            *strikes.entry(node).or_default() += 1;
        }
    }

    /// Whether every node has been gone on from again and again, `fineness` more times for each time before.
    pub fn is_dry(&self, fineness: u32) -> bool {
        let least = self.queues[0].peek().map_or(0, |first| first.0.0);
        self.turns > 300 << fineness.min(8) && least as f64 >= (DRY_TURNS + f64::from(fineness)) * TURN
    }

    /// A node and those above it, up to the root, each with the moves that lead to it.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = (u32, &[Move])> {
        let nodes = std::iter::successors(Some(node), |node| (*node != ROOT).then(|| self.nodes[*node as usize].0));
        nodes.map(|node| (node, &*self.nodes[node as usize].1))
    }

    /// The moves from the start to a node.
    pub fn route(&self, node: u32) -> Vec<Move> {
        self.ancestry(node).map(|(_, moves)| moves).collect::<Vec<_>>().into_iter().rev().flatten().copied().collect()
    }
}
