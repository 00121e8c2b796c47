//! Finds functions that are nearly callbacks, such as `on_colision`.

use super::expressions;
use crate::{
    library::{Form, Library},
    modules::Modules,
    report::{Warning, WarningKind},
    syntax::{Access, Function, Node},
    value::Text,
};

pub(super) fn nearly_callbacks(modules: &Modules, library: &Library) -> Vec<Warning> {
    let is_defined = |callback: &&Form| modules.functions_named(0, &callback.name).next().is_some();
    let unused = || library.callbacks().iter().filter(|callback| !is_defined(callback));
    let mut warnings = Vec::new();
    for function in &modules.files[0].functions {
        if library.callbacks().iter().all(|callback| callback.name != function.name)
            && let Some((_, callback)) =
                unused().filter_map(|it| Some((distance(function, it)?, it))).min_by_key(|it| it.0)
            && !is_mentioned(modules, &function.name)
        {
            let kind = WarningKind::NearlyCallback { name: function.name.clone(), callback: callback.written.clone() };
            warnings.push(Warning { line: function.body.line as usize, kind });
        }
    }
    warnings
}

/// How many slips of the finger lie between a function and a callback, if they are few. Another script may call a
/// function, so its parameters must fit too.
fn distance(function: &Function, callback: &Form) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let (written, meant) = (plain(&function.name), plain(&callback.name));
    let edits =
        if written.strip_prefix("on") == Some(&meant) { 1 } else { strsim::damerau_levenshtein(&written, &meant) };
    let allowed = if meant.len() < 9 { 1 } else { 2 };
    let fits = function.parameters.len() == callback.parameters.len() || meant.len() >= 9;
    (edits <= allowed && fits).then_some(edits)
}

fn is_mentioned(modules: &Modules, function: &Text) -> bool {
    modules.keys.contains(function)
        || expressions(modules).any(|expression| match &expression.node {
            Node::Call(name, _) | Node::Variable(name) => name.name == *function,
            Node::Chain(_, links) => {
                links.iter().any(|link| matches!(&link.access, Access::Method(name, _) if name == function))
            }
            _ => false,
        })
}
