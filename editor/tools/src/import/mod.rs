//! Brings work from other tools into a project.
//!
//! An import is first a [`Plan`], made wholly in memory, which the dialog previews and the command writes at once.

mod collision;
mod csv_map;
mod default_objects;
mod error;
mod imported;
mod ldtk;
mod merge;
mod numbered_sheet;
mod options;
mod pictures;
mod plan;
mod prefabs;
mod record;
mod report;
mod scene_builder;
mod source;
mod sprite;
mod tiled;
mod tileset;

use std::path::Path;

use ledge_engine::{
    Registry,
    project::{check_name, usable_name},
};

pub use csv_map::AmbiguousZero;
pub use error::ImportError;
use imported::ImportedFiles;
pub use imported::NameTaken;
pub use options::{Options, Rule, UnknownShape, Zero};
pub use plan::Plan;
pub use report::{Choices, ClipReport, IntGridChoice, Report, SceneReport};
pub use source::{EXTENSIONS, Format};

/// Works out what importing a file would do, and changes nothing.
pub fn plan(file: &Path, project: &Path, options: &Options, registry: &Registry) -> Result<Plan, ImportError> {
    options.name.as_deref().map(check_name).transpose()?;
    let bytes = source::read(file).map_err(ImportError::BadFile)?;
    let mut imported = ImportedFiles::new(file, project, options, registry).map_err(ImportError::BadFile)?;
    let read = Format::of(file, &bytes).and_then(|format| match format {
        Format::Tiled => tiled::import(file, &bytes, &mut imported),
        Format::Ldtk => ldtk::import(file, &bytes, &mut imported),
        Format::Aseprite => sprite::import_file(file, &bytes, &mut imported),
        Format::SpriteSheet => sprite::import_sheet(file, &bytes, &mut imported),
        Format::Csv => csv_map::import(&bytes, &mut imported),
    });
    read.and_then(|()| Plan::new(imported)).map_err(|error| ImportError::in_file(file, error))
}

/// Imports a file, making the project if there is none. If it fails, the project is as it was.
pub fn import(file: &Path, project: &Path, options: &Options, registry: &Registry) -> Result<Report, ImportError> {
    let plan = plan(file, project, options, registry)?;
    plan.write().map_err(ImportError::BadFile)?;
    Ok(plan.report)
}
