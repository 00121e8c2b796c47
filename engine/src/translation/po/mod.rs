//! Gettext's PO files, with all that translators and their tools put in them.
//!
//! The reader is our own because a file is written back after it is read, so nothing in it may be skipped. polib drops
//! obsolete entries and panics on an unclosed quote, ferrocat-po reads such a text as empty, and neither knows an
//! entry's line.

mod read;
mod write;

use super::{PluralForms, known_language, languages::LIKE_ENGLISH};
use crate::{files::locale_path, problem::Problem};

/// The flag of a translation that has yet to be checked, and so is not used.
const FUZZY: &str = "fuzzy";

/// A whole file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PoFile {
    /// The entry with an empty source text, whose translation has a line for each field.
    pub header: Entry,
    /// The others, in order.
    pub entries: Vec<Entry>,
    /// The comments after the last entry.
    pub closing_comments: Vec<String>,
}

/// One text and its translation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The line of its `msgid`, or 0 if it was not read from a file.
    pub line: usize,
    /// The translator's comments, after `#`.
    pub comments: Vec<String>,
    /// Notes for the translator, after `#.`.
    pub notes: Vec<String>,
    /// Where the text is used, after `#:`.
    pub references: Vec<String>,
    /// The words after `#,`.
    pub flags: Vec<String>,
    /// The lines after `#|`, which give the source text that a fuzzy translation was made for.
    pub previous: Vec<String>,
    /// `msgctxt`, which tells two uses of one text apart.
    pub context: Option<String>,
    /// `msgid`: the source text.
    pub id: String,
    /// `msgid_plural`.
    pub plural: Option<String>,
    /// `msgstr`, or one for each plural form.
    pub translations: Vec<String>,
    /// Whether it is written after `#~`, as the game no longer has the text.
    pub is_obsolete: bool,
}

impl Entry {
    /// Whether it is marked as needing work.
    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    /// Marks it as needing work, or as checked.
    pub fn set_fuzzy(&mut self, is_fuzzy: bool) {
        self.flags.retain(|flag| flag != FUZZY);
        if is_fuzzy {
            self.flags.insert(0, FUZZY.into());
        } else {
            self.previous.clear();
        }
    }

    /// Marks it as needing work, since its translation was made for another source text.
    pub fn mark_as_made_for(&mut self, old_id: &str) {
        self.set_fuzzy(true);
        self.previous = write::field_lines("msgid", old_id);
    }

    /// Whether anything has been translated.
    pub fn has_translation(&self) -> bool {
        self.translations.iter().any(|form| !form.is_empty())
    }

    /// Whether the game shows its translation.
    pub fn is_in_use(&self) -> bool {
        self.has_translation() && !self.is_obsolete && !self.is_fuzzy()
    }

    /// Whether no work is left on it.
    pub fn is_finished(&self) -> bool {
        self.is_in_use() && self.translations.iter().all(|form| !form.is_empty())
    }

    /// A warning that reads "the translation of TEXT" and then `cause`.
    pub fn warning(&self, path: &str, cause: &str) -> Problem {
        let start: String = self.id.chars().take(40).collect();
        let dots = if start.len() < self.id.len() { "…" } else { "" };
        Problem::warning(path, format!("line {}", self.line), format!("the translation of {start:?}{dots} {cause}"))
    }
}

impl PoFile {
    fn header_lines(&self) -> impl Iterator<Item = &str> {
        self.header.translations.iter().flat_map(|fields| fields.lines())
    }

    /// The value of a field of its header.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.header_lines().find_map(|line| field_value(line, name))
    }

    /// Sets a field of its header.
    pub fn set_field(&mut self, name: &str, value: &str) {
        let new = format!("{name}: {value}");
        let mut lines: Vec<&str> = self.header_lines().collect();
        match lines.iter_mut().find(|line| field_value(line, name).is_some()) {
            Some(line) => *line = &new,
            None => lines.push(&new),
        }
        self.header.translations = vec![lines.join("\n") + "\n"];
    }

    /// Its `Plural-Forms`, or if it has none, the usual one for the language with this code.
    pub fn plural_rule(&self, code: &str) -> &str {
        // A file that was copied from a template has `nplurals=INTEGER`.
        let own = self.field("Plural-Forms").filter(|rule| !rule.is_empty() && !rule.contains("INTEGER"));
        own.unwrap_or_else(|| known_language(code).map_or(LIKE_ENGLISH, |known| known.plural_forms))
    }

    /// That rule, read.
    pub fn plural_forms(&self, code: &str) -> Result<PluralForms, Problem> {
        PluralForms::parse(self.plural_rule(code)).map_err(|error| {
            let place = format!("line {}", self.header.line);
            Problem::error(locale_path(code), place, format!("in the header's Plural-Forms, {error}"))
        })
    }
}

fn field_value<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_once(':').filter(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
