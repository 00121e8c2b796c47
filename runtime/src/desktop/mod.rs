//! The runtime as a program: its command line, and the game that an export has put at its end.

mod bundle;
mod report;
mod store;

pub use report::{begin_replay, log, note_error, note_input};
pub use store::{PendingWrite, Store};

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Mutex,
};

use anyhow::{Context, Result, anyhow};
use clap::{CommandFactory, Parser, error::ErrorKind};
use ledge_engine::{
    Content, Document, Registry, World,
    input::{Key, Replay},
    pack::Pack,
    stack::with_large_stack,
};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Fullscreen, Icon, Window, WindowAttributes},
};

use crate::{
    app::App,
    files::LoadedGame,
    run::{Run, RunOptions},
};

/// Plays a game made with Ledge.
#[derive(Parser)]
#[command(name = "ledge-runtime", version)]
struct Options {
    /// The project's folder. An exported game needs none
    project: Option<PathBuf>,
    /// The scene to start in, if not the project's start scene
    #[arg(long)]
    scene: Option<String>,
    /// Take the input from a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the run to a replay file, which the editor can open
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The language to play in, such as fr, if not the player's own
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Run with no window, and print the state after the last tick as JSON
    #[arg(long, requires = "ticks")]
    headless: bool,
    /// How many ticks to run headless
    #[arg(long, value_name = "N", requires = "headless")]
    ticks: Option<u64>,
    /// Print the state at every tick, from 0; with a list of ids, names or tags, only that of those objects
    #[arg(long, requires = "headless", value_name = "OBJECTS", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    trace: Option<Vec<String>>,
    /// Exit with 1 if an error has been logged
    #[arg(long, requires = "headless")]
    fail_on_error: bool,
    /// Print the licences of the engine and the libraries in this program
    #[arg(long)]
    licences: bool,
}

pub fn main(registry: Registry) -> ExitCode {
    let options = Options::parse_from(bundle::arguments());
    if options.project.is_none() && !options.headless && !options.licences {
        report::to_player();
    }
    match with_large_stack(|| run(options, registry)) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading the trace has seen enough.
        Err(error) if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            report::failure(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options, registry: Registry) -> Result<()> {
    if options.licences {
        let notices = crate::LABEL.split_once('>').and_then(|(_, rest)| rest.rsplit_once('<')).unwrap_or_default().0;
        return Ok(io::stdout().write_all(notices.as_bytes())?);
    }
    let game = match options.project {
        Some(folder) => Document::open(&folder, registry)?.into(),
        None => own_game(registry)?,
    };
    report::name_game(&game.content.project);
    let replay = options.replay.map(|path| Replay::read(&path, &game.content.actions)).transpose()?;
    let run_options = RunOptions {
        scene: options.scene,
        replay,
        record: options.record,
        language: options.language,
        is_headless: options.headless,
    };
    let run = Run::start(game, run_options)?;
    if let Some(ticks) = options.ticks {
        let errors = run.headless(ticks, options.trace.as_deref(), &mut BufWriter::new(io::stdout().lock()))?;
        let were = if errors == 1 { "error was" } else { "errors were" };
        anyhow::ensure!(errors == 0 || !options.fail_on_error, "{errors} {were} logged");
        return Ok(());
    }
    in_window(run)
}

/// Plays a world in a window until the player closes it. Progress is not saved.
pub fn play(world: World) -> Result<()> {
    with_large_stack(|| in_window(Run::from(world)))
}

fn in_window(run: Run) -> Result<()> {
    let mut events = EventLoop::with_user_event();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut events, true);
    let events = events.build().map_err(|error| {
        // winit begins with the place in its own source, which is no help to a player.
        let text = error.to_string();
        let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |(_, it)| it);
        anyhow!("no window can be opened ({}); use --headless where there is no display", cause.trim_end_matches('.'))
    })?;
    let mut app = App::new(run);
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

fn own_game(registry: Registry) -> Result<LoadedGame> {
    let program = bundle::file_with_pack().and_then(File::open).context("the game cannot read its own file")?;
    let Some(pack) = Pack::open_if_present(Mutex::new(program))? else {
        let hint = "give a project's folder. If this is an exported game, it is damaged";
        Options::command().error(ErrorKind::MissingRequiredArgument, hint).exit()
    };
    if Content::is_prepared_in(&pack) {
        Ok(LoadedGame::from_pack(pack, registry)?)
    } else {
        // The editor did not know all of the game's own Rust, and has left the compiling to this runtime.
        Ok(Document::load(pack.read_all()?, registry)?.into())
    }
}

pub fn window(events: &ActiveEventLoop, content: &Content) -> WindowAttributes {
    let settings = &content.project.window;
    let icon = content.assets.image(&settings.icon);
    let icon = icon.and_then(|image| Icon::from_rgba(image.decode().ok()?, image.size.x, image.size.y).ok());
    let window = Window::default_attributes().with_title(content.project.title()).with_window_icon(icon);
    let size = LogicalSize::new(settings.width, settings.height);
    let Some(monitor) = events.primary_monitor() else { return window.with_inner_size(size) };
    // On a dense display that is not large, the size asked for may not fit.
    let (wanted, room) = (size.to_physical::<u32>(monitor.scale_factor()), monitor.size());
    window.with_inner_size(PhysicalSize::new(wanted.width.min(room.width), wanted.height.min(room.height)))
}

/// The languages that the player's system is set to, the favourite first.
pub fn system_languages() -> impl Iterator<Item = String> {
    sys_locale::get_locales()
}

/// What the player is taken to use before they press anything.
pub fn first_device() -> ledge_engine::input::Device {
    ledge_engine::input::Device::Keyboard
}

/// Whether the game may make sound and take the whole screen.
pub fn has_user_consent() -> bool {
    true
}

/// Whether a graphics device can be asked for. Only a browser says so beforehand.
pub fn offers_graphics(_: &Window) -> bool {
    true
}

/// Whether a key is meant for the game. The system has taken its own shortcuts already.
pub fn is_games_key(_: &World, _: Key) -> bool {
    true
}

/// A pack on the desktop is one part, so there is never any to ask for.
pub fn ask_for_parts(_awaited: &[usize], _wanted: &[usize]) -> Result<()> {
    Ok(())
}

/// Nothing else acts on a key that reaches a window.
pub fn consume_key() {}

/// Lets the system's input method, such as one for Japanese, take the keys. It would swallow them in play.
pub fn offer_typing(window: &Window, is_on: bool) {
    window.set_ime_allowed(is_on);
}

pub fn is_full_screen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

pub fn set_full_screen(window: &Window, is_on: bool) {
    window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
}
