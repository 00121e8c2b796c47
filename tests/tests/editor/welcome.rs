//! The samples on the welcome screen.

use egui::PointerButton;
use ledge_tests::TestEditor;
use ledge_tools::templates::Sample;

#[test]
fn every_sample_has_a_picture_and_says_what_it_teaches() {
    for sample in Sample::all() {
        let picture = sample.picture().unwrap_or_else(|| panic!("{} has no picture", sample.title()));
        let picture = image::load_from_memory(picture).unwrap();
        assert_eq!([picture.width(), picture.height()], [400, 224], "{}", sample.title());
        assert!(!sample.blurb().is_empty(), "{}", sample.title());
    }
}

#[test]
fn each_click_on_a_sample_opens_a_new_copy() {
    let mut editor = TestEditor::welcome();
    let folder = editor.harness.state().samples_folder.clone();
    assert_eq!(editor.click("First steps").session().document().folder(), Some(&*folder.join("First steps")));
    // The first copy is now listed under the same name, before the sample.
    editor.click("File").choose("Close project").choose("First steps");
    assert_eq!(editor.session().document().folder(), Some(&*folder.join("First steps 2")));
}

#[test]
fn a_right_click_on_a_sample_asks_for_the_folder() {
    let mut editor = TestEditor::welcome();
    let folder = editor.path("elsewhere");
    editor.click_at(editor.rect("First steps").center(), PointerButton::Secondary).enter(&folder.display().to_string());
    assert_eq!(editor.session().document().folder(), Some(&*folder));
}

#[test]
fn a_sample_that_cannot_be_copied_asks_for_another_folder() {
    let mut editor = TestEditor::welcome();
    std::fs::write(&editor.harness.state().samples_folder, "a file is in the way").unwrap();
    assert!(editor.click("First steps").shows("Browse…"));
}
