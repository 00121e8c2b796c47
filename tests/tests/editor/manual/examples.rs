//! Every block of code in the manual is tried, in the way that suits its language.

use ledge_engine::{Document, Registry, input::Replay};
use ledge_tests::{Game, Level, ObjectBuilder, Photographer, object, program};
use serde_json::{Value, json};

use super::{
    Example, all_examples, assert_none, commands, read,
    stage::{SCRIPT, stage},
};

type Outcome = Result<(), String>;

/// How an example is tried.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Script,
    /// A script that `engine/cookbook.rs` plays.
    Recipe,
    Rust,
    Json,
    Table,
    Shader,
    Catalogue,
    Commands,
    /// The lines that start `ledge lsp` in a text editor. `code/neovim.rs` also runs those for Neovim.
    EditorSetUp,
    /// What a command prints, or a diagram: nothing that a reader would copy.
    Output,
}

fn kind(example: &Example) -> Option<Kind> {
    Some(match (example.language.as_str(), example.page.as_str()) {
        ("rust", "docs/rust.md") => Kind::Rust,
        ("rust", "docs/cookbook.md") => Kind::Recipe,
        ("rust", _) => Kind::Script,
        ("lua" | "toml" | "js", "docs/writing-code.md") => Kind::EditorSetUp,
        ("json", _) => Kind::Json,
        ("csv", "docs/files.md") => Kind::Table,
        ("wgsl", _) => Kind::Shader,
        ("po", _) => Kind::Catalogue,
        ("sh" | "yaml", _) => Kind::Commands,
        ("text", _) => Kind::Output,
        _ => return None,
    })
}

#[track_caller]
fn try_all(wanted: Kind, mut try_one: impl FnMut(&str) -> Outcome) {
    let examples: Vec<_> = all_examples().into_iter().filter(|example| kind(example) == Some(wanted)).collect();
    assert!(!examples.is_empty());
    assert_none(examples.iter().filter_map(|example| Some(format!("{example}: {}", try_one(&example.code).err()?))));
}

fn require(is_so: bool, fault: &str) -> Outcome {
    if is_so { Ok(()) } else { Err(fault.into()) }
}

/// The project, if `ledge check` would find nothing in it.
fn checked(level: &Level) -> Result<Document, String> {
    let document = Document::load(level.files(), Registry::standard()).map_err(|it| it.to_string())?;
    match document.check().first() {
        Some(problem) => Err(problem.to_string()),
        None => Ok(document),
    }
}

/// Plays for some seconds, going on through any conversation, and requires an empty log.
fn play(level: &Level) -> Result<Game, String> {
    let mut game = Game::start(checked(level)?);
    let presses = if game.world.content().actions.find("attack").is_some() { "confirm attack" } else { "confirm" };
    for _ in 0..60 {
        game.hold(presses, 1).wait(2);
    }
    require(game.log.is_empty(), &game.log.join("; "))?;
    Ok(game)
}

fn draw(game: &Game) -> Outcome {
    let mut camera = Photographer::default();
    camera.players_view(&game.world);
    camera.renderer.take_problems().first().map_or(Ok(()), |problem| Err(problem.cause.clone()))
}

#[test]
fn every_example_is_of_a_kind_that_is_tried() {
    let untried = all_examples().into_iter().filter(|example| kind(example).is_none());
    assert_none(untried.map(|example| format!("{example}: no test tries {:?} here", example.language)));
}

/// The functions of a script, each as its name and its parameters.
fn functions(script: &str) -> Vec<(&str, &str)> {
    script.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once(')')?.0.split_once('(')).collect()
}

/// A script for another object, which calls one of the example's functions and sends the message that one waits for.
fn caller(function: &str, parameters: &str) -> String {
    let arguments = parameters.split(", ").skip(1).map(|parameter| match parameter {
        "other" | "target" => ", player()",
        "item" => ", game.stock[0]",
        "index" => ", 0",
        "goal" => ", vec2(100, 8)",
        _ => ", 1",
    });
    let call = format!("find(\"subject\").invoke(\"{function}\"{});", arguments.collect::<String>());
    format!("fn start(me) {{ {call} }} fn update(me, dt) {{ broadcast(\"hit\", 1); }}")
}

fn run_script(code: &str) -> Outcome {
    let script = if functions(code).is_empty() { format!("fn start(me) {{\n{code}}}") } else { code.into() };
    let level = stage().file(SCRIPT, &script).with(object("caller"));
    for (function, parameters) in functions(&script) {
        let caller = match function {
            // The engine calls these.
            "fields" | "start" | "update" | "draw" => "fn update(me, dt) { broadcast(\"hit\", 1); }".into(),
            _ => caller(function, parameters),
        };
        let game = play(&level.clone().script("caller", &caller))?;
        if function == "draw" {
            draw(&game)?;
        }
    }
    Ok(())
}

#[test]
fn every_function_of_every_script_runs_without_a_warning() {
    try_all(Kind::Script, run_script);
}

#[test]
fn a_script_that_fails_only_when_it_is_run_is_caught() {
    let fault = run_script("fn on_talk(me, other) { say(\"\", \"Hello\"); let none = []; print(none[3]); }\n");
    assert!(fault.as_ref().is_err_and(|fault| fault.contains("example.rhai")), "{fault:?}");
}

