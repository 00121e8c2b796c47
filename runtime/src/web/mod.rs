//! The runtime in a web page. `page/loader.js` fetches it and the pack, and starts it.

mod downloads;
mod events;
mod keyboard;
mod store;
mod touch;

pub use downloads::ask_for_parts;
pub use keyboard::{consume_key, is_games_key};
pub use store::{PendingWrite, Store};
pub use touch::first_device;

use std::{panic, process::ExitCode};

use anyhow::{Context, Error, Result, anyhow};
use ledge_engine::{
    Content, Registry,
    gpu::GpuError,
    input::Replay,
    log::{Level, Message},
    pack::Pack,
};
use web_sys::{
    Element, Event, HtmlCanvasElement, UrlSearchParams, WebGl2RenderingContext, console, js_sys,
    wasm_bindgen::{JsCast, JsValue},
};
use winit::{
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys},
    window::{Window, WindowAttributes},
};

use crate::{
    app::App,
    files::LoadedGame,
    run::{Run, RunOptions},
};

fn browser() -> web_sys::Window {
    web_sys::window().expect("the runtime is started by a page")
}

fn page() -> web_sys::Document {
    browser().document().expect("a window has a page")
}

fn element(id: &str) -> Result<Element> {
    page().get_element_by_id(id).with_context(|| format!("the page has no element {id:?}"))
}

fn canvas() -> Result<HtmlCanvasElement> {
    element("game")?.dyn_into().ok().context("the page's element \"game\" is not a canvas")
}

/// The exception that the browser has thrown, as an error.
fn browser_error(thrown: JsValue) -> Error {
    anyhow!(
        "{}",
        thrown.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{thrown:?}"), |error| error.message().into())
    )
}

/// Puts a text in the game's place, or with an empty one shows the game. The page styles each `state`.
fn show(state: &str, text: &str) {
    page().document_element().inspect(|root| root.set_class_name(state));
    _ = element("status").map(|status| status.set_text_content(Some(text)));
}

pub fn main(registry: Registry) -> ExitCode {
    panic::set_hook(Box::new(|panic| ended(Some(anyhow!("it has crashed: {panic}")))));
    if let Err(error) = start(registry) {
        ended(Some(error));
    }
    ExitCode::SUCCESS
}

fn start(registry: Registry) -> Result<()> {
    let pack = Pack::open(downloads::Downloads)?;
    let game = LoadedGame::from_pack(pack.clone(), registry)?;
    // What is after the # stands in for a command line. It is not sent to the server, so it can hold a long replay.
    let options = browser().location().hash().map_err(browser_error)?;
    let options = UrlSearchParams::new_with_str(options.trim_start_matches('#')).map_err(browser_error)?;
    let actions = &game.content.actions;
    let replay = options.get("replay").map(|text| Replay::parse("replay", text.as_bytes(), actions)).transpose()?;
    let ticks = options.get("ticks").map(|ticks| ticks.parse()).transpose().context("ticks is not a whole number")?;
    let run = Run::start(
        game,
        RunOptions {
            scene: options.get("scene"),
            replay,
            record: None,
            language: options.get("language"),
            is_headless: ticks.is_some(),
        },
    )?;
    if let Some(ticks) = ticks {
        let mut state = Vec::new();
        run.headless(ticks, None, &mut state)?;
        show("ended", str::from_utf8(&state)?);
        return Ok(());
    }
    downloads::fetch_later_parts(&pack)?;
    let event_loop = EventLoop::with_user_event().build()?;
    let canvas = canvas()?;
    touch::add_buttons(run.world.content(), event_loop.create_proxy())?;
    events::forward(&canvas, &event_loop.create_proxy())?;
    events::keep_wheel_if_used(&canvas, &run.world)?;
    keyboard::take_focus_when_offered(&canvas)?;
    keyboard::forward_typing(event_loop.create_proxy())?;
    show("playing", "");
    event_loop.spawn_app(App::new(run));
    Ok(())
}

/// Tells why the game has ended.
pub fn ended(failure: Option<Error>) {
    let Some(error) = failure else { return show("ended", "The game has ended.") };
    log(&Message::new(Level::Error, "", format!("{error:#}")));
    let cause =
        if error.is::<GpuError>() { "this browser does not offer WebGL 2".into() } else { format!("{error:#}") };
    show("ended", &format!("The game cannot run: {cause}."));
}

pub fn log(message: &Message) {
    let print = [console::info_1, console::warn_1, console::error_1][message.level as usize];
    print(&message.to_string().into());
}

/// The page's style gives the canvas its size.
/// A page has no folder to leave the replay of a fault in.
pub fn begin_replay(_: ledge_engine::input::Replay, _: &ledge_engine::input::Actions) {}

pub fn note_input(_: ledge_engine::Input) {}

pub fn note_error(_: &Message) {}

pub fn window(_: &ActiveEventLoop, content: &Content) -> WindowAttributes {
    Window::default_attributes()
        .with_title(content.project.title())
        .with_canvas(canvas().ok())
        .with_active(keyboard::is_keyboard_free())
        .with_prevent_default(false)
}

/// Whether a WebGL context that was lost is back. wgpu panics if it is given one that is not.
pub fn offers_graphics(window: &Window) -> bool {
    let context = window.canvas().and_then(|canvas| canvas.get_context("webgl2").ok().flatten());
    context.is_some_and(|context| !context.unchecked_into::<WebGl2RenderingContext>().is_context_lost())
}

/// The languages that the player's browser is set to, the favourite first.
pub fn system_languages() -> Vec<String> {
    browser().navigator().languages().iter().filter_map(|code| code.as_string()).collect()
}

/// Whether the game may make sound and take the whole screen, which browsers allow after a first key or tap.
pub fn has_user_consent() -> bool {
    let activation = browser().navigator().user_activation();
    activation.is_undefined() || activation.has_been_active()
}

/// Has the page give its own text box the keyboard, or take it back.
pub fn offer_typing(_: &Window, is_on: bool) {
    if let Ok(event) = Event::new(if is_on { "typingstart" } else { "typingend" }) {
        _ = page().dispatch_event(&event);
    }
}

pub fn is_full_screen(_: &Window) -> bool {
    page().fullscreen_element().is_some()
}

/// The whole page takes the screen, so that the touch buttons come along.
pub fn set_full_screen(window: &Window, is_on: bool) {
    if is_on {
        // Some phones cannot do it at all, and so do not send the event of a refusal either.
        if page().document_element().is_none_or(|root| root.request_fullscreen().is_err()) {
            _ = Event::new("fullscreenerror").and_then(|refused| page().dispatch_event(&refused));
        }
    } else if is_full_screen(window) {
        page().exit_fullscreen();
    }
}
