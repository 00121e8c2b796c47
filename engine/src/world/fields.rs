//! A component's settings by name, for scripts and tools. Rust code has [`World::settings`] and [`World::change`].

use serde_json::{Map, Value};

use super::{Kind, Obj, World, store::Part};
use crate::schema::{Defaults, Field, Finding, canonical_fields, check_fields, suggest};

/// A script that adds a component in every tick is stopped here.
const MOST_COMPONENTS: usize = 256;

fn checked(key: &str, declared: &[Field], given: &Map<String, Value>) -> Result<Map<String, Value>, String> {
    for (place, finding) in check_fields(declared, given) {
        if let Finding::Error(cause) | Finding::Warning(cause) = finding {
            return Err(format!("{key}.{place}: {cause}"));
        }
    }
    Ok(canonical_fields(declared, given, Defaults::Keep))
}

impl World {
    pub(super) fn declared(&self, object: Obj, key: &str, field: &str) -> Result<(Part, &Field), String> {
        let part = self.part_called(object, key)?;
        let fields = self.content.registry.find(self.hooks(part).name()).map_or(&[][..], |kind| &kind.fields);
        let hint = || suggest(field, fields.iter().map(|field| field.name.as_str()));
        let declared = fields.iter().find(|declared| declared.name == field);
        Ok((part, declared.ok_or_else(|| format!("{key} has no field {field:?}{}", hint()))?))
    }

    fn part_called(&self, object: Obj, key: &str) -> Result<Part, String> {
        let of_type = || self.info(object).parts.iter().copied().find(|part| self.hooks(*part).name() == key);
        self.keyed(object, key).or_else(of_type).ok_or_else(|| format!("{:?} has no {key}", self.name(object)))
    }

    /// The component type of that name.
    fn kind_called(&self, name: &str) -> Result<&Kind, String> {
        let registry = &self.content.registry;
        let hint = || suggest(name, registry.kinds().iter().map(|kind| kind.name));
        registry.find(name).ok_or_else(|| format!("there is no component {name:?}{}", hint()))
    }

    /// Every object that has a component of the type of that name, in their order.
    pub fn having(&self, name: &str) -> Result<Vec<Obj>, String> {
        let metas = self
            .stores
            .kind(self.kind_called(name)?.type_id)
            .and_then(|kind| self.stores.made(kind))
            .map_or(&[][..], |store| store.metas());
        let mut objects: Vec<_> = metas.iter().filter(|meta| meta.is_attached()).map(|meta| meta.object).collect();
        self.put_in_order(&mut objects);
        objects.dedup();
        Ok(objects)
    }

    /// Adds a component of the type of that name, with fields that are checked as a file's would be. Gives its key.
    pub fn add_named(&mut self, object: Obj, name: &str, fields: &Map<String, Value>) -> Result<String, String> {
        let kind = self.kind_called(name)?;
        let fields = checked(name, &kind.fields, fields)?;
        let mut keys = std::iter::once(name.into()).chain((2..).map(|number| format!("{name}#{number}")));
        let key = keys.find(|key| self.keyed(object, key).is_none()).unwrap_or_default();
        let template = kind.template(&key, fields).map_err(|(field, cause)| format!("{name}.{field}: {cause}"))?;
        if self.info(object).parts.len() >= MOST_COMPONENTS {
            return Err(format!("{:?} has {MOST_COMPONENTS} components already", self.name(object)));
        }
        self.add_template(object, &template);
        Ok(key)
    }

    /// Removes the component with this key, or else the first of this type.
    pub fn remove_named(&mut self, object: Obj, key: &str) -> Result<(), String> {
        let part = self.part_called(object, key)?;
        if self.exists(object) {
            self.detach(part);
        }
        Ok(())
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
        let value = checked(key, std::slice::from_ref(declared), &given)?.swap_remove(field).unwrap_or_default();
        match field {
            "enabled" => self.stores.meta_mut(part).enabled = value == true,
            "script" | "fields" if self.hooks(part).name() == <crate::components::Script as super::Component>::NAME => {
                return Err(format!(
                    "{key}.{field} cannot be set in play; use `write` for a value, or `remove` and `add` for another script"
                ));
            }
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
