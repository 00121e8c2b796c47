//! The library in words: the reference page.

use std::fmt::Write;

use super::{Form, Library};

/// One line of the reference.
#[derive(Clone)]
pub(super) struct Entry {
    pub forms: Vec<Form>,
    pub doc: &'static str,
}

#[derive(Clone)]
pub(super) struct Section {
    pub title: &'static str,
    pub introduction: &'static str,
    pub entries: Vec<Entry>,
}

impl Library {
    fn lines(&self) -> impl Iterator<Item = &Entry> {
        self.0.sections.iter().flat_map(|section| &section.entries)
    }

    /// The name of every callback, function and property, once for each way of writing it.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let names = self.lines().flat_map(|entry| &entry.forms).map(|form| form.name.as_str());
        names.filter(|name| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
    }

    /// Every section in Markdown, each under a heading of the second level.
    pub fn reference(&self) -> String {
        let mut page = String::new();
        for Section { title, introduction, entries } in &self.0.sections {
            let gap = if introduction.is_empty() { "" } else { "\n\n" };
            _ = write!(page, "\n## {title}\n\n{introduction}{gap}| Written | Meaning |\n|---|---|\n");
            for Entry { forms, doc } in entries {
                let written: Vec<_> = forms.iter().map(|form| form.written.as_str()).collect();
                _ = writeln!(page, "| `{}` | {} |", written.join("`, `"), doc.replace('|', "\\|"));
            }
        }
        page
    }
}
