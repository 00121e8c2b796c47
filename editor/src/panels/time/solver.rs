//! The solver's panel.

use std::{sync::Arc, time::Instant};

use egui::{Context, Label, ProgressBar, RichText, ScrollArea, Ui};
use glam::DVec2;
use ledge_engine::Content;
use ledge_tools::time::{
    Path,
    solver::{self, Answer, Goal, Monitor, Query, Report, Survey},
    suite::Test,
};
use lucide_icons::Icon;

use super::{Job, solver_form::Form, two_parts};
use crate::{Workspace, app::theme, panels::Panel, widgets};

const FORM_WIDTH: f32 = 290.0;

/// A search that is under way or over. Dropping it stops it.
pub(crate) struct Search {
    pub query: Query,
    /// What it found, and the player's way along the route or to the closest approach.
    pub found: Option<Arc<(Report, Path)>>,
    /// The shading, as [`Survey::strips`] gives it.
    pub strips: Vec<[DVec2; 2]>,
    survey: Arc<Survey>,
    content: Arc<Content>,
    monitor: Arc<Monitor>,
    began: Instant,
    job: Job<anyhow::Result<(Report, Path)>>,
    /// The test that it is to find a new route for.
    test: Option<String>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Search {
    /// Whether the project is as it was searched.
    pub fn is_for(&self, content: &Arc<Content>) -> bool {
        Arc::ptr_eq(&self.content, content)
    }
}

#[derive(Default)]
pub(crate) struct State {
    pub search: Option<Search>,
    form: Form,
    /// Why the last question could not be asked.
    refusal: Option<String>,
}

fn begin(workspace: &mut Workspace, query: Result<Query, String>, test: Option<String>) {
    let content = workspace.session.content().clone();
    let state = &mut workspace.panels.time.solver;
    state.refusal = query.as_ref().err().cloned();
    state.search = query.ok().map(|query| {
        let (found, strips, survey, monitor, mut job): (_, _, _, Arc<Monitor>, Job<_>) = Default::default();
        let shared = (content.clone(), query.clone(), monitor.clone());
        job.start(move || {
            let report = solver::solve(&shared.0, &shared.1, &shared.2)?;
            let path = report.route().map(|route| Path::of_player(&shared.0, route)).unwrap_or_default();
            Ok((report, path))
        });
        Search { query, found, strips, survey, content, monitor, began: Instant::now(), job, test }
    });
    workspace.show(Panel::Solver);
}

/// Asks whether the scene that is shown can be finished.
pub(super) fn ask(workspace: &mut Workspace) {
    let query = workspace.panels.time.solver.form.query(&workspace.session);
    begin(workspace, query, None);
}

/// Looks for another way to do what a broken test expects.
pub(super) fn mend(workspace: &mut Workspace, test: &Test) {
    let Some(replay) = test.replay.clone() else { return };
    let scene = replay.scene.unwrap_or_else(|| workspace.session.content().project.start_scene.clone());
    let (goal, limit) = (Goal::Meet(replay.expect.unwrap_or_default()), workspace.panels.time.solver.form.limit());
    workspace.session.open_scene(&scene);
    begin(workspace, Ok(Query { setup: replay.setup, limit, ..Query::new(&scene, goal) }), Some(test.name.clone()));
}

/// Takes in what the search has come to.
pub(super) fn follow(ctx: &Context, workspace: &mut Workspace) {
    let state = &mut workspace.panels.time.solver;
    let Some(search) = state.search.as_mut().filter(|search| search.job.is_running()) else { return };
    if let Some(report) = search.monitor.take_first_answer() {
        let path = report.route().map(|route| Path::of_player(&search.content, route)).unwrap_or_default();
        search.found = Some(Arc::new((report, path)));
    }
    match search.job.poll(ctx) {
        Some(Ok(found)) => (search.strips, search.found) = (found.0.survey.strips(), Some(Arc::new(found))),
        Some(Err(error)) => (state.search, state.refusal) = (None, Some(format!("{error:#}"))),
        None if Arc::ptr_eq(&search.survey, &search.monitor.survey()) => {}
        None => {
            search.survey = search.monitor.survey();
            search.strips = search.survey.strips();
        }
    }
}

pub(in crate::panels) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    follow(ui.ctx(), workspace);
    two_parts(ui, FORM_WIDTH, |ui, is_first| {
        let part = ScrollArea::vertical().id_salt(is_first).auto_shrink([false, is_first]);
        part.show(ui, |ui| if is_first { question(ui, workspace) } else { answer(ui, workspace) });
    });
}

