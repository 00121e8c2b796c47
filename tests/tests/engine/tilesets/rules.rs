//! Rules that place pictures.

use glam::{DVec2, IVec2, UVec2};
use ledge_engine::{
    components::Tilemap,
    draw::View,
    tiles::{Cell, CellRect},
};
use ledge_tests::{Game, Level, Photographer, for_each_seed};
use serde_json::{Value, json};

use super::{color, fault, layers_drawn, map, tiles_drawn, with_tileset};

/// A rule for the empty cell above ground, with further fields.
fn on_top(mut fields: Value) -> Value {
    fields["pattern"] = json!(["?", "0", "1"]);
    fields
}

fn level(rows: &[impl AsRef<str>], rules: Value) -> Level {
    with_tileset(Level::empty().with(map("map", rows)), json!({ "rules": rules }))
}

fn placed(rows: &[&str], rules: Value) -> Vec<String> {
    tiles_drawn(&level(rows, rules).play().world)
}

fn set(game: &mut Game, at: IVec2, number: u8) {
    let map = game.part::<Tilemap>("map");
    Tilemap::fill(&mut game.world, map, CellRect::spanning(at, at), Cell::terrain(number)).unwrap();
}

#[test]
fn a_rule_places_its_tile_where_its_pattern_matches() {
    assert_eq!(placed(&["1,0,2", "1,1,1"], json!([on_top(json!({ "tiles": ["3:0"] }))])), ["0,-1=3:0", "1,0=3:0"]);
}

#[test]
fn a_pattern_can_ask_for_solids_tiles_and_their_absence() {
    let under = |condition: &str| {
        let rules = json!([{ "pattern": ["?,?,?", " ? , !0 , ", format!("?,{condition},?")], "tiles": ["7:0"] }]);
        let pictures = placed(&["9,9,9,9", "1,6,0:0h"], rules);
        pictures.iter().filter(|it| it.ends_with(",0=7:0")).map(|it| it[..1].to_owned()).collect::<String>()
    };
    assert_eq!(["solid", "!solid", "0:0", "!1", "0"].map(under), ["02", "13", "2", "123", "3"]);
}

#[test]
fn a_chance_takes_about_that_share_of_the_cells() {
    let floor = ["1"; 100].join(",");
    let rows: Vec<&str> = (0..40).map(|y| if y % 2 == 1 { floor.as_str() } else { "" }).collect();
    let rule = |tiles| on_top(json!({ "tiles": tiles, "chance": 0.3 }));
    let pictures = placed(&rows, json!([rule(json!(["1:0", "2:0"])), rule(json!(["3:0"]))]));
    for (tile, share) in [("1:0", 0.15), ("2:0", 0.15), ("3:0", 0.7 * 0.3)] {
        let found = pictures.iter().filter(|it| it.ends_with(tile)).count() as f64 / 2000.0;
        assert!((found - share).abs() < 0.03, "{tile} has {found}");
    }
}

#[test]
fn the_first_rule_takes_a_cell_unless_it_stacks() {
    let rules =
        |stacks| json!([on_top(json!({ "tiles": ["1:0"], "stacks": stacks })), on_top(json!({ "tiles": ["2:0"] }))]);
    assert_eq!(placed(&["", "1"], rules(false)), ["0,0=1:0"]);
    assert_eq!(placed(&["", "1"], rules(true)), ["0,0=2:0", "0,0=1:0"]);
}

#[test]
fn a_mirrored_match_mirrors_the_tile() {
    let rules = json!([{ "pattern": ["1,0,?"], "tiles": ["1:0"], "mirrors": true }]);
    assert_eq!(placed(&["0,1"], rules), ["0,0=1:0h", "2,0=1:0"]);
}

#[test]
fn a_block_of_tiles_stands_on_its_anchor() {
    assert_eq!(placed(&["", "", "1"], json!([on_top(json!({ "tiles": ["1:0/2:0"] }))])), ["0,0=1:0", "0,1=2:0"]);
}

#[test]
fn a_rule_can_replace_a_cells_picture() {
    let drawn = |replaces| {
        layers_drawn(&level(&["1"], json!([{ "pattern": ["1"], "tiles": ["1:0"], "replaces": replaces }])).play().world)
    };
    assert_eq!(drawn(false), [["0,0=1", "0,0=1:0"]]);
    assert_eq!(drawn(true), [["0,0=1:0"]]);
}

#[test]
fn a_rule_draws_with_the_layer_that_it_names_and_leaves_its_painted_cells_free() {
    let decor = map("Decor", &["0,5:0"]).with("Tilemap", json!({ "z_index": -1, "collides": false }));
    let level = level(&["", "1,1"], json!([on_top(json!({ "tiles": ["1:0"], "layer": "Decor" }))]));
    let layers = layers_drawn(&level.clone().with(decor).play().world);
    assert_eq!(
        layers[..2].concat().into_iter().collect::<std::collections::BTreeSet<_>>(),
        ["0,0=1:0".into(), "1,0=5:0".into()].into()
    );
    assert_eq!(layers[2], ["0,1=1", "1,1=1"]);
    assert_eq!(tiles_drawn(&level.play().world), ["0,0=1:0", "1,0=1:0"], "without such a layer, it is on its own");
}

