//! What an error or a runaway in a script costs the game.

use ledge_engine::game::saves;
use ledge_tests::object;
use serde_json::json;

use crate::scripts::scripted;

#[test]
fn an_error_ends_only_its_call() {
    let mut game = scripted("fn update(me, dt) { me.x += 1; [][me.x.to_int()]; me.y += 1; }").play();
    assert_eq!((game.wait(5).seen("it").left, game.seen("it").top), (5.0, 0.0));
}

#[test]
fn an_error_is_logged_once_though_its_words_change() {
    assert_eq!(scripted("fn update(me, dt) { me.x += 1; [][me.x.to_int()]; }").play().wait(5).log.len(), 1);
}

#[test]
fn an_error_names_its_callers_in_other_scripts_too() {
    let level = scripted("\nfn start(me) { find(`other`).invoke(`share`, 0); }").with(object("other"));
    let game = level.script("other", "\n\nfn share(me, count) { 6 / count }").play();
    let callers = "(in share, called by start on line 2 of scripts/it.rhai)";
    assert_eq!(game.log, [format!("[ERROR][scripts/other.rhai] line 3: a whole number is divided by zero {callers}")]);
}

#[test]
fn a_pause_that_a_failed_call_began_ends() {
    assert!(!scripted("fn start(me) { pause_game(); me.nonsense(); }").play().world.is_paused());
}

#[test]
fn a_pause_ends_when_the_script_that_began_it_is_switched_off() {
    let source = "fn start(me) { pause_game(); me.send(`resume`); } fn on_message(me, name, value) { loop {} }";
    assert!(!scripted(source).play().world.is_paused());
}

#[test]
fn the_objects_that_a_runaway_made_are_removed() {
    let level = scripted("fn start(me) { loop { create(`prefabs/coin.json`, vec2(0, 0)); } }");
    let game = level.prefab("coin", [object("coin")]).play();
    assert_eq!((game.said("20,000 objects"), game.world.objects().len()), (1, 1));
}

#[test]
fn an_endless_loop_of_calls_switches_off_the_caller_and_not_the_called() {
    let level = scripted("fn start(me) { loop { find(`other`).invoke(`answer`); } }").with(object("other"));
    let mut game = level.script("other", "fn answer(me) { 1 } fn update(me, dt) { me.x += 1; }").play();
    assert_eq!((game.wait(3).seen("other").left, game.said("switched off")), (3.0, 1));
}

#[test]
fn a_script_that_runs_away_on_three_objects_is_not_tried_on_the_rest() {
    let level =
        scripted("fn update(me, dt) { game.tries += 1; loop {} }").project(json!({ "variables": { "tries": 0 } }));
    let mut game = level.with_all((0..50).map(|index| object(&format!("o{index}")).running("it"))).play();
    assert_eq!(game.wait(2).variable("tries"), 3);
}

#[test]
fn memory_that_grows_from_tick_to_tick_is_limited() {
    let source =
        "fn start(me) { this.all = []; } fn update(me, dt) { let row = []; row.pad(1000000, 0); this.all.push(row); }";
    assert_eq!(scripted(source).play().wait(20).said("more than 256 MB"), 1);
}

#[test]
fn a_runaway_stops_at_the_same_place_whether_or_not_the_world_was_cloned() {
    let source = "
        fn start(me) { this.grid = []; this.grid.pad(100000, 0); }
        fn update(me, dt) { loop { this.grid[0] += 1; let copy = this.grid; copy[1] = 1; } }";
    let (mut alone, mut cloned) = (scripted(source).play(), scripted(source).play());
    let _snapshot = cloned.clone();
    assert_eq!(alone.wait(1).world.hash(), cloned.wait(1).world.hash());
}

#[test]
fn changing_an_item_does_not_copy_its_list() {
    let other = "fn fields() { let grid = []; grid.pad(50000, 0); #{ grid: grid } }";
    for body in [
        "this.grid[i] += 1;",
        "game.grid[i] = game.grid[i] + 1;",
        "this.grid.bump(i);",
        "{ let row = this.grid; sum += row[i]; } this.grid[i] = 1;",
        "if this.grid != () { this.grid[i] = first(this.grid); }",
        "sum += find(`other`).read(`grid`)[i] + TABLE[i];",
    ] {
        // A copy in each round would pass the limit of steps.
        let source = format!(
            "const TABLE = zeros(); fn zeros() {{ let list = []; list.pad(50000, 0); list }}
             fn bump(i) {{ this[i] += 1; }} fn first(list) {{ list[0] }} fn fields() {{ #{{ grid: zeros() }} }}
             fn start(me) {{ game.grid = zeros(); let sum = 0; for i in 0..50000 {{ {body} }} }}"
        );
        let level = scripted(&source).project(json!({ "variables": { "grid": [] } }));
        assert_eq!(level.with(object("other")).script("other", other).play().log, [""; 0], "{body}");
    }
}

#[test]
fn a_huge_tree_of_shared_lists_can_be_hashed_and_saved() {
    let source = "fn start(me) { let tree = [1]; for i in 0..40 { tree = [tree, tree]; } this.tree = tree; me.remember(`tree`, tree); save_progress(); }";
    let game = scripted(source).play();
    assert_eq!(game.world.hash(), game.world.clone().hash());
    assert!(saves::progress(&game.world).memory["main"]["it"]["tree"].is_null() && game.said("cannot be saved") == 1);
}

#[test]
fn nothing_deep_overflows_a_small_stack() {
    for body in [
        "start(me)",
        "me.invoke(`start`)",
        "me.run(`start`)",
        "[1].map(|item| start(me))",
        "let deep = []; for i in 0..200000 { deep = [#{ inner: deep }]; } this.deep = deep; deep == [deep]; print(deep)",
        "let last = || 0; for i in 0..200000 { last = || last.call(); } last.call()",
    ] {
        let play = move || {
            let game = scripted(&format!("fn start(me) {{ {body} }}")).play();
            std::hint::black_box(game.world.hash());
            game.said("switched off")
        };
        assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(play).unwrap().join().unwrap(), 1, "{body}");
    }
}

#[test]
fn a_message_says_what_was_wrong_and_how_to_mend_it() {
    for (code, words) in [
        ("this.hp = 3; this.hpp -= 1", "\"hpp\" has no value yet, so it cannot be changed; did you mean \"hp\"?"),
        (
            "`abc`.sub_string(0, 1.5)",
            "a whole number for `count` in text.sub_string(start, count), found the decimal 1.5",
        ),
        ("me.name = 5", "expected text for me.name, found the whole number 5; write `${value}`"),
        ("if me { }", "expected true or false, found an object; write `!= ()`"),
        ("me.position()", "position is a property"),
        ("me.destroy", "destroy is a function; it is written me.destroy()"),
        ("for key in this {}", "use its `keys()` or `values()`"),
        ("let a = null;", "write `()` for `null`"),
        ("assert(1 > 2, `one is small`)", "line 1: one is small"),
    ] {
        let game = scripted(&format!("fn start(me) {{ {code} }}")).play();
        assert_eq!(game.said(words), 1, "{code}: {:?}", game.log);
    }
}
