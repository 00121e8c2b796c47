//! Functions for ranges.

use std::iter::successors;

use crate::{
    error::Error,
    library::{Library, Parameter},
    limits::MAX_ITEMS,
    value::{Kinds, Value},
};

/// As a parameter, a range as it was written.
#[derive(Clone, Copy)]
struct Range {
    start: i64,
    end: i64,
    is_inclusive: bool,
}

impl Parameter for Range {
    type Borrowed<'a> = Self;
    const KINDS: Kinds = Kinds::RANGE;

    fn from_arguments(arguments: &[Value]) -> Option<Self> {
        match *arguments.first()? {
            Value::Range(start, end) => Some(Self { start, end, is_inclusive: false }),
            Value::RangeInclusive(start, end) => Some(Self { start, end, is_inclusive: true }),
            _ => None,
        }
    }
}

impl Range {
    fn contains(self, number: i64) -> bool {
        self.start <= number && (number < self.end || number == self.end && self.is_inclusive)
    }
}

/// The numbers from `start` towards `end`. One too many are made if there are too many, so that the list is refused.
fn stepped<T: Copy + PartialOrd + Default>(
    start: T,
    end: T,
    step: T,
    add: fn(T, T) -> Option<T>,
) -> Result<Vec<T>, Error> {
    if add(start, step) == Some(start) {
        return Err("the step of a range cannot be zero".into());
    }
    let is_before_end = |number: &T| if step > T::default() { *number < end } else { *number > end };
    Ok(successors(Some(start), |number| add(*number, step)).take_while(is_before_end).take(MAX_ITEMS + 1).collect())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Ranges", "`0..3` is 0, 1 and 2, and `0..=3` also has 3.")
        .function("range(start, end)", "The same as `start..end`.", Value::Range)
        .function(
            "range(start, end, step)",
            "A list of numbers that are `step` apart, which may be a decimal or negative.",
            |start: i64, end: i64, step: i64| stepped(start, end, step, i64::checked_add),
        )
        .overload(|start: f64, end: f64, step: f64| stepped(start, end, step, |a, b| Some(a + b)))
        .function("range(range, step)", "", |range: Range, step: i64| {
            stepped(range.start, range.end.saturating_add(range.is_inclusive.into()), step, i64::checked_add)
        })
        .function("range.contains(x)", "Whether it has that number. So does `x in range`.", Range::contains)
        .property("range.start()", "How it was written.", |range: Range| range.start)
        .property("range.end()", "", |range: Range| range.end)
        .property("range.is_inclusive()", "", |range: Range| range.is_inclusive)
        .property("range.is_exclusive()", "", |range: Range| !range.is_inclusive)
        .property("range.is_empty()", "", |range: Range| !range.contains(range.start));
}
