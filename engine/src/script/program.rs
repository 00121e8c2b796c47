//! One compiled script.

use std::{fmt, sync::Arc};

use rhai::{AST, ASTFlags, CallFnOptions, Dynamic, Map, Scope, Stmt};
use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    API, Arguments, Callback, Data,
    callbacks::{CALLBACKS, Call},
    data::is_deeper_than,
    errors::explain,
    fields::Declared,
    lending::lend,
    modules,
};
use crate::{
    Handle, Obj, World,
    components::Script,
    project::{Files, Problem},
    schema::{Field, Link, suggest},
};

type Overrides = serde_json::Map<String, Value>;

/// A compiled script.
pub struct Program {
    path: Arc<str>,
    /// Of its text and that of its modules.
    hash: u64,
    ast: AST,
    /// Which of [`CALLBACKS`] it defines.
    defined: [bool; CALLBACKS.len()],
    /// Whether it has constants or imports at its top level, which must be set before each call.
    has_preamble: bool,
    declared: Vec<Declared>,
    may_be_collected: bool,
    takes_clicks: bool,
    may_switch_scene: bool,
}

impl Program {
    /// Compiles the script at `path` and reads its declared fields. It can import the scripts among `files`.
    pub fn compile(path: &str, bytes: &[u8], files: &Files) -> Result<Self, Problem> {
        let text = &modules::source_text(path, bytes)?;
        let (ast, imported) = modules::compile(text, files).map_err(|error| explain(path, "import", *error))?;
        check_preamble(path, &ast)?;
        let mut defined = [false; CALLBACKS.len()];
        for ((name, parameters, _), defined) in CALLBACKS.iter().zip(&mut defined) {
            let counts: Vec<_> =
                ast.iter_functions().filter(|found| found.name == *name).map(|found| found.params.len()).collect();
            *defined = counts.contains(&parameters.len());
            if !*defined && !counts.is_empty() {
                let line = text.lines().position(|line| line.contains(&format!("fn {name}(")));
                let place = line.map_or_else(|| format!("fn {name}"), |line| format!("line {}", line + 1));
                return Err(Problem::error(path, place, format!("expected fn {name}({})", parameters.join(", "))));
            }
        }
        let mentions =
            |words: &str| text.contains(words) || imported.iter().any(|it| String::from_utf8_lossy(it).contains(words));
        let mut program = Self {
            path: path.into(),
            hash: imported.iter().fold(xxh3_64(bytes), |hash, module| xxh3_64_with_seed(module, hash)),
            has_preamble: !ast.statements().is_empty(),
            may_be_collected: mentions(&format!("{:?}", crate::playtest::COLLECTED)),
            takes_clicks: mentions("clicked("),
            may_switch_scene: mentions("switch_scene("),
            declared: Vec::new(),
            ast,
            defined,
        };
        if program.has(Callback::Fields) {
            let map = program.run("fields", &mut Dynamic::default(), ())?.try_cast::<Map>();
            let map =
                map.ok_or_else(|| Problem::error(path, "fn fields", "expected a map such as #{ speed: 90.0 }"))?;
            if map.values().any(|value| is_deeper_than(value, Data::MAX_NESTING)) {
                return Err(too_deep(path, "fields"));
            }
            program.declared = map.into_iter().map(|(name, value)| Declared::read(&name, value)).collect();
            // A map has lost the order that its author chose for the inspector.
            let body = &text[text.find("fn fields").unwrap_or(0)..];
            program.declared.sort_by_cached_key(|declared| body.find(&format!("{}:", declared.field.name)));
        }
        Ok(program)
    }

