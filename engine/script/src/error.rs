//! What can go wrong in a script, in its author's words.

use std::{fmt, sync::Arc};

use crate::{
    limits::Limit,
    value::{Kinds, Text, Value},
};

/// Why an instruction or a native function failed. It is one word, so that results stay small.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<ErrorKind>);

/// The kinds of [`Error`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum ErrorKind {
    #[error("there is no variable `{name}`{hint}")]
    NoVariable { name: Text, hint: Hint },
    #[error("there is no function {name}{hint}")]
    NoFunction { name: Text, hint: Hint },
    #[error("there is no module `{name}`; write `import \"PATH\" as {name};` first")]
    NoModule { name: Text },
    #[error("`{name}` is not exported; write `export const {name}` in its module")]
    NotExported { name: Text },
    #[error("`{name}` is used before it has its value; move its `const` further up")]
    ConstantNotReady { name: Text },
    #[error("`{name}` is a constant, and cannot be changed; copy it with `let` first")]
    ConstantChanged { name: Text },
    #[error("`{name}` is no value by itself; write `{name}.NAME`")]
    BareVariables { name: Text },
    #[error("{name} cannot take {given} argument{}; it is written {forms}", if *given == 1 { "" } else { "s" })]
    ArgumentCount { name: Text, given: usize, forms: String },
    #[error("the closure has {takes} parameter{}, and is called with {given}", if *takes == 1 { "" } else { "s" })]
    ClosureArguments { given: usize, takes: usize },
    #[error("expected {expected} for {parameter}, found {found}{advice}")]
    Argument { parameter: String, expected: Kinds, found: String, advice: Advice },
    #[error("expected {expected}, found {found}{advice}")]
    Expected { expected: Kinds, found: String, advice: Advice },
    #[error("{owner} has no property {name:?}{hint}")]
    NoProperty { owner: Kinds, name: Text, hint: Hint },
    #[error(
        "an object has no property {name:?}; a script's own value is `this.{name}`, and another's `other.read({name:?})`"
    )]
    NoObjectProperty { name: Text },
    #[error("{owner} has no function {name}{hint}")]
    NoMethod { owner: Kinds, name: Text, hint: Hint },
    #[error("{name} is a function; it is written {forms}")]
    NotAProperty { name: Text, forms: String },
    #[error("{name} is a property; it is written {form}, with no brackets")]
    NotAFunction { name: Text, form: String },
    #[error("{name} cannot be set")]
    ReadOnly { name: Text },
    #[error("`{access}` is used on (), which is what a missing object or field gives; ask `!= ()` first")]
    OnUnit { access: String },
    #[error("{name:?} has no value yet, so it cannot be changed{hint}")]
    NoField { name: Text, hint: Hint },
    #[error("{found} has no items, so `[ ]` cannot be used on it")]
    NotIndexable { found: String },
    #[error("there is no item {index} in {owner} of length {length}; the first is 0")]
    OutOfBounds { owner: Kinds, index: i64, length: usize },
    #[error("`{operator}` cannot be used on {operands}{advice}")]
    Operator { operator: &'static str, operands: String, advice: Advice },
    #[error("a whole number is divided by zero")]
    DivisionByZero,
    #[error("the result is too large for a whole number; use decimals")]
    Overflow,
    #[error("`fields` and the top of a script only declare values, and cannot reach the game")]
    NoHost,
    #[error("{}", .0.as_str().map_or_else(|| format!("it threw {:?}", .0), String::from))]
    Thrown(Value),
    /// A native function's own words.
    #[error("{0}")]
    Native(String),
    #[error(transparent)]
    Limit(Limit),
    /// How a native function's [`Suspend`](crate::Suspend) reaches the machine. No host sees it.
    #[error("it cannot wait here")]
    Suspend,
}

impl Error {
    /// What kind it is.
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }

    /// The limit that was passed, if that is what happened.
    pub fn limit(&self) -> Option<&Limit> {
        if let ErrorKind::Limit(limit) = self.kind() { Some(limit) } else { None }
    }

    /// A value is not of the kind that is needed.
    #[cold]
    pub fn expected(expected: Kinds, found: &Value) -> Self {
        ErrorKind::Expected { expected, found: found.describe(), advice: Advice::on(expected, found) }.into()
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    #[inline(never)]
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(kind))
    }
}

impl From<Limit> for Error {
    #[cold]
    fn from(limit: Limit) -> Self {
        ErrorKind::Limit(limit).into()
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        ErrorKind::Native(message).into()
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

/// The nearest right name, if one is near. It is shown as the end of a message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint(pub Option<String>);

impl Hint {
    /// Looks among `known` for what was meant by `name`.
    pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Comparing takes the product of two lengths, and a script can make up names of any length.
        let is_short = |word: &str| word.len() <= 200;
        let lower = name.to_lowercase();
        let others = known.into_iter().filter(|known| *known != name && is_short(known) && is_short(name));
        let scored = others.map(|known| (strsim::jaro_winkler(&lower, &known.to_lowercase()), known));
        let best = scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
        Self(best.map(|(_, known)| known.into()))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |name| write!(f, "; did you mean {name:?}?"))
    }
}

