//! What a player hears, told from the rendered mix.

use ledge_engine::{
    content::Sound,
    game::{
        effects,
        flow::{Arrival, TransitionStyle},
    },
    sound::Speaker,
};
use ledge_tests::{Game, Level, assert_near, level, object, strength, tone, trigger};
use serde_json::{Value, json};

/// Half a second of 440 Hz, as [`tone`] makes it.
pub const OGG: &[u8] = include_bytes!("../files/tone.ogg");

/// A game with a speaker that follows it.
struct Listener {
    game: Game,
    speaker: Speaker,
}

impl Listener {
    fn to(level: Level) -> Self {
        let mut listener = Self { game: level.play(), speaker: Speaker::buffered() };
        listener.speaker.follow(&listener.game.world);
        listener
    }

    /// The mix of so many ticks with these actions down.
    fn hold(&mut self, actions: &str, ticks: u32) -> Vec<[f32; 2]> {
        let mut tick = || {
            self.speaker.follow(&self.game.hold(actions, 1).world);
            self.speaker.render(1.0 / 60.0)
        };
        (0..ticks).flat_map(|_| tick()).collect()
    }

    /// How much of a frequency the left ear hears in the next ticks.
    fn hears(&mut self, hertz: f64, ticks: u32) -> f64 {
        strength(&self.hold("", ticks), hertz)[0]
    }
}

fn stage() -> Level {
    let level = level! {
        "P........."
        "##########"
    };
    let notes = [("blip", 1000.0, 0.2), ("low", 300.0, 1.0), ("high", 700.0, 1.0)];
    notes
        .into_iter()
        .fold(level, |level, (name, hertz, seconds)| level.file(&format!("{name}.wav"), tone(&[(hertz, seconds)])))
}

fn humming(fields: Value) -> Level {
    stage().with(
        object("hum").with("AudioSource", json!({ "sound": "low.wav", "loop": true })).with("AudioSource", fields),
    )
}

fn is_silent(mix: &[[f32; 2]]) -> bool {
    mix.as_flattened().iter().all(|sample| *sample == 0.0)
}

#[test]
fn a_jump_plays_its_sound_once_at_its_volume() {
    let source = json!({ "sound": "blip.wav", "play_on": "jumped", "volume": 0.5 });
    let mut listener = Listener::to(stage().player("AudioSource", source));
    assert!(is_silent(&listener.hold("", 10)));
    assert_near!(strength(&listener.hold("jump", 12), 1000.0)[1], 0.5, 0.02);
    listener.hold("", 1);
    assert!(is_silent(&listener.hold("", 120)) && !listener.speaker.is_busy());
}

#[test]
fn coins_that_are_destroyed_together_chime_to_the_end_as_one() {
    let chime = json!({ "sound": "blip.wav", "play_on": "collected" });
    let coins = ["a", "b", "c"].map(|id| trigger(id, [30, 4, 4, 4]).running("coin").with("AudioSource", chime.clone()));
    let source = r#"fn on_trigger_enter(me, other) { me.emit("collected"); me.destroy(); }"#;
    let mut listener = Listener::to(stage().with_all(coins).file("scripts/coin.rhai", source));
    assert_near!(strength(&listener.hold("right", 24), 1000.0)[0], 0.5, 0.02);
    assert_eq!(listener.game.world.objects().len(), 2);
}

#[test]
fn touched_is_for_players_only() {
    let bell =
        trigger("bell", [40, 0, 8, 16]).with("AudioSource", json!({ "sound": "blip.wav", "play_on": "touched" }));
    let mut listener = Listener::to(stage().with(bell).with(ledge_tests::loose("crate", [42, -20, 4, 4])));
    assert!(is_silent(&listener.hold("", 40)) && listener.game.count("trigger_enter") == 1);
    assert!(!is_silent(&listener.hold("right", 20)));
}

