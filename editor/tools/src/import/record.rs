//! What a project remembers of an import, so that the same file can be imported again.
//!
//! Each import has a folder in `imports/`: `import.json`, and a copy of each scene, tileset and prefab as it was
//! made. Comparing with those copies tells what was changed in Ledge from what was changed in the other tool.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use ledge_engine::project::{NameError, check_name};
use serde::{Deserialize, Serialize};

use super::{Options, source};

const FOLDER: &str = "imports";
const FILE: &str = "import.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    /// Its folder in the project.
    #[serde(skip)]
    pub folder: String,
    /// The imported file, from the project's folder.
    pub source: String,
    /// The hash of that file, by which it is known again in another folder.
    pub source_hash: String,
    /// What the import was called.
    pub name: String,
    pub options: Options,
    /// The path in the project of each item in the source.
    pub paths: BTreeMap<String, String>,
    /// The hash of each image as it was copied, to tell whether it has been painted on since.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hashes: BTreeMap<String, String>,
    /// Where each sheet of each tileset came from. Cells name sheets by number, so a sheet must keep its place.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sheets: BTreeMap<String, Vec<String>>,
    /// The numbers on a CSV map's placeholder tiles, in the order of their sheet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<u32>,
    /// Where each of the source's worlds lies among the project's rooms.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub worlds: BTreeMap<String, [f64; 2]>,
}

impl Record {
    /// The records of a project's imports.
    pub fn all(project: &Path) -> Result<Vec<Self>> {
        let entries = fs::read_dir(project.join(FOLDER)).into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries.map(|entry| format!("{FOLDER}/{}", entry.file_name().display())).collect();
        folders.retain(|folder| project.join(folder).join(FILE).is_file());
        folders.sort();
        let read = |folder: String| {
            let path = project.join(&folder).join(FILE);
            let record = Self::parse(&source::read(&path)?).with_context(|| path.display().to_string())?;
            Ok(Self { folder, ..record })
        };
        folders.into_iter().map(read).collect()
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let record: Self = source::from_json(bytes)?;
        ledge_engine::project::json::refuse_duplicate_keys(FILE, source::text(bytes)?)?;
        // A name that only Windows refuses still stays inside the project, and an earlier import may have given it.
        let is_inside = |name: &str| matches!(check_name(name), Ok(()) | Err(NameError::Device(_) | NameError::End(_)));
        ensure!(is_inside(&record.name), "{:?} cannot be a file's name", record.name);
        for path in record.paths.values() {
            ensure!(path.split('/').all(is_inside), "{path:?} is not a path in the project");
        }
        Ok(record)
    }

    /// Takes the record of an earlier import of `file` out of `records`, or begins a new one.
    pub fn take(records: &mut Vec<Self>, file: &Path, project: &Path, name: Option<&str>) -> Self {
        let (path, stem) = (source::relative(project, file), source::stem(file));
        let wanted = name.unwrap_or(&stem);
        let source_hash = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&fs::read(file).unwrap_or_default()));
        // The name alone would take an unrelated map.tmx for the old one, and write over what came from that.
        let has_moved = |record: &Self| record.source_hash == source_hash && !project.join(&record.source).exists();
        let found = records.iter().position(|record| record.source == path && record.name == wanted);
        let found = found.or_else(|| records.iter().position(|record| record.source == path && name.is_none()));
        let record =
            match found.or_else(|| records.iter().position(|record| record.name == wanted && has_moved(record))) {
                Some(index) => records.remove(index).moved_to(path),
                None => {
                    let is_free = |folder: &String| {
                        !project.join(folder).exists()
                            && records.iter().all(|other| other.folder.to_lowercase() != folder.to_lowercase())
                    };
                    let folder = numbered(&format!("{FOLDER}/{wanted}")).find(is_free);
                    Self { folder: folder.unwrap_or_default(), source: path, name: wanted.into(), ..Self::default() }
                }
            };
        Self { source_hash, ..record }
    }

    /// The same for a source that is now at another path, with the images beside it.
    fn moved_to(self, source: String) -> Self {
        let [old, new] =
            [&self.source, &source].map(|path| format!("image {}/", path.rsplit_once('/').unwrap_or_default().0));
        let moved = |keyed: BTreeMap<String, String>| {
            keyed.into_iter().map(|(key, value)| (key.replacen(&old, &new, 1), value)).collect()
        };
        Self { paths: moved(self.paths), hashes: moved(self.hashes), source, ..self }
    }

    /// The path of the copy of one of its files.
    pub fn copy_of(&self, path: &str) -> String {
        format!("{}/{path}", self.folder)
    }

    /// Its own path and text.
    pub fn file(&self) -> Result<(String, Vec<u8>)> {
        Ok((self.copy_of(FILE), (serde_json::to_string_pretty(self)? + "\n").into()))
    }
}

/// `name`, `name-2`, `name-3` and so on.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { name.into() } else { format!("{name}-{number}") })
}
