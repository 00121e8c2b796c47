//! A component on the clipboard.

use ledge_engine::{
    project::{Address, ComponentData, Edit},
    schema::same,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{components::adding_component, prefabs};
use crate::session::Session;

/// A component's type and fields. Its text is what a scene's file has for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CopiedComponent {
    /// The name of its type.
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

impl CopiedComponent {
    /// A copy of a component. A tile map's is without its cells.
    pub fn of(component: &ComponentData) -> Self {
        Self { kind: component.kind.clone(), fields: component.fields.clone() }
    }

    /// Reads the clipboard's text, if it is a component of a type that the project has.
    pub fn from_text(session: &Session, text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|copy: &Self| session.content().registry.find(&copy.kind).is_some())
    }

    /// The text for the clipboard.
    pub fn to_text(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// Gives its values to each selected object's component of the same type, and adds it to those that have none.
    /// A script counts as the same only if it has the same file.
    pub fn paste(&self, session: &mut Session) {
        let mut edits = Vec::new();
        for id in &session.selection {
            let Some(object) = session.object(id) else { continue };
            let is_same =
                |own: &&ComponentData| own.kind == self.kind && own.fields.get("script") == self.fields.get("script");
            match object.components.iter().find(is_same) {
                Some(own) => edits.extend(self.replacing(session, &session.component_address(id, &own.key))),
                None => edits.extend(adding_component(session, id, &self.kind, &self.fields)),
            }
        }
        session.edit(&format!("Paste {}", self.kind), edits);
    }

    /// Gives its values to each selected object's component with a key.
    pub fn paste_values(&self, session: &mut Session, key: &str) {
        let addresses = session.selection.iter().map(|id| session.component_address(id, key));
        let edits: Vec<_> = addresses.flat_map(|address| self.replacing(session, &address)).collect();
        session.edit(&format!("Paste {}", self.kind), edits);
    }

    /// The edits for only the fields that differ, so that an instance gets no more overrides than it needs.
    fn replacing(&self, session: &Session, address: &Address) -> Vec<Edit> {
        let Some((declared, own)) = session.read(address) else { return Vec::new() };
        // Resetting a field of an instance would give it the prefab's value, and not the default.
        let can_reset = prefabs::in_prefab(session, address).is_none();
        let edits = declared.iter().filter_map(|field| {
            let [old, new] = [&own, &self.fields].map(|values| values.get(&field.name).unwrap_or(&field.default));
            let value = (self.fields.contains_key(&field.name) || !can_reset).then(|| new.clone());
            (!same(old, new)).then(|| Edit::Set(address.clone(), field.name.clone(), value))
        });
        edits.collect()
    }
}
