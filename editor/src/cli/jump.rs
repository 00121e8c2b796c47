//! `ledge jump`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use ledge_engine::{Document, Registry};
use ledge_tools::time::{Flight, Jump, JumpLab};

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The scene whose player to measure, if not the project's start scene
    #[arg(long)]
    scene: Option<String>,
    /// How many ticks of the held jump to list
    #[arg(long, value_name = "N", default_value_t = 12)]
    ticks: usize,
    /// Also work out the values for a held jump this many tiles high
    #[arg(long, value_name = "TILES", requires = "apex")]
    height: Option<f64>,
    /// The time to the top of that jump
    #[arg(long, value_name = "SECONDS", requires = "height")]
    apex: Option<f64>,
}

pub fn run(options: &Options, registry: Registry) -> Result<()> {
    let document = Document::open(&options.project, registry)?;
    let content = document.content();
    let lab = JumpLab::new(content, options.scene.as_ref().unwrap_or(&content.project.start_scene), None)?;
    document.problems().iter().for_each(|problem| problem.message().print());
    say(format!("{}, on tiles of {} × {} px\n", lab.name(), lab.tile.x, lab.tile.y));
    let flights = lab.flights();
    let header = Flight::COLUMNS.map(String::from);
    let rows = flights.iter().map(|flight| (flight.jump.label(), flight.figures(lab.tile)));
    for (name, [height, distance, apex, air]) in [("Jump", header)].into_iter().chain(rows) {
        say(format!("{name:8}{height:>24}{distance:>24}{apex:>10}{air:>10}"));
    }
    let held = lab.simulate(Jump::Held).context("the player cannot jump")?;
    say(format!("\nThe held jump, tick by tick\n{}", Flight::TICK_COLUMNS.map(|name| format!("{name:>13}")).concat()));
    for row in held.ticks().take(options.ticks) {
        say(row.map(|cell| format!("{cell:>13}")).concat());
    }
    if let Some((height, apex)) = options.height.zip(options.apex) {
        let fit = lab.fit(height * lab.tile.y, apex)?;
        let [height, _, apex, _] = fit.flight.figures(lab.tile);
        say(format!("\njump_force {} and gravity {} give {height} after {apex}", fit.jump_force, fit.gravity));
    }
    Ok(())
}
