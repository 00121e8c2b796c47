//! The editor as a tester: the work in the background that the panels, the scene tabs and the viewport share.

pub(crate) mod findings;
mod long_search;
pub(crate) mod players;
pub(crate) mod slack;
pub(crate) mod verdict;
pub(crate) mod whole_game;

pub(crate) use long_search::LongSearch;

use egui::Context;

use crate::workspace::{Destination, Workspace};

/// A page of the Playtest panel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Findings,
    WholeGame,
    Players,
}

/// Brings up the Playtest panel at a page.
pub(crate) fn show_page(workspace: &mut Workspace, page: Page) {
    *workspace.states.get() = page;
    workspace.go_to(Destination::Playtest);
}

/// Takes in results, and starts what is due. It runs in each frame, whichever panels are in sight.
pub(crate) fn follow(ctx: &Context, workspace: &mut Workspace) {
    verdict::follow(ctx, workspace);
    players::follow(workspace);
    if let Some(search) = &mut workspace.states.get::<findings::FindingsState>().search {
        search.follow(ctx);
    }
    if let Some(search) = &mut workspace.states.get::<whole_game::WholeGameState>().search {
        search.follow(ctx);
    }
}
