//! What goes into an export, and what stops one.

use std::{fs, path::Path};

use ledge_engine::{
    Content, Document, ENGINE_MARK, Registry, World,
    content::Catalog,
    project::{Files, pack},
};
use ledge_tests::{Level, object, png, tone};
use ledge_tools::export::{Exported, Target, export};
use serde_json::json;
use tempfile::TempDir;

use super::corridor;

/// The least that passes for a runtime with every standard component but one. It begins with `header`.
pub fn small_runtime(header: &[u8], without: &str) -> Vec<u8> {
    let label = format!("<ledge-runtime {}>notices</ledge-runtime>{ENGINE_MARK}", env!("CARGO_PKG_VERSION"));
    let registry = Registry::standard();
    let known = registry.component_types().iter().filter(|kind| kind.name != without);
    header
        .iter()
        .copied()
        .chain(label.bytes())
        .chain(known.flat_map(|kind| ledge_engine::content::component_mark(kind.name)))
        .collect()
}

/// A project in `game`, and a runtime beside it.
struct Bench(TempDir);

impl Bench {
    fn new(level: &Level, runtime: &[u8]) -> Self {
        let home = TempDir::new().unwrap();
        level.write(&home.path().join("game"));
        fs::write(home.path().join("runtime"), runtime).unwrap();
        Self(home)
    }

    fn export(&self, out: &str) -> Result<Exported, String> {
        let at = |name| self.0.path().join(name);
        let document = Document::open(&at("game"), Registry::standard()).unwrap();
        export(&document, Target::Desktop, &at(out), Some(&at("runtime"))).map_err(|error| format!("{error:#}"))
    }
}

fn refusal(level: &Level) -> String {
    let bench = Bench::new(level, &small_runtime(b"", ""));
    let cause = bench.export("out").unwrap_err();
    assert!(!bench.0.path().join("out").exists());
    cause
}

pub fn packed_in(program: &Path) -> Files {
    let bytes = fs::read(program).unwrap();
    pack::read(&bytes[pack::find(&bytes).unwrap()..]).unwrap()
}

fn dot() -> Vec<u8> {
    png(1, 1, |_, _| [255; 4])
}

fn showing(sprite: &str) -> Level {
    corridor().with(object("sign").with("SpriteRenderer", json!({ "sprite": sprite })))
}

