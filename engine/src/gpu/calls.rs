//! Turns a draw list into as few draw calls as its order allows.

use std::ops::Range;

use glam::UVec2;

use super::{
    atlas::{Atlas, AtlasPlace},
    chunks::Chunks,
    device::{Device, Textures},
    layer::Layer,
    pipelines::Pipelines,
    quads::{MAX_QUADS, PackedQuads, Shape},
};
use crate::{
    draw::{Batch, DrawList, Quad, Style, Tiles},
    shader::{Features, Filter},
    tiles::CHUNK,
};

pub(super) enum QuadSource {
    /// This one of the textures of the frame's sprites.
    Sprites(usize),
    Chunk(wgpu::BindGroup),
}

/// What quads are drawn with.
#[derive(Clone)]
pub(super) struct Brush {
    pub pipeline: wgpu::RenderPipeline,
    pub picture: wgpu::BindGroup,
}

pub(super) struct DrawCall {
    pub brush: Brush,
    pub source: QuadSource,
    pub quads: Range<u32>,
    pub layer_offset: u32,
    /// The top-left and bottom-right of the part of the picture that it may cover, if not all.
    pub clip: Option<[UVec2; 2]>,
}

/// Which of a list's quads are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    All,
    World,
    Hud,
}

/// The last call, while more quads can join it.
#[derive(Clone, Copy)]
struct OpenCall {
    page: u32,
    style: u32,
    is_hud: bool,
    clip: Option<[UVec2; 2]>,
    /// How many sprites there are when its texture is full.
    sprite_limit: usize,
}

impl OpenCall {
    const NONE: Self = Self { page: 0, style: 0, is_hud: false, clip: None, sprite_limit: 0 };

    /// Whether a quad with its clip can join it, after so many sprites.
    #[inline]
    fn takes(&self, quad: &Quad, slot: &AtlasPlace, sprites: usize) -> bool {
        sprites < self.sprite_limit && slot.page == self.page && quad.style == self.style && quad.is_hud == self.is_hud
    }

    /// Takes the next batches for as long as each is one quad that can join it, as most sprites are.
    #[inline(never)]
    fn take_lone_quads(
        self,
        list: &DrawList,
        slots: &[AtlasPlace],
        batches: &mut (impl Iterator<Item = Batch> + Clone),
        sprites: &mut PackedQuads,
    ) {
        let (quads, first_clipped, mut ahead) = (list.quads(), list.first_clipped_quad(), batches.clone());
        while let Some(Batch::Quads(Range { start, end })) = ahead.next() {
            let quad = &quads[start as usize];
            let slot = &slots[quad.image as usize];
            if end != start + 1 || start >= first_clipped || !self.takes(quad, slot, sprites.len()) {
                break;
            }
            sprites.push(shape(quad, slot), quad.color.0);
            *batches = ahead.clone();
        }
    }
}

#[inline]
fn shape(quad: &Quad, slot: &AtlasPlace) -> Shape {
    Shape::new([quad.origin, quad.across, quad.down], slot.region(quad.region))
}

/// A frame's draw calls and the data that they read, with what is kept on the GPU from frame to frame.
pub(super) struct DrawCalls {
    device: Device,
    pub atlas: Atlas,
    chunks: Chunks,
    pub pipelines: Pipelines,
    pub calls: Vec<DrawCall>,
    pub sprites: PackedQuads,
    pub layers: Vec<u8>,
    /// Whether any call reads a normal map.
    pub has_relief: bool,
    /// Where the layer of each of the list's styles is, once one has been added.
    style_layers: Vec<Option<u32>>,
}