#[test]
fn a_loop_lasts_while_its_object_is_active_and_follows_edits() {
    let mut listener = Listener::to(humming(json!({})));
    assert_near!(listener.hears(300.0, 180), 1.0, 0.02);
    listener.game.set("hum.AudioSource", "pitch", 2);
    assert!(listener.hears(600.0, 30) > 0.9);
    listener.game.set("hum", "active", false);
    listener.hold("", 2);
    assert!(is_silent(&listener.hold("", 10)));
    listener.game.set("hum", "active", true);
    assert!(listener.hears(600.0, 30) > 0.9);
}

#[test]
fn a_sound_with_a_range_fades_with_distance_and_comes_from_its_side() {
    let at = |x: i32| {
        let level = humming(json!({ "range": 200 })).project(json!({ "view": [200, 100] }));
        strength(&Listener::to(level.change("hum", |hum| hum.at(x, 50))).hold("", 30), 300.0)
    };
    assert_near!(at(100)[0], 1.0, 0.02);
    let [left, right] = at(200);
    assert!(left < 0.4 && (0.5..0.7).contains(&right), "{left} {right}");
    assert_eq!(at(300), [0.0; 2]);
}

#[test]
fn music_goes_on_into_a_scene_with_the_same_and_fades_to_another() {
    let with = |music: &str| stage().settings(json!({ "music": music }));
    let level = with("tune.wav").file("tune.wav", tone(&[(400.0, 1.5), (500.0, 0.5)]));
    let mut listener =
        Listener::to(level.scene("same", with("tune.wav")).scene("other", with("high.wav")).scene("quiet", stage()));
    listener.hold("", 80);
    listener.game.world.switch_scene("same", Arrival::Start, TransitionStyle::Fade);
    listener.hold("", 10);
    assert_near!(listener.hears(500.0, 30), 1.0, 0.03);
    listener.game.world.switch_scene("other", Arrival::Start, TransitionStyle::None);
    listener.hold("", 27);
    let middle = listener.hold("", 6);
    assert!([400.0, 700.0].iter().all(|hertz| (0.3..0.6).contains(&strength(&middle, *hertz)[0])));
    listener.hold("", 30);
    let after = listener.hold("", 30);
    assert!(strength(&after, 700.0)[0] > 0.97 && strength(&after, 400.0)[0] < 0.001);
    listener.game.world.switch_scene("quiet", Arrival::Start, TransitionStyle::None);
    listener.hold("", 65);
    assert!(is_silent(&listener.hold("", 5)));
}

#[test]
fn after_a_rewind_the_music_and_the_loops_are_those_of_that_tick() {
    let level = humming(json!({})).settings(json!({ "music": "tune.wav" }));
    let mut listener = Listener::to(level.file("tune.wav", tone(&[(400.0, 1.25), (500.0, 0.75)])));
    listener.hold("", 80);
    let past = listener.game.clone();
    listener.game.world.destroy(listener.game.object("hum"));
    listener.hold("", 60);
    listener.speaker.hush();
    assert!(is_silent(&listener.speaker.render(0.2)[1000..]));
    listener.game = past;
    let mix = listener.hold("", 30);
    assert!(strength(&mix, 500.0)[0] > 0.95 && strength(&mix, 300.0)[0] > 0.95 && strength(&mix, 400.0)[0] < 0.02);
}

#[test]
fn pitch_varies_within_its_bounds_and_the_same_way_each_time() {
    let source = json!({ "sound": "blip.wav", "play_on": "jumped", "pitch": 2, "pitch_variation": 0.1 });
    let pitches = || {
        let mut game = stage().player("AudioSource", source.clone()).play();
        [(); 12].map(|()| effects::cues(&game.wait(100).hold("jump", 1).world)[0].pitch)
    };
    assert_eq!(pitches(), pitches());
    assert!(pitches().iter().all(|pitch| (1.8..=2.2).contains(pitch)));
    assert!(pitches().iter().any(|pitch| *pitch < 1.95) && pitches().iter().any(|pitch| *pitch > 2.05));
}

