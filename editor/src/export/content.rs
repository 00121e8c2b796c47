//! Which of a project's files players get.

use std::{collections::BTreeSet, fs};

use ledge_engine::{
    Document,
    content::asset_kind,
    project::{FileKind, Files, Problem},
    schema::{Link, suggest},
};

/// Everything in these is the game's. A script may work out a path there while it runs.
const OWN_FOLDERS: [&str; 2] = ["assets/", "scripts/"];

pub struct Chosen {
    pub files: Files,
    pub left_out: Vec<String>,
    pub problems: Vec<Problem>,
}

pub fn is_script(path: &str) -> bool {
    asset_kind(path) == Some(Link::Script)
}

/// The texts in quotes in a script or a JSON file, each with its line. A template counts up to its first gap.
pub fn quoted(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
    // What lies between two texts is taken too, since a quote may be escaped or be in a comment.
    lines.flat_map(|(number, line)| {
        line.split(['"', '`']).skip(1).map(move |text| (number, text.split("${").next().unwrap_or(text)))
    })
}

/// The settings, scenes, prefabs and tilesets, the game's own folders, and what any of those names elsewhere.
pub fn choose(document: &Document) -> Chosen {
    let all = document.files_to_save();
    let is_own = |path: &str| FileKind::of(path).is_some() || OWN_FOLDERS.iter().any(|own| path.starts_with(own));
    let (mut wanted, mut others): (Vec<_>, Vec<_>) = all.iter().partition(|(path, _)| is_own(path));
    let (mut files, mut problems, mut named) = (Files::default(), Vec::new(), BTreeSet::new());
    while let Some((path, bytes)) = wanted.pop() {
        files.insert(path, bytes);
        let text = String::from_utf8_lossy(bytes);
        if is_script(path) {
            problems.extend(missing_in_script(path, &text, &all));
            // "steps/grass" stands for "steps/grass1.wav" and the like.
            let starts: Vec<_> = quoted(&text).map(|(_, start)| start).collect();
            let is_named = |path: &str| starts.iter().any(|it| *it == path || it.contains('/') && path.starts_with(it));
            wanted.extend(others.extract_if(.., |(path, _)| is_named(path)));
        } else if FileKind::of(path).is_some() && !others.is_empty() {
            let json = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
            gather_texts(json, &mut named);
            wanted.extend(others.extract_if(.., |(path, _)| named.contains(*path)));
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
fn missing_in_script(script: &str, text: &str, all: &Files) -> Vec<Problem> {
    let paths = || all.iter().map(|(path, _)| path);
    let is_path = |text: &str| {
        text.find('/').is_some_and(|at| at > 0) && (asset_kind(text).is_some() || FileKind::of(text).is_some())
    };
    let missing = quoted(text).filter(|(_, text)| is_path(text) && paths().all(|path| path != *text));
    let warn = |(line, path): (usize, &str)| {
        Problem::warning(script, format!("line {line}"), format!("there is no file {path:?}{}", suggest(path, paths())))
    };
    missing.map(warn).collect()
}
