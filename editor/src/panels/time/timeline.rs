//! The bar under the viewport.

use egui::{RichText, Ui};

use super::{TimeCommand::*, frame_share, solver, track};
use crate::{
    Workspace,
    app::Command,
    widgets::{self, command_button},
};

pub(crate) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    // The viewport shows the search, so it must move on with its own panel hidden.
    solver::follow(ui.ctx(), workspace);
    if workspace.session.play.as_mut().is_some_and(|play| !play.catch_up(frame_share(4))) {
        ui.ctx().request_repaint();
    }
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        [Solve, SaveTest, Arcs, Trails].into_iter().for_each(|it| command_button(ui, workspace, Command::Time(it)));
        ui.separator();
        if let Some(history) = workspace.session.history() {
            let seconds = history.cursor() as f64 * history.world().dt();
            let time = RichText::new(format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0)).monospace();
            ui.label(time).on_hover_text(format!("Tick {} of {}", history.cursor(), history.end()));
            ui.add_space(6.0);
        }
        widgets::from_left(ui, |ui| {
            for command in [Command::Time(StepBack), Command::Pause, Command::Step, Command::Time(TakeOver)] {
                command_button(ui, workspace, command);
            }
            ui.add_space(6.0);
            let Workspace { session, panels, .. } = workspace;
            let sought = track::show(ui, session, &mut panels.time.track);
            sought.into_iter().for_each(|tick| session.seek(tick));
        });
    });
}
