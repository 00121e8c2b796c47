//! Only the paths that another program has changed are read again.

use std::fs;

use ledge_engine::{Document, Registry, project::PathSet};
use ledge_tests::TestEditor;
use ledge_tools::session::Session;

use super::{garden, images, picture};

#[test]
fn a_folder_that_another_program_moves_in_is_read_whole() {
    let mut editor = TestEditor::open(&garden());
    fs::create_dir_all(editor.path("../new/deep")).unwrap();
    fs::write(editor.path("../new/deep/a.png"), picture(8)).unwrap();
    fs::rename(editor.path("../new"), editor.path("assets/new")).unwrap();
    editor.wait_for("assets/new/deep/a.png");
    assert_eq!(images(&mut editor).len(), 5);
}

#[test]
fn what_changed_while_the_settings_were_broken_is_read_once_they_are_mended() {
    let folder = tempfile::tempdir().unwrap();
    garden().write(folder.path());
    let mut session = Session::new(Document::open(folder.path(), Registry::standard()).unwrap());
    let settings = folder.path().join("project.json");
    let mended = fs::read(&settings).unwrap();
    fs::write(&settings, "{").unwrap();
    fs::write(folder.path().join("assets/new.png"), picture(8)).unwrap();
    session.reload_paths(PathSet::from_iter(["project.json", "assets/new.png"]));
    fs::write(&settings, mended).unwrap();
    session.reload_paths(PathSet::from_iter(["project.json"]));
    assert!(session.content().assets.image("assets/new.png").is_some());
}
