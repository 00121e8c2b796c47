//! One path from one place to another.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Obstacles, Space,
    graph::{Graph, each_step},
    lattice::{Lattice, Node, STEPS},
};
use crate::math::Point;

/// How many junctions a search may visit, in each round. It is tried from both ends in turn, since only a search from
/// an end that is walled in can show that there is no way.
const ROUNDS: [usize; 3] = [1 << 12, 1 << 15, 1 << 19];

/// A search neither found a path nor showed that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search for a path gave up after {} places; choose a nearer point", ROUNDS[2])]
pub struct SearchTooLong;

/// What a search visits. The path's two ends are not on the lattice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    At(Node),
    End,
}

/// A way from one junction to the next.
#[derive(Clone, Copy)]
struct Link {
    from: Node,
    to: Node,
    cost: u64,
    /// Indices in [`STEPS`].
    first_step: usize,
    last_step: usize,
}

/// The links of more than one step that have been followed, by the junction that they lead to.
type Corridors = FxHashMap<Node, SmallVec<[Link; 1]>>;

/// The places that a box's middle can go through in straight lines, the last of which is `to`.
pub(crate) fn find_path(
    space: &Space<impl Obstacles>,
    from: Point,
    to: Point,
) -> Result<Option<Vec<Point>>, SearchTooLong> {
    if !space.fits_at(to) {
        return Ok(None);
    }
    if space.is_clear(from, to) {
        return Ok(Some(vec![to]));
    }
    let mut graph = Graph::new(space, Lattice::on_cells(space));
    let mut path = search_both_ways(&mut graph, from, to)?;
    let finer = graph.lattice.refined(space.size);
    if graph.has_met_irregular && finer != graph.lattice {
        let shorter = search_both_ways(&mut Graph::new(space, finer), from, to);
        path = if path.is_some() { shorter.ok().flatten().or(path) } else { shorter? };
    }
    Ok(path.map(|corners| pull_straight(&mut graph, from, corners, to)))
}

fn search_both_ways(
    graph: &mut Graph<impl Obstacles>,
    from: Point,
    to: Point,
) -> Result<Option<Vec<Point>>, SearchTooLong> {
    let (starts, ends) = (entries(graph, from), entries(graph, to));
    if starts.is_empty() || ends.is_empty() {
        return Ok(None);
    }
    for limit in ROUNDS {
        if let Ok(path) = search(graph, &starts, &ends, limit) {
            return Ok(path);
        }
        if let Ok(path) = search(graph, &ends, &starts, limit) {
            return Ok(path.map(|corners| corners.into_iter().rev().collect()));
        }
    }
    Err(SearchTooLong)
}

/// The nodes that can be reached straight from a place, each with the cost of that.
fn entries(graph: &mut Graph<impl Obstacles>, at: Point) -> Vec<(Node, u64)> {
    let (space, lattice) = (graph.space, graph.lattice);
    let is_open = |node: &Node| graph.free_steps(*node) != 0 && space.is_clear(at, lattice.place(*node));
    lattice.around(at, 2).filter(is_open).map(|node| (node, lattice.cost(lattice.place(node) - at))).collect()
}

