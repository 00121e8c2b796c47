//! The declarations of everything in a project's files that is not a component.

mod dialogue;
mod intended;
mod looks;
mod menus;
mod players;
mod project;
mod renames;
mod scene;
mod theme;

pub use dialogue::{DialogueSettings, Speaker};
pub use intended::{FindingKind, IntendedFinding};
pub use looks::{Art, ImageSettings, PostEffect, Scaling, StockEffect};
pub use menus::{MenuAction, MenuItem, MenuSettings};
pub use players::PlayerSettings;
pub use project::{DeathMode, GameVersion, ProjectSettings, WindowSettings};
pub use renames::{Rename, RenameKind};
pub use scene::{MAX_OBJECTS, ObjectProperties, SceneSettings};
pub use theme::{Skin, Theme};
