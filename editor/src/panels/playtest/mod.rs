//! The Playtest panel.

mod players;

use egui::Ui;

use crate::workspace::Workspace;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal(|ui| players::bar(ui, workspace));
    players::show(ui, workspace);
}
