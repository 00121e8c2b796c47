//! The form in which an export stores a game: checked, with prefabs expanded and every value in its one spelling.
//!
//! A pack has a [`StoredGame`] at [`GAME_PATH`] and a [`StoredScene`] or a [`StoredPrefab`] at the path of each, in
//! postcard's format. Scripts are compiled, Aseprite files are PNGs, and other assets are unchanged.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    content::{Overlap, SceneOutline},
    media::ImageHeader,
    pack::PackError,
    schema::Field,
};

/// No project has a file whose name begins with a dot.
pub(crate) const GAME_PATH: &str = ".game";

/// Where an exported game has the built-in font, or as much of it as it uses.
pub const BUILT_IN_FONT_PATH: &str = ".built-in.ttf";

/// All that is loaded as a game starts.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGame {
    pub project: JsonText,
    /// The fields of each type of component, by its name.
    pub declarations: Vec<(String, Vec<Field>)>,
    /// The types that scenes and prefabs use.
    pub used_component_types: Vec<String>,
    pub images: Vec<ImageHeader>,
    /// Each one's path and id.
    pub sounds: Vec<(String, u64)>,
    pub tilesets: Vec<(String, JsonText)>,
    /// Each one's path, and the id and the name of its top object.
    pub prefabs: Vec<(String, Arc<str>, Arc<str>)>,
    pub scenes: Vec<(Arc<str>, SceneOutline)>,
    pub overlaps: Vec<Overlap>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPrefab {
    pub scene: StoredScene,
    pub inner_links: Vec<StoredLink>,
}

/// See [`InnerLink`](crate::content::InnerLink).
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredLink {
    pub object: Arc<str>,
    pub component: String,
    pub field: String,
    pub marked_value: JsonText,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredScene {
    pub settings: JsonText,
    /// No two are equal, so a crowd's objects share theirs.
    pub components: Vec<StoredComponent>,
    pub objects: Vec<StoredObject>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredObject {
    pub id: Arc<str>,
    pub owner: Arc<str>,
    pub properties: JsonText,
    /// Their places in [`StoredScene::components`].
    pub components: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct StoredComponent {
    pub kind: String,
    pub key: String,
    pub fields: JsonText,
    /// A tile map's rows.
    pub cells: Option<Vec<String>>,
}

/// Settings stay JSON, so that they are read by the very code that reads a project's.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct JsonText(String);

impl JsonText {
    pub fn new(value: impl Into<Value>) -> Self {
        Self(value.into().to_string())
    }

    pub fn value(&self) -> Result<Value, PackError> {
        serde_json::from_str(&self.0).or(Err(PackError::Damaged))
    }

    pub fn fields(&self) -> Result<Map<String, Value>, PackError> {
        if let Value::Object(fields) = self.value()? { Ok(fields) } else { Err(PackError::Damaged) }
    }

    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, PackError> {
        crate::value::from_json(&self.value()?).or(Err(PackError::Damaged))
    }
}

pub(crate) fn to_bytes(stored: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(stored, Vec::new()).expect("lists of known length can be written")
}

pub(super) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, PackError> {
    postcard::from_bytes(bytes).or(Err(PackError::Damaged))
}
