//! Buttons for a touch screen. The page's style places them, and shows them only where there is no mouse.

use std::collections::BTreeMap;

use anyhow::Result;
use ledge_engine::{
    Content,
    game::text::touch_button,
    input::{ActionSet, Device},
};
use web_sys::PointerEvent;
use winit::event_loop::EventLoopProxy;

use super::{browser, browser_error, element, events::listen, page};
use crate::window::PageEvent;

/// The page has buttons for these already.
const BUILT_IN: [&str; 5] = ["left", "right", "up", "down", "pause"];

fn has_button(content: &Content, action: &str) -> bool {
    touch_button(content, action).is_some()
}

/// What the player is taken to use before they press anything. The page's style asks the same of the browser.
pub fn first_device() -> Device {
    let query = browser().match_media("(pointer: coarse)").ok().flatten();
    if query.is_some_and(|query| query.matches()) { Device::Touch } else { Device::Keyboard }
}

/// Gives the game its buttons, and tells it which actions are held whenever a finger moves.
pub fn add_buttons(content: &Content, game: EventLoopProxy<PageEvent>) -> Result<()> {
    let actions = content.actions.clone();
    let mut switched_off = ActionSet::default();
    for name in BUILT_IN.into_iter().filter(|name| !has_button(content, name)) {
        switched_off = switched_off.with(actions.find(name).unwrap_or_default());
        // The empty element keeps its place in the direction pad.
        if let Some(button) = page().query_selector(&format!("[data-action={name}]")).map_err(browser_error)? {
            button.remove_attribute("data-action").map_err(browser_error)?;
            button.set_text_content(None);
        }
    }
    for name in actions.own_names().filter(|name| !BUILT_IN.contains(name) && has_button(content, name)) {
        let button = page().create_element("div").map_err(browser_error)?;
        button.set_text_content(Some(name));
        button.set_attribute("data-action", name).map_err(browser_error)?;
        element("actions")?.append_child(&button).map_err(browser_error)?;
    }
    let mut fingers = BTreeMap::new();
    // A finger holds whatever is under it now, so that it can slide from one button to the next.
    let follow = move |event: PointerEvent| {
        // Otherwise the canvas would lose the keyboard.
        event.prevent_default();
        let under = page().element_from_point(event.client_x() as f32, event.client_y() as f32);
        let names = under.filter(|_| event.buttons() != 0).and_then(|button| button.get_attribute("data-action"));
        let names = names.unwrap_or_default();
        // A corner of the direction pad names two.
        let both = || names.split(' ').filter_map(|name| actions.find(name)).reduce(ActionSet::with);
        match actions.find(&names).or_else(both) {
            Some(held) => fingers.insert(event.pointer_id(), held.without(switched_off)),
            None => fingers.remove(&event.pointer_id()),
        };
        _ = game.send_event(PageEvent::Touched(fingers.values().copied().fold(ActionSet::default(), ActionSet::with)));
    };
    let buttons = element("touch")?;
    listen(&buttons, &["pointerdown", "pointermove", "pointerup", "pointercancel"], follow)
}
