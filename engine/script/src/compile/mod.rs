//! Compiles a script's tree into instructions, with every name resolved.
//!
//! A name that means nothing is no compile error, since the line may never run. It becomes an instruction that fails,
//! and a warning.

mod calls;
mod control;
mod emitter;
mod places;
mod statements;
mod values;

use std::{collections::VecDeque, rc::Rc};

use emitter::{Emitter, Target};

use crate::{
    check,
    code::{Code, Op},
    error::{CompileError, CompileErrorKind},
    library::Library,
    link::link,
    modules::{Modules, Scope, Sources},
    program::Program,
    report::Warning,
    syntax::Function,
    value::Text,
};

/// Compiles and checks the script at `path`, with the modules that it imports, and works out their constants.
pub fn compile(path: &str, text: &str, sources: &dyn Sources, library: &Library) -> Result<Program, CompileError> {
    let modules = Modules::load(path, text, sources)?;
    check_callbacks(&modules, library)?;
    let mut compiler = Compiler::new(&modules, library);
    compiler.code.global_functions = compiler.function_count - modules.globals.len() as u32..compiler.function_count;
    while let Some(job) = compiler.jobs.pop_front() {
        compiler.compile(&job)?;
    }
    let Compiler { mut code, warnings, .. } = compiler;
    for op in &mut code.ops {
        if let Op::Call { target, .. } = op {
            *target = code.source.functions[*target as usize].entry;
        }
    }
    link(code, check::check(&modules, library, warnings))
}

/// A function with a callback's name and other parameters would never be called.
fn check_callbacks(modules: &Modules, library: &Library) -> Result<(), CompileError> {
    for callback in library.callbacks() {
        if let Some((_, function)) = modules.functions_named(0, &callback.name).next()
            && modules.function(0, &callback.name, callback.parameters.len()).is_none()
        {
            let kind = CompileErrorKind::CallbackParameters(callback.written.clone());
            return Err(CompileError { file: modules.files[0].path.clone(), line: function.body.line as usize, kind });
        }
    }
    Ok(())
}

/// A function that has its index and is yet to be compiled.
struct Job {
    function: Rc<Function>,
    /// `None` for one of the library's, which sees only the library.
    scope: Option<Scope>,
    is_named: bool,
    /// The variables that a closure copies, each with whether it is a constant. They follow its parameters.
    captures: Vec<(Text, bool)>,
}

/// What all the functions of a program are compiled into.
struct Compiler<'a> {
    modules: &'a Modules,
    library: &'a Library,
    code: Code,
    jobs: VecDeque<Job>,
    function_count: u32,
    /// The library's scripts that have been asked for, each by its source and its form, with its index.
    scripted: Vec<(&'static str, String, u32)>,
    warnings: Vec<Warning>,
}

impl<'a> Compiler<'a> {
    /// The named functions come first, as [`Modules::functions_named`] numbers them, and then those of the constants.
    fn new(modules: &'a Modules, library: &'a Library) -> Self {
        let mut code = Code { library: library.clone(), hash: modules.hash, ..Code::default() };
        code.source.files = modules.files.iter().map(|module| module.path.clone()).collect();
        code.forms = modules.files.iter().map(|module| module.forms()).collect();
        let mut compiler = Self {
            modules,
            library,
            code,
            jobs: VecDeque::new(),
            function_count: 0,
            scripted: Vec::new(),
            warnings: Vec::new(),
        };
        for (file, module) in (0..).zip(&modules.files) {
            for function in &module.functions {
                let scope = Some(Scope { file, constants: module.constants.len() });
                compiler.enqueue(Job { function: function.clone(), scope, is_named: true, captures: Vec::new() });
            }
        }
        for &(file, index) in &modules.globals {
            let function = modules.files[file as usize].constants[index].definition.clone();
            let scope = Some(Scope { file, constants: index });
            compiler.enqueue(Job { function, scope, is_named: false, captures: Vec::new() });
        }
        compiler
    }

    /// Gives the function's index.
    fn enqueue(&mut self, job: Job) -> u32 {
        self.jobs.push_back(job);
        self.function_count += 1;
        self.function_count - 1
    }

    fn compile(&mut self, job: &Job) -> Result<(), CompileError> {
        let file = self.modules.files[job.scope.map_or(0, |scope| scope.file) as usize].path.clone();
        let mut emitter = Emitter::new(self, job);
        emitter.body(&job.function.body, Target::Return);
        emitter.finish(job).map_err(|line| CompileError {
            file,
            line: line as usize,
            kind: CompileErrorKind::TooManyVariables,
        })
    }
}
