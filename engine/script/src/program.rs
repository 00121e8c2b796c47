//! A compiled script.

use std::{fmt, sync::Arc};

use crate::{
    code::Code,
    report::{NativeCall, Report, Warning},
    value::{Text, Value},
};

/// A script and its modules, compiled. It never changes, and a clone is cheap.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<Linked>);

pub(crate) struct Linked {
    pub code: Arc<Code>,
    /// The constants that had to be worked out. One of them is worked out in a program that has those before it.
    pub globals: Vec<Value>,
    pub report: Report,
}

/// One function of one [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(pub(crate) u32);

impl Program {
    /// The path of its script.
    pub fn path(&self) -> &Arc<str> {
        &self.0.code.source.files[0]
    }

    /// The same for two programs of the same files.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.0.code.hash
    }

    /// The same for its clones, and for no other program while one of them lives.
    #[inline]
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The script's function of that name that takes so many arguments.
    pub fn function(&self, name: &str, parameters: usize) -> Option<FunctionId> {
        self.0.code.source.find(0, &name.into(), parameters).map(FunctionId)
    }

    /// The name of each of the script's functions, and how many arguments it takes.
    pub fn functions(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.code.source.named_in(0).map(|(_, function)| (function.name.as_str(), function.parameters.into()))
    }

    /// The name of one of its functions.
    #[inline]
    pub fn function_name(&self, function: FunctionId) -> &Text {
        &self.0.code.source.functions[function.0 as usize].name
    }

    /// The lines of the script itself at which a debugger can stop, in no order.
    pub fn lines_with_code(&self) -> impl Iterator<Item = usize> {
        let source = &self.0.code.source;
        let is_reached = |statement: &&crate::source_map::Statement| {
            let start = statement.positions.start as usize;
            let function = source.function_at(start);
            function.file == Some(0) && source.statement_at(start).is_some_and(|inner| inner.line == statement.line)
        };
        source.statements.iter().filter(is_reached).map(|statement| statement.line as usize)
    }

    /// The likely slips in the script, by line. Those in a module are found when that is compiled by itself.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.report.warnings
    }

    /// Every call of a native function in the script, and then those in its modules.
    pub fn calls(&self) -> &[NativeCall] {
        &self.0.report.calls
    }

    /// The keys of the maps in a function that has no parameters, in the order in which they are written.
    pub fn written_keys(&self, function: &str) -> &[Text] {
        self.0.report.keys.iter().find(|(name, _)| *name == function).map_or(&[], |(_, keys)| keys)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Program({:?})", self.path())
    }
}
