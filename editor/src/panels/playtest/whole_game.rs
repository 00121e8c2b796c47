//! The search from New game to an ending.

use egui::{Label, RichText, Ui};
use ledge_engine::Content;
use ledge_tools::time::playthrough::Playthrough;
use lucide_icons::Icon;

use crate::{
    commands,
    panels::{scrolling, world},
    playtest::whole_game::{self, EndingChoice, WholeGameState},
    theme,
    widgets::{self, two_parts},
    workspace::Workspace,
};

const FORM_WIDTH: f32 = 290.0;

pub(super) fn bar(ui: &mut Ui, workspace: &mut Workspace) {
    let is_running = workspace.states.get::<WholeGameState>().search.as_ref().is_some_and(|it| it.is_running());
    if !is_running && commands::WHOLE_GAME.explain(widgets::action(ui, Icon::Trophy, "Play it through")).clicked() {
        workspace.run(commands::WHOLE_GAME);
    }
    super::search_status(ui, &workspace.session, &mut workspace.states.get::<WholeGameState>().search);
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    two_parts(ui, FORM_WIDTH, |ui, is_first| {
        let part = scrolling().id_salt(is_first).auto_shrink([false, is_first]);
        part.show(ui, |ui| if is_first { question(ui, workspace) } else { answer(ui, workspace) });
    });
}

fn label(ending: &EndingChoice) -> String {
    match ending {
        EndingChoice::Any => "Any ending screen".into(),
        EndingChoice::Variable => "A variable has a value".into(),
        EndingChoice::Scene(scene) => format!("Entering {scene}"),
    }
}

fn endings(content: &Content) -> impl Iterator<Item = EndingChoice> {
    let scenes = content.scene_names().filter(|name| *name != content.project.start_scene);
    [EndingChoice::Any, EndingChoice::Variable].into_iter().chain(scenes.map(|name| EndingChoice::Scene(name.into())))
}

fn question(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace) {
    let (content, state) = (session.content(), states.get::<WholeGameState>());
    widgets::row(ui, RichText::new("Ending"), "What counts as the end of the game.", |ui, _| {
        let (shown, choices) = (label(&state.ending), || endings(content).map(|it| (label(&it), label(&it))).collect());
        let (response, picked) = widgets::picker(ui, &shown, shown.clone().into(), choices);
        widgets::named(response, "The game's ending");
        if let Some(ending) = picked.and_then(|picked| endings(content).find(|it| label(it) == picked)) {
            state.ending = ending;
        }
    });
    if state.ending == EndingChoice::Variable {
        state.variable.show(ui, session);
    }
}

fn answer(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(search) = &workspace.states.get::<WholeGameState>().search else {
        return widgets::hint(
            ui,
            "Can the game be finished? The editor plays it from New game to an ending, through rooms, keys, abilities \
             and conversations, and finds which rooms open with which ability.",
        );
    };
    if let Some(failure) = &search.failure {
        ui.colored_label(ui.visuals().error_fg_color, format!("Cannot search: {failure}"));
        return;
    }
    let (report, is_running) = (search.report.clone(), search.is_running());
    let run = report.route.as_ref().or(report.furthest.as_ref());
    let run = run.map(|run| search.replay_now(run, &workspace.session));
    let is_finished = report.route.is_some();
    ui.horizontal_wrapped(|ui| {
        match (is_finished, is_running) {
            (false, true) => ui.strong("Searching…"),
            (true, _) => ui.label(RichText::new(report.headline()).size(15.0).color(theme::GREEN)),
            (false, false) => ui.label(RichText::new(report.headline()).size(15.0).color(ui.visuals().warn_fg_color)),
        };
        let Some(run) = &run else { return };
        if widgets::action(ui, Icon::Play, if is_finished { "Watch" } else { "Watch the furthest run" }).clicked() {
            workspace.watch_route(run);
        }
        if is_finished && widgets::action(ui, Icon::FlaskConical, "Keep as a test").clicked() {
            workspace.keep_test(run, None);
        }
        if widgets::action(ui, Icon::Globe, "Show on the World view").clicked() {
            world::show_abilities(workspace);
        }
    });
    if run.is_some() {
        ui.add(Label::new(report.explanation()).wrap());
    }
    sequence_breaks(ui, workspace, &report);
    if !is_running {
        rooms(ui, &report);
    }
}

/// Warns of each room that can be reached without what it needs.
pub(in crate::panels) fn sequence_breaks(ui: &mut Ui, workspace: &mut Workspace, report: &Playthrough) {
    for (index, sequence_break) in report.sequence_breaks.iter().enumerate() {
        let warning = widgets::with_icon(Icon::TriangleAlert, &sequence_break.text());
        ui.push_id(index, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(ui.visuals().warn_fg_color, warning);
                if widgets::action(ui, Icon::Play, "See how").clicked() {
                    whole_game::open_break(workspace, sequence_break);
                }
            })
        });
    }
}

fn rooms(ui: &mut Ui, report: &Playthrough) {
    for room in report.rooms.iter().filter(|room| room.is_reached && !room.opens_with.is_empty()) {
        ui.label(format!("{} opens with {}.", room.scene, world::abilities_of(room)));
    }
    let unreached: Vec<_> = report.rooms.iter().filter(|it| !it.is_reached).map(|it| it.scene.as_str()).collect();
    if !unreached.is_empty() {
        ui.add(Label::new(RichText::new(format!("No way was found to {}.", unreached.join(", "))).weak()).wrap());
    }
    if !report.is_complete {
        ui.weak("The search ended before it had tried everything.");
    }
}
