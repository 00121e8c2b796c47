//! The broad phase: a loose grid for each class and rough size of box.
//!
//! A box is listed in one cell only, the one that holds its top-left corner, in a grid whose cells are at least as
//! large as it is. So moving costs nothing until the corner changes cell, and one huge box slows no small one.

use crate::math::{Fixed, Point, Rect};

const NONE: u32 = u32::MAX;

/// Cells are at least 2^22 grid units, or 64 px, and grow in steps of four.
const SMALLEST_SHIFT: i64 = 22;

/// With this many buckets for each box, few cells share one.
const BUCKETS_PER_BOX: usize = 4;

/// A column and a row, as one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The first box of each bucket, of which there are a power of two. A bucket lists the boxes of all cells with its
    /// hash, so finding a cell takes no search.
    buckets: Vec<u32>,
    box_count: usize,
    /// How many of a hash's 64 bits are not needed to choose a bucket.
    spare_bits: u32,
    /// The [`columns`] that its boxes have ever been in. Most levels have a few boxes that stay put, and one test of
    /// these passes them over.
    used_columns: u64,
}

/// A link in a bucket's list. Lists are threaded through one vector so that a clone is a plain copy.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    level: u32,
    cell: Cell,
    previous: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    levels: Vec<Level>,
    nodes: Vec<Node>,
}

/// A bit for each column of the smallest cells from one x to another. Those that are 64 apart share a bit.
#[inline]
fn columns(left: Fixed, right: Fixed) -> u64 {
    let (first, last) = (left >> SMALLEST_SHIFT, right >> SMALLEST_SHIFT);
    (u64::MAX >> (63 - ((last - first) as u64).min(63))).rotate_left(first as u32)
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

    /// The top bits of a product with an odd number that has no pattern.
    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        (cell.0.wrapping_mul(0x9e37_79b9_d192_ed03) >> self.spare_bits) as usize
    }
}

impl Grid {
    pub fn insert(&mut self, id: u32, class: usize, rect: Rect) {
        let shift = rect.size().map(|side| SMALLEST_SHIFT.max((i64::from(side.max(1).ilog2()) + 2) & !1));
        let known = self.levels.iter().position(|level| level.class == class && level.shift == shift);
        let index = known.unwrap_or_else(|| {
            let (buckets, spare_bits) = (vec![NONE; BUCKETS_PER_BOX], 64 - BUCKETS_PER_BOX.ilog2());
            self.levels.push(Level {
                class,
                shift,
                reach: Point::ZERO,
                buckets,
                box_count: 0,
                spare_bits,
                used_columns: 0,
            });
            self.levels.len() - 1
        });
        let level = &mut self.levels[index];
        level.reach = level.reach.max(rect.size());
        let cell = level.cell(rect.min);
        if level.box_count * BUCKETS_PER_BOX == level.buckets.len() {
            self.grow(index);
        }
        if self.nodes.len() <= id as usize {
            self.nodes.resize(id as usize + 1, Node::default());
        }
        self.link(id, index as u32, cell);
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        let level = &mut self.levels[index];
        let buckets = vec![NONE; 2 * level.buckets.len()];
        (level.box_count, level.spare_bits) = (0, level.spare_bits - 1);
        for mut id in std::mem::replace(&mut level.buckets, buckets) {
            while id != NONE {
                let node = self.nodes[id as usize];
                self.link(id, node.level, node.cell);
                id = node.next;
            }
        }
    }

    fn link(&mut self, id: u32, level_index: u32, cell: Cell) {
        let level = &mut self.levels[level_index as usize];
        let bucket = level.bucket(cell);
        let next = std::mem::replace(&mut level.buckets[bucket], id);
        level.box_count += 1;
        let left = cell.place().x << level.shift.x;
        level.used_columns |= columns(left, left + (1 << level.shift.x) + level.reach.x - 1);
        self.nodes[id as usize] = Node { level: level_index, cell, previous: NONE, next };
        if next != NONE {
            self.nodes[next as usize].previous = id;
        }
    }

