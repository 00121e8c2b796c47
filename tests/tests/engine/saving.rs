//! A save changes all of its files or none, whatever stops it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use ledge_engine::{
    Document, Registry,
    project::{Edit, FileChange, SaveError, write_all_or_none},
};
use ledge_tests::{Level, program};
use tempfile::TempDir;

/// Every file and folder under a folder, the hidden ones too.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    Level::empty().file("a.rhai", "// a").file("b.rhai", "// b").write(folder.path());
    folder
}

fn open(folder: &TempDir) -> Document {
    Document::open(folder.path(), Registry::standard()).unwrap()
}

fn put(path: &str, text: &str) -> FileChange {
    (path.into(), Some(text.as_bytes().into()))
}

#[test]
fn a_save_that_fails_on_its_last_file_puts_the_others_back() {
    let folder = project();
    let before = contents(folder.path());
    // The last needs a folder where the one before it has just put a file.
    let changes = [put("a.rhai", "new"), ("b.rhai".into(), None), put("x/y/c", "new"), put("x/y/c/d", "new")];
    let error = write_all_or_none(folder.path(), &changes).unwrap_err();
    assert!(matches!(&error, SaveError::Io(path, _) if path == "x/y/c/d"), "{error}");
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn a_read_only_file_stops_the_whole_save() {
    let folder = project();
    let mut permissions = fs::metadata(folder.path().join("b.rhai")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("b.rhai"), permissions).unwrap();
    let (before, mut document) = (contents(folder.path()), open(&folder));
    document.apply([put("a.rhai", ""), put("b.rhai", "")].map(|(path, bytes)| Edit::Asset(path, bytes))).unwrap();
    let error = document.save_files(&document.unsaved()).unwrap_err();
    assert!(matches!(&error, SaveError::ReadOnly(paths) if *paths == ["b.rhai"]), "{error}");
    assert_eq!((contents(folder.path()), document.unsaved().len()), (before, 2));
}

#[test]
#[cfg(unix)]
fn a_saved_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, outside) = (project(), TempDir::new().unwrap());
    let shared = outside.path().join("shared.rhai");
    fs::write(&shared, "old").unwrap();
    fs::set_permissions(&shared, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&shared, folder.path().join("link.rhai")).unwrap();
    write_all_or_none(folder.path(), &[put("link.rhai", "new")]).unwrap();
    let mode = fs::metadata(&shared).unwrap().permissions().mode() & 0o777;
    assert_eq!((fs::read_to_string(&shared).unwrap().as_str(), mode), ("new", 0o640));
}

/// Kills `ledge fmt` when it has replaced the first of many scenes. Gives the project and what it held before.
fn killed_half_way() -> (TempDir, BTreeMap<PathBuf, Option<Vec<u8>>>) {
    const UNTIDY: &str = r#"{"format":1,"objects":[]}"#;
    for _ in 0..20 {
        let folder = project();
        let scene = |number: usize| folder.path().join(format!("scenes/z{number:03}.json"));
        for number in 0..600 {
            fs::write(scene(number), UNTIDY).unwrap();
        }
        let is_replaced = |number| fs::read_to_string(scene(number)).unwrap() != UNTIDY;
        let before = contents(folder.path());
        let mut fmt = program("ledge").arg("fmt").arg(folder.path()).stdout(Stdio::null()).spawn().unwrap();
        while !is_replaced(0) && fmt.try_wait().unwrap().is_none() {}
        fmt.kill().unwrap();
        fmt.wait().unwrap();
        if is_replaced(0) && !is_replaced(599) {
            return (folder, before);
        }
    }
    panic!("the save was never caught half way");
}

#[test]
fn a_save_that_was_killed_half_way_is_taken_back_and_leaves_nothing_behind() {
    let (folder, before) = killed_half_way();
    assert_eq!(open(&folder).problems(), []);
    assert!(contents(folder.path()) == before);
}

#[test]
fn taking_back_a_killed_save_spares_a_file_that_was_changed_since() {
    let (folder, _) = killed_half_way();
    let (scene, mine) = (folder.path().join("scenes/z000.json"), r#"{ "format": 1, "objects": [{ "id": "mine" }] }"#);
    fs::write(&scene, mine).unwrap();
    open(&folder);
    assert_eq!(fs::read_to_string(scene).unwrap(), mine);
}

#[test]
fn a_journal_that_names_a_file_outside_the_project_is_not_followed() {
    let home = TempDir::new().unwrap();
    let journal = r#"{ "files": [{ "path": "../outside", "existed": true, "new_hash": null }], "new_folders": [] }"#;
    let level = Level::empty().file(".ledge-saving-1/journal.json", journal).file(".ledge-saving-1/0.old", "old");
    level.write(&home.path().join("game"));
    Document::open(&home.path().join("game"), Registry::standard()).unwrap();
    assert!(!home.path().join("outside").exists());
}

#[test]
fn a_project_is_not_saved_over_another() {
    let (folder, other) = (project(), TempDir::new().unwrap());
    Level::empty().project(serde_json::json!({ "name": "Other" })).write(other.path());
    let before = contents(other.path());
    assert!(matches!(open(&folder).save_in(other.path()), Err(SaveError::InTheWay(_))));
    assert_eq!(contents(other.path()), before);
}
