//! The tile tools.

use egui::{Color32, Painter};
use glam::IVec2;
use ledge_engine::{
    log::Level,
    math::point,
    project::Address,
    tiles::{Cell, CellRect, TileLayer},
};
use ledge_tools::editing::{
    MarkedTiles, Stamp,
    tiles::{self, flood, line},
};

use super::{marking, pointer::Pointer};
use crate::{
    theme,
    view::{Tool, Tools, painting::tag},
    workspace::Workspace,
};

/// The most cells that a preview shows pictures for. A larger one is only outlined.
const MAX_PREVIEWED: usize = 4096;

#[derive(PartialEq)]
enum Mode {
    Stroke,
    Line,
    Rectangle,
    Pick,
    Mark,
    /// The marked tiles, on their way from the marked cells.
    Carry(Stamp, MarkedTiles),
}

/// A press of a tile tool.
pub(super) struct Drag {
    mode: Mode,
    layer: Address,
    erases: bool,
    from: IVec2,
    to: IVec2,
}

fn label(erases: bool) -> &'static str {
    if erases { "Erase tiles" } else { "Paint tiles" }
}

fn area(block: CellRect) -> i64 {
    (block.max - block.min).as_i64vec2().element_product()
}

impl Tools {
    /// What the brush leaves along a path. A large stamp is laid edge to edge from `origin`, never over itself.
    fn stamped(&self, path: impl Iterator<Item = IVec2>, origin: IVec2, erases: bool) -> Vec<(IVec2, Cell)> {
        let size = if erases || self.random { IVec2::ONE } else { self.stamp.size() };
        let corner = origin - size / 2;
        let mut corners: Vec<_> = path.map(|at| corner + (at - corner).div_euclid(size) * size).collect();
        corners.dedup();
        self.pattern(corners.into_iter().flat_map(|min| CellRect { min, max: min + size }.cells()), corner, erases)
    }
}

pub(super) fn press(workspace: &mut Workspace, pointer: Pointer, other_button: bool) -> Option<Drag> {
    let Workspace { session, tools, viewport, .. } = workspace;
    let erases = other_button || tools.tool == Tool::Eraser;
    let picks = tools.tool == Tool::Picker || pointer.modifiers.alt;
    let paints = !picks && !matches!(tools.tool, Tool::Area | Tool::Same);
    let address =
        tools.layer(session).or_else(|| (paints && !erases).then(|| tiles::add_layer(session, label(false)))?)?;
    let layer = tiles::layer(session, &address)?;
    let at = layer.cell_at(point(pointer.world));
    let marked = tools.marked.clone().filter(|marked| marked.contains(at));
    let mode = match (tools.tool, marked) {
        _ if picks => Mode::Pick,
        (Tool::Area | Tool::Same, _) if other_button => return tools.marked.take().and(None),
        (Tool::Area | Tool::Same, Some(marked)) if !pointer.modifiers.any() || tools.tool == Tool::Area => {
            Mode::Carry(marked.stamp(&layer.grid), marked)
        }
        (Tool::Same, _) => {
            marking::mark_same_tiles(session, tools, &layer.grid, at, pointer.modifiers);
            return None;
        }
        (Tool::Area, None) => Mode::Mark,
        (Tool::Rectangle, _) => Mode::Rectangle,
        (Tool::Fill, _) => {
            let seen = viewport.projection.visible();
            let within =
                layer.grid.bounds().union(CellRect::spanning(layer.cell_at(seen.min), layer.cell_at(seen.max - 1)));
            // A click inside the map fills no further than the map.
            let bounds = layer.grid.bounds();
            let within = if bounds.contains(at) { bounds } else { within };
            match layer.grid.get(at).is_empty() && !Stamp::can_hold(within) {
                true => session
                    .messages
                    .say(Level::Warning, "That much open space is too large to fill. Use the rectangle."),
                false => tiles::paint(
                    session,
                    label(erases),
                    &address,
                    tools.pattern(flood(&layer.grid, at, within), at, erases),
                ),
            }
            return None;
        }
        (tool, _) if tool == Tool::Line || pointer.modifiers.shift => Mode::Line,
        _ => {
            tiles::paint(session, label(erases), &address, tools.stamped([at].into_iter(), at, erases));
            Mode::Stroke
        }
    };
    Some(Drag { mode, layer: address, erases, from: at, to: at })
}

impl Drag {
    pub fn update(&mut self, workspace: &mut Workspace, pointer: Pointer) {
        let Some(at) = tiles::layer(&workspace.session, &self.layer).map(|layer| layer.cell_at(point(pointer.world)))
        else {
            return;
        };
        if self.mode == Mode::Stroke && at != self.to {
            let cells = workspace.tools.stamped(line(self.to, at), self.from, self.erases);
            tiles::paint(&mut workspace.session, label(self.erases), &self.layer, cells);
        }
        if self.mode == Mode::Stroke || Stamp::can_hold(CellRect::spanning(self.from, at)) {
            self.to = at;
        }
    }

    fn block(&self) -> CellRect {
        match &self.mode {
            Mode::Carry(_, marked) => marked.block.moved(self.to - self.from),
            _ => CellRect::spanning(self.from, self.to),
        }
    }

