//! The operators that give a new value.

use std::slice;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Advice, Error, ErrorKind},
    host::Context,
    value::{Kinds, Text, Value},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Operator {
    Add,
    /// `+=`, which unlike `+` also adds one item to a list.
    Append,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Range,
    RangeInclusive,
}

impl Operator {
    const SYMBOLS: [(Self, &str); 13] = [
        (Self::Add, "+"),
        (Self::Append, "+="),
        (Self::Subtract, "-"),
        (Self::Multiply, "*"),
        (Self::Divide, "/"),
        (Self::Remainder, "%"),
        (Self::And, "&"),
        (Self::Or, "|"),
        (Self::Xor, "^"),
        (Self::ShiftLeft, "<<"),
        (Self::ShiftRight, ">>"),
        (Self::Range, ".."),
        (Self::RangeInclusive, "..="),
    ];

    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Self::SYMBOLS.iter().find(|(_, known)| *known == symbol).map(|(operator, _)| *operator)
    }

    /// `None` if there is no such whole number.
    #[inline(always)]
    pub fn on_ints(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add | Self::Append => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft => Some(shift_left(a, b)),
            Self::ShiftRight => Some(shift_left(a, b.saturating_neg())),
            Self::Range | Self::RangeInclusive => None,
        }
    }

    #[inline(always)]
    pub fn on_floats(self, a: f64, b: f64) -> Option<f64> {
        match self {
            Self::Add | Self::Append => Some(a + b),
            Self::Subtract => Some(a - b),
            Self::Multiply => Some(a * b),
            Self::Divide => Some(a / b),
            Self::Remainder => Some(libm::fmod(a, b)),
            _ => None,
        }
    }

    /// The result for two vectors, or for a vector and a number.
    #[inline(always)]
    pub fn on_vectors(self, a: &Value, b: &Value) -> Option<DVec2> {
        use Value::Vector;
        match (self, a, b) {
            (Self::Add | Self::Append, Vector(a), Vector(b)) => Some(a + b),
            (Self::Subtract, Vector(a), Vector(b)) => Some(a - b),
            (Self::Multiply, Vector(vector), factor) | (Self::Multiply, factor, Vector(vector)) => {
                Some(vector * factor.as_number()?)
            }
            (Self::Divide, Vector(vector), divisor) => Some(vector / divisor.as_number()?),
            _ => None,
        }
    }

    /// Replaces `a` with the result if both point to no memory and it is no error. Tells whether it has.
    #[inline(always)]
    pub fn update_plain(self, a: &mut Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) if let Some(result) = self.on_ints(*a, *b) => *a = result,
            (Value::Float(a), Value::Float(b)) if let Some(result) = self.on_floats(*a, *b) => *a = result,
            (a, b) if let Some(result) = self.on_plain(a, b) => a.set(result),
            _ => return false,
        }
        true
    }

    /// The result for two values that point to no memory, unless it is an error.
    #[inline(always)]
    pub fn on_plain(self, a: &Value, b: &Value) -> Option<Value> {
        use Value::{Bool, Int, Unit, Vector};
        Some(match (self, a, b) {
            (Self::Range | Self::RangeInclusive, ..) => {
                let start = if a.is_unit() && !b.is_unit() { 0 } else { a.as_whole()? };
                let end = if let Unit = b { i64::MAX } else { b.as_whole()? };
                if self == Self::Range { Value::Range(start, end) } else { Value::RangeInclusive(start, end) }
            }
            (_, Int(a), Int(b)) => Int(self.on_ints(*a, *b)?),
            (_, Vector(_), _) | (_, _, Vector(_)) => Vector(self.on_vectors(a, b)?),
            (Self::And, Bool(a), Bool(b)) => Bool(a & b),
            (Self::Or, Bool(a), Bool(b)) => Bool(a | b),
            (Self::Xor, Bool(a), Bool(b)) => Bool(a ^ b),
            _ => Value::Float(self.on_floats(a.as_number()?, b.as_number()?)?),
        })
    }

    /// Replaces `a` with the result, without copying a text, a list or a map. After an error `a` is as it was.
    pub fn apply(self, a: &mut Value, b: &Value, cx: &mut Context) -> Result<(), Error> {
        if self.update_plain(a, b) {
            return Ok(());
        }
        match (self, &mut *a, b) {
            (Self::Add | Self::Append, Value::List(list), Value::List(more)) => list.append(more, &mut cx.meter)?,
            (Self::Append, Value::List(list), item) => list.append(slice::from_ref(item), &mut cx.meter)?,
            (Self::Add | Self::Append, Value::Map(map), Value::Map(more)) => map.mix_in(more, &mut cx.meter)?,
            (Self::Add | Self::Append, Value::Text(text), more) => text.append(&cx.to_text(more)?, &mut cx.meter)?,
            (Self::Add | Self::Append, _, Value::Text(_))
            | (Self::Add | Self::Append, Value::Char(_), Value::Char(_)) => {
                *a = cx.join(&[a.clone(), b.clone()], "")?.into();
            }
            (Self::Subtract, Value::Text(text), Value::Text(_) | Value::Char(_)) => {
                cx.meter.spend(text.as_bytes().len());
                *text = Text::counted(text.replace(&*cx.to_text(b)?, ""), &mut cx.meter)?;
            }
            _ => return Err(self.refusal(a, b)),
        }
        Ok(())
    }

    #[cold]
    fn refusal(self, a: &Value, b: &Value) -> Error {
        match (a, b) {
            (Value::Int(_), Value::Int(0)) => ErrorKind::DivisionByZero.into(),
            (Value::Int(_), Value::Int(_)) => ErrorKind::Overflow.into(),
            (Value::Vector(_), _) | (_, Value::Vector(_))
                if matches!(self, Self::Add | Self::Append | Self::Subtract) =>
            {
                wrong_operands(Self::SYMBOLS[self as usize].1, Kinds::VECTOR, a, b)
            }
            _ => {
                let wanted =
                    if matches!(self, Self::Range | Self::RangeInclusive) { Kinds::INT } else { Kinds::NUMBER };
                wrong_operands(Self::SYMBOLS[self as usize].1, wanted, a, b)
            }
        }
    }
}

