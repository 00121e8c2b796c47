//! Ledge's editor, and the commands that work on projects.

mod cli;
pub mod import;
pub mod templates;
pub mod time;

pub use cli::main;
