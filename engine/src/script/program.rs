//! One compiled script.

use std::{fmt, sync::Arc};

use rhai::{AST, CallFnOptions, Dynamic, EvalAltResult, Map, Position, Scope};
use serde_json::Value;

use super::{Data, ENGINE, data::is_deeper_than, lending::lend};
use crate::{
    Obj, World,
    project::{Problem, json},
    schema::suggest,
};

/// A function that the engine calls if a script has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Callback {
    Start,
    Update,
    TriggerEnter,
    TriggerStay,
    TriggerExit,
    Jump,
    Land,
    Dash,
    Hurt,
    Death,
    Stomp,
    AnimationFinished,
    Event,
}

/// The name and parameters of each [`Callback`], in its order, and then of `fields`.
const SIGNATURES: [(&str, &[&str]); 14] = [
    ("start", &["me"]),
    ("update", &["me", "dt"]),
    ("on_trigger_enter", &["me", "other"]),
    ("on_trigger_stay", &["me", "other"]),
    ("on_trigger_exit", &["me", "other"]),
    ("on_jump", &["me"]),
    ("on_land", &["me"]),
    ("on_dash", &["me"]),
    ("on_hurt", &["me", "other"]),
    ("on_death", &["me", "other"]),
    ("on_stomp", &["me", "other"]),
    ("on_animation_finished", &["me"]),
    ("on_event", &["me", "name"]),
    ("fields", &[]),
];
const FIELDS: usize = SIGNATURES.len() - 1;

/// What a callback gets after `me`.
#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    None,
    Number(f64),
    Object(Option<Obj>),
    Text(&'a str),
}

/// A compiled script.
pub struct Program {
    path: Arc<str>,
    hash: u64,
    ast: AST,
    /// Which of [`SIGNATURES`] it defines.
    defined: [bool; SIGNATURES.len()],
    /// Whether it has constants at its top level, which must be set before each call.
    has_constants: bool,
    defaults: Map,
    may_be_collected: bool,
}

impl Program {
    /// Compiles the script at `path` and reads its declared fields.
    pub fn compile(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let ast = ENGINE
            .compile(json::text(path, bytes)?)
            .map_err(|error| Problem::error(path, line(error.1), error.0.to_string()))?;
        let mut defined = [false; SIGNATURES.len()];
        for ((name, parameters), defined) in SIGNATURES.iter().zip(&mut defined) {
            let counts: Vec<_> =
                ast.iter_functions().filter(|found| found.name == *name).map(|found| found.params.len()).collect();
            *defined = counts.contains(&parameters.len());
            if !*defined && !counts.is_empty() {
                return Err(Problem::error(
                    path,
                    format!("fn {name}"),
                    format!("expected fn {name}({})", parameters.join(", ")),
                ));
            }
        }
        let has_constants = ast.iter_literal_variables(true, false).next().is_some();
        let hash = xxhash_rust::xxh3::xxh3_64(bytes);
        let may_be_collected = json::text(path, bytes)?.contains(&format!("{:?}", crate::playtest::COLLECTED));
        let mut program =
            Self { path: path.into(), hash, ast, defined, has_constants, defaults: Map::new(), may_be_collected };
        if defined[FIELDS] {
            let declared = program.run("fields", &mut Dynamic::default(), ())?.try_cast();
            program.defaults =
                declared.ok_or_else(|| Problem::error(path, "fn fields", "expected a map such as #{ speed: 90.0 }"))?;
        }
        Ok(program)
    }

    /// The fields that it declares, with their defaults.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Value)> {
        self.defaults
            .iter()
            .map(|(name, value)| (name.as_str(), serde_json::to_value(Data(value.clone())).unwrap_or_default()))
    }

    /// Whether it names the event that a pickup emits.
    pub fn may_be_collected(&self) -> bool {
        self.may_be_collected
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    pub(crate) fn has(&self, callback: Callback) -> bool {
        self.defined[callback as usize]
    }

    /// An override as a value of its field's type, or the reason that it is not used.
    pub(crate) fn field(&self, name: &str, value: &Value) -> Result<Dynamic, String> {
        let Some(default) = self.defaults.get(name) else {
            return Err(format!(
                "{} declares no such field{}",
                self.path,
                suggest(name, self.defaults.keys().map(|name| name.as_str()))
            ));
        };
        let (typed, wanted) = match default {
            _ if default.is_float() => (value.as_f64().map(Dynamic::from), "a number"),
            _ if default.is_int() => {
                (value.as_f64().filter(|n| n.fract() == 0.0).map(|n| Dynamic::from(n as i64)), "a whole number")
            }
            _ if default.is::<glam::DVec2>() => {
                (serde_json::from_value::<glam::DVec2>(value.clone()).ok().map(Dynamic::from), "[x, y]")
            }
            _ => {
                let fits = |typed: &Dynamic| default.is_unit() || typed.type_id() == default.type_id();
                (rhai::serde::to_dynamic(value).ok().filter(fits), ENGINE.map_type_name(default.type_name()))
            }
        };
        typed.ok_or_else(|| json::expected(wanted, value))
    }

    /// Gives `this` each declared field that it lacks.
    pub(crate) fn add_fields(&self, this: &mut Data, overrides: &serde_json::Map<String, Value>) {
        let mut map: Map = this.0.take().try_cast().unwrap_or_default();
        for (name, default) in &self.defaults {
            let own = || overrides.get(name.as_str()).and_then(|value| self.field(name, value).ok());
            map.entry(name.clone()).or_insert_with(|| own().unwrap_or_else(|| default.clone()));
        }
        this.0 = map.into();
    }

    pub(crate) fn call(
        &self,
        world: &mut World,
        callback: Callback,
        this: &mut Data,
        me: Obj,
        argument: Argument,
    ) -> Result<(), Problem> {
        let name = SIGNATURES[callback as usize].0;
        let result = lend(world, &self.path, || match argument {
            Argument::None => self.run(name, &mut this.0, (me,)),
            Argument::Number(number) => self.run(name, &mut this.0, (me, number)),
            Argument::Object(other) => self.run(name, &mut this.0, (me, other.map_or(Dynamic::UNIT, Dynamic::from))),
            Argument::Text(text) => self.run(name, &mut this.0, (me, text.to_owned())),
        });
        if is_deeper_than(&this.0, Data::MAX_NESTING) {
            *this = Data::default();
            return Err(Problem::error(
                &*self.path,
                format!("fn {name}"),
                format!("`this` is nested more than {} deep", Data::MAX_NESTING),
            ));
        }
        result.map(drop)
    }

    fn run(&self, name: &str, this: &mut Dynamic, arguments: impl rhai::FuncArgs) -> Result<Dynamic, Problem> {
        let options = CallFnOptions::new().eval_ast(self.has_constants).bind_this_ptr(this);
        ENGINE
            .call_fn_with_options(options, &mut Scope::new(), &self.ast, name, arguments)
            .map_err(|error| self.explain(name, *error))
    }

    fn explain(&self, function: &str, mut error: EvalAltResult) -> Problem {
        while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
            error = *inner;
        }
        let position = error.take_position();
        let cause = match error {
            EvalAltResult::ErrorTooManyOperations(_) => "it ran for more than a million operations in one call".into(),
            EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
            error => error.to_string(),
        };
        let place = if position.is_none() { format!("fn {function}") } else { line(position) };
        Problem::error(&*self.path, place, format!("{cause:.500}"))
    }
}

fn line(position: Position) -> String {
    position.line().map_or_else(String::new, |line| format!("line {line}"))
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Program({:?})", self.path)
    }
}
