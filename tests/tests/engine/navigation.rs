//! Paths, and the navigators that follow them.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use ledge_engine::{
    components::{Navigator, Tilemap},
    game::physics::Filter,
    math::{Rect, point, vector},
    tiles::{Cell, CellRect},
};
use ledge_tests::{Game, Level, ObjectBuilder, level, lift, object, solid};
use serde_json::json;

fn two_rooms() -> Level {
    level! {
        "##########"
        "#...#....#"
        "#...#....#"
        "#...#....#"
        "#........#"
        "#........#"
        "##########"
    }
}

fn path(game: &Game, x: f64, y: f64) -> Option<Vec<[f64; 2]>> {
    let path = game.world.find_path(game.object("walker"), point(DVec2::new(x, y))).unwrap()?;
    Some(path.into_iter().map(|place| vector(place).to_array()).collect())
}

fn hunter(id: &str, [x, y]: [i32; 2], side: i32) -> ObjectBuilder {
    let hunter = solid(id, [x, y, side, side]).with("BoxCollider2D", json!({ "layer": "pack", "ignores": ["pack"] }));
    hunter.with("Rigidbody2D", json!({})).with("Navigator", json!({ "target": "prey", "speed": 120 }))
}

fn distance_to_prey(game: &Game, id: &str) -> f64 {
    vector(game.world.center(game.object(id)) - game.world.center(game.object("prey"))).length()
}

fn fill(game: &mut Game, first: [i32; 2], last: [i32; 2], number: u8) {
    let (map, cells) = (game.part("map"), CellRect::spanning(first.into(), last.into()));
    Tilemap::fill(&mut game.world, map, cells, Cell::terrain(number)).unwrap();
}

#[test]
fn a_path_in_the_open_is_one_straight_line() {
    let game = two_rooms().with(solid("walker", [20, 20, 8, 8])).play();
    assert_eq!(path(&game, 50.5, 85.0), Some(vec![[50.5, 85.0]]));
}

#[test]
fn a_path_turns_only_to_get_round_a_wall() {
    let path = path(&two_rooms().with(solid("walker", [20, 20, 8, 8])).play(), 120.0, 24.0).unwrap();
    assert!(path.len() <= 3 && path.last() == Some(&[120.0, 24.0]), "{path:?}");
}

#[test]
fn there_is_no_path_into_a_wall_or_through_too_narrow_a_gap() {
    assert_eq!(path(&two_rooms().with(solid("walker", [20, 20, 8, 8])).play(), 72.0, 24.0), None);
    let leads_through = |side| path(&two_rooms().with(solid("walker", [16, 16, side, side])).play(), 110.0, 40.0);
    assert_eq!([32, 33].map(|side| leads_through(side).is_some()), [true, false]);
}

#[test]
fn there_is_no_path_from_the_endless_outside_into_a_closed_room() {
    assert_eq!(path(&two_rooms().with(solid("walker", [-500, 20, 8, 8])).play(), 120.0, 24.0), None);
}

#[test]
fn only_solids_that_stand_still_are_in_the_way() {
    let is_open = |door| path(&two_rooms().with(solid("walker", [20, 20, 8, 8])).with(door).play(), 120.0, 24.0);
    let place = [64, 64, 16, 32];
    let doors = [solid("door", place), lift("door", place, [0, 0]), lift("door", place, [0, 5])];
    assert_eq!(doors.map(|door| is_open(door).is_some()), [false, false, true]);
}

#[test]
fn a_gap_between_boxes_is_found_off_the_grid() {
    let posts = [solid("above", [64, 64, 16, 10]), solid("below", [64, 86, 16, 10])];
    assert!(path(&two_rooms().with(solid("walker", [20, 20, 8, 8])).with_all(posts).play(), 120.0, 24.0).is_some());
}

#[test]
fn a_path_follows_changed_tiles_at_once() {
    let mut game = two_rooms().with(solid("walker", [20, 20, 8, 8])).play();
    fill(&mut game, [4, 4], [4, 5], 1);
    assert_eq!(path(&game, 120.0, 24.0), None);
    fill(&mut game, [4, 1], [4, 1], 0);
    assert_eq!(path(&game, 120.0, 24.0), Some(vec![[120.0, 24.0]]));
}

