//! The tool in hand, and what it remembers.

use egui::Key;
use glam::{DVec2, IVec2};
use ledge_engine::{
    project::Address,
    tiles::{Cell, CellRect},
};
use ledge_tools::{
    editing::{Stamp, tiles},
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
    pub(crate) area: Option<CellRect>,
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
            area: None,
            seed: 0,
            last_cell: None,
        }
    }
}

impl Tools {
    /// Takes up a tool.
    pub fn take(&mut self, tool: Tool) {
        (self.tool, self.placing) = (tool, None);
        self.area.take_if(|_| tool != Tool::Area);
    }

    /// Puts tiles on the brush, and takes up the brush unless another painting tool is in hand.
    pub fn hold(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        self.take(if matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) { self.tool } else { Tool::Brush });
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

    /// The block of cells that is marked.
    pub fn marked_area(&self) -> Option<CellRect> {
        self.area
    }

    /// Marks nothing.
    pub fn unmark(&mut self) {
        self.area = None;
    }

    /// Marks every tile of the layer.
    pub fn mark_all(&mut self, session: &mut Session) {
        self.area = self
            .layer(session)
            .and_then(|address| tiles::layer(session, &address))
            .map(|layer| layer.grid.bounds())
            .filter(|block| Stamp::can_hold(*block));
    }

    /// The tiles that are marked.
    pub fn marked_tiles(&self, session: &mut Session) -> Option<Stamp> {
        let layer = self.layer(session).and_then(|address| tiles::layer(session, &address))?;
        Some(Stamp::from_block(self.area?, |cell| layer.grid.get(cell)))
    }

    /// Erases the tiles that are marked.
    pub fn erase_marked(&mut self, session: &mut Session) {
        if let Some((area, address)) = self.area.take().zip(self.layer(session)) {
            tiles::paint(session, "Erase tiles", &address, area.cells().map(|cell| (cell, Cell::EMPTY)).collect());
        }
    }
}
