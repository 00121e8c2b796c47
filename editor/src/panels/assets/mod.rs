//! The project's files: a tree of folders, cards with thumbnails, and details of one file.

mod actions;
mod cards;
mod details;
mod listing;
mod tree;

use std::collections::BTreeSet;

use egui::{Frame, Key, Margin, Modifiers, Ui};
use ledge_engine::{project::FileKind, schema::Link};
use ledge_tools::session::Session;

use super::Panel;
use crate::{
    commands, widgets,
    workspace::{AssetFolder, Workspace},
};
use details::Details;
use listing::{Entry, Filter, KINDS, Listing, Scope, parent_of};

#[derive(Default)]
struct State {
    listing: Listing,
    filter: Filter,
    /// The paths of the selected files and folders.
    selection: BTreeSet<String>,
    /// The card that a Shift+click selects from.
    anchor: String,
    /// Whether the anchor has yet to be scrolled to.
    scrolls: bool,
    /// The folders of the tree whose branches have been opened or closed. Those at the top begin open.
    toggled: BTreeSet<String>,
    details: Option<Details>,
    /// Whether the last click was on a card, so that Delete and its like are meant for the files.
    has_keys: bool,
}

impl State {
    /// Goes to a folder, and opens the branches above it.
    fn open_folder(&mut self, folder: &str) {
        self.filter = Filter {
            scope: if folder.is_empty() { Scope::All } else { Scope::Folder(folder.into()) },
            ..Filter::default()
        };
        for (end, _) in folder.match_indices('/') {
            self.set_open(&folder[..end], true);
        }
    }

    fn is_open(&self, folder: &str) -> bool {
        self.toggled.contains(folder) == folder.contains('/')
    }

    fn set_open(&mut self, folder: &str, is_open: bool) {
        if self.is_open(folder) != is_open && !self.toggled.remove(folder) {
            self.toggled.insert(folder.into());
        }
    }

    fn select(&mut self, paths: impl IntoIterator<Item = String>) {
        self.selection = paths.into_iter().collect();
        self.anchor = self.selection.first().cloned().unwrap_or_default();
        self.scrolls = true;
    }

    /// The selection in the order of its cards.
    fn selected(&mut self) -> Vec<String> {
        let shown = self.listing.shown(&self.filter);
        shown.iter().map(|entry| &entry.path).filter(|path| self.selection.contains(*path)).cloned().collect()
    }
}

/// Shows a file in its folder, or the contents of a folder.
pub(super) fn reveal_asset(workspace: &mut Workspace, path: String) {
    let state = workspace.states.get::<State>();
    state.listing.follow(workspace.session.document());
    state.open_folder(if state.listing.is_folder(&path) { &path } else { parent_of(&path) });
    state.select([path]);
    Panel::Assets.reveal(workspace);
}

pub(super) fn paths(session: &Session, kind: Link) -> Vec<String> {
    match kind {
        Link::Prefab => session.document().paths(FileKind::Prefab).map(String::from).collect(),
        Link::Scene => session.content().scene_names().map(ledge_engine::project::scene_path).collect(),
        _ => session.content().assets.paths(kind).into_iter().map(String::from).collect(),
    }
}

