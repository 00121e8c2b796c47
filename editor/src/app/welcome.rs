//! What the window shows while no project is open.

use egui::{Button, ColorImage, Context, Rect, RichText, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};
use ledge_engine::log::Level;
use ledge_tools::templates::{Sample, unused_folder};
use lucide_icons::Icon;

use super::Editor;
use crate::{
    commands,
    dialogs::NewProject,
    theme,
    widgets::{self, with_icon},
    workspace::{EditorWindow, Leaving},
};

/// The most room that the page takes in a large window.
const PAGE_SIZE: egui::Vec2 = vec2(1180.0, 660.0);
const LEFT_COLUMN_WIDTH: f32 = 260.0;
const COLUMN_GAP: f32 = 32.0;
/// A row has as many samples as fit at this width, which leaves room for their captions.
const LEAST_SAMPLE_WIDTH: f32 = 220.0;
const SAMPLE_GAP: f32 = 14.0;
/// The room under a sample's picture, for its title and what it teaches.
const CAPTION_HEIGHT: f32 = 70.0;
const CORNER_RADIUS: u8 = 6;

fn card(ui: &mut Ui, icon: Icon, title: &str, detail: &str) -> bool {
    ui.spacing_mut().button_padding = [10.0, 7.0].into();
    let text = two_lines(ui, &with_icon(icon, title), detail);
    widgets::named(ui.add(Button::new(text).wrap().right_text("").min_size([ui.available_width(), 46.0].into())), title)
        .clicked()
}

/// A strong title above a faint detail.
fn two_lines(ui: &Ui, title: &str, detail: &str) -> egui::text::LayoutJob {
    let mut text = egui::text::LayoutJob::default();
    for (line, color) in
        [(format!("{title}\n"), ui.visuals().strong_text_color()), (detail.into(), ui.visuals().weak_text_color())]
    {
        RichText::new(line).color(color).append_to(
            &mut text,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Center,
        );
    }
    text
}

/// A sample's picture, which is decoded when it is first shown.
fn sample_texture(ctx: &Context, sample: Sample) -> Option<TextureHandle> {
    let id = egui::Id::unique(("sample picture", sample.title()));
    ctx.data(|data| data.get_temp(id)).or_else(|| {
        let picture = image::load_from_memory(sample.picture()?).ok()?.into_rgba8();
        let pixels =
            ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture);
        let texture = ctx.load_texture(sample.title(), pixels, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

/// A sample's picture above its title and what it teaches, as one button.
fn sample_card(ui: &mut Ui, sample: Sample, width: f32) -> egui::Response {
    let picture_size = vec2(width, (width * 9.0 / 16.0).round());
    let (rect, response) = ui.allocate_exact_size(picture_size + vec2(0.0, CAPTION_HEIGHT), Sense::click());
    ui.painter().rect_filled(rect, CORNER_RADIUS, ui.style().interact(&response).weak_bg_fill);
    let picture = Rect::from_min_size(rect.min, picture_size);
    if let Some(texture) = sample_texture(ui.ctx(), sample) {
        let top_corners = egui::CornerRadius { nw: CORNER_RADIUS, ne: CORNER_RADIUS, sw: 0, se: 0 };
        egui::Image::new(&texture).corner_radius(top_corners).paint_at(ui, picture);
    }
    let mut caption = two_lines(ui, &sample.title(), sample.blurb());
    caption.wrap.max_width = width - 20.0;
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(picture.left_bottom() + vec2(10.0, 8.0), caption, ui.visuals().text_color());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, CORNER_RADIUS, (2.0, theme::ACCENT), StrokeKind::Inside);
    }
    widgets::as_button(response, &sample.title())
}

impl Editor {
    pub(super) fn welcome(&mut self, ui: &mut Ui) {
        let page =
            Rect::from_center_size(ui.max_rect().center(), (ui.available_size() - vec2(32.0, 16.0)).min(PAGE_SIZE));
        ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
            ui.label(RichText::new("Ledge").size(40.0).color(theme::ACCENT));
            ui.weak("Build a level, press Play, and tune it while it runs.");
            widgets::failure(ui, self.failure.as_ref());
            ui.add_space(18.0);
            ui.spacing_mut().item_spacing.y = 6.0;
            let rest = ui.available_rect_before_wrap();
            let (left, right) = rest.split_left_right_at_x(rest.left() + LEFT_COLUMN_WIDTH);
            ui.scope_builder(egui::UiBuilder::new().max_rect(left), |ui| {
                self.ways_to_start(ui);
                ui.add_space(12.0);
                self.recent_projects(ui);
            });
            let right = right.with_min_x(right.left() + COLUMN_GAP);
            ui.scope_builder(egui::UiBuilder::new().max_rect(right), |ui| self.samples(ui));
        });
    }

    fn ways_to_start(&mut self, ui: &mut Ui) {
        ui.heading("Start");
        if card(ui, Icon::FilePlus, "New project", "A platformer, top-down or empty") {
            commands::NEW_PROJECT.run(self, ui.ctx());
        }
        if card(ui, Icon::FolderOpen, "Open project", "A folder that has a project.json") {
            commands::OPEN_PROJECT.run(self, ui.ctx());
        }
        if card(ui, Icon::Import, "Import", "Begin from a Tiled, LDtk or CSV map") {
            commands::IMPORT.run(self, ui.ctx());
        }
        if card(ui, Icon::GraduationCap, "Follow the tutorial", "It opens in your browser") {
            commands::TUTORIAL.run(self, ui.ctx());
        }
    }

    fn recent_projects(&mut self, ui: &mut Ui) {
        ui.heading("Recent");
        if self.preferences.recent.is_empty() {
            ui.weak("Projects that you open are listed here.");
        }
        egui::ScrollArea::vertical().id_salt("recent").show(ui, |ui| {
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

    fn samples(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("Samples");
            ui.weak("A click opens a copy of your own. Right-click to choose its folder.");
        });
        let samples: Vec<_> = Sample::all().collect();
        egui::ScrollArea::vertical().id_salt("samples").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(SAMPLE_GAP);
            let room = ui.available_width() + SAMPLE_GAP;
            let in_a_row = (room / (LEAST_SAMPLE_WIDTH + SAMPLE_GAP)).floor().max(1.0);
            let width = (room / in_a_row - SAMPLE_GAP).floor().max(0.0);
            for row in samples.chunks(in_a_row as usize) {
                ui.horizontal(|ui| {
                    for sample in row {
                        let card = sample_card(ui, *sample, width);
                        if card.clicked() {
                            self.open_copy(ui.ctx(), *sample);
                        } else if card.secondary_clicked() {
                            self.open_dialog(Box::new(NewProject::from_sample(*sample, None)));
                        }
                    }
                });
            }
        });
    }

    /// Opens a new copy of a sample, or asks for a folder if the usual one will not take it.
    fn open_copy(&mut self, ctx: &Context, sample: Sample) {
        let folder = unused_folder(&self.samples_folder, &sample.title());
        if let Err(error) = sample.copy_to(&folder) {
            return self.open_dialog(Box::new(NewProject::from_sample(sample, Some(format!("{error:#}")))));
        }
        let notice = format!("This copy of {} is in {}", sample.title(), folder.display());
        self.leave(ctx, Leaving::Open(folder));
        if let Some(workspace) = &mut self.workspace {
            workspace.session.messages.say(Level::Info, notice);
        }
    }
}
