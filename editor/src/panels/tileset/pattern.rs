//! A rule's pattern, as a grid to click in.

use egui::{Align2, Color32, FontId, Painter, Rect, StrokeKind, Ui, Vec2};
use glam::{IVec2, UVec2};
use ledge_engine::tiles::{Cell, CellRect, Condition, LARGEST_PATTERN, Pattern, Tile, Tileset, Wanted};
use lucide_icons::Icon;

use super::{TilesetEditor, terrain::SWATCH};
use crate::{
    theme,
    widgets::{self, GridPicker},
};

/// The side of the whole grid, in points.
const SIDE: f32 = 105.0;

/// Shows a pattern, and tells whether a click has changed it.
pub(super) fn edit(ui: &mut Ui, editor: &mut TilesetEditor, pattern: &mut Pattern) -> bool {
    let wanted = editor.state.rules.wanted.unwrap_or(Wanted::Cell(Cell::terrain(editor.state.terrain)));
    let radius = editor.state.rules.radius.max(pattern.radius()).max(1);
    let changed = ui.horizontal_top(|ui| {
        let changed = grid(ui, editor, pattern, radius, wanted);
        ui.vertical(|ui| {
            ui.horizontal(|ui| size_buttons(ui, editor, pattern, radius));
            ui.weak("Click where the level must have what is chosen below, and right-click where it must not.");
        });
        changed
    });
    choices(ui, editor, wanted);
    changed.inner
}

fn grid(ui: &mut Ui, editor: &mut TilesetEditor, pattern: &mut Pattern, radius: i32, wanted: Wanted) -> bool {
    let count = 2 * radius + 1;
    let size = Vec2::splat((SIDE / count as f32).floor());
    let grid = GridPicker::show(ui, "Pattern", UVec2::splat(count as u32), size, |painter, rect, at| {
        if let Some(condition) = pattern.get(at - radius) {
            paint_wanted(painter, rect.shrink(2.0), editor, condition.wanted);
            if condition.is_negated {
                let cross = rect.shrink(4.0);
                painter.line_segment([cross.left_top(), cross.right_bottom()], (2.5, theme::RED));
                painter.line_segment([cross.left_bottom(), cross.right_top()], (2.5, theme::RED));
            }
        }
        painter.rect_stroke(rect, 0.0, (0.5, Color32::from_black_alpha(120)), StrokeKind::Inside);
    });
    grid.outline(CellRect::spanning(IVec2::splat(radius), IVec2::splat(radius)));
    let is_negated = grid.response.secondary_clicked() || grid.response.drag_stopped_by(egui::PointerButton::Secondary);
    let picked = grid.picked().or(grid.block().filter(|_| is_negated));
    if let Some(offset) = grid.response.hover_pos().map(|at| grid.cell_at(at) - radius) {
        let asked = pattern.get(offset).map_or("Anything".into(), |condition| {
            format!("{}{}", if condition.is_negated { "Not: " } else { "" }, name(editor.tileset, condition.wanted))
        });
        let place = if offset == IVec2::ZERO { ". The rule's tile goes here." } else { "" };
        grid.response.on_hover_text_at_pointer(format!("{asked}{place}"));
    }
    let Some(block) = picked.map(|block| block.moved(IVec2::splat(-radius))) else { return false };
    // A second click takes a condition away.
    let condition = Some(Condition { wanted, is_negated }).filter(|new| pattern.get(block.min) != Some(*new));
    for offset in block.cells() {
        pattern.set(offset, condition);
    }
    true
}

fn size_buttons(ui: &mut Ui, editor: &mut TilesetEditor, pattern: &Pattern, shown: i32) {
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 4.0;
    for radius in 1..=LARGEST_PATTERN / 2 {
        let button = egui::Button::selectable(radius == shown, format!("{0}×{0}", 2 * radius + 1));
        let button = ui.add_enabled(radius >= pattern.radius(), button);
        if button.on_disabled_hover_text("Clear the outer cells first.").clicked() {
            editor.state.rules.radius = radius;
        }
    }
}

/// A button for each thing that a cell can be asked to hold.
fn choices(ui: &mut Ui, editor: &mut TilesetEditor, chosen: Wanted) {
    let terrains = editor.tileset.terrains.numbers().map(|number| Wanted::Cell(Cell::terrain(number)));
    let mut choices: Vec<Wanted> = [Wanted::Cell(Cell::EMPTY), Wanted::Solid].into_iter().chain(terrains).collect();
    if !choices.contains(&chosen) {
        choices.push(chosen);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for wanted in choices {
            let label = format!("Ask for: {}", name(editor.tileset, wanted));
            let button = widgets::picture_button(ui, &label, SWATCH, wanted == chosen);
            paint_wanted(ui.painter(), button.rect.shrink(3.0), editor, wanted);
            if button.on_hover_text("To ask for a tile, right-click it in the sheet.").clicked() {
                editor.state.rules.wanted = Some(wanted);
            }
        }
    });
}

fn name(tileset: &Tileset, wanted: Wanted) -> String {
    match wanted {
        Wanted::Solid => "Any solid".into(),
        Wanted::Cell(cell) => match cell.tile() {
            Tile::Empty => "Empty".into(),
            Tile::Terrain(number) => tileset.terrains.name(number),
            Tile::Sheet { .. } => format!("Tile {cell}"),
        },
    }
}

fn paint_wanted(painter: &Painter, rect: Rect, editor: &mut TilesetEditor, wanted: Wanted) {
    let (icon, fill) = match wanted {
        Wanted::Solid => (Icon::BrickWall, Color32::from_gray(200)),
        Wanted::Cell(Cell::EMPTY) => (Icon::SquareDashed, Color32::from_rgb(0xb8, 0xdc, 0xf0)),
        Wanted::Cell(cell) => return editor.pictures.paint_cell(painter, rect, editor.tileset, cell, Color32::WHITE),
    };
    painter.rect_filled(rect, 2.0, fill);
    let font = FontId::proportional(rect.height() * 0.7);
    painter.text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, Color32::from_gray(50));
}
