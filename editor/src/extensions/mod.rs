//! What the editor adds for particular types of component: an icon, inspector rows, gizmos and overlays.
//!
//! A component needs none of this to be edited, since its fields come from its declaration.

mod animator;
mod box_collider;
mod camera;
mod circle_collider;
mod dialogue;
pub mod gizmo;
mod interface;
mod light;
mod navigator;
mod path_mover;
pub mod player_controller;
mod scene_exit;
pub mod script;
mod sprite_renderer;
mod tilemap;

use egui::{Painter, Ui};
use ledge_engine::{
    Component, Obj,
    components::{AudioSource, Checkpoint, Hazard, Particles, Text},
    content::ObjectTemplate,
    project::Address,
};
use ledge_tools::session::Session;
use lucide_icons::Icon;

use crate::{widgets::Form, workspace::Workspace};
use gizmo::Gizmo;

/// Every extension. An object gets the first icon that it has a component for.
pub const EXTENSIONS: &[Extension] = &[
    player_controller::EXTENSION,
    camera::EXTENSION,
    tilemap::EXTENSION,
    scene_exit::EXTENSION,
    Extension { prepare_form: animator::offer_clips, ..Extension::with_icon::<Checkpoint>(Icon::Flag) },
    Extension::with_icon::<Hazard>(Icon::Zap),
    dialogue::EXTENSION,
    interface::BUTTON,
    interface::SLIDER,
    interface::TEXT_FIELD,
    interface::BAR,
    interface::PANEL,
    interface::LAYOUT,
    Extension::with_icon::<Text>(Icon::Type),
    sprite_renderer::EXTENSION,
    light::EXTENSION,
    Extension::with_icon::<Particles>(Icon::Sparkles),
    Extension::with_icon::<AudioSource>(Icon::Volume2),
    script::EXTENSION,
    navigator::EXTENSION,
    box_collider::EXTENSION,
    circle_collider::EXTENSION,
    animator::EXTENSION,
    path_mover::EXTENSION,
];

/// The component that the inspector shows.
pub struct Inspected<'a> {
    /// Its object's id.
    pub id: &'a str,
    pub address: &'a Address,
}

/// What the editor adds for one type of component. Begin from [`Self::of`], and set what is needed.
#[derive(Clone, Copy)]
pub struct Extension {
    component: &'static str,
    is_on: fn(&ObjectTemplate) -> bool,
    /// What stands for it in lists.
    pub icon: Option<Icon>,
    /// Whether the inspector shows it above the other components, as what a designer most often comes for.
    pub comes_first: bool,
    /// The fields that are edited elsewhere, and get no row.
    pub hidden_fields: &'static [&'static str],
    /// Gives its text fields their choices.
    pub prepare_form: fn(&mut Form, &Session, &Inspected),
    /// Shown above its fields, while only one object is selected.
    pub buttons: fn(&mut Ui, &mut Workspace, &Inspected),
    /// Shown between the buttons and its fields.
    pub first_rows: fn(&mut Ui, &mut Workspace, &Inspected, &Form),
    /// Shown below its fields.
    pub extra_rows: fn(&mut Ui, &mut Workspace, &Inspected, &Form),
    /// What can be dragged on the only selected object, which may lack the component.
    pub gizmos: fn(&Workspace, Obj) -> Vec<Gizmo>,
    /// Drawn for each selected object while the Select tool is in hand. The object may lack the component.
    pub selection_overlay: fn(&Painter, &Workspace, Obj),
    /// Drawn over the scene, unless that is seen as the player sees it.
    pub scene_overlay: fn(&Painter, &Workspace),
}

impl Extension {
    const NONE: Self = Self {
        component: "",
        is_on: |_| false,
        icon: None,
        comes_first: false,
        hidden_fields: &[],
        prepare_form: |_, _, _| {},
        buttons: |_, _, _| {},
        first_rows: |_, _, _, _| {},
        extra_rows: |_, _, _, _| {},
        gizmos: |_, _| Vec::new(),
        selection_overlay: |_, _, _| {},
        scene_overlay: |_, _| {},
    };

    /// An extension that adds nothing yet.
    const fn of<C: Component>() -> Self {
        Self {
            component: C::NAME,
            is_on: |object| object.components.iter().any(|it| it.settings::<C>().is_some()),
            ..Self::NONE
        }
    }

    const fn with_icon<C: Component>(icon: Icon) -> Self {
        Self { icon: Some(icon), ..Self::of::<C>() }
    }

    /// The extension for the type of this name, or one that adds nothing.
    pub fn find(component: &str) -> Self {
        EXTENSIONS.iter().find(|extension| extension.component == component).copied().unwrap_or(Self::NONE)
    }
}

/// The icon for the most telling of an object's components.
pub fn object_icon(object: &ObjectTemplate) -> Icon {
    EXTENSIONS
        .iter()
        .filter(|extension| (extension.is_on)(object))
        .find_map(|extension| extension.icon)
        .unwrap_or(Icon::Locate)
}
