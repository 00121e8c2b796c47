//! Rewinding, and ghosts.

use std::time::Instant;

use fastrand::Rng;
use ledge_engine::{
    Document, Input,
    input::Replay,
    project::{Address, Edit},
};
use ledge_tests::{Level, level};
use ledge_tools::time::{Ghost, History, MarkKind, Probe, Series};
use serde_json::json;

use crate::scenes::{COIN, brisk, mark, never, random_game, random_inputs, replay};

fn set(document: &mut Document, id: &str, component: &str, field: &str, value: f64) {
    let address = Address::component("scenes/main.json", id, component);
    document.apply([Edit::Set(address, field.into(), Some(value.into()))]).unwrap();
}

fn random_edit(document: &mut Document, rng: &mut Rng) {
    match rng.u8(..3) {
        0 => set(document, "player", "Rigidbody2D", "gravity", f64::from(rng.u32(400..1200))),
        1 => set(document, "lift", "PathMover", "speed", f64::from(rng.u32(10..90))),
        _ => {
            let place = Some(json!([rng.u32(40..200), rng.u32(20..100)]));
            document.apply([Edit::Set(Address::object("scenes/main.json", "lift"), "position".into(), place)]).unwrap();
        }
    }
}

/// A run-up and a jump that falls short of the far side.
fn missed_jump() -> (Document, History) {
    let level: Level = level! {
        "P.............."
        "###.......#####"
        "###^^^^^^^#####"
    };
    let document = brisk(level).with(mark("coin", 1, 0)).script("coin", COIN).document();
    let inputs = replay(json!({ "inputs": [[14, ["right"]], [70, ["right", "jump"]]] }));
    let mut history = History::new(document.content(), &inputs).unwrap();
    assert!(history.catch_up(never()));
    (document, history)
}

fn kinds(history: &History) -> Vec<MarkKind> {
    history.marks().iter().map(|mark| mark.kind).collect()
}

#[test]
fn seeking_gives_the_hash_that_playing_gave_across_deaths_scenes_edits_and_rewinds() {
    let mut seen = Vec::new();
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut game = random_game(rng).play();
        let mut history = History::new(game.document.content(), &Replay::default()).unwrap();
        // An ordinary world beside the history, with a copy kept of every tick.
        let mut worlds = vec![game.world.clone()];
        for input in random_inputs(rng, 1500) {
            if rng.f32() < 0.01 {
                random_edit(&mut game.document, rng);
            }
            if rng.f32() < 0.004 {
                worlds.truncate(worlds.len().saturating_sub(rng.usize(..100)).max(1));
                history.seek(worlds.len() as u64 - 1);
            }
            let mut world = worlds[worlds.len() - 1].clone();
            world.adopt(game.document.content());
            world.step(input);
            worlds.push(world);
            history.step(input, game.document.content());
        }
        assert_eq!(history.end() as usize, worlds.len() - 1);
        for tick in (0..150).map(|_| rng.usize(..worlds.len())) {
            history.seek(tick as u64);
            assert_eq!(history.world().hash(), worlds[tick].hash(), "seed {seed}, tick {tick}");
        }
        seen.extend(kinds(&history));
    }
    for kind in [MarkKind::Death, MarkKind::Scene, MarkKind::Edit, MarkKind::Pickup] {
        assert!(seen.contains(&kind), "no run had a {kind:?}");
    }
}

#[test]
fn a_ghosts_future_is_what_then_happens() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut document = random_game(rng).document();
        let mut history = History::new(document.content(), &Replay::default()).unwrap();
        random_inputs(rng, 900).into_iter().for_each(|input| history.step(input, document.content()));
        let (cursor, before) = (rng.u64(..300), history.route().clone());
        history.seek(cursor);
        let mut ghost = Ghost::new(&history, document.content(), "player");
        for _ in 0..3 {
            random_edit(&mut document, rng);
            ghost.follow(&history, document.content(), "player");
            assert!(ghost.work(&history, never()));
        }
        (0..600).for_each(|_| history.step_recorded(document.content()));
        let former = ghost.former.expect("the old path is kept for comparison").path;
        assert!(ghost.future.path.at(cursor + 600).is_some());
        for tick in cursor..=cursor + 600 {
            assert_eq!(ghost.future.path.at(tick), history.route().at(tick), "seed {seed}, tick {tick}");
            assert_eq!(former.at(tick), before.at(tick));
        }
        (0..=cursor).for_each(|tick| assert_eq!(ghost.past.path.at(tick), before.at(tick)));
    }
}

#[test]
fn a_missed_jump_is_made_by_the_same_inputs_after_an_edit() {
    let (mut document, mut history) = missed_jump();
    assert_eq!(kinds(&history), [MarkKind::Pickup, MarkKind::Jump, MarkKind::Death]);
    history.seek(10);
    set(&mut document, "player", "PlayerController", "jump_force", 480.0);
    history.step_recorded(document.content());
    assert_eq!((history.cursor(), history.known(), history.end()), (11, 11, 84));
    assert!(history.catch_up(never()));
    assert_eq!(history.cursor(), 11);
    assert_eq!(kinds(&history), [MarkKind::Pickup, MarkKind::Edit, MarkKind::Jump]);
}

