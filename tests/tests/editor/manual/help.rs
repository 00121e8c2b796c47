//! The editor's ways to the manual.

use std::{
    io,
    sync::mpsc::{Receiver, channel},
};

use egui::{Key, Modifiers};
use ledge_editor::{Panel, help};
use ledge_engine::{Registry, content::Catalog};
use ledge_tests::TestEditor;

use super::assert_none;
use crate::room;

/// Receives each address that the editor opens.
fn browser(editor: &mut TestEditor) -> Receiver<String> {
    let (sender, receiver) = channel();
    editor.harness.state_mut().help.browser = Box::new(move |url| sender.send(url.into()).map_err(io::Error::other));
    receiver
}

/// The page and heading that were opened, which the editor must really serve.
#[track_caller]
fn opened(browser: &Receiver<String>) -> String {
    let url = browser.try_recv().expect("a page has been opened");
    let (address, heading) = url.split_once('#').unwrap_or((&url, ""));
    let response = minreq::get(address).send().unwrap();
    assert_eq!(response.status_code, 200, "{url}");
    assert!(heading.is_empty() || response.as_str().unwrap().contains(&format!("id=\"{heading}\"")), "{url}");
    url.rsplit('/').next().unwrap().into()
}

fn shift_f1_over(editor: &mut TestEditor, widget: &str) {
    editor.point(editor.rect(widget).center());
    editor.frames(2).holding(Modifiers::SHIFT, |editor| editor.press(Key::F1));
}

#[test]
fn every_panel_has_a_place_in_the_manual() {
    assert_none(Panel::ALL.iter().map(|panel| panel.help()).filter(|topic| !help::contains(topic)).map(Into::into));
}

#[test]
fn every_built_in_component_has_a_place_of_its_own_in_the_manual() {
    let registry = Registry::standard();
    let names = registry.component_types().iter().map(|kind| kind.name.to_string());
    assert_none(names.filter(|name| {
        let topic = help::component_topic(name);
        !help::contains(topic) || topic == help::component_topic("AGamesOwn")
    }));
}

#[test]
fn the_help_menu_opens_its_pages_with_no_project() {
    let mut editor = TestEditor::welcome();
    let browser = browser(&mut editor);
    let entries = [
        ("Manual", "index.html#manual"),
        ("Tutorial", "tutorial.html"),
        ("Coming from Godot or GameMaker", "other-engines.html"),
        ("Script reference", "script-reference.html"),
        ("Help for this panel", "editor.html"),
    ];
    for (entry, page) in entries {
        editor.click("Help").choose(entry);
        assert_eq!(opened(&browser), page);
    }
}

#[test]
fn shift_f1_opens_the_page_of_the_panel_under_the_pointer() {
    let mut editor = TestEditor::open(&room());
    let browser = browser(&mut editor);
    shift_f1_over(&mut editor, "Object player");
    assert_eq!(opened(&browser), "editor.html#objects");
}

#[test]
fn shift_f1_opens_the_page_of_the_component_under_the_pointer() {
    let mut editor = TestEditor::open(&room());
    let browser = browser(&mut editor);
    shift_f1_over(editor.click("Object player"), "Fold Rigidbody2D");
    assert_eq!(opened(&browser), "movement.html#bodies");
}

#[test]
fn a_components_heading_has_a_help_button() {
    let mut editor = TestEditor::open(&room());
    let browser = browser(&mut editor);
    editor.click("Object player").click("Help for Rigidbody2D");
    assert_eq!(opened(&browser), "movement.html#bodies");
}

#[test]
fn a_tabs_menu_opens_its_panels_page() {
    let mut editor = TestEditor::open(&room());
    let browser = browser(&mut editor);
    editor.context("Tileset panel", "Help for this panel");
    assert_eq!(opened(&browser), "tilesets.html");
}

#[test]
fn a_dialogs_help_button_opens_its_page() {
    let mut editor = TestEditor::open(&room());
    let browser = browser(&mut editor);
    editor.click("Play").frames(10).click("Stop");
    let dialogs = [
        ("File", "Import…", "importing.html"),
        ("File", "Export…", "shipping.html"),
        ("Time", "Record a GIF…", "time-tools.html#recording-a-gif"),
        ("Edit", "Which layers meet…", "movement.html#collision-layers"),
    ];
    for (menu, entry, page) in dialogs {
        editor.click(menu).choose(entry).choose("Help for this dialog").press(Key::Escape);
        assert_eq!(opened(&browser), page);
    }
}

#[test]
fn without_a_browser_the_status_bar_gives_the_address() {
    let mut editor = TestEditor::open(&room());
    editor.harness.state_mut().help.browser = Box::new(|_| Err(io::Error::other("none is installed")));
    assert!(
        editor
            .click("Help")
            .choose("Manual")
            .frames(2)
            .shows("(none is installed). The manual is at http://127.0.0.1:")
    );
}
