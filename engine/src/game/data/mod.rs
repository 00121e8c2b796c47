//! The game's data files, for scripts.

use ledge_script::Library;

use crate::{
    files::asset_kind,
    problem::Problem,
    schema::{Link, suggest},
    value::Value,
    world::{Registry, World},
};

/// A data file cannot be loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum DataError {
    #[error("there is no data file {path:?}{hint}")]
    Missing { path: String, hint: String },
    #[error("{0:?} is no data file: those are the .json, .csv and .tsv files in data/")]
    NotData(String),
    #[error(transparent)]
    Damaged(#[from] Problem),
}

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_script_functions(declare)
}

impl World {
    /// What a data file holds. It is read once, and shared from then on.
    pub fn load_data(&self, path: &str) -> Result<Value, DataError> {
        let assets = &self.content().assets;
        match assets.data(path) {
            Some(file) => Ok(file.value().map_err(Problem::clone)?.clone()),
            None if asset_kind(path) != Some(Link::Data) => Err(DataError::NotData(path.into())),
            None => Err(DataError::Missing { path: path.into(), hint: suggest(path, assets.paths(Link::Data)) }),
        }
    }
}

fn declare(library: &mut Library) {
    library
        .section("Data files", "")
        .function(
            "load_data(path)",
            "A JSON file in `data/` as its value, or a CSV file as a list of maps by its header. It takes constant time, so call it where the data is used, and a changed file shows at once.",
            |world: &mut World, path: &str| world.load_data(path),
        )
        .names("path", Link::Data.noun());
}
