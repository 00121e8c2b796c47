//! What `ledge check` finds, kept up to date.

use egui::{RichText, Ui};
use ledge_engine::{
    Document,
    project::{Problem, scene_path},
    schema::Link,
};
use ledge_tools::editing::renaming;

use super::{Panel, checking::Checker, sources::quoted};
use crate::{widgets, workspace::Workspace};

/// Keeps the list up to date, and shows its length as a button.
pub(crate) fn problem_count(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<Checker>();
    state.update(ui.ctx(), &workspace.session);
    let Some((count, level)) =
        state.problems.as_ref().and_then(|all| Some((all.len(), all.iter().map(|one| one.level).max()?)))
    else {
        return;
    };
    let text = RichText::new(widgets::with_icon(widgets::level_icon(level), &count.to_string()))
        .color(widgets::level_color(ui, level));
    if widgets::named(ui.selectable_label(false, text), "Show the problems")
        .on_hover_text("Show the problems")
        .clicked()
    {
        Panel::Problems.reveal(workspace);
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<Checker>();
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
    workspace.states.get::<Checker>().problems = problems;
}

/// The path and the kind of the file that a problem says is not there.
fn missing_file(problem: &Problem) -> Option<(String, Link)> {
    if let Some(path) =
        problem.cause.find("cannot import ").and_then(|at| quoted(&problem.cause[at..], "cannot import "))
    {
        return Some((path.into(), Link::Script));
    }
    let kinds =
        [Link::Image, Link::Sound, Link::Script, Link::Shader, Link::Font, Link::Tileset, Link::Prefab, Link::Scene];
    kinds.into_iter().find_map(|kind| {
        let name = quoted(&problem.cause, &format!("there is no {} ", kind.noun()))?;
        Some((if kind == Link::Scene { scene_path(name) } else { name.into() }, kind))
    })
}

/// A file knows an object by its id, and a designer by its name.
fn with_object_name(problem: &Problem, document: &Document) -> Problem {
    let renamed = quoted(&problem.place, "object ").and_then(|id| {
        let name = document.file(&problem.file)?.objects.get(id)?.fields.get("name")?.as_str()?;
        Some(problem.place.replacen(&format!("{id:?}"), &format!("{name:?}"), 1)).filter(|_| !name.is_empty())
    });
    Problem { place: renamed.unwrap_or_else(|| problem.place.clone()), ..problem.clone() }
}

fn line(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem) {
    if let Some((missing, kind)) = missing_file(problem) {
        let choices =
            || super::assets::paths(&workspace.session, kind).into_iter().map(|path| (path.clone(), path)).collect();
        let (list, picked) =
            ui.allocate_ui([90.0, 20.0].into(), |ui| widgets::picker(ui, "", RichText::new("Relink"), choices)).inner;
        widgets::named(list, "Relink").on_hover_text("Points everything that names this file at another.");
        if let Some(new) = picked {
            renaming::relink_file(&mut workspace.session, &missing, &new);
        }
    }
    let shown = with_object_name(problem, workspace.session.document()).to_string();
    let text = RichText::new(widgets::with_icon(widgets::level_icon(problem.level), &shown))
        .color(widgets::level_color(ui, problem.level));
    if widgets::from_left(ui, |ui| widgets::list_item(ui, false, text)).on_hover_text(shown).clicked() {
        super::sources::go_to_source(workspace, &problem.message());
    }
}
