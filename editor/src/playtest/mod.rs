//! The editor as a tester: the work in the background that the panels, the scene tabs and the viewport share.

pub(crate) mod players;
pub(crate) mod slack;
pub(crate) mod verdict;

use egui::Context;

use crate::workspace::Workspace;

/// Takes in results, and starts what is due. It runs in each frame, whichever panels are in sight.
pub(crate) fn follow(ctx: &Context, workspace: &mut Workspace) {
    verdict::follow(ctx, workspace);
    players::follow(workspace);
}
