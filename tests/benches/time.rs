//! Measures the time tools on the sample projects: `cargo bench -p ledge-tests --bench time`.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use fastrand::Rng;
use ledge_editor::time::{
    Ghost, History, JumpLab,
    solver::{Goal, Monitor, Query, solve},
};
use ledge_engine::{
    Content, Document, Input, Registry,
    input::Replay,
    playtest::{self, Expect},
};
use ledge_tests::{level, repository, trigger};
use serde_json::json;

const HOUR: u64 = 216_000;

/// The memory that the process holds, in MB, where the system tells.
fn resident() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn spread(runs: u32, mut work: impl FnMut()) -> String {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!("median {:.2} ms, 99% {:.2} ms, worst {:.2} ms", at(50), at(99), at(100))
}

/// Plays the project's tour again and again for an hour, and then scrubs and draws ghosts in it.
fn rewind(name: &str, content: &Arc<Content>, tour: &Replay) -> History {
    let (before, never) = (resident(), Instant::now() + Duration::from_secs(3600));
    let mut history = History::new(content, &Replay::default()).expect("the project starts");
    let confirm = content.actions.find("confirm").unwrap_or_default();
    for tick in 0..HOUR {
        // Later rounds do not fit the level, and an hour on the death screen would be no test.
        let retry = history.world().death_screen().filter(|_| tick >= tour.ticks());
        history.step(
            retry.map_or(tour.input(tick % tour.ticks() + 1), |_| Input::holding(confirm, Default::default())),
            content,
        );
    }
    let memory = resident().zip(before).map_or("unknown".into(), |(now, before)| format!("{:.0} MB", now - before));
    println!("{name}: an hour of play: {memory}, {} marks", history.marks().len());
    let mut rng = Rng::with_seed(1);
    println!("{name}: a seek: {}", spread(2000, || history.seek(rng.u64(..HOUR))));
    let redraws = spread(300, || {
        // Within the first tour, where the inputs fit the level. A new version is what a dragged value gives.
        history.seek(rng.u64(..tour.ticks().saturating_sub(600).max(1)));
        let edited = Arc::new(Content::clone(content));
        let id = playtest::player(history.world()).map_or("", |player| history.world().id(player));
        let mut ghost = Ghost::new(&history, &edited, id);
        assert!(ghost.work_on_future(&history, never));
    });
    println!("{name}: a seek and ten seconds of future: {redraws}");
    history
}

fn search(name: &str, content: &Arc<Content>, goal: Goal) {
    let rate = |threads| {
        let query = Query {
            limit: Duration::from_millis(1500),
            threads,
            ..Query::new(&content.project.start_scene, goal.clone())
        };
        let rates = (0..3).map(|_| solve(content, &query, &Monitor::default()).expect("the search runs"));
        rates.map(|report| report.states as f64 / report.searching.as_secs_f64()).fold(0.0, f64::max)
    };
    let (one, two) = (rate(1), rate(2));
    println!("{name}: {one:.0} states a second on one core, {two:.0} on two, {:.2} times as many", two / one);
}

fn main() {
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
        println!("{name}: solving a jump: {}", spread(20, || _ = lab.fit(56.0, 0.35)));
        search(name, content, Goal::Meet(Expect { reaches: Some([0.0, -1e4]), ..Expect::default() }));
    }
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
