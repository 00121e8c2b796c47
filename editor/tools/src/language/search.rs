//! Finding and replacing text, in one script or in all.

use std::ops::Range;

use ledge_engine::{
    Document,
    project::{Edit, json},
    schema::Link,
};

use super::{Script, is_word_letter};

/// What is searched for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// The text itself, which is no pattern.
    pub text: String,
    /// Whether capitals and small letters differ.
    pub matches_case: bool,
    /// Whether a part of a longer name is left out.
    pub whole_words: bool,
}

/// A place where a query is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The script's path.
    pub path: String,
    /// From 1.
    pub line: usize,
    /// The bytes that match.
    pub span: Range<usize>,
    /// The line, without its indentation.
    pub line_text: String,
}

impl Query {
    /// Every place in a text, with no two overlapping.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.char_indices().filter(|_| !self.text.is_empty()) {
            if found.last().is_none_or(|last| last.end <= start) {
                found.extend(self.match_at(text, start));
            }
        }
        found
    }

    fn match_at(&self, text: &str, start: usize) -> Option<Range<usize>> {
        let mut rest = text[start..].chars();
        for wanted in self.text.chars() {
            let letter = rest.next()?;
            if letter != wanted && (self.matches_case || !letter.to_lowercase().eq(wanted.to_lowercase())) {
                return None;
            }
        }
        let is_part = text[..start].ends_with(is_word_letter) && self.text.starts_with(is_word_letter)
            || rest.as_str().starts_with(is_word_letter) && self.text.ends_with(is_word_letter);
        (!(self.whole_words && is_part)).then(|| start..text.len() - rest.as_str().len())
    }

    /// Every place in a project's scripts. `typed` is newer than the document's version of that script.
    pub fn find_in_scripts(&self, document: &Document, typed: &Script) -> Vec<Match> {
        let mut found = Vec::new();
        for path in document.content().assets.paths(Link::Script) {
            let stored =
                (path != typed.path()).then(|| Script::of(document, path).unwrap_or_else(|| Script::new(path, "")));
            let script = stored.as_ref().unwrap_or(typed);
            found.extend(self.find(script.text()).into_iter().map(|span| {
                let line = script.line_at(span.start);
                Match { path: path.into(), line, span, line_text: script.text[script.trimmed_line_span(line)].into() }
            }));
        }
        found
    }

    /// A text with every match replaced.
    pub fn replace(&self, text: &str, replacement: &str) -> String {
        let mut result = String::new();
        let mut done = 0;
        for span in self.find(text) {
            result.extend([&text[done..span.start], replacement]);
            done = span.end;
        }
        result + &text[done..]
    }

    /// The edits that replace every match in every script. Files keep their line ends and byte-order marks.
    pub fn replace_in_scripts(&self, document: &Document, replacement: &str) -> Vec<Edit> {
        let edit = |path: &str| {
            let bytes = document.asset(path)?;
            let old = json::text(path, bytes).ok()?;
            let new = self.replace(old, replacement);
            let mark = bytes.strip_suffix(old.as_bytes()).unwrap_or_default();
            (new != old).then(|| Edit::Asset(path.into(), Some([mark, new.as_bytes()].concat().into())))
        };
        document.content().assets.paths(Link::Script).into_iter().filter_map(edit).collect()
    }
}
