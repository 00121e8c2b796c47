//! The fields that a script declares for the inspector.

use std::sync::Arc;

use glam::DVec2;
use ledge_script::{Library, List, Map, Obj};
use serde_json::Value as Json;

use super::Answer;
use crate::{
    color::Color,
    json,
    math::LIMIT,
    schema::{Field, FieldType, Link, Range},
    value::Value,
};

/// A field that names an object is written `{ "object": ID }`, so that the link can be told from text, and follows
/// its object into prefabs and copies.
pub const OBJECT_KEY: &str = "object";

/// A function such as `slider_field` gives a map with this key, for the word before `_field`.
const EDITOR_KEY: &str = "$field";

/// A field's declaration, and the value that it begins with.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub field: Field,
    pub default: Value,
}

/// Whether a function of the library's declares a field.
pub(super) fn is_declaration(function: &str) -> bool {
    function.ends_with("_field")
}

fn declaration(editor: &str, default: impl Into<Value>, options: impl Into<Value>) -> Map {
    Map::from_iter([(EDITOR_KEY, editor.into()), ("default", default.into()), ("options", options.into())])
}

fn any_number(whole: bool) -> Range {
    Range { min: -LIMIT, max: LIMIT, whole }
}

fn slider(value: &Value, low: f64, high: f64) -> Answer<Map> {
    value.as_number().ok_or_else(|| ledge_script::Error::expected(ledge_script::Kinds::NUMBER, value))?;
    Ok(declaration("slider", value.clone(), DVec2::new(low, high)))
}

fn choice(words: &List) -> Answer<Map> {
    let first = words.first().ok_or("expected at least one word")?;
    if words.iter().any(|word| word.as_str().is_none()) {
        return Err("expected words".into());
    }
    Ok(declaration("choice", first.clone(), words.clone()))
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Declaring fields", "In `fields()`, a number, a boolean, a string or a `vec2` gets its own editor in the inspector. These functions give other editors.")
        .function("slider_field(value, low, high)", "A number with a slider.", slider)
        .function("choice_field(words)", "One of a list of words, at first the first.", choice)
        .function("color_field(color)", "A colour such as `\"#c83232\"`.", |color: &str| {
            Color::try_from(color.to_owned()).map(|_| declaration("color", color, ()))
        })
        .function(
            "object_field()",
            "An object of the scene, picked in the inspector. In `this` it is the object, or `()`.",
            || declaration(Link::Object.noun(), (), ()),
        );
    let mut doc = "The path or name of such a thing, which may be `\"\"`. It is checked, and follows a renamed file.";
    for (link, noun) in
        Link::ALL.into_iter().filter(|(link, _)| !matches!(link, Link::Object | Link::Key | Link::Event))
    {
        let parameter = if link.is_path() { "path" } else { "name" };
        library
            .function(&format!("{noun}_field({parameter})"), std::mem::take(&mut doc), move |name: &str| {
                declaration(noun, name, ())
            })
            .names(parameter, noun);
    }
}

impl Declared {
    /// What an entry of the map that `fields()` gives stands for.
    pub fn read(name: &str, value: &Value) -> Self {
        let part = |key| value.as_map().and_then(|map| map.get(key));
        let editor = part(EDITOR_KEY).and_then(Value::as_str);
        let default = editor.and(part("default")).unwrap_or(value).clone();
        let kind = match (editor, part("options"), &default) {
            (Some("choice"), Some(Value::List(words)), _) => {
                FieldType::Choice(words.iter().filter_map(Value::as_str).map(String::from).collect())
            }
            (Some("color"), ..) => FieldType::Color,
            (Some(noun), ..) if let Some(link) = Link::called(noun) => FieldType::Link(link),
            (.., Value::Bool(_)) => FieldType::Bool,
            (.., Value::Int(_)) => FieldType::Number(any_number(true)),
            (.., Value::Float(_)) => FieldType::Number(any_number(false)),
            (.., Value::Text(text)) => FieldType::Text { multiline: text.contains('\n') },
            (.., Value::Vector(_)) => FieldType::Numbers(2, any_number(false)),
            _ => FieldType::Any,
        };
        let is_object = matches!(kind, FieldType::Link(Link::Object));
        let written = if is_object { "".into() } else { serde_json::to_value(&default).unwrap_or_default() };
        let mut field = Field::plain(name, kind, written);
        if let (Some("slider"), Some(&Value::Vector(DVec2 { x: low, y: high }))) = (editor, part("options")) {
            field.slider = Some([low, high]).filter(|_| -LIMIT <= low && low < high && high <= LIMIT);
        }
        Self { field, default }
    }

    /// What an override of a link names.
    pub fn link<'a>(&self, value: &'a Json) -> Option<(Link, &'a str)> {
        let FieldType::Link(link) = self.field.kind else { return None };
        Some((link, if link == Link::Object { value[OBJECT_KEY].as_str() } else { value.as_str() }?))
    }

    /// An override as a value of the field's type. `find_object` gives the object with an id.
    pub fn typed(&self, value: &Json, find_object: &dyn Fn(&str) -> Option<Obj>) -> Result<Value, OverrideError> {
        let kind = &self.field.kind;
        let expected = |what: &str| OverrideError::WrongType(json::expected(what, value));
        let typed = match kind {
            FieldType::Link(Link::Object) => {
                let (_, id) = self.link(value).ok_or_else(|| expected(r#"{ "object": ID }"#))?;
                Some(find_object(id).into())
            }
            FieldType::Number(Range { whole: true, .. }) => {
                value.as_f64().filter(|number| number.fract() == 0.0).map(|number| Value::Int(number as i64))
            }
            FieldType::Number(_) => value.as_f64().map(Value::Float),
            FieldType::Numbers(..) => serde_json::from_value::<DVec2>(value.clone()).ok().map(Value::Vector),
            FieldType::Choice(words) => {
                words.iter().find(|word| value == word.as_str()).map(|word| word.as_str().into())
            }
            FieldType::Color => value.as_str().filter(|text| Color::parse(text).is_some()).map(Into::into),
            FieldType::Any => {
                let typed = Value::from_json(value);
                let fits = self.default.is_unit() || typed.kind() == self.default.kind();
                return fits.then_some(typed).ok_or_else(|| expected(&self.default.kind().to_string()));
            }
            _ => kind.fits(value).then(|| Value::from_json(value)),
        };
        typed.ok_or_else(|| expected(&kind.describe()))
    }
}

/// A value that an object gives one of its script's fields cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum OverrideError {
    #[error("{0:?} has no script")]
    NoScript(String),
    #[error("{script} declares no such field{hint}")]
    Undeclared { script: Arc<str>, hint: String },
    #[error("{0}")]
    WrongType(String),
}
