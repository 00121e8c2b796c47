//! Several players on one machine.

use ledge_engine::{
    components::PlayerController,
    game::{menus, movement},
    input::{InputCollector, Key},
};
use ledge_tests::{Game, Level, ObjectBuilder, level, loose, object, tiles, trigger};
use serde_json::json;

use crate::{camera::filmed, input::tick};

pub fn hero(id: &str, x: i32, player: u32) -> ObjectBuilder {
    loose(id, [x, 2, 12, 14]).with("PlayerController", json!({ "movement_type": "platformer", "player": player }))
}

fn hall() -> Level {
    level! { "..P................." "####################" }
}

fn pair() -> Level {
    hall().with(hero("two", 100, 2))
}

fn open_to_all() -> Level {
    let project = json!({ "players": { "join_prefab": "prefabs/guest.json", "most": 3 } });
    hall().project(project).prefab("guest", [hero("guest", 0, 1)])
}

/// The left edge of each player, by number.
fn lefts(game: &Game) -> Vec<f64> {
    movement::players(&game.world).into_iter().map(|player| game.seen(game.world.id(player)).left).collect()
}

fn kill(game: &mut Game, id: &str) {
    let victim = game.object(id);
    game.world.kill(victim, None);
}

/// Taps keys, each in a tick of its own, and gives the actions that they drove.
fn tapped(game: &mut Game, keys: &[&str]) -> Vec<String> {
    let mut devices = InputCollector::default();
    let tap = |name: &&str| {
        for is_down in [true, false] {
            devices.key(Key::parse(name).unwrap(), is_down);
        }
        let held = tick(game, &mut devices).held;
        game.world.content().actions.names_in(held).collect::<Vec<_>>().join(" ")
    };
    keys.iter().map(tap).collect()
}

#[test]
fn each_player_answers_its_own_actions() {
    assert_eq!(
        lefts(pair().play().hold("left 2:right", 6)).iter().map(|x| x.round()).collect::<Vec<_>>(),
        [14.0, 120.0]
    );
}

#[test]
fn a_script_asks_for_its_own_player_or_for_anyone() {
    let source = "fn update(me, dt) { this.seen = [me.held(`up`), me.pressed(`down`), held(`up`), players().len()]; }";
    let mut game = pair().script("two", source).play();
    assert_eq!(game.hold("up 2:down", 1).this("two")["seen"], json!([false, true, true, 2]));
}

#[test]
fn in_a_game_for_one_every_device_drives_the_player() {
    assert_eq!(tapped(&mut hall().play(), &["A", "Pad1Left", "Pad2Left"]), ["left"; 3]);
}

#[test]
fn pads_go_to_the_players_in_the_order_of_their_first_use() {
    assert_eq!(tapped(&mut pair().play(), &["Pad2Left", "Pad1Left", "Pad2Up"]), ["left", "2:left", "up"]);
}

#[test]
fn a_pad_gives_way_to_the_keyboard() {
    assert_eq!(tapped(&mut pair().play(), &["Pad1Left", "A", "Pad1Left"]), ["left", "left", "2:left"]);
}

#[test]
fn keys_that_are_given_to_player_two_leave_player_one() {
    let mut game = pair().project(json!({ "actions": { "2:left": ["Left"] } })).play();
    assert_eq!(tapped(&mut game, &["A", "Left"]), ["left", "2:left"]);
}

#[test]
fn keys_for_an_action_that_does_not_exist_are_a_warning() {
    let document = pair().project(json!({ "actions": { "2:jmup": ["K"] } })).document();
    assert!(document.problems()[0].cause.contains("\"jump\""), "{:?}", document.problems());
}

#[test]
fn any_player_works_the_pause_menu() {
    let mut game = pair().play();
    game.hold("2:pause", 1).wait(1).hold("2:down", 1);
    assert!(menus::buttons(&game.world)[1].is_chosen);
}

#[test]
fn a_press_joins_once_and_beside_the_first_player() {
    let mut game = open_to_all().play();
    game.hold("2:up", 1).wait(1).hold("2:up 3:up 4:up", 1).wait(5);
    assert_eq!((lefts(&game), game.count("joined"), game.count("stuck")), (vec![34.0, 21.0, 47.0], 2, 0));
}

