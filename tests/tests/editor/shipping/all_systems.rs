//! `--target all`, and zips of single games.

use std::{fs, path::Path};

use ledge_tests::object;
use ledge_tools::export::{System, Target};
use serde_json::json;
use tempfile::TempDir;
use zip::ZipArchive;

use super::{
    corridor,
    fakes::{Installation, export_for, runtime_without},
};

const RUNTIMES: [(&str, System); 4] = [
    ("ledge-runtime-windows.exe", System::Windows),
    ("ledge-runtime", System::Linux),
    ("ledge-runtime-macos", System::Macos),
    ("ledge-web", System::Web),
];

fn with_every_runtime() -> Installation {
    let installation = Installation::new("ledge");
    for (name, system) in RUNTIMES {
        installation.add_runtime(name, system);
    }
    installation
}

/// Each file's mode and name.
fn listing(zip: &Path) -> Vec<String> {
    let mut zip = ZipArchive::new(fs::File::open(zip).unwrap()).unwrap();
    let count = zip.len();
    let line = |index| {
        let file = zip.by_index(index).unwrap();
        format!("{:o} {}", file.unix_mode().unwrap() & 0o777, file.enclosed_name().unwrap().display())
    };
    (0..count).map(line).collect()
}

#[test]
fn each_system_gets_a_zip_named_for_its_channel_with_its_program_executable() {
    let installation = with_every_runtime();
    let (is_made, said) = installation.export(Target::All);
    assert!(is_made && said.matches("Made ").count() == 4 && !said.contains("Skipped"), "{said}");
    let listing = |channel| listing(&installation.path(&format!("out/Corridor-{channel}.zip")));
    assert_eq!(listing("windows"), ["755 Corridor.exe"]);
    assert_eq!(listing("linux"), ["755 Corridor"]);
    let app = ["644 @/Info.plist", "755 @/MacOS/Corridor", "644 @/Resources/icon.icns", "644 @/Resources/game.pack"];
    assert_eq!(listing("mac"), app.map(|line| line.replace('@', "Corridor.app/Contents")));
    assert!(listing("html5").contains(&"644 index.html".into()));
}

#[test]
fn a_skipped_system_is_named_with_its_cause_and_its_older_zip() {
    let installation = with_every_runtime();
    assert!(installation.export(Target::All).0);
    corridor().with(object("bug").with("Patrol", json!({}))).write(&installation.path("game"));
    fs::remove_file(installation.path("ledge-runtime-macos")).unwrap();
    fs::write(installation.path("ledge-runtime-windows.exe"), runtime_without(System::Windows, "Patrol")).unwrap();
    let (is_made, said) = installation.export(Target::All);
    assert!(is_made && said.matches("Made ").count() == 2, "{said}");
    for wanted in [
        "Skipped macOS: there is no runtime for macOS; copy ledge-runtime-macos from",
        "Skipped Windows: scenes/main.json",
        "has no component \"Patrol\"",
        "Corridor-mac.zip is still that of an earlier export",
    ] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
}

#[test]
fn with_no_runtime_at_all_the_export_fails() {
    let installation = Installation::new("ledge");
    let (is_made, said) = installation.export(Target::All);
    assert!(!is_made && said.matches("Skipped").count() == 4 && !installation.path("out").exists(), "{said}");
}

#[test]
fn a_file_in_the_way_of_one_zip_stops_them_all() {
    let installation = with_every_runtime();
    fs::create_dir(installation.path("out")).unwrap();
    fs::write(installation.path("out/Corridor-html5.zip"), "mine").unwrap();
    let (is_made, said) = installation.export(Target::All);
    assert!(!is_made && said.contains("Corridor-html5.zip is in the way"), "{said}");
    assert_eq!(fs::read_dir(installation.path("out")).unwrap().count(), 1);
}

#[test]
fn a_path_that_ends_in_zip_gets_a_zip_of_one_game() {
    let folder = TempDir::new().unwrap();
    let made = export_for(System::Linux, &corridor(), folder.path(), "upload.zip").unwrap();
    assert_eq!((listing(&made.path), made.program), (vec!["755 Corridor".to_owned()], None));
}
