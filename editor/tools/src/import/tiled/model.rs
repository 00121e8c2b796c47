//! Tiled's files in the shape of its JSON format. The XML format is read into the same shape.

use std::{collections::BTreeMap, fmt};

use glam::DVec2;
use ledge_engine::Color;
use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub orientation: Option<String>,
    pub renderorder: Option<String>,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    pub backgroundcolor: Option<Argb>,
    pub parallaxoriginx: f64,
    pub parallaxoriginy: f64,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    pub class: String,
    pub properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Value,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<Argb>,
    pub mode: Option<String>,
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub draworder: String,
    pub image: String,
    pub imagedata: Option<String>,
    pub transparentcolor: Option<Argb>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// The tiles of a layer or a chunk.
pub enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

/// What is left out comes from the object's template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    /// The class, in every version but 1.9.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Xy>>,
    pub polyline: Option<Vec<Xy>>,
    pub text: Option<Text>,
    pub properties: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
    pub fontfamily: Option<String>,
    pub pixelsize: Option<f64>,
    pub wrap: bool,
    pub color: Option<Argb>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub halign: String,
    pub valign: String,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub spacing: u32,
    pub margin: u32,
    pub columns: u32,
    pub image: String,
    pub imagedata: Option<String>,
    pub imagewidth: u32,
    pub transparentcolor: Option<Argb>,
    pub tileoffset: Xy,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    #[serde(deserialize_with = "tiles")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where files before 1.2 have their tiles' properties.
    pub tileproperties: BTreeMap<u32, Value>,
    pub wangsets: Vec<Named>,
    pub terrains: Vec<Named>,
    pub properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Named {
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub image: String,
    pub imagedata: Option<String>,
    pub imagewidth: u32,
    pub imageheight: u32,
    pub transparentcolor: Option<Argb>,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub objectgroup: Option<Layer>,
    pub animation: Vec<Frame>,
    pub properties: Value,
}

#[derive(Deserialize)]
pub struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

/// A colour as Tiled writes it: `#RRGGBB` or `#AARRGGBB`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Argb(pub Color);

impl TryFrom<String> for Argb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut color = Color::try_from(text.clone()).map_err(|error| error.to_string())?;
        color.0.rotate_left(usize::from(text.trim().trim_start_matches('#').len() == 8));
        Ok(Self(color))
    }
}

impl From<Xy> for DVec2 {
    fn from(Xy { x, y }: Xy) -> Self {
        Self::new(x, y)
    }
}

/// The class in whichever of its two fields holds it.
pub fn class_of<'a>(class: &'a Option<String>, kind: &'a Option<String>) -> Option<&'a str> {
    [class, kind].into_iter().flatten().map(String::as_str).find(|class| !class.is_empty())
}

/// Tiles are a list, or in files before 1.2 an object by id.
fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    let tiles = match Value::deserialize(deserializer)? {
        Value::Array(tiles) => {
            tiles.into_iter().map(|tile| Tile::deserialize(tile).map(|tile| (tile.id, tile))).collect()
        }
        by_id => BTreeMap::deserialize(by_id),
    };
    tiles.map_err(D::Error::custom)
}

/// An untagged enum would first copy each of millions of numbers into a value four times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tile numbers, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.into()))
            }

            fn visit_string<E>(self, text: String) -> Result<Data, E> {
                Ok(Data::Text(text))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Data::Numbers)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
