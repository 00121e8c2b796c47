//! The values of a running game: where each lies, how it reads, and how to change it for one run.

mod describe;
mod place;
mod spawned;
mod write;

pub use describe::{describe, parts};
pub use place::{Key, Place, Root, component_places, object_places};
pub use spawned::{Group, groups};
pub use write::WriteError;