    pub fn remove(&mut self, id: u32) {
        let Node { level, cell, previous, next } = self.nodes[id as usize];
        let level = &mut self.levels[level as usize];
        let bucket = level.bucket(cell);
        level.box_count -= 1;
        *if previous == NONE { &mut level.buckets[bucket] } else { &mut self.nodes[previous as usize].next } = next;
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

    /// Visits once each box of a wanted class that `overlaps` an area. Callers must not depend on the order.
    #[inline]
    pub fn overlapping(
        &self,
        area: Rect,
        wanted: impl Fn(usize) -> bool,
        overlaps: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let (nodes, columns) = (&self.nodes[..], columns(area.min.x, area.max.x));
        // Iterator adapters are not inlined here, and this is the hottest loop of a crowded scene.
        for level in &self.levels {
            if level.used_columns & columns == 0 || !wanted(level.class) {
                continue;
            }
            let (first, last) = (level.place(area.min - level.reach), level.place(area.max));
            let span = last - first;
            if (span.x | span.y) as u64 > 1 {
                self.visit_block(level, first, last, &mut |id| _ = overlaps(id).then(|| visit(id)));
                continue;
            }
            // Nearly every area reaches into one, two or four cells. Those with boxes are found without a branch, which
            // the processor would often guess wrongly.
            let cell = |x, y| Cell::new(Point::new(x, y));
            let cells = [cell(first.x, first.y), cell(last.x, first.y), cell(first.x, last.y), cell(last.x, last.y)];
            let head = |index: usize| level.buckets[level.bucket(cells[index])];
            let heads = [head(0), head(1), head(2), head(3)];
            let is_filled = |index: usize| u32::from(heads[index] != NONE) << index;
            let distinct = [0b0001, 0b0011, 0b0101, 0b1111][(span.x | span.y << 1) as usize];
            let mut filled = (is_filled(0) | is_filled(1) | is_filled(2) | is_filled(3)) & distinct;
            while filled != 0 {
                let index = filled.trailing_zeros() as usize % 4;
                let mut id = heads[index];
                while let Some(node) = nodes.get(id as usize) {
                    if overlaps(id) && node.cell == cells[index] {
                        visit(id);
                    }
                    id = node.next;
                }
                filled &= filled - 1;
            }
        }
    }

    /// Visits the boxes of the cells from one to another, both included.
    #[inline(never)]
    fn visit_block(&self, level: &Level, first: Point, last: Point, visit: &mut dyn FnMut(u32)) {
        let mut visit_list = |mut id: u32, first: Point, last: Point| {
            while id != NONE {
                let Node { cell, next, .. } = self.nodes[id as usize];
                if (cell.place().cmpge(first) & cell.place().cmple(last)).all() {
                    visit(id);
                }
                id = next;
            }
        };
        let end = last + 1;
        if (end.x - first.x).saturating_mul(end.y - first.y) > level.buckets.len() as i64 {
            return level.buckets.iter().for_each(|id| visit_list(*id, first, last));
        }
        for y in first.y..end.y {
            for at in (first.x..end.x).map(|x| Point::new(x, y)) {
                visit_list(level.buckets[level.bucket(Cell::new(at))], at, at);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{PIXEL, noise};

    /// Mostly small, and now and then far larger than a cell.
    fn random_box(seed: u64) -> Rect {
        let number = |index, most: f64| (noise(seed, index) * most) as i64 * PIXEL;
        let side = if seed.is_multiple_of(11) { 900.0 } else { 40.0 };
        let corner = Point::new(number(0, 2000.0), number(1, 2000.0)) - 1000 * PIXEL;
        Rect::new(corner, Point::new(number(2, side), number(3, side)) + 1)
    }

    #[test]
    fn a_query_visits_each_box_that_overlaps_it_once() {
        let (mut grid, mut boxes, mut total) = (Grid::default(), vec![None::<Rect>; 500], 0);
        for round in 0..3000 {
            let (id, new) = ((noise(round, 4) * 500.0) as u32, random_box(round));
            boxes[id as usize] = match boxes[id as usize] {
                None => Some(new).inspect(|new| grid.insert(id, id as usize % 2, *new)),
                Some(old) if round % 4 > 0 => {
                    grid.relocate(id, old.min, new.min);
                    Some(old.moved(new.min - old.min))
                }
                Some(_) => {
                    grid.remove(id);
                    None
                }
            };
            let (area, mut found) = (random_box(round + 10_000), Vec::new());
            let overlaps = |id: u32| boxes[id as usize].is_some_and(|rect| rect.overlaps(area));
            grid.overlapping(area, |class| class == 1, overlaps, |id| found.push(id));
            found.sort();
            assert_eq!(found, Vec::from_iter((0..500).filter(|id| id % 2 == 1 && overlaps(*id))), "in round {round}");
            total += found.len();
        }
        assert!(total > 1000);
    }
}
