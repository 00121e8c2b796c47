//! The tab that gives tiles a shape, and a box within their cell.

use egui::{Color32, Painter, Pos2, Rect, Sense, Ui};
use glam::UVec2;
use ledge_engine::{
    math::{self, Form, Point},
    schema::FieldType,
    tiles::{Cell, Shape, Tile},
};
use ledge_tools::editing::tilesets;
use serde_json::json;

use super::{Pick, Tab, TilesetEditor, declared, sheet};
use crate::{
    theme,
    widgets::{self, humanise},
};

pub(super) const TAB: Tab = Tab { name: "Collision", settings, mark, pick, ..Tab::PLAIN };

/// The longest side of the enlarged tile, in points.
const ENLARGED: f32 = 180.0;

#[derive(Default)]
pub(super) struct State {
    /// What a click gives a tile. Without one, it only chooses the tile.
    shape: Option<Shape>,
}

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    ui.weak("Choose a shape, and click or drag over tiles. Terrain has the shape that its own tab gives it.");
    let words = declared("sheets").iter().find_map(|field| match &field.kind {
        FieldType::Choice(words) => Some(words),
        _ => None,
    });
    ui.horizontal_wrapped(|ui| {
        let chosen = &mut editor.state.collision.shape;
        ui.selectable_value(chosen, None, "Only select");
        for word in words.into_iter().flatten() {
            ui.selectable_value(chosen, serde_json::from_value(word.as_str().into()).ok(), humanise(word));
        }
    });
    ui.separator();
    match editor.state.tiles.first().copied() {
        Some(cell) if editor.tileset.shape(cell).takes_box() => {
            ui.weak("Drag over the large tile to draw the part that collides.");
            box_editor(ui, editor, cell);
            editor.tile_fields(ui, &["collision_box"]);
        }
        _ => _ = ui.weak("Click a solid, one-way or hazard tile to draw the part of it that collides."),
    }
}

/// A tile drawn large, on which a drag sets the collision box of all the chosen tiles.
fn box_editor(ui: &mut Ui, editor: &mut TilesetEditor, cell: Cell) {
    let Tile::Sheet { sheet, .. } = cell.tile() else { return };
    let Some(sheet) = editor.tileset.sheets.get(sheet as usize) else { return };
    let pixels = UVec2::from(sheet.data.cell_pixels());
    let size = widgets::cell_size(pixels, 1, ENLARGED * pixels.x as f32 / pixels.max_element() as f32, ENLARGED);
    let (rect, response) = ui.allocate_exact_size(size, Sense::drag());
    let response = widgets::as_button(response, "Collision box").on_hover_cursor(egui::CursorIcon::Crosshair);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, Color32::from_gray(100));
    editor.pictures.paint_in_cell(&painter, rect, editor.tileset, cell);
    paint_shape(&painter, rect, editor, cell);
    let pixel_at = |at: Pos2| {
        let share = (at - rect.min) / rect.size();
        (glam::Vec2::new(share.x, share.y) * pixels.as_vec2()).as_uvec2().min(pixels - 1)
    };
    let drag = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
    if let Some((from, to)) = drag.filter(|(from, to)| response.dragged_by(egui::PointerButton::Primary) && from != to)
    {
        let (from, to) = (pixel_at(from), pixel_at(to));
        let (corner, size) = (from.min(to), from.max(to) - from.min(to) + 1);
        let area = (size != pixels).then(|| json!([corner.x, corner.y, size.x, size.y]));
        if editor.tile(cell).get("collision_box") != area.as_ref() {
            tilesets::set_on_tiles(editor.session, &editor.address, &editor.state.tiles, "collision_box", area);
        }
    }
}

fn pick(editor: &mut TilesetEditor, pick: &Pick) {
    sheet::choose_or_clear(editor, pick, &["shape", "collision_box"]);
    if let Some(shape) = editor.state.collision.shape.filter(|_| !pick.clears) {
        tilesets::set_on_tiles(editor.session, &editor.address, &pick.cells, "shape", Some(json!(shape)));
    }
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    paint_shape(painter, rect, editor, cell);
    sheet::mark_chosen(painter, rect, editor, cell);
}

fn paint_shape(painter: &Painter, rect: Rect, TilesetEditor { tileset, .. }: &TilesetEditor, cell: Cell) {
    const SIDE: i64 = 1024;
    let at = |x: i64, y: i64| rect.lerp_inside([x as f32 / SIDE as f32, y as f32 / SIDE as f32]);
    let whole = math::Rect::new(Point::ZERO, Point::splat(SIDE));
    let (shape, part) = (tileset.shape(cell), tileset.collision_box(cell, whole).unwrap_or(whole));
    let (color, top, bottom) = match (shape, shape.solid(part, [false; 3])) {
        (Shape::Hazard, _) => (theme::RED, [part.min.y; 2], part.max.y),
        (Shape::Ladder, _) => (theme::AMBER, [0; 2], SIDE),
        (_, None) => return,
        (_, Some(solid)) => match solid.form {
            Form::Floor(line) => (theme::GREEN, line, SIDE),
            Form::OneWay => (theme::GREEN, [part.min.y; 2], part.max.y.min(part.min.y + SIDE / 5)),
            _ => (theme::GREEN, [solid.rect.min.y; 2], solid.rect.max.y),
        },
    };
    let (left, right) = (part.min.x, part.max.x);
    let mut corners = vec![at(left, top[0]), at(right, top[1]), at(right, bottom), at(left, bottom)];
    corners.dedup();
    corners.pop_if(|_| top[0] == bottom);
    painter.add(egui::Shape::convex_polygon(corners, color.gamma_multiply(0.35), (1.0, color)));
}
