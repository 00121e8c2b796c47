//! A macOS game, as far as it can be tried without a Mac.

use std::{collections::BTreeMap, fs, path::Path};

use ledge_tests::{Level, png};
use ledge_tools::export::System;
use quick_xml::{Reader, escape::unescape, events::Event};
use serde_json::json;
use tempfile::TempDir;

use super::{corridor, fakes::export_for};

/// A folder that holds `Game.app`.
fn exported(level: &Level) -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(export_for(System::Macos, level, folder.path(), "Game").unwrap().path, folder.path().join("Game.app"));
    folder
}

/// The texts in the app's Info.plist, by their keys.
fn properties(folder: &Path) -> BTreeMap<String, String> {
    let text = fs::read_to_string(folder.join("Game.app/Contents/Info.plist")).unwrap();
    let (mut reader, mut key, mut found) = (Reader::from_str(&text), String::new(), BTreeMap::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if [&b"key"[..], b"string"].contains(&tag.name().as_ref()) => {
                let span = reader.read_to_end(tag.name()).unwrap();
                let inner = unescape(&text[span.start as usize..span.end as usize]).unwrap().into_owned();
                if tag.name().as_ref() == b"key" {
                    key = inner;
                } else {
                    found.insert(key.clone(), inner);
                }
            }
            Event::Eof => return found,
            _ => {}
        }
    }
}

#[test]
fn the_program_that_the_app_names_is_the_runtime_unchanged() {
    for name in ["Corridor", "Été/日本語"] {
        let folder = exported(&corridor().project(json!({ "name": name })));
        let program =
            folder.path().join("Game.app/Contents/MacOS").join(&properties(folder.path())["CFBundleExecutable"]);
        assert!(fs::read(program).unwrap() == fs::read(folder.path().join("runtime")).unwrap());
    }
}

#[test]
fn the_name_stays_text_in_the_property_list() {
    let name = "Tom & \"Jerry\" </string><key>Extra</key><string>é";
    let found = properties(exported(&corridor().project(json!({ "name": format!("{name}\u{7}") }))).path());
    assert_eq!(found["CFBundleName"], format!("{name} "));
    assert!(!found.contains_key("Extra"));
}

#[test]
fn the_version_and_the_identifier_have_the_forms_that_macos_asks_for() {
    let found =
        properties(exported(&corridor().project(json!({ "version": "v2.5-rc1", "save_folder": "My Été_x" }))).path());
    assert_eq!([&found["CFBundleVersion"], &found["CFBundleIdentifier"]], ["2.5.0", "ledge-games.my-c9te9-x"]);
}

#[test]
fn the_icon_that_the_app_names_has_the_games_picture_up_to_1024_px() {
    let level = corridor().project(json!({ "window": { "icon": "icon.png" } }));
    let folder = exported(&level.file("icon.png", png(2, 2, |_, _| [1, 2, 3, 255])));
    let file = folder.path().join("Game.app/Contents/Resources").join(&properties(folder.path())["CFBundleIconFile"]);
    let family = icns::IconFamily::read(&fs::read(file).unwrap()[..]).unwrap();
    let mut sides = Vec::new();
    for element in &family.elements {
        let picture = image::load_from_memory(&element.data).unwrap().into_rgba8();
        assert_eq!((picture.width(), picture[(0, 0)].0), (element.icon_type().unwrap().pixel_width(), [1, 2, 3, 255]));
        sides.push(picture.width());
    }
    assert_eq!(sides, [32, 64, 128, 256, 256, 512, 512, 1024]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_runtime_in_an_app_plays_the_pack_in_its_resources() {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    let folder = exported(&corridor());
    let [program, link, project] =
        ["Game.app/Contents/MacOS/Corridor", "link", "project"].map(|it| folder.path().join(it));
    assert_eq!(fs::metadata(&program).unwrap().permissions().mode() & 0o777, 0o755);
    // Another process writes it, since a program cannot be started while any thread's child has it open for writing.
    assert!(Command::new("cp").arg(super::built("ledge-runtime")).arg(&program).status().unwrap().success());
    std::os::unix::fs::symlink(&program, &link).unwrap();
    corridor().write(&project);
    let state = |command: &mut Command| command.args(["--headless", "--ticks", "30"]).output().unwrap().stdout;
    let wanted = state(ledge_tests::program("ledge-runtime").arg(project));
    assert!(!wanted.is_empty() && state(Command::new(link).arg("-psn_0_1234")) == wanted);
}

#[test]
fn an_earlier_app_is_replaced_whole() {
    let folder = exported(&corridor());
    let contents = folder.path().join("Game.app/Contents");
    fs::create_dir(contents.join("_CodeSignature")).unwrap();
    export_for(System::Macos, &corridor().project(json!({ "name": "Second" })), folder.path(), "Game.app").unwrap();
    assert!(contents.join("MacOS/Second").exists());
    assert!(!contents.join("MacOS/Corridor").exists() && !contents.join("_CodeSignature").exists());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "only the app and the runtime are left");
}

#[test]
fn another_app_is_not_replaced() {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("Game.app/Contents")).unwrap();
    let error = export_for(System::Macos, &corridor(), folder.path(), "Game").unwrap_err();
    assert!(error.to_string().contains("Game.app is in the way"));
}
