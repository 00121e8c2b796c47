//! Shares the keyboard with the browser, and with the page around the game.

use anyhow::Result;
use ledge_engine::{
    World,
    game::menus,
    input::{ActionSet, Key, Typed},
};
use web_sys::{Event, HtmlCanvasElement, KeyboardEvent, wasm_bindgen::JsCast};
use winit::event_loop::EventLoopProxy;

use super::{browser, events::listen, page};
use crate::window::PageEvent;

/// Players try these in any game, and the page around it would scroll away.
const SCROLLING: [&str; 5] = ["Left", "Right", "Up", "Down", "Space"];

/// The event of the key that is being handled. winit tells of its modifiers only afterwards, and can keep the browser
/// from acting only on all keys or on none.
fn key_event() -> Option<KeyboardEvent> {
    browser().event().dyn_into().ok()
}

/// Whether the key that is being handled is meant for the game. F5, Tab and Ctrl+R are usually not.
pub fn is_games_key(world: &World, key: Key) -> bool {
    let bindings = world.bindings();
    let is_bound = |key| bindings.bound_to(key) != ActionSet::default();
    // In a game that fires with Ctrl, Ctrl+D is firing on the run.
    let is_in_play = |names: [&str; 2]| names.into_iter().filter_map(Key::parse).any(is_bound);
    let is_shortcut = key_event().is_some_and(|event| {
        event.meta_key()
            || event.ctrl_key() && !is_in_play(["ControlLeft", "ControlRight"])
            || event.alt_key() && !is_in_play(["AltLeft", "AltRight"])
    });
    menus::waits_for_key(world) || !is_shortcut && (is_bound(key) || SCROLLING.contains(&key.name()))
}

/// Keeps the browser from acting on the key that is being handled.
pub fn consume_key() {
    if let Some(event) = key_event() {
        event.prevent_default();
    }
}

/// Whether the game can have the keyboard without taking it from a text field, or from the page that it is a frame of.
pub fn is_keyboard_free() -> bool {
    let is_framed = browser().parent().is_ok_and(|parent| parent != Some(browser()));
    let is_in_use = page().active_element().is_some_and(|focused| focused.tag_name() != "BODY");
    !is_in_use && (!is_framed || page().has_focus().unwrap_or(false))
}

/// Takes the keyboard when the player turns to the game, or the page around it hands it over.
pub fn take_focus_when_offered(canvas: &HtmlCanvasElement) -> Result<()> {
    let game = canvas.clone();
    listen(canvas, &["pointerdown"], move |_: Event| _ = game.focus())?;
    let game = canvas.clone();
    listen(&browser(), &["focus"], move |_: Event| {
        if is_keyboard_free() {
            _ = game.focus();
        }
    })
}

/// Tells the game of each letter and editing key that the page's own text box has taken.
pub fn forward_typing(game: EventLoopProxy<PageEvent>) -> Result<()> {
    listen(&page(), &["typed"], move |event: KeyboardEvent| {
        if let Ok(typed) = Typed::try_from(event.key()) {
            _ = game.send_event(PageEvent::Typed(typed));
        }
    })
}
