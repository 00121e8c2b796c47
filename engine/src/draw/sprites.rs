//! Places sprites in a frame.

use std::sync::Arc;

use glam::{BVec2, DVec2, Vec2};

use super::{
    Depth, DrawList, Quad, short_region,
    view::{Lens, whole},
};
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

/// All of a sprite but its transform, worked out once for any number of places. It is good for one frame of one list.
#[derive(Clone, Copy, Debug)]
pub struct PreparedSprite<'a> {
    image: &'a Arc<Image>,
    /// The image joins the list only when it is first in view.
    image_index: Option<u32>,
    region: [u16; 4],
    lens: Lens,
    picture_size: DVec2,
    corner: DVec2,
    size: DVec2,
    flip: BVec2,
    repeat: BVec2,
    style: u32,
    is_hud: bool,
    /// The tint, which may be changed between one place and the next.
    pub color: Color,
}

impl DrawList {
    /// Adds a sprite, if any of it is in view.
    #[inline]
    pub fn sprite(&mut self, depth: Depth, sprite: &Sprite) {
        if let Some(mut prepared) = self.prepare_sprite(sprite) {
            self.place_sprite(depth, &mut prepared, sprite.transform);
        }
    }

    /// Prepares a sprite for [`Self::place_sprite`], in the style that is in force now, unless its layer is not drawn.
    #[inline]
    pub fn prepare_sprite<'a>(&self, sprite: &Sprite<'a>) -> Option<PreparedSprite<'a>> {
        Some(PreparedSprite {
            image: sprite.image,
            image_index: None,
            region: short_region(sprite.region),
            lens: self.lens(sprite.parallax, sprite.repeat)?,
            picture_size: self.view.size.as_dvec2(),
            corner: sprite.corner,
            size: sprite.size,
            flip: sprite.flip.into(),
            repeat: sprite.repeat.into(),
            style: self.current_style,
            is_hud: self.is_drawing_hud,
            color: sprite.color,
        })
    }

    /// Adds a prepared sprite with this transform, if any of it is in view.
    #[inline(always)]
    pub fn place_sprite(&mut self, depth: Depth, sprite: &mut PreparedSprite, transform: Transform) {
        let (anchor, first) = (sprite.lens.place(vector(transform.position)), self.quads.len());
        if transform.rotation == 0.0 && !sprite.repeat.any() {
            let corner = anchor + sprite.corner * transform.scale * sprite.lens.scale;
            let diagonal = sprite.size * transform.scale * sprite.lens.scale;
            if sprite.is_in_view(corner + diagonal.min(DVec2::ZERO), diagonal.abs()) {
                self.push_upright(sprite, corner, diagonal);
            }
        } else {
            self.push_turned_or_repeated(sprite, anchor, transform);
        }
        self.finish(Some(depth), first);
    }

    fn push_turned_or_repeated(&mut self, sprite: &mut PreparedSprite, anchor: DVec2, transform: Transform) {
        let [corner, across, down] = transform
            .offsets([sprite.corner, sprite.size * DVec2::X, sprite.size * DVec2::Y])
            .map(|offset| offset * sprite.lens.scale);
        let corner = anchor + corner;
        let (min, extent) = (corner + across.min(DVec2::ZERO) + down.min(DVec2::ZERO), across.abs() + down.abs());
        if !sprite.is_in_view(min, extent) {
            return;
        }
        if !sprite.repeat.any() {
            return self.push_turned(sprite, corner, [across, down]);
        }
        // The copies that reach into the view, where copy 0 is the sprite itself.
        let first = DVec2::select(sprite.repeat, (-min / extent).floor(), DVec2::ZERO);
        let counts = DVec2::select(sprite.repeat, ((sprite.picture_size - min) / extent).ceil() - first, DVec2::ONE);
        let counts = counts.min(DVec2::splat(MAX_REPEATS)).as_uvec2();
        for index in 0..counts.x * counts.y {
            let corner = corner + (first + DVec2::new((index % counts.x).into(), (index / counts.x).into())) * extent;
            if transform.rotation == 0.0 {
                self.push_upright(sprite, corner, across + down);
            } else {
                self.push_turned(sprite, corner, [across, down]);
            }
        }
    }

    #[inline(always)]
    fn push_upright(&mut self, sprite: &mut PreparedSprite, corner: DVec2, diagonal: DVec2) {
        // Whole pixels keep texels equal, and leave no gap between copies.
        let (near, far) = (whole(corner), whole(corner + diagonal));
        let (origin, opposite) = (DVec2::select(sprite.flip, far, near), DVec2::select(sprite.flip, near, far));
        let size = (opposite - origin).as_vec2();
        self.push_sprite(sprite, [origin.as_vec2(), size.with_y(0.0), size.with_x(0.0)]);
    }

    fn push_turned(&mut self, sprite: &mut PreparedSprite, mut origin: DVec2, mut sides: [DVec2; 2]) {
        for (side, _) in sides.iter_mut().zip([sprite.flip.x, sprite.flip.y]).filter(|(_, flipped)| *flipped) {
            (origin, *side) = (origin + *side, -*side);
        }
        self.push_sprite(sprite, [origin.as_vec2(), sides[0].as_vec2(), sides[1].as_vec2()]);
    }

    #[inline(always)]
    fn push_sprite(&mut self, sprite: &mut PreparedSprite, [origin, across, down]: [Vec2; 3]) {
        let image = *sprite.image_index.get_or_insert_with(|| self.image_index(sprite.image));
        let PreparedSprite { region, color, style, is_hud, .. } = *sprite;
        self.quads.push(Quad { origin, across, down, image, region, color, style, is_hud });
    }
}

impl PreparedSprite<'_> {
    /// Whether it shows when it fills the box with this top-left and size.
    #[inline]
    fn is_in_view(&self, min: DVec2, extent: DVec2) -> bool {
        let overlaps = min.cmplt(self.picture_size) & (min + extent).cmpgt(DVec2::ZERO);
        ((self.repeat | overlaps) & extent.cmpgt(DVec2::ZERO)).all()
    }
}
