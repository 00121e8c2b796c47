//! A script's errors and warnings, each at its place in the text.

use std::ops::Range;

use ledge_engine::{Document, log::Level};

use super::{Script, is_word_letter};

/// Something that is wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// An error stops the script from running; a warning does not.
    pub level: Level,
    /// From 1.
    pub line: usize,
    /// The name that it is about, or else the line.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
}

impl Script {
    /// What `ledge check` would say of this text, by line.
    pub fn diagnostics(&self, document: &Document) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for problem in document.script_problems(&self.path, &self.text) {
            if problem.file == self.path {
                found.push(self.diagnostic(problem.level, self.line_named(&problem.place).unwrap_or(1), problem.cause));
            } else {
                // It is in a module, or in one that a module imports.
                let import = self.imports().find(|(_, path)| *path == problem.file).or(self.imports().next());
                let line = import.map_or(1, |(name, _)| self.line_at(self.tokens[name].span.start));
                found.push(self.diagnostic(problem.level, line, problem.to_string()));
            }
        }
        found.dedup();
        found
    }

    /// A message about a line, placed on the longest name or string there that the message repeats.
    pub fn diagnostic(&self, level: Level, line: usize, message: String) -> Diagnostic {
        let whole_line = self.trimmed_line_span(line);
        // What follows is advice, which names other things.
        let complaint = message.split(';').next().unwrap_or_default();
        let is_repeated = |index: &usize| match self.string(*index) {
            Some(text) => complaint.contains(&format!("\"{text}\"")) || text.contains('/') && complaint.contains(text),
            None => {
                let word = self.word(*index);
                self.is_word(*index) && complaint.split(|letter| !is_word_letter(letter)).any(|it| it == word)
            }
        };
        let [first, end] = [whole_line.start, whole_line.end].map(|at| self.token_before(at).map_or(0, |it| it + 1));
        let repeated = (first..end).rev().filter(is_repeated).map(|index| self.tokens[index].span.clone());
        let span = repeated.max_by_key(Range::len).unwrap_or(whole_line);
        Diagnostic { level, line: self.line_at(span.start), span, message }
    }

    /// The line that a message begins by naming, as `line 3` or as `fn update`.
    pub fn line_named(&self, message: &str) -> Option<usize> {
        let place = message.split([':', ',']).next()?;
        match place.strip_prefix("fn ") {
            Some(name) => Some(self.line_at(self.tokens[self.function_named(name)?].span.start)),
            None => place.strip_prefix("line ")?.parse().ok(),
        }
    }
}
