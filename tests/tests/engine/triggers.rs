//! Enter, stay and exit.

use glam::DVec2;
use ledge_engine::{
    Input, World,
    components::{BoxCollider2D, Script},
};
use ledge_tests::{Game, Level, lift, solid, trigger};
use serde_json::json;

use crate::running::plain;

/// A player whose right edge is at 12 and gains 2 px in a tick.
fn walker() -> Level {
    plain(json!({ "speed": 120 }))
}

/// Each trigger event as `tick phase trigger`.
fn story(game: &Game) -> Vec<String> {
    let phases = game.events.iter().filter_map(|event| Some((event, event.kind.strip_prefix("trigger_")?)));
    phases.map(|(event, phase)| format!("{} {phase} {}", event.tick, event.object)).collect()
}

#[test]
fn touching_is_not_overlapping_and_a_trigger_blocks_nothing() {
    let mut game = walker().with(trigger("zone", [20, 0, 10, 14])).play();
    assert_eq!(game.hold("right", 30).player().left, 60.0);
    assert_eq!(story(&game), ["5 enter zone", "15 exit zone"]);
    assert_eq!(game.events[0].other, "player");
}

#[test]
fn stays_are_given_only_to_a_listener_or_a_trace() {
    let level = walker().with(trigger("zone", [0, 0, 10, 10]));
    assert_eq!(level.play().wait(4).count("trigger_stay"), 0);
    let heard = level.clone().script("zone", "fn on_trigger_stay(me, other) {}");
    assert_eq!(heard.play().wait(4).when("trigger_stay"), [2, 3, 4]);
    let mut traced = level.play();
    traced.world.report_stays = true;
    assert_eq!(traced.wait(4).when("trigger_stay"), [2, 3, 4]);
}

#[test]
fn two_triggers_each_report_the_other() {
    let mut game = Level::empty().with(trigger("a", [0, 0, 9, 9])).with(trigger("b", [5, 5, 9, 9])).play();
    assert_eq!(story(game.wait(3)), ["1 enter a", "1 enter b"]);
}

/// Two triggers on one spot, as a player's game has them and as a trace does.
fn stacked_triggers() -> [World; 2] {
    let level = Level::empty().with(trigger("a", [0, 0, 9, 9])).with(trigger("b", [5, 5, 9, 9]));
    let level = level.file("scripts/ears.rhai", "fn on_trigger_enter(me, other) { log_info(other.name); }");
    [World::start(level.document().content().clone(), "main").unwrap(), level.play().world]
}

#[test]
fn two_triggers_that_nobody_listens_to_meet_only_for_a_trace() {
    let events = stacked_triggers().map(|mut world| {
        world.step(Input::default());
        (world.events().len(), world.hash())
    });
    assert_eq!(events, [(0, events[0].1), (2, events[0].1)]);
}

#[test]
fn a_trigger_that_gains_a_listener_enters_the_one_that_it_lies_in() {
    let [played, traced] = stacked_triggers().map(|mut world| {
        world.step(Input::default());
        world.add(world.find_id("a").unwrap(), Script { script: "scripts/ears.rhai".into(), ..Script::default() });
        world.step(Input::default());
        (world.events().iter().map(|event| event.kind.name().to_string()).collect::<Vec<_>>(), world.hash())
    });
    assert_eq!(played.0, ["trigger_enter"; 2]);
    assert_eq!(played, traced);
}

#[test]
fn removing_either_party_on_entry_or_just_after_gives_one_exit() {
    for party in ["me", "other"] {
        for removal in [".destroy()", ".active = false", r#".set("BoxCollider2D", "enabled", false)"#] {
            for callback in ["on_trigger_enter", "on_trigger_stay"] {
                let script = format!(
                    "fn {callback}(me, other) {{ {party}{removal}; }}
                     fn on_trigger_exit(me, other) {{ log_info(`${{me}} lost ${{other}}`); }}"
                );
                let mut game = walker().with(trigger("zone", [20, 0, 10, 14])).script("zone", &script).play();
                game.hold("right", 30);
                let exit = if callback == "on_trigger_enter" { 6 } else { 7 };
                assert_eq!((game.when("trigger_enter"), game.when("trigger_exit")), (vec![5], vec![exit]), "{script}");
                assert_eq!(game.said("[ERROR]"), 0);
            }
        }
    }
}

