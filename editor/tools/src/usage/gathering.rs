//! Reads the texts of every kind of file for what they name.

use std::collections::BTreeSet;

use ledge_engine::{
    Document,
    content::asset_kind,
    files::locale_code,
    project::{DataFile, PROJECT_FILE, folded, json, scene_path},
    schema::Link,
    translation::with_whole_tags,
};
use serde_json::{Map, Value};

use super::{Place, Usage, Use, kind_of, rust_sources, scripts};
use crate::session::scene_of;

/// The fields whose text is a label, and so no scene's name even if it reads like one.
const LABELS: [&str; 6] = ["name", "text", "tags", "parent", "label", "renamed"];

pub(super) struct Gatherer {
    pub usage: Usage,
    /// The paths and the scenes' names that are looked for, without case or Unicode form.
    paths: BTreeSet<String>,
    scenes: BTreeSet<String>,
}

/// Finds what a project says about the files at some paths, which it need not have.
pub(super) fn gather(document: &Document, wanted: &BTreeSet<&str>) -> Usage {
    let content = document.content();
    let paths = wanted.iter().copied().filter(|path| kind_of(path).is_some()).map(folded).collect();
    let scenes = wanted.iter().copied().filter_map(scene_of).map(folded).collect();
    let mut gatherer = Gatherer { usage: Usage::default(), paths, scenes };
    // The default is not written down.
    let start = Use { file: PROJECT_FILE.into(), place: Place::Field("start_scene".into()), doubt: None };
    gatherer.scene(&content.project.start_scene, &|| start.clone());
    for name in content.scene_names() {
        gatherer.beginning(name, false, &|| Use { file: scene_path(name), place: Place::Unknown, doubt: None });
    }
    for path in document.all_paths() {
        let bytes = document.asset(path).map(|bytes| &**bytes).or(document.saved_bytes(path)).unwrap_or_default();
        match (document.file(path), asset_kind(path)) {
            (Some(file), _) => gatherer.data_file(path, file),
            (_, Some(Link::Image | Link::Sound | Link::Font | Link::Shader)) => {}
            (_, Some(Link::Script)) if str::from_utf8(bytes).is_ok() => {}
            _ if path.starts_with("imports/") => gatherer.import_record(path, bytes),
            _ if let Some(text) = locale_code(path).and(str::from_utf8(bytes).ok()) => {
                gatherer.plain_text(path, with_whole_tags(text).as_bytes());
            }
            // Data, replays, and whatever has an error.
            _ => gatherer.plain_text(path, bytes),
        }
    }
    scripts::gather(document, &mut gatherer);
    for problem in document.unreadable() {
        if asset_kind(&problem.file).is_none_or(|kind| matches!(kind, Link::Script | Link::Data)) {
            gatherer.anything(&problem.file, "cannot be read, so it may name any file");
        }
    }
    for (path, text) in rust_sources(document) {
        gatherer.plain_text(&path, text.as_bytes());
    }
    gatherer.usage
}

impl Gatherer {
    fn anything(&mut self, file: &str, doubt: &str) {
        self.usage.wildcards.push((None, Use { file: file.into(), place: Place::Unknown, doubt: Some(doubt.into()) }));
    }

    /// Notes each path that a text is or holds, as markup holds an icon's.
    fn whole_paths(&mut self, text: &str, at: &dyn Fn() -> Use) {
        if !text.contains('.') {
            return;
        }
        let text = folded(text);
        let is_edge = |letter: Option<char>| letter.is_none_or(|letter| !letter.is_alphanumeric());
        for (dot, _) in text.match_indices('.') {
            let extension = text[dot + 1..].split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
            let up_to_end = &text[..dot + 1 + extension.len()];
            if extension != "json" && asset_kind(&format!("data/.{extension}")).is_none() {
                continue;
            }
            // No path is longer than this on any system.
            for (start, _) in up_to_end.char_indices().rev().take(4096) {
                let path = &up_to_end[start..];
                if is_edge(text[..start].chars().next_back()) && self.paths.contains(path) {
                    self.usage.paths.entry(path.into()).or_default().push(at());
                }
            }
        }
    }

