//! Runs a script file on an object.

use std::sync::Arc;

use ledge_script::FunctionId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use smallvec::SmallVec;

use super::{
    MESSAGE,
    calls::{self, Entry},
    host::ScriptRuntime,
    tasks::{self, Tasks},
    timers::timer_entry,
    waiting::WAIT_FOR,
};
use crate::{
    content::{Assets, FieldLink},
    game::{flow, timers::TIMER},
    log::Level,
    schema::{Link, Role},
    script::{Callback, Mention, OverrideError, Program},
    value::Value,
    world::{Component, Contact, Event, EventKind, EventType, Facts, Handle, Obj, Phase, Reads, World},
};

/// Runs a Rhai script on its object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Script {
    /// The script.
    #[schemars(extend("format" = "script"))]
    pub script: String,
    /// Values for this object in place of those that the script's `fields` declares.
    #[schemars(extend("fields_of_script" = "script"))]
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
    /// Whether its program calls `wait_for`.
    #[serde(skip)]
    waits_for_events: bool,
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

    /// Its callback for a type of event.
    fn callback_for(&self, event_type: &EventType) -> Option<FunctionId> {
        let (name, parameters) = event_type.callback_signature()?;
        self.program()?.code().function(name, 1 + parameters.count())
    }

    /// Whether it has the callback for a type of event, or may wait for the event instead.
    pub(super) fn listens_for(&self, event_type: &EventType) -> bool {
        !self.failed && (self.waits_for_events || self.callback_for(event_type).is_some())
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
            self.this = ledge_script::Map::default().into();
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
            calls::call(world, me, &Entry::Function(function), &arguments);
        }
    }

    /// Lets `answer` call a callback for an event, and then goes on with the tasks that were waiting for that.
    #[inline]
    fn hear(world: &mut World, me: Handle<Self>, name: &str, value: &Value, answer: impl FnOnce(&mut World)) {
        let woken = if world.state(me).tasks.is_empty() { Vec::new() } else { tasks::wake(world, me, name, value) };
        answer(world);
        for owner in woken {
            if world.holds(owner) {
                if flow::keeps_running(world, world.owner(owner)) {
                    tasks::resume_due(world, owner);
                }
                // Whatever could not go on yet does so on its next turn to update.
                world.reschedule(owner);
            }
        }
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
        state.waits_for_events = program.calls(WAIT_FOR);
        if state.start == Start::Broken {
            state.start = Start::Due;
        }
        add_fields(world, me, program, &self.fields);
        let on_request = world.registry().events().iter().copied().filter(|event_type| event_type.needs_request);
        for event_type in on_request.filter(|it| world.state(me).callback_for(it).is_some()).collect::<Vec<_>>() {
            world.request_event(event_type);
        }
    }
}

impl Component for Script {
    type State = ScriptState;
    const NAME: &'static str = "Script";
    const FIXED_FIELDS: &'static [(&'static str, &'static str)] =
        &[("script", "use `remove` and `add` for another script"), ("fields", "use `write` for a value")];

