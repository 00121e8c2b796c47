//! The choices beside the preview.

use std::path::Path;

use egui::{Color32, ComboBox, DragValue, Ui};
use ledge_engine::{content::asset_kind, schema::Link, tiles::Shape};
use ledge_tools::import::{Choices, Format, Options, Plan, Zero};

use super::{PathField, PathKind};
use crate::widgets;

const SHAPES: [(Shape, &str); 11] = [
    (Shape::None, "Nothing"),
    (Shape::Solid, "Solid"),
    (Shape::OneWay, "One-way"),
    (Shape::Hazard, "Hazard"),
    (Shape::Ladder, "Ladder"),
    (Shape::SlopeUp, "Slope up"),
    (Shape::SlopeDown, "Slope down"),
    (Shape::SlopeUpLow, "Gentle up, low"),
    (Shape::SlopeUpHigh, "Gentle up, high"),
    (Shape::SlopeDownHigh, "Gentle down, high"),
    (Shape::SlopeDownLow, "Gentle down, low"),
];

#[derive(Default)]
pub struct Form {
    /// Only what the user has chosen here, so that the rest is guessed or remembered as for the command.
    chosen: Options,
    /// What the last plan took for everything, which is what the form shows until the user changes it.
    taken: Options,
    choices: Choices,
    name: String,
    /// A CSV map's tileset.
    image: Option<PathField>,
    /// Whether there is anything that the import could replace.
    pub may_replace: bool,
}

impl Form {
    pub fn new(file: &Path) -> Self {
        Self {
            image: Format::of(file, &[]).is_ok_and(|format| format == Format::Csv).then(PathField::default),
            ..Self::default()
        }
    }

    pub fn options(&self) -> Options {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).map(String::from);
        let tileset = self.image.as_ref().map(PathField::path).filter(|path| path != Path::new(""));
        Options { name, tileset, ..self.chosen.clone() }
    }

    pub fn follow(&mut self, plan: &Plan) {
        (self.taken, self.choices) = (plan.options.clone(), plan.choices.clone());
        self.may_replace |= plan.report.is_update;
    }

    /// Takes a dropped image as a CSV map's tileset, and tells whether it did.
    pub fn take_image(&mut self, path: &Path) -> bool {
        let is_image = asset_kind(&path.to_string_lossy()) == Some(Link::Image);
        self.image.as_mut().filter(|_| is_image).map(|image| image.set(path)).is_some()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.strong("Name");
        widgets::text_box(ui, &mut self.name, "Name, if not the file's", ui.available_width());
        if self.may_replace {
            ui.checkbox(&mut self.chosen.overwrite, "Replace what is there, and lose its changes");
        }
        if self.image.is_some() {
            self.csv(ui);
        }
        if !self.choices.int_grid.is_empty() {
            self.int_grid(ui);
        }
        if !self.choices.layers.is_empty() {
            self.layers(ui);
        }
    }

    fn csv(&mut self, ui: &mut Ui) {
        heading(ui, "What 0 means");
        let mut zero = self.chosen.zero.or(self.taken.zero);
        ui.horizontal(|ui| {
            for (meaning, label) in [(Zero::Empty, "An empty cell"), (Zero::Tile, "The first tile")] {
                if ui.radio_value(&mut zero, Some(meaning), label).clicked() {
                    self.chosen.zero = zero;
                }
            }
        });
        heading(ui, "Tile size");
        let mut side = self.chosen.tile_size.or(self.taken.tile_size).unwrap_or(32);
        if widgets::named(ui.add(DragValue::new(&mut side).range(1..=8192).suffix(" px")), "Tile size").changed() {
            self.chosen.tile_size = Some(side);
        }
        heading(ui, "Image of the tiles");
        if let Some(image) = &mut self.image {
            image.show(ui, PathKind::File);
        }
        match self.taken.tileset.as_ref().and_then(|path| path.file_name()) {
            Some(name) => ui.weak(format!("The tiles are cut from {}.", name.display())),
            None => ui.weak("Without one, 1 to 9 are blockout tiles, and other maps get numbered tiles."),
        };
    }

    fn int_grid(&mut self, ui: &mut Ui) {
        heading(ui, "What IntGrid values collide as");
        let mut layer = String::new();
        for value in &mut self.choices.int_grid {
            if layer != value.layer {
                layer.clone_from(&value.layer);
                ui.weak(&layer);
            }
            let label = format!("{} {}", value.value, value.name);
            widgets::from_right(ui, |ui| {
                if shape_list(ui, &format!("Collision of {layer} {}", value.value), &mut value.shape, &SHAPES) {
                    let rule = value.rule(value.shape);
                    self.chosen.int_grid.retain(|known| known.name != rule.name);
                    self.chosen.int_grid.push(rule);
                }
                widgets::from_left(ui, |ui| {
                    let ([red, green, blue, _], (_, swatch)) = (value.color.0, ui.allocate_space([12.0; 2].into()));
                    ui.painter().rect_filled(swatch, 2.0, Color32::from_rgb(red, green, blue));
                    ui.add(egui::Label::new(label).truncate());
                });
            });
        }
    }

    fn layers(&mut self, ui: &mut Ui) {
        match self.choices.has_collision_data {
            true => heading(ui, "Layers that are solid as well"),
            false => heading(ui, "Which layers are solid?"),
        }
        let before = self.choices.layers.clone();
        for layer in &mut self.choices.layers {
            widgets::from_right(ui, |ui| {
                let mut collides = layer.shape != Shape::None;
                if collides {
                    shape_list(ui, &format!("Collision of {}", layer.name), &mut layer.shape, &SHAPES[1..5]);
                }
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                if widgets::from_left(ui, |ui| ui.checkbox(&mut collides, &layer.name)).changed() {
                    layer.shape = if collides { Shape::Solid } else { Shape::None };
                }
            });
        }
        if self.choices.layers != before {
            self.chosen.solid.clone_from(&self.choices.layers);
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.strong(text);
}

/// A drop-down list of shapes. Tells whether another was picked.
fn shape_list(ui: &mut Ui, name: &str, shape: &mut Shape, shapes: &[(Shape, &str)]) -> bool {
    let before = *shape;
    let shown = SHAPES.iter().find(|(known, _)| *known == before).map_or("Half a cell", |(_, label)| label);
    let list = ComboBox::from_id_salt(name).width(130.0).selected_text(shown).show_ui(ui, |ui| {
        shapes.iter().for_each(|(choice, label)| _ = ui.selectable_value(shape, *choice, *label));
    });
    widgets::named(list.response, name);
    *shape != before
}
