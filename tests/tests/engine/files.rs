//! Reading and saving projects, and what is said about faults in them.

use std::fs;

use ledge_engine::{
    Document, Registry, World,
    input::{Actions, Replay},
    project::{Address, Edit, SaveError},
};
use ledge_tests::{Game, Level, level, object, repository, solid};
use serde_json::json;
use tempfile::TempDir;

const SCENE: &str = "scenes/main.json";

fn with_objects(objects: &str) -> Level {
    Level::empty().file(SCENE, format!(r#"{{ "format": 1, "objects": [{objects}] }}"#))
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} does not say all of {parts:?}");
}

#[test]
fn a_file_written_by_hand_needs_only_its_format_and_types() {
    let text = "\u{feff}{ \"format\": 1,\r\n \"objects\": [{ \"components\": [{ \"type\": \"SpriteRenderer\" }] }] }";
    let game = Level::empty().file(SCENE, text).play();
    assert_eq!((game.world.objects().len(), game.world.dt()), (1, 1.0 / 60.0));
    assert_eq!(game.world.content().project.view_size().to_array(), [1280, 720]);
}

#[test]
fn an_error_names_the_file_the_place_and_what_was_expected() {
    let part = |fields: &str| format!(r#"{{ "id": "a", "components": [{{ {fields} }}] }}"#);
    for (objects, parts) in [
        ("\n{ ,".into(), &["line 2"][..]),
        (r#"{ "id": "a" }, { "id": "a" }"#.into(), &["objects[1]", "\"a\""]),
        (r#"{ "id": "a", "parent": "b" }, { "id": "b", "parent": "a" }"#.into(), &["its own parent"]),
        (r#"{ "id": "a", "position": [9000000, 0] }"#.into(), &["position", "8000000"]),
        (r#"{ "id": "a", "position": "here" }"#.into(), &["position", "expected"]),
        (part(r#""size": [1, 1]"#), &["components[0].type"]),
        (part(r#""type": "BoxCollider2D", "size": [-1, 1]"#), &["\"a\"", "BoxCollider2D.size"]),
        (part(r#""type": "Rigidbody2D", "gravity": "strong""#), &["gravity", "number", "strong"]),
        (part(r#""type": "SpriteRenderer", "color": "reddish""#), &["color", "reddish"]),
        (part(r#""type": "Tilemap", "rows": ["1,1", "1,x"]"#), &["rows", "\"x\""]),
        ("[".repeat(1000), &[]),
    ] {
        let error = World::start(with_objects(&objects).document().content().clone(), "main").err().expect(&objects);
        assert_says(&error.to_string(), &[&[SCENE], parts].concat());
    }
}

#[test]
fn a_warning_suggests_the_nearest_name_and_the_game_still_runs() {
    for (object, parts) in [
        (object("a").with("Rigidbody", json!({})), ["Rigidbody", "Rigidbody2D"]),
        (object("a").with("Camera", json!({ "zom": 2 })), ["zom", "zoom"]),
        (solid("a", [0; 4]).with("BoxCollider2D", json!({ "anchor": "centre" })), ["centre", "center"]),
        (object("a").with("SpriteRenderer", json!({ "sprite": "Art/hero.png" })), ["Art/hero.png", "art/hero.png"]),
        (object("a").with("SpriteRenderer", json!({ "sprite": "../hero.png" })), ["../hero.png", "leaves the project"]),
        (object("a").with("Camera", json!({ "target": "nobody" })), ["target", "nobody"]),
    ] {
        let document =
            Level::empty().with(object).file("art/hero.png", ledge_tests::png(1, 1, |_, _| [0; 4])).document();
        let [warning] = document.problems() else { panic!("{:?}", document.problems()) };
        assert_says(&warning.to_string(), &parts);
        assert_eq!(Game::start(document).wait(2).world.tick(), 2);
    }
}

#[test]
fn a_broken_scene_does_not_stop_the_others() {
    let document = Level::empty().file("scenes/other.json", "{").document();
    assert_eq!(document.problems()[0].file, "scenes/other.json");
    assert_eq!(Game::start(document).world.scene_name(), "main");
}

/// Prefabs `0` to `depth`, each of which holds the next so many times, and a scene with the first.
fn nested_prefabs(depth: usize, each: usize) -> Level {
    let instance = |id: &str, level: usize| object(id).set(json!({ "prefab": format!("prefabs/{level}.json") }));
    (0..=depth).fold(Level::empty().with(instance("a", 0)), |project, level| {
        let inner = (0..each).filter(|_| level < depth).map(|it| instance(&format!("i{it}"), level + 1));
        let objects = inner.map(|it| it.set(json!({ "parent": "root" }))).chain([object("root")]);
        project.prefab(&level.to_string(), objects)
    })
}

#[test]
fn prefabs_that_multiply_or_nest_past_the_limits_are_refused_without_being_expanded() {
    let refusal = |level: Level| level.document().content().scene("main").err().map(|problem| problem.to_string());
    assert_eq!(refusal(nested_prefabs(31, 1)), None);
    assert_says(&refusal(nested_prefabs(32, 1)).unwrap(), &["prefabs/", "32 deep"]);
    assert_says(&refusal(nested_prefabs(30, 2)).unwrap(), &["prefabs/11.json", "more than 1000000 objects"]);
}

#[test]
fn a_prefab_that_holds_itself_is_an_error() {
    let instance = || object("a").set(json!({ "prefab": "prefabs/loop.json" }));
    let document = Level::empty().with(instance()).prefab("loop", [instance()]).document();
    assert_says(&document.content().scene("main").unwrap_err().to_string(), &["prefabs/loop.json", "hold itself"]);
}

fn saved(level: &Level) -> (TempDir, Document) {
    let folder = TempDir::with_prefix("Jeux été 日本語").unwrap();
    level.write(folder.path());
    let mut document = Document::open(folder.path(), Registry::standard()).unwrap();
    document.save(SCENE).unwrap();
    (folder, document)
}

fn read(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join(SCENE)).unwrap()
}

fn move_player(document: &mut Document) {
    document.apply([Edit::Set(Address::object(SCENE, "player"), "position".into(), Some(json!([0.1, 7])))]).unwrap();
}

#[test]
fn saving_is_canonical_keeps_what_is_unknown_and_a_move_changes_one_line() {
    let level = Level::drawn(&["#.", "##"]).player_at(3, 4).player("Jetpack", json!({ "fuel": 3 }));
    let (folder, _) = saved(&level.body(json!({ "gravity": 500, "bounce": 0.5 })));
    let first = read(&folder);
    assert_says(&first, &["Jetpack", "\"fuel\": 3", "\"bounce\": 0.5"]);
    assert!(!first.contains("gravity"), "defaults are left out");

    let mut document = Document::open(folder.path(), Registry::standard()).unwrap();
    assert!(!document.save(SCENE).unwrap());
    move_player(&mut document);
    document.save(SCENE).unwrap();
    let second = read(&folder);
    let changed: Vec<_> = second.lines().zip(first.lines()).filter(|(new, old)| new != old).collect();
    assert!(matches!(changed[..], [(line, _)] if line.contains("[0.1, 7]")), "{changed:?}");
}

#[test]
fn a_newer_format_is_refused_and_never_overwritten() {
    let text = r#"{ "format": 2, "objects": [] }"#;
    let (folder, document) = saved(&Level::empty().file(SCENE, text));
    assert_says(&document.problems()[0].to_string(), &[SCENE, "newer"]);
    assert_eq!(read(&folder), text);
}

#[test]
fn a_file_changed_by_another_program_is_not_overwritten() {
    let (folder, mut document) = saved(&level! { "P" });
    move_player(&mut document);
    fs::write(folder.path().join(SCENE), r#"{ "format": 1 }"#).unwrap();
    assert!(matches!(document.save(SCENE), Err(SaveError::ChangedOnDisk(_))));
    assert_eq!(document.unsaved(), [SCENE]);
}

#[test]
fn a_replay_holds_actions_from_tick_1_and_nothing_after_its_end() {
    let actions = Actions::default();
    let text = r#"{ "format": 1, "inputs": [[2, ["right"]], [1, ["right", "jump"]]] }"#;
    let replay = Replay::parse("run.json", text.as_bytes(), &actions).unwrap();
    let [right, jump] = ["right", "jump"].map(|name| actions.find(name).unwrap());
    assert_eq!([1, 2, 3, 4].map(|tick| replay.input(tick).held.has(right)), [true, true, true, false]);
    assert_eq!([1, 2, 3, 4].map(|tick| replay.input(tick).pressed), [right, <_>::default(), jump, <_>::default()]);

    let error = Replay::parse("run.json", text.replace("jump", "jmup").as_bytes(), &actions).unwrap_err();
    assert_says(&error.to_string(), &["run.json", "inputs[1]", "jmup"]);
}

#[test]
fn every_scene_of_every_sample_project_loads_and_plays_without_a_warning() {
    let folders: Vec<_> =
        fs::read_dir(repository().join("projects")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders.iter().filter(|folder| folder.is_dir() && !folder.join("Cargo.toml").exists()) {
        let document = Document::open(folder, Registry::standard()).unwrap();
        assert_eq!(document.check(), [], "{}", folder.display());
        for scene in document.content().scene_names() {
            let mut game = Game::start_in(document.clone(), scene);
            assert_eq!(game.wait(30).count("died") + game.count("stuck"), 0, "{scene} begins in danger");
            for held in ["right", "right jump", "right dash", "confirm", "left jump", "up", "left", "down jump"] {
                game.hold(held, 60);
            }
            assert_eq!(game.said("[WARNING]") + game.said("[ERROR]"), 0, "{scene}: {:?}", game.log);
        }
    }
}
