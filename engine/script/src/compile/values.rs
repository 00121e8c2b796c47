//! Compiles the expressions that work out a value.

use std::rc::Rc;

use super::{
    Job,
    emitter::{Emitter, Target},
};
use crate::{
    code::{Calculation, Op, Register},
    modules::{Constant, ConstantValue},
    operations::arithmetic::Operator,
    syntax::{Expr, Function, Node},
    value::{Map, Text, Value},
};

/// The most parts of a list, a map or a text that are put together at once. Longer ones are joined from such pieces.
const PIECE: usize = 16;

impl Emitter<'_, '_> {
    pub fn value(&mut self, expression: &Expr, to: Register) {
        if let Some(value) = self.literal(expression) {
            return self.load(to, value);
        }
        match &expression.node {
            Node::Template(parts) => self.in_pieces(parts, to, |emitter, parts, to| {
                let first = emitter.in_a_row(parts);
                Op::MakeText { to, first, count: parts.len() as u8 }
            }),
            Node::List(items) => self.in_pieces(items, to, |emitter, items, to| {
                let first = emitter.in_a_row(items);
                Op::MakeList { to, first, count: items.len() as u8 }
            }),
            Node::Map(entries) => self.in_pieces(entries, to, Self::map),
            Node::Closure(function) => self.closure(function, to),
            Node::Call(name, arguments) => self.call(name, arguments, to),
            Node::Unary(operator, inner) => {
                let from = self.operand(inner);
                self.emit(Op::Unary { operator: *operator, to, from });
            }
            Node::Binary(operator, pair) => {
                let a = self.operand_before(&pair[0], &pair[1], Some(to));
                self.calculate(*operator, to, a, &pair[1]);
            }
            Node::Compare(..) | Node::And(_) | Node::Or(_) => {
                let (if_false, end) = (self.label(), self.label());
                self.jump_if(expression, false, if_false);
                self.load(to, true.into());
                self.jump(end);
                self.bind(if_false);
                self.load(to, false.into());
                self.bind(end);
            }
            Node::Coalesce(choices) => self.building(to, |emitter, value| {
                let end = emitter.label();
                for choice in choices {
                    emitter.expression(choice, Target::To(value));
                    emitter.emit(Op::JumpIfUnit { value, when: false, target: end.0 });
                }
                emitter.bind(end);
            }),
            _ => self.read(expression, to),
        }
    }

    /// The value of an expression that is written out, or is a constant that is.
    pub fn literal(&self, expression: &Expr) -> Option<Value> {
        match &expression.node {
            Node::Variable(name) if name.plain().and_then(|name| self.local(name)).is_none() => {
                match self.compiler.modules.constant(self.scope?, expression.line, name) {
                    Ok(Some(Constant { value: ConstantValue::Literal(value), .. })) => Some(value.clone()),
                    _ => None,
                }
            }
            _ => expression.literal(),
        }
    }

    /// A register that has the value: a variable's own, or a new one.
    pub fn operand(&mut self, expression: &Expr) -> Register {
        self.variable_register(expression).unwrap_or_else(|| self.temporary(expression))
    }

    pub fn variable_register(&self, expression: &Expr) -> Option<Register> {
        Some(self.local(expression.variable()?)?.register)
    }

    pub fn temporary(&mut self, expression: &Expr) -> Register {
        let register = self.allocate(1);
        let outer_line = std::mem::replace(&mut self.line, expression.line);
        self.expression(expression, Target::To(register));
        self.line = outer_line;
        register
    }

    /// An operand that must keep its value while `later` is worked out. It may use `spare` unless that is a variable.
    pub fn operand_before(&mut self, expression: &Expr, later: &Expr, spare: Option<Register>) -> Register {
        let is_safe = expression.variable().is_some_and(|name| !later.may_change(name));
        match (self.variable_register(expression), spare) {
            (Some(register), _) if is_safe => register,
            (_, Some(spare)) if !self.is_variable(spare) => {
                self.expression(expression, Target::To(spare));
                spare
            }
            _ => self.temporary(expression),
        }
    }

