//! Compiles blocks, branches, loops and conditions.

use super::emitter::{Emitter, Label, Local, Loop, Target};
use crate::{
    code::{Calculation, Handler, Op, Test},
    operations::{
        arithmetic::{Operator, UnaryOperator},
        comparison::Comparison,
    },
    syntax::{Arm, Expr, Node},
    value::{Text, Value},
};

/// Whether an expression's value may be a copy of something that lies elsewhere too.
pub(super) fn may_share(expression: &Expr) -> bool {
    match &expression.node {
        Node::Literal(_) | Node::Template(_) | Node::Unary(..) | Node::Binary(..) | Node::Compare(..) => false,
        Node::And(_) | Node::Or(_) => false,
        Node::Block(statements) => statements.last().is_some_and(may_share),
        Node::If(parts) => parts[1..].iter().any(may_share),
        _ => true,
    }
}

impl Emitter<'_, '_> {
    pub fn expression(&mut self, expression: &Expr, target: Target) {
        let outer_line = std::mem::replace(&mut self.line, expression.line);
        self.with_temporaries(|emitter| emitter.any_node(expression, target));
        self.line = outer_line;
    }

    fn any_node(&mut self, expression: &Expr, target: Target) {
        match &expression.node {
            Node::Block(statements) => self.block(statements, target),
            Node::Let { .. } => self.block(std::slice::from_ref(expression), target),
            Node::If(parts) => self.branch(parts, target),
            Node::Switch(value, arms) => self.switch(value, arms, target),
            Node::While { condition, body, tests_first } => self.while_loop(condition, body, *tests_first, target),
            Node::For { item, counter, over, body } => self.for_loop(item, counter.as_ref(), over, body, target),
            Node::Try { body, error, handler } => self.try_catch(body, error.as_ref(), handler, target),
            Node::Assign { target: place, operator, value } => {
                self.assign(place, *operator, value);
                self.give_unit(target);
            }
            Node::Break(value) => self.leave_loop(Some(value)),
            Node::Continue => self.leave_loop(None),
            Node::Return(value) => self.expression(value, Target::Return),
            Node::Throw(value) => {
                let from = match (value, self.caught.last()) {
                    (Some(value), _) => self.operand(value),
                    (None, Some(caught)) => *caught,
                    (None, None) => self.operand(&Expr { line: self.line, node: Node::Literal(Value::Unit) }),
                };
                self.emit(Op::Throw { from });
            }
            Node::Import { .. } | Node::Export { .. } => self.give_unit(target),
            _ => match target {
                Target::To(to) => self.value(expression, to),
                Target::Discard => _ = self.operand(expression),
                Target::Return => {
                    let from = self.operand(expression);
                    self.emit(Op::Return { from, registers: 0 });
                }
            },
        }
    }

    fn give_unit(&mut self, target: Target) {
        if target != Target::Discard {
            self.expression(&Expr { line: self.line, node: Node::Literal(Value::Unit) }, target);
        }
    }

    /// Ends the scope of the variables after the first `kept`.
    fn end_scope(&mut self, kept: usize, target: Target) {
        if target != Target::Return {
            self.clear_locals(kept);
        }
        self.locals.truncate(kept);
    }

    fn block(&mut self, statements: &[Expr], target: Target) {
        let kept = self.locals.len();
        for (index, statement) in statements.iter().enumerate() {
            if let Node::Let { name, value, is_constant, .. } = &statement.node {
                self.line = statement.line;
                let register = self.allocate(1);
                self.statement(statement.line, |emitter| emitter.expression(value, Target::To(register)));
                let may_share = may_share(value);
                self.locals.push(Local { name: name.clone(), register, is_constant: *is_constant, may_share });
            } else {
                self.body(statement, if index + 1 == statements.len() { target } else { Target::Discard });
            }
        }
        if statements.last().is_none_or(|last| matches!(last.node, Node::Let { .. })) {
            self.give_unit(target);
        }
        self.end_scope(kept, target);
    }

    fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3], target: Target) {
        let (if_false, end) = (self.label(), self.label());
        self.jump_if(condition, false, if_false);
        self.expression(then, target);
        let has_nothing_else = matches!(&otherwise.node, Node::Block(statements) if statements.is_empty());
        if !(target == Target::Return || target == Target::Discard && has_nothing_else) {
            self.jump(end);
        }
        self.bind(if_false);
        self.expression(otherwise, target);
        self.bind(end);
    }

    fn switch(&mut self, value: &Expr, arms: &[Arm], target: Target) {
        let register = self.allocate(1);
        self.expression(value, Target::To(register));
        let end = self.label();
        for arm in arms {
            let (matched, next) = (self.label(), self.label());
            for case in &arm.values {
                let constant = self.constant(case.clone());
                self.emit(Op::JumpIfCase { value: register, constant, target: matched.0 });
            }
            if !arm.values.is_empty() {
                self.jump(next);
            }
            self.bind(matched);
            self.jump_if(&arm.guard, false, next);
            self.body(&arm.body, target);
            self.jump(end);
            self.bind(next);
        }
        self.give_unit(target);
        self.bind(end);
    }

    fn loop_body(&mut self, body: &Expr, on_continue: Label, on_break: Label, target: Target) {
        self.loops.push(Loop { on_break, on_continue, target, locals: self.locals.len() });
        self.expression(body, Target::Discard);
        self.loops.pop();
    }

    /// A `break` with its value, or else a `continue`.
    fn leave_loop(&mut self, value: Option<&Expr>) {
        // The parser allows neither outside a loop.
        let Some(Loop { on_break, on_continue, target, locals }) = self.loops.last().copied() else { return };
        if let Some(value) = value {
            self.expression(value, target);
        }
        self.clear_locals(locals);
        self.jump(if value.is_some() { on_break } else { on_continue });
    }

    /// The test comes after the body, so that a round takes one jump.
    fn while_loop(&mut self, condition: &Expr, body: &Expr, tests_first: bool, target: Target) {
        let (start, test, end) = (self.label(), self.label(), self.label());
        if tests_first {
            self.jump(test);
        }
        self.bind(start);
        // In Rhai, `continue` in a `do` skips the test.
        self.loop_body(body, if tests_first { test } else { start }, end, target);
        self.bind(test);
        self.jump_if(condition, true, start);
        self.give_unit(target);
        self.bind(end);
    }

    fn for_loop(&mut self, item: &Text, counter: Option<&Text>, over: &Expr, body: &Expr, target: Target) {
        let kept = self.locals.len();
        let state = self.allocate(3);
        self.expression(over, Target::To(state));
        self.load(state.plus(1), Value::Int(0));
        let may_share = !matches!(over.node, Node::Binary(Operator::Range | Operator::RangeInclusive, _));
        for (name, register) in [(Text::default(), state), (item.clone(), state.plus(2))] {
            self.locals.push(Local { name, register, is_constant: false, may_share });
        }
        // The body may change its counter, so the count itself lies in another register.
        let count = counter.map(|name| {
            let count = self.allocate(2);
            self.load(count, Value::Int(-1));
            self.locals.push(Local {
                name: name.clone(),
                register: count.plus(1),
                is_constant: false,
                may_share: false,
            });
            count
        });
        let (start, next, end) = (self.label(), self.label(), self.label());
        self.jump(next);
        self.bind(start);
        if let Some(count) = count {
            let one = self.constant(Value::Int(1));
            self.emit(Op::AddConstant(Calculation { operator: Operator::Add, to: count, a: count, b: one }));
            self.emit(Op::Move { to: count.plus(1), from: count });
        }
        self.loop_body(body, next, end, target);
        self.bind(next);
        self.emit(Op::Next { state, target: start.0 });
        self.give_unit(target);
        self.bind(end);
        self.end_scope(kept, target);
    }

    fn try_catch(&mut self, body: &Expr, name: Option<&Text>, handler: &Expr, target: Target) {
        let (error, end, start) = (self.allocate(2), self.label(), self.position());
        self.expression(body, target);
        self.jump(end);
        let positions = start..self.position();
        self.compiler.code.handlers.push(Handler { target: positions.end, positions, error });
        let kept = self.locals.len();
        if let Some(name) = name {
            self.emit(Op::Move { to: error.plus(1), from: error });
            self.locals.push(Local {
                name: name.clone(),
                register: error.plus(1),
                is_constant: false,
                may_share: false,
            });
        }
        self.caught.push(error);
        self.expression(handler, Target::Discard);
        self.caught.pop();
        self.give_unit(target);
        self.end_scope(kept, target);
        self.bind(end);
    }

    /// Jumps if a condition comes to `when`, and otherwise goes on.
    pub fn jump_if(&mut self, condition: &Expr, when: bool, label: Label) {
        let (outer_line, in_use) = (std::mem::replace(&mut self.line, condition.line), self.in_use);
        match &condition.node {
            Node::Literal(Value::Bool(value)) if *value == when => self.jump(label),
            Node::Literal(Value::Bool(_)) => {}
            Node::Unary(UnaryOperator::Not, inner) => self.jump_if(inner, !when, label),
            Node::Compare(comparison, pair) => self.compare(*comparison, pair, when, label),
            Node::And(all) | Node::Or(all) if let [others @ .., last] = &all[..] => {
                // The value that settles the whole as soon as one part has it.
                let decisive = matches!(condition.node, Node::Or(_));
                let end = self.label();
                for part in others {
                    self.jump_if(part, decisive, if decisive == when { label } else { end });
                }
                self.jump_if(last, when, label);
                self.bind(end);
            }
            _ => {
                let condition = self.operand(condition);
                self.emit(Op::JumpIf { condition, when, target: label.0 });
            }
        }
        (self.line, self.in_use) = (outer_line, in_use);
    }

    fn compare(&mut self, comparison: Comparison, [a, b]: &[Expr; 2], when: bool, label: Label) {
        let a = self.operand_before(a, b, None);
        let clears_a = !self.is_variable(a);
        let op = match self.literal(b) {
            Some(value) => {
                let test = Test { comparison, when, a, clears_a, b: self.constant(value) };
                Op::CompareConstant { test, target: label.0 }
            }
            None => Op::Compare { test: Test { comparison, when, a, clears_a, b: self.operand(b) }, target: label.0 },
        };
        self.emit(op);
    }
}
