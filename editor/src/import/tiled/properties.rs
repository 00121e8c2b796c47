//! Custom properties as plain values.

use serde_json::{Map, Value, json};

use super::model::Argb;

/// The id in Ledge of Tiled's object with this number. The zeros make ids sort as the numbers do.
pub fn object_id(number: u64) -> String {
    format!("object-{number:04}")
}

/// Properties by name. They are a list, or in JSON's classes and in files before 1.2 an object.
pub fn read(properties: &Value) -> Map<String, Value> {
    match properties {
        Value::Array(list) => {
            list.iter().filter_map(|entry| Some((entry["name"].as_str()?.into(), value(entry)))).collect()
        }
        Value::Object(by_name) => by_name.clone(),
        _ => Map::new(),
    }
}

/// XML gives every value as text. One that is not what its type says stays text.
fn value(entry: &Value) -> Value {
    let given = &entry["value"];
    let parsed = || given.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| given.clone());
    match entry["type"].as_str().unwrap_or_default() {
        "int" | "float" | "bool" => parsed(),
        "color" => given
            .as_str()
            .and_then(|text| Argb::try_from(text.to_owned()).ok())
            .map_or(Value::Null, |color| json!(color.0)),
        "object" => json!(parsed().as_u64().filter(|number| *number > 0).map(object_id)),
        "class" => read(given).into(),
        "list" => given.as_array().into_iter().flatten().map(value).collect(),
        _ => given.clone(),
    }
}
