//! Notes where each statement lies and which variables it can see, for a debugger.

use super::emitter::{Emitter, Local, Target};
use crate::{
    source_map::Statement,
    syntax::{Expr, Node},
};

impl Emitter<'_, '_> {
    /// Compiles a block of statements, or an expression that stands for one.
    pub fn body(&mut self, body: &Expr, target: Target) {
        match body.node {
            Node::Block(_) => self.expression(body, target),
            _ => self.statement(body.line, |emitter| emitter.expression(body, target)),
        }
    }

    /// Notes the instructions that `emit` makes as one statement.
    pub fn statement(&mut self, line: u32, emit: impl FnOnce(&mut Self)) {
        if self.scope.is_none() {
            return emit(self);
        }
        let is_visible = |(index, local): &(usize, &Local)| {
            !local.name.is_empty() && self.locals[index + 1..].iter().all(|later| later.name != local.name)
        };
        let visible = self.locals.iter().enumerate().filter(is_visible);
        let variables = visible.map(|(_, local)| (local.name.clone(), local.register.0)).collect();
        let (start, source) = (self.position(), &mut self.compiler.code.source);
        let function_start = self.entry as u32;
        let before = source.statements.last().filter(|before| before.positions.start >= function_start);
        // Of two that begin with the same instruction, only the inner one is ever reached.
        let begins_line =
            before.is_none_or(|before| before.line != line || before.positions.start == start && before.begins_line);
        let index = source.statements.len();
        source.statements.push(Statement { positions: start..start, line, begins_line, variables });
        emit(self);
        let end = self.position();
        let statements = &mut self.compiler.code.source.statements;
        statements[index].positions.end = end;
        if end == start {
            statements.truncate(index);
        }
    }
}
