//! The solver's answers. Each route is checked by playing it as a test.

use std::time::Duration;

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    input::Replay,
    playtest::{Expect, check},
};
use ledge_tests::{Level, level, lift, loose, object, solid, tiles, trigger};
use ledge_tools::time::solver::{Answer, Goal, Monitor, Query, Report, solve};
use serde_json::json;

use crate::scenes::{COIN, brisk, content, exit, mark, random_inputs, random_room};

/// Only ends a test that would otherwise hang.
pub fn query(goal: Goal) -> Query {
    Query { limit: Duration::from_secs(300), ..Query::new("main", goal) }
}

pub fn search(level: &Level, query: &Query) -> Report {
    solve(&content(level), query, &Monitor::default()).unwrap()
}

#[track_caller]
pub fn route(level: &Level, query: &Query) -> Replay {
    let report = search(level, query);
    let Answer::Solved(route) = report.answer else { panic!("{}", report.headline()) };
    assert_eq!(check(&content(level), &route).unwrap().err(), None);
    *route
}

#[track_caller]
pub fn assert_solved(level: &Level) {
    assert_eq!(route(level, &query(Goal::touch("goal"))).expect.unwrap().touches, ["goal"]);
}

/// A wall of 48 px before the goal, for a jump of 47.5 px. No coyote time or buffer, which only add states.
pub fn walled() -> Level {
    let room = level! {
        "#######"
        "#.....#"
        "#.....#"
        "#..#..#"
        "#..#..#"
        "#P.#..#"
        "#######"
    };
    brisk(room).controller(json!({ "coyote_time": 0, "jump_buffer_time": 0 })).with(mark("goal", 5, 5))
}

#[test]
fn levels_that_are_solvable_by_construction_are_solved() {
    for seed in 0..16 {
        let rng = &mut Rng::with_seed(seed);
        let level = random_room(rng);
        // The goal goes on the furthest place that any of some random plays got to alive.
        let mut furthest = (0.0, [0.0; 2]);
        for _ in 0..12 {
            let mut game = level.play();
            for input in random_inputs(rng, 500) {
                game.step(input);
                if game.world.is_player_dead() {
                    break;
                }
                let seen = game.player();
                if seen.left - 2.0 * seen.top > furthest.0 || furthest.1 == [0.0; 2] {
                    furthest = (seen.left - 2.0 * seen.top, [seen.left + 4.0, seen.top + 4.0]);
                }
            }
        }
        assert_solved(&level.with(trigger("goal", [furthest.1[0], furthest.1[1], 4.0, 4.0])));
    }
}

#[test]
fn half_a_pixel_decides_and_the_report_shows_how_near_the_player_came() {
    let coins = [mark("near", 2, 3), mark("far", 4, 5)].map(|coin| coin.running("coin"));
    let level = walled().with_all(coins).file("scripts/coin.rhai", COIN);
    let report = search(&level, &query(Goal::touch("goal")));
    assert!(matches!(report.answer, Answer::Impossible(_)), "{}", report.headline());
    assert_eq!(report.missed.iter().map(|missed| &missed.id).collect::<Vec<_>>(), ["far"]);
    assert_eq!(report.survey.closest.as_ref().unwrap().distance, 36.0);
    assert!(report.survey.has_reached(DVec2::new(tiles(2), tiles(3))));
    assert!(!report.survey.has_reached(DVec2::new(tiles(5), tiles(3))));
    assert_solved(&level.controller(json!({ "jump_force": 302 })));
}

#[test]
fn a_gap_is_crossed_by_a_ferry_or_by_a_dash() {
    let gap = brisk(level! {
        "#..............#"
        "#P.............#"
        "##............##"
        "#..............#"
        "#^^^^^^^^^^^^^^#"
        "################"
    })
    .with(mark("goal", 14, 1));
    assert_solved(&gap.clone().with(lift("ferry", [20, 48, 40, 8], [45, 0])));
    assert_solved(&gap.controller(json!({ "dash_speed": 900, "dash_charges": 1 })));
}

#[test]
fn a_lift_is_waited_for_and_an_enemy_got_past() {
    let path = json!({ "waypoints": [[0, 104]], "speed": 30, "wait": 0.5 });
    let enemy = loose("enemy", [70, 134, 10, 10]).with("Patrol", json!({}));
    let sting = trigger("sting", [-1, -1, 12, 11]).set(json!({ "parent": "enemy" })).with("Hazard", json!({}));
    let level = level! {
        "#............#"
        "#............#"
        "#########....#"
        "#............#"
        "#............#"
        "#............#"
        "#............#"
        "#............#"
        "#P.#.....#...#"
        "##############"
    };
    let platform =
        solid("lift", [170, 32, 32, 4]).with("BoxCollider2D", json!({ "one_way": true })).with("PathMover", path);
    assert_solved(&brisk(level).with_all([enemy, sting, platform, mark("goal", 1, 1)]));
}

