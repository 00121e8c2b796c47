//! The JSON that Aseprite exports beside a sheet.

use std::fmt;

use anyhow::{Result, ensure};
use glam::UVec2;
use ledge_engine::content::Tag;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

#[derive(Deserialize)]
pub struct SheetJson {
    pub frames: Frames,
    #[serde(default)]
    pub meta: Meta,
}

/// Each frame with its name, in the order of the file.
pub struct Frames(pub Vec<(String, Value)>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    pub image: String,
    pub frame_tags: Vec<FrameTag>,
    pub layers: Vec<Layer>,
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    pub name: String,
    pub blend_mode: Option<String>,
}

#[derive(Deserialize)]
pub struct Slice {
    pub name: String,
}

#[derive(Deserialize)]
pub struct FrameTag {
    pub name: String,
    /// Its first and last frame. With "Ignore Empty", a tag of empty frames ends before it begins, even at −1.
    pub from: i32,
    pub to: i32,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as text.
    #[serde(default)]
    repeat: Value,
    pub data: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(skip)]
    pub name: String,
    frame: Area,
    #[serde(default)]
    pub rotated: bool,
    /// Where a trimmed frame lies on the canvas.
    pub sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    pub duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    w: u32,
    h: u32,
}

impl Frame {
    /// Reads a frame, without its "Inner Padding". That shows only in the frame being larger than its picture.
    pub fn read(name: String, written: Value) -> Result<Self> {
        let mut frame = Self { name, ..serde_json::from_value(written)? };
        let Area { x, y, w, h } = frame.frame;
        if let Some(picture) = frame.sprite_source_size.filter(|picture| picture.w > 0 && picture.h > 0) {
            let padding = w.saturating_sub(picture.w) / 2;
            ensure!(
                [w - 2 * padding, h.wrapping_sub(2 * padding)] == [picture.w, picture.h],
                "it is {w}×{h} px in the sheet and {}×{} px in the sprite, which no padding explains; export it unscaled",
                picture.w,
                picture.h
            );
            frame.frame = Area { x: x.saturating_add(padding), y: y.saturating_add(padding), ..picture };
        }
        Ok(frame)
    }

    /// Its place in the sheet. A packer that turns a frame still gives its upright size.
    pub fn region(&self) -> [u32; 4] {
        let Area { x, y, w, h } = self.frame;
        if self.rotated { [x, y, h, w] } else { [x, y, w, h] }
    }

    pub fn canvas(&self) -> UVec2 {
        let Area { w, h, .. } = self.source_size.unwrap_or(self.frame);
        UVec2::new(w, h)
    }

    pub fn is_whole(&self) -> bool {
        !self.rotated && self.canvas() == UVec2::new(self.frame.w, self.frame.h)
    }
}

impl FrameTag {
    /// The tag, over these frames of the sheet.
    pub fn over(&self, frames: [usize; 2]) -> Tag {
        let repeat = self.repeat.as_u64().or_else(|| self.repeat.as_str()?.parse().ok()).unwrap_or(0) as u32;
        let (reverse, ping_pong) = (self.direction.ends_with("reverse"), self.direction.starts_with("pingpong"));
        Tag { name: self.name.clone(), frames, reverse, ping_pong, repeat }
    }
}

/// A map would keep only the last of the frames that share a name, as all do under an "Item Filename" of `{tag}`.
impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrMap;
        impl<'de> Visitor<'de> for ListOrMap {
            type Value = Frames;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("the frames as a list or by name")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Frames, A::Error> {
                let mut frames = Vec::new();
                while let Some(frame) = items.next_element::<Value>()? {
                    frames.push((frame["filename"].as_str().unwrap_or_default().into(), frame));
                }
                Ok(Frames(frames))
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Frames, A::Error> {
                std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Frames)
            }
        }
        deserializer.deserialize_any(ListOrMap)
    }
}
