//! What follows a file, a scene or an object to its new name.

use egui::Key;
use ledge_engine::project::Address;
use ledge_tests::{Level, TestEditor, object, png, trigger};
use ledge_tools::{
    editing::{files, prefabs, renaming},
    session::Session,
    time::suite,
};
use serde_json::{Value, json};

use crate::room;

fn open(level: &Level) -> Session {
    Session::new(level.document())
}

fn dot() -> Vec<u8> {
    png(1, 1, |_, _| [255; 4])
}

fn text(session: &Session, path: &str) -> String {
    String::from_utf8(session.document().asset(path).unwrap().to_vec()).unwrap()
}

fn script_fields(session: &Session, scene: &str, id: &str) -> Value {
    session.value(&Address::component(&format!("scenes/{scene}.json"), id, "Script"), "fields")
}

/// A level with a second scene, and a `door` that has a script and these fields.
fn with_door(script: &str, fields: Value) -> Level {
    let door = object("door").running("door").with("Script", json!({ "fields": fields }));
    room().with(door).file("scripts/door.rhai", script).scene("cave", room()).file("assets/a.png", dot())
}

/// What a script has become after the scene `cave` is renamed `grotto`.
fn after_scene_rename(script: &str) -> (String, Session) {
    let mut session = open(&with_door(script, json!({})));
    renaming::move_file(&mut session, "scenes/cave.json", "scenes/grotto.json").unwrap();
    (text(&session, "scripts/door.rhai"), session)
}

/// The level with `hero` in every scene.
fn with_shared_hero(level: Level) -> Level {
    level.prefab("hero", [object("body")]).project(json!({ "every_scene": ["prefabs/hero.json"] }))
}

#[test]
fn a_scripts_fields_follow_by_what_they_hold_and_not_by_their_names() {
    let script = r#"fn fields() { #{ next: scene_field(""), name: image_field(""), word: "", plain: "" } }
        fn leave(me) { switch_scene(this.plain); }"#;
    let fields = json!({ "next": "cave", "name": "assets/a.png", "word": "cave", "plain": "cave" });
    let mut session = open(&with_door(script, fields));
    renaming::move_file(&mut session, "scenes/cave.json", "scenes/grotto.json").unwrap();
    renaming::move_file(&mut session, "assets/a.png", "assets/b.png").unwrap();
    let expected = json!({ "next": "grotto", "name": "assets/b.png", "word": "cave", "plain": "grotto" });
    assert_eq!(script_fields(&session, "main", "door"), expected);
}

