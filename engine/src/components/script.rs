//! Runs a script file on an object.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Component, Event, EventKind, Handle, World,
    content::Assets,
    log::Level,
    script::{Argument, Callback, Data, Program},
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
    /// The script's `this`.
    pub this: Data,
    /// Whether it has failed and been switched off.
    pub failed: bool,
    /// Whether `start` was broken when it was due, and so is to run once the file has been repaired.
    #[serde(rename = "_owes_start")]
    owes_start: bool,
    #[serde(skip)]
    program: Option<Arc<Program>>,
}

impl ScriptState {
    pub(crate) fn answers(&self, callback: Callback) -> bool {
        !self.failed && self.program.as_ref().is_some_and(|program| program.has(callback))
    }

    fn starts_late(&self) -> bool {
        self.owes_start && !self.failed && self.program.is_some()
    }
}

impl Script {
    fn call(&self, world: &mut World, me: Handle<Self>, callback: Callback, argument: Argument) {
        let (object, state) = (world.owner(me), world.state(me));
        let Some(program) = state.answers(callback).then(|| state.program.clone()).flatten() else { return };
        world.holding_starts(|world| {
            let mut this = std::mem::take(&mut world.state_mut(me).this);
            let result = program.call(world, callback, &mut this, object, argument);
            world.state_mut(me).this = this;
            if let Err(problem) = result {
                world.state_mut(me).failed = true;
                world.log_once(Level::Error, &self.script, problem.message().text);
            }
        });
    }
}

impl Component for Script {
    type State = ScriptState;
    const NAME: &'static str = "Script";

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        let fault =
            |(name, value): (&String, &Value)| Some((format!("fields.{name}"), program.field(name, value).err()?));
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
                    program.add_fields(&mut state.this, &self.fields);
                    (state.program, state.failed) = (Some(program), false);
                }
            }
            // If an older version is running, it goes on.
            Some(Err(problem)) => world.log_once(Level::Error, &self.script, problem.message().text),
            None => world.state_mut(me).program = None,
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        self.call(world, me, Callback::Start, Argument::None);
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
        self.call(world, me, Callback::Update, Argument::Number(world.dt()));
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
        self.call(world, me, callback, Argument::Object(Some(contact.other)));
    }

    fn on_event(&self, world: &mut World, me: Handle<Self>, event: &Event) {
        let other = Argument::Object(event.other);
        let (callback, argument) = match &event.kind {
            EventKind::Jumped => (Callback::Jump, Argument::None),
            EventKind::Landed => (Callback::Land, Argument::None),
            EventKind::Dashed => (Callback::Dash, Argument::None),
            EventKind::Hurt => (Callback::Hurt, other),
            EventKind::Died => (Callback::Death, other),
            EventKind::Stomped => (Callback::Stomp, other),
            EventKind::AnimationFinished => (Callback::AnimationFinished, Argument::None),
            kind => (Callback::Event, Argument::Text(kind.name())),
        };
        self.call(world, me, callback, argument);
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        let state = world.state_mut(me);
        if self.script != old.script {
            *state = ScriptState::default();
            self.refresh(world, me);
            self.start(world, me);
        } else if let Some(program) = &state.program {
            let changed = self
                .fields
                .keys()
                .chain(old.fields.keys())
                .filter(|name| self.fields.get(*name) != old.fields.get(*name));
            changed.for_each(|name| state.this.forget(name));
            program.add_fields(&mut state.this, &self.fields);
        }
    }
}
