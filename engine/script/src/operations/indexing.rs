//! `value[index]`, for lists, maps, the characters of a text and the bits of a whole number.

use std::ops::Range;

use crate::{
    error::{Error, ErrorKind},
    limits::Meter,
    value::{Kinds, Text, Value},
};

const BITS: usize = 64;

/// The item that an index means, where a negative one counts from the end.
#[inline]
pub(crate) fn position(index: i64, length: usize) -> Option<usize> {
    let from_start = if index < 0 { index + length as i64 } else { index };
    usize::try_from(from_start).ok().filter(|position| *position < length)
}

/// The same for any value, or else the reason that it means none.
pub(crate) fn checked_position(index: &Value, length: usize, owner: Kinds) -> Result<usize, Error> {
    let index = index.as_whole().ok_or_else(|| Error::expected(Kinds::INT, index))?;
    position(index, length).ok_or_else(|| ErrorKind::OutOfBounds { owner, index, length }.into())
}

/// The items that there are of `count` from `start`, where a negative start counts from the end.
pub(crate) fn span(start: i64, count: i64, length: usize) -> Range<usize> {
    let length = length as i64;
    let start = if start < 0 { (start + length).max(0) } else { start.min(length) };
    start as usize..(start + count.clamp(0, length - start)) as usize
}

/// A range as a start and a count. A negative start is 0.
pub(crate) fn start_and_count(range: &Value) -> Option<(i64, i64)> {
    let (start, end) = bounds(range)?;
    Some((start.max(0), end.saturating_sub(start.max(0)).max(0)))
}

/// A range's start, and the first number after it.
pub(crate) fn bounds(range: &Value) -> Option<(i64, i64)> {
    match *range {
        Value::Range(start, end) => Some((start, end)),
        Value::RangeInclusive(start, end) => Some((start, end.saturating_add(1))),
        _ => None,
    }
}

/// The bytes of some of a text's characters.
pub(crate) fn byte_range(text: &Text, characters: Range<usize>, meter: &mut Meter) -> Range<usize> {
    text.byte_offset(characters.start, meter)..text.byte_offset(characters.end, meter)
}

/// The characters that an index or a range means. Either end of a range can count from the end of the text.
fn characters(text: &Text, index: &Value) -> Result<Range<usize>, Error> {
    let length = text.char_count();
    let (Value::Range(start, end) | Value::RangeInclusive(start, end)) = *index else {
        return checked_position(index, length, Kinds::TEXT).map(|position| position..position + 1);
    };
    let start =
        if start < 0 && length > 0 { checked_position(&start.into(), length, Kinds::TEXT)? as i64 } else { start };
    let end = if end < 0 { position(end, length).unwrap_or(0) as i64 } else { end };
    let count = end.saturating_sub(start).saturating_add(matches!(index, Value::RangeInclusive(..)).into());
    Ok(span(start, count, length))
}

/// The bits that `count` from `start` mean.
pub(crate) fn bit_span(start: i64, count: i64) -> Result<Range<usize>, Error> {
    let start = if count > 0 { checked_position(&start.into(), BITS, Kinds::INT)? } else { 0 };
    Ok(span(start as i64, count, BITS))
}

fn bits(index: &Value) -> Result<Range<usize>, Error> {
    match start_and_count(index) {
        Some((start, count)) => bit_span(start, count),
        None => checked_position(index, BITS, Kinds::INT).map(|bit| bit..bit + 1),
    }
}

fn mask(bits: &Range<usize>) -> u64 {
    u64::MAX.unbounded_shr((BITS - bits.len()) as u32) << bits.start
}

pub(crate) fn get_bits(number: i64, bits: Range<usize>) -> i64 {
    ((number.cast_unsigned() & mask(&bits)) >> bits.start).cast_signed()
}

pub(crate) fn set_bits(number: &mut i64, bits: Range<usize>, new: i64) {
    let mask = mask(&bits).cast_signed();
    *number = *number & !mask | new << bits.start & mask;
}

pub(crate) fn key(index: &Value) -> Result<&Text, Error> {
    if let Value::Text(key) = index { Ok(key) } else { Err(Error::expected(Kinds::TEXT, index)) }
}

pub(crate) fn get(owner: &Value, index: &Value, meter: &mut Meter) -> Result<Value, Error> {
    let is_range = Kinds::RANGE.overlaps(index.kind());
    Ok(match owner {
        Value::List(list) => list[checked_position(index, list.len(), Kinds::LIST)?].clone(),
        Value::Map(map) => {
            meter.spend(key(index)?.heap_bytes() / 64);
            map.find(key(index)?).cloned().unwrap_or_default()
        }
        Value::Text(text) => {
            let part = &text[byte_range(text, characters(text, index)?, meter)];
            if is_range { Text::counted(part, meter)?.into() } else { part.chars().next().into() }
        }
        Value::Int(number) if is_range => Value::Int(get_bits(*number, bits(index)?)),
        Value::Int(number) => Value::Bool(get_bits(*number, bits(index)?) == 1),
        _ => return Err(not_indexable(owner)),
    })
}

/// Sets a part of a text or of a whole number. Those of lists and maps are values, and are changed where they lie.
pub(crate) fn set(owner: &mut Value, index: &Value, new: &Value, meter: &mut Meter) -> Result<(), Error> {
    let is_range = Kinds::RANGE.overlaps(index.kind());
    match (&mut *owner, new) {
        (Value::Text(text), Value::Char(new)) => replace_characters(text, index, &Text::from(*new), meter)?,
        (Value::Text(text), Value::Text(new)) if is_range => replace_characters(text, index, new, meter)?,
        (Value::Text(_), _) => return Err(Error::expected(if is_range { Kinds::TEXT } else { Kinds::CHAR }, new)),
        (Value::Int(number), Value::Int(new)) if is_range => set_bits(number, bits(index)?, *new),
        (Value::Int(number), Value::Bool(new)) if !is_range => set_bits(number, bits(index)?, (*new).into()),
        (Value::Int(_), _) => return Err(Error::expected(if is_range { Kinds::INT } else { Kinds::BOOL }, new)),
        _ => return Err(not_indexable(owner)),
    }
    Ok(())
}

fn replace_characters(text: &mut Text, index: &Value, new: &str, meter: &mut Meter) -> Result<(), Error> {
    let old = byte_range(text, characters(text, index)?, meter);
    *text = Text::counted([&text[..old.start], new, &text[old.end..]].concat(), meter)?;
    Ok(())
}

fn not_indexable(owner: &Value) -> Error {
    match owner {
        Value::Unit => ErrorKind::OnUnit { access: "[ ]".into() }.into(),
        _ => ErrorKind::NotIndexable { found: owner.describe() }.into(),
    }
}
