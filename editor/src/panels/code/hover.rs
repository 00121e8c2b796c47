//! The tooltip of the name that the pointer rests on.

use egui::{Id, PopupAnchor, Rect, Tooltip, Ui};

use super::analysis::{Analysis, reference_line};
use crate::workspace::Workspace;

/// A name in a script, under the pointer.
pub(super) struct HoveredName {
    /// The name with those that lead to it, such as `this.boss.hp` for `hp`. Empty in a string.
    pub chain: String,
    /// One of its bytes.
    pub at: usize,
    /// From 1.
    pub line: usize,
    /// Where it is on the screen.
    pub rect: Rect,
}

/// The paragraphs of the tooltip for a name: what is wrong with it, and what it means.
fn paragraphs(workspace: &mut Workspace, analysis: &Analysis, name: &HoveredName) -> Vec<String> {
    let diagnostics = analysis.diagnostics(&workspace.session).into_iter();
    let problems = diagnostics.filter(|it| (it.span.start..=it.span.end).contains(&name.at)).map(|it| it.message);
    problems.chain(analysis.symbol(&workspace.session, name.at).as_ref().map(reference_line)).collect()
}

pub(super) fn show(ui: &Ui, workspace: &mut Workspace, analysis: &Analysis, name: &HoveredName) {
    let mut paragraphs = paragraphs(workspace, analysis, name);
    let path = workspace.states.get::<super::State>().path.clone();
    paragraphs.splice(..0, super::debugging::value_of(&mut workspace.session, &path, &name.chain));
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
