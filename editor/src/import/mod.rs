//! Brings work from other tools into a project.

mod csv_map;
mod numbered_sheet;
mod stand_ins;

use std::{
    collections::BTreeMap,
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use ledge_engine::{
    Registry,
    project::{DataFile, PROJECT_FILE, scene_path},
};
use serde::Serialize;

use crate::templates::{named_project, write_file};

/// The choices that an import can be given.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// The scene's name, if not the file's
    #[arg(long, value_name = "SCENE")]
    pub name: Option<String>,
    /// The image that a CSV map's numbers are tiles of
    #[arg(long, value_name = "IMAGE")]
    pub tileset: Option<PathBuf>,
    /// The side of a CSV map's tiles in pixels [default: 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=8192))]
    pub tile_size: Option<u32>,
    /// What 0 means in a CSV map
    #[arg(long)]
    pub zero: Option<Zero>,
    /// Replace a scene of the same name
    #[arg(long)]
    pub overwrite: bool,
}

/// What 0 means in a CSV map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Zero {
    /// An empty cell
    Empty,
    /// The first tile
    Tile,
}

/// What an import brought in.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The scenes that it made.
    pub scenes: Vec<SceneReport>,
    /// The animation clips that it made.
    pub clips: Vec<serde_json::Value>,
    /// What could not be carried over as it was.
    pub warnings: Vec<String>,
}

/// One scene of an import.
#[derive(Clone, Debug, Serialize)]
pub struct SceneReport {
    /// Its name in the project.
    pub name: String,
    /// The number of tiles taken from the file.
    pub tiles: usize,
    /// The number of objects taken from the file.
    pub objects: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines =
            self.scenes.iter().map(|scene| format!("Imported {} with {} tiles", scene_path(&scene.name), scene.tiles));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// The files that an import will write. Nothing is written until all of them are known to be good.
struct Cargo<'a> {
    project: &'a Path,
    registry: &'a Registry,
    files: BTreeMap<String, Vec<u8>>,
    report: Report,
}

impl Cargo<'_> {
    /// Adds a file under this path, or under a numbered one if the project has something else there.
    fn add(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let mut paths =
            (1..).map(
                |number| {
                    if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") }
                },
            );
        let is_free = |path: &String| {
            !self.project.join(path).exists() || fs::read(self.project.join(path)).is_ok_and(|old| old == bytes)
        };
        let path = paths.find(is_free).unwrap_or_default();
        self.files.insert(path.clone(), bytes);
        path
    }

    fn add_scene(&mut self, report: SceneReport, scene: &DataFile) {
        self.files.insert(scene_path(&report.name), scene.to_text(self.registry).into());
        self.report.scenes.push(report);
    }
}

/// Why a name cannot be a scene's, if it cannot. The rule is that of the strictest file system.
pub fn check_name(name: &str) -> Result<()> {
    let is_bad = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    let usable = !name.is_empty() && !name.contains(is_bad) && !name.starts_with('.') && name.trim() == name;
    ensure!(
        usable,
        "{name:?} cannot be a file's name: it must not be empty, begin with a dot, or hold any of / \\ : * ? \" < > |"
    );
    Ok(())
}

/// Imports a file, making the project if there is none.
pub fn import(file: &Path, project: &Path, options: &Options, registry: &Registry) -> Result<Report> {
    let name =
        options.name.clone().unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().trim().into());
    check_name(&name)?;
    let bytes = fs::read(file).with_context(|| format!("{} cannot be read", file.display()))?;
    let mut cargo = Cargo { project, registry, files: BTreeMap::new(), report: Report::default() };
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv" | "tsv" | "txt") => {
            csv_map::import(&file.display().to_string(), &bytes, &name, options, &mut cargo)?
        }
        _ => bail!("{} cannot be imported: expected a .csv map", file.display()),
    }
    for scene in cargo.report.scenes.iter().filter(|_| !options.overwrite) {
        let path = project.join(scene_path(&scene.name));
        ensure!(!path.exists(), "{} is there already; give another --name, or --overwrite", path.display());
    }
    for (path, bytes) in &cargo.files {
        write_file(&project.join(path), bytes)?;
    }
    if !project.join(PROJECT_FILE).exists() {
        let settings = serde_json::json!({ "format": ledge_engine::project::FORMAT, "start_scene": name });
        write_file(&project.join(PROJECT_FILE), named_project(settings.to_string().as_bytes(), project)?.as_bytes())?;
    }
    Ok(cargo.report)
}
