//! Giving an action another key, without leaving any other action with none.

use std::collections::BTreeMap;

use super::{MenuState, Page, rows::Row};
use crate::{
    controls::{Actions, Key},
    world::World,
};

/// Answers one tick's input while the action of a row waits for its new key.
pub(super) fn listen(world: &mut World, state: &mut MenuState, row: Row) {
    let input = world.input();
    let cancels = input.click || world.is_pressed("pause");
    if cancels {
        state.page = Page::Controls;
    }
    let (Row::Binding(action), Some(key), false) = (row, input.key, cancels) else { return };
    let rebinding = rebind(&world.bindings(), action, key);
    match rebinding {
        Rebinding::Changes(changes) => {
            state.page = Page::Controls;
            world.change_options(|options| options.keys.extend(changes));
        }
        Rebinding::NeededBy(other) => state.page = Page::Listening { needed_by: Some(other) },
    }
}

enum Rebinding {
    /// The actions that get other keys.
    Changes(BTreeMap<String, Vec<Key>>),
    /// The place of an action that has no other key on that device, and can be given none.
    NeededBy(usize),
}

/// Gives the action at a place a key, instead of those that it has on the same kind of device. Other actions lose
/// that key, and one that has no other on the device gets the keys that were given up.
fn rebind(bindings: &Actions, action: usize, key: Key) -> Rebinding {
    let on_device = |other: &Key| other.is_on_pad() == key.is_on_pad();
    let with_keys = |kept: Vec<Key>, added: Vec<Key>| match key.is_on_pad() {
        // The keyboard's come first, since a text shows the first as the action's key.
        true => [kept, added].concat(),
        false => [added, kept].concat(),
    };
    let name = bindings.names().nth(action).unwrap_or_default();
    let (given_up, kept): (Vec<Key>, Vec<Key>) = bindings.keys(name).iter().copied().partition(on_device);
    // In a game for two, an action keeps to one pad.
    let pad = if given_up.iter().any(|old| old.pad() != 0) { key.pad() } else { 0 };
    let mut changes = BTreeMap::from([(name.to_owned(), with_keys(kept, vec![key.on_pad(pad)]))]);
    // Whatever shares a key that the action has already does so by the game's design.
    if !given_up.iter().any(|old| old.covers(key)) {
        for (place, other) in bindings.names().enumerate().filter(|(_, name)| !Actions::FIXED.contains(name)) {
            let (lost, mut keys): (Vec<Key>, Vec<Key>) = bindings.keys(other).iter().partition(|old| old.covers(key));
            if lost.is_empty() {
                continue;
            }
            if !keys.iter().any(on_device) {
                if given_up.is_empty() {
                    return Rebinding::NeededBy(place);
                }
                keys = with_keys(keys, given_up.clone());
            }
            changes.insert(other.to_owned(), keys);
        }
    }
    changes.retain(|name, keys| bindings.keys(name) != keys.as_slice());
    Rebinding::Changes(changes)
}
