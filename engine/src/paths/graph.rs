//! Which steps between the nodes of a lattice are free.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{
    Obstacles, Space,
    lattice::{Lattice, Node, STEPS},
};
use crate::{
    math::{Point, Rect, X, Y},
    tiles::CellRect,
};

/// For each axis, the bits of the steps that go back, stay and go on along it.
const STEPS_ALONG: [[u8; 3]; 2] = [[0b0101_1000, 0b0010_0010, 0b1000_0101], [0b1110_0000, 0b0001_0001, 0b0000_1110]];

/// Steps are worked out for a square of this many nodes across at a time.
const BLOCK: i32 = 1 << BLOCK_SHIFT;
const BLOCK_SHIFT: i32 = 4;

/// For each node of a block, a bit for each step that is free.
type Block = [u8; (BLOCK * BLOCK) as usize];

/// The most cells across that a box can need for its blocks to be worked out from rows of bits.
const WIDEST_IN_CELLS: usize = 16;

/// The free steps from the middle of 3×3 nodes, by a bit for each that is blocked, row by row.
const FREE_STEPS_AMONG: [u8; 512] = {
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let (blocked, step) = (entry / 8, STEPS[entry % 8]);
        let passed = 1 << 4 | 1 << (4 + step.x) | 1 << (4 + 3 * step.y) | 1 << (4 + step.x + 3 * step.y);
        table[blocked] |= ((blocked & passed == 0) as u8) << (entry % 8);
        entry += 1;
    }
    table
};

/// The steps that are free on a lattice, worked out as a search comes to them.
pub(super) struct Graph<'a, O> {
    pub space: &'a Space<O>,
    pub lattice: Lattice,
    /// The cost of each of the [`STEPS`].
    pub costs: [u64; 8],
    blocks: Vec<Block>,
    block_indices: FxHashMap<IVec2, usize>,
    last_block: (IVec2, usize),
    /// Whether it has met an obstacle whose edges are not on the grid of cells.
    pub has_met_irregular: bool,
}

impl<'a, O: Obstacles> Graph<'a, O> {
    pub fn new(space: &'a Space<O>, lattice: Lattice) -> Self {
        Self {
            space,
            lattice,
            costs: STEPS.map(|step| lattice.cost(step.as_i64vec2() * lattice.spacing)),
            blocks: Vec::new(),
            block_indices: FxHashMap::default(),
            last_block: (IVec2::MAX, 0),
            has_met_irregular: false,
        }
    }

    /// A bit for each of the [`STEPS`] that is free from a node. A diagonal one cuts no corner.
    #[inline]
    pub fn free_steps(&mut self, node: Node) -> u8 {
        let block = IVec2::new(node.x >> BLOCK_SHIFT, node.y >> BLOCK_SHIFT);
        if block != self.last_block.0 {
            self.go_to_block(block);
        }
        self.blocks[self.last_block.1][((node.y & (BLOCK - 1)) * BLOCK + (node.x & (BLOCK - 1))) as usize]
    }

    /// Whether the box surely overlaps a whole cell at a place. If not, it may still overlap something.
    #[inline]
    pub fn is_plainly_blocked(&mut self, at: Point) -> bool {
        let is_cell_by_cell = !self.has_met_irregular && self.space.size.cmple(self.lattice.spacing).all();
        is_cell_by_cell && self.free_steps(self.lattice.nearest(at)) == 0
    }

    /// The cost of the way between two nodes if nothing were in it.
    pub fn least_cost(&self, from: Node, to: Node) -> u64 {
        let [across, down] = (to - from).abs().to_array().map(|count| count as u64);
        let diagonal = across.min(down);
        diagonal * self.costs[2] + (across - diagonal) * self.costs[X] + (down - diagonal) * self.costs[Y]
    }

    fn go_to_block(&mut self, block: IVec2) {
        let index = *self.block_indices.entry(block).or_insert(self.blocks.len());
        if index == self.blocks.len() {
            let steps = self.read_cells(block * BLOCK).unwrap_or_else(|| self.work_out(block * BLOCK));
            self.space.count_work(BLOCK as usize);
            self.blocks.push(steps);
        }
        self.last_block = (block, index);
    }

