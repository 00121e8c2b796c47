//! Which of a project's files players get.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use ledge_engine::{
    Document,
    content::asset_kind,
    files::{is_catalogue, locale_code},
    project::{FileKind, Files, Problem, is_same_name, json, normalized},
    schema::{Link, suggest},
    script::{Literal, Literals, Usage},
    translation::with_whole_tags,
    typography::markup,
};
use serde_json::Value;

use crate::usage::rust_sources;

/// Everything in these is the game's. A script may work out a path there while it runs.
const OWN_FOLDERS: [&str; 3] = ["assets/", "locales/", "scripts/"];

pub struct ExportedFiles {
    pub files: Files,
    pub left_out: Vec<String>,
    pub problems: Vec<Problem>,
}

/// The strings that are written in a script.
pub fn literals_in(document: &Document, path: &str) -> Vec<Literal> {
    let text = document.asset(path).and_then(|bytes| json::text(path, bytes).ok());
    text.map(|text| Literals::read(text, document.content().registry.game_functions()).strings).unwrap_or_default()
}

/// What the files that go in say about those elsewhere. Texts are kept in one Unicode form.
#[derive(Default)]
pub struct References {
    /// Texts that may be a path, or the start of one: "steps/grass" stands for "steps/grass1.wav" and the like.
    paths: BTreeSet<String>,
    /// The words in scripts that may be the name of a folder.
    words: BTreeSet<String>,
}

impl References {
    /// Adds what a script, a data file, a catalogue, or one of the project's own JSON files names.
    pub fn add_file(&mut self, document: &Document, path: &str, bytes: &[u8]) {
        if asset_kind(path) == Some(Link::Script) {
            literals_in(document, path).iter().for_each(|literal| self.add_literal(literal));
        } else if let Some(data) = document.content().assets.data(path) {
            self.add_json(data.value().ok().and_then(|value| value.to_json().ok()).unwrap_or_default());
        } else if locale_code(path).is_some() {
            self.add_icons(&with_whole_tags(&String::from_utf8_lossy(bytes)));
        } else if FileKind::of(path).is_some() {
            self.add_json(json::parse_file(path, bytes).unwrap_or_default().into());
        }
    }

    fn add_icons(&mut self, text: &str) {
        self.paths.extend(markup::icons(text).map(normalized));
    }

    fn add_literal(&mut self, literal: &Literal) {
        self.add_icons(&literal.text);
        let may_be_path = match literal.usage {
            Usage::Link(link) => link.is_path() || literal.is_stored,
            Usage::Unknown => true,
            Usage::Word | Usage::ObjectName | Usage::Compared => false,
        };
        // A map's keys can be read back, so one that is written as a path counts as one.
        if may_be_path || literal.usage == Usage::Compared {
            self.paths.insert(normalized(&literal.text));
        }
        if may_be_path {
            self.words.insert(normalized(&literal.text));
        }
    }

    pub fn add_json(&mut self, value: Value) {
        match value {
            Value::String(text) => {
                self.add_icons(&text);
                self.paths.insert(normalized(&text));
            }
            Value::Array(items) => items.into_iter().for_each(|item| self.add_json(item)),
            Value::Object(fields) => {
                for (key, item) in fields {
                    // A script can read a map's keys.
                    self.paths.insert(normalized(&key));
                    self.add_json(item);
                }
            }
            _ => {}
        }
    }

    fn add_rust(&mut self, source: &str) {
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let strings = code.flat_map(|line| line.split('"').skip(1).step_by(2));
        // No script can join its words to a slash of these.
        for string in strings.filter(|string| !string.starts_with('/')) {
            self.add_icons(string);
            // What follows a placeholder is not known.
            self.paths.insert(normalized(string.split('{').next().unwrap_or(string)));
        }
    }

    /// The paths that it includes, of some that are given by their normalized form. It takes time only for likely ones.
    pub fn among<'a>(&self, paths: &BTreeMap<String, &'a str>) -> BTreeSet<&'a str> {
        let mut likely = BTreeSet::new();
        for text in &self.paths {
            let start = if text.contains('/') { text.clone() } else { format!("{text}/") };
            let inside = paths.range(start.clone()..).take_while(|(path, _)| path.starts_with(&start));
            likely.extend(inside.map(|(_, path)| *path).chain(paths.get(text).copied()));
        }
        likely.retain(|path| self.includes(path));
        likely
    }

    fn includes(&self, path: &str) -> bool {
        let path = normalized(path);
        let Some(slash) = path.find('/') else { return self.paths.contains(&path) };
        let mut starts = (slash + 1..=path.len()).filter_map(|end| path.get(..end));
        // A word becomes a path only when it is joined to a text that begins with a slash.
        let can_join = || self.paths.range("/".to_owned()..).next().is_some_and(|text| text.starts_with('/'));
        starts.any(|start| self.paths.contains(start)) || self.words.contains(&path[..slash]) && can_join()
    }
}

/// The settings, scenes, prefabs and tilesets, the game's own folders, and what any of those names elsewhere.
pub fn choose(document: &Document) -> ExportedFiles {
    let all = document.files_to_save();
    let is_own = |path: &str| FileKind::of(path).is_some() || OWN_FOLDERS.iter().any(|own| path.starts_with(own));
    let is_language =
        |path: &str| locale_code(path).is_some_and(|code| document.content().assets.locale(code).is_some());
    // A misnamed catalogue is of no use to players, and would show them its comments.
    let is_wanted = |path: &str| is_own(path) && (!is_catalogue(path) || is_language(path));
    let (mut wanted, mut others): (Vec<_>, Vec<_>) = all.iter().partition(|(path, _)| is_wanted(path));
    others.retain(|(path, _)| asset_kind(path).is_some());
    let (mut files, mut problems, mut named) = (Files::default(), Vec::new(), References::default());
    for (_, source) in rust_sources(document) {
        named.add_rust(&source);
    }
    while !wanted.is_empty() {
        for (path, bytes) in wanted {
            files.insert(path, bytes);
            if asset_kind(path) == Some(Link::Script) {
                problems.extend(missing_in_script(path, &literals_in(document, path), &all));
            }
            if !others.is_empty() {
                named.add_file(document, path, bytes);
            }
        }
        // Scripts among these may name more.
        wanted = others.extract_if(.., |(path, _)| named.includes(path)).collect();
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
    ExportedFiles { left_out: others.into_iter().map(|(path, _)| path.into()).collect(), files, problems }
}

/// Texts that read as the path of a file which is not there. They may never be used, so they only warn.
fn missing_in_script(script: &str, literals: &[Literal], all: &Files) -> Vec<Problem> {
    let paths = || all.iter().map(|(path, _)| path);
    let is_path = |text: &str| {
        text.find('/').is_some_and(|at| at > 0) && (asset_kind(text).is_some() || FileKind::of(text).is_some())
    };
    let missing = literals.iter().filter(|it| is_path(&it.text) && paths().all(|path| !is_same_name(path, &it.text)));
    let warn = |Literal { line, text: path, .. }: &Literal| {
        Problem::warning(script, format!("line {line}"), format!("there is no file {path:?}{}", suggest(path, paths())))
    };
    missing.map(warn).collect()
}