    /// The fields that it declares.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.declared.iter().map(|declared| &declared.field)
    }

    /// Whether it names the event that a pickup emits.
    pub fn may_be_collected(&self) -> bool {
        self.may_be_collected
    }

    /// Whether it names the function that leaves a scene.
    pub fn may_switch_scene(&self) -> bool {
        self.may_switch_scene
    }

    /// The things of the project that its text names, and its calls that must fail, each with its line.
    pub(crate) fn mentions(&self) -> Vec<(usize, super::Mention)> {
        super::mentions::mentions(&self.ast)
    }

    pub(crate) fn takes_clicks(&self) -> bool {
        self.takes_clicks
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    #[inline]
    pub(crate) fn has(&self, callback: Callback) -> bool {
        self.defined[callback as usize]
    }

    /// Its functions that take only `me`, which a timer can call.
    pub(crate) fn routines(&self) -> impl Iterator<Item = &str> {
        self.ast.iter_functions().filter(|function| function.params.len() == 1).map(|function| function.name)
    }

    fn declaration(&self, name: &str) -> Result<&Declared, String> {
        let hint = || suggest(name, self.fields().map(|field| field.name.as_str()));
        let found = self.declared.iter().find(|declared| declared.field.name == name);
        found.ok_or_else(|| format!("{} declares no such field{}", self.path, hint()))
    }

    /// Gives the reason that an override is not used, if there is one.
    pub(crate) fn check_override(&self, name: &str, value: &Value) -> Result<(), String> {
        self.declaration(name)?.typed(value, None).map(drop)
    }

    /// What its fields name, given some overrides: each field's name, and the kind and name of the thing.
    pub(crate) fn links<'a>(&'a self, overrides: &'a Overrides) -> impl Iterator<Item = (&'a str, Link, &'a str)> {
        self.declared.iter().filter_map(|declared| {
            let Field { name, default, .. } = &declared.field;
            let (link, target) = declared.link(overrides.get(name).unwrap_or(default))?;
            (!target.is_empty()).then_some((name.as_str(), link, target))
        })
    }

    /// Gives a script's `this` each declared field that it lacks.
    pub(crate) fn add_fields(&self, world: &mut World, script: Handle<Script>, overrides: &Overrides) {
        let mut map: Map = world.state_mut(script).this_mut().0.take().try_cast().unwrap_or_default();
        for declared in &self.declared {
            let own = || declared.typed(overrides.get(&declared.field.name)?, Some(world)).ok();
            map.entry(declared.field.name.as_str().into())
                .or_insert_with(|| own().unwrap_or_else(|| declared.default.clone()));
        }
        world.state_mut(script).this_mut().0 = map.into();
    }

    /// The fields that an older version declared with another value.
    pub(crate) fn changed_fields<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a str> {
        let has_changed =
            |field: &&Field| old.declaration(&field.name).is_ok_and(|old| old.field.default != field.default);
        self.fields().filter(has_changed).map(|field| field.name.as_str())
    }

    #[inline]
    pub(crate) fn call(
        &self,
        world: &mut World,
        name: &str,
        this: &mut Data,
        me: Obj,
        rest: Arguments,
    ) -> Result<(), Problem> {
        let result = lend(world, &self.path, || self.run(name, &mut this.0, Call(me, rest)));
        if is_deeper_than(&this.0, Data::MAX_NESTING) {
            *this = Data::default();
            return Err(too_deep(&self.path, name));
        }
        result.map(drop)
    }

    fn run(&self, name: &str, this: &mut Dynamic, arguments: impl rhai::FuncArgs) -> Result<Dynamic, Problem> {
        let options = CallFnOptions::new().eval_ast(self.has_preamble).bind_this_ptr(this);
        let result = API.engine.call_fn_with_options(options, &mut Scope::new(), &self.ast, name, arguments);
        result.map_err(|error| explain(&self.path, &format!("fn {name}"), *error))
    }
}

/// A script's top level runs before each call, so it must do nothing but give the same values each time.
fn check_preamble(path: &str, ast: &AST) -> Result<(), Problem> {
    let declares = |statement: &&Stmt| match statement {
        Stmt::Var(_, flags, _) => flags.contains(ASTFlags::CONSTANT),
        other => matches!(other, Stmt::Import(..) | Stmt::Export(..) | Stmt::Noop(_)),
    };
    if let Some(other) = ast.statements().iter().find(|statement| !declares(statement)) {
        let cause = "only `const` and `import` can stand outside a function; keep what changes in `this`, and set it in `start`";
        return Err(Problem::error(path, format!("line {}", other.position().line().unwrap_or(1)), cause));
    }
    API.engine.run_ast(ast).map_err(|error| explain(path, "const", *error))
}

fn too_deep(path: &str, function: &str) -> Problem {
    Problem::error(path, format!("fn {function}"), format!("`this` is nested more than {} deep", Data::MAX_NESTING))
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Program({:?})", self.path)
    }
}
