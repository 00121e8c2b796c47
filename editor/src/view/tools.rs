//! The tool in hand, and what it remembers.

use std::sync::Arc;

use egui::Key;
use glam::{DVec2, IVec2};
use ledge_engine::{
    project::Address,
    tiles::{Cell, CellRect, Tile, TileLayer, Tileset},
};
use ledge_tools::{
    editing::{MarkedTiles, Stamp, tiles},
    session::Session,
};
use lucide_icons::Icon;

/// What the left button does in the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`about` describes each")]
pub enum Tool {
    Select,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Picker,
    Area,
    Same,
}

impl Tool {
    /// Its name, icon, key and how to use it.
    pub const fn about(self) -> (&'static str, Icon, Key, &'static str) {
        match self {
            Self::Select => (
                "Select",
                Icon::MousePointer2,
                Key::S,
                "Click or drag a box to select objects, and drag them to move. Alt+click reaches inside a prefab.",
            ),
            Self::Brush => (
                "Brush",
                Icon::Brush,
                Key::B,
                "Drag to paint tiles. Shift draws a line, Alt picks and the right button erases.",
            ),
            Self::Eraser => ("Eraser", Icon::Eraser, Key::E, "Drag to erase tiles. Shift erases a line."),
            Self::Line => ("Line", Icon::Slash, Key::L, "Drag to paint a line of tiles. The right button erases one."),
            Self::Rectangle => (
                "Rectangle",
                Icon::RectangleHorizontal,
                Key::R,
                "Drag to fill a rectangle with tiles. The right button erases one.",
            ),
            Self::Fill => (
                "Fill",
                Icon::PaintBucket,
                Key::F,
                "Click to fill joined, equal cells. Open space is filled as far as the map or the view reaches.",
            ),
            Self::Picker => {
                ("Picker", Icon::Pipette, Key::I, "Click or drag over the map to put its tiles on the brush.")
            }
            Self::Area => (
                "Select tiles",
                Icon::SquareDashed,
                Key::M,
                "Drag to mark tiles, then drag them to move, or cut, copy or delete them.",
            ),
            Self::Same => (
                "Select same tiles",
                Icon::WandSparkles,
                Key::W,
                "Click a tile to mark all like it. Shift adds, and Ctrl takes only joined ones. To replace them, pick a tile.",
            ),
        }
    }
}

/// Which handles the selected object has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handles {
    /// Rotation, scale and waypoints.
    Transform,
    /// The edges of its colliders.
    Collider,
    /// Its sprite's pivot.
    Pivot,
}

/// The tool in hand and its settings.
pub struct Tools {
    /// The tool in hand.
    pub tool: Tool,
    /// The prefab that a click places, whatever the tool.
    pub placing: Option<String>,
    /// The tiles that are painted.
    pub stamp: Stamp,
    /// Whether each cell gets one of the stamp's tiles at random.
    pub random: bool,
    /// Whether objects snap to half tiles.
    pub snaps: bool,
    /// Whether the layers that are not painted on are faint.
    pub dims_others: bool,
    /// Which handles the selected object has.
    pub handles: Handles,
    /// The layer that was chosen to paint on.
    pub chosen_layer: Option<Address>,
    pub(crate) marked: Option<MarkedTiles>,
    pub(crate) seed: u64,
    /// Where the brush last was, for Shift+click.
    pub(crate) last_cell: Option<IVec2>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            placing: None,
            stamp: Stamp::default(),
            random: false,
            snaps: true,
            dims_others: false,
            handles: Handles::Transform,
            chosen_layer: None,
            marked: None,
            seed: 0,
            last_cell: None,
        }
    }
}

impl Tools {
    /// Takes up a tool.
    pub fn take(&mut self, tool: Tool) {
        (self.tool, self.placing) = (tool, None);
        self.marked.take_if(|_| !matches!(tool, Tool::Area | Tool::Same));
    }