#[test]
fn an_instances_override_of_a_scripts_field_follows() {
    let overrides = json!({ "gate": { "Script": { "fields": { "next": "cave" } } } });
    let level = with_door(r#"fn fields() { #{ next: scene_field("") } }"#, json!({}))
        .prefab("gate", [object("gate").running("door")])
        .with(object("east").set(json!({ "prefab": "prefabs/gate.json", "overrides": overrides })));
    let mut session = open(&level);
    renaming::move_file(&mut session, "scenes/cave.json", "scenes/grotto.json").unwrap();
    assert_eq!(script_fields(&session, "main", "east"), json!({ "next": "grotto" }));
}

#[test]
fn a_scenes_name_is_rewritten_wherever_a_script_uses_it_as_one() {
    let script = r##"const NEXT = "cave";
        fn fields() { #{ to: scene_field("cave") } }
        fn leave(me) {
            print(`é ${ #{ a: 1 }.a } "`); switch_scene("cave", "door"); new_game(`cave`); switch_scene(#"cave"#);
            if scene_name() == "cave" || "cave" != scene_name() { switch_scene(global::NEXT); }
            switch scene_name() { "cave" => 1, _ => 2 }
            me.set("SceneExit", "scene", "cave");
        }"##;
    let (rewritten, session) = after_scene_rename(script);
    assert_eq!(rewritten, script.replace("cave", "grotto"));
    assert_eq!(session.document().check(), []);
}

#[test]
fn a_word_that_only_equals_a_scenes_name_stays() {
    let script = "// switch_scene(\"cave\")\nfn leave(me) { me.add_tag(\"cave\"); print(\"cave\"); find(\"cave\"); }";
    let (rewritten, session) = after_scene_rename(script);
    assert_eq!((rewritten.as_str(), session.messages.notice), (script, None));
}

#[test]
fn a_string_that_may_be_the_scenes_name_is_pointed_out_with_its_line() {
    for script in [
        "\nconst ALL = [\"cave\"];",
        "\nfn leave(n) { switch_scene(`ca${n}`) }",
        "\nfn leave() { new_game(\"\\x63ave\") }",
    ] {
        let (rewritten, session) = after_scene_rename(script);
        assert_eq!(rewritten, script);
        assert!(session.messages.notice.unwrap().text.starts_with("scripts/door.rhai: line 2: "), "{script}");
    }
}

#[test]
fn a_rewritten_script_keeps_its_line_ends_and_byte_order_mark() {
    for line_end in ["\r\n", "\r"] {
        let script = format!("\u{feff}// été{line_end}fn leave() {{ switch_scene(\"cave\") }}{line_end}");
        assert_eq!(after_scene_rename(&script).0, script.replace("cave", "grotto"));
    }
}

#[test]
fn a_script_that_does_not_compile_is_rewritten_too() {
    let script = "fn leave() { switch_scene(\"cave\"); let = `open ${ 1 } ";
    assert_eq!(after_scene_rename(script).0, script.replace("cave", "grotto"));
}

#[test]
fn paths_and_imports_in_scripts_follow() {
    let script = r#"import "scripts/lib.rhai" as lib; const FACES = ["assets/a.png"];"#;
    let mut session = open(&with_door(script, json!({})).file("scripts/lib.rhai", "fn f() {}"));
    renaming::move_file(&mut session, "scripts/lib.rhai", "scripts/tools.rhai").unwrap();
    renaming::move_file(&mut session, "assets/a.png", "assets/b.png").unwrap();
    assert_eq!(text(&session, "scripts/door.rhai"), script.replace("lib.rhai", "tools.rhai").replace("a.png", "b.png"));
    assert_eq!(session.document().check(), []);
}

#[test]
fn one_undo_takes_a_whole_rename_back() {
    let level = with_door("fn leave() { switch_scene(\"cave\") }", json!({}))
        .file("replays/a.json", r#"{ "format": 1, "scene": "cave", "inputs": [] }"#);
    let mut session = open(&level);
    renaming::move_file(&mut session, "scenes/cave.json", "scenes/grotto.json").unwrap();
    assert!(["scripts/door.rhai", "replays/a.json"].iter().all(|path| session.unsaved().contains(&(*path).into())));
    session.undo();
    assert_eq!(session.unsaved(), [""; 0]);
}

#[test]
fn a_test_still_passes_after_the_scenes_that_it_names_are_renamed() {
    let exit = |scene| trigger("exit", [40, 0, 8, 16]).with("SceneExit", json!({ "scene": scene }));
    let expect = json!({ "touches": ["exit", "cave:exit"], "scenes": ["cave", "main"] });
    let test = json!({ "format": 1, "scene": "main", "expect": expect, "inputs": [[120, ["right"]]] });
    let level = room().with(exit("cave")).scene("cave", room().with(exit("main")));
    let mut session = open(&level.file("replays/a.json", test.to_string()));
    renaming::move_file(&mut session, "scenes/cave.json", "scenes/grotto.json").unwrap();
    renaming::move_file(&mut session, "scenes/main.json", "scenes/meadow.json").unwrap();
    let tests = suite::run(session.document());
    assert!(tests[0].passed(), "{}", tests[0].outcome);
}

#[test]
fn links_of_every_kind_follow_a_prefab_that_every_scene_has() {
    let script = r#"fn fields() { #{ chase: object_field() } } fn leave() { find_id("hero"); find("hero"); }"#;
    let test = r#"{ "format": 1, "variables": { "hero.active": false }, "inputs": [] }"#;
    let level = with_door(script, json!({ "chase": { "object": "hero" } })).file("replays/a.json", test);
    let mut session = open(&with_shared_hero(level));
    renaming::move_file(&mut session, "prefabs/hero.json", "prefabs/fox.json").unwrap();
    assert_eq!(script_fields(&session, "main", "door"), json!({ "chase": { "object": "fox" } }));
    assert_eq!(text(&session, "scripts/door.rhai"), script.replace("hero", "fox"));
    assert!(text(&session, "replays/a.json").contains("fox.active"));
}

#[test]
fn a_scenes_own_version_of_a_shared_object_still_replaces_it_after_a_rename() {
    let mut session = open(&with_shared_hero(Level::empty().with(object("hero").at(5, 5))));
    renaming::move_file(&mut session, "prefabs/hero.json", "prefabs/fox.json").unwrap();
    let objects = &session.world().scene().objects;
    assert_eq!((objects.len(), objects["fox"].position.x), (1, 5.0));
}

#[test]
fn a_prefabs_link_to_its_own_part_does_not_follow_a_shared_object_of_that_id() {
    let statue = [object("hero"), object("hat").set(json!({ "parent": "hero" }))];
    let mut session = open(&with_shared_hero(room().prefab("statue", statue)));
    renaming::move_file(&mut session, "prefabs/hero.json", "prefabs/fox.json").unwrap();
    assert!(!session.unsaved().contains(&"prefabs/statue.json".into()));
}

#[test]
fn a_shared_prefab_cannot_take_the_id_of_a_scenes_object() {
    let refusal =
        renaming::move_file(&mut open(&with_shared_hero(room())), "prefabs/hero.json", "prefabs/map.json").unwrap_err();
    assert!(refusal.to_string().contains("scenes/main.json has the id \"map\""), "{refusal}");
}

#[test]
fn relink_in_problems_rewrites_a_script_and_says_so() {
    let script = r#"fn leave(me) { create("prefabs/gone.json", me.position); }"#;
    let mut editor = TestEditor::open(&with_door(script, json!({})).prefab("puff", [object("puff")]));
    editor.click("Problems panel").wait_until("the problem", |editor| editor.shows("there is no prefab"));
    editor.click("Relink").choose("prefabs/puff.json");
    assert!(editor.shows("Relinked prefabs/gone.json to prefabs/puff.json in scripts/door.rhai"));
    assert_eq!(editor.ctrl(Key::S).on_disk("scripts/door.rhai"), script.replace("gone", "puff"));
}

/// A hut with a child `step`, which exits in both scenes lead to.
fn hut() -> Session {
    let exit = |id| trigger(id, [90, 0, 8, 8]).with("SceneExit", json!({ "scene": "main", "spawn": "step" }));
    let other = trigger("other", [0, 0, 8, 8]).with("SceneExit", json!({ "scene": "cave", "spawn": "step" }));
    let parts = [object("step"), exit("hatch")].map(|part| part.set(json!({ "parent": "hut" })));
    let cave = room().with_all([exit("exit"), other, object("step")]);
    let mut session = open(&room().with(object("hut")).with_all(parts).scene("cave", cave));
    session.select("hut");
    prefabs::make_prefab(&mut session, "hut").unwrap();
    session
}

#[test]
fn exits_lead_to_an_object_that_has_become_part_of_a_prefab() {
    let session = hut();
    let spawn = |file, id| session.value(&Address::component(file, id, "SceneExit"), "spawn");
    assert_eq!(spawn("scenes/cave.json", "exit"), "hut/step");
    assert_eq!(spawn("scenes/main.json", "hut/hatch"), "hut/step");
    assert_eq!(spawn("scenes/cave.json", "other"), "step");
    assert_eq!(session.document().check(), []);
}

#[test]
fn an_object_that_becomes_part_of_a_prefab_keeps_the_name_that_scripts_find_it_by() {
    assert_eq!(&*hut().world().scene().objects["hut/step"].name, "step");
}

#[test]
fn links_follow_a_child_that_is_applied_to_its_prefab() {
    let level = Level::empty().prefab("hut", [object("hut")]).with_all([
        object("home").set(json!({ "prefab": "prefabs/hut.json" })),
        object("step").set(json!({ "parent": "home" })),
        object("eye").with("Camera", json!({ "target": "step" })),
    ]);
    let mut session = open(&level);
    prefabs::apply_overrides(&mut session, "home");
    assert_eq!(session.value(&session.component_address("eye", "Camera"), "target"), "home/step");
    assert_eq!(session.document().check(), []);
}

#[test]
fn a_name_that_another_system_cannot_hold_is_refused() {
    let mut session = open(&room().file("assets/café.png", dot()).file("assets/a.png", dot()));
    for path in
        ["assets/aux.png", "assets/Com1.x.png", "end./a.png", "a?.png", "Assets/b.png", "assets/cafe\u{301}.png"]
    {
        assert!(renaming::move_file(&mut session, "assets/a.png", path).is_err(), "{path}");
    }
    assert!(
        files::add_scene(&mut session, "NUL", false).is_err() && files::add_scene(&mut session, "null", false).is_ok()
    );
}

#[test]
fn what_a_players_save_names_is_recorded_with_its_new_name() {
    let parts = [object("hut"), object("coin").set(json!({ "parent": "hut" }))];
    let mut session = open(&with_shared_hero(room().with_all(parts)));
    renaming::rename_scene(&mut session, "meadow").unwrap();
    renaming::move_file(&mut session, "prefabs/hero.json", "prefabs/fox.json").unwrap();
    session.select("hut");
    prefabs::make_prefab(&mut session, "hut").unwrap();
    let expected = json!([
        { "kind": "scene", "from": "main", "to": "meadow" },
        { "kind": "object", "from": "hero", "to": "fox" },
        { "kind": "object", "from": "coin", "to": "hut/coin" },
    ]);
    assert_eq!(json!(session.content().project.renamed), expected);
}

#[test]
fn a_renamed_scene_keeps_its_tab_and_opens_no_other() {
    let mut session = open(&room().scene("cave", room()));
    renaming::rename_scene(&mut session, "meadow").unwrap();
    assert_eq!(session.tabs, ["meadow"]);
}

#[test]
fn icons_in_texts_scripts_and_data_files_follow() {
    let words = object("words").with("Text", json!({ "text": "3 [icon=assets/a.png]", "markup": true }));
    let level = with_door(r#"fn start(me) { me.text = "[wave][icon=assets/a.png]!"; }"#, json!({}));
    let mut session = open(&level.with(words).file("data/lines.json", r#"["[icon=assets/a.png]"]"#));
    renaming::move_file(&mut session, "assets/a.png", "assets/b.png").unwrap();
    let in_scene = session.value(&Address::component("scenes/main.json", "words", "Text"), "text");
    assert_eq!(in_scene, "3 [icon=assets/b.png]");
    assert!(text(&session, "scripts/door.rhai").contains("[wave][icon=assets/b.png]!"));
    assert_eq!(text(&session, "data/lines.json"), r#"["[icon=assets/b.png]"]"#);
}
