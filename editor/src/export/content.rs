//! Which of a project's files players get.

use std::{collections::BTreeSet, fs};

use ledge_engine::{
    Document,
    content::asset_kind,
    project::{FileKind, Files, Problem, json},
    schema::{Link, suggest},
};

/// Everything in these is the game's. A script may work out a path there while it runs.
const OWN_FOLDERS: [&str; 2] = ["assets/", "scripts/"];

pub struct Chosen {
    pub files: Files,
    pub left_out: Vec<String>,
    pub problems: Vec<Problem>,
}

/// The texts that are written in a script, each with its line.
pub fn texts_in(document: &Document, path: &str) -> Vec<(usize, String)> {
    document.content().assets.script(path).into_iter().flatten().flat_map(|program| program.texts()).collect()
}

/// Whether a text names a file. "steps/grass" stands for "steps/grass1.wav" and the like.
fn names(text: &str, path: &str) -> bool {
    text == path || text.contains('/') && path.starts_with(text)
}

/// The settings, scenes, prefabs and tilesets, the game's own folders, and what any of those names elsewhere.
pub fn choose(document: &Document) -> Chosen {
    let all = document.files_to_save();
    let is_own = |path: &str| FileKind::of(path).is_some() || OWN_FOLDERS.iter().any(|own| path.starts_with(own));
    let (mut wanted, mut others): (Vec<_>, Vec<_>) = all.iter().partition(|(path, _)| is_own(path));
    others.retain(|(path, _)| asset_kind(path).is_some());
    let (mut files, mut problems) = (Files::default(), Vec::new());
    while let Some((path, bytes)) = wanted.pop() {
        files.insert(path, bytes);
        if asset_kind(path) == Some(Link::Script) {
            let texts = texts_in(document, path);
            problems.extend(missing_in_script(path, &texts, &all));
            let is_named = |path: &str| {
                let folder = path.split_once('/').map(|(folder, _)| folder);
                texts.iter().any(|(_, text)| names(text, path) || Some(&**text) == folder)
            };
            wanted.extend(others.extract_if(.., |(path, _)| is_named(path)));
        } else if FileKind::of(path).is_some() && !others.is_empty() {
            let mut texts = BTreeSet::new();
            gather_texts(json::parse_file(path, bytes).unwrap_or_default().into(), &mut texts);
            let starts: Vec<_> = texts.iter().filter(|text| text.contains('/')).collect();
            let is_named = |path: &str| texts.contains(path) || starts.iter().any(|text| names(text, path));
            wanted.extend(others.extract_if(.., |(path, _)| is_named(path)));
        }
    }
    if let Some(folder) = document.folder().and_then(|folder| fs::canonicalize(folder).ok()) {
        problems.extend(files.iter().filter_map(|(path, _)| {
            let real = fs::canonicalize(folder.join(path)).ok().filter(|real| !real.starts_with(&folder))?;
            let cause = format!("is a link to {}, which is outside the project; put a copy here", real.display());
            Some(Problem::error(path, "", cause))
        }));
    }
    let unreadable = all.unreadable().iter().filter(|problem| is_own(&problem.file));
    problems.extend(unreadable.map(|problem| Problem { is_missing_file: true, ..problem.clone() }));
    Chosen { left_out: others.into_iter().map(|(path, _)| path.into()).collect(), files, problems }
}

fn gather_texts(value: serde_json::Value, texts: &mut BTreeSet<String>) {
    match value {
        serde_json::Value::String(text) => _ = texts.insert(text),
        serde_json::Value::Array(items) => items.into_iter().for_each(|item| gather_texts(item, texts)),
        serde_json::Value::Object(fields) => fields.into_values().for_each(|item| gather_texts(item, texts)),
        _ => {}
    }
}

/// Texts that read as the path of a file which is not there. They may never be used, so they only warn.
fn missing_in_script(script: &str, texts: &[(usize, String)], all: &Files) -> Vec<Problem> {
    let paths = || all.iter().map(|(path, _)| path);
    let is_path = |text: &str| {
        text.find('/').is_some_and(|at| at > 0) && (asset_kind(text).is_some() || FileKind::of(text).is_some())
    };
    let missing = texts.iter().filter(|(_, text)| is_path(text) && paths().all(|path| path != text));
    let warn = |(line, path): &(usize, String)| {
        Problem::warning(script, format!("line {line}"), format!("there is no file {path:?}{}", suggest(path, paths())))
    };
    missing.map(warn).collect()
}
