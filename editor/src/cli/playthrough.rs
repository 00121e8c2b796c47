//! `ledge playthrough`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use ledge_engine::{Document, Registry};
use ledge_tools::time::{
    playthrough::{self, Ending, Playthrough, Room},
    solver::{self, Monitor},
};
use serde_json::{Value, json};

use super::{
    say,
    searching::{Effort, check_out, parse_seconds, print_problems, showing_progress},
};

#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if the game was finished, 3 if no ending was found in time, \
    and 1 if a scene can be reached without what it needs.")]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The scene to finish in, if not any ending
    #[arg(long, value_name = "SCENE")]
    ending: Option<String>,
    /// The value to give one of the game's variables instead, such as has_won=true
    #[arg(long, value_name = "NAME=VALUE", value_parser = solver::parse_variable, conflicts_with = "ending")]
    until: Option<(String, Value)>,
    /// When to give up
    #[arg(long, value_name = "N", default_value = "300", value_parser = parse_seconds)]
    seconds: Duration,
    /// Write the route to a replay file, which is also a test. Each way into a scene without what it needs goes beside it
    #[arg(long, value_name = "REPLAY")]
    out: Option<PathBuf>,
    /// Go on after the route, and list every room with the abilities that it opens with
    #[arg(long)]
    map: bool,
    /// Print what it finds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(options: Options, registry: Registry) -> Result<ExitCode> {
    check_out(options.out.as_deref())?;
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    print_problems(&document, content.scene(&content.project.start_scene).err());
    let search = playthrough::Options {
        ending: match (options.ending, options.until) {
            (Some(scene), _) => Ending::Scene(scene),
            (None, Some((name, value))) => Ending::Variable(name, value),
            (None, None) => Ending::Any,
        },
        limit: options.seconds,
        max_states: options.effort.states,
        threads: options.effort.threads(),
        seed: options.effort.seed,
        maps_rooms: options.map,
    };
    let monitor = Monitor::default();
    let report = showing_progress(&monitor, || playthrough::play_through(content, &search, &monitor, |_| {}))?;
    if let Some(path) = &options.out {
        if let Some(route) = &report.route {
            route.write(path, &content.actions)?;
        }
        for (index, found) in report.sequence_breaks.iter().enumerate() {
            found.replay.write(&break_path(path, index), &content.actions)?;
        }
    }
    match options.json {
        true => say(as_json(&report, options.out.as_deref()).to_string()),
        false => print(&report, options.map),
    }
    Ok(match report.route {
        _ if !report.sequence_breaks.is_empty() => ExitCode::FAILURE,
        Some(_) => ExitCode::SUCCESS,
        None => ExitCode::from(3),
    })
}

fn break_path(route: &Path, index: usize) -> PathBuf {
    route.with_extension(format!("break-{}.json", index + 1))
}

fn abilities(room: &Room) -> Vec<String> {
    room.opens_with.iter().map(ToString::to_string).collect()
}

fn print(report: &Playthrough, is_mapped: bool) {
    say(format!("{}. {}", report.headline(), report.explanation()));
    for room in report.rooms.iter().filter(|_| is_mapped) {
        say(match room {
            Room { is_reached: false, .. } => format!("{}: never reached", room.scene),
            Room { opens_with, .. } if opens_with.is_empty() => format!("{}: open", room.scene),
            _ => format!("{}: opens with {}", room.scene, abilities(room).join(", ")),
        });
    }
    for found in &report.sequence_breaks {
        say(format!("Warning: {}", found.text()));
    }
    let end = if report.is_complete { "" } else { ", and reached the limit before all was searched" };
    say(format!("Searched {} states{end}.", report.states));
}

fn as_json(report: &Playthrough, out: Option<&Path>) -> Value {
    let room = |room: &Room| json!({ "scene": room.scene, "reached": room.is_reached, "opens_with": abilities(room) });
    let breaks = report.sequence_breaks.iter().enumerate().map(|(index, found)| {
        let replay = out.map(|out| break_path(out, index).to_string_lossy().into_owned());
        json!({ "scene": found.scene, "without": found.without.to_string(), "replay": replay })
    });
    json!({
        "finished": report.route.is_some(),
        "path": report.path,
        "rooms": report.rooms.iter().map(room).collect::<Vec<_>>(),
        "sequence_breaks": breaks.collect::<Vec<_>>(),
        "errors": report.errors.iter().map(|(scene, error)| json!({ "scene": scene, "text": error.to_string() })).collect::<Vec<_>>(),
        "complete": report.is_complete,
        "states": report.states,
    })
}
