//! Where files are used, and which are not.

use egui::Key;
use ledge_engine::{Document, Registry};
use ledge_tests::{Level, TestEditor, object, repository, tone};
use ledge_tools::{
    editing::files,
    session::Session,
    time::suite,
    usage::{
        Usage,
        Verdict::{self, PerhapsUsed, Unused, Used},
    },
};
use serde_json::json;

use super::{garden, images, picture};

const ROCK: &str = "assets/rock.png";

fn verdict(level: &Level, path: &str) -> Verdict {
    Usage::of(&Document::load(level.files(), Registry::standard()).unwrap()).verdict(path)
}

fn with_code(code: &str) -> Level {
    garden().file("scripts/a.rhai", format!("fn update(me, dt) {{ {code} }}"))
}

#[test]
fn only_what_nothing_names_is_listed_as_unused() {
    let mut editor = TestEditor::open(&garden().file("data/loot.csv", "icon\nassets/pine.png\n"));
    editor.click("Unused").wait_for(ROCK);
    assert!(!["assets/oak.png", "assets/pine.png", "scenes/main.json"].iter().any(|path| editor.shows(path)));
}

#[test]
fn all_that_is_unused_is_deleted_at_once() {
    let mut editor = TestEditor::open(&garden());
    editor.click("Unused").wait_for(ROCK).click(ROCK).ctrl(Key::A).press(Key::Delete).wait_for("There are none.");
    assert_eq!(images(&mut editor), ["assets/oak.png"]);
}

#[test]
fn a_click_on_a_use_goes_to_its_object() {
    let lamp = object("lamp").with("SpriteRenderer", json!({ "sprite": "assets/oak.png" }));
    let mut editor = TestEditor::open(&garden().prefab("lamp", [lamp]));
    editor.context("assets/oak.png", "Where is this used?").choose("prefabs/lamp.json: lamp, SpriteRenderer.sprite");
    assert_eq!((editor.session().scene_file(), editor.selection()), ("prefabs/lamp.json".into(), vec!["lamp".into()]));
    editor.choose("scenes/main.json: tree, SpriteRenderer.sprite");
    assert_eq!((editor.session().scene_file(), editor.selection()), ("scenes/main.json".into(), vec!["tree".into()]));
}

#[test]
fn a_click_on_a_use_in_a_script_opens_it() {
    let mut editor = TestEditor::open(&with_code("\n\nlet look = \"assets/rock.png\";"));
    editor.context(ROCK, "Where is this used?").choose("scripts/a.rhai: line 3");
    assert!(editor.shows("Code panel"));
}

