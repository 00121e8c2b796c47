//! Chooses the runs whose slack the viewport shows, and has it measured again after each edit.

use std::sync::Arc;

use egui::Context;
use glam::DVec2;
use ledge_engine::{
    Content,
    input::{Actions, Replay},
};
use ledge_tools::{
    session::Session,
    time::{
        slack::{LiveSlack, Source},
        solver::Answer,
        verdict::Finish,
    },
};

use super::verdict::VerdictState;
use crate::{search::SolverState, workspace::Workspace};

/// How often the windows that have come in are shown.
const REFRESH_SECS: f32 = 0.06;

/// The slack of a run, and what tells that run from others.
pub(crate) struct Followed<Key> {
    pub slack: LiveSlack,
    asked: Option<(Key, Arc<Content>)>,
}

impl<Key> Default for Followed<Key> {
    fn default() -> Self {
        Self { slack: LiveSlack::default(), asked: None }
    }
}

impl<Key: Clone + PartialEq> Followed<Key> {
    fn follow(&mut self, session: &Session, near: DVec2, key: &Key, source: impl FnOnce() -> Source) {
        self.slack.update();
        let content = session.content();
        let is_asked = self.asked.as_ref().is_some_and(|asked| asked.0 == *key && Arc::ptr_eq(&asked.1, content));
        if !is_asked && self.slack.may_restart() {
            self.slack.restart(&session.jobs, source(), session.scene_name(), near);
            self.asked = Some((key.clone(), content.clone()));
        }
    }
}

#[derive(Default)]
pub(crate) struct SlackState {
    /// The paused play or the last one: its history's revision and end, and its cursor if it is measured from there.
    pub play: Followed<(u64, u64, Option<u64>)>,
    /// The verdict's route if that is shown, or else the solver's.
    pub route: Followed<Replay>,
}

/// Brings the slack of the trails in the viewport up to date.
pub(crate) fn follow(ctx: &Context, Workspace { session, states, viewport, checks, .. }: &mut Workspace) {
    let mut state = std::mem::take(states.get::<SlackState>());
    let (near, content) = (viewport.cursor_or_middle(), session.content());
    let is_running = session.play.as_ref().is_some_and(|play| !play.paused);
    let history = session.history().filter(|history| history.known() == history.end());
    match history.filter(|_| checks.slack && viewport.shows_trails && !is_running) {
        Some(history) => {
            // After an edit, the ghost is what the inputs give from the cursor, and not from the start.
            let is_rewound = session.play.is_some() && history.cursor() < history.end();
            let cursor = (is_rewound && history.departs(content)).then(|| history.cursor());
            let source = if cursor.is_some() { Source::future } else { Source::recording };
            state.play.follow(session, near, &(history.revision(), history.end(), cursor), || source(history, content));
        }
        None => state.play = Followed::default(),
    }
    let mut follow_route = |route: &Replay, actions: &Actions| {
        state.route.follow(session, near, route, || Source::route(route, actions, content));
    };
    let search = states.get::<SolverState>().search.as_ref().filter(|it| it.query.scene == session.scene_name());
    let solved = search.and_then(|search| Some((search.found.clone()?, search.content.clone())));
    let VerdictState { verdicts, shows_route } = states.get();
    let verdict = verdicts.verdict(session.scene_name()).filter(|it| *shows_route && it.finish == Finish::Yes);
    let is_editing = session.play.is_none();
    if let Some(route) = verdict.and_then(|it| it.route.as_ref()).filter(|_| is_editing) {
        follow_route(&route.test, &route.actions);
    } else if let Some((found, searched)) = solved.filter(|_| is_editing && checks.slack)
        && let Answer::Solved(route) = &found.0.answer
    {
        follow_route(route, &searched.actions);
    } else {
        state.route = Followed::default();
    }
    if state.play.slack.is_measuring() || state.route.slack.is_measuring() {
        ctx.request_repaint_after_secs(REFRESH_SECS);
    }
    *states.get() = state;
}
