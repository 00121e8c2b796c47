//! Translation, for scripts.

use ledge_script::{Library, Map, Text};

use super::replace_placeholders;
use crate::{
    script::{Answer, PLURAL_WORDS, WORDS, WORDS_CONTEXT},
    typography::markup::LITERAL_MARK,
    value::Value,
    world::World,
};

/// The longest text that filling in placeholders may give, in bytes.
const MAX_LENGTH: usize = 1 << 20;

/// A text with a mark after the first character of each of these pieces.
fn marked(text: &str, pieces: &[&str]) -> String {
    let mark =
        |text: String, piece: &&str| text.replace(piece, &format!("{}{LITERAL_MARK}{}", &piece[..1], &piece[1..]));
    pieces.iter().fold(text.into(), mark)
}

/// Whatever shows the result may read it for tags and placeholders, so the values are kept from making any.
fn fill(text: &str, values: &Map) -> Answer<Text> {
    let shown = |value: &Value| match value {
        Value::Text(text) => Some(marked(text, &["[", "{"])),
        // A whole number reads "3", whichever kind the script has.
        _ => value.as_number().map(|number| number.to_string()),
    };
    let mut longest = 0;
    for (name, value) in values.iter() {
        let value = shown(value).ok_or_else(|| format!("expected a text or a number for {{{name}}}"))?;
        longest = longest.max(value.len());
    }
    if longest.saturating_mul(text.matches('{').count()) > MAX_LENGTH {
        return Err("the text would be longer than a megabyte".into());
    }
    let text = marked(text, &["[{", "[ {", "{{"]);
    Ok(replace_placeholders(&text, &|name| shown(values.get(name)?)).as_str().into())
}

fn in_context(world: &mut World, text: &str, context: &str) -> Text {
    world.translation().and_then(|translation| translation.get(Some(context), text, None)).unwrap_or(text).into()
}

fn plural(world: &mut World, one: &str, many: &str, n: f64, values: &Map) -> Answer<Text> {
    // Plural rules know only whole numbers. In most languages a fraction takes the form that two does.
    let count = if n.fract() == 0.0 { n.abs() as u64 } else { 2 };
    let translated = world.translation().and_then(|translation| translation.get(None, one, Some(count)));
    let mut values = values.clone();
    values.insert("n", Value::Float(n));
    fill(translated.unwrap_or(if count == 1 { one } else { many }), &values)
}

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Translation",
            "See [Translation](translation.md). Texts, buttons, `say` and `choose` translate by themselves.",
        )
        .function(
            "tr(text)",
            "The text in the player's language. A map gives values for its `{names}`.",
            |world: &mut World, text: &str| Text::from(world.translate(text)),
        )
        .function("tr(text, values)", "", |world: &mut World, text: &str, values: &Map| {
            fill(world.translate(text), values)
        })
        .names("text", WORDS)
        .costs(40)
        .function(
            "tr_in(context, text)",
            "The same for a text that is translated differently in each context.",
            |world: &mut World, context: &str, text: &str| in_context(world, text, context),
        )
        .names("context", WORDS_CONTEXT)
        .names("text", WORDS)
        .function(
            "tr_n(one, many, n)",
            "The plural form for a number, with the number in place of `{n}`.",
            |world: &mut World, one: &str, many: &str, n: f64| plural(world, one, many, n, &Map::default()),
        )
        .function("tr_n(one, many, n, values)", "", plural)
        .names("one", WORDS)
        .names("many", PLURAL_WORDS)
        .costs(60)
        .function("language()", "The code of the language in use, such as `\"en\"`.", |world: &mut World| {
            Text::from(world.language())
        })
        .function("languages()", "The codes of all the game's languages.", |world: &mut World| {
            Value::from(world.content().languages().map(Value::from).collect::<Vec<_>>())
        })
        .function("language_name(code)", "What a language's speakers call it.", |world: &mut World, code: &str| {
            Text::from(world.content().language_name(code).as_str())
        })
        .costs(500)
        .function(
            "set_language(code)",
            "Changes the language, and saves the choice with the player's options.",
            World::set_language,
        )
        .costs(500);
}
