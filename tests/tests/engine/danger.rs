//! Hazards, health, enemies, checkpoints and the death screen.

use ledge_engine::{
    Input,
    components::{Checkpoint, Health, Patrol},
    game::{menus, saves},
    math::vector,
};
use ledge_tests::{Game, Level, ObjectBuilder, level, loose, object, tiles, trigger};
use serde_json::{Value, json};

use crate::running::plain;

fn spikes() -> Level {
    level! {
        "P....^...."
        "##########"
    }
    .controller(json!({ "speed": 120 }))
}

fn hazard(place: [i32; 4], fields: Value) -> ObjectBuilder {
    trigger("hazard", place).with("Hazard", fields)
}

fn health(game: &Game, id: &str) -> f64 {
    game.state::<Health>(id).current
}

#[test]
fn a_hazard_tile_kills_once_at_the_first_overlap_seen_or_unseen() {
    for row in ["P....^..", "P....!.."] {
        let mut game = Level::drawn(&[row, "########"]).controller(json!({ "speed": 120 })).play();
        assert_eq!(game.hold("right", 90).when("died"), [34]);
    }
}

#[test]
fn no_speed_gets_through_a_hazard_tile() {
    let mut game = spikes().controller(json!({ "speed": 7200 })).play();
    assert_eq!(game.hold("right", 1).when("died"), [1]);
}

#[test]
fn the_tips_of_spikes_forgive_a_graze_but_hidden_hazards_and_deep_pools_do_not() {
    let dies = |rows: &[&str], feet: i32| {
        let level = Level::drawn(rows).player_at(0, feet - 14).body(json!({ "use_gravity": false }));
        level.play().hold("right", 30).count("died") == 1
    };
    assert_eq!([4, 5].map(|feet| dies(&["..^"], feet)), [false, true]);
    assert!(dies(&["..!"], 1));

    let small =
        loose("bug", [20, 17, 2, 2]).with("Rigidbody2D", json!({ "use_gravity": false })).with("Health", json!({}));
    assert_eq!(Level::drawn(&[".^", ".^"]).with(small).play().wait(1).count("hurt"), 1);
}

#[test]
fn a_hazard_volume_kills_a_player_and_ignores_a_crate() {
    let mut game = plain(json!({})).with(hazard([30, -20, 30, 34], json!({}))).with(loose("box", [50, 0, 8, 8])).play();
    assert_eq!(game.wait(30).count("died"), 0);
    let died = game.hold("right", 30).events.iter().find(|event| event.kind == "died").unwrap();
    assert_eq!((&*died.kind, &*died.object, &*died.other), ("died", "player", "hazard"));
}

#[test]
fn health_takes_damage_once_in_each_spell_of_invulnerability() {
    let level = plain(json!({})).player("Health", json!({ "max": 5, "invulnerable_time": 0.5, "knockback": [0, 0] }));
    let mut game = level.with(hazard([0, 0, 9, 9], json!({ "damage": 2 }))).play();
    assert_eq!(health(game.wait(30), "player"), 3.0);
    assert_eq!((game.wait(90).when("hurt"), game.when("died")), (vec![1, 31, 61], vec![61]));
}

#[test]
fn a_hit_throws_the_player_up_and_away_although_the_key_is_held() {
    let mut game = plain(json!({})).player("Health", json!({})).with(hazard([30, 0, 9, 14], json!({}))).play();
    game.until("right", |game| game.count("hurt") > 0);
    let thrown = game.hold("right", 1).player();
    assert!(thrown.vx == -260.0 && thrown.vy < -150.0, "{thrown:?}");
}

#[test]
fn a_sword_spares_its_wielder_and_destroys_an_enemy_with_no_health_left() {
    let sword = hazard([6, 2, 20, 4], json!({})).set(json!({ "parent": "player" }));
    let enemy = loose("enemy", [40, 0, 12, 14]).with("Health", json!({ "max": 1 }));
    let mut game = plain(json!({})).with(sword).with(enemy).play();
    assert_eq!((game.hold("right", 30).count("died"), game.world.find_id("enemy")), (1, None));
    assert_eq!(menus::built_in_menu_state(&game.world), None);
}

