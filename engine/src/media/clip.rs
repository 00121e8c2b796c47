//! The ways of writing an animation's frames.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Clip {
    /// Its frames, one by one.
    Frames(Vec<Frame>),
    /// Frames of one size that lie side by side in an image.
    Strip(Strip),
}

/// One frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Frame {
    /// A whole image.
    Image(#[schemars(extend("format" = "image"))] String),
    /// A picture with details.
    Detailed(FrameData),
}

/// A frame with details.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FrameData {
    /// The image.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// The part of the image, as x, y, width and height.
    #[schemars(extend("unit" = "px"))]
    pub region: Option<[u32; 4]>,
    /// How long it shows, if not the animator's `frame_duration`.
    #[schemars(range(min = 0.001), extend("unit" = "s"))]
    pub duration: Option<f64>,
    /// An event to emit when the frame comes up.
    pub event: String,
    /// A collider that is on only during the frames that name it: its key on this object, or a child's name.
    pub collider: String,
}

/// Frames of one size in a row of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Strip {
    /// The sheet.
    #[schemars(extend("format" = "image"))]
    pub image: String,
    /// The size of a frame.
    #[schemars(inner(range(min = 1, max = 8192)), extend("unit" = "px"))]
    pub size: [u32; 2],
    /// The column of the first frame, from 0.
    #[schemars(range(max = 8192))]
    pub column: u32,
    /// The row of the frames, from 0.
    #[schemars(range(max = 8192))]
    pub row: u32,
    /// The number of frames.
    #[schemars(range(min = 1, max = 8192))]
    pub count: u32,
    /// How long each shows, if not the animator's `frame_duration`.
    #[schemars(range(min = 0.001), extend("unit" = "s"))]
    pub duration: Option<f64>,
}

impl Default for Strip {
    fn default() -> Self {
        Self { image: String::new(), size: [16, 16], column: 0, row: 0, count: 1, duration: None }
    }
}

impl Clip {
    /// The number of frames.
    pub fn count(&self) -> usize {
        match self {
            Self::Frames(frames) => frames.len(),
            Self::Strip(strip) => strip.count as usize,
        }
    }

    /// A frame's image and the part of it.
    pub fn picture(&self, frame: usize) -> Option<(&str, Option<[u32; 4]>)> {
        Some(match self {
            Self::Frames(frames) => match frames.get(frame)? {
                Frame::Image(image) => (image, None),
                Frame::Detailed(frame) => (&frame.image, frame.region),
            },
            Self::Strip(Strip { image, size: [width, height], column, row, .. }) => {
                (image, Some([(column + frame as u32) * width, row * height, *width, *height]))
            }
        })
    }

    /// A frame's details, if it has any.
    pub fn details(&self, frame: usize) -> Option<&FrameData> {
        let Self::Frames(frames) = self else { return None };
        if let Frame::Detailed(details) = frames.get(frame)? { Some(details) } else { None }
    }

    /// A frame's own duration.
    pub fn duration(&self, frame: usize) -> Option<f64> {
        if let Self::Strip(strip) = self { strip.duration } else { self.details(frame)?.duration }
    }
}