    /// Works out a block quickly, if there is a node to each cell and all obstacles near it are whole cells.
    fn read_cells(&self, first: Node) -> Option<Block> {
        let spacing = self.lattice.spacing;
        let needed = ((self.space.size + spacing - 1) / spacing).as_ivec2();
        let mut solid = [0; BLOCK as usize + 1 + WIDEST_IN_CELLS];
        let is_on_cells =
            spacing == self.space.obstacles.cell().size() && needed.max_element() as usize <= WIDEST_IN_CELLS;
        let cells = CellRect { min: first - 1, max: first + BLOCK + needed };
        if !is_on_cells || !self.space.obstacles.mark_whole_cells(cells, &mut solid) {
            return None;
        }
        // A node is blocked if any of the cells that its box needs is solid.
        let mut blocked = [0; BLOCK as usize + 2];
        for (y, row) in blocked.iter_mut().enumerate() {
            let columns = solid[y..][..needed.y as usize].iter().fold(0, |columns, row| columns | row);
            *row = (0..needed.x).fold(0, |row, x| row | columns >> x);
        }
        let mut steps = [0; _];
        for (y, row) in steps.as_chunks_mut::<{ BLOCK as usize }>().0.iter_mut().enumerate() {
            let (mut above, mut own, mut below) = (blocked[y], blocked[y + 1] << 3, blocked[y + 2] << 6);
            for free in row {
                *free = FREE_STEPS_AMONG[(above & 0o7 | own & 0o70 | below & 0o700) as usize];
                (above, own, below) = (above >> 1, own >> 1, below >> 1);
            }
        }
        Some(steps)
    }

    /// Works out a block obstacle by obstacle.
    fn work_out(&mut self, first: Node) -> Block {
        let (space, spacing, cell) = (self.space, self.lattice.spacing, self.space.obstacles.cell());
        let first_box = space.box_at(self.lattice.place(first));
        let area = Rect { min: first_box.min - spacing, max: first_box.max + spacing * i64::from(BLOCK) };
        let mut steps = [u8::MAX; _];
        let mut close = |obstacle: Rect| {
            let off_grid = |corner: Point| (corner - cell.min) % cell.size() != Point::ZERO;
            self.has_met_irregular = self.has_met_irregular || off_grid(obstacle.min) || off_grid(obstacle.max);
            // From the first node whose box ends past the obstacle's start, to the last whose box starts before its end.
            let low = (obstacle.min - first_box.max).div_euclid(spacing) + 1;
            let high = (obstacle.max - first_box.min - 1).div_euclid(spacing);
            let blocked = |axis: usize, at: i64| {
                let ([back, stay, on], low, high) = (STEPS_ALONG[axis], low[axis], high[axis]);
                (u8::from(at >= low) * back) | (u8::from(at >= low && at <= high) * stay) | (u8::from(at <= high) * on)
            };
            let nearby = |axis: usize| (low[axis] - 1).max(0)..(high[axis] + 2).min(BLOCK.into());
            for y in nearby(Y) {
                let in_row = blocked(Y, y);
                for x in nearby(X) {
                    steps[(y * i64::from(BLOCK) + x) as usize] &= !(in_row & blocked(X, x));
                }
            }
        };
        // Tiles come row by row, and a run of them is handled as one obstacle.
        let mut run = None::<Rect>;
        space.obstacles.visit(area, |next| match &mut run {
            Some(run) if (run.max.x, run.min.y, run.max.y) == (next.min.x, next.min.y, next.max.y) => {
                run.max.x = next.max.x;
            }
            _ => {
                if let Some(ended) = run.replace(next) {
                    close(ended);
                }
            }
        });
        if let Some(last) = run {
            close(last);
        }
        steps
    }
}

/// The indices in [`STEPS`] of the bits that are set.
#[inline]
pub(super) fn each_step(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
