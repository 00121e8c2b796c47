//! Turns a text into placed glyphs: markup, font fallback, shaping, direction and line breaks.
//!
//! A layout depends only on the text and the project's files, and is the same on every system, so a tick may measure
//! one. Layouts are cached, which never changes a result.
//!
//! ```text
//! Label ──read──▶ characters ──shape──▶ clusters ──wrap and order──▶ Block ──size and anchor──▶ TextLayout
//! ```

mod block;
mod cache;
mod characters;
mod font;
mod fonts;
mod label;
mod layout;
pub mod markup;
mod outline;
mod shaping;

pub use font::{Font, NotAFont};
pub use fonts::Fonts;
pub use label::Label;
pub use layout::{Line, TextLayout};

pub(crate) use cache::LayoutCache;
pub(crate) use outline::Outline;
pub(crate) use shaping::{Cluster, Ink};
