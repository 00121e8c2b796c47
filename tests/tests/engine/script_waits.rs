//! Scripts that wait, run tasks and call each other.

use ledge_engine::project::Edit;
use ledge_tests::{Game, Level, object};
use serde_json::json;

use crate::scripts::scripted;

/// The script `it`, beside an object `other` with a script of its own.
fn pair(source: &str, other: &str) -> Game {
    scripted(source).with(object("other")).script("other", other).play()
}

#[test]
fn a_wait_in_a_helper_goes_on_in_its_tick_with_its_variables() {
    let source = "
        fn beats(me, count) { for beat in 0..count { wait(0.5); me.emit(`beat`); } count }
        fn start(me) { this.count = beats(me, 3); }";
    let mut game = scripted(source).play();
    assert_eq!((game.wait(100).when("beat"), game.this("it")), (vec![30, 60, 90], json!({ "count": 3 })));
}

#[test]
fn a_clone_that_is_taken_during_a_wait_goes_on_in_the_same_way() {
    let mut game =
        scripted("fn start(me) { let seen = []; loop { seen += random(); wait(2); this.seen = seen; } }").play();
    let mut earlier = game.wait(70).clone();
    assert_eq!(game.wait(400).world.hash(), earlier.wait(400).world.hash());
    assert_eq!(game.this("it")["seen"].as_array().map(Vec::len), Some(3));
}

#[test]
fn the_hash_sees_the_variables_of_a_waiting_call() {
    let hash = |first: i32| {
        let source = "fn start(me) { let kept = game.kept; game.kept = 0; wait(1); print(kept); }";
        scripted(source).project(json!({ "variables": { "kept": first } })).play().world.hash()
    };
    assert_ne!(hash(1), hash(2));
}

#[test]
fn update_is_not_called_while_it_waits() {
    let mut game = scripted("fn update(me, dt) { me.emit(`begun`); wait_ticks(4); }").play();
    assert_eq!(game.wait(12).when("begun"), [1, 6, 11]);
}

#[test]
fn a_wait_that_begins_before_its_scripts_turn_is_no_shorter() {
    let caller = "fn update(me, dt) { if time() < 0.02 { find(`other`).run(`later`); } }";
    let mut game = pair(caller, "fn update(me, dt) {} fn later(me) { wait_ticks(5); me.emit(`done`); }");
    assert_eq!(game.wait(10).when("done"), [6]);
}

#[test]
fn a_wait_stands_still_while_its_object_is_inactive() {
    let switch = "fn start(me) { let it = find(`it`); it.active = false; wait_ticks(20); it.active = true; }";
    let mut game = pair("fn start(me) { wait_ticks(10); me.emit(`done`); }", switch);
    assert_eq!(game.wait(60).when("done"), [30]);
}

#[test]
fn a_wait_stands_still_in_a_pause_unless_its_object_runs_then() {
    let pauser = object("other").set(json!({ "while_paused": true }));
    let level = scripted("fn start(me) { wait_ticks(10); me.emit(`done`); }").with(pauser);
    let mut game = level.script("other", "fn start(me) { pause_game(); wait_ticks(20); resume_game(); }").play();
    assert_eq!(game.wait(60).when("done"), [30]);
}

#[test]
fn only_the_call_that_has_paused_the_game_goes_on_in_the_pause() {
    let source = "fn start(me) { me.run(`beside`); pause_game(); wait_ticks(20); resume_game(); me.emit(`resumed`); }
                  fn beside(me) { wait_ticks(10); me.emit(`done`); }";
    let mut game = scripted(source).play();
    assert_eq!([game.wait(60).when("resumed"), game.when("done")], [[20], [30]]);
}

const HOLD: &str = "fn hold(me) { pause_game(); wait(100); resume_game(); }";

#[test]
fn a_pause_ends_when_the_task_that_began_it_is_cancelled() {
    let source = format!("fn start(me) {{ me.run(`hold`); me.cancel(`hold`); }} {HOLD}");
    assert!(!scripted(&source).play().wait(1).world.is_paused());
}

#[test]
fn a_pause_ends_with_the_object_whose_invoked_function_began_it() {
    let mut game = pair("fn start(me) { find(`other`).invoke(`hold`); }", HOLD);
    assert!(game.wait(5).world.is_paused());
    game.world.destroy(game.object("other"));
    assert!(!game.wait(1).world.is_paused());
}

#[test]
fn a_pause_outlasts_a_call_that_finishes_and_its_object() {
    let mut game = scripted("fn start(me) { pause_game(); wait_ticks(2); me.destroy(); }").play();
    assert!(game.wait(10).world.is_paused());
}

#[test]
fn ending_a_task_leaves_a_later_pause_alone() {
    let source = format!("fn start(me) {{ me.run(`hold`); resume_game(); me.run(`stop`); me.cancel(`hold`); }} {HOLD}");
    assert!(scripted(&format!("{source} fn stop(me) {{ pause_game(); }}")).play().wait(5).world.is_paused());
}

#[test]
fn wait_until_asks_at_once_and_then_in_each_tick() {
    let source = "
        fn start(me) { this.ticks = 0; let goal = 3; wait_until(|| true); me.emit(`at once`); wait_until(|| this.ticks == goal); me.emit(`later`); }
        fn update(me, dt) { this.ticks += 1; }";
    let mut game = scripted(source).play();
    assert_eq!((game.wait(10).when("at once"), game.when("later")), (vec![0], vec![4]));
}

