//! Comparing values. As in Rhai, two decimals that differ only by rounding are equal.

use std::{cmp::Ordering, hint::cold_path};

use serde::{Deserialize, Serialize};

use super::arithmetic::wrong_operands;
use crate::{
    error::Error,
    limits::{Limit, MAX_NESTING, Meter},
    value::{Kinds, Text, Value},
};

/// How one value stands to another. Each is a bit, so that a [`Comparison`] is the set of those that satisfy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Relation {
    Less = 1,
    Equal = 2,
    Greater = 4,
    /// Decimals that are exactly the tolerance apart, for which `==` and `<=` hold but `>=` does not.
    BarelyLess = 8,
    BarelyGreater = 16,
    /// Equal, and of a kind that has no order.
    Same = 32,
    /// Of different kinds, unequal and of a kind that has no order, or not a number.
    Different = 64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Comparison {
    Equal = 2 | 8 | 16 | 32,
    NotEqual = 1 | 4 | 64,
    Less = 1,
    AtMost = 1 | 2 | 8,
    Greater = 4,
    AtLeast = 2 | 4 | 16,
}

impl Comparison {
    const SYMBOLS: [(Self, &str); 6] = [
        (Self::Equal, "=="),
        (Self::NotEqual, "!="),
        (Self::Less, "<"),
        (Self::AtMost, "<="),
        (Self::Greater, ">"),
        (Self::AtLeast, ">="),
    ];

    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Self::SYMBOLS.iter().find(|(_, known)| *known == symbol).map(|(comparison, _)| *comparison)
    }

    #[inline(always)]
    pub fn accepts(self, relation: Relation) -> bool {
        self as u8 & relation as u8 != 0
    }

    #[inline(always)]
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// How two values stand, if that takes no work to count and is no error.
    #[inline(always)]
    pub fn relate_plain(self, a: &Value, b: &Value) -> Option<Relation> {
        use Value::{Bool, Char, Float, Int, Object, Unit};
        if let (Int(a), Int(b)) = (a, b) {
            return Some(Relation::between(a, b));
        }
        // This keeps the test above out of the jump table below.
        cold_path();
        let sameness =
            |is_same| self.is_equality().then_some(if is_same { Relation::Same } else { Relation::Different });
        match (a, b) {
            (&Float(a), &Float(b)) => Some(relate_floats(a, b)),
            (&Float(a), &Int(b)) => Some(relate_floats(a, b as f64)),
            (Value::Text(a), Value::Text(b)) if a.heap_bytes() == 0 => sameness(a == b),
            (Object(a), Object(b)) => sameness(a == b),
            (Bool(a), Bool(b)) => Some(a.cmp(b).into()),
            (Char(a), Char(b)) => Some(a.cmp(b).into()),
            (Int(_) | Float(_), Bool(_)) | (Bool(_), Int(_)) => Some(Relation::Different),
            (a, Unit) if !a.may_share() => sameness(a.is_unit()),
            _ => None,
        }
    }

    pub fn holds(self, a: &Value, b: &Value, meter: &mut Meter) -> Result<bool, Error> {
        let relation = match relate_ordered(a, b, meter) {
            Some(relation) => relation,
            None if self.is_equality() || a.is_unit() || a.kind() != b.kind() => {
                if are_equal(a, b, meter)? {
                    Relation::Same
                } else {
                    Relation::Different
                }
            }
            None => {
                let symbol = Self::SYMBOLS.iter().find(|(known, _)| *known == self).map_or("", |(_, symbol)| symbol);
                return Err(wrong_operands(symbol, Kinds::NUMBER, a, b));
            }
        };
        Ok(self.accepts(relation))
    }
}

impl Relation {
    /// Without a branch.
    #[inline(always)]
    pub fn between(a: &i64, b: &i64) -> Self {
        let unless_less = if a == b { Self::Equal } else { Self::Greater };
        if a < b { Self::Less } else { unless_less }
    }
}

impl From<Ordering> for Relation {
    #[inline(always)]
    fn from(ordering: Ordering) -> Self {
        match ordering {
            Ordering::Less => Self::Less,
            Ordering::Equal => Self::Equal,
            Ordering::Greater => Self::Greater,
        }
    }
}

