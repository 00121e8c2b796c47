//! The debugger, without its window.

use ledge_engine::{Value, input::Replay};
use ledge_tests::{Level, object};
use ledge_tools::{
    debug::{
        Direction::{self, Backwards, Forwards},
        Motion::{self, Continue, Into, Out, Over},
        Point,
    },
    live::{self, Key, Place, Root},
    session::Session,
    time::MarkKind,
};
use serde_json::json;

use crate::scenes::{never, replay};

const SCRIPT: &str = "scripts/clock.rhai";

const CLOCK: &str = "fn start(me) {
    this.count = 0;
}
fn update(me, dt) {
    let next = plus(this.count, 1);
    this.count = next;
}
fn plus(a, b) {
    let sum = a + b;
    sum
}";

/// A sword that strikes every 10 ticks, and twice as hard the third time.
pub const SWORD: &str = "fn start(me) {
    this.combo = 0;
    loop {
        wait(10.0 / 60.0);
        this.combo += 1;
        strike(find(\"Boss\"));
    }
}
fn strike(target) {
    let damage = 1;
    if this.combo == 3 {
        damage *= 2;
    }
    target.hurt(damage);
}";

pub fn fight() -> Level {
    let boss =
        object("boss").set(json!({ "name": "Boss" })).with("Health", json!({ "max": 9, "invulnerable_time": 0 }));
    Level::empty().with(boss).with(object("sword")).script("sword", SWORD)
}

fn clock(source: &str) -> Level {
    Level::empty().with(object("clock")).script("clock", source)
}

fn idle(ticks: u64) -> Replay {
    replay(json!({ "inputs": [[ticks, []]] }))
}

/// A recording, paused at its end.
fn recorded(level: &Level, ticks: u64) -> Session {
    let mut session = Session::new(level.document());
    session.watch(&idle(ticks), Some(ticks));
    session
}

fn playing(level: &Level, points: &[Point]) -> Session {
    let mut session = Session::new(level.document());
    points.iter().for_each(|point| session.debugger.points.set(point.clone()));
    session.start(None);
    play(&mut session, 30);
    session
}

fn play(session: &mut Session, frames: usize) {
    (0..frames).for_each(|_| session.advance(1.0 / 60.0));
}

fn point(line: usize, condition: &str) -> Point {
    Point { file: SCRIPT.into(), line, condition: condition.into(), log: None }
}

/// The tick and the line of the stop.
#[track_caller]
fn place(session: &mut Session) -> (u64, usize) {
    assert!(session.work_on_debugger(never()));
    let stop = session.debug_stop().expect("a stop");
    (stop.moment.tick, stop.frames.first().map_or(0, |frame| frame.call.location.line))
}

#[track_caller]
fn step(session: &mut Session, motion: Motion, direction: Direction) -> (u64, usize) {
    session.debug_step(motion, direction);
    place(session)
}

#[track_caller]
fn who_changed(session: &mut Session, root: Root, field: &str) -> (u64, usize) {
    session.find_change(Place::new(root, field));
    place(session)
}

#[track_caller]
fn value(session: &mut Session, expression: &str) -> String {
    let value = session.evaluate(expression).unwrap();
    live::describe(session.world(), &value)
}

fn this(id: &str) -> Root {
    Root::This(id.into(), "Script".into())
}

fn health() -> Root {
    Root::State("boss".into(), "Health".into())
}

#[test]
fn a_breakpoint_stops_play_when_its_condition_holds() {
    let mut session = playing(&clock(CLOCK), &[point(9, "a == 4")]);
    assert_eq!(place(&mut session), (5, 9));
    let calls = session.debug_stop().unwrap().frames.iter().map(|frame| frame.call.location.function.as_str());
    assert_eq!(calls.collect::<Vec<_>>(), ["plus", "update"]);
    assert_eq!(value(&mut session, "[a, b, this.count]"), "[4, 1, 4]");
}

#[test]
fn a_breakpoint_stops_in_the_start_of_the_first_scene() {
    assert_eq!(place(&mut playing(&clock(CLOCK), &[point(2, "")])), (0, 2));
}

#[test]
fn a_condition_that_fails_stops_with_its_cause() {
    let session = playing(&clock(CLOCK), &[point(6, "nxt > 3")]);
    assert!(session.debug_stop().unwrap().error.as_ref().unwrap().contains("there is no variable `nxt`"));
}

#[test]
fn steps_go_over_into_and_out_of_calls() {
    let mut session = playing(&clock(CLOCK), &[point(5, "this.count == 2")]);
    let places = [Into, Over, Out, Over, Over].map(|motion| step(&mut session, motion, Forwards));
    assert_eq!(places, [(3, 9), (3, 10), (3, 6), (4, 5), (4, 6)]);
}

#[test]
fn steps_go_backwards_over_into_and_out_of_calls() {
    let mut session = playing(&clock(CLOCK), &[point(6, "next == 3")]);
    let places = [Into, Over, Out, Over, Over].map(|motion| step(&mut session, motion, Backwards));
    assert_eq!(places, [(3, 10), (3, 9), (3, 5), (2, 6), (2, 5)]);
    assert_eq!(value(&mut session, "this.count"), "1");
}

#[test]
fn a_step_over_a_wait_passes_the_scripts_other_calls_either_way() {
    let source = "fn start(me) {\n wait(1);\n this.a = 1;\n}\nfn update(me, dt) {\n this.b = 1;\n}";
    let mut session = playing(&clock(source), &[point(2, "")]);
    assert_eq!(step(&mut session, Over, Forwards), (60, 3));
    assert_eq!(step(&mut session, Over, Backwards), (0, 2));
}

#[test]
fn continue_goes_from_hit_to_hit_of_a_replay_either_way() {
    let mut session = recorded(&clock(CLOCK), 200);
    session.debugger.points.set(point(6, "next % 70 == 0"));
    let places = [Backwards, Backwards, Forwards].map(|direction| step(&mut session, Continue, direction));
    assert_eq!(places, [(140, 6), (70, 6), (140, 6)]);
}

#[test]
fn continue_lets_interrupted_play_go_on() {
    let mut session = playing(&clock(CLOCK), &[point(6, "next == 3")]);
    session.debug_step(Continue, Forwards);
    session.work_on_debugger(never());
    play(&mut session, 10);
    assert!(session.debug_stop().is_none() && session.world().tick() > 8);
}

#[test]
fn the_calls_include_those_of_the_script_that_invokes() {
    let caller = "fn update(me, dt) {\n let n = 7;\n find(\"clock\").invoke(\"ring\");\n}";
    let level = clock("fn ring(me) {\n this.rung = true;\n}").change("clock", |it| it.set(json!({ "name": "clock" })));
    let mut session = playing(&level.with(object("hand")).script("hand", caller), &[point(2, "")]);
    session.select_frame(1);
    assert_eq!(value(&mut session, "n"), "7");
}

#[test]
fn an_expression_changes_nothing() {
    let mut session = playing(&clock(CLOCK), &[point(6, "")]);
    let hash = session.world().hash();
    assert_eq!(value(&mut session, "me.x = 50; this.count = 9; plus(me.x, this.count)"), "59.0");
    assert_eq!((session.world().hash(), value(&mut session, "this.count")), (hash, "0".into()));
}

#[test]
fn debugging_leaves_the_games_hash_as_it_is() {
    let level = fight().with(object("clock")).script("clock", CLOCK);
    let mut session = playing(&level, &[point(6, "me.x = 5; next == 12")]);
    for (motion, direction) in [(Into, Forwards), (Over, Backwards), (Out, Backwards), (Over, Forwards)] {
        step(&mut session, motion, direction);
    }
    while session.world().tick() < 40 || session.debug_stop().is_some() {
        session.step();
    }
    assert_eq!(session.world().hash(), level.play().wait(40).world.hash());
}

#[test]
fn an_observed_run_of_a_sample_game_has_the_hash_of_an_unobserved_one() {
    struct Counter(usize);
    impl ledge_engine::world::Observer for Counter {
        fn see(&mut self, _: &ledge_engine::World, activity: ledge_engine::world::Activity) -> bool {
            self.0 += usize::from(matches!(activity, ledge_engine::world::Activity::Code(_)));
            true
        }
    }
    let folder = ledge_tests::repository().join("projects/wickwood");
    let document = ledge_engine::Document::open(&folder, ledge_engine::Registry::standard()).unwrap();
    let file = std::fs::read_dir(folder.join("replays")).unwrap().map(|it| it.unwrap().path()).max().unwrap();
    let recording = Replay::read(&file, &document.content().actions).unwrap();
    let run = || {
        let mut world = recording.start(document.content()).unwrap();
        recording.inputs().take(1500).for_each(|input| world.step(input));
        world.hash()
    };
    let mut observed = 0;
    assert!(ledge_engine::world::observe(Counter(0), || observed = run()).0 > 1000);
    assert_eq!(observed, run());
}

const SLIP: &str = "fn start(me) { this.count = 0; }\nfn update(me, dt) {\n this.count += 1;\n let left = 4 - this.count;\n this.share = 12 / left;\n}";

#[test]
fn an_error_pauses_at_its_line_with_its_values() {
    let mut session = playing(&clock(SLIP), &[]);
    assert_eq!((place(&mut session), value(&mut session, "left")), ((4, 5), "0".into()));
    assert_eq!(session.debug_stop().unwrap().error.as_deref(), Some("a whole number is divided by zero"));
}

#[test]
fn a_mended_line_goes_on_from_the_tick_before() {
    let mut session = playing(&clock(SLIP), &[]);
    session.type_script(SCRIPT, &SLIP.replace("12 / left", "12 * left"));
    session.end_gesture();
    session.debug_step(Continue, Forwards);
    session.work_on_debugger(never());
    play(&mut session, 10);
    let history = session.history().unwrap();
    assert!(history.cursor() > 8 && history.marks().iter().all(|mark| mark.kind != MarkKind::Error));
    assert_eq!(Place::new(this("clock"), "count").read(session.world()), Some(Value::Int(history.cursor() as i64)));
}

#[test]
fn an_error_that_is_caught_does_not_pause() {
    let session = playing(&clock("fn update(me, dt) { try { throw 1; } catch { } }"), &[]);
    assert!(session.debug_stop().is_none() && session.world().tick() > 20);
}

#[test]
fn an_endless_loop_pauses_inside_it() {
    let mut session = playing(&clock("fn update(me, dt) {\n let n = 0;\n loop { n += 1; }\n}"), &[]);
    assert_eq!(place(&mut session), (1, 3));
}

#[test]
fn a_wrong_number_leads_back_to_the_line_that_made_it() {
    let mut session = recorded(&fight(), 35);
    assert_eq!(who_changed(&mut session, health(), "current"), (30, 14));
    let change = session.debug_stop().unwrap().change.clone().unwrap();
    assert_eq!((change.old, change.new), (Some(7.0.into()), 5.0.into()));
    assert_eq!(who_changed(&mut session, Root::Locals(0), "damage"), (30, 12));
    assert_eq!(who_changed(&mut session, Root::Locals(0), "damage"), (30, 10));
    assert_eq!(who_changed(&mut session, Root::Locals(0), "target"), (30, 6));
    assert_eq!(who_changed(&mut session, this("sword"), "combo"), (30, 5));
    assert_eq!(who_changed(&mut session, this("sword"), "combo"), (20, 5));
}

#[test]
fn a_change_after_a_call_belongs_to_the_calling_line() {
    let source = "fn update(me, dt) {\n game.score = next();\n}\nfn next() {\n game.score + 1\n}";
    let mut session = recorded(&clock(source).project(json!({ "variables": { "score": 0 } })), 5);
    assert_eq!(who_changed(&mut session, Root::Variables, "score"), (5, 2));
}

#[test]
fn a_value_that_is_lent_to_a_method_has_not_changed() {
    let source =
        "fn start(me) {\n this.bag = #{ n: 1 };\n}\nfn update(me, dt) {\n this.bag.look();\n}\nfn look() {\n this.n\n}";
    assert_eq!(who_changed(&mut recorded(&clock(source), 1), this("clock"), "bag"), (0, 2));
}

#[test]
fn a_position_leads_to_the_component_that_moved_it() {
    let crate_ = object("crate").set(json!({ "name": "Crate" })).with("Rigidbody2D", json!({ "gravity": 900 }));
    let mut session = recorded(&Level::empty().with(crate_), 9);
    assert_eq!(who_changed(&mut session, Root::Object("crate".into()), "position"), (9, 0));
    assert_eq!(session.debug_stop().unwrap().actor, "Rigidbody2D of Crate");
}

#[test]
fn a_value_that_never_changed_is_said_to_be_so() {
    let mut session = recorded(&fight(), 5);
    session.find_change(Place::new(health(), "current"));
    session.work_on_debugger(never());
    assert_eq!(
        session.messages.notice.unwrap().text,
        "Nothing has changed Health.current of Boss since the run began."
    );
}

#[test]
fn a_log_point_prints_for_the_run_that_is_already_recorded() {
    let mut session = recorded(&clock(CLOCK), 100);
    session.debugger.points.set(Point { log: Some("`${a} and ${b}`".into()), ..point(9, "a % 40 == 0") });
    session.work_on_debugger(never());
    let prints: Vec<_> = session.debugger.prints.lines().iter().map(|it| (it.moment.tick, it.text.as_str())).collect();
    assert_eq!(prints, [(1, "0 and 1"), (41, "40 and 1"), (81, "80 and 1")]);
}

#[test]
fn a_point_stays_with_its_line_as_lines_are_typed_above_it() {
    let mut session = Session::new(clock(CLOCK).document());
    session.toggle_breakpoint(SCRIPT, 8);
    session.work_on_debugger(never());
    session.type_script(SCRIPT, &format!("// A clock.\n\n{CLOCK}"));
    session.work_on_debugger(never());
    assert_eq!(session.debugger.points.iter().map(|point| point.line).collect::<Vec<_>>(), [11]);
}

#[test]
fn a_point_stays_with_its_line_when_the_text_changes_above_and_below_at_once() {
    let mut session = Session::new(clock(CLOCK).document());
    session.toggle_breakpoint(SCRIPT, 8);
    session.work_on_debugger(never());
    session.type_script(SCRIPT, &format!("// A clock.\n\n{CLOCK}\n// The end."));
    session.work_on_debugger(never());
    assert_eq!(session.debugger.points.iter().map(|point| point.line).collect::<Vec<_>>(), [11]);
}

#[test]
fn a_live_value_that_is_changed_stays_so_through_a_rewind() {
    let mut session = recorded(&fight(), 5);
    session.change_live(Place::new(health(), "current"), "2 + 2").unwrap();
    session.change_live(Place::new(Root::Object("boss".into()), "position").join(Key::Field("y".into())), "8").unwrap();
    (0..10).for_each(|_| session.step());
    session.seek(12);
    session.select("boss");
    assert_eq!(value(&mut session, "[me.health, me.y]"), "[3.0, 8.0]");
    assert!(session.unsaved().is_empty());
}

#[test]
fn a_live_value_of_the_wrong_kind_is_refused() {
    let refusal = recorded(&fight(), 5).change_live(Place::new(health(), "current"), "\"lots\"").unwrap_err();
    assert_eq!(refusal.to_string(), "expected a number");
}

#[test]
fn the_timeline_marks_hits_and_emitted_events() {
    let session =
        recorded(&fight().with(object("clock")).script("clock", "fn start(me) { wait(0.25); me.emit(\"rang\"); }"), 21);
    let marks: Vec<_> = session.history().unwrap().marks().iter().map(|mark| (mark.tick, mark.kind)).collect();
    assert_eq!(marks, [(10, MarkKind::Hit), (15, MarkKind::Emit), (20, MarkKind::Hit)]);
}

#[test]
fn the_replay_of_an_error_opens_at_its_line() {
    let mut session = Session::new(clock(SLIP).document());
    session.watch(&replay(json!({ "fault": { "error": "divided by zero" }, "inputs": [[4, []]] })), None);
    assert_eq!(place(&mut session), (4, 5));
}

#[test]
fn the_replay_of_a_crash_opens_without_running_its_last_tick() {
    let mut session = Session::new(clock(CLOCK).document());
    session.watch(&replay(json!({ "fault": { "crash": "out of bounds" }, "inputs": [[9, []]] })), None);
    assert_eq!((session.world().tick(), session.history().unwrap().end()), (8, 8));
}
