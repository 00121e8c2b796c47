//! Players' windows of other shapes than the game's own.

use glam::{DVec2, UVec2};
use ledge_engine::{
    World,
    draw::View,
    math::{Rect, point, vector},
};

use super::game_view;

/// A screen that a player may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowShape {
    /// What it is called.
    pub name: &'static str,
    /// Its width and height in pixels.
    pub size: UVec2,
}

impl WindowShape {
    /// Those that are offered.
    pub const ALL: [Self; 7] = [
        Self::new("Monitor, 16:9", 1920, 1080),
        Self::new("Handheld, 16:10", 1280, 800),
        Self::new("Tablet, 4:3", 2048, 1536),
        Self::new("Ultrawide, 21:9", 3440, 1440),
        Self::new("Phone on its side", 2400, 1080),
        Self::new("Phone upright", 1080, 2400),
        Self::new("Square", 1080, 1080),
    ];

    const fn new(name: &'static str, width: u32, height: u32) -> Self {
        Self { name, size: UVec2::new(width, height) }
    }

    /// The top-left and the size of the largest such window in the middle of a target.
    pub(crate) fn inside(self, target: UVec2) -> (UVec2, UVec2) {
        let size = self.size.as_dvec2() * (target.as_dvec2() / self.size.as_dvec2()).min_element();
        let size = size.as_uvec2().min(target);
        ((target - size) / 2, size)
    }

    /// What a player with that window sees.
    pub(super) fn view(self, world: &World, target: UVec2, blend: f64) -> View {
        let (corner, size) = self.inside(target);
        let mut view = View::players(world, size, blend);
        view.corner += corner;
        view
    }

    /// The part of the level that the window would reach over, and the part of that which is not black.
    pub(crate) fn in_level(self, world: &World) -> [Rect; 2] {
        let (view, middle) = (View::players(world, self.size, 1.0), vector(game_view(world).center()));
        [self.size, view.size].map(|size| {
            let size: DVec2 = size.as_dvec2() / view.scale;
            Rect::new(point(middle - size / 2.0), point(size))
        })
    }
}
