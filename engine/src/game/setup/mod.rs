//! Starting a scene part of the way through a game: at an entrance, or with a key already in hand.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use crate::{
    content::Content,
    files::scene_path,
    game::{
        flow::{Arrival, Entrance, Reason},
        saves::{Progress, enter_saved, load_progress, saved_destination},
        scenes::enter,
        scripting::override_field,
        variables::VariableError,
    },
    math::{in_limits, point},
    problem::Problem,
    schema::suggest,
    script::OverrideError,
    value::Value,
    world::{Stage, World, WorldError},
};

/// How a scene begins, where that is not as its file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The id of the object that the player starts at, as if it had come through an exit.
    pub entrance: Option<String>,
    /// Where the player's feet start. It outranks the entrance.
    pub feet: Option<[f64; 2]>,
    /// Values that are set before anything starts. Each is one of the game's variables, or is named `ID.active`,
    /// `ID.FIELD` for a field that the
    /// object's script declares, `ID.COMPONENT.FIELD`, or `ID.memory.NAME` for a value that it remembers.
    pub variables: Map<String, Json>,
    /// The player's saved game.
    pub progress: Progress,
    /// The code of the language to play in, if not the one that the game is written in.
    pub language: Option<String>,
}

impl World {
    /// Starts a scene in a way of the caller's choosing. The result is tick 0.
    pub fn start_with(content: Arc<Content>, scene: &str, setup: &Setup) -> Result<Self, Problem> {
        if *setup == Setup::default() {
            return Self::start(content, scene);
        }
        let fault = |place: &str, cause| Problem::error(scene_path(scene), place, cause);
        let objects = &content.scene(scene)?.objects;
        let arrival = match (setup.feet, &setup.entrance) {
            (Some(feet), _) if in_limits(feet.into()) => Arrival::Feet(point(feet.into())),
            (Some(feet), _) => return Err(fault("the player's start", format!("{feet:?} lies outside the world"))),
            (None, Some(id)) if objects.contains_key(id.as_str()) => Arrival::Object(id.as_str().into()),
            (None, Some(id)) => {
                let hint = suggest(id, objects.keys().map(|id| &**id));
                return Err(fault("entrance", format!("there is no object {id:?}{hint}")));
            }
            (None, None) => Arrival::Start,
        };
        let mut world = Self::empty(content);
        load_progress(&mut world, &setup.progress, scene);
        if let Some(code) = &setup.language {
            world.use_language(code).map_err(|error| Problem::error("locales", "", error.to_string()))?;
        }
        let project = &world.content().project;
        let resumes = project.resume && project.start_scene == scene && arrival == Arrival::Start;
        let saved = resumes.then(|| saved_destination(&mut world)).flatten();
        world.deferring_starts(|world| {
            match &saved {
                Some(destination) => enter_saved(world, destination)?,
                None => enter(world, &Entrance { scene: scene.into(), arrival }, Reason::Restart)?,
            }
            setup.variables.iter().try_for_each(|(name, value)| {
                set_start_value(world, name, value)
                    .map_err(|error| fault(&format!("variable {name:?}"), error.to_string()))
            })
        })?;
        world.run_stage(Stage::SceneBuilt);
        world.deliver_events();
        Ok(world)
    }
}

/// One of [`Setup::variables`] cannot be set.
#[derive(Debug, thiserror::Error)]
enum StartValueError {
    #[error("there is no object {id:?}{hint}")]
    UnknownObject { id: String, hint: String },
    #[error("expected true or false, found {0}")]
    NotASwitch(Json),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error(transparent)]
    Field(#[from] WorldError),
    #[error(transparent)]
    ScriptField(#[from] OverrideError),
}

fn set_start_value(world: &mut World, name: &str, json: &Json) -> Result<(), StartValueError> {
    let value = Value::from_json(json);
    if let Some(variable) = name.strip_prefix("game.").filter(|_| world.find_id("game").is_none()) {
        return Ok(world.set_variable(variable, value)?);
    }
    // An id may have dots in it.
    let split = name.rmatch_indices('.').find_map(|(at, _)| Some((world.find_id(&name[..at])?, &name[at + 1..])));
    let Some((object, rest)) = split else {
        let Some((id, _)) = name.split_once('.').filter(|_| world.variable(name).is_err()) else {
            return Ok(world.set_variable(name, value)?);
        };
        let hint = suggest(id, world.objects().map(|object| world.id(object)));
        return Err(StartValueError::UnknownObject { id: id.into(), hint });
    };
    match rest.split_once('.') {
        Some(("memory", name)) => world.remember(object, name, value),
        Some((key, field)) => world.set_field(world.find_field(object, key, field)?, value)?,
        None if rest == "active" => {
            world.set_active(object, json.as_bool().ok_or_else(|| StartValueError::NotASwitch(json.clone()))?);
        }
        None => override_field(world, object, rest, json)?,
    }
    Ok(())
}