#[test]
fn every_recipe_has_a_test_that_plays_it() {
    let tests = read("tests/tests/engine/cookbook.rs");
    try_all(Kind::Recipe, |code| {
        let name = code.strip_prefix("// scripts/").and_then(|rest| rest.split_once(".rhai"));
        require(name.is_some_and(|(name, _)| tests.contains(&format!(".running(\"{name}\")"))), "nothing plays it")
    });
}

#[test]
fn all_rust_is_quoted_from_code_that_is_compiled() {
    let compiled = [
        read("tests/tests/engine/own_rust/manual.rs"),
        read("projects/rust-components/src/bin/magnets-editor.rs"),
        read("projects/rust-components/src/bin/magnets-runtime.rs"),
    ];
    try_all(Kind::Rust, |code| require(compiled.iter().any(|file| file.contains(code.trim())), "no file has it"));
}

/// Loads an example as whichever file or part of a file it is. It may be a few fields, or a few items of a list.
fn load_json(code: &str) -> Outcome {
    let list = if code.starts_with('"') { format!("[{{{code}}}]") } else { format!("[{code}]") };
    let items: Vec<Value> = serde_json::from_str(&list).map_err(|error| error.to_string())?;
    let first = &items[0];
    let has = |field: &str| first.get(field).is_some();
    if has("type") {
        play(&stage().with(object("shown").set(json!({ "components": items })))).map(drop)
    } else if has("id") {
        play(&stage().with_all(items.iter().cloned().map(ObjectBuilder))).map(drop)
    } else if has("inputs") {
        let actions = stage().document().content().actions.clone();
        let replay = Replay::parse("replay.json", code.as_bytes(), &actions).map_err(|it| it.to_string())?;
        require(replay.warnings.is_empty(), &format!("{:?}", replay.warnings))
    } else if has("tick") {
        compare_with_trace(first)
    } else if has("contributes") {
        require(first["contributes"]["languages"][0]["extensions"] == json!([".rhai"]), "it is not for scripts")
    } else if has("objects") {
        play(&stage().file("scenes/main.json", code)).map(drop)
    } else {
        let mut file = first.clone();
        file["format"] = 1.into();
        let places = [
            stage().project(first.clone()),
            stage().settings(first.clone()),
            stage().file("tilesets/shown.json", file.to_string()),
        ];
        let faults: Vec<_> = places.iter().map_while(|level| play(level).err()).collect();
        require(faults.len() < places.len(), &format!("it fits no project, scene or tileset: {faults:?}"))
    }
}

/// Requires that a real trace has the fields of the one that is shown.
fn compare_with_trace(shown: &Value) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let hero = json!({ "id": "hero", "prefab": "prefabs/player.json" });
    stage().with(ObjectBuilder(hero).set(json!({ "components": [] })).running("example")).write(folder.path());
    let output = program("ledge-runtime").arg(folder.path()).args(["--headless", "--ticks", "1"]).output().unwrap();
    let real: Value = serde_json::from_slice(&output.stdout).map_err(|error| error.to_string())?;
    for part in ["", "/objects/hero"] {
        for field in shown.pointer(part).and_then(Value::as_object).ok_or("it has no hero")?.keys() {
            require(real.pointer(&format!("{part}/{field}")).is_some(), &format!("a trace has no {field}"))?;
        }
    }
    Ok(())
}

#[test]
fn all_json_loads_without_a_warning() {
    try_all(Kind::Json, load_json);
}

#[test]
fn json_with_a_misspelt_field_is_caught() {
    assert!(load_json(r#""efects": []"#).is_err() && load_json(r#"{ "type": "Light", "radiu": 3 }"#).is_err());
}

#[test]
fn the_table_is_read_with_an_item_for_each_row() {
    try_all(Kind::Table, |code| {
        let script = "fn start(me) { game.score = load_data(\"data/items.csv\").len(); }";
        let game = play(&stage().file("data/items.csv", code).file(SCRIPT, script))?;
        require(game.variable("score") == code.lines().count() - 1, "rows are missing")
    });
}

#[test]
fn every_shader_draws() {
    try_all(Kind::Shader, |code| {
        let sprite = json!({ "size": [8, 8], "material": "shaders/shown.wgsl" });
        draw(&play(&stage().file("shaders/shown.wgsl", code).with(object("shown").with("SpriteRenderer", sprite)))?)
    });
}

#[test]
fn every_catalogue_translates() {
    try_all(Kind::Catalogue, |code| {
        let quoted = |key: &str| code.lines().rev().find_map(|line| line.strip_prefix(key)?.split('"').nth(1));
        let mut game = play(&stage().file("locales/fr.po", code))?;
        game.world.set_language("fr").map_err(|error| error.to_string())?;
        require(quoted("msgid ").map(|text| game.world.translate(text)) == quoted("msgstr "), "it is not used")
    });
}

#[test]
fn every_command_runs_or_is_understood() {
    let shell = commands::Shell::new();
    try_all(Kind::Commands, |code| code.replace("\\\n", " ").lines().try_for_each(|line| shell.try_line(line)));
}

#[test]
fn every_text_editor_is_told_to_start_the_language_server() {
    commands::Shell::new().try_line("ledge lsp").unwrap();
    try_all(Kind::EditorSetUp, |code| require(code.contains("\"ledge\"") && code.contains("\"lsp\""), "it does not"));
}
