//! Measures the time tools on the sample projects.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use fastrand::Rng;
use ledge_engine::{Content, Document, Input, Registry, input::Replay, playtest::Expect};
use ledge_tests::{level, repository, trigger};
use ledge_tools::time::{
    Ghost, History, JumpLab,
    slack::{Attempt, SlackMeter},
    solver::{Goal, Monitor, Query, solve},
    suite,
};
use serde_json::json;

use crate::table::{lone_row, mebibytes, shown, timed};

const HOUR: u64 = 216_000;

fn spread(runs: usize, mut work: impl FnMut()) -> String {
    let mut times: Vec<_> = (0..runs).map(|_| timed(&mut work).1).collect();
    times.sort_by(f64::total_cmp);
    format!("{}, at worst {}", shown(times[runs / 2]), shown(times[runs - 1]))
}

/// Plays the project's tour again and again for an hour, and then scrubs and draws ghosts in it.
fn rewind(name: &str, content: &Arc<Content>, tour: &Replay) -> History {
    let resident = || mebibytes(std::process::id(), "VmRSS");
    let (before, never) = (resident(), Instant::now() + Duration::from_secs(3600));
    let mut history = History::new(content, &Replay::default()).expect("the project starts");
    let confirm = content.actions.find("confirm").unwrap_or_default();
    for tick in 0..HOUR {
        // Later rounds do not fit the level, and an hour on the death screen would be no test.
        let retry = ledge_engine::game::menus::built_in_menu_state(history.world()).filter(|_| tick >= tour.ticks());
        history.step(
            retry.map_or(tour.input(tick % tour.ticks() + 1), |_| Input::holding(confirm, Default::default())),
            content,
        );
    }
    let memory = resident().zip(before).map_or("unknown".into(), |(now, before)| format!("{:.0} MiB", now - before));
    lone_row(&format!("The memory of an hour of play in {name}"), &memory);
    let mut rng = Rng::with_seed(1);
    lone_row("A seek in that hour", &spread(2000, || history.seek(rng.u64(..HOUR))));
    let redraws = spread(300, || {
        // Within the first tour, where the inputs fit the level. A new version is what a dragged value gives.
        history.seek(rng.u64(..tour.ticks().saturating_sub(600).max(1)));
        let edited = Arc::new(Content::clone(content));
        let id = history.world().player().map_or("", |player| history.world().id(player));
        let mut ghost = Ghost::new(&history, &edited, id);
        assert!(ghost.work_on_future(&history, never));
    });
    lone_row("A seek and ten seconds of future", &redraws);
    history
}

fn search(name: &str, content: &Arc<Content>, goal: Goal) {
    let rate = |threads| {
        let query =
            Query { limit: Duration::from_secs(1), threads, ..Query::new(&content.project.start_scene, goal.clone()) };
        let rates = (0..3).map(|_| solve(content, &query, &Monitor::default()).expect("the search runs"));
        rates.map(|report| report.states as f64 / report.searching.as_secs_f64()).fold(0.0, f64::max)
    };
    let (one, two) = (rate(1), rate(2));
    lone_row(&format!("States searched a second in {name}, on one core and on two"), &format!("{one:.0}, {two:.0}"));
}

/// Measures every press of each of Tindertail's levels.
fn slack() {
    let document = Document::open(&repository().join("projects/tindertail"), Registry::standard()).expect("it opens");
    for test in suite::run(&document).iter().filter(|test| !test.name.contains("whole-game")) {
        let replay = test.replay.as_ref().expect("the test can be read");
        let ((presses, ticks), secs) = timed(|| {
            let meter = SlackMeter::new(Attempt::of_test(document.content(), replay).expect("the test starts"));
            (meter.measure_all(&Default::default()).expect("nothing cancels it").len(), meter.ticks_played())
        });
        let work = format!("Slack of Tindertail's {}: {presses} presses in {} ticks", test.name, replay.ticks());
        lone_row(&work, &format!("{}, {ticks} ticks played", shown(secs)));
    }
}

pub fn tools() {
    // The histories come first and are kept, so that none reuses memory that something else has freed.
    let mut kept = Vec::new();
    for name in ["first-steps", "playground"] {
        let folder = repository().join("projects").join(name);
        let content = Document::open(&folder, Registry::standard()).expect("the project opens").content().clone();
        let tour = Replay::read(&folder.join("replays/tour.json"), &content.actions).expect("it has a tour");
        kept.push((name, rewind(name, &content, &tour), content));
    }
    for (name, _, content) in &kept {
        let lab = JumpLab::new(content, &content.project.start_scene, None).expect("it has a player");
        lone_row(&format!("Solving a jump in {name}"), &spread(20, || _ = lab.fit(56.0, 0.35)));
        search(name, content, Goal::Meet(Expect { reaches: Some([0.0, -1e4]), ..Expect::default() }));
    }
    slack();
    let room = level! {
        "################"
        "#..............#"
        "#..............#"
        "#.....##.......#"
        "#P.........#...#"
        "################"
    };
    let room = room.controller(json!({ "speed": 120 })).with(trigger("goal", [300, 0, 8, 8]));
    search("a bare room", room.document().content(), Goal::touch("goal"));
}
