//! The component types that a game knows.

use std::{any::TypeId, fmt, sync::Arc};

use serde_json::{Map, Value};

use super::{
    Component,
    store::{AnyStore, Store},
};
use crate::{
    content::{Assets, ComponentTemplate},
    math::LIMIT,
    schema::{Field, FieldType, Range, declaration},
};

/// A field and the cause of a fault in it.
type Fault = (String, String);

/// One component type.
#[derive(Clone)]
pub struct Kind {
    /// Its `type` in files.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: String,
    /// Its fields, between `enabled` and `update_order`, which every component has.
    pub fields: Vec<Field>,
    pub(super) type_id: TypeId,
    pub(super) new_store: fn() -> Box<dyn AnyStore>,
    parse: fn(Value) -> Result<ComponentTemplate, Fault>,
    review: fn(&ComponentTemplate, &Assets) -> Vec<Fault>,
}

impl Kind {
    fn of<C: Component>() -> Self {
        std::hint::black_box(const { &crate::project::pack::component_mark(C::NAME) });
        let (doc, mut fields) = declaration::<C>();
        fields.insert(
            0,
            Field {
                doc: "A disabled component does nothing.".into(),
                ..Field::plain("enabled", FieldType::Bool, true.into())
            },
        );
        let whole = FieldType::Number(Range { min: -LIMIT, max: LIMIT, whole: true });
        fields.push(Field {
            doc: "When it runs in a tick. Lower is earlier.".into(),
            group: Some("Advanced".into()),
            ..Field::plain("update_order", whole, C::UPDATE_ORDER.into())
        });
        Self {
            name: C::NAME,
            doc,
            fields,
            type_id: TypeId::of::<C>(),
            new_store: || Box::new(Store::<C>::default()),
            parse: |fields| match serde_path_to_error::deserialize::<_, C>(fields) {
                Ok(settings) => Ok(ComponentTemplate::new(settings)),
                Err(error) => Err((error.path().to_string(), error.inner().to_string())),
            },
            review: |template, assets| {
                template.settings::<C>().map_or_else(Vec::new, |settings| settings.review(assets))
            },
        }
    }

    /// A component of this type from fields that have been checked.
    pub(crate) fn template(&self, key: &str, mut fields: Map<String, Value>) -> Result<ComponentTemplate, Fault> {
        let enabled = fields.swap_remove("enabled").and_then(|value| value.as_bool());
        let order = fields.swap_remove("update_order").and_then(|value| value.as_i64());
        let usual = (self.parse)(fields.into())?;
        let update_order = order.map_or(usual.update_order, |order| order as i32);
        Ok(ComponentTemplate { key: Arc::from(key), enabled: enabled.unwrap_or(true), update_order, ..usual })
    }

    pub(crate) fn review(&self, template: &ComponentTemplate, assets: &Assets) -> Vec<Fault> {
        (self.review)(template, assets)
    }
}

/// The component types that a game knows. Begin with [`Registry::standard`].
#[derive(Clone)]
pub struct Registry(Vec<Kind>);

impl Registry {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    /// The same with one more type. It replaces any of the same name.
    pub fn with<C: Component>(mut self) -> Self {
        self.0.retain(|kind| kind.name != C::NAME);
        self.0.push(Kind::of::<C>());
        self
    }

    /// Every type.
    pub fn kinds(&self) -> &[Kind] {
        &self.0
    }

    /// The type of that name.
    pub fn find(&self, name: &str) -> Option<&Kind> {
        self.0.iter().find(|kind| kind.name == name)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|kind| kind.name)).finish()
    }
}
