//! Compiles a scene, or the objects of it that have changed.

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;

use super::{Compiler, every_scene};
use crate::{
    content::{ObjectTemplate, SceneEntry, SceneTemplate, owned_by},
    files::{FileKind, NameKey, find_named},
    log::Level,
    problem::Problem,
    project::{ObjectData, notes::FileNotes, script_names::have_same_vocabulary},
    settings::{MAX_OBJECTS, SceneSettings},
};

impl Compiler<'_> {
    /// Compiles a scene, or only the objects with the ids in `changed` if the rest are known to be as they were. Drops
    /// it if its file is gone.
    pub fn scene(&mut self, path: &str, changed: Option<Vec<Arc<str>>>) {
        let Some((_, name)) = FileKind::of(path) else { return };
        let Some(file) = self.begin(path) else {
            match self.unparsed.get(path) {
                Some(problem) => {
                    _ = self.content.scenes.insert(name.into(), SceneEntry::Compiled(Err(problem.clone())))
                }
                None => _ = self.content.scenes.remove(name),
            }
            self.has_new_vocabulary = true;
            return;
        };
        let settings: SceneSettings = self.read(file.kind.fields(), &file.header, &String::new).unwrap_or_default();
        self.review_effects(&settings.effects);
        let mut shared: BTreeMap<_, _> = every_scene(&self.content.project).collect();
        shared.retain(|id, _| !settings.is_screen && !file.objects.contains_key(id));
        let compiled = self.content.scenes.get(name).and_then(SceneEntry::compiled);
        let (old, mut notes, changed) = match (compiled, self.notes.get(path), changed) {
            (Some(scene), Some(notes), Some(changed)) if scene.settings.is_screen == settings.is_screen => {
                (scene.clone(), FileNotes::clone(notes), changed)
            }
            _ => {
                self.has_new_vocabulary = true;
                let all = file.objects.keys().chain(shared.keys()).cloned().collect();
                (Arc::<SceneTemplate>::default(), FileNotes::default(), all)
            }
        };
        notes.own = self.take_findings();
        let mut error = notes.own.first_error();
        let mut objects = old.objects.clone();
        if !objects.is_empty() {
            for id in &changed {
                remove_owned(&mut objects, id);
                notes.objects.remove(id);
            }
        }
        let mut children = Vec::new();
        for id in &changed {
            let own = file.objects.get(id);
            self.names.extend(own.and_then(|data| data.prefab()).map(NameKey::of_instance));
            let Some(data) = own.or(shared.get(id)) else { continue };
            for object in self.expand(id, data) {
                children.extend(object.parent.as_ref().map(|_| object.id.clone()));
                if let Some(duplicate) = objects.insert(object.id.clone(), object) {
                    self.report(
                        Level::Error,
                        format!("object {:?}", duplicate.id),
                        "a prefab's object has this id too".into(),
                    );
                }
            }
            let findings = self.take_findings();
            if !findings.is_empty() {
                error = error.or_else(|| findings.first_error());
                notes.objects.insert(id.clone(), Arc::new(findings));
            }
            if objects.len() > MAX_OBJECTS {
                self.report(Level::Error, "objects".into(), format!("a scene can have at most {MAX_OBJECTS} objects"));
                break;
            }
        }
        self.report_parent_cycles(&objects, &children);
        let mut whole = self.take_findings();
        error = error.or_else(|| whole.first_error());
        notes.own.problems.append(&mut whole.problems);
        self.has_new_vocabulary =
            self.has_new_vocabulary || error.is_some() || !have_same_vocabulary(&old.objects, &objects);
        notes.templates = objects.clone();
        self.store_notes(notes);
        let scene = error.map_or_else(|| Ok(Arc::new(old.revised(settings, objects))), Err);
        self.content.scenes.insert(name.into(), SceneEntry::Compiled(scene));
    }

    fn expand(&mut self, id: &Arc<str>, data: &Arc<ObjectData>) -> Vec<Arc<ObjectTemplate>> {
        let expanded = self.prefabs.expand(&self.path, id, data, &*self.content.registry, &mut self.problems);
        let expanded = expanded.map_err(|problem| self.problems.push(problem)).unwrap_or_default();
        let first = self.problems.len();
        let objects = expanded.iter().filter_map(|(inner, data)| self.object(inner, id, data)).collect();
        // A prefab's warnings are not repeated for each instance.
        let prefab = data.prefab().filter(|_| self.problems.len() > first);
        if let Some((_, notes)) = prefab.and_then(|path| find_named(&self.notes, path)) {
            let is_the_prefabs = |it: &mut Problem| {
                !it.is_error() && notes.own.problems.iter().any(|known| is_same_fault(&known.cause, &it.cause))
            };
            self.problems.extract_if(first.., is_the_prefabs).for_each(drop);
        }
        objects
    }
}

/// Whether two causes are the same but for their hints, which go by the names that there were when each was found.
fn is_same_fault(a: &str, b: &str) -> bool {
    a.split("; did you mean").next() == b.split("; did you mean").next()
}

/// Takes out the object with this id and, if it is an instance, its prefab's other objects.
fn remove_owned(objects: &mut OrdMap<Arc<str>, Arc<ObjectTemplate>>, id: &Arc<str>) {
    for id in owned_by(objects, id).map(|object| object.id.clone()).collect::<Vec<_>>() {
        objects.remove(&id);
    }
}
