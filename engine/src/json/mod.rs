//! JSON text in and out.

mod duplicate_keys;

pub use duplicate_keys::refuse_duplicate_keys;

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::problem::Problem;

/// A file's text, without the byte-order mark that some editors add.
pub fn text<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, Problem> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count() + 1;
        Problem::error(file, format!("line {line}"), "this is not UTF-8 text; save the file as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// What the text between a string's quotes stands for, if it has escapes. Some programs write a slash or an accent so.
pub fn unescaped(quoted: &str) -> Option<String> {
    quoted.contains('\\').then(|| serde_json::from_str(&format!("\"{quoted}\"")).ok()).flatten()
}

/// The value that a file spells.
pub fn parse(file: &str, bytes: &[u8]) -> Result<Value, Problem> {
    let text = text(file, bytes)?;
    if text.trim().is_empty() {
        return Err(Problem::error(file, "line 1", "the file is empty"));
    }
    let value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let cause = cause.replace("recursion limit exceeded", "lists and objects must be nested less than 128 deep");
        // "expected value" alone does not say that a comment or a NaN is the trouble.
        let rest = text
            .lines()
            .nth(error.line().saturating_sub(1))
            .and_then(|line| line.get(error.column().saturating_sub(1)..));
        let found = rest
            .filter(|_| cause.starts_with("expected"))
            .map(|rest| format!(", found `{rest:.30}`"))
            .unwrap_or_default();
        Problem::error(file, format!("line {}, column {}", error.line(), error.column()), format!("{cause}{found}"))
    })?;
    refuse_duplicate_keys(file, text)?;
    Ok(value)
}

/// The top-level fields of a file, once its `format` has been checked and taken out.
pub fn parse_file(file: &str, bytes: &[u8]) -> Result<Map<String, Value>, Problem> {
    let value = parse(file, bytes)?;
    let Value::Object(mut fields) = value else { return Err(Problem::error(file, "", expected("an object", &value))) };
    let cause = match fields.shift_remove("format") {
        None => format!("missing; begin the file with \"format\": {FORMAT}"),
        Some(format) => match format.as_f64() {
            Some(version) if version == FORMAT as f64 => return Ok(fields),
            Some(version) if version > FORMAT as f64 => {
                format!("this file has format {format}, from a newer Ledge; this one reads format {FORMAT}")
            }
            _ => expected(&FORMAT.to_string(), &format),
        },
    };
    Err(Problem::error(file, "format", cause))
}

/// "expected …, found …", with a long value cut short.
pub fn expected(what: &str, found: &impl Serialize) -> String {
    let found = serde_json::to_string(found).unwrap_or_default();
    format!("expected {what}, found {found:.60}{}", if found.chars().nth(60).is_some() { "…" } else { "" })
}

const LINE_WIDTH: usize = 120;

/// Appends a value on one line.
pub(crate) fn write_inline(out: &mut String, value: &Value) {
    match value {
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index > 0 { ", " } else { "" });
                write_inline(out, item);
            }
            out.push(']');
        }
        Value::Object(fields) if !fields.is_empty() => {
            for (index, (key, value)) in fields.iter().enumerate() {
                out.push_str(if index > 0 { ", " } else { "{ " });
                write_key(out, key);
                write_inline(out, value);
            }
            out.push_str(" }");
        }
        _ => _ = write!(out, "{value}"),
    }
}

pub(crate) fn write_key(out: &mut String, key: &str) {
    _ = write!(out, "{}: ", Value::from(key));
}

pub(super) fn new_line(out: &mut String, depth: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n("  ", depth));
}

/// Appends a value on one line if it is short, and with a line for each part if not.
pub(crate) fn write_value(out: &mut String, value: &Value, depth: usize) {
    let start = out.len();
    // Tile rows get a line each however short they are, so that painting changes only the lines painted.
    if !value["rows"].is_array() {
        write_inline(out, value);
        if out.len() - start + 2 * depth <= LINE_WIDTH {
            return;
        }
        out.truncate(start);
    }
    write_spread(out, value, depth);
}

/// Appends a value with a line for each part.
pub(super) fn write_spread(out: &mut String, value: &Value, depth: usize) {
    match value {
        Value::Array(items) => write_lines(out, "[]", depth, items, |out, item| write_value(out, item, depth + 1)),
        Value::Object(fields) => write_lines(out, "{}", depth, fields, |out, (key, value)| {
            write_key(out, key);
            if key == "rows" { write_spread(out, value, depth + 1) } else { write_value(out, value, depth + 1) }
        }),
        _ => write_inline(out, value),
    }
}

/// Appends items between brackets, each on a line of its own.
pub(crate) fn write_lines<T>(
    out: &mut String,
    brackets: &str,
    depth: usize,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push_str(&brackets[..1]);
    let start = out.len();
    for item in items {
        out.push_str(if out.len() > start { "," } else { "" });
        new_line(out, depth + 1);
        write(out, item);
    }
    if out.len() > start {
        new_line(out, depth);
    }
    out.push_str(&brackets[1..]);
}

/// The version of the file formats that this build reads and writes.
pub const FORMAT: u64 = 1;
