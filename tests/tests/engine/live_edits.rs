//! Edits and prefabs, in a game that is running.

use std::sync::Arc;

use glam::IVec2;
use ledge_engine::{
    components::{Health, PlayerController},
    project::{Address, Edit, ObjectData},
    tiles::Cell,
};
use ledge_tests::{Game, Level, ObjectBuilder, level, loose, object, solid, tiles, trigger};
use serde_json::json;

use crate::running::plain;

const SCENE: &str = "scenes/main.json";

fn put(object: ObjectBuilder) -> Edit {
    let mut fields = object.0.as_object().unwrap().clone();
    let id = fields.shift_remove("id").unwrap();
    Edit::Put(SCENE.into(), id.as_str().unwrap().into(), Some(Arc::new(ObjectData::read(fields).unwrap())))
}

#[test]
fn gravity_changed_in_mid_air_acts_on_the_next_tick_and_can_be_undone() {
    let mut game = plain(json!({ "jump_force": 300 })).body(json!({ "gravity": 600 })).play();
    let before = game.hold("right jump", 10).player();
    let undo = game.set("player.Rigidbody2D", "gravity", 1800);
    assert_eq!(game.player(), before);
    assert_eq!(game.hold("jump", 1).player().vy, before.vy + 30.0);
    game.edit(undo);
    assert_eq!(game.hold("jump", 1).player().vy, before.vy + 40.0);
}

#[test]
fn an_edit_and_its_undo_leave_the_game_as_if_untouched() {
    let level = plain(json!({})).player("Health", json!({})).with(loose("box", [50, -90, 8, 8]));
    let (mut edited, mut untouched) = (level.play(), level.play());
    let undo = edited.hold("right jump", 10).set("player.PlayerController", "speed", 1);
    edited.edit(undo);
    assert_eq!(edited.hold("left", 60).world.hash(), untouched.hold("right jump", 10).hold("left", 60).world.hash());
}

#[test]
fn an_edit_leaves_what_the_game_has_done() {
    let level = plain(json!({})).player("Health", json!({ "knockback": [0, 0] })).with(trigger("coin", [20, 0, 8, 8]));
    let source = "fn on_trigger_enter(me, other) { me.destroy(); other.hurt(1); other.set(`PlayerController`, `air_jumps`, 1); }";
    let mut game = level.script("coin", source).play();
    game.hold("right", 10).set("coin", "position", json!([30, 0]));
    game.set("player.PlayerController", "speed", 50);
    game.set("player.Health", "max", 9);
    let controller = game.world.settings(game.part::<PlayerController>("player"));
    assert_eq!((controller.speed, controller.air_jumps), (50.0, 1));
    assert_eq!((game.world.find_id("coin"), game.state::<Health>("player").current), (None, 2.0));
}

#[test]
fn painting_and_erasing_tiles_acts_at_once() {
    let mut game = level! {
        "P....."
        "######"
    }
    .play();
    let paint = |x, y, number| {
        Edit::Paint(Address::component(SCENE, "map", "Tilemap"), vec![(IVec2::new(x, y), Cell::terrain(number))])
    };
    game.edit([paint(3, 0, 1)]);
    assert_eq!(game.hold("right", 30).player().right, tiles(3));
    game.edit([paint(2, 1, 0)]);
    assert!(!game.player().grounded);
}

#[test]
fn objects_are_added_removed_and_moved_under_a_running_game() {
    let mut game = plain(json!({})).play();
    let undo = game.edit([put(solid("wall", [40, -50, 8, 64]))]);
    assert_eq!(game.hold("right", 30).player().right, 40.0);
    game.set("wall", "position", json!([60, -50]));
    assert_eq!(game.hold("right", 30).player().right, 60.0);
    game.edit(undo);
    assert!(game.hold("right", 30).player().right > 100.0);
}

#[test]
fn a_floor_dragged_up_a_little_lifts_the_player() {
    let mut game = plain(json!({})).play();
    game.wait(5).set("floor", "position", json!([-100_000, 11]));
    assert_eq!((game.wait(1).player().bottom, game.player().grounded, game.count("stuck")), (11.0, true, 0));
}

#[test]
fn a_lift_that_is_moved_keeps_its_place_on_its_path() {
    let lift = solid("lift", [0, 0, 40, 8]).with("PathMover", json!({ "waypoints": [[120, 0]] }));
    let mut game = Level::empty().with(lift).play();
    game.wait(30).set("lift", "position", json!([0, 50]));
    assert_eq!((game.wait(30).seen("lift").left, game.seen("lift").top), (60.0, 50.0));
}

#[test]
fn a_path_mover_carries_whenever_it_gets_its_collider() {
    let lift = object("lift").at(-10, 14).with("PathMover", json!({ "waypoints": [[120, 0]] }));
    let mut game = Level::empty().with(lift.clone()).player_at(0, 0).play();
    game.edit([put(lift.with("BoxCollider2D", json!({ "size": [40, 8] })))]);
    assert_eq!((game.wait(30).player().left, game.seen("lift").left), (29.0, 19.0));
}

