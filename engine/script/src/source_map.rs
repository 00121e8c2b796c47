//! Which file, function and line each instruction came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{error::Location, value::Text};

/// One compiled function.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FunctionInfo {
    pub name: Text,
    /// Its index in [`SourceMap::files`], or `None` for a function of the library's.
    pub file: Option<u32>,
    /// Whether it is written with `fn`, and so can be called by its name.
    pub is_named: bool,
    pub parameters: u8,
    /// The position of its first instruction.
    pub entry: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SourceMap {
    /// The script, and then its modules.
    pub files: Vec<Arc<str>>,
    /// In the order of their instructions.
    pub functions: Vec<FunctionInfo>,
    /// The line of each instruction.
    pub lines: Vec<u32>,
    /// By their first instructions, each before those inside it. Only a debugger reads them, so exports have none.
    #[serde(skip)]
    pub statements: Vec<Statement>,
}

/// One statement of a script's own.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub positions: std::ops::Range<u32>,
    pub line: u32,
    /// Whether it is the first on its line.
    pub begins_line: bool,
    /// Those that can be used in it, each with its register.
    pub variables: Vec<(Text, u8)>,
}

impl SourceMap {
    pub fn function_at(&self, position: usize) -> &FunctionInfo {
        &self.functions[self.functions.partition_point(|function| function.entry as usize <= position) - 1]
    }

    /// The innermost statement that an instruction is part of.
    pub fn statement_at(&self, position: usize) -> Option<&Statement> {
        let begun = self.statements.partition_point(|statement| statement.positions.start as usize <= position);
        self.statements[..begun].iter().rfind(|statement| position < statement.positions.end as usize)
    }

    /// Where an instruction was written, unless it is the library's.
    pub fn locate(&self, position: usize) -> Option<Location> {
        let function = self.function_at(position);
        let file = self.files[function.file? as usize].clone();
        Some(Location { file, line: self.lines[position] as usize, function: function.name.clone() })
    }

    /// The index of the function that a file declares with that name and so many parameters.
    pub fn find(&self, file: u32, name: &Text, parameters: usize) -> Option<u32> {
        let is_meant =
            |function: &FunctionInfo| usize::from(function.parameters) == parameters && function.name == *name;
        self.named_in(file).find(|(_, function)| is_meant(function)).map(|(index, _)| index)
    }

    /// The functions that a file declares, with their indices.
    pub fn named_in(&self, file: u32) -> impl Iterator<Item = (u32, &FunctionInfo)> {
        (0..).zip(&self.functions).filter(move |(_, function)| function.is_named && function.file == Some(file))
    }
}
