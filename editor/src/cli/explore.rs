//! `ledge explore`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result};
use ledge_engine::{Content, Document, Registry};
use ledge_tools::time::{
    explore::{self, Exploration, Finding},
    solver::Monitor,
    suite,
};
use serde_json::json;

use super::{
    say,
    searching::{Effort, parse_seconds, print_problems, say_meanwhile, showing_progress},
};

#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if it finds something that is not marked as intended.")]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// A scene to explore, if not all of them
    #[arg(long = "scene", value_name = "SCENE")]
    scenes: Vec<String>,
    /// The most time for each scene
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_seconds)]
    seconds: Duration,
    /// The folder for the replays that show what it finds, if not a new temporary one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print what it finds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(options: Options, registry: Registry) -> Result<ExitCode> {
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    print_problems(&document, None);
    let search = explore::Options {
        scenes: options.scenes,
        limit: options.seconds,
        max_states: options.effort.states,
        threads: options.effort.threads(),
        seed: options.effort.seed,
        recordings: suite::recordings(&document),
    };
    let monitor = Monitor::default();
    let say_scene = |so_far: &Exploration| {
        if let Some(scene) = so_far.scenes.last().filter(|_| !options.json) {
            let end = if scene.is_complete { "nothing new turned up" } else { "it reached its limit" };
            say_meanwhile(format!("Explored {} for {} states, until {end}.", scene.name, scene.states));
        }
    };
    let exploration = showing_progress(&monitor, || explore::explore(content, &search, &monitor, say_scene))?;
    let (intended, findings): (Vec<_>, Vec<_>) = exploration.findings.iter().partition(|it| it.is_intended(content));
    let paths = write_replays(content, &findings, options.out.as_deref())?;
    if options.json {
        let describe = |(finding, path): (&&Finding, &Option<PathBuf>)| {
            json!({
                "kind": finding.kind,
                "scene": finding.scene,
                "text": finding.text,
                "replay": path.as_deref().map(Path::to_string_lossy),
                "position": finding.position.round().to_array(),
                "objects": finding.objects,
                "proved": finding.is_proved,
            })
        };
        let findings: Vec<_> = findings.iter().zip(&paths).map(describe).collect();
        let scenes = exploration.scenes.iter();
        let scenes: Vec<_> =
            scenes.map(|it| json!({ "name": it.name, "states": it.states, "complete": it.is_complete })).collect();
        say(json!({ "findings": findings, "intended": intended.len(), "scenes": scenes }).to_string());
    } else {
        for (finding, path) in findings.iter().zip(&paths) {
            let replay = path.as_ref().map(|path| format!("\n  Replay: {}", path.display()));
            say(format!(
                "{} in {}: {}{}",
                finding.kind.name(),
                finding.scene,
                finding.text,
                replay.unwrap_or_default()
            ));
        }
        say(format!("Found: {}. Marked as intended: {}.", findings.len(), intended.len()));
    }
    Ok(if findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes the replay of each finding that has one, and gives its path.
fn write_replays(content: &Content, findings: &[&Finding], folder: Option<&Path>) -> Result<Vec<Option<PathBuf>>> {
    let folder = match folder {
        _ if findings.iter().all(|finding| finding.replay.is_none()) => return Ok(vec![None; findings.len()]),
        Some(folder) => folder.to_owned(),
        None => tempfile::Builder::new().prefix("ledge-findings-").tempdir()?.keep(),
    };
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let write = |(index, finding): (usize, &&Finding)| {
        let Some(replay) = &finding.replay else { return Ok(None) };
        let scene = finding.scene.replace('/', "-");
        let path = folder.join(format!("{scene}-{}-{}.json", finding.kind.name(), index + 1));
        replay.write(&path, &content.actions)?;
        Ok(Some(path))
    };
    findings.iter().enumerate().map(write).collect()
}
