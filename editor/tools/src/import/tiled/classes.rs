//! The custom classes of a Tiled project. A map holds only the members that differ from their class's defaults.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::Value;

use crate::import::{report::Warnings, source};

/// A `.tiled-project` file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    property_types: Vec<PropertyType>,
    /// Where projects before 1.9 have the defaults of objects.
    object_types_file: String,
}

/// A class or an enum.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PropertyType {
    name: String,
    members: Vec<Value>,
}

/// The members of each class, which are written as properties are, by the class's name.
#[derive(Default)]
pub struct Classes(BTreeMap<String, Vec<Value>>);

impl Classes {
    /// The classes of the nearest project that a map is in. A map does not say which that is.
    pub fn for_map(map: &Path, notes: &mut Warnings) -> Self {
        let map = source::resolved(map);
        for folder in map.ancestors().skip(1) {
            let mut found = Vec::new();
            for path in project_files(folder) {
                match source::read(&path).and_then(|bytes| source::from_json::<Project>(&bytes)) {
                    Ok(project) if project.holds(&path, &map) => found.push((path, project)),
                    Ok(_) => {}
                    Err(error) => {
                        let cause = "Tiled projects that cannot be read, so the defaults of their classes are missing";
                        notes.add(cause, format_args!("{} ({error:#})", path.display()));
                    }
                }
            }
            let mut found = found.into_iter();
            if let Some((path, project)) = found.next() {
                for (other, _) in found {
                    notes.add(&format!("Tiled projects passed over for {}", path.display()), other.display());
                }
                if !project.object_types_file.is_empty() {
                    let cause = "object types not carried over; save the project with Tiled 1.9 or later";
                    notes.add(cause, &project.object_types_file);
                }
                return Self(project.property_types.into_iter().map(|class| (class.name, class.members)).collect());
            }
        }
        Self::default()
    }

    pub fn members(&self, class: &str) -> Option<&[Value]> {
        self.0.get(class).map(Vec::as_slice)
    }
}

impl Project {
    /// Whether a map is beside this project, which is at `path`, or in one of its folders.
    fn holds(&self, path: &Path, map: &Path) -> bool {
        let mut folders = self.folders.iter().map(|folder| source::resolved(&source::beside(path, folder)));
        path.parent() == map.parent() || folders.any(|folder| map.starts_with(folder))
    }
}

fn project_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == "tiled-project")).collect();
    paths.sort();
    paths
}
