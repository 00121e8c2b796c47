//! The menu bar with the play controls, and the status bar.

use egui::{Button, RichText, Ui};
use ledge_tools::editing::tiles;
use lucide_icons::Icon;

use super::Editor;
use crate::{
    commands,
    panels::{self, Panel, dock},
    theme, widgets,
    workspace::{Command, Workspace},
};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        egui::MenuBar::new().ui(ui, |ui| {
            let workspace = self.workspace.as_ref();
            let mut entry = |ui: &mut Ui, command: Command, is_on: bool| {
                if command.menu_entry(ui, command.is_enabled(workspace), is_on) {
                    chosen = Some(command);
                }
            };
            for &(title, groups) in commands::MENUS {
                ui.menu_button(title, |ui| {
                    if title == "View" {
                        ui.menu_button(widgets::with_icon(Icon::LayoutDashboard, "Panels"), |ui| {
                            for &panel in Panel::ALL {
                                entry(ui, panel.command(), dock::is_visible(&self.preferences.dock, panel));
                            }
                        });
                    }
                    for (index, group) in groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for &command in *group {
                            let is_on = command == commands::THEME && self.preferences.light
                                || workspace.is_some_and(|workspace| command.is_on(workspace));
                            entry(ui, command, is_on);
                        }
                    }
                });
            }
            if let Some(workspace) = &mut self.workspace {
                play_controls(ui, workspace);
            }
        });
        if let Some(command) = chosen {
            command.run(self, ui.ctx());
        }
    }
}

fn play_controls(ui: &mut Ui, workspace: &mut Workspace) {
    ui.separator();
    workspace.command_buttons(ui, &[commands::SAVE, commands::UNDO, commands::REDO]);
    ui.add_space((ui.max_rect().center().x - 120.0 - ui.cursor().left()).max(8.0));
    let (icon, label, color) = if workspace.session.play.is_some() {
        (Icon::Square, "Stop", theme::RED)
    } else {
        (Icon::Play, "Play", theme::GREEN)
    };
    let play = ui.add(
        Button::new(widgets::with_icon(icon, label)).fill(color.gamma_multiply(0.3)).min_size([62.0, 22.0].into()),
    );
    if commands::PLAY_OR_STOP.explain(widgets::named(play, label)).clicked() {
        workspace.run(commands::PLAY_OR_STOP);
    }
    workspace.command_buttons(ui, &[commands::PLAY_FROM_CURSOR, commands::PAUSE, commands::STEP]);
    let speed = &mut workspace.session.speed;
    let menu = ui.menu_button(widgets::with_icon(Icon::Gauge, &format!("{speed}×")), |ui| {
        SPEEDS.into_iter().for_each(|choice| _ = ui.selectable_value(speed, choice, format!("{choice}×")));
    });
    widgets::named(menu.response, "Speed").on_hover_text("How fast game time passes");
    workspace.command_buttons(ui, &[commands::MUTE]);
    widgets::from_right(ui, |ui| {
        workspace.command_buttons(ui, &[commands::PALETTE, Panel::Colliders.command(), Panel::Log.command()]);
    });
}

pub(super) fn status_bar(ui: &mut Ui, workspace: &mut Workspace, unsaved: &[String]) {
    widgets::from_right(ui, |ui| {
        match unsaved.len() {
            0 => _ = ui.weak("Saved"),
            count => {
                _ = ui
                    .colored_label(ui.visuals().warn_fg_color, format!("{count} unsaved"))
                    .on_hover_text(unsaved[..count.min(30)].join("\n"))
            }
        }
        ui.separator();
        panels::problem_count(ui, workspace);
        ui.weak(format!("{:.0}%", workspace.viewport.zoom() * 100.0));
        if let Some(at) = workspace.viewport.cursor() {
            let layer = workspace
                .tools
                .layer(&mut workspace.session)
                .and_then(|address| tiles::layer(&workspace.session, &address));
            let cell = layer
                .map(|layer| layer.cell_at(ledge_engine::math::point(at)))
                .map(|cell| format!("   cell {}, {}", cell.x, cell.y));
            ui.separator();
            ui.weak(format!("{}, {} px{}", at.x.floor(), at.y.floor(), cell.unwrap_or_default()));
        }
        let session = &workspace.session;
        super::running_jobs::show(ui, &session.jobs);
        let text = match (&session.messages.notice, &session.play) {
            (Some(notice), _) => RichText::new(&notice.text).color(widgets::level_color(ui, notice.level)),
            (None, Some(_)) if session.debug_stop().is_some() => {
                RichText::new("Stopped inside a tick. The Debugger panel steps forwards and backwards.")
            }
            (None, Some(play)) if play.is_rewound() && play.paused => {
                RichText::new("Rewound. Edit, and the ghost shows the same inputs again. F9 plays them.")
            }
            (None, Some(play)) if play.is_rewound() => {
                RichText::new("Playing the recorded inputs. Press one of the game's keys to take over.")
            }
            (None, Some(play)) => {
                let state = if play.paused { "Paused" } else { "Playing" };
                RichText::new(format!(
                    "{state} at tick {}. The game has the keys, and your edits are kept.",
                    play.world().tick()
                ))
            }
            (None, None) => RichText::new(workspace.tools.hint()).weak(),
        };
        widgets::from_left(ui, |ui| ui.add(egui::Label::new(text).truncate()));
    });
}
