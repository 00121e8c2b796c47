//! One compiled script, with what the engine needs to know of it.

use std::fmt;

use ledge_script::{Failure, FunctionId, Library, Map, Meter, Obj, Outcome, Runner};
use serde_json::Value as Json;

use super::{
    Callback, OverrideError,
    callbacks::CALLBACKS,
    fields::Declared,
    sources::{Scripts, source_text},
};
use crate::{
    files::Files,
    problem::Problem,
    schema::{Field, Link, suggest},
    sorting,
    value::Value,
};

type Overrides = serde_json::Map<String, Json>;

/// The most fields that a script may declare.
const MAX_FIELDS: usize = 1000;

/// A compiled script.
pub struct Program {
    code: ledge_script::Program,
    /// Its function for each of [`CALLBACKS`].
    callbacks: [Option<FunctionId>; CALLBACKS.len()],
    declared: Vec<Declared>,
    /// The declared fields with their first values. Every `this` begins as a copy, and so shares its keys.
    defaults: Map,
    imports: Vec<String>,
}

impl Program {
    /// Compiles the script at `path` and reads its declared fields. It can import the scripts among `files`.
    ///
    /// The bytes may also be those of [`Self::to_bytes`], which are only loaded.
    pub fn compile(path: &str, bytes: &[u8], files: &Files, library: &Library) -> Result<Self, Problem> {
        if ledge_script::is_stored(bytes) {
            return Self::load(path, bytes, library);
        }
        let scripts = Scripts { files, imported: Default::default() };
        let code = ledge_script::compile(path, &source_text(path, bytes)?, &scripts, library)
            .map_err(|error| Problem::error(&*error.file, format!("line {}", error.line), error.kind.to_string()))?;
        Self::new(code, scripts.imported.into_inner())
    }

    /// Loads what [`Self::to_bytes`] has given.
    pub fn load(path: &str, bytes: &[u8], library: &Library) -> Result<Self, Problem> {
        let code = ledge_script::load(bytes, library).map_err(|error| Problem::error(path, "", error.to_string()))?;
        Self::new(code, Vec::new())
    }

    fn new(code: ledge_script::Program, imports: Vec<String>) -> Result<Self, Problem> {
        let callbacks = CALLBACKS.map(|(name, parameters, _)| code.function(name, parameters.len()));
        let mut program = Self { code, callbacks, declared: Vec::new(), defaults: Map::default(), imports };
        if let Some(function) = program.callback(Callback::Fields) {
            program.declared = program.read_fields(function)?;
            program.defaults = program.declared.iter().map(|it| (&*it.field.name, it.default.clone())).collect();
        }
        Ok(program)
    }

    fn read_fields(&self, function: FunctionId) -> Result<Vec<Declared>, Problem> {
        let fault = |cause: String| Problem::error(&**self.code.path(), "fn fields", cause);
        let explain = |failure: Failure| match failure.trace.first() {
            Some(place) => Problem::error(&*place.file, format!("line {}", place.line), failure.to_string()),
            None => fault(failure.to_string()),
        };
        let runner = Runner { host: None, meter: &mut Meter::default(), this: &mut Map::default().into() };
        let fields = runner.call(&self.code, function, &[]).and_then(Outcome::finished).map_err(explain)?;
        let map = fields.as_map().ok_or_else(|| fault("expected a map such as #{ speed: 90.0 }".into()))?;
        if map.len() > MAX_FIELDS {
            return Err(fault(format!("a script can declare at most {MAX_FIELDS} fields")));
        }
        // The inspector gets each as JSON.
        fields.to_json().map_err(|error| fault(error.to_string()))?;
        let mut declared: Vec<_> = map.iter().map(|(name, value)| Declared::read(name, value)).collect();
        // A map has lost the order that its author chose for the inspector.
        let written = self.code.written_keys(Callback::Fields.name());
        sorting::sort_by_key(&mut declared, |declared| written.iter().position(|key| *key == &*declared.field.name));
        Ok(declared)
    }

    /// Its compiled form, for an export. `None` if it uses a name that means nothing here, which a game's own runtime
    /// may yet know.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        ledge_script::store(&self.code)
    }

    /// The code itself.
    #[inline]
    pub fn code(&self) -> &ledge_script::Program {
        &self.code
    }

    /// The paths of the modules that it imports, directly or through others.
    pub(crate) fn imports(&self) -> impl Iterator<Item = &str> {
        self.imports.iter().map(String::as_str)
    }

    /// The fields that it declares.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.declared.iter().map(|declared| &declared.field)
    }

    /// Whether it or one of its modules calls the engine's function of that name.
    pub fn calls(&self, function: &str) -> bool {
        self.code.calls().iter().any(|call| call.name == function)
    }

    /// Whether it emits an event, or has its name as the first value of a field.
    pub fn may_emit(&self, event: &str) -> bool {
        let mut named = self.code.calls().iter().flat_map(|call| call.named());
        named.any(|named| named == (Link::Event.noun(), event)) || self.fields().any(|it| it.default == event)
    }

    /// The things of the project that it names, and its warnings, each with its line.
    pub(crate) fn mentions(&self) -> Vec<(usize, super::Mention)> {
        super::mentions::mentions(&self.code)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.code.hash() == other.code.hash()
    }

    #[inline]
    pub(crate) fn callback(&self, callback: Callback) -> Option<FunctionId> {
        self.callbacks[callback as usize]
    }

    fn declaration(&self, name: &str) -> Result<&Declared, OverrideError> {
        let hint = || suggest(name, self.fields().map(|field| field.name.as_str()));
        let found = self.declared.iter().find(|declared| declared.field.name == name);
        found.ok_or_else(|| OverrideError::Undeclared { script: self.code.path().clone(), hint: hint() })
    }

    /// Gives the reason that an override is not used, if there is one.
    pub(crate) fn check_override(&self, name: &str, value: &Json) -> Result<(), OverrideError> {
        self.declaration(name)?.typed(value, &|_| None).map(drop)
    }

    /// What its fields name, given some overrides: each field's name, and the kind and name of the thing.
    pub(crate) fn links<'a>(&'a self, overrides: &'a Overrides) -> impl Iterator<Item = (&'a str, Link, &'a str)> {
        self.declared.iter().filter_map(|declared| {
            let Field { name, default, .. } = &declared.field;
            let (link, target) = declared.link(overrides.get(name).unwrap_or(default))?;
            (!target.is_empty()).then_some((name.as_str(), link, target))
        })
    }

    /// A script's `this` with each declared field that it lacks.
    pub(crate) fn with_fields(
        &self,
        this: Value,
        overrides: &Overrides,
        find_object: &dyn Fn(&str) -> Option<Obj>,
    ) -> Value {
        let kept = this.as_map().filter(|map| !map.is_empty());
        let mut map = kept.unwrap_or(&self.defaults).clone();
        for declared in &self.declared {
            let name = declared.field.name.as_str();
            if kept.is_some_and(|kept| kept.get(name).is_some()) {
                continue;
            }
            match overrides.get(name).and_then(|value| declared.typed(value, find_object).ok()) {
                Some(own) => map.insert(name, own),
                None if kept.is_some() => map.insert(name, declared.default.clone()),
                None => {}
            }
        }
        map.into()
    }

    /// The fields that an older version declared with another value.
    pub(crate) fn changed_fields<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a str> {
        let has_changed =
            |field: &&Field| old.declaration(&field.name).is_ok_and(|old| old.field.default != field.default);
        self.fields().filter(has_changed).map(|field| field.name.as_str())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.code.fmt(f)
    }
}