impl DrawCalls {
    pub fn new(device: &Device, format: wgpu::TextureFormat) -> Self {
        Self {
            device: device.clone(),
            atlas: Atlas::new(device.clone()),
            chunks: Chunks::default(),
            pipelines: Pipelines::new(device.clone(), format),
            calls: Vec::new(),
            sprites: PackedQuads::default(),
            layers: Vec::new(),
            has_relief: false,
            style_layers: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self, list: &DrawList) {
        if self.atlas.tidy(list.image_styles()) {
            self.chunks = Chunks::default();
        }
        self.chunks.begin_frame();
        self.calls.clear();
        self.sprites.clear();
        self.layers.clear();
        self.has_relief = false;
        self.style_layers.clear();
        self.style_layers.resize(list.styles().len(), None);
    }

    /// Adds a part of the list. Its background is left out if the target `is_cleared` to it.
    pub fn add_list(&mut self, list: &DrawList, part: Part, is_cleared: bool) {
        let slots: Vec<AtlasPlace> = list.images().iter().map(|image| self.atlas.slot(image)).collect();
        let (mut batches, mut open) = (list.batches(), OpenCall::NONE);
        if is_cleared {
            batches.next();
        }
        while let Some(batch) = batches.next() {
            match batch {
                Batch::Tiles(_) if part == Part::Hud => {}
                Batch::Tiles(index) => {
                    self.end_sprite_call();
                    self.add_tiles(list, &list.tile_layers()[index as usize]);
                    open = OpenCall::NONE;
                }
                Batch::Quads(range) => {
                    let clip = list.clip_of(range.start);
                    for quad in &list.quads()[range.start as usize..range.end as usize] {
                        if part != Part::All && quad.is_hud != (part == Part::Hud) {
                            continue;
                        }
                        let slot = &slots[quad.image as usize];
                        if !open.takes(quad, slot, self.sprites.len()) || clip != open.clip {
                            open = self.begin_quads(list, quad, slot.page, clip);
                        }
                        self.sprites.push(shape(quad, slot), quad.color.0);
                    }
                    if open.clip.is_none() {
                        open.take_lone_quads(list, &slots, &mut batches, &mut self.sprites);
                    }
                }
            }
        }
        self.end_sprite_call();
    }

    #[inline(never)]
    fn begin_quads(&mut self, list: &DrawList, first: &Quad, page: u32, clip: Option<[UVec2; 2]>) -> OpenCall {
        self.end_sprite_call();
        let (index, style) = (first.style as usize, &list.styles()[first.style as usize]);
        let layer_offset =
            self.style_layers[index].unwrap_or_else(|| self.push_layer(Layer::plain(list).styled(style)));
        self.style_layers[index] = Some(layer_offset);
        let brush = self.brush(list, style, page, first.is_hud);
        self.begin_sprite_call(brush, layer_offset, clip);
        let sprite_limit = (self.sprites.len() + 1).next_multiple_of(MAX_QUADS);
        OpenCall { page, style: first.style, is_hud: first.is_hud, clip, sprite_limit }
    }

    /// Adds a call that begins at the next sprite.
    fn begin_sprite_call(&mut self, brush: Brush, layer_offset: u32, clip: Option<[UVec2; 2]>) {
        let source = QuadSource::Sprites(self.sprites.len() / MAX_QUADS);
        let first = (self.sprites.len() % MAX_QUADS) as u32;
        self.calls.push(DrawCall { brush, source, quads: first..first, layer_offset, clip });
    }

    /// Has the last call draw all the sprites since its first.
    fn end_sprite_call(&mut self) {
        if let Some(DrawCall { source: QuadSource::Sprites(texture), quads, .. }) = self.calls.last_mut() {
            quads.end = (self.sprites.len() - *texture * MAX_QUADS) as u32;
        }
    }

    /// Adds a call that covers the whole picture with a texture of so many texels.
    pub fn add_full_picture(&mut self, list: &DrawList, source: &Textures, texels: UVec2, style: &Style) {
        let size = list.view().size.as_vec2();
        let view_size = size / list.view().screen_scale as f32;
        let mut layer = Layer::plain(list).styled(style);
        layer.view_size = [view_size.x, view_size.y, 0.0, 0.0];
        let layer_offset = self.push_layer(layer);
        let shader = style.material.as_ref().map(|material| &*material.shader);
        let features = Features { filter: Filter::Smooth, ..Features::default() };
        let brush = Brush {
            pipeline: self.pipelines.get(shader, features, style.blend),
            picture: source.binding(true).clone(),
        };
        self.begin_sprite_call(brush, layer_offset, None);
        let sides = [glam::Vec2::ZERO, size.with_y(0.0), size.with_x(0.0)];
        self.sprites.push(Shape::new(sides, [0, 0, texels.x as u16, texels.y as u16]), [255; 4]);
        self.end_sprite_call();
    }

    fn brush(&mut self, list: &DrawList, style: &Style, page: u32, is_hud: bool) -> Brush {
        let page = self.atlas.page(page);
        let is_lit = list.lighting().is_some_and(|lighting| style.takes_light() && (!is_hud || lighting.lights_hud));
        let filter = match page.is_smooth {
            true => Filter::Smooth,
            false if style.is_antialiased || list.view().has_uneven_pixels() => Filter::Sharp,
            false => Filter::Nearest,
        };
        let features =
            Features { filter, is_lit, has_relief: is_lit && page.has_normal_map, has_flash: style.flash.is_some() };
        self.has_relief |= features.has_relief;
        let shader = style.material.as_ref().map(|material| &*material.shader);
        Brush {
            pipeline: self.pipelines.get(shader, features, style.blend),
            picture: page.textures.binding(filter != Filter::Nearest).clone(),
        }
    }

    fn add_tiles(&mut self, list: &DrawList, tiles: &Tiles) {
        // Counting from a chunk that is in view keeps the numbers small enough for f32.
        let (chunks, style) = (tiles.cells.chunks(), &list.styles()[tiles.style as usize]);
        let origin = tiles.origin + (chunks.min * CHUNK).as_dvec2() * tiles.cell_size;
        let mut layer = Layer::plain(list).styled(style);
        [layer.scale, layer.whole, layer.fraction] =
            [tiles.cell_size, origin.floor(), origin - origin.floor()].map(|vector| vector.as_vec2().into());
        (layer.snaps, layer.tint) = (1.0, tiles.color.0);
        let mut runs = Vec::new();
        for at in chunks.cells() {
            let mesh = self.chunks.mesh(&self.device, &mut self.atlas, tiles, at, list.view().shows_hidden);
            let Some(mesh) = mesh.filter(|mesh| !mesh.runs.is_empty()) else { continue };
            let layer_offset = self.layers.len() as u32;
            runs.extend(mesh.runs.iter().map(|run| (at.y, run.clone(), layer_offset)));
            layer.offset = ((at - chunks.min) * CHUNK).as_vec2().into();
            self.push_layer(layer);
        }
        // Tiles that overlap must be drawn in reading order across the chunks too.
        crate::sorting::sort_by_key(&mut runs, |(chunk_row, run, ..)| (*chunk_row, run.row));
        for (_, run, layer_offset) in runs {
            let (brush, source) = (self.brush(list, style, run.page, false), QuadSource::Chunk(run.source));
            self.calls.push(DrawCall { brush, source, quads: run.quads, layer_offset, clip: Some(tiles.clip) });
        }
    }

    fn push_layer(&mut self, layer: Layer) -> u32 {
        let offset = self.layers.len();
        self.layers.extend_from_slice(bytemuck::bytes_of(&layer));
        self.layers.resize(offset + Layer::STRIDE, 0);
        offset as u32
    }
}
