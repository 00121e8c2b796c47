//! Brings a save up to date with what the author has renamed since it was made.

use serde_json::{Map, Value};

use super::{Progress, SavedGame};
use crate::settings::{Rename, RenameKind};

impl Progress {
    /// Applies those of a project's `renamed` that are newer than the save, in their order.
    pub fn follow_renames(&mut self, renamed: &[Rename]) {
        for game in self.slots.values_mut() {
            let mut alone = Self { renames: self.renames, ..Self::default() };
            alone.replace_top(std::mem::take(game), &[]);
            alone.follow_renames(renamed);
            *game = alone.replace_top(SavedGame::default(), &[]);
        }
        for Rename { kind, from, to } in renamed.iter().skip(self.renames) {
            match kind {
                RenameKind::Scene => self.rename_scene(from, to),
                RenameKind::Object => self.rename_object(from, to),
                RenameKind::Variable => {
                    if let Some(value) = self.variables.shift_remove(from) {
                        self.variables.insert(to.clone(), value);
                    }
                }
                RenameKind::Action => {
                    if let Some(keys) = self.options.keys.remove(from) {
                        self.options.keys.insert(to.clone(), keys);
                    }
                }
            }
        }
        self.renames = renamed.len();
    }

    fn rename_scene(&mut self, from: &str, to: &str) {
        if let Some(place) = &mut self.place {
            for scene in place.player_from.iter_mut().chain([&mut place.scene]).filter(|scene| *scene == from) {
                *scene = to.into();
            }
        }
        // What is kept under the new name stays, since a reworked copy of a scene often takes the original's name.
        for (id, values) in self.memory.remove(from).unwrap_or_default() {
            self.memory.entry(to.into()).or_default().entry(id).or_default().extend(values);
        }
    }

    fn rename_object(&mut self, from: &str, to: &str) {
        // The ids of an instance's children begin with its own.
        let new_id = |id: &str| {
            let rest = id.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
            Some(format!("{to}{rest}"))
        };
        if let Some(place) = &mut self.place {
            for id in place.entrance.iter_mut().chain(&mut place.checkpoint) {
                if let Some(new) = new_id(id) {
                    *id = new;
                }
            }
        }
        for objects in self.memory.values_mut() {
            let ids: Vec<(String, String)> = objects.keys().filter_map(|id| Some((id.clone(), new_id(id)?))).collect();
            for (old, new) in ids {
                let values: Map<String, Value> = objects.remove(&old).unwrap_or_default();
                objects.entry(new).or_default().extend(values);
            }
        }
    }
}
