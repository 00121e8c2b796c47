//! Projects made from a picture in text.

use std::{collections::BTreeMap, io::Cursor, path::Path};

use image::{ImageFormat, Rgba, RgbaImage};
use ledge_engine::{
    Document, Registry,
    project::{Files, scene_path, write_atomically},
};
use serde_json::{Value, json};

use crate::{Game, ObjectBuilder, loose, object, object::merge};

/// The side of a tile in a drawn level, in pixels.
pub const TILE: f64 = 16.0;

/// The length of so many tiles, in pixels.
pub fn tiles(count: i32) -> f64 {
    f64::from(count) * TILE
}

/// A PNG file with the colour that `paint` gives each pixel.
pub fn png(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(paint(x, y)));
    image.write_to(&mut file, ImageFormat::Png).expect("memory can be written to");
    file.into_inner()
}

/// The character for each number of the blockout set.
const LEGEND: &str = r".#=^!P-/\Habcd_~";

/// A [`Level`] from rows of text, one under the other.
///
/// | | | | |
/// |---|---|---|---|
/// | `.` empty | `#` `=` solid | `P` the player | `-` one-way |
/// | `^` hazard | `!` hidden hazard | `H` ladder | `_` `~` lower and upper half |
/// | `/` `\` slopes | `ab` a gentle slope up | `cd` a gentle slope down | |
#[macro_export]
macro_rules! level {
    ($($row:literal)*) => {
        $crate::Level::drawn(&[$($row),*])
    };
}

/// A project whose scene `main` is being put together.
#[derive(Clone, Debug)]
pub struct Level {
    project: Value,
    settings: Value,
    objects: Vec<ObjectBuilder>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Level {
    /// A scene with nothing in it.
    pub fn empty() -> Self {
        let format = json!({ "format": 1 });
        Self { project: format.clone(), settings: format, objects: Vec::new(), files: BTreeMap::new() }
    }

    /// A scene with a tile map `map` and, if a `P` is drawn, a 12×14 platformer `player`. See [`level!`].
    pub fn drawn(picture: &[impl AsRef<str>]) -> Self {
        let number = |cell| LEGEND.find(cell).unwrap_or_else(|| panic!("{cell:?} is not one of {LEGEND}")).to_string();
        let rows = picture.iter().map(|row| row.as_ref().chars().map(number).collect::<Vec<_>>().join(","));
        let map = json!({ "tile_size": [TILE, TILE], "rows": rows.collect::<Vec<_>>() });
        let level = Self::empty().with(object("map").with("Tilemap", map));
        if picture.iter().any(|row| row.as_ref().contains('P')) { level.player_at(0, 0) } else { level }
    }

    /// Adds the player with its top-left at a point. A drawn `P` outranks that point.
    pub fn player_at(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        let player = loose("player", [x.into(), y.into(), 12.0, 14.0]);
        self.with(player.with("PlayerController", json!({ "movement_type": "platformer" })))
    }

    /// Adds an object.
    pub fn with(self, object: ObjectBuilder) -> Self {
        self.with_all([object])
    }

    /// Adds objects.
    pub fn with_all(mut self, objects: impl IntoIterator<Item = ObjectBuilder>) -> Self {
        self.objects.extend(objects);
        self
    }

    /// Changes the object with an id.
    pub fn change(mut self, id: &str, change: impl FnOnce(ObjectBuilder) -> ObjectBuilder) -> Self {
        let object = self.objects.iter_mut().find(|object| object.0["id"] == id).expect("an object with that id");
        *object = change(object.clone());
        self
    }

    /// Sets fields of one of the player's components, which is added if need be.
    pub fn player(self, kind: &str, fields: Value) -> Self {
        self.change("player", |player| player.with(kind, fields))
    }

    /// Sets fields of the player's controller.
    pub fn controller(self, fields: Value) -> Self {
        self.player("PlayerController", fields)
    }

    /// Sets fields of the player's body.
    pub fn body(self, fields: Value) -> Self {
        self.player("Rigidbody2D", fields)
    }

    /// Gives the object with an id a script of its own, `scripts/ID.rhai`.
    pub fn script(self, id: &str, source: &str) -> Self {
        self.change(id, |object| object.running(id)).file(&format!("scripts/{id}.rhai"), source)
    }

    /// Sets fields of `project.json`.
    pub fn project(mut self, fields: Value) -> Self {
        merge(&mut self.project, fields);
        self
    }

    /// Sets fields of the scene itself.
    pub fn settings(mut self, fields: Value) -> Self {
        merge(&mut self.settings, fields);
        self
    }

    /// Adds or replaces any file.
    pub fn file(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.insert(path.into(), bytes.as_ref().into());
        self
    }

    /// Adds another level's scene under a name, with its files.
    pub fn scene(mut self, name: &str, other: Self) -> Self {
        self.files.extend(other.files.clone());
        self.file(&scene_path(name), other.scene_text())
    }

    /// Adds `prefabs/NAME.json`.
    pub fn prefab(self, name: &str, objects: impl IntoIterator<Item = ObjectBuilder>) -> Self {
        self.file(&format!("prefabs/{name}.json"), Self::empty().with_all(objects).scene_text())
    }

    fn scene_text(&self) -> String {
        let mut scene = self.settings.clone();
        scene["objects"] = self.objects.iter().map(|object| object.0.clone()).collect();
        scene.to_string()
    }

    /// The project's files, in memory.
    pub fn files(&self) -> Files {
        let own = [("project.json".into(), self.project.to_string()), (scene_path("main"), self.scene_text())];
        own.into_iter().map(|(path, text)| (path, text.into_bytes())).chain(self.files.clone()).collect()
    }

    /// Writes the project into a folder.
    pub fn write(&self, folder: &Path) {
        for (path, bytes) in self.files().iter() {
            write_atomically(&folder.join(path), bytes).expect("the folder can be written to");
        }
    }

    /// Loads the project, whatever is wrong with its scenes.
    pub fn document(&self) -> Document {
        Document::load(self.files(), Registry::standard()).expect("project.json loads")
    }

    /// Starts the game. Panics if the files have any problem, so that a misspelt field cannot pass unseen.
    #[track_caller]
    pub fn play(&self) -> Game {
        let document = self.document();
        assert_eq!(document.problems(), []);
        Game::start(document)
    }
}
