//! The start of exported games with many scenes or much music, beside that of the template.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use ledge_engine::{Document, Registry, project::Files};
use ledge_tests::{Display, large, tone};
use ledge_tools::{
    export::{Target, export},
    templates::Template,
};
use serde_json::json;

use crate::{
    runtimes::players_runtime,
    table::{lone_row, median, row, time_each},
    windows::Launched,
};

const SIGNAL_SCRIPT: &str = "scripts/signal.rhai";

/// Exports a game with an object in every scene that starts its music, and logs its first tick, which comes just after the first frame.
fn exported(mut files: Files, out: PathBuf) -> PathBuf {
    let (_, settings) = files.iter().find(|(path, _)| *path == "project.json").expect("a project has settings");
    let mut settings: serde_json::Value = serde_json::from_slice(settings).expect("they are JSON");
    let mut shared = settings["every_scene"].as_array().cloned().unwrap_or_default();
    shared.push("prefabs/signal.json".into());
    settings["every_scene"] = shared.into();
    files.insert("project.json", settings.to_string());
    let signal = json!({ "id": "signal", "components": [{ "type": "Script", "script": SIGNAL_SCRIPT }] });
    files.insert("prefabs/signal.json", json!({ "format": 1, "objects": [signal] }).to_string());
    let music = files.iter().map(|(path, _)| path).find(|path| path.starts_with("assets/music/")).unwrap_or_default();
    let source =
        format!("fn start(me) {{ play_music({music:?}); }} fn update(me, dt) {{ log_info(`up`); me.destroy(); }}");
    files.insert(SIGNAL_SCRIPT, source);
    let document = Document::load(files, Registry::standard()).expect("the project loads");
    export(&document, Target::Desktop, &out, Some(&players_runtime())).expect("the game is exported").path
}

/// The time of a whole headless run of one tick, and the time and the mebibytes up to the first frame in a window.
fn start_of(game: &Path, display: &Display) -> [f64; 3] {
    let run = || Command::new(game).args(["--headless", "--ticks", "1"]).output().expect("the game runs");
    let mut peak = 0.0;
    let in_window = median(5, |_| {
        let began = Instant::now();
        let mut launched = Launched::start(display, &mut Command::new(game));
        launched.lines_from(SIGNAL_SCRIPT).next().expect("the game ticks");
        peak = launched.peak_mebibytes();
        began.elapsed().as_secs_f64()
    });
    [time_each(1, || assert!(run().status.success())), in_window, peak]
}

pub fn exported_games() {
    let (home, display) = (tempfile::tempdir().expect("a temporary folder can be made"), Display::start());
    Template::Platformer.create(&home.path().join("project")).expect("the template can be written");
    let mut template = Files::read(&home.path().join("project")).expect("it can be read");
    template.folder = None;
    let mut musical = template.clone();
    for track in 0..30 {
        musical.insert(format!("assets/music/{track}.wav"), tone(&[(200.0 + f64::from(track), 120.0)]));
    }
    let measure = |files, name| start_of(&exported(files, home.path().join(name)), &display);
    let [plain_headless, plain_in_window, plain_peak] = measure(template, "template");
    for (files, what) in [(large::project(300), "300 scenes, 3,000 images and 2,000 prefabs"), (musical, "30 tracks")] {
        let [headless, in_window, peak] = measure(files, "game");
        row(&format!("An exported game of {what}, to its first frame"), in_window, "the template", plain_in_window);
        row("The same, headless for one tick", headless, "the template", plain_headless);
        lone_row("Its memory at the first frame", &format!("{peak:.0} MiB, and the template's {plain_peak:.0} MiB"));
    }
}
