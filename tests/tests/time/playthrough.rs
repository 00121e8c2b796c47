//! The whole game, searched room by room.

use std::time::Duration;

use ledge_engine::playtest::check;
use ledge_tests::{Level, level, object, solid, trigger};
use ledge_tools::time::{
    playthrough::{Ending, Options, Playthrough, play_through},
    solver::Monitor,
};
use serde_json::json;

use crate::{
    explore::screen,
    scenes::{brisk, content, exit, mark},
};

fn options() -> Options {
    Options { limit: Duration::from_secs(3600), max_states: Some(2_000_000), ..Options::default() }
}

fn played(game: &Level, options: &Options) -> Playthrough {
    let report = play_through(&content(game), options, &Monitor::default(), |_| {}).unwrap();
    if let Some(route) = &report.route {
        assert_eq!(check(&content(game), route).unwrap().err(), None);
    }
    report
}

fn corridor() -> Level {
    brisk(level! {
        "##########"
        "#........#"
        "#........#"
        "#........#"
        "#...P....#"
        "##########"
    })
}

/// A title, and a hall whose east door is behind a wall of some height that the `key` in the cellar takes away.
pub fn game(wall_height: i32) -> Level {
    let title = screen().with(
        object("menu")
            .with("Menu", json!({ "items": [{ "action": "quit" }, { "action": "new_game", "scene": "main" }] })),
    );
    let cellar = corridor().with_all([exit("up", 8, 4, "main"), mark("key", 1, 2)]);
    let cellar = cellar.script("key", "fn on_trigger_enter(me, other) { game.key = true; me.active = false; }");
    let tower = corridor().with(exit("on", 8, 4, "end")).settings(json!({ "needs": { "key": true } }));
    let wall = solid("wall", [100, 80 - wall_height, 8, wall_height]);
    (corridor().with_all([exit("down", 1, 4, "cellar"), wall, exit("east", 8, 4, "tower")]))
        .script("wall", "fn start(me) { me.active = !game.key; }")
        .project(json!({ "start_scene": "title", "variables": { "key": false } }))
        .scene("title", title)
        .scene("cellar", cellar)
        .scene("tower", tower)
        .scene("attic", corridor())
        .scene("end", screen())
}

#[test]
fn the_route_goes_from_the_title_by_way_of_the_key_to_the_ending() {
    let report = played(&game(64), &options());
    assert_eq!(report.path[..3], ["title", "main", "cellar"]);
    assert_eq!(report.route.unwrap().expect.unwrap().scenes.last().unwrap(), "end");
}

#[test]
fn each_room_is_listed_with_what_it_opens_with() {
    let report = played(&game(64), &Options { maps_rooms: true, ..options() });
    let rooms = report.rooms.iter().map(|room| {
        let abilities: String = room.opens_with.iter().map(|ability| format!(" with {ability}")).collect();
        format!("{}{}{abilities}", if room.is_reached { "" } else { "not " }, room.scene)
    });
    assert_eq!(rooms.collect::<Vec<_>>(), ["title", "main", "cellar", "tower with key", "end with key", "not attic"]);
    assert!(report.is_complete && report.sequence_breaks.is_empty());
}

#[test]
fn a_wall_that_can_be_jumped_is_a_way_in_without_the_key() {
    let [found] = &played(&game(44), &options()).sequence_breaks[..] else { panic!("expected one") };
    assert_eq!(found.text(), "\"tower\" can be reached without key.");
    let mut world = found.replay.start(&content(&game(44))).unwrap();
    for input in found.replay.inputs() {
        world.step(input);
    }
    assert_eq!((world.scene_name(), world.variable("key").unwrap()), ("tower", &false.into()));
}

#[test]
fn a_key_that_has_been_used_up_was_still_had() {
    let game = game(64).script("east", "fn on_trigger_enter(me, other) { game.key = false; }");
    assert_eq!(played(&game, &options()).sequence_breaks, []);
}

#[test]
fn a_need_that_is_no_variable_is_an_error_that_names_its_file() {
    let game = game(64).settings(json!({ "needs": { "kye": true } }));
    let error = play_through(&content(&game), &options(), &Monitor::default(), |_| {}).unwrap_err().to_string();
    assert!(error.contains("scenes/main.json") && error.contains("no variable \"kye\""), "{error}");
}

#[test]
fn a_variable_can_be_the_ending() {
    let report = played(&game(64), &Options { ending: Ending::Variable("key".into(), true.into()), ..options() });
    assert_eq!(report.route.unwrap().expect.unwrap().variables["key"], true);
    assert_eq!(report.path.last().unwrap(), "cellar");
}

#[test]
fn a_game_that_cannot_be_finished_gives_its_furthest_run() {
    let report = played(&game(64).scene("tower", corridor()), &Options { max_states: Some(150_000), ..options() });
    assert!(report.route.is_none() && report.furthest.is_some());
    assert_eq!(report.path.last().unwrap(), "tower");
}

#[test]
fn a_screen_between_two_levels_is_no_ending() {
    let between = screen().with(object("story")).script("story", "fn start(me) { wait(12); switch_scene(\"last\"); }");
    let game = (corridor().with(exit("on", 8, 4, "between")).scene("between", between))
        .scene("last", corridor().with(exit("on", 8, 4, "end")))
        .scene("end", screen());
    assert_eq!(played(&game, &options()).path, ["main", "between", "last", "end"]);
}

