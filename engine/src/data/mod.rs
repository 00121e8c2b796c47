//! A game's own data: the JSON files and tables in `data/`, as the values that scripts get.

mod numbers;
mod table;

use std::sync::OnceLock;

use crate::{json, pack::FileBytes, problem::Problem, value::Value};

/// One file. It is parsed when it is first asked for, so that a file which the game does not use costs nothing.
#[derive(Debug)]
pub struct DataAsset {
    path: String,
    file: FileBytes,
    value: OnceLock<Result<Value, Problem>>,
}

impl DataAsset {
    pub(crate) fn new(path: &str, file: FileBytes) -> Self {
        Self { path: path.into(), file, value: OnceLock::new() }
    }

    /// What it holds, or why it cannot be read.
    pub fn value(&self) -> Result<&Value, &Problem> {
        self.value.get_or_init(|| self.parse()).as_ref()
    }

    fn parse(&self) -> Result<Value, Problem> {
        let bytes = self.file.read().map_err(|error| Problem::error(&self.path, "", error.to_string()))?;
        if self.path.to_ascii_lowercase().ends_with(".json") {
            Ok(Value::from_json(&json::parse(&self.path, &bytes)?))
        } else {
            table::parse(&self.path, json::text(&self.path, &bytes)?)
        }
    }
}
