//! Gives a layer a tileset, and asks what to do if its tiles are not the size of the layer's cells.

use egui::Ui;
use glam::DVec2;
use ledge_engine::project::{Address, Edit};
use ledge_tools::editing::{cell_size, tiles};

use super::buttons;
use crate::workspace::{Dialog, EditorWindow, Workspace};

const LABEL: &str = "Use a tileset";

/// Gives a tileset to the layer that is painted on, or to a new one whose cells fit it.
pub fn use_tileset(workspace: &mut Workspace, path: &str) {
    let Workspace { session, tools, .. } = workspace;
    let existing = tools.layer(session);
    let Some(layer) = existing.clone().or_else(|| tiles::add_layer(session, LABEL)) else { return };
    let choice = Edit::Set(layer.clone(), "tileset".into(), Some(path.into()));
    match cell_size::wanted(session, &layer, path).zip(cell_size::of_layer(session, &layer)) {
        Some((size, old)) if existing.is_some() => {
            workspace.open(AskCellSize { layer, choice, size, old, keeps_places: true })
        }
        misfit => {
            let resizing = misfit.map(|(size, _)| cell_size::resize(session, &layer, size, false));
            session.edit(LABEL, resizing.into_iter().flatten().chain([choice]));
        }
    }
}

struct AskCellSize {
    layer: Address,
    /// The edit that gives it the tileset.
    choice: Edit,
    size: DVec2,
    old: DVec2,
    keeps_places: bool,
}

impl Dialog for AskCellSize {
    fn title(&self) -> &str {
        "The tiles are another size"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Self { size, old, .. } = *self;
        ui.label(format!(
            "These tiles are {}×{} px, and the layer's cells are {}×{} px.",
            size.x, size.y, old.x, old.y
        ));
        ui.checkbox(&mut self.keeps_places, "Keep this scene's objects and other layers lined up with the cells");
        if size.cmpgt(old).any() {
            ui.weak(
                "Larger cells make every gap and step larger, but not the player's jump. Try the level afterwards.",
            );
        }
        let pressed = buttons(ui, &["Resize the cells", "Stretch the tiles", "Cancel"]);
        if let (Some(button @ (0 | 1)), Some(Workspace { session, .. })) = (pressed, editor.workspace_mut()) {
            let resizing = (button == 0).then(|| cell_size::resize(session, &self.layer, size, self.keeps_places));
            session.edit(LABEL, resizing.into_iter().flatten().chain([self.choice.clone()]));
        }
        pressed.is_none()
    }
}
