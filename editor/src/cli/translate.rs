//! `ledge translate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ledge_engine::{Document, Registry, files::locale_path};
use ledge_tools::translate::{self, Progress};

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    project: PathBuf,
    /// The language to add or update, such as fr or pt_BR. Without this, all in locales/ are updated
    #[arg(long, value_name = "CODE")]
    language: Vec<String>,
}

pub fn run(options: &Options, registry: Registry) -> Result<()> {
    let mut document = Document::open(&options.project, registry)?;
    let codes: Vec<String> = match &options.language[..] {
        [] => document.content().assets.locales().map(|(code, _)| code.into()).collect(),
        typed => typed.iter().map(|code| translate::catalogue_code(&document, code)).collect::<Result<_, _>>()?,
    };
    ensure!(!codes.is_empty(), "the project has no catalogue in locales/; add one with --language CODE");
    let texts = translate::extract(&document)?;
    texts.warnings.iter().for_each(|warning| warning.message().print());
    let files = codes.iter().map(|code| translate::updated(&document, code, &texts)).collect::<Result<Vec<_>, _>>()?;
    document.apply(codes.iter().zip(&files).map(|(code, file)| translate::store(code, file)))?;
    document.save_files(&document.unsaved())?;
    for (code, file) in codes.iter().zip(&files) {
        say(format!("{}: {}", locale_path(code), Progress::of(file)));
    }
    Ok(())
}
