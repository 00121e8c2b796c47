//! A key that stands twice in one object, as after a merge, is an error.

use std::fs;

use ledge_engine::{
    input::{Actions, Replay},
    project::{DataFile, FileKind, json},
};
use ledge_tests::{Level, program};

const TWICE: &str = "{\n\"format\": 1,\n\"note\": 1,\n\"other\": { \"note\": 2 },\n\"note\": 3\n}";
const CAUSE: &str = "the key \"note\" stands twice in one object, on line 3 and line 5; keep one";

#[test]
fn every_kind_of_file_names_both_lines() {
    for path in ["project.json", "scenes/a.json", "prefabs/a.json", "tilesets/a.json"] {
        let error = DataFile::parse(path, FileKind::of(path).unwrap().0, TWICE.as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), format!("{path}: line 5: {CAUSE}"));
    }
    assert_eq!(Replay::parse("a.json", TWICE.as_bytes(), &Actions::default()).unwrap_err().cause, CAUSE);
}

#[test]
fn a_key_is_found_deep_in_a_file_however_it_is_spelt() {
    let text = r#"{ "format": 1, "objects": [{ "id": "a\\", "x": [{ "é": 1, "\u00e9": 2 }] }] }"#;
    assert!(json::parse_file("a.json", text.as_bytes()).unwrap_err().cause.contains("\"é\" stands twice"));
}

#[test]
fn the_same_key_in_other_objects_or_inside_a_text_is_fine() {
    let text = r#"{ "format": 1, "a": "\"a\": { \"a\": 1 }", "b": [{ "a": "a" }, { "a": { "a": "}" } }], "A": 1 }"#;
    assert_eq!(json::parse_file("a.json", text.as_bytes()).unwrap().len(), 3);
}

#[test]
fn check_and_fmt_fail_and_leave_both_keys() {
    let folder = tempfile::tempdir().unwrap();
    Level::empty().file("scenes/merged.json", TWICE).write(folder.path());
    for command in ["check", "fmt"] {
        let output = program("ledge").arg(command).arg(folder.path()).output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(CAUSE));
    }
    assert_eq!(fs::read_to_string(folder.path().join("scenes/merged.json")).unwrap(), TWICE);
}
