//! Ledge's editor, and the commands that work on projects.
//!
//! [`session`] holds an open project and every operation on it, with no user interface. The panels, the viewport
//! and the dialogs only call it.

pub mod app;
mod cli;
pub mod dialogs;
pub mod export;
pub mod import;
pub mod panels;
pub mod session;
pub mod templates;
pub mod time;
pub mod viewport;
mod widgets;
mod workspace;

pub use app::Editor;
pub use cli::main;
pub use workspace::Workspace;
