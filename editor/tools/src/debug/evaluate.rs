//! Works out an expression as if it stood on a line of a script. Whatever it changes, it changes in a clone.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use ledge_engine::{Content, Document, Handle, Value, World, game::scripting::Script, script::source_text};
use ledge_script::{CompileErrorKind, ErrorKind, Meter, Outcome, Program, Runner, Sources, Text};

/// The function that an expression becomes.
const FUNCTION: &str = "debugger_expression";
/// The most compiled expressions that are kept. Typing makes a new one for each letter.
const MAX_KEPT: usize = 256;

/// Why an expression has no value.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EvaluationError {
    /// It is not an expression.
    #[error(transparent)]
    Compile(CompileErrorKind),
    /// It failed.
    #[error(transparent)]
    Run(ledge_script::Error),
}

/// What the names in an expression mean.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    /// The script whose functions and constants it can use.
    pub file: &'a str,
    pub script: Option<Handle<Script>>,
    pub locals: &'a [(Text, Value)],
    pub this: Value,
}

/// Compiles expressions for one version of the project.
pub(crate) struct Evaluator {
    content: Arc<Content>,
    /// Of the scripts that compile.
    texts: BTreeMap<String, String>,
    /// By the path of the script, and the function that was added to it.
    compiled: Mutex<BTreeMap<(String, String), Result<Program, EvaluationError>>>,
}

impl Sources for Evaluator {
    fn read(&self, path: &str) -> Option<Result<String, String>> {
        let found = self.texts.iter().find(|(known, _)| ledge_engine::files::is_same_name(known, path));
        found.map(|(_, text)| Ok(text.clone()))
    }

    fn paths(&self) -> Vec<&str> {
        self.texts.keys().map(String::as_str).collect()
    }
}

impl Evaluator {
    pub fn new(document: &Document) -> Self {
        let content = document.content().clone();
        let text = |path: &str| Some((path.to_owned(), source_text(path, document.asset(path)?).ok()?));
        let texts = content.assets.programs().filter_map(|program| text(program.code().path())).collect();
        Self { content, texts, compiled: Mutex::default() }
    }

    pub fn is_for(&self, document: &Document) -> bool {
        Arc::ptr_eq(&self.content, document.content())
    }

    /// `clone_world` is called only if the expression reaches the game.
    pub fn evaluate(
        &self,
        expression: &str,
        scope: &Scope,
        clone_world: impl FnOnce() -> World,
    ) -> Result<Value, EvaluationError> {
        let program = self.compile(expression, scope)?;
        let arguments: Vec<_> = scope.locals.iter().map(|(_, value)| value.clone()).collect();
        let Some(function) = program.function(FUNCTION, arguments.len()) else {
            return Err(EvaluationError::Compile(CompileErrorKind::Syntax("a comment or a text is not closed".into())));
        };
        let run = |host: Option<&mut dyn ledge_script::Host>| {
            let runner = Runner { host, meter: &mut Meter::default(), this: &mut scope.this.clone() };
            runner.call(&program, function, &arguments).and_then(Outcome::finished).map_err(|failure| failure.error)
        };
        // Without a world an object has no name to put in a text, and that is no error.
        let may_name_objects = expression.contains(['`', '"']) || expression.contains("to_string");
        let plain = if may_name_objects { Err(ErrorKind::NoHost.into()) } else { run(None) };
        let result = plain.or_else(|_| {
            let mut world = clone_world();
            // Functions such as `wait` need some script to be the one that calls them.
            let script = scope.script.or_else(|| world.attached::<Script>().next());
            Script::impersonate(&mut world, script);
            run(script.map(|_| &mut world as &mut dyn ledge_script::Host))
        });
        result.map_err(EvaluationError::Run)
    }

    fn compile(&self, expression: &str, scope: &Scope) -> Result<Program, EvaluationError> {
        let parameters: Vec<_> = scope.locals.iter().map(|(name, _)| name.as_str()).collect();
        let function = format!("\nfn {FUNCTION}({}) {{\n{expression}\n}}", parameters.join(", "));
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if compiled.len() > MAX_KEPT {
            compiled.clear();
        }
        let compile = |(path, function): &(String, String)| {
            let text = self.texts.get(path).cloned().unwrap_or_default() + function.as_str();
            let program = ledge_script::compile(path, &text, self, self.content.registry.script_library());
            program.map_err(|error| EvaluationError::Compile(error.kind))
        };
        compiled.entry((scope.file.into(), function)).or_insert_with_key(compile).clone()
    }
}