#[test]
fn taking_over_forgets_what_lay_ahead_and_keeps_the_edit() {
    let (mut document, mut history) = missed_jump();
    set(&mut document, "player", "PlayerController", "speed", 60.0);
    history.seek(history.end());
    history.step(Input::default(), document.content());
    history.seek(5);
    let player = history.world().find_id("player").unwrap();
    let (x, right) = (history.world().position(player).x, history.world().input());
    history.step(right, document.content());
    assert_eq!(history.end(), 6);
    assert_eq!(history.world().position(player).x, x + 1.0);
    assert!(!kinds(&history).contains(&MarkKind::Death));
}

#[test]
fn an_object_that_is_put_somewhere_by_hand_is_part_of_the_history() {
    let (document, mut history) = missed_jump();
    let beyond = |history: &History| history.route().at(40).unwrap().1.x > 170.0;
    history.seek(10);
    history.put("player", glam::DVec2::new(170.0, 2.0));
    let mut ghost = Ghost::new(&history, document.content(), "player");
    assert!(ghost.work(&history, never()) && !beyond(&history));
    (0..30).for_each(|_| history.step_recorded(document.content()));
    let hash = history.world().hash();
    assert!(beyond(&history) && ghost.future.path.at(40) == history.route().at(40));
    [0, 20, 41, 0, 11, 40].into_iter().for_each(|tick| history.seek(tick));
    assert_eq!(history.world().hash(), hash);
}

#[test]
fn a_ghost_stops_at_its_deadline_and_goes_on_later() {
    let (document, history) = missed_jump();
    let mut ghost = Ghost::new(&history, document.content(), "player");
    assert!(!ghost.work(&history, Instant::now()));
    assert!(ghost.future.path.strokes.is_empty());
    assert!(ghost.work(&history, never()));
    assert!(ghost.future.marks.iter().any(|mark| mark.kind == MarkKind::Death));
    assert!(!ghost.future.poses.worlds.is_empty());
}

#[test]
fn a_script_error_is_marked_and_logged_once_however_often_it_is_scrubbed_over() {
    let script = "fn update(me, dt) { if me.x > 20.0 { throw \"too far\"; } }";
    let document = brisk(level! { "P....." "######" }).script("player", script).document();
    let mut history = History::new(document.content(), &replay(json!({ "inputs": [[20, ["right"]]] }))).unwrap();
    (0..20).for_each(|_| history.step_recorded(document.content()));
    assert_eq!(history.take_messages().len(), 1);
    let [error] = history.marks() else { panic!("{:?}", history.marks()) };
    let tick = error.tick;
    assert!(error.kind == MarkKind::Error && error.text.contains("too far"));
    [0, 20, tick].into_iter().for_each(|tick| history.seek(tick));
    history.step(Input::default(), document.content());
    assert_eq!(history.take_messages(), []);
}

#[test]
fn recorded_inputs_keep_their_meaning_when_an_action_is_added() {
    let script = "fn update(me, dt) { if held(\"zoom\") { me.x += 1; } }";
    let level =
        Level::empty().with(mark("dot", 0, 0)).script("dot", script).project(json!({ "actions": { "zoom": ["Z"] } }));
    let mut document = level.document();
    let mut history = History::new(document.content(), &Replay::default()).unwrap();
    let held = document.content().actions.find("zoom").unwrap();
    (0..10).for_each(|_| history.step(Input { held, ..Input::default() }, document.content()));
    history.seek(0);
    let actions = json!({ "aim": ["Q"], "zoom": ["Z"] });
    document.apply([Edit::Set(Address::file("project.json"), "actions".into(), Some(actions))]).unwrap();
    (0..10).for_each(|_| history.step_recorded(document.content()));
    assert_eq!(history.world().position(history.world().find_id("dot").unwrap()).x, 14.0);
}

#[test]
fn a_large_scene_keeps_fewer_snapshots_and_still_seeks_exactly() {
    let scenery = (0..4000).map(|index| ledge_tests::object(&format!("prop{index}")));
    let document = brisk(level! { "#..P...#" "########" }).with_all(scenery).document();
    let mut history = History::new(document.content(), &Replay::default()).unwrap();
    let mut hashes = Vec::new();
    for input in random_inputs(&mut Rng::with_seed(1), 2500) {
        history.step(input, document.content());
        hashes.extend(history.cursor().is_multiple_of(499).then(|| (history.cursor(), history.world().hash())));
    }
    for (tick, hash) in hashes.into_iter().rev() {
        history.seek(tick);
        assert_eq!(history.world().hash(), hash);
    }
}

#[test]
fn any_live_field_can_be_plotted_into_the_edited_future() {
    let (mut document, mut history) = missed_jump();
    history.seek(10);
    let probes = Probe::all(history.world(), "player");
    let probe = probes.into_iter().find(|probe| probe.label() == "Rigidbody2D.velocity.y").unwrap();
    let mut series = Series::new(probe);
    set(&mut document, "player", "PlayerController", "jump_force", 400.0);
    assert!(series.work(&history, Some(document.content()), never()));
    assert_eq!(series.past, (0..=10).map(|tick| [f64::from(tick), 0.0]).collect::<Vec<_>>());
    assert!(series.future.contains(&[15.0, -385.0]));
    history.step_recorded(document.content());
    assert!(series.work(&history, None, never()));
    assert_eq!((series.past.len(), series.future.len()), (12, 0));
}
