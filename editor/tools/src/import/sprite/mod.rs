//! Aseprite's files and exported sheets. Each becomes a prefab with a sprite and its clips.

mod model;
mod timeline;

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use image::{RgbaImage, imageops};
use ledge_engine::{
    Component,
    components::{Animator, SpriteRenderer},
    content::{Image, SpriteSheet},
    project::{DataFile, FileKind},
};
use serde_json::json;

use super::{
    ClipReport, ImportedFiles,
    pictures::{pixels, to_png},
    scene_builder::{fields, object},
    source,
};
use model::{Area, Frame, SheetJson};
use timeline::Timeline;

pub(super) fn import_file(file: &Path, bytes: &[u8], imported: &mut ImportedFiles) -> Result<()> {
    let sprite_sheet = Image::from_file("", bytes.into())
        .ok()
        .map(|image| image.sprite_sheet.context("it is not an Aseprite file"))
        .transpose()?;
    let path = imported.copy_image(file, bytes.into(), None)?.path;
    add_prefab(&path, &sprite_sheet.unwrap_or_default(), true, imported);
    Ok(())
}

pub(super) fn import_sheet(file: &Path, bytes: &[u8], imported: &mut ImportedFiles) -> Result<()> {
    let SheetJson { frames, meta } = source::from_json(bytes)?;
    let frames =
        (1..).zip(frames.0).map(|(number, (name, frame))| Frame::read(name, frame).context(format!("frame {number}")));
    let frames: Vec<Frame> = frames.collect::<Result<_>>()?;
    ensure!(!frames.is_empty(), "it has no frames");
    let Timeline { steps, tags } = Timeline::of(&frames, &meta, &mut imported.notes);
    let user_data = meta.frame_tags.iter().filter_map(|tag| Some(("user data", tag.data.clone()?)));
    let mut sprite_sheet = SpriteSheet {
        frames: steps.iter().map(|layers| (layers[0].region(), layers[0].duration.unwrap_or(100))).collect(),
        tags,
        unused: meta.slices.iter().map(|slice| ("slices", slice.name.clone())).chain(user_data).collect(),
    };
    sprite_sheet.check_tags()?;
    // A sheet that was renamed with its image still has the image's old name inside.
    let twin = || Some(file.with_extension("png")).filter(|twin| twin.is_file());
    let path = match imported.find_file(file, &meta.image).or_else(twin) {
        Some(image) => {
            add_sheet(&image, &steps, &mut sprite_sheet, imported).with_context(|| image.display().to_string())?
        }
        None if meta.image.is_empty() => imported.picture(file, &format!("{}.png", source::stem(file)), None)?.path,
        None => imported.picture(file, &meta.image, None)?.path,
    };
    add_prefab(&path, &sprite_sheet, false, imported);
    Ok(())
}

/// Brings in the sheet's image. Trimmed frames are put back on their canvas, so that they do not jump about, and layers
/// that were exported apart are laid over each other.
fn add_sheet(
    file: &Path,
    steps: &[Vec<&Frame>],
    sprite_sheet: &mut SpriteSheet,
    imported: &mut ImportedFiles,
) -> Result<String> {
    let bytes = source::read(file)?;
    let image = Image::from_file("the image", bytes.as_slice().into())?;
    for (number, layers) in (1..).zip(steps) {
        if let Some(cause) = layers.iter().find_map(|frame| image.region_fault(frame.region())) {
            bail!("frame {number}: {cause}");
        }
    }
    if steps.iter().all(|layers| matches!(layers[..], [frame] if frame.is_whole())) {
        return Ok(imported.copy_image(file, bytes, None)?.path);
    }
    let canvas = steps.iter().flatten().map(|frame| frame.canvas()).fold(UVec2::ZERO, UVec2::max);
    let (size, regions) = SpriteSheet::layout(canvas, steps.len())?;
    let (packed, mut sheet) = (pixels(&image)?, RgbaImage::new(size.x, size.y));
    for ((layers, region), (old_region, _)) in steps.iter().zip(regions).zip(&mut sprite_sheet.frames) {
        let mut whole = RgbaImage::new(canvas.x, canvas.y);
        for (index, frame) in layers.iter().enumerate() {
            let [left, top, width, height] = frame.region();
            let piece = imageops::crop_imm(&packed, left, top, width, height).to_image();
            let piece = if frame.rotated { imageops::rotate270(&piece) } else { piece };
            let Area { x, y, .. } = frame.sprite_source_size.unwrap_or_default();
            // Blending would round the colours of a translucent first layer.
            let draw = if index == 0 { imageops::replace } else { imageops::overlay };
            draw(&mut whole, &piece, x.into(), y.into());
        }
        imageops::replace(&mut sheet, &whole, region[0].into(), region[1].into());
        *old_region = region;
    }
    let origin = format!("{} untrimmed", source::relative(imported.project, file));
    Ok(imported.add_image(&origin, &source::stem(file), "png", to_png(&sheet)?))
}

/// `is_live` is for an image that holds its own tags, so that the clips need not be written out.
fn add_prefab(image: &str, sprite_sheet: &SpriteSheet, is_live: bool, imported: &mut ImportedFiles) {
    for (kind, name) in &sprite_sheet.unused {
        imported.notes.add(&format!("{kind} not carried over"), format_args!("{name:?}"));
    }
    for tag in sprite_sheet.tags.iter().filter(|tag| tag.repeat > 0) {
        let cause = "repeat counts not carried over, as a clip loops or plays once by how it is started";
        imported.notes.add(cause, format_args!("{} ({}×)", tag.name, tag.repeat));
    }
    let (name, clips) = (imported.record.name.clone(), sprite_sheet.clips(image));
    for (name, clip) in &clips {
        let millis: f64 =
            (0..clip.count()).filter_map(|frame| clip.duration(frame)).map(|secs| (secs * 1e3).round()).sum();
        imported.report.clips.push(ClipReport { name: name.clone(), frames: clip.count(), seconds: millis / 1e3 });
    }
    let mut root = object(json!({ "name": name }));
    let region = sprite_sheet.frames.first().filter(|_| !is_live).map(|(region, _)| region);
    root.add_component(SpriteRenderer::NAME, fields(json!({ "sprite": image, "region": region })));
    let first = clips.iter().find(|(name, _)| name.eq_ignore_ascii_case("idle")).or(clips.first());
    let mut animator = json!({ "default_animation": first.map(|(name, _)| name) });
    match is_live {
        true => animator["source"] = image.into(),
        false => animator["animations"] = clips.iter().map(|(name, clip)| (name.clone(), json!(clip))).collect(),
    }
    root.add_component(Animator::NAME, fields(animator));
    let mut prefab = DataFile::new(FileKind::Prefab);
    prefab.objects.insert("sprite".into(), Arc::new(root));
    let path = imported.path_for("prefab", &format!("prefabs/{name}"), "json");
    imported.data.insert(path.clone(), prefab);
    imported.report.prefab = Some(path);
}
