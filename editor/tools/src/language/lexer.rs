//! Cuts a script into words, strings and signs. Unlike the compiler's tokenizer it keeps comments, and takes any text.

use std::ops::Range;

pub(super) const KEYWORDS: [&str; 28] = [
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for", "game", "global", "if",
    "import", "in", "let", "loop", "private", "return", "switch", "this", "throw", "true", "try", "until", "while",
    "me",
];

/// The signs of several characters that must not be taken for one of their parts.
const LONG_SIGNS: [&str; 12] = ["..=", "..", "::", "==", "!=", "<=", ">=", "=>", "||", "?.", "#{", "${"];

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// `// ...` or `/* ... */`.
    Comment,
    /// A word of the language's, or `me` or `game`.
    Keyword,
    /// Any other word.
    Name,
    /// A number.
    Number,
    /// A string or a character with its quotes, or a stretch of a template.
    String,
    /// An operator, a bracket or punctuation.
    Sign,
}

/// A piece of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Its bytes.
    pub span: Range<usize>,
}

/// Whether a character can be part of a name.
pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Everything in a script but the white space.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    // For each open brace, whether it began a gap in a template.
    let mut braces = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        if first.is_whitespace() {
            start += first.len_utf8();
            continue;
        }
        let (kind, length) = next_token(&text[start..], first);
        let sign = &text[start..start + length];
        found.push(Token { kind, span: start..start + length });
        start += length;
        if matches!(sign, "{" | "#{" | "${") {
            braces.push(sign == "${");
        } else if sign == "}" && braces.pop() == Some(true) {
            let length = template_length(&text[start..]);
            found.extend((length > 0).then_some(Token { kind: TokenKind::String, span: start..start + length }));
            start += length;
        }
    }
    found
}

/// The kind and length of the token that `rest` begins with.
fn next_token(rest: &str, first: char) -> (TokenKind, usize) {
    let word_length = |text: &str| text.find(|letter| !is_word_letter(letter)).unwrap_or(text.len());
    match first {
        '/' if rest.starts_with("//") => (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => (TokenKind::Comment, block_comment_length(rest)),
        '"' | '\'' => (TokenKind::String, quoted_length(rest, first)),
        '`' => (TokenKind::String, 1 + template_length(&rest[1..])),
        '0'..='9' => {
            let whole = word_length(rest);
            let fraction = rest[whole..].strip_prefix('.').filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
            (TokenKind::Number, whole + fraction.map_or(0, |digits| 1 + word_length(digits)))
        }
        _ if is_word_letter(first) => {
            let word = &rest[..word_length(rest)];
            (if KEYWORDS.contains(&word) { TokenKind::Keyword } else { TokenKind::Name }, word.len())
        }
        _ => {
            let long = LONG_SIGNS.into_iter().find(|sign| rest.starts_with(sign));
            (TokenKind::Sign, long.map_or(first.len_utf8(), str::len))
        }
    }
}

/// Such comments nest.
fn block_comment_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = rest.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return at + 2,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    rest.len()
}

/// A string that is not closed ends with its line.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in rest.char_indices().skip(1) {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '\n' => return at,
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    rest.len()
}

/// The length of a template's text up to its next gap, or with its closing backtick.
fn template_length(rest: &str) -> usize {
    let end = rest.find('`').map_or(rest.len(), |at| at + 1);
    rest[..end].find("${").unwrap_or(end)
}
