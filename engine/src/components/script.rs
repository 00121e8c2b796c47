//! Runs a script file on an object.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Component, Event, EventKind, Handle, World,
    content::Assets,
    log::Level,
    schema::Link,
    script::{Arguments, Callback, Data, Program},
    world::{Contact, Phase},
};

/// Runs a Rhai script on its object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Script {
    /// The script.
    #[schemars(extend("format" = "script"))]
    pub script: String,
    /// Values for this object in place of those that the script's `fields` declares.
    pub fields: Map<String, Value>,
}

/// A script in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ScriptState {
    /// The script's `this`, which clones of the world share until the script next runs.
    pub this: Arc<Data>,
    /// Whether it has failed and been switched off.
    pub failed: bool,
    /// Whether `start` was broken when it was due, and so is to run once the file has been repaired.
    #[serde(rename = "_owes_start")]
    owes_start: bool,
    #[serde(skip)]
    program: Option<Arc<Program>>,
}

impl ScriptState {
    pub(crate) fn this_mut(&mut self) -> &mut Data {
        Arc::make_mut(&mut self.this)
    }

    pub(crate) fn answers(&self, callback: Callback) -> bool {
        !self.failed && self.program.as_ref().is_some_and(|program| program.has(callback))
    }

    /// The functions that a timer can call.
    pub(crate) fn routines(&self) -> impl Iterator<Item = &str> {
        self.program.iter().flat_map(|program| program.routines())
    }

    fn starts_late(&self) -> bool {
        self.owes_start && !self.failed && self.program.is_some()
    }
}

impl Script {
    #[inline]
    fn call(&self, world: &mut World, me: Handle<Self>, callback: Callback, arguments: Arguments) {
        if world.state(me).answers(callback) {
            self.run(world, me, callback.name(), arguments);
        }
    }

    fn run(&self, world: &mut World, me: Handle<Self>, function: &str, arguments: Arguments) {
        let (object, state) = (world.owner(me), world.state(me));
        let Some(program) = state.program.clone().filter(|_| !state.failed) else { return };
        world.holding_starts(|world| {
            let mut this = std::mem::take(world.state_mut(me).this_mut());
            let result = program.call(world, function, &mut this, object, arguments);
            *world.state_mut(me).this_mut() = this;
            if let Err(problem) = result {
                world.state_mut(me).failed = true;
                world.log_once(Level::Error, &problem.file, problem.message().text);
            }
        });
    }

    /// What its fields name: each field's place, and the kind and name of the thing.
    pub(crate) fn links(&self, assets: &Assets) -> Vec<(String, Link, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        program.links(&self.fields).map(|(field, link, name)| (format!("fields.{field}"), link, name.into())).collect()
    }
}

impl Component for Script {
    type State = ScriptState;
    const NAME: &'static str = "Script";

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        let fault = |(name, value): (&String, &Value)| {
            Some((format!("fields.{name}"), program.check_override(name, value).err()?))
        };
        self.fields.iter().filter_map(fault).collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_playing() {
            return;
        }
        match world.content().assets.script(&self.script).cloned() {
            Some(Ok(program)) => {
                let state = world.state_mut(me);
                if state.program.as_ref().is_none_or(|old| !old.is_same(&program)) {
                    // Whoever changes a value in `fields` wants to see it act.
                    let changed = state.program.iter().flat_map(|old| program.changed_fields(old));
                    changed
                        .filter(|name| !self.fields.contains_key(*name))
                        .for_each(|name| Arc::make_mut(&mut state.this).forget(name));
                    (state.program, state.failed) = (Some(program.clone()), false);
                    program.add_fields(world, me, &self.fields);
                    if program.has(Callback::Collision) {
                        world.report_collisions();
                    }
                }
            }
            // If an older version is running, it goes on.
            Some(Err(problem)) => world.log_once(Level::Error, &problem.file, problem.message().text),
            None => world.state_mut(me).program = None,
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        self.call(world, me, Callback::Start, Arguments::None);
        let state = world.state_mut(me);
        state.owes_start = state.failed || state.program.is_none();
    }

    fn updates(&self, state: &ScriptState) -> bool {
        state.answers(Callback::Update) || state.starts_late()
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        if world.state(me).starts_late() {
            self.start(world, me);
        }
        self.call(world, me, Callback::Update, Arguments::Number(world.dt()));
    }

    fn hears_stays(&self, state: &ScriptState) -> bool {
        state.answers(Callback::TriggerStay)
    }

    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {
        let callback = match contact.phase {
            Phase::Enter => Callback::TriggerEnter,
            Phase::Stay => Callback::TriggerStay,
            Phase::Exit => Callback::TriggerExit,
        };
        self.call(world, me, callback, Arguments::Object(Some(contact.other)));
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        let other = Arguments::Object(event.other);
        let (callback, argument) = match &event.kind {
            EventKind::Jumped => (Callback::Jump, Arguments::None),
            EventKind::Landed => (Callback::Land, Arguments::None),
            EventKind::Dashed => (Callback::Dash, Arguments::None),
            EventKind::Hurt => (Callback::Hurt, other),
            EventKind::Died => (Callback::Death, other),
            EventKind::Stomped => (Callback::Stomp, other),
            EventKind::AnimationFinished => (Callback::AnimationFinished, Arguments::None),
            EventKind::Collided(normal) => {
                (Callback::Collision, Arguments::Collision(event.other, normal.map(f64::from).into()))
            }
            EventKind::Message(message) => (Callback::Message, Arguments::Message(&message.0, &message.1)),
            EventKind::TweenFinished(property) => (Callback::TweenFinished, Arguments::Text(property)),
            EventKind::Timer(function) if world.state(me).routines().any(|name| *name == **function) => {
                return self.run(world, me, function, Arguments::None);
            }
            EventKind::Timer(_) => return,
            kind => (Callback::Event, Arguments::Text(kind.name())),
        };
        self.call(world, me, callback, argument);
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        let state = world.state_mut(me);
        if self.script != old.script {
            *state = ScriptState::default();
            self.refresh(world, me);
            self.start(world, me);
        } else if let Some(program) = state.program.clone() {
            let changed = self
                .fields
                .keys()
                .chain(old.fields.keys())
                .filter(|name| self.fields.get(*name) != old.fields.get(*name));
            changed.for_each(|name| Arc::make_mut(&mut state.this).forget(name));
            program.add_fields(world, me, &self.fields);
        }
    }
}
