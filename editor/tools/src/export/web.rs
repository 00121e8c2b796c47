//! A page, a runtime and the pack: plain files, which name each other by relative paths.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::Cursor,
    path::Path,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ImageFormat, RgbaImage};
use ledge_engine::{Content, pack::Part};

use super::{
    ExportError, Runtime, Site,
    archive::{self, Entry},
    packing::WebPack,
};
use crate::disk::write_file;

pub const PAGE: &str = "index.html";
pub const PROGRAM: &str = "runtime_bg.wasm";
const PACK: &str = "game.pack";

pub fn site(mut runtime: Runtime, content: &Content, (packed, later_parts): WebPack) -> Result<Site, ExportError> {
    // The notices get a file of their own, and blanks cost nothing in a compressed download.
    if let Some(at) = memchr::memmem::find(&runtime.program, &runtime.notices) {
        runtime.program[at..at + runtime.notices.len()].fill(b' ');
    }
    let read = |name: &str| {
        let path = runtime.path.join(name);
        fs::read_to_string(&path).map_err(|cause| ExportError::UnreadableWebFile { file: path, cause })
    };
    let loader = read("loader.js")?;
    let mut version = DefaultHasher::new();
    loader.hash(&mut version);
    // The title goes in last, so that nothing in it is taken for a placeholder.
    let page = read(PAGE)?
        .replace("{{bytes}}", &(runtime.program.len() + packed.len()).to_string())
        .replace("{{version}}", &format!("{:x}", version.finish()))
        .replace("{{icon}}", &BASE64_STANDARD.encode(icon(content)?))
        .replace("{{title}}", &quick_xml::escape::escape(content.project.title()));
    let files = [
        (PAGE, page.into()),
        ("loader.js", loader.into()),
        ("runtime.js", read("runtime.js")?.into()),
        ("licences.txt", runtime.notices),
        (PROGRAM, runtime.program),
        (PACK, packed),
    ];
    Ok(files.into_iter().map(|(name, bytes)| (name.into(), bytes)).chain(later_parts).collect())
}

/// The project's icon as a PNG file, or one clear pixel.
fn icon(content: &Content) -> Result<Vec<u8>, ExportError> {
    let own = super::icon::own_picture(content);
    let mut png = Cursor::new(Vec::new());
    own.unwrap_or_else(|| RgbaImage::new(1, 1)).write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// The files as they go into a zip.
pub fn entries(site: &Site) -> Vec<Entry> {
    site.iter().map(|(name, bytes)| Entry::file(name, bytes.clone())).collect()
}

/// Writes a folder, or a zip with the page at its top, and gives its size.
pub fn write(site: &Site, out: &Path) -> Result<usize, ExportError> {
    if archive::is_zip(out) {
        return archive::write(out, &entries(site));
    }
    for path in site.keys().map(|name| out.join(name)) {
        let is_free = !path.exists() || out.join(PACK).is_file();
        if !is_free {
            return Err(ExportError::WebFileInTheWay(path));
        }
    }
    site.iter().try_for_each(|(name, bytes)| write_file(&out.join(name), bytes))?;
    for old in fs::read_dir(out)?.flatten() {
        if old.file_name().to_str().is_some_and(|name| Part::is_file_name(name) && !site.contains_key(name)) {
            fs::remove_file(old.path())?;
        }
    }
    Ok(site.values().map(Vec::len).sum())
}
