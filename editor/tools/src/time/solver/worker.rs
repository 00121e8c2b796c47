//! The worlds that one thread keeps, so that it need not play each route from its start.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{
    knowledge::Knowledge,
    moves::{Move, inputs},
    rules::{Rules, Run},
};

/// What all threads together may keep in worlds, by their footprints.
const CACHE_BYTES: usize = 192 << 20;

/// On its way to a node it keeps the world at every so many others.
const KEPT_ON_THE_WAY: usize = 8;

#[derive(Default)]
pub(super) struct Worker {
    /// Its own copy of the start, so that threads do not fight over the counts of what their worlds share.
    root: Option<Run>,
    /// The runs at the nodes that it has lately been to, and the order in which to forget them.
    cache: FxHashMap<u32, Run>,
    ages: VecDeque<u32>,
    cache_bytes: usize,
}

/// Plays moves whose outcome is known.
pub(super) fn replay(rules: &Rules, run: &mut Run, moves: &[Move]) {
    for input in inputs(run.world.input().held, moves) {
        rules.step(run, input);
    }
}

impl Worker {
    /// Whether it has the world at a node, or at one shortly before.
    pub fn is_near(&self, known: &Knowledge, node: u32) -> bool {
        known.archive.ancestry(node).take(3).any(|node| self.cache.contains_key(&node))
    }

    /// The run at a node.
    pub fn run_at(&mut self, known: &Knowledge, node: u32) -> Run {
        let way: Vec<_> = known.archive.ancestry(node).take_while(|node| !self.cache.contains_key(node)).collect();
        let cached = known.archive.ancestry(node).nth(way.len()).and_then(|node| self.cache.get(&node));
        let own_root = || {
            let mut root = known.rules.root.clone();
            root.world.unshare();
            root
        };
        let mut run = cached.unwrap_or_else(|| self.root.get_or_insert_with(own_root)).clone();
        for (still_to_go, passed) in way.into_iter().enumerate().rev() {
            replay(&known.rules, &mut run, &known.archive.node(passed).moves);
            if still_to_go.is_multiple_of(KEPT_ON_THE_WAY) {
                self.keep(passed, run.clone());
            }
        }
        while self.cache_bytes > CACHE_BYTES / rayon::current_num_threads()
            && let Some(oldest) = self.ages.pop_front().and_then(|node| self.cache.remove(&node))
        {
            self.cache_bytes -= oldest.world.footprint();
        }
        run
    }

    /// Keeps the run at a node that it has none for.
    pub fn keep(&mut self, node: u32, run: Run) {
        self.cache_bytes += run.world.footprint();
        self.cache.insert(node, run);
        self.ages.push_back(node);
    }
}
