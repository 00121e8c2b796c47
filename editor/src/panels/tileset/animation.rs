//! The tab that gives tiles frames.

use egui::{Painter, Rect, Ui};
use ledge_engine::tiles::Cell;
use ledge_tools::editing::tilesets;
use serde_json::json;

use super::{Pick, Tab, TilesetEditor, sheet};
use crate::theme;

pub(super) const TAB: Tab = Tab { name: "Animation", settings, mark, pick, ..Tab::PLAIN };

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    ui.weak("Drag over a tile and the frames after it. Click one to see its details.");
    editor.tile_fields(ui, &["frames", "weight"]);
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    if editor.tileset.is_animated(cell) {
        sheet::outline(painter, rect, theme::AMBER);
        painter.ctx().request_repaint_after_secs(0.03);
    }
    sheet::mark_chosen(painter, rect, editor, cell);
}

fn pick(editor: &mut TilesetEditor, pick: &Pick) {
    sheet::choose_or_clear(editor, pick, &["frames"]);
    editor.state.tiles.truncate(1);
    if !pick.clears && pick.cells.len() > 1 {
        let frames = pick.cells.iter().map(|frame| json!({ "tile": frame.to_string() })).collect();
        tilesets::set_on_tiles(editor.session, &editor.address, &pick.cells[..1], "frames", Some(frames));
    }
}
