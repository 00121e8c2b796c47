//! A component's settings by name, for scripts and tools. Rust code has [`World::settings`] and [`World::change`].

use serde_json::{Map, Value};

use super::{Obj, World, store::Part};
use crate::schema::{Defaults, Field, Finding, canonical_fields, check_fields, suggest};

impl World {
    fn declared(&self, object: Obj, key: &str, field: &str) -> Result<(Part, &[Field]), String> {
        let part = self
            .keyed(object, key)
            .or_else(|| self.info(object).parts.iter().copied().find(|part| self.hooks(*part).name() == key));
        let part = part.ok_or_else(|| format!("{:?} has no {key}", self.name(object)))?;
        let fields = self.content.registry.find(self.hooks(part).name()).map_or(&[][..], |kind| &kind.fields);
        let names = fields.iter().map(|field| field.name.as_str());
        match names.clone().any(|name| name == field) {
            true => Ok((part, fields)),
            false => Err(format!("{key} has no field {field:?}{}", suggest(field, names))),
        }
    }

    /// A field of the component with this key, or else the first of this type.
    pub fn field(&self, object: Obj, key: &str, field: &str) -> Result<Value, String> {
        let (part, _) = self.declared(object, key, field)?;
        Ok(match field {
            "enabled" => self.stores.meta(part).enabled.into(),
            "update_order" => self.stores.meta(part).order.into(),
            _ => self.hooks(part).settings(self, part.slot)[field].take(),
        })
    }

    /// Changes such a field for this run. The value is checked as a file's would be.
    pub fn set_field(&mut self, object: Obj, key: &str, field: &str, value: Value) -> Result<(), String> {
        let (part, declared) = self.declared(object, key, field)?;
        let given = Map::from_iter([(field.into(), value)]);
        for (place, finding) in check_fields(declared, &given) {
            if let Finding::Error(cause) | Finding::Warning(cause) = finding {
                return Err(format!("{key}.{place}: {cause}"));
            }
        }
        let value = canonical_fields(declared, &given, Defaults::Keep).swap_remove(field).unwrap_or_default();
        match field {
            "enabled" => self.stores.meta_mut(part).enabled = value == true,
            "update_order" => self.stores.meta_mut(part).order = value.as_i64().unwrap_or_default() as i32,
            _ => self
                .hooks(part)
                .set(self, part.slot, field, value)
                .map_err(|error| format!("{key}.{field}: {error}"))?,
        }
        self.refresh(part);
        self.start_waiting();
        Ok(())
    }
}
