//! The whole games, exported.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use ledge_engine::{Document, Registry, input::Replay};
use ledge_tests::{Browser, repository};
use ledge_tools::export::{Exported, Preview, Target, export};
use serde_json::Value;
use tempfile::TempDir;

use super::built;

/// How much of a game is played on the web and on Windows, whose test builds are not optimised.
pub const SOME_TICKS: u64 = 1200;

/// A game in `projects`, and its replay that gets to the ending.
#[derive(Clone, Copy)]
pub struct Sample {
    pub name: &'static str,
    replay: &'static str,
}

const RAINBELL: Sample = Sample { name: "rainbell", replay: "whole-game" };
const TINDERTAIL: Sample = Sample { name: "tindertail", replay: "whole-game" };
const WICKWOOD: Sample = Sample { name: "wickwood", replay: "whole-game" };
const MOTHLODE: Sample = Sample { name: "mothlode", replay: "last-fight" };

impl Sample {
    pub const ALL: [Self; 4] = [RAINBELL, TINDERTAIL, WICKWOOD, MOTHLODE];

    pub fn folder(self) -> PathBuf {
        repository().join("projects").join(self.name)
    }

    pub fn replay(self) -> PathBuf {
        self.folder().join(format!("replays/{}.json", self.replay))
    }

    pub fn open(self) -> Document {
        Document::open(&self.folder(), Registry::standard()).unwrap()
    }

    /// The state that a program on this system has after so many ticks of the replay.
    pub fn state_in(self, program: &mut Command, ticks: u64) -> Value {
        program.args(["--headless", "--ticks", &ticks.to_string(), "--replay"]).arg(self.replay());
        let output = program.output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }
}

fn export_whole(document: &Document, target: Target, runtime: &str, home: &Path) -> Exported {
    let runtime = built("ledge").with_file_name(runtime);
    let made = export(document, target, &home.join(format!("{target:?}")), Some(&runtime)).unwrap();
    assert!(made.warnings.is_empty() && made.left_out.is_empty(), "{:?} {:?}", made.warnings, made.left_out);
    made
}

/// Plays to the ending on the desktop, and for a while on the web.
fn plays_as_exported(sample: Sample) {
    let (document, home) = (sample.open(), TempDir::new().unwrap());
    let desktop = export_whole(&document, Target::Desktop, "ledge-runtime", home.path());
    let after = |ticks| sample.state_in(&mut Command::new(&desktop.path), ticks);
    let length = Replay::read(&sample.replay(), &document.content().actions).unwrap().ticks();
    assert_eq!(after(length + 120)["scene"], "ending");

    let web = export_whole(&document, Target::Web, "ledge-web", home.path());
    let replay: Value = serde_json::from_slice(&fs::read(sample.replay()).unwrap()).unwrap();
    let (preview, browser) = (Preview::start(web.site.unwrap()).unwrap(), Browser::start(400, 300, false));
    let said = browser.open(&format!("{}index.html#ticks={SOME_TICKS}&replay={replay}", preview.url));
    assert_eq!(serde_json::from_str::<Value>(&said).expect(&said)["hash"], after(SOME_TICKS)["hash"]);
}

#[test]
fn tindertail_plays_as_exported() {
    plays_as_exported(TINDERTAIL);
}

#[test]
fn wickwood_plays_as_exported() {
    plays_as_exported(WICKWOOD);
}

#[test]
fn mothlode_plays_as_exported() {
    plays_as_exported(MOTHLODE);
}

#[test]
fn rainbell_plays_as_exported() {
    plays_as_exported(RAINBELL);
}
