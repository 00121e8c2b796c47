//! Getting work back: after a crash, after a deletion, and after the project's folder has gone.

use std::{fs, path::PathBuf};

use egui::{Key, PointerButton::Primary};
use ledge_editor::EditorWindow;
use ledge_engine::{Document, Registry, project::Edit};
use ledge_tests::{TestEditor, tone};
use ledge_tools::{
    editing::{files, renaming, scripts},
    session::Recovery,
};

use crate::room;

const SCENE: &str = "scenes/main.json";
const CAVE: &str = "scenes/cave.json";

/// A project with a second scene, and an eleventh tile painted in the first.
fn edited() -> TestEditor {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    editor.press(Key::B).stroke(&[[0, 4]], Primary);
    editor
}

fn tiles_saved_in(folder: PathBuf) -> usize {
    let document = Document::open(&folder, Registry::standard()).unwrap();
    assert!(document.file(CAVE).is_some() && document.check().is_empty());
    document.file(SCENE).unwrap().objects["map"].components[0].cells.as_ref().unwrap().count()
}

fn beside_project(editor: &TestEditor, name: &str) -> PathBuf {
    editor.path("").with_file_name(name)
}

#[test]
fn saving_after_the_folder_was_renamed_saves_nothing_and_says_why() {
    let mut editor = edited();
    fs::rename(editor.path(""), beside_project(&editor, "renamed")).unwrap();
    assert!(editor.ctrl(Key::S).shows("The project's folder is gone"));
    assert_eq!(editor.choose("Cancel").session().unsaved(), [SCENE]);
    assert!(!editor.path("").exists());
}

#[test]
fn the_renamed_folder_is_offered_and_takes_later_saves_too() {
    let mut editor = edited();
    let renamed = beside_project(&editor, "renamed");
    fs::rename(editor.path(""), &renamed).unwrap();
    editor.ctrl(Key::S).choose("Save here").stroke(&[[1, 4]], Primary).ctrl(Key::S);
    assert_eq!((tiles_saved_in(renamed), editor.path("").exists()), (12, false));
}

#[test]
fn a_project_whose_folder_was_deleted_is_saved_whole_elsewhere() {
    let mut editor = edited();
    let elsewhere = beside_project(&editor, "elsewhere");
    fs::remove_dir_all(editor.path("")).unwrap();
    editor.wait_until("the news", |editor| editor.shows("moved, renamed or deleted"));
    assert!(editor.ctrl(Key::S).enter(&elsewhere.to_string_lossy()).session().unsaved().is_empty());
    assert_eq!(tiles_saved_in(elsewhere), 11);
}

#[test]
fn quitting_asks_when_the_editor_holds_the_only_copy_of_a_saved_project() {
    let mut editor = edited();
    fs::remove_dir_all(editor.ctrl(Key::S).path("")).unwrap();
    assert!(editor.ctrl(Key::Q).shows("the only copy"));
    assert!(editor.choose("Save").choose("Save here").harness.state().workspace.is_none());
    assert_eq!(tiles_saved_in(editor.path("")), 11);
}

