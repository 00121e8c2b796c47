//! Damages files as disks, merges and hasty hands do.

use fastrand::Rng;
use ledge_engine::{
    Registry,
    content::Catalog,
    schema::{FieldType, Range},
};
use serde_json::{Value, json};

/// The same bytes cut short, or with some changed, dropped or doubled. Headers get more than their share.
pub fn damage_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let reach = if rng.bool() { bytes.len().min(64) } else { bytes.len() };
        let start = rng.usize(..=reach);
        let span = start..bytes.len().min(start + rng.choice([1, 1, 2, 4, 40]).unwrap_or(1));
        match rng.u8(..8) {
            0 => bytes.truncate(start),
            1 => _ = bytes.drain(span),
            2 => _ = bytes.splice(start..start, bytes[span].to_vec()),
            3 | 4 => bytes[span].fill(if rng.bool() { 0 } else { 255 }),
            _ => rng.fill(&mut bytes[span]),
        }
    }
    bytes
}

/// The same JSON with some values replaced, dropped or added. Now and then, and if it is not JSON, its bytes are damaged.
pub fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some(mut root) = serde_json::from_slice::<Value>(bytes).ok().filter(|_| rng.u8(..8) > 0) else {
        return damage_bytes(bytes, rng);
    };
    for _ in 0..rng.usize(1..4) {
        let mut places = Vec::new();
        list_places(&root, String::new(), &mut places);
        let [place, other] = [(); 2].map(|()| &places[rng.usize(..places.len())]);
        let borrowed = root.pointer(other).cloned().unwrap_or_default();
        let Some(value) = root.pointer_mut(place) else { continue };
        match (value, rng.u8(..8)) {
            (value, 0) => *value = borrowed,
            (value, 1) => *value = odd_value(rng),
            (Value::Array(items), 2..6) if place.ends_with("/components") => items.push(odd_component(rng)),
            (Value::Array(items), 2..6) => items.extend(rng.choice(items.clone())),
            (Value::Array(items), _) => items.truncate(rng.usize(..=items.len())),
            (Value::Object(fields), _) => fields.retain(|_, _| rng.u8(..4) > 0),
            (Value::String(text), _) => *text = String::from_utf8_lossy(&damage_bytes(text.as_bytes(), rng)).into(),
            (Value::Bool(on), _) => *on = !*on,
            (value, _) => *value = odd_number(rng).into(),
        }
    }
    serde_json::to_vec_pretty(&root).unwrap_or_default()
}

fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    if let Some(fields) = value.as_object() {
        fields.iter().for_each(|(key, inner)| list_places(inner, format!("{place}/{key}"), places));
    } else if let Some(items) = value.as_array() {
        items.iter().enumerate().for_each(|(index, inner)| list_places(inner, format!("{place}/{index}"), places));
    }
    places.push(place);
}

fn odd_number(rng: &mut Rng) -> f64 {
    let size = rng.choice([0.0, 1e-300, 1e-6, 0.5, 1.0, 3.0, 1000.0, 65_536.0, 8e6, 8e6, 4_294_967_296.0, 1e300]);
    size.unwrap_or(0.0) * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
}

fn odd_value(rng: &mut Rng) -> Value {
    let values =
        json!([null, true, "", "../outside.png", "日本\u{0}", [], {}, [[]], [1], [0, 0], [8e6, -8e6], odd_number(rng)]);
    values[rng.usize(..12)].clone()
}

/// Any component, with some of its fields at the ends of what they accept.
fn odd_component(rng: &mut Rng) -> Value {
    let registry = Registry::standard();
    let kind = &registry.component_types()[rng.usize(..registry.component_types().len())];
    let mut component = json!({ "type": kind.name });
    let number = |rng: &mut Rng, Range { min, max, whole }| {
        let number = odd_number(rng).clamp(min, max);
        if whole { number.round() } else { number }
    };
    for field in &kind.fields {
        component[&field.name] = match &field.kind {
            _ if rng.bool() => continue,
            FieldType::Bool => (rng.bool() || field.name == "enabled").into(),
            FieldType::Number(range) => number(rng, *range).into(),
            FieldType::Numbers(count, range) => (0..*count).map(|_| number(rng, *range)).collect(),
            FieldType::Choice(words) => words[rng.usize(..words.len())].as_str().into(),
            _ => continue,
        };
    }
    component
}
