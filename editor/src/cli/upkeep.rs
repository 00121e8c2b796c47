//! `ledge check`, `ledge fmt` and `ledge schema`.

use std::path::Path;

use anyhow::{Result, ensure};
use ledge_engine::{Document, Registry, content::Catalog, project::FileKind};
use ledge_tools::{disk::write_file, text::counted};

use super::say;

pub fn check(project: &Path, registry: Registry) -> Result<()> {
    let problems = Document::open(project, registry)?.check();
    problems.iter().for_each(|problem| problem.message().print());
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let summary = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
    ensure!(errors == 0, summary);
    say(summary);
    Ok(())
}

pub fn format(project: &Path, registry: Registry) -> Result<()> {
    let mut document = Document::open(project, registry)?;
    let errors: Vec<_> = document.problems().iter().filter(|problem| problem.is_error()).cloned().collect();
    errors.iter().for_each(|problem| problem.message().print());
    let kinds = [FileKind::Project, FileKind::Scene, FileKind::Prefab, FileKind::Tileset];
    let mut paths: Vec<_> = kinds.into_iter().flat_map(|kind| document.paths(kind)).map(String::from).collect();
    paths.retain(|path| errors.iter().all(|error| error.file != *path));
    for path in document.save_files(&paths)? {
        say(format!("Rewrote {path}"));
    }
    ensure!(errors.is_empty(), "{}; files that have one were left as they are", counted(errors.len(), "error"));
    Ok(())
}

pub fn write_schemas(folder: &Path, registry: &Registry) -> Result<()> {
    for kind in [FileKind::Project, FileKind::Scene, FileKind::Prefab, FileKind::Tileset] {
        let path = folder.join(format!("{kind:?}.schema.json").to_lowercase());
        write_file(&path, format!("{:#}\n", ledge_engine::project::json_schema(kind, registry)).as_bytes())?;
    }
    write_file(&folder.join("fields.md"), ledge_engine::project::field_reference(registry).as_bytes())?;
    write_file(
        &folder.join("script-reference.md"),
        ledge_engine::script::reference(registry.script_library()).as_bytes(),
    )?;
    say(format!("Wrote four schemas, fields.md and script-reference.md to {}", folder.display()));
    Ok(())
}
