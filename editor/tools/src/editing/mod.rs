//! What the user can do to a project, by subject. Each function reads a [`Session`](crate::session::Session) and
//! gives it edits, so everything here can be undone.

pub mod arranging;
pub mod bindings;
pub mod cell_size;
pub mod collision_layers;
pub mod components;
mod copied_component;
pub mod every_scene;
pub mod files;
pub mod folders;
pub mod interface;
pub mod links;
mod marked_tiles;
pub mod moving;
mod new_room;
pub mod objects;
pub mod prefabs;
pub mod renaming;
pub mod screen_anchor;
pub mod script_fields;
pub mod scripts;
pub mod shaders;
pub mod sheets;
pub mod sprites;
mod stamp;
pub mod tiles;
pub mod tilesets;

pub use copied_component::CopiedComponent;
pub use marked_tiles::{MarkedTiles, places_of};
pub use stamp::Stamp;
