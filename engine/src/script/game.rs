//! What scripts can do beyond one object: variables, scenes, saved progress, the camera and the log.

use glam::DVec2;
use ledge_script::{Context, Library};

use super::{Answer, Text, Value, host::READS_UNKNOWN, objects::part};
use crate::{
    Obj, World,
    components::Camera,
    log::{Level, Message},
    progress::Options,
    world::Arrival,
};

/// The name of the function that leaves a scene.
pub(super) const SWITCH_SCENE: &str = "switch_scene";

pub(super) fn declare(library: &mut Library) {
    declare_scenes(library);
    declare_progress(library);
    declare_camera(library);
    declare_log(library);
}

fn declare_scenes(library: &mut Library) {
    library
        .section("The game", "")
        .variables(
            "game",
            "variable",
            "One of the `variables` in `project.json`. They outlive scenes and deaths, and keep the kind of their first value.",
        )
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
        .function("quit()", "Saves, and ends the game.", World::quit)
        .costs(500);
}

fn known(group: &str) -> Answer<&str> {
    if Options::GROUPS.contains(&group) {
        Ok(group)
    } else {
        Err(format!("expected one of {}", Options::GROUPS.join(", ")).into())
    }
}

fn declare_progress(library: &mut Library) {
    library
        .section("Saved progress", "These do what the buttons of a [menu](menus.md) do.")
        .function("save_progress()", "Saves now, as a checkpoint or a change of scene does.", World::save_progress)
        .costs(5000)
        .function("can_continue()", "Whether there is a saved place.", |world: &mut World| world.can_continue())
        .reads(READS_UNKNOWN)
        .function("continue_game()", "Fades to it, with the saved variables and memory.", World::continue_game)
        .reads(READS_UNKNOWN)
        .function(
            "new_game(scene)",
            "Resets the variables that do not last and forgets what is remembered, at once, and fades to a scene.",
            World::new_game,
        )
        .names("scene", "scene")
        .costs(500)
        .function(
            "volume(group)",
            "The player's volume for `\"master\"`, `\"music\"` or `\"effects\"`, from 0 to 1.",
            |world: &mut World, group: &str| known(group).map(|group| world.options().volume(group)),
        )
        .reads(READS_UNKNOWN)
        .function("set_volume(group, volume)", "", |world: &mut World, group: &str, volume: f64| {
            known(group).map(|group| world.change_options(|options| _ = options.set_volume(group, volume)))
        })
        .function("toggle_full_screen()", "Switches between a window and the full screen.", |world: &mut World| {
            world.change_options(|options| options.full_screen ^= true);
        });
}

fn declare_camera(library: &mut Library) {
    library
        .section("The camera", "The screen is the project's view, in its own pixels.")
        .function("camera()", "The object whose camera is in use.", |world: &mut World| {
            world.camera().map(|camera| world.owner(camera))
        })
        .function("switch_camera(object)", "", |world: &mut World, object: Obj| {
            part(world, object).map(|camera| world.switch_camera(camera))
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
            world.read_sight().world_from_screen(at)
        })
        .function("screen_from_world(point)", "", |world: &mut World, at: DVec2| {
            world.read_sight().screen_from_world(at)
        });
}

/// Where there is no game, as in `fields`, there is no log either.
fn log(cx: &mut Context, level: Level, text: &str) {
    let place = cx.location();
    let message = Message::new(level, place.as_ref().map_or("", |place| &place.file), format!("{text:.2000}"));
    if let Ok(world) = cx.host::<World>() {
        world.log_message(Message { line: place.map(|place| place.line), ..message });
    }
}

fn declare_log(library: &mut Library) {
    library.section("The log", "");
    for (form, doc, level) in [
        ("print(value)", "Adds a line, with the script's path as its source.", Level::Info),
        ("log_info(value)", "", Level::Info),
        ("log_warning(value)", "", Level::Warning),
        ("log_error(value)", "", Level::Error),
    ] {
        library.function(form, doc, move |cx: &mut Context, value: &Value| {
            cx.to_text(value).map(|text| log(cx, level, &text))
        });
    }
    library
        .function("debug(value)", "", |cx: &mut Context, value: &Value| {
            cx.to_debug_text(value).map(|text| log(cx, Level::Info, &text))
        })
        .function("print()", "", |cx: &mut Context| log(cx, Level::Info, ""))
        .costs(100);
}
