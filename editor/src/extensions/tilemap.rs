//! The way to painting on a tile layer.

use egui::Ui;
use ledge_engine::components::Tilemap;
use lucide_icons::Icon;

use super::{Extension, Inspected};
use crate::{view::Tool, widgets, workspace::Workspace};

pub const EXTENSION: Extension =
    Extension { hidden_fields: &["rows"], buttons, ..Extension::with_icon::<Tilemap>(Icon::Layers) };

fn buttons(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected) {
    if widgets::action(ui, Icon::Brush, "Paint on it").clicked() {
        workspace.tools.chosen_layer = Some(inspected.address.clone());
        workspace.tools.take(Tool::Brush);
    }
}
