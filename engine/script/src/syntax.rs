//! A script as a tree. The compiler and the checker read this, and only the parser knows Rhai's own tree.

use std::rc::Rc;

use crate::{
    operations::{
        arithmetic::{Operator, UnaryOperator},
        comparison::Comparison,
    },
    value::{Text, Value},
};

/// One file.
pub(crate) struct Script {
    /// In the order of their lines.
    pub functions: Vec<Rc<Function>>,
    /// What stands outside them.
    pub statements: Vec<Expr>,
}

/// A function or a closure.
pub(crate) struct Function {
    pub name: Text,
    pub parameters: Vec<Text>,
    /// For `fn TYPE.name()`, the type that `this` must have.
    pub this_type: Option<Text>,
    pub body: Expr,
}

/// An expression or a statement. Every statement has a value too.
pub(crate) struct Expr {
    pub line: u32,
    pub node: Node,
}

pub(crate) enum Node {
    Literal(Value),
    /// A text with `${}` in it.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<(Text, Expr)>),
    Closure(Rc<Function>),
    This,
    Variable(Name),
    Call(Name, Vec<Expr>),
    /// A value, and the fields, indices and method calls that follow it.
    Chain(Box<Expr>, Vec<Link>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// `a ?? b`.
    Coalesce(Vec<Expr>),
    Block(Vec<Expr>),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>),
    Switch(Box<Expr>, Vec<Arm>),
    While {
        condition: Box<Expr>,
        body: Box<Expr>,
        tests_first: bool,
    },
    For {
        item: Text,
        counter: Option<Text>,
        over: Box<Expr>,
        body: Box<Expr>,
    },
    Try {
        body: Box<Expr>,
        error: Option<Text>,
        handler: Box<Expr>,
    },
    Let {
        name: Text,
        value: Box<Expr>,
        is_constant: bool,
        is_exported: bool,
    },
    Assign {
        target: Box<Expr>,
        operator: Option<Operator>,
        value: Box<Expr>,
    },
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    /// Without a value, it throws again what was caught.
    Throw(Option<Box<Expr>>),
    Import {
        path: Text,
        alias: Text,
    },
    Export {
        name: Text,
        alias: Text,
    },
}

/// A name, after those of the modules that lead to it.
pub(crate) struct Name {
    pub modules: Vec<Text>,
    pub name: Text,
}

pub(crate) struct Link {
    pub line: u32,
    /// For `?.` and `?[`, which end the chain at `()`.
    pub is_optional: bool,
    pub access: Access,
}

pub(crate) enum Access {
    Field(Text),
    Index(Expr),
    Method(Text, Vec<Expr>),
}

/// A case of a `switch`. The default has no values.
pub(crate) struct Arm {
    pub values: Vec<Value>,
    pub guard: Expr,
    pub body: Expr,
}

impl Name {
    /// The name, unless it is a module's.
    pub fn plain(&self) -> Option<&Text> {
        self.modules.is_empty().then_some(&self.name)
    }
}

impl Access {
    pub fn arguments(&self) -> &[Expr] {
        match self {
            Self::Field(_) => &[],
            Self::Index(index) => std::slice::from_ref(index),
            Self::Method(_, arguments) => arguments,
        }
    }
}

impl Expr {
    /// The variable that it is, if it is a plain one.
    pub fn variable(&self) -> Option<&Text> {
        if let Node::Variable(name) = &self.node { name.plain() } else { None }
    }

    /// What it begins with, and the links after that.
    pub fn as_chain(&self) -> (&Self, &[Link]) {
        if let Node::Chain(root, links) = &self.node { (root, links) } else { (self, &[]) }
    }

    /// The expressions right inside it, in the order in which they are written.
    pub fn children(&self) -> Vec<&Self> {
        match &self.node {
            Node::Template(all) | Node::List(all) | Node::Call(_, all) | Node::Block(all) => all.iter().collect(),
            Node::And(all) | Node::Or(all) | Node::Coalesce(all) => all.iter().collect(),
            Node::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Node::Closure(function) => vec![&function.body],
            Node::Chain(root, links) => {
                [&**root].into_iter().chain(links.iter().flat_map(|link| link.access.arguments())).collect()
            }
            Node::Binary(_, pair) | Node::Compare(_, pair) => pair.iter().collect(),
            Node::If(parts) => parts.iter().collect(),
            Node::Switch(value, arms) => {
                [&**value].into_iter().chain(arms.iter().flat_map(|arm| [&arm.guard, &arm.body])).collect()
            }
            Node::While { condition: first, body: second, .. }
            | Node::For { over: first, body: second, .. }
            | Node::Try { body: first, handler: second, .. }
            | Node::Assign { target: first, value: second, .. } => vec![first, second],
            Node::Unary(_, only) | Node::Let { value: only, .. } | Node::Break(only) | Node::Return(only) => vec![only],
            Node::Throw(value) => value.as_deref().into_iter().collect(),
            Node::Literal(_) | Node::This | Node::Variable(_) | Node::Continue => Vec::new(),
            Node::Import { .. } | Node::Export { .. } => Vec::new(),
        }
    }

    /// Itself and all the expressions inside it, in the order in which they are written.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// Whether it could change a variable. It errs towards yes.
    pub fn may_change(&self, variable: &Text) -> bool {
        self.descendants().any(|inner| {
            let changed = match &inner.node {
                Node::Assign { target, .. } => Some(target.as_chain().0),
                Node::Call(_, arguments) => arguments.first(),
                Node::Chain(root, links) if links.iter().any(|link| matches!(link.access, Access::Method(..))) => {
                    Some(&**root)
                }
                _ => None,
            };
            changed.and_then(Self::variable) == Some(variable)
        })
    }

    /// Whether a text is written in it.
    pub fn may_be_text(&self) -> bool {
        self.descendants().any(|inner| matches!(inner.node, Node::Template(_) | Node::Literal(Value::Text(_))))
    }

    /// Its value, if it is written out whole.
    pub fn literal(&self) -> Option<Value> {
        match &self.node {
            Node::Literal(value) => Some(value.clone()),
            Node::List(items) => items.iter().map(Self::literal).collect::<Option<_>>().map(Value::List),
            Node::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| Some((key.clone(), value.literal()?)));
                entries.collect::<Option<_>>().map(Value::Map)
            }
            Node::Binary(operator, pair) => operator.on_plain(&pair[0].literal()?, &pair[1].literal()?),
            _ => None,
        }
    }
}
