//! Ledge's engine. The whole game state is one plain value, the [`World`], and a tick is a pure function of that
//! value and an [`Input`].
//!
//! ```
//! use ledge_engine::{Document, Input, Registry, World, project::Files};
//!
//! let files = Files::from_iter([
//!     ("project.json", r#"{ "format": 1 }"#),
//!     ("scenes/main.json", r#"{ "format": 1, "objects": [
//!         { "id": "crate", "components": [{ "type": "BoxCollider2D", "size": [8, 8] }, { "type": "Rigidbody2D" }] }
//!     ] }"#),
//! ]);
//! let document = Document::load(files, Registry::standard())?;
//! let mut world = World::start(document.content().clone(), "main")?;
//! let before = world.clone();
//! world.step(Input::default());
//!
//! let falling = world.find_id("crate").unwrap();
//! assert!(world.position(falling).y > before.position(falling).y);
//! # Ok::<(), ledge_engine::project::Problem>(())
//! ```

pub mod clock;
pub mod color;
pub mod components;
pub mod content;
pub mod draw;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod input;
pub mod log;
pub mod math;
pub mod menu;
mod particles;
pub mod physics;
pub mod playtest;
pub mod profile;
pub mod progress;
pub mod project;
pub mod schema;
pub mod script;
pub mod sound;
pub mod tiles;
pub mod trace;
pub mod world;

pub use color::Color;
pub use content::Content;
pub use input::Input;
pub use project::Document;
pub use world::{Component, Event, EventKind, Handle, Obj, Registry, World};

/// Differs between any two versions of the engine's source. A runtime holds it for an export to find.
pub const ENGINE_MARK: &str = concat!("<ledge-engine ", env!("LEDGE_FINGERPRINT"), ">");
