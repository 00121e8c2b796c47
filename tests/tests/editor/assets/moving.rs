//! What follows a file that moves, and what is said of the rest.

use ledge_engine::{Document, Registry};
use ledge_tests::{Level, object};
use ledge_tools::{editing::renaming, session::Session};
use serde_json::json;

use super::{garden, picture};
use crate::room;

/// The project after a move, and the warning that the status bar has then.
fn moved(level: &Level, old: &str, new: &str) -> (Session, String) {
    let folder = tempfile::tempdir().unwrap();
    level.write(folder.path());
    let mut session = Session::new(Document::open(folder.path(), Registry::standard()).unwrap());
    renaming::move_file(&mut session, old, new).unwrap();
    let notice = session.messages.notice.as_ref().map(|notice| notice.text.clone()).unwrap_or_default();
    (session, notice)
}

fn text<'a>(session: &'a Session, path: &str) -> &'a str {
    str::from_utf8(session.document().asset(path).unwrap()).unwrap()
}

#[test]
fn a_path_that_json_has_with_escapes_follows() {
    let level = garden().file("assets/é.png", picture(5)).file("data/a.json", r#"["assets\/\u00e9.png"]"#);
    let (session, _) = moved(&level, "assets/é.png", "assets/e.png");
    assert_eq!(text(&session, "data/a.json"), r#"["assets/e.png"]"#);
}

#[test]
fn an_icon_that_a_catalogue_has_wrapped_follows() {
    let catalogue = |icon: &str| format!("msgid \"Rock\"\r\nmsgstr \"\"\r\n\"Un \"\r\n\"roc [icon={icon}]\"\r\n");
    let level = garden().file("locales/fr.po", catalogue("assets/\"\r\n\"rock.png"));
    let (session, _) = moved(&level, "assets/rock.png", "art/rock.png");
    assert_eq!(text(&session, "locales/fr.po"), catalogue("art/rock.png"));
}

#[test]
fn a_place_that_cannot_follow_is_named() {
    let with_fields = |fields| garden().with(object("a").with("Script", json!({ "fields": fields })));
    let rust = garden().file("Cargo.toml", "").file("src/lib.rs", "\nconst ROCK: &str = \"assets/rock.png\";");
    for (level, words) in [
        (rust, "lib.rs: line 2: still has \"assets/rock.png\", which is now \"art/rock.png\""),
        (with_fields(json!({ "weights": { "assets/rock.png": 3 } })), "object \"a\", Script.fields: still has"),
        (with_fields(json!({ "folder": "assets/" })), "Script.fields: may build paths from \"assets/\""),
        (garden().file("data/a.csv", "id,prefix\n1,assets/ro\n"), "data/a.csv: line 2: may build paths"),
        (garden().file("data/a.csv", b"caf\xe9\nassets/rock.png\n"), "data/a.csv: cannot be read"),
    ] {
        let (_, notice) = moved(&level, "assets/rock.png", "art/rock.png");
        assert!(notice.contains(words), "{words}: {notice}");
    }
}

#[test]
fn a_renamed_scenes_name_in_a_table_is_pointed_out() {
    let level = garden().scene("cave", room()).file("data/levels.csv", "scene\nmain\ncave\n");
    let (_, notice) = moved(&level, "scenes/cave.json", "scenes/grotto.json");
    assert!(notice.contains("data/levels.csv: line 3: may mean the scene \"cave\""), "{notice}");
}

#[test]
fn a_move_that_all_has_followed_gives_no_warning() {
    let level = garden().file("data/a.csv", "icon\nassets/oak.png\n");
    for new in ["art/oak.png", "old/assets/oak.png"] {
        assert_eq!(moved(&level, "assets/oak.png", new).1, "", "{new}");
    }
}

#[test]
fn no_file_moves_to_where_it_would_be_lost() {
    let mut session = Session::new(garden().document());
    for (new, words) in [("target/oak.png", "no part of the project"), ("assets/pine.png/oak.png", "is there already")]
    {
        let error = renaming::move_file(&mut session, "assets/oak.png", new).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
