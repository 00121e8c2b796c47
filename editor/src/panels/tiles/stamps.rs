//! The stamps that are saved in the layer's tileset.

use egui::{RichText, Ui};
use ledge_engine::{project::Address, tiles::Tileset};
use ledge_tools::editing::{Stamp, tilesets::stamps};
use lucide_icons::Icon;

use crate::{dialogs::AskName, widgets, workspace::Workspace};

const SIDE: f32 = 44.0;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, layer: &Address, tileset: &Tileset) {
    if tileset.stamps.is_empty() {
        return;
    }
    let address = Address::file(workspace.session.value(layer, "tileset").as_str().unwrap_or_default());
    ui.label(RichText::new("Saved stamps").weak().small());
    ui.horizontal_wrapped(|ui| {
        for (name, grid) in &tileset.stamps {
            let button = widgets::picture_button(ui, name, SIDE, false);
            workspace.pictures.paint_grid(ui.painter(), button.rect.shrink(2.0), tileset, grid);
            if let Some(stamp) = button.clicked().then(|| Stamp::from_grid(grid)).flatten() {
                workspace.tools.hold(stamp);
            }
            button.context_menu(|ui| menu(ui, workspace, &address, name));
        }
    });
}

fn menu(ui: &mut Ui, workspace: &mut Workspace, tileset: &Address, name: &str) {
    if widgets::action(ui, Icon::Pencil, "Rename the stamp…").clicked() {
        let (tileset, old) = (tileset.clone(), name.to_owned());
        workspace.open(AskName::new("Rename the stamp", "Rename", name.into(), move |session, new| {
            stamps::rename(session, &tileset, &old, new)
        }));
    }
    if widgets::action(ui, Icon::Trash2, "Delete the stamp").clicked() {
        // The session shows why an edit is refused.
        _ = stamps::delete(&mut workspace.session, tileset, name);
    }
}
