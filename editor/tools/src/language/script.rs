//! A script's text with its tokens, and finding one's way among them.

use std::ops::Range;

use ledge_engine::{Document, script::source_text};

use super::lexer::{self, Token, TokenKind, is_word_letter};

/// One version of a script's text, ready for questions.
#[derive(Debug, Default)]
pub struct Script {
    pub(super) path: String,
    pub(super) text: String,
    /// Without the comments.
    pub(super) tokens: Vec<Token>,
    comments: Vec<Range<usize>>,
    /// For each token that is a bracket, the one that it pairs with.
    partners: Vec<Option<usize>>,
    /// For each token, the bracket that is open after it.
    open_after: Vec<Option<usize>>,
    line_starts: Vec<usize>,
}

/// A call whose brackets are around a place.
pub(super) struct Call {
    /// The token of the function's name.
    pub name: usize,
    /// The first token of each argument so far. The place is in the last.
    pub arguments: Vec<usize>,
}

/// The text of one of a project's files, with plain line ends.
pub fn file_text(document: &Document, path: &str) -> Option<String> {
    let bytes = document.asset(path).map(|bytes| &**bytes).or_else(|| document.saved_bytes(path))?;
    source_text(path, bytes).ok()
}

fn closing_bracket(opening: &str) -> Option<&'static str> {
    match opening {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" | "#{" | "${" => Some("}"),
        _ => None,
    }
}

impl Script {
    /// Reads the text of the script at a path in a project.
    pub fn new(path: &str, text: &str) -> Self {
        let (comments, tokens): (Vec<_>, Vec<_>) =
            lexer::tokens(text).into_iter().partition(|token| token.kind == TokenKind::Comment);
        let mut script = Self {
            path: path.into(),
            text: text.into(),
            comments: comments.into_iter().map(|comment| comment.span).collect(),
            partners: vec![None; tokens.len()],
            open_after: Vec::with_capacity(tokens.len()),
            tokens,
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
        };
        script.pair_brackets();
        script
    }

    /// Reads a project's file as the document has it.
    pub fn of(document: &Document, path: &str) -> Option<Self> {
        Some(Self::new(path, &file_text(document, path)?))
    }

    fn pair_brackets(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for index in 0..self.tokens.len() {
            let sign = self.word(index);
            if closing_bracket(sign).is_some() {
                open.push(index);
            } else if matches!(sign, ")" | "]" | "}") {
                // A brace also ends the brackets that were left open in its block, as they are in a half-typed line.
                while sign == "}" && open.pop_if(|last| matches!(self.word(*last), "(" | "[")).is_some() {}
                if let Some(opening) = open.pop_if(|last| closing_bracket(self.word(*last)) == Some(sign)) {
                    self.partners[opening] = Some(index);
                    self.partners[index] = Some(opening);
                }
            }
            self.open_after.push(open.last().copied());
        }
    }