#[test]
fn a_2_px_trigger_crossed_at_100_px_a_tick_gives_both_events() {
    let level = plain(json!({ "speed": 6000 })).with(trigger("wire", [150, 0, 2, 14]));
    assert_eq!(story(level.play().hold("right", 5)), ["2 enter wire", "2 exit wire"]);
}

#[test]
fn a_fast_trigger_finds_what_it_passes() {
    let shot = lift("shot", [-150, 4, 2, 2], [6000, 0]).with("BoxCollider2D", json!({ "is_trigger": true }));
    assert_eq!(story(walker().with(shot).play().wait(5)), ["2 enter shot", "2 exit shot"]);
}

#[test]
fn a_teleport_crosses_nothing() {
    let mut game = walker().with(trigger("wire", [150, 0, 2, 14])).play();
    game.world.teleport(game.object("player"), DVec2::new(300.0, 0.0));
    assert_eq!(story(game.wait(3)), [""; 0]);
}

#[test]
fn leaving_one_and_entering_another_in_a_tick_gives_the_exit_first() {
    let level = plain(json!({ "speed": 1200 })).with(trigger("z", [0, 0, 16, 14])).with(trigger("a", [16, 0, 99, 14]));
    assert_eq!(story(level.play().wait(1).hold("right", 1)), ["1 enter z", "2 exit z", "2 enter a"]);
}

#[test]
fn things_that_move_together_do_not_cross_each_other() {
    let sword = trigger("sword", [12, 2, 10, 4]).set(json!({ "parent": "player" }));
    assert_eq!(story(walker().with(sword).play().hold("right", 5).hold("left jump", 5)), [""; 0]);

    let spikes = trigger("spikes", [0, -8, 19, 8]).set(json!({ "parent": "lift" }));
    let ride = Level::empty().with(lift("lift", [-20, 14, 60, 8], [180, -60])).with(spikes).player_at(0, 0);
    assert!(ride.play().wait(5).events.iter().all(|event| event.other != "player"));
}

#[test]
fn a_hitbox_turns_with_its_wielder() {
    let sword = trigger("sword", [12, 2, 10, 4]).set(json!({ "parent": "player" }));
    let mut game = walker().with(sword).play();
    assert_eq!(game.hold("left", 3).seen("sword").right, game.player().left);
    assert_eq!(game.hold("right", 3).seen("sword").left, game.player().right);
}

#[test]
fn layers_apply_to_triggers_even_while_they_overlap() {
    let mut game = walker().with(trigger("zone", [0, 0, 10, 10])).play();
    let zone = game.wait(1).part::<BoxCollider2D>("zone");
    game.world.change(zone, |zone| zone.ignores = vec!["default".into()]);
    assert_eq!(story(game.wait(3)), ["1 enter zone", "2 exit zone"]);
}

#[test]
fn a_coin_that_two_reach_in_one_tick_is_taken_once() {
    let level =
        Level::empty().with_all([solid("a", [0, 0, 4, 4]), solid("b", [5, 0, 4, 4]), trigger("coin", [0, 0, 9, 9])]);
    let coin = "fn on_trigger_enter(me, other) { me.active = false; log_info(`taken by ${other}`); }";
    assert_eq!(level.script("coin", coin).play().wait(3).log, ["[INFO][scripts/coin.rhai] taken by a"]);
}

#[test]
fn a_listener_that_fails_does_not_silence_the_next() {
    let zone = trigger("zone", [0, 0, 10, 10]).running("bad").running("good");
    let level = walker().with(zone).file("scripts/bad.rhai", "fn on_trigger_enter(me, other) { throw \"oops\"; }");
    let mut game = level.file("scripts/good.rhai", "fn on_trigger_enter(me, other) { log_info(\"fine\"); }").play();
    assert_eq!((game.wait(3).said("oops"), game.said("fine")), (1, 1));
}