#[test]
fn on_random_maps_a_path_is_clear_and_exists_where_a_flood_gets() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let is_wall = |x, y, rng: &mut Rng| x % 23 == 0 || y % 23 == 0 || (x, y) != (1, 1) && rng.u8(..100) < 30;
        let picture: Vec<String> =
            (0..24).map(|y| (0..24).map(|x| if is_wall(x, y, rng) { '#' } else { '.' }).collect()).collect();
        let size = DVec2::new(rng.u8(2..=16).into(), rng.u8(2..=16).into());
        let game = Level::drawn(&picture).with(solid("walker", [16.0, 16.0, size.x, size.y])).play();
        let mut flooded = vec![IVec2::ONE];
        for index in 0.. {
            let Some(&at) = flooded.get(index) else { break };
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step) {
                if picture[next.y as usize].as_bytes()[next.x as usize] == b'.' && !flooded.contains(&next) {
                    flooded.push(next);
                }
            }
        }
        for _ in 0..20 {
            let goal = IVec2::new(rng.i32(1..23), rng.i32(1..23));
            let found = path(&game, f64::from(goal.x * 16 + 8), f64::from(goal.y * 16 + 8));
            assert_eq!(found.is_some(), flooded.contains(&goal), "seed {seed}, to {goal}");
            let mut at = 16.0 + size / 2.0;
            for next in found.into_iter().flatten().map(DVec2::from) {
                // A little smaller, since a path may graze a corner.
                let rect = Rect::new(point(at - size / 2.0 + 0.001), point(size - 0.002));
                let tiles = Filter { layer: Some("tiles"), ..Filter::default() };
                assert_eq!(game.world.cast_box(rect, next - at, tiles), None, "seed {seed}, to {goal}");
                at = next;
            }
        }
    }
}

#[test]
fn navigators_of_any_size_that_fits_arrive() {
    let sides = [3, 12, 16, 20, 32];
    let hunters = sides.map(|side| hunter(&format!("h{side}"), [16, 16], side));
    let mut game = two_rooms().with_all(hunters).with(object("prey").at(112, 36)).play();
    game.wait(130);
    for id in sides.map(|side| format!("h{side}")) {
        assert!(distance_to_prey(&game, &id) < 0.01 && game.state::<Navigator>(&id).has_arrived, "{id}");
    }
}

#[test]
fn a_large_navigator_gets_as_near_as_it_can_to_a_corner() {
    let mut game = two_rooms().with(hunter("a", [16, 16], 30)).with(object("prey").at(142, 18)).play();
    let seen = game.wait(200).seen("a");
    assert_eq!((seen.right, seen.top), (144.0, 16.0));
}

#[test]
fn a_navigator_does_not_stop_behind_a_wall_within_its_stop_distance() {
    let hunter = hunter("a", [48, 20], 8).with("Navigator", json!({ "stop_distance": 40 }));
    let mut game = two_rooms().with(hunter).with(object("prey").at(88, 24)).play();
    assert!((distance_to_prey(game.wait(120), "a") - 40.0).abs() < 0.01 && game.seen("a").left >= 80.0);
}

#[test]
fn a_navigator_that_is_cut_off_waits_until_a_wall_opens() {
    let mut game = two_rooms().with(hunter("a", [20, 20], 8)).with(object("prey").at(120, 24)).play();
    fill(&mut game, [4, 4], [4, 5], 1);
    assert!(game.wait(60).state::<Navigator>("a").is_cut_off && game.seen("a").left == 20.0);
    fill(&mut game, [4, 5], [4, 5], 0);
    assert!(distance_to_prey(game.wait(140), "a") < 0.01);
}

/// Corridors that wind from the top to the bottom, each too long for one tick's budget to cover them all.
fn winding() -> Level {
    let row = |y: usize| match y % 8 {
        _ if y.is_multiple_of(48) => "#".repeat(120),
        0 if y.is_multiple_of(16) => format!("#..{}", "#".repeat(117)),
        0 => format!("{}..#", "#".repeat(117)),
        _ => format!("#{}#", ".".repeat(118)),
    };
    let fast = hunter("a", [20, 20], 12).with("Navigator", json!({ "speed": 1200 }));
    let prey = object("prey").at(100, 720).with("PathMover", json!({ "waypoints": [[300, 0]], "speed": 200 }));
    Level::drawn(&(0..=48).map(row).collect::<Vec<_>>()).with(fast).with(prey)
}

#[test]
fn a_far_navigator_catches_a_target_that_keeps_moving() {
    assert!(winding().play().until("", |game| distance_to_prey(game, "a") < 8.0) < 800);
}

#[test]
fn a_clone_made_in_the_middle_of_a_search_goes_on_the_same() {
    let mut game = winding().play();
    let mut clone = game.wait(1).clone();
    assert_eq!(game.wait(60).world.hash(), clone.wait(60).world.hash());
}

#[test]
fn a_navigator_stops_when_its_target_is_destroyed() {
    let mut game = two_rooms().with(hunter("a", [20, 20], 8)).with(object("prey").at(120, 24)).play();
    let prey = game.wait(10).object("prey");
    game.world.destroy(prey);
    assert_eq!(game.wait(15).seen("a"), game.wait(15).seen("a"));
}
