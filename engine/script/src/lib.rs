//! Compiles, checks and runs the scripts of Ledge games. It knows nothing of worlds.
//!
//! The language is Rhai, and Rhai's parser reads it. The rest is a compiler and a register machine of our own, because
//! a script that waits must be part of a game's state: a suspended call is a [`Task`], which can be cloned and hashed.
//!
//! A [`Library`] declares what scripts can call, [`compile`] makes a [`Program`], and a [`Runner`] runs one of its
//! functions for a [`Host`]. [`store`] gives a program as bytes, which [`load`] reads without parsing or compiling.
//!
//! ```
//! use ledge_script::{Library, Meter, Runner, Value};
//!
//! let mut library = Library::default();
//! ledge_script::declare_standard(&mut library);
//! let program = ledge_script::compile("count.rhai", "fn add(amount) { this += amount; }", &[], &library)?;
//!
//! let mut this = Value::Int(40);
//! let runner = Runner { host: None, meter: &mut Meter::default(), this: &mut this };
//! runner.call(&program, program.function("add", 1).unwrap(), &[Value::Int(2)])?;
//! assert_eq!(this, Value::Int(42));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod code;
mod compile;
mod error;
mod host;
mod library;
mod limits;
mod link;
mod machine;
mod modules;
mod operations;
mod origins;
mod parse;
mod program;
mod report;
mod source_map;
mod standard;
mod stored;
mod syntax;
mod value;

pub use compile::compile;
pub use error::{Advice, CompileError, CompileErrorKind, Error, ErrorKind, Failure, Hint, LoadError, Location};
pub use host::{Context, Host};
pub use library::{AnyObj, ChangingFunction, Item, ItemKind, Library, NativeFunction, Parameter, Returned, Suspend};
pub use limits::{Limit, MAX_BYTES, MAX_CALL_DEPTH, MAX_ITEMS, MAX_STEPS, Meter};
pub use machine::{CallFrame, Detail, Observation, Outcome, Reached, Runner, Task, set_listener};
pub use modules::Sources;
pub use origins::{Origin, PathPart, TextUse, text_uses, texts_in};
pub use parse::{Spanned, tokens};
pub use program::{FunctionId, Program};
pub use report::{Argument, NativeCall, Warning, WarningKind};
pub use rhai::Token;
pub use standard::{declare_standard, rotate};
pub use stored::{is_stored, load, store};
pub use value::{Census, Function, Kinds, List, Map, Obj, Text, TooLarge, Value};
