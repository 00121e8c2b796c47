//! Cameras, and the view that they give.

mod component;
mod framing;
mod script_functions;
mod slide;
mod view;

pub use component::{Camera, CameraState};
pub use slide::Slide;
pub use view::CameraView;

use glam::DVec2;

use crate::{
    math::{Transform, point},
    world::{Registry, Stage, World},
};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Camera>()
        .with_resource::<view::ChosenCamera>()
        .with_resource::<slide::CurrentSlide>()
        .with_step(Stage::Input, Slide::advance)
        .with_step(Stage::LeftScene, |world| *world.resource_mut() = view::ChosenCamera(None))
        .with_step(Stage::SceneBuilt, snap_to_targets)
        .with_step(Stage::Edited, after_edit)
        .with_script_functions(script_functions::declare)
}

fn after_edit(world: &mut World) {
    if !world.is_playing() {
        snap_to_targets(world);
    }
}

fn snap_to_targets(world: &mut World) {
    for camera in world.all::<Camera>() {
        Camera::snap(world, camera);
    }
    if !world.is_playing() {
        // A designer looks for the HUD over what the camera shows.
        let view = world.camera_view(1.0);
        let scale = DVec2::splat(1.0 / view.zoom);
        world.set_preview_screen(Transform { position: point(view.top_left.round()), rotation: 0.0, scale });
    }
}
