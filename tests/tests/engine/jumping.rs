//! When a press jumps, the shape of the jump, and the presets.

use ledge_engine::components::{JumpRule, PlayerController, Preset, Rigidbody2D};
use ledge_tests::{BodyState, Game, Level, assert_near, level, solid, tiles};
use serde_json::{Value, json};

use crate::running::plain;

/// A jump of 300 px/s that gravity slows by 10 in each tick.
fn round(controller: Value) -> Level {
    plain(json!({ "jump_force": 300 })).controller(controller).body(json!({ "gravity": 600 }))
}

fn height(path: &[BodyState]) -> f64 {
    -path.iter().map(|player| player.top).fold(0.0, f64::min)
}

#[test]
fn holding_the_key_jumps_once_and_lands_once() {
    let mut game = round(json!({})).play();
    let path = game.track("jump", 200);
    assert_eq!((path[0].vy, path[0].grounded), (-290.0, false));
    assert_near!(height(&path), 72.5);
    assert_eq!((game.when("jumped"), game.when("landed")), (vec![1], vec![59]));
}

#[test]
fn a_ceiling_ends_the_rise() {
    let path = round(json!({})).with(solid("roof", [-50, -20, 100, 10])).play().track("jump", 4);
    assert_eq!((path[2].top, path[2].vy, path[3].vy), (-10.0, 0.0, 10.0));
}

fn jumps_after_leaving_a_ledge(controller: Value, ticks_in_air: u32) -> bool {
    let mut game = level! {
        "P..."
        "#..."
    }
    .controller(controller)
    .play();
    game.until("right", |game| !game.player().grounded);
    game.wait(ticks_in_air - 1).hold("jump", 1).count("jumped") == 1
}

#[test]
fn coyote_time_covers_exactly_its_ticks() {
    assert_eq!([1, 6, 7].map(|ticks| jumps_after_leaving_a_ledge(json!({}), ticks)), [true, true, false]);
    assert!(!jumps_after_leaving_a_ledge(json!({ "coyote_time": 0 }), 1));
}

#[test]
fn a_jump_uses_up_the_coyote_time() {
    assert_eq!(round(json!({})).play().hold("jump", 1).wait(1).hold("jump", 20).count("jumped"), 1);
}

#[test]
fn the_buffer_covers_exactly_its_ticks() {
    // The first jump lands in tick 59, so 60 is the first that can jump again.
    let jumps = |controller, press: u32| {
        round(controller).play().hold("jump", 1).wait(press - 2).hold("jump", 1).wait(200).when("jumped")
    };
    assert_eq!(jumps(json!({}), 54), [1, 60]);
    assert_eq!(jumps(json!({}), 53), [1]);
    assert_eq!(jumps(json!({ "jump_buffer_time": 0 }), 59), [1]);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut game = round(json!({ "air_jumps": 2 })).play();
    for jumps in [3, 6] {
        for _ in 0..4 {
            game.hold("jump", 1).wait(9);
        }
        assert_eq!(game.wait(200).count("jumped"), jumps);
    }
}

#[test]
fn releasing_the_key_cuts_the_jump_and_pressing_again_does_not_restore_it() {
    let mut game = round(json!({ "low_jump_multiplier": 3 })).play();
    assert_eq!(game.hold("jump", 2).player().vy, -280.0);
    assert_eq!(game.wait(1).player().vy, -250.0);
    assert_eq!(game.hold("jump", 1).player().vy, -220.0);
}

#[test]
fn holding_past_the_hold_time_counts_as_a_release() {
    let path = round(json!({ "low_jump_multiplier": 3, "jump_hold_time": 0.05 })).play().track("jump", 4);
    assert_eq!([path[2].vy, path[3].vy], [-270.0, -240.0]);
}

#[test]
fn the_fall_multiplier_acts_from_the_apex_on() {
    let path = round(json!({ "fall_multiplier": 2 })).play().track("jump", 32);
    assert_eq!([path[28].vy, path[29].vy, path[30].vy, path[31].vy], [-10.0, 0.0, 20.0, 40.0]);
}

#[test]
fn gravity_is_halved_at_the_apex_of_a_held_jump() {
    let mut game = round(json!({ "apex_threshold": 25 })).play();
    assert_eq!(game.hold("jump", 28).player().vy, -20.0);
    assert_eq!(game.clone().hold("jump", 9).player().vy, 25.0);
    assert_eq!(game.clone().hold("jump", 10).player().vy, 35.0);
    assert_eq!(game.wait(1).player().vy, -10.0);
}

