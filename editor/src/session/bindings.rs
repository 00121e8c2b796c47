//! The keys of the project's input actions.

use ledge_engine::project::{Address, PROJECT_FILE};

use super::{Session, fields};

impl Session {
    /// The names of an action's keys, as the project writes them.
    pub fn bound_keys(&self, action: &str) -> Vec<String> {
        let standard = || self.content().actions.keys(action).iter().map(ToString::to_string).collect();
        self.content().project.actions.get(action).cloned().unwrap_or_else(standard)
    }

    /// Gives an action these keys, or with `None` its standard ones.
    pub fn bind(&mut self, action: &str, keys: Option<Vec<String>>) {
        let address = Address::file(PROJECT_FILE);
        let mut actions = fields(self.value(&address, "actions"));
        match keys {
            Some(keys) => _ = actions.insert(action.into(), keys.into()),
            None => _ = actions.shift_remove(action),
        }
        self.set(&address, "actions", Some(actions.into()));
    }
}
