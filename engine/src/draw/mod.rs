//! A frame as a sorted, culled list of things to draw. Nothing here needs a GPU, or knows of worlds.

mod fading;
mod overlay;
mod sprites;
mod text;
mod view;

pub use sprites::Sprite;
pub use text::Label;
pub use view::View;

use std::{ops::Range, sync::Arc};

use glam::{DVec2, UVec2, Vec2};
use ledge_script::Obj;

use crate::{
    color::Color,
    math::{Rect, vector},
    media::Image,
    tiles::{CellRect, TileLayer},
};

/// What decides which of two pictures is in front.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// Higher is in front.
    pub z_index: i32,
    /// At an equal `z_index`, higher is in front.
    pub y: f64,
    /// Whose picture it is. The order of objects breaks the last tie.
    pub object: Obj,
}

/// Part of an image on a parallelogram, in pixels of the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where the picture's top-left goes.
    pub origin: Vec2,
    /// From there to its top-right.
    pub across: Vec2,
    /// From there to its bottom-left.
    pub down: Vec2,
    /// The index in [`DrawList::images`].
    pub image: u32,
    /// The part of the image, as x, y, width and height.
    pub region: [u32; 4],
    /// The tint.
    pub color: Color,
}

/// The visible part of a tile map.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// The map.
    pub layer: TileLayer,
    /// The cells in view.
    pub cells: CellRect,
    /// Where the top-left of cell (0, 0) is, in pixels of the target.
    pub origin: DVec2,
    /// The size of a cell, in pixels of the target.
    pub cell_size: DVec2,
    /// The tint.
    pub color: Color,
    /// The top-left and bottom-right of the part of the picture that it may cover.
    pub clip: [UVec2; 2],
    /// The time since the game began, which animated tiles follow.
    pub seconds: f64,
}

/// One step of drawing.
#[derive(Clone, Debug)]
pub enum Step {
    /// These of [`DrawList::quads`].
    Quads(Range<u32>),
    /// This of [`DrawList::tile_layers`].
    Tiles(u32),
}

/// One frame. Keep it from frame to frame, for its memory and its cache of letters.
#[derive(Default)]
pub struct DrawList {
    view: View,
    /// The steps from back to front. The engine's own have no depth.
    steps: Vec<(Option<Depth>, Step)>,
    /// These two are only for sorting the steps, and are kept for their capacity.
    keys: Vec<u128>,
    sorted: Vec<(Option<Depth>, Step)>,
    quads: Vec<Quad>,
    tile_layers: Vec<Tiles>,
    images: Vec<Arc<Image>>,
    glyphs: text::Glyphs,
    /// While another room is drawn: what turns its coordinates into the view's.
    other_room: Option<DVec2>,
    /// What the tiles that scroll with the level are clipped to, in the coordinates of their own room.
    pub(crate) tile_clip: Option<Rect>,
    /// Set by a component that never draws.
    pub(crate) type_is_invisible: bool,
    seconds: f64,
    /// For a world that is not playing: the objects whose particles move all the same, each with its time in seconds.
    pub particle_preview: Vec<(Obj, f64)>,
}

impl Depth {
    /// A whole number that sorts as `z_index` and then `y` do. Its lowest 32 bits are free.
    fn key(self) -> u128 {
        let y = if self.y < 0.0 { !self.y.to_bits() } else { self.y.to_bits() | 1 << 63 };
        u128::from(self.z_index.abs_diff(i32::MIN)) << 96 | u128::from(y) << 32
    }
}

impl DrawList {
    /// Empties the list for a new frame, so many seconds into the game.
    pub(crate) fn begin(&mut self, view: View, seconds: f64, background: Color) {
        (self.view, self.seconds) = (view, seconds);
        self.steps.clear();
        self.quads.clear();
        self.tile_layers.clear();
        self.images.clear();
        self.cover(background);
    }

    /// Adds what `draw` does in front of all so far, sorted by depth and then by the `sort_key` of its object.
    pub(crate) fn add_sorted<K: Ord>(&mut self, draw: impl FnOnce(&mut Self), sort_key: impl Fn(Obj) -> K) {
        let first = self.steps.len();
        draw(self);
        // Objects mostly come in their own order already, so this costs one pass, and leaves only numbers to compare.
        let new = &mut self.steps[first..];
        new.sort_by_key(|(depth, _)| depth.map(|depth| sort_key(depth.object)));
        self.keys.clear();
        self.keys.extend((0..).zip(&*new).map(|(index, (depth, _))| depth.map_or(0, Depth::key) | index));
        self.keys.sort_unstable();
        self.sorted.extend(self.keys.iter().map(|key| new[*key as u32 as usize].clone()));
        self.steps.truncate(first);
        self.steps.append(&mut self.sorted);
    }

    /// Has `draw` add a room whose coordinates `offset` turns into the view's. It is drawn as it is, with no blending
    /// between ticks if it `is_still`, and without its backgrounds and HUD.
    pub(crate) fn add_other_room(&mut self, offset: DVec2, is_still: bool, draw: impl FnOnce(&mut Self)) {
        let blend = self.view.blend;
        self.view.blend = if is_still { 1.0 } else { blend };
        self.other_room = Some(offset);
        draw(self);
        self.other_room = None;
        self.view.blend = blend;
    }

