//! The program that plays Ledge games, in a window or with no display at all.

mod window;

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use ledge_engine::{
    Document, Registry, World,
    input::Replay,
    log::{Level, Message},
    playtest::Recorder,
    trace,
};

/// Plays a Ledge project.
#[derive(Parser)]
#[command(name = "ledge-runtime", version)]
struct Options {
    /// The project's folder
    project: PathBuf,
    /// The scene to start in, if not the project's start scene
    #[arg(long)]
    scene: Option<String>,
    /// Take the input from a replay file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the run to a replay file, which the editor can open
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Run with no window, and print the state after the last tick as JSON
    #[arg(long, requires = "ticks")]
    headless: bool,
    /// How many ticks to run headless
    #[arg(long, value_name = "N", requires = "headless")]
    ticks: Option<u64>,
    /// Print the state at every tick, from 0
    #[arg(long, requires = "headless")]
    trace: bool,
}

/// Runs the command line with the components that a game knows.
pub fn main(registry: Registry) -> ExitCode {
    match run(Options::parse(), registry) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading the trace has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            Message::new(Level::Error, "", format!("{error:#}")).print();
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options, registry: Registry) -> Result<()> {
    let document = Document::open(&options.project, registry)?;
    let content = document.content().clone();
    let replay = options.replay.map(|path| Replay::read(&path, &content.actions)).transpose()?;
    let scene = options.scene.or(replay.as_ref().and_then(|replay| replay.scene.clone()));
    let setup = replay.as_ref().map(|replay| replay.setup.clone()).unwrap_or_default();
    let started = World::start_with(content.clone(), scene.as_ref().unwrap_or(&content.project.start_scene), &setup);
    let others = document.problems().iter().filter(|problem| started.as_ref().err() != Some(problem));
    others.chain(replay.iter().flat_map(|replay| &replay.warnings)).for_each(|problem| problem.message().print());
    drop(document);
    let world = started?;
    let recorder = options.record.map(|path| Recorder::new(path, &world, setup)).transpose()?;
    match options.ticks {
        Some(ticks) => run_headless(world, &replay.unwrap_or_default(), recorder, ticks, options.trace),
        None => window::play(world, replay, recorder),
    }
}

fn run_headless(
    mut world: World,
    replay: &Replay,
    mut recorder: Option<Recorder>,
    ticks: u64,
    every_tick: bool,
) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    loop {
        world.take_log().for_each(|message| message.print());
        let is_last = world.tick() == ticks || world.wants_to_quit();
        if every_tick || is_last {
            writeln!(out, "{}", trace::state(&world))?;
        }
        if is_last {
            recorder.as_mut().map(Recorder::save).transpose()?;
            return Ok(out.flush()?);
        }
        world.report_stays = every_tick || world.tick() + 1 == ticks;
        world.step(replay.input(world.tick() + 1));
        recorder.as_mut().map(|recorder| recorder.observe(&world)).transpose()?;
    }
}
