//! Compares what a file says with what its declaration allows.

use serde_json::{Map, Value};

use super::{Field, FieldType, Link, Range, suggest};
use crate::Color;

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
    checker.fields(fields, values);
    checker.findings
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

    fn fields(&mut self, fields: &[Field], values: &Map<String, Value>) {
        for (name, value) in values {
            self.inside(&[".", name], |this| match fields.iter().find(|field| field.name == *name) {
                Some(_) if value.is_null() => {}
                Some(field) => this.value(&field.kind, value),
                // How a text editor is told of a file's JSON Schema.
                None if name == "$schema" => {}
                None => {
                    let hint = suggest(name, fields.iter().map(|field| field.name.as_str()));
                    this.report(Finding::Warning(format!("unknown field, kept as it is{hint}")));
                }
            });
        }
    }

    fn value(&mut self, kind: &FieldType, value: &Value) {
        match (kind, value) {
            _ if !kind.fits(value) => self.expected(&kind.describe(), value),
            (FieldType::Number(range), _) => self.number(*range, value),
            (FieldType::Numbers(_, range), Value::Array(items)) => {
                items.iter().for_each(|item| self.number(*range, item))
            }
            (FieldType::Color, Value::String(text)) if Color::parse(text).is_none() => {
                self.expected(&kind.describe(), value)
            }
            (FieldType::Choice(words), Value::String(word)) if !words.contains(word) => {
                let hint = suggest(word, words.iter().map(String::as_str));
                self.report(Finding::Warning(format!("{word:?} is not {}{hint}", kind.describe())));
            }
            (FieldType::Link(link), Value::String(name)) if !name.is_empty() => {
                self.report(Finding::Link(*link, name.clone()));
            }
            (FieldType::List(item), Value::Array(items)) => {
                for (index, value) in items.iter().enumerate() {
                    self.inside(&["[", &index.to_string(), "]"], |this| this.value(&item.kind, value));
                }
            }
            (FieldType::Map(item), Value::Object(entries)) => {
                for (name, value) in entries {
                    self.inside(&[".", name], |this| this.value(&item.kind, value));
                }
            }
            (FieldType::Struct(fields), Value::Object(values)) => self.fields(fields, values),
            (FieldType::Either(forms), _) => {
                if let Some(form) = forms.iter().find(|form| form.kind.fits(value)) {
                    self.value(&form.kind, value);
                }
            }
            _ => {}
        }
    }

    fn number(&mut self, range: Range, value: &Value) {
        match value.as_f64() {
            Some(number) if range.whole && number.fract() != 0.0 => self.expected("a whole number", value),
            Some(number) if (range.min..=range.max).contains(&number) => {}
            Some(_) => self.expected(&format!("a number from {} to {}", range.min, range.max), value),
            None => self.expected("a number", value),
        }
    }

    fn expected(&mut self, what: &str, found: &Value) {
        self.report(Finding::Error(crate::project::json::expected(what, found)));
    }
}
