//! The editor in a real window.

use ledge_tests::{Display, eventually, object, program, tone};
use serde_json::json;

use crate::room;

#[test]
fn the_window_draws_true_colours_paints_plays_saves_and_closes() {
    let folder = tempfile::tempdir().unwrap();
    let grey = object("grey").at(400, 100).with("SpriteRenderer", json!({ "size": [100, 100], "color": "#808080" }));
    room().with(grey).script("player", "fn on_jump(me) { log_info(\"jumped\"); }").write(folder.path());
    let display = Display::start();
    let mut window = display.open(program("ledge").arg(folder.path()));
    let is_grey = |pixel: &image::Rgba<u8>| pixel.0[..3].iter().all(|part| part.abs_diff(128) <= 1);
    let picture =
        window.wait_for("the grey square", |picture| picture.pixels().filter(|pixel| is_grey(pixel)).count() > 2000);
    window.press("b");
    window.click(picture.width() / 2, picture.height() / 2);
    eventually("the mark for unsaved changes", || window.title().starts_with('*').then_some(()));
    window.press("F5");
    eventually("a jump", || {
        window.press("space");
        window.errors().contains("jumped").then_some(())
    });
    window.press("F5");
    window.press("ctrl+s");
    eventually("the save", || (!window.title().starts_with('*')).then_some(()));
    let saved = ledge_engine::Document::open(folder.path(), ledge_engine::Registry::standard()).unwrap();
    assert_eq!(
        saved.file("scenes/main.json").unwrap().objects["map"].components[0].cells.as_ref().unwrap().count(),
        11
    );
    window.press("alt+F4");
    assert!(window.wait_for_exit().success());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_graphics_driver_both_programs_say_so_and_with_no_sound_card_a_game_plays() {
    let (folder, display) = (tempfile::tempdir().unwrap(), Display::start());
    let level = room().settings(json!({ "music": "a.wav" })).file("a.wav", tone(&[(440.0, 0.1)]));
    level.script("player", "fn on_jump(me) { log_info(\"jumped\"); }").write(folder.path());
    for name in ["ledge", "ledge-runtime"] {
        let mut command = program(name);
        display.prepare(command.arg(folder.path())).env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", "/none.json");
        let output = command.env("VK_ICD_FILENAMES", "/none.json").env("PATH", "").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("driver") && !said.contains("panic"), "{said}");
    }
    let window = display.open(program("ledge-runtime").arg(folder.path()).env("ALSA_CONFIG_PATH", "/dev/null"));
    eventually("a jump", || {
        window.press("space");
        window.errors().contains("jumped").then_some(())
    });
}
