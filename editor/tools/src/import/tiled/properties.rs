//! Custom properties as plain values.

use serde_json::{Map, Value, json};

use super::{classes::Classes, model::Argb};
use crate::import::report::Warnings;

/// How deep the defaults of classes within classes are followed. A damaged project may have a class within itself.
const MAX_NESTING: usize = 8;

/// The id in Ledge of Tiled's object with this number. The zeros make ids sort as the numbers do.
pub fn object_id(number: u64) -> String {
    format!("object-{number:04}")
}

impl Classes {
    /// The properties that are written in a file, by name.
    pub fn read(&self, written: &Value, notes: &mut Warnings) -> Map<String, Value> {
        match written {
            Value::Array(list) => Reader { classes: self, notes, depth: 0 }.list(list),
            // Files before 1.2.
            Value::Object(by_name) => by_name.clone(),
            _ => Map::new(),
        }
    }

    /// Properties, and the defaults of a class for those that are left out.
    pub fn with_defaults(&self, class: &str, own: Map<String, Value>, notes: &mut Warnings) -> Map<String, Value> {
        let mut all = Reader { classes: self, notes, depth: 0 }.defaults(class);
        all.extend(own);
        all
    }

    /// The properties of a map or a layer of some class.
    pub fn properties(&self, class: &str, written: &Value, notes: &mut Warnings) -> Map<String, Value> {
        let own = self.read(written, notes);
        self.with_defaults(class, own, notes)
    }
}

struct Reader<'a> {
    classes: &'a Classes,
    notes: &'a mut Warnings,
    depth: usize,
}

impl Reader<'_> {
    fn list(&mut self, entries: &[Value]) -> Map<String, Value> {
        let named = |entry: &Value| Some((entry["name"].as_str()?.into(), self.value(entry, &entry["value"])));
        entries.iter().filter_map(named).collect()
    }

    /// A colour, link or file that the class leaves unset is left out, so that it does not blank a prefab's own.
    fn defaults(&mut self, class: &str) -> Map<String, Value> {
        let members = self.classes.members(class).filter(|_| self.depth < MAX_NESTING).unwrap_or_default();
        let mut defaults = self.list(members);
        let is_file = |name: &str| members.iter().any(|member| member["name"] == name && member["type"] == "file");
        defaults.retain(|name, value| !(value.is_null() || (*value == "" && is_file(name))));
        defaults
    }

    /// A value of the type that `entry` declares. XML gives every value as text, and one that is not what its type says
    /// stays text.
    fn value(&mut self, entry: &Value, given: &Value) -> Value {
        let parsed =
            || given.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| given.clone());
        match entry["type"].as_str().unwrap_or_default() {
            "int" | "float" | "bool" => parsed(),
            "color" => color(given).unwrap_or_default(),
            "object" => json!(parsed().as_u64().filter(|number| *number > 0).map(object_id)),
            "class" => {
                // Maps and projects spell this key differently.
                let class = entry["propertytype"].as_str().or(entry["propertyType"].as_str());
                self.depth += 1;
                let members = self.class_value(class.unwrap_or_default(), given);
                self.depth -= 1;
                members.into()
            }
            "list" => given.as_array().into_iter().flatten().map(|item| self.value(item, &item["value"])).collect(),
            _ => given.clone(),
        }
    }

    /// XML gives each member with its type. JSON gives only values, whose types are in the project.
    fn class_value(&mut self, class: &str, given: &Value) -> Map<String, Value> {
        let declared = self.classes.members(class);
        if declared.is_none() && !class.is_empty() {
            let cause = match given.is_object() {
                true => {
                    "classes that no .tiled-project here defines, so their defaults are missing and links stay numbers"
                }
                false => "classes that no .tiled-project here defines, so their defaults are missing",
            };
            self.notes.add(cause, class);
        }
        let mut members = self.defaults(class);
        match given {
            Value::Array(list) => members.extend(self.list(list)),
            Value::Object(by_name) => members.extend(by_name.iter().map(|(name, value)| {
                let member = declared.into_iter().flatten().find(|member| member["name"] == name.as_str());
                (name.clone(), member.map_or_else(|| untyped(value), |member| self.value(member, value)))
            })),
            _ => {}
        }
        members
    }
}

fn color(given: &Value) -> Option<Value> {
    Argb::try_from(given.as_str()?.to_owned()).ok().map(|color| json!(color.0))
}

/// A member whose type is not known. Tiled always writes a colour as `#aarrggbb`, so that at least can be told.
fn untyped(value: &Value) -> Value {
    match value {
        Value::String(text) if text.len() == 9 && text.starts_with('#') => {
            color(value).unwrap_or_else(|| value.clone())
        }
        Value::Object(members) => members.iter().map(|(name, value)| (name.clone(), untyped(value))).collect(),
        _ => value.clone(),
    }
}
