//! The top of the palette: the blockout set, and then the tileset's own terrains.

use egui::{Color32, Ui};
use glam::{IVec2, UVec2};
use ledge_engine::tiles::{Cell, CellRect, Tileset};
use ledge_tools::editing::Stamp;

use crate::{widgets::GridPicker, workspace::Workspace};

pub(super) fn show(ui: &mut Ui, Workspace { tools, pictures, .. }: &mut Workspace, tileset: &Tileset, width: f32) {
    let numbers: Vec<u8> = tileset.terrains.numbers().collect();
    let columns = if width > 150.0 { 8 } else { 5 };
    let number_at = |at: IVec2| numbers.get((at.y * columns + at.x) as usize).copied();
    let places = UVec2::new(columns as u32, (numbers.len() as u32).div_ceil(columns as u32));
    let size = egui::Vec2::splat((width / columns as f32).floor().min(40.0));
    let grid = GridPicker::show(ui, "Terrain palette", places, size, |painter, rect, at| {
        if let Some(number) = number_at(at) {
            pictures.paint_cell(painter, rect.shrink(1.0), tileset, Cell::terrain(number), Color32::WHITE);
        }
    });
    if let Some(number) = grid.picked().and_then(|block| number_at(block.min)) {
        tools.hold(Stamp::single(Cell::terrain(number)));
    }
    if let Some(index) = numbers.iter().position(|number| tools.stamp == Stamp::single(Cell::terrain(*number))) {
        let at = IVec2::new(index as i32 % columns, index as i32 / columns);
        grid.outline(CellRect::spanning(at, at));
    }
    if let Some(number) = grid.response.hover_pos().and_then(|at| number_at(grid.cell_at(at))) {
        grid.response.on_hover_text_at_pointer(format!("{} ({number})", tileset.terrains.name(number)));
    }
}
