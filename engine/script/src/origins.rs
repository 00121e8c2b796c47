//! Follows the arguments of calls back to the texts that they can be, so that a game's words can be extracted.
//!
//! It goes through lists, maps, branches, variables, constants, `this` and the script's own functions. It takes no
//! account of the order in which code runs, so it may find a text too many.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    error::CompileError,
    modules::{Modules, Sources},
    syntax::{Access, Expr, Function, Link, Node},
    value::{Text, Value},
};

/// The methods that give one item of a collection, and those that give some of its items.
const ITEM_METHODS: [&str; 5] = ["pop", "shift", "remove", "get", "find"];
const SUBSET_METHODS: [&str; 5] = ["filter", "values", "extract", "drain", "split"];

/// Loops such as `node = node.next` would otherwise be followed for ever.
const MAX_STEPS: usize = 6;
const MAX_VISITS: usize = 100_000;

/// One step into a list or a map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathPart {
    /// To the value of a key.
    Key(Text),
    /// To any item.
    Any,
}

/// Where a text may come from.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Origin {
    /// It is written on a line of the script or of a module.
    Written { text: Text, file: Arc<str>, line: usize },
    /// It is put together there from written words and values.
    Joined { file: Arc<str>, line: usize },
    /// It lies so many steps inside `this`.
    This(Vec<PathPart>),
    /// It lies so many steps inside what a host's function gives for a text, such as the path of a file.
    Given { function: Text, argument: Text, steps: Vec<PathPart> },
}

/// A call of one of the host's functions, or an assignment to one of its properties.
#[derive(Clone, Debug, PartialEq)]
pub struct TextUse {
    /// The function's name, or the property's followed by ` =`.
    pub name: String,
    /// The origins of each argument in its brackets, or of the value that is assigned.
    pub arguments: Vec<Vec<Origin>>,
}

/// The uses, in a script and its modules, whose names are `wanted`.
pub fn text_uses(
    path: &str,
    text: &str,
    sources: &dyn Sources,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<TextUse>, CompileError> {
    let modules = Modules::load(path, text, sources)?;
    let mut scopes = Vec::new();
    for module in &modules.files {
        let constants = module.constants.iter().map(|constant| (&*constant.definition, true));
        let all = constants.chain(module.functions.iter().map(|function| (&**function, false)));
        scopes.extend(all.map(|(function, is_constant)| Scope { file: &module.path, function, is_constant }));
    }
    let mut uses = Vec::new();
    for (scope, expr) in everywhere(&scopes) {
        let is_hosts =
            |(name, arguments): &(&Text, &[Expr])| functions(&scopes, name, arguments.len()).next().is_none();
        let mut found: Vec<_> = calls(expr).filter(is_hosts).map(|(name, all)| (name.to_string(), all)).collect();
        if let Node::Assign { target, value, .. } = &expr.node
            && let (root, [before @ .., Link { access: Access::Field(name), .. }]) = target.as_chain()
            && !(before.is_empty() && matches!(root.node, Node::This))
        {
            found.push((format!("{name} ="), std::slice::from_ref(value)));
        }
        for (name, arguments) in found.into_iter().filter(|(name, _)| wanted(name)) {
            let arguments = arguments.iter().map(|argument| Search::origins(&scopes, scope, argument)).collect();
            uses.push(TextUse { name, arguments });
        }
    }
    Ok(uses)
}

/// The texts that lie so many steps inside a value. A list stands for all its items.
pub fn texts_in(value: &Value, steps: &[PathPart]) -> Vec<Text> {
    match (value, steps) {
        (Value::Text(text), []) => vec![text.clone()],
        (Value::List(items), _) => items.iter().flat_map(|item| texts_in(item, into_list(steps))).collect(),
        (Value::Map(map), [step, rest @ ..]) => {
            map.iter().filter(|(key, _)| step.leads_to(key)).flat_map(|(_, item)| texts_in(item, rest)).collect()
        }
        _ => Vec::new(),
    }
}

impl PathPart {
    fn leads_to(&self, key: &Text) -> bool {
        matches!(self, Self::Any) || matches!(self, Self::Key(own) if own == key)
    }
}

/// The steps that are left inside an item of a list.
fn into_list(steps: &[PathPart]) -> &[PathPart] {
    steps.strip_prefix(&[PathPart::Any]).unwrap_or(steps)
}

fn preceded(step: PathPart, steps: &[PathPart]) -> Vec<PathPart> {
    [&[step], steps].concat()
}

/// A function or a constant. Closures belong to the one that they are written in.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: &'a Arc<str>,
    function: &'a Function,
    is_constant: bool,
}

fn everywhere<'a>(scopes: &'a [Scope<'a>]) -> impl Iterator<Item = (Scope<'a>, &'a Expr)> {
    scopes.iter().flat_map(|scope| scope.function.body.descendants().map(move |expr| (*scope, expr)))
}

