//! Runs a script file on an object.

use std::sync::Arc;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::{
    Component, Event, EventKind, Handle, World,
    content::Assets,
    log::Level,
    schema::Link,
    script::{self, Callback, Entry, Program, Tasks, Value},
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
    pub fields: Map<String, Json>,
}

/// A script in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ScriptState {
    /// The script's `this`.
    pub this: Value,
    /// Whether it has passed a limit and been switched off.
    pub failed: bool,
    /// Whether any call of this version of the script has ended in an error. It only shows.
    #[serde(skip)]
    pub has_had_error: bool,
    #[serde(rename = "_start")]
    start: Start,
    #[serde(rename = "_tasks", skip_serializing_if = "Tasks::is_empty")]
    pub(crate) tasks: Tasks,
    /// Whether it has paused the game and not resumed it since.
    #[serde(rename = "_has_paused", skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_paused: bool,
    /// Until it starts, how many objects before its own have each made the next in their `start`.
    #[serde(skip)]
    pub(crate) start_chain: u8,
    #[serde(skip)]
    program: Option<Arc<Program>>,
}

/// What has become of a script's `start`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
enum Start {
    /// It runs when the component starts, or has done so.
    #[default]
    Usual,
    /// It failed, or the file did not compile. It runs again once the file has changed.
    Broken,
    /// The file has changed since.
    Due,
}

impl ScriptState {
    #[inline]
    pub(crate) fn program(&self) -> Option<&Program> {
        self.program.as_deref()
    }

    #[inline]
    fn answers(&self, callback: Callback) -> bool {
        !self.failed && self.program().is_some_and(|program| program.callback(callback).is_some())
    }

    /// Whether it has that callback, or may wait for the event instead.
    pub(crate) fn listens_for(&self, callback: Callback) -> bool {
        self.answers(callback) || !self.failed && self.program().is_some_and(Program::waits_for_events)
    }

    /// A hash of its values that tells their kinds apart.
    pub(crate) fn digest(&self) -> (u128, Vec<u128>) {
        (self.this.digest(), self.tasks.values().map(Value::digest).collect())
    }

    /// Takes a field out of `this`.
    pub(crate) fn forget(&mut self, name: &str) {
        if let Some(map) = self.this.as_map_mut() {
            map.remove(name);
        }
    }

    /// The task of that function has ended in an error.
    pub(crate) fn note_failure(&mut self, function: &str) {
        self.has_had_error = true;
        if function == Callback::Start.name() {
            self.start = Start::Broken;
        }
    }

    /// Stops it until its file changes. Tells whether it had paused the game.
    pub(crate) fn switch_off(&mut self, drops_state: bool) -> bool {
        if drops_state || self.tasks.has(Callback::Start.name()) {
            self.start = Start::Broken;
        }
        if drops_state {
            self.this = script::Map::default().into();
        }
        (self.failed, self.has_had_error, self.tasks) = (true, true, Tasks::default());
        std::mem::take(&mut self.has_paused)
    }
}

impl Script {
    /// Calls a callback, if the script has it, with `me` and then the other arguments.
    #[inline]
    fn call<const N: usize>(
        world: &mut World,
        me: Handle<Self>,
        callback: Callback,
        arguments: impl FnOnce(Value) -> [Value; N],
    ) {
        if let Some(function) = world.state(me).program().and_then(|program| program.callback(callback)) {
            let arguments = arguments(world.owner(me).into());
            Self::run(world, me, &Entry::Function(function), &arguments);
        }
    }

    #[inline]
    fn run(world: &mut World, me: Handle<Self>, entry: &Entry, arguments: &[Value]) {
        if world.state(me).program().is_some_and(|program| world.scripts.has_given_up_on(program.code().hash())) {
            world.state_mut(me).switch_off(false);
        }
        if !world.state(me).failed {
            script::call(world, me, entry, arguments);
        }
    }

    /// Lets `answer` call a callback for an event, and then goes on with the tasks that were waiting for that.
    #[inline]
    fn hear(world: &mut World, me: Handle<Self>, name: &str, value: &Value, answer: impl FnOnce(&mut World)) {
        let woken = if world.state(me).tasks.is_empty() { Vec::new() } else { script::wake(world, me, name, value) };
        answer(world);
        for owner in woken {
            if world.holds(owner) {
                if world.goes_on(world.owner(owner)) {
                    script::resume_due(world, owner);
                }
                // Whatever could not go on yet does so on its next turn to update.
                world.reschedule(owner);
            }
        }
    }

    /// What its fields name: each field's place, and the kind and name of the thing.
    pub(crate) fn links(&self, assets: &Assets) -> Vec<(String, Link, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        program.links(&self.fields).map(|(field, link, name)| (format!("fields.{field}"), link, name.into())).collect()
    }

