//! The picture of what an import would make, drawn by the engine from files that are only in memory.

use anyhow::Result;
use egui::{Color32, ComboBox, Rect, Sense, TextureId, Ui};
use glam::{DVec2, UVec2};
use ledge_engine::{
    Document, Registry, World,
    components::SpriteRenderer,
    draw::{DrawList, View},
    math::{self, point, vector},
    project::{Address, Edit, PROJECT_FILE},
    tiles::Shape,
};
use ledge_tools::import::Plan;

use crate::{theme, view::Canvas, widgets, workspace::EditorWindow};

/// A scene that no file on a disk can be, in which a sprite is shown.
const SPRITE_SCENE: &str = "?";

/// A map that would have to be drawn smaller than this shows its top-left only.
const SMALLEST_SCALE: f64 = 1.0 / 16.0;

/// More cells than this are too small to see the collision of.
const MAX_MARKED_CELLS: usize = 40_000;

pub struct Preview {
    pub plan: Plan,
    document: Document,
    /// The index of the scene that is shown.
    scene: usize,
    marks_collision: bool,
    canvas: Option<Canvas>,
    drawn: Option<Drawn>,
}

/// One scene, drawn once.
struct Drawn {
    world: World,
    view: View,
    texture: Option<TextureId>,
}

impl Preview {
    pub fn new(plan: Plan, registry: Registry) -> Result<Self> {
        let mut document = Document::load(plan.preview(SPRITE_SCENE, &registry), registry)?;
        // The project's own player and HUD would stand in front of what is to be judged.
        _ = document.apply([Edit::Set(Address::file(PROJECT_FILE), "every_scene".into(), None)]);
        Ok(Self { plan, document, scene: 0, marks_collision: true, canvas: None, drawn: None })
    }

    /// The same, looked at as an older one was.
    pub fn in_place_of(self, older: Option<Self>) -> Self {
        let Some(Self { scene, marks_collision, canvas, .. }) = older else { return self };
        Self { scene: scene.min(self.plan.report.scenes.len().saturating_sub(1)), marks_collision, canvas, ..self }
    }

    fn draw(&mut self, size: UVec2, editor: &dyn EditorWindow) -> Option<Drawn> {
        let name = self.plan.report.scenes.get(self.scene).map_or(SPRITE_SCENE, |scene| &scene.name);
        let world = World::preview(self.document.content().clone(), name).ok()?;
        let sprite = || SpriteRenderer::resting_box(&world, world.find_id("sprite").filter(|_| name == SPRITE_SCENE)?);
        let room = world.scene().bounds().map(|room| (vector(room.min), vector(room.size())));
        let (corner, extent) = sprite().or(room).unwrap_or((DVec2::ZERO, size.as_dvec2()));
        let fit = (size.as_dvec2() / extent.max(DVec2::ONE)).min_element();
        let scale = if fit >= 1.0 { fit.floor().min(8.0) } else { fit.max(SMALLEST_SCALE) };
        let view = View::free(corner - (size.as_dvec2() / scale - extent).max(DVec2::ZERO) / 2.0, scale, size, 1.0);
        let mut list = DrawList::default();
        list.build(&world, view);
        self.canvas = self.canvas.take().or_else(|| editor.canvas());
        let texture = self.canvas.as_mut().and_then(|canvas| canvas.draw(&list, size));
        Some(Drawn { world, view, texture })
    }

    fn footer(&mut self, ui: &mut Ui) {
        let (lines, before) = (self.plan.report.contents(), self.scene);
        widgets::from_right(ui, |ui| {
            if !self.plan.report.scenes.is_empty() {
                ui.checkbox(&mut self.marks_collision, "Show collision");
            }
            widgets::from_left(ui, |ui| match &lines[..] {
                [line] => {
                    let clips =
                        self.plan.report.clips.iter().map(|clip| clip.name.as_str()).collect::<Vec<_>>().join(", ");
                    ui.add(
                        egui::Label::new(if clips.is_empty() { line.clone() } else { format!("{line}: {clips}") })
                            .truncate(),
                    );
                }
                _ => {
                    let list = ComboBox::from_id_salt("scene").width(ui.available_width()).truncate();
                    widgets::named(
                        list.show_index(ui, &mut self.scene, lines.len(), |index| &lines[index]),
                        "Scene to preview",
                    );
                }
            });
        });
        if self.scene != before {
            self.drawn = None;
            ui.ctx().request_repaint();
        }
    }
}

/// Shows the picture, or the place for it, and a line under it.
pub fn show(ui: &mut Ui, preview: Option<&mut Preview>, height: f32, is_busy: bool, editor: &dyn EditorWindow) {
    let (rect, _) = ui.allocate_exact_size([ui.available_width(), height].into(), Sense::hover());
    ui.painter().rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
    let density = ui.pixels_per_point();
    let size = UVec2::new((rect.width() * density) as u32, (rect.height() * density) as u32);
    match preview {
        Some(preview) => {
            preview.drawn =
                preview.drawn.take().filter(|drawn| drawn.view.size == size).or_else(|| preview.draw(size, editor));
            preview.drawn.iter().for_each(|drawn| drawn.paint(ui, rect, preview.marks_collision));
            preview.footer(ui);
        }
        None => {
            _ = widgets::from_right(ui, |ui| {
                widgets::from_left(ui, |ui| ui.weak(if is_busy { "Reading…" } else { "Nothing to show yet." }))
            })
        }
    }
    if is_busy {
        egui::Spinner::new().paint_at(ui, Rect::from_center_size(rect.center(), [28.0; 2].into()));
    }
}

impl Drawn {
    fn paint(&self, ui: &Ui, rect: Rect, marks_collision: bool) {
        let (painter, whole) = (ui.painter_at(rect), Rect::from_min_max([0.0; 2].into(), [1.0; 2].into()));
        self.texture.map(|texture| painter.image(texture, rect, whole, Color32::WHITE));
        let on_screen = |area: math::Rect| {
            let corner = |at| {
                rect.min
                    + egui::Vec2::from(self.view.target_from_world(vector(at)).as_vec2().to_array())
                        / ui.pixels_per_point()
            };
            Rect::from_min_max(corner(area.min), corner(area.max))
        };
        let [min, max] = [DVec2::ZERO, self.view.size.as_dvec2()].map(|at| point(self.view.world_from_target(at)));
        for layer in self.world.solid_layers().filter(|_| marks_collision) {
            let cells = layer.cells_in(math::Rect { min, max });
            for at in
                cells.cells().take_while(|_| (cells.max - cells.min).element_product() as usize <= MAX_MARKED_CELLS)
            {
                let color = match layer.shape(at) {
                    Shape::None => continue,
                    Shape::Hazard => Color32::RED,
                    Shape::Ladder | Shape::OneWay => Color32::YELLOW,
                    _ => theme::ACCENT,
                };
                painter.rect_filled(on_screen(layer.collision_rect(at)), 0.0, color.gamma_multiply(0.35));
            }
        }
    }
}
