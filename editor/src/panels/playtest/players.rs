//! What real players did, by scene and by recording.

use egui::{RichText, Ui};
use ledge_tools::{
    text::counted,
    time::recordings::{Ending, Recording, Recordings},
};
use lucide_icons::Icon;

use crate::{
    commands,
    panels::scrolling,
    playtest::players::{self, PlayersState},
    widgets::{self, two_parts},
    workspace::{Destination, Workspace},
};

const SCENES_WIDTH: f32 = 330.0;

/// The buttons, for the panel's top row.
pub(super) fn bar(ui: &mut Ui, workspace: &mut Workspace) {
    if widgets::action(ui, Icon::FolderOpen, "Open a folder…").clicked() {
        workspace.run(commands::OPEN_RECORDINGS);
    }
    let state = workspace.states.get::<PlayersState>();
    if state.job.is_running() {
        ui.weak("Playing the recordings…");
    }
    let Some(all) = state.recordings.clone().filter(|_| !state.job.is_running()) else { return };
    if widgets::icon_button(ui, Icon::RefreshCw, "Read the folder again").clicked() {
        players::open(workspace, &all.folder);
    }
    if widgets::icon_button(ui, Icon::X, "Close the recordings").clicked() {
        *workspace.states.get() = PlayersState::default();
    }
    let finished = all.recordings.iter().filter(|it| it.ending == Ending::Finished).count();
    ui.label(format!("{}, {finished} to the end", counted(all.recordings.len(), "recording")))
        .on_hover_text(all.folder.display().to_string());
    if !all.skipped.is_empty() {
        ui.colored_label(ui.visuals().warn_fg_color, format!("{} left out", all.skipped.len()));
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(all) = workspace.states.get::<PlayersState>().recordings.clone() else {
        return widgets::hint(
            ui,
            "Drop a folder of recordings on the window to see every player's path, and where they died or gave up. \
             A game that is started with --record FILE writes one.",
        );
    };
    if all.recordings.is_empty() && all.skipped.is_empty() {
        return widgets::hint(ui, &format!("There are no recordings in {}.", all.folder.display()));
    }
    two_parts(ui, SCENES_WIDTH, |ui, is_first| {
        let part = scrolling().id_salt(is_first).auto_shrink([false, is_first]);
        part.show(ui, |ui| if is_first { scenes(ui, workspace, &all) } else { files(ui, workspace, &all) });
    });
}

fn scenes(ui: &mut Ui, workspace: &mut Workspace, all: &Recordings) {
    egui::Grid::new("players by scene").spacing([16.0, 2.0]).show(ui, |ui| {
        for heading in ["Scene", "Players", "Deaths", "Gave up"] {
            ui.weak(heading);
        }
        ui.end_row();
        for (scene, summary) in all.by_scene() {
            let name = ui.selectable_label(scene == workspace.session.scene_name(), scene);
            if widgets::named(name, &format!("Players in {scene}")).clicked() {
                workspace.session.open_scene(scene);
                workspace.go_to(Destination::Level);
            }
            for count in [summary.players, summary.deaths, summary.gave_up] {
                ui.label(count.to_string());
            }
            ui.end_row();
        }
    });
}

fn files(ui: &mut Ui, workspace: &mut Workspace, all: &Recordings) {
    for problem in &all.skipped {
        let text = widgets::with_icon(Icon::TriangleAlert, &problem.to_string());
        ui.add(egui::Label::new(RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
    }
    let mut hovered = None;
    for (index, recording) in all.recordings.iter().enumerate() {
        let line = describe(recording, workspace.session.content().project.tick_rate);
        let item = widgets::list_item(ui, false, line).on_hover_text("Click to watch it.");
        hovered = item.hovered().then_some(index).or(hovered);
        if item.clicked() {
            workspace.watch(&recording.replay_for(workspace.session.content()), None);
        }
    }
    if std::mem::replace(&mut workspace.states.get::<PlayersState>().highlighted, hovered) != hovered {
        ui.ctx().request_repaint();
    }
}

fn describe(recording: &Recording, tick_rate: f64) -> String {
    let seconds = (recording.replay.ticks() as f64 / tick_rate).round() as u64;
    let ending = match &recording.ending {
        Ending::Finished => "finished".into(),
        Ending::GaveUp(spot) => format!("gave up in {}", spot.scene),
        Ending::NeverPlayed => "never began a level".into(),
    };
    let deaths = counted(recording.deaths.len(), "death");
    format!("{}  ·  {}:{:02}, {deaths}, {ending}", recording.name, seconds / 60, seconds % 60)
}
