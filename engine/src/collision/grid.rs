//! The broad phase: a loose grid for each class and rough size of box.
//!
//! A box is listed in one cell only, the one that holds its top-left corner, in a grid whose cells are at least as
//! large as it is. So moving costs nothing until the corner changes cell, and one huge box slows no small one.

use rustc_hash::FxHashMap;

use crate::math::{Point, Rect};

const NONE: u32 = u32::MAX;

/// Cells are at least 2^22 grid units, or 64 px, and grow in steps of four.
const SMALLEST_SHIFT: i64 = 22;

/// A column and a row, as one number so that it is hashed in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Cell(u64);

impl Cell {
    #[inline]
    fn new(at: Point) -> Self {
        Self((at.x as u64) << 32 | u64::from(at.y as u32))
    }

    fn place(self) -> Point {
        Point::new(self.0 as i64 >> 32, (self.0 as i32).into())
    }
}

#[derive(Clone, Debug)]
struct Level {
    class: usize,
    shift: Point,
    /// The size of the largest box that it has held, which is how far outside an area a query must look.
    reach: Point,
    /// The first box of each cell that has any.
    cells: FxHashMap<Cell, u32>,
}

/// A link in a cell's list. Lists are threaded through one vector so that a clone is a plain copy.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    level: u32,
    cell: Cell,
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
    fn place(&self, at: Point) -> Point {
        Point::new(at.x >> self.shift.x, at.y >> self.shift.y)
    }

    #[inline]
    fn cell(&self, at: Point) -> Cell {
        Cell::new(self.place(at))
    }

    /// The first box of each cell from one to another, both included. It is for a block with more cells than are filled.
    #[cold]
    fn filled_between(&self, first: Point, last: Point) -> impl Iterator<Item = u32> {
        let is_inside = move |cell: &Cell| cell.place().cmpge(first).all() && cell.place().cmple(last).all();
        self.cells.iter().filter(move |(cell, _)| is_inside(cell)).map(|(_, id)| *id)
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

    fn link(&mut self, id: u32, level: u32, cell: Cell) {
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
        // Iterator adapters are not inlined here, and this is the hottest loop of a crowded scene.
        for level in &self.levels {
            if !wanted(level.class) {
                continue;
            }
            let (first, last) = (level.place(area.min - level.reach), level.place(area.max));
            let end = last + 1;
            if (end.x - first.x).saturating_mul(end.y - first.y) > level.cells.capacity() as i64 {
                level.filled_between(first, last).for_each(|id| self.visit_list(id, &mut visit));
                continue;
            }
            for y in first.y..end.y {
                for x in first.x..end.x {
                    if let Some(id) = level.cells.get(&Cell::new(Point::new(x, y))) {
                        self.visit_list(*id, &mut visit);
                    }
                }
            }
        }
    }

    #[inline]
    fn visit_list(&self, mut id: u32, visit: &mut impl FnMut(u32)) {
        while id != NONE {
            visit(id);
            id = self.nodes[id as usize].next;
        }
    }
}
