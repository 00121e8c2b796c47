//! Aseprite's own files and its exported sheets.

use ledge_engine::{
    Content, Registry,
    components::Animator,
    content::{BUILT_IN_FONT_PATH, Image},
    pack::{self, Pack},
    typography::Font,
};
use ledge_tests::{Game, Level, object, png};
use serde_json::{Value, json};

use crate::{
    folders::{self, BLUE, CLEAR, GREEN, ImportFolders, NOTHING, RED, WHITE, assert_says, assert_warns, colors, shoot},
    sprite_file::*,
};

fn pixels(file: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let bytes = Image::from_file("", file.into()).and_then(|image| image.decode());
    Ok(bytes.map_err(|error| error.to_string())?.as_chunks().0.to_vec())
}

#[test]
fn an_exported_game_has_the_same_pixels_and_clips_in_a_png() {
    let file = blinking(&[RED, GREEN, BLUE], &[("on", 1, 2, 0)]);
    let hero = object("hero").with("SpriteRenderer", json!({})).with("Animator", json!({ "source": "a.aseprite" }));
    let document = Level::empty().file("a.aseprite", &file).with(hero).document();
    let mut files = document.files_to_save();
    files.insert(BUILT_IN_FONT_PATH, Font::BUILT_IN);
    let files = document.prepare(files).unwrap();
    assert!(files.iter().any(|(path, bytes)| path == "a.aseprite" && bytes.starts_with(b"\x89PNG")));

    let packed = Content::from_pack(&Pack::open(pack::write(&files)).unwrap(), Registry::standard()).unwrap();
    assert_eq!(packed.assets.image("a.aseprite").unwrap().decode().unwrap(), pixels(&file).unwrap().concat());
    let clips =
        |content: &Content| content.components().find_map(|it| Some(it.settings::<Animator>()?.animations.clone()));
    assert!(clips(&packed).unwrap().contains_key("on") && clips(&packed) == clips(document.content()));
}

#[test]
fn tags_become_clips_with_their_durations_and_directions() {
    let named = [("on", 1, 2, 0), ("back", 0, 2, 1), ("bounce", 0, 2, 2), ("rebound", 0, 2, 3), ("on", 0, 0, 0)];
    let folders = ImportFolders::new();
    let report = folders.put("hero.aseprite", blinking(&[RED, GREEN, BLUE], &named)).import("hero.aseprite", &[]);
    let names: Vec<_> = report.clips.iter().map(|clip| (clip.name.as_str(), clip.frames, clip.seconds)).collect();
    assert_eq!(names, [("on", 2, 0.5), ("back", 3, 0.6), ("bounce", 4, 0.8), ("rebound", 4, 0.8), ("on (2)", 1, 0.1)]);
    let game = Game::start(folders.document());
    let clips = &game.world.settings(game.part::<Animator>("sprite")).animations;
    let durations =
        |name: &str| (0..clips[name].count()).filter_map(|frame| clips[name].duration(frame)).collect::<Vec<_>>();
    assert_eq!(
        ["back", "bounce", "rebound"].map(durations),
        [&[0.3, 0.2, 0.1][..], &[0.1, 0.2, 0.3, 0.2], &[0.3, 0.2, 0.1, 0.2]]
    );
    assert_eq!([0, 11, 12].map(|ticks| folders.picture(ticks)[(0, 0)].0), [GREEN, GREEN, BLUE]);
}