#[test]
fn a_player_who_reaches_an_exit_and_a_hazard_together_leaves_unharmed() {
    let exit = trigger("exit", [30, 0, 9, 9]).with("SceneExit", json!({ "scene": "next" }));
    let level =
        plain(json!({})).player("Health", json!({ "max": 1 })).with(exit).with(hazard([30, 0, 9, 9], json!({})));
    let mut game = level.scene("next", Level::empty()).play();
    assert_eq!((health(game.hold("right", 30), "player"), game.count("scene_changed")), (1.0, 1));
}

#[test]
fn healing_stops_at_the_maximum() {
    let mut game = plain(json!({})).player("Health", json!({})).play();
    let part = game.part("player");
    Health::hurt(&mut game.world, part, 2.0, None);
    Health::heal(&mut game.world, part, 10.0);
    assert_eq!(health(&game, "player"), 3.0);
}

#[test]
fn falling_out_of_the_level_kills_whatever_the_health() {
    let mut game = spikes().player("Health", json!({})).play();
    game.hold("left", 10).until("", |game| game.count("died") > 0);
    assert!((tiles(2) + 64.0..tiles(2) + 72.0).contains(&game.player().top));
}

fn beetle(x: i32, y: i32) -> ObjectBuilder {
    loose("beetle", [x, y, 12, 10]).with("Patrol", json!({ "speed": 60 }))
}

/// The leftmost and rightmost that the beetle gets, never leaving the ground.
fn beat(level: Level) -> (f64, f64) {
    let mut game = level.play();
    let path: Vec<_> = (0..600).map(|_| game.wait(1).seen("beetle")).collect();
    assert!(path.iter().all(|beetle| beetle.grounded));
    path.iter().fold((f64::MAX, f64::MIN), |(left, right), beetle| (left.min(beetle.left), right.max(beetle.right)))
}

#[test]
fn a_patrol_turns_at_walls_and_ledges_and_walks_over_hills() {
    let level = level! {
        r"#.../\...."
        r"########.."
    };
    assert_eq!(beat(level.with(beetle(20, 6))), (tiles(1), tiles(8)));
}

#[test]
fn a_patrol_with_no_room_stands_still_and_one_told_to_walks_off() {
    assert_eq!(
        beat(Level::drawn(&["#.#", "###"]).with(beetle(16, 6).with("BoxCollider2D", json!({ "size": [16, 10] })))),
        (16.0, 32.0)
    );
    let lemming = beetle(2, 6).with("Patrol", json!({ "turn_at_ledges": false, "starts_left": true }));
    let mut game = Level::drawn(&["..", "##"]).with(lemming).play();
    assert!(game.wait(60).seen("beetle").top > 50.0 && game.world.faces_left(game.object("beetle")));
}

#[test]
fn a_disabled_patrol_stops_walking() {
    let mut game = plain(json!({})).with(beetle(100, 4)).play();
    let (before, patrol) = (game.wait(10).seen("beetle"), game.part::<Patrol>("beetle"));
    game.world.set_enabled(patrol, false);
    assert_eq!(game.wait(30).seen("beetle").left, before.left);
}

/// An enemy that the player passes through, with a hazard the size of its body.
fn stompable(x: i32) -> ObjectBuilder {
    let body = json!({ "layer": "enemy", "ignores": ["hero"] });
    let enemy = loose("enemy", [x, 4, 12, 10]).with("BoxCollider2D", body);
    enemy
        .and("BoxCollider2D", json!({ "size": [12, 10], "is_trigger": true }))
        .with("Hazard", json!({ "stompable": true }))
}

fn stomper(y: i32) -> Level {
    plain(json!({})).player("BoxCollider2D", json!({ "layer": "hero" })).change("player", |player| player.at(0, y))
}

#[test]
fn coming_down_on_an_enemy_at_any_speed_bounces_and_kills_it() {
    for height in [-15, -60, -900] {
        let mut game = stomper(height).with(stompable(3)).play();
        game.until("", |game| game.count("stomped") + game.count("died") > 0);
        assert_eq!(
            (game.player().vy, game.world.find_id("enemy"), menus::built_in_menu_state(&game.world)),
            (-260.0, None, None)
        );
    }
}

