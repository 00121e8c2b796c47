//! A point on the selected object that can be dragged.

use egui::{Color32, Modifiers};
use glam::DVec2;
use ledge_engine::{
    math::Transform,
    project::{Address, Edit},
};
use lucide_icons::Icon;
use serde_json::Value;

use crate::workspace::Workspace;

/// How a gizmo is drawn.
pub enum GizmoShape {
    /// A disc with an icon on it.
    Badge(Icon, Color32),
    Dot(Color32),
    Square(Color32),
}

/// A drag of a gizmo, so far. Points are in the world.
pub struct GizmoDrag {
    /// The address of the object's own fields.
    pub object: Address,
    pub from: DVec2,
    pub to: DVec2,
    pub modifiers: Modifiers,
    /// The object's transform in the world when the drag began.
    pub world: Transform,
    /// Its own transform as the level had it then, whatever the game has done to it.
    pub local: Transform,
}

type DragEdits = dyn Fn(&Workspace, &GizmoDrag) -> Vec<Edit>;

/// A point on the selected object that can be dragged.
pub struct Gizmo {
    /// What the undo history calls a drag of it.
    pub label: &'static str,
    /// Where it is in the world.
    pub at: DVec2,
    pub shape: GizmoShape,
    /// Whether it also makes its edits when the pointer has not moved.
    pub edits_on_click: bool,
    pub edits: Box<DragEdits>,
}

impl Gizmo {
    pub fn new(
        label: &'static str,
        at: DVec2,
        shape: GizmoShape,
        edits: impl Fn(&Workspace, &GizmoDrag) -> Vec<Edit> + 'static,
    ) -> Self {
        Self { label, at, shape, edits_on_click: false, edits: Box::new(edits) }
    }
}

/// The edit that sets a field.
pub fn set(address: &Address, field: &str, value: Value) -> Edit {
    Edit::Set(address.clone(), field.into(), Some(value))
}
