//! The tasks that go on while their object stands still: one that has paused the game, and a control's function, whose
//! panel may have been hidden. Their script gets no update then, so they are run from here.

use super::{
    Script,
    host::ScriptRuntime,
    tasks::{self, Task},
};
use crate::{
    game::flow::{self, Mode},
    world::{Handle, Pace, World},
};

/// Notes the script of a task that has paused the game and is about to wait, unless its pause is over.
pub(super) fn note_pauser(world: &mut World, owner: Handle<Script>, task: &mut Task) {
    if flow::mode(world) != Mode::Paused {
        task.pausing_call = None;
    } else {
        forget_pauser(world);
        world.resource_mut::<ScriptRuntime>().pauser = Some(owner);
    }
}

/// From now on, no waiting task counts as the one that has paused the game.
pub(super) fn forget_pauser(world: &mut World) {
    if let Some(script) = world.resource_mut::<ScriptRuntime>().pauser.take().filter(|script| world.holds(*script)) {
        world.state_mut(script).tasks.waiting.iter_mut().for_each(|(task, _)| task.pausing_call = None);
    }
}

/// Lets the latest waiting task of that name go on while its object is inactive.
pub(super) fn mark_as_of_control(world: &mut World, script: Handle<Script>, name: &str) {
    let waiting = &mut world.state_mut(script).tasks.waiting;
    let Some((task, _)) = waiting.iter_mut().rfind(|(task, _)| task.name == name) else { return };
    task.is_of_control = true;
    let scripts = &mut world.resource_mut::<ScriptRuntime>().control_scripts;
    if !scripts.contains(&script) {
        scripts.push(script);
    }
}

fn has_waiting(world: &World, script: Handle<Script>, is_wanted: fn(&Task) -> bool) -> bool {
    world.holds(script) && world.state(script).tasks.waiting.iter().any(|(task, _)| is_wanted(task))
}

pub(super) fn run(world: &mut World) {
    let runtime = world.resource::<ScriptRuntime>();
    if runtime.pauser.is_none() && runtime.control_scripts.is_empty() {
        return;
    }
    let mut scripts = runtime.control_scripts.clone();
    scripts.retain(|script| has_waiting(world, *script, |task| task.is_of_control));
    world.resource_mut::<ScriptRuntime>().control_scripts.clone_from(&scripts);
    scripts.extend(check_pauser(world).filter(|pauser| !scripts.contains(pauser)));
    for script in scripts {
        if !world.holds(script) {
            continue;
        }
        let is_unpaused = world.pace() == Pace::Running || world.runs_while_paused(world.owner(script));
        if !(is_unpaused && world.is_running(script)) {
            let goes_on = |_: &World, task: &Task| task.pausing_call.is_some() || task.is_of_control && is_unpaused;
            tasks::advance_waits(world, script, goes_on);
            tasks::resume_due_if(world, script, goes_on);
            if world.holds(script) {
                world.reschedule(script);
            }
        }
    }
}

/// The script whose waiting task holds the pause. If that task has been ended, so is the pause.
fn check_pauser(world: &mut World) -> Option<Handle<Script>> {
    let script = world.resource::<ScriptRuntime>().pauser?;
    if flow::mode(world) == Mode::Paused {
        if has_waiting(world, script, |task| task.pausing_call.is_some()) {
            return Some(script);
        }
        world.resume();
    }
    forget_pauser(world);
    None
}