#[test]
fn a_read_only_file_is_saved_only_when_the_user_says_so() {
    let mut editor = edited();
    let mut permissions = fs::metadata(editor.path(SCENE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(editor.path(SCENE), permissions).unwrap();
    assert_eq!(tiles_saved_in(editor.ctrl(Key::S).press(Key::Enter).path("")), 10);
    assert_eq!(tiles_saved_in(editor.ctrl(Key::S).choose("Make writable and save").path("")), 11);
}

#[test]
fn a_second_editor_leaves_the_first_ones_crash_copy_alone() {
    let mut editor = edited();
    editor.wait_until_work_is_kept();
    let mut second = editor.second_editor();
    let ctx = second.ctx.clone();
    second.state_mut().leave(&ctx, ledge_editor::Leaving::Quit);
    assert!(second.state().workspace.is_none());
    editor.crash();
    assert_eq!(editor.choose("Restore").grid().count(), 11);
}

#[test]
fn the_work_of_a_running_editor_is_not_offered_to_another() {
    let mut editor = edited();
    editor.wait_until_work_is_kept();
    assert!(Recovery::abandoned(&editor.path("../data"), editor.session().document()).is_empty());
}

#[test]
fn work_that_was_put_off_is_offered_again_beside_newer_work() {
    let mut editor = edited();
    editor.wait_until_work_is_kept();
    editor.crash();
    files::add_scene(editor.choose("Later").session(), "attic", false).unwrap();
    editor.end_without_asking();
    editor.choose("Restore").choose("Restore");
    assert_eq!(editor.session().unsaved(), ["scenes/attic.json", SCENE]);
}

#[test]
fn an_editor_that_the_system_ends_keeps_its_very_last_edit() {
    let mut editor = edited();
    editor.end_without_asking();
    assert_eq!(editor.choose("Restore").grid().count(), 11);
}

#[test]
fn a_crash_copy_follows_its_project_to_another_folder() {
    let mut editor = edited();
    let (data, moved) = (beside_project(&editor, "data"), beside_project(&editor, "moved"));
    Recovery::new(&data, editor.session().document()).keep(editor.session().document(), None).unwrap();
    fs::rename(editor.path(""), &moved).unwrap();
    let document = Document::open(&moved, Registry::standard()).unwrap();
    assert_eq!(Recovery::abandoned(&data, &document)[0].read(&document).unwrap().edits[0].path(), SCENE);
}

#[test]
fn a_large_unsaved_file_is_kept_once_however_many_edits_follow() {
    let (mut editor, song) = (edited(), tone(&[(440.0, 5.0)]));
    let (data, mut document) = (beside_project(&editor, "other-data"), editor.session().document().clone());
    let mut recovery = Recovery::new(&data, &document);
    let kept_files = || fs::read_dir(data.join("recovery")).unwrap().map(|entry| entry.unwrap());
    document.apply([Edit::Asset("song.wav".into(), Some(song.as_slice().into()))]).unwrap();
    recovery.keep(&document, None).unwrap();
    // Dated back, so that whatever is written again shows.
    for path in kept_files().map(|entry| entry.path()) {
        fs::File::options().write(true).open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    document.apply([Edit::Asset("a.rhai".into(), Some(b"// new".as_slice().into()))]).unwrap();
    recovery.keep(&document, None).unwrap();
    let files = kept_files().map(|entry| entry.metadata().unwrap());
    let written = files.filter(|file| file.modified().unwrap() != std::time::UNIX_EPOCH).map(|file| file.len());
    assert!(written.sum::<u64>() < 5000 && song.len() > 100_000);
    let edits = recovery.read(editor.session().document()).unwrap().edits;
    assert!(edits.contains(&Edit::Asset("song.wav".into(), Some(song.as_slice().into()))));
}

#[test]
fn a_crash_copy_of_version_0_1_is_offered() {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    let data = beside_project(&editor, "data");
    // Such a copy is named by its project alone, which is how today's names begin.
    let mut document = editor.session().document().clone();
    document.apply([Edit::File(CAVE.into(), None)]).unwrap();
    let mut recovery = Recovery::new(&data, &document);
    recovery.keep(&document, None).unwrap();
    let name = fs::read_dir(data.join("recovery")).unwrap().next().unwrap().unwrap().file_name();
    recovery.discard();
    let copy = r#"{"a.rhai":[null,"// text"],"b.rhai":[null,[47,47]],"scenes/cave.json":[1,null]}"#;
    fs::write(data.join(format!("recovery/{:.16}.json", name.to_string_lossy())), copy).unwrap();
    editor.crash();
    editor.choose("Restore").ctrl(Key::S);
    assert_eq!([editor.on_disk("a.rhai"), editor.on_disk("b.rhai"), editor.on_disk(CAVE)], ["// text", "//", ""]);
}

/// The test runs itself again as the program that panics, on a thread of its own and within a second of the edit.
#[test]
#[cfg(target_os = "linux")]
fn a_panic_keeps_the_very_last_edit_and_says_so() {
    if std::env::var_os("LEDGE_TEST_PANIC").is_some() {
        let editor = edited();
        editor.harness.state().keep_work_on_panic();
        _ = std::thread::spawn(|| panic!("on purpose")).join();
        return;
    }
    let temporary = tempfile::tempdir().unwrap();
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.args(["a_panic_keeps_the_very_last_edit_and_says_so", "--nocapture"]).env("LEDGE_TEST_PANIC", "1");
    // With no programs to be found, no message box waits for a click.
    let output = child.current_dir(&temporary).env("TMPDIR", temporary.path()).env("PATH", "").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("Your unsaved work has been kept"), "{said}");
    let mut made = fs::read_dir(&temporary).unwrap().map(|entry| entry.unwrap().path());
    let home = made.find(|path| path.join("game").is_dir()).unwrap();
    let mut document = Document::open(&home.join("game"), Registry::standard()).unwrap();
    document.apply(Recovery::abandoned(&home.join("data"), &document)[0].read(&document).unwrap().edits).unwrap();
    document.save(SCENE).unwrap();
    assert_eq!(tiles_saved_in(home.join("game")), 11);
}

#[test]
fn an_outside_change_to_one_file_does_not_make_anothers_deletion_final() {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    editor.context(CAVE, "Delete the file").press(Key::B).stroke(&[[0, 4]], Primary).ctrl(Key::S);
    fs::write(editor.path(SCENE), editor.on_disk(SCENE) + "\n").unwrap();
    editor.wait_until("the reload", |editor| editor.shows("Reloaded"));
    assert_eq!(tiles_saved_in(editor.ctrl(Key::Z).ctrl(Key::S).path("")), 11);
}

fn open_deleted_files(editor: &mut TestEditor) -> &mut TestEditor {
    editor.click("File").choose("Restore a deleted file…").frames(3)
}

#[test]
fn a_deleted_file_comes_back_in_a_later_session_with_the_edits_that_it_had() {
    let mut editor = TestEditor::open(&room().scene("cave", room()));
    editor.session().open_scene("cave");
    editor.frames(3).look_at(0.0, 0.0);
    editor.press(Key::B).stroke(&[[0, 4]], Primary);
    files::delete_file(editor.session(), CAVE);
    editor.ctrl(Key::S).crash();
    open_deleted_files(&mut editor).click("Restore scenes/cave.json").choose("Close").session().open_scene("cave");
    assert_eq!(editor.frames(3).grid().count(), 11);
}

#[test]
fn a_file_that_another_program_deleted_comes_back_beside_one_that_took_its_name() {
    let mut editor = TestEditor::open(&room().file("scripts/a.rhai", "// first"));
    fs::remove_file(editor.path("scripts/a.rhai")).unwrap();
    editor.wait_until("the reload", |editor| editor.shows("Reloaded"));
    scripts::add_script(editor.session(), "a", "// second", false).unwrap();
    open_deleted_files(&mut editor).click("Restore scripts/a.rhai").choose("Close").ctrl(Key::S);
    assert_eq!([editor.on_disk("scripts/a.rhai"), editor.on_disk("scripts/a-2.rhai")], ["// second", "// first"]);
}

#[test]
fn a_renamed_file_is_not_listed_as_deleted() {
    let mut editor = edited();
    renaming::move_file(editor.session(), CAVE, "scenes/grotto.json").unwrap();
    assert!(editor.session().deleted_files().is_empty());
}

#[test]
fn a_file_deleted_for_good_leaves_no_copy() {
    let mut editor = edited();
    files::delete_file(editor.session(), CAVE);
    open_deleted_files(&mut editor).click("Delete scenes/cave.json for good").choose("Delete for good");
    assert_eq!(fs::read_dir(editor.path("../data/deleted")).unwrap().count(), 0);
}
