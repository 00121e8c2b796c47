//! The one way of writing each value, so that saving changes only what was edited.

use serde_json::{Map, Value};

use super::{Field, FieldType};
use crate::sorting;

/// What to do with fields that hold their default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defaults {
    /// Leave them out.
    Drop,
    /// Keep them, as an override must.
    Keep,
}

/// A number as files write it: `300` and not `300.0`.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { Value::from(value as i64) } else { Value::from(value) }
}

/// Whether two values mean the same, `300` and `300.0` included.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

/// `values` in the order of their declaration, followed by the unknown ones as they were.
pub fn canonical_fields(fields: &[Field], values: &Map<String, Value>, defaults: Defaults) -> Map<String, Value> {
    let mut entries: Vec<(usize, &String, Value)> = Vec::with_capacity(values.len());
    for (name, value) in values {
        match fields.iter().position(|field| field.name == *name) {
            None => entries.push((fields.len(), name, value.clone())),
            Some(index) => {
                let field = &fields[index];
                let value = canonical(&field.kind, value);
                let is_default = match (&field.kind, &value) {
                    (FieldType::Struct(_), Value::Object(inner)) => inner.is_empty() && !field.optional,
                    _ => value.is_null() || same(&value, &field.default),
                };
                if defaults == Defaults::Keep || !is_default {
                    entries.push((index, name, value));
                }
            }
        }
    }
    sorting::sort_by_key(&mut entries, |(index, ..)| *index);
    entries.into_iter().map(|(_, name, value)| (name.clone(), value)).collect()
}

fn canonical(kind: &FieldType, value: &Value) -> Value {
    let tidy = |value: &Value| value.as_f64().map_or_else(|| value.clone(), number);
    match (kind, value) {
        (FieldType::Number(_), _) => tidy(value),
        (FieldType::Numbers(..), Value::Array(items)) => items.iter().map(tidy).collect(),
        (FieldType::List(item), Value::Array(items)) => {
            items.iter().map(|value| canonical(&item.kind, value)).collect()
        }
        (FieldType::Map(item), Value::Object(entries)) => {
            entries.iter().map(|(name, value)| (name.clone(), canonical(&item.kind, value))).collect()
        }
        (FieldType::Struct(fields), Value::Object(values)) => canonical_fields(fields, values, Defaults::Drop).into(),
        (FieldType::Either(forms), _) => match forms.iter().find(|form| form.kind.fits(value)) {
            Some(form) => canonical(&form.kind, value),
            None => value.clone(),
        },
        _ => value.clone(),
    }
}
