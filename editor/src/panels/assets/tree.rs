//! The tree of folders.

use egui::{Response, Sense, Ui};
use lucide_icons::Icon;

use super::{
    State, actions,
    listing::{Filter, Scope, is_within, name_of},
};
use crate::{
    widgets::{self, DraggedFile},
    workspace::Workspace,
};

const INDENT: f32 = 12.0;
const ROW_HEIGHT: f32 = 20.0;

/// The rows above the folders.
const VIEWS: [(Scope, Icon, &str, &str); 3] = [
    (Scope::All, Icon::LayoutGrid, "All files", "Every file of the project, by kind."),
    (Scope::Unused, Icon::Unlink, "Unused", "The files that nothing can name, which are safe to delete."),
    (
        Scope::PerhapsUsed,
        Icon::Braces,
        "Perhaps used",
        "The files that nothing names, but whose paths a script may build.",
    ),
];

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<State>();
    let folders = &state.listing.folders;
    let is_in_sight = |folder: &str| folder.match_indices('/').all(|(end, _)| state.is_open(&folder[..end]));
    let has_children = |index: usize| folders.get(index + 1).is_some_and(|next| is_within(next, &folders[index]));
    let rows = folders.iter().enumerate().filter(|(_, folder)| is_in_sight(folder));
    let rows: Vec<_> = rows.map(|(index, folder)| (folder.clone(), has_children(index))).collect();
    // Where a folder was last scrolled to, so that the tree follows a folder that was opened some other way.
    let shown_id = ui.scope_id().with("shown folder");
    let current = rows.iter().position(|(folder, _)| matches!(&state.filter.scope, Scope::Folder(it) if it == folder));
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(shown_id, None), current) != current);
    ui.spacing_mut().item_spacing = [0.0, 0.0].into();
    crate::panels::scrolling().show_rows(ui, ROW_HEIGHT, rows.len() + VIEWS.len(), |ui, range| {
        if let Some(index) = current.filter(|_| is_new) {
            let top = ui.cursor().top() + ((index + VIEWS.len()) as f32 - range.start as f32) * ROW_HEIGHT;
            ui.scroll_to_rect(egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT), None);
        }
        for index in range {
            match index.checked_sub(VIEWS.len()).map(|index| &rows[index]) {
                Some((folder, has_children)) => {
                    ui.push_id(folder, |ui| ui.horizontal(|ui| folder_row(ui, workspace, folder, *has_children)));
                }
                None => view_row(ui, workspace, VIEWS[index].clone()),
            }
        }
    });
}

fn view_row(ui: &mut Ui, workspace: &mut Workspace, (scope, icon, name, tip): (Scope, Icon, &str, &str)) {
    let state = workspace.states.get::<State>();
    let row = widgets::list_item(ui, state.filter.scope == scope, widgets::with_icon(icon, name));
    if widgets::named(row, name).on_hover_text(tip).clicked() {
        state.filter = Filter { scope, ..Filter::default() };
    }
}

fn folder_row(ui: &mut Ui, workspace: &mut Workspace, folder: &str, has_children: bool) {
    let state = workspace.states.get::<State>();
    ui.add_space(folder.matches('/').count() as f32 * INDENT);
    let (arrow, response) = ui.allocate_exact_size([14.0, ROW_HEIGHT].into(), Sense::click());
    if has_children {
        let is_open = state.is_open(folder);
        let icon = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        let (font, color) = (egui::FontId::proportional(12.0), ui.style().interact(&response).text_color());
        ui.painter().text(arrow.center(), egui::Align2::CENTER_CENTER, icon.unicode(), font, color);
        if widgets::as_button(response, &format!("Unfold {folder}")).clicked() {
            state.set_open(folder, !is_open);
        }
    }
    let is_current = matches!(&state.filter.scope, Scope::Folder(current) if current == folder);
    ui.spacing_mut().button_padding.x = 2.0;
    let row = widgets::list_item(ui, is_current, widgets::with_icon(Icon::Folder, name_of(folder)));
    let row = widgets::named(row.interact(Sense::drag()), &format!("Folder {folder}")).on_hover_text(folder);
    if row.clicked() {
        state.open_folder(folder);
    }
    row.dnd_set_drag_payload(DraggedFile { path: folder.into(), selection: vec![folder.into()] });
    take_drop(ui, workspace, &row, folder);
    row.context_menu(|ui| actions::menu(ui, workspace, folder, &[folder.into()]));
}

/// Lets files and folders be dropped on a widget that stands for a folder, which moves them into it.
pub(super) fn take_drop(ui: &Ui, workspace: &mut Workspace, widget: &Response, folder: &str) {
    let Some(dragged) = widget.dnd_hover_payload::<DraggedFile>() else { return };
    if dragged.selection.iter().any(|path| is_within(folder, path)) {
        return;
    }
    widgets::outline_drop_target(ui, widget.rect);
    if widget.dnd_release_payload::<DraggedFile>().is_some() {
        actions::move_into(workspace, &dragged.selection, folder);
    }
}
