//! Checks that what a field or a script names is there.

use super::{FileKind, Problem, compile::Compiler};
use crate::{
    input::{Actions, Key},
    log::Level,
    schema::{Link, suggest},
    script::{Mention, Program},
};

impl Compiler<'_> {
    /// Looks for what the scripts' own texts name.
    pub fn script_texts(&mut self) {
        let assets = self.content.assets.clone();
        for path in assets.paths(Link::Script) {
            assets.script(path).into_iter().flatten().for_each(|program| self.script_text(path, program));
        }
        self.problems.dedup();
    }

    pub fn script_text(&mut self, path: &str, program: &Program) {
        self.path = path.into();
        for (line, mention) in program.mentions() {
            match mention {
                Mention::Link(link, name) => self.follow_link(format!("line {line}"), link, name),
                Mention::Unknown(cause) => self.report(Level::Warning, format!("line {line}"), cause),
            }
        }
    }

    pub fn follow_link(&mut self, place: String, link: Link, name: String) {
        if link == Link::Object {
            self.object_links.push((place, name));
        } else if let Some(cause) = self.broken_link(link, &name) {
            let problem = Problem::warning(&self.path, place, cause);
            self.problems.push(Problem { is_missing_file: link.is_path(), ..problem });
        }
    }

    fn broken_link(&self, link: Link, name: &str) -> Option<String> {
        let of_kind = |wanted| {
            let paths = self.files.keys().chain(self.unparsed.keys());
            paths.filter_map(move |path| {
                Some((path.as_str(), FileKind::of(path).filter(|(kind, _)| *kind == wanted)?.1))
            })
        };
        let known: Vec<&str> = match link {
            Link::Event => return None,
            Link::Key if Key::parse(name).is_some() || name == Actions::NO_PAD => return None,
            Link::Key => Key::names().collect(),
            Link::Variable => self.content.project.variables.keys().map(String::as_str).collect(),
            Link::Action => self.content.actions.names().collect(),
            Link::Scene => of_kind(FileKind::Scene).map(|(_, name)| name).collect(),
            Link::Prefab => of_kind(FileKind::Prefab).map(|(path, _)| path).collect(),
            Link::Tileset => of_kind(FileKind::Tileset).map(|(path, _)| path).collect(),
            _ if self.content.assets.has(link, name) => return None,
            _ => self.content.assets.paths(link),
        };
        if known.contains(&name) {
            None
        } else if link.is_path()
            && (name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == ".."))
        {
            Some(format!("{name:?} leaves the project; copy the file into it and give its path from there"))
        } else {
            Some(format!("there is no {} {name:?}{}", link.noun(), suggest(name, known)))
        }
    }
}
