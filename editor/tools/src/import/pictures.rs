//! Copies images into the project.

use std::{fs, io::Cursor, path::Path};

use anyhow::{Context, Result, bail};
use glam::UVec2;
use image::RgbaImage;
use ledge_engine::{
    content::{Image, asset_kind},
    schema::Link,
};
use xxhash_rust::xxh3::xxh3_64;

use super::{ImportedFiles, check_name, source};

/// An image in the project.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub path: String,
    /// Unknown if the image is missing.
    pub size: Option<UVec2>,
}

pub(super) fn to_png(image: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    image.write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png)?;
    Ok(png)
}

pub(super) fn pixels(image: &Image) -> Result<RgbaImage> {
    let pixels = image.decode()?;
    RgbaImage::from_raw(image.size.x, image.size.y, pixels).context("its size is not the one that it declares")
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

impl ImportedFiles<'_> {
    /// The image that `file` names by `reference`. Pixels of the colour `key` become clear.
    pub fn picture(&mut self, file: &Path, reference: &str, key: Option<[u8; 3]>) -> Result<Picture> {
        let named = source::beside(file, reference);
        if let Some(known) = self.pictures.get(&(named.clone(), key)) {
            return Ok(known.clone());
        }
        let picture = match self.find_file(file, reference).map(|found| (source::read(&found), found)) {
            Some((Ok(bytes), found)) => self.copy_image(&found, bytes, key).with_context(|| reference.to_owned())?,
            _ => self.placeholder(&named, "missing images, for which a placeholder is drawn", reference),
        };
        self.pictures.insert((named, key), picture.clone());
        Ok(picture)
    }

    /// Where a file is that `file` names. Files are often moved together without their paths being brought up to date.
    pub fn find_file(&mut self, file: &Path, reference: &str) -> Option<std::path::PathBuf> {
        let named = source::beside(file, reference);
        if named.is_file() {
            return Some(named);
        }
        let near = file.with_file_name(named.file_name()?);
        near.is_file()
            .then(|| self.notes.add("files found beside the one that names them, and not where it says", reference))?;
        Some(near)
    }

    /// A path with nothing at it, so that the engine draws its placeholder until an image is put there.
    pub fn placeholder(&mut self, named: &Path, cause: &str, shown: &str) -> Picture {
        let extension = usable_extension(named).unwrap_or("png".into());
        let key = format!("image {}", source::relative(self.project, named));
        let path = self.path_for(&key, &format!("assets/{}", source::stem(named)), &extension);
        self.notes.add(cause, format_args!("{shown} (as {path})"));
        Picture { path, size: None }
    }

    /// Brings in the image that was read from `file`. One that is in the project already is used where it is.
    pub fn copy_image(&mut self, file: &Path, bytes: Vec<u8>, key: Option<[u8; 3]>) -> Result<Picture> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let image = match Image::from_file(&name, bytes.as_slice().into()) {
            Ok(image) => image,
            Err(cause) if usable_extension(file).is_some() => bail!(cause),
            Err(_) => {
                let cause = "images that are not PNG, JPEG or Aseprite, for which a placeholder is drawn";
                return Ok(self.placeholder(file, cause, &name));
            }
        };
        // Decoding now names a damaged image, and not only when it is first drawn.
        let mut pixels = pixels(&image)?;
        let (place, stem) = (source::relative(self.project, file), source::stem(file));
        let is_inside = place.split('/').all(|part| check_name(part).is_ok()) && !place.starts_with("target/");
        let path = match (key, usable_extension(file)) {
            (None, Some(_)) if is_inside => place,
            (None, Some(extension)) => self.add_image(&place, &stem, &extension, bytes),
            _ => {
                pixels
                    .pixels_mut()
                    .filter(|pixel| key.is_some_and(|key| pixel.0[..3] == key))
                    .for_each(|pixel| pixel[3] = 0);
                self.add_image(&format!("{place} without {key:?}"), &stem, "png", to_png(&pixels)?)
            }
        };
        let [.., width, height] = image.whole();
        Ok(Picture { path, size: Some(UVec2::new(width, height)) })
    }

    /// Adds an image that comes from `origin`, and gives its path. It never replaces a different image.
    pub fn add_image(&mut self, origin: &str, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let (key, new_hash, project) = (format!("image {origin}"), hash(&bytes), self.project);
        let old_hash = self.record.hashes.insert(key.clone(), new_hash.clone());
        if let Some(path) = self.record.paths.get(&key).cloned() {
            let there = fs::read(project.join(&path)).ok().map(|bytes| hash(&bytes));
            if there.as_ref().is_none_or(|there| *there == new_hash) || there == old_hash {
                self.images.insert(path.clone(), bytes);
                return path;
            } else if old_hash == Some(new_hash) {
                return path;
            }
            self.notes.add("images that were changed in the project too, and are kept beside the new ones", path);
        }
        // Sharing with an equal image from elsewhere would let a change to the one replace the other.
        let others = self.other_records.iter().flat_map(|record| &record.paths);
        let foreign: Vec<String> = others.filter(|(other, _)| **other != key).map(|(_, path)| path.clone()).collect();
        let is_shared =
            self.other_records.iter().filter_map(|record| record.paths.get(&key)).cloned().collect::<Vec<_>>();
        let path = self.new_path(&key, &format!("assets/{stem}"), extension, |imported, path| {
            match fs::read(project.join(path)) {
                Ok(there) => there == bytes && is_shared.iter().any(|shared| shared == path),
                Err(_) => imported.is_free(path) && foreign.iter().all(|other| other != path),
            }
        });
        self.images.insert(path.clone(), bytes);
        path
    }
}

/// The file's extension, if the engine loads such files as images.
fn usable_extension(file: &Path) -> Option<String> {
    let extension = file.extension()?.to_str()?.to_lowercase();
    (asset_kind(&format!(".{extension}")) == Some(Link::Image)).then_some(extension)
}
