//! The files in `tests/files/format-1` were written by Ledge 0.1.0. They are never updated, and must always open whole.

use std::{fs, path::PathBuf};

use ledge_engine::{
    Document, Registry, World,
    game::{saves::Progress, setup::Setup},
    input::Replay,
    playtest,
};
use ledge_tests::{Game, repository};
use serde_json::{Value, json};

fn path(inner: &str) -> PathBuf {
    repository().join("tests/tests/files/format-1").join(inner)
}

fn project() -> Document {
    Document::open(&path("game"), Registry::standard()).unwrap()
}

fn sample() -> Document {
    Document::open(&path("first-steps"), Registry::standard()).unwrap()
}

#[test]
fn a_released_project_opens_without_a_warning() {
    assert_eq!(project().check(), []);
}

#[test]
fn saving_a_released_project_changes_no_value() {
    let document = project();
    let parse = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    for file in ["project.json", "scenes/main.json", "scenes/title.json", "prefabs/gem.json", "tilesets/stone.json"] {
        let released = fs::read(path("game").join(file)).unwrap();
        assert_eq!(parse(&document.bytes_to_save(file).unwrap()), parse(&released), "{file}");
    }
}

#[test]
fn a_released_replay_still_passes() {
    let content = project().content().clone();
    let replay = Replay::read(&path("game/replays/flag.json"), &content.actions).unwrap();
    assert!(replay.warnings.is_empty() && replay.expect.is_some());
    assert!(playtest::check(&content, &replay).unwrap().is_ok());
}

#[test]
fn a_released_sample_opens_without_a_warning() {
    assert_eq!(sample().check(), []);
}

#[test]
fn a_released_sample_is_finished_by_its_own_replay() {
    let content = sample().content().clone();
    let replay = Replay::read(&path("first-steps/replays/tour.json"), &content.actions).unwrap();
    assert!(replay.warnings.is_empty() && replay.expect.is_some());
    assert!(playtest::check(&content, &replay).unwrap().is_ok());
}

#[test]
fn a_released_save_continues_at_its_checkpoint_with_all_that_it_had() {
    let progress = Progress::parse("save.json", &fs::read(path("save.json")).unwrap()).unwrap();
    let mut game = Game::start(project());
    let setup = Setup { progress, ..Setup::default() };
    game.world = World::start_with(game.document.content().clone(), "title", &setup).unwrap();
    game.click("Continue").wait(20);
    assert_eq!((game.world.scene_name(), game.player().left, game.variable("score")), ("main", 98.0, json!(5)));
    assert!(!game.world.is_active(game.object("gem")));
}