#[test]
fn walking_into_a_stompable_enemy_is_fatal() {
    let mut game = stomper(0).with(stompable(30)).play();
    assert_eq!(game.hold("right", 30).count("stomped"), 0);
    assert!(game.world.is_player_dead());
}

#[test]
fn an_enemy_with_health_takes_one_hit_for_each_stomp() {
    let tough = stompable(3).with("Health", json!({ "max": 2, "invulnerable_time": 0.1, "knockback": [0, 0] }));
    let mut game = stomper(-40).with(tough).play();
    assert_eq!(
        (game.wait(200).count("stomped"), game.world.find_id("enemy"), menus::built_in_menu_state(&game.world)),
        (2, None, None)
    );
}

fn dead() -> Game {
    let mut game = spikes().with(loose("box", [120, -500, 8, 8])).play();
    game.until("right", |game| game.count("died") > 0);
    game
}

#[test]
fn the_death_screen_freezes_the_world_and_retry_rebuilds_it() {
    let mut game = dead();
    let frozen = [game.player(), game.seen("box")];
    assert_eq!([game.hold("left", 60).player(), game.seen("box")], frozen);
    let player = game.hold("confirm", 1).player();
    assert_eq!(
        (player.left, player.vx, game.seen("box").top, menus::built_in_menu_state(&game.world)),
        (2.0, 0.0, -500.0, None)
    );
}

#[test]
fn the_jump_key_confirms_only_after_a_moment() {
    assert!(dead().wait(2).hold("jump", 1).world.is_player_dead());
    assert!(!dead().wait(30).hold("jump", 1).world.is_player_dead());
}

#[test]
fn quit_is_chosen_by_keys_or_by_the_mouse() {
    assert!(saves::wants_to_quit(&dead().hold("down", 1).hold("confirm", 1).world));
    assert!(!saves::wants_to_quit(&dead().hold("down", 1).hold("up", 1).hold("confirm", 1).world));

    let mut game = dead();
    game.step(Input { pointer: Some([5, 5]), click: true, ..Input::default() });
    assert!(game.world.is_player_dead(), "a click beside the buttons does nothing");
    let button = vector(menus::buttons(&game.world)[1].rect.center());
    game.step(Input { pointer: Some(button.as_i16vec2().into()), click: true, ..Input::default() });
    assert!(saves::wants_to_quit(&game.world));
}

#[test]
fn a_project_can_respawn_at_once_and_a_persistent_player_is_made_whole() {
    let level = spikes().project(json!({ "on_death": "respawn" })).player("Health", json!({ "max": 1 }));
    let mut game = level.change("player", |player| player.set(json!({ "persistent": true }))).play();
    game.until("right", |game| game.count("died") > 0);
    assert_eq!((game.player().left, game.player().vx, health(&game, "player")), (2.0, 0.0, 1.0));
    assert_eq!((game.count("respawned"), menus::built_in_menu_state(&game.world)), (1, None));
}

#[test]
fn a_retry_begins_at_the_last_checkpoint_touched() {
    let flag = |id, x| trigger(id, [x, 0, 8, 16]).with("Checkpoint", json!({}));
    let mut game = spikes().with(flag("first", 20)).with(flag("second", 46)).play();
    game.until("right", |game| game.count("died") > 0);
    assert_eq!((game.hold("confirm", 1).wait(5).player().left, game.count("checkpoint")), (44.0, 2));
    assert_eq!(["first", "second"].map(|id| game.state::<Checkpoint>(id).in_use), [false, true]);
}

#[test]
fn a_hazard_checkpoint_or_exit_without_a_trigger_warns() {
    for (kind, fields) in [("Hazard", json!({})), ("Checkpoint", json!({})), ("SceneExit", json!({ "scene": "main" }))]
    {
        assert_eq!(Level::empty().with(object("it").with(kind, fields)).play().said("is_trigger"), 1);
    }
}
