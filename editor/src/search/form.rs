//! What the user asks of the solver.

use std::time::Duration;

use egui::{RichText, Ui};
use ledge_engine::{
    World, components::SceneExit, content::ObjectTemplate, game::physics::Collider, game::setup::Setup, schema::Range,
};
use ledge_tools::{
    session::Session,
    time::solver::{Goal, Query, SolveError, parse_variable},
};

use super::VariableGoal;
use crate::widgets;

/// Stands for the goal of collecting everything. Nobody can type it as an id.
const PICKUPS: &str = "\0pickups";

/// Stands for the goal of giving a variable a value.
const VARIABLE: &str = "\0variable";

pub struct Form {
    /// The scene that the ids are of.
    scene: String,
    /// An id, or empty for the scene's own start.
    entrance: String,
    /// An id, or empty for any exit.
    goal: String,
    /// The variable of that goal, and the value that it must come to have.
    wanted: VariableGoal,
    variables: String,
    seconds: f64,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            scene: Default::default(),
            entrance: Default::default(),
            goal: Default::default(),
            wanted: Default::default(),
            variables: Default::default(),
            seconds: 30.0,
        }
    }
}

fn is_trigger(object: &ObjectTemplate) -> bool {
    object.components.iter().any(Collider::is_trigger_template)
}

/// Whether an exit of any scene leads to an object, or it is a bare marker that one might.
fn is_entrance(session: &Session, object: &ObjectTemplate) -> bool {
    let scenes = session.content().scene_names().filter_map(|name| session.content().scene(name).ok());
    let mut parts = scenes.flat_map(|scene| scene.objects.values()).flat_map(|object| &object.components);
    let leads_here = |exit: &SceneExit| exit.scene == session.scene_name() && exit.spawn == *object.id;
    object.components.is_empty() || parts.any(|part| part.settings().is_some_and(leads_here))
}

fn pick(
    ui: &mut Ui,
    session: &Session,
    id: &mut String,
    (name, others): (&str, &[(&str, &str)]),
    fits: impl Fn(&ObjectTemplate) -> bool,
) {
    let objects = &session.world().scene().objects;
    let label = |object: &ObjectTemplate| match object.name == object.id {
        true => object.id.to_string(),
        false => format!("{} ({})", object.name, object.id),
    };
    let other = || others.iter().find(|(value, _)| value == id).map(|(_, label)| (*label).into());
    let shown: String = objects.get(id.as_str()).map(|object| label(object)).or_else(other).unwrap_or_default();
    let choices = || {
        let fitting =
            objects.values().filter(|object| fits(object)).map(|object| (object.id.to_string(), label(object)));
        others.iter().map(|(value, label)| ((*value).into(), (*label).into())).chain(fitting).collect()
    };
    let (response, picked) = widgets::picker(ui, id, shown.into(), choices);
    widgets::named(response, name);
    if let Some(picked) = picked {
        *id = picked;
    }
}

impl Form {
    fn follow(&mut self, session: &Session) {
        if self.scene != session.scene_name() {
            *self = Self { scene: session.scene_name().into(), seconds: self.seconds, ..Self::default() };
            let world = session.world();
            let has_exit = world.first::<SceneExit>().is_some() || world.scene().settings.world_position.is_some();
            self.goal = Goal::collect_all(world).filter(|_| !has_exit).map_or("", |_| PICKUPS).into();
        }
        for id in [&mut self.entrance, &mut self.goal] {
            if id != PICKUPS && id != VARIABLE && !session.world().scene().objects.contains_key(id.as_str()) {
                id.clear();
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        self.follow(session);
        widgets::row(ui, RichText::new("Start"), "Where the player comes in.", |ui, _| {
            pick(ui, session, &mut self.entrance, ("Entrance", &[("", "The scene's start")]), |object| {
                is_entrance(session, object)
            });
        });
        widgets::row(ui, RichText::new("Finish"), "The trigger that the player must touch, without dying.", |ui, _| {
            pick(
                ui,
                session,
                &mut self.goal,
                (
                    "Goal",
                    &[
                        ("", "Any exit but the way in"),
                        (PICKUPS, "Collect every pickup"),
                        (VARIABLE, "A variable has a value"),
                    ],
                ),
                is_trigger,
            );
        });
        if self.goal == VARIABLE {
            self.wanted.show(ui, session);
        }
        let tip = "Set before the scene starts, with ; between them. For example:\n\
            door.active=false\nspring.speed=600\nkey.memory.taken=true\nplayer.PlayerController.air_jumps=1";
        widgets::row(ui, RichText::new("Variables"), tip, |ui, _| {
            let field = egui::TextEdit::singleline(&mut self.variables).desired_width(ui.available_width());
            widgets::named(ui.add(field.hint_text("NAME=VALUE")), "Starting variables").on_hover_text(tip);
        });
        widgets::row(ui, RichText::new("Give up after"), "", |ui, _| {
            let field = widgets::number(ui, &mut self.seconds, Range { min: 1.0, max: 86_400.0, whole: true }, 100.0);
            widgets::named(ui.add_sized([ui.available_width(), 20.0], field.suffix(" s")), "Time limit");
        });
    }

    pub fn limit(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    pub fn query(&mut self, session: &Session) -> Result<Query, SolveError> {
        self.follow(session);
        let variables = self.variables.split(';').filter(|text| !text.trim().is_empty()).map(parse_variable);
        let entrance = Some(self.entrance.clone()).filter(|id| !id.is_empty());
        let setup = Setup { entrance, variables: variables.collect::<Result<_, _>>()?, ..Setup::default() };
        let goal = match self.goal.as_str() {
            "" => Goal::Exit,
            // In a run, some may have been collected already.
            PICKUPS => {
                let scene = World::preview(session.content().clone(), &self.scene)?;
                Goal::collect_all(&scene).ok_or(SolveError::NoPickups)?
            }
            VARIABLE => {
                let (name, value) = self.wanted.chosen(session).ok_or(SolveError::NothingExpected)?;
                Goal::variable(&name, value)
            }
            id => Goal::touch(id),
        };
        Ok(Query { setup, limit: self.limit(), maps_everything: true, ..Query::new(&self.scene, goal) })
    }
}
