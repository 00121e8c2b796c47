//! What playing a scene by itself finds, and what it keeps quiet about.

use std::time::Duration;

use ledge_engine::{Document, World, log::Level as LogLevel, math::vector};
use ledge_tests::{Level, level, object, solid, tiles, trigger};
use ledge_tools::time::{
    explore::{Exploration, Finding, FindingKind, Options, explore},
    solver::Monitor,
};
use serde_json::json;

use crate::scenes::{COIN, brisk, content, exit, mark, replay};

const FAILS: &str = "fn on_trigger_enter(me, other) {\n let zero = 0; 1 / zero }";

pub fn screen() -> Level {
    Level::empty().settings(json!({ "is_screen": true }))
}

/// The same with a brisk player, and an exit in a cell.
fn with_exit(room: Level, column: i32, row: i32) -> Level {
    let plain = json!({ "coyote_time": 0, "jump_buffer_time": 0 });
    brisk(room).controller(plain).with(exit("door", column, row, "end")).scene("end", screen())
}

/// A room with a pit of some tiles' depth, for a jump of just under three.
pub fn pit(depth: usize) -> Level {
    let top = ["##########", "#........#", "#........#", "#........#", "#P.......#"];
    let rows: Vec<_> = top.into_iter().chain(vec!["####..####"; depth]).chain(["##########"]).collect();
    with_exit(Level::drawn(&rows), 8, 4)
}

fn options() -> Options {
    let limit = Duration::from_secs(3600);
    Options { scenes: vec!["main".into()], limit, max_states: Some(1_000_000), ..Options::default() }
}

fn explored(level: &Level, options: &Options) -> Exploration {
    explore(&content(level), options, &Monitor::default(), |_| {}).unwrap()
}

fn findings(level: &Level) -> Vec<Finding> {
    explored(level, &options()).findings
}

#[track_caller]
fn only(level: &Level, kind: FindingKind) -> Finding {
    let mut found = findings(level);
    assert_eq!(found.iter().map(|it| it.kind).collect::<Vec<_>>(), [kind], "{:?}", texts(&found));
    found.remove(0)
}

fn texts(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| finding.text.as_str()).collect()
}

#[track_caller]
fn assert_quiet(level: &Level) {
    assert_eq!(texts(&findings(level)), [""; 0]);
}

/// The world after a finding's replay.
fn shown(level: &Level, finding: &Finding) -> World {
    let replay = finding.replay.as_ref().unwrap();
    let mut world = replay.start(&content(level)).unwrap();
    for input in replay.inputs() {
        world.step(input);
    }
    world
}

fn feet(world: &World) -> glam::DVec2 {
    vector(world.feet(world.player().unwrap()))
}

#[test]
fn a_sound_room_is_searched_until_nothing_new_turns_up() {
    let exploration = explored(&pit(2), &options());
    assert_eq!(exploration.findings, []);
    assert!(exploration.scenes[0].is_complete);
}

#[test]
fn a_deep_pit_is_one_proved_trap_whose_replay_ends_in_it() {
    let trap = only(&pit(5), FindingKind::Trap);
    assert!(trap.is_proved && trap.text.contains("is proved"), "{}", trap.text);
    assert_eq!(feet(&shown(&pit(5), &trap)).y, tiles(10));
}

#[test]
fn a_trap_is_not_called_proved_while_a_clock_runs() {
    let clock = "fn fields() { #{ age: 0.5 } } fn update(me, dt) { this.age += dt; }";
    let trap = only(&pit(5).with(object("clock")).script("clock", clock), FindingKind::Trap);
    assert!(!trap.is_proved && !trap.text.contains("proved"), "{}", trap.text);
}

#[test]
fn a_search_that_had_no_time_for_a_trap_is_not_complete() {
    let level = pit(9).controller(json!({ "accel_rate": 12, "air_jumps": 1 }));
    for states in [330_000, 400_000] {
        let exploration = explored(&level, &Options { max_states: Some(states), ..options() });
        assert!(exploration.findings.len() == 1 || !exploration.scenes[0].is_complete, "{states} states");
    }
}

#[test]
fn a_pit_in_which_the_player_bounces_for_ever_is_a_trap() {
    let spring = "fn on_trigger_enter(me, other) { other.vy = -200; }";
    only(&pit(5).with(trigger("spring", [64, 150, 32, 10])).script("spring", spring), FindingKind::Trap);
}

#[test]
fn a_pit_in_which_the_player_can_die_is_no_trap() {
    assert_quiet(&pit(5).with(trigger("thorn", [64, 120, 2, 2]).with("Hazard", json!({}))));
}

#[test]
fn a_pit_that_opens_after_half_a_minute_is_no_trap() {
    let rescue = "fn on_trigger_enter(me, other) { wait(30); other.teleport(20, 60); }";
    assert_quiet(&pit(5).with(trigger("floor", [64, 158, 32, 2])).script("floor", rescue));
}

