//! A project the size of a real game's.

use ledge_engine::project::{Files, PROJECT_FILE};
use serde_json::{Value, json};

use crate::png;

/// The script of the player, who is in every scene.
pub const PLAYER_SCRIPT: &str = "scripts/player.rhai";

/// How many objects each scene has, besides its tiles and the player.
const INSTANCES: usize = 60;

/// A script that names a clip, a prefab and a function, as a check has to look for.
pub fn script(speed: usize) -> String {
    format!(
        "fn fields() {{ #{{ hp: 3 }} }}\n\
         fn update(me, dt) {{ if this.hp < {speed} {{ me.play(\"idle\"); create(\"prefabs/p0.json\", me.position); }} }}\n"
    )
}

fn prefab(number: usize, images: usize, scripts: usize) -> Value {
    let image =
        |offset: usize| format!("assets/set{}/i{}.png", (number + offset) % images / 100, (number + offset) % images);
    let mut components = vec![
        json!({ "type": "SpriteRenderer", "sprite": image(0) }),
        json!({ "type": "BoxCollider2D", "size": [8 + number % 8, 16], "is_trigger": true }),
    ];
    if number.is_multiple_of(10) {
        components.push(json!({ "type": "Animator", "animations": { "idle": [image(0), image(1)] } }));
        components.push(json!({ "type": "Script", "script": format!("scripts/s{}.rhai", number / 10 % scripts) }));
    }
    json!({ "format": 1, "objects": [{ "id": "root", "components": components }] })
}

fn scene(number: usize, prefabs: usize) -> Value {
    let row = |cell: &str| vec![cell; 40].join(",");
    let rows: Vec<_> = (0..20).map(|y| row(if y < 18 { "0" } else { "1" })).collect();
    let tiles = json!({ "id": "tiles", "components": [{ "type": "Tilemap", "tile_size": [16, 16], "rows": rows }] });
    let instances = (0..INSTANCES).map(|index| {
        let prefab = format!("prefabs/p{}.json", (number * INSTANCES + index) % prefabs);
        json!({ "id": format!("o{index}"), "prefab": prefab, "position": [index * 10, 200] })
    });
    let objects: Vec<_> = instances.chain([tiles]).collect();
    json!({ "format": 1, "world_position": [number % 20 * 640, number / 20 * 320], "objects": objects })
}

/// So many scenes, with 10 images, 6⅔ prefabs and ⅓ of a script for each: 300 have 3,000 images and 2,000 prefabs.
pub fn project(scenes: usize) -> Files {
    let (images, prefabs, scripts) = (scenes * 10, scenes * 20 / 3, scenes.div_ceil(3));
    let mut files = Files::default();
    let settings = json!({ "format": 1, "start_scene": "room0", "every_scene": ["prefabs/player.json"] });
    files.insert(PROJECT_FILE, settings.to_string());
    let parts = json!([{ "type": "SpriteRenderer", "size": [12, 14] }, { "type": "Script", "script": PLAYER_SCRIPT }]);
    let player = json!({ "format": 1, "objects": [{ "id": "player", "components": parts }] });
    files.insert("prefabs/player.json", player.to_string());
    files.insert(PLAYER_SCRIPT, script(0));
    for number in 0..images {
        let picture = png(16, 16, |x, y| [number as u8, (number >> 8) as u8, (x * y) as u8, 255]);
        files.insert(format!("assets/set{}/i{number}.png", number / 100), picture);
    }
    for number in 0..scripts {
        files.insert(format!("scripts/s{number}.rhai"), script(0));
    }
    for number in 0..prefabs {
        files.insert(format!("prefabs/p{number}.json"), prefab(number, images, scripts).to_string());
    }
    for number in 0..scenes {
        files.insert(format!("scenes/room{number}.json"), scene(number, prefabs).to_string());
    }
    files
}

/// Writes files into a folder, quickly and with no care for crashes.
pub fn write(files: &Files, folder: &std::path::Path) {
    for (path, bytes) in files.iter() {
        let file = folder.join(path);
        std::fs::create_dir_all(file.parent().unwrap_or(folder)).expect("a folder can be made");
        std::fs::write(file, bytes).expect("a file can be written");
    }
}
