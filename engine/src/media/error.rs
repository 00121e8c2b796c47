//! Why an image cannot be read. The messages follow the file's name.

use glam::UVec2;

use super::Image;
use crate::pack::PackError;

/// An image file cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum ImageError {
    #[error("it is {}×{} px, and a side can be at most {}", .0.x, .0.y, Image::MAX_SIDE)]
    TooLarge(UVec2),
    #[error("it has no pixels")]
    Empty,
    #[error("its {count} frames of {}×{} px do not fit in an image of {side}×{side} px", .size.x, .size.y, side = Image::MAX_SIDE)]
    TooManyFrames { count: u32, size: UVec2 },
    #[error("its tags hold more than {limit} frames in all")]
    TooManyTaggedFrames { limit: usize },
    #[error("the tag {name:?} runs from frame {first} to {last}, counted from 0, but there are {count} frames")]
    TagOutOfRange { name: String, first: usize, last: usize, count: usize },
    #[error(transparent)]
    Aseprite(#[from] AsepriteError),
    #[error(transparent)]
    Decoding(#[from] image::ImageError),
    #[error(transparent)]
    Reading(#[from] std::io::Error),
    #[error(transparent)]
    Pack(#[from] PackError),
}

/// An Aseprite file is damaged, or beyond the limits.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum AsepriteError {
    #[error("it is not an Aseprite file")]
    WrongFormat,
    #[error("the file is cut short")]
    Truncated,
    #[error("expected 8, 16 or 32 bits to a pixel, found {0}")]
    UnknownDepth(u16),
    #[error("frame {number}: {cause}")]
    InFrame { number: usize, cause: Box<Self> },
    #[error("it does not begin as a frame does")]
    BadFrameHeader,
    #[error("the layer {name:?} is inside more than {limit} groups")]
    NestedTooDeeply { name: String, limit: u16 },
    #[error("a cel is on layer {number}, but there are {count}")]
    MissingLayer { number: usize, count: usize },
    #[error("a cel is linked to a later frame")]
    LinkToLaterFrame,
    #[error("a cel is of a kind that Ledge does not know")]
    UnknownCelKind,
    #[error("a cel is {}×{} px, and a side can be at most {}", .0.x, .0.y, Image::MAX_SIDE)]
    CelTooLarge(UVec2),
    #[error("a tileset is larger than an image can be")]
    TilesetTooLarge,
    #[error("its cels hold more than {limit} pixels in all")]
    TooManyPixels { limit: u64 },
    #[error("its pixels cannot be decompressed: {0}")]
    Decompression(std::io::Error),
    #[error("its pixels inflate beyond their declared size")]
    ExtraPixels,
    #[error("some of its pixels are missing")]
    MissingPixels,
}

impl AsepriteError {
    /// The same error, said of a frame. Frames are numbered from 1.
    pub(super) fn in_frame(self, number: usize) -> Self {
        Self::InFrame { number, cause: Box::new(self) }
    }
}
