//! What a declaration says about its fields. Checking, saving, the inspector and the reference all read this.
//!
//! Beside serde's and schemars's own attributes, a field can carry these in `#[schemars(extend(..))]`:
//!
//! | Key | Value |
//! |---|---|
//! | `unit` | Shown beside the number, such as `"px/s"` |
//! | `slider` | The usual range, `[low, high]`. Unlike `range`, it refuses nothing |
//! | `group` | The heading that this field and those after it stand under |
//! | `format` | What a string names: `image`, `script`, `tileset`, `font`, `sound`, `shader`, `prefab`, `object`, `scene`, `action`, `event`, `key` or `variable`; or `multiline` |
//! | `translate` | `true` if players read its texts, so that `ledge translate` extracts them |
//! | `names_layers` | True on a text or a list of texts that are collision layers, which the inspector then offers |
//! | `object_in_scene`, `fields_of_script`, `values_of_shader` | The name of another field: see [`FieldContext`] |

mod as_text;
mod canonical;
mod check;
mod inspect;
mod role;

pub use canonical::{Defaults, canonical_fields, number, same};
pub use check::{Finding, check_fields};
pub use inspect::{Inspect, Outline};
pub use role::Role;

pub(crate) use check::check_values;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::math::LIMIT;

/// One field of a declared struct. An exported game stores what play needs of it, and nothing that only people read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Its key in JSON.
    pub name: String,
    /// Its doc comment.
    #[serde(skip)]
    pub doc: String,
    /// What it holds.
    pub kind: FieldType,
    /// Whether it can be left unset.
    pub optional: bool,
    /// Its value when a file leaves it out.
    #[serde(with = "as_text")]
    pub default: Value,
    /// The unit of its numbers, or empty.
    #[serde(skip)]
    pub unit: String,
    /// The usual range of a number.
    #[serde(skip)]
    pub slider: Option<[f64; 2]>,
    /// The heading that begins with this field.
    #[serde(skip)]
    pub group: Option<String>,
    /// The other field that says what this one's value means.
    pub context: Option<FieldContext>,
    /// Whether players read the texts in it, which are then translated.
    pub is_translated: bool,
    /// Whether its texts are collision layers. Unlike a [`Link`], a layer needs no declaration.
    pub names_layers: bool,
}

/// How a field's meaning depends on another field of the same struct, whose name is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldContext {
    /// It is the id of an object in the scene that the other names.
    ObjectInScene(String),
    /// The other field names a script, and this one holds values for that script's fields.
    FieldsOfScript(String),
    /// It holds values for those that the shader which the other names declares.
    ValuesOfShader(String),
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldType {
    /// True or false.
    Bool,
    /// A number.
    Number(Range),
    /// So many numbers: a point, a size or a box.
    Numbers(usize, Range),
    /// Free text, on one line or several.
    Text {
        /// Whether it may have line breaks.
        multiline: bool,
    },
    /// A colour.
    Color,
    /// One of these words.
    Choice(Vec<String>),
    /// The name of something else. Empty names nothing.
    Link(Link),
    /// Any number of one thing.
    List(Box<Field>),
    /// Names of the user's choosing, each with a value.
    Map(Box<Field>),
    /// Fields of its own.
    Struct(Vec<Field>),
    /// One of several forms, told apart by their JSON type.
    Either(Vec<Field>),
    /// Any JSON.
    Any,
}

/// The numbers that a field accepts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// The lowest.
    pub min: f64,
    /// The highest.
    pub max: f64,
    /// Whether only whole numbers do.
    pub whole: bool,
}

/// What kind of thing a string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// The path of an image.
    Image,
    /// The path of a script.
    Script,
    /// The path of a tileset.
    Tileset,
    /// The path of a font.
    Font,
    /// The path of a prefab.
    Prefab,
    /// The id of an object in the same scene.
    Object,
    /// The name of a scene.
    Scene,
    /// The name of an input action.
    Action,
    /// The name of a key.
    Key,
    /// The path of a sound.
    Sound,
    /// The name of an event, which may be one of a script's own.
    Event,
    /// The name of a game variable.
    Variable,
    /// The path of a data file.
    Data,
    /// The path of a shader.
    Shader,
}

impl Link {
    pub(crate) const ALL: [(Self, &str); 14] = [
        (Self::Image, "image"),
        (Self::Script, "script"),
        (Self::Tileset, "tileset"),
        (Self::Font, "font"),
        (Self::Prefab, "prefab"),
        (Self::Object, "object"),
        (Self::Scene, "scene"),
        (Self::Action, "action"),
        (Self::Key, "key"),
        (Self::Sound, "sound"),
        (Self::Event, "event"),
        (Self::Variable, "variable"),
        (Self::Data, "data"),
        (Self::Shader, "shader"),
    ];

    /// The word for it, in declarations and in messages.
    pub fn noun(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The kind that has this [noun](Self::noun).
    pub fn called(noun: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, known)| *known == noun).map(|(link, _)| link)
    }

    /// Whether it names a file.
    pub fn is_path(self) -> bool {
        !matches!(self, Self::Object | Self::Scene | Self::Action | Self::Key | Self::Event | Self::Variable)
    }
}

/// The doc comment and fields of a struct.
pub fn declaration<T: JsonSchema>() -> (String, Vec<Field>) {
    let generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
    let root = Field::read("", generator.into_root_schema_for::<T>().as_value());
    (root.doc, if let FieldType::Struct(fields) = root.kind { fields } else { Vec::new() })
}

/// `; did you mean "x"?` for the candidate nearest to a mistyped word, or nothing if none is near.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|known| (strsim::jaro_winkler(&word, &known.to_lowercase()), known));
    let best = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(String::new, |(_, known)| format!("; did you mean {known:?}?"))
}

