//! A grid of pictures from which a cell or a block is picked.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2};
use glam::{IVec2, UVec2};
use ledge_engine::tiles::CellRect;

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

/// The size to show cells at so that so many columns fill a width, within reason, and by whole numbers if they grow.
pub fn cell_size(picture: UVec2, columns: u32, width: f32, largest: f32) -> Vec2 {
    let picture = Vec2::from(picture.max(UVec2::ONE).as_vec2().to_array());
    let scale = (width / columns.max(1) as f32).clamp(10.0, largest) / picture.x;
    (picture * if scale >= 2.0 { scale.floor() } else { scale }).max(Vec2::splat(4.0))
}
