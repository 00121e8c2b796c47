//! The command line.

#[cfg(windows)]
mod console;
mod explore;
mod export;
mod jump;
mod playthrough;
mod screenshot;
mod searching;
mod solve;
mod test;
mod translate;
mod upkeep;

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
use ledge_engine::{
    Registry,
    log::{Level, Message},
    stack::with_large_stack,
};
use ledge_tools::{import, lsp, templates::Template};

/// The Ledge level editor, and commands that work on its projects.
#[derive(Parser)]
#[command(name = "ledge", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to open in the editor
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a playable project
    New {
        /// The folder to make it in
        dir: PathBuf,
        /// What it begins as
        #[arg(long, default_value = "platformer")]
        template: Template,
    },
    /// Report every error and warning in every file
    Check {
        /// The project's folder
        project: PathBuf,
    },
    /// Load and save every scene, prefab and tileset, as the editor does
    Fmt {
        /// The project's folder
        project: PathBuf,
    },
    /// Write JSON Schemas of the file formats, and a page of every field
    Schema {
        /// The folder to write them to
        dir: PathBuf,
    },
    /// Bring a map or a sprite into a project, or update what came from it before
    Import {
        /// A Tiled map, an LDtk project, an Aseprite file or its exported JSON, or a CSV map
        file: PathBuf,
        /// The project's folder. The project is made if there is none
        #[arg(long, value_name = "PROJECT")]
        into: PathBuf,
        #[command(flatten)]
        options: import::Options,
        /// Print what was imported as JSON
        #[arg(long)]
        json: bool,
    },
    /// Extract the game's texts into locales/LANGUAGE.po, keeping what is translated
    Translate(translate::Options),
    /// Draw the player's view, or a part of the world, to a PNG file
    Screenshot(screenshot::Options),
    /// Measure the player's jumps
    Jump(jump::Options),
    /// Play the replays in replays/, and say which no longer do what they did
    Test(test::Options),
    /// Find out whether a level can be finished
    Solve(solve::Options),
    /// Play by itself, and look for script errors, traps, ways out of a level and pickups that nobody can reach
    Explore(explore::Options),
    /// Find out whether the whole game can be finished, and which rooms open with which ability
    Playthrough(playthrough::Options),
    /// Make the game into a program for Windows, Linux or macOS, or into a web page
    Export(export::Options),
    /// Serve scripts' problems, completions, hovers and definitions to a text editor, on standard input and output
    Lsp,
}

/// Runs the command line with the components that a game knows.
pub fn main(registry: Registry) -> ExitCode {
    with_large_stack(|| run(Arguments::parse(), registry)).unwrap_or_else(|error| {
        Message::new(Level::Error, "", format!("{error:#}")).print();
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments, registry: Registry) -> Result<ExitCode> {
    let done = match arguments.command {
        #[cfg(windows)]
        None => console::without_own_console(|| crate::app::launch(arguments.project.as_deref(), registry)),
        #[cfg(not(windows))]
        None => crate::app::launch(arguments.project.as_deref(), registry),
        Some(Command::New { dir, template }) => {
            template.create(&dir).map(|()| say(format!("Made {}", dir.display()))).map_err(Into::into)
        }
        Some(Command::Check { project }) => upkeep::check(&project, registry),
        Some(Command::Schema { dir }) => upkeep::write_schemas(&dir, &registry),
        Some(Command::Fmt { project }) => upkeep::format(&project, registry),
        Some(Command::Translate(options)) => translate::run(&options, registry),
        Some(Command::Screenshot(options)) => screenshot::take(&options, registry),
        Some(Command::Export(options)) => export::run(&options, registry),
        Some(Command::Lsp) => lsp::serve_stdio(registry).map_err(Into::into),
        Some(Command::Jump(options)) => jump::run(&options, registry),
        Some(Command::Test(options)) => test::run(&options, registry),
        Some(Command::Solve(options)) => return solve::run(options, registry),
        Some(Command::Explore(options)) => return explore::run(options, registry),
        Some(Command::Playthrough(options)) => return playthrough::run(options, registry),
        Some(Command::Import { file, into, options, json }) => {
            let report = import::import(&file, &into, &options, &registry)?;
            for warning in &report.warnings {
                Message::new(Level::Warning, file.display().to_string(), warning).print();
            }
            say(if json { serde_json::to_string(&report)? } else { report.to_string() });
            Ok(())
        }
    };
    done.map(|()| ExitCode::SUCCESS)
}

/// Prints a line. The work is done by then, so a closed stream is no failure.
fn say(line: String) {
    _ = writeln!(std::io::stdout(), "{line}");
}
