//! Reads a PO file.

use rustc_hash::FxHashMap;

use super::{Entry, PoFile};
use crate::{json, problem::Problem, translation::plural::MAX_FORMS};

#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("expected msgid, msgstr, a text in straight quotes or a # comment, found `{0:.30}`")]
    UnknownWord(String),
    #[error("expected {expected}, found {found}")]
    Order { expected: String, found: String },
    #[error("expected a text in straight quotes, found `{0:.30}`; a quote inside a text is written \\\"")]
    Unquoted(String),
    #[error("this text has no closing quote")]
    Unclosed,
    #[error("`\\{0}` means nothing; a backslash is written \\\\")]
    Escape(char),
    #[error("the escapes in this text do not spell UTF-8")]
    NotUtf8,
    #[error("the same msgid is on line {0}; keep one of the two")]
    Duplicate(usize),
}

/// The part of an entry that quoted texts are being added to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Comments,
    Context,
    Id,
    Plural,
    Translation,
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    part: Part,
}

impl PoFile {
    /// Reads a file. `path` names it in errors.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = json::text(path, bytes).map_err(|problem| name_charset(problem, bytes))?;
        let fault = |line: usize, error: SyntaxError| Problem::error(path, format!("line {line}"), error.to_string());
        let mut reader = Reader::default();
        let mut number = 0;
        for line in text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')) {
            number += 1;
            reader.read_line(line.trim(), number).map_err(|error| fault(number, error))?;
        }
        if !matches!(reader.part, Part::Comments | Part::Translation) {
            return Err(fault(number, reader.out_of_order("the end of the file")));
        }
        reader.end_entry();
        let Reader { mut entries, entry: rest, .. } = reader;
        let mut lines = FxHashMap::default();
        for entry in entries.iter().filter(|entry| !entry.is_obsolete) {
            if let Some(first) = lines.insert((&entry.context, &entry.id), entry.line) {
                return Err(fault(entry.line, SyntaxError::Duplicate(first)));
            }
        }
        let header = entries.iter().position(|it| it.id.is_empty() && it.context.is_none() && !it.is_obsolete);
        let header = header.map(|index| entries.remove(index)).unwrap_or_default();
        Ok(Self { header, entries, closing_comments: rest.comments })
    }
}

/// Adds the character set that the header names to the error about a file that is not UTF-8.
fn name_charset(problem: Problem, bytes: &[u8]) -> Problem {
    let text = String::from_utf8_lossy(bytes);
    let named = text.split_once("charset=").and_then(|(_, rest)| rest.split(['\\', '"', '\n']).next());
    match named.filter(|name| !name.eq_ignore_ascii_case("UTF-8") && *name != "CHARSET") {
        Some(name) => {
            let advice = "choose UTF-8 in Poedit's properties, or convert it with `msgconv --to-code=UTF-8`";
            Problem { cause: format!("this file is in {name:.30}, and must be in UTF-8; {advice}"), ..problem }
        }
        None => problem,
    }
}

impl Reader {
    fn read_line(&mut self, line: &str, number: usize) -> Result<(), SyntaxError> {
        let (line, is_obsolete) = line.strip_prefix("#~").map_or((line, false), |rest| (rest.trim_start(), true));
        if let Some(comment) = line.strip_prefix('#').or(Some(line).filter(|_| is_obsolete && line.starts_with('|'))) {
            self.end_entry();
            self.add_comment(comment);
        } else if !line.is_empty() {
            let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
            if !keyword.is_empty() {
                self.begin_part(keyword.trim_end(), number)?;
                self.entry.is_obsolete |= is_obsolete;
            }
            let text = unquote(quoted)?;
            let field = match self.part {
                Part::Comments => None,
                Part::Context => self.entry.context.as_mut(),
                Part::Id => Some(&mut self.entry.id),
                Part::Plural => self.entry.plural.as_mut(),
                Part::Translation => self.entry.translations.last_mut(),
            };
            match field {
                Some(field) => field.push_str(&text),
                None => return Err(self.out_of_order("a text")),
            }
        }
        Ok(())
    }

