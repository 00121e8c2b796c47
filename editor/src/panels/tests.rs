//! The panel that runs a project's replays. While it shows, it runs them again after each edit.

use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};
use ledge_engine::Content;
use ledge_tools::time::suite::{self, Outcome, Test};
use lucide_icons::Icon;

use crate::{commands, job::Job, search, theme, widgets, workspace::Workspace};

#[derive(Default)]
struct State {
    tests: Arc<[Test]>,
    /// The version of the project that they were last started on.
    content: Option<Arc<Content>>,
    /// Their files at that time.
    files: Vec<(String, Arc<[u8]>)>,
    job: Job<Option<Vec<Test>>>,
    /// Whether the last run was cancelled, so that `tests` are of an older one.
    is_cancelled: bool,
}

/// Shows the tests and runs them again, as their files may have changed.
pub(super) fn run_again(workspace: &mut Workspace) {
    workspace.states.get::<State>().content = None;
    super::Panel::Tests.reveal(workspace);
}

/// Takes in results and starts a run if one is due. Tells whether the results are for the project as it is now.
fn update_results(ui: &Ui, Workspace { session, states, .. }: &mut Workspace) -> bool {
    let state = states.get::<State>();
    let files = suite::files(session.document());
    let is_current =
        state.content.as_ref().is_some_and(|content| Arc::ptr_eq(content, session.content())) && state.files == files;
    // They take every core, which a drag or a running game needs more.
    let is_busy = ui.input(|input| input.pointer.any_down()) || session.play.as_ref().is_some_and(|play| !play.paused);
    if !is_current && !state.job.is_running() && (!is_busy || state.content.is_none()) {
        let document = session.document().clone();
        (state.content, state.files) = (Some(session.content().clone()), files);
        state.job =
            session.jobs.start("Running the tests", move |progress| suite::run_with_progress(&document, progress));
    }
    if let Some(result) = state.job.poll() {
        state.is_cancelled = result.is_none();
        if let Some(mut tests) = result {
            tests.sort_by_key(Test::passed);
            state.tests = tests.into();
        }
        // Another run may be due by now.
        ui.ctx().request_repaint();
    }
    is_current && !state.job.is_running() && !state.is_cancelled
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let is_current = update_results(ui, workspace);
    let tests = workspace.states.get::<State>().tests.clone();
    ui.horizontal(|ui| {
        workspace.command_buttons(ui, &[commands::RUN_TESTS, commands::SAVE_TEST, commands::OPEN_REPLAY]);
        ui.separator();
        match (is_current, tests.iter().filter(|test| !test.passed()).count()) {
            (false, _) if workspace.states.get::<State>().job.is_running() => ui.weak("Running…"),
            (false, _) if workspace.states.get::<State>().is_cancelled => ui.weak("The last run was cancelled."),
            (false, _) => ui.weak("These results are from before your last edit."),
            (true, 0) => ui.label(format!("{} passed", tests.len())),
            (true, failed) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("{failed} of {} failed", tests.len()))
            }
        };
    });
    if tests.is_empty() && is_current {
        return widgets::hint(
            ui,
            "Play through a level and choose Save as a test. After any edit you then see here whether that run still works.",
        );
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, 20.0, tests.len(), |ui, rows| {
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        tests[rows].iter().for_each(|test| row(ui, workspace, test));
    });
}

fn row(ui: &mut Ui, workspace: &mut Workspace, test: &Test) {
    widgets::from_right(ui, |ui| {
        let tick = if let Outcome::Failed(failure) = &test.outcome { Some(failure.tick) } else { None };
        if tick.is_some() && widgets::action(ui, Icon::Route, "Find a new route").clicked() {
            search::find_new_route(workspace, test);
        }
        widgets::from_left(ui, |ui| {
            let (icon, color) = if test.passed() {
                (Icon::CircleCheck, theme::GREEN)
            } else {
                (Icon::CircleX, ui.visuals().error_fg_color)
            };
            ui.label(RichText::new(icon.unicode()).color(color));
            let name = test.name.trim_start_matches(suite::FOLDER).trim_start_matches('/').trim_end_matches(".json");
            let item =
                widgets::named(widgets::list_item(ui, false, format!("{name}  ·  {}", test.outcome)), &test.name);
            let item = item.on_hover_text(format!("{}\nClick to open it on the timeline.", test.outcome));
            if let Some(replay) = test.replay.as_ref().filter(|_| item.clicked()) {
                workspace.watch(replay, tick);
            }
        });
    });
}
