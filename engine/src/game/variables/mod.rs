//! Values that outlive a scene: the game's variables, and what objects remember.

mod script_functions;
mod unsavable;

pub(crate) use unsavable::warn_of_unsavable_values;

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    schema::suggest,
    settings::ProjectSettings,
    value::Value,
    world::{Facts, Obj, Registry, Resource, Stage, StateVisitor, World},
};

/// Variables by name.
pub(crate) type VariableMap = BTreeMap<Arc<str>, Value>;

/// What objects remember, by scene, id and name.
pub(crate) type MemoryMap = BTreeMap<[Arc<str>; 3], Value>;

/// A variable cannot be read or set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum VariableError {
    #[error("the project declares no variable {name:?}{hint}")]
    Undeclared { name: String, hint: String },
    #[error("expected a value like {first:.60} for the variable {name:?}, found {found}")]
    WrongKind { name: String, first: String, found: String },
}

#[derive(Clone, Default)]
pub(crate) struct Variables {
    /// The first values that the project declares.
    declared: Arc<VariableMap>,
    /// The variables that have been set. The others have their first values, so a live edit reaches them.
    pub set: Arc<VariableMap>,
    pub memory: Arc<MemoryMap>,
}

impl Variables {
    /// The variables that have been set and all that is remembered, each with its name.
    pub fn kept_values(&self) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.set.iter().chain(self.memory.iter().map(|([.., name], value)| (name, value)))
    }
}

impl Resource for Variables {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { declared: _, set, memory } = self;
        visitor.gameplay(&(set, memory));
    }

    fn facts(&self, facts: &mut Facts) {
        for (key @ [_, id, _], value) in self.memory.iter() {
            if facts.is_of_interest(id) {
                facts.add_value(key, value);
            }
        }
        for (name, value) in self.set.iter() {
            facts.add_value(name, value);
        }
    }

    fn footprint(&self) -> usize {
        256 * (self.set.len() + self.memory.len())
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<Variables>()
        .with_step(Stage::NewContent, read_declarations)
        .with_script_functions(script_functions::declare)
}

fn read_declarations(world: &mut World) {
    let declared = world.content().project.variables.iter();
    let declared = declared.map(|(name, value)| (name.as_str().into(), Value::from_json(value))).collect();
    world.resource_mut::<Variables>().declared = Arc::new(declared);
}

/// A variable's name as it is kept, and its first value.
fn declaration<'a>(world: &'a World, name: &str) -> Result<(&'a Arc<str>, &'a Value), VariableError> {
    let declared = &world.resource::<Variables>().declared;
    declared.get_key_value(name).ok_or_else(|| VariableError::Undeclared {
        name: name.into(),
        hint: suggest(name, declared.keys().map(|name| &**name)),
    })
}

/// A value as a variable would hold it. One that is not of its first value's kind is refused, since a save that held
/// it would break the scripts in every later run.
pub(crate) fn fit_to_variable(world: &World, name: &str, value: Value) -> Result<Value, VariableError> {
    let (_, first) = declaration(world, name)?;
    match (first, &value) {
        (Value::Float(_), Value::Int(whole)) => Ok(Value::Float(*whole as f64)),
        (Value::Int(_) | Value::Float(_), Value::Float(number)) if number.is_finite() => Ok(value),
        (Value::Unit, _)
        | (Value::Bool(_), Value::Bool(_))
        | (Value::Int(_), Value::Int(_))
        | (Value::Text(_), Value::Text(_) | Value::Char(_))
        | (Value::List(_), Value::List(_))
        | (Value::Map(_) | Value::Vector(_), Value::Map(_) | Value::Vector(_)) => Ok(value),
        _ => Err(VariableError::WrongKind { name: name.into(), first: format!("{first:?}"), found: describe(&value) }),
    }
}

fn describe(value: &Value) -> String {
    value.unsavable_part(1).map_or_else(|| format!("{:.60}", format!("{value:?}")), |part| part.to_string())
}

/// Whether a save holds the variable of this name.
pub(crate) fn is_saved(project: &ProjectSettings, variable: &str) -> bool {
    project.saved_variables.iter().chain(&project.lasting_variables).any(|saved| saved == variable)
}

impl World {
    /// One of the project's `variables`, as it is now.
    pub fn variable(&self, name: &str) -> Result<&Value, VariableError> {
        self.resource::<Variables>().set.get(name).map_or_else(|| Ok(declaration(self, name)?.1), Ok)
    }

    /// Sets one of the project's `variables`.
    pub fn set_variable(&mut self, name: &str, value: Value) -> Result<(), VariableError> {
        let value = fit_to_variable(self, name, value)?;
        if is_saved(&self.content().project, name) {
            unsavable::warn_when_set(self, &value, |_| format!("the saved variable {name:?}"));
        }
        let name = declaration(self, name)?.0.clone();
        Arc::make_mut(&mut self.resource_mut::<Variables>().set).insert(name, value);
        Ok(())
    }

    /// Keeps a value for the object with this id in this scene, for when the scene is built again.
    pub fn remember(&mut self, object: Obj, name: &str, value: Value) {
        unsavable::warn_when_set(self, &value, |world| format!("what {:?} remembers as {name:?}", world.name(object)));
        let key = memory_key(self, object, name);
        Arc::make_mut(&mut self.resource_mut::<Variables>().memory).insert(key, value);
    }

    /// Keeps a value for this scene itself, under the id that no object has.
    pub(crate) fn remember_of_scene(&mut self, name: &str, value: Value) {
        let key = [self.scene_name(), "", name].map(Arc::from);
        Arc::make_mut(&mut self.resource_mut::<Variables>().memory).insert(key, value);
    }

    /// A value kept by [`Self::remember_of_scene`].
    pub(crate) fn recall_of_scene(&self, scene: &str, name: &str) -> Option<&Value> {
        self.resource::<Variables>().memory.get(&[scene, "", name].map(Arc::from))
    }

    /// A value kept by [`Self::remember`].
    pub fn recall(&self, object: Obj, name: &str) -> Option<&Value> {
        self.resource::<Variables>().memory.get(&memory_key(self, object, name))
    }

    /// All that an object remembers, by name.
    pub fn recall_all(&self, object: Obj) -> impl Iterator<Item = (&str, &Value)> {
        let first = memory_key(self, object, "");
        let from_first = self.resource::<Variables>().memory.range(first.clone()..);
        from_first.take_while(move |(key, _)| key[..2] == first[..2]).map(|([.., name], value)| (&**name, value))
    }
}

fn memory_key(world: &World, object: Obj, name: &str) -> [Arc<str>; 3] {
    let (home, id) = world.home_and_id(object);
    [home, id, name.into()]
}
