//! Faults in files.

use std::fmt;

use crate::log::{Level, Message};

/// Something wrong, with the file and the place in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// An error stops the file from being used; a warning does not.
    pub level: Level,
    /// The file, relative to the project if it is in one.
    pub file: String,
    /// A line, or an object and a field. Empty for the file as a whole.
    pub place: String,
    /// What is wrong.
    pub cause: String,
    /// Whether a file is named and not there. A game under way can do without it, but it cannot be exported.
    pub is_missing_file: bool,
}

impl Problem {
    /// A fault that stops the file from being used.
    pub fn error(file: impl Into<String>, place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            level: Level::Error,
            file: file.into(),
            place: place.into(),
            cause: cause.into(),
            is_missing_file: false,
        }
    }

    /// A fault that the game can go on with.
    pub fn warning(file: impl Into<String>, place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { level: Level::Warning, ..Self::error(file, place, cause) }
    }

    /// Whether it stops the file from being used.
    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    /// The problem as a line of the log.
    pub fn message(&self) -> Message {
        let text = if self.place.is_empty() { self.cause.clone() } else { format!("{}: {}", self.place, self.cause) };
        Message::new(self.level, &self.file, text)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.message().text)
    }
}

impl std::error::Error for Problem {}

/// Something wrong with one field, found by code that does not know which file or object the field is in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    /// The path of the field, such as `components[2].size`.
    pub field: String,
    /// What is wrong.
    pub cause: String,
}

impl FieldError {
    /// An error at the field with this path.
    pub fn new(field: impl Into<String>, cause: impl ToString) -> Self {
        Self { field: field.into(), cause: cause.to_string() }
    }

    /// The same error, seen from the list or map that holds its value under `step`: a key, or an index such as `[2]`.
    pub(crate) fn within(self, step: &str) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        Self { field: format!("{step}{dot}{}", self.field), ..self }
    }
}
