//! What `ledge check` finds, kept up to date.

use std::{sync::Arc, thread::JoinHandle};

use egui::{RichText, Ui};
use ledge_engine::{
    Content,
    content::asset_kind,
    project::{FileKind, Problem},
};

use super::Panel;
use crate::{Workspace, widgets};

#[derive(Default)]
pub(super) struct State {
    problems: Option<Vec<Problem>>,
    /// The version that has been, or is being, checked.
    version: Option<Arc<Content>>,
    checking: Option<JoinHandle<Vec<Problem>>>,
}

/// The first thing in quotes after some words.
fn quoted<'a>(text: &'a str, after: &str) -> Option<&'a str> {
    text.strip_prefix(after)?.split('"').nth(1)
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, state) = (&workspace.session, &mut workspace.panels.problems);
    if let Some(thread) = state.checking.take_if(|thread| thread.is_finished()) {
        state.problems = thread.join().ok();
    }
    // A check takes as long as loading the project, so it is made on a copy, away from the frame.
    if state.checking.is_none() && state.version.as_ref().is_none_or(|version| !Arc::ptr_eq(version, session.content()))
    {
        let document = session.document().clone();
        (state.version, state.checking) =
            (Some(session.content().clone()), Some(std::thread::spawn(move || document.check())));
    }
    state.checking.is_some().then(|| ui.ctx().request_repaint_after_secs(0.05));
    let problems = state.problems.take();
    match problems.as_deref() {
        None => widgets::hint(ui, "Checking…"),
        Some([]) => widgets::hint(ui, "No errors or warnings in any file."),
        Some(problems) => {
            ui.spacing_mut().item_spacing.y = 0.0;
            super::scrolling().show_rows(ui, 20.0, problems.len(), |ui, range| {
                range.for_each(|index| {
                    _ = ui.push_id(index, |ui| widgets::from_right(ui, |ui| line(ui, workspace, &problems[index])))
                });
            });
        }
    }
    workspace.panels.problems.problems = problems;
}

fn line(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem) {
    if let Some((missing, kind)) =
        quoted(&problem.cause, "there is no ").and_then(|path| Some((path, asset_kind(path)?)))
    {
        let content = workspace.session.content().clone();
        let choices = || content.assets.paths(kind).into_iter().map(|path| (path.into(), path.into())).collect();
        let (list, picked) =
            ui.allocate_ui([90.0, 20.0].into(), |ui| widgets::picker(ui, "", RichText::new("Relink"), choices)).inner;
        widgets::named(list, "Relink").on_hover_text("Points everything that names this file at another.");
        picked.into_iter().for_each(|new| workspace.session.relink_file(missing, &new));
    }
    let text = RichText::new(widgets::with_icon(widgets::level_icon(problem.level), &problem.to_string()))
        .color(widgets::level_color(ui, problem.level));
    if !widgets::from_left(ui, |ui| widgets::list_item(ui, false, text)).on_hover_text(problem.to_string()).clicked() {
        return;
    }
    match FileKind::of(&problem.file) {
        Some((FileKind::Scene, name)) => {
            if name != workspace.session.scene_name() {
                workspace.session.open_scene(name);
            }
            workspace.session.selection = quoted(&problem.place, "object ").map(Into::into).into_iter().collect();
            workspace.viewport.frame(&workspace.session);
            [Panel::Scene, Panel::Inspector].into_iter().for_each(|panel| workspace.show(panel));
        }
        Some((FileKind::Project, _)) => workspace.show(Panel::Project),
        Some((FileKind::Tileset, _)) => workspace.edit_tileset(&problem.file),
        _ => workspace.reveal_asset(problem.file.clone()),
    }
}
