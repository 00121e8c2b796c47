//! File names as other systems write them.

use ledge_tests::{Level, object, png};
use serde_json::json;

/// "é" as a keyboard types it, and as macOS may store it.
const FORMS: [&str; 2] = ["\u{e9}", "e\u{301}"];

fn dot() -> Vec<u8> {
    png(1, 1, |_, _| [255; 4])
}

#[test]
fn files_are_found_in_either_unicode_form() {
    for [stored, typed] in [FORMS, [FORMS[1], FORMS[0]]] {
        let script = format!(
            r#"import "scripts/{typed}.rhai" as lib;
            fn start(me) {{ create("prefabs/{typed}.json", vec2(0, 0)); switch_scene("{typed}"); }}"#
        );
        // The folder and the file are in different forms.
        let sprite = json!({ "sprite": format!("{typed}/{typed}.png") });
        let level = Level::empty()
            .file(&format!("{typed}/{stored}.png"), dot())
            .file(&format!("scripts/{stored}.rhai"), "")
            .prefab(stored, [object("pot").with("SpriteRenderer", sprite)])
            .scene(stored, Level::empty())
            .with(object("a").set(json!({ "prefab": format!("prefabs/{typed}.json") })))
            .script("a", &script);
        let document = level.document();
        assert_eq!(document.check(), []);
        assert_eq!(document.content().scene("main").unwrap().objects["a"].components.len(), 2);
        let mut game = level.play();
        game.wait(30);
        assert_eq!(game.world.scene_name(), stored);
    }
}

#[test]
fn check_warns_of_names_that_windows_or_macos_cannot_hold() {
    let paths =
        ["aux.png", "a:b.png", "end./a.png", "Art/a.png", "art/b.png", "\u{e9}.png", "e\u{301}.png", "auxin.png"];
    let level = paths.into_iter().fold(Level::empty(), |level, path| level.file(path, dot()));
    let warned: Vec<_> = level.document().check().into_iter().map(|warning| warning.file).collect();
    assert_eq!(warned, ["a:b.png", "art", "aux.png", "end.", "\u{e9}.png"]);
}
