//! Aseprite's files and exported sheets. Each becomes a prefab with a sprite and its clips.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Error, Result, ensure};
use glam::UVec2;
use image::{RgbaImage, imageops};
use ledge_engine::{
    content::{Image, Reel, Tag},
    project::{DataFile, FileKind},
};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    Cargo, ClipReport,
    pictures::{pixels, to_png},
    source,
    stage::{fields, object},
};

pub(super) fn import_file(file: &Path, bytes: &[u8], cargo: &mut Cargo) -> Result<()> {
    let reel = Image::from_file("", bytes.into())
        .ok()
        .map(|image| image.reel.context("it is not an Aseprite file"))
        .transpose()?;
    let path = cargo.copy_image(file, bytes.into(), None)?.path;
    add_prefab(&path, &reel.unwrap_or_default(), true, cargo);
    Ok(())
}

#[derive(Deserialize)]
struct Sheet {
    frames: Frames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the frames as a list or by name")]
enum Frames {
    Array(Vec<Value>),
    Hash(Map<String, Value>),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as text.
    #[serde(default)]
    repeat: Value,
    data: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies on the canvas.
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

impl Frame {
    /// Its place in the sheet. A packer that turns a frame still gives its upright size.
    fn region(&self) -> [u32; 4] {
        let Area { x, y, w, h } = self.frame;
        if self.rotated { [x, y, h, w] } else { [x, y, w, h] }
    }

    fn canvas(&self) -> UVec2 {
        let Area { w, h, .. } = self.source_size.unwrap_or(self.frame);
        UVec2::new(w, h)
    }