impl Field {
    /// A field that holds `kind` and says nothing more about itself.
    pub fn plain(name: &str, kind: FieldType, default: Value) -> Self {
        Self {
            name: name.into(),
            doc: String::new(),
            kind,
            optional: false,
            default,
            unit: String::new(),
            slider: None,
            group: None,
            context: None,
            is_translated: false,
            names_layers: false,
        }
    }

    fn read(name: &str, schema: &Value) -> Self {
        let text = |key: &str| schema[key].as_str().map(String::from);
        let forms = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        let is_null = |schema: &Value| schema["type"] == "null";
        let optional = types(schema).any(|kind| kind == "null") || forms.is_some_and(|forms| forms.iter().any(is_null));
        let kind = match forms {
            None => FieldType::read(schema),
            Some(forms) => {
                FieldType::join(forms.iter().filter(|form| !is_null(form)).map(|form| Self::read(name, form)))
            }
        };
        Self {
            doc: text("description").unwrap_or_default().replace("\n\n", "\r").replace('\n', " ").replace('\r', "\n"),
            optional,
            unit: text("unit").unwrap_or_default(),
            slider: serde_json::from_value(schema["slider"].clone()).ok(),
            group: text("group"),
            is_translated: schema["translate"] == true,
            context: (text("object_in_scene").map(FieldContext::ObjectInScene))
                .or_else(|| text("fields_of_script").map(FieldContext::FieldsOfScript))
                .or_else(|| text("values_of_shader").map(FieldContext::ValuesOfShader)),
            names_layers: schema["names_layers"] == true,
            ..Self::plain(name, kind, schema["default"].clone())
        }
    }
}

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    let listed = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    listed.iter().filter_map(Value::as_str)
}

impl FieldType {
    fn read(schema: &Value) -> Self {
        let words = schema["enum"].as_array().map_or(std::slice::from_ref(&schema["const"]), Vec::as_slice);
        let words: Vec<String> = words.iter().filter_map(Value::as_str).map(String::from).collect();
        let inner = |key: &str| Field::read("", &schema[key]);
        match types(schema).find(|kind| *kind != "null") {
            _ if !words.is_empty() => Self::Choice(words),
            Some("boolean") => Self::Bool,
            Some(kind @ ("number" | "integer")) => Self::Number(Range {
                min: schema["minimum"].as_f64().unwrap_or(-LIMIT).max(-LIMIT),
                max: schema["maximum"].as_f64().unwrap_or(LIMIT).min(LIMIT),
                whole: kind == "integer",
            }),
            Some("string") => match schema["format"].as_str() {
                Some("color") => Self::Color,
                format => match Link::ALL.iter().find(|(_, noun)| Some(*noun) == format) {
                    Some((link, _)) => Self::Link(*link),
                    None => Self::Text { multiline: format == Some("multiline") },
                },
            },
            Some("array") => match (inner("items"), schema["maxItems"].as_u64()) {
                (Field { kind: Self::Number(range), .. }, Some(count)) if schema["minItems"] == count => {
                    Self::Numbers(count as usize, range)
                }
                (item, _) => Self::List(Box::new(item)),
            },
            Some("object") => match schema["properties"].as_object() {
                Some(fields) => Self::Struct(fields.iter().map(|(name, field)| Field::read(name, field)).collect()),
                None if schema.get("additionalProperties").is_some() => {
                    Self::Map(Box::new(inner("additionalProperties")))
                }
                None => Self::Struct(Vec::new()),
            },
            _ => Self::Any,
        }
    }

    /// The type of a field that has several forms. The variants of an enum arrive as a form each.
    fn join(forms: impl Iterator<Item = Field>) -> Self {
        let mut forms: Vec<Field> = forms.collect();
        let words = forms.iter().map(|form| if let Self::Choice(words) = &form.kind { Some(&words[..]) } else { None });
        match words.collect::<Option<Vec<_>>>() {
            Some(words) => Self::Choice(words.concat()),
            None if forms.len() == 1 => forms.remove(0).kind,
            None => Self::Either(forms),
        }
    }

    /// Whether the value has the JSON type that this field is written in.
    pub fn fits(&self, value: &impl Inspect) -> bool {
        match (self, value.outline()) {
            (Self::Bool, Outline::Bool)
            | (Self::Number(_), Outline::Number(_))
            | (Self::Text { .. } | Self::Color | Self::Choice(_) | Self::Link(_), Outline::Text(_))
            | (Self::List(_), Outline::List(_))
            | (Self::Map(_) | Self::Struct(_), Outline::Map)
            | (Self::Any, _) => true,
            (Self::Numbers(count, _), Outline::List(length)) => length == *count,
            (Self::Either(forms), _) => forms.iter().any(|form| form.kind.fits(value)),
            _ => false,
        }
    }

    /// What to write there, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Number(range) => if range.whole { "a whole number" } else { "a number" }.into(),
            Self::Numbers(count, _) => format!("a list of {count} numbers"),
            Self::Text { .. } => "text".into(),
            Self::Color => "a colour such as \"#c83232\"".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Link(Link::Object) => "an object's id".into(),
            Self::Link(link) => format!("the {}'s {}", link.noun(), if link.is_path() { "path" } else { "name" }),
            Self::List(_) => "a list".into(),
            Self::Map(_) | Self::Struct(_) => "an object".into(),
            Self::Either(forms) => forms.iter().map(|form| form.kind.describe()).collect::<Vec<_>>().join(" or "),
            Self::Any => "any value".into(),
        }
    }
}