#[test]
fn a_path_counts_wherever_it_is_written() {
    let instance = json!({ "id": "a", "prefab": "prefabs/p.json", "overrides": { "p": { "Script": { "fields": { "x": ROCK } } } } });
    let places = [
        ("scenes/cave.json", json!({ "format": 1, "objects": [instance] }).to_string()),
        ("scenes/broken.json", format!("{{ \"objects\": [{{ \"sprite\": \"{ROCK}\" ")),
        ("tilesets/t.json", json!({ "format": 1, "sheets": [{ "image": ROCK }] }).to_string()),
        ("project.json", json!({ "format": 1, "variables": { "sign": format!("Press [icon={ROCK}]!") } }).to_string()),
        ("data/a.json", r#"{ "assets\/rock.png": 1 }"#.into()),
        ("data/a.tsv", format!("icon\tcost\r\n{ROCK}\t3\r\n")),
        ("locales/fr.po", "msgid \"Rock\"\nmsgstr \"Un roc [icon=assets/\"\n\"rock.png]\"\n".into()),
        ("scripts/broken.rhai", format!("fn start(me {{ \"{ROCK}\"")),
        ("scripts/other_case.rhai", "const LOOK = \"Assets/Rock.PNG\";".into()),
        ("replays/a.json", json!({ "format": 1, "variables": { "look": ROCK } }).to_string()),
    ];
    assert_eq!(verdict(&garden(), ROCK), Unused);
    for (path, text) in places {
        assert_eq!(verdict(&garden().file(path, text), ROCK), Used, "{path}");
    }
}

#[test]
fn a_path_that_a_script_can_build_is_never_unused() {
    for code in [
        r#"let path = "assets/" + me.name + ".png";"#,
        r#"let path = `assets/ro${this.kind}.png`;"#,
        r#"let folder = "assets"; let path = `${folder}/${me.name}.png`;"#,
        r#"let path = me.get("SpriteRenderer", "sprite"); path.replace("oak", this.kind);"#,
        r#"let path = "assets/oak.png"; let other = path[0..7] + this.kind + ".png";"#,
        r#"let path = me.get("SpriteRenderer", "sprite"); path.pop(7); path += this.file;"#,
    ] {
        assert_eq!(verdict(&with_code(code), ROCK), PerhapsUsed, "{code}");
    }
}

#[test]
fn a_path_that_begins_in_a_field_or_a_table_is_never_unused() {
    let script = object("a").with("Script", json!({ "fields": { "prefix": "assets/r" } }));
    assert_eq!(verdict(&garden().with(script), ROCK), PerhapsUsed);
    assert_eq!(verdict(&garden().file("data/a.csv", "id,folder\n1,assets/\n"), ROCK), PerhapsUsed);
}

#[test]
fn a_module_may_cut_the_paths_that_its_importer_uses() {
    let level =
        garden().file("scripts/names.rhai", "fn other(path) { path.sub_string(0, 7) + \"rock\" + \".png\" }").file(
            "scripts/a.rhai",
            "import \"scripts/names.rhai\" as names; fn start(me) { names::other(\"assets/oak.png\"); }",
        );
    assert_eq!(verdict(&level, ROCK), PerhapsUsed);
}

#[test]
fn a_script_that_builds_some_paths_leaves_the_others_unused() {
    let level = with_code(r#"play_sound(`assets/steps/${this.ground}.wav`); let words = this.line.split(" ");"#)
        .file("assets/steps/grass.wav", tone(&[(440.0, 0.01)]));
    assert_eq!([verdict(&level, "assets/steps/grass.wav"), verdict(&level, ROCK)], [PerhapsUsed, Unused]);
}

#[test]
fn a_script_that_cannot_be_read_may_name_anything() {
    assert_eq!(verdict(&garden().file("scripts/old.rhai", b"// caf\xe9"), ROCK), PerhapsUsed);
}

#[test]
fn a_games_own_rust_can_name_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let level = garden().file("Cargo.toml", "").file("src/lib.rs", format!("const ROCK: &str = \"{ROCK}\";"));
    level.write(folder.path());
    assert_eq!(Usage::of(&Document::open(folder.path(), Registry::standard()).unwrap()).verdict(ROCK), Used);
}

#[test]
fn a_file_whose_path_ends_in_a_used_one_is_unused() {
    assert_eq!(verdict(&garden().file("old/assets/oak.png", picture(5)), "old/assets/oak.png"), Unused);
}

#[test]
fn the_samples_pass_their_checks_and_tests_without_their_unused_files() {
    let samples = std::fs::read_dir(repository().join("projects")).unwrap().map(|entry| entry.unwrap().path());
    for folder in samples.filter(|folder| !folder.join("Cargo.toml").exists() && folder.is_dir()) {
        let mut session = Session::new(Document::open(&folder, Registry::standard()).unwrap());
        let (usage, paths) = (Usage::of(session.document()), session.document().all_paths());
        let unused: Vec<_> = paths.into_iter().filter(|path| usage.verdict(path) == Unused).map(String::from).collect();
        files::delete_files(&mut session, &unused);
        assert_eq!(session.document().check(), [], "{unused:?}");
        assert!(unused.is_empty() || suite::run(session.document()).iter().all(|test| test.passed()), "{unused:?}");
    }
}
