//! Questions that must be answered before going on.

mod cell_size;
mod export;
mod go_to;
mod import;
mod keys;
mod layer_table;
mod names;
mod palette;
mod paths;
mod placing;
mod record_gif;
mod recovery;
mod replay;
mod saving;
mod script;

pub use cell_size::use_tileset;
pub use export::Export;
pub use go_to::GoTo;
pub use import::{AskImport, Import};
pub use keys::AskKey;
pub use layer_table::LayerTable;
pub use names::AskName;
pub use palette::{Palette, Shortcuts};
pub use paths::{AskPath, NewProject, PathField, PathKind};
pub use placing::{PlaceFrames, PlacePart};
pub use record_gif::RecordGif;
pub use recovery::{DeletedFiles, Restore};
pub use replay::{OpenRecordings, OpenReplay};
pub use saving::{Conflict, FolderGone, ReadOnly, Unsaved};
pub use script::NewScript;

use egui::{Align, Button, Context, Id, Key, Layout, Modal, Modifiers, Ui};
use lucide_icons::Icon;

use crate::{
    theme, widgets,
    workspace::{Dialog, EditorWindow},
};

/// Shows a dialog, and tells whether it stays open.
pub(crate) fn show(ctx: &Context, dialog: &mut dyn Dialog, editor: &mut dyn EditorWindow) -> bool {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
    let escapes = dialog.can_be_dismissed()
        && !egui::Popup::is_any_open(ctx)
        && ctx.input(|input| input.key_pressed(Key::Escape));
    let modal = Modal::new(Id::unique(dialog.title())).frame(frame).show(ctx, |ui| {
        ui.set_width(dialog.width());
        ui.spacing_mut().item_spacing.y = 8.0;
        heading(ui, dialog, editor);
        dialog.show(ui, editor)
    });
    let stays = modal.inner && !escapes;
    if !stays {
        ctx.request_repaint();
    }
    stays
}

fn heading(ui: &mut Ui, dialog: &dyn Dialog, editor: &mut dyn EditorWindow) {
    let Some(topic) = dialog.help() else {
        ui.heading(dialog.title());
        return;
    };
    widgets::from_right(ui, |ui| {
        let is_clicked = widgets::icon_button(ui, Icon::CircleQuestionMark, "Help for this dialog").clicked();
        if is_clicked || ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::F1)) {
            editor.show_help(topic);
        }
        widgets::from_left(ui, |ui| ui.add(egui::Label::new(egui::RichText::new(dialog.title()).heading()).truncate()));
    });
}

/// A row of buttons at the foot of a dialog. The first is the main one, which Enter presses. Gives the one pressed.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let row =
        ui.allocate_ui_with_layout([ui.available_width(), 30.0].into(), Layout::right_to_left(Align::Center), |ui| {
            let button = |(index, label): (usize, &&str)| {
                let button = Button::new(*label).min_size([76.0, 24.0].into());
                ui.add(if index == 0 { button.fill(theme::ACCENT.gamma_multiply(0.5)) } else { button })
                    .clicked()
                    .then_some(index)
            };
            labels.iter().enumerate().map(button).fold(None, Option::or)
        });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
