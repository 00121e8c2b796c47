//! Values that outlive a scene: the game's variables, what objects remember, and the random numbers.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde_json::Value as Json;

use super::{Obj, World};
use crate::{log::Level, math::noise, project::json::expected, schema::suggest, script::Value};

/// The variables that have been set. The others have the project's values, so a live edit reaches them.
pub(super) type Variables = BTreeMap<Arc<str>, Value>;

/// What objects remember, by scene, id and name.
pub(super) type Memory = BTreeMap<[Arc<str>; 3], Value>;

/// How much of a value is checked as it is set, which must take constant time. The rest is checked as it is saved.
const VALUES_CHECKED_WHEN_SET: usize = 64;

/// The most digits that a text can ask for.
const MOST_DIGITS: usize = 20;

impl World {
    fn declared_variable(&self, name: &str) -> Result<&Json, String> {
        let declared = &self.content.project.variables;
        declared.get(name).ok_or_else(|| {
            format!("the project declares no variable {name:?}{}", suggest(name, declared.keys().map(String::as_str)))
        })
    }

    /// One of the project's `variables`, as it is now.
    pub fn variable(&self, name: &str) -> Result<Value, String> {
        self.variables.get(name).cloned().map_or_else(|| self.declared_variable(name).map(Value::from_json), Ok)
    }

    /// A value as a variable would hold it. One that is not of its first value's kind is refused, since a save that
    /// held it would break the scripts in every later run.
    pub(super) fn fitted(&self, name: &str, value: Value) -> Result<Value, String> {
        let first = self.declared_variable(name)?;
        let fits = match (first, &value) {
            (Json::Number(_), Value::Int(whole)) if first.is_f64() => return Ok(Value::Float(*whole as f64)),
            (Json::Number(_), Value::Float(number)) => number.is_finite(),
            (Json::Null, _) | (Json::Bool(_), Value::Bool(_)) | (Json::Number(_), Value::Int(_)) => true,
            (Json::String(_), Value::Text(_) | Value::Char(_)) | (Json::Array(_), Value::List(_)) => true,
            (Json::Object(_), Value::Map(_) | Value::Vector(_)) => true,
            _ => false,
        };
        if fits {
            return Ok(value);
        }
        let wanted = format!("a value like {first:.60} for the variable {name:?}", first = first.to_string());
        Err(match value.unsavable_part(1) {
            Some(found) => format!("expected {wanted}, found {found}"),
            None => expected(&wanted, &value.to_json().unwrap_or_default()),
        })
    }

    /// A variable that has been set.
    pub(crate) fn changed_variable(&self, name: &str) -> Option<&Value> {
        self.variables.get(name)
    }

    /// Gives a variable its first value again.
    pub(crate) fn reset_variable(&mut self, name: &str) {
        Arc::make_mut(&mut self.variables).remove(name);
    }

