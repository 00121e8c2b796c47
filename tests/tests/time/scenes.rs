//! Levels and inputs that these tests share.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use fastrand::Rng;
use ledge_engine::{
    Content, Input,
    input::{ActionSet, Actions, Replay},
};
use ledge_tests::{Level, ObjectBuilder, loose, solid, trigger};
use serde_json::{Value, json};

pub const COIN: &str = r#"fn on_trigger_enter(me, other) {
    if other.has("PlayerController") { me.remember("taken", true); me.emit("collected"); me.active = false; }
}"#;

const SPINNER: &str = r#"fn fields() { #{ turns: 0, age: 0.0 } }
fn update(me, dt) {
    this.age += dt;
    me.y += sin(this.age * 3.0);
    if pressed("confirm") { this.turns += 1; find("player").add_impulse(40 * this.turns, -90); }
}"#;

/// A deadline that no test meets.
pub fn never() -> Instant {
    Instant::now() + Duration::from_secs(3600)
}

/// The same with a player that runs 2 px a tick and jumps 47.5 px.
pub fn brisk(level: Level) -> Level {
    level.controller(json!({ "speed": 120, "jump_force": 300 })).body(json!({ "gravity": 900 }))
}

/// A trigger in the middle of a cell.
pub fn mark(id: &str, column: i32, row: i32) -> ObjectBuilder {
    trigger(id, [column * 16 + 4, row * 16 + 4, 8, 8])
}

pub fn exit(id: &str, column: i32, row: i32, scene: &str) -> ObjectBuilder {
    mark(id, column, row).with("SceneExit", json!({ "scene": scene }))
}

#[track_caller]
pub fn content(level: &Level) -> Arc<Content> {
    level.play().document.content().clone()
}

/// A replay from the fields of its file.
#[track_caller]
pub fn replay(mut fields: Value) -> Replay {
    fields["format"] = 1.into();
    Replay::parse("test.json", fields.to_string().as_bytes(), &Actions::default()).unwrap()
}

/// A walled room with random platforms, spikes, coins, a lift, an enemy and a crate.
pub fn random_room(rng: &mut Rng) -> Level {
    let (width, height) = (rng.usize(16..30), 10);
    let mut cells = vec![vec!['.'; width]; height];
    for _ in 0..width / 2 {
        let (x, y, kind) = (rng.usize(3..width - 3), rng.usize(3..height - 1), ['#', '#', '-', 'H'][rng.usize(..4)]);
        cells[y][x..x + rng.usize(1..3)].fill(kind);
    }
    (0..2).for_each(|_| cells[height - 2][rng.usize(5..width - 1)] = '^');
    cells.iter_mut().for_each(|row| (row[0], row[width - 1]) = ('#', '#'));
    [0, height - 1].into_iter().for_each(|row| cells[row].fill('#'));
    cells[height - 2][1] = 'P';
    let rows: Vec<String> = cells.into_iter().map(String::from_iter).collect();
    let mut column = || rng.i32(5..width as i32 - 2);
    let lift = solid("lift", [column() * 16, 24, 24, 4]).with("PathMover", json!({ "waypoints": [[-40, 0]] }));
    let enemy = loose("enemy", [column() * 16, 16, 8, 8]).with("Patrol", json!({}));
    let coins: Vec<_> =
        (0..3).map(|index| mark(&format!("coin{index}"), column(), 6 + index).running("coin")).collect();
    let level = brisk(Level::drawn(&rows)).with_all([lift, enemy]).with_all(coins).file("scripts/coin.rhai", COIN);
    let feel = json!({
        "accel_rate": if rng.bool() { 12 } else { 0 },
        "low_jump_multiplier": if rng.bool() { 2 } else { 1 },
        "dash_speed": if rng.bool() { 250 } else { 0 },
        "dash_cooldown": 0.5,
        "air_jumps": rng.u32(..2),
    });
    level.controller(feel)
}

/// Two random rooms with a way from each to the other, a camera, and a script that never rests.
pub fn random_game(rng: &mut Rng) -> Level {
    let mut room = |next| {
        let camera = ledge_tests::object("camera").with("Camera", json!({ "target": "player" }));
        let extras = [exit("exit", 3, 6, next), mark("spinner", 4, 4), camera];
        random_room(rng).with_all(extras).script("spinner", SPINNER)
    };
    let game = room("cave").scene("cave", room("main"));
    game.project(json!({ "on_death": if rng.bool() { "respawn" } else { "screen" } }))
}

/// Keys held for random lengths of time.
pub fn random_inputs(rng: &mut Rng, ticks: usize) -> Vec<Input> {
    let actions = Actions::default();
    let chances =
        [("left", 0.3), ("right", 0.6), ("up", 0.2), ("down", 0.1), ("jump", 0.5), ("dash", 0.2), ("confirm", 0.2)];
    let mut held = ActionSet::default();
    let tick = |_| {
        let before = held;
        if rng.f32() < 0.12 {
            let down =
                chances.iter().filter(|(_, chance)| rng.f32() < *chance).filter_map(|(name, _)| actions.find(name));
            held = down.fold(ActionSet::default(), ActionSet::with);
        }
        Input::holding(held, before)
    };
    (0..ticks).map(tick).collect()
}
