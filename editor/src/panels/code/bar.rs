//! The row above the text: which script, and what can be done with it.

use egui::{RichText, Ui};
use ledge_engine::schema::Link;
use ledge_tools::editing::scripts;
use lucide_icons::Icon;

use super::{State, navigation};
use crate::{
    commands,
    panels::{Panel, assets},
    widgets,
    workspace::Workspace,
};

/// The kinds of file that the panel edits.
const KINDS: [Link; 2] = [Link::Script, Link::Shader];

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::icon_button(ui, Icon::X, "Close the code panel").clicked() {
            workspace.run(Panel::Code.command());
        }
        let path = workspace.states.get::<State>().path.clone();
        let exists = KINDS.into_iter().any(|kind| workspace.session.content().assets.has(kind, &path));
        let button = |ui: &mut Ui, is_enabled, icon, name| {
            ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, name)).inner.clicked()
        };
        if button(ui, exists, Icon::ExternalLink, "Open in another editor") {
            scripts::open_outside(&mut workspace.session, &path);
        }
        workspace.command_buttons(ui, &[commands::NEW_SCRIPT]);
        if button(ui, exists, Icon::Search, "Find and replace") {
            workspace.states.get::<State>().find.toggle();
        }
        if button(ui, !workspace.states.get::<State>().trail.is_empty(), Icon::ArrowLeft, "Back from the definition") {
            navigation::go_back(workspace);
        }
        let session = &workspace.session;
        let mark = if session.unsaved().contains(&path) { " •" } else { "" };
        let shown = if exists { format!("{}{mark}", path.trim_start_matches("scripts/")) } else { "None".into() };
        let choices =
            || KINDS.into_iter().flat_map(|kind| assets::paths(session, kind)).map(|it| (it.clone(), it)).collect();
        let (list, picked) = widgets::from_left(ui, |ui| widgets::picker(ui, &path, RichText::new(shown), choices));
        widgets::named(list, "Script to edit");
        if let Some(picked) = picked {
            workspace.states.get::<State>().path = picked;
        }
    });
}
