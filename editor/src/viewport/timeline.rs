//! The bar under the viewport.

use egui::{RichText, Ui};

use super::track::{self, Sought};
use crate::{commands, job::frame_share, search, widgets, workspace::Workspace};

pub(crate) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    // The viewport shows the search, so it must move on with its own panel hidden.
    search::follow(ui.ctx(), workspace);
    if workspace.session.play.as_mut().is_some_and(|play| !play.catch_up(frame_share(4))) {
        ui.ctx().request_repaint();
    }
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        workspace.command_buttons(
            ui,
            &[
                commands::SOLVE,
                commands::SAVE_TEST,
                commands::RECORD_GIF,
                commands::ARCS,
                commands::SLACK,
                commands::TRAILS,
            ],
        );
        ui.separator();
        if let Some(history) = workspace.session.history() {
            let seconds = history.cursor() as f64 * history.world().dt();
            let time = RichText::new(format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0)).monospace();
            ui.label(time).on_hover_text(format!("Tick {} of {}", history.cursor(), history.end()));
            ui.add_space(6.0);
        }
        widgets::from_left(ui, |ui| {
            workspace.command_buttons(ui, &[commands::STEP_BACK, commands::PAUSE, commands::STEP, commands::TAKE_OVER]);
            ui.add_space(6.0);
            let Workspace { session, states, .. } = workspace;
            match track::show(ui, session, states.get()) {
                Some(Sought::Tick(tick)) => session.seek(tick),
                Some(Sought::Print(moment)) => session.go_to_moment(moment),
                None => {}
            }
        });
    });
}
