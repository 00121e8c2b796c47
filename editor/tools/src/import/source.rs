//! Finding and reading the files of other tools.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ledge_engine::project::json;
use serde::{Deserialize, de::DeserializeOwned, de::IgnoredAny};

/// The extensions of the files that can be imported.
pub const EXTENSIONS: [&str; 10] = ["tmx", "tmj", "xml", "json", "ldtk", "aseprite", "ase", "csv", "tsv", "txt"];

/// What a file to import is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// Aseprite's own file.
    Aseprite,
    /// The JSON that Aseprite exports beside a sheet.
    SpriteSheet,
    /// A table of tile numbers.
    Csv,
}

/// The keys that tell the JSON formats apart.
#[derive(Deserialize)]
struct FormatKeys {
    tilewidth: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    frames: Option<IgnoredAny>,
}

impl Format {
    /// The format of a file, by its extension and for JSON by its content.
    pub fn of(file: &Path, bytes: &[u8]) -> Result<Self> {
        Ok(match file.extension().unwrap_or_default().to_ascii_lowercase().to_str().unwrap_or_default() {
            "tmx" | "tmj" | "xml" => Self::Tiled,
            "ldtk" => Self::Ldtk,
            "aseprite" | "ase" => Self::Aseprite,
            "csv" | "tsv" | "txt" => Self::Csv,
            "json" => match from_json(bytes)? {
                FormatKeys { tilewidth: Some(_), .. } => Self::Tiled,
                FormatKeys { defs: Some(_), .. } => Self::Ldtk,
                FormatKeys { frames: Some(_), .. } => Self::SpriteSheet,
                _ => bail!("this JSON is not a Tiled map, an LDtk project or an Aseprite sheet"),
            },
            "tsx" | "tsj" | "tx" | "tj" => bail!("this is a part of a Tiled map; import a map that uses it"),
            "world" => bail!("this is a Tiled world; import its maps one by one"),
            "ldtkl" => bail!("this is one level of an LDtk project; import the .ldtk file"),
            _ => bail!(
                "expected a Tiled map (.tmx, .tmj), an LDtk project (.ldtk), an Aseprite file (.aseprite, .ase) or \
                 its exported .json, or a .csv map"
            ),
        })
    }
}

/// A file's bytes. An error names it.
pub(super) fn read(file: &Path) -> Result<Vec<u8>> {
    let fault = || format!("{} cannot be read", file.display());
    // A map can name any path, and reading a device or a pipe would never end.
    ensure!(fs::metadata(file).with_context(fault)?.is_file(), "{} is not a file", file.display());
    fs::read(file).with_context(fault)
}

pub(super) fn text(bytes: &[u8]) -> Result<&str> {
    json::text("", bytes).map_err(|problem| anyhow!(problem.message().text))
}

pub(super) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_str(text(bytes)?).map_err(|error| match error.is_eof() {
        true => anyhow!("the file is cut short at line {}", error.line()),
        false => error.into(),
    })
}

/// The file that `file` means by `reference`, which may have been written on Windows.
pub(super) fn beside(file: &Path, reference: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(reference.replace('\\', "/"))
}

/// The one absolute path of a file, whether it exists yet or not.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing =
        path.ancestors().find_map(|start| Some((dunce::canonicalize(start).ok()?, path.strip_prefix(start).ok()?)));
    existing.map_or_else(|| path.clone(), |(start, rest)| start.components().chain(rest.components()).collect())
}

/// The way from a folder to a file, with `/` on every system, so that it holds wherever the two are moved together.
pub(super) fn relative(folder: &Path, file: &Path) -> String {
    let (folder, file) = (resolved(folder), resolved(file));
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    }
    let parts = folder.components().skip(shared).map(|_| Component::ParentDir).chain(file.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(super) fn stem(file: &Path) -> String {
    super::usable_name(&file.file_stem().unwrap_or_default().to_string_lossy())
}
