//! A run of 5,000 ticks with scripts and easing, which must end the same on every system.

use ledge_tests::{Level, loose, object, program, solid, trigger};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::corridor;

/// It remembers its count, since the player is crushed now and then.
const ORBIT: &str = "
    fn fields() { #{ age: 0.0, touched: 0, seen: #{} } }
    fn update(me, dt) {
        this.age += dt;
        me.x = 60.0 + 30.0 * sin(this.age) * pow(1.001, this.age) + cos(pow(this.age, 1.1));
        this.seen[`${this.touched % 5}`] = `${exp(-this.age) + sqrt(this.age)}`;
    }
    fn on_trigger_enter(me, other) {
        this.touched = (me.recall(`count`) ?? 0) + 1;
        me.remember(`count`, this.touched);
    }";

pub struct LongRun {
    pub level: Level,
    /// The text of its replay file.
    pub replay: String,
    /// What the runtime prints at its end, with the hash of the whole world.
    pub last_state: Value,
}

impl LongRun {
    pub fn on_this_system() -> Self {
        let level = corridor()
            .controller(json!({ "ascent_easing": "cubic", "accel_rate": 9, "dash_speed": 300 }))
            .with(
                solid("lift", [70, 10, 20, 4])
                    .with("PathMover", json!({ "waypoints": [[20.5, -9.25]], "easing": "smooth" })),
            )
            .with(loose("crate", [40, 30, 10, 10]).with("Rigidbody2D", json!({ "pushable": true, "drag": 1.5 })))
            .with(solid("roof", [0, -60, 128, 4]))
            .with(solid("west", [0, -60, 16, 60]))
            .with(solid("east", [112, -60, 16, 60]))
            .with(object("hat").at(3, -2).set(json!({ "parent": "player", "rotation": 33 })))
            .with(object("eye").with("Camera", json!({ "target": "player" })))
            .with(trigger("orb", [60, 30, 8, 8]))
            .script("orb", ORBIT);
        let tune = [["right", "jump"], ["right", "dash"], ["left", "jump"], ["left", "down"], ["up", "left"]];
        let inputs: Vec<_> = (0..250).map(|bar| json!([9 + bar * 7 % 23, tune[bar * (1 + bar / 40) % 5]])).collect();
        let replay = json!({ "format": 1, "inputs": inputs }).to_string();
        let project = TempDir::new().unwrap();
        level.clone().file("run.json", &replay).write(project.path());
        let mut desktop = program("ledge-runtime");
        desktop.current_dir(project.path()).args([".", "--headless", "--ticks", "5000", "--replay", "run.json"]);
        let last_state: Value = serde_json::from_slice(&desktop.output().unwrap().stdout).unwrap();
        assert!(last_state["objects"]["orb"]["state"]["touched"].as_u64().unwrap() > 20, "{last_state}");
        Self { level, replay, last_state }
    }
}