    /// Works out expressions into new registers in a row, and gives the first.
    pub fn in_a_row(&mut self, expressions: &[Expr]) -> Register {
        let first = self.allocate(expressions.len());
        self.fill(first, expressions);
        first
    }

    pub fn fill(&mut self, first: Register, expressions: &[Expr]) {
        for (index, expression) in expressions.iter().enumerate() {
            self.expression(expression, Target::To(first.plus(index as u8)));
        }
    }

    /// `to = a OPERATOR b`.
    pub fn calculate(&mut self, operator: Operator, to: Register, a: Register, b: &Expr) {
        let op = if let Some(value) = self.literal(b) {
            let calculation = Calculation { operator, to, a, b: self.constant(value) };
            match operator {
                Operator::Add | Operator::Append => Op::AddConstant(calculation),
                Operator::Subtract => Op::SubtractConstant(calculation),
                Operator::Multiply => Op::MultiplyConstant(calculation),
                Operator::Divide => Op::DivideConstant(calculation),
                Operator::Remainder => Op::RemainderConstant(calculation),
                _ => Op::CalculateConstant(calculation),
            }
        } else {
            let calculation = Calculation { operator, to, a, b: self.operand(b) };
            match operator {
                Operator::Add | Operator::Append => Op::Add(calculation),
                Operator::Subtract => Op::Subtract(calculation),
                Operator::Multiply => Op::Multiply(calculation),
                Operator::Divide => Op::Divide(calculation),
                _ => Op::Calculate(calculation),
            }
        };
        self.emit(op);
    }

    /// Lets `work` write to its register early, by giving it another if `to` is a variable that it may still read.
    fn building(&mut self, to: Register, work: impl FnOnce(&mut Self, Register)) {
        if !self.is_variable(to) {
            return work(self, to);
        }
        let from = self.allocate(1);
        work(self, from);
        self.emit(Op::Move { to, from });
        self.emit(Op::Clear { first: from, count: 1 });
    }

    fn in_pieces<T>(&mut self, parts: &[T], to: Register, make: impl Fn(&mut Self, &[T], Register) -> Op) {
        let emit_piece = |emitter: &mut Self, parts, to| {
            let op = emitter.with_temporaries(|emitter| make(emitter, parts, to));
            emitter.emit(op);
        };
        if parts.len() <= PIECE {
            return emit_piece(self, parts, to);
        }
        self.building(to, |emitter, whole| {
            emit_piece(emitter, &parts[..PIECE], whole);
            let piece = emitter.allocate(1);
            for parts in parts[PIECE..].chunks(PIECE) {
                emit_piece(emitter, parts, piece);
                emitter.emit(Op::Add(Calculation { operator: Operator::Add, to: whole, a: whole, b: piece }));
            }
            emitter.emit(Op::Clear { first: piece, count: 1 });
        });
    }

    fn map(&mut self, entries: &[(Text, Expr)], to: Register) -> Op {
        let keys: Map = entries.iter().map(|(key, _)| (key.clone(), Value::Unit)).collect();
        let first = self.allocate(keys.len());
        for (key, value) in entries {
            self.expression(value, Target::To(first.plus(keys.slot(key).unwrap_or_default() as u8)));
        }
        Op::MakeMap { to, first, constant: self.constant(keys.into()) }
    }

    fn closure(&mut self, function: &Rc<Function>, to: Register) {
        let first = self.allocate(0);
        let mut captures: Vec<(Text, bool)> = Vec::new();
        for inner in function.body.descendants() {
            if let Node::Variable(name) | Node::Call(name, _) = &inner.node
                && let Some(name) = name.plain()
                && let Some(local) = self.local(name)
                && !function.parameters.contains(name)
                && captures.iter().all(|(captured, _)| captured != name)
            {
                let from = local.register;
                captures.push((name.clone(), local.is_constant));
                let to = self.allocate(1);
                self.emit(Op::Move { to, from });
            }
        }
        let count = captures.len() as u8;
        let job = Job { function: function.clone(), scope: self.scope, is_named: false, captures };
        let function = self.compiler.enqueue(job);
        self.emit(Op::MakeClosure { to, first, count, function });
    }
}
