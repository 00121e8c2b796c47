//! `ledge solve`.

use std::{
    io::{IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use anyhow::Result;
use ledge_engine::{Document, Registry, game::setup::Setup, input::Replay};
use ledge_tools::time::solver::{self, Answer, Goal, Monitor, Query};
use serde_json::Value;

use super::say;

#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if solved, 3 if no route was found in time, and 4 if there is none.")]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The scene, if not the project's start scene
    #[arg(long)]
    scene: Option<String>,
    /// The id of the trigger to touch, if not any exit but the way in
    #[arg(long, value_name = "ID")]
    goal: Option<String>,
    /// The id of the object to start at, if not the scene's own start
    #[arg(long, value_name = "ID")]
    entrance: Option<String>,
    /// A starting variable, such as key.memory.taken=true or player.PlayerController.air_jumps=1
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = solver::parse_variable)]
    variables: Vec<(String, Value)>,
    /// Find a new route for a test: start as it does, and meet what it expects
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["scene", "goal", "entrance", "variables"])]
    like: Option<PathBuf>,
    /// When to give up
    #[arg(long, value_name = "N", default_value = "30", value_parser = parse_seconds)]
    seconds: Duration,
    /// Write the route to a replay file, which is also a test
    #[arg(long, value_name = "REPLAY")]
    out: Option<PathBuf>,
    /// Go on after the first route, and list the pickups that cannot be reached
    #[arg(long)]
    map: bool,
    /// How many cores to use, if not all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e7);
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, up to 10000000".into())
}

pub fn run(options: Options, registry: Registry) -> Result<ExitCode> {
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    let like = options.like.map(|path| Replay::read(&path, &content.actions)).transpose()?;
    let (scene, setup, goal) = match like {
        Some(test) => (test.scene, test.setup, Goal::Meet(test.expect.unwrap_or_default())),
        None => {
            let variables = options.variables.into_iter().collect();
            let goal = options.goal.as_deref().map_or(Goal::Exit, Goal::touch);
            (options.scene, Setup { entrance: options.entrance, variables, ..Setup::default() }, goal)
        }
    };
    let scene = scene.unwrap_or_else(|| content.project.start_scene.clone());
    // A script that does not compile may be the very reason that there is no route.
    let fatal = content.scene(&scene).err();
    let problems = document.problems().iter().chain(content.assets.script_problems());
    problems.filter(|problem| fatal.as_ref() != Some(problem)).for_each(|problem| problem.message().print());
    let threads = options.threads.map_or(0, usize::from);
    let query =
        Query { scene, setup, goal, limit: options.seconds, max_states: None, threads, maps_everything: options.map };
    let monitor = Monitor::default();
    let report = showing_progress(&monitor, query.limit, || solver::solve(content, &query, &monitor))?;
    report.survey.error.iter().for_each(|error| error.print());
    say(format!("{}. {}", report.headline(), report.explanation()));
    if let Some(approach) = report.approach() {
        say(approach);
    }
    for missed in &report.missed {
        say(format!("Never reached: {} ({})", missed.name, missed.id));
    }
    let rate = report.states as f64 / report.searching.as_secs_f64();
    say(format!("Searched {} states, {rate:.0} a second.", report.states));
    Ok(match (&report.answer, options.out) {
        (Answer::Solved(route), Some(path)) => route.write(&path, &content.actions).map(|()| ExitCode::SUCCESS)?,
        (Answer::Solved(_), None) => ExitCode::SUCCESS,
        (Answer::NotFound | Answer::Cancelled, _) => ExitCode::from(3),
        (Answer::Impossible(_), _) => ExitCode::from(4),
    })
}

fn showing_progress<T>(monitor: &Monitor, limit: Duration, search: impl FnOnce() -> T) -> T {
    let (began, (working, finished)) = (Instant::now(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut terminal = Some(std::io::stderr()).filter(IsTerminal::is_terminal)?;
            while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                let (seconds, states) = (began.elapsed().as_secs(), monitor.states());
                write!(terminal, "\rSearching: {seconds} of {} s, {states} states", limit.as_secs()).ok()?;
            }
            write!(terminal, "\r{:70}\r", "").ok()
        });
        let result = search();
        drop(working);
        result
    })
}
