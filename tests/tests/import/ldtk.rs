//! LDtk projects.

use ledge_tools::templates::Template;
use serde_json::{Value, json};

use crate::{folders::*, sprite_file};

/// A project with the tileset 1, the IntGrid layer 10, the tile layer 11 and the entity layer 12.
pub fn project(levels: Value) -> Value {
    let values = json!([
        { "value": 2, "identifier": "water", "color": "#0000ff" },
        { "value": 1, "identifier": "rock", "color": "#ff0000" },
        { "value": 3, "identifier": "Spikes", "color": "#ffffff" },
    ]);
    json!({ "worldLayout": "Free", "levels": levels, "defs": {
        "tilesets": [{ "uid": 1, "identifier": "Four", "relPath": "four.png", "tileGridSize": 16, "__cWid": 4 }],
        "layers": [{ "uid": 10, "identifier": "Grid", "intGridValues": values }, { "uid": 11 }, { "uid": 12 }],
        "entities": [{ "uid": 20, "tileRenderMode": "FitInside" }],
    } })
}

/// A level of 4×2 cells of 16 px.
pub fn level(name: &str, x: i32, layers: Value) -> Value {
    json!({ "identifier": name, "iid": name, "uid": 0, "worldX": x, "pxWid": 64, "pxHei": 32, "layerInstances": layers })
}

pub fn floor(values: [u32; 4]) -> Value {
    json!({ "__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 10, "__gridSize": 16, "__cWid": 4, "__cHei": 2,
        "intGridCsv": ([[0; 4], values].concat()) })
}

fn tiles(tiles: impl Into<Value>) -> Value {
    json!({ "__identifier": "Art", "__type": "Tiles", "layerDefUid": 11, "__gridSize": 16, "__tilesetDefUid": 1, "gridTiles": tiles.into() })
}

fn tile(index: u32, x: i32, y: i32) -> Value {
    json!({ "px": [x, y], "src": [index * 16, 0] })
}

pub fn folders_with(project: Value) -> ImportFolders {
    let folders = ImportFolders::new();
    folders.put("w.ldtk", project.to_string());
    folders
}

#[test]
fn stacked_flipped_translucent_and_off_grid_tiles_keep_their_order() {
    let flipped = json!({ "px": [0, 0], "src": [48, 0], "f": 3 });
    let faint = json!({ "px": [0, 16], "src": [32, 0], "a": 0.2 });
    let mut all = vec![tile(0, 0, 0), flipped, tile(0, 0, 16), faint, tile(1, 20, 3), tile(2, 32, 0)];
    all.extend((0..8).map(|index| tile(1, index * 16, 40)).chain([tile(0, 0, 48)]));
    let folders = folders_with(project(json!([level("main", 0, json!([tiles(all)]))])));
    assert_eq!(folders.import("w.ldtk", &[]).scenes[0].tiles, 15);
    let seen =
        colors(&folders.picture(0), [[12, 2], [2, 12], [2, 18], [19, 3], [20, 3], [33, 3], [2, 47], [2, 48], [18, 48]]);
    assert_eq!(seen, [RED, WHITE, [204, 0, 51, 255], NOTHING, GREEN, BLUE, GREEN, RED, GREEN]);
}

#[test]
fn int_grid_values_collide_by_their_names_until_told_otherwise() {
    let folders = folders_with(project(json!([level("main", 0, json!([floor([1, 2, 3, 0])]))])));
    assert_warns(&folders.import("w.ldtk", &[]), &["Grid:rock=solid", "Grid:water=none", "Grid:Spikes=hazard"]);
    assert_eq!([4, 20].map(|x| folders.floor_under(x)), [Some(16.0), None]);
    assert_eq!(folders.play_from(36, 0).wait(15).count("died"), 1);
    assert_eq!(colors(&folders.picture(0), [[4, 20], [20, 20]]), [RED, BLUE]);
    assert_says(&folders.refusal("w.ldtk", &["--intgrid", "watr=solid"]), &["\"watr\"", "did you mean \"water\""]);
    folders.import("w.ldtk", &["--intgrid", "water=one-way"]);
    folders.import("w.ldtk", &["--intgrid", "Grid:1=none"]);
    assert_eq!([4, 20].map(|x| folders.floor_under(x)), [None, Some(16.0)]);
}

#[test]
fn one_word_inside_an_int_grid_values_name_decides_nothing() {
    let mut project = project(json!([level("main", 0, json!([floor([1, 2, 3, 0])]))]));
    for (index, name) in ["WaterPipe", "no_collision", "DeathStatue"].into_iter().enumerate() {
        project["defs"]["layers"][0]["intGridValues"][index]["identifier"] = name.into();
    }
    let report = folders_with(project).import("w.ldtk", &[]);
    assert_warns(&report, &["Grid:WaterPipe=solid", "Grid:no_collision=none", "Grid:DeathStatue=solid"]);
}