fn question(ui: &mut Ui, workspace: &mut Workspace) {
    workspace.panels.time.solver.form.show(ui, &workspace.session);
    ui.horizontal(|ui| {
        if widgets::action(ui, Icon::Route, "Search").clicked() {
            ask(workspace);
        }
        let state = &mut workspace.panels.time.solver;
        match &state.search {
            Some(search) if search.job.is_running() => {
                widgets::action(ui, Icon::Square, "Cancel").clicked().then(|| search.monitor.cancel());
            }
            Some(_) if widgets::action(ui, Icon::X, "Clear").clicked() => state.search = None,
            _ => {}
        }
    });
}

fn answer(ui: &mut Ui, workspace: &mut Workspace) {
    let state = &workspace.panels.time.solver;
    let Some(search) = &state.search else {
        return match &state.refusal {
            Some(cause) => _ = ui.colored_label(ui.visuals().error_fg_color, format!("Cannot search: {cause}")),
            None => widgets::hint(
                ui,
                "Can this level be finished? Search plays it on every core, and shades where the player can get to.",
            ),
        };
    };
    let Some(found) = search.found.clone() else {
        let (seconds, limit) = (search.began.elapsed().as_secs_f32(), search.query.limit.as_secs_f32());
        ui.strong("Searching…");
        ui.add(ProgressBar::new(seconds / limit).desired_height(6.0));
        ui.weak(format!("{seconds:.0} of {limit:.0} s, {} states", search.monitor.states()));
        return;
    };
    let (report, test, is_current) = (&found.0, search.test.clone(), search.is_for(workspace.session.content()));
    let mapping = search.job.is_running().then(|| search.monitor.clone());
    let is_solved = matches!(report.answer, Answer::Solved(_));
    ui.horizontal_wrapped(|ui| {
        let color = match report.answer {
            _ if !is_current => ui.visuals().weak_text_color(),
            Answer::Solved(_) => theme::GREEN,
            Answer::Impossible(_) => ui.visuals().error_fg_color,
            Answer::NotFound | Answer::Cancelled => ui.visuals().warn_fg_color,
        };
        ui.label(RichText::new(report.headline()).size(15.0).color(color));
        (!is_current).then(|| ui.weak("before your last edit"));
        let Some(route) = report.route().filter(|_| is_current) else { return };
        if widgets::action(ui, Icon::Play, if is_solved { "Watch" } else { "Watch the closest approach" }).clicked() {
            // Mapping would take the cores from the game.
            mapping.iter().for_each(|monitor| monitor.cancel());
            // A moment more, to show what the route leads to.
            let after = workspace.session.content().project.tick_rate as usize;
            let idle = std::iter::repeat_n(Default::default(), if is_solved { after } else { 0 });
            workspace.watch(&route.with_inputs(route.inputs().chain(idle)), None);
        }
        let keep = test.as_ref().map_or("Keep as a test".into(), |name| format!("Replace {name}"));
        if is_solved && widgets::action(ui, Icon::FlaskConical, &keep).clicked() {
            workspace.keep_test(route, test.as_deref());
        }
    });
    ui.add(
        Label::new([Some(report.explanation()), report.approach()].into_iter().flatten().collect::<Vec<_>>().join(" "))
            .wrap(),
    );
    if let Some(error) = &report.survey.error {
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("The game logged an error in {}: {}", error.source, error.text),
        );
    }
    ui.horizontal_wrapped(|ui| {
        (!report.missed.is_empty()).then(|| ui.label("Never reached:"));
        for missed in report.missed.iter().take(100) {
            if ui.link(&missed.name).on_hover_text(&missed.id).clicked()
                && workspace.session.world().find_id(&missed.id).is_some()
            {
                workspace.session.select(&missed.id);
                workspace.viewport.frame(&workspace.session);
            }
        }
    });
    ui.weak(match mapping {
        Some(monitor) => format!("Mapping the rest of the level… {} states", monitor.states()),
        None => format!("{} states searched", report.states),
    });
}
