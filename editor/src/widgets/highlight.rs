//! Colours Rhai source. It only looks at words, so it copes with text that is half typed.

use egui::{Color32, TextFormat, TextStyle, Ui, text::LayoutJob};

const KEYWORDS: [&str; 28] = [
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for", "global", "if",
    "import", "in", "let", "loop", "me", "private", "return", "switch", "this", "throw", "true", "try", "until",
    "while", "game",
];

#[derive(Clone, Copy)]
enum Token {
    Plain,
    Comment,
    Keyword,
    Function,
    Number,
    Text,
}

impl Token {
    fn color(self, ui: &Ui) -> Color32 {
        let [dark, light] = match self {
            Self::Plain => return ui.visuals().text_color(),
            Self::Comment => [0x7f8896, 0x667080],
            Self::Keyword => [0xc792ea, 0x8430b0],
            Self::Function => [0x78b4f5, 0x1b62b5],
            Self::Number => [0xf0a868, 0xa8500a],
            Self::Text => [0x9fd08a, 0x27762a],
        };
        let [_, red, green, blue] = u32::to_be_bytes(if ui.visuals().dark_mode { dark } else { light });
        Color32::from_rgb(red, green, blue)
    }
}

/// The length of the text in quotes that `rest` begins with. Only backticks reach past the end of a line.
fn quoted(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = rest.char_indices().skip(1).find(|(_, letter)| {
        let ends = !is_escaped && (*letter == quote || *letter == '\n' && quote != '`');
        is_escaped = !is_escaped && *letter == '\\' && quote != '`';
        ends
    });
    end.map_or(rest.len(), |(at, _)| at + 1)
}

/// The token that `rest` begins with, and its length.
fn next_token(rest: &str, first: char) -> (Token, usize) {
    let word_end =
        |also: char| rest.find(|it: char| !(it.is_alphanumeric() || it == '_' || it == also)).unwrap_or(rest.len());
    match first {
        '/' if rest.starts_with("//") => (Token::Comment, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => (Token::Comment, rest[2..].find("*/").map_or(rest.len(), |at| at + 4)),
        '"' | '\'' | '`' => (Token::Text, quoted(rest, first)),
        '0'..='9' => (Token::Number, word_end('.')),
        _ if first.is_alphabetic() || first == '_' => match rest.split_at(word_end('_')) {
            (word, _) if KEYWORDS.contains(&word) => (Token::Keyword, word.len()),
            (word, after) => (if after.starts_with('(') { Token::Function } else { Token::Plain }, word.len()),
        },
        _ => (Token::Plain, rest.find(|it| it != ' ').unwrap_or(rest.len()).max(first.len_utf8())),
    }
}

/// A script's text, ready to lay out.
pub fn highlighted(ui: &Ui, mut rest: &str) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), TextStyle::Monospace.resolve(ui.style()));
    // An empty text still needs a font, for the height of its cursor.
    job.append("", 0.0, TextFormat::simple(font.clone(), Token::Plain.color(ui)));
    while let Some(first) = rest.chars().next() {
        let (token, length) = next_token(rest, first);
        job.append(&rest[..length], 0.0, TextFormat::simple(font.clone(), token.color(ui)));
        rest = &rest[length..];
    }
    job
}
