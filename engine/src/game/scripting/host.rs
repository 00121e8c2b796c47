//! The world as the host of scripts.

use std::{collections::BTreeMap, sync::Arc};

use ledge_script::{Census, Host, Limit, Meter, Program};
use smallvec::SmallVec;

use super::{
    Script,
    calls::{Request, Running, TaskName},
};
use crate::{
    game::variables::Variables,
    script::{Answer, READS_UNKNOWN},
    value::Value,
    world::{Handle, Obj, Resource, StateVisitor, World},
};

/// The most objects that all scripts together may make in a tick.
const MAX_OBJECTS_IN_TICK: usize = 20_000;
/// The most objects that each make the next in `start`.
const MAX_START_CHAIN: u8 = 100;
/// On how many objects a script may pass a limit before it is switched off on all, since each time takes a while.
const MAX_RUNAWAYS: u8 = 3;

/// What all the scripts of a world share.
#[derive(Clone, Default)]
pub(crate) struct ScriptRuntime {
    /// During a call, the caller has the one that counts.
    meter: Meter,
    /// How often each script has passed a limit, by its hash. Only this and the next two are gameplay.
    pub runaways: BTreeMap<u64, u8>,
    /// The script with the waiting task that has paused the game.
    pub(super) pauser: Option<Handle<Script>>,
    /// The scripts in which a control's function may be waiting.
    pub(super) control_scripts: Vec<Handle<Script>>,
    /// A tick, and how many objects scripts have made in it.
    made_in_tick: (u64, usize),
    /// That of the last call. The next is mostly of the same, and taking this spares it two atomic counts.
    pub(super) last_program: Option<Program>,

    // The rest means something only during a call.
    /// The script whose code is running.
    pub(super) current: Option<Handle<Script>>,
    /// The tasks under way, each started by the one before.
    pub(super) running: SmallVec<[Running; 2]>,
    /// Why the running code has been suspended.
    pub(super) request: Option<Request>,
    /// The objects that the call has made.
    pub(super) made: Vec<Obj>,
    /// During `start`, how many objects before this one have each made the next in theirs.
    pub start_chain: Option<u8>,
}

impl ScriptRuntime {
    /// Notes that a task begins or goes on, and gives the meter with the steps of one call.
    #[inline]
    pub(super) fn begin_call(&mut self, tick: u64, owner: Handle<Script>, name: TaskName) -> Meter {
        self.begin_task(owner, name);
        let mut meter = self.meter;
        meter.begin_call(tick);
        meter
    }

    /// Notes that a task runs, until it is taken off [`Self::running`].
    #[inline]
    pub(super) fn begin_task(&mut self, owner: Handle<Script>, name: TaskName) {
        self.current = Some(owner);
        self.running.push(Running { owner, name, is_cancelled: false });
    }

    /// Takes the meter back, and forgets all that meant something only during the call.
    #[inline]
    pub(super) fn end_call(&mut self, meter: Meter, program: Program) {
        self.meter = meter;
        self.last_program = Some(program);
        self.running.pop();
        self.made.clear();
        self.start_chain = None;
    }

    /// Whether a script has run away so often that it is off everywhere.
    #[inline]
    pub fn has_given_up_on(&self, program: u64) -> bool {
        self.runaways.get(&program).is_some_and(|count| *count >= MAX_RUNAWAYS)
    }
}

impl Resource for ScriptRuntime {
    const IS_SHARED: bool = false;

    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.runaways);
        if self.pauser.is_some() || !self.control_scripts.is_empty() {
            visitor.gameplay(&(self.pauser, &self.control_scripts));
        }
    }
}

/// Makes an instance of a prefab for the running script, within the limits.
pub(super) fn spawn_for_script(world: &mut World, prefab: &str, position: glam::DVec2) -> Answer<Obj> {
    let (tick, made) = world.resource::<ScriptRuntime>().made_in_tick;
    let made = if tick == world.tick() { made } else { 0 };
    let chain = world.resource::<ScriptRuntime>().start_chain.map_or(0, |length| length + 1);
    if chain > MAX_START_CHAIN {
        return Err(Limit::Host("objects keep making more as they start, over 100 in a row").into());
    }
    let object = world.spawn_prefab(prefab, position)?;
    let family = world.family(object);
    world.resource_mut::<ScriptRuntime>().made.push(object);
    let made_in_tick = (world.tick(), made + family.len());
    world.resource_mut::<ScriptRuntime>().made_in_tick = made_in_tick;
    if made + family.len() > MAX_OBJECTS_IN_TICK {
        return Err(Limit::Host("scripts have made more than 20,000 objects in one tick").into());
    }
    if chain > 0 {
        for script in family.iter().flat_map(|member| world.all_on::<Script>(*member)).collect::<Vec<_>>() {
            world.state_mut(script).start_chain = chain;
        }
    }
    Ok(object)
}

/// Removes the objects that the call has made.
pub(super) fn undo_spawns(world: &mut World) {
    let before = world.objects().len();
    while let Some(object) = world.resource_mut::<ScriptRuntime>().made.pop() {
        world.destroy(object);
    }
    let removed = before - world.objects().len();
    let (_, made) = &mut world.resource_mut::<ScriptRuntime>().made_in_tick;
    *made = made.saturating_sub(removed);
}

impl Host for World {
    #[inline]
    fn use_object(&mut self, object: Obj) -> Answer {
        if !self.is_readable(object) {
            return Err("this object has been destroyed; ask `exists` before using one that was kept".into());
        }
        self.note_read_of(object);
        Ok(())
    }

    fn object_name(&self, object: Obj) -> Option<&str> {
        self.is_readable(object).then(|| self.name(object))
    }

    fn note_reads(&mut self, bits: u32) {
        World::note_reads(self, |reads| reads.unknown |= bits & READS_UNKNOWN != 0);
    }

    fn variable(&mut self, name: &str) -> Answer<Value> {
        Ok(World::variable(self, name).map_err(|error| error.to_string())?.clone())
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Answer {
        Ok(World::set_variable(self, name, value).map_err(|error| error.to_string())?)
    }

    fn release_variable(&mut self, name: &str) {
        Arc::make_mut(&mut self.resource_mut::<Variables>().set).remove(name);
    }

    fn count_memory(&self, census: &mut Census) {
        for script in self.attached::<Script>() {
            census.add(&self.state(script).this);
            self.state(script).tasks.count_memory(census);
        }
        for (name, value) in self.resource::<Variables>().kept_values() {
            census.add_bytes(name.len() + 128);
            census.add(value);
        }
        for event in self.events() {
            census.add_bytes(64);
            census.add(&event.value);
        }
    }
}