#[test]
fn players_get_the_game_and_what_it_names_and_nothing_else() {
    let level =
        ["assets/spare.png", "art/été.png", "art/sketch.png", "steps/grass1.png", "notes/map.png", ".old/a.png"]
            .into_iter()
            .fold(showing("art/été.png"), |level, path| level.file(path, dot()))
            .script("sign", "fn step(n) { `steps/grass${n}.png` } // see \"notes/\"\nconst FOLDERS = [`hats`];\nfn hat(n) { FOLDERS[n] + \"/red.png\" }")
            .file("hats/red.png", dot())
            .file("notes/idea.rhai", "not even a script")
            .file("replays/run.json", r#"{ "format": 1, "inputs": [] }"#)
            .file("assets/.secret.png", dot());
    let made = Bench::new(&level, &small_runtime(b"", ""));
    let exported = made.export("out").unwrap();

    let files = packed_in(&exported.path);
    let wanted = ".built-in.ttf .game art/été.png assets/spare.png hats/red.png scenes/main.json scripts/sign.rhai steps/grass1.png";
    assert_eq!(files.iter().map(|(path, _)| path).collect::<Vec<_>>().join(" "), wanted);
    assert_eq!(exported.left_out, ["art/sketch.png", "notes/idea.rhai", "notes/map.png"]);
    assert_eq!(exported.warnings, []);
}

#[test]
fn a_fault_that_a_player_would_meet_stops_the_export_and_is_named() {
    let cut_short = &dot()[..45];
    for (level, wanted) in [
        (showing("assets/gone.png"), "there is no image \"assets/gone.png\""),
        (showing("assets/Hero.png").file("assets/hero.png", dot()), "assets/hero.png"),
        (showing("../private.png"), "leaves the project"),
        (showing("assets/a.png").file("assets/a.png", cut_short), "assets/a.png: cannot be"),
        (corridor().file("assets/a.wav", &tone(&[(440.0, 1.0)])[..5000]), "assets/a.wav: cannot be played"),
        (corridor().with(object("bug").with("Patrl", json!({}))), "did you mean \"Patrol\""),
        (corridor().script("player", "fn start(me) {\n let = 1; }"), "scripts/player.rhai: line 2"),
        (corridor().file("scenes/later.json", "{"), "scenes/later.json"),
        (corridor().project(json!({ "start_scene": "mian" })), "there is no scene \"mian\""),
        (corridor().project(json!({ "window": { "icon": "assets/icon.png" } })), "window.icon"),
    ] {
        let cause = refusal(&level);
        assert!(cause.contains(wanted), "{wanted:?} is not in: {cause}");
    }
}

#[test]
fn a_path_in_a_script_that_names_no_file_is_a_warning_with_its_line() {
    let level = corridor().file("assets/hero.png", dot()).script("player", "\nfn face() { \"assets/Hero.png\" }");
    let warnings = Bench::new(&level, &small_runtime(b"", "")).export("out").unwrap().warnings;
    assert_eq!((warnings.len(), &*warnings[0].place), (1, "line 2"));
    assert!(warnings[0].cause.contains("assets/hero.png"));
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_outside_the_project_is_not_followed() {
    let bench = Bench::new(&corridor().file("assets/a.png", dot()), &small_runtime(b"", ""));
    let at = |name| bench.0.path().join(name);
    std::os::unix::fs::symlink(at("game/assets/a.png"), at("game/assets/same.png")).unwrap();
    bench.export("out").unwrap();
    fs::write(at("private.png"), dot()).unwrap();
    std::os::unix::fs::symlink(at("private.png"), at("game/assets/b.png")).unwrap();
    assert!(bench.export("out").unwrap_err().contains("assets/b.png: is a link to"));
}

#[test]
fn a_runtime_that_lacks_a_component_is_refused_whoever_uses_it() {
    let runtime = small_runtime(b"", "Patrol");
    Bench::new(&corridor(), &runtime).export("out").unwrap();
    for (level, place) in [
        (corridor().with(object("bug").with("Patrol", json!({}))), "scenes/main.json: object \"bug\""),
        (corridor().prefab("bug", [object("bug").with("Patrol", json!({}))]), "prefabs/bug.json"),
        (corridor().script("player", "fn start(me) { me.has(\"Patrol\"); }"), "scripts/player.rhai: line 1"),
    ] {
        let cause = Bench::new(&level, &runtime).export("out").unwrap_err();
        assert!(cause.contains(place) && cause.contains("has no component \"Patrol\""), "{cause}");
    }
}

#[test]
fn a_runtime_may_know_a_component_that_the_editor_does_not() {
    let level = corridor().with(object("top").with("Spinner", json!({})));
    assert!(refusal(&level).contains("has no component \"Spinner\""));
    Bench::new(&level, &small_runtime(&ledge_engine::content::component_mark("Spinner"), "")).export("out").unwrap();
    Bench::new(&level, &small_runtime(&ledge_engine::content::component_mark("Spinner2"), ""))
        .export("out")
        .unwrap_err();
}

#[test]
fn what_is_no_runtime_of_this_version_and_target_is_refused() {
    let cause = |runtime: &[u8]| Bench::new(&corridor(), runtime).export("out").unwrap_err();
    assert!(cause(b"").contains("is not a runtime of Ledge"));
    assert!(cause(b"<ledge-runtime 0.0.1></ledge-runtime>").contains("is not a runtime of Ledge"));
    assert!(
        cause(&small_runtime(b"\0asm", "")).contains("is a runtime for the web, not for Windows or Linux or macOS")
    );
    let stale = format!("<ledge-runtime {}></ledge-runtime><ledge-engine 0>", env!("CARGO_PKG_VERSION"));
    assert!(cause(stale.as_bytes()).contains("built from another engine"));
}

#[test]
fn a_game_does_not_tell_the_home_folder_that_its_runtime_was_built_in() {
    let home = std::env::home_dir().unwrap();
    let source = home.join(".cargo").join("lib.rs").display().to_string();
    let bench = Bench::new(&corridor(), &small_runtime(source.as_bytes(), ""));
    let game = fs::read(bench.export("out").unwrap().path).unwrap();
    let hidden = source.replace(home.to_str().unwrap(), &"_".repeat(home.as_os_str().len()));
    assert!(game.starts_with(hidden.as_bytes()));
}

#[test]
fn an_export_replaces_only_an_earlier_one_and_gives_the_same_bytes() {
    let bench = Bench::new(&corridor(), &small_runtime(b"", ""));
    let read = |name| fs::read(bench.0.path().join(name)).unwrap();
    for taken in ["runtime", "game", "game/project.json"] {
        assert!(bench.export(taken).unwrap_err().contains("is in the way"));
    }
    bench.export("out").unwrap();
    let first = read("out");
    fs::write(bench.0.path().join("runtime"), &first).unwrap();
    bench.export("out").unwrap();
    assert_eq!(read("out"), first, "an exported game serves as a runtime, less its old pack");
}

#[test]
fn a_pack_that_is_cut_or_changed_anywhere_never_gives_other_files() {
    let listed =
        |files: &Files| files.iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect::<Vec<_>>();
    let (whole, wanted) = (pack::write(&corridor().files()), listed(&corridor().files()));
    for at in 0..whole.len() {
        assert!(pack::read(&whole[..at]).is_err());
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        assert!(pack::read(&changed).ok().is_none_or(|files| listed(&files) == wanted));
    }
    let signed = [&whole[..], b"a certificate"].concat();
    assert_eq!(listed(&pack::read(&signed).unwrap()), wanted);
}

#[test]
fn any_name_gives_a_file_name_that_stays_in_its_folder() {
    let file_name = |name| corridor().project(json!({ "name": name })).document().content().project.file_name();
    assert_eq!(["Jeu d'été", "../a/b", "C:\\x", " "].map(file_name), ["Jeu d'été", "___a_b", "C__x", "Game"]);
    assert_eq!(["Aux", "com1", "Conga"].map(file_name), ["Aux_", "com1_", "Conga"]);
}

#[test]
fn two_new_projects_of_one_name_keep_their_saves_apart() {
    let [first, second] = [(); 2].map(|()| {
        let home = TempDir::new().unwrap();
        ledge_tools::templates::Template::Empty.create(&home.path().join("My game")).unwrap();
        Document::open(&home.path().join("My game"), Registry::standard()).unwrap().content().project.store_name()
    });
    assert!(first.starts_with("My game-") && first != second, "{first} {second}");
}

/// The files outside the game's own folders that an export leaves out, with this in a script's function.
fn left_out_with(code: &str) -> Vec<String> {
    let level = corridor().file("concept/a.png", dot()).script("player", &format!("fn act(me, n) {{ {code} }}"));
    Bench::new(&level, &small_runtime(b"", "")).export("out").unwrap().left_out
}

#[test]
fn a_word_that_is_not_used_as_a_path_brings_no_folder_into_an_export() {
    for code in [
        r#"me.add_tag("concept"); me.text = `${n}/10`;"#,
        r#"if n == "concept" { print("concept/"); }"#,
        r#"switch n { "concept" => `${n}/10` }"#,
        r#"this.state = "concept";"#,
    ] {
        assert_eq!(left_out_with(code), ["concept/a.png"], "{code}");
    }
}

#[test]
fn a_path_that_a_script_builds_from_parts_is_exported() {
    for code in [
        r#"me.set("SpriteRenderer", "sprite", "concept" + '/' + n);"#,
        r#"let folder = "concept"; `${folder}/${n}.png`"#,
        r#"pick(["concept"]) + "/a.png""#,
        r#"play_sound(`concept/${n}`);"#,
    ] {
        assert_eq!(left_out_with(code), [""; 0], "{code}");
    }
}

/// What an export holds of a script that imports another, and the `this.answer` that its game begins with.
fn exported_script(more: &str) -> (Vec<u8>, serde_json::Value) {
    let source =
        format!("import \"scripts/sums.rhai\" as sums; fn start(me) {{ this.answer = sums::twice(21); }} {more}");
    let level = corridor().with(object("it")).script("it", &source).file("scripts/sums.rhai", "fn twice(x) { x * 2 }");
    let bench = Bench::new(&level, &small_runtime(b"", ""));
    let files = packed_in(&bench.export("out").unwrap().path);
    let bytes = files.iter().find(|(path, _)| *path == "scripts/it.rhai").unwrap().1.to_vec();
    let pack = pack::Pack::open(pack::write(&files)).unwrap();
    let content = match Content::is_prepared_in(&pack) {
        true => Content::from_pack(&pack, Registry::standard()).unwrap().into(),
        false => Document::load(files, Registry::standard()).unwrap().content().clone(),
    };
    let world = World::start(content, "main").unwrap();
    (bytes, world.live_state(world.find_id("it").unwrap(), "Script").unwrap()["this"]["answer"].clone())
}

#[test]
fn an_export_runs_its_scripts_from_their_compiled_form() {
    let (bytes, answer) = exported_script("// a secret");
    assert!(!String::from_utf8_lossy(&bytes).contains("a secret"));
    assert_eq!(answer, 42);
}

#[test]
fn a_script_that_calls_an_unknown_function_is_exported_as_text() {
    let (bytes, answer) = exported_script("fn never_called() { from_the_games_own_rust() }");
    assert!(bytes.starts_with(b"import"));
    assert_eq!(answer, 42);
}

fn reading(table: &str) -> Level {
    let source = "fn start(me) { load_data(\"data/items.csv\"); }";
    corridor().with(object("shop")).script("shop", source).file("data/items.csv", table)
}

#[test]
fn players_get_the_data_that_scripts_name_and_the_files_that_it_names() {
    let level = reading("name,icon\nbomb,art/bomb.png").file("art/bomb.png", dot()).file("data/budget.csv", "a,a");
    let exported = Bench::new(&level, &small_runtime(b"", "")).export("out").unwrap();
    assert_eq!(exported.left_out, ["data/budget.csv"]);
}

#[test]
fn players_get_what_a_translation_a_maps_key_or_the_games_rust_names() {
    let catalogue = "msgid \"Go\"\nmsgstr \"Allez [icon=art/\"\n\"a.png]\"\n";
    let source = "fn start(me) { load_data(\"data/a.json\"); }";
    for level in [
        corridor().file("locales/fr.po", catalogue),
        corridor().script("player", source).file("data/a.json", r#"{ "art/a.png": 1 }"#),
        corridor().file("Cargo.toml", "").file("src/lib.rs", "// Not \"art/b.png\".\nconst A: &str = \"art/a.png\";"),
    ] {
        let level = level.file("art/a.png", dot()).file("art/b.png", dot());
        assert_eq!(Bench::new(&level, &small_runtime(b"", "")).export("out").unwrap().left_out, ["art/b.png"]);
    }
}

#[test]
fn a_damaged_data_file_stops_an_export() {
    assert!(refusal(&reading("name,name")).contains("two columns"));
}

#[test]
fn players_do_not_get_a_misnamed_catalogue() {
    let level = corridor().file("locales/fr.po", "").file("locales/fr copy.po", "# A private note");
    let bench = Bench::new(&level, &small_runtime(b"", ""));
    let files = packed_in(&bench.export("out").unwrap().path);
    let catalogues: Vec<_> = files.iter().map(|(path, _)| path).filter(|path| path.starts_with("locales/")).collect();
    assert_eq!(catalogues, ["locales/fr.po"]);
}
