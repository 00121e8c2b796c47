//! A tileset's sheet, on which tiles are picked, and the tab that says how it is cut.

use egui::{Color32, Painter, PointerButton, Rect, StrokeKind, Ui};
use glam::IVec2;
use ledge_engine::tiles::{Cell, CellRect};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::{Tab, TilesetEditor, declared};
use crate::{
    theme,
    widgets::{self, GridPicker},
};

pub(super) const TAB: Tab = Tab { name: "Sheet", settings, ..Tab::PLAIN };

/// A block of the sheet that was clicked or dragged over.
#[derive(Clone)]
pub(super) struct Pick {
    /// Its tiles, row by row.
    pub cells: Vec<Cell>,
    pub size: IVec2,
    /// Whether it was the right button, which clears.
    pub clears: bool,
    /// The ninth of the first tile that the pointer is in, from (−1, −1) to (1, 1).
    pub ninth: IVec2,
}

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    let mut sheets = editor.session.value(&editor.address, "sheets").as_array().cloned().unwrap_or_default();
    let mut changed = false;
    if let Some(Value::Object(values)) = sheets.get_mut(editor.state.sheet) {
        let (usual, rare) = declared("sheets").split_at(5);
        changed = editor.form.fields(ui, usual, values);
        widgets::section(ui, "Oversized tiles", false, |ui| changed |= editor.form.fields(ui, rare, values));
    }
    if widgets::action(ui, Icon::Plus, "Add a sheet").clicked() {
        editor.state.sheet = sheets.len();
        sheets.push(json!({ "tile_size": editor.tileset.sheets.last().map(|sheet| sheet.data.tile_size) }));
        changed = true;
    }
    if changed {
        editor.session.set(&editor.address, "sheets", Some(sheets.into()));
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut TilesetEditor, tab: &Tab) {
    let (tileset, time) = (editor.tileset, ui.input(|input| input.time));
    editor.state.zoom.follow_wheel(ui);
    if tileset.sheets.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for index in 0..tileset.sheets.len() {
                ui.selectable_value(&mut editor.state.sheet, index, format!("Sheet {}", index + 1));
            }
        });
    }
    let Some(sheet) = tileset.sheets.get(editor.state.sheet).filter(|sheet| sheet.places.min_element() > 0) else {
        return widgets::hint(ui, "Under Sheet, choose an image that holds at least one tile.");
    };
    let index = editor.state.sheet as u32;
    let cell = |at: IVec2| Cell::from_sheet(index, at.x as u32, at.y as u32).unwrap_or_default();
    let width = (ui.available_width() - 8.0).max(sheet.places.x as f32 * 21.0);
    let size = editor.state.zoom.apply(widgets::cell_size(sheet.data.tile_size.into(), sheet.places.x, width, 56.0));
    let plays = tab.name == super::animation::TAB.name;
    let grid = GridPicker::show(ui, "Tileset sheet", sheet.places, size, |painter, rect, at| {
        let shown = if plays { tileset.frame(cell(at), time) } else { cell(at) };
        editor.pictures.paint_cell(painter, rect, tileset, shown, Color32::WHITE);
        painter.rect_stroke(rect, 0.0, (0.5, Color32::from_black_alpha(120)), StrokeKind::Inside);
        (tab.mark)(painter, rect, editor, cell(at));
    });
    let clears = grid.response.secondary_clicked() || grid.response.drag_stopped_by(PointerButton::Secondary);
    if let Some(block) = grid.picked().or(grid.block().filter(|_| clears)) {
        let first = grid.rect(CellRect::spanning(block.min, block.min));
        let thirds = (grid.response.interact_pointer_pos().unwrap_or(first.center()) - first.min) / first.size() * 3.0;
        let ninth = IVec2::new(thirds.x as i32, thirds.y as i32).clamp(IVec2::ZERO, IVec2::splat(2)) - 1;
        (tab.pick)(
            editor,
            &Pick { cells: block.cells().map(cell).collect(), size: block.max - block.min, clears, ninth },
        );
        ui.ctx().request_repaint();
    }
}

/// Outlines a tile if it is one of those that are worked on.
pub(super) fn mark_chosen(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    if editor.state.tiles.contains(&cell) {
        outline(painter, rect, theme::ACCENT);
    }
}

pub(super) fn outline(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 0.0, (2.5, color), StrokeKind::Inside);
}

/// Chooses the picked tiles to work on, or with the right button resets these fields of theirs.
pub(super) fn choose_or_clear(editor: &mut TilesetEditor, pick: &Pick, fields: &[&str]) {
    if pick.clears {
        editor.clear(&pick.cells, fields);
    } else {
        editor.state.tiles = pick.cells.clone();
    }
}
