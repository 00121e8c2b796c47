//! `ledge test`.

use std::path::Path;

use anyhow::{Result, ensure};
use ledge_engine::{Document, Registry};
use ledge_tools::time::suite;

use super::say;

pub fn run(project: &Path, registry: Registry) -> Result<()> {
    let document = Document::open(project, registry)?;
    document.problems().iter().for_each(|problem| problem.message().print());
    let tests = suite::run(&document);
    for test in &tests {
        say(format!("{} {}: {}", if test.passed() { "ok    " } else { "FAILED" }, test.name, test.outcome));
    }
    let failed: Vec<_> = tests.iter().filter(|test| !test.passed()).map(|test| test.name.as_str()).collect();
    ensure!(failed.is_empty(), "{} of {} failed: {}", failed.len(), tests.len(), failed.join(", "));
    say(match tests.len() {
        0 => format!("There are no tests in {}/. Save a run from the editor's timeline to make one.", suite::FOLDER),
        count => format!("{count} passed"),
    });
    Ok(())
}
