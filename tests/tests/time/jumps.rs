//! The jump lab.

use glam::DVec2;
use ledge_engine::components::{PlayerController, Preset, Rigidbody2D};
use ledge_tests::{Level, assert_near, level, tiles};
use ledge_tools::time::{Jump, JumpLab, flights_from};
use serde_json::json;

use crate::scenes::{brisk, content};

fn floor() -> Level {
    brisk(level! { "P......................................." "########################################" })
}

fn lab(level: &Level) -> JumpLab {
    JumpLab::new(&content(level), "main", None).unwrap()
}

#[test]
fn the_lab_measures_the_jump_that_the_game_makes() {
    let level = floor().controller(json!({ "accel_rate": 6, "low_jump_multiplier": 3, "dash_speed": 300 }));
    let [tap, held, running, dash] = lab(&level).flights().try_into().unwrap();
    let mut game = level.play();
    let start = game.player();
    for (sample, seen) in held.samples[1..].iter().zip(game.track("right jump", held.samples.len() as u32)) {
        assert_eq!(sample.offset, DVec2::new(seen.left - start.left, seen.top - start.top));
    }
    assert_near!(held.height(), 47.5);
    assert_near!(running.distance(), 120.0 * running.air_secs());
    assert!(tap.height() < 20.0 && held.distance() < running.distance() && running.distance() < dash.distance());
}

#[test]
fn a_wanted_height_and_time_are_met_with_every_preset() {
    for preset in Preset::ALL {
        for (height, ticks) in [(56.0, 21), (20.0, 8), (300.0, 45)] {
            let level = floor()
                .controller(json!(preset.controller(&PlayerController::default())))
                .body(json!(preset.body(&Rigidbody2D::default())));
            let fit = lab(&level).fit(height, f64::from(ticks) / 60.0).unwrap();
            let tuned =
                level.controller(json!({ "jump_force": fit.jump_force })).body(json!({ "gravity": fit.gravity }));
            let mut game = tuned.play();
            let ground = game.player().bottom;
            let heights: Vec<_> = game.track("jump", ticks + 1).iter().map(|seen| ground - seen.bottom).collect();
            let [.., before, top, after] = heights[..] else { unreachable!() };
            assert!(before < top && after <= top, "{preset:?} does not peak in tick {ticks}");
            assert!((height..height + 0.1).contains(&top), "{preset:?} rises {top}, not {height}");
        }
    }
}

#[test]
fn what_cannot_be_measured_or_met_is_refused_with_the_reason() {
    let refusal = |level: Level| JumpLab::new(&content(&level), "main", None).err().unwrap().to_string();
    assert!(refusal(Level::empty()).contains("no object with a PlayerController"));
    assert!(refusal(floor().controller(json!({ "movement_type": "top_down" }))).contains("not a platformer"));
    assert!(lab(&floor()).fit(f64::NAN, 0.3).is_err());
    let weightless = lab(&floor().body(json!({ "use_gravity": false })));
    assert!(!weightless.simulate(Jump::Held).unwrap().landed);
    assert!(weightless.fit(56.0, 0.35).unwrap_err().to_string().contains("no strength and gravity"));
}

#[test]
fn arcs_leave_the_nearer_edge_of_the_ledge_and_hit_the_real_level() {
    let game = brisk(level! {
        "#.............."
        "#.............."
        "#.............."
        "#.............P"
        "#....##########"
        "#.............."
        "###############"
    })
    .play();
    let flights = flights_from(&game.world, DVec2::new(tiles(6), tiles(2)));
    let running = flights.iter().find(|flight| flight.jump == Jump::Running).unwrap();
    assert_eq!(running.start, DVec2::new(tiles(5) - 5.0, tiles(4)));
    assert_eq!(running.start + running.samples.last().unwrap().offset, DVec2::new(tiles(1) + 6.0, tiles(6)));
    assert_eq!(flights_from(&game.world, DVec2::new(-100.0, 0.0)), []);
}

#[test]
fn the_lab_has_a_dash_only_if_the_starting_variables_give_it() {
    let level = floor().controller(json!({ "dash_speed": 300, "abilities": { "dash": "boots" } }));
    let content = content(&level.project(json!({ "variables": { "boots": false } })));
    let dashes = [false, true].map(|has_boots| {
        let variables = serde_json::Map::from_iter([("boots".into(), has_boots.into())]);
        JumpLab::with_variables(&content, "main", None, variables).unwrap().simulate(Jump::Dash).is_some()
    });
    assert_eq!(dashes, [false, true]);
}
