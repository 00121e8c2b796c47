//! The built-in components. They use the same [`Component`](crate::Component) trait as a game's own.

mod anchor;
mod animator;
mod audio;
mod body;
mod camera;
mod clip;
mod collider;
mod controller;
mod hazard;
mod health;
mod menu;
mod particles;
mod path_mover;
mod patrol;
mod properties;
mod regions;
mod script;
mod sprite;
mod text;
mod tilemap;

pub use anchor::Anchor;
pub use animator::{Animator, AnimatorState};
pub use audio::{AudioSource, AudioState};
pub use body::{BodyState, Rigidbody2D};
pub use camera::{Camera, CameraState, Sight};
pub use clip::{Clip, Frame, FrameData, Strip};
pub use collider::{BoxCollider2D, ColliderState, Edge};
pub use controller::{
    AnimMap, AscentEasing, ControllerHooks, ControllerState, DashStyle, JumpRule, Keybinds, MovementType,
    PlayerController, Pose, Preset,
};
pub use hazard::{Hazard, HazardState};
pub use health::{Health, HealthState};
pub use menu::Menu;
pub use particles::{Particles, ParticlesState};
pub use path_mover::{PathEasing, PathMode, PathMover, PathState};
pub use patrol::{Patrol, PatrolState};
pub use properties::Properties;
pub use regions::{Checkpoint, CheckpointState, SceneExit};
pub use script::{Script, ScriptState};
pub use sprite::{SpriteRenderer, SpriteState};
pub use text::{Text, TextState};
pub use tilemap::Tilemap;

pub(crate) use body::Drive;

use crate::Registry;

impl Registry {
    /// The built-in components.
    pub fn standard() -> Self {
        Self::EMPTY
            .with::<SpriteRenderer>()
            .with::<Animator>()
            .with::<Text>()
            .with::<Particles>()
            .with::<AudioSource>()
            .with::<Menu>()
            .with::<Tilemap>()
            .with::<BoxCollider2D>()
            .with::<Rigidbody2D>()
            .with::<PlayerController>()
            .with::<PathMover>()
            .with::<Patrol>()
            .with::<Camera>()
            .with::<Health>()
            .with::<Hazard>()
            .with::<SceneExit>()
            .with::<Checkpoint>()
            .with::<Properties>()
            .with::<Script>()
    }
}
