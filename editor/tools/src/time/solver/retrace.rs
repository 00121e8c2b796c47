//! What can be told about a query without a search.

use std::sync::Arc;

use ledge_engine::{Content, Input, input::Replay};

use super::{Query, SolveError, goal::Finish, rules::Status};

/// How long after its last input an old route may still arrive.
const GRACE_SECS: f64 = 2.0;

/// Tries the inputs of an old route. If they meet the goal, gives as much of them as that takes, as a search would.
pub fn retrace(content: &Arc<Content>, query: &Query, old: &Replay) -> Result<Option<Replay>, SolveError> {
    let (finish, rules) = Finish::prepare(content, query)?;
    let mut run = rules.root.clone();
    let idle = std::iter::repeat_n(Input::default(), run.world.ticks(GRACE_SECS) as usize);
    let mut route = Vec::new();
    for input in old.inputs().chain(idle) {
        route.push(input);
        match rules.step(&mut run, input) {
            Status::Going => {}
            Status::Won => return finish.confirm(&rules, route).map(Some),
            Status::Lost => break,
        }
    }
    Ok(None)
}

/// Whether the scene has a place to get to for the goal. Without one, only a script could end it.
pub fn has_destination(content: &Arc<Content>, query: &Query) -> Result<bool, SolveError> {
    let (_, rules) = Finish::prepare(content, query)?;
    Ok(!rules.objective.targets(&rules.root).is_empty())
}
