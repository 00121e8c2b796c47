//! Small conversions between paths, points and JSON.

use glam::DVec2;
use ledge_engine::{project::FileKind, schema::number};
use serde_json::{Map, Value};

/// A file's name without its folder and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The name of the scene at a path, if it is a scene's.
pub fn scene_of(path: &str) -> Option<&str> {
    FileKind::of(path).filter(|(kind, _)| *kind == FileKind::Scene).map(|(_, name)| name)
}

/// The fields of a JSON object. Anything else has none.
pub fn fields(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// A point as files write it. Thousandths are finer than any handle can be dragged.
pub fn written(at: DVec2) -> Value {
    at.to_array().map(|part| number((part * 1000.0).round() / 1000.0)).to_vec().into()
}

/// The point that a field holds.
pub fn read_point(value: &Value) -> Option<DVec2> {
    serde_json::from_value(value.clone()).ok()
}
