//! Plays the scripts of `docs/cookbook.md`, as they are written there.

use ledge_engine::{
    components::{Text, Tilemap},
    game::text,
};
use ledge_tests::{Level, level, lift, object, repository, solid, trigger};
use serde_json::json;

/// A room with a wall on its right, and every script of the cookbook.
fn kitchen() -> Level {
    let room = level! {
        "P..........#"
        "############"
    };
    let page = std::fs::read_to_string(repository().join("docs/cookbook.md")).unwrap().replace("\r\n", "\n");
    let recipes = page.split("```rust\n// ").skip(1).map(|block| block.split("```").next()?.split_once('\n'));
    let shot = trigger("shot", [0, 0, 2, 2]).with("Rigidbody2D", json!({ "use_gravity": false })).running("shot");
    let project = json!({ "variables": { "boots": false, "keys": 0, "score": 0 }, "saved_variables": ["boots", "keys", "score"], "actions": { "attack": ["X"] } });
    let room = room.project(project).prefab("shot", [shot]);
    recipes.map(Option::unwrap).fold(room, |room, (path, source)| room.file(path, source))
}

fn continued(game: &mut ledge_tests::Game) -> &mut ledge_tests::Game {
    game.world.save_progress();
    game.world.continue_game();
    game.wait(12)
}

fn enemy(x: i32) -> ledge_tests::ObjectBuilder {
    solid("enemy", [x, 2, 12, 14]).set(json!({ "tags": ["enemy"] })).with("Health", json!({ "max": 1 }))
}

#[test]
fn boots_give_a_double_jump_that_is_saved() {
    let mut game = kitchen()
        .change("player", |it| it.running("boots"))
        .with(trigger("boots", [30, 0, 8, 16]).set(json!({ "tags": ["boots"] })))
        .play();
    let jumps_twice = |game: &mut ledge_tests::Game| {
        let before = game.count("jumped");
        game.hold("jump", 10).wait(10).hold("jump", 1).wait(200).count("jumped") - before == 2
    };
    assert!(!jumps_twice(&mut game));
    assert!(jumps_twice(game.hold("right", 10)));
    assert!(jumps_twice(continued(&mut game)));
}

#[test]
fn a_bumper_throws_a_running_player_back() {
    let mut game = kitchen().with(trigger("bumper", [60, 2, 8, 14]).running("bumper")).play();
    game.until("right", |game| game.count("trigger_enter") > 0);
    let met = game.player().left;
    assert!(game.wait(10).player().left < met - 5.0 && game.log.is_empty());
}

#[test]
fn wind_lifts_the_player() {
    let mut game = kitchen().with(trigger("wind", [0, -200, 16, 216]).running("wind")).play();
    assert!(game.wait(40).player().bottom < -20.0 && game.log.is_empty());
}

#[test]
fn a_lift_waits_for_a_rider_carries_it_and_comes_back() {
    let mut game = kitchen().with(lift("lift", [30, 8, 60, 8], [0, 0]).running("lift")).play();
    assert_eq!(game.wait(30).seen("lift").top, 8.0);
    game.world.teleport(game.object("player"), [50.0, -10.0].into());
    assert_eq!((game.wait(100).seen("lift").top, game.player().bottom), (-40.0, -40.0));
    assert_eq!((game.wait(200).player().bottom, game.log.len()), (8.0, 0));
}

#[test]
fn a_door_takes_a_key_and_both_stay_gone() {
    let locked = kitchen().with(solid("door", [80, 0, 8, 16]).running("door"));
    assert_eq!(locked.play().hold("right", 60).player().right, 80.0);
    let mut game = locked.with(trigger("key", [30, 0, 8, 16]).running("key")).play();
    assert_eq!(continued(game.hold("right", 10)).variable("keys"), 1);
    assert_eq!(game.hold("right", 70).player().right, 176.0);
    game.world.retry();
    assert_eq!((game.wait(1).hold("right", 70).player().right, game.variable("keys")), (176.0, json!(0)));
}

#[test]
fn a_sword_strikes_the_way_that_the_player_faces() {
    let sword =
        trigger("Sword", [12, 2, 14, 8]).set(json!({ "parent": "player", "active": false })).with("Hazard", json!({}));
    let mut game = kitchen().change("player", |it| it.running("sword")).with(sword).with(enemy(24)).play();
    assert_eq!(game.hold("left", 1).hold("attack", 1).wait(20).count("died"), 0);
    assert_eq!(game.hold("right", 1).hold("attack", 1).wait(20).count("died"), 1);
    assert!(game.world.find_id("enemy").is_none() && !game.world.is_active(game.object("Sword")));
}

#[test]
fn shots_kill_an_enemy_and_end_at_a_wall() {
    let mut game = kitchen().change("player", |it| it.running("gun")).with(enemy(100)).play();
    game.hold("attack", 1).wait(8).hold("attack", 1);
    assert_eq!(game.world.named("shot").count(), 2);
    assert_eq!((game.wait(40).count("died"), game.world.named("shot").count(), game.log.len()), (1, 0, 0));
}

