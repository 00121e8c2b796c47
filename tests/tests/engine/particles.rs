//! Particles, as a frame shows them.

use glam::{UVec2, Vec2, uvec2, vec2};
use ledge_engine::{
    Color, World,
    draw::{Batch, DrawList, Quad, View},
    game::flow::{Arrival, TransitionStyle},
    world::Reads,
};
use ledge_tests::{Game, Level, assert_near, level, object, png, trigger};
use serde_json::{Value, json};

const VIEW: UVec2 = uvec2(400, 400);
const RED: [u8; 3] = [255, 0, 0];

fn red(fields: Value) -> Value {
    object("").with("Particles", json!({ "color": "#f00", "variation": 0 })).with("Particles", fields).0["components"]
        [0]
    .take()
}

fn emitter(fields: Value) -> Level {
    Level::empty().project(json!({ "view": VIEW })).with(object("emitter").at(200, 200).with("Particles", red(fields)))
}

/// Every quad, from back to front.
fn quads(list: &mut DrawList, world: &World) -> Vec<Quad> {
    list.build(world, View::players(world, VIEW, 1.0));
    let range = |batch| if let Batch::Quads(range) = batch { range } else { 0..0 };
    list.batches().flat_map(range).map(|index| list.quads()[index as usize]).collect()
}

fn particles(game: &Game) -> Vec<Quad> {
    quads(&mut DrawList::default(), &game.world).into_iter().filter(|quad| quad.color.0[..3] == RED).collect()
}

fn middle(quad: &Quad) -> Vec2 {
    quad.origin + (quad.across + quad.down) / 2.0
}

#[test]
fn a_burst_flies_falls_changes_and_ends() {
    let motion = json!({ "burst_on": "start", "count": 5, "lifetime": 1, "direction": 0, "spread": 0, "speed": 100, "gravity": 400 });
    let look = json!({ "size": 4, "end_scale": 3, "end_color": "#ff000000" });
    let mut game = emitter(motion).change("emitter", |it| it.with("Particles", look)).play();
    let half_way = particles(game.wait(31));
    assert_eq!((half_way.len(), middle(&half_way[0]), half_way[0].across), (5, vec2(250.0, 250.0), vec2(8.0, 0.0)));
    assert_near!(half_way[0].color.0[3].into(), 127.5, 1.0);
    assert!(particles(game.wait(31)).is_empty());
}

#[test]
fn drag_stops_them_at_speed_over_drag() {
    let mut game = emitter(json!({ "burst_on": "start", "lifetime": 5, "speed": 400, "drag": 8 })).play();
    let settled = particles(game.wait(120));
    assert_eq!(settled.len(), 12);
    settled.iter().for_each(|quad| assert_near!(middle(quad).distance(vec2(200.0, 200.0)).into(), 50.0, 1.0));
}

#[test]
fn a_stream_is_under_way_from_the_start_and_runs_out_after_its_object() {
    let mut game = emitter(json!({ "rate": 45, "lifetime": 2, "speed": 10 })).play();
    assert_near!(particles(game.wait(1)).len() as f64, 90.0, 1.5);
    assert_near!(particles(game.wait(600)).len() as f64, 90.0, 1.5);
    game.world.destroy(game.object("emitter"));
    assert_near!(particles(game.wait(60)).len() as f64, 45.0, 1.5);
    assert!(particles(game.wait(61)).is_empty());
}

fn runner(fields: Value) -> Level {
    let level = level! {
        "P...............^"
        "#################"
    };
    level.project(json!({ "view": VIEW })).player("Particles", red(fields))
}

#[test]
fn a_moving_emitter_leaves_a_trail_with_none_lost_or_doubled() {
    let mut game = runner(json!({ "rate": 25, "lifetime": 1, "speed": 0 })).play();
    let trail = particles(game.hold("right", 65));
    assert_near!(trail.len() as f64, 25.0, 1.5);
    assert!(trail.windows(2).filter(|pair| (5.0..12.0).contains(&(pair[1].origin.x - pair[0].origin.x))).count() >= 22);
}

#[test]
fn a_stream_with_a_duration_follows_its_event_and_turns_with_its_object() {
    let fields = json!({ "burst_on": "dashed", "count": 0, "rate": 100, "duration": 0.2, "lifetime": 2, "direction": 0, "spread": 0 });
    let mut game = runner(fields).controller(json!({ "dash_speed": 2, "speed": 0 })).play();
    assert!(particles(game.hold("right", 10)).is_empty());
    let right = particles(game.hold("dash", 60));
    assert_near!(right.len() as f64, 20.0, 2.5);
    assert!(right.iter().all(|quad| quad.origin.x > 30.0));
    game.world.teleport(game.object("player"), glam::dvec2(100.0, 2.0));
    game.wait(120).hold("left", 1);
    let left = particles(game.hold("dash", 60));
    assert!(!left.is_empty() && left.iter().all(|quad| quad.origin.x < 80.0));
}

