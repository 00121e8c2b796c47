//! What becomes of a script that fails, or passes a limit.

use ledge_script::{Failure, Limit};

use super::{
    Script,
    host::{ScriptRuntime, undo_spawns},
};
use crate::{
    log::Level,
    world::{Handle, World},
};

/// Logs a failure, unless the same place has failed before.
#[cold]
pub(super) fn log_failure(world: &mut World, failure: &Failure, consequence: &str) {
    let (file, line) =
        failure.trace.first().map_or(("", String::new()), |place| (&place.file, format!("line {}: ", place.line)));
    world.log_once_for(&format!("{:x}{consequence}", failure.site), Level::Error, file, || {
        format!("{line}{failure}{consequence}")
    });
}

#[cold]
pub(super) fn switch_off(world: &mut World, script: Handle<Script>, failure: &Failure) {
    log_failure(world, failure, "; the script is switched off");
    undo_spawns(world);
    let state = world.state_mut(script);
    let program = state.program().map(|program| program.code().hash());
    // Nothing is left that could end its pause.
    if state.switch_off(failure.error.limit() == Some(&Limit::Memory)) {
        world.resume();
    }
    if let Some(program) = program.filter(|_| matches!(failure.error.limit(), Some(Limit::Steps | Limit::Memory))) {
        let count = world.resource_mut::<ScriptRuntime>().runaways.entry(program).or_default();
        *count = count.saturating_add(1);
    }
}
