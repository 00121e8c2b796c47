//! A small map above the sheet, which shows each change to a terrain or a rule at once.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, Vec2};
use glam::IVec2;
use ledge_engine::{
    Obj,
    math::Point,
    tiles::{Cell, CellRect, Dressing, Pattern, Pictures, Tile, TileGrid, TileLayer, Wanted, blockout},
};
use ledge_tools::editing::tiles;

use super::TilesetEditor;
use crate::{theme, widgets};

/// A map with every kind of edge and corner. `#` is the terrain that is shown, and `=` one that it joins.
const SAMPLE: [&str; 8] = [
    "############..................",
    "######..###......####...#.....",
    "##.......#....#.........#.....",
    "#.............................",
    "#...................######....",
    "#.....####.........###.###....",
    "###############..#########====",
    "###############..#########====",
];

/// The height of the preview, in points.
const HEIGHT: f32 = 144.0;

#[derive(Default)]
pub(super) struct State {
    /// The top-left of what is shown of the layer that is painted on, in cells, if that is shown in place of the sample.
    in_level: Option<Vec2>,
}

fn sample(terrain: Cell, joined: Cell) -> TileGrid {
    let cells =
        (0..).zip(SAMPLE).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (IVec2::new(x, y), mark)));
    let cells =
        cells.filter(|(_, mark)| *mark != '.').map(|(at, mark)| (at, if mark == '#' { terrain } else { joined }));
    TileGrid::default().painted(cells).unwrap_or_default()
}

pub(super) fn of_terrain(ui: &mut Ui, editor: &mut TilesetEditor) {
    let (known, number) = (&editor.tileset.terrains, editor.state.terrain);
    let is_like = |other: &u8| *other != number && known.shape(*other) == known.shape(number);
    let joined =
        known.numbers().filter(is_like).find(|other| known.joins(number, *other) && known.has_pictures(*other));
    show(ui, editor, sample(Cell::terrain(number), Cell::terrain(joined.unwrap_or(number))), Pictures::Cells, None);
}

/// Shows all the rules on what one of them looks for, with that one's tiles outlined.
pub(super) fn of_rule(ui: &mut Ui, editor: &mut TilesetEditor, index: usize, pattern: &Pattern) {
    let asked = pattern.conditions().iter().filter(|(_, condition)| !condition.is_negated);
    let asked: Vec<(IVec2, Cell)> = asked
        .map(|(at, condition)| match condition.wanted {
            Wanted::Cell(cell) => (*at, cell),
            Wanted::Solid => (*at, Cell::terrain(blockout::GROUND)),
        })
        .collect();
    let is_block = |cell: &Cell| matches!(cell.tile(), Tile::Terrain(_)) && !editor.tileset.shape(*cell).is_slope();
    let terrain = asked.iter().map(|(_, cell)| *cell).find(is_block).unwrap_or(Cell::terrain(editor.state.terrain));
    let mut grid = sample(terrain, terrain);
    // A pattern that asks for more than that terrain would match nowhere, so it is built into the floor.
    if asked.iter().any(|(_, cell)| !cell.is_empty() && *cell != terrain) {
        grid = grid.painted(asked.iter().map(|(at, cell)| (*at + IVec2::new(12, 6), *cell))).unwrap_or_default();
    }
    show(ui, editor, grid, Pictures::CellsAndRules { other_layers: Vec::new() }, Some(index));
}

fn show(ui: &mut Ui, editor: &mut TilesetEditor, sample: TileGrid, pictures: Pictures, outlined_rule: Option<usize>) {
    let Some(tileset) = editor.session.content().assets.tileset(&editor.address.file).cloned() else { return };
    let level = editor.tools.layer(editor.session).and_then(|address| tiles::layer(editor.session, &address));
    let in_level = &mut editor.state.preview.in_level;
    let (rect, response) = ui.allocate_exact_size([ui.available_width(), HEIGHT].into(), Sense::drag());
    let response = widgets::as_button(response, "Preview");
    let sample_size = Vec2::new(SAMPLE[0].len() as f32, SAMPLE.len() as f32);
    let side = (rect.size() / sample_size).min_elem().floor().max(4.0);
    let (grid, corner) = match in_level.as_mut().zip(level.as_ref()) {
        Some((corner, level)) => {
            *corner -= response.drag_delta() / side;
            response.on_hover_cursor(egui::CursorIcon::Grab);
            (level.grid.clone(), *corner)
        }
        None => (sample, (sample_size - rect.size() / side) / 2.0),
    };
    let origin = (rect.min - corner * side).round();
    let cell_rect =
        |at: IVec2| Rect::from_min_size(origin + Vec2::from(at.as_vec2().to_array()) * side, Vec2::splat(side));
    let [first, last] = [corner, corner + rect.size() / side].map(|at| IVec2::new(at.x as i32, at.y as i32));
    let seen = CellRect::spanning(first, last).grown(1);
    let layer = TileLayer { object: Obj::default(), origin: Point::ZERO, cell_size: Point::ONE, grid, tileset };
    let (dressing, painter) = (Dressing { pictures, surroundings: None }, ui.painter_at(rect));
    let [red, green, blue, _] = editor.session.content().project.background.0;
    painter.rect_filled(rect, 3.0, Color32::from_rgb(red, green, blue));
    for (at, cell) in dressing.pictures(&layer, seen, false) {
        editor.pictures.paint_in_cell(&painter, cell_rect(at), &layer.tileset, cell);
    }
    for tile in dressing.placed_tiles(&layer, seen).iter().filter(|tile| Some(tile.rule) == outlined_rule) {
        painter.rect_stroke(cell_rect(tile.at), 0.0, (1.0, theme::ACCENT.gamma_multiply(0.7)), StrokeKind::Inside);
    }
    if let Some(level) = level {
        let mut shows_level = in_level.is_some();
        let switch = ui.checkbox(&mut shows_level, "Preview on the level");
        if switch
            .on_hover_text("Shows the layer that is painted on, with this tileset. Drag it to look around.")
            .changed()
        {
            let bounds = level.grid.bounds();
            *in_level = shows_level.then(|| Vec2::new(bounds.min.x as f32, bounds.max.y as f32 - HEIGHT / side));
        }
    }
}
