//! Finds slips without running a script, and notes what it calls.
//!
//! It must be silent on a correct script, so it speaks only where the text leaves no doubt.

mod callbacks;
mod chains;
mod copies;
mod this_keys;
mod walk;

use walk::Walker;

use crate::{
    library::Library,
    modules::{Modules, Scope},
    report::{Report, Warning},
    syntax::{Expr, Function, Node},
    value::Text,
};

/// `warnings` are the compiler's, for the names that mean nothing.
pub(crate) fn check(modules: &Modules, library: &Library, warnings: Vec<Warning>) -> Report {
    let mut report = Report { warnings, ..Report::default() };
    let this_keys = this_keys::ThisKeys::of(modules, library);
    for (file, module) in (0..).zip(&modules.files) {
        let scope = Scope { file, constants: module.constants.len() };
        for function in definitions(modules, file) {
            let (calls, warnings) = Walker::walk(modules, library, scope, &this_keys, function);
            report.calls.extend(calls);
            report.warnings.extend(warnings.into_iter().filter(|_| file == 0));
        }
    }
    report.warnings.extend(callbacks::nearly_callbacks(modules, library));
    report.warnings.sort_by_key(|warning| warning.line);
    report.warnings.dedup();
    let plain = modules.files[0].functions.iter().filter(|function| function.parameters.is_empty());
    report.keys = plain.map(|function| (function.name.clone(), written_keys(function))).collect();
    report
}

/// A file's constants and functions.
fn definitions(modules: &Modules, file: u32) -> impl Iterator<Item = &Function> {
    let module = &modules.files[file as usize];
    module.constants.iter().map(|constant| &*constant.definition).chain(module.functions.iter().map(|it| &**it))
}

/// Every expression in every file.
fn expressions(modules: &Modules) -> impl Iterator<Item = &Expr> {
    let functions = (0..modules.files.len() as u32).flat_map(|file| definitions(modules, file));
    functions.flat_map(|function| function.body.descendants())
}

/// The keys of the maps in a function, in the order of the text.
fn written_keys(function: &Function) -> Vec<Text> {
    let maps = function
        .body
        .descendants()
        .filter_map(|it| if let Node::Map(entries) = &it.node { Some(entries) } else { None });
    maps.flatten().map(|(key, _)| key.clone()).collect()
}