#[test]
fn a_switch_that_shuts_the_only_door_for_good_is_a_trap() {
    let shuts = "fn on_trigger_enter(me, other) { find(\"gate\").active = true; }";
    let gate = solid("gate", [112, 16, 8, 64]).set(json!({ "active": false }));
    let trap = only(&pit(0).with_all([gate, mark("switch", 3, 1)]).script("switch", shuts), FindingKind::Trap);
    assert!((trap.position.x - 56.0).abs() < 16.0, "{}", trap.text);
}

#[test]
fn a_cutscene_that_never_gives_the_keys_back_is_a_trap() {
    let locks = "fn on_trigger_enter(me, other) { other.lock_input(); }";
    only(&pit(0).with(mark("actor", 3, 1)).script("actor", locks), FindingKind::Trap);
}

#[test]
fn a_script_that_destroys_the_player_is_pinned_where_that_last_stood() {
    let destroys = "fn on_trigger_enter(me, other) { other.destroy(); }";
    let trap = only(&pit(0).with(mark("hole", 3, 1)).script("hole", destroys), FindingKind::Trap);
    assert!((tiles(4)..tiles(5)).contains(&trap.position.y), "{}", trap.text);
}

#[test]
fn one_failing_line_is_one_finding_whose_replay_ends_in_the_error() {
    let level = pit(2).with_all([mark("a", 4, 6).running("bad"), mark("b", 2, 1).running("bad")]);
    let level = level.file("scripts/bad.rhai", FAILS);
    let error = only(&level, FindingKind::Error);
    assert!(error.text.starts_with("scripts/bad.rhai: line 2: "), "{}", error.text);
    assert!(shown(&level, &error).take_log().any(|message| message.level == LogLevel::Error));
}

#[test]
fn a_line_that_fails_with_other_words_in_each_scene_is_one_finding() {
    let fails = "fn on_trigger_enter(me, other) { let list = [0]; list[scene_name().len()] }";
    let room = pit(0).with(mark("bad", 3, 4)).script("bad", fails);
    let found = explored(&room.clone().scene("attic", room), &Options { scenes: vec![], ..options() }).findings;
    assert_eq!(found.len(), 1, "{:?}", texts(&found));
}

#[test]
fn an_error_across_the_only_way_does_not_hide_what_is_behind_it() {
    only(&pit(0).with(trigger("bad", [64, 16, 4, 64])).script("bad", FAILS), FindingKind::Error);
}

#[test]
fn an_error_on_a_screen_is_found() {
    let late = screen().with(object("late")).script("late", "fn start(me) { wait(20); let zero = 0; 1 / zero }");
    let found = explored(&pit(0).scene("end", late), &Options { scenes: vec![], ..options() }).findings;
    assert_eq!(found.iter().map(|it| (it.kind, &*it.scene)).collect::<Vec<_>>(), [(FindingKind::Error, "end")]);
}

fn open_roof() -> Level {
    let room = level! {
        "####..####"
        "#........#"
        "#...--...#"
        "#........#"
        "#P.--....#"
        "##########"
    };
    with_exit(room, 8, 4)
}

#[test]
fn a_hole_in_the_roof_is_one_escape_pinned_at_the_hole() {
    let escape = only(&open_roof(), FindingKind::Escape);
    assert!(escape.position.distance([tiles(5), 0.0].into()) < tiles(1), "{}", escape.text);
    assert!(feet(&shown(&open_roof(), &escape)).y <= 0.0);
}

#[test]
fn jumping_above_an_open_level_and_falling_off_its_end_are_no_escapes() {
    let level = level! {
        "....#....."
        ".P..#....."
        "##########"
        ".........."
        ".........."
        "....#....."
    };
    assert_quiet(&with_exit(level, 8, 1));
}

#[test]
fn a_gap_in_a_top_down_wall_is_an_escape() {
    let room = level! {
        "########"
        "#P.....#"
        "#......#"
        "###.####"
    };
    let level = with_exit(room, 6, 1).controller(json!({ "movement_type": "top_down" }));
    assert_eq!(only(&level, FindingKind::Escape).position.x.div_euclid(tiles(1)), 3.0);
}

fn coins_behind_a_wall() -> Level {
    let room = level! {
        "############"
        "#.....#....#"
        "#P....#....#"
        "############"
    };
    let coins = [("near", 3), ("first", 8), ("second", 10)].map(|(id, x)| mark(id, x, 2).running("coin"));
    with_exit(room, 5, 2).with_all(coins).file("scripts/coin.rhai", COIN)
}

#[test]
fn the_pickups_behind_one_wall_are_one_finding_with_no_replay() {
    let unreached = only(&coins_behind_a_wall(), FindingKind::Unreached);
    assert_eq!(unreached.objects, ["first", "second"]);
    assert_eq!(unreached.replay, None);
}

