//! The ways to one goal from everywhere around it, which any number of boxes of one size can follow.

use std::cell::RefCell;

use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Obstacles, Space,
    graph::{Graph, each_step},
    lattice::{Lattice, Node, STEPS},
};
use crate::math::Point;

/// A field grows no larger, however far its followers are.
const MAX_NODES: usize = 1 << 18;

/// How many steps ahead a follower looks for a place that it can go straight to.
const LOOK_AHEAD: usize = 32;

/// The way on from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    /// The cost of the whole way.
    cost: u64,
    /// The index of the next step in [`STEPS`], unless the goal is in sight.
    step: Option<u8>,
}

/// Where a follower is to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Heading {
    /// Straight to this place.
    Waypoint(Point),
    /// Straight for the goal, since no place is nearer to it.
    Goal,
}

/// Spreads out from a goal, a counted amount at a time.
#[derive(Clone, Debug)]
pub(crate) struct FlowField {
    goal: Point,
    lattice: Lattice,
    is_refined: bool,
    reached: FxHashMap<Node, Link>,
    /// The nodes beside those, with the best way that is known from each.
    frontier: Vec<(Node, Link)>,
    /// Stands for all the nodes and their ways.
    fingerprint: [u64; 2],
}

impl Serialize for FlowField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { goal, lattice, is_refined, fingerprint, reached: _, frontier: _ } = self;
        (goal, lattice, is_refined, fingerprint).serialize(serializer)
    }
}

impl FlowField {
    /// A field that has not spread yet. The box need not fit at the goal.
    pub fn new(space: &Space<impl Obstacles>, goal: Point) -> Self {
        Self::on(space, goal, Lattice::on_cells(space), false)
    }

    fn on(space: &Space<impl Obstacles>, goal: Point, lattice: Lattice, is_refined: bool) -> Self {
        // A box that is larger than what it is after cannot follow that into a corner, and stops in sight of it.
        let reach = (space.size / lattice.spacing).max_element().min(16) as i32 + 1;
        let is_last_stop = |node: &Node| {
            let place = lattice.place(*node);
            space.fits_at(place) && space.is_in_sight(goal, place)
        };
        // The last stretch counts double, so that the way leads as near as it can.
        let link = |node| (node, Link { cost: 2 * lattice.cost(lattice.place(node) - goal), step: None });
        let frontier = lattice.around(goal, reach).filter(is_last_stop).map(link).collect();
        let mut field =
            Self { goal, lattice, is_refined, reached: FxHashMap::default(), frontier, fingerprint: [0; 2] };
        field.add_to_fingerprint(&[]);
        field
    }

    /// Whether a goal that has moved here is still near the one that the field leads to.
    pub fn leads_near(&self, goal: Point) -> bool {
        (goal - self.goal).abs().cmplt(self.lattice.spacing).all()
    }

    /// Whether it can spread no further.
    pub fn is_complete(&self) -> bool {
        self.frontier.is_empty() && (self.is_refined || !self.is_empty()) || self.reached.len() >= MAX_NODES
    }

    /// Whether it has not spread at all.
    pub fn is_empty(&self) -> bool {
        self.reached.is_empty()
    }

    /// Roughly how many bytes it holds.
    pub fn footprint(&self) -> usize {
        32 * (self.reached.capacity() + self.frontier.len())
    }

    /// Whether it has spread to a place.
    pub fn covers(&self, space: &Space<impl Obstacles>, at: Point) -> bool {
        self.entry(space, at).is_some()
    }

