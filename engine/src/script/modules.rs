//! `import`. Modules are bound when a script is compiled, and away from any world, so they hold no state.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use rhai::{AST, Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::{API, Answer};
use crate::{
    content::asset_kind,
    project::{Files, Problem, find_named, json},
    schema::{Link, suggest},
};

const DEEPEST_IMPORT: usize = 8;

/// What the compilation that is under way on this thread can import.
#[derive(Default)]
struct Shelf {
    scripts: BTreeMap<String, Arc<[u8]>>,
    built: BTreeMap<String, Arc<Module>>,
    /// The modules being built, each imported by the one before.
    open: Vec<String>,
}

thread_local! {
    static SHELF: RefCell<Shelf> = RefCell::default();
}

/// A script's text, the same whichever line ends its editor writes.
pub(super) fn source_text(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    Ok(json::text(path, bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Compiles a script with all that it imports. Also gives the text of those modules.
pub(super) fn compile(text: &str, files: &Files) -> Answer<(AST, Vec<Arc<[u8]>>)> {
    let scripts =
        files.iter().take_while(|_| text.contains("import")).filter(|(path, _)| asset_kind(path) == Some(Link::Script));
    SHELF.set(Shelf {
        scripts: scripts.map(|(path, bytes)| (path.into(), bytes.clone())).collect(),
        ..Shelf::default()
    });
    let ast = API.engine.compile_into_self_contained(&Scope::new(), text);
    let Shelf { scripts, built, .. } = SHELF.take();
    Ok((ast?, built.keys().filter_map(|path| Some(find_named(&scripts, path)?.1.clone())).collect()))
}

pub(super) struct Resolver;

fn fault(cause: String, position: Position) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(cause.into(), position).into()
}

fn inside(path: &str, position: Position) -> impl Fn(Box<EvalAltResult>) -> Box<EvalAltResult> {
    move |error| EvalAltResult::ErrorInModule(path.into(), error, position).into()
}

fn parse(engine: &Engine, path: &str, position: Position) -> Answer<AST> {
    let bytes = SHELF.with_borrow(|shelf| {
        let hint = || suggest(path, shelf.scripts.keys().map(String::as_str));
        let missing = || {
            format!("cannot import {path:?}: expected the path of one of the project's scripts, written out{}", hint())
        };
        find_named(&shelf.scripts, path).map(|(_, bytes)| bytes.clone()).ok_or_else(|| fault(missing(), position))
    })?;
    let text = source_text(path, &bytes).map_err(|problem| fault(problem.to_string(), position))?;
    let mut ast = engine.compile(&text).map_err(Into::into).map_err(inside(path, position))?;
    ast.set_source(path);
    Ok(ast)
}

impl ModuleResolver for Resolver {
    fn resolve(&self, engine: &Engine, _: Option<&str>, path: &str, position: Position) -> Answer<Arc<Module>> {
        if let Some(module) = SHELF.with_borrow(|shelf| shelf.built.get(path).cloned()) {
            return Ok(module);
        } else if SHELF.with_borrow(|shelf| shelf.open.len() >= DEEPEST_IMPORT) {
            return Err(fault(format!("imports go in a circle, or more than {DEEPEST_IMPORT} deep"), position));
        }
        let ast = parse(engine, path, position)?;
        SHELF.with_borrow_mut(|shelf| shelf.open.push(path.into()));
        let module = Module::eval_ast_as_new(Scope::new(), &ast, engine);
        SHELF.with_borrow_mut(|shelf| shelf.open.pop());
        let module = Arc::new(module.map_err(inside(path, position))?);
        SHELF.with_borrow_mut(|shelf| shelf.built.insert(path.into(), module.clone()));
        Ok(module)
    }

    fn resolve_ast(&self, engine: &Engine, _: Option<&str>, path: &str, position: Position) -> Option<Answer<AST>> {
        Some(parse(engine, path, position))
    }
}
