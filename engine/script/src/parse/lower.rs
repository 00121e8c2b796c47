//! From Rhai's tree to ours.

use std::{collections::BTreeMap, rc::Rc};

use rhai::{
    AST, ASTFlags, BinaryExpr, Dynamic, FnCallExpr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock,
};

use super::{Notes, SyntaxError, assigning_operator, line_of, order};
use crate::{
    operations::{
        arithmetic::{Operator, UnaryOperator},
        comparison::Comparison,
    },
    syntax::{Access, Arm, Expr, Function, Link, Name, Node, Script},
    value::{Text, Value},
};

type Lowered<T> = Result<T, SyntaxError>;

struct Lowering<'a> {
    ast: &'a AST,
    notes: &'a Notes,
    /// The target of a disguised assignment in the statement that is being lowered.
    assignment: Option<(Expr, Option<Operator>)>,
}

pub(super) fn script(ast: &AST, notes: &Notes) -> Lowered<Script> {
    let mut lowering = Lowering { ast, notes, assignment: None };
    let mut named: Vec<_> = ast.iter_fn_def().filter(|function| !function.name.contains('$')).collect();
    named.sort_by_key(|function| (order(function.body.start_position()), function.name.clone()));
    let functions = named.into_iter().map(|function| lowering.function(function, &function.name));
    let functions = functions.collect::<Lowered<_>>()?;
    let statements = ast.statements().iter().map(|statement| lowering.statement(statement)).collect::<Lowered<_>>()?;
    Ok(Script { functions, statements })
}

fn fault<T>(position: Position, cause: &str) -> Lowered<T> {
    Err(SyntaxError { line: line_of(position), cause: cause.into() })
}

fn at(position: Position, node: Node) -> Expr {
    Expr { line: line_of(position), node }
}

fn name(modules: &rhai::Namespace, name: &str) -> Name {
    Name { modules: modules.path.iter().map(|module| module.name.as_str().into()).collect(), name: name.into() }
}

/// A constant that has no function in it.
fn value(literal: &Dynamic) -> Option<Value> {
    if let Ok(items) = literal.as_array_ref() {
        return items.iter().map(value).collect::<Option<_>>().map(Value::List);
    } else if let Ok(map) = literal.as_map_ref() {
        return map.iter().map(|(key, item)| Some((key.as_str(), value(item)?))).collect::<Option<_>>().map(Value::Map);
    } else if let Some(range) = literal.read_lock::<std::ops::Range<i64>>() {
        return Some(Value::Range(range.start, range.end));
    } else if let Some(range) = literal.read_lock::<std::ops::RangeInclusive<i64>>() {
        return Some(Value::RangeInclusive(*range.start(), *range.end()));
    }
    let text = || literal.as_immutable_string_ref().map(|text| text.as_str().into());
    let number = literal.as_int().map(Value::Int).or(literal.as_float().map(Value::Float));
    let other = literal.as_bool().map(Value::Bool).or(literal.as_char().map(Value::Char));
    number.or(other).or(literal.as_unit().map(Value::from)).or_else(|_| text()).ok()
}

