//! The keys of the project's input actions.

use ledge_engine::{
    input::{Actions, Key},
    project::{Address, PROJECT_FILE},
};

use crate::session::{Session, fields};

/// The names of an action's keys as the project writes them, followed by the standard ones that it keeps.
pub fn bound_keys(session: &Session, action: &str) -> Vec<String> {
    let mut names = session.content().project.actions.get(action).cloned().unwrap_or_default();
    let written: Vec<Key> = names.iter().filter_map(|name| Key::parse(name)).collect();
    let kept = session.content().actions.keys(action).iter().filter(|key| !written.contains(key));
    names.extend(kept.map(ToString::to_string));
    names
}

/// Takes one of an action's keys away, gives it another, or both.
pub fn replace_key(session: &mut Session, action: &str, old: Option<&str>, new: Option<Key>) {
    let mut names = bound_keys(session, action);
    names.retain(|name| Some(name.as_str()) != old && Some(name.as_str()) != new.map(Key::name));
    names.extend(new.map(|key| key.name().into()));
    let is_button = |name: &str| Key::parse(name).is_some_and(Key::is_on_pad);
    if names.iter().any(|name| is_button(name)) {
        names.retain(|name| name != Actions::NO_PAD);
    } else if old.is_some_and(is_button) && !names.is_empty() && Actions::default().find(action).is_some() {
        // Its standard buttons would come back otherwise.
        names.push(Actions::NO_PAD.into());
    }
    bind(session, action, Some(names));
}

/// Gives an action these keys, or with `None` its standard ones.
pub fn bind(session: &mut Session, action: &str, keys: Option<Vec<String>>) {
    let address = Address::file(PROJECT_FILE);
    let mut actions = fields(session.value(&address, "actions"));
    match keys {
        Some(keys) => _ = actions.insert(action.into(), keys.into()),
        None => _ = actions.shift_remove(action),
    }
    session.set(&address, "actions", Some(actions.into()));
}
