//! Compiles the objects of scenes and prefabs, and their components.

use std::sync::Arc;

use imbl::OrdMap;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{ALL_FUNCTIONS, Compiler};
use crate::{
    content::{ComponentTemplate, ObjectTemplate},
    files::{NameKey, asset_kind},
    log::Level,
    project::{ComponentData, ObjectData},
    schema::suggest,
};

impl Compiler<'_> {
    pub(super) fn object(&mut self, id: &Arc<str>, owner: &Arc<str>, data: &ObjectData) -> Option<Arc<ObjectTemplate>> {
        let properties = self.read(ObjectData::declaration(), &data.fields, &|| format!("object {id:?}, "));
        let components = data.components.iter().filter_map(|component| self.component(id, component)).collect();
        let properties: crate::settings::ObjectProperties = properties?;
        if properties.screen_anchor.is_some() && !properties.parent.is_empty() {
            let cause = "a child goes where its parent does, so this has no effect; unset it, or take the object out of its parent";
            self.report(Level::Warning, format!("object {id:?}, screen_anchor"), cause.into());
        }
        Some(Arc::new(ObjectTemplate::from_properties(id, owner, properties, components, &self.content.project)))
    }

    fn component(&mut self, id: &str, data: &ComponentData) -> Option<ComponentTemplate> {
        if let Some(known) = self
            .compiled_components
            .get(&data.kind)
            .and_then(|compiled_components| compiled_components.get(&data.fields))
        {
            self.names.extend(known.links.iter());
            return Some(known.clone().with_key(&data.key));
        }
        let registry = self.content.registry.clone();
        let Some(kind) = registry.find(&data.kind) else {
            let hint = suggest(&data.kind, registry.component_types().iter().map(|kind| kind.name));
            let cause = format!("unknown component {:?}, kept as it is{hint}", data.kind);
            self.report(Level::Warning, format!("object {id:?}"), cause);
            return None;
        };
        let (before, first_name) = ((self.problems.len(), self.object_links.len()), self.names.len());
        let place = || format!("object {id:?}, {}.", data.key);
        let fields = self.check(&kind.fields, &data.fields, &place)?;
        self.review_texts(&kind.fields, &fields, &place);
        let loaded = kind.load(&data.key, fields, data.cells_in_use(), &self.content.assets);
        let (mut template, report) =
            loaded.map_err(|error| self.report(Level::Error, place() + error.field.as_str(), error.cause)).ok()?;
        for (field, cause) in report.warnings {
            self.report(Level::Warning, place() + field.as_str(), cause);
        }
        for link in report.links {
            self.follow_link(place() + link.field.as_str(), link.kind, link.target);
        }
        if report.names_functions {
            self.names.push(NameKey::of(ALL_FUNCTIONS));
        }
        // A game's own component may read an asset whose path it has not declared to be a link.
        let texts = data.fields.values().filter_map(Value::as_str);
        self.names.extend(texts.filter(|text| asset_kind(text).is_some()).map(NameKey::of));
        if self.names.len() > first_name {
            template.links = self.names[first_name..].into();
        }
        if data.cells.is_none() && before == (self.problems.len(), self.object_links.len()) {
            self.compiled_components
                .entry(data.kind.clone())
                .or_default()
                .insert(data.fields.clone(), template.clone());
        }
        Some(template)
    }

    pub(super) fn report_parent_cycles<'b>(
        &mut self,
        objects: &OrdMap<Arc<str>, Arc<ObjectTemplate>>,
        from: impl IntoIterator<Item = &'b Arc<str>>,
    ) {
        let mut rooted = FxHashSet::default();
        for start in from {
            let mut chain = FxHashSet::default();
            let mut next = objects.get(start);
            while let Some(object) = next.filter(|object| !rooted.contains(&object.id)) {
                if !chain.insert(&object.id) {
                    let cause = "the object would be its own parent, directly or through others";
                    return self.report(Level::Error, format!("object {:?}, parent", object.id), cause.into());
                }
                next = object.parent.as_ref().and_then(|parent| objects.get(parent));
            }
            rooted.extend(chain);
        }
    }
}
