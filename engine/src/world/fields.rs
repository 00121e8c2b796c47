//! A component's settings by name, for scripts and tools. Rust code has [`World::settings`] and [`World::change`].

use serde::Serialize;

use super::{ComponentId, Obj, Registry, World, WorldError};
use crate::{
    content::{Catalog, ENABLED_FIELD, UPDATE_ORDER_FIELD},
    schema::{Field, check_values, suggest},
    value::Value,
};

/// A script that adds a component in every tick is stopped here.
const MAX_COMPONENTS: usize = 256;

/// One field of one component, found once so that it can be read and set without looking for it again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FieldId {
    component: ComponentId,
    /// Its place in [`ComponentType::fields`].
    index: u16,
}

impl World {
    /// A field of the object's component with this key, or else of its first of this type.
    pub fn find_field(&self, object: Obj, key: &str, field: &str) -> Result<FieldId, WorldError> {
        let component = self.component_called(object, key)?;
        let fields = &self.registry.component_types()[usize::from(component.store)].fields;
        let index = fields.iter().position(|declared| declared.name == field).ok_or_else(|| {
            let hint = suggest(field, fields.iter().map(|field| field.name.as_str()));
            WorldError::UnknownField { component: key.into(), field: field.into(), hint }
        })?;
        Ok(FieldId { component, index: index as u16 })
    }

    /// The declared fields of the object's component with this key.
    pub fn declared_fields(&self, object: Obj, key: &str) -> &[Field] {
        let component = self.component_with_key(object, key);
        component.map_or(&[], |id| &self.registry.component_types()[usize::from(id.store)].fields)
    }

    /// How a field is declared, unless its component has been removed.
    pub fn field_declaration(&self, field: FieldId) -> Option<&Field> {
        self.holds_id(field.component).then(|| declaration_in(&self.registry, field))
    }

    /// A field's value.
    pub fn field(&self, field: FieldId) -> Result<Value, WorldError> {
        let (id, info) = (field.component, self.stores.info(field.component));
        match declaration_in(&self.registry, field).name.as_str() {
            ENABLED_FIELD => Ok(info.enabled.into()),
            UPDATE_ORDER_FIELD => Ok(i64::from(info.update_order).into()),
            name => self.hooks(id).field(self, id, name).map_err(|error| self.invalid_value(id, name, error)),
        }
    }

    /// Changes a field for this run. The value is checked as a file's would be.
    pub fn set_field(&mut self, field: FieldId, value: Value) -> Result<(), WorldError> {
        let (id, registry) = (field.component, self.registry.clone());
        let declared = declaration_in(&registry, field);
        let name = declared.name.as_str();
        if let Some((_, advice)) = self.hooks(id).fixed_fields().iter().find(|(fixed, _)| *fixed == name) {
            let component = self.stores.info(id).key.to_string();
            return Err(WorldError::FixedField { component, field: name.into(), advice });
        }
        check_values(std::slice::from_ref(declared), [(name, &value)])
            .map_err(|error| self.invalid_value(id, &error.field, error.cause))?;
        match name {
            ENABLED_FIELD => self.stores.set_enabled(id, value == true.into()),
            UPDATE_ORDER_FIELD => self.stores.info_mut(id).update_order = value.as_number().unwrap_or_default() as i32,
            _ => {
                self.hooks(id).set_field(self, id, name, value).map_err(|error| self.invalid_value(id, name, error))?
            }
        }
        self.refresh(id);
        if name == ENABLED_FIELD {
            self.refresh_siblings_of(id);
        }
        self.start_waiting();
        Ok(())
    }

    pub(super) fn invalid_value(&self, id: ComponentId, field: &str, cause: impl ToString) -> WorldError {
        let component = self.stores.info(id).key.to_string();
        WorldError::InvalidValue { component, field: field.into(), cause: cause.to_string() }
    }

    fn component_called(&self, object: Obj, key: &str) -> Result<ComponentId, WorldError> {
        let of_type = || self.info(object).component_ids().find(|id| self.hooks(*id).name() == key);
        self.component_with_key(object, key).or_else(of_type).ok_or_else(|| self.missing_component(object, key))
    }

    /// The place in the registry of the component type of that name.
    fn type_called(&self, name: &str) -> Result<usize, WorldError> {
        let names = || self.registry.component_types().iter().map(|known| known.name);
        let position = names().position(|known| known == name);
        position.ok_or_else(|| WorldError::UnknownComponentType { name: name.into(), hint: suggest(name, names()) })
    }

    /// Every object that has a component of the type of that name, in their order.
    pub fn having(&self, name: &str) -> Result<Vec<Obj>, WorldError> {
        Ok(self.in_order(self.stores.attached(Some(self.type_called(name)? as u16)).map(|(_, info)| info.object)))
    }

    /// Adds a component of the type of that name, with fields that are checked as a file's would be. Gives its key.
    pub fn add_named(&mut self, object: Obj, name: &str, fields: &[(&str, Value)]) -> Result<String, WorldError> {
        let component_type = &self.registry.component_types()[self.type_called(name)?];
        let invalid = |field, cause| WorldError::InvalidValue { component: name.into(), field, cause };
        check_values(&component_type.fields, fields.iter().map(|(name, value)| (*name, value)))
            .map_err(|error| invalid(error.field, error.cause))?;
        let mut keys = std::iter::once(name.into()).chain((2..).map(|number| format!("{name}#{number}")));
        let key = keys.find(|key| self.component_with_key(object, key).is_none()).unwrap_or_default();
        let template =
            component_type.build(&key, fields).map_err(|error| invalid("fields".into(), error.to_string()))?;
        if self.info(object).components.len() >= MAX_COMPONENTS {
            return Err(WorldError::TooManyComponents { object: self.name(object).into(), limit: MAX_COMPONENTS });
        }
        self.add_from_template(object, &template);
        Ok(key)
    }

    /// Removes the component with this key, or else the first of this type.
    pub fn remove_named(&mut self, object: Obj, key: &str) -> Result<(), WorldError> {
        let id = self.component_called(object, key)?;
        if self.exists(object) {
            self.detach(id);
        }
        Ok(())
    }
}

fn declaration_in(registry: &Registry, field: FieldId) -> &Field {
    &registry.component_types()[usize::from(field.component.store)].fields[usize::from(field.index)]
}
