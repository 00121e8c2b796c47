//! Places sprites in a frame.

use std::sync::Arc;

use glam::{BVec2, DVec2};

use super::{Depth, DrawList, view::whole};
use crate::{
    color::Color,
    math::{Transform, vector},
    media::Image,
};

/// The most copies of a repeating sprite along one axis. More would each be a few pixels wide.
const MAX_REPEATS: f64 = 512.0;

/// A picture to draw.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    /// The image.
    pub image: &'a Arc<Image>,
    /// The part of it, as x, y, width and height.
    pub region: [u32; 4],
    /// Where its anchor is in the world, and how it is turned and scaled about it.
    pub transform: Transform,
    /// Its top-left, from its anchor.
    pub corner: DVec2,
    /// Its size before scaling.
    pub size: DVec2,
    /// Whether it is mirrored in its place, along x and along y.
    pub flip: [bool; 2],
    /// The tint.
    pub color: Color,
    /// How much it scrolls with the camera.
    pub parallax: DVec2,
    /// Whether it fills the view along x and along y.
    pub repeat: [bool; 2],
}

impl DrawList {
    /// Adds a sprite, if any of it is in view.
    #[inline]
    pub fn sprite(&mut self, depth: Depth, sprite: &Sprite) {
        let Some(lens) = self.lens(sprite.parallax, sprite.repeat) else { return };
        let Sprite { transform, size, flip, .. } = *sprite;
        let corner = lens.place(vector(transform.position)) + transform.offset(sprite.corner) * lens.scale;
        let across = transform.offset(size * DVec2::X) * lens.scale;
        let down = transform.offset(size * DVec2::Y) * lens.scale;
        let (min, extent) = (corner + across.min(DVec2::ZERO) + down.min(DVec2::ZERO), across.abs() + down.abs());
        let view = self.view.size.as_dvec2();
        let (repeat, is_upright) = (BVec2::from(sprite.repeat), transform.rotation == 0.0);
        let in_view = repeat | min.cmplt(view) & (min + extent).cmpgt(DVec2::ZERO);
        if !(in_view & extent.cmpgt(DVec2::ZERO)).all() {
            return;
        }
        let (image, start) = (self.image_index(sprite.image), self.quads.len());
        let mut add_copy = |origin: DVec2| {
            let mut corners = [origin, origin + across, origin + down];
            if is_upright {
                // Whole pixels keep texels equal, and leave no gap between copies.
                corners = [whole(corners[0]), whole(corners[1]), whole(corners[2])];
            }
            let [mut origin, across, down] = corners;
            let mut sides = [across - origin, down - origin];
            for (side, _) in sides.iter_mut().zip(flip).filter(|(_, flipped)| *flipped) {
                (origin, *side) = (origin + *side, -*side);
            }
            self.push_quad(
                [origin.as_vec2(), sides[0].as_vec2(), sides[1].as_vec2()],
                image,
                sprite.region,
                sprite.color,
            );
        };
        if repeat.any() {
            // The copies that reach into the view, where copy 0 is the sprite itself.
            let first = DVec2::select(repeat, (-min / extent).floor(), DVec2::ZERO);
            let counts = DVec2::select(repeat, ((view - min) / extent).ceil() - first, DVec2::ONE);
            let counts = counts.min(DVec2::splat(MAX_REPEATS)).as_uvec2();
            for index in 0..counts.x * counts.y {
                add_copy(corner + (first + DVec2::new((index % counts.x).into(), (index / counts.x).into())) * extent);
            }
        } else {
            add_copy(corner);
        }
        self.finish(Some(depth), start);
    }
}