    /// The variables that have been set and all that is remembered, each with its name.
    pub(crate) fn kept_values(&self) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.variables.iter().chain(self.memory.iter().map(|([.., name], value)| (name, value)))
    }

    /// Looks through the whole of each value that is about to be saved.
    pub(super) fn check_savable(&mut self) {
        let (variables, memory) = (self.variables.clone(), self.memory.clone());
        let is_unreported = |value: &Value| value.unsavable_part(VALUES_CHECKED_WHEN_SET).is_none();
        let variables = variables.iter().filter(|(name, _)| self.is_saved(name));
        let all =
            variables.chain(memory.iter().map(|([.., name], value)| (name, value))).filter(|(_, it)| is_unreported(it));
        let faults: Vec<_> = all.filter_map(|(name, value)| Some((name, value.unsavable_part(usize::MAX)?))).collect();
        for (name, part) in faults {
            self.report_unsavable(&format!("the saved value {name:?}"), part);
        }
    }

    /// Sets one of the project's `variables`.
    pub fn set_variable(&mut self, name: &str, value: Value) -> Result<(), String> {
        let value = self.fitted(name, value)?;
        if let Some(part) = self.is_saved(name).then(|| value.unsavable_part(VALUES_CHECKED_WHEN_SET)).flatten() {
            self.report_unsavable(&format!("the saved variable {name:?}"), part);
        }
        Arc::make_mut(&mut self.variables).insert(name.into(), value);
        Ok(())
    }

    /// Said when the value is set, so that the author hears of it in the editor, where nothing is ever loaded.
    fn report_unsavable(&mut self, holder: &str, part: &str) {
        let text = format!(
            "{holder} holds {part}, which cannot be saved and is lost when the game is next opened; \
             keep a name, a number or a position instead"
        );
        self.log_once(Level::Warning, "saved progress", text);
    }

    /// A text with `{score}` replaced by that variable, `{score:05}` and `{time:.1}` by so many digits of it, and
    /// `{key:jump}` and `{keys:left}` by an action's first key and by all on the keyboard. Other braces stay as they are.
    pub fn filled_in<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some((first, rest)) = text.split_once('{') else { return text.into() };
        let mut filled = String::from(first);
        for piece in rest.split('{') {
            match piece.split_once('}').and_then(|(inside, after)| Some((self.shown(inside)?, after))) {
                Some((value, after)) => filled.extend([&value, after]),
                None => filled.extend(["{", piece]),
            }
        }
        filled.into()
    }

    fn shown(&self, inside: &str) -> Option<String> {
        let (name, form) = inside.split_once(':').unwrap_or((inside, ""));
        if matches!(name, "key" | "keys") && self.content.actions.find(form).is_some() {
            let bindings = self.bindings();
            let keys = bindings
                .keys(form)
                .iter()
                .enumerate()
                .filter(|(index, key)| *index == 0 || name == "keys" && !key.is_on_pad());
            return Some(keys.map(|(_, key)| key.label()).collect::<Vec<_>>().join(" / "));
        }
        self.content.project.variables.get(name)?;
        let value = self.variable(name).ok()?.to_json().ok()?;
        let digits = |text: &str| text.parse::<usize>().ok().filter(|digits| *digits <= MOST_DIGITS);
        let (width, decimals) = form.split_once('.').map_or((form, None), |(width, rest)| (width, digits(rest)));
        let width = digits(width).unwrap_or(0);
        Some(match (value.as_f64(), decimals) {
            (Some(number), Some(decimals)) => format!("{number:0width$.decimals$}"),
            (Some(number), None) => format!("{:0width$}", (number * 1000.0).round() / 1000.0),
            (None, _) => value.as_str().map_or_else(|| value.to_string(), String::from),
        })
    }

    fn memory_key(&self, object: Obj, name: &str) -> [Arc<str>; 3] {
        let info = self.info(object);
        [info.home.clone(), info.rank.id.clone(), name.into()]
    }

    /// Keeps a value for the object with this id in this scene, for when the scene is built again.
    pub fn remember(&mut self, object: Obj, name: &str, value: Value) {
        if let Some(part) = value.unsavable_part(VALUES_CHECKED_WHEN_SET) {
            self.report_unsavable(&format!("what {:?} remembers as {name:?}", self.name(object)), part);
        }
        let key = self.memory_key(object, name);
        Arc::make_mut(&mut self.memory).insert(key, value);
    }

    /// A value kept by [`Self::remember`].
    pub fn recall(&self, object: Obj, name: &str) -> Option<&Value> {
        self.memory.get(&self.memory_key(object, name))
    }

    /// The next of a sequence of numbers from 0 up to 1, which is the same in every run with the same seed.
    pub fn random(&mut self) -> f64 {
        self.seed = self.seed.wrapping_add(1);
        noise(0, self.seed)
    }

    /// Begins another sequence of random numbers.
    pub fn seed_random(&mut self, seed: i64) {
        // Neighbouring seeds must not give one sequence a step apart.
        self.seed = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
    }
}