#[test]
fn scripts_play_sounds_music_loops_and_bursts_without_using_up_random_numbers() {
    let source = r#"
        fn start(me) { play_sound("blip.wav", 0.5, 2); play_sound("blop.wav"); me.after(1, "more"); me.after(3, "less"); }
        fn more(me) { play_music("high.wav", 0.5); me.play_sound(); me.burst(); }
        fn less(me) { play_music(""); me.stop_sound(); this.roll = random(); play_sound("blip.wav", 1, 0); }"#;
    let level = humming(json!({ "play_on": "", "pitch_variation": 0.0001 }))
        .change("hum", |hum| hum.with("Particles", json!({})));
    let mut listener = Listener::to(level.script("hum", source));
    assert_near!(listener.hears(2000.0, 6), 0.5, 0.02);
    listener.hold("", 120);
    let mix = listener.hold("", 30);
    assert!((strength(&mix, 700.0)[0] - 0.5).abs() < 0.02 && strength(&mix, 300.0)[0] > 0.95);
    listener.hold("", 100);
    assert!(is_silent(&listener.hold("", 5)));
    assert_eq!(listener.game.said(r#"there is no sound "blop.wav"; did you mean "blip.wav"?"#), 1);
    assert_eq!(listener.game.said("expected a pitch from 0.1 to 8, found 0"), 1);
    let silent = stage().with(object("hum")).script("hum", "fn start(me) { this.roll = random(); }").play();
    assert_eq!(listener.game.this("hum"), silent.this("hum"));
}

#[test]
fn the_pause_menu_stops_loops_but_not_music_and_its_volumes_act_by_group() {
    let buttons = ["effects_volume", "music_volume", "volume"].map(|action| json!({ "action": action }));
    let level = humming(json!({})).settings(json!({ "music": "high.wav" }));
    let mut listener = Listener::to(level.project(json!({ "menus": { "pause": buttons, "move_sound": "blip.wav" } })));
    listener.hold("", 70);
    listener.hold("pause", 2);
    let paused = listener.hold("", 30);
    assert!(strength(&paused, 700.0)[0] > 0.97 && strength(&paused, 300.0)[0] < 0.001);
    assert_near!(strength(&listener.hold("left", 12), 1000.0)[0], 0.9, 0.03);
    for key in "left down left left left left down left left left left left pause".split(' ') {
        listener.hold("", 15);
        listener.hold(key, 1);
    }
    let mix = listener.hold("", 60);
    assert_near!(strength(&mix, 300.0)[0], 0.8 * 0.5, 0.02);
    assert_near!(strength(&mix, 700.0)[0], 0.6 * 0.5, 0.02);
}

#[test]
fn an_ogg_file_plays() {
    let mut listener = Listener::to(humming(json!({ "sound": "tone.ogg" })).file("tone.ogg", OGG));
    assert_near!(listener.hears(440.0, 90), 1.0, 0.05);
}

#[test]
fn long_music_plays_at_once_from_its_beginning() {
    let level = stage().settings(json!({ "music": "long.wav" })).file("long.wav", tone(&[(400.0, 2.0), (500.0, 60.0)]));
    let mut listener = Listener::to(level);
    listener.hold("", 60);
    assert_near!(listener.hears(400.0, 60), 1.0, 0.02);
}

/// The mix of a file that loops in a group, from so many ticks after it began. Only music is streamed if it is short.
fn loop_mix((name, file): (&str, &[u8]), group: &str, pitch: f64, from_tick: u32) -> Vec<[f32; 2]> {
    let mut game = humming(json!({ "sound": name, "group": group, "pitch": pitch })).file(name, file).play();
    let mut speaker = Speaker::buffered();
    speaker.follow(&game.hold("", from_tick).world);
    speaker.render(5.0)
}

#[test]
fn a_stream_loops_and_seeks_to_the_very_samples_of_a_sound_that_is_decoded_whole() {
    let wav = tone(&[(440.0, 0.7), (620.0, 0.61)]);
    let adpcm = include_bytes!("../files/tone-adpcm.wav");
    for file in [("a.wav", &*wav), ("a.ogg", OGG), ("a.mp3", include_bytes!("../files/tone.mp3")), ("b.wav", adpcm)] {
        for (pitch, from_tick) in [(1.0, 1), (1.37, 7), (1.0, 71), (0.8, 1000)] {
            let [streamed, whole] = ["music", "effects"].map(|group| loop_mix(file, group, pitch, from_tick));
            let differs = streamed.iter().zip(&whole).position(|(a, b)| (a[0] - b[0]).abs() > 1e-4);
            assert!(differs.is_none() && !is_silent(&whole), "{} from tick {from_tick}: {differs:?}", file.0);
        }
    }
}

#[test]
fn a_long_sound_that_plays_once_is_heard_to_its_end_and_then_stops() {
    let file = tone(&[(400.0, 5.0), (500.0, 1.0)]);
    let mut speaker = Speaker::buffered();
    speaker.audition(&Sound::from_file("long.wav", file.into()).unwrap().into());
    speaker.render(5.5);
    assert_near!(strength(&speaker.render(0.49), 500.0)[0], 1.0, 0.02);
    speaker.render(0.1);
    assert!(!speaker.is_busy());
}

#[test]
fn music_that_is_damaged_part_of_the_way_plays_up_to_there_and_is_reported_once() {
    // Floating-point samples, of which one after two seconds is not a number.
    let mut file = tone(&[(400.0, 0.0)])[..44].to_vec();
    let rate = u32::from_le_bytes(*file[24..].first_chunk().unwrap());
    for (at, value) in [(20, 0x1_0003), (28, rate * 4), (32, 0x20_0004), (40, rate * 12)] {
        file[at..at + 4].copy_from_slice(&u32::to_le_bytes(value));
    }
    file.extend((0..rate * 3).flat_map(|frame| if frame == rate * 2 { f32::NAN } else { 0.25 }.to_le_bytes()));
    let mut listener = Listener::to(stage().settings(json!({ "music": "bad.wav" })).file("bad.wav", file));
    assert!(!is_silent(&listener.hold("", 130)));
    assert!(listener.hold("", 120).iter().all(|frame| *frame == [0.0; 2]));
    assert_eq!(listener.speaker.take_problems().len(), 1);
}

#[test]
fn a_header_that_makes_no_sense_is_refused_with_its_cause() {
    let cause = |at: usize, bytes: &[u8]| {
        let mut file = tone(&[(440.0, 0.1)]);
        file[at..at + bytes.len()].copy_from_slice(bytes);
        Sound::from_file("a.wav", file.into()).unwrap_err().to_string()
    };
    assert_eq!(cause(22, &[255, 255]), "it has 65535 channels, and must be mono or stereo");
    assert_eq!(cause(24, &[0; 4]), "it claims 0 samples a second");
    assert_eq!(cause(0, b"fLaC"), "it is not a WAV, Ogg Vorbis or MP3 file");
}

#[test]
fn a_damaged_file_is_reported_once_and_the_rest_is_heard() {
    let level = humming(json!({})).settings(json!({ "music": "cut.ogg" })).file("cut.ogg", &OGG[..300]);
    let mut listener = Listener { game: Game::start(level.document()), speaker: Speaker::buffered() };
    assert_near!(listener.hears(300.0, 30), 1.0, 0.02);
    let problems = listener.speaker.take_problems();
    assert!(problems.len() == 1 && problems[0].to_string().starts_with("cut.ogg: cannot be played"));
    assert_eq!(listener.game.document.check(), problems);
}
