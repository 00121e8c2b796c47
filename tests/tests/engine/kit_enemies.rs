//! The starter kit's crumbling block, turret and chaser.

use ledge_tests::{Game, Level, ObjectBuilder, level, repository};
use serde_json::json;

fn with_kit(level: Level, prefab: &str, [x, y]: [i32; 2]) -> Game {
    let mut level = level.player("BoxCollider2D", json!({ "layer": "player" })).player("Health", json!({ "max": 9 }));
    let is_needed = |path: &str| path.starts_with("assets/") || [prefab, "shot"].iter().any(|name| path.contains(name));
    for folder in ["assets", "prefabs", "scripts"] {
        for file in std::fs::read_dir(repository().join("assets/kit").join(folder)).unwrap().map(Result::unwrap) {
            let path = format!("{folder}/{}", file.file_name().display());
            if is_needed(&path) && file.path().is_file() {
                level = level.file(&path, std::fs::read(file.path()).unwrap());
            }
        }
    }
    level.with(ObjectBuilder(json!({ "id": prefab, "prefab": format!("prefabs/{prefab}.json") })).at(x, y)).play()
}

#[test]
fn a_crumbling_block_drops_the_player_and_comes_back() {
    let mut game = with_kit(level! { "P" "." "." "#" }, "crumbling-block", [0, 16]);
    assert_eq!(game.wait(25).player().bottom, 16.0);
    assert_eq!(game.wait(60).player().bottom, 48.0);
    let player = game.wait(120).object("player");
    game.world.teleport(player, [2.0, 0.0].into());
    assert_eq!((game.wait(15).player().bottom, game.log.len()), (16.0, 0));
}

#[test]
fn a_turret_hits_only_a_player_that_it_sees() {
    for (room, hits) in [(level! { "P......." "########" }, 1), (level! { "P..#...." "########" }, 0)] {
        let mut game = with_kit(room, "turret", [100, 16]);
        assert_eq!((game.wait(170).count("hurt"), game.count("shot")), (hits, hits), "{:?}", game.log);
        assert!(game.world.find("Shot").is_none() && game.log.is_empty());
    }
}

#[test]
fn a_chaser_flies_over_a_wall_to_the_player() {
    let mut game = with_kit(level! { "...#...." "P..#...." "########" }, "chaser", [100, 20]);
    assert!(game.until("", |game| game.count("hurt") > 0) < 300 && game.log.is_empty());
}