    fn is_whole(&self) -> bool {
        !self.rotated && self.canvas() == UVec2::new(self.frame.w, self.frame.h)
    }
}

impl FrameTag {
    fn tag(&self) -> Tag {
        let repeat = self.repeat.as_u64().or_else(|| self.repeat.as_str()?.parse().ok()).unwrap_or(0) as u32;
        let (reverse, ping_pong) = (self.direction.ends_with("reverse"), self.direction.starts_with("pingpong"));
        Tag { name: self.name.clone(), frames: [self.from, self.to], reverse, ping_pong, repeat }
    }
}

pub(super) fn import_sheet(file: &Path, bytes: &[u8], cargo: &mut Cargo) -> Result<()> {
    let Sheet { frames, meta } = source::from_json(bytes)?;
    let frames = match frames {
        Frames::Array(frames) => frames,
        Frames::Hash(frames) => frames.into_values().collect(),
    };
    let frames =
        (1..).zip(frames).map(|(number, frame)| serde_json::from_value(frame).context(format!("frame {number}")));
    let frames: Vec<Frame> = frames.collect::<Result<_>>()?;
    ensure!(!frames.is_empty(), "it has no frames");
    let user_data = meta.frame_tags.iter().filter_map(|tag| Some(("user data", tag.data.clone()?)));
    let mut reel = Reel {
        frames: frames.iter().map(|frame| (frame.region(), frame.duration.unwrap_or(100))).collect(),
        tags: meta.frame_tags.iter().map(FrameTag::tag).collect(),
        unused: meta.slices.into_iter().map(|slice| ("slices", slice.name)).chain(user_data).collect(),
    };
    reel.tag_fault().map_or(Ok(()), |cause| Err(Error::msg(cause)))?;
    // A sheet that was renamed with its image still has the image's old name inside.
    let twin = || Some(file.with_extension("png")).filter(|twin| twin.is_file());
    let path = match cargo.find_image(file, &meta.image).or_else(twin) {
        Some(image) => add_sheet(&image, &frames, &mut reel, cargo).with_context(|| image.display().to_string())?,
        None if meta.image.is_empty() => cargo.picture(file, &format!("{}.png", source::stem(file)), None)?.path,
        None => cargo.picture(file, &meta.image, None)?.path,
    };
    add_prefab(&path, &reel, false, cargo);
    Ok(())
}

/// Brings in the sheet's image. Trimmed frames are put back on their canvas, so that they do not jump about.
fn add_sheet(file: &Path, frames: &[Frame], reel: &mut Reel, cargo: &mut Cargo) -> Result<String> {
    let bytes = source::read(file)?;
    let image = Image::from_file("the image", bytes.as_slice().into()).map_err(Error::msg)?;
    for (number, frame) in (1..).zip(frames) {
        image
            .region_fault(frame.region())
            .map_or(Ok(()), |cause| Err(Error::msg(format!("frame {number}: {cause}"))))?;
    }
    if frames.iter().all(Frame::is_whole) {
        return Ok(cargo.copy_image(file, bytes, None)?.path);
    }
    let canvas = frames.iter().map(Frame::canvas).fold(UVec2::ZERO, UVec2::max);
    let (size, regions) = Reel::layout(canvas, frames.len()).map_err(Error::msg)?;
    let (packed, mut sheet) = (pixels(&image)?, RgbaImage::new(size.x, size.y));
    for ((frame, region), (old, _)) in frames.iter().zip(regions).zip(&mut reel.frames) {
        let piece = imageops::crop_imm(&packed, old[0], old[1], old[2], old[3]).to_image();
        let piece = if frame.rotated { imageops::rotate270(&piece) } else { piece };
        let (Area { x, y, .. }, mut whole) =
            (frame.sprite_source_size.unwrap_or_default(), RgbaImage::new(canvas.x, canvas.y));
        imageops::replace(&mut whole, &piece, x.into(), y.into());
        imageops::replace(&mut sheet, &whole, region[0].into(), region[1].into());
        *old = region;
    }
    let origin = format!("{} untrimmed", source::relative(cargo.project, file));
    Ok(cargo.add_image(&origin, &source::stem(file), "png", to_png(&sheet)?))
}

/// `is_live` is for an image that holds its own tags, so that the clips need not be written out.
fn add_prefab(image: &str, reel: &Reel, is_live: bool, cargo: &mut Cargo) {
    for (kind, name) in &reel.unused {
        cargo.notes.add(&format!("{kind} not carried over"), format_args!("{name:?}"));
    }
    for tag in reel.tags.iter().filter(|tag| tag.repeat > 0) {
        let cause = "repeat counts not carried over, as a clip loops or plays once by how it is started";
        cargo.notes.add(cause, format_args!("{} ({}×)", tag.name, tag.repeat));
    }
    let (name, clips) = (cargo.record.name.clone(), reel.clips(image));
    for (name, clip) in &clips {
        let millis: f64 =
            (0..clip.count()).filter_map(|frame| clip.duration(frame)).map(|secs| (secs * 1e3).round()).sum();
        cargo.report.clips.push(ClipReport { name: name.clone(), frames: clip.count(), seconds: millis / 1e3 });
    }
    let mut root = object(json!({ "name": name }));
    let region = reel.frames.first().filter(|_| !is_live).map(|(region, _)| region);
    root.add_component("SpriteRenderer", fields(json!({ "sprite": image, "region": region })));
    let first = clips.iter().find(|(name, _)| name.eq_ignore_ascii_case("idle")).or(clips.first());
    let mut animator = json!({ "default_animation": first.map(|(name, _)| name) });
    match is_live {
        true => animator["source"] = image.into(),
        false => animator["animations"] = clips.iter().map(|(name, clip)| (name.clone(), json!(clip))).collect(),
    }
    root.add_component("Animator", fields(animator));
    let mut prefab = DataFile::new(FileKind::Prefab);
    prefab.objects.insert("sprite".into(), Arc::new(root));
    let path = cargo.path_for("prefab", &format!("prefabs/{name}"), "json");
    cargo.data.insert(path.clone(), prefab);
    cargo.report.prefab = Some(path);
}
