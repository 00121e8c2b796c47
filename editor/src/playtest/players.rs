//! The real players' recordings that are open.

use std::{path::Path, sync::Arc};

use ledge_tools::time::recordings::Recordings;

use crate::{job::Job, workspace::Workspace};

#[derive(Default)]
pub(crate) struct PlayersState {
    pub recordings: Option<Arc<Recordings>>,
    pub job: Job<Option<Recordings>>,
    /// The index of the recording that the pointer is on in the panel, whose path stands out.
    pub highlighted: Option<usize>,
}

/// Plays the recordings in a folder, and shows them once that is done.
pub(crate) fn open(workspace: &mut Workspace, folder: &Path) {
    let (folder, content) = (folder.to_owned(), workspace.session.content().clone());
    let read = move |progress: &_| Recordings::read(&folder, &content, progress);
    workspace.states.get::<PlayersState>().job = workspace.session.jobs.start("Playing the recordings", read);
    super::show_page(workspace, super::Page::Players);
}

pub(super) fn follow(Workspace { session, states, .. }: &mut Workspace) {
    let state = states.get::<PlayersState>();
    let Some(recordings) = state.job.poll().flatten() else { return };
    let scenes = recordings.by_scene();
    let busiest = scenes.iter().max_by_key(|(_, summary)| (summary.deaths + summary.gave_up, summary.players));
    if let Some((scene, _)) = busiest.filter(|_| session.play.is_none() && !scenes.contains_key(session.scene_name())) {
        session.open_scene(scene);
    }
    (state.recordings, state.highlighted) = (Some(Arc::new(recordings)), None);
}
