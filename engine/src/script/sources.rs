//! The project's scripts, as the compiler reads them.

use crate::{
    files::{Files, asset_kind, is_same_name},
    json,
    problem::Problem,
    schema::Link,
};

/// A script's text, the same whichever line ends its editor writes.
pub fn source_text(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    Ok(json::text(path, bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The scripts among a project's files.
pub(super) struct Scripts<'a>(pub &'a Files);

impl Scripts<'_> {
    fn all(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().filter(|(path, _)| asset_kind(path) == Some(Link::Script)).map(|(path, bytes)| (path, &**bytes))
    }
}

impl ledge_script::Sources for Scripts<'_> {
    fn read(&self, path: &str) -> Option<Result<String, String>> {
        let (path, bytes) = self.all().find(|(known, _)| is_same_name(known, path))?;
        Some(source_text(path, bytes).map_err(|problem| problem.message().text))
    }

    fn paths(&self) -> Vec<&str> {
        self.all().map(|(path, _)| path).collect()
    }
}
