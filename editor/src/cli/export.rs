//! `ledge export`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ledge_engine::{Document, Registry};
use ledge_tools::export::{Preview, Target, export};

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The program to write, or for the web a folder or a .zip file
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Where the game is to be played
    #[arg(long, default_value = "desktop")]
    target: Target,
    /// A runtime for another system or with your own components, if not the one beside this program. A web runtime
    /// is a folder
    #[arg(long, value_name = "PATH")]
    runtime: Option<PathBuf>,
    /// Then serve the web game to this computer, until Ctrl+C
    #[arg(long)]
    preview: bool,
}

pub fn run(options: &Options, registry: Registry) -> Result<()> {
    ensure!(!options.preview || options.target == Target::Web, "--preview needs --target web");
    let document = Document::open(&options.project, registry)?;
    let exported = export(&document, options.target, &options.out, options.runtime.as_deref())?;
    exported.warnings.iter().for_each(|problem| problem.message().print());
    say(exported.to_string());
    if let Some(site) = exported.site.filter(|_| options.preview) {
        let preview = Preview::start(site)?;
        say(format!("Play it at {}", preview.url));
        loop {
            std::thread::park();
        }
    }
    Ok(())
}
