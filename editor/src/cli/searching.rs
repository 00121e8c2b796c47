//! What the commands that search have in common.

use std::{
    io::{IsTerminal, Write},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use anyhow::ensure;
use ledge_engine::{Document, project::Problem};
use ledge_tools::time::{solver::Monitor, suite};

#[derive(Clone, Copy, clap::Args)]
pub struct Effort {
    /// Also give up after this many states, which unlike a time is the same amount of search on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub states: Option<u64>,
    /// Play another way. The same seed always plays the same way
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// How many cores to use, if not all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Effort {
    /// How many cores to use. 0 is all.
    pub fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e7);
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, up to 10000000".into())
}

/// Refuses an `--out` that names a scene or other JSON file. A scene and its test often differ only in their folder.
pub fn check_out(path: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let holds_something = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    ensure!(
        !is_json || !holds_something || suite::is_replay(path),
        "{} is not a replay, so --out will not replace it; choose another name",
        path.display()
    );
    Ok(())
}

/// Prints a project's problems, since a script that does not compile may be the very reason that there is no route.
/// The `fatal` one is left for the search to end with.
pub fn print_problems(document: &Document, fatal: Option<Problem>) {
    let problems = document.problems().iter().chain(document.content().assets.script_problems());
    for problem in problems.filter(|problem| fatal.as_ref() != Some(problem)) {
        problem.message().print();
    }
}

/// Runs a search, with a line that follows it if there is a terminal.
pub fn showing_progress<T>(monitor: &Monitor, search: impl FnOnce() -> T) -> T {
    let (began, (working, finished)) = (Instant::now(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut terminal = Some(std::io::stderr()).filter(IsTerminal::is_terminal)?;
            while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                let (seconds, states) = (began.elapsed().as_secs(), monitor.states());
                let line = format!("Searching {:.30}: {seconds} s, {states} states", monitor.scene());
                write!(terminal, "\r{line:70}\r").ok()?;
            }
            write!(terminal, "\r{:70}\r", "").ok()
        });
        let result = search();
        drop(working);
        result
    })
}

/// Prints a line in the middle of a search, over the one that follows it.
pub fn say_meanwhile(line: String) {
    super::say(if std::io::stdout().is_terminal() { format!("{line:70}") } else { line });
}
