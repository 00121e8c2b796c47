//! What a file of a project is, going by its path.

use crate::schema::Link;

/// The path of a project's settings.
pub const PROJECT_FILE: &str = "project.json";

/// What a JSON file in a project is, which its folder decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// `project.json`.
    Project,
    /// A file in `scenes/`.
    Scene,
    /// A file in `prefabs/`.
    Prefab,
    /// A file in `tilesets/`.
    Tileset,
}

impl FileKind {
    /// The kind of the file at `path`, and its name without folder and extension.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        match path.strip_suffix(".json")?.split_once('/') {
            None if path == PROJECT_FILE => Some((Self::Project, "project")),
            Some(("scenes", name)) => Some((Self::Scene, name)),
            Some(("prefabs", name)) => Some((Self::Prefab, name)),
            Some(("tilesets", name)) => Some((Self::Tileset, name)),
            _ => None,
        }
    }
}

/// The path of the scene of that name. A prefab that is shown as a scene has its path as its name.
pub fn scene_path(name: &str) -> String {
    if let Some((FileKind::Prefab, _)) = FileKind::of(name) { name.into() } else { format!("scenes/{name}.json") }
}

/// What kind of asset a file is, going by its extension and, for data, its folder.
pub fn asset_kind(path: &str) -> Option<Link> {
    match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" | "jpg" | "jpeg" | "aseprite" | "ase" => Some(Link::Image),
        "rhai" => Some(Link::Script),
        "wgsl" => Some(Link::Shader),
        "ttf" | "otf" => Some(Link::Font),
        "wav" | "ogg" | "mp3" => Some(Link::Sound),
        "json" | "csv" | "tsv" if path.starts_with("data/") => Some(Link::Data),
        _ => None,
    }
}

/// The path of a language's translations.
pub fn locale_path(code: &str) -> String {
    format!("locales/{code}.po")
}

/// Whether a file seems meant as a language's translations, rightly named or not.
pub fn is_catalogue(path: &str) -> bool {
    path.starts_with("locales/") && path.to_ascii_lowercase().ends_with(".po")
}

/// The code of the language whose translations are at a path.
pub fn locale_code(path: &str) -> Option<&str> {
    path.strip_prefix("locales/")?.strip_suffix(".po").filter(|code| !code.contains('/'))
}

/// Whether a path is that of one of the project's tests.
pub fn is_replay(path: &str) -> bool {
    path.starts_with("replays/") && path.to_ascii_lowercase().ends_with(".json")
}
