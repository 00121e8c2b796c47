//! Images. A tick needs only their size, so their pixels are decoded when they are first drawn.

use std::{
    fmt,
    io::Cursor,
    sync::{Arc, LazyLock, OnceLock},
};

use glam::UVec2;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    imageops,
    metadata::Orientation,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    ImageError, SpriteSheet,
    aseprite::{Sprite, is_aseprite},
};
use crate::{color::Color, pack::FileBytes};

/// An image file, or pixels made by the engine. Clones of a file share its bytes.
#[derive(Clone)]
pub struct Image {
    /// Its path in the project. Empty for the engine's own.
    pub path: String,
    /// Width and height in pixels.
    pub size: UVec2,
    /// A hash of its content, by which the renderer knows it.
    pub id: u64,
    /// The frames of an Aseprite file, which lie side by side in the image.
    pub sprite_sheet: Option<SpriteSheet>,
    data: Data,
    /// Why it cannot be decoded, once that has been tried.
    damage: Arc<OnceLock<Option<String>>>,
}

/// All that is known of an image before its pixels are read. An exported game has this of each.
#[derive(Serialize, Deserialize)]
pub(crate) struct ImageHeader {
    pub path: String,
    size: UVec2,
    id: u64,
    sprite_sheet: Option<SpriteSheet>,
    exif_orientation: u8,
}

type PixelReader = fn(&[u8]) -> Result<Vec<u8>, ImageError>;

#[derive(Clone)]
enum Data {
    /// A PNG or a JPEG, and how to turn its pixels upright.
    File(FileBytes, Orientation),
    /// It brings its reader along, so that a program which opens no such file does not link that.
    Aseprite(Arc<[u8]>, PixelReader),
    Rgba(Vec<u8>),
}

impl Image {
    /// The longest side, in pixels.
    pub const MAX_SIDE: u32 = 8192;

    /// Reads the size of a PNG, JPEG or Aseprite file.
    pub fn from_file(path: &str, bytes: Arc<[u8]>) -> Result<Self, ImageError> {
        let id = xxh3_64(&bytes);
        let (size, sprite_sheet, data) = if is_aseprite(&bytes) {
            let (size, sprite_sheet) = Sprite::parse(&bytes)?.sprite_sheet()?;
            (size, Some(sprite_sheet), Data::Aseprite(bytes, |bytes| Sprite::parse(bytes)?.pixels()))
        } else {
            let (size, orientation) = header(&bytes)?;
            (size, None, Data::File(FileBytes::InMemory(bytes), orientation))
        };
        if size.max_element() > Self::MAX_SIDE {
            return Err(ImageError::TooLarge(size));
        }
        Ok(Self { path: path.into(), size, id, sprite_sheet, data, damage: Arc::default() })
    }

    /// A PNG or a JPEG of which all but the pixels is known already.
    pub(crate) fn unread(header: ImageHeader, file: FileBytes) -> Self {
        let ImageHeader { path, size, id, sprite_sheet, exif_orientation } = header;
        let data = Data::File(file, Orientation::from_exif(exif_orientation).unwrap_or(Orientation::NoTransforms));
        Self { path, size, id, sprite_sheet, data, damage: Arc::default() }
    }

    pub(crate) fn header(&self) -> ImageHeader {
        let orientation = match self.data {
            Data::File(_, orientation) => orientation,
            _ => Orientation::NoTransforms,
        };
        let (path, sprite_sheet) = (self.path.clone(), self.sprite_sheet.clone());
        ImageHeader { path, size: self.size, id: self.id, sprite_sheet, exif_orientation: orientation.to_exif() }
    }

    /// An image with the colour that `paint` gives each pixel.
    pub fn generate(size: UVec2, paint: impl Fn(u32, u32) -> Color) -> Arc<Self> {
        let pixels: Vec<u8> = (0..size.x * size.y).flat_map(|index| paint(index % size.x, index / size.x).0).collect();
        let id = xxh3_64_with_seed(&pixels, size.x.into());
        Arc::new(Self {
            path: String::new(),
            size,
            id,
            sprite_sheet: None,
            data: Data::Rgba(pixels),
            damage: Arc::default(),
        })
    }

