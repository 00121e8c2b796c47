//! The functions that need no game: Rhai's own for numbers, texts, lists and maps, and those for vectors.

mod general;
mod lists;
mod maps;
mod numbers;
mod ranges;
mod texts;
mod vectors;
mod visiting;

pub use vectors::rotate;

use crate::{
    library::{Library, Parameter},
    operations::indexing::start_and_count,
    value::{Kinds, Text, Value},
};

/// Declares the functions that need no game. They all give the same bits on every system.
pub fn declare_standard(library: &mut Library) {
    numbers::declare(library);
    vectors::declare(library);
    lists::declare(library);
    visiting::declare(library);
    maps::declare(library);
    texts::declare(library);
    ranges::declare(library);
    general::declare(library);
}

/// As a parameter, a range that stands for a start and a count.
#[derive(Clone, Copy)]
struct Span(i64, i64);

impl Parameter for Span {
    type Borrowed<'a> = Self;
    const KINDS: Kinds = Kinds::RANGE;

    fn from_arguments(arguments: &[Value]) -> Option<Self> {
        start_and_count(arguments.first()?).map(|(start, count)| Self(start, count))
    }
}

/// As a parameter, a text or a character.
struct Piece(Text);

impl Parameter for Piece {
    type Borrowed<'a> = Self;
    const KINDS: Kinds = Kinds::TEXT.or(Kinds::CHAR);

    fn from_arguments(arguments: &[Value]) -> Option<Self> {
        match arguments.first()? {
            Value::Text(text) => Some(Self(text.clone())),
            Value::Char(character) => Some(Self((*character).into())),
            _ => None,
        }
    }
}
