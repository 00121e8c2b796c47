//! Goes through one function, and works out which kinds each value can have.

use super::{
    copies::{Origin, Variable},
    this_keys::ThisKeys,
};
use crate::{
    library::{Library, Native, Role},
    modules::{Constant, ConstantValue, Modules, Scope},
    report::{Argument, NativeCall, Warning, WarningKind},
    syntax::{Access, Expr, Function, Link, Name, Node},
    value::{Kinds, Text, Value},
};

pub(super) struct Walker<'a> {
    pub modules: &'a Modules,
    pub library: &'a Library,
    pub scope: Scope,
    function: &'a Function,
    /// Whether `this` is the script's own here, and all its keys are written out.
    pub knows_this: bool,
    variables: Vec<Variable>,
    loop_depth: usize,
    /// Counts up through the text.
    pub now: usize,
    calls: Vec<NativeCall>,
    warnings: Vec<Warning>,
}

/// What is done with the value that a chain leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Read,
    Discarded,
    Assigned,
    Updated,
}

impl<'a> Walker<'a> {
    pub fn walk(
        modules: &'a Modules,
        library: &'a Library,
        scope: Scope,
        this_keys: &ThisKeys,
        function: &'a Function,
    ) -> (Vec<NativeCall>, Vec<Warning>) {
        let mut walker = Self {
            modules,
            library,
            scope,
            function,
            knows_this: this_keys.is_known_in(function),
            variables: Vec::new(),
            loop_depth: 0,
            now: 0,
            calls: Vec::new(),
            warnings: Vec::new(),
        };
        let callback = library.callbacks().iter().find(|callback| callback.name == function.name);
        for (index, name) in function.parameters.iter().enumerate() {
            let declared = callback.and_then(|callback| callback.parameters.get(index)).unwrap_or(name);
            let is_object = *declared == "me" || callback.is_some() && *declared == "other";
            walker.declare(name, if is_object { Kinds::OBJECT } else { Kinds::ANY }, Origin::Parameter);
        }
        walker.expression(&function.body);
        walker.end_scope(0);
        (walker.calls, walker.warnings)
    }

    pub fn warn(&mut self, line: u32, kind: WarningKind) {
        self.warnings.push(Warning { line: line as usize, kind });
    }

    fn declare(&mut self, name: &Text, kinds: Kinds, origin: Origin) {
        let is_reassigned = self
            .function
            .body
            .descendants()
            .any(|inner| matches!(&inner.node, Node::Assign { target, .. } if target.variable() == Some(name)));
        let kinds = if is_reassigned || kinds == Kinds::UNIT { Kinds::ANY } else { kinds };
        self.variables.push(Variable::new(name, kinds, origin, self.loop_depth));
    }

    pub fn variable(&mut self, name: Option<&Text>) -> Option<&mut Variable> {
        self.variables.iter_mut().rfind(|variable| Some(&variable.name) == name)
    }

    fn end_scope(&mut self, kept: usize) {
        self.warnings.extend(self.variables.drain(kept..).filter_map(Variable::lost_change));
    }

    fn in_loop(&mut self, work: impl FnOnce(&mut Self)) {
        let (start, kept) = (self.now + 1, self.variables.len());
        self.loop_depth += 1;
        work(self);
        self.end_scope(kept);
        self.loop_depth -= 1;
        self.variables.iter_mut().for_each(|variable| variable.end_loop(self.loop_depth, start));
    }

    pub fn expression(&mut self, expression: &Expr) -> Kinds {
        self.visit(expression, Usage::Read)
    }

    fn visit(&mut self, expression: &Expr, usage: Usage) -> Kinds {
        self.now += 1;
        match &expression.node {
            Node::Literal(value) => return value.kind(),
            Node::Variable(_) | Node::Chain(..) => return self.chain(expression, usage),
            Node::Call(name, arguments) => return self.call(expression.line, name, arguments),
            Node::Closure(function) => self.closure(function, false),
            Node::Block(statements) => {
                let kept = self.variables.len();
                for (index, statement) in statements.iter().enumerate() {
                    self.visit(statement, if index + 1 == statements.len() { usage } else { Usage::Discarded });
                }
                self.end_scope(kept);
            }
            Node::If(parts) => {
                self.expression(&parts[0]);
                parts[1..].iter().for_each(|branch| _ = self.visit(branch, usage));
            }
            Node::Let { name, value, .. } => {
                let kinds = self.expression(value);
                let is_stored =
                    matches!(value.as_chain().1, [.., Link { access: Access::Field(_) | Access::Index(_), .. }]);
                self.declare(name, kinds, if is_stored { Origin::Stored } else { Origin::Fresh });
            }
            Node::Assign { target, operator, value } => {
                self.expression(value);
                self.visit(target, if operator.is_some() { Usage::Updated } else { Usage::Assigned });
            }
            Node::While { condition, body, .. } => self.in_loop(|walker| {
                walker.expression(condition);
                walker.visit(body, Usage::Discarded);
            }),
            Node::For { item, counter, over, body } => {
                self.expression(over);
                self.in_loop(|walker| {
                    walker.declare(item, Kinds::ANY, Origin::LoopItem);
                    counter.iter().for_each(|counter| walker.declare(counter, Kinds::INT, Origin::Fresh));
                    walker.visit(body, Usage::Discarded);
                });
            }
            Node::Try { body, error, handler } => {
                self.visit(body, usage);
                let kept = self.variables.len();
                error.iter().for_each(|error| self.declare(error, Kinds::ANY, Origin::Fresh));
                self.visit(handler, Usage::Discarded);
                self.end_scope(kept);
            }
            _ => expression.children().into_iter().for_each(|child| _ = self.expression(child)),
        }
        match expression.node {
            Node::Template(_) => Kinds::TEXT,
            Node::List(_) => Kinds::LIST,
            Node::Map(_) => Kinds::MAP,
            _ => Kinds::ANY,
        }
    }

