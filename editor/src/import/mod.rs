//! Brings work from other tools into a project.
//!
//! An import is first a [`Plan`], made wholly in memory, which the dialog previews and the command writes at once.

mod cargo;
mod collision;
mod csv_map;
mod ldtk;
mod merge;
mod numbered_sheet;
mod options;
mod pictures;
mod plan;
mod prefabs;
mod record;
mod report;
mod source;
mod sprite;
mod stage;
mod stand_ins;
mod tiled;
mod tileset;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ledge_engine::Registry;

use cargo::Cargo;
pub use cargo::NameTaken;
pub use csv_map::AmbiguousZero;
pub use options::{Options, Rule, Zero};
pub use plan::Plan;
pub use report::{Choices, ClipReport, IntGridChoice, Report, SceneReport};
pub use source::{EXTENSIONS, Format};

/// Whether a character cannot be in a file's name. The rule is that of the strictest file system.
fn is_forbidden(character: char) -> bool {
    character.is_control() || "/\\:*?\"<>|".contains(character)
}

/// Why a name cannot be a scene's, if it cannot.
pub fn check_name(name: &str) -> Result<()> {
    let usable = !name.is_empty() && !name.contains(is_forbidden) && !name.starts_with('.') && name.trim() == name;
    ensure!(
        usable,
        "{name:?} cannot be a file's name: it must not be empty, begin with a dot, or hold any of / \\ : * ? \" < > |"
    );
    Ok(())
}

/// The nearest thing to a name from another tool that [`check_name`] accepts.
fn usable_name(name: &str) -> String {
    let name = name.replace(is_forbidden, "-");
    let name = name.trim_start_matches(|c: char| c == '.' || c.is_whitespace()).trim_end();
    if name.is_empty() { "unnamed".into() } else { name.into() }
}

/// Works out what importing a file would do, and changes nothing.
pub fn plan(file: &Path, project: &Path, options: &Options, registry: &Registry) -> Result<Plan> {
    options.name.as_deref().map(check_name).transpose()?;
    let bytes = source::read(file)?;
    let mut cargo = Cargo::new(file, project, options, registry)?;
    let read = Format::of(file, &bytes).and_then(|format| match format {
        Format::Tiled => tiled::import(file, &bytes, &mut cargo),
        Format::Ldtk => ldtk::import(file, &bytes, &mut cargo),
        Format::Aseprite => sprite::import_file(file, &bytes, &mut cargo),
        Format::SpriteSheet => sprite::import_sheet(file, &bytes, &mut cargo),
        Format::Csv => csv_map::import(&bytes, &mut cargo),
    });
    read.and_then(|()| Plan::new(cargo)).with_context(|| file.display().to_string())
}

/// Imports a file, making the project if there is none. If it fails, the project is as it was.
pub fn import(file: &Path, project: &Path, options: &Options, registry: &Registry) -> Result<Report> {
    let plan = plan(file, project, options, registry)?;
    plan.write()?;
    Ok(plan.report)
}
