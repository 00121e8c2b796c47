//! The fields that a script declares for the inspector.

use glam::DVec2;
use rhai::{Array, Dynamic};
use serde_json::Value;

use super::{API, Answer, Api, Data, number};
use crate::{
    Color, World,
    math::LIMIT,
    project::json,
    schema::{Field, FieldType, Link, Range},
};

/// A field that names an object is written `{ "object": ID }`, so that the link can be told from text, and follows
/// its object into prefabs and copies.
pub const OBJECT_KEY: &str = "object";

/// A field's declaration, and the value that it begins with.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub field: Field,
    pub default: Dynamic,
}

fn declared(kind: FieldType, default: Dynamic) -> Declared {
    Declared { field: Field::plain("", kind, serde_json::to_value(Data(default.clone())).unwrap_or_default()), default }
}

fn any_number(whole: bool) -> Range {
    Range { min: -LIMIT, max: LIMIT, whole }
}

pub(super) fn register(api: &mut Api) {
    api.engine.register_type_with_name::<Declared>("Field");
    api.section("Declaring fields", "In `fields()`, a number, a switch, a text or a `vec2` gets its own editor in the inspector. These give others.")
        .function("slider_field(value, low, high)", "A number with a slider.", |value: Dynamic, low: Dynamic, high: Dynamic| -> Answer<_> {
            number(&value)?;
            let mut slider = declared(FieldType::Number(any_number(value.is_int())), value);
            let (low, high) = (number(&low)?, number(&high)?);
            slider.field.slider = Some([low, high]).filter(|_| -LIMIT <= low && low < high && high <= LIMIT);
            Ok(slider)
        })
        .function("choice_field(words)", "One of a list of words, at first the first.", |words: Array| -> Answer<_> {
            let first = words.first().cloned().ok_or("expected at least one word")?;
            let words = words.into_iter().map(Dynamic::into_string).collect::<Result<_, _>>().map_err(|_| "expected words")?;
            Ok(declared(FieldType::Choice(words), first))
        })
        .function("color_field(color)", "A colour such as `\"#c83232\"`.", |color: &str| -> Answer<_> {
            Color::try_from(color.to_owned())?;
            Ok(declared(FieldType::Color, color.into()))
        })
        .function("object_field()", "An object of the scene, picked in the inspector. In `this` it is the object, or `()`.", || {
            let mut link = declared(FieldType::Link(Link::Object), Dynamic::UNIT);
            link.field.default = "".into();
            link
        });
    let mut doc = "The path or name of such a thing, which may be `\"\"`. It is checked, and follows a renamed file.";
    for (link, noun) in
        Link::ALL.into_iter().filter(|(link, _)| !matches!(link, Link::Object | Link::Key | Link::Event))
    {
        let form = format!("{noun}_field({})", if link.is_path() { "path" } else { "name" });
        api.function(&form, std::mem::take(&mut doc), move |name: &str| declared(FieldType::Link(link), name.into()));
    }
}

impl Declared {
    /// What an entry of the map that `fields()` gives stands for.
    pub fn read(name: &str, value: Dynamic) -> Self {
        let mut this = value.try_cast_result::<Self>().unwrap_or_else(|plain| {
            let kind = match &plain {
                _ if plain.is_bool() => FieldType::Bool,
                _ if plain.is_int() || plain.is_float() => FieldType::Number(any_number(plain.is_int())),
                _ if plain.is_string() => FieldType::Text { multiline: plain.to_string().contains('\n') },
                _ if plain.is::<DVec2>() => FieldType::Numbers(2, any_number(false)),
                _ => FieldType::Any,
            };
            declared(kind, plain)
        });
        this.field.name = name.into();
        this
    }

    /// What an override of a link names.
    pub fn link<'a>(&self, value: &'a Value) -> Option<(Link, &'a str)> {
        let FieldType::Link(link) = self.field.kind else { return None };
        Some((link, if link == Link::Object { value[OBJECT_KEY].as_str() } else { value.as_str() }?))
    }

    /// An override as a value of the field's type. Without a world, every object is `()`.
    pub fn typed(&self, value: &Value, world: Option<&World>) -> Result<Dynamic, String> {
        let kind = &self.field.kind;
        let typed = match kind {
            FieldType::Link(Link::Object) => {
                let (_, id) = self.link(value).ok_or_else(|| json::expected(r#"{ "object": ID }"#, value))?;
                Some(super::objects::optional(world.and_then(|world| world.find_id(id))))
            }
            FieldType::Number(Range { whole: true, .. }) => {
                value.as_f64().filter(|number| number.fract() == 0.0).map(|number| Dynamic::from(number as i64))
            }
            FieldType::Number(_) => value.as_f64().map(Dynamic::from),
            FieldType::Numbers(..) => serde_json::from_value::<DVec2>(value.clone()).ok().map(Dynamic::from),
            FieldType::Choice(words) => words.iter().find(|word| value == word.as_str()).map(Into::into),
            FieldType::Color => value.as_str().filter(|text| Color::parse(text).is_some()).map(Into::into),
            FieldType::Any => {
                let typed = Data::from_json(value).0;
                let fits = self.default.is_unit() || typed.type_id() == self.default.type_id();
                let wanted = API.engine.map_type_name(self.default.type_name());
                return fits.then_some(typed).ok_or_else(|| json::expected(wanted, value));
            }
            _ => kind.fits(value).then(|| Data::from_json(value).0),
        };
        typed.ok_or_else(|| json::expected(&kind.describe(), value))
    }
}
