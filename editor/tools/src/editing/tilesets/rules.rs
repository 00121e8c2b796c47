//! A tileset's rules.

use ledge_engine::{
    project::{Address, Edit},
    tiles::Cell,
};
use serde_json::{Map, Value, json};

use crate::session::{Session, fields};

/// A usual kind of rule to begin with.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// What the menu and the new rule call it.
    pub name: &'static str,
    /// `T` stands for the terrain.
    pattern: [&'static str; 3],
    chance: f64,
    mirrors: bool,
}

/// The kinds of rule that are offered.
pub const PRESETS: [Preset; 5] = [
    Preset { name: "On top", pattern: ["?,?,?", "?,0,?", "?,T,?"], chance: 0.4, mirrors: false },
    Preset { name: "Hanging below", pattern: ["?,T,?", "?,0,?", "?,0,?"], chance: 0.3, mirrors: false },
    Preset { name: "Against a wall", pattern: ["?,?,?", "T,0,?", "?,?,?"], chance: 0.3, mirrors: true },
    Preset { name: "Deep inside", pattern: ["T,T,T", "T,T,T", "T,T,T"], chance: 0.1, mirrors: false },
    Preset { name: "Anywhere on it", pattern: ["?,?,?", "?,T,?", "?,?,?"], chance: 0.1, mirrors: false },
];

/// The rules as their file has them.
pub fn list(session: &Session, tileset: &Address) -> Vec<Value> {
    session.value(tileset, "rules").as_array().cloned().unwrap_or_default()
}

/// Changes the list of rules, as the step called `label`.
pub fn change_list(session: &mut Session, label: &str, tileset: &Address, change: impl FnOnce(&mut Vec<Value>)) {
    let mut rules = list(session, tileset);
    change(&mut rules);
    session.edit(label, [Edit::Set(tileset.clone(), "rules".into(), Some(rules.into()))]);
}

/// Changes the fields of one rule.
pub fn change(session: &mut Session, tileset: &Address, index: usize, change: impl FnOnce(&mut Map<String, Value>)) {
    change_list(session, "Change a rule", tileset, |rules| {
        if let Some(rule) = rules.get_mut(index) {
            let mut values = fields(rule.take());
            change(&mut values);
            *rule = values.into();
        }
    });
}

/// Adds a rule for a terrain after the others, with no tiles yet.
pub fn add(session: &mut Session, tileset: &Address, preset: Preset, terrain: u8, terrain_name: &str) {
    let rule = json!({
        "name": format!("{terrain_name}: {}", preset.name.to_lowercase()),
        "pattern": preset.pattern.map(|row| row.replace('T', &terrain.to_string())),
        "chance": preset.chance,
        "mirrors": preset.mirrors,
    });
    append(session, "Add a rule", tileset, fields(rule));
}

/// Adds a copy of a rule after the others.
pub fn duplicate(session: &mut Session, tileset: &Address, index: usize) {
    if let Some(rule) = list(session, tileset).get(index) {
        append(session, "Duplicate a rule", tileset, fields(rule.clone()));
    }
}

/// A seed of its own keeps a rule's tiles where they are when others are moved or deleted.
fn append(session: &mut Session, label: &str, tileset: &Address, mut rule: Map<String, Value>) {
    change_list(session, label, tileset, |rules| {
        let is_free = |seed: &u64| rules.iter().all(|rule| rule["seed"].as_u64().unwrap_or(0) != *seed);
        rule.insert("seed".into(), json!((0..).find(is_free)));
        rules.push(rule.into());
    });
}

/// The entry of a rule's `tiles` for a block of them, given row by row.
pub fn block_text(cells: &[Cell], width: usize) -> String {
    let row_text = |row: &[Cell]| row.iter().map(Cell::to_string).collect::<Vec<_>>().join(",");
    cells.chunks(width.max(1)).map(row_text).collect::<Vec<_>>().join("/")
}

/// Adds entries to a rule's `tiles`, or takes them out if it has them all.
pub fn toggle_tiles(session: &mut Session, tileset: &Address, index: usize, entries: &[String]) {
    change(session, tileset, index, |rule| {
        let mut tiles = rule.get("tiles").and_then(Value::as_array).cloned().unwrap_or_default();
        let entries: Vec<Value> = entries.iter().map(|entry| json!(entry)).collect();
        let new: Vec<Value> = entries.iter().filter(|entry| !tiles.contains(entry)).cloned().collect();
        if new.is_empty() {
            tiles.retain(|tile| !entries.contains(tile));
        }
        tiles.extend(new);
        rule.insert("tiles".into(), tiles.into());
    });
}
