//! The words that menus show of their own accord, for `ledge translate` to extract.

use super::rows::humanised;
use crate::{
    content::Content,
    controls::Actions,
    settings::{MenuAction, MenuItem},
};

const WORDS: [&str; 14] = [
    "Erase progress?",
    "Erase which?",
    "Erase a game",
    "No, keep it",
    "Yes, erase it",
    "On",
    "Off",
    "Reset",
    "Back",
    "No key",
    "Press a key, or Escape",
    "{action} needs that one",
    "Player {n}: {action}",
    "Slot {n}",
];

pub(super) fn list(content: &Content) -> Vec<String> {
    use MenuAction::*;
    let actions = [
        NewGame,
        Continue,
        Slots,
        Resume,
        Retry,
        Restart,
        Scene,
        Volume,
        MusicVolume,
        EffectsVolume,
        Controls,
        Language,
        FullScreen,
        Quit,
    ];
    let buttons = MenuItem::list(&actions).into_iter().map(|item| item.label().to_owned());
    let can_rebind = |name: &&str| !Actions::FIXED.contains(name) && !content.actions.keys(name).is_empty();
    let controls = content.actions.own_names().filter(can_rebind).map(humanised);
    buttons.chain(WORDS.map(String::from)).chain(controls).collect()
}