    fn take_program(&self, world: &mut World, me: Handle<Self>, program: &Arc<Program>) {
        let state = world.state_mut(me);
        // Whoever changes a value in `fields` wants to see it act.
        if let Some(old) = state.program.replace(program.clone()) {
            program
                .changed_fields(&old)
                .filter(|name| !self.fields.contains_key(*name))
                .for_each(|name| state.forget(name));
        }
        (state.failed, state.has_had_error) = (false, false);
        if state.start == Start::Broken {
            state.start = Start::Due;
        }
        program.add_fields(world, me, &self.fields);
        if program.callback(Callback::Collision).is_some() {
            world.report_collisions();
        }
    }
}

impl Component for Script {
    type State = ScriptState;
    const NAME: &'static str = "Script";

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        let fault = |(name, value): (&String, &Json)| {
            Some((format!("fields.{name}"), program.check_override(name, value).err()?))
        };
        self.fields.iter().filter_map(fault).collect()
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_playing() {
            return;
        }
        match world.content().assets.script(&self.script).cloned() {
            Some(Ok(program)) if world.state(me).program().is_some_and(|old| old.is_same(&program)) => {}
            Some(Ok(program)) => self.take_program(world, me, &program),
            // If an older version is running, it goes on.
            Some(Err(problem)) => world.log_once(Level::Error, &problem.file, problem.message().text),
            None => {
                let state = world.state_mut(me);
                (state.program, state.tasks) = (None, Tasks::default());
            }
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        state.start = if state.program.is_some() { Start::Usual } else { Start::Broken };
        world.scripts.start_chain = Some(std::mem::take(&mut world.state_mut(me).start_chain));
        Self::call(world, me, Callback::Start, |me| [me]);
        world.scripts.start_chain = None;
    }

    fn updates(&self, state: &ScriptState) -> bool {
        state.answers(Callback::Update) || state.start == Start::Due || state.tasks.need_updates()
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        if world.state(me).start == Start::Due {
            self.start(world, me);
        }
        if !world.state(me).tasks.is_empty() {
            let update_is_waiting = world.state(me).tasks.has(Callback::Update.name());
            script::advance_waits(world, me);
            script::resume_due(world, me);
            world.reschedule(me);
            if update_is_waiting || !world.is_running(me) {
                return;
            }
        }
        let dt = world.dt();
        Self::call(world, me, Callback::Update, |me| [me, dt.into()]);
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
        Self::hear(world, me, EventKind::Trigger(contact.phase).name(), &contact.other.into(), |world| {
            Self::call(world, me, callback, |me| [me, contact.other.into()]);
        });
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        let (name, value) = match &event.kind {
            EventKind::Timer(timer) => {
                if let Some(entry) = script::timer_entry(world, me, timer) {
                    Self::run(world, me, &entry, &[world.owner(me).into()]);
                }
                return;
            }
            EventKind::Message(message) => (message.0.as_str(), message.1.clone()),
            EventKind::TweenFinished(property) => (event.kind.name(), Value::from(&**property)),
            kind => (kind.name(), event.other.into()),
        };
        Self::hear(world, me, name, &value, |world| {
            let value = value.clone();
            match &event.kind {
                EventKind::Jumped => Self::call(world, me, Callback::Jump, |me| [me]),
                EventKind::Landed => Self::call(world, me, Callback::Land, |me| [me]),
                EventKind::Dashed => Self::call(world, me, Callback::Dash, |me| [me]),
                EventKind::AnimationFinished => Self::call(world, me, Callback::AnimationFinished, |me| [me]),
                EventKind::Hurt => Self::call(world, me, Callback::Hurt, |me| [me, value]),
                EventKind::Died => Self::call(world, me, Callback::Death, |me| [me, value]),
                EventKind::Stomped => Self::call(world, me, Callback::Stomp, |me| [me, value]),
                EventKind::TweenFinished(_) => Self::call(world, me, Callback::TweenFinished, |me| [me, value]),
                EventKind::Collided(normal) => {
                    Self::call(world, me, Callback::Collision, |me| {
                        [me, value, DVec2::from(normal.map(f64::from)).into()]
                    });
                }
                EventKind::Message(_) => Self::call(world, me, Callback::Message, |me| [me, name.into(), value]),
                _ => Self::call(world, me, Callback::Event, |me| [me, name.into()]),
            }
        });
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        let state = world.state_mut(me);
        if self.script != old.script {
            *state = ScriptState::default();
            self.refresh(world, me);
            self.start(world, me);
        } else if let Some(program) = state.program.clone() {
            let names = self.fields.keys().chain(old.fields.keys());
            names.filter(|name| self.fields.get(*name) != old.fields.get(*name)).for_each(|name| state.forget(name));
            program.add_fields(world, me, &self.fields);
        }
    }
}