#[test]
fn a_blocked_exit_is_unreached_and_does_not_make_the_whole_room_a_trap() {
    assert_eq!(only(&pit(0).with(solid("wall", [96, 16, 8, 64])), FindingKind::Unreached).objects, ["door"]);
}

#[test]
fn what_a_recording_collects_counts_as_reached() {
    let level = coins_behind_a_wall().with(object("inside").at(115, 34));
    let recording = replay(json!({ "scene": "main", "entrance": "inside", "inputs": [[60, ["right"]]] }));
    assert_eq!(explored(&level, &Options { recordings: vec![recording], ..options() }).findings, []);
}

/// The boots in `shop` make the jump high enough for the pit in `main`.
fn game_with_boots(shop_exit: &str) -> Level {
    let takes = "fn on_trigger_enter(me, other) { game.boots = true; }";
    let shop = brisk(level! { "#P.....#" "########" })
        .with_all([trigger("boots", [48, -64, 4, 80]), exit("on", 6, 0, shop_exit)]);
    let wears = "fn start(me) { if game.boots { me.set(\"PlayerController\", \"jump_force\", 420); } }";
    (pit(5).script("player", wears).scene("shop", shop.script("boots", takes)))
        .project(json!({ "start_scene": "shop", "variables": { "boots": false } }))
}

#[test]
fn a_scene_is_explored_with_what_the_player_brings_along() {
    assert_quiet(&game_with_boots("main"));
}

#[test]
fn a_scene_that_nothing_leads_to_is_explored_with_what_it_needs() {
    only(&game_with_boots("end"), FindingKind::Trap);
    assert_quiet(&game_with_boots("end").settings(json!({ "needs": { "boots": true } })));
}

#[test]
fn a_need_that_is_no_variable_is_an_error_before_any_search() {
    let level = pit(0).scene("attic", pit(0).settings(json!({ "needs": { "kye": true } })));
    let monitor = Monitor::default();
    let error = explore(&content(&level), &Options { scenes: vec![], ..options() }, &monitor, |_| {}).unwrap_err();
    assert!(error.to_string().contains("no variable \"kye\""), "{error}");
    assert_eq!(monitor.states(), 0);
}

/// The project with its only finding marked as intended.
fn marked(level: &Level, kind: FindingKind) -> Document {
    let (finding, mut document) = (only(level, kind), level.document());
    document.apply([finding.set_intended(document.content(), true)]).unwrap();
    assert!(finding.is_intended(document.content()));
    document
}

#[test]
fn a_mark_holds_when_its_pit_is_made_deeper() {
    assert!(only(&pit(6), FindingKind::Trap).is_intended(marked(&pit(5), FindingKind::Trap).content()));
}

#[test]
fn a_mark_does_not_hide_a_trap_elsewhere() {
    let elsewhere = pit(5).settings(json!({ "intended": [{ "kind": "trap", "position": [300, 150] }] }));
    assert!(!only(&elsewhere, FindingKind::Trap).is_intended(&content(&elsewhere)));
}

#[test]
fn a_mark_holds_when_its_error_moves_to_another_line() {
    let failing = |source: &str| pit(0).with(mark("bad", 3, 4)).script("bad", source);
    let moved = only(&failing(&format!("\n\n{FAILS}")), FindingKind::Error);
    assert!(moved.is_intended(marked(&failing(FAILS), FindingKind::Error).content()));
}

#[test]
fn a_mark_can_be_taken_away() {
    let mut document = marked(&coins_behind_a_wall(), FindingKind::Unreached);
    let finding = only(&coins_behind_a_wall(), FindingKind::Unreached);
    document.apply([finding.set_intended(document.content(), false)]).unwrap();
    assert_eq!(document.content().scene("main").unwrap().settings.intended, []);
}

#[test]
fn a_new_pickup_beside_a_marked_one_is_reported_by_itself() {
    let level = coins_behind_a_wall().settings(json!({ "intended": [{ "kind": "unreached", "object": "first" }] }));
    let mut found = findings(&level);
    found.retain(|finding| !finding.is_intended(&content(&level)));
    assert_eq!(found.iter().map(|finding| &finding.objects).collect::<Vec<_>>(), [&["second"]]);
}

#[test]
fn any_number_of_cores_finds_the_same() {
    let on = |threads| explored(&open_roof(), &Options { threads, max_states: Some(50_000), ..options() }).findings;
    assert_eq!(on(1), on(3));
}

#[test]
fn a_search_that_is_cancelled_calls_nothing_unreached() {
    let monitor = Monitor::default();
    let cancel_once_begun = || {
        while monitor.states() == 0 {
            std::thread::yield_now();
        }
        monitor.cancel();
    };
    let exploration = std::thread::scope(|scope| {
        scope.spawn(cancel_once_begun);
        explore(&content(&coins_behind_a_wall()), &Options { max_states: None, ..options() }, &monitor, |_| {})
    });
    assert_eq!(exploration.unwrap().findings, []);
}
