//! The panel's first row: which tileset is edited, and putting it to use.

use egui::{RichText, Ui};
use ledge_engine::schema::Link;
use ledge_tools::{editing::cell_size, session::stem};
use lucide_icons::Icon;

use super::{State, edit_tileset, make_tileset};
use crate::{dialogs::use_tileset, widgets, workspace::Workspace};

/// Shows the row, and gives the path of the tileset to edit, which is empty if the project has none.
pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) -> String {
    let content = workspace.session.content().clone();
    let layer = workspace.tools.layer(&mut workspace.session);
    let in_use = layer.as_ref().map(|layer| workspace.session.value(layer, "tileset")).unwrap_or_default();
    let paths = content.assets.paths(Link::Tileset);
    let wanted = [workspace.states.get::<State>().path.as_str(), in_use.as_str().unwrap_or_default()];
    let path = wanted.into_iter().find(|path| paths.contains(path)).or(paths.first().copied());
    let path = path.unwrap_or_default().to_owned();
    ui.horizontal(|ui| {
        let mut list = |name: &str, shown: &str, link| {
            let choices = || content.assets.paths(link).into_iter().map(|path| (path.into(), path.into())).collect();
            let list = |ui: &mut Ui| widgets::picker(ui, &path, RichText::new(shown), choices);
            let (response, picked) = ui.allocate_ui([170.0, 20.0].into(), list).inner;
            widgets::named(response, name);
            picked
        };
        if let Some(other) = list("Tileset to edit", stem(&path), Link::Tileset) {
            edit_tileset(workspace, &other);
        }
        if let Some(image) = list("New from an image", "New from an image", Link::Image) {
            make_tileset(workspace, &image);
        }
        let button = match layer.and_then(|layer| cell_size::wanted(&workspace.session, &layer, &path)) {
            _ if path.is_empty() => return,
            _ if in_use != path.as_str() => widgets::action(ui, Icon::Brush, "Use on the layer"),
            Some(size) => {
                let text = RichText::new(format!("Make the cells {}×{}", size.x, size.y));
                let button = ui.button(text.color(ui.visuals().warn_fg_color));
                button.on_hover_text("The layer's cells are another size, so these tiles are stretched.")
            }
            None => return,
        };
        if button.clicked() {
            use_tileset(workspace, &path);
        }
    });
    path
}
