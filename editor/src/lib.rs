//! Ledge's editor, and the commands that work on projects.
//!
//! [`ledge_tools::session`] holds an open project, with no user interface. This crate is the window on it. Its modules
//! are layers, and each uses only those after it: `cli`, `app`, `panels`, `viewport`, `extensions`, `commands`,
//! `dialogs`, `playtest`, `search`, `workspace`, `view`, `widgets`, `theme`, `help` and `job`.

mod app;
mod cli;
mod commands;
mod dialogs;
mod extensions;
pub mod help;
mod job;
mod panels;
mod playtest;
mod search;
mod theme;
pub mod view;
mod viewport;
mod widgets;
mod workspace;

pub use app::{Editor, all_commands};
pub use cli::main;
pub use panels::Panel;
pub use workspace::{BackgroundChecks, Command, Dialog, EditorWindow, Leaving, Workspace};