#[test]
fn a_file_in_the_project_is_a_sprite_as_it_is_and_follows_a_save() {
    let scene = json!({ "format": 1, "objects": [
        { "id": "still", "components": [{ "type": "SpriteRenderer", "sprite": "a.ase" }] },
        { "id": "moving", "position": [4, 0], "components": [
            { "type": "SpriteRenderer" }, { "type": "Animator", "source": "a.ase", "default_animation": "run" }] },
    ] });
    let folders = ImportFolders::new();
    folders.put_in_project("project.json", r#"{ "format": 1 }"#).put_in_project("scenes/main.json", scene.to_string());
    let mut game =
        Game::start(folders.put_in_project("a.ase", blinking(&[RED, GREEN], &[("run", 1, 1, 0)])).document());
    assert_eq!(colors(&shoot(&game.world), [[0, 0], [1, 0], [4, 0]]), [RED, NOTHING, GREEN]);
    folders.put_in_project("a.ase", blinking(&[WHITE, GREEN, BLUE], &[("run", 2, 2, 0)]));
    game.document.refresh().unwrap();
    game.world.adopt(game.document.content());
    assert_eq!(colors(&shoot(&game.world), [[0, 0], [4, 0]]), [WHITE, BLUE]);
    folders.import("../game/a.ase", &[]);
    assert_eq!(folders.json("prefabs/a.json")["objects"][0]["components"][1]["source"], "a.ase");
}

#[test]
fn layers_are_flattened_with_their_blend_modes_opacity_and_groups() {
    let (multiply, yellow, cyan) = (1, [255, 255, 0, 255], [0, 255, 255, 255]);
    let chunks = vec![
        layer(true, IMAGE, 0, 0, 255),
        layer(true, IMAGE, 0, multiply, 255),
        layer(false, GROUP, 0, 0, 255),
        layer(true, IMAGE, 1, 0, 255),
        layer(true, GROUP, 0, 0, 51),
        layer(true, IMAGE, 1, 0, 255),
        cel(0, 0, [3, 1], &[yellow; 3].concat()),
        cel(1, 0, [1, 1], &cyan),
        cel(3, 1, [1, 1], &RED),
        cel(5, 2, [2, 1], &[BLUE; 2].concat()),
    ];
    let sheet = pixels(&file([3, 1], 32, &[(100, chunks), (100, vec![linked_cel(1, 0)])]));
    assert_eq!(sheet.unwrap(), [GREEN, yellow, [204, 204, 51, 255], cyan, CLEAR, CLEAR]);
}

#[test]
fn indexed_pixels_and_tilemap_layers_are_drawn() {
    let mut many = [WHITE; 300];
    (many[1], many[2]) = (RED, BLUE);
    let chunks = vec![
        palette(&many),
        tileset(2, [2, 1], &[0, 0, 1, 2]),
        layer(true, TILEMAP, 0, 0, 255),
        tile_cel(0, &[1, 0, 1 | 1 << 31]),
    ];
    assert_eq!(pixels(&file([6, 1], 8, &[(100, chunks)])).unwrap(), [RED, BLUE, CLEAR, CLEAR, BLUE, RED]);
}

#[test]
fn a_damaged_file_is_refused_and_never_panics() {
    let good = blinking(&[RED, GREEN], &[("run", 0, 1, 0)]);
    assert!((0..good.len()).all(|length| pixels(&good[..length]).is_err()));
    let refused =
        (0..good.len()).filter(|index| pixels(&[&good[..*index], &[3], &good[index + 1..]].concat()).is_err());
    assert!(refused.count() > 20);
    let folders = ImportFolders::new();
    let swollen = file([1, 1], 32, &[(1, vec![layer(true, IMAGE, 0, 0, 255), cel(0, 0, [1, 1], &[0; 4096])])]);
    assert_says(&folders.put("a.ase", swollen).refusal("a.ase", &[]), &["a.ase", "frame 1", "inflate beyond"]);
    assert_says(&folders.put("a.ase", &good[..good.len() - 1]).refusal("a.ase", &[]), &["frame 2", "cut short"]);
    assert_says(
        &folders.put("a.ase", blinking(&[RED], &[("run", 0, 4, 0)])).refusal("a.ase", &[]),
        &["\"run\"", "1 frames"],
    );
    assert_says(&folders.put("a.ase", file([9000, 1], 32, &[(1, vec![])])).refusal("a.ase", &[]), &["9000×1", "8192"]);
    assert_says(&folders.put("a.ase", folders::four_tiles()).refusal("a.ase", &[]), &["not an Aseprite file"]);
}

fn frame(x: u32, size: u32, inset: u32) -> Value {
    json!({ "frame": { "x": x, "y": 0, "w": size, "h": size }, "duration": 50,
        "spriteSourceSize": { "x": inset, "y": inset, "w": size, "h": size }, "sourceSize": { "w": 4, "h": 4 } })
}

#[test]
fn both_json_forms_put_trimmed_frames_back_on_their_canvas() {
    // By name, the frames keep the order of the file, and not that of the alphabet.
    for frames in [json!([frame(0, 4, 0), frame(4, 1, 2)]), json!({ "s 9": frame(0, 4, 0), "s 10": frame(4, 1, 2) })] {
        let tags = json!([{ "name": "hit", "from": 0, "to": 1, "direction": "reverse", "repeat": "2" }]);
        let sheet = json!({ "frames": frames, "meta": { "image": "G:\\old\\s.png", "frameTags": tags } });
        let folders = ImportFolders::new();
        folders.put("s.png", png(5, 4, |x, _| if x < 4 { RED } else { GREEN })).put("hero.json", sheet.to_string());
        assert_warns(&folders.import("hero.json", &[]), &["hit (2×)"]);
        assert_eq!(colors(&folders.picture(0), [[0, 0], [2, 2], [3, 3]]), [NOTHING, GREEN, NOTHING]);
        assert_eq!(colors(&folders.picture(3), [[0, 0], [3, 3]]), [RED; 2]);
    }
}

#[test]
fn a_sheet_finds_an_image_of_its_own_name_and_refuses_frames_outside_it() {
    let sheet = |x| json!({ "frames": [frame(x, 4, 0)], "meta": { "image": "renamed.png" } }).to_string();
    let folders = ImportFolders::new();
    assert_says(&folders.put("four.json", sheet(62)).refusal("four.json", &[]), &["frame 1", "64×16"]);
    folders.put("four.json", sheet(16)).import("four.json", &[]);
    assert_eq!(folders.picture(0)[(0, 0)].0, GREEN);
}

#[test]
fn a_small_file_that_would_take_endless_work_is_refused() {
    let first = (100, vec![layer(true, IMAGE, 0, 0, 255), cel(0, 0, [4096, 4096], &[])]);
    let frames: Vec<_> = [first].into_iter().chain(vec![(100, vec![linked_cel(0, 0)]); 2000]).collect();
    assert_says(&pixels(&file([1, 1], 32, &frames)).unwrap_err(), &["pixels in all"]);
    let tagged = blinking(&[RED; 200], &[("all", 0, 199, 2); 600]);
    assert_says(&pixels(&tagged).unwrap_err(), &["frames in all"]);
}
