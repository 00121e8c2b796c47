//! From a host's uneven frames to ticks, and its log.

use ledge_engine::{
    clock::{Clock, FrameRate, Pacer},
    input::{Actions, InputCollector, Key},
    log::{Level, Log, Message},
};
use serde_json::json;

use crate::running::plain;

fn key(name: &str) -> Key {
    Key::parse(name).unwrap()
}

#[test]
fn the_same_presses_give_the_same_ticks_at_any_frame_rate() {
    let play = |rate: u32| {
        let (mut game, mut clock, mut keys) = (plain(json!({})).play(), Clock::default(), InputCollector::default());
        for frame in 0..2 * rate {
            // Each of these rates begins a frame at every sixth of a second.
            let sixth = frame * 6 / rate;
            keys.key(key("D"), (1..8).contains(&sixth));
            keys.key(key("Space"), sixth == 3);
            for _ in 0..clock.advance(1.0 / f64::from(rate), 1.0, 60.0) {
                game.step(keys.take(&Actions::default()));
            }
        }
        (game.world.tick(), game.when("jumped"), game.world.hash())
    };
    assert_eq!((play(60).0, play(60).1), (120, vec![31]));
    assert!([30, 144, 240].into_iter().all(|rate| play(rate) == play(60)));
}

#[test]
fn frames_that_wake_early_or_late_move_the_game_evenly_and_a_missed_one_is_made_up() {
    for rate in [60.0, 144.0] {
        let (mut pacer, mut random) = (Pacer::default(), fastrand::Rng::with_seed(1));
        // Counted in frames of the display. Frame 900 is missed.
        let wakes: Vec<_> = (0..1200).filter(|at| *at != 900).map(|at| f64::from(at) + 0.3 * random.f64()).collect();
        let steps: Vec<_> = wakes.windows(2).map(|pair| pacer.even((pair[1] - pair[0]) / rate) * rate).collect();
        assert!(steps[300..899].iter().all(|step| (step - 1.0).abs() < 0.03), "measured, they are up to 0.3 out");
        assert!(steps[899] > 1.6);
        assert!((steps.iter().sum::<f64>() - 1199.0).abs() < 0.6);
    }
}

#[test]
fn a_stall_slows_the_game_and_leaves_no_burst() {
    for stall_secs in [0.1, 60.0, f64::INFINITY] {
        let mut clock = Clock::default();
        assert_eq!([stall_secs, 1.0 / 60.0, 1.0 / 60.0].map(|secs| clock.advance(secs, 1.0, 60.0)), [3, 1, 1]);
    }
}

#[test]
fn a_press_reaches_exactly_one_tick_however_short_it_was() {
    let (actions, mut keys) = (Actions::default(), InputCollector::default());
    let jump = actions.find("jump").unwrap();
    let three_ticks = |keys: &mut InputCollector| [(); 3].map(|()| keys.take(&actions));

    keys.key(key("Space"), true);
    keys.key(key("Space"), false);
    assert_eq!(
        three_ticks(&mut keys).map(|input| [input.pressed.has(jump), input.held.has(jump)]),
        [[true; 2], [false; 2], [false; 2]]
    );

    keys.key(key("Space"), true);
    assert_eq!(three_ticks(&mut keys).map(|input| input.pressed.has(jump)), [true, false, false]);
    keys.key(key("Space"), true);
    assert!(!keys.take(&actions).pressed.has(jump), "the system's key repeat is no press");
    keys.release_all();
    assert!(!keys.take(&actions).held.has(jump));
}

#[test]
fn an_action_is_held_while_any_of_its_keys_is() {
    let (actions, mut keys) = (Actions::default(), InputCollector::default());
    for (name, down) in [("KeyA", true), ("ArrowLeft", true), ("KeyA", false), ("ShiftRight", true)] {
        keys.key(key(name), down);
    }
    assert_eq!(keys.take(&actions).held, actions.find("left").unwrap().with(actions.find("dash").unwrap()));
}

#[test]
fn the_frame_rate_is_averaged_over_half_a_second() {
    let mut rate = FrameRate::default();
    [0.125, 0.25, 0.0625, 0.0625, 0.001].into_iter().for_each(|secs| rate.frame(secs));
    assert_eq!(rate.per_second(), 8.0);
}

#[test]
fn the_log_is_bounded_folds_repeats_and_mutes_sources() {
    let mut log = Log::default();
    (log.capacity, log.print, log.muted) = (2, false, ["noisy".into()].into());
    for (source, text) in [("", "old"), ("", "twice"), ("", "twice"), ("noisy", "unheard"), ("door", "stuck")] {
        log.push(Message::new(Level::Warning, source, text), 0.0);
    }
    let kept: Vec<_> = log.entries().map(|entry| format!("{} ×{}", entry.message, entry.count)).collect();
    assert_eq!(kept, ["[WARNING] twice ×2", "[WARNING][door] stuck ×1"]);
}
