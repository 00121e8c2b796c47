//! Checks that what a field or a script names is there.

use super::compile::Compiler;
use crate::{
    controls::{Actions, Key},
    files::{FileKind, NameKey, find_named, scene_path},
    log::Level,
    problem::Problem,
    schema::{Link, suggest},
    script::{Mention, Program},
};

impl Compiler<'_> {
    /// Looks for what the scripts' own texts name.
    pub fn script_texts(&mut self) {
        let assets = self.content.assets.clone();
        for path in assets.paths(Link::Script) {
            if let Some(Ok(program)) = assets.script(path) {
                self.script_text(path, program);
            }
        }
        self.problems.dedup();
    }

    pub fn script_text(&mut self, path: &str, program: &Program) {
        self.path = path.into();
        for (line, mention) in program.mentions() {
            match mention {
                Mention::Link(link, name) => self.follow_link(format!("line {line}"), link, name),
                other => {
                    if let Some(cause) = super::script_names::fault(&self.content, &self.vocabulary, program, other) {
                        self.report(Level::Warning, format!("line {line}"), cause);
                    }
                }
            }
        }
    }

    pub fn follow_link(&mut self, place: String, link: Link, name: String) {
        if link == Link::Object {
            return self.object_links.push((place, name));
        }
        self.names.push(NameKey::of(&name));
        if self.exists(link, &name) {
            return;
        }
        // Finding a hint compares the name with every other, and many objects may share one broken link.
        let key = (link.noun(), name);
        let cause = self.broken_links.get(&key).cloned().unwrap_or_else(|| self.explain_broken_link(link, &key.1));
        let problem = Problem::warning(&self.path, place, &cause);
        self.problems.push(Problem { is_missing_file: link.is_path(), ..problem });
        self.broken_links.insert(key, cause);
    }

    fn exists(&self, link: Link, name: &str) -> bool {
        let has_file = |wanted: FileKind, path: &str| {
            FileKind::of(path).is_some_and(|(kind, _)| kind == wanted)
                && (find_named(self.files, path).is_some() || find_named(self.unparsed, path).is_some())
        };
        match link {
            Link::Event => true,
            Link::Key => Key::parse(name).is_some() || name == Actions::NO_PAD,
            Link::Variable => self.content.project.variables.contains_key(name),
            Link::Action => self.content.actions.names().any(|known| known == name),
            Link::Scene => has_file(FileKind::Scene, &scene_path(name)),
            Link::Prefab => has_file(FileKind::Prefab, name),
            Link::Tileset => has_file(FileKind::Tileset, name),
            _ => self.content.assets.has(link, name),
        }
    }

    fn explain_broken_link(&self, link: Link, name: &str) -> String {
        let of_kind = |wanted| {
            let paths = self.files.keys().chain(self.unparsed.keys());
            paths.filter_map(move |path| {
                Some((path.as_str(), FileKind::of(path).filter(|(kind, _)| *kind == wanted)?.1))
            })
        };
        let known: Vec<&str> = match link {
            Link::Key => Key::names().collect(),
            Link::Variable => self.content.project.variables.keys().map(String::as_str).collect(),
            Link::Action => self.content.actions.names().collect(),
            Link::Scene => of_kind(FileKind::Scene).map(|(_, name)| name).collect(),
            Link::Prefab => of_kind(FileKind::Prefab).map(|(path, _)| path).collect(),
            Link::Tileset => of_kind(FileKind::Tileset).map(|(path, _)| path).collect(),
            _ => self.content.assets.paths(link),
        };
        if link.is_path() && (name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..")) {
            format!("{name:?} leaves the project; copy the file into it and give its path from there")
        } else if link == Link::Data {
            format!("there is no data file {name:?} in data/{}", suggest(name, known))
        } else {
            format!("there is no {} {name:?}{}", link.noun(), suggest(name, known))
        }
    }
}
