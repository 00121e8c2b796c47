//! A game's own Rust can do whatever a built-in subject does.

mod manual;

use ledge_engine::{Component, Document, Input, Registry, World, game::physics::LANDED, project::Files, world::Reads};
use manual::{Fuse, Tide, Walker, registry_with_spinner, registry_with_tide};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Has the name of a built-in component, and says nothing of what it reads.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Patrol {}

impl Component for Patrol {
    type State = ();
    const NAME: &'static str = "Patrol";
}

fn start(registry: Registry, files: &[(&str, serde_json::Value)], script: &str) -> World {
    let texts: Vec<_> = files.iter().map(|(path, json)| (*path, json.to_string())).collect();
    let common = [("project.json", r#"{ "format": 1 }"#), ("scripts/s.rhai", script)];
    let files = Files::from_iter(texts.iter().map(|(path, text)| (*path, text.as_str())).chain(common));
    let document = Document::load(files, registry).unwrap();
    assert_eq!(document.check(), []);
    World::start(document.content().clone(), "main").unwrap()
}

/// A room of ten cells with a floor of these, at a place in the world.
fn room(floor: &str, x: i32, mut objects: Vec<serde_json::Value>) -> serde_json::Value {
    let map = json!({ "type": "Tilemap", "tile_size": [16, 16], "rows": ["0", "0", floor] });
    objects.push(json!({ "id": "tiles", "components": [map] }));
    json!({ "format": 1, "world_position": [x, 0], "objects": objects })
}

fn walker_on(floor: &str, script: &str) -> World {
    let walker = json!({ "id": "hero", "components": [
        { "type": "BoxCollider2D", "size": [12, 14] },
        { "type": "Rigidbody2D" },
        { "type": "Walker" },
        { "type": "Script", "script": "scripts/s.rhai" },
    ] });
    let rooms = [("scenes/main.json", room(floor, 0, vec![walker])), ("scenes/east.json", room(LEVEL, 160, vec![]))];
    start(Registry::standard().with::<Walker>(), &rooms, script)
}

const LEVEL: &str = "1,1,1,1,1,1,1,1,1,1";

/// Plays until something is so, and tells whether it came to be within five seconds.
fn comes_to(world: &mut World, is_so: impl Fn(&World) -> bool) -> bool {
    (0..300).any(|_| {
        world.step(Input::default());
        is_so(world)
    })
}

fn this_field(world: &World, id: &str, name: &str) -> serde_json::Value {
    world.live_state(world.find_id(id).unwrap(), "Script").unwrap()["this"][name].clone()
}

#[test]
fn scripts_find_a_games_own_controller_as_the_player() {
    let world = walker_on(LEVEL, "fn start(me) { this.is_player = player() == me; }");
    assert_eq!(this_field(&world, "hero", "is_player"), true);
}

#[test]
fn a_games_own_controller_lands() {
    assert!(comes_to(&mut walker_on(LEVEL, ""), |world| world.events().iter().any(|event| event.is(&LANDED))));
}

#[test]
fn a_games_own_controller_walks_into_the_next_room() {
    assert!(comes_to(&mut walker_on(LEVEL, ""), |world| world.scene_name() == "east" && world.player().is_some()));
}

#[test]
fn a_games_own_controller_gets_the_death_screen() {
    assert!(comes_to(&mut walker_on("1,1,1,3,3,3,1,1,1,1", ""), World::is_player_dead));
}

fn reads_with_a_patrol(registry: Registry) -> Reads {
    let guard = json!({ "id": "guard", "components": [{ "type": "Patrol" }] });
    start(registry, &[("scenes/main.json", room(LEVEL, 0, vec![guard]))], "").reads()
}

#[test]
fn a_games_own_component_is_not_trusted_for_having_a_built_in_name() {
    assert!(!reads_with_a_patrol(Registry::standard()).unknown);
    assert!(reads_with_a_patrol(Registry::standard().with::<Patrol>()).unknown);
}

fn tidal(script: &str) -> World {
    let buoy = json!({ "id": "buoy", "components": [{ "type": "Script", "script": "scripts/s.rhai" }] });
    start(registry_with_tide(), &[("scenes/main.json", room(LEVEL, 0, vec![buoy]))], script)
}

#[test]
fn a_games_own_event_reaches_a_callback_that_calls_its_own_function() {
    let mut world = tidal("fn on_flood(me, depth) { this.seen = [depth, me.tide]; }");
    comes_to(&mut world, |world| world.tick() == 5);
    assert_eq!(this_field(&world, "buoy", "seen"), json!([7, 3]));
}

#[test]
fn a_games_own_resource_rewinds() {
    let mut world = tidal("");
    let before = world.clone();
    world.step(Input::default());
    assert_eq!((before.resource::<Tide>().0, world.resource::<Tide>().0), (0, 1));
}

#[test]
fn a_games_own_resource_is_hashed() {
    let mut world = tidal("");
    let before = world.hash();
    world.resource_mut::<Tide>().0 = 9;
    assert_ne!(world.hash(), before);
}

#[test]
fn a_games_own_step_is_not_trusted_until_its_reads_are_declared() {
    assert!(reads_with_a_patrol(registry_with_tide()).unknown);
    assert!(!reads_with_a_patrol(registry_with_tide().with_reads_declared()).unknown);
}

#[test]
fn the_manuals_spinner_turns_its_object() {
    let fan = json!({ "id": "fan", "components": [{ "type": "Spinner", "speed": 120 }] });
    let scene = json!({ "format": 1, "objects": [fan] });
    let mut world = start(registry_with_spinner(), &[("scenes/main.json", scene)], "");
    (0..30).for_each(|_| world.step(Input::default()));
    ledge_tests::assert_near!(world.local_transform(world.find_id("fan").unwrap()).rotation, 60.0);
}

#[test]
fn a_batch_updates_each_component_with_its_own_settings_and_state() {
    let fuse = |id: &str, seconds: f64| json!({ "id": id, "components": [{ "type": "Fuse", "seconds": seconds }] });
    let scene = json!({ "format": 1, "objects": [fuse("a", 0.04), fuse("b", 0.04), fuse("c", 0.09)] });
    let mut world = start(Registry::standard().with::<Fuse>(), &[("scenes/main.json", scene)], "");
    let left = [(); 6].map(|()| {
        world.step(Input::default());
        world.objects().len()
    });
    assert_eq!(left, [3, 3, 1, 1, 1, 0]);
}
