//! A frame as a sorted, culled list of things to draw. Nothing here needs a GPU, or knows of worlds.

mod batches;
mod fading;
mod glyphs;
mod lighting;
mod overlay;
mod post;
mod shadows;
mod shapes;
mod slices;
mod sorting;
mod sprites;
mod stacking;
mod style;
mod text;
mod view;

pub use batches::{Batch, Depth};
pub use lighting::{Lighting, PointLight};
pub use post::{Glow, PostPass};
pub use shadows::{Edge, RAYS, ShadowMap};
pub use shapes::Shape;
pub use sprites::{PreparedSprite, Sprite};
pub use style::{Blend, ImageStyles, Material, Style};
pub use view::View;

pub use crate::typography::Label;

pub(crate) use stacking::Stacking;
pub(crate) use style::SetValues;

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use glam::{DVec2, UVec2, Vec2};
use ledge_script::Obj;
use rustc_hash::FxHashMap;

use self::batches::StackedBatch;
use crate::{
    color::Color,
    controls::Device,
    math::{Rect, vector},
    media::Image,
    problem::Problem,
    tiles::{CellRect, Dressing, TileLayer},
};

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
    pub region: [u16; 4],
    /// The tint.
    pub color: Color,
    /// The index in [`DrawList::styles`].
    pub style: u32,
    /// Whether it is part of the HUD or a menu, which lights and effects leave alone.
    pub is_hud: bool,
}

/// The visible part of a tile map.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// The map.
    pub layer: TileLayer,
    /// Which of its pictures these are, and what else they depend on.
    pub dressing: Dressing,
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
    /// The index in [`DrawList::styles`].
    pub style: u32,
}

/// One frame. Keep it from frame to frame, for its memory and its cache of letters.
#[derive(Default)]
pub struct DrawList {
    view: View,
    /// From back to front.
    batches: Vec<StackedBatch>,
    sort_buffers: sorting::SortBuffers,
    quads: Vec<Quad>,
    tile_layers: Vec<Tiles>,
    images: Vec<Arc<Image>>,
    /// The index in `images` of each image's id.
    image_indices: FxHashMap<u64, u32>,
    glyphs: glyphs::Glyphs,
    /// The first is the default.
    styles: Vec<Style>,
    /// These two are what quads that are added now get.
    current_style: u32,
    is_drawing_hud: bool,
    pub(crate) image_styles: ImageStyles,
    /// These two are what play has changed about the look of objects.
    pub(crate) flashes: BTreeMap<Obj, Color>,
    pub(crate) material_values: BTreeMap<Obj, SetValues>,
    pub(crate) lighting: Option<Lighting>,
    lights: Vec<(PointLight, Option<u32>)>,
    shadows: ShadowMap,
    pub(crate) post_passes: Vec<PostPass>,
    pub(crate) problems: Vec<Problem>,
    /// The scripts whose `draw` has passed a limit, by their hash. It would stall every frame.
    pub(crate) runaway_scripts: Vec<u64>,
    /// Leaves out lighting and effects, so that a designer can see the level.
    pub hides_lighting: bool,
    /// What the player is using, which prompts name the buttons of. No tick knows it.
    pub device: Device,
    /// While another room is drawn: what turns its coordinates into the view's.
    other_room: Option<DVec2>,
    /// What the tiles that scroll with the level are clipped to, in the coordinates of their own room.
    pub(crate) tile_clip: Option<Rect>,
    /// Runs of quads, in order, each with the corners of the part of the picture that it may cover.
    quad_clips: Vec<(Range<u32>, [UVec2; 2])>,
    /// Set by a component that never draws.
    pub(crate) type_is_invisible: bool,
    seconds: f64,
    shader_seconds: f64,
    /// For a world that is not playing: the objects whose particles move all the same, each with its time in seconds.
    pub particle_preview: Vec<(Obj, f64)>,
}

/// A region as quads have it: at least one texel, and in 16 bits, which no image is too large for.
#[inline]
pub(crate) fn short_region([x, y, width, height]: [u32; 4]) -> [u16; 4] {
    [x, y, width.max(1), height.max(1)].map(|texels| texels as u16)
}

