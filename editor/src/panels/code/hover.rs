//! The tooltip of the name that the pointer rests on.

use egui::{Id, PopupAnchor, Rect, Tooltip, Ui};

use crate::workspace::Workspace;

/// A name in a script, under the pointer.
pub(super) struct HoveredName {
    /// The name with those that lead to it, such as `this.boss.hp` for `hp`.
    pub chain: String,
    /// From 1.
    pub line: usize,
    /// Where it is on the screen.
    pub rect: Rect,
}

/// The paragraphs of the tooltip for a name in the script at `path`.
fn paragraphs(workspace: &mut Workspace, _path: &str, name: &HoveredName) -> Vec<String> {
    let last = name.chain.rsplit('.').next().unwrap_or_default();
    let meaning = workspace.session.content().registry.script_library().meaning(last);
    meaning.into_iter().map(|meaning| meaning.replace('`', "")).collect()
}

pub(super) fn show(ui: &Ui, workspace: &mut Workspace, path: &str, name: &HoveredName) {
    let paragraphs = paragraphs(workspace, path, name);
    if paragraphs.is_empty() {
        return;
    }
    let id = Id::unique(("script tooltip", name.line, &name.chain));
    Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), id, PopupAnchor::ParentRect(name.rect)).show(|ui| {
        for paragraph in paragraphs {
            ui.label(paragraph);
        }
    });
}
