//! Variables and keys inside a text.

use std::borrow::Cow;

use crate::{value::Value, world::World};

/// The most digits that a text can ask for.
const MAX_DIGITS: usize = 20;

/// A text, translated, with `{score}` replaced by that variable, `{score:05}` and `{time:.1}` by so many digits of it, and
/// `{key:jump}` and `{keys:left}` by an action's first key and by all on the keyboard. Other braces stay as they are.
pub fn fill_in<'a>(world: &'a World, text: &'a str) -> Cow<'a, str> {
    fill_in_with(world, text, &|name| world.variable(name).ok().cloned())
}

/// The same with other values for the variables, such as those of a saved game.
pub fn fill_in_with<'a>(world: &'a World, text: &'a str, variable: &dyn Fn(&str) -> Option<Value>) -> Cow<'a, str> {
    let text = world.translate(text);
    let Some((first, rest)) = text.split_once('{') else { return text.into() };
    let mut filled = String::from(first);
    for piece in rest.split('{') {
        match piece
            .split_once('}')
            .and_then(|(inside, after)| Some((placeholder_text(world, inside, variable)?, after)))
        {
            Some((value, after)) => filled.extend([&value, after]),
            None => filled.extend(["{", piece]),
        }
    }
    filled.into()
}

fn placeholder_text(world: &World, placeholder: &str, variable: &dyn Fn(&str) -> Option<Value>) -> Option<String> {
    let (name, format) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    if matches!(name, "key" | "keys") && world.content().actions.find(format).is_some() {
        let bindings = world.bindings();
        let keys = bindings.keys(format).iter().enumerate();
        let shown = keys.filter(|(index, key)| *index == 0 || name == "keys" && !key.is_on_pad());
        return Some(shown.map(|(_, key)| key.label()).collect::<Vec<_>>().join(" / "));
    }
    world.content().project.variables.get(name)?;
    let value = variable(name)?;
    let digits = |text: &str| text.parse::<usize>().ok().filter(|digits| *digits <= MAX_DIGITS);
    let (width, decimals) = format.split_once('.').map_or((format, None), |(width, rest)| (width, digits(rest)));
    let width = digits(width).unwrap_or(0);
    Some(match (value.as_number(), decimals) {
        (Some(number), Some(decimals)) => format!("{number:0width$.decimals$}"),
        (Some(number), None) => format!("{:0width$}", (number * 1000.0).round() / 1000.0),
        (None, _) => value.as_str().map_or_else(|| format!("{value:?}"), String::from),
    })
}