#[test]
fn rules_can_be_turned_off_singly_or_for_a_layer() {
    assert_eq!(placed(&["1"], json!([on_top(json!({ "tiles": ["1:0"], "enabled": false }))])), [""; 0]);
    let level = level(&["1"], json!([on_top(json!({ "tiles": ["1:0"] }))]));
    let level = level.change("map", |map| map.with("Tilemap", json!({ "uses_rules": false })));
    assert_eq!(tiles_drawn(&level.play().world), [""; 0]);
}

#[test]
fn what_rules_place_stops_nobody() {
    let mut game = level(&["", "", "1"], json!([on_top(json!({ "tiles": ["1:0"] }))])).player_at(2, 0).play();
    assert_eq!(game.wait(60).player().bottom, 32.0);
}

#[test]
fn set_tile_changes_only_the_pictures_near_it() {
    let rules = json!([on_top(json!({ "tiles": ["1:0", "2:0"], "chance": 0.9, "flips": true }))]);
    let source = "fn update(me, dt) { me.set_tile(20, 1, 0); }";
    let mut game = level(&["", &["1"; 50].join(",")], rules).script("map", source).play();
    let before = tiles_drawn(&game.world);
    let rest: Vec<_> = before.iter().filter(|it| !it.starts_with("20,0=")).cloned().collect();
    assert_eq!(rest.len() + 1, before.len());
    assert_eq!(tiles_drawn(&game.wait(1).world), rest);
}

#[test]
fn a_tile_is_drawn_in_a_chunk_that_has_no_cells() {
    let game = level(&["1"], json!([on_top(json!({ "tiles": ["3:0"] }))])).play();
    let picture =
        Photographer::default().shoot(&game.world, View::free(DVec2::new(0.0, -16.0), 1.0, UVec2::splat(16), 1.0));
    assert_eq!(picture.get_pixel(8, 8).0, color(3));
}

#[test]
fn kept_chunks_show_what_new_ones_would_after_any_change() {
    let rules = json!([
        on_top(json!({ "tiles": ["1:0/2:0", "3:0,4:0"], "chance": 0.7, "flips": true, "layer": "Decor" })),
        { "pattern": ["1,?,?,0,?,?,?"], "tiles": ["5:0"], "mirrors": true },
    ]);
    let level = level(&[""], rules).with(map("Decor", &[""])).settings(json!({ "bounds": [0, 0, 560, 560] }));
    let level = level.project(json!({ "view": [320, 180] }));
    let view = View::free(DVec2::splat(26.0 * 16.0), 0.5, UVec2::splat(96), 1.0);
    let mut kept = Photographer::default();
    for_each_seed(2, |mut rng| {
        let mut game = level.play();
        for _ in 0..30 {
            let mut place = || IVec2::new(rng.i32(28..36), rng.i32(28..36));
            let (at, painted) = (place(), place());
            set(&mut game, at, rng.u8(..3).min(1));
            kept.shoot(&game.world, view);
            let decor = game.part::<Tilemap>("Decor");
            Tilemap::fill(&mut game.world, decor, CellRect::spanning(painted, painted), Cell::terrain(9)).unwrap();
            kept.shoot(&game.world, view);
        }
        assert!(kept.shoot(&game.world, view) == Photographer::default().shoot(&game.world, view));
    });
}

#[test]
fn a_tile_that_a_rule_places_shines_in_a_scene_with_no_other_light() {
    let brightness = |chance: f64| {
        let tileset = json!({ "tiles": { "1:0": { "light": {} } }, "rules": [on_top(json!({ "tiles": ["1:0"], "chance": chance }))] });
        let level =
            Level::empty().with(map("map", &["", "1"])).project(json!({ "view": [64, 48], "background": "#ffffff" }));
        let game = with_tileset(level.settings(json!({ "ambient": "#000000" })), tileset).play();
        Photographer::default()
            .shoot(&game.world, View::free(DVec2::ZERO, 1.0, UVec2::splat(48), 1.0))
            .get_pixel(20, 4)
            .0[0]
    };
    assert!(brightness(0.0) == 0 && brightness(1.0) > 20);
}

#[test]
fn a_bad_rule_is_named_with_its_cause() {
    for (rule, words) in [
        (json!({ "pattern": ["1,1"] }), "rules[0].pattern: expected rows of one length"),
        (json!({ "pattern": ["1,grass,1"] }), "row 1, cell 2: expected ?, solid"),
        (json!({ "tiles": ["tree"] }), "rules[0].tiles"),
        (json!({ "tiles": ["1,1,1,1,1,1"] }), "at most 5 cells"),
    ] {
        let problem = fault(json!({ "rules": [rule] }));
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn a_rule_that_can_place_nothing_is_warned_of() {
    for (pattern, words) in [("0,!1,?", "this rule places nothing"), ("?,17,?", "this tileset has no terrain 17")] {
        let problem = fault(json!({ "terrains": { "16": {} }, "rules": [{ "pattern": [pattern], "tiles": ["1:0"] }] }));
        assert!(problem.contains(&format!("rules[0].pattern: {words}")), "{problem}");
    }
    assert_eq!(fault(json!({ "terrains": { "16": {} }, "rules": [{ "pattern": ["16"], "tiles": ["1:0"] }] })), "");
}