    fn add_comment(&mut self, comment: &str) {
        let entry = &mut self.entry;
        let rest = comment.get(1..).unwrap_or_default().trim();
        match comment.bytes().next() {
            Some(b'.') => entry.notes.push(rest.into()),
            Some(b':') => entry.references.push(rest.into()),
            Some(b'|') => entry.previous.push(rest.into()),
            Some(b',') => {
                entry.flags.extend(rest.split(',').map(str::trim).filter(|it| !it.is_empty()).map(Into::into))
            }
            _ => entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).into()),
        }
    }

    /// Files the entry that is being read, if it has come as far as its translation.
    fn end_entry(&mut self) {
        if self.part == Part::Translation {
            self.entries.push(std::mem::take(&mut self.entry));
            self.part = Part::Comments;
        }
    }

    /// The keyword of the next translation of the entry that is being read.
    fn next_msgstr(&self) -> Option<String> {
        match (&self.entry.plural, self.entry.translations.len()) {
            (None, 0) => Some("msgstr".into()),
            (Some(_), form @ ..MAX_FORMS) => Some(format!("msgstr[{form}]")),
            _ => None,
        }
    }

    fn out_of_order(&self, found: &str) -> SyntaxError {
        let has_id = !matches!(self.part, Part::Comments | Part::Context);
        let expected = self.next_msgstr().filter(|_| has_id).unwrap_or("msgid".into());
        SyntaxError::Order { expected, found: found.into() }
    }

    fn begin_part(&mut self, keyword: &str, line: usize) -> Result<(), SyntaxError> {
        if matches!(keyword, "msgctxt" | "msgid") {
            self.end_entry();
        }
        self.part = match (keyword, self.part) {
            ("msgctxt", Part::Comments) => {
                self.entry.context = Some(String::new());
                Part::Context
            }
            ("msgid", Part::Comments | Part::Context) => {
                self.entry.line = line;
                Part::Id
            }
            ("msgid_plural", Part::Id) => {
                self.entry.plural = Some(String::new());
                Part::Plural
            }
            (_, Part::Id | Part::Plural | Part::Translation) if self.next_msgstr().as_deref() == Some(keyword) => {
                self.entry.translations.push(String::new());
                Part::Translation
            }
            _ if keyword.starts_with("msg") => {
                return Err(match keyword.split_once(char::is_whitespace) {
                    Some((_, rest)) => SyntaxError::Unquoted(rest.into()),
                    None => self.out_of_order(keyword),
                });
            }
            _ => return Err(SyntaxError::UnknownWord(keyword.into())),
        };
        Ok(())
    }
}

/// The text that the quoted parts of a line spell.
fn unquote(mut rest: &str) -> Result<String, SyntaxError> {
    let mut bytes = Vec::new();
    while !rest.is_empty() && !rest.starts_with('#') {
        rest = rest.strip_prefix('"').ok_or_else(|| SyntaxError::Unquoted(rest.into()))?;
        loop {
            let end = rest.find(['"', '\\']).ok_or(SyntaxError::Unclosed)?;
            bytes.extend(&rest.as_bytes()[..end]);
            let is_closed = rest[end..].starts_with('"');
            rest = &rest[end + 1..];
            if is_closed {
                break;
            }
            let (byte, length) = unescape(rest)?;
            bytes.push(byte);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    String::from_utf8(bytes).or(Err(SyntaxError::NotUtf8))
}

/// The byte that the text after a backslash begins by spelling, and the length of that spelling.
fn unescape(text: &str) -> Result<(u8, usize), SyntaxError> {
    let letter = text.chars().next().ok_or(SyntaxError::Unclosed)?;
    let number = |start: usize, radix: u32| {
        let end = start + text[start..].chars().take(3 - start).take_while(|digit| digit.is_digit(radix)).count();
        u8::from_str_radix(&text[start..end], radix).map(|byte| (byte, end)).or(Err(SyntaxError::Escape(letter)))
    };
    match (letter, "abtnvfr".find(letter)) {
        // These are the control characters from 7 on.
        (_, Some(index)) => Ok((7 + index as u8, 1)),
        ('"' | '\\' | '\'' | '?', _) => Ok((letter as u8, 1)),
        ('x', _) => number(1, 16),
        _ => number(0, 8),
    }
}
