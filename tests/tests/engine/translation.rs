//! Catalogues, plurals, and the language of a game. The translations here are model-made.

use ledge_engine::{
    Input,
    game::{
        language::players_language,
        menus,
        saves::{self, Options},
        setup::Setup,
        text::fill_in,
    },
    input::Replay,
    translation::{KNOWN_LANGUAGES, PluralForms, PoFile, best_match},
};
use ledge_tests::{Game, Level, level, object};
use serde_json::json;

/// As Poedit saves one.
const FRENCH: &str = r#"# Checked once.
msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"X-Generator: Poedit 3.4\n"

# Keep it short.
#. Said by Owl
#: scripts/a.rhai:2
msgid "Which way?"
msgstr "Par où ?"

msgid ""
"Two\n"
"lines"
msgstr ""
"Deux\n"
"\"lignes\""

msgid "Score {score}"
msgstr "{score} points"

#, fuzzy
#| msgid "Lift"
msgid "Left"
msgstr "Ascenseur"

msgctxt "door"
msgid "Open"
msgstr "Ouverte"

msgid "Open"
msgstr "Ouvrir"

msgid "a coin"
msgid_plural "{n} coins"
msgstr[0] "{n} pièce"
msgstr[1] "{n} pièces"

#, fuzzy
#~| msgid "Went"
#~ msgid "Gone"
#~ msgstr "Parti"
"#;

fn bilingual() -> Level {
    Level::empty().project(json!({ "variables": { "score": 7 } })).file("locales/fr.po", FRENCH)
}

/// What an expression gives in a language.
fn value(language: &str, expression: &str) -> serde_json::Value {
    let script = format!("fn start(me) {{ set_language({language:?}); this.value = {expression}; }}");
    let game = bilingual().with(object("a")).script("a", &script).play();
    assert_eq!(game.log, [""; 0]);
    game.this("a")["value"].clone()
}

fn problems(catalogue: impl AsRef<[u8]>) -> Vec<String> {
    Level::empty().file("locales/fr.po", catalogue).document().check().iter().map(ToString::to_string).collect()
}

#[test]
fn only_finished_translations_are_used() {
    let texts = r#"[tr("Which way?"), tr("Two\nlines"), tr("Left"), tr("Gone"), tr("Unknown"), tr("")]"#;
    assert_eq!(value("fr", texts), json!(["Par où ?", "Deux\n\"lignes\"", "Left", "Gone", "Unknown", ""]));
}

