//! Short ways to write the objects of a scene.

use serde_json::{Value, json};

/// An object in a scene's file.
#[derive(Clone, Debug)]
pub struct ObjectBuilder(pub Value);

/// An object with no components, at the origin.
pub fn object(id: &str) -> ObjectBuilder {
    ObjectBuilder(json!({ "id": id, "components": [] }))
}

/// A solid box at `[x, y, width, height]`.
pub fn solid(id: &str, [x, y, width, height]: [impl Into<f64>; 4]) -> ObjectBuilder {
    object(id).at(x, y).with("BoxCollider2D", json!({ "size": [width.into(), height.into()] }))
}

/// A trigger at `[x, y, width, height]`.
pub fn trigger(id: &str, place: [impl Into<f64>; 4]) -> ObjectBuilder {
    solid(id, place).with("BoxCollider2D", json!({ "is_trigger": true }))
}

/// A solid box that falls.
pub fn loose(id: &str, place: [impl Into<f64>; 4]) -> ObjectBuilder {
    solid(id, place).with("Rigidbody2D", json!({}))
}

/// A kinematic box with a velocity in px/s.
pub fn lift(id: &str, place: [impl Into<f64>; 4], velocity: [impl Into<f64>; 2]) -> ObjectBuilder {
    solid(id, place).with("Rigidbody2D", json!({ "is_kinematic": true, "velocity": velocity.map(Into::into) }))
}

/// Puts the fields of one JSON object into another.
pub(crate) fn merge(into: &mut Value, fields: Value) {
    let Value::Object(fields) = fields else { panic!("expected fields, found {fields}") };
    into.as_object_mut().expect("fields go into an object").extend(fields);
}

impl ObjectBuilder {
    /// The same at a position.
    pub fn at(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.set(json!({ "position": [x.into(), y.into()] }))
    }

    /// The same with these fields of the object itself.
    pub fn set(mut self, fields: Value) -> Self {
        merge(&mut self.0, fields);
        self
    }

    /// The same with these fields on its component of a type, which is added if need be.
    pub fn with(mut self, kind: &str, fields: Value) -> Self {
        match self.components().iter_mut().find(|component| component["type"] == kind) {
            Some(component) => merge(component, fields),
            None => return self.and(kind, fields),
        }
        self
    }

    /// The same with one more component, even if it has one of that type.
    pub fn and(mut self, kind: &str, fields: Value) -> Self {
        merge(self.components().push_mut(json!({ "type": kind })), fields);
        self
    }

    /// The same running `scripts/NAME.rhai`.
    pub fn running(self, name: &str) -> Self {
        self.and("Script", json!({ "script": format!("scripts/{name}.rhai") }))
    }

    fn components(&mut self) -> &mut Vec<Value> {
        self.0["components"].as_array_mut().expect("an object has a list of components")
    }
}
