//! The frames and tags of an animated image, and the clips that they make.

use std::collections::BTreeMap;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::{Clip, Frame, FrameData, Image, ImageError};

/// Where the frames of an animation lie in one image.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SpriteSheet {
    /// Each frame's `[x, y, width, height]` in the image, and how many milliseconds it shows.
    pub frames: Vec<([u32; 4], u32)>,
    /// Its named runs of frames.
    pub tags: Vec<Tag>,
    /// What else its file has, which Ledge does not use, as the kind of thing and its name.
    #[serde(skip)]
    pub unused: Vec<(&'static str, String)>,
}

/// A named run of frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tag {
    /// The clip's name.
    pub name: String,
    /// Its first and last frame, from 0.
    pub frames: [usize; 2],
    /// Whether it begins with its last frame.
    pub reverse: bool,
    /// Whether it turns round at the end and comes back.
    pub ping_pong: bool,
    /// How often its author meant it to play. 0 is endlessly.
    pub repeat: u32,
}

impl SpriteSheet {
    /// The name of the clip that an image without tags has.
    pub const UNTAGGED: &str = "default";

    /// Lays frames of one size out in a near square, and gives the size of the whole and each frame's region.
    pub fn layout(size: UVec2, count: usize) -> Result<(UVec2, Vec<[u32; 4]>), ImageError> {
        let (most, count) = (Image::MAX_SIDE / size.max(UVec2::ONE), u32::try_from(count).unwrap_or(u32::MAX));
        if size.min_element() == 0 || count == 0 {
            return Err(ImageError::Empty);
        } else if count > most.element_product() {
            return Err(ImageError::TooManyFrames { count, size });
        }
        let columns = ((count - 1).isqrt() + 1).clamp(count.div_ceil(most.y), most.x);
        let region = |index: u32| [index % columns * size.x, index / columns * size.y, size.x, size.y];
        Ok((UVec2::new(columns, count.div_ceil(columns)) * size, (0..count).map(region).collect()))
    }

    /// Checks that the tags name only frames that exist, and not too many.
    pub fn check_tags(&self) -> Result<(), ImageError> {
        const MAX_TAGGED_FRAMES: usize = 100_000;
        let count = self.frames.len();
        let length = |tag: &Tag| tag.frames[1].saturating_sub(tag.frames[0]).min(count) + 1;
        if self.tags.iter().map(length).sum::<usize>() > MAX_TAGGED_FRAMES {
            return Err(ImageError::TooManyTaggedFrames { limit: MAX_TAGGED_FRAMES });
        }
        for tag in &self.tags {
            let [first, last] = tag.frames;
            if first > last || last >= count {
                return Err(ImageError::TagOutOfRange { name: tag.name.clone(), first, last, count });
            }
        }
        Ok(())
    }

    /// A clip for each tag in their order, or one of all the frames if there is no tag. Tags that share a name are
    /// numbered.
    pub fn clips(&self, image: &str) -> Vec<(String, Clip)> {
        let clip = |order: Vec<usize>| {
            let frames = order.into_iter().filter_map(|index| self.frames.get(index)).map(|(region, millis)| {
                let duration = Some(f64::from(*millis).max(1.0) / 1000.0);
                Frame::Detailed(FrameData {
                    image: image.into(),
                    region: Some(*region),
                    duration,
                    ..FrameData::default()
                })
            });
            Clip::Frames(frames.collect())
        };
        if self.tags.is_empty() {
            return vec![(Self::UNTAGGED.into(), clip((0..self.frames.len()).collect()))];
        }
        let mut uses = BTreeMap::new();
        let named = self.tags.iter().map(|tag| {
            let count = *uses.entry(&tag.name).and_modify(|count| *count += 1).or_insert(1);
            (if count == 1 { tag.name.clone() } else { format!("{} ({count})", tag.name) }, clip(tag.order()))
        });
        named.collect()
    }
}

impl Tag {
    /// The frames of one round. On the way back the two ends are left out, so that neither shows twice running.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (self.frames[0]..=self.frames[1]).collect();
        if self.reverse {
            order.reverse();
        }
        if self.ping_pong && order.len() > 2 {
            let back: Vec<usize> = order[1..order.len() - 1].iter().rev().copied().collect();
            order.extend(back);
        }
        order
    }
}
