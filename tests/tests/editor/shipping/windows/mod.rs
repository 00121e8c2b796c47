//! The Windows builds, under Wine.

mod editor;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use ledge_tests::{Display, GraphicsDriver, Level, Wine, eventually, program, windows_program};
use serde_json::Value;
use tempfile::TempDir;

use super::{
    counter, is_lit_room, lit_room,
    long_run::LongRun,
    player_column,
    samples::{SOME_TICKS, Sample},
};

/// The libraries that every Windows 10 has, beside those whose names begin with `api-ms-win-`.
const SYSTEM_LIBRARIES: &str = "advapi32 bcryptprimitives combase dwmapi dwrite dxgi gdi32 imm32 kernel32 mmdevapi \
    msvcrt ntdll ole32 oleaut32 opengl32 propsys rpcrt4 setupapi shell32 uiautomationcore user32 userenv \
    uxtheme ws2_32";

/// Exports a level on this system, for Windows.
fn export(level: &Level, game: &Path) {
    let project = TempDir::new().unwrap();
    level.write(project.path());
    export_folder(project.path(), game);
}

fn export_folder(project: &Path, game: &Path) {
    let mut export = program("ledge");
    export.arg("export").arg(project).arg("--out").arg(game);
    let output = export.arg("--runtime").arg(windows_program("ledge-runtime")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Runs a command to its end. Gives whether it went well, and all that it printed.
fn run(command: &mut Command) -> (bool, String) {
    // Wine's services would keep a pipe open.
    let printed = tempfile::NamedTempFile::new().unwrap();
    let file = || printed.as_file().try_clone().unwrap();
    let status = command.stdin(Stdio::null()).stdout(file()).stderr(file()).status().unwrap();
    (status.success(), fs::read_to_string(printed.path()).unwrap())
}

#[test]
fn the_programs_need_no_library_beside_them() {
    for name in ["ledge-runtime", "ledge"] {
        let (_, headers) = run(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(windows_program(name)));
        let headers = headers.to_lowercase();
        let mut imports: Vec<_> =
            headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")?.strip_suffix(".dll")).collect();
        assert!(imports.contains(&"kernel32"));
        imports.retain(|name| !name.starts_with("api-ms-win-") && SYSTEM_LIBRARIES.split(' ').all(|own| own != *name));
        assert_eq!(imports, [""; 0], "{name}");
    }
}

#[test]
fn a_long_replay_ends_in_the_same_state_as_on_linux() {
    let LongRun { level, replay, last_state } = LongRun::on_this_system();
    let display = Display::start();
    let wine = Wine::install(&display);
    export(&level, &wine.drive_c().join("Game.exe"));
    fs::write(wine.drive_c().join("run.json"), replay).unwrap();
    let (_, said) = run(wine.command("Game.exe").args(["--headless", "--ticks", "5000", "--replay", r"C:\run.json"]));
    assert_eq!(serde_json::from_str::<Value>(&said).expect(&said), last_state);
}

#[test]
fn each_sample_plays_as_on_linux() {
    let display = Display::start();
    let wine = Wine::install(&display);
    for sample in Sample::ALL {
        export_folder(&sample.folder(), &wine.drive_c().join("Game.exe"));
        fs::copy(sample.replay(), wine.drive_c().join("run.json")).unwrap();
        let ticks = SOME_TICKS.to_string();
        let (_, said) = run(wine.command("Game.exe").args(["--headless", "--ticks", &ticks, "--replay", "run.json"]));
        let wanted = sample.state_in(program("ledge-runtime").arg(sample.folder()), SOME_TICKS);
        assert_eq!(serde_json::from_str::<Value>(&said).expect(&said)["hash"], wanted["hash"], "{}", sample.name);
    }
}

#[test]
fn a_game_answers_real_keys_and_has_its_save_after_a_restart() {
    let display = Display::start();
    let wine = Wine::install(&display);
    export(&counter(), &wine.drive_c().join("Jeux été/日本語.exe"));
    for count in ["start 1.", "start 2."] {
        let mut window = display.open(&mut wine.command(r"C:\Jeux été\日本語.exe"));
        window.wait_for("the player", |picture| player_column(picture) == Some(2 * 18));
        assert_eq!(window.title(), "Corridor");
        window.key("d", true);
        window.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
        window.key("d", false);
        eventually(count, || window.errors().contains(count).then_some(()));
        window.press("alt+F4");
        assert!(window.wait_for_exit().success(), "{}", window.errors());
    }
    assert!(wine.app_data().join("ledge-games/Corridor/save.json").is_file());
}

#[test]
fn a_game_draws_the_same_picture_with_and_without_vulkan() {
    let display = Display::start();
    let wine = Wine::install(&display);
    export(&lit_room(), &wine.drive_c().join("Game.exe"));
    for has_vulkan in [true, false] {
        let mut game = wine.command("Game.exe");
        if !has_vulkan {
            GraphicsDriver::uninstall(&mut game);
        }
        let mut window = display.open(&mut game);
        window.wait_for("the lit room", is_lit_room());
        window.press("alt+F4");
        assert!(window.wait_for_exit().success(), "{}", window.errors());
    }
}