/// Acts on a key if it is meant for the selected files, and tells whether it was.
pub(crate) fn take_key(workspace: &mut Workspace, key: Key, modifiers: Modifiers) -> bool {
    let state = workspace.states.get::<State>();
    if !state.has_keys {
        return false;
    }
    let selected = state.selected();
    if commands::SELECT_ALL.has_shortcut(key, modifiers) {
        state.selection = state.listing.shown(&state.filter).iter().map(|entry| entry.path.clone()).collect();
    } else if commands::DUPLICATE.has_shortcut(key, modifiers) {
        actions::duplicate(workspace, &selected);
    } else if commands::DELETE.has_shortcut(key, modifiers) {
        actions::delete(workspace, &selected);
    } else {
        return false;
    }
    true
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<State>();
    state.listing.follow(workspace.session.document());
    if let Scope::Folder(folder) = state.filter.scope.clone()
        && !state.listing.is_folder(&folder)
    {
        state.open_folder(parent_of(&folder));
    }
    // A click on a card takes the keys back later in this frame.
    state.has_keys &= !ui.input(|input| input.pointer.any_released());
    let folder = if let Scope::Folder(folder) = &state.filter.scope { folder.clone() } else { String::new() };
    workspace.states.get::<AssetFolder>().0 = folder;

    let beside = |left, right| Frame::new().inner_margin(Margin { left, right, ..Margin::ZERO });
    egui::Panel::left("folders")
        .frame(beside(0, 6))
        .default_size(160.0)
        .min_size(90.0)
        .show(ui, |ui| tree::show(ui, workspace));
    if let Some(details) = workspace.states.get::<State>().details.clone() {
        let panel = egui::Panel::right(details.title()).frame(beside(8, 0)).min_size(200.0);
        panel.default_size(ui.available_width() * details.share_of_width()).show(ui, |ui| details.show(ui, workspace));
    }
    egui::CentralPanel::default().frame(beside(8, 2)).show(ui, |ui| {
        tool_bar(ui, workspace);
        if let Some(entries) = entries(ui, workspace) {
            cards::show(ui, workspace, &entries);
        }
    });
    cards::paint_dragged(ui, workspace);
}

fn tool_bar(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        workspace.command_buttons(ui, &[commands::ADD_FOLDER, commands::ADD_FILES]);
        workspace.command_buttons(ui, &[commands::NEW_SHADER, commands::NEW_SCRIPT]);
        let filter = &mut workspace.states.get::<State>().filter;
        widgets::text_box(ui, &mut filter.query, "Search files", (ui.available_width() * 0.2).clamp(70.0, 160.0));
        widgets::from_left(ui, |ui| {
            ui.shrink_clip_rect(ui.max_rect().expand2([0.0, 2.0].into()));
            let has_room_for_words = ui.available_width() > 540.0;
            ui.selectable_value(&mut filter.only, None, "All");
            for (kind, title, icon) in KINDS {
                let is_on = filter.only == Some(kind);
                let button = match has_room_for_words {
                    true => ui.selectable_label(is_on, title),
                    false => widgets::icon_toggle(ui, icon, title, is_on).on_hover_text(title),
                };
                if button.clicked() {
                    filter.only = Some(kind);
                }
            }
        });
    });
}

/// The cards to show. If there are none, this says why.
fn entries(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace) -> Option<std::sync::Arc<[Entry]>> {
    let State { listing, filter, .. } = states.get::<State>();
    let note = match filter.scope {
        Scope::Unused => Some("No other file names these, and no script can build their paths."),
        Scope::PerhapsUsed => {
            Some("No other file names these, but a script may build their paths. \"Where is this used?\" shows which.")
        }
        _ => None,
    };
    if let Some(note) = note {
        listing.usage(ui.ctx(), session);
        // What was unused before the last edit may not be now, and must not be offered for deleting.
        if !listing.is_usage_current(session) {
            widgets::hint(ui, "Looking through the project…");
            return None;
        }
        ui.add(egui::Label::new(egui::RichText::new(note).weak()).truncate());
    }
    let entries = listing.shown(filter);
    if entries.is_empty() {
        let hint = match filter.scope {
            _ if note.is_some() || !filter.query.is_empty() => "There are none.",
            Scope::Folder(_) if filter.only.is_none() => {
                "Drag files on to this folder in the tree, or drop some on the window."
            }
            _ => {
                "Drop images, sounds, scripts, fonts or a whole folder on the window to add them. Edit > Make a prefab makes one of a selection."
            }
        };
        widgets::hint(ui, hint);
        return None;
    }
    Some(entries)
}
