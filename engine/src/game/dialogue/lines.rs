//! A Dialogue's lines, and going through them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Dialogue, TALK,
    turns::{self, Asker, Speech},
};
use crate::{
    log::Level,
    value::Value,
    world::{Handle, Obj, World},
};

/// What an object remembers once it has had its only conversation.
const TALKED: &str = "talked";

/// One line of a Dialogue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DialogueLine {
    /// What is said. It shows variables and reads markup as a Text does, and breaks into pages by itself.
    #[schemars(extend("format" = "multiline", "translate" = true))]
    pub text: String,
    /// The answers to choose from after it.
    pub choices: Vec<DialogueChoice>,
    /// Who says it, if not the Dialogue's speaker.
    #[schemars(extend("translate" = true))]
    pub speaker: String,
    /// A variable that must be true, or not 0, for it to be said.
    #[schemars(extend("format" = "variable"))]
    pub only_if: String,
    /// A variable that must be false, or 0.
    #[schemars(extend("format" = "variable"))]
    pub unless: String,
    /// A variable that it sets to true, or adds 1 to.
    #[schemars(extend("format" = "variable"))]
    pub sets: String,
}

/// One answer that the player can give.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DialogueChoice {
    /// What its button says.
    #[schemars(extend("translate" = true))]
    pub text: String,
    /// The speaker's reply to this choice, before the next line.
    #[schemars(extend("format" = "multiline", "translate" = true))]
    pub reply: String,
    /// A variable that it sets to true, or adds 1 to. Later lines can ask for it with `only_if`.
    #[schemars(extend("format" = "variable"))]
    pub sets: String,
}

fn is_on(world: &World, variable: &str) -> bool {
    match world.variable(variable) {
        Ok(Value::Bool(is_on)) => *is_on,
        Ok(Value::Text(text)) => !text.is_empty(),
        Ok(value) => value.as_number().is_some_and(|number| number != 0.0),
        Err(_) => false,
    }
}

fn set(world: &mut World, me: Handle<Dialogue>, variable: &str) {
    let new = match world.variable(variable) {
        _ if variable.is_empty() => return,
        Ok(Value::Int(count)) => Value::Int(count.saturating_add(1)),
        Ok(Value::Float(count)) => Value::Float(count + 1.0),
        _ => Value::Bool(true),
    };
    if let Err(error) = world.set_variable(variable, new) {
        let cause = format!("{:?}: {error}", world.name(world.owner(me)));
        world.log_once(Level::Error, "Dialogue", cause);
    }
}

impl DialogueLine {
    fn applies(&self, world: &World) -> bool {
        (self.only_if.is_empty() || is_on(world, &self.only_if))
            && (self.unless.is_empty() || !is_on(world, &self.unless))
    }
}

/// Whether a conversation could begin now. One with no lines at all is its script's.
pub(super) fn can_begin(world: &World, me: Handle<Dialogue>) -> bool {
    let Dialogue { lines, once, .. } = world.settings(me);
    let is_over = *once && world.recall(world.owner(me), TALKED).is_some();
    !is_over && !world.state(me).is_talking() && (lines.is_empty() || lines.iter().any(|line| line.applies(world)))
}

pub(super) fn begin(world: &mut World, me: Handle<Dialogue>, player: Option<Obj>) {
    if can_begin(world, me) {
        world.emit(&TALK, world.owner(me), player);
        world.state_mut(me).next_line = Some(0);
        go_on(world, me, None);
    }
}

/// Says the reply to the option that was chosen, or else the next line.
pub(super) fn go_on(world: &mut World, me: Handle<Dialogue>, chosen: Option<usize>) {
    let (dialogue, object) = (world.shared_settings(me), world.owner(me));
    let Some(mut next) = world.state(me).next_line else { return };
    let said = next.checked_sub(1).and_then(|index| dialogue.lines.get(index));
    if let Some((line, choice)) = said.zip(chosen).and_then(|(line, index)| Some((line, line.choices.get(index)?))) {
        set(world, me, &choice.sets);
        if !choice.reply.is_empty() {
            return turns::ask(world, Asker::Component(me), object, dialogue.speech(line, &choice.reply));
        }
    }
    while let Some(line) = dialogue.lines.get(next) {
        next += 1;
        if !line.applies(world) {
            continue;
        }
        set(world, me, &line.sets);
        if !line.text.is_empty() || !line.choices.is_empty() {
            world.state_mut(me).next_line = Some(next);
            let options = line.choices.iter().map(|choice| choice.text.as_str().into()).enumerate().collect();
            return turns::ask(
                world,
                Asker::Component(me),
                object,
                Speech { options, ..dialogue.speech(line, &line.text) },
            );
        }
    }
    world.state_mut(me).next_line = None;
    if dialogue.once {
        world.remember(object, TALKED, true.into());
    }
}

impl Dialogue {
    fn speech(&self, line: &DialogueLine, text: &str) -> Speech {
        let is_own = line.speaker.is_empty() || line.speaker == self.speaker;
        let (speaker, portrait) = if is_own { (&self.speaker, self.portrait.as_str()) } else { (&line.speaker, "") };
        let line = (!text.is_empty()).then(|| text.into());
        Speech { speaker: speaker.as_str().into(), portrait: portrait.into(), line, options: Vec::new() }
    }
}
