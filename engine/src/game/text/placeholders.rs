//! Variables and prompts inside a text.

use std::borrow::Cow;

use super::prompts;
use crate::{
    typography::markup::{self, Token},
    value::Value,
    world::World,
};

/// The most digits that a text can ask for.
const MAX_DIGITS: usize = 20;

/// The only key of a [`markup_item`].
const MARKUP_KEY: &str = "_markup";

type Variables<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// What stands between braces.
enum Placeholder {
    Value(String),
    /// What has been filled in already.
    Markup(String),
    /// An action's name on each device.
    Prompt([String; 3]),
}

/// A text, translated, with `{score}` replaced by that variable, `{score:05}` and `{time:.1}` by so many digits of it, and
/// `{key:jump}` and `{keys:left}` by an action's first key and by all on the keyboard. Other braces stay as they are.
/// To show the text to a player, use [`fill_in_markup`], whose prompts follow the device in use.
pub fn fill_in<'a>(world: &'a World, text: &'a str) -> Cow<'a, str> {
    fill_in_with(world, text, &|name| variable(world, name))
}

fn variable(world: &World, name: &str) -> Option<Value> {
    // Asking for one that is not declared would look for a near name to suggest.
    world.content().project.variables.get(name)?;
    world.variable(name).ok().cloned()
}

/// The same with other values for the variables, such as those of a saved game.
pub fn fill_in_with<'a>(world: &'a World, text: &'a str, variables: Variables) -> Cow<'a, str> {
    let text = world.translate(text);
    if !text.contains('{') {
        return text.into();
    }
    let mut filled = String::new();
    for_each_piece(world, text, variables, &mut |before, placeholder| {
        filled += before;
        match placeholder {
            Some(Placeholder::Value(words) | Placeholder::Prompt([words, ..])) => filled += &words,
            Some(Placeholder::Markup(text)) => filled += &markup::plain_text(&text),
            None => {}
        }
    });
    filled.into()
}

/// A text translated and filled in for a [`Label`](crate::draw::Label) whose `markup` is on. Brackets in variables are escaped, and so
/// are the text's own unless it `is_markup`. Each prompt gets its name on every device, and the draw list chooses one.
/// So the result is the same whatever the player uses, and a tick may keep it. Fill a text in only once.
pub fn fill_in_markup<'a>(world: &'a World, text: &'a str, is_markup: bool) -> Cow<'a, str> {
    fill_in_item(world, text, is_markup, &Value::Unit)
}

/// The same in a part of the interface, where `{item}` and `{item.name}` show its item, if it has one.
pub fn fill_in_item<'a>(world: &'a World, text: &'a str, is_markup: bool, item: &Value) -> Cow<'a, str> {
    let text = world.translate(text);
    if !text.contains(['{', '[']) {
        return text.into();
    }
    let mut filled = String::new();
    if !is_markup {
        push_words(world, text, item, &mut filled);
        return filled.into();
    }
    for (bytes, token) in markup::tokens(text) {
        match token {
            Token::Text(words) => push_words(world, words, item, &mut filled),
            // Left as it is, the bracket could make a tag with a variable that follows it.
            Token::Fault(_) => filled += "[[",
            Token::Key(action) if let Some(names) = prompts::names(world, action, false) => {
                filled += &prompt_tag("key", names);
            }
            _ => filled += &text[bytes],
        }
    }
    filled.into()
}

/// A designer's text, [filled in](fill_in_markup), as an item that `{item}` shows with its tags and prompts.
pub fn markup_item(world: &World, text: &str, is_markup: bool) -> Value {
    let filled = fill_in_markup(world, text, is_markup);
    if !filled.contains('[') {
        return Value::from(&*filled);
    }
    Value::Map([(MARKUP_KEY, Value::from(&*filled))].into_iter().collect())
}

/// What `item` or `item.name` stands for. A key that the item lacks shows as nothing.
fn part_of_item(item: &Value, name: &str) -> Option<Value> {
    let mut keys = name.split('.');
    let is_item = keys.next() == Some("item") && !item.is_unit();
    is_item.then(|| keys.try_fold(item, |value, key| value.as_map()?.get(key)).cloned().unwrap_or_else(|| "".into()))
}

fn push_words(world: &World, words: &str, item: &Value, filled: &mut String) {
    let value = |name: &str| part_of_item(item, name).or_else(|| variable(world, name));
    for_each_piece(world, words, &value, &mut |before, placeholder| {
        filled.push_str(&markup::escape(before));
        match placeholder {
            Some(Placeholder::Value(value)) => filled.push_str(&markup::escape(&value)),
            Some(Placeholder::Markup(text)) => filled.push_str(&text),
            Some(Placeholder::Prompt(names)) => filled.push_str(&prompt_tag("prompt", names)),
            None => {}
        }
    });
}

fn prompt_tag(tag: &str, names: [String; 3]) -> String {
    format!("[{tag}={}]", names.map(|name| name.replace(['|', ']', '\n'], " ")).join("|"))
}

/// Gives each placeholder with the text before it, and last the text after them all.
fn for_each_piece(world: &World, text: &str, variables: Variables, take: &mut dyn FnMut(&str, Option<Placeholder>)) {
    let mut done = 0;
    for (start, _) in text.match_indices('{') {
        let rest = &text[start + 1..];
        let inside = rest.find(['{', '}']).filter(|end| rest[*end..].starts_with('}')).map(|end| &rest[..end]);
        if let Some((inside, found)) = inside.and_then(|inside| Some((inside, placeholder(world, inside, variables)?)))
        {
            take(&text[done..start], Some(found));
            done = start + inside.len() + 2;
        }
    }
    take(&text[done..], None);
}

fn placeholder(world: &World, inside: &str, variables: Variables) -> Option<Placeholder> {
    let (name, format) = inside.split_once(':').unwrap_or((inside, ""));
    if matches!(name, "key" | "keys")
        && let Some(names) = prompts::names(world, format, name == "keys")
    {
        return Some(Placeholder::Prompt(names));
    }
    let value = variables(name)?;
    if let Some(text) = value.as_map().and_then(|map| map.get(MARKUP_KEY)?.as_str()) {
        return Some(Placeholder::Markup(text.into()));
    }
    let digits = |text: &str| text.parse::<usize>().ok().filter(|digits| *digits <= MAX_DIGITS);
    let (width, decimals) = format.split_once('.').map_or((format, None), |(width, rest)| (width, digits(rest)));
    let width = digits(width).unwrap_or(0);
    Some(Placeholder::Value(match (value.as_number(), decimals) {
        (Some(number), Some(decimals)) => format!("{number:0width$.decimals$}"),
        (Some(number), None) => format!("{:0width$}", (number * 1000.0).round() / 1000.0),
        (None, _) => value.as_str().map_or_else(|| format!("{value:?}"), String::from),
    }))
}
