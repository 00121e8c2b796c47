//! The solver's panel.

use egui::{Label, ProgressBar, RichText, ScrollArea, Ui};
use ledge_tools::time::solver::Answer;
use lucide_icons::Icon;

use crate::{
    search::{SolverState, ask, ease, follow},
    theme,
    widgets::{self, two_parts},
    workspace::Workspace,
};

const FORM_WIDTH: f32 = 290.0;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    follow(ui.ctx(), workspace);
    two_parts(ui, FORM_WIDTH, |ui, is_first| {
        let part = ScrollArea::vertical().id_salt(is_first).auto_shrink([false, is_first]);
        part.show(ui, |ui| if is_first { question(ui, workspace) } else { answer(ui, workspace) });
    });
}

fn question(ui: &mut Ui, workspace: &mut Workspace) {
    workspace.states.get::<SolverState>().form.show(ui, &workspace.session);
    ui.horizontal(|ui| {
        if widgets::action(ui, Icon::Route, "Search").clicked() {
            ask(workspace);
        }
        let state = workspace.states.get::<SolverState>();
        match &state.search {
            Some(search) if search.job.is_running() => {
                widgets::action(ui, Icon::Square, "Cancel").clicked().then(|| search.monitor.cancel());
            }
            Some(search) if search.easing.is_running() => {
                widgets::action(ui, Icon::Square, "Cancel").clicked().then(|| search.easing.progress().cancel());
            }
            Some(_) if widgets::action(ui, Icon::X, "Clear").clicked() => state.search = None,
            _ => {}
        }
    });
}

fn answer(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<SolverState>();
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
    let (is_easing, timing) = (search.easing.is_running(), search.timing.clone());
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
            if is_solved { workspace.watch_route(route) } else { workspace.watch(route, None) }
        }
        let keep = test.as_ref().map_or("Keep as a test".into(), |name| format!("Replace {name}"));
        if is_solved && widgets::action(ui, Icon::FlaskConical, &keep).clicked() {
            workspace.keep_test(route, test.as_deref());
        }
        let tip = "Searches several times, drops needless presses, and moves the rest to the middle of their windows.";
        if is_solved
            && !is_easing
            && timing.is_none()
            && widgets::action(ui, Icon::Feather, "Most forgiving").on_hover_text(tip).clicked()
        {
            ease(workspace);
        }
    });
    if is_easing {
        ui.weak("Searching for the most forgiving route…");
    } else if let Some(timing) = timing {
        ui.add(Label::new(format!("This is the most forgiving route that was found. {timing}")).wrap());
    }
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
