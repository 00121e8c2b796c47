//! Changing scenes, for scripts.

use ledge_script::{Library, Text};
use serde::{
    Deserialize,
    de::value::{Error, StrDeserializer},
};

use crate::{
    game::flow::{Arrival, TransitionStyle},
    world::World,
};

/// The name of the function that leaves a scene.
pub const SWITCH_SCENE: &str = "switch_scene";

fn switch_scene(world: &mut World, scene: &str, id: &str, transition: &str) -> Result<(), Error> {
    let style = TransitionStyle::deserialize(StrDeserializer::<Error>::new(transition))?;
    world.switch_scene(scene, if id.is_empty() { Arrival::Start } else { Arrival::Object(id.into()) }, style);
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("The game", "")
        .function("scene_name()", "The scene that is playing.", |world: &mut World| Text::from(world.scene_name()))
        .function(
            &format!("{SWITCH_SCENE}(name)"),
            "Arrives at the object `id`, or with none or `\"\"` at the scene's start. The `transition` is `\"fade\"`, as usual, `\"wipe\"`, `\"circle\"` or `\"none\"`. Once the player has died, only `on_death`, a message or a timer can do this.",
            |world: &mut World, scene: &str| world.switch_scene(scene, Arrival::Start, TransitionStyle::Fade),
        )
        .function(&format!("{SWITCH_SCENE}(name, id)"), "", |world: &mut World, scene: &str, id: &str| {
            world.switch_scene(scene, Arrival::Object(id.into()), TransitionStyle::Fade);
        })
        .function(&format!("{SWITCH_SCENE}(name, id, transition)"), "", switch_scene)
        .names("name", "scene")
        .names("id", "object")
        .costs(500)
        .function("restart_scene()", "Reloads the scene at the end of the tick. Remembered values are kept.", World::restart_scene)
        .function("retry()", "The same, from the last checkpoint or entrance.", World::retry)
        ;
}
