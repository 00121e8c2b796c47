//! Starting a scene part of the way through a game: at an entrance, or with a key already in hand.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::{
    Arrival, Obj, World,
    scenes::{Entrance, Reason},
};
use crate::{
    Content,
    components::Script,
    math::{in_limits, point},
    physics,
    progress::Progress,
    project::{Problem, json, scene_path},
    schema::suggest,
    script::Value,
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
        let mut world = Self { playing: true, ..Self::empty(content) };
        world.load_progress(&setup.progress, scene);
        let project = &world.content.project;
        let resumes = project.resume && project.start_scene == scene && arrival == Arrival::Start;
        let saved = resumes.then(|| world.saved_destination()).flatten();
        world.holding_starts(|world| {
            match &saved {
                Some(destination) => world.enter_saved(destination)?,
                None => world.enter(&Entrance { scene: scene.into(), arrival }, Reason::Restart)?,
            }
            setup.variables.iter().try_for_each(|(name, value)| {
                world.preset(name, value).map_err(|cause| fault(&format!("variable {name:?}"), cause))
            })
        })?;
        physics::find_ground(&mut world);
        world.snap_cameras();
        world.deliver_events();
        Ok(world)
    }

    fn preset(&mut self, name: &str, value: &Json) -> Result<(), String> {
        if let Some(variable) = name.strip_prefix("game.").filter(|_| self.find_id("game").is_none()) {
            return self.set_variable(variable, Value::from_json(value));
        }
        // An id may have dots in it.
        let split = name.rmatch_indices('.').find_map(|(at, _)| Some((self.find_id(&name[..at])?, &name[at + 1..])));
        let Some((object, rest)) = split else {
            let Some((id, _)) = name.split_once('.').filter(|_| self.variable(name).is_err()) else {
                return self.set_variable(name, Value::from_json(value));
            };
            return Err(format!("there is no object {id:?}{}", suggest(id, self.objects().map(|it| self.id(it)))));
        };
        match rest.split_once('.') {
            Some(("memory", name)) => self.remember(object, name, Value::from_json(value)),
            Some((key, field)) => self.set_field(object, key, field, value.clone())?,
            None if rest == "active" => {
                self.set_active(object, value.as_bool().ok_or_else(|| json::expected("true or false", value))?);
            }
            None => self.set_script_field(object, rest, value)?,
        }
        Ok(())
    }

    fn set_script_field(&mut self, object: Obj, name: &str, value: &Json) -> Result<(), String> {
        let mut cause = format!("{:?} has no script", self.name(object));
        for script in self.all_on::<Script>(object).collect::<Vec<_>>() {
            let Some(Ok(program)) = self.content.assets.script(&self.settings(script).script).cloned() else {
                continue;
            };
            match program.check_override(name, value) {
                Ok(()) => {
                    self.state_mut(script).forget(name);
                    program.add_fields(self, script, &Map::from_iter([(name.into(), value.clone())]));
                    return Ok(());
                }
                Err(refusal) => cause = refusal,
            }
        }
        Err(cause)
    }
}
