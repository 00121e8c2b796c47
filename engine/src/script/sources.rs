//! The project's scripts, as the compiler reads them.

use std::cell::RefCell;

use crate::{
    files::{Files, asset_kind},
    json,
    problem::Problem,
    schema::Link,
};

/// A script's text, the same whichever line ends its editor writes.
pub fn source_text(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    Ok(json::text(path, bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The scripts among a project's files.
pub(super) struct Scripts<'a> {
    pub files: &'a Files,
    /// The paths of those that have been read.
    pub imported: RefCell<Vec<String>>,
}

fn is_script(path: &str) -> bool {
    asset_kind(path) == Some(Link::Script)
}

impl ledge_script::Sources for Scripts<'_> {
    fn read(&self, path: &str) -> Option<Result<String, String>> {
        let (path, bytes) = self.files.find(path).filter(|(path, _)| is_script(path))?;
        self.imported.borrow_mut().push(path.into());
        Some(source_text(path, bytes).map_err(|problem| problem.message().text))
    }

    fn paths(&self) -> Vec<&str> {
        self.files.iter().map(|(path, _)| path).filter(|path| is_script(path)).collect()
    }
}
