//! The broad phase: a loose grid for each class and rough size of box.
//!
//! A box is listed in one cell only, the one that holds its top-left corner, in a grid whose cells are at least as
//! large as it is. So moving costs nothing until the corner changes cell, and one huge box slows no small one.

use rustc_hash::FxHashMap;

use crate::math::{Point, Rect};

const NONE: u32 = u32::MAX;

/// Cells are at least 2^22 grid units, or 64 px, and grow in steps of four.
const SMALLEST_SHIFT: i64 = 22;

#[derive(Clone, Debug)]
struct Level {
    class: usize,
    shift: Point,
    /// The size of the largest box that it has held, which is how far outside an area a query must look.
    reach: Point,
    /// The first box of each cell that has any.
    cells: FxHashMap<[i32; 2], u32>,
}

/// A link in a cell's list. Lists are threaded through one vector so that a clone is a plain copy.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    level: u32,
    cell: [i32; 2],
    previous: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    levels: Vec<Level>,
    nodes: Vec<Node>,
}

impl Level {
    #[inline]
    fn cell(&self, at: Point) -> [i32; 2] {
        [(at.x >> self.shift.x) as i32, (at.y >> self.shift.y) as i32]
    }
}

impl Grid {
    pub fn insert(&mut self, id: u32, class: usize, rect: Rect) {
        let shift = rect.size().map(|side| SMALLEST_SHIFT.max((i64::from(side.max(1).ilog2()) + 2) & !1));
        let known = self.levels.iter().position(|level| level.class == class && level.shift == shift);
        let index = known.unwrap_or_else(|| {
            self.levels.push(Level { class, shift, reach: Point::ZERO, cells: FxHashMap::default() });
            self.levels.len() - 1
        });
        let level = &mut self.levels[index];
        level.reach = level.reach.max(rect.size());
        let cell = level.cell(rect.min);
        if self.nodes.len() <= id as usize {
            self.nodes.resize(id as usize + 1, Node::default());
        }
        self.link(id, index as u32, cell);
    }

    fn link(&mut self, id: u32, level: u32, cell: [i32; 2]) {
        let next = self.levels[level as usize].cells.insert(cell, id).unwrap_or(NONE);
        self.nodes[id as usize] = Node { level, cell, previous: NONE, next };
        if next != NONE {
            self.nodes[next as usize].previous = id;
        }
    }

    pub fn remove(&mut self, id: u32) {
        let Node { level, cell, previous, next } = self.nodes[id as usize];
        let cells = &mut self.levels[level as usize].cells;
        match (previous, next) {
            (NONE, NONE) => _ = cells.remove(&cell),
            (NONE, _) => _ = cells.insert(cell, next),
            _ => self.nodes[previous as usize].next = next,
        }
        if next != NONE {
            self.nodes[next as usize].previous = previous;
        }
    }

    /// Follows a box whose top-left corner has moved, and which has kept its size.
    #[inline]
    pub fn relocate(&mut self, id: u32, from: Point, to: Point) {
        if ((from.x ^ to.x) | (from.y ^ to.y)) >> SMALLEST_SHIFT != 0 {
            self.relink(id, to);
        }
    }

    #[inline(never)]
    fn relink(&mut self, id: u32, corner: Point) {
        let node = self.nodes[id as usize];
        let cell = self.levels[node.level as usize].cell(corner);
        if cell != node.cell {
            self.remove(id);
            self.link(id, node.level, cell);
        }
    }

    /// Visits once each box of a wanted class that may overlap an area. Callers must not depend on the order.
    #[inline]
    pub fn near(&self, area: Rect, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(u32)) {
        for level in self.levels.iter().filter(|level| wanted(level.class)) {
            let ([left, top], [right, bottom]) = (level.cell(area.min - level.reach), level.cell(area.max));
            let mut visit_cell = |mut id: u32| {
                while id != NONE {
                    visit(id);
                    id = self.nodes[id as usize].next;
                }
            };
            if (i64::from(right) - i64::from(left) + 1) * (i64::from(bottom) - i64::from(top) + 1)
                > level.cells.capacity() as i64
            {
                let inside =
                    level.cells.iter().filter(|([x, y], _)| (left..=right).contains(x) && (top..=bottom).contains(y));
                inside.for_each(|(_, first)| visit_cell(*first));
            } else {
                for y in top..=bottom {
                    (left..=right).filter_map(|x| level.cells.get(&[x, y])).for_each(|first| visit_cell(*first));
                }
            }
        }
    }
}
