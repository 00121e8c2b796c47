//! The tab that makes tiles shine, or let light through.

use egui::{Color32, Painter, Rect, Ui};
use ledge_engine::tiles::Cell;

use super::{Tab, TilesetEditor, sheet};

const FIELDS: &[&str] = &["light", "lets_light_through"];

pub(super) const TAB: Tab = Tab {
    name: "Light",
    settings,
    mark,
    pick: |editor, pick| sheet::choose_or_clear(editor, pick, FIELDS),
    ..Tab::PLAIN
};

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    ui.weak("Click a tile to make it shine, or let light through.");
    editor.tile_fields(ui, FIELDS);
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    if let Some(light) = editor.tileset.light(cell) {
        let [red, green, blue, _] = light.color.0;
        painter.circle(rect.center(), 5.0, Color32::from_rgb(red, green, blue), (1.0, Color32::BLACK));
    }
    sheet::mark_chosen(painter, rect, editor, cell);
}
