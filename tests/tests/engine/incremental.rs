//! A document compiles only what a change affects, and ends as if it had been loaded afresh.

use std::{fs, sync::Arc};

use ledge_engine::{
    Document, Registry,
    project::{Address, DataFile, Edit, FileKind, Files, PROJECT_FILE, PathSet},
};
use ledge_tests::{for_each_seed, large, png};
use serde_json::{Value, json};

fn file(objects: Value) -> Vec<u8> {
    json!({ "format": 1, "objects": objects }).to_string().into_bytes()
}

fn one(kind: &str, mut fields: Value) -> Value {
    fields["type"] = kind.into();
    json!([{ "id": "root", "components": [fields] }])
}

/// Files that depend on each other in every way, each in several versions. All but the first may also be missing.
fn versions() -> Vec<(&'static str, Vec<Vec<u8>>)> {
    let settings = |mut fields: Value| {
        fields["format"] = 1.into();
        fields.to_string().into_bytes()
    };
    let texts = |texts: &[&str]| texts.iter().map(|text| text.as_bytes().to_vec()).collect();
    let sprite = json!({ "sprite": "assets/é.png", "region": [0, 0, 8, 8] });
    let instance = |id: &str, prefab: &str| json!({ "id": id, "prefab": format!("prefabs/{prefab}.json") });
    let wide = json!({ "root": { "SpriteRenderer": { "region": [0, 0, 16, 4] } } });
    vec![
        (
            PROJECT_FILE,
            vec![
                settings(json!({})),
                settings(json!({ "every_scene": ["prefabs/outer.json"], "variables": { "coins": 0 } })),
                settings(json!({ "view": [320, 180], "window": { "icon": "assets/é.png" } })),
            ],
        ),
        ("assets/e\u{301}.png", vec![png(4, 4, |_, _| [9; 4]), png(8, 8, |_, _| [9; 4]), b"no image".to_vec()]),
        ("tilesets/t.json", vec![settings(json!({ "sheets": [{ "image": "assets/é.png", "tile_size": [4, 4] }] }))]),
        ("scripts/module.rhai", texts(&["fn first() { 1 }", "fn first() { \"one\" }", "fn ("])),
        (
            "scripts/a.rhai",
            texts(&[
                "import \"scripts/module.rhai\" as m; fn fields() { #{ hp: m::first() } }",
                "fn fields() { #{ to: scene_field(\"cave\"), count: variable_field(\"coins\") } }",
                "fn start(me) { me.play(\"run\"); switch_scene(\"cave\"); }",
            ]),
        ),
        (
            "prefabs/inner.json",
            vec![
                file(one("SpriteRenderer", sprite.clone())),
                file(one("Script", json!({ "script": "scripts/a.rhai", "fields": { "hp": 2 } }))),
                file(one("Animator", json!({ "animations": { "run": ["assets/é.png"] } }))),
                file(one("SpriteRenderer", json!({ "size": "wrong" }))),
                b"{".to_vec(),
            ],
        ),
        (
            "prefabs/outer.json",
            vec![file(json!([instance("root", "inner")])), file(json!([{ "id": "root", "screen_anchor": "center" }]))],
        ),
        (
            "scenes/main.json",
            vec![
                file(json!([instance("a", "outer"), { "id": "b", "parent": "c" }])),
                file(json!([instance("a", "outer"), { "id": "b", "parent": "c" }, instance("c", "inner")])),
                file(json!([{ "id": "a", "prefab": "prefabs/inner.json", "overrides": wide }])),
                file(one("Tilemap", json!({ "tileset": "tilesets/t.json" }))),
            ],
        ),
        (
            "scenes/cave.json",
            vec![
                file(one("SpriteRenderer", sprite)),
                file(one("Button", json!({ "function": "start" }))),
                file(one("Script", json!({ "script": "scripts/a.rhai" }))),
                vec![],
            ],
        ),
    ]
}

/// All that a document has compiled, as text. Hints are left out, as they go by the files of their time.
fn outcome(document: &Document) -> Vec<String> {
    let content = document.content();
    let without_hint = |text: String| text.split("; did you mean").next().unwrap().to_owned();
    let mut lines: Vec<_> = document.check().iter().map(|problem| without_hint(problem.to_string())).collect();
    for name in content.scene_names().chain(document.paths(FileKind::Prefab)) {
        lines.push(format!("{name}: {:?}", content.scene(name).ok().map(|scene| &scene.objects)));
    }
    let sheet = content.assets.tileset("tilesets/t.json").map(|tileset| tileset.sheets[0].places);
    lines.push(format!("{sheet:?}"));
    lines
}

