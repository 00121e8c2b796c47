//! `ledge test`.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, ensure};
use ledge_engine::{Content, Document, Registry};
use ledge_tools::{
    jobs::Progress,
    time::{
        slack::{self, Attempt, Press, SlackMeter},
        suite::{self, Outcome, Test},
    },
};
use serde_json::json;

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// Also measure on how many ticks each press could come, with the test still passing
    #[arg(long)]
    slack: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, registry: Registry) -> Result<()> {
    let document = Document::open(&options.project, registry)?;
    document.problems().iter().for_each(|problem| problem.message().print());
    let tests = suite::run(&document);
    let mut results = Vec::new();
    for test in &tests {
        let presses = options.slack.then(|| presses(document.content(), test));
        if options.json {
            let mut result = json!({ "name": test.name, "passed": test.passed(), "outcome": test.outcome.to_string() });
            if let Some(presses) = presses {
                result["presses"] = json!(presses);
            }
            results.push(result);
        } else {
            say(format!("{} {}: {}", if test.passed() { "ok    " } else { "FAILED" }, test.name, test.outcome));
            if let Some(presses) = presses.filter(|_| test.passed()) {
                print_presses(&presses);
            }
        }
    }
    if options.json {
        say(json!({ "tests": results }).to_string());
    }
    let failed: Vec<_> = tests.iter().filter(|test| !test.passed()).map(|test| test.name.as_str()).collect();
    ensure!(failed.is_empty(), "{} of {} failed: {}", failed.len(), tests.len(), failed.join(", "));
    if !options.json {
        say(match tests.len() {
            0 => {
                format!("There are no tests in {}/. Save a run from the editor's timeline to make one.", suite::FOLDER)
            }
            count => format!("{count} passed"),
        });
    }
    Ok(())
}

fn presses(content: &Arc<Content>, test: &Test) -> Vec<Press> {
    let replay = test.replay.as_ref().filter(|_| !matches!(test.outcome, Outcome::Unplayable(_)));
    let attempt = replay.and_then(|replay| Attempt::of_test(content, replay).ok());
    attempt.and_then(|attempt| SlackMeter::new(attempt).measure_all(&Progress::default())).unwrap_or_default()
}

/// Lists the presses that need any timing, and counts the rest.
fn print_presses(presses: &[Press]) {
    let (generous, timed): (Vec<_>, Vec<_>) = presses.iter().partition(|press| press.window == slack::WIDEST);
    for press in timed {
        say(format!("         tick {:>5}  {:<10} {}", press.tick, press.action, press.describe_window()));
    }
    if !generous.is_empty() {
        let window = slack::describe_window(slack::WIDEST);
        say(format!("         {} of {} presses have {window}", generous.len(), presses.len()));
    }
}