    /// Puts tiles on the brush, and takes up the brush unless another painting tool is in hand, or tiles wait to
    /// be replaced.
    pub fn hold(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        let waits = self.tool == Tool::Same && self.marked.is_some();
        self.take(if waits || matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.tool
        } else {
            Tool::Brush
        });
    }

    /// Whether the left button works on tiles.
    pub fn is_for_tiles(&self) -> bool {
        self.tool != Tool::Select && self.placing.is_none()
    }

    /// How to use what is in hand.
    pub fn hint(&self) -> &'static str {
        if self.placing.is_some() {
            "Click to place the prefab. Escape or the right button puts it down."
        } else {
            self.tool.about().3
        }
    }

    /// The layer that is painted on.
    pub fn layer(&self, session: &mut Session) -> Option<Address> {
        self.chosen_layer
            .clone()
            .filter(|address| tiles::layer(session, address).is_some())
            .or_else(|| tiles::main_layer(session))
    }

    /// A point on the grid of half tiles, or of whole pixels if snapping is off. `opposite` turns that round.
    pub fn snapped(&self, session: &Session, at: DVec2, opposite: bool) -> DVec2 {
        let step = if self.snaps == opposite { 1.0 } else { session.tile_side() / 2.0 };
        (at / step).round() * step
    }

    /// The block that holds the marked cells.
    pub fn marked_area(&self) -> Option<CellRect> {
        self.marked.as_ref().map(|marked| marked.block)
    }

    /// The tileset of the layer that is painted on.
    pub fn tileset(&self, session: &mut Session) -> Arc<Tileset> {
        let layer = self.layer(session).and_then(|address| tiles::layer(session, &address));
        layer.map_or_else(Arc::default, |layer| layer.tileset)
    }

    /// What the brush leaves at each of some places, with the stamp repeated from `origin`.
    pub(crate) fn pattern(
        &self,
        places: impl IntoIterator<Item = IVec2>,
        origin: IVec2,
        erases: bool,
    ) -> Vec<(IVec2, Cell)> {
        let cell = |at: IVec2| match self.random {
            _ if erases => Some(Cell::EMPTY),
            true => Some(self.stamp.random(at, self.seed)),
            false => Some(self.stamp.at(at - origin)).filter(|cell| !cell.is_empty()),
        };
        places.into_iter().filter_map(|at| Some((at, cell(at)?))).collect()
    }

    /// Marks nothing.
    pub fn unmark(&mut self) {
        self.marked = None;
    }

    /// Marks every tile of the layer.
    pub fn mark_all(&mut self, session: &mut Session) {
        self.marked = self
            .layer(session)
            .and_then(|address| tiles::layer(session, &address))
            .map(|layer| layer.grid.bounds())
            .filter(|block| Stamp::can_hold(*block))
            .map(MarkedTiles::from);
    }

    /// The tiles that are marked.
    pub fn marked_tiles(&self, session: &mut Session) -> Option<Stamp> {
        let layer = self.layer(session).and_then(|address| tiles::layer(session, &address))?;
        Some(self.marked.as_ref()?.stamp(&layer.grid))
    }

    /// Erases the tiles that are marked.
    pub fn erase_marked(&mut self, session: &mut Session) {
        if let Some((marked, address)) = self.marked.take().zip(self.layer(session)) {
            tiles::paint(session, "Erase tiles", &address, marked.places().map(|at| (at, Cell::EMPTY)).collect());
        }
    }

    /// Paints the brush's tiles over those that are marked. A tile that replaces another keeps its flips.
    pub fn replace_marked(&self, session: &mut Session) {
        let Some((marked, address)) = self.marked.as_ref().zip(self.layer(session)) else { return };
        let Some(TileLayer { grid, .. }) = tiles::layer(session, &address) else { return };
        let mut cells = self.pattern(marked.places().filter(|at| !grid.get(*at).is_empty()), marked.block.min, false);
        for (at, cell) in &mut cells {
            if matches!(cell.tile(), Tile::Sheet { .. }) && cell.flips() == [false; 3] {
                *cell = cell.with_flips(grid.get(*at).flips());
            }
        }
        tiles::paint(session, "Replace tiles", &address, cells);
    }
}
