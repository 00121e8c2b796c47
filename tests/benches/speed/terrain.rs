//! Changing tiles, finding paths, and a swarm of navigators.

use glam::{DVec2, IVec2};
use ledge_engine::{
    Input, World,
    components::Tilemap,
    math::point,
    tiles::{Cell, CellRect},
};
use ledge_tests::{Game, Level, ObjectBuilder, crowd::map, object, repository, solid};
use serde_json::json;

use crate::table::{lone_row, row, shown, time, time_each};

/// The time of one change. With `is_shared`, a clone of the world is taken before each, as rewinding does at times.
fn tile_change(columns: i32, rows: i32, is_shared: bool) -> f64 {
    let game = map(columns, rows).play();
    let tiles = game.part::<Tilemap>("map");
    let change = |(world, kept): &mut (World, Option<World>), index: u32| {
        *kept = is_shared.then(|| world.clone());
        let at = IVec2::new(1 + index as i32 * 37 % (columns - 2), 1 + index as i32 * 11 % (rows - 2));
        let cell = Cell::terrain(world.settings(tiles).rows.get(at).is_empty().into());
        Tilemap::fill(world, tiles, CellRect::spanning(at, at), cell).expect("the cell is in the map");
    };
    let start = || {
        let mut state = (game.world.clone(), None);
        (0..20_000).for_each(|index| change(&mut state, index));
        state
    };
    time(20_000, start, change).0
}

pub fn tile_changes() {
    for (work, is_shared) in [("Changing one tile of 4096×1024", false), ("The same with a clone of the world", true)]
    {
        row(work, tile_change(4096, 1024, is_shared), "a 64×64 map", tile_change(64, 64, is_shared));
    }
    row("Dressing a chunk of 4096×1024 with the kit's rules", dressing(4096, 1024), "a 64×64 map", dressing(64, 64));
}

/// The time to work out the pictures of one chunk, which is done when a change near it comes into view.
fn dressing(columns: i32, rows: i32) -> f64 {
    let kit = |path| std::fs::read(repository().join("assets/kit").join(path)).expect("the kit has this file");
    let level = ["tilesets/meadow.json", "assets/tiles.png"]
        .into_iter()
        .fold(map(columns, rows), |level, path| level.file(path, kit(path)));
    let game = level.change("map", |map| map.with("Tilemap", json!({ "tileset": "tilesets/meadow.json" }))).play();
    let tiles = game.part::<Tilemap>("map");
    let layer = Tilemap::layer(&game.world, tiles);
    let (dressing, chunk) =
        (Tilemap::dressing(&game.world, tiles, &layer), CellRect::spanning(IVec2::ZERO, IVec2::splat(31)));
    time(200, || 0, |count: &mut usize, _| *count += dressing.pictures(&layer, chunk, false).len()).0
}

/// 257×257 cells with one way between any two rooms, dug depth first. A plain generator lets a peer dig the same.
fn maze() -> Vec<String> {
    let (mut cells, mut seed, mut trail) = (vec![[b'#'; 257]; 257], 1u64, vec![IVec2::ONE]);
    cells[1][1] = b'.';
    while let Some(&at) = trail.last() {
        let is_rock =
            |to: IVec2| to.min_element() > 0 && to.max_element() < 256 && cells[to.y as usize][to.x as usize] == b'#';
        let ways: Vec<_> =
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().filter(|way| is_rock(at + 2 * way)).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        seed = seed * 48271 % 2_147_483_647;
        let way = ways[seed as usize % ways.len()];
        for dug in [at + way, at + 2 * way] {
            cells[dug.y as usize][dug.x as usize] = b'.';
        }
        trail.push(at + 2 * way);
    }
    cells.iter().map(|row| String::from_utf8_lossy(row).into()).collect()
}

pub fn maze_path() {
    let game = Level::drawn(&maze()).with(solid("walker", [18, 18, 12, 12])).play();
    let find = || game.world.find_path(game.object("walker"), point(DVec2::splat(255.5 * 16.0))).ok().flatten();
    let turns = find().expect("the maze has a way through").len();
    lone_row(&format!("One path across a 256×256 maze, with {turns} turns"), &shown(time_each(10, find)));
}

const DIRECTOR: &str = r#"
    fn summon(near, far) { create("prefabs/enemy.json", vec2(random(near, far), 0).rotated(random(0, 360))); }
    fn start(me) { this.debt = 0.0; for i in 0..2000 { summon(200, 800); } }
    fn update(me, dt) {
        for i in 0..2000 - game.alive { summon(560, 800); }
        this.debt += 250 * dt;
        while this.debt >= 1 {
            this.debt -= 1;
            create("prefabs/bullet.json", me.position).velocity = vec2(200, 0).rotated(random(0, 360));
        }
    }"#;

const ENEMY: &str = r#"
    fn start(me) { this.hp = 6; game.alive += 1; }
    fn on_message(me, name, value) { this.hp -= value; if this.hp == 0 { game.alive -= 1; me.destroy(); } }"#;

const BULLET: &str = r#"
    fn start(me) { me.after(2, "gone"); }
    fn gone(me) { me.destroy(); }
    fn on_trigger_enter(me, other) { if random() < 0.1 { other.send("hit", 1); } }"#;

fn body(id: &str, side: i32, ignores: &[&str]) -> ObjectBuilder {
    let collider = json!({ "size": [side, side], "anchor": "center", "layer": id, "ignores": ignores });
    object(id).with("BoxCollider2D", collider).with("Rigidbody2D", json!({})).running(id)
}

fn swarm_tick(level: Level) -> f64 {
    let enemy = body("enemy", 10, &["enemy"]).with("Rigidbody2D", json!({ "separation": 120 }));
    let level = level
        .project(json!({ "top_down": true, "variables": { "alive": 0 } }))
        .with(body("player", 10, &["enemy", "bullet"]))
        .prefab("enemy", [enemy.with("Navigator", json!({ "target": "player", "speed": 40 }))])
        .prefab("bullet", [body("bullet", 3, &["bullet"]).with("BoxCollider2D", json!({ "is_trigger": true }))]);
    let scripts = [("player", DIRECTOR), ("enemy", ENEMY), ("bullet", BULLET)];
    let level = scripts.iter().fold(level, |level, (name, source)| level.file(&format!("scripts/{name}.rhai"), source));
    let mut game = Game::start(level.document());
    assert_eq!(game.wait(300).log, [""; 0]);
    time(600, || game.world.clone(), |world, _| world.step(Input::default())).0
}

pub fn swarm() {
    let in_the_open = swarm_tick(Level::empty());
    lone_row("SWARM, a tick of 2,000 navigators that keep apart, among 500 bullets", &shown(in_the_open));
    let row_of = |y| (0..104).map(|x| if x % 8 == 0 && y % 8 < 3 { '#' } else { '.' }).collect::<String>();
    let pillars = Level::drawn(&(0..104).map(row_of).collect::<Vec<_>>()).change("map", |map| map.at(-832, -832));
    row("The same among walls", swarm_tick(pillars), "the open", in_the_open);
}