#[test]
fn a_player_who_joined_takes_its_own_input() {
    let mut game = open_to_all().play();
    let before = lefts(game.hold("2:up", 1));
    let after = lefts(game.hold("2:left", 3));
    assert!(after[0] == before[0] && after[1] < before[1]);
}

#[test]
fn a_prefab_with_no_controller_cannot_join() {
    let mut game = open_to_all().prefab("guest", [object("guest")]).play();
    assert_eq!((game.hold("2:up", 2).said("player 2 cannot join"), game.world.objects().len()), (1, 2));
}

#[test]
fn a_player_who_joined_stays_through_a_restart() {
    let mut game = open_to_all().play();
    game.hold("2:up", 1).hold("right", 20).world.restart_scene();
    assert_eq!(lefts(game.wait(2)), [34.0, 21.0]);
}

#[test]
fn one_player_takes_all_through_an_exit() {
    let exit = trigger("exit", [130, 0, 8, 16]).with("SceneExit", json!({ "scene": "cave", "spawn": "door" }));
    let mut game = pair().with(exit).scene("cave", hall().with(object("door").at(200, 2))).play();
    game.until("2:right", |game| game.world.scene_name() == "cave");
    assert_eq!(lefts(game.wait(20)), [200.0, 187.0]);
}

#[test]
fn one_player_takes_all_into_the_next_room() {
    let room = |level: Level, x: f64| level.settings(json!({ "world_position": [x, 0] }));
    let mut game = room(pair(), 0.0).scene("east", room(hall(), tiles(20))).play();
    game.until("2:right", |game| game.world.scene_name() == "east");
    let lefts = lefts(game.wait(30));
    assert_eq!((game.count("scene_changed"), lefts[0] - lefts[1]), (1, 13.0));
}

#[test]
fn one_who_dies_comes_back_beside_the_other() {
    let mut game = pair().play();
    kill(&mut game, "two");
    assert_eq!((lefts(game.wait(59)), game.world.is_player_dead()), (vec![34.0], false));
    assert_eq!(lefts(game.wait(3)), [34.0, 21.0]);
}

#[test]
fn a_comeback_waits_until_the_other_has_landed() {
    let mut game = pair().play();
    kill(&mut game, "two");
    game.wait(50).until("jump", |game| lefts(game).len() == 2);
    assert!(game.world.tick() > 100 && game.player().grounded);
}

#[test]
fn the_death_screen_waits_until_all_are_dead() {
    let mut game = pair().play();
    kill(&mut game, "player");
    kill(game.wait(10), "two");
    assert!(game.wait(100).world.is_player_dead());
    assert_eq!(lefts(game.click("Retry").wait(2)), [34.0, 100.0]);
}

#[test]
fn two_characters_of_one_player_share_a_life() {
    let mut game = hall().with(hero("twin", 100, 1)).play();
    kill(&mut game, "twin");
    assert!(game.world.is_player_dead());
}

#[test]
fn the_camera_zooms_out_to_keep_all_players_in_view() {
    let mut game = filmed(pair(), json!({ "margin": 10 })).play();
    assert_eq!(game.world.camera_view(1.0).zoom, 1.0);
    let view = game.hold("2:right", 55).wait(200).world.camera_view(1.0);
    let ends = ["player", "two"].map(|id| view.screen_from_world(game.world.position(game.object(id))).x);
    assert!(view.zoom < 0.8 && ends.iter().all(|x| (5.0..195.0).contains(x)), "{view:?}");
}

#[test]
fn the_camera_frames_any_targets_as_far_as_its_limit() {
    let level = hall().with(object("boss").at(2034, 2));
    let view = filmed(level, json!({ "targets": ["boss"], "min_zoom": 0.25 })).play().wait(1).world.camera_view(1.0);
    assert_eq!((view.zoom, view.world_from_screen(glam::dvec2(100.0, 50.0)).x), (0.25, 1034.0));
}

#[test]
fn a_controller_can_be_handed_to_another_player_in_play() {
    let mut game = hall().play();
    let controller = game.part::<PlayerController>("player");
    game.world.change(controller, |settings| settings.player = 3);
    assert!(game.hold("left 3:right", 5).player().left > 34.0);
}
