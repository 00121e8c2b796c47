//! Finding runtimes, and building them in a checkout whose `./run` is a stand-in.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, SystemTime},
};

use ledge_tests::{Display, eventually};
use ledge_tools::{
    export::{ExportError, InstalledRuntimes, System, Target},
    jobs::{Job, Jobs},
};

use super::fakes::{Installation, write_runtime};

/// Notes the call, and copies the runtime from `made`.
const BUILDS: &str = r#"echo "$1 $2" >>calls; cp -R made/"$2"/. "$3""#;

const OTHER_ENGINE: &str = concat!("<ledge-runtime ", env!("CARGO_PKG_VERSION"), "></ledge-runtime><ledge-engine 0>");

/// A checkout in which cargo has built the editor and a release runtime.
fn checkout(run: &str) -> Installation {
    let checkout = Installation::new("target/release/ledge");
    fs::create_dir(checkout.path("runtime")).unwrap();
    fs::write(checkout.path("runtime/Cargo.toml"), "").unwrap();
    fs::write(checkout.path("run"), run).unwrap();
    checkout.add_runtime("ledge-runtime", System::Linux);
    write_runtime(&checkout.path("made/linux/ledge-runtime-linux"), System::Linux);
    write_runtime(&checkout.path("made/windows/ledge-runtime-windows.exe"), System::Windows);
    write_runtime(&checkout.path("made/web/ledge-web"), System::Web);
    checkout
}

fn calls(checkout: &Installation) -> String {
    fs::read_to_string(checkout.path("calls")).unwrap_or_default()
}

fn start_build(checkout: &Installation) -> Job<Result<(), ExportError>> {
    let installed = InstalledRuntimes::of_editor(&checkout.editor);
    Jobs::default().start("Building", move |progress| installed.build(System::Linux, Some(progress)))
}

#[test]
fn a_checkout_builds_the_shipping_runtime_once_in_place_of_the_release_one() {
    let checkout = checkout(BUILDS);
    for _ in 0..2 {
        let (is_made, said) = checkout.export(Target::Desktop);
        assert!(is_made, "{said}");
    }
    assert_eq!(calls(&checkout), "runtime linux\n");
}

#[test]
fn a_runtime_of_another_engine_is_built_again() {
    let checkout = checkout(BUILDS);
    fs::write(checkout.path("target/release/ledge-runtime-linux"), OTHER_ENGINE).unwrap();
    assert!(checkout.export(Target::Linux).0);
    assert_eq!(calls(&checkout), "runtime linux\n");
}

#[test]
fn a_runtime_that_is_older_than_its_source_is_built_again() {
    let checkout = checkout(BUILDS);
    checkout.add_runtime("ledge-runtime-linux", System::Linux);
    let runtime = fs::File::open(checkout.path("target/release/ledge-runtime-linux")).unwrap();
    runtime.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    assert!(checkout.export(Target::Linux).0);
    assert_eq!(calls(&checkout), "runtime linux\n");
}

#[test]
fn an_editor_that_is_older_than_the_engines_source_says_so() {
    let checkout = checkout(BUILDS);
    fs::write(checkout.path("made/linux/ledge-runtime-linux"), OTHER_ENGINE).unwrap();
    let (is_made, said) = checkout.export(Target::Linux);
    assert!(!is_made && said.contains("start the editor again with ./run"), "{said}");
}

#[test]
fn an_export_for_all_builds_what_it_can_and_goes_on_after_a_failed_build() {
    let checkout = checkout(&format!("[ $2 != windows ] || exit 1; {BUILDS}"));
    let (is_made, said) = checkout.export(Target::All);
    assert!(is_made && said.contains("Skipped Windows") && said.contains("Skipped macOS"), "{said}");
    assert_eq!(calls(&checkout), "runtime linux\nruntime web\n");
}

#[test]
fn a_failed_build_gives_its_last_lines_without_cargos_progress() {
    let checkout =
        checkout(r"seq 100 >&2; printf '   Compiling a\n  Building [=>  ] 1/9: a\rerror: no linker' >&2; exit 1");
    let said = start_build(&checkout).wait().unwrap().unwrap_err().to_string();
    assert!(said.starts_with("the runtime for Linux could not be built\n72\n"), "{said}");
    assert!(said.ends_with("\n100\nerror: no linker"), "{said}");
}

#[test]
fn a_build_shows_cargos_progress_until_cancelling_ends_all_its_processes() {
    let checkout =
        checkout(r"sleep 600 & echo $! >id; printf '    Building [==>   ] 30/120: naga, wgpu  \r' >&2; wait");
    let mut job = start_build(&checkout);
    eventually("the progress", || (job.progress().detail() == "Compiling naga, wgpu").then_some(()));
    assert_eq!(job.progress().fraction(), Some(0.25));
    job.progress().cancel();
    assert!(matches!(job.wait(), Some(Err(ExportError::Cancelled))));
    let process = Path::new("/proc").join(fs::read_to_string(checkout.path("id")).unwrap().trim());
    eventually("the end of the build", || fs::read_link(process.join("exe")).err());
}

#[test]
fn the_dialog_builds_the_runtime_and_then_exports() {
    let checkout = checkout(BUILDS);
    let display = Display::start();
    let window = display.open(Command::new(&checkout.editor).arg(checkout.path("game")));
    let game = display.home().join("Ledge/Exports/Corridor");
    eventually("the game", || {
        window.press("ctrl+e");
        window.press("Return");
        game.exists().then_some(())
    });
    assert_eq!(calls(&checkout), "runtime linux\n");
}

#[test]
fn a_debug_editor_uses_the_runtime_beside_it() {
    let checkout = checkout(BUILDS);
    fs::rename(checkout.path("target/release"), checkout.path("target/debug")).unwrap();
    let installed = InstalledRuntimes::of_editor(&checkout.path("target/debug/ledge"));
    assert!(matches!(installed.state(System::Linux), ledge_tools::export::RuntimeState::Ready));
}

#[test]
fn an_installed_editor_says_how_to_get_a_runtime_that_is_missing_or_stale() {
    let installation = Installation::new("bin/ledge");
    let folder = installation.path("bin").display().to_string();
    fs::write(installation.path("bin/ledge-runtime"), OTHER_ENGINE).unwrap();
    for (target, wanted) in [
        (Target::Windows, "copy ledge-runtime-windows.exe from a release archive".into()),
        (Target::Windows, format!("./run runtime windows \"{folder}\"")),
        (Target::Macos, "run `./run runtime macos` on macOS".into()),
        (Target::Linux, format!("./run runtime linux \"{folder}\"")),
    ] {
        let (is_made, said) = installation.export(target);
        assert!(!is_made && said.contains(&wanted), "{said}");
    }
}

#[test]
fn a_games_own_editor_prefers_its_own_runtime_for_another_system() {
    let installation = Installation::new("magnets-editor");
    installation.add_runtime("ledge-runtime-windows.exe", System::Windows);
    assert!(installation.export(Target::Windows).0);
    installation.add_runtime("magnets-runtime-windows.exe", System::Linux);
    let said = installation.export(Target::Windows).1;
    assert!(said.contains("magnets-runtime-windows.exe is a runtime for Linux, not for Windows"), "{said}");
}
