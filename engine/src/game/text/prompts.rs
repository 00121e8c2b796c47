//! What an action's button is called on each device.

use crate::{
    content::Content,
    controls::{Key, Player},
    world::World,
};

/// The buttons that a touch screen has in a place of their own, and what is written on them.
const FIXED_TOUCH_BUTTONS: [(&str, &str); 5] =
    [("left", "←"), ("right", "→"), ("up", "↑"), ("down", "↓"), ("pause", "II")];

/// What is written on an action's button on a touch screen, if it has one. One with no keys is switched off, unless
/// the project asks for its button by name.
pub fn touch_button<'a>(content: &Content, action: &'a str) -> Option<&'a str> {
    let fixed = FIXED_TOUCH_BUTTONS.iter().find(|(name, _)| *name == action).map(|(_, label)| *label);
    let has_keys = !content.actions.keys(action).is_empty();
    let has_button = match &content.project.window.touch_buttons {
        Some(chosen) => chosen.iter().any(|name| name == action) || has_keys && fixed.is_some(),
        None => has_keys,
    };
    has_button.then(|| fixed.unwrap_or(action))
}

/// An action's names in the order of [`Device`](crate::input::Device), if there is such an action. A device that has
/// no button for it shows another's.
pub(super) fn names(world: &World, action: &str, lists_all_keys: bool) -> Option<[String; 3]> {
    world.content().actions.find(action)?;
    let bindings = world.bindings();
    let (player, own_action) = Player::split_name(action);
    let keys = bindings.keys(action).iter().filter(|key| !key.is_on_pad()).map(|key| key.label());
    let keyboard = keys.take(if lists_all_keys { usize::MAX } else { 1 }).reduce(|all, key| format!("{all} / {key}"));
    // Every player's pad has player 1's buttons.
    let pad = [action, own_action].iter().flat_map(|name| bindings.keys(name)).find(|key| key.is_on_pad());
    let pad = pad.map(|button| pad_name(*button));
    let usual = keyboard.or(pad.clone()).unwrap_or_default();
    // The device in use is player 1's, and says nothing of the others.
    if player != Player::FIRST {
        return Some([usual.clone(), usual.clone(), usual]);
    }
    let touch = touch_button(world.content(), action).map_or(usual.clone(), String::from);
    Some([usual.clone(), pad.unwrap_or(usual), touch])
}

fn pad_name(button: Key) -> String {
    let name = button.name().to_ascii_lowercase();
    match FIXED_TOUCH_BUTTONS.iter().find(|(direction, _)| name.ends_with(direction)) {
        Some((_, arrow)) => format!("{} {arrow}", button.label()),
        None => button.label(),
    }
}
