//! On how many ticks a press can come.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Content, Input,
    input::Replay,
    playtest::{Tally, check},
};
use ledge_tests::{Level, eventually, for_each_seed};
use ledge_tools::{
    jobs::{Jobs, Progress},
    time::{
        History,
        slack::{Attempt, LiveSlack, Press, SlackMeter, Source, WIDEST, most_forgiving, tightest_jump},
        solver::Goal,
    },
};
use serde_json::json;

use crate::{
    scenes::{brisk, content, exit, random_game, random_inputs, replay},
    solver::query,
};

/// A pit of so many tiles with spikes in it, between the player and an exit.
pub fn gap(width: usize) -> Level {
    let floor = |pit: &str| format!("########{}{}", pit.repeat(width), "#".repeat(12 - width));
    let air = format!("#{}#", ".".repeat(18));
    let rows = [air.clone(), air.clone(), air.clone(), air, format!("#P{}#", ".".repeat(17)), floor("."), floor("^")];
    brisk(Level::drawn(&rows))
        .with(exit("door", 18, 4, "end"))
        .scene("end", Level::empty().settings(json!({ "is_screen": true })))
}

pub fn over_the_gap() -> Replay {
    let inputs = json!([[53, ["right"]], [20, ["right", "jump"]], [100, ["right"]]]);
    replay(json!({ "scene": "main", "expect": { "scenes": ["end"] }, "inputs": inputs }))
}

fn meter(content: &Arc<Content>, test: &Replay) -> SlackMeter {
    SlackMeter::new(Attempt::of_test(content, test).unwrap())
}

pub fn presses(content: &Arc<Content>, test: &Replay) -> Vec<Press> {
    meter(content, test).measure_all(&Progress::default()).unwrap()
}

pub fn jump_window(level: &Level) -> u32 {
    presses(&content(level), &over_the_gap()).iter().find(|press| press.is_jump).unwrap().window
}

/// A window by its definition: each moved press is played as a whole test.
fn window_by_whole_tests(content: &Arc<Content>, test: &Replay, press: &Press) -> u32 {
    let action = content.actions.find(&press.action).unwrap();
    let passes = |first: u64| {
        let mut inputs: Vec<Input> = test.inputs().collect();
        for input in &mut inputs[press.tick as usize - 1..][..press.length as usize] {
            (input.held, input.pressed) = (input.held.without(action), input.pressed.without(action));
        }
        let moved = &mut inputs[first as usize - 1..][..press.length as usize];
        moved.iter_mut().for_each(|input| input.held = input.held.with(action));
        moved[0].pressed = moved[0].pressed.with(action);
        check(content, &test.with_inputs(inputs)).unwrap().is_ok()
    };
    let earlier = (1..press.tick).rev().take(30).take_while(|tick| passes(*tick)).count();
    let later = (press.tick + 1..).take(30 - earlier).take_while(|tick| passes(*tick)).count();
    (1 + earlier + later) as u32
}

#[test]
fn windows_are_those_that_whole_tests_give() {
    let mut narrow = 0;
    for_each_seed(4, |mut rng| {
        let content = content(&random_game(&mut rng));
        let inputs = random_inputs(&mut rng, 110).into_iter().chain([Input::default(); 40]);
        let mut test = Replay::default().with_inputs(inputs);
        let mut world = test.start(&content).unwrap();
        let mut tally = Tally::new(&world);
        for input in test.inputs() {
            world.step(input);
            tally.observe(&world);
        }
        test.expect = Some(tally.expect());
        for press in presses(&content, &test) {
            assert_eq!(press.window, window_by_whole_tests(&content, &test, &press), "{press:?}");
            narrow += u32::from(press.window < WIDEST);
        }
    });
    assert!(narrow > 0, "no press needed any timing");
}

#[test]
fn each_further_tile_of_a_gap_costs_the_ticks_that_it_takes_to_run() {
    assert_eq!(jump_window(&gap(4)) - jump_window(&gap(5)), 8);
}