    /// Puts the steps of two rooms, each sorted already, into one order: by `z_index`, and tiles before sprites.
    pub(crate) fn interleave_rooms(&mut self) {
        self.steps.sort_by_key(|(depth, _)| depth.map(|depth| (depth.z_index, depth.y > f64::NEG_INFINITY)));
    }

    /// Makes one step of all the quads that `draw` adds, which keeps their order and spares sorting each.
    pub(crate) fn as_one_step(&mut self, depth: Option<Depth>, draw: impl FnOnce(&mut Self)) {
        let (steps, first_quad) = (self.steps.len(), self.quads.len());
        draw(self);
        self.steps.truncate(steps);
        self.finish(depth, first_quad);
    }

    /// In a list that has been sorted: how many steps are not in front of a `z_index`.
    pub(crate) fn steps_up_to(&self, z_index: i32) -> usize {
        self.steps.partition_point(|(depth, _)| depth.is_none_or(|depth| depth.z_index <= z_index))
    }

    /// Makes one step of all the quads that `draw` adds, and puts it in front of so many others.
    pub(crate) fn insert_step(&mut self, place: usize, draw: impl FnOnce(&mut Self)) {
        let count = self.steps.len();
        self.as_one_step(None, draw);
        if self.steps.len() > count {
            self.steps[place..].rotate_right(1);
        }
    }

    /// The part of the world being drawn that is in view, for a layer that scrolls with the level.
    pub fn area_in_view(&self) -> Rect {
        self.area_in_view_of_layer(DVec2::ONE).unwrap_or_default()
    }

    /// The same for a layer with any parallax, unless that is not drawn.
    pub fn area_in_view_of_layer(&self, parallax: DVec2) -> Option<Rect> {
        self.lens(parallax, [false; 2]).map(|lens| lens.area(self.view.size))
    }

    /// What the frame shows.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The colour that the first step fills the picture with.
    pub fn background(&self) -> Color {
        self.quads.first().map_or(Color::BLACK, |quad| quad.color)
    }

    /// The steps of drawing, from back to front.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().map(|(_, step)| step)
    }

    /// The quads that the steps name.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The tile maps that the steps name.
    pub fn tile_layers(&self) -> &[Tiles] {
        &self.tile_layers
    }

    /// The images that the quads name.
    pub fn images(&self) -> &[Arc<Image>] {
        &self.images
    }

    /// Each visible object's quads, from back to front.
    pub fn pictures(&self) -> impl DoubleEndedIterator<Item = (Obj, &[Quad])> {
        self.steps.iter().filter_map(|(depth, step)| match step {
            Step::Quads(range) => Some((depth.as_ref()?.object, &self.quads[range.start as usize..range.end as usize])),
            Step::Tiles(_) => None,
        })
    }

    /// Adds a tile map.
    pub fn tiles(&mut self, depth: Depth, layer: TileLayer, parallax: DVec2, color: Color) {
        let Some(lens) = self.lens(parallax, [false; 2]) else { return };
        let Rect { min, max } = lens.area(self.view.size);
        let overhang = layer.cell_size * i64::from(layer.tileset.overhang());
        let cells = layer.cells_in(Rect { min: min - overhang, max: max + overhang });
        if !cells.is_empty() {
            let (origin, cell_size) =
                (vector(layer.origin) * lens.scale - lens.origin, vector(layer.cell_size) * lens.scale);
            let in_picture = |at| lens.place(vector(at)).as_uvec2().min(self.view.size);
            let side = self.tile_clip.filter(|_| parallax == DVec2::ONE);
            let clip = side.map_or([UVec2::ZERO, self.view.size], |side| [side.min, side.max].map(in_picture));
            self.steps.push((Some(depth), Step::Tiles(self.tile_layers.len() as u32)));
            self.tile_layers.push(Tiles { layer, cells, origin, cell_size, color, clip, seconds: self.seconds });
        }
    }

    /// How a layer with this parallax maps to the target, unless it is not to be drawn.
    #[inline]
    pub(crate) fn lens(&self, parallax: DVec2, repeat: [bool; 2]) -> Option<view::Lens> {
        let lens = self.view.lens(parallax, repeat);
        match self.other_room {
            None => Some(lens),
            // This room's backgrounds and HUD stand in for the other's.
            Some(_) if parallax != DVec2::ONE || repeat != [false; 2] => None,
            Some(offset) => Some(view::Lens { origin: lens.origin - (offset * lens.scale).round(), ..lens }),
        }
    }

    #[inline]
    fn image_index(&mut self, image: &Arc<Image>) -> u32 {
        if self.images.last().is_none_or(|last| last.id != image.id) {
            self.images.push(image.clone());
        }
        self.images.len() as u32 - 1
    }

    /// Makes one step of the quads that have been added since there were `first`.
    #[inline]
    fn finish(&mut self, depth: Option<Depth>, first: usize) {
        if self.quads.len() > first {
            self.steps.push((depth, Step::Quads(first as u32..self.quads.len() as u32)));
        }
    }

    /// Adds a plain rectangle, given in pixels of the target, in front of all so far.
    pub(crate) fn fill(&mut self, corner: DVec2, size: DVec2, color: Color) {
        let (origin, size, image) =
            (corner.round().as_vec2(), size.round().as_vec2(), self.image_index(Image::white()));
        self.quads.push(Quad {
            origin,
            across: size * Vec2::X,
            down: size * Vec2::Y,
            image,
            region: [0, 0, 1, 1],
            color,
        });
        self.finish(None, self.quads.len() - 1);
    }
}
