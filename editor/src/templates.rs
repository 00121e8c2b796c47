//! New projects, made from the embedded starter kit.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use ledge_engine::project::{DataFile, FileKind, PROJECT_FILE, write_atomically};

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/kit");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/templates");

/// What a new project begins as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    /// A character that runs and jumps, in a small level, with the starter kit
    Platformer,
    /// A character that walks in eight directions, in a small room, with the starter kit
    TopDown,
    /// One scene with nothing in it
    Empty,
}

impl Template {
    fn files(self) -> Vec<(&'static Path, &'static [u8])> {
        let own = TEMPLATES.get_dir(["platformer", "top-down", "empty"][self as usize]);
        let roots = (self != Self::Empty).then_some(&KIT).into_iter().chain(own);
        let mut files = std::collections::BTreeMap::new();
        for root in roots {
            let mut folders = vec![root];
            while let Some(folder) = folders.pop() {
                folders.extend(folder.dirs());
                files.extend(
                    folder
                        .files()
                        .map(|file| (file.path().strip_prefix(root.path()).unwrap_or(file.path()), file.contents())),
                );
            }
        }
        files.into_iter().collect()
    }

    /// Makes a project in a folder, named after it. Nothing that is there already is overwritten.
    pub fn create(self, folder: &Path) -> Result<()> {
        ensure!(!folder.join(PROJECT_FILE).exists(), "{} already holds a project", folder.display());
        let mut files = self.files();
        for (path, _) in &files {
            ensure!(
                !folder.join(path).exists(),
                "{} is in the way; choose an empty folder",
                folder.join(path).display()
            );
        }
        // The project's own file goes last, so that a folder which has one is a whole project.
        files.sort_by_key(|(path, _)| *path == Path::new(PROJECT_FILE));
        for (path, bytes) in files {
            let named = (path == Path::new(PROJECT_FILE)).then(|| named_project(bytes, folder)).transpose()?;
            write_file(&folder.join(path), named.as_ref().map_or(bytes, |text| text.as_bytes()))?;
        }
        Ok(())
    }
}

/// The text of a project's settings, with the name of its folder as the game's.
pub(crate) fn named_project(settings: &[u8], folder: &Path) -> Result<String> {
    let mut project = DataFile::parse(PROJECT_FILE, FileKind::Project, settings)?;
    let name = std::path::absolute(folder)?.file_name().map(|name| name.to_string_lossy().into_owned());
    project.header.extend(name.map(|name| ("name".into(), name.into())));
    Ok(project.to_text(&ledge_engine::Registry::standard()))
}

/// Writes a file whole or not at all. An error names it.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("{} cannot be written", path.display()))
}