#[test]
fn a_window_is_the_same_wherever_in_it_the_press_falls() {
    let content = content(&gap(4));
    let jump = presses(&content, &over_the_gap()).remove(1);
    let inputs = json!([[53 - jump.earlier, ["right"]], [20, ["right", "jump"]], [140, ["right"]]]);
    let earliest = presses(&content, &replay(json!({ "expect": { "scenes": ["end"] }, "inputs": inputs }))).remove(1);
    assert_eq!((earliest.window, earliest.earlier), (jump.window, 0));
}

#[test]
fn a_press_that_does_not_matter_has_the_widest_window() {
    let test = replay(json!({ "inputs": [[1, ["jump"]], [60, []]] }));
    assert_eq!(presses(&content(&gap(3)), &test)[0].window, WIDEST);
}

#[test]
fn the_presses_of_a_failing_test_have_no_window() {
    let windows: Vec<_> = presses(&content(&gap(8)), &over_the_gap()).iter().map(|press| press.window).collect();
    assert_eq!(windows, [0, 0]);
}

#[test]
fn a_variant_stops_once_it_has_rejoined_the_run() {
    let ticks_played = |idle: u32| {
        let test = replay(json!({ "inputs": [[40, []], [5, ["jump"]], [idle, []]] }));
        let meter = meter(&content(&gap(3)), &test);
        meter.measure_all(&Progress::default()).unwrap();
        meter.ticks_played()
    };
    // The run itself is played twice, and none of its thirty variants any further.
    assert_eq!(ticks_played(1200) - ticks_played(200), 2 * 1000);
}

fn settled(source: Source) -> LiveSlack {
    let mut slack = LiveSlack::default();
    slack.restart(&Jobs::default(), source, "main", DVec2::ZERO);
    eventually("the slack", || {
        slack.update();
        (!slack.is_measuring()).then_some(())
    });
    slack
}

#[test]
fn a_recording_is_measured_life_by_life() {
    let content = content(&gap(5).project(json!({ "on_death": "respawn" })));
    let mut history = History::new(&content, &Replay::default()).unwrap();
    let right = content.actions.find("right").unwrap();
    while ledge_engine::playtest::death(history.world()).is_none() {
        history.step(Input::holding(right, history.world().input().held), &content);
    }
    for input in [Input::default(); 60].into_iter().chain(over_the_gap().inputs()) {
        history.step(input, &content);
    }
    let slack = settled(Source::recording(&history, &content));
    let jump = slack.presses.iter().find(|placed| placed.press.is_jump).unwrap();
    assert_eq!(jump.press.window, jump_window(&gap(5)));
}

#[test]
fn the_most_forgiving_route_has_the_whole_window_that_a_gap_allows() {
    let level = gap(4).controller(json!({ "low_jump_multiplier": 2 }));
    let content = content(&level);
    // A short hop, after a needless one.
    let inputs = json!([[2, ["right", "jump"]], [55, ["right"]], [9, ["right", "jump"]], [80, ["right"]]]);
    let narrow = replay(json!({ "scene": "main", "expect": { "scenes": ["end"] }, "inputs": inputs }));
    let before = tightest_jump(&presses(&content, &narrow)).unwrap().window;
    let easiest = most_forgiving(&content, &query(Goal::Exit), &narrow, &Progress::default()).unwrap();
    let after = tightest_jump(&presses(&content, &easiest.route)).unwrap().clone();
    assert!(before > 0 && after.window > before && after.window >= jump_window(&level), "{before}, {after:?}");
}

#[test]
fn the_most_forgiving_route_presses_in_the_middle_of_the_window() {
    let easiest = most_forgiving(&content(&gap(5)), &query(Goal::Exit), &over_the_gap(), &Progress::default());
    let jump = tightest_jump(&easiest.unwrap().presses).unwrap().clone();
    assert!(jump.earlier.abs_diff(jump.later()) <= 1, "{jump:?}");
}
