//! Copies of a play's world at even spaces, within a fixed amount of memory.

use ledge_engine::{
    World,
    script::{Census, Host},
};

/// What the snapshots may take. Beyond it every other one is dropped.
const MAX_BYTES: usize = 128 << 20;

/// The ticks between snapshots until then.
const FIRST_SPACING: u64 = 32;

/// How many are kept however large [`World::footprint`] is, which errs far on the high side for a huge scene.
const FEWEST_OF_LARGE_WORLDS: usize = 8;

pub(super) struct Snapshots {
    /// At the multiples of `spacing`, from tick 0.
    worlds: Vec<World>,
    spacing: u64,
    /// The sum of their footprints.
    footprints: usize,
    /// The values of their scripts. One that nothing has written to is shared, and so counts once.
    script_values: Census,
    /// How much of that is the first snapshot's, which cannot be dropped.
    first_script_bytes: usize,
}

impl Snapshots {
    pub fn new() -> Self {
        Self {
            worlds: Vec::new(),
            spacing: FIRST_SPACING,
            footprints: 0,
            script_values: Census::over_time(),
            first_script_bytes: 0,
        }
    }

    /// Takes one, if it is time to. It must be offered every tick in turn.
    pub fn offer(&mut self, world: &World) {
        if !world.tick().is_multiple_of(self.spacing) {
            return;
        }
        self.push(world.clone());
        while self.take_too_much() {
            self.spacing *= 2;
            let spacing = self.spacing;
            self.retain(|tick| tick.is_multiple_of(spacing));
        }
    }

    /// The last one at or before a tick.
    pub fn before(&self, tick: u64) -> &World {
        &self.worlds[((tick / self.spacing) as usize).min(self.worlds.len() - 1)]
    }

    /// Drops those after a tick.
    pub fn truncate(&mut self, last_tick: u64) {
        if self.worlds.last().is_some_and(|world| world.tick() > last_tick) {
            self.retain(|tick| tick <= last_tick);
        }
    }

    /// Roughly what they take, beside the values that the scripts began with.
    pub fn bytes(&self) -> usize {
        self.footprints + self.script_bytes()
    }

    fn script_bytes(&self) -> usize {
        self.script_values.bytes() - self.first_script_bytes
    }

    fn take_too_much(&self) -> bool {
        self.script_bytes() > MAX_BYTES || self.bytes() > MAX_BYTES && self.worlds.len() > FEWEST_OF_LARGE_WORLDS
    }

    fn push(&mut self, world: World) {
        self.footprints += world.footprint();
        world.count_memory(&mut self.script_values);
        if self.worlds.is_empty() {
            self.first_script_bytes = self.script_values.bytes();
        }
        self.worlds.push(world);
    }

    /// Those that stay are counted afresh, since they may share values with those that go.
    fn retain(&mut self, is_kept: impl Fn(u64) -> bool) {
        let old = std::mem::replace(self, Self { spacing: self.spacing, ..Self::new() });
        for world in old.worlds.into_iter().filter(|world| is_kept(world.tick())) {
            self.push(world);
        }
    }
}
