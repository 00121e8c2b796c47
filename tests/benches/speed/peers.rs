//! CROWD in Rapier, and with no engine at all.

use glam::DVec2;
use ledge_tests::crowd::{COLUMNS, ROWS, is_solid, orders, start};
use rapier2d::{control::KinematicCharacterController, prelude::*};

/// Lengths are in quarters of a pixel, of which every speed in CROWD makes a whole number in a tick.
const QUARTERS: i32 = 4;
const TILE: i32 = 16 * QUARTERS;
const WIDTH: i32 = 12 * QUARTERS;
const HEIGHT: i32 = 14 * QUARTERS;

struct Runner {
    x: i32,
    y: i32,
    fall: i32,
    grounded: bool,
}

/// The least that CROWD can cost: whole numbers, a bit for each cell, and steps shorter than a tile.
pub struct BareSweep {
    columns: Vec<u64>,
    runners: Vec<Runner>,
}

impl BareSweep {
    pub fn new(count: i32) -> Self {
        let bits = |column| (0..ROWS).map(|row| u64::from(is_solid(column, row)) << row).sum();
        let runner = |[x, y]: [i32; 2]| Runner { x: x * QUARTERS, y: y * QUARTERS, fall: 0, grounded: false };
        Self { columns: (0..COLUMNS).map(bits).collect(), runners: (0..count).map(start).map(runner).collect() }
    }

    pub fn step(&mut self, tick: u32) {
        let (right, jump) = orders(tick);
        let cell = |length: i32| length >> TILE.ilog2();
        let column = |x: i32| self.columns[cell(x) as usize];
        for Runner { x, y, fall, grounded } in &mut self.runners {
            *fall = (if *grounded && jump { -20 } else { *fall } + 1).min(TILE);
            let (run, front) = if right { (8, *x + WIDTH - 1 + 8) } else { (-8, *x - 8) };
            let wall = column(front) & (1 << cell(*y) | 1 << cell(*y + HEIGHT - 1)) != 0;
            *x = if wall { cell(front) * TILE + if right { -WIDTH } else { TILE } } else { *x + run };
            // Reaching one unit further finds the floor that it ends flush on.
            let front = if *fall >= 0 { *y + HEIGHT + *fall } else { *y + *fall };
            let stopped = (column(*x) | column(*x + WIDTH - 1)) >> cell(front) & 1 != 0;
            *y = if stopped { cell(front) * TILE + if *fall >= 0 { -HEIGHT } else { TILE } } else { *y + *fall };
            (*grounded, *fall) = (stopped && *fall >= 0, if stopped { 0 } else { *fall });
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = DVec2> {
        self.runners.iter().map(|runner| DVec2::new(runner.x.into(), runner.y.into()) / f64::from(QUARTERS))
    }
}

/// Rapier's tolerances assume things about a unit in size, so a tile is one.
const PIXELS: f32 = 16.0;
const HALF_BODY: Vector = Vector::new(6.0 / PIXELS, 7.0 / PIXELS);

struct Character {
    middle: Vector,
    fall: f32,
    grounded: bool,
}

/// Rapier at its fastest: tiles merged into long boxes, and characters that are only shapes to move, with no step.
pub struct Rapier {
    world: PhysicsWorld,
    characters: Vec<Character>,
}

impl Rapier {
    pub fn new(count: i32) -> Self {
        let mut world = PhysicsWorld::new();
        let mut add = |corner: Vector, size: Vector| {
            let builder = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).translation(corner + size / 2.0);
            world.insert_collider(builder, None);
        };
        for column in [0, COLUMNS - 1] {
            add(Vector::new(column as f32, 0.0), Vector::new(1.0, ROWS as f32));
        }
        let inner: Vec<i32> = (1..COLUMNS - 1).collect();
        for row in 0..ROWS {
            let runs = inner.chunk_by(|a, b| is_solid(*a, row) == is_solid(*b, row));
            for run in runs.filter(|run| is_solid(run[0], row)) {
                add(Vector::new(run[0] as f32, row as f32), Vector::new(run.len() as f32, 1.0));
            }
        }
        world.step();
        let middle = |[x, y]: [i32; 2]| Vector::new(x as f32, y as f32) / PIXELS + HALF_BODY;
        let character = |index| Character { middle: middle(start(index)), fall: 0.0, grounded: false };
        Self { world, characters: (0..count).map(character).collect() }
    }

    pub fn step(&mut self, tick: u32) {
        let (right, jump) = orders(tick);
        let controller = KinematicCharacterController { up: Vector::NEG_Y, snap_to_ground: None, ..Default::default() };
        let (queries, shape, dt) = (self.world.query_pipeline(), Cuboid::new(HALF_BODY), 1.0 / 60.0);
        for Character { middle, fall, grounded } in &mut self.characters {
            *fall = (if *grounded && jump { -300.0 } else { *fall } + 15.0).min(1000.0);
            let wanted = Vector::new(if right { 120.0 } else { -120.0 }, *fall) * dt / PIXELS;
            let moved = controller.move_shape(dt, &queries, &shape, &Pose::from_translation(*middle), wanted, drop);
            *middle += moved.translation;
            *grounded = moved.grounded && *fall > 0.0;
            if *grounded || *fall < 0.0 && moved.translation.y > wanted.y / 2.0 {
                *fall = 0.0;
            }
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = DVec2> {
        let corners = self.characters.iter().map(|character| (character.middle - HALF_BODY) * PIXELS);
        corners.map(|corner| DVec2::new(corner.x.into(), corner.y.into()))
    }
}
