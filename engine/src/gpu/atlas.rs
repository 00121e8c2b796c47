//! Packs images into a few large textures, so that a frame needs few draw calls. An image that is large, smooth or has a
//! normal map gets a page of its own.

use etagere::{AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;

use super::{
    FORMAT,
    device::{Device, Textures},
    pixels::Pixels,
    texture,
};
use crate::{
    draw::{ImageStyles, short_region},
    media::Image,
    problem::Problem,
};

const PAGE_SIDE: u32 = 2048;

/// How many texels may be added before the atlas starts afresh, dropping what is no longer drawn.
const SPARE_TEXELS: u64 = 4 * (PAGE_SIDE * PAGE_SIDE) as u64;

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtlasPlace {
    pub page: u32,
    corner: UVec2,
    /// How many times it was halved to fit the device.
    halvings: u32,
}

impl AtlasPlace {
    /// A region of the image as a region of its page.
    #[inline]
    pub fn region(&self, region: [u16; 4]) -> [u16; 4] {
        let region = if self.halvings == 0 { region } else { self.halved(region) };
        let offset = [self.corner.x as u16, self.corner.y as u16, 0, 0];
        std::array::from_fn(|index| region[index].wrapping_add(offset[index]))
    }

    #[cold]
    fn halved(&self, region: [u16; 4]) -> [u16; 4] {
        short_region(region.map(|value| (value >> self.halvings).into()))
    }
}

pub(super) struct Page {
    texture: wgpu::Texture,
    pub textures: Textures,
    pub is_smooth: bool,
    pub has_normal_map: bool,
    /// The room that is left, in a page that images share.
    space: Option<AtlasAllocator>,
}

pub(super) struct Atlas {
    device: Device,
    pages: Vec<Page>,
    slots: FxHashMap<u64, AtlasPlace>,
    styles: ImageStyles,
    /// The number of texels that one frame needed when the atlas was last fresh.
    needed: Option<u64>,
    pub problems: Vec<Problem>,
}

impl Atlas {
    pub fn new(device: Device) -> Self {
        Self {
            device,
            pages: Vec::new(),
            slots: FxHashMap::default(),
            styles: ImageStyles::default(),
            needed: None,
            problems: Vec::new(),
        }
    }

    /// Called between frames. Empties the atlas if it has grown far past what is in use, or if images are to be drawn
    /// in another way. Tells whether it did.
    pub fn tidy(&mut self, styles: &ImageStyles) -> bool {
        let texels: u64 = self.pages.iter().map(|page| u64::from(page.texture.width() * page.texture.height())).sum();
        let is_overgrown = texels > 2 * *self.needed.get_or_insert(texels) + SPARE_TEXELS;
        let is_stale = is_overgrown || styles.fingerprint != self.styles.fingerprint;
        if is_stale {
            self.pages.clear();
            self.slots.clear();
            self.needed = None;
            self.styles = styles.clone();
        }
        is_stale
    }

    pub fn page(&self, page: u32) -> &Page {
        &self.pages[page as usize]
    }

    #[inline]
    pub fn slot(&mut self, image: &Image) -> AtlasPlace {
        self.slots.get(&image.id).copied().unwrap_or_else(|| self.upload(image))
    }

    fn upload(&mut self, image: &Image) -> AtlasPlace {
        let (is_smooth, normal_map) = self.styles.of(image);
        let normal_map = normal_map.cloned();
        let (pixels, halvings) = self.decode(image);
        let (page, corner) = if is_smooth || normal_map.is_some() || pixels.size.max_element() > PAGE_SIDE / 2 {
            let normals = normal_map.map(|image| self.decode(&image).0);
            let normals = normals.map(|pixels| self.own_texture(pixels, is_smooth));
            self.add_page(self.own_texture(pixels, is_smooth), normals, is_smooth, None);
            (self.pages.len() - 1, UVec2::ZERO)
        } else {
            let (page, corner) = self.make_room(pixels.size);
            self.device.write_texels(&self.pages[page].texture, 0, corner, pixels.size, &pixels.bytes);
            (page, corner)
        };
        let slot = AtlasPlace { page: page as u32, corner, halvings };
        self.slots.insert(image.id, slot);
        slot
    }

    /// An image's pixels, and how many times they were halved to fit the device.
    fn decode(&mut self, image: &Image) -> (Pixels, u32) {
        let bytes = image.decode().unwrap_or_else(|cause| {
            self.problems.push(Problem::warning(&image.path, "", format!("cannot be drawn: {cause}")));
            Image::checks(image.size).decode().unwrap_or_default()
        });
        let (mut pixels, mut halvings) = (Pixels { size: image.size, bytes }, 0);
        pixels.premultiply();
        while pixels.size.max_element() > self.device.device.limits().max_texture_dimension_2d {
            (pixels, halvings) = (pixels.halved(), halvings + 1);
        }
        (pixels, halvings)
    }

    fn own_texture(&self, mut pixels: Pixels, has_mipmaps: bool) -> wgpu::Texture {
        let levels = if has_mipmaps { pixels.size.max_element().ilog2() + 1 } else { 1 };
        let texture = texture(&self.device.device, pixels.size, FORMAT, levels, wgpu::TextureUsages::COPY_DST);
        for level in 0..levels {
            if level > 0 {
                pixels = pixels.halved();
            }
            self.device.write_texels(&texture, level, UVec2::ZERO, pixels.size, &pixels.bytes);
        }
        texture
    }

    fn add_page(
        &mut self,
        texture: wgpu::Texture,
        normals: Option<wgpu::Texture>,
        is_smooth: bool,
        space: Option<AtlasAllocator>,
    ) {
        let [picture, second] =
            [&texture, normals.as_ref().unwrap_or(&texture)].map(|it| it.create_view(&Default::default()));
        let textures = self.device.bind_textures(&picture, &second);
        self.pages.push(Page { texture, textures, is_smooth, has_normal_map: normals.is_some(), space });
    }

    fn make_room(&mut self, size: UVec2) -> (usize, UVec2) {
        let wanted = size2(size.x as i32, size.y as i32);
        for (index, page) in self.pages.iter_mut().enumerate() {
            if let Some(found) = page.space.as_mut().and_then(|space| space.allocate(wanted)) {
                return (index, UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32));
            }
        }
        let mut space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        space.allocate(wanted);
        let texture = texture(&self.device.device, UVec2::splat(PAGE_SIDE), FORMAT, 1, wgpu::TextureUsages::COPY_DST);
        self.add_page(texture, None, false, Some(space));
        (self.pages.len() - 1, UVec2::ZERO)
    }
}
