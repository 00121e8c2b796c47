//! The solver's search in the editor, which its panel, its command and the viewport share.

mod form;
mod variable_goal;

use std::{sync::Arc, time::Instant};

use egui::Context;
use glam::DVec2;
use ledge_engine::Content;
use ledge_tools::time::{
    Path, cancel_with_job,
    slack::{MeasuredRoute, most_forgiving},
    solver::{self, Answer, Goal, Monitor, Query, Report, SolveError, Survey},
    suite::Test,
};

use crate::{
    job::Job,
    workspace::{Destination, Workspace},
};
use form::Form;
pub(crate) use variable_goal::VariableGoal;

/// A search that is under way or over. Dropping it stops it.
pub(crate) struct Search {
    pub query: Query,
    /// What it found, and the player's way along the route or to the closest approach.
    pub found: Option<Arc<(Report, Path)>>,
    /// The shading, as [`Survey::strips`] gives it.
    pub strips: Vec<[DVec2; 2]>,
    pub survey: Arc<Survey>,
    pub content: Arc<Content>,
    pub monitor: Arc<Monitor>,
    pub began: Instant,
    pub job: Job<Result<(Report, Path), SolveError>>,
    /// The test that it is to find a new route for.
    pub test: Option<String>,
    /// The search for a more forgiving route, and once that has replaced the first, how exactly it must be timed.
    pub easing: Job<Option<(MeasuredRoute, Path)>>,
    pub timing: Option<String>,
}

impl Search {
    /// Whether the project is as it was searched.
    pub fn is_for(&self, content: &Arc<Content>) -> bool {
        Arc::ptr_eq(&self.content, content)
    }
}

#[derive(Default)]
pub(crate) struct SolverState {
    pub search: Option<Search>,
    pub form: Form,
    /// Why the last question could not be asked.
    pub refusal: Option<String>,
}

fn begin(workspace: &mut Workspace, query: Result<Query, SolveError>, test: Option<String>) {
    let content = workspace.session.content().clone();
    let jobs = workspace.session.jobs.clone();
    let state = workspace.states.get::<SolverState>();
    state.refusal = query.as_ref().err().map(ToString::to_string);
    state.search = query.ok().map(|query| {
        let monitor = Arc::<Monitor>::default();
        let inputs = (content.clone(), query.clone(), monitor.clone());
        let job = jobs.start("Searching for a route", move |progress| {
            let (content, query, monitor) = inputs;
            cancel_with_job(&monitor, progress);
            let report = solver::solve(&content, &query, &monitor)?;
            let path = report.route().map(|route| Path::of_player(&content, route)).unwrap_or_default();
            Ok((report, path))
        });
        Search {
            query,
            found: None,
            strips: Vec::new(),
            survey: Arc::default(),
            content,
            monitor,
            began: Instant::now(),
            job,
            test,
            easing: Job::default(),
            timing: None,
        }
    });
    workspace.go_to(Destination::Solver);
}

/// Asks whether the scene that is shown can be finished.
pub fn ask(workspace: &mut Workspace) {
    let query = workspace.states.get::<SolverState>().form.query(&workspace.session);
    begin(workspace, query, None);
}

/// Looks for another way to do what a broken test expects.
pub fn find_new_route(workspace: &mut Workspace, test: &Test) {
    let Some(replay) = test.replay.clone() else { return };
    let scene = replay.scene.unwrap_or_else(|| workspace.session.content().project.start_scene.clone());
    let (goal, limit) =
        (Goal::Meet(replay.expect.unwrap_or_default()), workspace.states.get::<SolverState>().form.limit());
    workspace.session.open_scene(&scene);
    begin(workspace, Ok(Query { setup: replay.setup, limit, ..Query::new(&scene, goal) }), Some(test.name.clone()));
}

/// Looks for the most forgiving route, to replace the one that has been found.
pub fn ease(Workspace { session, states, .. }: &mut Workspace) {
    let Some(search) = &mut states.get::<SolverState>().search else { return };
    let Some(route) = search.found.as_ref().and_then(|found| found.0.route().cloned()) else { return };
    // Mapping would take the cores.
    search.monitor.cancel();
    let (content, query) = (search.content.clone(), search.query.clone());
    search.easing = session.jobs.start("Searching for the most forgiving route", move |progress| {
        let easiest = most_forgiving(&content, &query, &route, progress)?;
        let path = Path::of_player(&content, &easiest.route);
        Some((easiest, path))
    });
}

fn follow_easing(search: &mut Search) {
    if let Some(found) = &mut search.found
        && let Some((easiest, path)) = search.easing.poll().flatten()
    {
        search.timing = Some(easiest.describe());
        let mut report = found.0.clone();
        report.answer = Answer::Solved(Box::new(easiest.route));
        *found = Arc::new((report, path));
    }
}

/// Takes in what the search has come to.
pub fn follow(ctx: &Context, workspace: &mut Workspace) {
    let state = workspace.states.get::<SolverState>();
    let Some(search) = &mut state.search else { return };
    if !search.job.is_running() {
        return follow_easing(search);
    }
    // The shading grows as the search goes on.
    ctx.request_repaint_after_secs(0.05);
    search.job.progress().set(search.began.elapsed().as_millis() as usize, search.query.limit.as_millis() as usize);
    if let Some(report) = search.monitor.take_first_answer() {
        let path = report.route().map(|route| Path::of_player(&search.content, route)).unwrap_or_default();
        search.found = Some(Arc::new((report, path)));
    }
    match search.job.poll() {
        Some(Ok(found)) => (search.strips, search.found) = (found.0.survey.strips(), Some(Arc::new(found))),
        Some(Err(error)) => (state.search, state.refusal) = (None, Some(format!("{error:#}"))),
        None if Arc::ptr_eq(&search.survey, &search.monitor.survey()) => {}
        None => {
            search.survey = search.monitor.survey();
            search.strips = search.survey.strips();
        }
    }
}
