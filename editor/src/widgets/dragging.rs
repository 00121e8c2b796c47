//! What is dragged from one panel to another.

use std::sync::Arc;

use egui::{DragAndDrop, Rect, Response, StrokeKind, Ui};
use glam::IVec2;
use ledge_engine::content::Image;

use super::{GridPicker, viewport_id};
use crate::theme;

/// How far the pointer must go past a sheet's panel before a drag stops marking cells and carries one away.
const OVERSHOOT: f32 = 24.0;

/// Files or folders of the project that are being dragged.
#[derive(Clone, Debug)]
pub struct DraggedFile {
    /// The path of the one that was taken hold of.
    pub path: String,
    /// The paths of all that go with it, its own included.
    pub selection: Vec<String>,
}

/// A part of an image that is being dragged.
#[derive(Clone, Debug)]
pub struct DraggedRegion {
    pub image: String,
    pub region: [u32; 4],
}

/// Whether a drag that began on a widget is in the level, and well outside the widget's scroll area. That holds up to the
/// frame that the button is let go in.
pub fn has_left(ui: &Ui, widget: &Response) -> bool {
    let level = ui.ctx().read_response(viewport_id()).map_or(Rect::NOTHING, |viewport| viewport.rect);
    let is_outside = |at| level.contains(at) && !ui.clip_rect().expand(OVERSHOOT).contains(at);
    let has_left = (widget.dragged() || widget.drag_stopped()) && widget.interact_pointer_pos().is_some_and(is_outside);
    if widget.dragged() && !has_left {
        DragAndDrop::clear_payload(ui.ctx());
    }
    has_left
}

/// Has the drag that began on a widget carry a part of an image.
pub fn carry_region(widget: &Response, image: &Image, region: [u32; 4]) {
    if widget.dragged() {
        DragAndDrop::set_payload(&widget.ctx, DraggedRegion { image: image.path.clone(), region });
    }
}

/// Lets a cell of a grid be dragged into the level, as the part of an image that `picture` gives for it. Tells whether
/// that is going on, in which case the drag picks no cells.
pub fn drag_cell_out<'a>(
    ui: &Ui,
    grid: &GridPicker,
    picture: impl FnOnce(IVec2) -> Option<(&'a Arc<Image>, [u32; 4])>,
) -> bool {
    let has_left = has_left(ui, &grid.response);
    let pressed = ui.input(|input| input.pointer.press_origin()).filter(|_| has_left);
    if let Some((image, region)) = pressed.and_then(|at| picture(grid.cell_at(at))) {
        carry_region(&grid.response, image, region);
    }
    has_left
}

/// Shows that what is dragged can be dropped in a rectangle.
pub fn outline_drop_target(ui: &Ui, rect: Rect) {
    ui.painter().rect_stroke(rect, 4.0, (2.0, theme::ACCENT), StrokeKind::Inside);
}
