//! What is known of a script without running it.

use std::sync::Arc;

use crate::{
    error::{ErrorKind, Hint},
    value::{Text, Value},
};

/// A likely slip in a script.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// From 1.
    pub line: usize,
    /// What it is.
    pub kind: WarningKind,
}

/// The kinds of [`Warning`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum WarningKind {
    /// The line fails if it runs.
    #[error(transparent)]
    Fails(ErrorKind),
    #[error("nothing gives `this.{name}` a value{hint}")]
    UnknownField { name: Text, hint: Hint },
    #[error("nothing calls fn {name}; did you mean the callback {callback}?")]
    NearlyCallback { name: Text, callback: String },
    #[error("this changes `{name}`, a copy that is then thrown away; {advice}")]
    LostChange { name: Text, advice: &'static str },
}

/// A place where a script calls a native function, or uses one of the host's variables.
#[derive(Clone, Debug, PartialEq)]
pub struct NativeCall {
    /// The script, or the module that the call is in.
    pub file: Arc<str>,
    /// From 1.
    pub line: usize,
    /// The function's name, or the word before the variable.
    pub name: Text,
    /// With what stands before the dot as the first.
    pub arguments: Vec<Argument>,
}

/// An argument of a [`NativeCall`].
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// Its value, if that is written out or is a constant that is.
    pub literal: Option<Value>,
    /// The kind of thing that it [names](crate::Library::names).
    pub names: Option<&'static str>,
}

impl NativeCall {
    /// Each thing that it names in so many words: its kind, and its name.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.arguments.iter().filter_map(|argument| Some((argument.names?, argument.literal.as_ref()?.as_str()?)))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub warnings: Vec<Warning>,
    pub calls: Vec<NativeCall>,
    /// For each function with no parameters, the keys of the maps that are written in it.
    pub keys: Vec<(Text, Vec<Text>)>,
}
