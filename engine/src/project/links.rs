//! Checks that what a field or a script names is there, and that rooms fit together.

use super::{Document, compile::Compiler};
use crate::{
    content::SceneTemplate,
    controls::{Actions, Key},
    files::{FileKind, NameKey, find_named, scene_path},
    log::Level,
    math::vector,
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

impl Document {
    /// What is wrong with the way that the scenes fit together.
    pub(super) fn room_warnings(&self) -> Vec<Problem> {
        let mut warnings = self.overlap_warnings();
        for (name, scene) in &self.content.scenes {
            let Some(scene) = scene.compiled() else { continue };
            let faults = self.unknown_needs(scene).chain(self.border_faults(name, scene));
            warnings.extend(faults.map(|(place, cause)| Problem::warning(scene_path(name), place, cause)));
        }
        warnings
    }

    /// The place and the cause of each of a scene's `needs` that is no variable.
    fn unknown_needs(&self, scene: &SceneTemplate) -> impl Iterator<Item = (&'static str, String)> {
        let variables = &self.content.project.variables;
        scene.settings.needs.keys().filter(|name| !variables.contains_key(*name)).map(|name| {
            ("needs", format!("there is no variable {name:?}{}", suggest(name, variables.keys().map(String::as_str))))
        })
    }

    /// The same for each gap that leads into a wall, or else for a room that is walled in.
    fn border_faults(&self, name: &str, scene: &SceneTemplate) -> Vec<(&'static str, String)> {
        let borders = self.content.borders(scene);
        let blocked = borders.blocked.iter().map(|gap| {
            let (at, to) = (vector(gap.place.min), &gap.to);
            format!("the gap at ({}, {}) leads into a wall of the room {to:?}; erase that, or fill the gap", at.x, at.y)
        });
        let mut causes: Vec<_> = blocked.collect();
        let has_other_way_out = || {
            let mut components = scene.objects.values().flat_map(|object| &object.components);
            components.any(|component| !component.leads_to(&self.content.assets).is_empty())
                || self.content.overlaps().iter().any(|overlap| overlap.rooms.iter().any(|room| **room == *name))
        };
        if causes.is_empty() && borders.has_neighbours && borders.doorways.is_empty() && !has_other_way_out() {
            causes.push("this room has no doorway and no exit; erase a gap in its wall and in its neighbour's".into());
        }
        causes.into_iter().map(|cause| ("world_position", cause)).collect()
    }

    /// A warning for each two rooms that overlap.
    fn overlap_warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for overlap in self.content.overlaps() {
            let ([room, other], size) = (&overlap.rooms, vector(overlap.area.size()));
            let origin = self.content.scene(room).ok().and_then(|scene| scene.settings.world_position);
            let corner = vector(overlap.area.min) - glam::DVec2::from(origin.unwrap_or_default());
            let cause = format!(
                "this room overlaps the room {other:?} by {} × {} px from ({}, {}); look for a stray tile in either, \
                 or set their bounds",
                size.x, size.y, corner.x, corner.y
            );
            warnings.push(Problem::warning(scene_path(room), "world_position", cause));
        }
        warnings
    }
}
