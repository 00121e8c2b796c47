//! A grid of pictures from which a cell or a block is picked.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2};
use glam::{IVec2, UVec2};
use ledge_engine::tiles::CellRect;
use lucide_icons::Icon;

use crate::theme;

/// A grid that has been shown.
pub struct GridPicker {
    pub response: Response,
    pub painter: Painter,
    places: IVec2,
    cell: Vec2,
}

impl GridPicker {
    /// Shows a grid. `paint` is called for each cell that is in view.
    pub fn show(
        ui: &mut Ui,
        name: &str,
        places: UVec2,
        cell: Vec2,
        mut paint: impl FnMut(&Painter, Rect, IVec2),
    ) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(Vec2::from(places.as_vec2().to_array()) * cell, Sense::click_and_drag());
        let sheet = Self {
            response: super::as_button(response, name),
            painter: ui.painter().clone(),
            places: places.as_ivec2().max(IVec2::ONE),
            cell,
        };
        // A long press is no click, and becomes a drag only in a frame that is drawn while it lasts.
        if sheet.response.is_pointer_button_down_on() {
            ui.ctx().request_repaint_after_secs(0.05);
        }
        let seen = rect.intersect(ui.clip_rect());
        for at in CellRect::spanning(sheet.cell_at(seen.min), sheet.cell_at(seen.max))
            .cells()
            .take_while(|_| seen.is_positive())
        {
            let rect = sheet.rect(CellRect::spanning(at, at));
            sheet.painter.rect_filled(rect, 0.0, Color32::from_gray(if (at.x + at.y) % 2 == 0 { 96 } else { 106 }));
            paint(&sheet.painter, rect, at);
        }
        let hovered = sheet.response.hover_pos().map(|at| sheet.cell_at(at)).map(|at| CellRect::spanning(at, at));
        sheet
            .block()
            .or(hovered)
            .map(|block| sheet.painter.rect_stroke(sheet.rect(block), 0.0, (1.5, Color32::WHITE), StrokeKind::Inside));
        sheet
    }

    /// The cell at, or nearest to, a point.
    pub fn cell_at(&self, at: Pos2) -> IVec2 {
        let cell = ((at - self.response.rect.min) / self.cell).floor();
        IVec2::new(cell.x as i32, cell.y as i32).clamp(IVec2::ZERO, self.places - 1)
    }

    pub fn rect(&self, block: CellRect) -> Rect {
        let [min, max] = [block.min, block.max]
            .map(|corner| self.response.rect.min + Vec2::from(corner.as_vec2().to_array()) * self.cell);
        Rect { min, max }
    }

    pub fn outline(&self, block: CellRect) {
        self.painter.rect_stroke(self.rect(block), 0.0, (2.0, theme::ACCENT), StrokeKind::Inside);
    }

    /// The block from where the button went down to where the pointer is, up to the frame that it is let go in.
    pub fn block(&self) -> Option<CellRect> {
        let (ctx, now) = (&self.response.ctx, self.response.interact_pointer_pos()?);
        let pressed = ctx.input(|input| input.pointer.press_origin());
        let from = ctx.data_mut(|data| {
            if let Some(at) = pressed {
                data.insert_temp(self.response.id, at);
            }
            data.get_temp(self.response.id)
        });
        Some(CellRect::spanning(
            self.cell_at(from.filter(|_| !self.response.clicked()).unwrap_or(now)),
            self.cell_at(now),
        ))
    }

    /// The block that was clicked or dragged over, in the frame that the left button is let go in.
    pub fn picked(&self) -> Option<CellRect> {
        self.block().filter(|_| self.response.clicked() || self.response.drag_stopped_by(egui::PointerButton::Primary))
    }
}

/// A square button for the caller to paint a picture on, with its name as the tooltip. It is outlined while `is_on`.
pub fn picture_button(ui: &mut Ui, name: &str, side: f32, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let outline = match (is_on, response.hovered()) {
        (true, _) => theme::ACCENT,
        (false, true) => ui.visuals().strong_text_color(),
        (false, false) => Color32::TRANSPARENT,
    };
    ui.painter().rect(rect, 3.0, Color32::from_gray(if is_on { 130 } else { 84 }), (2.0, outline), StrokeKind::Inside);
    super::as_button(response, name).on_hover_text(name)
}

/// The size to show cells at so that so many columns fill a width, within reason, and by whole numbers if they grow.
pub fn cell_size(picture: UVec2, columns: u32, width: f32, largest: f32) -> Vec2 {
    let picture = Vec2::from(picture.max(UVec2::ONE).as_vec2().to_array());
    let scale = (width / columns.max(1) as f32).clamp(10.0, largest) / picture.x;
    (picture * if scale >= 2.0 { scale.floor() } else { scale }).max(Vec2::splat(4.0))
}

/// How much larger than the size that fits a grid's cells are shown.
#[derive(Clone, Copy, Debug)]
pub struct Zoom(f32);

impl Default for Zoom {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Zoom {
    const STEP: f32 = 1.5;

    fn multiply(&mut self, factor: f32) {
        self.0 = (self.0 * factor).clamp(Self::STEP.powi(-2), Self::STEP.powi(5));
    }

    /// Its two buttons, for a line that runs from right to left. `what` is that which they zoom.
    pub fn buttons(&mut self, ui: &mut Ui, what: &str) {
        for (icon, way, factor) in [(Icon::ZoomIn, "in", Self::STEP), (Icon::ZoomOut, "out", Self::STEP.recip())] {
            let name = format!("Zoom the {what} {way}");
            if super::icon_toggle(ui, icon, &name, false).on_hover_text(format!("{name}  (Ctrl+wheel)")).clicked() {
                self.multiply(factor);
            }
        }
    }

    /// Follows Ctrl+wheel and pinches over the content of a scroll area, which stays where it is under the pointer.
    pub fn follow_wheel(&mut self, ui: &Ui) {
        let (factor, before) = (ui.input(|input| input.zoom_delta()), self.0);
        let pointer = ui.input(|input| input.pointer.hover_pos());
        if let Some(pointer) = pointer.filter(|_| factor != 1.0 && ui.rect_contains_pointer(ui.clip_rect())) {
            self.multiply(factor);
            let shift = (pointer - ui.max_rect().min) * (1.0 - self.0 / before);
            ui.scroll_with_delta_animation(shift, egui::style::ScrollAnimation::none());
        }
    }

    /// The size to show a cell at, given the one that fits.
    pub fn apply(self, fitting: Vec2) -> Vec2 {
        (fitting * self.0).round().max(Vec2::splat(4.0))
    }
}