/// An operator cannot take two values. It would usually take two of the `wanted` kinds.
#[cold]
pub(crate) fn wrong_operands(operator: &'static str, wanted: Kinds, a: &Value, b: &Value) -> Error {
    let culprit = if b.is_unit() || wanted.overlaps(a.kind()) { b } else { a };
    let operands = format!("{} and {}", a.describe(), b.describe());
    ErrorKind::Operator { operator, operands, advice: Advice::on(wanted, culprit) }.into()
}

/// A negative count shifts the other way.
#[inline]
fn shift_left(value: i64, count: i64) -> i64 {
    match count {
        64.. => 0,
        0.. => value << count,
        _ => value >> count.unsigned_abs().min(63),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnaryOperator {
    Plus,
    Minus,
    Not,
}

impl UnaryOperator {
    pub fn apply(self, value: &Value) -> Result<Value, Error> {
        Ok(match (self, value) {
            (Self::Plus, Value::Int(_) | Value::Float(_)) => value.clone(),
            (Self::Minus, Value::Int(number)) => Value::Int(number.checked_neg().ok_or(ErrorKind::Overflow)?),
            (Self::Minus, Value::Float(number)) => Value::Float(-number),
            (Self::Minus, Value::Vector(vector)) => Value::Vector(-vector),
            (Self::Not, Value::Bool(value)) => Value::Bool(!value),
            (Self::Not, _) => return Err(Error::expected(Kinds::BOOL, value)),
            _ => return Err(Error::expected(Kinds::NUMBER, value)),
        })
    }
}
