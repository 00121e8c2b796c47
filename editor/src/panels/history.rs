//! The undo history by name.

use egui::{RichText, Ui};

use crate::{widgets, workspace::Workspace};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let history = workspace.session.undo_history();
    let now = history.done().len();
    let labels: Vec<_> = ["As it was opened"].into_iter().chain(history.done()).chain(history.undone()).collect();
    let mut wanted = now;
    ui.spacing_mut().item_spacing.y = 0.0;
    super::scrolling().stick_to_bottom(true).show_rows(ui, 20.0, labels.len(), |ui, range| {
        for index in range {
            let text = RichText::new(labels[index]);
            if widgets::named(
                widgets::list_item(ui, index == now, if index > now { text.weak() } else { text }),
                labels[index],
            )
            .clicked()
            {
                wanted = index;
            }
        }
    });
    (wanted..now).for_each(|_| workspace.session.undo());
    (now..wanted).for_each(|_| workspace.session.redo());
}
