//! What the window shows while no project is open.

use egui::{Button, RichText, Ui};
use ledge_tools::templates::Sample;
use lucide_icons::Icon;

use super::Editor;
use crate::{
    commands,
    dialogs::NewProject,
    theme,
    widgets::{self, with_icon},
    workspace::{EditorWindow, Leaving},
};

const WIDTH: f32 = 680.0;

fn card(ui: &mut Ui, icon: Icon, title: &str, detail: &str) -> bool {
    let mut text = egui::text::LayoutJob::default();
    for (line, color) in [
        (format!("{}\n", with_icon(icon, title)), ui.visuals().strong_text_color()),
        (detail.into(), ui.visuals().weak_text_color()),
    ] {
        RichText::new(line).color(color).append_to(
            &mut text,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Center,
        );
    }
    ui.spacing_mut().button_padding = [10.0, 7.0].into();
    widgets::named(ui.add(Button::new(text).wrap().right_text("").min_size([ui.available_width(), 46.0].into())), title)
        .clicked()
}

impl Editor {
    pub(super) fn welcome(&mut self, ui: &mut Ui) {
        let page = egui::Rect::from_center_size(ui.max_rect().center(), ui.available_size().min([WIDTH, 560.0].into()));
        ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
            ui.label(RichText::new("Ledge").size(40.0).color(theme::ACCENT));
            ui.weak("Build a level, press Play, and tune it while it runs.");
            widgets::failure(ui, self.failure.as_ref());
            ui.add_space(18.0);
            ui.spacing_mut().item_spacing = [24.0, 6.0].into();
            ui.columns(2, |columns| {
                self.ways_to_start(&mut columns[0]);
                self.recent_projects(&mut columns[1]);
            });
        });
    }

    fn ways_to_start(&mut self, ui: &mut Ui) {
        ui.heading("Start");
        if card(ui, Icon::FilePlus, "New project", "A platformer, a top-down game or an empty scene") {
            commands::NEW_PROJECT.run(self, ui.ctx());
        }
        if card(ui, Icon::FolderOpen, "Open project", "A folder that has a project.json") {
            commands::OPEN_PROJECT.run(self, ui.ctx());
        }
        if card(ui, Icon::Import, "Import", "Begin from a Tiled, LDtk or CSV map") {
            commands::IMPORT.run(self, ui.ctx());
        }
        ui.add_space(12.0);
        ui.heading("Samples").on_hover_text("Each opens as a copy of your own");
        for sample in Sample::all() {
            if card(ui, Icon::Gamepad2, &sample.title(), sample.blurb()) {
                self.open_dialog(Box::new(NewProject::from_sample(sample)));
            }
        }
    }

    fn recent_projects(&mut self, ui: &mut Ui) {
        ui.heading("Recent");
        if self.preferences.recent.is_empty() {
            ui.weak("Projects that you open are listed here.");
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            for folder in self.preferences.recent.clone() {
                if card(
                    ui,
                    Icon::Folder,
                    &folder.file_name().unwrap_or_default().to_string_lossy(),
                    &folder.display().to_string(),
                ) {
                    self.leave(ui.ctx(), Leaving::Open(folder));
                }
            }
        });
    }
}
