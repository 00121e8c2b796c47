//! Compares what a file or a script gives with what its declaration allows.

use serde_json::{Map, Value};

use super::{Field, FieldType, Inspect, Link, Outline, Range, suggest};
use crate::{color::Color, json, problem::FieldError};

/// Something to act on at one place in a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// The value cannot be used.
    Error(String),
    /// The value is kept but has no effect.
    Warning(String),
    /// The value names something, which the caller should look for.
    Link(Link, String),
}

/// Every finding in `values`, each with the path of its field.
pub fn check_fields(fields: &[Field], values: &Map<String, Value>) -> Vec<(String, Finding)> {
    let mut checker = Checker::default();
    for (name, value) in values {
        checker.field(fields, name, value);
    }
    checker.findings
}

/// Checks values that were made in play, for which a warning counts as an error.
pub(crate) fn check_values<'a>(
    fields: &[Field],
    values: impl IntoIterator<Item = (&'a str, &'a ledge_script::Value)>,
) -> Result<(), FieldError> {
    let mut checker = Checker::default();
    for (name, value) in values {
        if !is_small(value, MAX_NESTING, &mut { MAX_PARTS }) {
            let cause = format!("a field can hold at most {MAX_PARTS} values, nested at most {MAX_NESTING} deep");
            return Err(FieldError::new(name, cause));
        }
        checker.field(fields, name, value);
    }
    for (field, finding) in checker.findings {
        if let Finding::Error(cause) | Finding::Warning(cause) = finding {
            return Err(FieldError { field, cause });
        }
    }
    Ok(())
}

/// Settings are copied, compared and dropped recursively and in full, so a script's value must be shallow and small.
const MAX_NESTING: usize = 32;
const MAX_PARTS: usize = 100_000;

fn is_small(value: &impl Inspect, depth_left: usize, parts_left: &mut usize) -> bool {
    let mut is_small_so_far = true;
    value.visit_parts(&mut |_, part| {
        is_small_so_far = is_small_so_far && depth_left > 0 && *parts_left > 0 && {
            *parts_left -= 1;
            is_small(part, depth_left - 1, parts_left)
        };
    });
    is_small_so_far
}

#[derive(Default)]
struct Checker {
    path: String,
    findings: Vec<(String, Finding)>,
}

impl Checker {
    fn report(&mut self, finding: Finding) {
        self.findings.push((self.path.trim_start_matches('.').into(), finding));
    }

    fn inside(&mut self, step: &[&str], visit: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        self.path.extend(step.iter().copied());
        visit(self);
        self.path.truncate(length);
    }

    fn field(&mut self, fields: &[Field], name: &str, value: &impl Inspect) {
        self.inside(&[".", name], |this| match fields.iter().find(|field| field.name == *name) {
            Some(_) if value.outline() == Outline::Nothing => {}
            Some(field) => this.value(&field.kind, value),
            // How a text editor is told of a file's JSON Schema.
            None if name == "$schema" => {}
            None => {
                let hint = suggest(name, fields.iter().map(|field| field.name.as_str()));
                this.report(Finding::Warning(format!("unknown field, kept as it is{hint}")));
            }
        });
    }

    fn value(&mut self, kind: &FieldType, value: &impl Inspect) {
        match (kind, value.outline()) {
            _ if !kind.fits(value) => self.expected(&kind.describe(), value),
            (FieldType::Number(range), _) => self.number(*range, value),
            (FieldType::Numbers(_, range), _) => value.visit_parts(&mut |_, item| self.number(*range, item)),
            (FieldType::Color, Outline::Text(text)) if Color::parse(text).is_none() => {
                self.expected(&kind.describe(), value)
            }
            (FieldType::Choice(words), Outline::Text(word)) if !words.iter().any(|known| known == word) => {
                let hint = suggest(word, words.iter().map(String::as_str));
                self.report(Finding::Warning(format!("{word:?} is not {}{hint}", kind.describe())));
            }
            (FieldType::Link(link), Outline::Text(name)) if !name.is_empty() => {
                self.report(Finding::Link(*link, name.into()));
            }
            (FieldType::List(item), _) => {
                let mut index = 0;
                value.visit_parts(&mut |_, part| {
                    self.inside(&["[", &index.to_string(), "]"], |this| this.value(&item.kind, part));
                    index += 1;
                });
            }
            (FieldType::Map(item), _) => {
                value.visit_parts(&mut |name, part| self.inside(&[".", name], |this| this.value(&item.kind, part)));
            }
            (FieldType::Struct(fields), _) => value.visit_parts(&mut |name, part| self.field(fields, name, part)),
            (FieldType::Either(forms), _) => {
                if let Some(form) = forms.iter().find(|form| form.kind.fits(value)) {
                    self.value(&form.kind, value);
                }
            }
            _ => {}
        }
    }

    fn number(&mut self, range: Range, value: &impl Inspect) {
        match value.outline() {
            Outline::Number(number) if range.whole && number.fract() != 0.0 => self.expected("a whole number", value),
            Outline::Number(number) if (range.min..=range.max).contains(&number) => {}
            Outline::Number(_) => self.expected(&format!("a number from {} to {}", range.min, range.max), value),
            _ => self.expected("a number", value),
        }
    }

    fn expected(&mut self, what: &str, found: &impl Inspect) {
        self.report(Finding::Error(json::expected(what, found)));
    }
}
