//! Writing code: the language service, the Code panel that shows it, and the server that offers it to other editors.

mod language;
mod neovim;
mod panel;
mod protocol;

use ledge_tests::{Level, object, png};
use serde_json::json;

const PATH: &str = "scripts/enemy.rhai";
const STEERING: &str =
    "export const REACH = 40;\nconst HIDDEN = 1;\n\n// Walks to a goal.\nfn chase(me, goal) {}\nprivate fn plan() {}\n";

/// A project with a variable, two clips, a tag, a prefab and a module. The object `enemy` runs `source`.
fn project(source: &str) -> Level {
    let clip = json!({ "image": "assets/sheet.png", "size": [16, 16], "count": 1 });
    let animator = json!({ "animations": { "sleep": clip, "snarl": clip }, "default_animation": "sleep" });
    let enemy =
        object("enemy").set(json!({ "tags": ["foe"] })).with("SpriteRenderer", json!({})).with("Animator", animator);
    crate::room()
        .with(enemy)
        .script("enemy", source)
        .project(json!({ "variables": { "score": 0, "lives": 3 } }))
        .prefab("fire_ball", [object("ball")])
        .file("assets/sheet.png", png(16, 16, |_, _| [255; 4]))
        .file("scripts/steering.rhai", STEERING)
}
