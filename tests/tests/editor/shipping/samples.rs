//! The whole games, exported.

use std::{fs, process::Command};

use ledge_engine::{Document, Registry, input::Replay};
use ledge_tests::{Browser, repository};
use ledge_tools::export::{Preview, Target, export};
use serde_json::Value;
use tempfile::TempDir;

use super::built;

/// Plays from the title on the desktop to the ending, and for a while on the web, whose test build is slow.
fn plays_as_exported(name: &str) {
    let (folder, home) = (repository().join("projects").join(name), TempDir::new().unwrap());
    let document = Document::open(&folder, Registry::standard()).unwrap();
    let [desktop, web] = [(Target::Desktop, "ledge-runtime"), (Target::Web, "ledge-web")].map(|(target, runtime)| {
        let runtime = built("ledge").with_file_name(runtime);
        export(&document, target, &home.path().join(format!("{target:?}")), Some(&runtime)).unwrap()
    });
    assert!(desktop.warnings.is_empty() && desktop.left_out.is_empty(), "{desktop:?}");

    let route = folder.join("replays/whole-game.json");
    let after = |ticks: u64| -> Value {
        let mut game = Command::new(&desktop.path);
        game.args(["--headless", "--ticks", &ticks.to_string(), "--replay"]).arg(&route);
        serde_json::from_slice(&game.output().unwrap().stdout).unwrap()
    };
    assert_eq!(after(Replay::read(&route, &document.content().actions).unwrap().ticks() + 120)["scene"], "ending");

    let replay: Value = serde_json::from_slice(&fs::read(&route).unwrap()).unwrap();
    let (preview, browser) = (Preview::start(web.site.unwrap()).unwrap(), Browser::start(400, 300, false));
    let said = browser.open(&format!("{}index.html#ticks=1200&replay={replay}", preview.url));
    assert_eq!(serde_json::from_str::<Value>(&said).expect(&said)["hash"], after(1200)["hash"]);
}

#[test]
fn tindertail_plays_as_exported() {
    plays_as_exported("tindertail");
}

#[test]
fn wickwood_plays_as_exported() {
    plays_as_exported("wickwood");
}

#[test]
fn rainbell_plays_as_exported() {
    plays_as_exported("rainbell");
}
