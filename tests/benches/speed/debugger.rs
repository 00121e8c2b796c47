//! The debugger's searches, in a recording and in one ten times as long.

use std::time::{Duration, Instant};

use ledge_engine::input::{Actions, Replay};
use ledge_tests::object;
use ledge_tools::{
    debug::{Direction, Motion},
    live::{Place, Root},
    session::Session,
};
use serde_json::json;

use crate::{
    scripts::orbiters,
    table::{row, timed},
};

const TICKS_IN_A_MINUTE: u64 = 3600;

/// Sets its `secret` once, in the first second, so that a search for that change goes through the whole recording.
const CULPRIT: &str = "fn start(me) { wait(0.5); this.secret = 7; }";

/// The times of a step back by one line, and of finding the line that set a value long ago.
fn searches(minutes: u64) -> [f64; 2] {
    let ticks = minutes * TICKS_IN_A_MINUTE;
    let text = json!({ "format": 1, "inputs": [[ticks, []]] }).to_string();
    let replay = Replay::parse("idle.json", text.as_bytes(), &Actions::default()).expect("the replay is right");
    let mut session = Session::new(orbiters(100).with(object("culprit")).script("culprit", CULPRIT).document());
    session.watch(&replay, Some(ticks));
    let mut search = |begin: fn(&mut Session)| {
        let ((), secs) = timed(|| {
            begin(&mut session);
            assert!(session.work_on_debugger(Instant::now() + Duration::from_secs(3600)));
        });
        (secs, session.debug_stop().expect("the search ends at a line").moment.tick)
    };
    let (step, _) = search(|session| session.debug_step(Motion::Into, Direction::Backwards));
    let (change, tick) =
        search(|session| session.find_change(Place::new(Root::This("culprit".into(), "Script".into()), "secret")));
    assert!(tick < 60, "{tick}");
    [step, change]
}

pub fn recordings() {
    let [short, long] = [1, 10].map(searches);
    row("A step back among 100 scripts, after ten minutes of play", long[0], "one minute", short[0]);
    row("Finding the line that set a value ten minutes ago", long[1], "one minute", short[1]);
}
