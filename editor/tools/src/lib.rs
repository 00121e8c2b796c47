//! What Ledge's editor does, without its window: an open project, import, export, the time tools and the language service.
//!
//! Nothing here depends on egui, so it builds and tests quickly.

pub mod debug;
pub mod disk;
pub mod editing;
pub mod export;
pub mod import;
pub mod jobs;
pub mod language;
pub mod live;
pub mod lsp;
pub mod session;
pub mod templates;
pub mod text;
pub mod time;
pub mod translate;
pub mod usage;
