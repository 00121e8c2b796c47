//! The kinds of value, and their names.

use std::{fmt, ops::BitOr};

use super::Value;

/// A set of kinds of value: those that a parameter takes, or the one that a value has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u16);

#[expect(missing_docs, reason = "each is named after its variant of `Value`")]
impl Kinds {
    pub const UNIT: Self = Self(1 << 0);
    pub const BOOL: Self = Self(1 << 1);
    pub const INT: Self = Self(1 << 2);
    pub const FLOAT: Self = Self(1 << 3);
    pub const CHAR: Self = Self(1 << 4);
    pub const VECTOR: Self = Self(1 << 5);
    pub const OBJECT: Self = Self(1 << 6);
    const EXCLUSIVE_RANGE: Self = Self(1 << 7);
    const INCLUSIVE_RANGE: Self = Self(1 << 8);
    pub const TEXT: Self = Self(1 << 9);
    pub const LIST: Self = Self(1 << 10);
    pub const MAP: Self = Self(1 << 11);
    pub const FUNCTION: Self = Self(1 << 12);

    pub const RANGE: Self = Self::EXCLUSIVE_RANGE.or(Self::INCLUSIVE_RANGE);
    pub const NUMBER: Self = Self::INT.or(Self::FLOAT);
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self((1 << 13) - 1);
}

impl Kinds {
    /// Those of either.
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those that are not of the other.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the two have a kind in common.
    #[inline(always)]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The kinds of up to four arguments in one word, so that one test tells whether a function takes them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedKinds(u64);

impl PackedKinds {
    /// What parameters take. Those after the last take anything.
    pub fn of_parameters(parameters: &[Kinds]) -> Self {
        let kinds_at = |index: usize| u64::from(parameters.get(index).unwrap_or(&Kinds::ANY).0);
        Self((0..4).map(|index| kinds_at(index) << (16 * index)).sum())
    }

    /// `None` if there are too many.
    #[inline(always)]
    pub fn of_arguments(first: &Value, rest: &[Value]) -> Option<Self> {
        let at = |index: usize, value: &Value| u64::from(value.kind().0) << (16 * index);
        Some(Self(match rest {
            [] => at(0, first),
            [b] => at(0, first) | at(1, b),
            [b, c] => at(0, first) | at(1, b) | at(2, c),
            [b, c, d] => at(0, first) | at(1, b) | at(2, c) | at(3, d),
            _ => return None,
        }))
    }

    #[inline(always)]
    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

/// In the words of the manual, such as "a number or text".
impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = [
            (Self::ANY, "any value"),
            (Self::BOOL, "true or false"),
            (Self::NUMBER, "a number"),
            (Self::INT, "a whole number"),
            (Self::FLOAT, "a decimal"),
            (Self::VECTOR, "a vector"),
            (Self::OBJECT, "an object"),
            (Self::LIST, "a list"),
            (Self::MAP, "a map"),
            (Self::FUNCTION, "a function"),
            (Self::TEXT, "text"),
            (Self::CHAR, "a character"),
            (Self::RANGE, "a range"),
            (Self::EXCLUSIVE_RANGE, "a range"),
            (Self::INCLUSIVE_RANGE, "a range"),
            (Self::UNIT, "()"),
        ];
        let mut left = *self;
        for (kinds, name) in names {
            if kinds.without(left) == Self::NONE {
                f.write_str(if left == *self { "" } else { " or " })?;
                f.write_str(name)?;
                left = left.without(kinds);
            }
        }
        Ok(())
    }
}

impl Value {
    /// Its kind.
    #[inline(always)]
    pub fn kind(&self) -> Kinds {
        let bit = match self {
            Self::Unit => 0,
            Self::Bool(_) => 1,
            Self::Int(_) => 2,
            Self::Float(_) => 3,
            Self::Char(_) => 4,
            Self::Vector(_) => 5,
            Self::Object(_) => 6,
            Self::Range(..) => 7,
            Self::RangeInclusive(..) => 8,
            Self::Text(_) => 9,
            Self::List(_) => 10,
            Self::Map(_) => 11,
            Self::Function(_) => 12,
        };
        Kinds(1 << bit)
    }

    /// What `type_of` gives.
    pub fn type_name(&self) -> &'static str {
        let names =
            ["()", "bool", "i64", "f64", "char", "Vec2", "Object", "range", "range=", "string", "array", "map", "Fn"];
        names[self.kind().0.trailing_zeros() as usize]
    }

    /// A few words on it for a message, such as "the decimal 1.5" or "a list".
    pub fn describe(&self) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Int(number) => format!("the whole number {number}"),
            Self::Float(number) => format!("the decimal {number:?}"),
            Self::Char(character) => format!("the character {character:?}"),
            Self::Text(text) if text.char_count() <= 40 => format!("the text {text:?}"),
            _ => self.kind().to_string(),
        }
    }
}
