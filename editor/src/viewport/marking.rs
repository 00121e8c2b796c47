//! Marking the tiles that are like one, and showing which are marked.

use egui::{Modifiers, Painter, StrokeKind};
use glam::IVec2;
use ledge_engine::{
    log::Level,
    tiles::{CellRect, TileGrid, TileLayer},
};
use ledge_tools::{
    editing::{MarkedTiles, places_of, tiles::flood},
    session::Session,
};

use crate::{
    theme,
    view::{Projection, Tools},
};

/// With more cells than this in view, marks are too small to tell apart, and only their block is outlined.
const MAX_CELLS_SHOWN: i64 = 250_000;

pub(super) fn mark_same_tiles(session: &mut Session, tools: &mut Tools, grid: &TileGrid, at: IVec2, keys: Modifiers) {
    let mut places = match grid.get(at) {
        cell if cell.is_empty() => Vec::new(),
        _ if keys.command => flood(grid, at, grid.bounds()),
        cell => places_of(grid, cell),
    };
    let count = places.len();
    if let Some(marked) = tools.marked.as_ref().filter(|_| keys.shift) {
        places.extend(marked.places());
    }
    tools.marked = MarkedTiles::from_places(&places);
    match tools.marked {
        _ if count == 0 => {}
        Some(_) => session
            .messages
            .say(Level::Info, format!("Marked {count}. To replace them, pick a tile and press Replace.")),
        None => {
            session.messages.say(Level::Warning, "Those tiles are too far apart to mark. Ctrl takes only joined ones.")
        }
    }
}

pub(super) fn draw(painter: &Painter, projection: &Projection, layer: &TileLayer, marked: &MarkedTiles) {
    let on_screen = |cells| projection.screen_rect(layer.rect(cells));
    let seen = layer.cells_in(projection.visible()).intersection(marked.block);
    if marked.is_whole_block() || (seen.max - seen.min).as_i64vec2().element_product() > MAX_CELLS_SHOWN {
        let fill = theme::ACCENT.gamma_multiply(0.2);
        painter.rect(on_screen(marked.block), 0.0, fill, (1.5, theme::ACCENT), StrokeKind::Outside);
        return;
    }
    let places: Vec<IVec2> = seen.cells().filter(|at| marked.contains(*at)).collect();
    for run in places.chunk_by(|a, b| *a + IVec2::X == *b) {
        let rect = on_screen(CellRect::spanning(run[0], run[run.len() - 1]));
        painter.rect(rect, 0.0, theme::ACCENT.gamma_multiply(0.45), (1.0, theme::ACCENT), StrokeKind::Inside);
    }
}
