//! The time tools, with scripts that wait or keep much.

use ledge_engine::{
    Document, Input,
    input::Replay,
    project::{Address, Edit},
};
use ledge_tests::{Level, level, object, solid};
use ledge_tools::time::{Ghost, History, solver::Goal};
use serde_json::json;

use crate::{
    scenes::{brisk, mark, never, replay},
    solver::{query, route},
};

/// It blocks the corridor, and makes way for half a second in every two and a half.
const BOSS: &str = "
    fn fields() { #{ hop: 64.0 } }
    fn start(me) {
        let floor = me.y;
        loop {
            wait(2);
            me.y = floor - this.hop;
            wait(0.5);
            me.y = floor;
        }
    }";

fn guarded_corridor() -> Level {
    let corridor = level! {
        "#######"
        "#P....#"
        "#######"
    };
    let boss = solid("boss", [48, 16, 16, 16]);
    brisk(corridor).with(boss).script("boss", BOSS).with(mark("goal", 5, 1))
}

/// A play that pushes against the boss, and the hash of each of its ticks.
fn pushing_against_the_boss() -> (Document, History, Vec<u64>) {
    let document = guarded_corridor().document();
    let mut history = History::new(document.content(), &replay(json!({ "inputs": [[200, ["right"]]] }))).unwrap();
    let mut hashes = vec![history.world().hash()];
    for _ in 0..200 {
        history.step_recorded(document.content());
        hashes.push(history.world().hash());
    }
    (document, history, hashes)
}

fn boss_y(history: &History) -> f64 {
    history.world().position(history.world().find_id("boss").unwrap()).y
}

#[test]
fn a_boss_that_is_rewound_into_its_wait_goes_on_as_it_did() {
    let (document, mut history, hashes) = pushing_against_the_boss();
    history.seek(60);
    let floor = boss_y(&history);
    for (tick, hash) in hashes.iter().enumerate().skip(61) {
        history.step_recorded(document.content());
        assert_eq!(history.world().hash(), *hash, "tick {tick}");
        assert_eq!(boss_y(&history) < floor, (120..150).contains(&tick), "tick {tick}");
    }
}

#[test]
fn a_recorded_play_with_a_waiting_boss_replays_to_the_same_world() {
    let (document, history, hashes) = pushing_against_the_boss();
    let mut again = History::new(document.content(), &history.replay(document.content())).unwrap();
    for tick in [60, 200] {
        again.seek(tick);
        assert_eq!(again.world().hash(), hashes[tick as usize]);
    }
}

#[test]
fn the_ghost_of_a_waiting_boss_shows_what_an_edit_will_make_it_do() {
    let (mut document, mut history, _) = pushing_against_the_boss();
    history.seek(60);
    let script = Address::component("scenes/main.json", "boss", "Script");
    document.apply([Edit::Set(script, "fields".into(), Some(json!({ "hop": 100.0 })))]).unwrap();
    let mut ghost = Ghost::new(&history, document.content(), "boss");
    assert!(ghost.work(&history, never()));
    let height_at = |tick| ghost.future.path.at(60).unwrap().1.y - ghost.future.path.at(tick).unwrap().1.y;
    assert_eq!([119, 120, 149, 150].map(height_at), [0.0, 100.0, 100.0, 0.0]);
}

#[test]
fn the_solver_waits_for_a_boss_to_make_way() {
    let ticks = route(&guarded_corridor(), &query(Goal::touch("goal"))).ticks();
    assert!(ticks > 120, "it got past in {ticks} ticks");
}

/// What the snapshots take after 1,600 ticks of a script that keeps 6 MB.
fn snapshot_megabytes(update: &str) -> usize {
    let source = format!(
        "fn start(me) {{ this.rows = [[]]; this.rows[0].pad(262144, 0); this.age = 0; }}
        fn update(me, dt) {{ this.age += 1; {update} }}"
    );
    let document = Level::empty().with(object("grid")).script("grid", &source).document();
    let mut history = History::new(document.content(), &Replay::default()).unwrap();
    let mut most = 0;
    for _ in 0..1600 {
        history.step(Input::default(), document.content());
        most = most.max(history.snapshot_bytes());
    }
    history.seek(777);
    assert_eq!(history.cursor(), 777);
    most >> 20
}

#[test]
fn a_grid_that_is_written_to_in_every_tick_keeps_the_snapshots_within_their_memory() {
    let megabytes = snapshot_megabytes("this.rows[0][this.age] = 1;");
    assert!((100..=128).contains(&megabytes), "{megabytes} MB");
}

#[test]
fn a_grid_that_nothing_writes_to_is_shared_by_all_snapshots() {
    assert_eq!(snapshot_megabytes(""), 0);
}