#[test]
fn components_come_and_go_and_parents_can_swap() {
    let (a, b) = (solid("a", [10, 0, 8, 8]), object("b").at(1, 0));
    let mut game = Level::empty().with(a.clone()).with(b.clone().set(json!({ "parent": "a" }))).play();
    let undo = game.edit([put(a.set(json!({ "parent": "b" })).with("Rigidbody2D", json!({}))), put(b)]);
    let fallen = game.wait(10).seen("a");
    assert_eq!((fallen.left, game.seen("b").left, fallen.top > 5.0), (11.0, 1.0, true));
    game.edit(undo);
    assert_eq!((game.wait(10).seen("a").top, game.seen("b").left), (fallen.top, 11.0));
}

#[test]
fn a_scripts_field_is_tuned_without_losing_its_state() {
    let source = "fn fields() { #{ step: 1, sum: 0 } } fn update(me, dt) { this.sum += this.step; }";
    let mut game = Level::empty().with(object("it")).script("it", source).play();
    game.wait(3).set("it.Script", "fields", json!({ "step": 10 }));
    assert_eq!(game.wait(1).this("it")["sum"], 13);
}

#[test]
fn a_reloaded_script_keeps_its_state_and_a_broken_one_leaves_the_old_running() {
    let version = |code: &str| {
        let source = format!("fn start(me) {{ this.sum = 0; }} fn update(me, dt) {{ {code} }}");
        Level::empty().with(object("it")).script("it", &source)
    };
    let mut game = version("this.sum += 1; if this.sum == 2 { throw `oops`; }").play();
    game.wait(5).world.adopt(version("this.sum += 10;").document().content());
    assert_eq!(game.wait(1).this("it")["sum"], 15);
    game.world.adopt(version("this.sum += ;").document().content());
    assert_eq!((game.wait(1).this("it")["sum"].clone(), game.said("[ERROR]")), (json!(25), 2));
}

#[test]
fn a_script_that_is_repaired_gets_the_start_that_it_never_had() {
    let version = |source: &str| Level::empty().with(object("it")).script("it", source);
    let mut game = version("fn start(me) { this.sum = ; }").play();
    let repaired = version("fn start(me) { this.sum = 5; } fn update(me, dt) { this.sum += 1; }");
    game.wait(2).world.adopt(repaired.document().content());
    assert_eq!((game.wait(2).this("it"), game.said("[ERROR]")), (json!({ "sum": 7 }), 1));
}

#[test]
fn a_script_that_arrives_together_with_its_variable_can_read_it_in_start() {
    let mut game = Level::empty().play();
    let newer = Level::empty().project(json!({ "variables": { "lives": 3 } })).with(object("it"));
    game.world.adopt(newer.script("it", "fn start(me) { this.lives = game.lives; }").document().content());
    assert_eq!(game.this("it"), json!({ "lives": 3 }));
}

#[test]
fn an_edit_that_would_break_the_scene_is_refused_whole() {
    let mut document = plain(json!({})).document();
    let set = |key, field: &str, value| Edit::Set(Address::component(SCENE, "player", key), field.into(), Some(value));
    let edits = [set("PlayerController", "speed", json!(1)), set("BoxCollider2D", "size", json!([-1, 1]))];
    assert!(document.apply(edits).unwrap_err().place.contains("size"));
    assert_eq!(document.unsaved(), [""; 0]);
}

fn with_carts() -> Game {
    let wheel = solid("wheel", [2, 8, 4, 4]).set(json!({ "parent": "body" }));
    let cart = |id, x| object(id).at(x, 0).set(json!({ "prefab": "prefabs/cart.json" }));
    let wide = json!({ "overrides": { "wheel": { "BoxCollider2D": { "size": [9, 4] } } } });
    let level = Level::empty().with(cart("plain", 100)).with(cart("wide", 200).set(wide));
    level.prefab("cart", [solid("body", [0, 0, 20, 8]), wheel]).play()
}

#[test]
fn an_instance_is_its_prefab_with_overrides() {
    let game = with_carts();
    assert_eq!(["plain", "plain/wheel", "wide/wheel"].map(|id| game.seen(id).right), [120.0, 106.0, 211.0]);
}

#[test]
fn editing_a_prefab_reaches_every_instance_that_does_not_override_it() {
    let mut game = with_carts();
    let wheel = Address::component("prefabs/cart.json", "wheel", "BoxCollider2D");
    game.edit([Edit::Set(wheel, "size".into(), Some(json!([6, 4])))]);
    assert_eq!(["plain/wheel", "wide/wheel"].map(|id| game.seen(id).right), [108.0, 211.0]);
    game.set("plain/wheel", "position", json!([3, 8]));
    assert_eq!(["plain/wheel", "wide/wheel"].map(|id| game.seen(id).left), [103.0, 202.0]);
}
