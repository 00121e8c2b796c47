//! Making scripts, and handing them to other programs.

use ledge_engine::{Component, components::Script, log::Level, project::Edit};
use serde_json::json;

use super::{components, files};
use crate::session::{Session, SessionError, fields};

/// What a new script can begin as: a name, and its text.
pub const SCRIPT_TEMPLATES: [(&str, &str); 4] = [
    ("Blank", include_str!("../../../../assets/scripts/blank.rhai")),
    ("Pickup", include_str!("../../../../assets/scripts/pickup.rhai")),
    ("Chaser", include_str!("../../../../assets/scripts/chaser.rhai")),
    ("Bobbing", include_str!("../../../../assets/scripts/bobbing.rhai")),
];

/// Adds a script and gives its path. With `attach` the selected objects run it.
pub fn add_script(session: &mut Session, name: &str, text: &str, attach: bool) -> Result<String, SessionError> {
    let path = files::free_path(session, "scripts", name.strip_suffix(".rhai").unwrap_or(name), "rhai")?;
    let mut edits = vec![Edit::Asset(path.clone(), Some(text.as_bytes().into()))];
    for id in session.selection.iter().filter(|_| attach) {
        let parts = session.object(id).map(|object| object.components.clone()).unwrap_or_default();
        let scripts = parts.iter().filter(|part| part.kind == Script::NAME);
        let vacant =
            scripts.map(|part| session.component_address(id, &part.key)).find(|it| session.value(it, "script") == "");
        edits.extend(match vacant {
            Some(address) => Some(Edit::Set(address, "script".into(), Some(path.as_str().into()))),
            None => components::adding_component(session, id, Script::NAME, &fields(json!({ "script": path }))),
        });
    }
    session.try_edit("New script", edits)?;
    Ok(path)
}

/// Saves a file and hands it to the program that the system has for its kind. What that saves is reloaded.
pub fn open_outside(session: &mut Session, path: &str) {
    session.end_gesture();
    let mut open = || -> Result<(), SessionError> {
        if session.document().unsaved().iter().any(|unsaved| unsaved == path) {
            session.save_file(path)?;
        }
        let folder = session.document().folder().ok_or(SessionError::NoFolder)?;
        Ok((session.launch)(&folder.join(path))?)
    };
    match open() {
        Ok(()) => {
            session.messages.say(Level::Info, format!("Handed {path} to the system. It reloads whenever it is saved."))
        }
        Err(error) => {
            session.messages.say(Level::Error, format!("{path} could not be opened in another program: {error}"))
        }
    }
}