#[test]
fn a_tile_layer_named_for_collision_is_solid_beside_an_int_grid() {
    let mut walls = tiles([tile(0, 16, 16)]);
    walls["__identifier"] = "Walls".into();
    let folders = folders_with(project(json!([level("main", 0, json!([walls, floor([1, 0, 0, 0])]))])));
    assert_warns(&folders.import("w.ldtk", &[]), &["Walls=solid"]);
    assert_eq!(folders.floor_under(20), Some(16.0));
}

#[test]
fn only_an_entity_that_is_plainly_a_wall_blocks() {
    let entity =
        |name: &str, x: u32| json!({ "__identifier": name, "iid": name, "px": [x, 16], "width": 16, "height": 16 });
    let entities = [entity("Wall", 0), entity("WallTorch", 16)];
    let layer = json!({ "__type": "Entities", "layerDefUid": 12, "__gridSize": 16, "entityInstances": entities });
    let folders = folders_with(project(json!([level("main", 0, json!([layer]))])));
    assert_warns(&folders.import("w.ldtk", &[]), &["Wall=solid"]);
    assert_eq!([4, 20].map(|x| folders.floor_under(x)), [Some(16.0), None]);
}

#[test]
fn a_tile_that_the_images_edge_cuts_through_shows_the_part_that_exists() {
    let flipped = json!({ "px": [16, 0], "src": [16, 0], "f": 1 });
    let folders =
        folders_with(project(json!([level("main", 0, json!([tiles([tile(1, 0, 0), flipped, tile(1, 3, 40)])]))])));
    folders.put("four.png", ledge_tests::png(20, 16, |x, _| if x < 16 { RED } else { GREEN })).import("w.ldtk", &[]);
    let seen = colors(&folders.picture(0), [[3, 8], [4, 8], [27, 8], [28, 8], [6, 48], [7, 48]]);
    assert_eq!(seen, [GREEN, NOTHING, NOTHING, GREEN, GREEN, NOTHING]);
}

#[test]
fn an_int_grid_that_rules_draw_tiles_for_shows_only_the_tiles() {
    let mut grid = floor([1, 1, 0, 0]);
    (grid["__tilesetDefUid"], grid["autoLayerTiles"]) = (1.into(), json!([tile(1, 0, 16)]));
    let mut project = project(json!([level("main", 0, json!([grid]))]));
    project["defs"]["layers"][0]["autoRuleGroups"] = json!([{}]);
    let folders = folders_with(project);
    assert_warns(&folders.import("w.ldtk", &[]), &["rules", "Grid"]);
    assert_eq!(
        (colors(&folders.picture(0), [[4, 20], [20, 20]]), folders.floor_under(20)),
        ([GREEN, NOTHING], Some(16.0))
    );
}

#[test]
fn the_player_walks_into_a_neighbouring_level_from_a_separate_file() {
    let mut east = level("East", 64, Value::Null);
    east["externalRelPath"] = "w/East.ldtkl".into();
    let folders = folders_with(project(json!([level("West", 0, json!([floor([1; 4])])), east])));
    assert_says(&folders.refusal("w.ldtk", &[]), &["level East", "East.ldtkl", "cannot be read"]);
    folders.put("w/East.ldtkl", level("East", 64, json!([floor([1; 4])])).to_string()).import("w.ldtk", &[]);
    let mut game = folders.play_from(40, 8);
    game.until("right", |game| game.count("scene_changed") == 1);
    assert_eq!((game.wait(2).player().bottom, game.world.scene_name()), (16.0, "East"));
}

#[test]
fn several_worlds_get_their_own_names_and_never_meet() {
    let world = |name: &str| {
        let levels = ["A", "B"]
            .map(|id| level(id, -1, json!([])).to_string().replace("\"iid\":\"", &format!("\"iid\":\"{name}")));
        json!({ "identifier": name, "iid": name, "worldLayout": "LinearHorizontal", "levels": levels.map(|text| text.parse::<Value>().unwrap()) })
    };
    let mut project = project(json!([]));
    project["worlds"] = json!([world("Sea"), world("Sky")]);
    let folders = folders_with(project);
    assert_eq!(folders.import("w.ldtk", &[]).scenes.len(), 4);
    folders.import("w.ldtk", &["--name", "Copy"]);
    let places = ["Sea-A", "Sea-B", "Sky-A", "Copy-Sea-A"]
        .map(|name| folders.json(&format!("scenes/{name}.json"))["world_position"].clone());
    assert_eq!(json!(places), json!([[0, 0], [64, 0], [0, 400_000], [0, 800_000]]));
}

