//! Functions for maps.

use super::visiting::CALLABLE;
use crate::{
    error::Error,
    host::Context,
    library::Library,
    limits::{Limit, check_text},
    value::{Census, Kinds, Map, Text, Value},
};

fn find<'a>(cx: &mut Context, map: &'a Map, key: &Text) -> Option<&'a Value> {
    cx.meter.spend(key.heap_bytes() / 64);
    map.find(key)
}

fn to_json(cx: &mut Context, map: &Map) -> Result<String, Error> {
    let json = Value::Map(map.clone()).to_json().map_err(|error| error.to_string());
    // A refusal comes only after much work.
    cx.meter.spend(if json.is_err() { 10_000_000 } else { 0 });
    let text = json?.to_string();
    cx.meter.spend(2 * text.len());
    check_text(text.len())?;
    Ok(text)
}

fn parse_json(cx: &mut Context, text: &str) -> Result<Value, String> {
    cx.meter.spend(4 * text.len());
    let json = serde_json::from_str(text).map_err(|error| format!("the text is not JSON: {error}"))?;
    let value = Value::from_json(&json);
    let mut census = Census::default();
    census.add(&value);
    cx.meter.allocate(census.bytes());
    Ok(value)
}

pub(super) fn declare(library: &mut Library) {
    let two = &[Kinds::MAP, CALLABLE];
    library
        .section("Maps", "`map.name` and `map[\"name\"]` are the same, and are `()` if there is no such key. `+` and `+=` mix two maps. Keys are always in the order of the alphabet.")
        .function("map.len()", "How many keys it has.", |map: &Map| map.len())
        .function("map.is_empty()", "", |map: &Map| map.is_empty())
        .function("map.contains(key)", "Whether it has that key. So does `key in map`.", |cx: &mut Context, map: &Map, key: &Text| {
            find(cx, map, key).is_some()
        })
        .function("map.get(key)", "The same as `map[key]`.", |cx: &mut Context, map: &Map, key: &Text| {
            find(cx, map, key).cloned()
        })
        .changing("map.set(key, value)", "", |cx: &mut Context, map: &mut Map, key: &Text, value: Value| {
            cx.meter.spend(key.heap_bytes() / 64);
            map.set(key, value, &mut cx.meter)
        })
        .function("map.keys()", "A list of them.", |cx: &mut Context, map: &Map| {
            map.entries(&mut cx.meter).map(|(key, _)| Value::Text(key.clone())).collect::<Vec<_>>()
        })
        .function("map.values()", "", |cx: &mut Context, map: &Map| {
            map.entries(&mut cx.meter).map(|(_, value)| value.clone()).collect::<Vec<_>>()
        })
        .changing("map.remove(key)", "Takes out a key and gives its value, or takes out all.", |cx: &mut Context, map: &mut Map, key: &Text| {
            find(cx, map, key)?;
            map.write(&mut cx.meter);
            map.remove(key)
        })
        .changing("map.clear()", "", |_: &mut Context, map: &mut Map| *map = Map::default())
        .changing("map.mixin(other)", "Takes all the keys of another map, or only those that it lacks.", |cx: &mut Context, map: &mut Map, other: &Map| {
            map.mix_in(other, &mut cx.meter)
        })
        .changing("map.fill_with(other)", "", |cx: &mut Context, map: &mut Map, other: &Map| -> Result<(), Limit> {
            let own = std::mem::replace(map, other.clone());
            map.mix_in(&own, &mut cx.meter)
        })
        .scripted("map.map(function)", "A map of what `|key, value|` gives, or of the entries for which it gives true.", two, "
            for key in map.keys() { map[key] = apply(function, 1, key, map[key]); }
            map")
        .scripted("map.filter(function)", "", two, "map.retain(function); map")
        .scripted_changing("map.retain(function)", "Keeps, or takes out, those entries. Gives the ones that were taken out.", two, "
            let removed = #{};
            for key in map.keys() { if apply(function, 1, key, map[key]) != true { removed[key] = map.remove(key); } }
            removed")
        .scripted_changing("map.drain(function)", "", two, "
            let kept = map.retain(function);
            let removed = map;
            map = kept;
            removed")
        .function("map.to_json()", "To and from JSON.", to_json)
        .function("parse_json(text)", "", parse_json);
}
