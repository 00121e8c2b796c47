//! Every built-in component, from the subjects in [`game`](crate::game).

pub use crate::{
    game::{
        animation::{Animator, AnimatorState},
        camera::{Camera, CameraState},
        danger::{Hazard, HazardState, Health, HealthState},
        dialogue::{Dialogue, DialogueChoice, DialogueLine, DialogueStart, DialogueState},
        effects::{AudioSource, AudioState, Particles, ParticlesState},
        interface::{Bar, Button, Layout, LayoutState, Panel, Slider, SliderState, TextField, TextFieldState},
        lights::Light,
        menus::Menu,
        movement::{
            AnimMap, AscentEasing, ControllerHooks, ControllerState, DashStyle, JumpRule, Keybinds, MovementType,
            PathEasing, PathMode, PathMover, PathState, Patrol, PatrolState, PlayerController, Pose, Preset,
        },
        navigation::{Navigator, NavigatorState},
        physics::{BodyState, BoxCollider2D, CircleCollider2D, ColliderState, Edge, Rigidbody2D},
        properties::Properties,
        scenes::{Checkpoint, CheckpointState, SceneExit},
        scripting::{Script, ScriptState},
        sprites::{SpriteRenderer, SpriteState},
        text::{Text, TextState},
        tilemaps::{Tilemap, TilemapState},
    },
    math::Anchor,
    media::{Clip, Frame, FrameData, Strip},
};
