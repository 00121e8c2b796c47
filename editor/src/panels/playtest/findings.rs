//! The list of what exploring has found.

use egui::{RichText, Ui};
use ledge_engine::schema::Range;
use ledge_tools::{
    text::counted,
    time::explore::{Exploration, Finding},
};
use lucide_icons::Icon;

use crate::{
    commands,
    panels::scrolling,
    playtest::findings::{self, FindingsState},
    theme, widgets,
    workspace::Workspace,
};

pub(super) fn bar(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.states.get::<FindingsState>();
    if !state.search.as_ref().is_some_and(|search| search.is_running()) {
        let limit = widgets::number(ui, &mut state.seconds, Range { min: 1.0, max: 86_400.0, whole: true }, 100.0);
        let (this, all) = (commands::EXPLORE_SCENE, commands::EXPLORE_ALL);
        let chosen =
            [(this, Icon::Bot, "This scene"), (all, Icon::Layers, "All scenes")].map(|(command, icon, label)| {
                command.explain(widgets::action(ui, icon, label)).clicked().then_some(command)
            });
        widgets::named(ui.add(limit.suffix(" s")), "Seconds for each scene")
            .on_hover_text("The most time for each scene");
        for command in chosen.into_iter().flatten() {
            workspace.run(command);
        }
    }
    super::search_status(ui, &workspace.session, &mut workspace.states.get::<FindingsState>().search);
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (content, state) = (workspace.session.content().clone(), workspace.states.get::<FindingsState>());
    let Some(search) = &state.search else {
        return widgets::hint(
            ui,
            "The editor plays by itself, and looks for script errors, places where the player is trapped, ways out \
             of the level, and pickups that nobody can reach.",
        );
    };
    if let Some(failure) = &search.failure {
        ui.colored_label(ui.visuals().error_fg_color, format!("Cannot explore: {failure}"));
        return;
    }
    let (report, is_running) = (search.report.clone(), search.is_running());
    let intended = report.findings.iter().filter(|finding| finding.is_intended(&content)).count();
    ui.horizontal_wrapped(|ui| {
        summary(ui, &report, report.findings.len() - intended, is_running);
        if intended > 0 {
            ui.checkbox(&mut state.shows_intended, format!("Show {intended} intended"));
        }
    });
    let shows_intended = state.shows_intended;
    scrolling().show(ui, |ui| {
        for (index, finding) in report.findings.iter().enumerate() {
            let is_intended = finding.is_intended(&content);
            if shows_intended || !is_intended {
                ui.push_id(index, |ui| row(ui, workspace, index, finding, is_intended));
            }
        }
    });
}

fn summary(ui: &mut Ui, report: &Exploration, count: usize, is_running: bool) {
    let scenes = match report.scenes.as_slice() {
        [] => {
            ui.weak(if is_running { "Exploring…" } else { "No scene was explored." });
            return;
        }
        [only] if report.scene_count == 1 => only.name.clone(),
        done if done.len() == report.scene_count => counted(done.len(), "scene"),
        done => format!("{} of {} scenes", done.len(), report.scene_count),
    };
    match count {
        0 => ui.colored_label(theme::GREEN, format!("Nothing found in {scenes}.")),
        _ => ui.label(format!("{} in {scenes}.", counted(count, "finding"))),
    };
    let cut_short: Vec<_> = report.scenes.iter().filter(|it| !it.is_complete).map(|it| it.name.as_str()).collect();
    if !cut_short.is_empty() {
        ui.weak(format!("New places were still turning up in {}.", counted(cut_short.len(), "scene")))
            .on_hover_text(cut_short.join("\n"));
    }
}

fn row(ui: &mut Ui, workspace: &mut Workspace, index: usize, finding: &Finding, mut is_intended: bool) {
    let (kind, icon, color) = findings::look(finding.kind);
    widgets::from_right(ui, |ui| {
        let tip = "Keeps it quiet, here and in ledge explore. This is saved with the scene.";
        if ui.checkbox(&mut is_intended, "Intended").on_hover_text(tip).changed() {
            findings::set_intended(workspace, finding, is_intended);
        }
        if finding.replay.is_some()
            && widgets::action(ui, Icon::Play, "Replay").on_hover_text("Opens it at the tick that shows it.").clicked()
        {
            findings::open(workspace, finding);
        }
        widgets::from_left(ui, |ui| {
            let color = if is_intended { ui.visuals().weak_text_color() } else { color };
            ui.label(RichText::new(icon.unicode()).color(color)).on_hover_text(kind);
            let selected = &mut workspace.states.get::<FindingsState>().selected;
            let item =
                widgets::list_item(ui, *selected == Some(index), format!("{}  ·  {}", finding.scene, finding.text));
            if item.on_hover_text(format!("{}\nClick to see its pin in the level.", finding.text)).clicked() {
                *selected = Some(index);
                findings::show(workspace, finding);
            }
        });
    });
}
