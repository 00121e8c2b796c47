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

// Each module uses only those that stand above it here. `docs/architecture.md` describes the layers.

// Base.
pub mod clock;
pub mod color;
pub mod log;
pub mod math;
pub mod profile;
mod sorting;
pub mod stack;

mod tokens;

mod hash;
pub mod problem;
pub mod value;

pub mod json;

pub mod schema;

// Data and algorithms.
mod controls;
pub mod files;
pub mod pack;

pub mod data;
pub mod media;

pub mod settings;
pub mod tiles;
pub mod translation;

mod collision;
pub mod shader;
pub mod typography;

pub mod draw;
mod paged;
mod paths;
pub mod script;

pub mod content;

pub mod project;

// The world.
pub mod world;

// The rules of play.
pub mod game;

// What hosts and tools build on them.
pub mod components;
mod frame;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod playtest;
#[cfg(feature = "sound")]
pub mod sound;
pub mod trace;

/// Actions, keys and pads, and recordings of them.
pub mod input {
    pub use crate::{controls::*, playtest::Replay};
}

pub use color::Color;
pub use content::Content;
pub use controls::Input;
pub use project::Document;
pub use schema::Role;
pub use value::Value;
pub use world::{Batch, Component, Event, EventKind, EventType, Handle, Obj, Registry, Resource, World};

/// Differs between any two versions of the engine's source. A runtime holds it for an export to find.
pub const ENGINE_MARK: &str = concat!("<ledge-engine ", env!("LEDGE_FINGERPRINT"), ">");