fn functions<'a>(scopes: &'a [Scope<'a>], name: &str, count: usize) -> impl Iterator<Item = Scope<'a>> {
    scopes
        .iter()
        .copied()
        .filter(move |it| !it.is_constant && it.function.name.as_str() == name && it.function.parameters.len() == count)
}

/// The calls that an expression makes itself, each with the arguments in its brackets.
fn calls(expr: &Expr) -> impl Iterator<Item = (&Text, &[Expr])> {
    let plain = if let Node::Call(name, arguments) = &expr.node { Some((&name.name, &arguments[..])) } else { None };
    plain.into_iter().chain(expr.as_chain().1.iter().filter_map(|link| match &link.access {
        Access::Method(name, arguments) => Some((name, &arguments[..])),
        _ => None,
    }))
}

fn has_written_words(expr: &Expr) -> bool {
    match &expr.node {
        Node::Literal(Value::Text(text)) => text.chars().filter(|letter| letter.is_alphabetic()).count() > 1,
        Node::Template(_) | Node::Binary(..) => expr.children().into_iter().any(has_written_words),
        _ => false,
    }
}

/// Whether it is a list, or a sum with one in it, such as `options + ["Leave"]`.
fn joins_lists(expr: &Expr) -> bool {
    match &expr.node {
        Node::List(_) | Node::Literal(Value::List(_)) => true,
        Node::Binary(_, pair) => pair.iter().any(joins_lists),
        _ => false,
    }
}

/// A part of a value that is still to be followed: so many steps inside `root` and its `links`.
struct Lead<'a> {
    scope: Scope<'a>,
    root: &'a Expr,
    links: &'a [Link],
    steps: Vec<PathPart>,
}

struct Search<'a> {
    scopes: &'a [Scope<'a>],
    leads: Vec<Lead<'a>>,
    seen: BTreeSet<(*const Expr, usize, Vec<PathPart>)>,
    found: Vec<Origin>,
}

