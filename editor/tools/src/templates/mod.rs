//! New projects, made from the embedded starter kit.

mod error;

pub use error::TemplateError;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use ledge_engine::project::{DataFile, FileKind, PROJECT_FILE, check_name};

use crate::disk::write_file;

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/kit");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/templates");
static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../projects");
static SAMPLE_PICTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/samples");

/// Each sample's folder and what it teaches, in the order in which they are offered. Its picture is
/// `assets/samples/FOLDER.png`, of 400×224 pixels.
const BLURBS: &[(&str, &str)] = &[
    ("rainbell", "A metroidvania: joined rooms, two abilities, a map, a shop, a boss and save slots"),
    ("tindertail", "A whole platformer: a tuned jump and dash, lifts, checkpoints and six levels"),
    ("mothlode", "A co-op shooter: caves made by a script, hundreds of enemies, walls that break"),
    ("wickwood", "A whole top-down adventure: a sword, puzzles, signs to read and a translation"),
    ("first-steps", "One small level, to learn painting, placing and playing in"),
    ("playground", "Every movement feature, with a room for each to try and copy"),
];

/// Where new projects go unless the user says otherwise.
pub fn usual_projects_folder() -> PathBuf {
    std::env::home_dir().unwrap_or_default().join("Ledge")
}

/// The first of `name`, `name 2` and so on that a folder does not hold yet.
pub fn unused_folder(parent: &Path, name: &str) -> PathBuf {
    let mut folders =
        (1..).map(|number| parent.join(if number == 1 { name.into() } else { format!("{name} {number}") }));
    folders.find(|folder| !folder.exists()).unwrap_or_default()
}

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
    /// Makes a project in a folder, named after it. Nothing that is there already is overwritten.
    pub fn create(self, folder: &Path) -> Result<(), TemplateError> {
        let own = TEMPLATES.get_dir(["platformer", "top-down", "empty"][self as usize]);
        unpack((self != Self::Empty).then_some(&KIT).into_iter().chain(own), folder)
    }
}

/// One of the sample games.
#[derive(Clone, Copy, Debug)]
pub struct Sample(&'static Dir<'static>);

impl Sample {
    /// Every sample.
    pub fn all() -> impl Iterator<Item = Self> {
        // A game with components of its own needs its own editor.
        let mut samples: Vec<_> =
            SAMPLES.dirs().filter(|dir| !dir.contains(dir.path().join("Cargo.toml"))).map(Self).collect();
        samples.sort_by_key(|sample| sample.rank());
        samples.into_iter()
    }

    fn rank(self) -> usize {
        BLURBS.iter().position(|(name, _)| self.0.path() == Path::new(name)).unwrap_or(BLURBS.len())
    }

    /// What it teaches, in a line.
    pub fn blurb(self) -> &'static str {
        BLURBS.get(self.rank()).map_or("", |(_, blurb)| blurb)
    }

    /// A moment of its play, as a PNG file.
    pub fn picture(self) -> Option<&'static [u8]> {
        SAMPLE_PICTURES.get_file(self.0.path().with_extension("png")).map(|file| file.contents())
    }

    /// The name and the bytes of every sample's [picture](Self::picture).
    pub fn picture_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
        SAMPLE_PICTURES.files().filter_map(|file| Some((file.path().to_str()?, file.contents())))
    }

    /// What it is called.
    pub fn title(self) -> String {
        crate::text::humanise(&self.0.path().to_string_lossy().replace('-', " "))
    }

    /// Makes a copy of it in a folder. Nothing that is there already is overwritten.
    pub fn copy_to(self, folder: &Path) -> Result<(), TemplateError> {
        unpack([self.0], folder)
    }
}

/// Writes the files under each root to a folder. A later root's file takes the place of an earlier one's.
fn unpack(roots: impl IntoIterator<Item = &'static Dir<'static>>, folder: &Path) -> Result<(), TemplateError> {
    if folder == Path::new("") {
        return Err(TemplateError::NoFolder);
    }
    // What Windows says of a name such as `con` is "Invalid handle".
    if let Some(name) = folder.file_name().filter(|_| cfg!(windows) && !folder.is_dir()) {
        check_name(&name.to_string_lossy())?;
    }
    if folder.join(PROJECT_FILE).exists() {
        return Err(TemplateError::HasProject(folder.into()));
    }
    let mut files = std::collections::BTreeMap::new();
    for root in roots {
        let mut folders = vec![root];
        while let Some(inner) = folders.pop() {
            folders.extend(inner.dirs());
            files.extend(
                inner
                    .files()
                    .map(|file| (file.path().strip_prefix(root.path()).unwrap_or(file.path()), file.contents())),
            );
        }
    }
    for path in files.keys().map(|path| folder.join(path)) {
        if path.exists() {
            return Err(TemplateError::InTheWay(path));
        }
    }
    // The project's own file goes last, so that a folder which has one is a whole project.
    let settings = named_project(files.remove(Path::new(PROJECT_FILE)).unwrap_or_default(), folder)?;
    files.into_iter().try_for_each(|(path, bytes)| write_file(&folder.join(path), bytes))?;
    Ok(write_file(&folder.join(PROJECT_FILE), settings.as_bytes())?)
}

/// The text of a project's settings, with the name of its folder as the game's, and a place of its own for saves.
pub(crate) fn named_project(settings: &[u8], folder: &Path) -> Result<String, TemplateError> {
    let mut project = DataFile::parse(PROJECT_FILE, FileKind::Project, settings)?;
    let name = std::path::absolute(folder)?.file_name().map(|name| name.to_string_lossy().into_owned());
    let tag: String = std::iter::repeat_with(fastrand::lowercase).take(6).collect();
    let saves = format!("{:.40}-{tag}", name.as_deref().unwrap_or("game"));
    project.header.extend(name.map(|name| ("name".into(), name.into())));
    project.header.insert("save_folder".into(), saves.into());
    Ok(project.to_text(&ledge_engine::Registry::standard()))
}