    /// Notes a text if some path begins with it. Unless it is seen to be joined to another, it must reach a folder's end.
    fn beginning(&mut self, text: &str, is_joined: bool, at: &dyn Fn() -> Use) {
        // What follows a placeholder is not known.
        let key = folded(text.split('{').next().unwrap_or(text));
        let start = if is_joined || key.contains('/') { key.clone() } else { format!("{key}/") };
        let mut later = self.paths.range(start.clone()..).filter(|path| **path != key);
        if !key.is_empty() && later.next().is_some_and(|path| path.starts_with(&start)) {
            let doubt = Some(format!("has {text:?}, which a path may be built from"));
            self.usage.beginnings.entry(key).or_default().push(Use { doubt, ..at() });
        }
    }

    pub fn text(&mut self, text: &str, is_joined: bool, at: &dyn Fn() -> Use) {
        self.whole_paths(text, at);
        self.beginning(text, is_joined, at);
    }

    pub fn scene(&mut self, text: &str, at: &dyn Fn() -> Use) {
        let key = folded(text);
        if self.scenes.contains(&key) {
            self.usage.scenes.entry(key).or_default().push(at());
        }
    }

    fn data_file(&mut self, path: &str, file: &DataFile) {
        let at = |place| Use { file: path.into(), place, doubt: None };
        self.fields(&file.header, &|field| at(Place::Field(field.into())));
        for (id, object) in &file.objects {
            let in_object = |field: String| at(Place::Object { id: id.clone(), field });
            self.beginning(id, false, &|| in_object("id".into()));
            self.fields(&object.fields, &|field| in_object(field.into()));
            for overrides in object.overrides.values().filter_map(Value::as_object) {
                self.fields(overrides, &|key| in_object(key.into()));
            }
            for component in &object.components {
                self.fields(&component.fields, &|field| in_object(format!("{}.{field}", component.key)));
            }
        }
    }

    fn fields(&mut self, fields: &Map<String, Value>, at: &dyn Fn(&str) -> Use) {
        for (name, value) in fields {
            self.value(value, LABELS.contains(&name.as_str()), &|| at(name));
        }
    }

    fn value(&mut self, value: &Value, is_label: bool, at: &dyn Fn() -> Use) {
        match value {
            Value::String(text) => {
                self.text(text, false, at);
                if !is_label {
                    self.scene(text, at);
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.value(item, is_label, at)),
            Value::Object(fields) => {
                for (name, value) in fields {
                    // A script can read a map's keys.
                    if name.contains(['/', '.']) {
                        self.text(name, false, at);
                    }
                    self.value(value, is_label || LABELS.contains(&name.as_str()), at);
                }
            }
            _ => {}
        }
    }

    /// Reads a file whose structure is not known, or is broken.
    fn plain_text(&mut self, path: &str, bytes: &[u8]) {
        let Ok(text) = str::from_utf8(bytes) else {
            return self.anything(path, "is not UTF-8 text, so it may name any file");
        };
        for (index, line) in text.lines().enumerate() {
            let at = || Use { file: path.into(), place: Place::Line(index + 1), doubt: None };
            // Whatever stands between quotes or separators may be a text of its own.
            for quoted in line.split('"') {
                let quoted = json::unescaped(quoted).unwrap_or_else(|| quoted.into());
                self.whole_paths(&quoted, &at);
                let cells = quoted.split([',', ';', '\t']).chain([quoted.as_str()]);
                for cell in cells.map(|cell| cell.trim_matches([' ', '\u{feff}'])).filter(|cell| !cell.is_empty()) {
                    self.beginning(cell, false, &at);
                    self.scene(cell, &at);
                }
            }
        }
    }

    /// The game does not read it, but importing again needs the files that it lists.
    fn import_record(&mut self, path: &str, bytes: &[u8]) {
        let at =
            || Use { file: path.into(), place: Place::Unknown, doubt: Some("lists it, to import it again".into()) };
        for quoted in String::from_utf8_lossy(bytes).split('"') {
            self.whole_paths(quoted, &at);
        }
    }
}
