//! Hazards that put a player back on the last safe ground.

use ledge_tests::{Level, level, solid, tiles, trigger};
use serde_json::json;

fn pit(floor: Level) -> Level {
    floor.controller(json!({ "speed": 60 })).player("Health", json!({ "max": 2 }))
}

fn spiked_pit() -> Level {
    let floor = level! { "P........" "###....##" "#########" };
    pit(floor).with(trigger("spikes", [48, 28, 64, 4]).with("Hazard", json!({ "returns_player": true })))
}

#[test]
fn a_hurt_player_is_put_back_at_rest_wholly_on_the_ledge() {
    let mut game = spiked_pit().play();
    game.until("right", |game| game.count("hurt") > 0);
    let player = game.wait(30).player();
    assert_eq!((player.right, player.bottom, player.vx), (tiles(3), tiles(1), 0.0));
}

#[test]
fn a_player_is_put_back_as_far_from_a_round_hazard_as_from_a_square_one() {
    let shapes = [
        ("CircleCollider2D", json!({ "radius": 16 })),
        ("BoxCollider2D", json!({ "size": [32, 32], "is_trigger": true, "anchor": "center" })),
    ];
    let [round, square] = shapes.map(|(kind, fields)| {
        let fire =
            ledge_tests::object("fire").at(96, 12).with(kind, fields).with("Hazard", json!({ "returns_player": true }));
        let mut game = pit(level! { "P........" "#########" }).with(fire).play();
        game.until("right", |game| game.count("hurt") > 0);
        game.wait(30).player().right
    });
    assert_eq!(round, square);
}

#[test]
fn a_player_that_is_still_blinking_is_put_back_unharmed() {
    let mut game = spiked_pit().play();
    game.until("right", |game| game.count("trigger_enter") == 2);
    assert_eq!((game.count("hurt"), game.player().bottom), (1, tiles(1)));
}

#[test]
fn the_last_hit_kills_where_it_lands() {
    let mut game = spiked_pit().player("Health", json!({ "max": 1 })).play();
    game.until("right", |game| game.world.is_player_dead());
    assert!(game.player().bottom > tiles(1));
}

#[test]
fn hazard_tiles_put_back_if_the_project_says_so() {
    let floor = level! { "P....^^.." "#########" };
    let mut game = pit(floor).project(json!({ "hazard_tiles_return": true })).play();
    game.until("right", |game| game.count("hurt") > 0);
    assert_eq!(game.wait(5).player().right, tiles(5) - 8.0);
}

#[test]
fn ground_that_has_gone_is_not_returned_to() {
    let mut game = spiked_pit().with(solid("bridge", [48, 16, 48, 2])).play();
    let (start, bridge) = (game.wait(1).player(), game.object("bridge"));
    game.hold("right", 70).world.destroy(bridge);
    game.until("", |game| game.count("hurt") > 0);
    assert_eq!(game.wait(5).player(), start);
}
