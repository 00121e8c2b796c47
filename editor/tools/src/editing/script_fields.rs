//! The fields that a script declares. They share one value in the file, but each is edited by itself.

use ledge_engine::{
    project::{Address, Edit},
    schema::Field,
};
use serde_json::{Map, Value};

use super::prefabs;
use crate::session::Session;

/// The fields of the script at an address.
pub fn declared(session: &Session, address: &Address) -> Vec<Field> {
    let path = session.value(address, "script");
    match session.content().assets.script(path.as_str().unwrap_or_default()) {
        Some(Ok(program)) => program.fields().cloned().collect(),
        _ => Vec::new(),
    }
}

/// The values that are written at the address itself, without those of a prefab.
pub fn written(session: &Session, address: &Address) -> Map<String, Value> {
    let written = session.document().written(address);
    written.and_then(|written| written.get("fields")?.as_object().cloned()).unwrap_or_default()
}

pub(super) fn change(session: &Session, address: &Address, name: &str, value: Option<Value>) -> Edit {
    let mut values = written(session, address);
    match value {
        Some(value) => _ = values.insert(name.into(), value),
        None => _ = values.shift_remove(name),
    }
    Edit::Set(address.clone(), "fields".into(), (!values.is_empty()).then(|| values.into()))
}

/// Sets one field on each of some scripts, or with `everywhere` in their prefabs.
pub fn set(session: &mut Session, addresses: &[Address], name: &str, value: Option<Value>, everywhere: bool) {
    let mut edits = Vec::new();
    for address in addresses {
        let shared = prefabs::in_prefab(session, address).filter(|_| everywhere && value.is_some());
        edits.push(change(session, address, name, value.clone().filter(|_| shared.is_none())));
        edits.extend(shared.map(|shared| change(session, &shared, name, value.clone())));
    }
    session.edit(&format!("Set {}", name.replace('_', " ")), edits);
}