    /// Its path in the project.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line that a place is on, from 1.
    pub fn line_at(&self, at: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= at)
    }

    /// The bytes of a line, without its end. Lines count from 1, and one past the end means the last.
    pub fn line_span(&self, line: usize) -> Range<usize> {
        let index = line.clamp(1, self.line_starts.len()) - 1;
        self.line_starts[index]..self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1)
    }

    /// The same without the white space at either end.
    pub fn trimmed_line_span(&self, line: usize) -> Range<usize> {
        let span = self.line_span(line);
        let words = self.text[span.clone()].trim_start();
        let start = span.end - words.len();
        start..start + words.trim_end().len()
    }

    /// The word that a place is in or next to, which may be empty.
    pub fn word_span(&self, at: usize) -> Range<usize> {
        let after = self.text[at..].trim_start_matches(is_word_letter);
        self.text[..at].trim_end_matches(is_word_letter).len()..self.text.len() - after.len()
    }

    /// The name at a place with those that lead to it, such as `this.boss.hp` in `hp`. Comments and strings have none.
    pub fn chain_at(&self, at: usize) -> Option<&str> {
        let last = self.token_before(self.word_span(at).end).filter(|last| self.tokens[*last].span.end >= at)?;
        let mut first = Some(last).filter(|last| self.is_word(*last))?;
        while self.before(first, 1) == "." && self.is_word(first.wrapping_sub(2)) {
            first -= 2;
        }
        Some(&self.text[self.tokens[first].span.start..self.tokens[last].span.end])
    }

    /// The bracket just before a place, or else just after it, and the one that it pairs with if there is one.
    pub fn brackets_at(&self, at: usize) -> Option<(Range<usize>, Option<Range<usize>>)> {
        let is_bracket = |index: &usize| {
            let sign = self.word(*index);
            (closing_bracket(sign).is_some() || matches!(sign, ")" | "]" | "}")) && self.tokens[*index].span.end >= at
        };
        let index = self.token_before(at).filter(is_bracket).or(self.token_before(at + 1).filter(is_bracket))?;
        Some((self.tokens[index].span.clone(), self.partner(index).map(|other| self.tokens[other].span.clone())))
    }

    /// A token's text, or nothing for an index that is out of range.
    pub(super) fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span.clone()])
    }

    /// The text of the token so many places before another.
    pub(super) fn before(&self, index: usize, places: usize) -> &str {
        self.word(index.wrapping_sub(places))
    }

    pub(super) fn is(&self, index: usize, kind: TokenKind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    pub(super) fn is_word(&self, index: usize) -> bool {
        self.is(index, TokenKind::Name) || self.is(index, TokenKind::Keyword)
    }

    pub(super) fn follows_dot(&self, index: usize) -> bool {
        matches!(self.before(index, 1), "." | "?.")
    }

    /// What is between the quotes of a token, if it is a string.
    pub(super) fn string_span(&self, index: usize) -> Option<Range<usize>> {
        let inside = self.word(index).strip_prefix('"')?;
        let start = self.tokens[index].span.start + 1;
        Some(start..start + inside.strip_suffix('"').unwrap_or(inside).len())
    }

    pub(super) fn string(&self, index: usize) -> Option<&str> {
        self.string_span(index).map(|span| &self.text[span])
    }

    /// The last token that begins before a place.
    pub(super) fn token_before(&self, at: usize) -> Option<usize> {
        self.tokens.partition_point(|token| token.span.start < at).checked_sub(1)
    }

    pub(super) fn partner(&self, index: usize) -> Option<usize> {
        self.partners.get(index).copied().flatten()
    }

    /// The innermost bracket that is open just before a token.
    pub(super) fn bracket_around(&self, index: usize) -> Option<usize> {
        self.open_after.get(index.checked_sub(1)?).copied().flatten()
    }

    pub(super) fn is_in_comment(&self, at: usize) -> bool {
        let is_open = |comment: &Range<usize>| !self.text[comment.clone()].ends_with("*/");
        self.comments.iter().any(|it| it.start < at && (at < it.end || at == it.end && is_open(it)))
    }

    /// The comment on the lines just above a token's, without its slashes.
    pub(super) fn comment_above(&self, index: usize) -> String {
        let above = (1..self.line_at(self.tokens[index].span.start)).rev();
        let comments = above.map_while(|line| self.text[self.trimmed_line_span(line)].strip_prefix("//"));
        let mut lines: Vec<_> = comments.map(|comment| comment.trim_start_matches('/').trim()).collect();
        lines.reverse();
        lines.join(" ")
    }

    /// The call whose brackets are right around the place before a token.
    pub(super) fn call_around(&self, index: usize) -> Option<Call> {
        let opening = self.bracket_around(index).filter(|opening| self.word(*opening) == "(")?;
        let name = opening.checked_sub(1).filter(|name| self.is(*name, TokenKind::Name))?;
        let commas = (opening..index).filter(|at| self.word(*at) == "," && self.bracket_around(*at) == Some(opening));
        Some(Call { name, arguments: [opening].into_iter().chain(commas).map(|before| before + 1).collect() })
    }
}
