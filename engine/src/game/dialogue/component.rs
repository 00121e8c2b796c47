//! The component that makes a sign or a villager talk.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DialogueLine, lines, prompt};
use crate::{
    draw::DrawList,
    game::physics::{visitor_of, warn_if_no_trigger},
    world::{Component, Contact, Handle, Obj, Phase, Reads, World},
};

/// What begins a conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DialogueStart {
    /// A player in its trigger presses the action, or clicks on it.
    #[default]
    Action,
    /// A player enters its trigger.
    Touch,
    /// Its object starts.
    Start,
}

/// On an object with a trigger: says its lines to a player, with a prompt above it while one is near. For more than its
/// choices
/// can do, give the object a script with `on_talk`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Dialogue {
    /// The name above its lines. A sign has none.
    #[schemars(extend("translate" = true))]
    pub speaker: String,
    /// Shown beside its lines. Empty is the one that the project gives the speaker, if any.
    #[schemars(extend("format" = "image"))]
    pub portrait: String,
    /// What it says, in order.
    pub lines: Vec<DialogueLine>,
    /// What begins the conversation.
    #[schemars(extend("group" = "Beginning"))]
    pub starts_on: DialogueStart,
    /// The action that begins it.
    #[schemars(extend("format" = "action"))]
    pub action: String,
    /// The word beside that action's key, above the object. Empty shows no prompt.
    #[schemars(extend("translate" = true))]
    pub prompt: String,
    /// Whether it has only one conversation in a game.
    pub once: bool,
}

impl Default for Dialogue {
    fn default() -> Self {
        Self {
            speaker: String::new(),
            portrait: String::new(),
            lines: Vec::new(),
            starts_on: DialogueStart::Action,
            action: "confirm".into(),
            prompt: "Talk".into(),
            once: false,
        }
    }
}

/// A dialogue in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DialogueState {
    /// The players in its trigger.
    pub near: Vec<Obj>,
    /// During a conversation, the index of the line to go on with.
    pub next_line: Option<usize>,
}

impl DialogueState {
    /// Whether its conversation is under way.
    pub fn is_talking(&self) -> bool {
        self.next_line.is_some()
    }
}

impl Component for Dialogue {
    type State = DialogueState;
    const NAME: &'static str = "Dialogue";

    /// Its action is noted when a player is near.
    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_running(me) {
            world.state_mut(me).next_line = None;
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        match self.starts_on {
            DialogueStart::Start => lines::begin(world, me, world.player()),
            _ => warn_if_no_trigger(world, me),
        }
    }

    fn updates(&self, _: &DialogueState) -> bool {
        false
    }

    fn on_trigger(&self, world: &mut World, me: Handle<Self>, contact: Contact) {
        if contact.phase == Phase::Exit {
            let visitor = visitor_of(world, contact).unwrap_or(contact.other);
            let near = &mut world.state_mut(me).near;
            // A player with two colliders is listed for each.
            if let Some(index) = near.iter().position(|player| *player == visitor) {
                near.remove(index);
            }
        } else if let Some(player) = visitor_of(world, contact).filter(|visitor| world.is_player(*visitor)) {
            world.state_mut(me).near.push(player);
            if self.starts_on == DialogueStart::Touch {
                lines::begin(world, me, Some(player));
            }
        }
    }

    fn draw_all(world: &World, list: &mut DrawList) {
        prompt::draw(world, list);
    }
}
