//! Says what went wrong in a script, in which file and line, in the words of the reference.

use rhai::EvalAltResult as Error;

use super::API;
use crate::{project::Problem, schema::suggest};

/// `place` stands in where the interpreter knows no line.
pub(super) fn explain(path: &str, place: &str, mut error: Error) -> Problem {
    let mut file = path.to_owned();
    while let Error::ErrorInFunctionCall(_, source, inner, _) | Error::ErrorInModule(source, inner, _) = error {
        file = if source.is_empty() { file } else { source };
        error = *inner;
    }
    let line = error.take_position().line();
    let cause = match error {
        Error::ErrorTooManyOperations(_) => "it ran for more than a million operations in one call".into(),
        Error::ErrorStackOverflow(_) => "its functions call each other more than 48 deep".into(),
        Error::ErrorDataTooLarge(what, _) if what.contains("string") => "a value can hold at most 1 MB of text".into(),
        Error::ErrorDataTooLarge(..) => "a list or a map can hold at most 100,000 items".into(),
        Error::ErrorParsing(cause, _) => cause.to_string(),
        Error::ErrorRuntime(value, _) => value.to_string(),
        Error::ErrorFunctionNotFound(call, _) => no_function(&call),
        Error::ErrorDotExpr(cause, _) => no_property(&cause),
        error => error.to_string(),
    };
    Problem::error(file, line.map_or_else(|| place.into(), |line| format!("line {line}")), format!("{cause:.500}"))
}

/// `call` is a name and the types that it was given.
fn no_function(call: &str) -> String {
    let (name, types) = call.split_once(' ').unwrap_or((call, ""));
    let types = types
        .replace("&str | ImmutableString | String", "text")
        .replace("i64", "whole number")
        .replace("f64", "decimal");
    let forms: Vec<_> = API.forms().filter(|(known, _)| *known == name).map(|(_, form)| form).collect();
    match forms.is_empty() {
        true => format!("there is no function {name}{types}{}", suggest(name, super::names())),
        false => format!("{name} cannot take {types}; it is written {}", forms.join(" or ")),
    }
}

/// Rhai's own words go on about getters and setters, which a script's author has never seen.
fn no_property(cause: &str) -> String {
    let name = cause.split('\'').nth(1).unwrap_or_default();
    match API.forms().find(|(known, _)| *known == name) {
        _ if cause.contains("type '()'") => format!("`.{name}` is used on (), which is no object or value"),
        Some((_, form)) if form.contains('(') => format!("{name} is a function; it is written {form}"),
        Some((_, form)) if cause.contains("setter") && !form.ends_with('=') => format!("{name} cannot be set"),
        None if !name.is_empty() => format!("there is no property {name:?}{}", suggest(name, super::names())),
        _ => cause.into(),
    }
}