impl DrawList {
    /// Empties the list for a new frame, so many seconds into a game whose ticks take `dt`.
    pub(crate) fn begin(&mut self, view: View, seconds: f64, dt: f64, background: Color) {
        (self.view, self.seconds) = (view, seconds);
        self.shader_seconds = (seconds - (1.0 - view.blend) * dt).max(0.0);
        self.batches.clear();
        self.quads.clear();
        self.quad_clips.clear();
        self.tile_layers.clear();
        self.images.clear();
        self.image_indices.clear();
        self.styles.clear();
        self.styles.push(Style::default());
        self.lights.clear();
        self.shadows.clear();
        self.post_passes.clear();
        self.problems.clear();
        self.cover(background);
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

    /// Puts the batches of two rooms, each sorted already, into one order: by `z_index`, and tiles before sprites.
    pub(crate) fn interleave_rooms(&mut self) {
        let layer = |batch: &StackedBatch| batch.object().map(|_| (batch.z_index, batch.y > f64::NEG_INFINITY));
        crate::sorting::sort_by_key(&mut self.batches, layer);
    }

    /// Makes one batch of all the quads that `draw` adds, which keeps their order and spares sorting each.
    pub(crate) fn as_one_batch(&mut self, depth: Option<Depth>, draw: impl FnOnce(&mut Self)) {
        let (batches, first_quad) = (self.batches.len(), self.quads.len());
        draw(self);
        self.batches.truncate(batches);
        self.finish(depth, first_quad);
    }

    /// In a list that has been sorted: how many batches are not in front of a `z_index`.
    pub(crate) fn batches_up_to(&self, z_index: i32) -> usize {
        self.batches.partition_point(|batch| batch.z_index <= z_index)
    }

    /// Makes one batch of all the quads that `draw` adds, and puts it in front of so many others.
    pub(crate) fn insert_batch(&mut self, place: usize, draw: impl FnOnce(&mut Self)) {
        let count = self.batches.len();
        self.as_one_batch(None, draw);
        if self.batches.len() > count {
            self.batches[place..].rotate_right(1);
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

    /// The time that the frame shows, which lies between two ticks.
    pub fn shader_seconds(&self) -> f64 {
        self.shader_seconds
    }

    /// What scripts have logged while they drew this frame.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The colour that the first batch fills the picture with.
    pub fn background(&self) -> Color {
        self.quads.first().map_or(Color::BLACK, |quad| quad.color)
    }

    /// The batches, from back to front.
    pub fn batches(&self) -> impl Iterator<Item = Batch> + Clone {
        self.batches.iter().map(StackedBatch::batch)
    }

    /// The quads that the batches name.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The tile maps that the batches name.
    pub fn tile_layers(&self) -> &[Tiles] {
        &self.tile_layers
    }

    /// The images that the quads name.
    pub fn images(&self) -> &[Arc<Image>] {
        &self.images
    }

    /// Each visible object's quads, from back to front.
    pub fn pictures(&self) -> impl DoubleEndedIterator<Item = (Obj, &[Quad])> {
        self.batches.iter().filter_map(|stacked| match stacked.batch() {
            Batch::Quads(range) => Some((stacked.object()?, &self.quads[range.start as usize..range.end as usize])),
            Batch::Tiles(_) => None,
        })
    }

    /// Adds a tile map.
    pub fn tiles(&mut self, depth: Depth, layer: TileLayer, dressing: Dressing, parallax: DVec2, color: Color) {
        let Some(lens) = self.lens(parallax, [false; 2]) else { return };
        let Rect { min, max } = lens.area(self.view.size);
        let overhang = layer.cell_size * i64::from(layer.tileset.overhang());
        let cells = layer.cells_near(Rect { min: min - overhang, max: max + overhang }, dressing.reach(&layer));
        if !cells.is_empty() {
            let (origin, cell_size) =
                (vector(layer.origin) * lens.scale - lens.origin, vector(layer.cell_size) * lens.scale);
            let in_picture = |at| lens.place(vector(at)).as_uvec2().min(self.view.size);
            let side = self.tile_clip.filter(|_| parallax == DVec2::ONE);
            let clip = side.map_or([UVec2::ZERO, self.view.size], |side| [side.min, side.max].map(in_picture));
            self.batches.push(StackedBatch::new(Some(depth), Batch::Tiles(self.tile_layers.len() as u32)));
            self.tile_layers.push(Tiles {
                layer,
                dressing,
                cells,
                origin,
                cell_size,
                color,
                clip,
                seconds: self.seconds,
                style: self.current_style,
            });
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
        *self.image_indices.entry(image.id).or_insert_with(|| {
            self.images.push(image.clone());
            self.images.len() as u32 - 1
        })
    }

    /// Adds a quad with this origin and these two sides.
    #[inline]
    fn push_quad(&mut self, [origin, across, down]: [Vec2; 3], image: u32, region: [u32; 4], color: Color) {
        let (style, is_hud) = (self.current_style, self.is_drawing_hud);
        self.quads.push(Quad { origin, across, down, image, region: short_region(region), color, style, is_hud });
    }

    /// Makes one batch of the quads that have been added since there were `first`.
    #[inline]
    fn finish(&mut self, depth: Option<Depth>, first: usize) {
        if self.quads.len() > first {
            self.batches.push(StackedBatch::new(depth, Batch::Quads(first as u32..self.quads.len() as u32)));
        }
    }

    /// Adds a plain rectangle, given in pixels of the target, in front of all so far.
    pub(crate) fn fill(&mut self, corner: DVec2, size: DVec2, color: Color) {
        self.push_plain([corner.round(), size.round() * DVec2::X, size.round() * DVec2::Y], color);
        self.finish(None, self.quads.len() - 1);
    }
}
