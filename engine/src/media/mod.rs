//! Images, sounds and clips, as they are read from their files. Nothing here needs a GPU or a sound card.

mod aseprite;
mod clip;
mod error;
mod image;
mod sound;
mod sprite_sheet;

pub use clip::{Clip, Frame, FrameData, Strip};
pub use error::{AsepriteError, ImageError};
pub use image::Image;
pub(crate) use image::ImageHeader;
pub use sound::{Encoded, Encoding, Sound, SoundError};
pub use sprite_sheet::{SpriteSheet, Tag};
