//! The project in which the manual's examples are tried: the starter kit, and whatever else they name.

use std::{fs, sync::LazyLock};

use ledge_engine::project::Files;
use ledge_tests::{Level, level, object, repository, solid, trigger};
use ledge_tools::templates::Template;
use serde_json::json;

use super::all_examples;

/// The path of the script on the object that examples call `me`.
pub const SCRIPT: &str = "scripts/example.rhai";

static STAGE: LazyLock<Level> = LazyLock::new(|| {
    let room = level! {
        "P..........."
        "############"
    };
    let mut level = with_objects(room).scene("cave", level! { "P" "#" }).scene("level-1", level! { "P" "#" });
    level = with_files(level).project(json!({
        "variables": { "score": 0, "coins": 20, "helps": false, "has_sword": false, "keys": 0, "name": "Ash",
                       "stock": [{ "name": "Bomb", "price": 5 }] },
        "actions": { "attack": ["X"] },
        "effects": [{ "effect": "vignette" }],
    }));
    // An example that begins with a path is a file which others can use.
    for example in all_examples().iter().filter(|example| example.page != "docs/cookbook.md") {
        if let Some(path) = example.code.strip_prefix("// ").and_then(|code| code.lines().next())
            && path.starts_with("scripts/")
        {
            level = level.file(path, &example.code);
        }
    }
    level
});

pub fn stage() -> Level {
    STAGE.clone()
}

fn with_objects(room: Level) -> Level {
    let subject = solid("subject", [40, 2, 12, 14])
        .with("Rigidbody2D", json!({}))
        .with("Patrol", json!({ "speed": 0 }))
        .with("SpriteRenderer", json!({ "material": "shaders/dissolve.wgsl" }))
        .with("Text", json!({ "text": "Hello" }))
        .running("example");
    room.change("map", |map| map.set(json!({ "name": "Level" })))
        .with(subject)
        .with(object("Map").set(json!({ "parent": "subject" })))
        .with(object("Panel"))
        .with(object("far-ruby"))
        .with(trigger("exit-door", [150, 0, 8, 16]).set(json!({ "name": "Door" })))
        .script("exit-door", "fn open(me, damage) { }")
}

fn with_files(mut level: Level) -> Level {
    let folder = tempfile::tempdir().unwrap();
    let template = folder.path().join("game");
    Template::Platformer.create(&template).unwrap();
    for (path, bytes) in Files::read(&template).unwrap().iter() {
        if path != "project.json" && !path.starts_with("scenes/") {
            level = level.file(path, bytes);
        }
    }
    let stand_ins = [
        ("assets/japanese.ttf", template.join("assets/pixel.ttf")),
        ("assets/arabic.ttf", template.join("assets/pixel.ttf")),
        ("assets/icon.png", template.join("assets/crate.png")),
        ("assets/frame.png", template.join("assets/crate.png")),
        ("assets/hero.aseprite", repository().join("tests/tests/files/idle.aseprite")),
    ];
    for (path, source) in stand_ins {
        level = level.file(path, fs::read(source).unwrap());
    }
    let items = all_examples().into_iter().find(|example| example.language == "csv").unwrap();
    level.file("data/items.csv", items.code).file(SCRIPT, "").prefab("fireball", [object("fireball")])
}
