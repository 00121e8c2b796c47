//! The camera, for scripts.

use glam::DVec2;
use ledge_script::Library;

use super::Camera;
use crate::{
    script::READS_UNKNOWN,
    world::{Obj, World},
};

pub(super) fn declare(library: &mut Library) {
    library
        .section("The camera", "The screen is the project's view, in its own pixels.")
        .function("camera()", "The object whose camera is in use.", |world: &mut World| {
            world.camera().map(|camera| world.owner(camera))
        })
        .function("switch_camera(object)", "", |world: &mut World, object: Obj| {
            world.require(object).map(|camera| world.switch_camera(camera))
        })
        .function(
            "follow(object, snap)",
            "Gives that camera a target, and with `snap` goes there at once.",
            |world: &mut World, target: Obj, snap: bool| {
                world.camera().map(|camera| Camera::set_target(world, camera, Some(target), snap))
            },
        )
        .function("snap_camera()", "", |world: &mut World| world.camera().map(|camera| Camera::snap(world, camera)))
        .function("shake(pixels, seconds)", "Shakes it.", |world: &mut World, reach: f64, seconds: f64| {
            world.camera().map(|camera| Camera::shake(world, camera, reach, seconds))
        })
        .function("world_from_screen(point)", "Converts a point.", |world: &mut World, at: DVec2| {
            world.camera_view(1.0).world_from_screen(at)
        })
        .reads(READS_UNKNOWN)
        .function("screen_from_world(point)", "", |world: &mut World, at: DVec2| {
            world.camera_view(1.0).screen_from_world(at)
        })
        // A shake makes the view depend on the tick count.
        .reads(READS_UNKNOWN);
}
