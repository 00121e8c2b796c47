//! How the user left a project: its tabs, and what is pinned, hidden and locked. This is one user's own and no part of
//! the game, so it is kept in the editor's data folder.

use std::{collections::BTreeSet, fs, path::PathBuf};

use ledge_engine::{
    log::Level,
    project::{Address, write_atomically},
};
use serde::{Deserialize, Serialize};

use super::{Id, Session, can_show, origin::folder_key};

const FOLDER: &str = "projects";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct EditorState {
    tabs: Vec<String>,
    scene: String,
    pins: Vec<(Address, String)>,
    hidden: BTreeSet<(String, Id)>,
    locked: BTreeSet<(String, Id)>,
}

impl Session {
    fn editor_state_file(&self) -> Option<PathBuf> {
        self.document.folder()?;
        Some(self.data_folder.as_ref()?.join(FOLDER).join(folder_key(&self.document)).with_extension("json"))
    }

    fn editor_state(&self) -> EditorState {
        EditorState {
            tabs: self.tabs.clone(),
            scene: self.scene.clone(),
            pins: self.pins.clone(),
            hidden: self.hidden.clone(),
            locked: self.locked.clone(),
        }
    }

    /// Takes up what was last kept for this project. If that cannot be read, the project opens as for the first time.
    pub fn restore_editor_state(&mut self) {
        let stored = self.editor_state_file().and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok());
        if let Some(EditorState { mut tabs, scene, pins, hidden, locked }) = stored {
            (self.pins, self.hidden, self.locked) = (pins, hidden, locked);
            if can_show(self.content(), &scene) {
                tabs.retain(|tab| can_show(self.content(), tab));
                self.tabs = tabs;
                self.open_scene(&scene);
            }
        }
        self.kept_state = self.editor_state();
    }

    /// Writes the editor state, if it has changed since the last call.
    pub fn keep_editor_state(&mut self) {
        let EditorState { tabs, scene, pins, hidden, locked } = &self.kept_state;
        if (tabs, scene, pins, hidden, locked) == (&self.tabs, &self.scene, &self.pins, &self.hidden, &self.locked) {
            return;
        }
        self.kept_state = self.editor_state();
        let Some(path) = self.editor_state_file() else { return };
        let text = serde_json::json!(self.kept_state).to_string();
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        if let Err(error) = folder.and_then(|()| write_atomically(&path, text.as_bytes())) {
            self.messages.say(Level::Warning, format!("Tabs and pins cannot be kept in {}: {error}", path.display()));
        }
    }
}
