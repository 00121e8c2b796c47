//! Compiles prefabs.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use imbl::OrdMap;

use super::Compiler;
use crate::{
    content::{InnerLink, ObjectTemplate, PrefabEntry, PrefabTemplate, SceneTemplate},
    files::NameKey,
    problem::Problem,
    project::{
        DataFile,
        prefab::{Prefab, relink},
        script_names::have_same_vocabulary,
    },
};

impl Compiler<'_> {
    /// Compiles the prefabs at these paths, which must include any that they are nested in, and drops those that are gone.
    pub fn prefabs(&mut self, paths: &BTreeSet<&str>) {
        let mut found = Vec::new();
        self.prefabs.load(paths, self.files, &*self.content.registry, &mut found);
        let mut warnings: BTreeMap<String, Vec<Problem>> = BTreeMap::new();
        for warning in found {
            warnings.entry(warning.file.clone()).or_default().push(warning);
        }
        for &path in paths {
            let old = self.content.prefabs.remove(path);
            let Some(file) = self.begin(path) else {
                if let Some(problem) = self.unparsed.get(path) {
                    self.prefabs.0.insert(path.into(), Err(problem.clone()));
                }
                self.has_new_vocabulary = true;
                continue;
            };
            self.problems = warnings.remove(path).unwrap_or_default();
            let new = self.prefab(path, file);
            self.has_new_vocabulary |= !old
                .as_ref()
                .and_then(PrefabEntry::compiled)
                .zip(new.as_ref())
                .is_some_and(|(old, new)| have_same_vocabulary(&old.scene.objects, &new.scene.objects));
            if let Some(error) = self.first_error(0) {
                self.prefabs.0.insert(path.into(), Err(error));
                self.has_new_vocabulary = true;
            } else if let Some(new) = new {
                self.content.prefabs.insert(path.into(), PrefabEntry::Compiled(new));
            }
            self.finish();
        }
    }

    fn prefab(&mut self, path: &str, file: &DataFile) -> Option<PrefabTemplate> {
        self.names.extend(file.objects.values().filter_map(|object| object.prefab()).map(NameKey::of_instance));
        self.check(file.kind.fields(), &file.header, &String::new);
        let prefab = self.prefabs.0[path].clone().map_err(|problem| self.problems.push(problem)).ok()?;
        let objects = prefab.objects.iter().filter_map(|(id, data)| {
            // The objects of a nested instance are named after it.
            let outer = id.match_indices('/').map(|(at, _)| &id[..at]).find(|outer| file.objects.contains_key(*outer));
            let owner = outer.filter(|_| !file.objects.contains_key(id)).map_or(id.clone(), Arc::from);
            Some((id.clone(), self.object(id, &owner, data)?))
        });
        let objects: OrdMap<_, _> = objects.collect();
        self.report_parent_cycles(&objects, objects.keys());
        objects.contains_key(&prefab.root).then(|| self.prefab_template(&prefab, objects))
    }

    fn prefab_template(&self, prefab: &Prefab, objects: OrdMap<Arc<str>, Arc<ObjectTemplate>>) -> PrefabTemplate {
        let mark = |id: &str| objects.contains_key(id).then(|| format!("{}{id}", InnerLink::MARK));
        let mut inner_links = Vec::new();
        for (id, component) in prefab.objects.iter().flat_map(|(id, it)| it.components.iter().map(move |it| (id, it))) {
            let declared = self.content.registry.fields_of(&component.kind);
            let mut marked = component.fields.clone();
            relink(declared, &mut marked, &mark);
            for (field, value) in marked.into_iter().filter(|(field, value)| component.fields[field] != *value) {
                let marked_value = crate::value::Value::from_json(&value);
                inner_links.push(InnerLink {
                    object: id.clone(),
                    component: component.key.clone(),
                    field,
                    marked_value,
                });
            }
        }
        PrefabTemplate {
            root: prefab.root.clone(),
            inner_links,
            scene: Arc::new(SceneTemplate::new(Default::default(), objects.clone())),
        }
    }
}
