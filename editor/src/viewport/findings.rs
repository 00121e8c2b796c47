//! The pins of what exploring has found.

use egui::{Color32, Id, Painter, Ui};
use lucide_icons::Icon;

use super::pins::Pin;
use crate::{
    playtest::findings::{self, FindingsState},
    widgets,
    workspace::Workspace,
};

pub(super) fn draw_pins(ui: &Ui, painter: &Painter, workspace: &mut Workspace) {
    let FindingsState { search: Some(search), shows_intended, selected, .. } = workspace.states.get() else { return };
    let (report, shows_intended, selected) = (search.report.clone(), *shows_intended, *selected);
    if workspace.session.play.as_ref().is_some_and(|play| !play.paused) {
        return;
    }
    for (index, finding) in report.findings.iter().enumerate() {
        let is_intended = finding.is_intended(workspace.session.content());
        if finding.scene != workspace.session.scene_name() || is_intended && !shows_intended {
            continue;
        }
        let (kind, icon, color) = findings::look(finding.kind);
        let name = format!("Pin: {kind}");
        let pin = Pin::new(finding.position, icon, if is_intended { Color32::GRAY } else { color }, &name);
        let Some(head) = pin.show(ui, painter, workspace, Id::unique(("finding", index))) else { continue };
        if selected == Some(index) {
            painter.circle_stroke(head.rect.center(), 12.0, (2.0, Color32::WHITE));
        }
        let click = if finding.replay.is_some() { "Click to open its replay." } else { "Click to select it." };
        let head = head.on_hover_text(format!("{}\n{click}", finding.text));
        if head.clicked() {
            workspace.states.get::<FindingsState>().selected = Some(index);
            findings::open(workspace, finding);
        }
        head.context_menu(|ui| {
            let label = if is_intended { "Not intended" } else { "Mark as intended" };
            if widgets::action(ui, Icon::Check, label).clicked() {
                findings::set_intended(workspace, finding, !is_intended);
            }
        });
    }
}