#[test]
fn a_context_tells_two_uses_of_a_text_apart() {
    assert_eq!(
        value("fr", r#"[tr("Open"), tr_in("door", "Open"), tr_in("shop", "Open")]"#),
        json!(["Ouvrir", "Ouverte", "Open"])
    );
}

#[test]
fn a_plural_follows_the_rule_of_its_language() {
    let coins = r#"[0, 1, 2.0].map(|n| tr_n("a coin", "{n} coins", n))"#;
    assert_eq!(value("fr", coins), json!(["0 pièce", "1 pièce", "2 pièces"]));
    assert_eq!(value("en", coins), json!(["0 coins", "a coin", "2 coins"]));
}

#[test]
fn a_text_that_is_also_a_plural_gets_the_form_for_one() {
    let forms: String = (0..6).map(|form| format!("msgstr[{form}] \"form {form}\"\n")).collect();
    let mut game =
        Level::empty().file("locales/ar.po", format!("msgid \"Coin\"\nmsgid_plural \"Coins\"\n{forms}")).play();
    game.world.use_language("ar").unwrap();
    assert_eq!(game.world.translate("Coin"), "form 1");
}

#[test]
fn a_value_in_a_text_is_not_searched_for_placeholders() {
    assert_eq!(value("en", r#"tr("{a} {b} {c}", #{ a: "{b}", b: 2 })"#), "{\u{10}b} 2 {c}");
}

#[test]
fn a_text_is_translated_before_its_variables_are_filled_in() {
    let mut game = bilingual().play();
    game.world.use_language("fr").unwrap();
    assert_eq!(fill_in(&game.world, "Score {score}"), "7 points");
}

#[test]
fn every_built_in_plural_rule_can_be_read() {
    let forms = |code: &str, numbers: &[u64]| -> Vec<usize> {
        let rule = KNOWN_LANGUAGES.iter().find(|known| known.code == code).unwrap().plural_forms;
        numbers.iter().map(|n| PluralForms::parse(rule).unwrap().form_for(*n)).collect()
    };
    for known in KNOWN_LANGUAGES {
        assert!(PluralForms::parse(known.plural_forms).is_ok(), "{}", known.code);
    }
    assert_eq!(forms("ar", &[0, 1, 2, 3, 11, 100, 103]), [0, 1, 2, 3, 4, 5, 3]);
    assert_eq!(forms("ru", &[1, 2, 5, 11, 12, 21, 22]), [0, 1, 2, 2, 2, 0, 1]);
}

#[test]
fn a_catalogue_is_written_back_as_it_was_read() {
    assert_eq!(PoFile::parse("fr.po", FRENCH.as_bytes()).unwrap().to_string(), FRENCH);
}

#[test]
fn a_catalogue_reads_the_same_however_it_was_saved() {
    for text in [
        format!("\u{feff}{}", FRENCH.replace('\n', "\r\n")),
        FRENCH.replace('\n', "\r"),
        FRENCH.replace("\n\n", "\n").replace("\nmsgstr", " \n\tmsgstr"),
        FRENCH.replace("Par où", "Par \" \"o\\303\\xb9").trim_end().into(),
    ] {
        assert_eq!(PoFile::parse("fr.po", text.as_bytes()).unwrap().to_string(), FRENCH, "{text}");
    }
}

#[test]
fn a_bad_catalogue_gives_its_line_and_the_cause() {
    for (text, expected) in [
        ("msgid \"a\"\nmsgstr \"b\n", "line 2: this text has no closing quote"),
        ("msgid \"a\"\nmsgstr \"say \"b\"\"\n", "line 2: expected a text in straight quotes, found `b\"\"`"),
        ("msgid \"a\"\nmsgstr “b”\n", "line 2: expected a text in straight quotes"),
        ("msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "line 3: expected msgstr, found msgid"),
        ("msgid \"a\"\n", "line 1: expected msgstr, found the end of the file"),
        ("msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[99999999999] \"\"", "line 3: expected msgstr[0]"),
        ("msgid \"a\"\nmsgstr \"C:\\é\"", "line 2: `\\é` means nothing"),
        ("\"a\"", "line 1: expected msgid, found a text"),
        ("<<<<<<< HEAD\n", "line 1: expected msgid, msgstr"),
        ("msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", "line 3: the same msgid is on line 1"),
        ("msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n/0;\"", "line 1: in the header's Plural-Forms"),
    ] {
        let found = problems(text);
        assert!(found.len() == 1 && found[0].starts_with(&format!("locales/fr.po: {expected}")), "{found:?}");
    }
}

#[test]
fn another_character_set_is_named_with_the_way_to_convert_it() {
    let latin = b"msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\nmsgid \"a\"\nmsgstr \"\xe9\"";
    let found = problems(latin).concat();
    assert!(found.contains("line 4: this file is in ISO-8859-1") && found.contains("msgconv"), "{found}");
}

#[test]
fn a_catalogue_that_is_cut_anywhere_never_panics() {
    let refused = (0..FRENCH.len()).filter(|end| PoFile::parse("fr.po", &FRENCH.as_bytes()[..*end]).is_err());
    assert!(refused.count() > FRENCH.len() / 2);
}

#[test]
fn a_check_warns_of_placeholders_that_differ() {
    assert_eq!(problems(FRENCH), [""; 0]);
    assert_eq!(
        problems(FRENCH.replace("{score} points", "{points} points").replace("{n} pièce\"", "une pièce\"")),
        ["locales/fr.po: line 22: the translation of \"Score {score}\" has {points} in place of {score}"]
    );
}

#[test]
fn a_player_gets_the_nearest_language() {
    let available = ["en", "pt", "pt_BR", "zh_CN", "zh_TW", "es_419", "nb"];
    for (wanted, expected) in [
        ("pt-BR", Some("pt_BR")),
        ("pt_PT.UTF-8", Some("pt")),
        ("pt", Some("pt")),
        ("es-ES", Some("es_419")),
        ("zh-Hant-HK", Some("zh_TW")),
        ("zh", Some("zh_CN")),
        ("no", Some("nb")),
        ("C", None),
    ] {
        assert_eq!(best_match(wanted, available), expected, "{wanted}");
    }
}

#[test]
fn a_players_choice_outranks_their_system() {
    let mut game = bilingual().play();
    let start = |game: &Game, options: &Options| {
        players_language(game.world.content(), options, ["de-DE", "fr-CA", "en-US"].map(String::from))
    };
    assert_eq!(start(&game, &Options::default()).as_deref(), Some("fr"));
    game.world.set_language("en").unwrap();
    assert_eq!(start(&game, &saves::progress(&game.world).options), None);
}

#[test]
fn an_unknown_language_is_refused_with_those_that_there_are() {
    let error = bilingual().play().world.set_language("de").unwrap_err();
    assert_eq!(error.to_string(), "the game has no language \"de\"; it has en, fr");
}

#[test]
fn the_language_is_part_of_the_hash() {
    let [english, mut french] = [(); 2].map(|()| bilingual().play().world);
    french.use_language("fr").unwrap();
    assert_ne!(english.hash(), french.hash());
}

#[test]
fn a_replay_remembers_its_language() {
    let content = bilingual().document().content().clone();
    let mut replay = Replay::new("main", Setup { language: Some("fr".into()), ..Setup::default() });
    replay.push(Input::default());
    let read = Replay::parse("run.json", replay.to_text(&content.actions).as_bytes(), &content.actions).unwrap();
    assert_eq!(read.start(&content).unwrap().language(), "fr");
}

fn labels(game: &Game) -> Vec<String> {
    menus::buttons(&game.world).into_iter().map(|button| button.label).collect()
}

#[test]
fn the_pause_menu_offers_languages_only_when_there_are_several() {
    let room = level! { "P." "##" };
    let has_entry = |level: Level| labels(level.play().hold("pause", 1).wait(1)).contains(&"Language".into());
    assert!(!has_entry(room.clone()));
    assert!(has_entry(room.file("locales/fr.po", FRENCH)));
}

#[test]
fn the_menus_entry_changes_the_language_at_once() {
    let room = level! { "P." "##" };
    let mut game = room.file("locales/fr.po", "msgid \"Resume\"\nmsgstr \"Reprendre\"").play();
    game.hold("pause", 1).wait(1).click("Language").wait(1);
    assert_eq!(labels(&game)[0], "Reprendre");
    assert_eq!(game.world.options().language.as_deref(), Some("fr"));
}

#[test]
fn a_check_warns_once_of_a_catalogue_whose_letters_no_font_has() {
    let found = problems("msgid \"a\"\nmsgstr \"b\"\nmsgid \"Left\"\nmsgstr \"左\"\nmsgid \"Right\"\nmsgstr \"右\"");
    assert!(
        found.len() == 1 && found[0].starts_with("locales/fr.po: line 3: no font has the letters \"右左\""),
        "{found:?}"
    );
}

#[test]
fn a_misnamed_catalogue_gets_a_warning_and_is_no_language() {
    for (path, cause) in [
        ("locales/fr copy.po", "\"fr copy\" is not a language's code"),
        ("locales/messages.po", "\"messages\" is not a language's code"),
        ("locales/fr.PO", "must end in .po, in small letters"),
        ("locales/fr/game.po", "not in a folder"),
    ] {
        let document = Level::empty().file(path, FRENCH).document();
        let found = document.check();
        assert!(found.len() == 1 && found[0].file == path && found[0].cause.contains(cause), "{found:?}");
        assert_eq!(document.content().languages().count(), 1);
    }
}
