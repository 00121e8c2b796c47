//! A script's tokens, each with its place in the text.

use std::ops::Range;

use rhai::{InputStream, Position, Token, TokenizeState, get_next_token};

/// A token and where it is written.
pub struct Spanned {
    /// The token.
    pub token: Token,
    /// From 1.
    pub line: usize,
    /// Its bytes in the text, with the spaces and comments before it.
    pub span: Range<usize>,
    /// Whether it is the text that follows a gap in a template.
    pub follows_gap: bool,
}

/// Feeds the tokenizer and counts bytes, which Rhai's own positions do not.
struct Reader<'a> {
    text: &'a str,
    offset: usize,
}

impl InputStream for Reader<'_> {
    fn unget(&mut self, letter: char) {
        self.offset -= letter.len_utf8();
    }

    fn get_next(&mut self) -> Option<char> {
        let letter = self.peek_next()?;
        self.offset += letter.len_utf8();
        Some(letter)
    }

    fn peek_next(&mut self) -> Option<char> {
        let mut rest = self.text[self.offset..].chars();
        let letter = rest.next()?;
        // A carriage return by itself ends a line, as it does when the script is compiled.
        Some(if letter == '\r' && rest.next() != Some('\n') { '\n' } else { letter })
    }
}

/// The tokens of a script, which need not compile.
pub fn tokens(text: &str) -> Vec<Spanned> {
    let mut reader = Reader { text, offset: 0 };
    let mut state = TokenizeState::default();
    let mut position = Position::new(1, 0);
    let mut found: Vec<Spanned> = Vec::new();
    // For each open brace, whether it began a gap in a template. The tokenizer must be told when one of those ends.
    let mut braces = Vec::new();
    loop {
        let start = reader.offset;
        let follows_gap = state.is_within_text_terminated_by.is_some();
        let (token, at) = get_next_token(&mut reader, &mut state, &mut position);
        match token {
            Token::EOF => return found,
            _ if reader.offset == start => return found,
            Token::LeftBrace | Token::MapStart => {
                braces.push(found.last().is_some_and(|last| matches!(last.token, Token::InterpolatedString(_))));
            }
            Token::RightBrace => {
                state.is_within_text_terminated_by = braces.pop().filter(|is_gap| *is_gap).map(|_| "`".into());
            }
            _ => {}
        }
        let line = at.line().or(position.line()).unwrap_or(0);
        found.push(Spanned { token, line, span: start..reader.offset, follows_gap });
    }
}
