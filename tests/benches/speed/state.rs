//! Copying a world, and reading and writing a scene.

use ledge_engine::{Document, Registry, World, project::scene_path};
use ledge_tests::{
    Game, Level,
    crowd::{COLUMNS, ROWS, character, map},
    object, repository, solid,
};
use serde_json::{Value, json};

use crate::{
    crowd,
    table::{row, time_each},
};

pub fn clones() {
    let sweep = crowd::time_bare_sweep(1000).0;
    let sample = |name: &str, scene: &str| {
        let document = Document::open(&repository().join("projects").join(name), Registry::standard());
        let mut game = Game::start(document.expect("the sample loads"));
        game.world = World::start(game.world.content().clone(), scene).expect("the level starts");
        game
    };
    let hundred = |map: Level| map.with_all((1..100).map(character)).play();
    for (name, mut game) in [
        ("first-steps", sample("first-steps", "main")),
        ("Tindertail's first level", sample("tindertail", "1-bumble-brook")),
        ("characters on a small map", hundred(map(COLUMNS, ROWS))),
        ("characters on a 4096×1024 map", hundred(map(4096, 1024))),
    ] {
        let world = &game.hold("right", 10).world;
        let work = format!("A clone of the world of {name} ({} objects)", world.objects().len());
        row(&work, time_each(10_000, || world.clone()), "the bare sweep's tick of 1,000", sweep);
        // What a clone shares is copied when it is first changed, so this is what a search or a snapshot pays.
        let clone_and_step = || world.clone().step(world.input());
        let mut stepped = world.clone();
        let step = || stepped.step(world.input());
        row("The same, with its first tick", time_each(10_000, clone_and_step), "a tick", time_each(100, step));
    }
}

pub const PREFAB: &str = "prefabs/post.json";

/// Instances of a prefab of two objects.
pub fn instances(count: i32) -> Level {
    let lamp = object("lamp").set(json!({ "parent": "post" })).with("SpriteRenderer", json!({ "size": [8, 8] }));
    let instance =
        |at: i32| object(&format!("i{at:06}")).at(at % 400 * 50, at / 400 * 50).set(json!({ "prefab": PREFAB }));
    Level::empty().prefab("post", [solid("post", [0, 0, 4, 32]), lamp]).with_all((0..count).map(instance))
}

fn starting(level: Level) -> f64 {
    let files = level.files();
    time_each(1, || {
        let document = Document::load(files.clone(), Registry::standard()).expect("the project loads");
        World::start(document.content().clone(), "main").expect("the scene starts")
    })
}

pub fn files() {
    let prop = |at: i32| {
        let sprite = json!({ "size": [16, 16], "color": "#c83232" });
        solid(&format!("p{at:06}"), [at % 400 * 50, at / 400 * 50, 16, 16]).with("SpriteRenderer", sprite)
    };
    let (files, path) = (Level::empty().with_all((0..100_000).map(prop)).files(), scene_path("main"));
    let load = || Document::load(files.clone(), Registry::standard()).expect("the project loads");
    let (_, bytes) = files.iter().find(|(found, _)| *found == path).expect("it has the scene");
    let parse = || serde_json::from_slice::<Value>(bytes).expect("the scene is JSON");
    let start = || World::start(load().content().clone(), "main");
    row("Loading and starting 100,000 objects", time_each(1, start), "serde_json's parse", time_each(1, parse));

    let (document, value) = (load(), parse());
    let save = time_each(1, || document.file(&path).map(|file| file.to_text(&*document.content().registry)));
    row("Saving them, to memory", save, "serde_json's write", time_each(1, || serde_json::to_string_pretty(&value)));

    let [few, many] = [1000, 10_000].map(|count| starting(instances(count)));
    row("Loading and starting 10,000 instances of a prefab", many, "a tenth as many", few);
}