/// How to get the kind of value that is needed from the one that is there. It is shown as the end of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Advice(&'static str);

impl Advice {
    pub(crate) fn on(expected: Kinds, found: &Value) -> Self {
        Self(match found {
            Value::Int(_) | Value::Float(_) if expected == Kinds::BOOL => "; compare it, as in `!= 0`",
            Value::Text(text) if expected == Kinds::BOOL && matches!(text.as_str(), "true" | "false") => {
                "; leave out the quotes"
            }
            _ if expected.without(Kinds::TEXT) == Kinds::FUNCTION => {
                "; put `||` before the code, so that it runs later"
            }
            _ if expected == Kinds::BOOL => "; write `!= ()` to ask whether there is one",
            Value::Unit => "; () is what a missing object or field gives",
            Value::Float(_) if expected.overlaps(Kinds::INT) => "; round it, or use `to_int()`",
            Value::Int(_) | Value::Float(_) if expected == Kinds::TEXT => "; write `${value}` or use `to_string()`",
            Value::Text(_) if expected.overlaps(Kinds::NUMBER) => "; `parse_int` and `parse_float` read a number",
            Value::Object(_) if expected == Kinds::VECTOR => "; use its `position`",
            Value::Int(_) | Value::Float(_) | Value::List(_) if expected == Kinds::VECTOR => "; write `vec2(x, y)`",
            Value::Vector(_) if expected.overlaps(Kinds::NUMBER) => "; use its `x`, `y` or `length()`",
            Value::Map(_) if expected.overlaps(Kinds::LIST) => "; use its `keys()` or `values()`",
            _ => "",
        })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The path of the script or module.
    pub file: Arc<str>,
    /// From 1.
    pub line: usize,
    /// The function that the line is in.
    pub function: Text,
}

/// An error that ended a call.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// What went wrong.
    pub error: Error,
    /// Where, and then each caller in turn.
    pub trace: Vec<Location>,
    /// The same for every failure of one instruction in one version of a script.
    pub site: u64,
}

/// An error that has no place yet. It takes that of the call that it is [thrown into](crate::Runner::resume).
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, trace: Vec::new(), site: 0 }
    }
}

/// The cause and the nearest callers. Its own place is left to whoever shows it.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_SHOWN: usize = 6;
        write!(f, "{:.500}", self.error.to_string())?;
        let [place, callers @ ..] = &self.trace[..] else { return Ok(()) };
        if callers.is_empty() {
            return Ok(());
        }
        write!(f, " (in {}", place.function)?;
        for caller in callers.iter().take(MAX_SHOWN) {
            write!(f, ", called by {} on line {}", caller.function, caller.line)?;
            if caller.file != place.file {
                write!(f, " of {}", caller.file)?;
            }
        }
        if callers.len() > MAX_SHOWN {
            write!(f, ", and {} more", callers.len() - MAX_SHOWN)?;
        }
        f.write_str(")")
    }
}

impl std::error::Error for Failure {}

/// Why a script did not compile.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}, line {line}: {kind}")]
pub struct CompileError {
    /// The path of the script, or of the module that is at fault.
    pub file: Arc<str>,
    /// From 1.
    pub line: usize,
    /// The cause.
    pub kind: CompileErrorKind,
}

/// The kinds of [`CompileError`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum CompileErrorKind {
    #[error("{0}")]
    Syntax(String),
    #[error(
        "only `const` and `import` can stand outside a function; keep what changes in `this`, and set it in `start`"
    )]
    TopLevelStatement,
    #[error("expected fn {0}")]
    CallbackParameters(String),
    #[error("cannot import {path:?}: expected the path of one of the project's scripts, written out{hint}")]
    NoModule { path: Text, hint: Hint },
    #[error("cannot import {path:?}: {cause}")]
    UnreadableModule { path: Text, cause: String },
    #[error("imports go in a circle, or more than 8 deep")]
    ImportDepth,
    #[error("this function has more than 250 variables and arguments in use at once; split it, or use a list")]
    TooManyVariables,
    #[error("{0}")]
    Constant(Failure),
}

/// Why a stored script cannot be loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LoadError {
    /// Its format is another, or it calls natives that have changed since.
    #[error("this script was compiled for another version of Ledge; export the game again")]
    OtherVersion,
    /// Its bytes are not what the compiler wrote.
    #[error("this compiled script is damaged: {0}")]
    Damaged(&'static str),
    /// One of its constants cannot be worked out.
    #[error(transparent)]
    Constant(CompileError),
}

impl LoadError {
    pub(crate) fn unless(holds: bool, damage: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Damaged(damage)) }
    }
}
