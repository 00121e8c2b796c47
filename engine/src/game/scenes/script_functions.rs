//! Changing scenes, for scripts.

use ledge_script::{Library, Text};

use crate::{game::flow::Arrival, world::World};

/// The name of the function that leaves a scene.
pub const SWITCH_SCENE: &str = "switch_scene";

pub(super) fn declare(library: &mut Library) {
    library
        .section("The game", "")
        .function("scene_name()", "The scene that is playing.", |world: &mut World| Text::from(world.scene_name()))
        .function(
            &format!("{SWITCH_SCENE}(name)"),
            "Fades, and arrives at the scene's start or at the object `id`. Once the player has died, only `on_death`, a message or a timer can do this.",
            |world: &mut World, scene: &str| world.switch_scene(scene, Arrival::Start, true),
        )
        .function(&format!("{SWITCH_SCENE}(name, id)"), "", |world: &mut World, scene: &str, id: &str| {
            world.switch_scene(scene, Arrival::Object(id.into()), true);
        })
        .names("name", "scene")
        .names("id", "object")
        .costs(500)
        .function("restart_scene()", "Builds the scene afresh at the end of the tick. What is remembered stays.", World::restart_scene)
        .function("retry()", "The same, from the last checkpoint or entrance.", World::retry)
        ;
}
