//! The bookkeeping for one function: its registers, variables and labels.

use super::{Compiler, Job};
use crate::{
    code::{MAX_REGISTERS, Op, Register},
    error::ErrorKind,
    modules::Scope,
    report::{Warning, WarningKind},
    source_map::FunctionInfo,
    value::{Text, Value},
};

/// Where the value of an expression goes.
///
/// An expression writes to its register only once it has read all that it needs, so that may be a variable's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Discard,
    To(Register),
    Return,
}

/// A position that may not be known yet. Jumps hold its number until the function is finished.
#[derive(Clone, Copy)]
pub(super) struct Label(pub u32);

pub(super) struct Local {
    pub name: Text,
    pub register: Register,
    pub is_constant: bool,
    /// Whether it may hold a copy of a list, a map or a text that lies elsewhere too.
    pub may_share: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub on_break: Label,
    pub on_continue: Label,
    pub target: Target,
    /// How many variables there are outside its body.
    pub locals: usize,
}

pub(super) struct Emitter<'a, 'b> {
    pub compiler: &'b mut Compiler<'a>,
    pub scope: Option<Scope>,
    pub locals: Vec<Local>,
    pub loops: Vec<Loop>,
    /// What each `catch` around here has caught.
    pub caught: Vec<Register>,
    /// The line that instructions are being made for.
    pub line: u32,
    /// How many registers are in use. They are handed out like a stack.
    pub in_use: usize,
    most_in_use: usize,
    /// The first line that needed too many.
    overflow: Option<u32>,
    labels: Vec<u32>,
    pub entry: usize,
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn new(compiler: &'b mut Compiler<'a>, job: &Job) -> Self {
        let mut emitter = Self {
            entry: compiler.code.ops.len(),
            compiler,
            scope: job.scope,
            locals: Vec::new(),
            loops: Vec::new(),
            caught: Vec::new(),
            line: job.function.body.line,
            in_use: 0,
            most_in_use: 0,
            overflow: None,
            labels: Vec::new(),
        };
        let parameters = job.function.parameters.iter().map(|name| (name.clone(), false));
        for (name, is_constant) in parameters.chain(job.captures.iter().cloned()) {
            let register = emitter.allocate(1);
            emitter.locals.push(Local { name, register, is_constant, may_share: true });
        }
        emitter
    }

    /// The error is the line that needed too many registers.
    pub fn finish(self, job: &Job) -> Result<(), u32> {
        if let Some(line) = self.overflow {
            return Err(line);
        }
        let code = &mut self.compiler.code;
        for op in &mut code.ops[self.entry..] {
            match op {
                Op::Return { registers, .. } => *registers = self.most_in_use as u8,
                Op::Call { .. } => {}
                _ => {
                    if let Some(target) = op.target_mut() {
                        *target = self.labels[*target as usize];
                    }
                }
            }
        }
        code.source.functions.push(FunctionInfo {
            name: job.function.name.clone(),
            file: self.scope.map(|scope| scope.file),
            is_named: job.is_named,
            parameters: job.function.parameters.len() as u8,
            entry: self.entry as u32,
        });
        Ok(())
    }

    pub fn emit(&mut self, op: Op) {
        self.compiler.code.ops.push(op);
        self.compiler.code.source.lines.push(self.line);
    }

    pub fn position(&self) -> u32 {
        self.compiler.code.ops.len() as u32
    }

    pub fn label(&mut self) -> Label {
        Label(push(&mut self.labels, 0))
    }

    /// Puts a label at the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.position();
    }

    pub fn jump(&mut self, label: Label) {
        self.emit(Op::Jump { target: label.0 });
    }

    /// The first of so many new registers.
    pub fn allocate(&mut self, count: usize) -> Register {
        let first = self.in_use;
        self.in_use += count;
        self.most_in_use = self.most_in_use.max(self.in_use);
        if self.in_use > MAX_REGISTERS {
            self.overflow.get_or_insert(self.line);
        }
        Register(first as u8)
    }

    /// Frees the registers that `work` allocates.
    pub fn with_temporaries<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = self.in_use;
        let result = work(self);
        self.in_use = in_use;
        result
    }

    pub fn local(&self, name: &Text) -> Option<&Local> {
        self.locals.iter().rfind(|local| local.name == *name)
    }

    pub fn is_variable(&self, register: Register) -> bool {
        self.locals.iter().any(|local| local.register == register)
    }

    /// Lets go of what the variables after the first `kept` share.
    pub fn clear_locals(&mut self, kept: usize) {
        let mut sharing = self.locals[kept..].iter().filter(|local| local.may_share).map(|local| local.register);
        if let Some(first) = sharing.next() {
            let count = sharing.next_back().unwrap_or(first).0.wrapping_sub(first.0).wrapping_add(1);
            self.emit(Op::Clear { first, count });
        }
    }

    pub fn constant(&mut self, value: Value) -> u32 {
        push(&mut self.compiler.code.constants, value)
    }

    pub fn load(&mut self, to: Register, value: Value) {
        let op = match value {
            Value::Int(number) if let Ok(value) = number.try_into() => Op::LoadInt { to, value },
            _ => Op::Load { to, constant: self.constant(value) },
        };
        self.emit(op);
    }

    /// Makes this line fail if it runs, and warns of that.
    pub fn fail(&mut self, kind: ErrorKind) {
        if self.scope.is_some_and(|scope| scope.file == 0) {
            self.compiler.warnings.push(Warning { line: self.line as usize, kind: WarningKind::Fails(kind.clone()) });
        }
        let error = push(&mut self.compiler.code.errors, kind.into());
        self.emit(Op::Fail { error });
    }
}

/// Adds to a table, and gives the index.
pub(super) fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}
