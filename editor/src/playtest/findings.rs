//! What exploring has found, which the Playtest panel lists and the viewport pins.

use std::time::Duration;

use egui::Color32;
use ledge_tools::time::{
    explore::{self, Exploration, Finding, FindingKind},
    suite,
};
use lucide_icons::Icon;

use super::{LongSearch, Page};
use crate::{
    theme,
    workspace::{Destination, Workspace},
};

pub(crate) struct FindingsState {
    pub search: Option<LongSearch<Exploration>>,
    /// The most time for each scene.
    pub seconds: f64,
    /// Whether the findings that are marked as intended are listed and pinned.
    pub shows_intended: bool,
    /// The index of the finding that was last clicked.
    pub selected: Option<usize>,
}

impl Default for FindingsState {
    fn default() -> Self {
        let seconds = explore::Options::default().limit.as_secs_f64();
        Self { search: None, seconds, shows_intended: false, selected: None }
    }
}

/// Explores some scenes. None is all of them.
pub(crate) fn start(workspace: &mut Workspace, scenes: Vec<String>) {
    let Workspace { session, states, .. } = workspace;
    let state = states.get::<FindingsState>();
    let (limit, recordings) = (Duration::from_secs_f64(state.seconds), suite::recordings(session.document()));
    let options = explore::Options { scenes, limit, recordings, ..Default::default() };
    state.selected = None;
    state.search = Some(LongSearch::start(session, "Exploring", move |content, monitor, progress, report| {
        explore::explore(content, &options, monitor, |so_far| {
            progress.set(so_far.scenes.len(), so_far.scene_count);
            report(so_far);
        })
    }));
    super::show_page(workspace, Page::Findings);
}

/// A kind's name, icon and colour.
pub(crate) fn look(kind: FindingKind) -> (&'static str, Icon, Color32) {
    match kind {
        FindingKind::Error => ("Script error", Icon::Bug, theme::RED),
        FindingKind::Trap => ("Trap", Icon::Lock, theme::RED),
        FindingKind::Escape => ("Escape", Icon::LogOut, theme::AMBER),
        FindingKind::Unreached => ("Never reached", Icon::Gem, theme::AMBER),
    }
}

/// Opens a finding's replay at the tick that shows it, or selects what was never reached.
pub(crate) fn open(workspace: &mut Workspace, finding: &Finding) {
    let Workspace { session, states, viewport, .. } = workspace;
    let search = states.get::<FindingsState>().search.as_ref();
    match search.zip(finding.replay.as_ref()).map(|(search, replay)| search.replay_now(replay, session)) {
        Some(replay) => {
            session.watch_last_tick(&replay);
            viewport.is_free = false;
            workspace.go_to(Destination::Level);
        }
        None => show(workspace, finding),
    }
}

/// Brings a finding's pin into view.
pub(crate) fn show(workspace: &mut Workspace, finding: &Finding) {
    workspace.show_place(&finding.scene, finding.position);
    if let Some(id) = finding.objects.iter().find(|id| workspace.session.world().find_id(id).is_some()) {
        workspace.session.select(id);
    }
}

/// Marks a finding as intended, or takes that back. This can be undone.
pub(crate) fn set_intended(Workspace { session, states, .. }: &mut Workspace, finding: &Finding, is_intended: bool) {
    let search = states.get::<FindingsState>().search.as_mut().filter(|search| search.is_current(session));
    let label = if is_intended { "Mark a finding as intended" } else { "Unmark an intended finding" };
    session.edit(label, [finding.set_intended(session.content(), is_intended)]);
    session.end_gesture();
    // A mark changes nothing that the search has played.
    if let Some(search) = search {
        search.content = session.content().clone();
    }
}
