//! Exits, rooms, and what crosses between them or is remembered.

use ledge_engine::{
    components::{Health, PlayerController},
    game::{
        flow::{Arrival, TransitionStyle},
        scenes,
    },
};
use ledge_tests::{Game, Level, ObjectBuilder, level, loose, object, solid, tiles, trigger};
use serde_json::json;

use crate::camera::filmed;

fn hall() -> Level {
    level! {
        "P........."
        "##########"
    }
}

/// A floor at 100 with a marker `west` on it, and no player.
fn cave() -> Level {
    Level::empty().with(solid("floor", [0, 100, 500, 16])).with(object("west").at(200, 86))
}

fn door(x: i32, y: i32, scene: &str, spawn: &str) -> ObjectBuilder {
    trigger("door", [x, y, 16, 16]).with("SceneExit", json!({ "scene": scene, "spawn": spawn }))
}

fn go(game: &mut Game, scene: &str) {
    game.world.switch_scene(scene, Arrival::Start, TransitionStyle::None);
    assert_eq!(game.wait(1).world.scene_name(), scene);
}

fn players(game: &Game) -> usize {
    game.world.all::<PlayerController>().len()
}

#[test]
fn an_exit_freezes_fades_and_puts_the_player_on_its_spawn() {
    let mut game = hall().with(door(60, 0, "cave", "west")).scene("cave", cave().player_at(0, 0)).play();
    game.until("right", |game| game.count("trigger_enter") > 0);
    let frozen = game.player();
    assert_eq!(game.hold("right", 5).player(), frozen);
    assert!((0.3..0.8).contains(&scenes::fade(&game.world)));

    game.until("", |game| game.world.scene_name() == "cave");
    assert_eq!((game.player().left, game.player().top, game.player().grounded), (200.0, 86.0, true));
    assert_eq!((scenes::fade(&game.world), game.count("scene_changed"), game.count("landed")), (1.0, 1, 0));
    assert_eq!(scenes::fade(&game.wait(10).world), 0.0);
}

#[test]
fn only_a_player_takes_an_exit() {
    let mut game =
        hall().with(door(60, 0, "cave", "")).with(loose("box", [62, -30, 8, 8])).scene("cave", cave()).play();
    assert_eq!((game.wait(60).count("trigger_enter"), game.world.scene_name()), (1, "main"));
}

#[test]
fn an_exit_that_the_player_arrives_inside_waits_until_they_have_left_it() {
    let cave = cave().with(door(198, 84, "main", ""));
    let mut game = hall().with(door(60, 0, "cave", "west")).scene("cave", cave).play();
    game.until("right", |game| game.world.scene_name() == "cave");
    assert_eq!(game.hold("right", 1).wait(60).hold("right", 20).world.scene_name(), "cave");
    game.until("left", |game| game.world.scene_name() == "main");
    assert_eq!(game.count("scene_changed"), 2);
}

#[test]
fn an_unknown_scene_or_spawn_logs_an_error_and_the_game_goes_on() {
    let mut lost = Game::start(hall().with(door(60, 0, "caev", "")).scene("cave", cave()).document());
    lost.hold("right", 40);
    assert_eq!((lost.world.scene_name(), lost.said("there is no scene \"caev\"")), ("main", 1));
    assert!(lost.player().left > 100.0);

    let mut game = hall().with(door(60, 0, "cave", "east")).scene("cave", cave().player_at(30, 86)).play();
    game.until("right", |game| game.world.scene_name() == "cave");
    assert_eq!((game.player().left, game.said("no object \"east\"")), (30.0, 1));
}

#[test]
fn a_persistent_player_crosses_whole_and_replaces_its_twin() {
    let hero = hall()
        .player("Health", json!({ "knockback": [0, 0] }))
        .change("player", |player| player.set(json!({ "persistent": true })));
    let twin = loose("twin", [50, 0, 12, 14]).with("PlayerController", json!({}));
    let cave = cave().with(twin).with(object("camera").with("Camera", json!({ "target": "twin" })));
    let mut game = hero.with(object("hat").at(0, -4).set(json!({ "parent": "player" }))).scene("cave", cave).play();
    game.world.hurt(game.object("player"), 1.0, None);
    game.hold("left jump", 1).world.switch_scene("cave", Arrival::Start, TransitionStyle::None);

    let player = game.hold("left jump", 1).player();
    assert_eq!((players(&game), player.left, player.vx, player.vy < -300.0), (1, 50.0, -200.0, true));
    assert_eq!((game.state::<Health>("player").current, game.seen("hat").top), (2.0, -4.0));
    assert!(game.world.faces_left(game.object("player")));
    assert_eq!(game.seen("camera").left, 50.0, "links to the twin lead to the traveller");

    go(&mut game, "main");
    assert_eq!((players(&game), game.world.objects().len()), (1, 3));
}

#[test]
fn every_scene_has_the_projects_prefabs() {
    let hero = loose("root", [0, 86, 12, 14]).with("PlayerController", json!({ "movement_type": "platformer" }));
    let level = cave().prefab("player", [hero]).project(json!({ "every_scene": ["prefabs/player.json"] }));
    let mut game = level.scene("cave", cave()).play();
    go(game.hold("right", 9), "cave");
    assert_eq!((players(&game), game.player().left, game.player().grounded), (1, 0.0, true));
}

const COIN: &str = r#"
    fn start(me) { if me.recall("taken") == true { me.destroy(); } }
    fn on_trigger_enter(me, other) { me.remember("taken", true); me.destroy(); }"#;

