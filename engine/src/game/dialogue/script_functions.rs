//! Conversations, for scripts.

use ledge_script::{Error, Kinds, Library, List, Suspend, Text};

use super::{
    is_talking,
    turns::{self, Asker, Conversations, Speech},
};
use crate::{
    game::scripting::Question,
    schema::Link,
    script::{Answer, SPEAKER, WORDS},
    value::Value,
    world::World,
};

/// A line is laid out in one tick, so it must not be a book.
const MAX_BYTES: usize = 20_000;
const MAX_OPTIONS: usize = 200;
const MAX_WAITING: usize = 1000;

/// Opening the box and laying out a line.
const STEPS: u32 = 20_000;

fn put(world: &mut World, speech: Speech) -> Answer<Suspend> {
    let texts = speech.options.iter().map(|(_, text)| text).chain(&speech.line).chain([&speech.speaker]);
    if texts.map(|text| text.len()).max() > Some(MAX_BYTES) {
        return Err("a line can be at most 20,000 bytes long; say it in parts".into());
    }
    let open: Vec<_> = world.resource::<Conversations>().questions().collect();
    if open.len() >= MAX_WAITING {
        return Err("more than 1,000 lines are waiting for their turn".into());
    }
    let (question, talker) = Question::new(world, &open);
    turns::ask(world, Asker::Script(question), talker, speech);
    Ok(question.wait(world))
}

fn line(speaker: &Text, text: &Text) -> Speech {
    Speech { speaker: speaker.clone(), line: Some(text.clone()), ..Speech::default() }
}

fn with_options(speech: Speech, list: &List) -> Answer<Speech> {
    let option = |(index, item): (usize, &Value)| match item {
        Value::Text(text) => Ok((index, text.clone())),
        _ => Err(Error::expected(Kinds::TEXT, item)),
    };
    let options: Vec<_> =
        list.iter().enumerate().filter(|(_, item)| !item.is_unit()).map(option).collect::<Answer<_>>()?;
    if !(1..=MAX_OPTIONS).contains(&options.len()) {
        return Err(format!("expected from 1 to {MAX_OPTIONS} options, found {}", options.len()).into());
    }
    Ok(Speech { options, ..speech })
}

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Dialogue",
            "See [Dialogue](dialogue.md). These wait for the player, and for their turn if another is talking.",
        )
        .function(
            "say(speaker, text)",
            "Shows a line in the dialogue box. The speaker may be `\"\"`, and a portrait is the path of an image.",
            |world: &mut World, speaker: &Text, text: &Text| put(world, line(speaker, text)),
        )
        .function(
            "say(speaker, text, portrait)",
            "",
            |world: &mut World, speaker: &Text, text: &Text, portrait: &Text| {
                put(world, Speech { portrait: portrait.clone(), ..line(speaker, text) })
            },
        )
        .names("speaker", SPEAKER)
        .names("text", WORDS)
        .names("portrait", Link::Image.noun())
        .costs(STEPS)
        .function(
            "choose(options)",
            "Shows a list of texts, and gives the index of the one that is chosen. An item that is `()` is left out.",
            |world: &mut World, options: &List| put(world, with_options(Speech::default(), options)?),
        )
        .names("options", WORDS)
        .costs(STEPS)
        .function(
            "ask(speaker, text, options)",
            "Both at once: the options come as soon as the line is whole.",
            |world: &mut World, speaker: &Text, text: &Text, options: &List| {
                put(world, with_options(line(speaker, text), options)?)
            },
        )
        .names("speaker", SPEAKER)
        .names("text", WORDS)
        .names("options", WORDS)
        .costs(STEPS)
        .function("is_talking()", "Whether a line or a choice is up.", |world: &mut World| is_talking(world));
}
