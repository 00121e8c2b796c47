//! Damaged files give an error that names a file, or else a game that runs: never a panic or a hang.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::uvec2;
use ledge_engine::{
    Document, Input, Registry, World,
    content::Sound,
    draw::{DrawList, View},
    game::{
        saves::{self, Progress},
        setup::Setup,
    },
    input::Replay,
    project::{FileKind, Files, Problem},
    sound::Speaker,
};
use ledge_tests::{damage, damage_bytes, for_each_seed, repository, tone};
use serde_json::json;

fn playground() -> BTreeMap<String, Vec<u8>> {
    let files = Files::read(&repository().join("projects/playground")).unwrap();
    files.iter().map(|(path, bytes)| (path.into(), bytes.to_vec())).collect()
}

fn is_clear(problem: &Problem) {
    assert!(!problem.file.is_empty() && !problem.cause.is_empty() && problem.cause.len() < 1000, "{problem}");
}

/// Plays and draws a world for a moment, with random keys.
fn exercise(mut world: World, rng: &mut Rng) {
    let (mut list, mut input) = (DrawList::default(), Input::default());
    for tick in 0..40 {
        if tick % 8 == 0 {
            let actions = &world.content().actions;
            let keys = ["right", "left", "jump", "dash", "down"].into_iter().filter(|_| rng.bool());
            input.held = keys.filter_map(|name| actions.find(name)).fold(Default::default(), |all, one| one.with(all));
            list.build(&world, View::players(&world, uvec2(640, 360), 0.5));
        }
        input.pressed = input.held.without(world.input().held);
        world.step(input);
    }
}

/// Damages one of the playground's files whose path begins so, and uses whatever still loads.
fn survives_damage_to(prefix: &str) {
    let whole = playground();
    let paths = |prefix| whole.keys().filter(move |path| path.starts_with(prefix)).collect::<Vec<_>>();
    for_each_seed(40, |mut rng| {
        let path = rng.choice(paths(prefix)).unwrap();
        let scene = if prefix == "scenes/" { path } else { rng.choice(paths("scenes/")).unwrap() };
        let mut files = whole.clone();
        files.retain(|other, _| !other.starts_with("scenes/") || other == scene);
        files.insert(path.clone(), damage(&whole[path], &mut rng));
        let document = match Document::load(files.into_iter().collect(), Registry::standard()) {
            Ok(document) => document,
            Err(problem) => {
                return assert_eq!((path.as_str(), problem.file.as_str()), ("project.json", "project.json"));
            }
        };
        document.check().iter().for_each(is_clear);
        match World::start(document.content().clone(), FileKind::of(scene).unwrap().1) {
            Ok(world) => exercise(world, &mut rng),
            Err(problem) => is_clear(&problem),
        }
        if let Some((saved, (kind, _))) = document.bytes_to_save(path).zip(FileKind::of(path)) {
            ledge_engine::project::DataFile::parse(path, kind, &saved).expect("what is saved can be read");
        }
    });
}

#[test]
fn scenes_and_prefabs() {
    ["scenes/", "prefabs/"].into_iter().for_each(survives_damage_to);
}

#[test]
fn tilesets_and_settings() {
    ["tilesets/", "project.json"].into_iter().for_each(survives_damage_to);
}

#[test]
fn images_and_scripts() {
    ["assets/", "scripts/"].into_iter().for_each(survives_damage_to);
}

#[test]
fn replays() {
    let folder = repository().join("projects/first-steps");
    let content = Document::open(&folder, Registry::standard()).unwrap().content().clone();
    let whole = std::fs::read(folder.join("replays/tour.json")).unwrap();
    for_each_seed(100, |mut rng| {
        let played = Replay::parse("tour.json", &damage(&whole, &mut rng), &content.actions).and_then(|replay| {
            // A replay that is merely long takes its time, rightly.
            ledge_engine::playtest::check(&content, &replay.with_inputs(replay.inputs().take(300)))
        });
        played.err().iter().for_each(is_clear);
    });
}

#[test]
fn saves() {
    let mut files = playground();
    let mut project: serde_json::Value = serde_json::from_slice(&files["project.json"]).unwrap();
    (project["variables"], project["saved_variables"]) = (json!({ "score": 0, "bag": [] }), json!(["score", "bag"]));
    files.insert("project.json".into(), project.to_string().into());
    let content = Document::load(files.into_iter().collect(), Registry::standard()).unwrap().content().clone();
    let whole = json!({
        "format": 1,
        "place": { "scene": "closet", "entrance": "door", "feet": [40, 40], "player_from": "memory" },
        "variables": { "score": 3, "bag": ["key"] },
        "memory": { "memory": { "coin": { "collected": true } } },
        "options": { "volumes": { "music": 0.5 }, "keys": { "jump": ["Z"] } },
    });
    let whole = whole.to_string().into_bytes();
    assert!(Progress::parse("save.json", &whole).is_ok());
    for_each_seed(200, |mut rng| {
        let started = Progress::parse("save.json", &damage(&whole, &mut rng)).and_then(|progress| {
            World::start_with(content.clone(), "running", &Setup { progress, ..Setup::default() })
        });
        match started {
            Ok(mut world) => {
                world.continue_game();
                assert!(Progress::parse("again.json", &saves::progress(&world).to_bytes()).is_ok());
                exercise(world, &mut rng);
            }
            Err(problem) => is_clear(&problem),
        }
    });
}

#[test]
fn sounds() {
    let files = [
        tone(&[(440.0, 0.1)]),
        include_bytes!("../files/tone.ogg").to_vec(),
        include_bytes!("../files/tone.mp3").to_vec(),
        include_bytes!("../files/tone-adpcm.wav").to_vec(),
    ];
    for_each_seed(400, |mut rng| {
        let bytes = damage_bytes(&files[rng.usize(..files.len())], &mut rng);
        let Ok(sound) = Sound::from_file("damaged", bytes.into()) else { return };
        _ = sound.seconds();
        let mut speaker = Speaker::buffered();
        speaker.audition(&sound.into());
        let problems = speaker.take_problems();
        problems.iter().for_each(is_clear);
        assert!(speaker.is_busy() == problems.is_empty(), "it is either played or reported");
        assert!(speaker.render(0.05).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    });
}
