//! A folder of real players' recordings.

use std::{fs, path::Path};

use ledge_engine::playtest::Recorder;
use ledge_tests::Level;
use ledge_tools::{
    jobs::Progress,
    time::recordings::{Ending, Recordings, SceneSummary, holds_recordings},
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    scenes::{content, replay},
    slack::gap,
};

/// Writes the file that the runtime would for some inputs.
fn record(level: &Level, path: &Path, inputs: Value) {
    let played = replay(json!({ "inputs": inputs }));
    let mut world = played.start(&content(level)).unwrap();
    let mut recorder = Recorder::new(path.into(), &world, Default::default()).unwrap();
    for input in played.inputs() {
        world.step(input);
        recorder.observe(&world).unwrap();
    }
}

/// Three players of `gap(5)`: one finishes, one dies in the pit, and one stops before it.
pub fn players() -> TempDir {
    let folder = TempDir::new().unwrap();
    let record = |name: &str, inputs| record(&gap(5), &folder.path().join(name), inputs);
    record("1.json", json!([[53, ["right"]], [20, ["right", "jump"]], [140, ["right"]]]));
    record("2.json", json!([[100, ["right"]], [30, []]]));
    record("3.json", json!([[20, ["right"]], [30, []]]));
    folder
}

fn read(folder: &TempDir, level: &Level) -> Recordings {
    Recordings::read(folder.path(), &content(level), &Progress::default()).unwrap()
}

#[test]
fn a_scene_counts_its_players_their_deaths_and_who_gave_up() {
    let all = read(&players(), &gap(5));
    assert_eq!(all.by_scene(), [("main", SceneSummary { players: 3, deaths: 1, gave_up: 2 })].into());
}

#[test]
fn a_death_is_placed_where_the_player_was() {
    let death = read(&players(), &gap(5)).recordings[1].deaths[0].at;
    assert!((128.0..208.0).contains(&death.x) && death.y > 80.0, "{death}");
}

#[test]
fn a_player_gave_up_where_it_last_stood() {
    let Ending::GaveUp(spot) = read(&players(), &gap(5)).recordings.remove(2).ending else { panic!("it did not") };
    assert_eq!(spot.at.x, 24.0 + 20.0 * 2.0);
}

#[test]
fn a_straight_run_is_a_line_of_two_points() {
    assert_eq!(read(&players(), &gap(5)).recordings[2].lines["main"].concat().len(), 2);
}

#[test]
fn bad_files_are_named_and_the_others_still_show() {
    let folder = players();
    let bad = [
        ("cut.json", r#"{ "format": 1, "inputs": [[9, ["ri"#),
        ("gone.json", r#"{ "format": 1, "scene": "attic", "inputs": [[9, []]] }"#),
        ("huge.json", r#"{ "format": 1, "inputs": [[1e15, []]] }"#),
        ("notes.json", r#"{ "format": 1 }"#),
        ("verb.json", r#"{ "format": 1, "inputs": [[9, ["fly"]]] }"#),
    ];
    for (name, text) in bad.into_iter().chain([("._1.json", "\0\x05"), ("readme.txt", "Thanks!")]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let all = read(&folder, &gap(5));
    assert_eq!(all.skipped.iter().map(|problem| problem.file.as_str()).collect::<Vec<_>>(), bad.map(|(name, _)| name));
    assert_eq!(all.recordings.len(), 3);
}

#[test]
fn a_recording_that_no_longer_plays_as_it_did_is_outdated() {
    let skipped = read(&players(), &gap(9)).skipped;
    assert!(matches!(&skipped[..], [it] if it.to_string().starts_with("1.json: it is outdated")), "{skipped:?}");
}

#[test]
fn a_project_with_tests_is_not_taken_for_a_folder_of_recordings() {
    let folder = players();
    assert!(holds_recordings(folder.path()));
    gap(5).write(folder.path());
    assert!(!holds_recordings(folder.path()));
}