/// Changes random files in some way, and compares the document with a fresh one after each.
fn change_at_random(change: impl Fn(&mut Document, &str, Option<&[u8]>)) {
    let (versions, registry) = (versions(), Registry::standard());
    for_each_seed(12, |mut random| {
        let folder = tempfile::tempdir().unwrap();
        large::write(&Files::from_iter(versions.iter().map(|(path, all)| (*path, &all[0]))), folder.path());
        let mut document = Document::open(folder.path(), registry.clone()).unwrap();
        for _ in 0..60 {
            let (path, all) = &versions[random.usize(..versions.len())];
            let version = all.get(random.usize(..all.len() + usize::from(*path != PROJECT_FILE)));
            change(&mut document, path, version.map(Vec::as_slice));
            let fresh = Document::load(document.files_to_save(), registry.clone()).unwrap();
            assert_eq!(outcome(&document), outcome(&fresh), "after {path}");
        }
    });
}

#[test]
fn edits_of_files_end_as_a_fresh_load_does() {
    change_at_random(|document, path, bytes| {
        let edit = match FileKind::of(path) {
            Some((kind, _)) => Edit::File(path.into(), bytes.and_then(|bytes| DataFile::parse(path, kind, bytes).ok())),
            None => Edit::Asset(path.into(), bytes.map(Arc::from)),
        };
        // One that would leave an error is refused, and must change nothing.
        _ = document.apply([edit]);
    });
}

#[test]
fn reloading_files_ends_as_a_fresh_load_does() {
    change_at_random(|document, path, bytes| {
        let file = document.folder().unwrap().join(path);
        _ = bytes.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes));
        document.refresh_paths(&PathSet::from_iter([path])).unwrap();
        assert_eq!(document.saved_bytes(path), bytes);
    });
}

/// How many objects of a large project's scenes an edit compiles.
fn objects_compiled_by(edit: Edit) -> usize {
    let mut document = Document::load(large::project(9), Registry::standard()).unwrap();
    let old = document.content().clone();
    document.apply([edit]).unwrap();
    let new = document.content();
    old.scene_names().map(|name| old.scene(name).unwrap().objects.diff(&new.scene(name).unwrap().objects).count()).sum()
}

fn player_script(text: &str) -> Edit {
    Edit::Asset(large::PLAYER_SCRIPT.into(), Some(text.as_bytes().into()))
}

#[test]
fn a_nudge_compiles_one_object() {
    let address = Address::object("scenes/room1.json", "o1");
    assert_eq!(objects_compiled_by(Edit::Set(address, "position".into(), Some(json!([1, 2])))), 1);
}

#[test]
fn a_change_to_a_scripts_code_compiles_no_object() {
    assert_eq!(objects_compiled_by(player_script(&large::script(7))), 0);
}

#[test]
fn a_change_to_a_scripts_fields_compiles_the_objects_that_have_it() {
    assert_eq!(objects_compiled_by(player_script("fn fields() { #{ speed: 1.0 } }")), 9);
}

#[test]
fn a_buttons_warning_follows_the_functions_that_scripts_have() {
    let scene = file(one("Button", json!({ "function": "buy" })));
    let files = Files::from_iter([(PROJECT_FILE, br#"{ "format": 1 }"#.to_vec()), ("scenes/main.json", scene)]);
    let mut document = Document::load(files, Registry::standard()).unwrap();
    for (text, is_missing) in [("fn buy(me) {}", false), ("fn sell(me) {}", true), ("fn (", false), ("", true)] {
        document.apply([Edit::Asset("scripts/shop.rhai".into(), Some(text.as_bytes().into()))]).unwrap();
        let is_warned_of = document.problems().iter().any(|problem| problem.cause.contains("no script has fn buy"));
        assert_eq!(is_warned_of, is_missing, "{text}");
    }
}

#[test]
fn deleting_an_image_compiles_the_objects_that_show_it() {
    assert_eq!(objects_compiled_by(Edit::Asset("assets/set0/i5.png".into(), None)), 9);
}

#[test]
fn loading_a_project_decodes_no_image() {
    let document = Document::load(large::project(3), Registry::standard()).unwrap();
    document.check_without_decoding();
    assert_eq!(document.content().assets.images().filter(|image| image.is_examined()).count(), 0);
}

#[test]
fn reloading_a_folder_takes_in_all_that_moved_with_it() {
    let folder = tempfile::tempdir().unwrap();
    large::write(&large::project(3), folder.path());
    let mut document = Document::open(folder.path(), Registry::standard()).unwrap();
    fs::rename(folder.path().join("assets/set0"), folder.path().join("assets/set")).unwrap();
    assert_eq!(document.refresh_paths(&PathSet::from_iter(["assets/set"])).unwrap().len(), 30);
    assert!(document.asset("assets/set0/i1.png").is_some(), "only the folder that was named is read");
    assert_eq!(document.refresh_paths(&PathSet::from_iter(["assets/set0"])).unwrap().len(), 30);
    assert!(document.asset("assets/set0/i1.png").is_none() && document.asset("assets/set/i1.png").is_some());
}
