//! What making and destroying objects costs.

use glam::DVec2;
use ledge_engine::{Input, World};
use ledge_tests::{Level, object, solid, trigger};
use serde_json::json;

use crate::table::{lone_row, mebibytes, row, shown, timed};

const BULLET: &str = "prefabs/bullet.json";

/// Fires a ring of bullets in each tick, and destroys those that it fired ten ticks ago.
const GUN: &str = r#"
    fn fields() { #{ rings: [], count: 1000 } }
    fn update(me, dt) {
        let ring = [];
        for index in 0..this.count {
            let way = vec2(cos(index * 0.01), sin(index * 0.01));
            let bullet = create("prefabs/bullet.json", way * 200.0);
            bullet.velocity = way * 300.0;
            ring.push(bullet);
        }
        this.rings.push(ring);
        if this.rings.len() > 10 {
            for bullet in this.rings.shift() { bullet.destroy(); }
        }
    }"#;

fn with_bullets(level: Level) -> Level {
    let bullet = trigger("bullet", [0, 0, 4, 4])
        .with("BoxCollider2D", json!({ "layer": "bullets", "ignores": ["bullets"] }))
        .with("SpriteRenderer", json!({ "size": [4, 4] }))
        .with("Rigidbody2D", json!({ "use_gravity": false }));
    level.prefab("bullet", [bullet])
}

fn resident_memory() -> String {
    mebibytes(std::process::id(), "VmRSS").map_or("unknown".into(), |size| format!("{size:.0} MiB"))
}

fn ticks(world: &mut World, count: u32) -> f64 {
    timed(|| (0..count).for_each(|_| world.step(Input::default()))).1 / f64::from(count)
}

pub fn bullets() {
    const TICKS_IN_A_MINUTE: u32 = 3600;
    let mut world = with_bullets(Level::empty()).with(object("gun")).script("gun", GUN).play().world;
    ticks(&mut world, 60);
    for minute in 1..=10 {
        let quickest = (0..60).map(|_| ticks(&mut world, TICKS_IN_A_MINUTE / 60)).fold(f64::MAX, f64::min);
        assert_eq!(world.objects().len(), 10_001);
        if minute == 1 || minute == 10 {
            let work = format!("BULLETS, a tick that makes and destroys 1,000, in minute {minute}");
            lone_row(&work, &format!("{}, {}", shown(quickest), resident_memory()));
        }
    }
}

fn tick_after_snapshot(count: i32) -> f64 {
    let prop =
        |at: i32| solid(&format!("p{at:06}"), [at % 400 * 50, at / 400 * 50, 16, 16]).with("SpriteRenderer", json!({}));
    let mut world = with_bullets(Level::empty()).with_all((0..count).map(prop)).play().world;
    ticks(&mut world, 2);
    let measure = |_| {
        let _snapshot = world.clone();
        let spawn_and_step = || {
            world.spawn_prefab(BULLET, DVec2::splat(-100.0)).expect("the prefab is there");
            world.step(Input::default());
        };
        timed(spawn_and_step).1
    };
    (0..20).map(measure).fold(f64::MAX, f64::min)
}

pub fn after_snapshot() {
    let [few, many] = [1000, 100_000].map(tick_after_snapshot);
    row("A tick that follows a snapshot and makes one object, among 100,000", many, "among 1,000", few);
}

pub fn stacked_triggers() {
    let [few, many] = [200, 2000].map(|count| {
        let level = Level::empty().with_all((0..count).map(|at| trigger(&format!("t{at:06}"), [0, 0, 16, 16])));
        let mut world = World::start(level.document().content().clone(), "main").expect("the scene starts");
        (ticks(&mut world, 1), resident_memory())
    });
    row("The first tick of 2,000 triggers on one spot", many.0, "a tenth as many", few.0);
    lone_row("The whole program's memory with a tenth of them, and with all", &format!("{}, {}", few.1, many.1));
}
