//! "Impossible" is never a guess.

use std::collections::BTreeMap;

use fastrand::Rng;
use ledge_engine::Role;
use ledge_engine::{Component, Document, Input, Registry, World, components::Preset, world::Reads};
use ledge_tests::{Level, level, object, trigger};
use ledge_tools::time::solver::{Answer, Goal, Monitor, Query, solve};
use serde_json::json;

use crate::{
    scenes::{brisk, random_inputs, random_room},
    solver::{assert_solved, query, search, walled},
};

fn with_looks(level: Level) -> Level {
    let clips = json!({ "animations": { "idle": [{ "duration": 0.1 }, { "duration": 0.2 }] }, "default_animation": "idle", "frame_duration": 0.13 });
    level.player("Animator", clips).with(object("camera").with("Camera", json!({ "target": "player" })))
}

/// A search with several times the states that it takes to prove a simpler level impossible.
fn enough_to_prove(simpler: &Level) -> Query {
    let proof = search(simpler, &query(Goal::touch("goal")));
    assert!(matches!(proof.answer, Answer::Impossible(_)), "{}", proof.headline());
    Query { max_states: Some(4 * proof.states), ..query(Goal::touch("goal")) }
}

/// A player who is walled in, and a goal outside.
fn cell() -> Level {
    brisk(level! { "###" "#P#" "###" }).with(trigger("goal", [90, 0, 8, 8]))
}

fn reads_after_a_while(level: &Level) -> Reads {
    let mut world = level.play().world;
    world.watch_reads();
    world.reads();
    (0..5).for_each(|_| world.step(Input::default()));
    world.reads()
}

#[test]
fn worlds_with_one_key_play_on_alike_whatever_is_done_with_the_other_actions() {
    let mut merged = 0;
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let preset = Preset::ALL[seed as usize % 4].controller(&Default::default());
        let level = if seed < 12 { walled().controller(json!(preset)) } else { random_room(rng) };
        let mut world = with_looks(level).play().world;
        world.watch_reads();
        let (reads, mut first_with_key) = (world.reads(), BTreeMap::<u128, World>::new());
        let heard = reads.held.with(reads.pressed);
        for input in random_inputs(rng, 1500) {
            let mut twin = first_with_key.entry(world.gameplay_key(reads)).or_insert_with(|| world.clone()).clone();
            merged += usize::from(twin.tick() != world.tick());
            let held = input.held.and(reads.held).with(input.pressed.and(heard));
            twin.step(Input { held, pressed: input.pressed.and(reads.pressed), ..input });
            world.step(input);
            if world.is_player_dead() {
                break;
            }
            // Whether a jump has been cut is noted even where it changes nothing, so places are compared.
            let places = |world: &World| {
                let things = world.objects().filter(|object| world.id(*object) != "camera");
                things.map(|object| (world.position(object), world.is_active(object))).collect::<Vec<_>>()
            };
            assert_eq!(places(&twin), places(&world), "seed {seed}, tick {}", world.tick());
        }
    }
    assert!(merged > 200, "only {merged} states were met twice");
}

#[test]
fn a_camera_and_animations_that_nothing_reads_do_not_stop_a_proof() {
    assert!(matches!(search(&with_looks(walled()), &query(Goal::touch("goal"))).answer, Answer::Impossible(_)));
}

#[test]
fn what_a_script_reads_becomes_part_of_the_state() {
    let reading = |source: &str| {
        reads_after_a_while(&with_looks(walled()).script("player", &format!("fn update(me, dt) {{ {source} }}")))
    };
    let plain = reading("me.x");
    assert!(!plain.cosmetics.has(Role::ANIMATION) && !plain.cosmetics.has(Role::CAMERA) && !plain.unknown);
    assert!(reading("me.frame").cosmetics.has(Role::ANIMATION));
    assert!(reading("find(\"cam\" + \"era\").x").cosmetics.has(Role::CAMERA));
    assert!(reading("screen_from_world(me.position)").unknown);
    assert_eq!(reading("pressed(\"pause\")").pressed.without(plain.pressed).each().count(), 1);
    assert!(
        reads_after_a_while(&with_looks(walled()).script("player", "fn on_animation_finished(me) {}"))
            .cosmetics
            .has(Role::ANIMATION)
    );
}

#[test]
fn a_route_that_needs_one_exact_sequence_of_ticks_is_found() {
    // Far too unlikely for random play, and it needs a key to be pressed again while it is down.
    let lock = r#"fn fields() { #{ right: 0.5 } }
    fn update(me, dt) {
        let wanted = ["down", "down", "confirm", "down", "confirm", "confirm", "down", "down"][this.right.to_int()];
        let other = if wanted == "down" { "confirm" } else { "down" };
        this.right = if pressed(wanted) && !pressed(other) { this.right + 1.0 } else { 0.5 };
        if this.right > 8.0 { me.teleport(84, 80); this.right = 0.5; }
    }"#;
    assert_solved(&walled().controller(json!({ "speed": 0, "jump_force": 0 })).script("player", lock));
}

#[test]
fn values_of_different_types_are_different_states() {
    let key = |value: &str| {
        let level = walled().script("goal", &format!("fn start(me) {{ this.a = {value}; }}"));
        level.play().world.gameplay_key(Reads::default())
    };
    let mut keys = ["false", "0", "\"\"", "[]", "()", "0..1", "0..2"].map(key).to_vec();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), 7);
}

#[test]
fn a_door_that_opens_after_an_hour_is_not_called_impossible() {
    let clock =
        "fn fields() { #{ age: 0.0 } } fn update(me, dt) { this.age += dt; if this.age > 3600.0 { me.x = 20; } }";
    assert_eq!(search(&cell().script("goal", clock), &enough_to_prove(&cell())).answer, Answer::NotFound);
}

#[test]
fn a_games_own_component_rules_out_a_proof() {
    /// It could read the tick count, which no key holds.
    #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    #[serde(default)]
    struct Own {}
    impl Component for Own {
        type State = ();
        const NAME: &'static str = "Own";
    }
    let level = cell().change("goal", |goal| goal.with("Own", json!({})));
    let document = Document::load(level.files(), Registry::standard().with::<Own>()).unwrap();
    assert_eq!(
        solve(document.content(), &enough_to_prove(&cell()), &Monitor::default()).unwrap().answer,
        Answer::NotFound
    );
}

#[test]
fn a_goal_that_is_only_touched_in_dying_is_impossible_without_dying() {
    let level = walled().change("goal", |goal| goal.at(40, 84).with("Hazard", json!({})));
    assert_eq!(search(&level, &query(Goal::touch("goal"))).headline(), "Impossible without dying");
}
