//! The programs in real windows on a virtual display.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitCode, Stdio},
    sync::Arc,
    time::Instant,
};

use ledge_engine::{Component, Handle, Obj, Registry, World, draw::DrawList, log::Message};
use ledge_tests::{Display, Level, object, program, repository};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    frames::{dots, move_sprites},
    table::{lone_row, median, row, shown},
};

/// The role in which this program is the runtime of a game that has [`Drift`] and [`Counter`].
pub const GAME: &str = "game";

const RUNS: usize = 5;

/// Puts every other object where SPRITES has it in this tick.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Drift {}

impl Component for Drift {
    /// The sprites.
    type State = Arc<[Obj]>;
    const NAME: &'static str = "Drift";

    fn start(&self, world: &mut World, me: Handle<Self>) {
        *world.state_mut(me) = world.objects().filter(|object| *object != world.owner(me)).collect();
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        move_sprites(&world.state(me).clone(), world);
    }
}

/// Prints a line for each frame.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Counter {}

impl Component for Counter {
    type State = ();
    const NAME: &'static str = "Counter";

    fn draw(&self, world: &World, _: Handle<Self>, _: &mut DrawList) {
        Message::new(ledge_engine::log::Level::Info, "frame", world.tick().to_string()).print();
    }
}

pub fn game() -> ExitCode {
    ledge_runtime::main(Registry::standard().with::<Drift>().with::<Counter>())
}

/// A program that ends when this is dropped.
pub struct Launched(Child);

impl Launched {
    pub fn start(display: &Display, command: &mut Command) -> Self {
        Self(display.prepare(command).stderr(Stdio::piped()).spawn().expect("the program starts"))
    }

    /// What follows `source` in each line that it logs from there.
    pub fn lines_from(&mut self, source: &str) -> impl Iterator<Item = String> {
        let lines = BufReader::new(self.0.stderr.as_mut().expect("its errors are piped")).lines().map_while(Result::ok);
        lines.filter_map(move |line| Some(line.split_once(&format!("[{source}] "))?.1.to_owned()))
    }

    pub fn peak_mebibytes(&self) -> f64 {
        crate::table::mebibytes(self.0.id(), "VmHWM").expect("the program is running")
    }
}

impl Drop for Launched {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The time of a frame of SPRITES, with one of wgpu's backends.
fn frame_of_sprites(display: &Display, project: &Path, backend: &str, frames: usize) -> f64 {
    let mut game = Launched::start(display, crate::copy(GAME).arg(project).env("WGPU_BACKEND", backend));
    let mut ticks = game.lines_from("frame").map(|tick| tick.parse::<usize>().expect("a tick's number"));
    let (first, began) = (ticks.nth(3).expect("the game draws"), Instant::now());
    let last = ticks.nth(frames - 1).expect("the game draws");
    assert!(last - first >= frames - 1, "{frames} frames had only {} ticks; raise the rate", last - first);
    began.elapsed().as_secs_f64() / frames as f64
}

pub fn sprites() {
    let display = Display::start();
    // The tick rates keep ahead of the frames, so that no frame is spared moving the sprites.
    // A frame with no sprites shows what the driver takes to clear and present one.
    for (count, name, frames, tick_rate) in
        [(0, "none", 400, 600), (100, "100", 400, 600), (10_000, "10,000", 200, 200), (100_000, "100,000", 40, 30)]
    {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let mover = object("mover").with("Drift", json!({})).with("Counter", json!({}));
        dots(count).with(mover).project(json!({ "tick_rate": tick_rate })).write(folder.path());
        let [opengl, vulkan] =
            ["gl", "vulkan"].map(|backend| median(3, |_| frame_of_sprites(&display, folder.path(), backend, frames)));
        row(&format!("SPRITES, a frame of {name} in a window, with OpenGL"), opengl, "Vulkan", vulkan);
    }
}

/// Launches a program again and again, and waits each time until `is_up` returns.
fn launches(work: &str, name: &str, project: &Path, is_up: impl Fn(&Display, &mut Launched)) {
    let (display, mut peak) = (Display::start(), 0.0);
    let mut launch = |_| {
        let began = Instant::now();
        let mut launched = Launched::start(&display, program(name).arg(project));
        is_up(&display, &mut launched);
        let secs = began.elapsed().as_secs_f64();
        peak = launched.peak_mebibytes();
        secs
    };
    // Fills the caches of files and shaders.
    launch(0);
    let secs = median(RUNS, launch);
    lone_row(work, &format!("{}, {peak:.0} MiB", shown(secs)));
}

pub fn start_up() {
    // The first tick comes just after the first frame has been presented.
    let square = object("square").with("SpriteRenderer", json!({ "size": [64, 64] }));
    let level = Level::empty().with(square).script("square", "fn update(me, dt) { log_info(`up`); me.destroy(); }");
    let folder = tempfile::tempdir().expect("a temporary folder");
    level.project(json!({ "tick_rate": 1000 })).write(folder.path());
    launches("START-UP, a game to its first frame", "ledge-runtime", folder.path(), |_, game| {
        game.lines_from("scripts/square.rhai").next().expect("the game ticks");
    });
    // The editor shows its window only once it has drawn the first frame, and takes its title from the project then.
    let sample = fs::canonicalize(repository().join("projects/first-steps")).expect("the sample is there");
    launches("START-UP, the editor to its first frame of first-steps", "ledge", &sample, |display, editor| {
        while display.try_xdotool(&["search", "--onlyvisible", "--name", "^main - "]).is_none() {
            assert!(matches!(editor.0.try_wait(), Ok(None)), "the editor has ended");
        }
    });
}
