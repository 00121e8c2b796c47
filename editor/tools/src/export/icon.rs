//! A game's icon, in the square sizes that systems ask for.

use image::{
    Rgba, Rgba32FImage, RgbaImage,
    buffer::ConvertBuffer,
    imageops::{self, FilterType},
};
use ledge_engine::{Content, settings::Art};

/// For a game that has none: a figure on a ledge.
const DEFAULT_PICTURE: [&[u8; 16]; 16] = [
    b"  ............  ",
    b" .............. ",
    b"............**..",
    b"............**..",
    b".....oooo.......",
    b".....o#o#.......",
    b".....oooo.......",
    b".....oooo.......",
    b".....o..o.......",
    b"===========.....",
    b"===========.....",
    b"##########......",
    b"########........",
    b"#######.........",
    b" #####......... ",
    b"  ####........  ",
];

pub struct Icon {
    picture: RgbaImage,
    is_pixel_art: bool,
}

impl Icon {
    /// The project's `window.icon`, or the default one.
    pub fn of(content: &Content) -> Self {
        let project = &content.project;
        let Some(picture) = own_picture(content) else {
            return Self { picture: default_picture(), is_pixel_art: true };
        };
        let settings = project.images.iter().find(|settings| settings.image == project.window.icon);
        let art = settings.and_then(|settings| settings.art).unwrap_or(project.art);
        Self { picture, is_pixel_art: art == Art::Pixel }
    }

    /// The icon in the middle of a clear square, in its own proportions.
    pub fn at_size(&self, side: u32) -> RgbaImage {
        let (width, height) = self.picture.dimensions();
        let longest = width.max(height);
        let scaled_to = |length: u32| [width, height].map(|own| (own * length / longest).max(1));
        let scaled = if self.is_pixel_art && longest <= side {
            // A whole multiple keeps every pixel the same size, unless that leaves the icon much too small.
            let whole = side / longest * longest;
            enlarged(&self.picture, scaled_to(if whole * 3 >= side * 2 { whole } else { side }))
        } else {
            resampled(&self.picture, scaled_to(side))
        };
        let mut square = RgbaImage::new(side, side);
        let [left, top] = [scaled.width(), scaled.height()].map(|length| i64::from(side - length) / 2);
        imageops::replace(&mut square, &scaled, left, top);
        square
    }
}

/// The project's `window.icon`, if it has one.
pub fn own_picture(content: &Content) -> Option<RgbaImage> {
    let image = content.assets.image(&content.project.window.icon)?;
    RgbaImage::from_raw(image.size.x, image.size.y, image.decode().ok()?)
}

fn default_picture() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        Rgba(match DEFAULT_PICTURE[y as usize][x as usize] {
            b'.' => [0x6c, 0xb8, 0xe6, 0xff],
            b'*' => [0xff, 0xe0, 0x66, 0xff],
            b'o' => [0xf0, 0x6a, 0x3c, 0xff],
            b'=' => [0x5c, 0xb8, 0x4a, 0xff],
            b'#' => [0x4a, 0x36, 0x38, 0xff],
            _ => [0; 4],
        })
    })
}

fn enlarged(picture: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| picture[(x * picture.width() / width, y * picture.height() / height)])
}

/// Filters with premultiplied alpha, so that the colour of clear pixels leaves no fringe.
fn resampled(picture: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    let mut premultiplied: Rgba32FImage = picture.convert();
    for Rgba([red, green, blue, alpha]) in premultiplied.pixels_mut() {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel * *alpha);
    }
    let mut scaled = imageops::resize(&premultiplied, width, height, FilterType::CatmullRom);
    for Rgba([red, green, blue, alpha]) in scaled.pixels_mut().filter(|pixel| pixel[3] > 0.0) {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| channel / *alpha);
    }
    scaled.convert()
}
