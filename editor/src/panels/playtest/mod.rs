//! The Playtest panel: what exploring finds, the whole game, and real players' recordings.

mod findings;
mod players;
mod whole_game;

pub(super) use whole_game::sequence_breaks;

use egui::Ui;
use ledge_tools::session::Session;
use lucide_icons::Icon;

use crate::{
    playtest::{LongSearch, Page},
    widgets,
    workspace::Workspace,
};

type Part = fn(&mut Ui, &mut Workspace);

/// Each page's title, what it adds to the top row, and the rest of it.
const PAGES: [(Page, &str, Part, Part); 3] = [
    (Page::Findings, "Findings", findings::bar, findings::show),
    (Page::WholeGame, "Whole game", whole_game::bar, whole_game::show),
    (Page::Players, "Players", players::bar, players::show),
];

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let shown = *workspace.states.get::<Page>();
    let Some((_, _, bar, body)) = PAGES.into_iter().find(|(page, ..)| *page == shown) else { return };
    ui.horizontal_wrapped(|ui| {
        for (page, title, ..) in PAGES {
            if ui.selectable_label(page == shown, title).clicked() {
                *workspace.states.get() = page;
                ui.ctx().request_repaint();
            }
        }
        ui.separator();
        bar(ui, workspace);
    });
    ui.separator();
    body(ui, workspace);
}

/// Shows how far a search is with a button to stop it, or once it is over, one to clear it.
pub(super) fn search_status<Report>(ui: &mut Ui, session: &Session, slot: &mut Option<LongSearch<Report>>)
where
    Report: Clone + Default + Send + 'static,
{
    let Some(search) = slot else { return };
    if search.is_running() {
        if widgets::action(ui, Icon::Square, "Stop searching").clicked() {
            search.cancel();
        }
        ui.weak(format!("{}: {} states", search.monitor.scene(), search.monitor.states()));
    } else if widgets::icon_button(ui, Icon::X, "Clear the results").clicked() {
        *slot = None;
    } else if !search.is_current(session) {
        ui.weak("From before your last edit");
    }
}
