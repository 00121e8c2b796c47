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

use anyhow::{Context, Result};
use ledge_engine::{
    Registry,
    project::{check_name, usable_name},
};

use cargo::Cargo;
pub use cargo::NameTaken;
pub use csv_map::AmbiguousZero;
pub use options::{Options, Rule, Zero};
pub use plan::Plan;
pub use report::{Choices, ClipReport, IntGridChoice, Report, SceneReport};
pub use source::{EXTENSIONS, Format};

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