#[test]
fn a_top_down_door_needs_three_keys_and_a_button_of_the_games_own() {
    let maze = level! {
        "#############"
        "#...#...#...#"
        "#.#.#.#.#.#.#"
        "#.#...P...#.#"
        "#.####.####.#"
        "#..#.....#..#"
        "#############"
    };
    let key = r#"fn on_trigger_enter(me, other) {
        let door = find("door");
        door.remember("keys", (door.recall("keys") ?? 0) + 1);
        me.destroy();
    }"#;
    let door =
        r#"fn on_trigger_stay(me, other) { if pressed("use") && me.recall("keys") == 3 { me.active = false; } }"#;
    let reach = json!({ "is_trigger": true, "size": [16, 12], "offset": [0, -8] });
    let keys = [(2, 5), (10, 5), (7, 1)].map(|(x, y)| mark(&format!("key{x}"), x, y).running("key"));
    let level = (maze.controller(json!({ "movement_type": "top_down", "speed": 120 })))
        .project(json!({ "actions": { "use": ["E"] } }))
        .with_all(keys)
        .with_all([solid("door", [96, 64, 16, 16]).and("BoxCollider2D", reach), mark("goal", 8, 5)])
        .file("scripts/key.rhai", key)
        .script("door", door);
    assert_solved(&level);
}

#[test]
fn a_key_is_fetched_from_another_scene() {
    let key = r#"fn on_trigger_enter(me, other) { other.remember("key", true); me.destroy(); }"#;
    let door = r#"fn start(me) { me.active = find("player").recall("key") != true; }"#;
    let cellar = brisk(level! { "#.P....#" "########" })
        .with_all([exit("up", 1, 0, "main"), mark("key", 6, 0)])
        .script("key", key);
    let level = brisk(level! { "########" "#..P...#" "########" })
        .change("player", |player| player.set(json!({ "persistent": true })))
        .with_all([exit("down", 1, 1, "cellar"), solid("door", [80, 16, 8, 16]), mark("goal", 6, 1)])
        .script("door", door)
        .scene("cellar", cellar);
    assert_solved(&level);
}

#[test]
fn the_default_goal_is_any_exit_but_the_way_in() {
    let hall = || brisk(level! { "#.P..............#" "##################" });
    let west = hall().with(exit("east", 16, 0, "main"));
    let doors = [exit("back", 1, 0, "west"), exit("on", 16, 0, "east"), object("far").at(220, 2)];
    let level = hall().with_all(doors).scene("west", west).scene("east", hall().with(exit("back", 1, 0, "main")));
    let mut query = query(Goal::Exit);
    // A route may go out by the way in and come back, so only its end is certain.
    let end = |query: &_| route(&level, query).expect.unwrap().scenes.pop().unwrap();
    assert_eq!(end(&query), "east");
    query.setup.entrance = Some("far".into());
    assert_eq!(end(&query), "west");
}

#[test]
fn starting_variables_change_the_answer_and_are_kept_in_the_route() {
    let script =
        r#"fn fields() { #{ open: false } } fn start(me) { me.active = !this.open && me.recall("open") != true; }"#;
    let level =
        walled().with(solid("lid", [16, 16, 32, 32])).script("lid", script).controller(json!({ "jump_force": 340 }));
    assert!(matches!(search(&level, &query(Goal::touch("goal"))).answer, Answer::Impossible(_)));
    for name in ["lid.open", "lid.memory.open", "lid.BoxCollider2D.is_trigger"] {
        let mut query = query(Goal::touch("goal"));
        query.setup.variables.insert(name.into(), true.into());
        assert_eq!(route(&level, &query).setup, query.setup);
    }
}

#[test]
fn a_new_route_meets_all_that_a_test_expects() {
    let coins = [(1, 1), (9, 3), (14, 1)].map(|(x, y)| mark(&format!("coin{x}"), x, y).running("coin"));
    let room = brisk(level! {
        "#..............#"
        "#..............#"
        "#..............#"
        "#.....P........#"
        "################"
    });
    let collects = ["coin1", "coin9", "coin14"].map(String::from).into();
    let expect = Expect { collects, reaches: Some([24.0, 64.0]), ..Expect::default() };
    let level = room.with_all(coins).file("scripts/coin.rhai", COIN);
    assert_eq!(route(&level, &query(Goal::Meet(expect.clone()))).expect, Some(expect));
}

