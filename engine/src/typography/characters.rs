//! Reads a text into characters that know their look and their place in it.

use std::ops::Range;

use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;

use super::markup::{self, Effect, Token};
use crate::color::Color;

/// What an icon is to the rules of direction and line breaking.
const OBJECT: char = '\u{fffc}';

/// What the edge of a key cap is to them: a left-to-right mark, which holds the cap together among Arabic words.
const CAP_EDGE: char = '\u{200e}';

/// What markup does to a letter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    pub color: Option<Color>,
    pub waves: bool,
    pub shakes: bool,
    pub is_on_key_cap: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Letter,
    Icon(&'a str),
    CapEdge,
}

#[derive(Clone)]
pub(super) struct Character<'a> {
    pub letter: char,
    pub kind: Kind<'a>,
    /// Where it is written in the text.
    pub bytes: Range<usize>,
    pub look: Look,
    /// Whether it is part of a prompt that began before it. A prompt wraps and appears as one letter.
    pub continues_prompt: bool,
}

/// The characters of a plain text. Every kind of line end becomes `\n`, and a tab a space.
pub(super) fn of_plain(text: &str, start: usize, look: Look) -> impl Iterator<Item = Character<'_>> {
    text.char_indices().filter_map(move |(at, written)| {
        let letter = match written {
            '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\r' if !text[at..].starts_with("\r\n") => '\n',
            '\t' => ' ',
            _ if written.is_control() => return None,
            _ => written,
        };
        let bytes = start + at..start + at + written.len_utf8();
        Some(Character { letter, kind: Kind::Letter, bytes, look, continues_prompt: false })
    })
}

/// The characters of markup. `choose_name` picks one of a prompt's names.
pub(super) fn of_markup<'a>(text: &'a str, choose_name: impl Fn(&'a str) -> &'a str) -> Vec<Character<'a>> {
    let (mut characters, mut open, mut look) = (Vec::new(), Vec::new(), Look::default());
    for (bytes, token) in markup::tokens(text) {
        let whole_tag = |letter, kind| Character { letter, kind, bytes: bytes.clone(), look, continues_prompt: false };
        match token {
            Token::Text("[") | Token::Fault(_) => characters.push(whole_tag('[', Kind::Letter)),
            Token::Text(words) => characters.extend(of_plain(words, bytes.start, look)),
            Token::Icon(path) => characters.push(whole_tag(OBJECT, Kind::Icon(path))),
            Token::Key(names) | Token::Prompt(names) => {
                let edge = matches!(token, Token::Key(_)).then(|| whole_tag(CAP_EDGE, Kind::CapEdge));
                let look = Look { is_on_key_cap: edge.is_some(), ..look };
                let name = choose_name(names).chars().map(|letter| whole_tag(letter, Kind::Letter));
                let prompt = edge.clone().into_iter().chain(name).chain(edge).enumerate();
                characters.extend(prompt.map(|(index, it)| Character { look, continues_prompt: index > 0, ..it }));
            }
            Token::Open(effect) => {
                markup::begin(&mut open, effect, ());
                look = with_effect(look, effect);
            }
            Token::Close(name) => {
                markup::close(&mut open, name);
                look = open.iter().fold(Look::default(), |look, (effect, _)| with_effect(look, *effect));
            }
        }
    }
    characters
}

fn with_effect(look: Look, effect: Effect) -> Look {
    match effect {
        Effect::Color(color) => Look { color: Some(color), ..look },
        Effect::Wave => Look { waves: true, ..look },
        Effect::Shake => Look { shakes: true, ..look },
    }
}

/// The letters that a font needs to show some, with accents composed. Spaces and invisible marks need no glyph.
pub(super) fn needed_letters(letters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    use BidiClass::*;
    letters.nfc().filter(|letter| {
        let is_invisible = matches!(bidi_class(*letter), BN | LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
            || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
        !(is_invisible || letter.is_whitespace() || letter.is_control())
    })
}
