//! Buttons for a touch screen. The page's style places them, and shows them only where there is no mouse.

use std::collections::BTreeMap;

use anyhow::Result;
use ledge_engine::{Content, input::ActionSet};
use web_sys::{
    PointerEvent,
    wasm_bindgen::{JsCast, closure::Closure},
};
use winit::event_loop::EventLoopProxy;

use super::{element, page, refusal};

/// The page has buttons for these already.
const ALWAYS: [&str; 5] = ["left", "right", "up", "down", "pause"];

/// Adds the game's own buttons, and tells the game which actions are held whenever a finger moves.
pub fn add_buttons(content: &Content, game: EventLoopProxy<ActionSet>) -> Result<()> {
    let (actions, chosen) = (content.actions.clone(), content.project.window.touch_buttons.as_ref());
    let is_wanted =
        |name: &&str| !ALWAYS.contains(name) && chosen.is_none_or(|chosen| chosen.iter().any(|it| it == name));
    for name in actions.names().filter(is_wanted) {
        let button = page().create_element("div").map_err(refusal)?;
        button.set_text_content(Some(name));
        button.set_attribute("data-action", name).map_err(refusal)?;
        element("actions")?.append_child(&button).map_err(refusal)?;
    }
    let mut fingers = BTreeMap::new();
    // A finger holds whatever is under it now, so that it can slide from one button to the next.
    let follow = Closure::<dyn FnMut(_)>::new(move |event: PointerEvent| {
        // Otherwise the canvas would lose the keyboard.
        event.prevent_default();
        let under = page().element_from_point(event.client_x() as f32, event.client_y() as f32);
        let names = under.filter(|_| event.buttons() != 0).and_then(|button| button.get_attribute("data-action"));
        let names = names.unwrap_or_default();
        // A corner of the direction pad names two.
        let both = || names.split(' ').filter_map(|name| actions.find(name)).reduce(ActionSet::with);
        match actions.find(&names).or_else(both) {
            Some(held) => fingers.insert(event.pointer_id(), held),
            None => fingers.remove(&event.pointer_id()),
        };
        _ = game.send_event(fingers.values().copied().fold(ActionSet::default(), ActionSet::with));
    });
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        element("touch")?.add_event_listener_with_callback(kind, follow.as_ref().unchecked_ref()).map_err(refusal)?;
    }
    follow.forget();
    Ok(())
}
