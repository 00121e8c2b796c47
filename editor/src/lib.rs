//! Ledge's editor, and the commands that work on projects.
//!
//! [`ledge_tools::session`] holds an open project and every operation on it, with no user interface. The panels, the viewport
//! and the dialogs only call it.

pub mod app;
mod cli;
pub mod dialogs;
pub mod panels;
pub mod viewport;
mod widgets;
mod workspace;

pub use app::Editor;
pub use cli::main;
pub use workspace::Workspace;