#[test]
fn a_scene_is_built_afresh_but_a_remembered_coin_stays_collected() {
    let with_coin = |level: Level| level.with(trigger("coin", [30, 0, 8, 8])).script("coin", COIN);
    let mut game = with_coin(hall()).with(loose("box", [100, -200, 8, 8])).scene("cave", with_coin(cave())).play();
    go(game.hold("right", 15), "cave");
    assert!(game.world.find_id("coin").is_some(), "the same id in another scene is another coin");
    go(&mut game, "main");
    assert_eq!((game.world.find_id("coin"), game.seen("box").top), (None, -200.0));
}

#[test]
fn a_restart_rebuilds_persistent_objects_but_never_loses_the_only_player() {
    let pet = loose("pet", [100, -200, 8, 8]).set(json!({ "persistent": true }));
    let mut game = hall().with(pet).with(door(60, 0, "cave", "west")).scene("cave", cave()).play();
    game.wait(20).world.restart_scene();
    assert_eq!(game.wait(1).seen("pet").top, -200.0);

    game.until("right", |game| game.world.scene_name() == "cave");
    game.hold("right", 20).world.restart_scene();
    assert_eq!((players(game.wait(1)), game.player().left), (1, 200.0));
}

#[test]
fn a_retry_in_a_scene_with_no_start_of_its_own_returns_to_where_the_player_came_in() {
    let bare = Level::empty().with(solid("floor", [0, 16, 40, 16]));
    let mut game = hall().project(json!({ "on_death": "respawn" })).scene("bare", bare).play();
    go(&mut game, "bare");
    game.until("right", |game| game.count("died") > 0);
    assert_eq!((game.wait(60).player().left, game.count("died")), (2.0, 1));
}

fn two_rooms() -> Level {
    let east = level! {
        ".......^.."
        "##########"
    };
    let room = |level: Level, x: i32| {
        filmed(level, json!({ "target": "", "stay_in_room": true })).settings(json!({ "world_position": [x, 0] }))
    };
    room(hall(), 0).scene("east", room(east, 160)).controller(json!({ "speed": 120 }))
}

#[test]
fn crossing_a_shared_edge_keeps_position_and_velocity() {
    let mut alone = Level::drawn(&["P".into(), "#".repeat(20)]).controller(json!({ "speed": 120 })).play();
    let mut game = two_rooms().play();
    for _ in 0..100 {
        let (expected, found) = (alone.hold("right", 1).player(), game.hold("right", 1).player());
        let origin = if game.world.scene_name() == "east" { tiles(10) } else { 0.0 };
        assert_eq!(
            (found.left + origin, found.top, found.vx, found.grounded),
            (expected.left, expected.top, 120.0, true)
        );
    }
    assert_eq!((game.world.scene_name(), game.count("scene_changed"), game.count("landed")), ("east", 1, 0));
    game.hold("left", 40);
    assert_eq!((game.world.scene_name(), players(&game)), ("main", 1));
}

#[test]
fn the_view_slides_from_room_to_room() {
    let mut game = two_rooms().play();
    game.until("right", |game| game.world.scene_name() == "east");
    let path: Vec<f64> = (0..30).map(|_| game.wait(1).world.camera_view(1.0).top_left.x).collect();
    assert!(path[0] < -155.0 && path[29] == 0.0, "{path:?}");
    assert!(path.windows(2).all(|pair| (0.0..12.0).contains(&(pair[1] - pair[0]))), "{path:?}");
}

#[test]
fn a_retry_begins_at_the_first_footing_in_the_new_room() {
    let mut game = two_rooms().project(json!({ "on_death": "respawn" })).play();
    game.until("right", |game| game.count("died") > 0);
    assert_eq!((game.world.scene_name(), game.player().left, game.player().grounded), ("east", 0.0, true));
}

#[test]
fn a_player_falls_into_the_room_below_and_does_not_die() {
    let room = |level: Level, y: i32| level.settings(json!({ "world_position": [0, y], "bounds": [0, 0, 160, 200] }));
    let mut game = room(Level::empty().player_at(20, 0), 0).scene("cellar", room(cave(), 200)).play();
    game.wait(200);
    assert_eq!((game.world.scene_name(), game.player().bottom, game.count("died")), ("cellar", 100.0, 0));
}

#[test]
fn a_jump_above_the_top_of_a_room_still_crosses_to_its_neighbour() {
    let mut game = two_rooms().play();
    game.hold("right", 60).hold("right jump", 30);
    assert!(game.player().bottom < -50.0);
    game.until("", |game| game.player().grounded);
    assert_eq!((game.world.scene_name(), game.player().left, game.count("died")), ("east", 22.0, 0));
}

#[test]
fn a_script_can_switch_with_no_fade() {
    let source = "fn update(me, dt) { switch_scene(`cave`, `west`, `none`); }";
    let mut game = hall().with(object("a")).script("a", source).scene("cave", cave()).play();
    game.wait(1);
    assert_eq!((game.world.scene_name(), scenes::fade(&game.world), game.player().left), ("cave", 0.0, 200.0));
}

#[test]
fn an_unknown_transition_is_an_error_that_names_the_known_ones() {
    let game = hall().script("player", "fn start(me) { switch_scene(`main`, ``, `swirl`); }").play();
    assert_eq!(game.said("`fade`"), 1, "{:?}", game.log);
}

#[test]
fn scripts_learn_where_the_rooms_are_and_which_have_been_visited() {
    let room = |x: i32| hall().settings(json!({ "world_position": [x, 32], "bounds": [-16, 0, 160, 32] }));
    let source = "fn start(me) { this.rooms = rooms().map(|it| [it.name, it.position.x, it.size.x, it.visited]); }";
    let game = room(0).script("player", source).scene("east", room(160)).scene("cave", cave()).play();
    assert_eq!(game.this("player")["rooms"], json!([["east", 144.0, 160.0, false], ["main", -16.0, 160.0, true]]));
}