#[test]
fn a_long_conversation_with_the_right_answer_opens_the_way() {
    let talk = r#"fn on_trigger_enter(me, other) {
        other.lock_input();
        for line in 0..12 { wait_ticks(2); wait_until(|| pressed("confirm")); }
        wait_ticks(1);
        wait_until(|| pressed("confirm") || pressed("up"));
        if pressed("up") { find("wall").active = false; }
        other.unlock_input();
    }"#;
    let things = [trigger("guard", [24, 16, 4, 64]), solid("wall", [100, 16, 8, 64]), exit("on", 8, 4, "end")];
    let game = corridor().with_all(things).script("guard", talk).scene("end", screen());
    assert!(played(&game, &options()).route.is_some());
}

#[test]
fn the_dialogue_box_is_read_through_and_its_last_option_chosen() {
    let talk = r#"fn on_trigger_enter(me, other) {
        for line in 0..6 { say("Guard", "Nobody passes who has not heard me out."); }
        if choose(["Fight", "Flee", "Ask nicely"]) == 2 { find("wall").active = false; }
    }"#;
    let things = [trigger("guard", [24, 16, 4, 64]), solid("wall", [100, 16, 8, 64]), exit("on", 8, 4, "end")];
    let game = corridor().with_all(things).script("guard", talk).scene("end", screen());
    assert!(played(&game, &options()).route.is_some());
}

#[test]
fn two_crates_are_pushed_on_to_their_plates() {
    let room = level! {
        "###########"
        "#.......###"
        "#.......###"
        "#P........#"
        "#.......###"
        "#.......###"
        "#.......###"
        "###########"
    };
    let slides = r#"fn update(me, dt) {
        for way in [["left", -1, 0], ["right", 1, 0], ["up", 0, -1], ["down", 0, 1]] {
            let ahead = if held(way[0]) { me.cast_box(way[1], way[2]) };
            if ahead != () && ahead.object.name == "Crate" && ahead.object.cast_box(16 * way[1], 16 * way[2]) == () {
                ahead.object.position += vec2(16 * way[1], 16 * way[2]);
            }
        }
    }"#;
    let opens = r#"fn update(me, dt) {
        let crates = find_tagged("crate");
        me.active = !find_tagged("plate").all(|plate| crates.some(|it| it.position == plate.position));
    }"#;
    let crates = [("a", 48, 48), ("b", 80, 64)]
        .map(|(id, x, y)| solid(id, [x, y, 16, 16]).set(json!({ "name": "Crate", "tags": ["crate"] })));
    let plates = [("c", 32, 80), ("d", 96, 32)].map(|(id, x, y)| object(id).at(x, y).set(json!({ "tags": ["plate"] })));
    let game = (room.controller(json!({ "movement_type": "top_down", "speed": 90 })).with_all(crates).with_all(plates))
        .with_all([solid("gate", [128, 48, 8, 16]), exit("on", 9, 3, "end")])
        .script("player", slides)
        .script("gate", opens)
        .scene("end", screen());
    assert!(played(&game, &options()).route.is_some());
}

#[test]
fn a_search_that_finds_no_ending_names_the_error_that_ended_its_runs() {
    let game = game(64).script("wall", "fn update(me, dt) { let zero = 0; if time() > 0.1 { 1 / zero } }");
    let report = played(&game, &Options { max_states: Some(20_000), ..options() });
    let said = report.explanation();
    assert!(said.contains("Runs from main ended in [ERROR][scripts/wall.rhai]"), "{said}");
}

#[test]
fn a_button_that_opens_a_map_does_not_hold_up_the_search() {
    let states = |script: &str| {
        let hall = brisk(Level::drawn(&[format!("P{}", ".".repeat(99)), "#".repeat(100)]));
        let map = object("atlas").set(json!({ "while_paused": true }));
        let game = hall.with_all([exit("out", 99, 0, "end"), map]).script("atlas", script).scene("end", screen());
        let game = game.project(json!({ "actions": { "map": ["M"] } }));
        (0..4).map(|seed| played(&game, &Options { seed, ..options() }).states).sum::<u64>()
    };
    let plain = states("fn update(me, dt) { pressed(\"map\"); }");
    let with_map =
        states("fn update(me, dt) { if pressed(\"map\") { if is_paused() { resume_game() } else { pause_game() } } }");
    assert!(with_map < 2 * plain, "{with_map} states with a map, and {plain} without");
}

#[test]
fn a_boss_that_can_be_hurt_only_after_long_waits_is_beaten() {
    let script = r#"
        fn start(me) {
            loop {
                wait(7);
                wait_until(|| player().center.distance(me.center) < 24);
                me.hurt(1);
            }
        }
        fn on_death(me, other) { switch_scene("end"); }"#;
    let boss = mark("boss", 7, 4).with("Health", json!({ "max": 6, "invulnerable_time": 0 }));
    let game = corridor().with(boss).script("boss", script).scene("end", screen());
    assert!(played(&game, &Options { max_states: Some(150_000), ..options() }).route.is_some());
}