#[test]
fn wait_for_gives_the_value_of_a_broadcast() {
    let mut game =
        pair("fn start(me) { this.gift = wait_for(`gift`); }", "fn start(me) { wait(0.1); broadcast(`gift`, 7); }");
    assert_eq!(game.wait(6).this("it"), json!({ "gift": 7 }));
}

#[test]
fn wait_for_hears_the_end_of_a_tween() {
    let mut game = scripted("fn start(me) { me.tween(`x`, 9, 0.5); me.emit(wait_for(`tween_finished`)); }").play();
    assert_eq!(game.wait(40).when("x"), [30]);
}

#[test]
fn a_task_is_known_by_its_name_until_it_is_cancelled() {
    let source = "
        fn drift(me, step) { loop { me.x += step; wait_ticks(1); } }
        fn start(me) { me.run(`drift`, 2); this.before = me.is_pending(`drift`); wait_ticks(4); me.cancel(`drift`); this.after = me.is_pending(`drift`); }";
    let mut game = scripted(source).play();
    assert_eq!((game.wait(20).seen("it").left, game.this("it")), (8.0, json!({ "after": false, "before": true })));
}

#[test]
fn running_a_task_again_replaces_it() {
    let source = "fn ring(me) { wait_ticks(10); me.emit(`ring`); } fn start(me) { me.run(`ring`); wait_ticks(5); me.run(`ring`); }";
    assert_eq!(scripted(source).play().wait(30).when("ring"), [15]);
}

#[test]
fn each_closure_has_a_timer_of_its_own() {
    let source = "fn start(me) { this.sum = 0; for step in 1..=3 { me.after(0.1, || this.sum += step); } }";
    assert_eq!(scripted(source).play().wait(6).this("it"), json!({ "sum": 6 }));
}

#[test]
fn a_repeating_closure_is_cancelled_by_the_name_that_every_gives() {
    let source = "fn start(me) { let timer = me.every(0.1, |it| it.emit(`beat`)); wait_ticks(20); me.cancel(timer); }";
    assert_eq!(scripted(source).play().wait(60).when("beat"), [6, 12, 18]);
}

#[test]
fn an_invoked_function_can_read_the_state_of_its_caller() {
    let buyer = "fn start(me) { this.coins = 12; this.change = find(`other`).invoke(`sell`, me); }";
    let shop = "fn fields() { #{ price: 5 } } fn sell(me, buyer) { buyer.read(`coins`) - this.price }";
    assert_eq!(pair(buyer, shop).this("it")["change"], 7);
}

#[test]
fn a_caller_waits_with_the_function_that_it_has_invoked() {
    let asked = "fn ask(me) { me.after(0.5, || me.send(`answer`, `yes`)); wait_for(`answer`) }";
    let mut game = pair("fn start(me) { me.emit(find(`other`).invoke(`ask`)); }", asked);
    assert_eq!(game.wait(40).when("yes"), [30]);
}

#[test]
fn an_invoked_function_that_ends_with_its_object_gives_nothing() {
    let caller = "fn start(me) { this.answer = find(`other`).invoke(`ask`); }";
    let mut game = pair(caller, "fn ask(me) { me.after(0.1, || me.destroy()); wait_for(`never`); 1 }");
    assert_eq!((game.wait(20).this("it"), game.log.len()), (json!({ "answer": null }), 0));
}

#[test]
fn other_calls_see_a_field_whose_method_is_waiting() {
    let source = "
        fn fill() { this.push(1); wait_ticks(3); this.push(3); }
        fn start(me) { this.list = []; me.after(0, || this.list.push(2)); this.list.fill(); }";
    assert_eq!(scripted(source).play().wait(5).this("it"), json!({ "list": [1, 2, 3] }));
}

#[test]
fn a_closure_can_wait_inside_a_function_for_lists() {
    let source = "fn start(me) { this.list = [3, 1, 2].map(|item| { wait_ticks(item); me.emit(`item`); item * 2 }); }";
    let mut game = scripted(source).play();
    assert_eq!((game.wait(9).when("item"), game.this("it")), (vec![3, 4, 6], json!({ "list": [6, 2, 4] })));
}

#[test]
fn after_a_reload_a_call_finishes_in_the_code_that_it_began_in() {
    let source = |word| format!("fn start(me) {{ wait_ticks(5); me.emit(`{word}`); }}");
    let mut game = scripted(&source("old")).play();
    game.wait(2).edit([Edit::Asset("scripts/it.rhai".into(), Some(source("new").as_bytes().into()))]);
    assert_eq!((game.wait(10).when("old"), game.count("new")), (vec![5], 0));
}

#[test]
fn a_closure_that_is_sent_to_another_script_runs_its_own_code() {
    let sender =
        "const BASE = [10].sum(); fn start(me) { let more = 2; find(`other`).send(`sum`, |x| BASE + more + x); }";
    let game = pair(sender, "fn on_message(me, name, sum) { this.sum = sum.call(30); }");
    assert_eq!(game.this("other"), json!({ "sum": 42 }));
}

#[test]
fn what_follows_a_call_can_be_assigned_to() {
    let source = "fn start(me) { let spawn = 2; find(`lid`).x = spawn; find(`lid`).position.x += 1 + 2; find(`lid`).active = spawn < 0 || false; }";
    let game = Level::empty().with(object("it")).with(object("lid")).script("it", source).play();
    assert_eq!((game.seen("lid").left, game.world.is_active(game.object("lid"))), (5.0, false));
}