#[inline(always)]
pub(crate) fn relate_floats(a: f64, b: f64) -> Relation {
    // Most pairs are so far apart that the division can be spared.
    let (difference, margin) = (a - b, (a.abs() + b.abs() + 1.0) * 1e-15);
    if difference > margin {
        Relation::Greater
    } else if difference < -margin {
        Relation::Less
    } else {
        relate_near_floats(a, b)
    }
}

#[cold]
#[inline(never)]
fn relate_near_floats(a: f64, b: f64) -> Relation {
    if a == b {
        return Relation::Equal;
    }
    let is_absolute = a == 0.0 || b == 0.0 || a.is_infinite() || b.is_infinite();
    let difference = if is_absolute { a - b } else { (a - b) / a.abs().max(b.abs()) };
    match (difference.abs().partial_cmp(&f64::EPSILON), difference < 0.0) {
        (None, _) => Relation::Different,
        (Some(Ordering::Less), _) => Relation::Equal,
        (Some(Ordering::Equal), true) => Relation::BarelyLess,
        (Some(Ordering::Equal), false) => Relation::BarelyGreater,
        (Some(Ordering::Greater), true) => Relation::Less,
        (Some(Ordering::Greater), false) => Relation::Greater,
    }
}

/// `None` unless the two have an order.
fn relate_ordered(a: &Value, b: &Value, meter: &mut Meter) -> Option<Relation> {
    let ordering = match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::Char(a), Value::Char(b)) => a.cmp(b),
        (Value::Text(a), Value::Text(b)) => compare_texts(a, b, meter),
        (Value::Text(a), Value::Char(b)) => a.cmp(&Text::from(*b)),
        (Value::Char(a), Value::Text(b)) => Text::from(*a).cmp(b),
        _ => return Some(relate_floats(a.as_number()?, b.as_number()?)),
    };
    Some(ordering.into())
}

pub(crate) fn compare_texts(a: &Text, b: &Text, meter: &mut Meter) -> Ordering {
    meter.spend(a.as_bytes().len().min(b.as_bytes().len()) / 64);
    a.cmp(b)
}

/// What `==` gives.
pub(crate) fn are_equal(a: &Value, b: &Value, meter: &mut Meter) -> Result<bool, Limit> {
    are_equal_within(a, b, meter, MAX_NESTING)
}

fn are_equal_within(a: &Value, b: &Value, meter: &mut Meter, depth_left: usize) -> Result<bool, Limit> {
    meter.try_spend(1)?;
    if let Some(relation) = relate_ordered(a, b, meter) {
        return Ok(Comparison::Equal.accepts(relation));
    }
    let depth_left = depth_left.checked_sub(1).ok_or(Limit::Nesting)?;
    match (a, b) {
        (Value::List(a), Value::List(b)) if a.len() == b.len() => {
            for (a, b) in a.iter().zip(b.iter()) {
                if !are_equal_within(a, b, meter, depth_left)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        (Value::Map(a), Value::Map(b)) if a.len() == b.len() => {
            for (key, a) in a.keys().iter().zip(a.slots()) {
                meter.spend(2 + key.heap_bytes() / 64);
                match b.find(key) {
                    Some(b) if are_equal_within(a, b, meter, depth_left)? => {}
                    _ => return Ok(false),
                }
            }
            Ok(true)
        }
        (Value::Function(own), Value::Function(other)) if own.name().is_some() => Ok(own.name() == other.name()),
        _ => Ok(a.is_copy_of(b)),
    }
}

/// Whether a case of a `switch` takes a value. Unlike `==`, it tells `1` from `1.0`.
pub(crate) fn matches_case(value: &Value, case: &Value) -> bool {
    match (value, case) {
        (&Value::Int(number), &Value::Range(start, end)) => (start..end).contains(&number),
        (&Value::Int(number), &Value::RangeInclusive(start, end)) => (start..=end).contains(&number),
        (&Value::Float(number), &Value::Range(start, end)) => (start as f64..end as f64).contains(&number),
        (&Value::Float(number), &Value::RangeInclusive(start, end)) => (start as f64..=end as f64).contains(&number),
        (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
        // The case is written out in the script, which bounds the depth and the work.
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_case(a, b)),
        (Value::Map(a), Value::Map(b)) => {
            a.len() == b.len() && b.iter().all(|(key, b)| a.find(key).is_some_and(|a| is_case(a, b)))
        }
        _ => value.kind() == case.kind() && value == case,
    }
}

fn is_case(value: &Value, case: &Value) -> bool {
    value.kind() == case.kind() && matches_case(value, case)
}