    /// What letting go would paint.
    fn cells(&self, tools: &Tools) -> Vec<(IVec2, Cell)> {
        match &self.mode {
            Mode::Line => {
                // A click without a drag goes on from where the brush last was.
                let from =
                    tools.last_cell.filter(|_| self.from == self.to && tools.tool != Tool::Line).unwrap_or(self.from);
                tools.stamped(line(from, self.to), from, self.erases)
            }
            Mode::Rectangle => tools.pattern(self.block().cells(), self.block().min, self.erases),
            Mode::Carry(stamp, marked) => {
                marked.places().map(|at| (at, Cell::EMPTY)).chain(stamp.placed(self.block().min)).collect()
            }
            Mode::Stroke | Mode::Pick | Mode::Mark => Vec::new(),
        }
    }

    pub fn end(self, workspace: &mut Workspace) {
        let Workspace { session, tools, .. } = workspace;
        let label = if matches!(self.mode, Mode::Carry(..)) { "Move tiles" } else { label(self.erases) };
        tiles::paint(session, label, &self.layer, self.cells(tools));
        match (&self.mode, tiles::layer(session, &self.layer)) {
            (Mode::Mark, _) => tools.marked = Some(self.block().into()),
            (Mode::Carry(_, marked), _) => tools.marked = Some(marked.moved(self.to - self.from)),
            (Mode::Pick, Some(layer)) if self.block().cells().all(|at| layer.grid.get(at).is_empty()) => {
                tools.take(Tool::Eraser)
            }
            (Mode::Pick, Some(layer)) => tools.hold(Stamp::from_block(self.block(), |at| layer.grid.get(at))),
            _ => (tools.last_cell, tools.seed) = (Some(self.to), fastrand::u64(..)),
        }
    }

    pub fn draw(&self, painter: &Painter, workspace: &mut Workspace) {
        let Some(layer) = tiles::layer(&workspace.session, &self.layer).filter(|_| self.mode != Mode::Stroke) else {
            return;
        };
        let is_light = area(CellRect { min: IVec2::ZERO, max: workspace.tools.stamp.size() }) <= MAX_PREVIEWED as i64;
        if is_light && self.mode == Mode::Line || self.mode != Mode::Line && area(self.block()) <= MAX_PREVIEWED as i64
        {
            draw_cells(painter, workspace, &layer, &self.cells(&workspace.tools));
        }
        let rect = workspace.viewport.projection.screen_rect(layer.rect(self.block()));
        (self.mode != Mode::Line)
            .then(|| painter.rect_stroke(rect, 0.0, (1.5, theme::ACCENT), egui::StrokeKind::Outside));
        let size = self.block().max - self.block().min;
        tag(painter, rect.left_top() - egui::vec2(0.0, 20.0), &format!("{} × {}", size.x, size.y));
    }
}

fn draw_cells(painter: &Painter, workspace: &mut Workspace, layer: &TileLayer, cells: &[(IVec2, Cell)]) {
    let cells = &cells[..cells.len().min(2 * MAX_PREVIEWED)];
    // Terrain shows the pictures that it will have among its neighbours.
    let painted = layer.grid.painted(cells.iter().copied()).ok();
    for (at, cell) in cells {
        let rect = workspace.viewport.projection.screen_rect(layer.cell_rect(*at));
        if cell.is_empty() {
            painter.rect_filled(rect, 0.0, theme::RED.gamma_multiply(0.3));
        } else {
            let shown = painted.as_ref().map_or(*cell, |painted| layer.tileset.dress(painted, *at));
            workspace.pictures.paint_cell(painter, rect, &layer.tileset, shown, Color32::WHITE.gamma_multiply(0.7));
        }
    }
}

/// Shows under the pointer what a click would paint.
pub(super) fn hover(painter: &Painter, workspace: &mut Workspace, pointer: Pointer) {
    let Workspace { session, tools, .. } = workspace;
    let Some(layer) = tools.layer(session).and_then(|address| tiles::layer(session, &address)) else { return };
    let (at, erases) = (layer.cell_at(point(pointer.world)), tools.tool == Tool::Eraser);
    let from = tools.last_cell.filter(|_| pointer.modifiers.shift).unwrap_or(at);
    let cells = match tools.tool {
        _ if pointer.modifiers.alt
            || area(CellRect { min: IVec2::ZERO, max: tools.stamp.size() }) > MAX_PREVIEWED as i64 =>
        {
            Vec::new()
        }
        Tool::Brush | Tool::Eraser => tools.stamped(line(from, at), from, erases),
        Tool::Line => tools.stamped([at].into_iter(), at, false),
        Tool::Rectangle | Tool::Fill => tools.pattern([at], at, false),
        _ => Vec::new(),
    };
    draw_cells(painter, workspace, &layer, &cells);
    painter.rect_stroke(
        workspace.viewport.projection.screen_rect(layer.cell_rect(at)),
        0.0,
        (1.5, theme::ACCENT),
        egui::StrokeKind::Outside,
    );
}