#[test]
fn a_coin_sparkles_after_it_is_destroyed_between_the_right_layers() {
    let coin = trigger("coin", [40, 4, 4, 4])
        .with("Particles", red(json!({ "burst_on": "collected", "speed": 5, "z_index": 1 })));
    let sheet = |id, z_index, color| object(id).with("SpriteRenderer", json!({ "z_index": z_index, "color": color }));
    let level = runner(json!({})).with_all([coin, sheet("under", 1, "#00f"), sheet("over", 2, "#0f0")]);
    let mut game =
        level.script("coin", r#"fn on_trigger_enter(me, other) { me.emit("collected"); me.destroy(); }"#).play();
    game.until("right", |game| game.count("collected") == 1);
    let mut colors: Vec<_> =
        quads(&mut DrawList::default(), &game.wait(10).world).iter().map(|quad| quad.color).collect();
    assert_eq!((particles(&game).len(), game.world.find_id("coin")), (12, None));
    colors.dedup();
    assert_eq!((colors[1], &colors[2].0[..3], colors[3]), (Color::rgb(0x0000ff), &RED[..], Color::rgb(0x00ff00)));
}

#[test]
fn a_death_burst_outlasts_the_retry_but_not_another_scene() {
    let level =
        runner(json!({ "burst_on": "died", "speed": 1, "lifetime": 5 })).project(json!({ "on_death": "respawn" }));
    let mut game = level.scene("next", Level::empty()).play();
    game.until("right", |game| game.count("died") == 1);
    let burst = particles(game.wait(20));
    assert!(burst.len() == 12 && burst[0].origin.x > 200.0 && game.player().left < 16.0);
    game.world.switch_scene("next", Arrival::Start, TransitionStyle::None);
    assert!(particles(game.wait(1)).is_empty());
}

#[test]
fn the_objects_scale_stretches_the_area() {
    let level = emitter(json!({ "burst_on": "start", "count": 200, "speed": 0, "area": [20, 0] }));
    let mut game = level.change("emitter", |it| it.set(json!({ "scale": [5, 1] }))).play();
    let reach = particles(game.wait(1)).iter().map(|quad| (middle(quad).x - 200.0).abs()).fold(0.0, f32::max);
    assert_near!(reach.into(), 49.5, 1.5);
}

#[test]
fn they_stand_still_in_the_pause_menu() {
    let mut game = emitter(json!({ "rate": 30 })).play();
    let paused = particles(game.wait(5).hold("pause", 1));
    assert_eq!(particles(game.wait(20)), paused);
    assert_ne!(particles(game.hold("pause", 5)), paused);
}

#[test]
fn those_of_a_hud_stay_on_the_screen() {
    let level = emitter(json!({ "rate": 30, "speed": 0 }))
        .change("emitter", |it| it.at(0, 0).set(json!({ "screen_anchor": "center" })));
    let mut game = level.with(object("far").at(5000, 0).with("Camera", json!({ "target": "far" }))).play();
    assert_eq!(middle(&particles(game.wait(5))[0]), vec2(200.0, 200.0));
}

#[test]
fn a_picture_plays_through_its_frames() {
    let level = emitter(json!({ "burst_on": "start", "count": 1, "lifetime": 1, "sprite": "puff.png", "frames": 4 }));
    let mut game = level.file("puff.png", png(32, 6, |_, _| [255; 4])).play();
    assert_eq!(
        [5, 15, 15, 15].map(|ticks| particles(game.wait(ticks))[0].region),
        [0, 8, 16, 24].map(|x| [x, 0, 8, 6])
    );
}

#[test]
fn they_rewind_and_the_solver_does_not_see_them() {
    let level = runner(json!({ "rate": 60, "burst_on": "landed", "variation": 1 }))
        .player("AudioSource", json!({ "loop": true }));
    let mut game = level.play();
    let mut past = game.hold("right", 10).clone();
    assert_eq!(particles(game.hold("jump", 100)), particles(past.hold("jump", 100)));
    assert_eq!(game.world.hash(), past.world.hash());
    assert_ne!(particles(game.wait(3)), particles(past.wait(30)));
    assert_eq!(game.world.gameplay_key(Reads::default()), past.world.gameplay_key(Reads::default()));
    assert!(!game.world.reads().unknown);
}

#[test]
fn a_preview_shows_a_stream_at_rest_and_a_burst_when_asked() {
    let count = |fields, seconds: Option<f64>| {
        let world = World::preview(emitter(fields).document().content().clone(), "main").unwrap();
        let mut list = DrawList::default();
        list.particle_preview.extend(seconds.map(|seconds| (world.find_id("emitter").unwrap(), seconds)));
        quads(&mut list, &world).len() - 1
    };
    assert_eq!(count(json!({ "rate": 10, "lifetime": 1.05 }), None), 11);
    assert_eq!([None, Some(0.1), Some(0.7), Some(1.0)].map(|seconds| count(json!({}), seconds)), [0, 12, 0, 12]);
}
