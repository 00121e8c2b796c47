//! Picks a region of an image, by clicking a cell or dragging.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use egui::{Color32, Id, Painter, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use glam::UVec2;
use ledge_engine::{
    Content,
    content::Image,
    schema::{Field, FieldType, Range},
};
use ledge_tools::editing::sheets::SheetGrid;
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use super::{Form, Pictures, dragging, icon_button, icon_toggle, named, number};
use crate::theme;

/// The sizes that an image is shown at, in points for each pixel.
const ZOOMS: [f32; 10] = [0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0];

/// The room for a picker that comes up from a field.
const POPUP_SIZE: Vec2 = vec2(740.0, 400.0);

/// How an image is shown and divided. Every picker of that image shares it.
struct View {
    grid: SheetGrid,
    snaps: bool,
    /// An index of [`ZOOMS`], once the user has chosen one.
    zoom: Option<usize>,
}

/// Forms are shown without a workspace, so this is kept in egui's memory.
#[derive(Default)]
struct Shared {
    views: BTreeMap<String, View>,
    pictures: Pictures,
    /// The pixel that the button went down on.
    pressed: UVec2,
}

/// An image with a row of controls above it.
pub struct RegionPicker<'a> {
    pub content: &'a Content,
    pub image: &'a Image,
    /// The region that is marked.
    pub region: Option<[u32; 4]>,
    /// Whether a drag that leaves the picker carries a region away.
    pub can_drag_out: bool,
}

impl RegionPicker<'_> {
    /// Gives the region that has been picked, in the frame that the button is let go in.
    pub fn show(&self, ui: &mut Ui, size: Vec2) -> Option<[u32; 4]> {
        let id = Id::unique("region pickers");
        let shared = ui.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Shared>>>(id).clone());
        let Shared { views, pictures, pressed } = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        let first_view = || View { grid: SheetGrid::guess(self.content, self.image), snaps: true, zoom: None };
        let view = views.entry(self.image.path.clone()).or_insert_with(first_view);
        let (pixels, room) = (Vec2::from(self.image.size.as_vec2().to_array()), size - vec2(10.0, 26.0));
        // A sheet is scrolled sooner than shown so small that its cells cannot be told apart.
        let fits = |zoom: &f32| pixels.x * zoom <= room.x && (pixels.y * zoom <= room.y || *zoom <= 1.0);
        let zoom = view.zoom.unwrap_or(ZOOMS.iter().rposition(fits).unwrap_or(0));
        ui.horizontal(|ui| controls(ui, view, zoom));
        // The size is stated both ways, so that a popup fits the sheet, and grows again when that is zoomed.
        let Vec2 { x: width, y: height } = (pixels * ZOOMS[zoom]).min(vec2(size.x, room.y));
        let area = egui::ScrollArea::both().id_salt(&self.image.path).max_width(width).max_height(height);
        let shown = area.min_scrolled_width(width).min_scrolled_height(height).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(pixels * ZOOMS[zoom], Sense::click_and_drag());
            let sheet = ShownImage { rect, zoom: ZOOMS[zoom], size: self.image.size };
            ui.painter().rect_filled(rect, 0.0, Color32::from_gray(100));
            pictures.paint(ui.painter(), rect, self.image, [0, 0, sheet.size.x, sheet.size.y]);
            let snaps = view.snaps != ui.input(|input| input.modifiers.command);
            let grid = if snaps { view.grid } else { SheetGrid::PIXELS };
            sheet.paint_grid(ui.painter(), grid);
            self.respond(ui, &super::as_button(response, "Sheet to pick from"), &sheet, grid, pressed)
        });
        shown.inner
    }

    fn respond(
        &self,
        ui: &Ui,
        response: &Response,
        sheet: &ShownImage,
        grid: SheetGrid,
        pressed: &mut UVec2,
    ) -> Option<[u32; 4]> {
        let outline = |region, stroke: (f32, Color32)| {
            ui.painter().rect_stroke(sheet.rect_of(region), 0.0, stroke, StrokeKind::Inside);
        };
        let spanning = |from, to| grid.region([from, to].map(|pixel| grid.cell_at(pixel, sheet.size)), sheet.size);
        if let Some(region) = self.region {
            outline(region, (2.0, theme::ACCENT));
        }
        let now = sheet.pixel_at(response.interact_pointer_pos().or(response.hover_pos())?);
        match ui.input(|input| input.pointer.press_origin()) {
            Some(origin) => *pressed = sheet.pixel_at(origin),
            None if !response.drag_stopped() => *pressed = now,
            None => {}
        }
        if self.can_drag_out && dragging::has_left(ui, response) {
            let holds_press = |[x, y, width, height]: &[u32; 4]| {
                (*x..x + width).contains(&pressed.x) && (*y..y + height).contains(&pressed.y)
            };
            let region = self.region.filter(holds_press).unwrap_or(spanning(*pressed, *pressed));
            dragging::carry_region(response, self.image, region);
            return None;
        }
        let region = spanning(*pressed, now);
        outline(region, (1.5, Color32::WHITE));
        (response.clicked() || response.drag_stopped_by(PointerButton::Primary)).then_some(region)
    }
}

