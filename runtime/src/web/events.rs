//! The page's events that winit does not pass on.

use anyhow::Result;
use ledge_engine::{
    World,
    game::{interface, scripting},
    input::Key,
};
use web_sys::{
    Event, EventTarget, HtmlCanvasElement,
    wasm_bindgen::{JsCast, closure::Closure},
};
use winit::event_loop::EventLoopProxy;

use super::{browser, browser_error, page, show};
use crate::window::PageEvent;

/// Browsers differ in which of these lets sound begin.
const GESTURES: [&str; 5] = ["keydown", "pointerdown", "pointerup", "touchend", "click"];

/// Calls `handle` with each event of these kinds, for as long as the page lasts.
pub fn listen<E: JsCast>(target: &EventTarget, kinds: &[&str], mut handle: impl FnMut(E) + 'static) -> Result<()> {
    let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| handle(event.unchecked_into()));
    for kind in kinds {
        target.add_event_listener_with_callback(kind, listener.as_ref().unchecked_ref()).map_err(browser_error)?;
    }
    listener.forget();
    Ok(())
}

/// Tells the game of gestures, of a refused full screen and of a lost WebGL context.
pub fn forward(canvas: &HtmlCanvasElement, game: &EventLoopProxy<PageEvent>) -> Result<()> {
    let send = |event: PageEvent| {
        let game = game.clone();
        // A game that has ended has no use for it.
        move |_: Event| _ = game.send_event(event)
    };
    listen(&browser(), &GESTURES, send(PageEvent::Gesture))?;
    listen(&page(), &["fullscreenerror"], send(PageEvent::FullScreenRefused))?;
    listen(canvas, &["webglcontextlost"], send(PageEvent::ContextLost))?;
    listen(canvas, &["webglcontextlost"], |event: Event| {
        // Otherwise the browser never restores it.
        event.prevent_default();
        if is_showing("playing") {
            show("waiting", "The browser has stopped the game's graphics. The game goes on when they are back.");
        }
    })?;
    listen(canvas, &["webglcontextrestored"], |_: Event| {
        if is_showing("waiting") {
            show("playing", "");
        }
    })?;
    // A long press would bring up a menu or select the picture.
    listen(canvas, &["contextmenu", "touchstart"], |event: Event| event.prevent_default())
}

/// Stops the wheel from scrolling the page around a game that has a use for it.
pub fn keep_wheel_if_used(canvas: &HtmlCanvasElement, world: &World) -> Result<()> {
    let is_bound = ["WheelUp", "WheelDown"].into_iter().filter_map(Key::parse).any(|key| world.bindings().uses(key));
    if is_bound || interface::may_scroll(world.content()) || scripting::takes_wheel(&world.content().assets) {
        listen(canvas, &["wheel"], |event: Event| event.prevent_default())?;
    }
    Ok(())
}

fn is_showing(state: &str) -> bool {
    page().document_element().is_some_and(|root| root.class_name() == state)
}