    /// Unless it `keeps_this`, it may be called with any value as `this`.
    fn closure(&mut self, function: &Function, keeps_this: bool) {
        let (kept, knows_this, now) = (self.variables.len(), self.knows_this, self.now);
        self.knows_this &= keeps_this;
        for name in function.body.descendants().filter_map(Expr::variable) {
            let is_new =
                !function.parameters.contains(name) && self.variables[kept..].iter().all(|it| it.name != *name);
            if is_new && let Some(outer) = self.variable(Some(name)) {
                outer.read(now);
                let kinds = outer.kinds;
                self.declare(name, kinds, Origin::Captured);
            }
        }
        function.parameters.iter().for_each(|name| self.declare(name, Kinds::ANY, Origin::Parameter));
        self.expression(&function.body);
        self.end_scope(kept);
        self.knows_this = knows_this;
    }

    /// Visits the arguments of a call. One to the library hands `this` on to a closure, except that a function for
    /// lists gives the item to one that has no parameter for it.
    pub fn arguments(&mut self, arguments: &[Expr], is_for_host: bool) -> Vec<Kinds> {
        let visit = |argument: &Expr| match &argument.node {
            Node::Closure(function) => {
                self.closure(function, is_for_host);
                Kinds::FUNCTION
            }
            _ => self.expression(argument),
        };
        arguments.iter().map(visit).collect()
    }

    fn call(&mut self, line: u32, name: &Name, arguments: &[Expr]) -> Kinds {
        let now = self.now;
        self.variable(name.plain()).into_iter().for_each(|closure| closure.read(now));
        let is_own =
            name.plain().is_none() || self.modules.function(self.scope.file, &name.name, arguments.len()).is_some();
        let kinds = self.arguments(arguments, !is_own && arguments.len() == 1);
        if is_own {
            return Kinds::ANY;
        }
        let literals = arguments.iter().map(|argument| self.literal(argument)).collect();
        self.native_call(line, &name.name, kinds.first().copied().unwrap_or(Kinds::ANY), literals).unwrap_or(Kinds::ANY)
    }

    pub fn literal(&mut self, expression: &Expr) -> Option<Value> {
        match &expression.node {
            Node::Variable(name) if self.variable(name.plain()).is_none() => {
                match self.modules.constant(self.scope, expression.line, name) {
                    Ok(Some(Constant { value: ConstantValue::Literal(value), .. })) => Some(value.clone()),
                    _ => None,
                }
            }
            _ => expression.literal(),
        }
    }

    /// The natives that a call can mean, going by its first argument.
    pub fn natives(&self, name: &Text, role: Role, first: Kinds, count: usize) -> Vec<&'a Native> {
        let first = if first.overlaps(Kinds::NUMBER) { first | Kinds::NUMBER } else { first };
        let fits = |native: &&Native| native.takes_count(count) && (count == 0 || native.applies_to(first));
        self.library.named(name, role).map(|native| &**native).filter(fits).collect()
    }

    /// Notes a call, and gives the kinds of its result. `None` if no native can be meant.
    pub fn native_call(&mut self, line: u32, name: &Text, first: Kinds, literals: Vec<Option<Value>>) -> Option<Kinds> {
        let natives = self.natives(name, Role::Function, first, literals.len());
        let gives = natives.iter().map(|native| native.signature.gives).reduce(Kinds::or)?;
        // An argument names something only if it does for every native that may be meant.
        let names = |position: usize| {
            let mut kinds = natives.iter().map(|native| native.names.iter().find(|it| it.0 == position).map(|it| it.1));
            kinds.next().flatten().filter(|kind| kinds.all(|other| other == Some(*kind)))
        };
        let arguments = literals.into_iter().enumerate().map(|(at, literal)| Argument { literal, names: names(at) });
        self.note_call(line, name, arguments.collect());
        Some(gives)
    }

    pub fn note_call(&mut self, line: u32, name: &Text, arguments: Vec<Argument>) {
        let file = self.modules.files[self.scope.file as usize].path.clone();
        self.calls.push(NativeCall { file, line: line as usize, name: name.clone(), arguments });
    }
}
