//! Images, sounds and clips, as they are read from their files. Nothing here needs a GPU or a sound card.

mod aseprite;
mod clip;
mod error;
mod image;
mod reel;
mod sound;

pub use clip::{Clip, Frame, FrameData, Strip};
pub use error::{AsepriteError, ImageError};
pub use image::Image;
pub use reel::{Reel, Tag};
pub use sound::{Encoded, Sound, SoundError, Wav};
