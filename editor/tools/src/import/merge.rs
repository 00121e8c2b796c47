//! Joins what was changed in Ledge with what was changed in the source.
//!
//! Each part of a file is there in three versions: `base` as the last import made it, `own` as the project has it,
//! and `new` as the source makes it now. The side that differs from `base` wins. Where both do, the source wins a
//! value and the project keeps an object, and a warning says so.

use std::{collections::BTreeSet, fmt::Display, sync::Arc};

use anyhow::Result;
use glam::IVec2;
use ledge_engine::{
    project::{ComponentData, DataFile, ObjectData},
    schema::same,
    tiles::{CHUNK, CellRect, TileGrid},
};
use serde_json::{Map, Value, json};

use super::report::Warnings;

const REPLACED: &str = "changed both in Ledge and in the source, where the source's value was taken";
const KEPT: &str = "no longer in the source, but kept because they were changed or used in Ledge";

pub(super) fn merge(
    path: &str,
    base: &DataFile,
    own: &DataFile,
    new: &DataFile,
    notes: &mut Warnings,
) -> Result<DataFile> {
    let mut merged = own.clone();
    merged.header = fields([&base.header, &own.header, &new.header], &path, notes);
    let mut gone = BTreeSet::new();
    for id in base.objects.keys().chain(new.objects.keys().filter(|id| !base.objects.contains_key(*id))) {
        let place = format_args!("{path} {id}");
        match [base, own, new].map(|file| file.objects.get(id)) {
            [base, _, new] if base == new => {}
            [None, None, Some(new)] => _ = merged.objects.insert(id.clone(), new.clone()),
            [_, None, _] => {}
            [base, own, None] if base == own => _ = gone.insert(id.clone()),
            [_, Some(_), None] => notes.add(KEPT, place),
            [base, Some(own), Some(new)] => {
                let base = base.cloned().unwrap_or_default();
                merged.objects.insert(id.clone(), Arc::new(object([&base, own, new], &place, notes)?));
            }
        }
    }
    // A child's position counts from its parent, so the parents of whatever stays must stay too.
    let staying = merged.objects.iter().filter(|(id, _)| !gone.contains(*id));
    let mut parents: Vec<Arc<str>> = staying.filter_map(|(_, object)| object.text("parent").map(Arc::from)).collect();
    while let Some(id) = parents.pop() {
        if gone.remove(&id) {
            notes.add(KEPT, format_args!("{path} {id}"));
        } else if let (false, Some(parent)) = (merged.objects.contains_key(&id), new.objects.get(&id)) {
            merged.objects.insert(id.clone(), parent.clone());
        } else {
            continue;
        }
        parents.extend(merged.objects[&id].text("parent").map(Arc::from));
    }
    for id in gone {
        merged.objects.remove(&id);
    }
    Ok(merged)
}

fn object([base, own, new]: [&ObjectData; 3], place: &dyn Display, notes: &mut Warnings) -> Result<ObjectData> {
    let mut components = Vec::new();
    let added = new.components.iter().filter(|part| own.component(&part.key).is_none());
    for key in own.components.iter().chain(added).map(|part| &part.key) {
        let place = format_args!("{place} {key}");
        components.extend(match [base, own, new].map(|object| object.component(key)) {
            [base, own, new] if base == new => own.cloned(),
            [base, own, new] if base == own => new.cloned(),
            [base, Some(own), Some(new)] => Some(component(base, own, new, &place, notes)?),
            [_, own, _] => own.inspect(|_| notes.add(KEPT, place)).cloned(),
        });
    }
    Ok(ObjectData {
        fields: fields([&base.fields, &own.fields, &new.fields], place, notes),
        overrides: fields([&base.overrides, &own.overrides, &new.overrides], place, notes),
        components,
    })
}

fn component(
    base: Option<&ComponentData>,
    own: &ComponentData,
    new: &ComponentData,
    place: &dyn Display,
    notes: &mut Warnings,
) -> Result<ComponentData> {
    let (base_fields, base_cells) = base.map(|base| (base.fields.clone(), base.cells.clone())).unwrap_or_default();
    let grids = own.cells.as_ref().zip(new.cells.as_ref());
    let cells = grids.map(|(own, new)| cells([&base_cells.unwrap_or_default(), own, new], place, notes)).transpose()?;
    Ok(ComponentData { fields: fields([&base_fields, &own.fields, &new.fields], place, notes), cells, ..own.clone() })
}

fn cells([base, own, new]: [&TileGrid; 3], place: &dyn Display, notes: &mut Warnings) -> Result<TileGrid> {
    let chunks = base.bounds().union(new.bounds()).chunks().cells();
    let filled = chunks.filter(|at| base.chunk(*at).or(new.chunk(*at)).is_some());
    let cells = filled.flat_map(|at| CellRect { min: at * CHUNK, max: (at + 1) * CHUNK }.cells());
    let mut clashes: Vec<IVec2> = Vec::new();
    let changed = cells.filter(|at| base.get(*at) != new.get(*at)).map(|at| {
        clashes.extend((own.get(at) != base.get(at) && own.get(at) != new.get(at)).then_some(at));
        (at, new.get(at))
    });
    let merged = own.painted(changed)?;
    if let [IVec2 { x, y }, others @ ..] = &clashes[..] {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        notes.add(REPLACED, format_args!("{place} cell ({x}, {y}){more}"));
    }
    Ok(merged)
}

fn fields([base, own, new]: [&Map<String, Value>; 3], place: &dyn Display, notes: &mut Warnings) -> Map<String, Value> {
    let keys = own.keys().chain(new.keys().filter(|key| !own.contains_key(*key)));
    let merged = keys.filter_map(|key| {
        let (versions, place) = ([base, own, new].map(|fields| fields.get(key)), format_args!("{place} {key}"));
        let merged = match versions {
            [base, Some(Value::Array(own)), Some(Value::Array(new))] if key == "sheets" => {
                Some(sheets([base.and_then(Value::as_array).map_or(&[], Vec::as_slice), own, new], &place, notes))
            }
            _ => value(versions, &place, notes),
        };
        Some((key.clone(), merged?))
    });
    merged.collect()
}

/// Sheets are merged place by place. The source leaves a place empty where the sheet is not, or no longer, its own.
fn sheets(versions: [&[Value]; 3], place: &dyn Display, notes: &mut Warnings) -> Value {
    let sheet = |index: usize| match versions.map(|sheets| sheets.get(index).filter(|sheet| **sheet != json!({}))) {
        [_, own, None] => own.cloned(),
        [_, None, new] => new.cloned(),
        versions => value(versions, &format_args!("{place} {index}"), notes),
    };
    (0..versions[1].len().max(versions[2].len())).map(sheet).map(|sheet| sheet.unwrap_or(json!({}))).collect()
}

fn value([base, own, new]: [Option<&Value>; 3], place: &dyn Display, notes: &mut Warnings) -> Option<Value> {
    let equal = |a: Option<&Value>, b: Option<&Value>| a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| same(a, b));
    if equal(base, new) {
        return own.cloned();
    } else if equal(base, own) || equal(own, new) {
        return new.cloned();
    }
    let empty = Map::new();
    if let [Some(base), Some(own), Some(new)] =
        [base, own, new].map(|value| value.map_or(Some(&empty), Value::as_object))
    {
        return Some(fields([base, own, new], place, notes).into());
    }
    notes.add(REPLACED, format_args!("{place} (was {})", own.map_or("the default".into(), Value::to_string)));
    new.cloned()
}