fn controls(ui: &mut Ui, view: &mut View, zoom: usize) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (icon, name, next) in
        [(Icon::ZoomOut, "Zoom the sheet out", zoom.saturating_sub(1)), (Icon::ZoomIn, "Zoom the sheet in", zoom + 1)]
    {
        if icon_button(ui, icon, name).clicked() {
            view.zoom = Some(next.min(ZOOMS.len() - 1));
        }
    }
    let toggle = icon_toggle(ui, Icon::Grid3x3, "Snap to cells", view.snaps);
    view.snaps ^= toggle.on_hover_text("Snap to cells. Ctrl does the opposite.").clicked();
    let SheetGrid { cell, margin, spacing } = &mut view.grid;
    let numbers = [
        ("Cell", "Cell width", &mut cell.x, 1.0),
        ("×", "Cell height", &mut cell.y, 1.0),
        ("Spacing", "Gap between cells", spacing, 0.0),
        ("Margin", "Border round the cells", margin, 0.0),
    ];
    for (label, name, value, min) in numbers {
        let mut edited = f64::from(*value);
        ui.weak(label);
        let input = number(ui, &mut edited, Range { min, max: Image::MAX_SIDE.into(), whole: true }, 30.0);
        named(ui.add(input), name).on_hover_text(format!("{name}, in pixels"));
        *value = edited as u32;
    }
}

/// An image as it is shown.
struct ShownImage {
    rect: Rect,
    zoom: f32,
    size: UVec2,
}

impl ShownImage {
    fn pixel_at(&self, at: Pos2) -> UVec2 {
        let pixel = (at - self.rect.min) / self.zoom;
        UVec2::new(pixel.x as u32, pixel.y as u32).min(self.size - 1)
    }

    fn rect_of(&self, region: [u32; 4]) -> Rect {
        let [x, y, width, height] = region.map(|pixels| pixels as f32 * self.zoom);
        Rect::from_min_size(self.rect.min + vec2(x, y), vec2(width, height))
    }

    fn paint_grid(&self, painter: &Painter, grid: SheetGrid) {
        if grid.cell.min_element() as f32 * self.zoom < 6.0 {
            return;
        }
        let (places, stroke) = (grid.places(self.size), (1.0, Color32::from_black_alpha(70)));
        let corner = |x, y| self.rect_of(grid.region([UVec2::new(x, y); 2], self.size)).min;
        for column in 0..places.x {
            painter.vline(corner(column, 0).x, self.rect.y_range(), stroke);
        }
        for row in 0..places.y {
            painter.hline(self.rect.x_range(), corner(0, row).y, stroke);
        }
    }
}

impl Form {
    /// Under a `region` that stands beside an image, shows a button that brings up a picker. Gives what was picked.
    pub fn pick_region(&self, ui: &mut Ui, field: &Field, values: &Map<String, Value>) -> Option<Value> {
        if field.name != "region" || !matches!(field.kind, FieldType::Numbers(4, _)) {
            return None;
        }
        let image =
            ["sprite", "image"].iter().find_map(|name| self.content.assets.image(values.get(*name)?.as_str()?))?;
        let region = values.get(&field.name).and_then(|region| serde_json::from_value(region.clone()).ok());
        let (_, button) = super::row(ui, "".into(), "", |ui, _| super::action(ui, Icon::Crop, "Pick the region…"));
        let popup = egui::Popup::from_toggle_button_response(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let picker = RegionPicker { content: &self.content, image, region, can_drag_out: false };
        popup.show(|ui| picker.show(ui, POPUP_SIZE))?.inner.map(|region| json!(region))
    }
}