#[test]
fn a_search_that_is_cancelled_claims_nothing() {
    let monitor = Monitor::default();
    monitor.cancel();
    assert_eq!(solve(&content(&walled()), &query(Goal::touch("goal")), &monitor).unwrap().answer, Answer::Cancelled);
}

#[test]
fn the_start_scenes_only_exit_is_the_goal_however_near_it_is() {
    let hall = || brisk(level! { "#.P....#" "########" });
    let level = hall().with(exit("on", 5, 0, "east")).scene("east", hall().with(exit("back", 1, 0, "main")));
    assert_eq!(route(&level, &query(Goal::Exit)).expect.unwrap().scenes, ["east"]);
}

#[test]
fn a_goal_that_allows_a_death_is_never_called_impossible() {
    let expect = |deaths| ledge_engine::playtest::Expect { touches: vec!["goal".into()], deaths, ..Default::default() };
    let level = walled().with(solid("lid", [16, 16, 32, 32])).controller(json!({ "jump_force": 340 }));
    assert!(matches!(search(&level, &query(Goal::Meet(expect(0)))).answer, Answer::Impossible(_)));
    assert!(matches!(search(&level, &query(Goal::Meet(expect(1)))).answer, Answer::NotFound));
}

/// A corridor with a trap that fails in its script, of a height in pixels.
fn trapped(height: i32) -> Level {
    let room = level! {
        "######"
        "#....#"
        "#P...#"
        "######"
    };
    let trap = trigger("trap", [40, 48 - height, 4, height]);
    let level = brisk(room).controller(json!({ "coyote_time": 0, "jump_buffer_time": 0 })).with(mark("goal", 4, 2));
    level.with(trap).script("trap", "fn on_trigger_enter(me, other) { let zero = 0; 1 / zero }")
}

#[test]
fn a_route_goes_round_a_script_error() {
    assert_solved(&trapped(2));
}

#[test]
fn a_goal_that_only_an_error_leads_to_is_not_solved() {
    let report = search(&trapped(32), &query(Goal::touch("goal")));
    assert_eq!(report.headline(), "Impossible without an error");
    assert_eq!(report.survey.error.unwrap().source, "scripts/trap.rhai");
}

#[test]
fn a_route_that_fails_behind_the_exit_is_reported_with_the_cause() {
    let next = walled().script("goal", "fn start(me) { let zero = 0; 1 / zero }");
    let level = walled().with(exit("out", 2, 5, "next")).scene("next", next);
    let query = query(Goal::touch("out"));
    let refusal = solve(&content(&level), &query, &Monitor::default()).unwrap_err().to_string();
    assert!(refusal.contains("as a test it fails") && refusal.contains("scripts/goal.rhai"), "{refusal}");
}

#[test]
fn a_goal_that_only_player_two_can_reach_is_solved() {
    let second =
        loose("two", [66, 82, 12, 14]).with("PlayerController", json!({ "movement_type": "platformer", "player": 2 }));
    assert_solved(&walled().with(second));
}

#[test]
fn a_door_that_opens_on_a_release_is_solved() {
    let source = "fn update(me, dt) { if released(`confirm`) { me.active = false; } }";
    let level =
        brisk(level! { "#######" "#P....#" "#######" }).with(solid("door", [48, 16, 16, 16])).script("door", source);
    assert_solved(&level.with(mark("goal", 5, 1)));
}

#[test]
fn a_wall_that_a_script_digs_away_is_no_proof_against_a_level() {
    let lever = object("lever").at(40, 56).with("CircleCollider2D", json!({ "radius": 4 }));
    let digs = "fn on_trigger_enter(me, other) { find(\"map\").set_tile(3, 5, \"\"); }";
    assert_solved(&walled().with(lever).script("lever", digs));
}

#[test]
fn a_variables_value_can_be_the_goal() {
    let counts = "fn on_trigger_enter(me, other) { game.bells += 1; }";
    let level =
        walled().project(json!({ "variables": { "bells": 0 } })).with(mark("bell", 2, 3)).script("bell", counts);
    assert_eq!(route(&level, &query(Goal::variable("bells", 2.into()))).expect.unwrap().variables["bells"], 2);
}

#[test]
fn a_goal_that_names_no_variable_is_refused() {
    let refusal = solve(&content(&walled()), &query(Goal::variable("bells", 2.into())), &Monitor::default());
    assert_eq!(refusal.unwrap_err().to_string(), "the project declares no variable \"bells\"");
}

#[test]
fn the_seed_alone_decides_the_route() {
    let level = walled().controller(json!({ "jump_force": 340 }));
    let found = |seed, threads| route(&level, &Query { seed, threads, ..query(Goal::touch("goal")) });
    assert_eq!(found(1, 1), found(1, 3));
    assert_ne!(found(1, 1), found(2, 1));
}