    fn links(&self, assets: &Assets) -> Vec<FieldLink> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        let link = |(field, kind, target): (&str, Link, &str)| FieldLink {
            field: format!("fields.{field}"),
            kind,
            target: target.into(),
        };
        program.links(&self.fields).map(link).collect()
    }

    fn leads_to(&self, assets: &Assets) -> Vec<String> {
        let mentions = assets.script(&self.script).into_iter().flatten().flat_map(|program| program.mentions());
        mentions
            .filter_map(|(_, it)| if let Mention::Link(Link::Scene, name) = it { Some(name) } else { None })
            .collect()
    }

    /// What its functions read is noted as they are called, so this is only about the events that it listens for.
    fn reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        // One that was added in play may be followed by another that comes and goes within a tick.
        let (state, may_hear_anything) = (world.state(me), world.is_changed_in_play(me));
        for event_type in world.registry().events().iter().filter(|it| it.cosmetic_source != Role::NONE) {
            // `on_event` hears what the same source emits under names of its own, such as a frame's event.
            let listens = || state.listens_for(event_type) || state.answers(Callback::Event);
            if may_hear_anything || world.has_role(world.owner(me), event_type.cosmetic_source) && listens() {
                reads.add_cosmetic(event_type.cosmetic_source);
            }
        }
    }

    fn facts(&self, world: &World, me: Handle<Self>, facts: &mut Facts) {
        for (name, value) in world.state(me).this.as_map().into_iter().flat_map(|this| this.iter()) {
            facts.add_value((world.id(world.owner(me)), name.as_str()), value);
        }
    }

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let Some(Ok(program)) = assets.script(&self.script) else { return Vec::new() };
        let fault = |(name, value): (&String, &Json)| {
            Some((format!("fields.{name}"), program.check_override(name, value).err()?.to_string()))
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
        world.resource_mut::<ScriptRuntime>().start_chain = Some(std::mem::take(&mut world.state_mut(me).start_chain));
        Self::call(world, me, Callback::Start, |me| [me]);
        world.resource_mut::<ScriptRuntime>().start_chain = None;
    }

    fn updates(&self, state: &ScriptState) -> bool {
        state.answers(Callback::Update) || state.start == Start::Due || state.tasks.need_updates()
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let mut state = world.state(me);
        if state.start == Start::Due {
            self.start(world, me);
            state = world.state(me);
        }
        if !state.tasks.is_empty() {
            let update_is_waiting = state.tasks.has(Callback::Update.name());
            tasks::advance_waits(world, me, |_, _| true);
            tasks::resume_due(world, me);
            world.reschedule(me);
            if update_is_waiting || !world.is_running(me) {
                return;
            }
        }
        let dt = world.dt();
        Self::call(world, me, Callback::Update, |me| [me, dt.into()]);
    }

    fn draw_all(world: &World, list: &mut crate::draw::DrawList) {
        super::drawing::draw_scripts(world, list);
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
        if event.is(&TIMER) {
            if let Some(entry) = timer_entry(world, me, event.value.as_str().unwrap_or_default()) {
                calls::call(world, me, &entry, &[world.owner(me).into()]);
            }
            return;
        }
        // What `wait_for` knows the event by, and what it gives.
        let (name, value) = match event.value.as_list().map(|items| &items[..]) {
            Some([Value::Text(name), value]) if event.is(&MESSAGE) => (name.as_str(), value.clone()),
            _ if event.other.is_none() && event.value.as_str().is_some() => (event.kind.name(), event.value.clone()),
            _ => (event.kind.name(), event.other.into()),
        };
        Self::hear(world, me, name, &value, |world| match event.kind {
            EventKind::Declared(event_type) if !event_type.callback.is_empty() => {
                if let Some(function) = world.state(me).callback_for(event_type) {
                    let arguments = callback_arguments(world.owner(me), event_type, event);
                    calls::call(world, me, &Entry::Function(function), &arguments);
                }
            }
            _ => Self::call(world, me, Callback::Event, |me| [me, name.into()]),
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
            add_fields(world, me, &program, &self.fields);
        }
    }
}

/// The arguments for the callback of an event, as [`EventType::callback`] describes them.
fn callback_arguments(me: Obj, event_type: &EventType, event: &Event) -> SmallVec<[Value; 3]> {
    let mut arguments = SmallVec::from_iter([me.into()]);
    let Some((_, parameters)) = event_type.callback_signature() else { return arguments };
    let mut values = match event.value.as_list() {
        Some(items) if parameters.clone().filter(|name| *name != "other").count() > 1 => items.iter(),
        _ => std::slice::from_ref(&event.value).iter(),
    };
    for parameter in parameters {
        arguments.push(if parameter == "other" {
            event.other.into()
        } else {
            values.next().cloned().unwrap_or_default()
        });
    }
    arguments
}

/// Gives a script's `this` each declared field that it lacks.
fn add_fields(world: &mut World, script: Handle<Script>, program: &Program, overrides: &Map<String, Json>) {
    let this = world.state_mut(script).this.take();
    world.state_mut(script).this = program.with_fields(this, overrides, &|id| world.find_id(id));
}

/// Sets a field of the first of an object's scripts that declares it, as if the scene had that value.
pub(crate) fn override_field(world: &mut World, object: Obj, name: &str, value: &Json) -> Result<(), OverrideError> {
    let mut refusal = OverrideError::NoScript(world.name(object).into());
    for script in world.all_on::<Script>(object).collect::<Vec<_>>() {
        let Some(program) = world.state(script).program.clone() else { continue };
        match program.check_override(name, value) {
            Ok(()) => {
                world.state_mut(script).forget(name);
                add_fields(world, script, &program, &Map::from_iter([(name.into(), value.clone())]));
                return Ok(());
            }
            Err(error) => refusal = error,
        }
    }
    Err(refusal)
}
