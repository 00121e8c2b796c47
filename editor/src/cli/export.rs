//! `ledge export`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ledge_engine::{
    Document, Registry,
    log::{Level, Message},
};
use ledge_tools::export::{InstalledRuntimes, Preview, Target, export};

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// What to write: a program, an app or a folder. A path that ends in .zip gets a zip of it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Where the game is to be played
    #[arg(long, default_value = "desktop")]
    target: Target,
    /// A runtime to use in place of the one beside this program. A web runtime is a folder
    #[arg(long, value_name = "PATH")]
    runtime: Option<PathBuf>,
    /// Then serve the web game to this computer, until Ctrl+C
    #[arg(long)]
    preview: bool,
}

pub fn run(options: &Options, registry: Registry) -> Result<()> {
    ensure!(!options.preview || options.target == Target::Web, "--preview needs --target web");
    let document = Document::open(&options.project, registry)?;
    if options.runtime.is_none() {
        build_missing_runtimes(options.target)?;
    }
    let exported = export(&document, options.target, &options.out, options.runtime.as_deref())?;
    exported.warnings.iter().for_each(|problem| problem.message().print());
    say(exported.to_string());
    for skipped in &exported.skipped {
        Message::new(Level::Warning, "", skipped.to_string()).print();
    }
    if let Some(site) = exported.site.filter(|_| options.preview) {
        let preview = Preview::start(site)?;
        say(format!("Play it at {}", preview.url));
        loop {
            std::thread::park();
        }
    }
    Ok(())
}

/// In a checkout of Ledge, builds those of a target's runtimes that are missing or out of date.
fn build_missing_runtimes(target: Target) -> Result<()> {
    let installed = InstalledRuntimes::of_this_editor()?;
    for &system in target.systems() {
        if !installed.needs_building(system) {
            continue;
        }
        Message::new(Level::Info, "", format!("Building the runtime for {system}, which takes some minutes")).print();
        match installed.build(system, None) {
            // The export skips that system, and makes the others.
            Err(error) if target == Target::All => Message::new(Level::Warning, "", error.to_string()).print(),
            built => built?,
        }
    }
    Ok(())
}