    /// Spreads to so many more nodes.
    pub fn spread(&mut self, space: &Space<impl Obstacles>, count: usize) {
        let graph = RefCell::new(Graph::new(space, self.lattice));
        let neighbours = |node: Node| {
            let mut graph = graph.borrow_mut();
            let costs = graph.costs;
            each_step(graph.free_steps(node)).map(move |step| (node + STEPS[step], step, costs[step]))
        };
        // The search cannot be kept between ticks, so it begins again from a root that leads to the whole frontier.
        let successors = |node: &Option<Node>| -> SmallVec<[(Option<Node>, u64); 8]> {
            match node {
                Some(node) => {
                    let new = neighbours(*node).filter(|(next, ..)| !self.reached.contains_key(next));
                    new.map(|(next, _, cost)| (Some(next), cost)).collect()
                }
                None => self.frontier.iter().map(|(node, link)| (Some(*node), link.cost)).collect(),
            }
        };
        let mut frontier: FxHashMap<Node, Link> = self.frontier.iter().copied().collect();
        let mut found = Vec::new();
        for item in dijkstra_reach(&None, successors).skip(1).take(count) {
            let Some(node) = item.node else { continue };
            let step = match item.parent.flatten() {
                Some(parent) => STEPS.iter().position(|step| node + *step == parent).map(|step| step as u8),
                None => frontier[&node].step,
            };
            found.push((node, Link { cost: item.total_cost, step }));
        }
        space.count_work(found.len() + self.frontier.len());
        self.reached.extend(found.iter().copied());
        for (node, link) in &found {
            frontier.remove(node);
            for (next, step, cost) in neighbours(*node).filter(|(next, ..)| !self.reached.contains_key(next)) {
                let back = Link { cost: link.cost + cost, step: Some(step as u8 ^ 4) };
                frontier.entry(next).and_modify(|known| *known = back.min(*known)).or_insert(back);
            }
        }
        self.frontier = frontier.into_iter().collect();
        crate::sorting::sort_by_key(&mut self.frontier, |(node, _)| node.to_array());
        self.add_to_fingerprint(&found);
        if !self.is_refined && (graph.into_inner().has_met_irregular || self.reached.is_empty()) {
            *self = Self::on(space, self.goal, self.lattice.refined(space.size), true);
        }
    }

    fn add_to_fingerprint(&mut self, found: &[(Node, Link)]) {
        let mut hasher = Xxh3::new();
        hasher.update(
            [self.fingerprint[0], self.fingerprint[1], found.len() as u64].map(u64::to_le_bytes).as_flattened(),
        );
        for (node, link) in found.iter().chain(&self.frontier) {
            let words = [node.x as u64, node.y as u64, link.cost, link.step.map_or(u64::MAX, u64::from)];
            hasher.update(words.map(u64::to_le_bytes).as_flattened());
        }
        let digest = hasher.digest128();
        self.fingerprint = [digest as u64, (digest >> 64) as u64];
    }

    /// The best node that a box can go straight to.
    fn entry(&self, space: &Space<impl Obstacles>, at: Point) -> Option<Node> {
        [1, 2].into_iter().find_map(|steps| {
            let cost_by = |node| Some(self.reached.get(&node)?.cost + self.lattice.cost(self.lattice.place(node) - at));
            let mut nodes: SmallVec<[(u64, Node); 16]> =
                self.lattice.around(at, steps).filter_map(|node| Some((cost_by(node)?, node))).collect();
            crate::sorting::sort_by_key(&mut nodes, |(cost, _)| *cost);
            nodes.into_iter().map(|(_, node)| node).find(|node| space.is_clear(at, self.lattice.place(*node)))
        })
    }

    /// The places on the way from a box to the goal, if the field has spread to it.
    pub fn way_from(&self, space: &Space<impl Obstacles>, at: Point) -> impl Iterator<Item = Point> {
        let next = |node: &Node| Some(*node + STEPS[usize::from(self.reached.get(node)?.step?)]);
        std::iter::successors(self.entry(space, at), next).map(|node| self.lattice.place(node))
    }

    /// Where a box is to go, if the field has spread to it.
    pub fn heading(&self, space: &Space<impl Obstacles>, at: Point) -> Option<Heading> {
        let way: SmallVec<[Point; LOOK_AHEAD]> = self.way_from(space, at).take(LOOK_AHEAD).collect();
        let (first, ahead) = way.split_first()?;
        if ahead.is_empty()
            && at.as_dvec2().distance(self.goal.as_dvec2()) <= first.as_dvec2().distance(self.goal.as_dvec2()) + 2.0
        {
            return Some(Heading::Goal);
        }
        // Bisects for a far place in a clear line. Only a place that has been tried is taken.
        let (mut clear, mut blocked) = (0, way.len());
        while blocked - clear > 1 {
            let index = clear.midpoint(blocked);
            *if space.is_clear(at, way[index]) { &mut clear } else { &mut blocked } = index;
        }
        Some(Heading::Waypoint(way[clear]))
    }
}
