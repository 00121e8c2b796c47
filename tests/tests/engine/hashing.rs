//! The hash and the gameplay key notice each piece of state.

use std::collections::BTreeSet;

use glam::DVec2;
use ledge_engine::{
    Document, Input, Obj, Registry, Value, World,
    components::{Animator, Camera, Health, Particles, Rigidbody2D, Script},
    game::{
        flow::{Arrival, TransitionStyle},
        physics::COLLIDED,
    },
    math::Point,
    project::Files,
    world::Reads,
};

const PROJECT: &str = r#"{ "format": 1, "variables": { "any": null } }"#;

const SCENE: &str = r#"{ "format": 1, "objects": [
    { "id": "a", "components": [
        { "type": "BoxCollider2D", "size": [8, 8] }, { "type": "Rigidbody2D", "use_gravity": false }, { "type": "Health" },
        { "type": "Animator" }, { "type": "Particles" }, { "type": "Script", "script": "s.rhai" } ] },
    { "id": "b", "position": [100, 0], "components": [{ "type": "BoxCollider2D", "size": [8, 8], "is_trigger": true }] },
    { "id": "first", "components": [{ "type": "Camera" }] },
    { "id": "second", "components": [{ "type": "Camera" }] }
] }"#;

fn world() -> World {
    let files = Files::from_iter([("project.json", PROJECT), ("scenes/main.json", SCENE), ("s.rhai", "")]);
    let mut world =
        World::start(Document::load(files, Registry::standard()).unwrap().content().clone(), "main").unwrap();
    world.step(Input::default());
    world
}

type Change = (&'static str, fn(&mut World, Obj));

const GAMEPLAY: &[Change] = &[
    ("position", |world, a| world.teleport(a, DVec2::ONE)),
    ("facing", |world, a| world.set_faces_left(a, true)),
    ("name", |world, a| world.set_name(a, "other")),
    ("tags", |world, a| world.set_tags(a, vec!["tag".into()])),
    ("activity", |world, a| world.set_active(a, false)),
    ("parent", |world, a| world.set_parent(a, world.find_id("first"))),
    ("destruction", |world, a| world.destroy(a)),
    ("a component's switch", |world, a| world.set_enabled(world.get::<Health>(a).unwrap(), false)),
    ("a component's settings", |world, a| world.change(world.get(a).unwrap(), |health: &mut Health| health.max = 9.0)),
    ("a component's state", |world, a| world.state_mut(world.get::<Health>(a).unwrap()).current = 1.0),
    ("a force", |world, a| Rigidbody2D::add_force(world, world.get(a).unwrap(), DVec2::X)),
    ("a script's this", |world, a| world.state_mut(world.get::<Script>(a).unwrap()).this = Value::Int(1)),
    ("a variable", |world, _| world.set_variable("any", Value::Int(1)).unwrap()),
    ("memory", |world, a| world.remember(a, "taken", true.into())),
    ("random numbers", |world, _| _ = world.random()),
    ("a timer", |world, a| world.set_timer(a, "ring", 1.0, false).unwrap()),
    ("a tween", |world, a| world.tween(a, "x", &5.0.into(), 1.0, "linear").unwrap()),
    ("the active camera", |world, _| world.switch_camera(world.get(world.find_id("second").unwrap()).unwrap())),
    ("a pause", |world, _| world.pause()),
    ("a hit stop", |world, _| world.hit_stop(1.0)),
    ("a change of scene", |world, _| world.switch_scene("main", Arrival::Start, TransitionStyle::None)),
    ("the place of a retry", |world, _| world.set_respawn(Point::ONE)),
    ("a request for collisions", |world, _| world.request_event(&COLLIDED)),
];

const COSMETIC: &[Change] = &[
    ("an animation", |world, a| world.state_mut(world.get::<Animator>(a).unwrap()).frame = 1),
    ("a shake", |world, _| Camera::shake(world, world.camera().unwrap(), 4.0, 1.0)),
    ("particles", |world, a| Particles::burst(world, world.get(a).unwrap())),
    ("the music", |world, _| world.play_music("", 0.5)),
    ("the saved game", |world, _| world.save_progress()),
    ("a volume", |world, _| world.change_options(|options| _ = options.set_volume("music", 0.5))),
];

/// Whether the hash, and whether the gameplay key, differs after a change.
fn is_noticed(change: fn(&mut World, Obj)) -> (bool, bool) {
    let before = world();
    let mut after = before.clone();
    change(&mut after, before.find_id("a").unwrap());
    (after.hash() != before.hash(), after.gameplay_key(Reads::default()) != before.gameplay_key(Reads::default()))
}

#[test]
fn both_notice_each_piece_of_gameplay() {
    for (piece, change) in GAMEPLAY {
        assert_eq!(is_noticed(*change), (true, true), "{piece}");
    }
}

#[test]
fn only_the_hash_notices_what_is_only_seen_or_heard() {
    for (piece, change) in COSMETIC {
        assert_eq!(is_noticed(*change), (true, false), "{piece}");
    }
}

#[test]
fn the_hash_notices_which_triggers_have_been_entered() {
    // Both end inside the trigger, but only one was there when triggers last fired.
    let hash_after = |x: f64| {
        let mut world = world();
        let trigger = world.find_id("b").unwrap();
        world.teleport(trigger, DVec2::new(x, 0.0));
        world.step(Input::default());
        world.teleport(trigger, DVec2::new(1.0, 0.0));
        world.hash()
    };
    assert_eq!(hash_after(50.0), hash_after(60.0));
    assert_ne!(hash_after(50.0), hash_after(0.0));
}

#[test]
fn values_of_different_types_hash_apart() {
    let zeros = || vec![Value::Float(0.0), Value::Float(0.0)];
    let values = [
        ().into(),
        false.into(),
        0.into(),
        0.0.into(),
        "".into(),
        Vec::new().into(),
        zeros().into(),
        DVec2::ZERO.into(),
    ];
    let hash_with = |value: &Value| {
        let mut world = world();
        world.set_variable("any", value.clone()).unwrap();
        world.hash()
    };
    assert_eq!(values.iter().map(hash_with).collect::<BTreeSet<_>>().len(), values.len());
}
