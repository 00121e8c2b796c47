//! Places sprites in a frame.

use std::sync::Arc;

use glam::{BVec2, DVec2, Vec2};

use super::{
    Batch, Depth, DrawList, Quad, StackedBatch, short_region,
    view::{Lens, whole},
};
use crate::{
    color::Color,
    math::{Point, Transform, vector},
    media::Image,
};

/// The most copies of a repeating sprite along one axis. More would each be a few pixels wide.
const MAX_REPEATS: f64 = 512.0;

/// Has an edge that a scale such as 1.1 leaves a rounding error short of half a pixel go the way that a half does.
const TIE_BREAKER: f64 = 1e-9;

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
    upright: Upright,
    /// The tint, which may be changed between one place and the next.
    pub color: Color,
}

/// Where a sprite that is not turned lies from its anchor, in pixels of the target.
#[derive(Clone, Copy, Debug, Default)]
struct Upright {
    /// The scale that this is for.
    scale: DVec2,
    /// Its picture's top-left, and the way from there to the bottom-right.
    origin: DVec2,
    diagonal: Vec2,
    /// It is in view while its anchor lies between these.
    anchors_in_view: [DVec2; 2],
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
            upright: Upright::default(),
        })
    }

    /// Adds a prepared sprite with this transform, if any of it is in view.
    #[inline]
    pub fn place_sprite(&mut self, depth: Depth, sprite: &mut PreparedSprite, transform: Transform) {
        if transform.rotation != 0.0 || sprite.repeat.any() {
            let first = self.quads.len();
            self.push_turned_or_repeated(sprite, sprite.lens.place(vector(transform.position)), transform);
            return self.finish(Some(depth), first);
        }
        if transform.scale != sprite.upright.scale {
            sprite.rescale(transform.scale);
        }
        self.place_copies(sprite, std::iter::once((depth, transform.position)));
    }

    /// Adds a prepared sprite at each of some positions where it is in view, with its [`PreparedSprite::scale`].
    #[inline]
    pub(crate) fn place_copies(&mut self, sprite: &mut PreparedSprite, places: impl Iterator<Item = (Depth, Point)>) {
        let Upright { origin, diagonal, anchors_in_view: [min, max], .. } = sprite.upright;
        let (lens, mut quad) = (sprite.lens, sprite.upright_quad(DVec2::ZERO, diagonal));
        for (depth, position) in places {
            let anchor = lens.place(vector(position));
            if (anchor.cmpgt(min) & anchor.cmplt(max)).all() {
                let index = self.quads.len() as u32;
                quad.origin = (anchor + origin).as_vec2();
                self.push_sprite(sprite, quad);
                self.batches.push(StackedBatch::new(Some(depth), Batch::Quads(index..index + 1)));
            }
        }
    }

    #[inline(never)]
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
                let (origin, diagonal) = sprite.on_whole_pixels(corner, across + down);
                self.push_sprite(sprite, sprite.upright_quad(origin, diagonal));
            } else {
                self.push_turned(sprite, corner, [across, down]);
            }
        }
    }

    fn push_turned(&mut self, sprite: &mut PreparedSprite, mut origin: DVec2, mut sides: [DVec2; 2]) {
        for (side, _) in sides.iter_mut().zip([sprite.flip.x, sprite.flip.y]).filter(|(_, flipped)| *flipped) {
            (origin, *side) = (origin + *side, -*side);
        }
        self.push_sprite(sprite, sprite.quad([origin.as_vec2(), sides[0].as_vec2(), sides[1].as_vec2()]));
    }

    #[inline]
    fn push_sprite(&mut self, sprite: &mut PreparedSprite, quad: Quad) {
        let image = match sprite.image_index {
            Some(index) => index,
            None => self.add_image_of(sprite),
        };
        self.quads.push(Quad { image, ..quad });
    }

    #[cold]
    fn add_image_of(&mut self, sprite: &mut PreparedSprite) -> u32 {
        *sprite.image_index.insert(self.image_index(sprite.image))
    }
}

impl PreparedSprite<'_> {
    /// Shows another part of its image from now on.
    #[inline]
    pub fn set_region(&mut self, region: [u32; 4]) {
        self.region = short_region(region);
    }

    /// The scale that [`DrawList::place_copies`] would use. It has none until it has been placed unturned with a scale
    /// other than 0, and never has one if it repeats.
    #[inline]
    pub(crate) fn scale(&self) -> Option<DVec2> {
        Some(self.upright.scale).filter(|scale| *scale != DVec2::ZERO)
    }

    /// Its quad with this origin and these two sides. The image is filled in when it is added.
    #[inline]
    fn quad(&self, [origin, across, down]: [Vec2; 3]) -> Quad {
        let Self { region, color, style, is_hud, .. } = *self;
        Quad { origin, across, down, image: 0, region, color, style, is_hud }
    }

    #[inline]
    fn upright_quad(&self, origin: DVec2, diagonal: Vec2) -> Quad {
        self.quad([origin.as_vec2(), diagonal.with_y(0.0), diagonal.with_x(0.0)])
    }

    #[inline(never)]
    fn rescale(&mut self, scale: DVec2) {
        let [corner, exact] = [self.corner, self.size].map(|offset| offset * scale * self.lens.scale);
        let (origin, diagonal) = self.on_whole_pixels(corner + TIE_BREAKER, exact);
        let (min, extent) = (corner + exact.min(DVec2::ZERO), exact.abs());
        let has_area = extent.cmpgt(DVec2::ZERO).all();
        let anchors_in_view = if has_area { [-min - extent, self.picture_size - min] } else { [DVec2::ZERO; 2] };
        self.upright = Upright { scale, origin, diagonal, anchors_in_view };
    }

    /// Its origin and diagonal when it fills a box. Whole pixels keep texels equal, and leave no gap between copies.
    #[inline]
    fn on_whole_pixels(&self, corner: DVec2, diagonal: DVec2) -> (DVec2, Vec2) {
        let (near, far) = (whole(corner), whole(corner + diagonal));
        let (origin, opposite) = (DVec2::select(self.flip, far, near), DVec2::select(self.flip, near, far));
        (origin, (opposite - origin).as_vec2())
    }

    /// Whether it shows when it fills the box with this top-left and size.
    #[inline]
    fn is_in_view(&self, min: DVec2, extent: DVec2) -> bool {
        let overlaps = min.cmplt(self.picture_size) & (min + extent).cmpgt(DVec2::ZERO);
        ((self.repeat | overlaps) & extent.cmpgt(DVec2::ZERO)).all()
    }
}