impl<'a> Search<'a> {
    fn origins(scopes: &'a [Scope<'a>], scope: Scope<'a>, expr: &'a Expr) -> Vec<Origin> {
        let mut search = Self { scopes, leads: Vec::new(), seen: BTreeSet::new(), found: Vec::new() };
        search.add(scope, expr, &[]);
        while let Some(lead) = search.leads.pop() {
            let first_new = search.leads.len();
            search.follow(lead);
            // So that texts are found in the order in which they are written.
            search.leads[first_new..].reverse();
        }
        search.found
    }

    fn add(&mut self, scope: Scope<'a>, expr: &'a Expr, steps: &[PathPart]) {
        let (root, links) = expr.as_chain();
        self.add_chain(scope, root, links, steps.into());
    }

    fn add_chain(&mut self, scope: Scope<'a>, root: &'a Expr, links: &'a [Link], steps: Vec<PathPart>) {
        let has_room = steps.len() <= MAX_STEPS && self.seen.len() < MAX_VISITS;
        if has_room && self.seen.insert((std::ptr::from_ref(root), links.len(), steps.clone())) {
            self.leads.push(Lead { scope, root, links, steps });
        }
    }

    fn follow(&mut self, Lead { scope, root, links, steps }: Lead<'a>) {
        let Some((last, before)) = links.split_last() else { return self.follow_root(scope, root, &steps) };
        let steps = match &last.access {
            Access::Field(key) | Access::Index(Expr { node: Node::Literal(Value::Text(key)), .. }) => {
                preceded(PathPart::Key(key.clone()), &steps)
            }
            Access::Index(_) => preceded(PathPart::Any, &steps),
            Access::Method(name, _) if ITEM_METHODS.contains(&name.as_str()) => preceded(PathPart::Any, &steps),
            Access::Method(name, _) if SUBSET_METHODS.contains(&name.as_str()) => steps,
            Access::Method(name, arguments) => {
                match &arguments[..] {
                    [Expr { node: Node::Closure(closure), .. }] if name.as_str() == "map" => {
                        self.add(scope, &closure.body, into_list(&steps));
                    }
                    _ => _ = self.follow_results(name, arguments.len(), &steps),
                }
                return;
            }
        };
        self.add_chain(scope, root, before, steps);
    }

    fn follow_root(&mut self, scope: Scope<'a>, expr: &'a Expr, steps: &[PathPart]) {
        let (file, line) = (scope.file.clone(), expr.line as usize);
        let (parts, steps): (Vec<&Expr>, &[PathPart]) = match &expr.node {
            Node::Literal(value) => {
                let written = |text| Origin::Written { text, file: file.clone(), line };
                return self.found.extend(texts_in(value, steps).into_iter().map(written));
            }
            // A text in backticks may have no gaps.
            Node::Template(parts) if parts.len() == 1 => (vec![&parts[0]], steps),
            Node::Template(_) | Node::Binary(..) if has_written_words(expr) => {
                return self.found.push(Origin::Joined { file, line });
            }
            Node::Binary(_, pair) if joins_lists(expr) => (pair.iter().collect(), steps),
            Node::List(items) => (items.iter().collect(), into_list(steps)),
            Node::Map(entries) if let [step, rest @ ..] = steps => {
                (entries.iter().filter(|(key, _)| step.leads_to(key)).map(|(_, value)| value).collect(), rest)
            }
            Node::Block(statements) => (statements.last().into_iter().collect(), steps),
            Node::If(parts) => (parts[1..].iter().collect(), steps),
            Node::Switch(_, arms) => (arms.iter().map(|arm| &arm.body).collect(), steps),
            Node::Coalesce(all) => (all.iter().collect(), steps),
            Node::Chain(..) => (vec![expr], steps),
            Node::Variable(name) => return self.follow_variable(scope, &name.name, steps),
            Node::This => return self.follow_this(steps),
            Node::Call(name, arguments) => return self.follow_call(&name.name, arguments, steps),
            _ => return,
        };
        for part in parts {
            self.add(scope, part, steps);
        }
    }

    fn constants(&self, name: &Text) -> Vec<Scope<'a>> {
        self.scopes.iter().copied().filter(|it| it.is_constant && it.function.name == *name).collect()
    }

    fn follow_call(&mut self, function: &Text, arguments: &[Expr], steps: &[PathPart]) {
        if self.follow_results(function, arguments.len(), steps) {
            return;
        }
        let [argument] = arguments else { return };
        let constant = argument.variable().and_then(|name| self.constants(name).pop());
        if let Some(Value::Text(argument)) = constant.map_or(argument, |it| &it.function.body).literal() {
            self.found.push(Origin::Given { function: function.clone(), argument, steps: steps.into() });
        }
    }

    /// Follows what the script's own functions of that name give. Tells whether there are any.
    fn follow_results(&mut self, name: &Text, count: usize, steps: &[PathPart]) -> bool {
        let own: Vec<_> = functions(self.scopes, name, count).collect();
        for scope in &own {
            for expr in scope.function.body.descendants() {
                if let Node::Return(value) = &expr.node {
                    self.add(*scope, value, steps);
                }
            }
            self.add(*scope, &scope.function.body, steps);
        }
        !own.is_empty()
    }

    fn follow_this(&mut self, steps: &[PathPart]) {
        self.found.push(Origin::This(steps.into()));
        self.follow_results(&"fields".into(), 0, steps);
        for (scope, expr) in everywhere(self.scopes) {
            self.follow_store(scope, expr, &|root| matches!(root.node, Node::This), steps);
        }
    }

    fn follow_variable(&mut self, scope: Scope<'a>, name: &Text, steps: &[PathPart]) {
        for expr in scope.function.body.descendants() {
            match &expr.node {
                Node::Let { name: own, value, .. } if own == name => self.add(scope, value, steps),
                Node::For { item, over, .. } if item == name => self.add(scope, over, &preceded(PathPart::Any, steps)),
                _ => self.follow_store(scope, expr, &|root| root.variable() == Some(name), steps),
            }
            // In `list.map(|item| ...)`, the closure's parameter is an item of the list.
            let (root, links) = expr.as_chain();
            for (index, link) in links.iter().enumerate() {
                if let [Expr { node: Node::Closure(closure), .. }] = link.access.arguments()
                    && closure.parameters.first() == Some(name)
                {
                    self.add_chain(scope, root, &links[..index], preceded(PathPart::Any, steps));
                }
            }
        }
        let Function { name: function, parameters, .. } = scope.function;
        if let Some(position) = parameters.iter().position(|parameter| parameter == name) {
            for (caller, expr) in everywhere(self.scopes) {
                for (_, arguments) in calls(expr).filter(|(it, all)| *it == function && all.len() == parameters.len()) {
                    self.add(caller, &arguments[position], steps);
                }
            }
        }
        for constant in self.constants(name) {
            self.add(constant, &constant.function.body, steps);
        }
    }

    /// Follows the value that an expression assigns or pushes, if it goes to the wanted part of a variable.
    fn follow_store(
        &mut self,
        scope: Scope<'a>,
        expr: &'a Expr,
        is_wanted: &dyn Fn(&Expr) -> bool,
        steps: &[PathPart],
    ) {
        let (place, value) = match &expr.node {
            Node::Assign { target, value, .. } => (target.as_chain(), Some(&**value)),
            _ => (expr.as_chain(), None),
        };
        let ((root, links), mut steps, mut value) = (place, steps, value);
        if !is_wanted(root) {
            return;
        }
        for link in links {
            steps = match (&link.access, steps) {
                (Access::Field(key), [step, rest @ ..]) if step.leads_to(key) => rest,
                (Access::Index(_), _) => steps.get(1..).unwrap_or_default(),
                (Access::Method(name, arguments), _) if ["push", "insert"].contains(&name.as_str()) => {
                    value = arguments.last();
                    into_list(steps)
                }
                _ => return,
            };
        }
        if let Some(value) = value {
            self.add(scope, value, steps);
        }
    }
}
