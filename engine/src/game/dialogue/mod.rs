//! Conversations: the lines and choices that scripts and `Dialogue` components put to the player, one at a time.
//!
//! Each is a request that waits for its turn in the box. Whoever made it goes on when the player has answered.

mod built_in;
mod component;
mod dialogue_box;
mod input;
mod lines;
mod prompt;
mod script_functions;
mod turns;

pub use component::{Dialogue, DialogueStart, DialogueState};
pub use lines::{DialogueChoice, DialogueLine};

use glam::DVec2;

use crate::world::{Event, EventType, Registry, Stage, World};

/// A line has come up in the box. It happens to the object that talks, and its value is the line as the player reads it.
pub static SAID: EventType = EventType::named("said");

/// A Dialogue's conversation has begun.
pub static TALK: EventType = EventType::named("talk").with_callback(
    "on_talk(me, other)",
    "A player has begun the conversation of its Dialogue. What it says comes after that one's lines.",
);

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with::<Dialogue>()
        .with_resource::<turns::Conversations>()
        .with_event(&SAID)
        .with_event(&TALK)
        .with_step(Stage::Input, input::take)
        .with_step(Stage::Last, input::give_back)
        .with_step(Stage::LeftScene, turns::interrupt)
        .with_step(Stage::Edited, turns::show_again)
        .with_texts(|_| vec![Dialogue::default().prompt])
        .with_script_functions(script_functions::declare)
}

/// Whether a line or a choice is up.
pub fn is_talking(world: &World) -> bool {
    world.resource::<turns::Conversations>().turn.is_some()
}

/// The page that is up, as far as it is in the box, without its tags.
pub fn page_shown(world: &World) -> Option<String> {
    let turn = world.resource::<turns::Conversations>().turn.as_ref()?;
    Some(crate::typography::markup::plain_text(&turn.page()?.markup))
}

/// Whether a click at a point of the view would begin a conversation, or go on with one.
pub fn takes_click(world: &World, at: DVec2) -> bool {
    is_talking(world) || prompt::clicked(world, at).is_some()
}

/// Whether an event is that of a line with these words: as the player reads them, or whole as they are written.
pub fn has_words(world: &World, event: &Event, words: &str) -> bool {
    let line = event.value.as_str().filter(|_| event.is(&SAID));
    line.is_some_and(|line| line.contains(words) || line == as_read(world, words))
}

/// A line as the player reads it: translated, filled in and without its tags.
fn as_read(world: &World, line: &str) -> String {
    crate::typography::markup::plain_text(&dialogue_box::as_markup(world, line))
}
