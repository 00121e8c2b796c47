//! A folder with someone's maps in `art/` and their project in `game/`.

use std::{collections::BTreeMap, fs, path::PathBuf};

use clap::Parser;
use glam::{DVec2, UVec2};
use image::RgbaImage;
use ledge_engine::{
    Document, Registry, World,
    draw::View,
    project::{Edit, ObjectData, scene_path, write_atomically},
};
use ledge_tests::{Game, Photographer, png};
use ledge_tools::import::{Options, Report, import};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const CLEAR: [u8; 4] = [0; 4];
/// The colour behind a new project's scenes.
pub const NOTHING: [u8; 4] = [0x1e, 0x1e, 0x23, 255];

/// A row of red, green and blue tiles of 16 px, and a fourth that is white in its top-right quarter only.
pub fn four_tiles() -> Vec<u8> {
    png(64, 16, |x, y| [RED, GREEN, BLUE, if x >= 56 && y < 8 { WHITE } else { CLEAR }][x as usize / 16])
}

/// A tileset of [`four_tiles`] with `inside` in it.
pub fn tileset(inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="four" tilewidth="16" tileheight="16"><image source="four.png"/>{inside}</tileset>"#
    )
}

/// A Tiled map of 4×2 cells of 16 px.
pub fn tmx(inside: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">{inside}</map>"#)
}

pub fn layer(id: u32, name: &str, cells: &str) -> String {
    format!(r#"<layer id="{id}" name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

pub fn options(line: &[&str]) -> Options {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        options: Options,
    }
    Line::try_parse_from(["import"].iter().chain(line)).expect("the options are valid").options
}

pub struct ImportFolders(TempDir);

impl ImportFolders {
    /// Folders with [`four_tiles`] as `four.png`, and no project yet.
    pub fn new() -> Self {
        let folders = Self(TempDir::new().unwrap());
        folders.put("four.png", four_tiles());
        folders
    }

    pub fn art(&self, name: &str) -> PathBuf {
        self.0.path().join("art").join(name)
    }

    pub fn project(&self) -> PathBuf {
        self.0.path().join("game")
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        write_atomically(&self.art(name), bytes.as_ref()).unwrap();
        self
    }

    pub fn put_in_project(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        write_atomically(&self.project().join(path), bytes.as_ref()).unwrap();
        self
    }

    /// Writes `main.tmx` with [`tileset`] and `inside` in it.
    pub fn map(&self, inside: &str) -> &Self {
        self.put("main.tmx", tmx(&(tileset("") + inside)))
    }

    #[track_caller]
    pub fn import(&self, name: &str, line: &[&str]) -> Report {
        import(&self.art(name), &self.project(), &options(line), &Registry::standard()).unwrap()
    }

    /// The error of an import that must fail and leave the project as it was.
    #[track_caller]
    pub fn refusal(&self, name: &str, line: &[&str]) -> String {
        let before = self.snapshot();
        let error = import(&self.art(name), &self.project(), &options(line), &Registry::standard()).unwrap_err();
        assert_eq!(self.snapshot(), before);
        format!("{error:#}")
    }

    /// Every file and folder of the project.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut found, mut waiting) = (BTreeMap::new(), vec![self.project()]);
        while let Some(path) = waiting.pop().filter(|path| path.exists()) {
            waiting.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
            found.insert(path.clone(), fs::read(path).ok());
        }
        found
    }

    /// The project, which must have no problems.
    #[track_caller]
    pub fn document(&self) -> Document {
        let document = Document::open(&self.project(), Registry::standard()).unwrap();
        assert_eq!(document.problems(), []);
        document
    }

    /// Edits and saves, as the editor does.
    #[track_caller]
    pub fn edit(&self, edits: impl IntoIterator<Item = Edit>) {
        let mut document = self.document();
        document.apply(edits).unwrap();
        document.unsaved().iter().for_each(|path| _ = document.save(path).unwrap());
    }

    /// The object with an id in the scene `main`, as its file has it.
    pub fn object(&self, id: &str) -> Value {
        let scene = self.json("scenes/main.json");
        scene["objects"].as_array().unwrap().iter().find(|object| object["id"] == id).cloned().unwrap_or_default()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&fs::read(self.project().join(path)).unwrap()).unwrap()
    }

    /// Plays the start scene with an 8×8 platformer `player` whose top-left is at a point.
    #[track_caller]
    pub fn play_from(&self, x: u32, y: u32) -> Game {
        let mut document = self.document();
        let player = json!({ "position": [x, y], "components": [
            { "type": "BoxCollider2D", "size": [8, 8] },
            { "type": "Rigidbody2D" },
            { "type": "PlayerController", "movement_type": "platformer" },
        ] });
        let scene = scene_path(&document.content().project.start_scene);
        document.apply([Edit::Put(scene, "player".into(), Some(data(player)))]).unwrap();
        Game::start(document)
    }

    /// Where the feet of a player that falls from above the map come to rest, if they do.
    #[track_caller]
    pub fn floor_under(&self, x: u32) -> Option<f64> {
        let mut game = self.play_from(x, 0);
        game.track("", 40).iter().find(|seen| seen.grounded).map(|seen| seen.bottom)
    }

    /// The top-left 128×128 px of the start scene after some ticks.
    #[track_caller]
    pub fn picture(&self, ticks: u32) -> RgbaImage {
        shoot(&Game::start(self.document()).wait(ticks).world)
    }
}

pub fn data(object: Value) -> std::sync::Arc<ObjectData> {
    ObjectData::read(serde_json::from_value(object).unwrap()).unwrap().into()
}

pub fn shoot(world: &World) -> RgbaImage {
    Photographer::default().shoot(world, View::free(DVec2::ZERO, 1.0, UVec2::splat(128), 1.0))
}

pub fn colors<const N: usize>(picture: &RgbaImage, points: [[u32; 2]; N]) -> [[u8; 4]; N] {
    points.map(|[x, y]| picture[(x, y)].0)
}

/// Asserts that a text has all of some words.
#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} lacks one of {words:?}");
}

/// Asserts that one warning has all of some words.
#[track_caller]
pub fn assert_warns(report: &Report, words: &[&str]) {
    let found = report.warnings.iter().any(|warning| words.iter().all(|word| warning.contains(word)));
    assert!(found, "no warning has {words:?}: {:#?}", report.warnings);
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    std::io::Read::bytes(std::io::BufReader::new(flate2::read::ZlibEncoder::new(bytes, Default::default())))
        .map(Result::unwrap)
        .collect()
}
