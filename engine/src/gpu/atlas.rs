//! Packs images into a few large textures, so that a frame needs few batches.

use etagere::{AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;

use super::{extent, texture};
use crate::{media::Image, problem::Problem};

const PAGE_SIDE: u32 = 2048;

/// How many pages may be added before the atlas starts afresh, dropping what is no longer drawn.
const SPARE_PAGES: usize = 4;

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub page: u32,
    corner: UVec2,
    /// How many times it was halved to fit the device.
    halvings: u32,
}

impl Slot {
    /// A region of the image as a region of its page.
    #[inline]
    pub fn region(&self, region: [u32; 4]) -> [u16; 4] {
        let [x, y, width, height] = region.map(|value| value >> self.halvings);
        [self.corner.x + x, self.corner.y + y, width.max(1), height.max(1)].map(|value| value as u16)
    }
}

struct Page {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
    space: AtlasAllocator,
}

pub(super) struct Atlas {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pages: Vec<Page>,
    slots: FxHashMap<u64, Slot>,
    /// The number of pages that one frame needed when the atlas was last fresh.
    needed: Option<usize>,
    pub problems: Vec<Problem>,
}

impl Atlas {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, layout: wgpu::BindGroupLayout) -> Self {
        let (pages, slots, needed, problems) = Default::default();
        let sampler = device.create_sampler(&Default::default());
        Self { device: device.clone(), queue: queue.clone(), layout, sampler, pages, slots, needed, problems }
    }

    /// Called between frames. Empties the atlas if it has grown far past what is in use, and tells whether it did.
    pub fn tidy(&mut self) -> bool {
        let overgrown = self.pages.len() > 2 * *self.needed.get_or_insert(self.pages.len()) + SPARE_PAGES;
        if overgrown {
            (self.pages, self.slots, self.needed) = Default::default();
        }
        overgrown
    }

    pub fn binding(&self, page: u32) -> &wgpu::BindGroup {
        &self.pages[page as usize].binding
    }

    #[inline]
    pub fn slot(&mut self, image: &Image) -> Slot {
        self.slots.get(&image.id).copied().unwrap_or_else(|| self.upload(image))
    }

    fn upload(&mut self, image: &Image) -> Slot {
        let mut pixels = image.decode().unwrap_or_else(|cause| {
            self.problems.push(Problem::warning(&image.path, "", format!("cannot be drawn: {cause}")));
            Image::checks(image.size).decode().unwrap_or_default()
        });
        let longest = self.device.limits().max_texture_dimension_2d;
        let halvings = (0..).find(|halvings| image.size.max_element().div_ceil(1 << halvings) <= longest).unwrap_or(0);
        let size = image.size.map(|side| side.div_ceil(1 << halvings));
        if let Some(whole) = (halvings > 0)
            .then(|| image::RgbaImage::from_raw(image.size.x, image.size.y, std::mem::take(&mut pixels)))
            .flatten()
        {
            pixels = image::imageops::thumbnail(&whole, size.x, size.y).into_raw();
        }
        let (page, corner) = self.make_room(size);
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let target = wgpu::TexelCopyTextureInfo { origin, ..self.pages[page].texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.x * 4), rows_per_image: None };
        self.queue.write_texture(target, &pixels, layout, extent(size));
        let slot = Slot { page: page as u32, corner, halvings };
        self.slots.insert(image.id, slot);
        slot
    }

    fn make_room(&mut self, size: UVec2) -> (usize, UVec2) {
        let wanted = size2(size.x as i32, size.y as i32);
        let found = self
            .pages
            .iter_mut()
            .enumerate()
            .find_map(|(index, page)| Some((index, page.space.allocate(wanted)?.rectangle.min)));
        if let Some((page, corner)) = found {
            return (page, UVec2::new(corner.x as u32, corner.y as u32));
        }
        // A large image gets a page of its own size, with no space to hand out.
        let alone = size.max_element() > PAGE_SIDE / 2;
        let texture =
            texture(&self.device, if alone { size } else { UVec2::splat(PAGE_SIDE) }, wgpu::TextureUsages::COPY_DST);
        let view = texture.create_view(&Default::default());
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        let binding =
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries });
        let mut space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        space.allocate(if alone { space.size() } else { wanted });
        self.pages.push(Page { texture, binding, space });
        (self.pages.len() - 1, UVec2::ZERO)
    }
}
