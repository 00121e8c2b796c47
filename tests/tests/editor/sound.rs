//! What the editor lets be heard.

use egui::Key;
use ledge_tests::{TestEditor, strength, tone};
use serde_json::json;

use crate::room;

fn editor() -> TestEditor {
    let level = room().file("assets/tune.wav", tone(&[(400.0, 1.0)])).file("assets/hop.wav", tone(&[(1000.0, 0.5)]));
    TestEditor::open(&level.player("AudioSource", json!({ "sound": "assets/hop.wav", "play_on": "jumped" })))
}

/// Whether the tune and the hop are sounding, once any short fade is over.
fn heard(editor: &mut TestEditor) -> [bool; 2] {
    let speaker = &mut editor.session().audio.speaker;
    speaker.render(0.05);
    let mix = speaker.render(0.1);
    [400.0, 1000.0].map(|hertz| strength(&mix, hertz)[0] > 0.005)
}

#[test]
fn a_game_is_heard_only_while_its_time_runs_and_it_is_not_muted() {
    let mut editor = editor();
    editor.click("Sounds").context("assets/tune.wav", "Use as this scene's music");
    assert_eq!(heard(&mut editor), [false, false]);
    assert_eq!(heard(editor.click("Play").frames(70).press(Key::Space)), [true, true]);
    assert_eq!(heard(editor.press(Key::F9)), [false, false]);
    // Back past the jump, and forward past it again.
    for tick in [65, 78, 65] {
        editor.session().seek(tick);
        assert_eq!(heard(editor.frames(2)), [false, false]);
    }
    assert_eq!(heard(editor.click("Step")), [false, false]);
    assert_eq!(heard(editor.press(Key::F9).press(Key::D)), [true, false]);
    assert_eq!(heard(editor.click("Mute")), [false, false]);
    assert_eq!(heard(editor.click("Mute")), [true, false]);
    assert_eq!(heard(editor.click("Stop")), [false, false]);
}

#[test]
fn a_click_in_the_asset_browser_plays_a_sound_and_another_stops_it() {
    let mut editor = editor();
    assert_eq!(heard(editor.click("assets/tune.wav")), [true, false]);
    assert_eq!(heard(editor.click("assets/hop.wav")), [false, true]);
    assert_eq!(heard(editor.frames(30).click("assets/hop.wav")), [false, false]);
    assert!(editor.session().document().unsaved().is_empty());
}

#[test]
fn an_event_is_picked_from_the_usual_ones_or_typed() {
    let mut editor = editor();
    editor.click("Object player").click("The usual choices").choose("landed");
    assert_eq!(editor.value("player.AudioSource", "play_on"), "landed");
    assert_eq!(editor.click("Play on").enter("footstep").value("player.AudioSource", "play_on"), "footstep");
}
