//! Which part of the world a frame shows, and where in the target.

use glam::{DVec2, UVec2};

use crate::math::{LIMIT, Rect, point};

/// A picture's place in the world and in its target.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Where the picture's top-left is in the target. Around it are black bars.
    pub corner: UVec2,
    /// The picture's size, in pixels of the target.
    pub size: UVec2,
    /// Pixels of the target to a pixel of the world.
    pub scale: f64,
    /// How far between the last two ticks it is drawn, from 0 to 1.
    pub blend: f64,
    /// Whether it shows what only a designer should see, such as spawn cells.
    pub shows_hidden: bool,
    /// The top-left of the picture: its world position times `scale`, as a whole number.
    pub(crate) origin: DVec2,
    /// The camera position that shifts parallax layers.
    pub(crate) scroll: DVec2,
    /// The same for layers that repeat, which scroll on from room to room.
    pub(crate) endless_scroll: DVec2,
    /// The camera position at which parallax layers line up with the level.
    pub(crate) lined_up: DVec2,
    /// Pixels of the target to a pixel of the project's view.
    pub(crate) screen_scale: f64,
    /// How much more than the project's view the picture shows at each side, in pixels of the target.
    pub(crate) margin: DVec2,
    /// Whether it is the player's view, with the fades and the death screen.
    pub(crate) is_players: bool,
}

/// Maps one layer to the target. Every position is rounded by itself, before the whole-numbered origin is taken off,
/// so that things which stand still never move against each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub origin: DVec2,
    pub scale: f64,
}

/// The nearest whole pixel, with halves going right and down. `floor` is a call into the C library on x86-64.
#[inline]
pub(super) fn whole(at: DVec2) -> DVec2 {
    // A sum this large has no bits left for a fraction.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let at = at + 0.5;
    let nearest = at + ROUNDER - ROUNDER;
    nearest - DVec2::select(nearest.cmpgt(at), DVec2::ONE, DVec2::ZERO)
}

impl Lens {
    #[inline]
    pub fn place(&self, at: DVec2) -> DVec2 {
        whole(at * self.scale) - self.origin
    }

    /// The part of the layer that a picture of this size shows, and what rounding may bring into it.
    pub fn area(&self, size: UVec2) -> Rect {
        let corners = [DVec2::splat(-2.0), size.as_dvec2() + 2.0].map(|corner| (corner + self.origin) / self.scale);
        let [min, max] = corners.map(|at| point(at.clamp(DVec2::splat(-8.0 * LIMIT), DVec2::splat(8.0 * LIMIT))));
        Rect { min, max }
    }
}

impl View {
    /// Any part of the world, with no parallax shift.
    pub fn free(top_left: DVec2, scale: f64, size: UVec2, blend: f64) -> Self {
        Self { size, scale, blend, origin: (top_left * scale).round(), screen_scale: scale, ..Self::default() }
    }

    /// Where a world point is in the target.
    pub fn target_from_world(&self, at: DVec2) -> DVec2 {
        at * self.scale - self.origin + self.corner.as_dvec2()
    }

    /// The world point at a point of the target.
    pub fn world_from_target(&self, at: DVec2) -> DVec2 {
        (at - self.corner.as_dvec2() + self.origin) / self.scale
    }

    /// The point of the project's view at a point of the target, if it is inside the picture.
    pub fn screen_from_target(&self, at: DVec2) -> Option<DVec2> {
        let at = at - self.corner.as_dvec2();
        (at.cmpge(DVec2::ZERO) & at.cmplt(self.size.as_dvec2())).all().then(|| (at - self.margin) / self.screen_scale)
    }

    /// Where a point of the project's view is in the target.
    pub fn target_from_screen(&self, at: DVec2) -> DVec2 {
        at * self.screen_scale + self.margin + self.corner.as_dvec2()
    }

    /// Whether a pixel of the game covers more than one of the target, and not a whole number of them.
    pub fn has_uneven_pixels(&self) -> bool {
        self.is_players && self.screen_scale > 1.0 && self.screen_scale.fract() != 0.0
    }

    #[inline]
    pub(super) fn lens(&self, parallax: DVec2, repeat: [bool; 2]) -> Lens {
        if parallax == DVec2::ONE || !self.is_players {
            Lens { origin: self.origin, scale: self.scale }
        } else if parallax == DVec2::ZERO {
            Lens { origin: -self.margin, scale: self.screen_scale }
        } else {
            let scroll = DVec2::select(repeat.into(), self.endless_scroll, self.scroll);
            let origin = ((scroll * parallax + self.lined_up * (1.0 - parallax)) * self.scale).round() - self.margin;
            Lens { origin: DVec2::select(parallax.cmpeq(DVec2::ONE), self.origin, origin), scale: self.scale }
        }
    }
}
