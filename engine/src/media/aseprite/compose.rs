//! Flattens the layers of each frame into one sheet.

use std::io::Read;

use flate2::read::ZlibDecoder;
use glam::{IVec2, UVec2};
use image::{Rgba, RgbaImage, imageops};

use super::{Cel, Layer, Sprite, SpriteFrame, blend::blend};
use crate::{
    media::{AsepriteError, Image, ImageError},
    sorting,
};

/// Eight layers that each fill the largest image.
const MAX_DECODED_PIXELS: u64 = 8 * (Image::MAX_SIDE as u64).pow(2);

type Palette = [[u8; 4]; 256];

/// Exactly `length` bytes. Reading stops one past them, so that a small file cannot fill the memory.
fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, AsepriteError> {
    let mut bytes = Vec::new();
    let read = ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes);
    match read.map_err(AsepriteError::Decompression)? {
        read if read > length => Err(AsepriteError::ExtraPixels),
        read if read < length => Err(AsepriteError::MissingPixels),
        _ => Ok(bytes),
    }
}

/// The number of pixels in a picture that is within the limits.
fn area(size: UVec2) -> Result<usize, AsepriteError> {
    (size.max_element() <= Image::MAX_SIDE)
        .then(|| size.element_product() as usize)
        .ok_or(AsepriteError::CelTooLarge(size))
}

impl Sprite<'_> {
    /// The pixels of the sheet that [`Self::sprite_sheet`] describes.
    pub fn pixels(&self) -> Result<Vec<u8>, ImageError> {
        let (size, sprite_sheet) = self.sprite_sheet()?;
        // A linked cel costs a few bytes in the file, and is decoded again for every frame that shows it.
        let cels = self.frames.iter().flat_map(|frame| &frame.cels).filter(|cel| self.layers[cel.layer].visible);
        if cels.map(|cel| self.decoded_pixels(cel)).fold(0, u64::saturating_add) > MAX_DECODED_PIXELS {
            return Err(AsepriteError::TooManyPixels { limit: MAX_DECODED_PIXELS }.into());
        }
        let mut image = RgbaImage::new(size.x, size.y);
        let mut palette = [[0; 4]; 256];
        for (index, (frame, ([x, y, ..], _))) in self.frames.iter().zip(sprite_sheet.frames).enumerate() {
            for (index, color) in &frame.colors {
                palette[usize::from(*index)] = *color;
            }
            let picture = self.flatten(frame, None, &palette).map_err(|cause| cause.in_frame(index + 1))?;
            imageops::replace(&mut image, &picture, x.into(), y.into());
        }
        Ok(image.into_raw())
    }

    /// The number of pixels that are decoded to draw a cel.
    fn decoded_pixels(&self, cel: &Cel) -> u64 {
        let area = |size: UVec2| size.as_u64vec2().element_product();
        let tiles =
            self.tilesets.iter().find(|tiles| cel.tile_masks.is_some() && tiles.id == self.layers[cel.layer].tileset);
        tiles.map_or(area(cel.size), |tiles| area(tiles.size).saturating_mul(area(cel.size) + u64::from(tiles.count)))
    }

    /// The picture of one group, or of the whole frame.
    fn flatten(
        &self,
        frame: &SpriteFrame,
        group: Option<usize>,
        palette: &Palette,
    ) -> Result<RgbaImage, AsepriteError> {
        let belongs = |layer: &Layer| layer.visible && (!self.blends_groups || layer.parent == group);
        let cels = frame.cels.iter().map(|cel| (cel.layer, Some(cel)));
        let groups = (0..).zip(&self.layers).filter(|(_, layer)| self.blends_groups && layer.is_group);
        let mut parts: Vec<_> = cels.chain(groups.map(|(index, _)| (index, None))).collect();
        parts.retain(|(index, _)| belongs(&self.layers[*index]));
        sorting::sort_by_key(&mut parts, |(index, cel)| {
            let z_index = cel.map_or(0, |cel| i64::from(cel.z_index));
            (*index as i64 + z_index, z_index)
        });
        let mut canvas = RgbaImage::new(self.size.x, self.size.y);
        for (index, cel) in parts {
            let layer = &self.layers[index];
            let (picture, at, opacity) = match cel {
                Some(cel) => (self.picture(cel, palette)?, cel.at, cel.opacity),
                None => (self.flatten(frame, Some(index), palette)?, IVec2::ZERO, 255),
            };
            let opacity = f32::from(opacity) * f32::from(layer.opacity) / (255.0 * 255.0);
            for (x, y, front) in picture.enumerate_pixels().filter(|(.., front)| front[3] > 0) {
                let at = (at + UVec2::new(x, y).as_ivec2()).as_uvec2();
                if let Some(back) = canvas.get_pixel_mut_checked(at.x, at.y) {
                    back.0 = blend(layer.blend_mode, back.0, front.0, opacity);
                }
            }
        }
        Ok(canvas)
    }

    fn picture(&self, cel: &Cel, palette: &Palette) -> Result<RgbaImage, AsepriteError> {
        let layer = &self.layers[cel.layer];
        let color = |bytes: &[u8], index: usize| {
            Rgba(match bytes[index * self.bytes_per_pixel..][..self.bytes_per_pixel] {
                [red, green, blue, alpha] => [red, green, blue, alpha],
                [grey, alpha] => [grey, grey, grey, alpha],
                [index] if index != self.transparent_index || layer.is_background => palette[usize::from(index)],
                _ => [0; 4],
            })
        };
        let Some([number, flip_x, flip_y, diagonal]) = cel.tile_masks else {
            let length = area(cel.size)? * self.bytes_per_pixel;
            let bytes = match cel.is_compressed {
                true => inflate(cel.data, length)?,
                false => cel.data.get(..length).ok_or(AsepriteError::MissingPixels)?.into(),
            };
            return Ok(RgbaImage::from_fn(cel.size.x, cel.size.y, |x, y| color(&bytes, (y * cel.size.x + x) as usize)));
        };
        let Some(tiles) = self.tilesets.iter().find(|tiles| tiles.id == layer.tileset) else {
            return Ok(RgbaImage::new(0, 0));
        };
        let (size, tile_area) = (cel.size * tiles.size, area(tiles.size)?);
        area(size)?;
        let length = tile_area.checked_mul(tiles.count as usize).filter(|all| *all <= Image::MAX_SIDE.pow(2) as usize);
        let pixels = inflate(tiles.data, length.ok_or(AsepriteError::TilesetTooLarge)? * self.bytes_per_pixel)?;
        let cells = inflate(cel.data, area(cel.size)? * 4)?;
        Ok(RgbaImage::from_fn(size.x, size.y, |x, y| {
            let (cell, inside) = (UVec2::new(x, y) / tiles.size, UVec2::new(x, y) % tiles.size);
            let tile = u32::from_le_bytes(cells.as_chunks().0[(cell.y * cel.size.x + cell.x) as usize]);
            let at = UVec2::select([tile & flip_x != 0, tile & flip_y != 0].into(), tiles.size - 1 - inside, inside);
            let at = if tile & diagonal != 0 { UVec2::new(at.y, at.x) } else { at };
            match tile & number < tiles.count && at.cmplt(tiles.size).all() {
                true => color(&pixels, (tile & number) as usize * tile_area + (at.y * tiles.size.x + at.x) as usize),
                false => Rgba([0; 4]),
            }
        }))
    }
}