#[test]
fn a_gem_adds_to_the_score_once_and_the_text_shows_it() {
    let gem = trigger("gem", [30, 0, 8, 16]).with("SpriteRenderer", json!({})).running("gem");
    let mut game = kitchen().with(gem).with(object("hud").with("Text", json!({ "text": "Score {score}" }))).play();
    game.hold("right", 14).hold("left", 10).wait(20);
    assert_eq!(text::fill_in(&game.world, &game.world.settings(game.part::<Text>("hud")).text), "Score 10");
    assert!(!game.world.is_active(game.object("gem")) && game.log.is_empty());
}

#[test]
fn a_gate_opens_when_the_enemies_are_gone() {
    let gate = trigger("gate", [0, 0, 16, 16]).running("gate").with("Script", json!({ "fields": { "scene": "two" } }));
    let mut game = kitchen().with(gate).with(enemy(100)).scene("two", level! { "P" "#" }).play();
    assert_eq!(game.wait(30).world.scene_name(), "main");
    game.world.destroy(game.object("enemy"));
    assert_eq!(game.wait(30).world.scene_name(), "two");
}

fn shot_velocity(aim: ledge_engine::Input) -> [f64; 2] {
    let mut game = kitchen().change("player", |it| it.running("twin-stick")).play();
    game.step(aim);
    let shot = game.seen("shot#1");
    [shot.vx.round(), shot.vy.round()]
}

#[test]
fn the_right_stick_aims_and_fires() {
    let mut aim = ledge_engine::Input::default();
    aim.sticks[0].right = [0, -100];
    assert_eq!(shot_velocity(aim), [0.0, -300.0]);
}

#[test]
fn the_pointer_aims_while_attack_is_held() {
    let held = kitchen().document().content().actions.find("attack").unwrap();
    assert_eq!(
        shot_velocity(ledge_engine::Input { held, pointer: Some([108, 9]), ..Default::default() }),
        [300.0, 0.0]
    );
}

#[test]
fn a_door_for_everyone_waits_for_the_player_who_joined() {
    let level = kitchen().project(json!({ "players": { "join_prefab": "prefabs/guest.json" } }));
    let level = level.prefab(
        "guest",
        [crate::coop::hero("guest", 0, 1).with("SpriteRenderer", json!({ "size": [12, 14] })).running("teammate")],
    );
    let mut game = level
        .with(
            trigger("goal", [120, 0, 60, 16])
                .running("together")
                .with("Script", json!({ "fields": { "scene": "level-2" } })),
        )
        .scene("level-2", level! { "P.." "###" })
        .play();
    game.hold("right", 10).hold("2:up", 1).hold("right", 90);
    assert_eq!(game.world.scene_name(), "main");
    game.hold("2:right", 90);
    assert_eq!((game.world.scene_name(), game.log.len()), ("level-2", 0));
}

fn cell(game: &ledge_tests::Game, x: i32, y: i32) -> String {
    game.world.settings(game.part::<Tilemap>("map")).rows.get([x, y].into()).to_string()
}

#[test]
fn a_bomb_clears_the_tiles_near_it_that_are_not_hard() {
    let fields = json!({ "fields": { "map": { "object": "map" } } });
    let bomb = object("bomb").at(168, 8).running("bomb").with("Script", fields);
    let tileset = json!({ "format": 1, "terrains": { "2": { "data": { "hard": true } } } });
    let map = json!({ "tileset": "tilesets/rock.json", "rows": ["@11 2", "1,1,1,1,1,1,1,1,1,1,1,1"] });
    let level = kitchen().file("tilesets/rock.json", tileset.to_string()).change("map", |it| it.with("Tilemap", map));
    let mut game = level.with(bomb).play();
    assert_eq!(cell(game.wait(80), 10, 1), "1");
    game.wait(20);
    assert_eq!([(8, 1), (9, 1), (10, 1), (11, 1), (11, 0)].map(|(x, y)| cell(&game, x, y)), ["1", "0", "0", "0", "2"]);
    assert!(game.world.find_id("bomb").is_none() && game.log.is_empty());
}

#[test]
fn every_open_cell_of_a_generated_cave_can_be_reached() {
    let game = kitchen().change("map", |it| it.running("cave")).play();
    let layer = Tilemap::layer(&game.world, game.part("map"));
    let open: Vec<_> = layer.grid.bounds().cells().filter(|at| layer.grid.get(*at).is_empty()).collect();
    assert_eq!((open.len(), game.log.len()), (621, 0));
    let leads_to = |at| game.world.find_path(game.object("player"), layer.cell_rect(at).center()).unwrap().is_some();
    assert!(open.into_iter().all(leads_to));
}

#[test]
fn a_ball_breaks_a_brick_and_thuds_only_while_it_is_fast() {
    let body = json!({ "bounce": 0.7, "friction": 0.2 });
    let ball = solid("ball", [100, -100, 8, 8]).with("Rigidbody2D", body).running("ball");
    let mut game = kitchen().with(ball).with(solid("brick", [96, 0, 16, 8]).set(json!({ "tags": ["brick"] }))).play();
    game.wait(400);
    assert!(game.world.find_id("brick").is_none() && game.seen("ball").grounded && game.log.is_empty());
    assert_eq!(game.count("thud"), 4);
}