impl Lowering<'_> {
    fn function(&mut self, function: &ScriptFuncDef, name: &str) -> Lowered<Rc<Function>> {
        let ScriptFuncPayload::Statements(body) = &function.body else {
            return fault(function.body.start_position(), "expected the body of a function");
        };
        Ok(Rc::new(Function {
            name: name.into(),
            parameters: function.params.iter().map(|parameter| parameter.as_str().into()).collect(),
            this_type: function.this_type.as_deref().map(Text::from),
            body: self.block(body)?,
        }))
    }

    fn block(&mut self, block: &StmtBlock) -> Lowered<Expr> {
        let statements = block.iter().map(|statement| self.statement(statement)).collect::<Lowered<_>>()?;
        Ok(at(block.position(), Node::Block(statements)))
    }

    fn boxed(&mut self, expression: &rhai::Expr) -> Lowered<Box<Expr>> {
        self.expression(expression).map(Box::new)
    }

    fn or_unit(&mut self, expression: Option<&rhai::Expr>, position: Position) -> Lowered<Box<Expr>> {
        expression.map_or_else(|| Ok(Box::new(at(position, Node::Literal(Value::Unit)))), |it| self.boxed(it))
    }

    fn all(&mut self, expressions: &[rhai::Expr]) -> Lowered<Vec<Expr>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn statement(&mut self, statement: &Stmt) -> Lowered<Expr> {
        let outer = self.assignment.take();
        let lowered = self.plain_statement(statement)?;
        let Some((target, operator)) = std::mem::replace(&mut self.assignment, outer) else { return Ok(lowered) };
        match target.as_chain().1.last() {
            Some(Link { access: Access::Field(_) | Access::Index(_), .. }) => Ok(Expr {
                line: target.line,
                node: Node::Assign { target: Box::new(target), operator, value: Box::new(lowered) },
            }),
            _ => fault(statement.position(), "only a variable, a field or an item can be set; `==` compares"),
        }
    }

    fn plain_statement(&mut self, statement: &Stmt) -> Lowered<Expr> {
        let position = statement.position();
        let node = match statement {
            Stmt::Noop(_) => Node::Literal(Value::Unit),
            Stmt::Expr(expression) => return self.expression(expression),
            Stmt::FnCall(call, _) => return self.call(call, position),
            Stmt::Block(block) => return self.block(block),
            Stmt::If(flow, _) => {
                Node::If(Box::new([self.expression(&flow.expr)?, self.block(&flow.body)?, self.block(&flow.branch)?]))
            }
            Stmt::Switch(switch, _) => Node::Switch(self.boxed(&switch.0)?, self.arms(&switch.1, position)?),
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                let mut condition = self.boxed(&flow.expr)?;
                // That of a `loop` is not written anywhere.
                if flow.expr.position().is_none() {
                    condition.line = line_of(position);
                }
                if statement.options().contains(ASTFlags::NEGATED) {
                    condition =
                        Box::new(Expr { line: condition.line, node: Node::Unary(UnaryOperator::Not, condition) });
                }
                let tests_first = matches!(statement, Stmt::While(..));
                Node::While { condition, body: Box::new(self.block(&flow.body)?), tests_first }
            }
            Stmt::For(parts, _) => Node::For {
                item: parts.0.name.as_str().into(),
                counter: parts.1.as_ref().map(|counter| counter.name.as_str().into()),
                over: self.boxed(&parts.2.expr)?,
                body: Box::new(self.block(&parts.2.body)?),
            },
            Stmt::TryCatch(flow, _) => Node::Try {
                body: Box::new(self.block(&flow.body)?),
                error: if let rhai::Expr::Variable(variable, ..) = &flow.expr {
                    Some(variable.1.as_str().into())
                } else {
                    None
                },
                handler: Box::new(self.block(&flow.branch)?),
            },
            Stmt::Var(parts, flags, _) => Node::Let {
                name: parts.0.name.as_str().into(),
                value: self.boxed(&parts.1)?,
                is_constant: flags.contains(ASTFlags::CONSTANT),
                is_exported: flags.contains(ASTFlags::EXPORTED),
            },
            Stmt::Assignment(parts) => Node::Assign {
                target: self.boxed(&parts.1.lhs)?,
                operator: parts.0.get_op_assignment_info().and_then(|(_, _, _, sign, ..)| assigning_operator(sign)),
                value: self.boxed(&parts.1.rhs)?,
            },
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Node::Break(self.or_unit(value.as_deref(), position)?)
            }
            Stmt::BreakLoop(..) => Node::Continue,
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Node::Throw(value.as_deref().map(|value| self.boxed(value)).transpose()?)
            }
            Stmt::Return(value, ..) => Node::Return(self.or_unit(value.as_deref(), position)?),
            Stmt::Import(parts, _) => match self.expression(&parts.0)?.node {
                Node::Literal(Value::Text(path)) => Node::Import { path, alias: parts.1.name.as_str().into() },
                _ => return fault(position, "expected the path of one of the project's scripts, written out"),
            },
            Stmt::Export(names, _) => {
                let alias = if names.1.name.is_empty() { &names.0.name } else { &names.1.name };
                Node::Export { name: names.0.name.as_str().into(), alias: alias.as_str().into() }
            }
            _ => return fault(position, "scripts have no such statement"),
        };
        Ok(at(position, node))
    }

    fn arms(&mut self, switch: &rhai::SwitchCasesCollection, position: Position) -> Lowered<Vec<Arm>> {
        let mut arms = Vec::new();
        for BinaryExpr { lhs: guard, rhs: body } in &switch.expressions {
            arms.push(Arm { values: Vec::new(), guard: self.expression(guard)?, body: self.expression(body)? });
        }
        let mut cases = Vec::new();
        for case in switch.cases.values().collect::<Vec<_>>() {
            let Some(value) = value(&case.value) else { return fault(position, "a case must be a plain value") };
            cases.push((value.digest(), value, &case.blocks));
        }
        // The order of Rhai's table may differ between systems.
        cases.sort_by_key(|(digest, ..)| *digest);
        for (_, value, indices) in cases {
            indices.iter().for_each(|index| arms[*index].values.push(value.clone()));
        }
        Ok(arms)
    }

    fn expression(&mut self, expression: &rhai::Expr) -> Lowered<Expr> {
        use rhai::Expr as Rhai;
        let position = expression.position();
        let node = match expression {
            Rhai::Unit(_) => Node::Literal(Value::Unit),
            Rhai::BoolConstant(value, _) => Node::Literal((*value).into()),
            Rhai::IntegerConstant(number, _) => Node::Literal((*number).into()),
            Rhai::FloatConstant(number, _) => Node::Literal((**number).into()),
            Rhai::CharConstant(character, _) => Node::Literal((*character).into()),
            Rhai::StringConstant(text, _) => Node::Literal(text.as_str().into()),
            Rhai::DynamicConstant(constant, _) => self.constant(constant, position)?,
            Rhai::InterpolatedString(parts, _) => Node::Template(self.all(parts)?),
            Rhai::Array(items, _) => Node::List(self.all(items)?),
            Rhai::Map(map, _) => self.map(&map.0, map.1.iter().map(|(key, value)| (key.as_str(), value)), position)?,
            Rhai::ThisPtr(_) => Node::This,
            Rhai::Variable(variable, ..) => Node::Variable(name(&variable.2, &variable.1)),
            Rhai::Stmt(block) => return self.block(block),
            Rhai::FnCall(call, _) => return self.call(call, position),
            Rhai::Dot(pair, ..) | Rhai::Index(pair, ..) => {
                let root = self.expression(&pair.lhs)?;
                let (root, mut links) = match root.node {
                    Node::Chain(root, links) => (root, links),
                    node => (Box::new(Expr { line: root.line, node }), Vec::new()),
                };
                self.links(expression, &mut links)?;
                return Ok(Expr { line: root.line, node: Node::Chain(root, links) });
            }
            Rhai::And(all, _) => Node::And(self.all(all)?),
            Rhai::Or(all, _) => Node::Or(self.all(all)?),
            Rhai::Coalesce(all, _) => Node::Coalesce(self.all(all)?),
            _ => return fault(position, "scripts have no such expression"),
        };
        Ok(at(position, node))
    }

    /// Rhai keeps all the keys of a map in a sorted template, with those values that are constant, and the rest apart.
    fn map<'b>(
        &mut self,
        computed: &[(rhai::Ident, rhai::Expr)],
        template: impl Iterator<Item = (&'b str, &'b Dynamic)>,
        position: Position,
    ) -> Lowered<Node> {
        let mut entries = BTreeMap::new();
        for (key, value) in template {
            entries.insert(Text::from(key), at(position, self.constant(value, position)?));
        }
        for (key, value) in computed {
            entries.insert(key.name.as_str().into(), self.expression(value)?);
        }
        let written = self.notes.keys.get(&position).into_iter().flatten();
        let mut in_order: Vec<_> = written.filter_map(|key| entries.remove_entry(key)).collect();
        in_order.extend(entries);
        Ok(Node::Map(in_order))
    }

    /// A value that the parser has worked out. For a closure that is a pointer to a function that it has lifted out.
    fn constant(&mut self, constant: &Dynamic, position: Position) -> Lowered<Node> {
        if let Some(value) = value(constant) {
            return Ok(Node::Literal(value));
        } else if let Ok(items) = constant.as_array_ref() {
            let items = items.iter().map(|item| Ok(at(position, self.constant(item, position)?)));
            return items.collect::<Lowered<_>>().map(Node::List);
        } else if let Ok(map) = constant.as_map_ref() {
            return self.map(&[], map.iter().map(|(key, value)| (key.as_str(), value)), position);
        }
        let Some(pointer) = constant.read_lock::<rhai::FnPtr>() else {
            return fault(position, "scripts have no such value");
        };
        match self.ast.iter_fn_def().find(|function| pointer.is_anonymous() && function.name == pointer.fn_name()) {
            Some(function) => Ok(Node::Closure(self.function(function, "a closure")?)),
            None => {
                let argument = at(position, Node::Literal(pointer.fn_name().into()));
                Ok(Node::Call(Name { modules: Vec::new(), name: "Fn".into() }, vec![argument]))
            }
        }
    }

    /// Rhai nests a chain to the right: each node has one link on its left, and tells how the next is attached.
    fn links(&mut self, chain: &rhai::Expr, links: &mut Vec<Link>) -> Lowered<()> {
        use rhai::Expr as Rhai;
        let (Rhai::Dot(pair, flags, _) | Rhai::Index(pair, flags, _)) = chain else { return Ok(()) };
        let rest = match &pair.rhs {
            Rhai::Dot(rest, ..) | Rhai::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => Some(rest),
            _ => None,
        };
        let part = rest.map_or(&pair.rhs, |rest| &rest.lhs);
        let access = match (chain, part) {
            (Rhai::Index(..), _) => Access::Index(self.expression(part)?),
            (_, Rhai::Property(property, _)) => Access::Field(property.2.as_str().into()),
            (_, Rhai::MethodCall(call, _)) => Access::Method(call.name.as_str().into(), self.all(&call.args)?),
            _ => return fault(part.position(), "expected a name after the dot"),
        };
        links.push(Link { line: line_of(part.position()), is_optional: flags.contains(ASTFlags::NEGATED), access });
        if rest.is_some() { self.links(&pair.rhs, links) } else { Ok(()) }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) -> Lowered<Expr> {
        if call.capture_parent_scope {
            return fault(position, "a function cannot see its caller's variables; leave out the `!`, and pass them");
        }
        let node = match (call.name.as_str(), &call.args[..]) {
            (_, [target, value])
                if let Some(sign) = self.notes.disguised.iter().find(|sign| sign.position == position) =>
            {
                self.assignment = Some((self.expression(target)?, sign.operator));
                return self.expression(value);
            }
            ("-", [only]) => Node::Unary(UnaryOperator::Minus, self.boxed(only)?),
            ("+", [only]) => Node::Unary(UnaryOperator::Plus, self.boxed(only)?),
            ("!", [only]) => Node::Unary(UnaryOperator::Not, self.boxed(only)?),
            (symbol, [a, b]) if let Some(operator) = Operator::from_symbol(symbol) => {
                Node::Binary(operator, Box::new([self.expression(a)?, self.expression(b)?]))
            }
            (symbol, [a, b]) if let Some(comparison) = Comparison::from_symbol(symbol) => {
                Node::Compare(comparison, Box::new([self.expression(a)?, self.expression(b)?]))
            }
            (function, arguments) => Node::Call(name(&call.namespace, function), self.all(arguments)?),
        };
        Ok(at(position, node))
    }
}
