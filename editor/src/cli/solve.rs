//! `ledge solve`.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use ledge_engine::{Document, Registry, game::setup::Setup, input::Replay};
use ledge_tools::time::{
    slack,
    solver::{self, Answer, Goal, Monitor, Query},
};
use serde_json::Value;

use super::{
    say,
    searching::{Effort, check_out, parse_seconds, print_problems, showing_progress},
};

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
    /// The value to give one of the game's variables instead, such as has_sword=true
    #[arg(long, value_name = "NAME=VALUE", value_parser = solver::parse_variable, conflicts_with = "goal")]
    until: Option<(String, Value)>,
    /// The id of the object to start at, if not the scene's own start
    #[arg(long, value_name = "ID")]
    entrance: Option<String>,
    /// A starting variable, such as key.memory.taken=true or player.PlayerController.air_jumps=1
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = solver::parse_variable)]
    variables: Vec<(String, Value)>,
    /// Find a new route for a test: start as it does, and meet what it expects
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["scene", "goal", "until", "entrance", "variables"])]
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
    /// Go on after the first route, and look for the one whose presses need the least exact timing
    #[arg(long)]
    forgiving: bool,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(options: Options, registry: Registry) -> Result<ExitCode> {
    check_out(options.out.as_deref())?;
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    let like = options.like.map(|path| Replay::read(&path, &content.actions)).transpose()?;
    let (scene, setup, goal) = match like {
        Some(test) => (test.scene, test.setup, Goal::Meet(test.expect.unwrap_or_default())),
        None => {
            let variables = options.variables.into_iter().collect();
            let goal = match (options.goal, options.until) {
                (Some(id), _) => Goal::touch(&id),
                (None, Some((name, value))) => Goal::variable(&name, value),
                (None, None) => Goal::Exit,
            };
            (options.scene, Setup { entrance: options.entrance, variables, ..Setup::default() }, goal)
        }
    };
    let scene = scene.unwrap_or_else(|| content.project.start_scene.clone());
    print_problems(&document, content.scene(&scene).err());
    let Effort { states: max_states, seed, .. } = options.effort;
    let (limit, threads) = (options.seconds, options.effort.threads());
    let query = Query { scene, setup, goal, limit, max_states, threads, maps_everything: options.map, seed };
    let monitor = Monitor::default();
    let mut report = showing_progress(&monitor, || solver::solve(content, &query, &monitor))?;
    let mut timing = None;
    if let Answer::Solved(route) = &mut report.answer
        && options.forgiving
        && let Some(easiest) = slack::most_forgiving(content, &query, route, &Default::default())
    {
        timing = Some(easiest.describe());
        **route = easiest.route;
    }
    report.survey.error.iter().for_each(|error| error.print());
    say(format!("{}. {}", report.headline(), report.explanation()));
    for line in [timing, report.approach()].into_iter().flatten() {
        say(line);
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