    /// One white pixel, which plain rectangles are drawn with.
    pub fn white() -> &'static Arc<Self> {
        static WHITE: LazyLock<Arc<Image>> = LazyLock::new(|| Image::generate(UVec2::ONE, |_, _| Color::WHITE));
        &WHITE
    }

    /// What is drawn in place of an image that is missing.
    pub fn placeholder() -> &'static Arc<Self> {
        static CHECKS: LazyLock<Arc<Image>> = LazyLock::new(|| Image::checks(UVec2::splat(32)));
        &CHECKS
    }

    /// The placeholder's pattern at any size.
    pub fn checks(size: UVec2) -> Arc<Self> {
        Self::generate(size, |x, y| Color::rgb(if (x / 8 + y / 8) % 2 == 0 { 0xff00ff } else { 0x202020 }))
    }

    /// What shows when no region is named, as `[x, y, width, height]`: the whole image, or a sprite sheet's first frame.
    pub fn whole(&self) -> [u32; 4] {
        let first = self.sprite_sheet.as_ref().and_then(|sprite_sheet| sprite_sheet.frames.first());
        first.map_or([0, 0, self.size.x, self.size.y], |(region, _)| *region)
    }

    /// Whether `[x, y, width, height]` has some area and lies inside the image.
    pub fn holds(&self, [x, y, width, height]: [u32; 4]) -> bool {
        width > 0 && height > 0 && x.saturating_add(width) <= self.size.x && y.saturating_add(height) <= self.size.y
    }

    /// What is wrong with a region, if the image does not [hold](Self::holds) it.
    pub fn region_fault(&self, region: [u32; 4]) -> Option<String> {
        let (path, UVec2 { x, y }) = (&self.path, self.size);
        (!self.holds(region)).then(|| format!("the region {region:?} is not inside {path}, which is {x}×{y} px"))
    }

    /// The pixels, row by row, as red, green, blue and opacity.
    pub fn decode(&self) -> Result<Vec<u8>, ImageError> {
        self.noting_damage(match &self.data {
            Data::Rgba(pixels) => Ok(pixels.clone()),
            Data::Aseprite(bytes, read_pixels) => read_pixels(bytes),
            Data::File(file, orientation) => {
                stored(&file.read()?).map(|pixels| upright(pixels.into_rgba8(), *orientation).into_raw())
            }
        })
    }

    /// The pixels as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
        encoder.write_image(&self.decode()?, self.size.x, self.size.y, ExtendedColorType::Rgba8)?;
        Ok(png)
    }

    /// Parts of the image, each given as a region and the longest side that it is shrunk to fit.
    pub fn decode_parts(&self, parts: &[([u32; 4], u32)]) -> Result<Vec<RgbaImage>, ImageError> {
        // A large image stays in the form that it is stored in, so that it is never held twice.
        let whole: DynamicImage = match &self.data {
            Data::File(file, orientation) => match (self.noting_damage(stored(&file.read()?))?, *orientation) {
                (pixels, Orientation::NoTransforms) => pixels,
                (pixels, orientation) => upright(pixels.into_rgba8(), orientation).into(),
            },
            _ => RgbaImage::from_raw(self.size.x, self.size.y, self.decode()?).unwrap_or_default().into(),
        };
        let part = |&(region @ [x, y, width, height], side): &([u32; 4], u32)| {
            let cropped = (region != [0, 0, self.size.x, self.size.y]).then(|| whole.crop_imm(x, y, width, height));
            let part = cropped.as_ref().unwrap_or(&whole);
            let is_too_large = part.width().max(part.height()) > side && part.width().min(part.height()) > 0;
            if is_too_large { part.thumbnail(side, side).into_rgba8() } else { part.to_rgba8() }
        };
        Ok(parts.iter().map(part).collect())
    }

    fn noting_damage<T>(&self, decoded: Result<T, ImageError>) -> Result<T, ImageError> {
        self.damage.get_or_init(|| decoded.as_ref().err().map(ToString::to_string));
        decoded
    }

    /// Whether it has ever been decoded, so that [`Self::damage`] is known.
    pub fn is_examined(&self) -> bool {
        self.damage.get().is_some()
    }

    /// Decodes it to find any [`Self::damage`], unless that has been done.
    pub fn examine(&self) {
        match &self.data {
            _ if self.is_examined() => {}
            Data::File(FileBytes::InMemory(bytes), _) => _ = self.noting_damage(stored(bytes)),
            _ => _ = self.decode(),
        }
    }

    /// Why it cannot be decoded, if that has been found.
    pub fn damage(&self) -> Option<&str> {
        self.damage.get()?.as_deref()
    }
}

/// A PNG's or a JPEG's pixels as they are stored.
fn stored(bytes: &[u8]) -> Result<DynamicImage, ImageError> {
    // Unlike `ImageReader`, this is not generic, so the decoders are compiled for size with their own library.
    Ok(image::load_from_memory(bytes)?)
}

/// The size of the upright picture, and how it is stored. A camera saves a JPEG as its sensor lay, with a note of that.
fn header(bytes: &[u8]) -> Result<(UVec2, Orientation), ImageError> {
    use Orientation::*;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder()?;
    let orientation = if is_jpeg { decoder.orientation().unwrap_or(NoTransforms) } else { NoTransforms };
    let (width, height) = decoder.dimensions();
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    Ok((if is_on_its_side { UVec2::new(height, width) } else { UVec2::new(width, height) }, orientation))
}

/// `DynamicImage::apply_orientation` would do this, but links its code for ten kinds of pixel into every game.
fn upright(stored: RgbaImage, orientation: Orientation) -> RgbaImage {
    use Orientation::*;
    let mut image = match orientation {
        NoTransforms | FlipHorizontal => stored,
        Rotate90 | Rotate90FlipH => imageops::rotate90(&stored),
        Rotate180 | FlipVertical => imageops::rotate180(&stored),
        Rotate270 | Rotate270FlipH => imageops::rotate270(&stored),
    };
    if matches!(orientation, FlipHorizontal | FlipVertical | Rotate90FlipH | Rotate270FlipH) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    image
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({:?}, {})", self.path, self.size)
    }
}
