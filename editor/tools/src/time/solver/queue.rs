//! One order in which to go on from the states that have been found.
//!
//! States are filed in groups, and a group costs more each time that it is tried. So a dead end is given up after a
//! few tries, however many states lie in it.

use std::{cmp::Reverse, collections::BinaryHeap};

use ledge_engine::math::Rect;
use rustc_hash::FxHashMap;

/// Costs are in tries, and are compared in thousandths.
fn rounded(cost: f64) -> i64 {
    (cost * 1000.0) as i64
}

/// How a group is filed.
#[derive(Clone, Copy)]
pub(super) struct Group {
    /// What tells it from the others.
    pub key: u64,
    /// Its cost before it has been tried.
    pub cost: f64,
    /// What each try adds to that.
    pub cost_per_try: f64,
    /// Where the player is in its first state.
    pub place: Rect,
}

struct FiledGroup {
    group: Group,
    tries: f64,
    nodes: BinaryHeap<Reverse<(i64, u32)>>,
    /// Its cost in [`Queue::order`]. Any other entry for it there is out of date.
    listed_at: Option<i64>,
}

/// A node that has been taken out of a queue.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub node: u32,
    /// Whether its group has not been tried before.
    pub is_first_try: bool,
    group: usize,
    cost: i64,
}

#[derive(Default)]
pub(super) struct Queue {
    groups: Vec<FiledGroup>,
    by_key: FxHashMap<u64, usize>,
    order: BinaryHeap<Reverse<(i64, usize)>>,
}

impl Queue {
    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Adds a node with a cost of its own, and tells whether its group is new.
    pub fn add(&mut self, group: Group, node: u32, cost: f64) -> bool {
        let index = *self.by_key.entry(group.key).or_insert(self.groups.len());
        let is_new = index == self.groups.len();
        if is_new {
            self.groups.push(FiledGroup { group, tries: 0.0, nodes: BinaryHeap::new(), listed_at: None });
        }
        self.groups[index].nodes.push(Reverse((rounded(cost), node)));
        self.list(index);
        is_new
    }

    /// Takes the cheapest node of the cheapest group, and counts that as a try.
    pub fn take(&mut self) -> Option<Ticket> {
        loop {
            let Reverse((listed_at, index)) = self.order.pop()?;
            let filed = &mut self.groups[index];
            if filed.listed_at.take_if(|cost| *cost == listed_at).is_some() {
                let Reverse((cost, node)) = filed.nodes.pop()?;
                let is_first_try = filed.tries == 0.0;
                filed.tries += 1.0;
                self.list(index);
                return Some(Ticket { node, is_first_try, group: index, cost });
            }
        }
    }

    /// Returns a node, which now costs more.
    pub fn put_back(&mut self, ticket: Ticket, added_cost: f64) {
        self.groups[ticket.group].nodes.push(Reverse((ticket.cost + rounded(added_cost), ticket.node)));
        self.list(ticket.group);
    }

    /// Gives each group a new cost by its place. Its tries still count.
    pub fn reprice(&mut self, cost: impl Fn(Rect) -> f64) {
        self.order.clear();
        for index in 0..self.groups.len() {
            let filed = &mut self.groups[index];
            filed.group.cost = cost(filed.group.place);
            filed.listed_at = None;
            self.list(index);
        }
    }

    fn list(&mut self, index: usize) {
        let filed = &mut self.groups[index];
        let own = rounded(filed.group.cost + filed.tries * filed.group.cost_per_try);
        let cost = filed.nodes.peek().map(|Reverse((node_cost, _))| own + node_cost);
        if std::mem::replace(&mut filed.listed_at, cost) != cost {
            self.order.extend(cost.map(|cost| Reverse((cost, index))));
        }
    }
}