#[test]
fn entities_keep_their_picture_and_fields_or_become_prefabs() {
    let field = |name: &str, value: Value| json!({ "__identifier": name, "__value": value });
    let chest = json!({ "__identifier": "Chest", "iid": "c", "defUid": 20, "px": [32, 32], "__pivot": [0.5, 1], "width": 32, "height": 8,
        "__tile": { "tilesetUid": 1, "x": 16, "w": 16, "h": 16 },
        "fieldInstances": [field("gold", 3.into()), field("owner", json!({ "entityIid": "p" })), field("at", json!({ "cx": 1, "cy": 0 }))] });
    let lift = json!({ "__identifier": "MovingPlatform", "iid": "l", "px": [80, 80], "width": 48, "height": 8,
        "fieldInstances": [field("waypoints", json!([{ "cx": 9, "cy": 4 }])), field("mode", "Loop".into())] });
    let entities = json!([chest, lift, { "__identifier": "Player", "iid": "p", "px": [100, 16] }]);
    let layer = json!({ "__type": "Entities", "layerDefUid": 12, "__gridSize": 16, "entityInstances": entities });
    let folders = folders_with(project(json!([level("main", 0, json!([layer]))])));
    Template::Platformer.create(&folders.project()).unwrap();
    assert_eq!(folders.import("w.ldtk", &["--overwrite"]).scenes[0].objects, 3);
    assert_eq!(folders.object("c")["components"][2]["values"], json!({ "gold": 3, "owner": "player", "at": [24, 8] }));
    let path = &folders.object("l")["overrides"]["moving-platform"]["PathMover"];
    assert_eq!(*path, json!({ "waypoints": [[72.0, -8.0]], "mode": "loop" }));
    let seen = colors(&folders.picture(0), [[28, 24], [35, 31], [27, 24]]);
    assert_eq!(seen.map(|color| color == GREEN), [true, true, false]);
}

#[test]
fn a_background_is_cropped_and_an_aseprite_file_can_be_the_atlas() {
    let mut level = level("main", 0, json!([tiles([tile(0, 0, 0)])]));
    (level["__bgColor"], level["bgRelPath"]) = ("#ffffff".into(), "four.png".into());
    level["__bgPos"] = json!({ "topLeftPx": [8, 0], "scale": [2, 1], "cropRect": [16, 0, 16, 16] });
    let mut project = project(json!([level]));
    project["defs"]["tilesets"][0]["relPath"] = "atlas.aseprite".into();
    let chunks = vec![sprite_file::layer(true, 0, 0, 0, 255), sprite_file::cel(0, 0, [16, 16], &[BLUE; 256].concat())];
    let folders = folders_with(project);
    folders.put("atlas.aseprite", sprite_file::file([16, 16], 32, &[(1, chunks)])).import("w.ldtk", &[]);
    assert_eq!(colors(&folders.picture(0), [[12, 0], [16, 0], [39, 15], [40, 0]]), [BLUE, GREEN, GREEN, WHITE]);
}

#[test]
fn faults_name_the_level_and_the_layer() {
    let refusal =
        |layer: Value| folders_with(project(json!([level("Cave", 0, json!([layer]))]))).refusal("w.ldtk", &[]);
    let (mut short, mut wide) = (floor([1; 4]), floor([1; 4]));
    (short["__cHei"], wide["__cWid"]) = (3.into(), 20_000.into());
    assert_says(&refusal(short), &["w.ldtk", "level Cave", "layer Grid", "8 cells"]);
    assert_says(&refusal(wide), &["20000×2", "16384"]);
    assert_says(&refusal(tiles([tile(0, i32::MIN, 0)])), &["layer Art", "8000000"]);
    let folders = ImportFolders::new();
    assert_says(&folders.put("w.ldtk", &project(json!([])).to_string()[..50]).refusal("w.ldtk", &[]), &["cut short"]);
}

#[test]
fn leave_to_replace_a_scene_in_the_way_keeps_the_work_in_the_others() {
    let folders = folders_with(project(json!([level("One", 0, json!([]))])));
    folders.import("w.ldtk", &[]);
    let mine = r#"{ "format": 1, "objects": [{ "id": "mine" }] }"#;
    folders.put_in_project("scenes/One.json", mine).put_in_project("scenes/Two.json", mine);
    folders.put("w.ldtk", project(json!([level("One", 0, json!([])), level("Two", 64, json!([]))])).to_string());
    folders.import("w.ldtk", &["--overwrite"]);
    let is_kept = |name: &str| folders.json(&format!("scenes/{name}.json")).to_string().contains("mine");
    assert_eq!(["One", "Two"].map(is_kept), [true, false]);
}
