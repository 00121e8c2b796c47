//! Extraction, `ledge translate`, the Languages panel and the editor for lines. The translations here are model-made.

use std::{fs, path::Path, process::Command};

use egui::Key;
use ledge_engine::{game::menus, translation::PoFile};
use ledge_tests::{Game, Level, TestEditor, level, object, program};
use ledge_tools::translate::{self, Extracted};
use serde_json::json;
use tempfile::TempDir;

fn scripted(source: &str) -> Level {
    Level::empty().with(object("a")).script("a", source)
}

fn extracted(level: &Level) -> Extracted {
    translate::extract(&level.document()).unwrap()
}

/// The texts of a project that an empty one does not have.
fn own_texts(level: &Level) -> Vec<String> {
    let usual: Vec<_> = extracted(&Level::empty()).entries.into_iter().map(|entry| entry.id).collect();
    extracted(level).entries.into_iter().map(|entry| entry.id).filter(|id| !usual.contains(id)).collect()
}

fn updated(level: &Level, code: &str) -> PoFile {
    let document = level.document();
    translate::updated(&document, code, &translate::extract(&document).unwrap()).unwrap()
}

#[test]
fn texts_are_followed_through_branches_lists_variables_and_helpers() {
    let script = r#"
        const LINES = #{ hello: "Hello", id: "not this" };
        fn show(me, words) { me.text = words; }
        fn start(me) {
            // tr("A comment")
            log_info("A log line");
            tr(if this.is_day { "Day" } else { ["Dusk", "Night"][this.hour] });
            tr(LINES.hello);
            for item in [#{ name: "Sword", icon: "sword.png" }] { tr(item.name); }
            let list = [];
            list.push("Pushed");
            list.map(|it| tr(it));
            show(me, "Shown");
            me.set("Text", "text", `Set`);
            me.set("Text", "font", "no.ttf");
            tr("{score}");
        }"#;
    assert_eq!(own_texts(&scripted(script)), ["Shown", "Day", "Dusk", "Night", "Hello", "Sword", "Pushed", "Set"]);
}

#[test]
fn texts_are_followed_through_a_sum_of_lists() {
    let script = r#"fn start(me) { let usual = ["Buy", "Sell"]; for it in usual + ["Leave"] { tr(it); } }"#;
    assert_eq!(own_texts(&scripted(script)), ["Buy", "Sell", "Leave"]);
}

#[test]
fn a_scripts_own_function_named_tr_marks_nothing() {
    assert_eq!(own_texts(&scripted(r#"fn tr(name) { name } fn start(me) { tr("Mine"); }"#)), [""; 0]);
}

#[test]
fn a_field_that_a_script_shows_is_extracted_from_each_object() {
    let overrides = json!({ "sign": { "Script": { "fields": { "words": "Keep out", "tag": "other" } } } });
    let level = Level::empty()
        .file(
            "scripts/sign.rhai",
            r#"fn fields() { #{ words: "Blank", tag: "plain" } } fn start(me) { me.text = this.words; }"#,
        )
        .prefab("sign", [object("sign").running("sign")])
        .with(ledge_tests::ObjectBuilder(json!({ "id": "a", "prefab": "prefabs/sign.json", "overrides": overrides })));
    assert_eq!(own_texts(&level), ["Blank", "Keep out"]);
}

#[test]
fn the_column_of_a_table_that_a_script_shows_is_extracted() {
    let level = scripted(r#"fn start(me) { for row in load_data("data/items.csv") { tr(row.name); } }"#);
    assert_eq!(
        own_texts(&level.file("data/items.csv", "id,name\nbomb,Big bomb\nbow,Short bow")),
        ["Big bomb", "Short bow"]
    );
}

#[test]
fn components_texts_are_found_by_their_mark() {
    let menu = json!({ "title": "Shop", "items": [{ "label": "Buy", "scene": "main" }] });
    let level = Level::empty().with(object("a").with("Text", json!({ "text": "Score {score}" })).with("Menu", menu));
    assert_eq!(own_texts(&level), ["Score {score}", "Shop", "Buy"]);
}

#[test]
fn a_text_that_is_put_together_gets_a_warning() {
    let warnings =
        extracted(&scripted("fn start(me) {\n me.text = `You have ${me.x} coins`;\n me.text = `${me.x}`; }")).warnings;
    assert_eq!(warnings.iter().map(|warning| warning.place.as_str()).collect::<Vec<_>>(), ["line 2"]);
}

#[test]
fn nothing_is_extracted_while_a_script_is_broken() {
    let error = translate::extract(&scripted("fn start(me) {").document()).unwrap_err();
    assert!(error.to_string().starts_with("scripts/a.rhai: line 1"), "{error}");
}

#[test]
fn every_word_of_the_built_in_menus_is_extracted() {
    let pause = ["slots", "controls", "full_screen", "music_volume", "language"].map(|it| json!({ "action": it }));
    let room = level! { "P." "##" }.project(json!({ "menus": { "pause": pause } }));
    let mut file = updated(&room, "fr");
    for entry in &mut file.entries {
        entry.translations = vec![format!("~{}", entry.id)];
    }
    let mut game = room.file("locales/fr.po", file.to_string()).play();
    game.world.use_language("fr").unwrap();
    game.hold("pause", 1).wait(1);
    let check = |game: &Game| {
        let labels: Vec<_> = menus::buttons(&game.world).into_iter().map(|button| button.label).collect();
        assert!(labels.len() > 2 && labels.iter().all(|label| label.starts_with('~')), "{labels:?}");
    };
    check(&game);
    check(game.clone().click("~Controls").wait(1));
    check(game.click("~Choose a game").wait(1));
}

const OLD: &str = r#"
# Formal.
#: scripts/a.rhai:1
msgid "Stay"
msgstr "Restez"

#: scripts/a.rhai:1
msgid "The bridge is brokn."
msgstr "Le pont est cassé."

#: scripts/a.rhai:1
msgid "Never translated"
msgstr ""

msgid "By hand"
msgstr "À la main"

#~ msgid "Back again"
#~ msgstr "De retour"
"#;

fn after_an_update() -> String {
    let level = scripted(r#"fn start(me) { tr("Stay"); tr("The bridge is broken."); tr("Back again"); }"#);
    updated(&level.file("locales/fr.po", OLD), "fr").to_string()
}

#[test]
fn an_update_keeps_the_translators_work() {
    let text = after_an_update();
    for kept in [
        "# Formal.\n#: scripts/a.rhai:1\nmsgid \"Stay\"\nmsgstr \"Restez\"",
        "\nmsgid \"By hand\"\nmsgstr \"À la main\"",
        "\nmsgid \"Back again\"\nmsgstr \"De retour\"",
        "#~ msgid \"The bridge is brokn.\"\n#~ msgstr \"Le pont est cassé.\"",
    ] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
    assert!(!text.contains("Never translated"));
}

#[test]
fn an_update_keeps_an_obsolete_translation_of_a_text_that_is_also_there_untranslated() {
    let twice = "msgid \"Stay\"\nmsgstr \"\"\n\n#~ msgid \"Stay\"\n#~ msgstr \"Restez\"\n";
    let level = scripted(r#"fn start(me) { tr("Stay"); }"#).file("locales/fr.po", twice);
    assert!(updated(&level, "fr").to_string().contains("\nmsgid \"Stay\"\nmsgstr \"Restez\""));
}

#[test]
fn a_reworded_text_is_offered_its_old_translation_to_check() {
    let offer =
        "#, fuzzy\n#| msgid \"The bridge is brokn.\"\nmsgid \"The bridge is broken.\"\nmsgstr \"Le pont est cassé.\"";
    assert!(after_an_update().contains(offer));
}

#[test]
fn players_get_no_comments_and_no_cut_lines() {
    let bare = translate::for_players("fr", &PoFile::parse("fr.po", OLD.as_bytes()).unwrap()).to_string();
    assert!(bare.contains("Restez") && !bare.contains('#') && !bare.contains("De retour"), "{bare}");
}

fn translate_in(project: &Path, arguments: &[&str]) -> (bool, String) {
    let output = program("ledge").arg("translate").arg(project).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn on_disk(level: &Level) -> TempDir {
    let folder = TempDir::new().unwrap();
    level.write(folder.path());
    folder
}

#[test]
fn the_command_writes_a_file_that_gettext_accepts() {
    let project =
        on_disk(&scripted(r#"fn start(me) { tr_n("a \"coin\"", "{n} coins", 2); tr_in("door", "Two\nlines\n"); }"#));
    assert!(translate_in(project.path(), &["--language", "ar-eg"]).0);
    let path = project.path().join("locales/ar_EG.po");
    assert!(fs::read_to_string(&path).unwrap().contains("msgstr[5] \"\""));
    let checked = Command::new("msgfmt").args(["--check", "--output-file", "-"]).arg(path).output();
    let checked = checked.expect("gettext is installed");
    assert_eq!((checked.status.success(), String::from_utf8_lossy(&checked.stderr).as_ref()), (true, ""));
}

#[test]
fn a_second_run_of_the_command_changes_no_byte() {
    let project = on_disk(&scripted(r#"fn start(me) { tr("Stay"); }"#).file("locales/fr.po", OLD));
    let run = || (translate_in(project.path(), &[]), fs::read(project.path().join("locales/fr.po")).unwrap());
    let first = run();
    assert!(first.0.1.starts_with("locales/fr.po: 2 of "), "{}", first.0.1);
    assert_eq!(run(), first);
}

#[test]
fn the_command_leaves_a_file_that_it_cannot_read() {
    let broken = "msgid \"Stay\"\nmsgstr \"Restez\n";
    let project = on_disk(&Level::empty().file("locales/fr.po", broken));
    let (is_done, said) = translate_in(project.path(), &[]);
    assert!(!is_done && said.contains("locales/fr.po: line 2"), "{said}");
    assert_eq!(fs::read_to_string(project.path().join("locales/fr.po")).unwrap(), broken);
}

#[test]
fn the_command_gives_the_code_for_a_languages_name() {
    let (is_done, said) = translate_in(on_disk(&Level::empty()).path(), &["--language", "French"]);
    assert!(!is_done && said.contains("did you mean \"fr\"?"), "{said}");
}

/// An editor whose Languages panel has just added French.
fn with_french() -> TestEditor {
    let texts = ["Hello", "Goodbye"].map(|text| object(text).with("Text", json!({ "text": text })));
    let mut editor = TestEditor::open(&Level::empty().with_all(texts));
    editor.click("Languages panel").click("Add a language").frames(2).enter("french").frames(2);
    editor
}

#[test]
fn the_panel_translates_one_text_after_another() {
    let mut editor = with_french();
    editor.click("Translate Goodbye").frames(2).enter("Au revoir").frames(2).enter("Bonjour").frames(2);
    let world = editor.session().world();
    assert_eq!([world.translate("Goodbye"), world.translate("Hello")], ["Au revoir", "Bonjour"]);
}

#[test]
fn a_typed_code_adds_that_language_and_not_one_with_those_letters_in_its_name() {
    let mut editor = TestEditor::open(&Level::empty());
    editor.click("Languages panel").click("Add a language").frames(2).enter("es").frames(2);
    assert_eq!(editor.session().world().language(), "es");
}

#[test]
fn a_translation_can_be_undone() {
    let mut editor = with_french();
    editor.click("Translate Hello").frames(2).enter("Bonjour").click_world(0.0, 0.0).ctrl(Key::Z).frames(2);
    let world = editor.session().world();
    assert_eq!([world.language(), world.translate("Hello")], ["fr", "Hello"]);
}

#[test]
fn the_panel_switches_the_running_game() {
    let mut editor = with_french();
    assert_eq!(editor.click_world(0.0, 0.0).press(Key::F5).frames(5).session().world().language(), "fr");
    let session = editor.click("English (en)").frames(5).session();
    assert!(session.play.is_some() && session.world().language() == "en");
}

#[test]
fn a_conversation_is_written_in_the_inspector() {
    let mut editor = TestEditor::open(&Level::empty().with(object("a").with("Dialogue", json!({}))));
    editor.session().select("a");
    editor
        .frames(2)
        .click("Add a line")
        .frames(2)
        .click("Add a line")
        .frames(2)
        .click("Add a choice to line 2")
        .frames(2);
    for (field, text) in [("Text of line 1", "Hello"), ("Text of line 2", "Well?"), ("Text of choice 1", "Yes")] {
        editor.focus(field).send(egui::Event::Text(text.into()));
    }
    editor.frames(2).click("Move up line 2").frames(2);
    let lines = json!([{ "text": "Well?", "choices": [{ "text": "Yes" }] }, { "text": "Hello" }]);
    assert_eq!(editor.value("a.Dialogue", "lines"), lines);
}

#[test]
fn a_conversations_lines_are_extracted_with_their_speaker() {
    let lines = json!([{ "text": "Well?", "choices": [{ "text": "Yes", "reply": "Good" }] }]);
    let level = scripted(r#"fn start(me) { ask("Owl", "Which way?", ["West", if this.is_open { "East" }]); }"#);
    let level = level.with(object("b").with("Dialogue", json!({ "speaker": "Elder", "lines": lines })));
    assert_eq!(own_texts(&level), ["Owl", "Which way?", "West", "East", "Elder", "Well?", "Yes", "Good"]);
    assert_eq!(extracted(&level).entries[1].notes, ["Said by Owl"]);
}

#[test]
fn buttons_in_the_scene_follow_the_language_at_once() {
    let level = Level::empty().with(object("a").with("Button", json!({ "text": "Stay" }))).file("locales/fr.po", OLD);
    let mut editor = TestEditor::open(&level);
    editor.session().show_in_language("fr").unwrap();
    assert_eq!(ledge_engine::game::interface::buttons(editor.session().world())[0].label, "Restez");
}

#[test]
fn a_text_is_extracted_in_each_context_that_it_can_have() {
    let found = extracted(&scripted(r#"fn start(me) { tr_in(if me.x > 0 { "door" } else { "shop" }, "Ajar"); }"#));
    let contexts = found.entries.iter().filter(|entry| entry.id == "Ajar").map(|entry| entry.context.as_deref());
    assert_eq!(contexts.collect::<Vec<_>>(), [Some("door"), Some("shop")]);
}

#[test]
fn a_context_that_cannot_be_known_gets_a_warning() {
    let found = extracted(&scripted(r#"fn start(me) { tr_in(me.name, "Ajar"); }"#));
    assert!(found.warnings.iter().any(|warning| warning.cause.contains("context is not written")));
}

#[test]
fn a_plural_that_becomes_a_singular_keeps_its_forms_until_it_is_one_again() {
    let plural = "msgid \"Coin\"\nmsgid_plural \"Coins\"\nmsgstr[0] \"Sou\"\nmsgstr[1] \"Sous\"\n";
    let update = |call: &str, old: &str| {
        updated(&scripted(&format!("fn start(me) {{ {call}; }}")).file("locales/fr.po", old), "fr").to_string()
    };
    let singular = update(r#"tr("Coin")"#, &update(r#"tr("Coin")"#, plural));
    assert!(singular.contains("#~ msgctxt \"(former plural)\"") && singular.contains("#~ msgstr[1] \"Sous\""));
    let again = update(r#"tr_n("Coin", "Coins", 2)"#, &singular);
    assert!(again.contains(plural) && !again.contains("#~"), "{again}");
}
