//! A character's presets.

use egui::Ui;
use ledge_engine::components::{PlayerController, Preset};
use ledge_tools::{editing::components, session::Session};
use lucide_icons::Icon;

use super::Extension;

pub const EXTENSION: Extension = Extension {
    prepare_form: super::animator::offer_clips,
    buttons: |ui, workspace, inspected| presets(ui, &mut workspace.session, inspected.id),
    ..Extension::with_icon::<PlayerController>(Icon::User)
};

/// The four presets, with the one that the character has lit.
pub fn presets(ui: &mut Ui, session: &mut Session, id: &str) {
    let current = components::preset_of(session, id);
    ui.columns(Preset::ALL.len(), |columns| {
        for (ui, preset) in columns.iter_mut().zip(Preset::ALL) {
            let button = egui::Button::new(format!("{preset:?}")).selected(current == Some(preset)).truncate();
            if ui.vertical_centered_justified(|ui| ui.add(button)).inner.on_hover_text(preset.description()).clicked() {
                components::apply_preset(session, id, preset);
            }
        }
    });
}
