//! A value that is written out in a script, in a flat form that is read without recursion.

use serde::{Deserialize, Serialize};

use crate::{
    error::LoadError,
    limits::MAX_NESTING,
    value::{Text, Value},
};

/// Each list or map comes after its items.
#[derive(Serialize, Deserialize)]
pub(super) struct Literal(Vec<Piece>);

#[derive(Serialize, Deserialize)]
enum Piece {
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    Char(char),
    Range(i64, i64),
    RangeInclusive(i64, i64),
    Text(Text),
    List { length: u32 },
    Map { keys: Vec<Text> },
}

impl Literal {
    /// `None` for a value that no script can write out.
    pub fn of(value: &Value) -> Option<Self> {
        let mut literal = Self(Vec::new());
        literal.add(value)?;
        Some(literal)
    }

    fn add(&mut self, value: &Value) -> Option<()> {
        let piece = match value {
            Value::Unit => Piece::Unit,
            Value::Bool(value) => Piece::Bool(*value),
            Value::Int(number) => Piece::Int(*number),
            Value::Float(number) => Piece::Float(*number),
            Value::Char(character) => Piece::Char(*character),
            Value::Range(start, end) => Piece::Range(*start, *end),
            Value::RangeInclusive(start, end) => Piece::RangeInclusive(*start, *end),
            Value::Text(text) => Piece::Text(text.clone()),
            Value::List(list) => {
                list.iter().try_for_each(|item| self.add(item))?;
                Piece::List { length: list.len() as u32 }
            }
            Value::Map(map) => {
                map.slots().iter().try_for_each(|item| self.add(item))?;
                Piece::Map { keys: map.keys().to_vec() }
            }
            Value::Vector(_) | Value::Object(_) | Value::Function(_) => return None,
        };
        self.0.push(piece);
        Some(())
    }

    pub fn restore(self) -> Result<Value, LoadError> {
        const DAMAGE: &str = "a value's parts do not fit together";
        // Each finished value, with how deep it is nested.
        let mut finished: Vec<(Value, usize)> = Vec::new();
        for piece in self.0 {
            let item_count = match &piece {
                Piece::List { length } => *length as usize,
                Piece::Map { keys } => keys.len(),
                _ => 0,
            };
            let first_item = finished.len().checked_sub(item_count).ok_or(LoadError::Damaged(DAMAGE))?;
            let depth = finished[first_item..].iter().map(|(_, depth)| depth + 1).max().unwrap_or(0);
            LoadError::unless(depth <= MAX_NESTING, "a value is nested too deep")?;
            let items = finished.split_off(first_item).into_iter().map(|(item, _)| item);
            let value = match piece {
                Piece::Unit => Value::Unit,
                Piece::Bool(value) => value.into(),
                Piece::Int(number) => number.into(),
                Piece::Float(number) => number.into(),
                Piece::Char(character) => character.into(),
                Piece::Range(start, end) => Value::Range(start, end),
                Piece::RangeInclusive(start, end) => Value::RangeInclusive(start, end),
                Piece::Text(text) => text.into(),
                Piece::List { .. } => Value::List(items.collect()),
                Piece::Map { keys } => Value::Map(keys.into_iter().zip(items).collect()),
            };
            finished.push((value, depth));
        }
        let [(value, _)] = finished.try_into().map_err(|_| LoadError::Damaged(DAMAGE))?;
        Ok(value)
    }
}
