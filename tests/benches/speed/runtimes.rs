//! Ticks in the runtimes that players get, on the desktop and in Chromium.

use std::{path::PathBuf, process::Command};

use ledge_tests::{
    Browser, Level,
    crowd::{COLUMNS, ROWS, character, jostling, map, orders},
    program,
};
use ledge_tools::export::{Preview, System, Target, export};
use serde_json::json;

use crate::{
    scripts::orbiters,
    table::{row, timed},
};

const TICKS: u32 = 6000;

const RUNS: usize = 3;

/// Notes when the page is told that the run has ended.
const STOPWATCH: &str = "new MutationObserver(() => {
    if (document.documentElement.className === 'ended') window.endedAt ??= performance.now();
}).observe(document, { subtree: true, attributes: true })";

/// The runtime that an export for this system ships.
pub fn players_runtime() -> PathBuf {
    program(&format!("ledge-runtime-{}", System::HOST.keyword())).get_program().into()
}

fn crowd_replay() -> String {
    let held = |(right, jump): (bool, bool)| {
        Vec::from_iter([if right { "right" } else { "left" }].into_iter().chain(jump.then_some("jump")))
    };
    let all: Vec<_> = (0..TICKS).map(orders).collect();
    let inputs: Vec<_> = all.chunk_by(PartialEq::eq).map(|run| json!([run.len(), held(run[0])])).collect();
    json!({ "format": 1, "inputs": inputs }).to_string()
}

/// The time of a tick, given that of a whole run of so many. Starting and ending cancel out.
fn tick_of(run: impl Fn(u32) -> f64) -> f64 {
    let [short, long] = [1, TICKS].map(|ticks| (0..RUNS).map(|_| run(ticks)).fold(f64::MAX, f64::min));
    (long - short) / f64::from(TICKS - 1)
}

fn compare(work: &str, level: &Level, browser: &Browser) {
    let (home, document) = (tempfile::tempdir().expect("a temporary folder can be made"), level.document());
    let runtime = players_runtime();
    let (replay, replay_path) = (crowd_replay(), home.path().join("replay.json"));
    std::fs::write(&replay_path, &replay).expect("the replay can be written");

    let game = export(&document, Target::Desktop, &home.path().join("game"), Some(&runtime)).expect("it exports").path;
    let on_desktop = tick_of(|ticks| {
        let mut command = Command::new(&game);
        command.args(["--headless", "--ticks", &ticks.to_string(), "--replay"]).arg(&replay_path);
        timed(|| assert!(command.output().expect("the game runs").status.success())).1
    });

    let web_runtime = runtime.with_file_name("ledge-web");
    let exported = export(&document, Target::Web, &home.path().join("web"), Some(&web_runtime)).expect("it exports");
    let preview = Preview::start(exported.site.expect("a web export has a site")).expect("it can be served");
    let on_web = tick_of(|ticks| {
        let said = browser.open(&format!("{}index.html#ticks={ticks}&replay={replay}", preview.url));
        assert!(said.contains("\"hash\""), "{said}");
        browser.ask("window.endedAt").as_f64().expect("the run has ended") / 1000.0
    });
    row(&format!("{work}, in Chromium"), on_web, "the desktop runtime", on_desktop);
}

pub fn ticks() {
    let browser = Browser::start(400, 300, false);
    browser.run_in_every_page(STOPWATCH);
    compare("CROWD, a tick of 1,000", &map(COLUMNS, ROWS).with_all((0..1000).map(character)), &browser);
    compare("A tick of 1,000 animated characters that collide", &jostling(1000, true), &browser);
    compare("SCRIPTS, a tick of 1,000", &orbiters(1000), &browser);
}
