//! The table of which collision layers meet.

use egui::{Align2, FontId, Sense, Ui, epaint::TextShape, vec2};
use ledge_tools::{
    editing::collision_layers::{self, LayersInUse},
    session::Session,
};
use lucide_icons::Icon;

use super::buttons;
use crate::{
    theme, widgets,
    workspace::{Dialog, EditorWindow},
};

const CELL: f32 = 24.0;

/// A tick box for each two layers.
pub struct LayerTable {
    layers: LayersInUse,
    new_name: String,
}

impl LayerTable {
    /// The table of a project's layers.
    pub fn new(session: &Session) -> Self {
        Self { layers: LayersInUse::of(session.content()), new_name: String::new() }
    }

    /// The rows go down the names and the columns go up them, so that each two have one cell.
    fn table(&self, ui: &mut Ui, session: &mut Session) {
        let names = &self.layers.names;
        egui::Grid::new("layers").min_col_width(CELL).spacing([2.0, 2.0]).striped(true).show(ui, |ui| {
            ui.label("");
            for name in names.iter().rev() {
                upright_label(ui, name);
            }
            ui.end_row();
            for (index, a) in names.iter().enumerate() {
                ui.label(format!("{a}  "));
                for b in names.iter().skip(index).rev() {
                    self.cell(ui, session, a, b);
                }
                ui.end_row();
            }
        });
    }

    fn cell(&self, ui: &mut Ui, session: &mut Session, a: &str, b: &str) {
        let mut meet = session.content().project.layers_meet(a, b);
        let tick = widgets::named(ui.add(egui::Checkbox::without_text(&mut meet)), &format!("{a} meets {b}"));
        let mut tip = format!("{a} {} {b}.", if meet { "meets" } else { "passes through" });
        if meet && self.layers.has_exceptions(a, b) {
            let font = FontId::proportional(14.0);
            ui.painter().text(tick.rect.left_top() + vec2(16.0, 0.0), Align2::LEFT_TOP, "*", font, theme::AMBER);
            tip += " Some colliders ignore the other layer by themselves.";
        }
        if tick.on_hover_text(tip).changed() {
            collision_layers::set_meeting(session, a, b, meet);
        }
    }
}

fn upright_label(ui: &mut Ui, text: &str) {
    let color = ui.visuals().text_color();
    let galley = ui.painter().layout_no_wrap(text.into(), egui::TextStyle::Body.resolve(ui.style()), color);
    let (rect, _) = ui.allocate_exact_size(vec2(CELL, 90.0), Sense::hover());
    let shape = TextShape::new(rect.left_bottom(), galley, color).with_angle(-std::f32::consts::FRAC_PI_2);
    ui.painter_at(rect).add(shape);
}

impl Dialog for LayerTable {
    fn title(&self) -> &str {
        "Which layers meet"
    }

    fn help(&self) -> Option<&'static str> {
        Some("movement#collision-layers")
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let Some(session) = editor.workspace_mut().map(|workspace| &mut workspace.session) else { return false };
        ui.weak("Without a tick, two layers neither block nor sense each other, in any scene. A star marks two for which some colliders have an exception of their own.");
        egui::ScrollArea::both().max_height(420.0).auto_shrink([false, true]).show(ui, |ui| self.table(ui, session));
        let is_entered = widgets::from_right(ui, |ui| {
            let is_clicked = widgets::action(ui, Icon::Plus, "Add a layer").clicked();
            let field = widgets::text_box(ui, &mut self.new_name, "Name of a new layer", ui.available_width());
            let (is_entered, name) = (widgets::is_entered(&field), self.new_name.trim().to_owned());
            if (is_clicked || is_entered) && !name.is_empty() {
                collision_layers::add_layer(session, &name);
                self.layers.names.insert(name);
                self.new_name.clear();
            }
            is_entered
        });
        buttons(ui, &["Close"]).is_none() || is_entered
    }
}
