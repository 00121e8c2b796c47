//! The same project and inputs give the same state, bit for bit.

use ledge_engine::components::{PlayerController, Preset};
use ledge_tests::{Game, crowd, level, loose, object, solid, trigger};
use serde_json::json;

use crate::camera::filmed;

/// Changes when the simulation does. Replace it only on purpose: recorded replays will play differently too.
const HASH: u64 = 0xb3c4_0871_16d5_6db1;

const ORBIT: &str = "
    fn fields() { #{ age: 0.0, touched: 0 } }
    fn update(me, dt) { this.age += dt; me.x = 90.0 + 40.0 * sin(this.age) * pow(1.01, this.age); }
    fn on_trigger_enter(me, other) { this.touched += 1; me.remember(`last`, other.name); }";

fn fairground() -> Game {
    let level = level! {
        r"################"
        r"#..............#"
        r"#..---..H##....#"
        r"#.......H......#"
        r"#P../#\.H..ab^.#"
        r"################"
    };
    let tight = serde_json::to_value(Preset::Tight.controller(&PlayerController::default())).unwrap();
    let path = json!({ "waypoints": [[30.5, -21.25]], "easing": "smooth" });
    filmed(level, json!({ "look_ahead": [20, 5] }))
        .project(json!({ "on_death": "respawn" }))
        .controller(tight)
        .controller(json!({ "ascent_easing": "cubic" }))
        .player("Health", json!({}))
        .with(solid("lift", [180, 50, 20, 4]).with("PathMover", path))
        .with(loose("crate", [40, 60, 10, 10]).with("Rigidbody2D", json!({ "pushable": true, "drag": 1.5 })))
        .with(loose("beetle", [150, 20, 10, 8]).with("Patrol", json!({})))
        .with(trigger("orb", [90, 50, 8, 8]))
        .with(object("hat").at(3, -2).set(json!({ "parent": "player", "rotation": 33 })))
        .script("orb", ORBIT)
        .play()
}

/// Plays a fixed tune of inputs, from where the game is up to a tick.
fn play_to(game: &mut Game, last: u64) -> u64 {
    let tune = ["right", "right jump", "right dash", "up", "right", "left jump", "down jump", "right up", "left", ""];
    for tick in game.world.tick()..last {
        game.hold(tune[(tick / 13 * (1 + tick / 400) % 10) as usize], 1);
    }
    game.world.hash()
}

#[test]
fn a_known_game_ends_in_the_committed_hash() {
    let mut game = fairground();
    let hash = play_to(&mut game, 3000);
    for kind in ["jumped", "dashed", "landed", "trigger_enter", "hurt", "died"] {
        assert!(game.count(kind) > 0, "the game must be a busy one, and has no {kind}");
    }
    assert_eq!(hash, HASH, "{hash:#018x}");
}

#[test]
fn a_clone_stepped_forward_equals_the_original_and_leaves_it_alone() {
    let mut game = fairground();
    let mut clones = Vec::new();
    for tick in (0..1500).step_by(97) {
        clones.push((play_to(&mut game, tick), game.clone()));
    }
    let end = play_to(&mut game, 1500);
    for (hash, mut clone) in clones {
        assert_eq!(clone.world.hash(), hash);
        let elsewhere = std::thread::spawn(move || (play_to(&mut clone, 1500), clone.events)).join().unwrap();
        assert_eq!(elsewhere, (end, game.events.clone()));
    }
}

#[test]
fn a_crowd_ends_where_a_plain_sweep_along_x_and_then_y_puts_it() {
    let mut world = crowd::map(crowd::COLUMNS, crowd::ROWS).with_all((0..1000).map(crowd::character)).play().world;
    (0..crowd::TICKS).for_each(|tick| crowd::step(&mut world, tick));
    assert_eq!(crowd::mean_position(&world).to_array(), [4316.418, 850.342]);
}

#[test]
fn one_different_input_changes_the_hash() {
    assert_ne!(fairground().hold("right", 1).wait(60).world.hash(), fairground().wait(61).world.hash());
}
