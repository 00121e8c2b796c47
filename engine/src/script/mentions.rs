//! What a script's text names, so that a slip is found before the line that has it runs.

use std::sync::LazyLock;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};
use rustc_hash::FxHashSet;

use super::API;
use crate::schema::{Link, suggest};

/// The functions whose first argument names something of the project's.
pub(super) const LINKED: [(&str, Link); 7] = [
    ("held", Link::Action),
    ("pressed", Link::Action),
    ("create", Link::Prefab),
    ("switch_scene", Link::Scene),
    ("new_game", Link::Scene),
    ("play_sound", Link::Sound),
    ("play_music", Link::Sound),
];

/// What the interpreter treats as functions without listing them.
const KEYWORDS: [&str; 6] = ["Fn", "call", "type_of", "is_def_fn", "is_def_var", "is_shared"];

static KNOWN: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let registered = API.engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    registered.into_iter().chain(KEYWORDS.map(String::from)).collect()
});

/// Something on a line of a script.
#[derive(Clone, Debug)]
pub(crate) enum Mention {
    /// The name of something of the project's.
    Link(Link, String),
    /// A call that nothing can answer, with the reason.
    Unknown(String),
}

pub(super) fn mentions(ast: &AST) -> Vec<(usize, Mention)> {
    let (mut found, mut calls, mut members) = (Vec::new(), Vec::<(FnCallExpr, Position)>::new(), FxHashSet::default());
    ast.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(
                ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at))
                | ASTNode::Stmt(Stmt::FnCall(call, at)),
            ) => {
                calls.push((FnCallExpr::clone(call), *at));
            }
            Some(ASTNode::Expr(Expr::Dot(dot, ..))) => found.extend(variable(&dot.lhs, &dot.rhs)),
            Some(ASTNode::Expr(Expr::Property(property, _))) => _ = members.insert(property.2.to_string()),
            Some(ASTNode::Expr(Expr::Map(map, _))) => members.extend(map.1.keys().map(ToString::to_string)),
            _ => {}
        }
        true
    });
    let own = || ast.iter_functions().map(|function| function.name);
    for (call, at) in
        calls.iter().filter(|(call, _)| !call.is_qualified() && call.name.starts_with(char::is_alphabetic))
    {
        let (name, line) = (call.name.as_str(), at.line().unwrap_or(0));
        let link = LINKED.iter().find(|(function, _)| *function == name).filter(|_| own().all(|own| own != name));
        if let (Some((_, link)), Some(Expr::StringConstant(target, _))) = (link, call.args.first()) {
            found.extend((!target.is_empty()).then(|| (line, Mention::Link(*link, target.to_string()))));
        }
        // A map can hold a function under any name.
        if !KNOWN.contains(name) && own().all(|own| own != name) && !members.contains(name) && call.op_token.is_none() {
            let hint = suggest(name, super::names().map(|name| -> &str { name }).chain(own()));
            found.push((line, Mention::Unknown(format!("there is no function {name}{hint}"))));
        }
    }
    found.sort_by_key(|(line, _)| *line);
    found
}

/// The variable in `game.NAME`.
fn variable(left: &Expr, right: &Expr) -> Option<(usize, Mention)> {
    let is_game = matches!(left, Expr::Variable(variable, None, _) if variable.1 == "game" && variable.0.is_none());
    let first = if let Expr::Dot(inner, ..) | Expr::Index(inner, ..) = right { &inner.lhs } else { right };
    let Expr::Property(property, at) = first else { return None };
    is_game.then(|| (at.line().unwrap_or(0), Mention::Link(Link::Variable, property.2.to_string())))
}