/// The corners of the cheapest way from any start to any end.
fn search(
    graph: &mut Graph<impl Obstacles>,
    starts: &[(Node, u64)],
    ends: &[(Node, u64)],
    limit: usize,
) -> Result<Option<Vec<Point>>, SearchTooLong> {
    // Corridors are not skipped near the two ends, where the path joins and leaves the lattice.
    let zones = [starts, ends].map(|nodes| {
        nodes.iter().fold((Node::MAX, Node::MIN), |(min, max), (node, _)| (min.min(*node), max.max(*node)))
    });
    let guide = Graph::new(graph.space, graph.lattice);
    let estimate = |stop: &Stop| match stop {
        Stop::At(node) => guide.least_cost(*node, node.clamp(zones[1].0, zones[1].1)),
        _ => 0,
    };
    let (mut visited, mut corridors) = (0, Corridors::default());
    let successors = |stop: &Stop| -> SmallVec<[(Stop, u64); 9]> {
        visited += 1;
        match *stop {
            // Every place that is left leads straight to the end, which stops the search.
            _ if visited > limit => SmallVec::from_slice(&[(Stop::End, 0)]),
            Stop::At(node) => {
                // A corridor that has been followed to here leads only back to a junction that is done with.
                let known = corridors.get(&node).into_iter().flatten();
                let free = known.fold(graph.free_steps(node), |free, link| free & !(1 << (link.last_step ^ 4)));
                let mut next = SmallVec::new();
                for step in each_step(free) {
                    let Some(link) = follow(graph, node, step, &zones, |_| {}) else { continue };
                    if link.cost > graph.costs[step] {
                        corridors.entry(link.to).or_default().push(link);
                    }
                    next.push((Stop::At(link.to), link.cost));
                }
                if is_in(zones[1], node) {
                    next.extend(ends.iter().filter(|(end, _)| *end == node).map(|(_, cost)| (Stop::End, *cost)));
                }
                next
            }
            _ => starts.iter().map(|(node, cost)| (Stop::At(*node), *cost)).collect(),
        }
    };
    let found = astar(&Stop::Start, successors, estimate, |stop| *stop == Stop::End);
    graph.space.count_work(visited);
    if visited > limit {
        return Err(SearchTooLong);
    }
    Ok(found.map(|(stops, _)| corners(graph, &stops, &corridors, &zones)))
}

/// The first and last node of a block.
type Zone = (Node, Node);

#[inline]
fn is_in((min, max): Zone, node: Node) -> bool {
    node.x >= min.x && node.x <= max.x && node.y >= min.y && node.y <= max.y
}

/// Takes a step, and goes on for as long as there is only one way on. Gives nothing at a dead end.
/// `turn` is told of each node at which the direction changes.
#[inline]
fn follow(
    graph: &mut Graph<impl Obstacles>,
    from: Node,
    first_step: usize,
    zones: &[Zone; 2],
    mut turn: impl FnMut(Node),
) -> Option<Link> {
    let (mut node, mut cost, mut step) = (from, 0, first_step);
    loop {
        node = Node::new(node.x + STEPS[step].x, node.y + STEPS[step].y);
        cost += graph.costs[step];
        let onward = graph.free_steps(node) & !(1 << (step ^ 4));
        if onward & onward.wrapping_sub(1) != 0 || is_in(zones[0], node) || is_in(zones[1], node) {
            return Some(Link { from, to: node, cost, first_step, last_step: step });
        }
        let next = each_step(onward).next()?;
        if std::mem::replace(&mut step, next) != next {
            turn(node);
        }
    }
}

/// The places at which a way through these junctions turns, with its first and last.
fn corners(graph: &mut Graph<impl Obstacles>, stops: &[Stop], corridors: &Corridors, zones: &[Zone; 2]) -> Vec<Point> {
    let mut nodes: Vec<Node> = Vec::new();
    for stop in stops {
        let Stop::At(junction) = *stop else { continue };
        let ways_here = corridors.get(&junction).into_iter().flatten();
        if let Some(link) = ways_here.filter(|link| Some(&link.from) == nodes.last()).min_by_key(|link| link.cost) {
            follow(graph, link.from, link.first_step, zones, |turn| add_corner(&mut nodes, turn));
        }
        add_corner(&mut nodes, junction);
    }
    nodes.into_iter().map(|node| graph.lattice.place(node)).collect()
}

/// Adds a node, in place of the last if the way goes straight on through that.
fn add_corner(nodes: &mut Vec<Node>, next: Node) {
    if let [.., before, last] = nodes[..]
        && (last - before).signum() == (next - last).signum()
    {
        nodes.pop();
    }
    nodes.push(next);
}

/// Leaves out each corner that the box can go straight past.
fn pull_straight(graph: &mut Graph<impl Obstacles>, from: Point, corners: Vec<Point>, to: Point) -> Vec<Point> {
    let mut path = vec![from];
    for next in corners.into_iter().chain([to]) {
        while let [.., before, _] = path[..]
            && !graph.is_plainly_blocked(Point::new((before.x + next.x) >> 1, (before.y + next.y) >> 1))
            && graph.space.is_clear(before, next)
        {
            path.pop();
        }
        path.push(next);
    }
    path.split_off(1)
}
