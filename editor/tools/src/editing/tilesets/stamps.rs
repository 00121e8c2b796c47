//! Stamps that are saved in a tileset.

use ledge_engine::project::{Address, Edit};
use serde_json::{Map, Value};

use crate::{
    editing::{Stamp, files},
    session::{Session, SessionError, fields},
};

const SAVE: &str = "Save a stamp";

fn set(session: &mut Session, label: &str, tileset: &Address, stamps: Map<String, Value>) -> Result<(), SessionError> {
    session.try_edit(label, [Edit::Set(tileset.clone(), "stamps".into(), Some(stamps.into()))])
}

/// Saves a stamp in a layer's tileset. A layer that has none gets one, which looks like the blockout set.
pub fn save(session: &mut Session, layer: &Address, stamp: &Stamp) -> Result<(), SessionError> {
    let mut path = session.value(layer, "tileset").as_str().unwrap_or_default().to_owned();
    if path.is_empty() {
        let name = files::free_name(session, "tilesets", "blockout", "json");
        path = files::add_tileset(session, &name, Map::new())?;
        session.try_edit(SAVE, [Edit::Set(layer.clone(), "tileset".into(), Some(path.as_str().into()))])?;
    }
    let tileset = Address::file(&path);
    let mut stamps = fields(session.value(&tileset, "stamps"));
    let name = (1..).map(|number| format!("Stamp {number}")).find(|name| !stamps.contains_key(name));
    stamps.insert(name.unwrap_or_default(), stamp.to_grid().to_rows().into());
    set(session, SAVE, &tileset, stamps)
}

/// Gives a saved stamp another name.
pub fn rename(session: &mut Session, tileset: &Address, old: &str, new: &str) -> Result<(), SessionError> {
    let stamps = fields(session.value(tileset, "stamps"));
    if new.is_empty() || new != old && stamps.contains_key(new) {
        return Err(SessionError::BadStampName);
    }
    let renamed = stamps.into_iter().map(|(name, rows)| (if name == old { new.into() } else { name }, rows));
    set(session, "Rename a stamp", tileset, renamed.collect())
}

/// Deletes a saved stamp.
pub fn delete(session: &mut Session, tileset: &Address, name: &str) -> Result<(), SessionError> {
    let mut stamps = fields(session.value(tileset, "stamps"));
    stamps.shift_remove(name);
    set(session, "Delete a stamp", tileset, stamps)
}