#[test]
fn ascent_easing_follows_its_formula_at_any_tick_rate() {
    for (easing, degree, rate) in [("cubic", 3, 60.0), ("quint", 5, 60.0), ("quint", 5, 120.0)] {
        let level = round(json!({ "ascent_easing": easing })).project(json!({ "tick_rate": rate }));
        let mut vy = -300.0;
        for (tick, player) in (1..).zip(level.play().track("jump", 8)) {
            let eased: f64 = 1.0 - (1.0 - f64::from(tick) / rate / 0.5).powi(degree);
            vy = (vy + 600.0 / rate) * (1.0 - 0.25 * eased.powf(1.2)).powf(60.0 / rate);
            assert_near!(player.vy, vy, 1e-9);
        }
    }
}

#[test]
fn corner_correction_slips_past_a_corner_within_its_reach() {
    let end = |overlap: i32| {
        let level = round(json!({ "corner_correction": 4 })).with(solid("roof", [12 - overlap, -20, 50, 10]));
        let player = level.play().hold("jump", 10).player();
        (player.left, player.top < -10.0)
    };
    assert_eq!([4, 5].map(end), [(-4.0, true), (0.0, false)]);
}

#[test]
fn corner_correction_never_moves_against_the_held_direction() {
    let level = round(json!({ "corner_correction": 4, "speed": 30 })).with(solid("roof", [11, -20, 50, 10]));
    assert_eq!(level.play().hold("right jump", 10).player().left, 5.0);
}

#[test]
fn code_can_request_allow_and_refuse_a_jump() {
    let mut game = round(json!({ "low_jump_multiplier": 3 })).play();
    let controller = game.part::<PlayerController>("player");
    game.world.state_mut(controller).hooks.jump_rule = JumpRule::Refuse;
    assert_eq!(game.hold("jump", 20).count("jumped"), 0);

    let hooks = &mut game.world.state_mut(controller).hooks;
    (hooks.jump_rule, hooks.jump_requested) = (JumpRule::Usual, true);
    assert_near!(height(&game.track("", 40)), 72.5);

    game.world.state_mut(controller).hooks.jump_rule = JumpRule::Allow;
    assert_eq!((game.hold("jump", 1).player().vy, game.count("jumped")), (-290.0, 2));
}

fn with_preset(level: Level, preset: Preset) -> Game {
    let controller = serde_json::to_value(preset.controller(&PlayerController::default())).unwrap();
    level.controller(controller).body(serde_json::to_value(preset.body(&Rigidbody2D::default())).unwrap()).play()
}

#[test]
fn each_preset_jumps_to_its_own_height() {
    let jump = |preset, held| {
        let mut game = with_preset(plain(json!({})), preset);
        height(&[game.track("jump", held), game.track("", 100)].concat()).round()
    };
    assert_eq!(Preset::ALL.map(|preset| jump(preset, 60)), [120.0, 54.0, 66.0, 162.0]);
    assert_eq!(Preset::ALL.map(|preset| jump(preset, 1)), [120.0, 21.0, 33.0, 145.0]);
}

#[test]
fn classic_is_the_defaults_and_a_preset_keeps_the_keybinds() {
    let mut own = Preset::Tight.controller(&PlayerController::default());
    own.keybinds.jump = "up".into();
    let defaults =
        PlayerController { movement_type: own.movement_type, keybinds: own.keybinds.clone(), ..<_>::default() };
    assert_eq!(Preset::Classic.controller(&own), defaults);
    assert_eq!(Preset::Classic.body(&Preset::Eased.body(&Rigidbody2D::default())), Rigidbody2D::default());
}

#[test]
fn tight_clears_three_tiles_up_and_four_across() {
    let level = level! {
        "...........#"
        "..#....#####"
        "..#....#####"
        "P.#....#####"
        "###....#####"
    };
    let mut game = with_preset(level, Preset::Tight);
    game.hold("right", 20).hold("jump", 10).until("right jump", |game| game.player().grounded);
    assert_eq!(game.player().bottom, tiles(1));
    game.until("right", |game| !game.player().grounded);
    assert_eq!((game.hold("right jump", 90).player().right, game.player().bottom), (tiles(11), tiles(1)));
}
