//! Keeps the verdicts on the open scenes up to date.

use egui::Context;
use ledge_tools::time::verdict::{Activity, LiveVerdicts};

use crate::workspace::Workspace;

#[derive(Default)]
pub(crate) struct VerdictState {
    pub verdicts: LiveVerdicts,
    /// Whether the route of the scene that is shown is drawn in the level.
    pub shows_route: bool,
}

pub(super) fn follow(ctx: &Context, Workspace { session, states, checks, .. }: &mut Workspace) {
    let state = states.get::<VerdictState>();
    if !checks.verdict {
        state.verdicts = LiveVerdicts::default();
        return;
    }
    let activity = match &session.play {
        Some(play) if !play.paused => Activity::Playing,
        _ if ctx.input(|input| input.pointer.any_down()) => Activity::Dragging,
        _ => Activity::Idle,
    };
    let shown = session.scene_name().to_owned();
    let others = session.tabs.iter().filter(|tab| **tab != shown).cloned();
    let scenes: Vec<_> = std::iter::once(shown.clone()).chain(others).collect();
    state.verdicts.update(session.document(), &session.jobs, &scenes, session.starting_variables(), activity);
}
