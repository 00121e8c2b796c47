//! What scripts can do beyond one object: variables, scenes, saved progress, the camera and the log.

use glam::DVec2;
use rhai::{Dynamic, FuncRegistration, ImmutableString, NativeCallContext, Position};

use super::{
    Answer, Api, Data,
    lending::{source, with_object, with_world},
    number,
    objects::{optional, with_part},
};
use crate::{
    Handle, Obj, World,
    components::Camera,
    log::{Level, Message},
    progress::Options,
    world::Arrival,
};

/// The value of the word `game`, whose properties are the project's variables.
#[derive(Clone)]
struct Game;

pub(super) fn register(api: &mut Api) {
    register_variables(api);
    register_progress(api);
    register_camera(api);
    register_log(api);
}

fn register_variables(api: &mut Api) {
    let engine = api.engine.register_type_with_name::<Game>("Game");
    engine.on_var(|name, local, mut context| {
        super::limits::watch_nesting(&mut context)?;
        Ok((local == 0 && name == "game").then(|| Dynamic::from(Game)))
    });
    // Rhai looks to the indexer for a property that it does not know. `game` is a constant, which only a pure setter may have.
    engine.register_indexer_get(|_: &mut Game, name: &str| with_world(|world| Ok(world.variable(name)?.0)));
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(
        engine,
        |_: &mut Game, name: &str, value: Dynamic| {
            with_world(|world| Ok(world.set_variable(name, Data::kept(value)?)?))
        },
    );
    let switch = |scene: &str, arrival| with_world(|world| Ok(world.switch_scene(scene, arrival, true)));
    api.section("The game", "")
        .describe("game.NAME =", "One of the `variables` in `project.json`. They outlive scenes and deaths, and keep the kind of their first value.")
        .function("scene_name()", "The scene that is playing.", || {
            with_world(|world| Ok(world.scene_name().to_owned()))
        })
        .function(
            "switch_scene(name)",
            "Fades, and arrives at the scene's start or at the object `id`. Once the player has died, only `on_death`, a message or a timer can do this.",
            move |scene: &str| switch(scene, Arrival::Start),
        )
        .function("switch_scene(name, id)", "", move |scene: &str, id: &str| switch(scene, Arrival::Object(id.into())))
        .function(
            "restart_scene()",
            "Builds the scene afresh at the end of the tick. What is remembered stays.",
            || with_world(|world| Ok(world.restart_scene())),
        )
        .function("retry()", "The same, from the last checkpoint or entrance.", || {
            with_world(|world| Ok(world.retry()))
        })
        .function("quit()", "Saves, and ends the game.", || with_world(|world| Ok(world.quit())));
}

/// Runs `work` that reads the save slot, which the solver knows nothing of.
fn with_slot<T>(work: impl FnOnce(&mut World) -> T) -> Answer<T> {
    with_world(|world| {
        world.note_reads(|reads| reads.unknown = true);
        Ok(work(world))
    })
}

fn known(group: &str) -> Answer {
    Options::GROUPS
        .contains(&group)
        .then_some(())
        .ok_or_else(|| format!("expected one of {}", Options::GROUPS.join(", ")).into())
}

fn register_progress(api: &mut Api) {
    api.section("Saved progress", "These do what the buttons of a [menu](menus.md) do.")
        .function("save_progress()", "Saves now, as a checkpoint or a change of scene does.", || {
            with_world(|world| Ok(world.save_progress()))
        })
        .function("can_continue()", "Whether there is a saved place.", || with_slot(|world| world.can_continue()))
        .function("continue_game()", "Fades to it, with the saved variables and memory.", || {
            with_slot(World::continue_game)
        })
        .function(
            "new_game(scene)",
            "Resets the variables that do not last and forgets what is remembered, at once, and fades to a scene.",
            |scene: &str| with_world(|world| Ok(world.new_game(scene))),
        )
        .function(
            "volume(group)",
            "The player's volume for `\"master\"`, `\"music\"` or `\"effects\"`, from 0 to 1.",
            |group: &str| known(group).and_then(|()| with_slot(|world| world.options().volume(group))),
        )
        .function("set_volume(group, volume)", "", |group: &str, volume: Dynamic| {
            let volume = known(group).and_then(|()| number(&volume))?;
            with_world(|world| Ok(world.change_options(|options| _ = options.set_volume(group, volume))))
        })
        .function("toggle_full_screen()", "Switches between a window and the full screen.", || {
            with_world(|world| Ok(world.change_options(|options| options.full_screen ^= true)))
        });
}

fn with_camera(work: impl FnOnce(&mut World, Handle<Camera>)) -> Answer {
    with_world(|world| Ok(world.camera().map_or((), |camera| work(world, camera))))
}

fn register_camera(api: &mut Api) {
    api.section("The camera", "The screen is the project's view, in its own pixels.")
        .function("camera()", "The object whose camera is in use.", || {
            with_world(|world| Ok(optional(world.camera().map(|camera| world.owner(camera)))))
        })
        .function("switch_camera(object)", "", |object: Obj| with_part(object, World::switch_camera))
        .function(
            "follow(object, snap)",
            "Gives that camera a target, and with `snap` goes there at once.",
            |target: Obj, snap: bool| {
                with_object(target, |_| Ok(()))?;
                with_camera(|world, camera| Camera::set_target(world, camera, Some(target), snap))
            },
        )
        .function("snap_camera()", "", || with_camera(Camera::snap))
        .function("shake(pixels, seconds)", "Shakes it.", |reach: Dynamic, seconds: Dynamic| {
            let (reach, seconds) = (number(&reach)?, number(&seconds)?);
            with_camera(|world, camera| Camera::shake(world, camera, reach, seconds))
        })
        .function("world_from_screen(point)", "Converts a point.", |at: DVec2| {
            with_world(|world| Ok(world.read_sight().world_from_screen(at)))
        })
        .function("screen_from_world(point)", "", |at: DVec2| {
            with_world(|world| Ok(world.read_sight().screen_from_world(at)))
        });
}

fn log(level: Level, text: &str, module: Option<&str>, place: Position) -> Answer {
    let message = Message::new(level, module.unwrap_or(&source()), format!("{text:.2000}"));
    with_world(|world| Ok(world.log_message(Message { line: place.line(), ..message })))
}

fn register_log(api: &mut Api) {
    api.engine.on_print(|text| _ = log(Level::Info, text, None, Position::NONE));
    api.engine.on_debug(|text, module, place| _ = log(Level::Info, text, module, place));
    api.section("The log", "").describe("print(value)", "Adds a line, with the script's path as its source.");
    for (form, level) in
        [("log_info(value)", Level::Info), ("log_warning(value)", Level::Warning), ("log_error(value)", Level::Error)]
    {
        // Only the interpreter knows the text of an object or a vector.
        api.function(form, "", move |context: NativeCallContext, value: Dynamic| {
            let text = context.call_native_fn::<ImmutableString>("to_string", (value,))?;
            log(level, &text, context.call_source(), context.call_position())
        });
    }
}
