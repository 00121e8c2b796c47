//! Functions for lists.

use std::cmp::Ordering;

use super::Span;
use crate::{
    error::Error,
    host::Context,
    library::Library,
    limits::{Limit, check_items},
    operations::{
        arithmetic::Operator,
        comparison::{are_equal, compare_texts},
        indexing::{position, span},
    },
    value::{Kinds, List, Value},
};

type Items = Vec<Value>;

pub(super) fn declare(library: &mut Library) {
    library.section("Lists", "`list[0]` is the first item and `list[-1]` the last. `+` joins two lists, and `+=` also adds one item. A range can stand for `start, count`.");
    declare_reading(library);
    declare_adding(library);
    declare_removing(library);
    declare_ordering(library);
}

/// Counts the moving of the items from an index on.
fn count_move(cx: &mut Context, list: &Items, from: usize) {
    cx.meter.spend(list.len().saturating_sub(from) / 16);
}

fn find(cx: &mut Context, list: &List, wanted: &Value, start: i64) -> Result<i64, Limit> {
    for index in span(start, i64::MAX, list.len()) {
        if are_equal(&list[index], wanted, &mut cx.meter)? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

fn extract(list: &List, start: i64, count: i64) -> Items {
    list[span(start, count, list.len())].to_vec()
}

fn sum(cx: &mut Context, list: &List) -> Result<Value, Error> {
    cx.meter.spend(list.len());
    let [first, rest @ ..] = &list[..] else { return Ok(Value::Int(0)) };
    let summable = Kinds::NUMBER | Kinds::VECTOR;
    if let Some(other) = list.iter().find(|item| !summable.overlaps(item.kind())) {
        return Err(Error::expected(summable, other));
    }
    let mut sum = first.clone();
    rest.iter().try_for_each(|item| Operator::Add.apply(&mut sum, item, cx))?;
    Ok(sum)
}

fn declare_reading(library: &mut Library) {
    library
        .property("list.len()", "How many items it has.", |list: &List| list.len())
        .property("list.is_empty()", "", |list: &List| list.is_empty())
        .function("list.get(index)", "That item, or `()`.", |list: &List, index: i64| {
            position(index, list.len()).map(|index| list[index].clone())
        })
        .function(
            "list.contains(item)",
            "Whether it has an equal item. So does `item in list`.",
            |cx: &mut Context, list: &List, item: &Value| find(cx, list, item, 0).map(|index| index >= 0),
        )
        .function("list.extract(start, count)", "A copy of a part.", extract)
        .function("list.extract(start)", "", |list: &List, start: i64| extract(list, start, i64::MAX))
        .overload(|list: &List, span: Span| extract(list, span.0, span.1))
        .function("list.sum()", "Its numbers or vectors added up.", sum)
        .function(
            "list.join(separator)",
            "Its items as one text.",
            |cx: &mut Context, list: &List, separator: super::Piece| cx.join(list, &separator.0),
        )
        .function("list.join()", "", |cx: &mut Context, list: &List| cx.join(list, ""));

    // A text is first taken for the name of a function, as in Rhai.
    let by_function = "
        if type_of(item) == `Fn` || is_def_fn(item, 1) || is_def_fn(item, 2) {
            let from = if start < 0 { max(start + list.len(), 0) } else { start };
            for index in from..list.len() { if apply(item, 0, list[index], index) == true { return index; } }
        } else {
            for (each, index) in list.extract(start) {
                if each == item { return index + if start < 0 { max(start + list.len(), 0) } else { start }; }
            }
        }
        -1";
    let callable = Kinds::FUNCTION | Kinds::TEXT;
    library
        .scripted(
            "list.index_of(item)",
            "Where the first equal item is, or the first for which a function gives true; or −1.",
            &[Kinds::LIST, callable],
            "list.index_of(item, 0)",
        )
        .overload(|cx: &mut Context, list: &List, item: &Value| find(cx, list, item, 0))
        .scripted("list.index_of(item, start)", "", &[Kinds::LIST, callable, Kinds::INT], by_function)
        .overload(find);
}

fn splice(cx: &mut Context, list: &mut Items, start: i64, count: i64, new: &List) -> Result<(), Limit> {
    let old = span(start, count, list.len());
    check_items(list.len() - old.len() + new.len())?;
    count_move(cx, list, old.end);
    cx.meter.spend(new.len());
    list.splice(old, new.iter().cloned());
    Ok(())
}

fn declare_adding(library: &mut Library) {
    library
        .changing(
            "list.push(item)",
            "Adds an item, or all those of a list, at the end.",
            |_: &mut Context, list: &mut Items, item: Value| check_items(list.len() + 1).map(|()| list.push(item)),
        )
        .changing("list.append(other)", "", |cx: &mut Context, list: &mut Items, other: &List| {
            splice(cx, list, i64::MAX, 0, other)
        })
        .changing(
            "list.insert(index, item)",
            "Adds one before another.",
            |cx: &mut Context, list: &mut Items, index: i64, item: Value| {
                let index = span(index, 0, list.len()).start;
                count_move(cx, list, index);
                check_items(list.len() + 1).map(|()| list.insert(index, item))
            },
        )
        .changing(
            "list.pad(length, item)",
            "Adds copies until it is so long.",
            |_: &mut Context, list: &mut Items, length: i64, item: Value| {
                let length = usize::try_from(length.max(0)).unwrap_or(usize::MAX).max(list.len());
                check_items(length).map(|()| list.resize(length, item))
            },
        )
        .changing(
            "list.set(index, item)",
            "Replaces an item, if there is one.",
            |_: &mut Context, list: &mut Items, index: i64, item: Value| {
                if let Some(index) = position(index, list.len()) {
                    list[index] = item;
                }
            },
        )
        .changing("list.splice(start, count, other)", "Replaces a part with another list.", splice)
        .changing("list.splice(range, other)", "", |cx: &mut Context, list: &mut Items, span: Span, new: &List| {
            splice(cx, list, span.0, span.1, new)
        });
}

fn remove(cx: &mut Context, list: &mut Items, index: i64) -> Option<Value> {
    let index = position(index, list.len())?;
    count_move(cx, list, index);
    Some(list.remove(index))
}

fn drain(cx: &mut Context, list: &mut Items, start: i64, count: i64) -> Items {
    let part = span(start, count, list.len());
    count_move(cx, list, part.end);
    list.drain(part).collect()
}

fn retain(cx: &mut Context, list: &mut Items, start: i64, count: i64) -> Items {
    let kept = drain(cx, list, start, count);
    cx.meter.spend(kept.len());
    std::mem::replace(list, kept)
}

fn declare_removing(library: &mut Library) {
    library
        .changing(
            "list.pop()",
            "Takes out the last item, the first or another, and gives it or `()`.",
            |_: &mut Context, list: &mut Items| list.pop(),
        )
        .changing("list.shift()", "", |cx: &mut Context, list: &mut Items| remove(cx, list, 0))
        .changing("list.remove(index)", "", remove)
        .changing(
            "list.clear()",
            "Keeps no items, the first so many, or the last.",
            |_: &mut Context, list: &mut Items| list.clear(),
        )
        .changing("list.truncate(length)", "", |_: &mut Context, list: &mut Items, length: i64| {
            list.truncate(span(0, length, list.len()).end);
        })
        .changing("list.chop(length)", "", |cx: &mut Context, list: &mut Items, length: i64| {
            drain(cx, list, 0, list.len() as i64 - length.max(0));
        })
        .changing(
            "list.drain(start, count)",
            "Takes out a part, all but a part, or all from an index on, and gives that.",
            drain,
        )
        .changing("list.drain(range)", "", |cx: &mut Context, list: &mut Items, span: Span| {
            drain(cx, list, span.0, span.1)
        })
        .changing("list.retain(start, count)", "", retain)
        .changing("list.retain(range)", "", |cx: &mut Context, list: &mut Items, span: Span| {
            retain(cx, list, span.0, span.1)
        })
        .changing("list.split(index)", "", |cx: &mut Context, list: &mut Items, index: i64| {
            drain(cx, list, index, i64::MAX)
        })
        .changing(
            "list.dedup()",
            "Takes out each item that equals the one before it.",
            |cx: &mut Context, list: &mut Items| {
                let mut passed = Ok(());
                list.dedup_by(|a, b| are_equal(a, b, &mut cx.meter).map_err(|limit| passed = Err(limit)) == Ok(true));
                passed
            },
        );
}

fn sort(cx: &mut Context, list: &mut Items, is_descending: bool) -> Result<(), Error> {
    let Some(first) = list.first() else { return Ok(()) };
    let kinds = if Kinds::NUMBER.overlaps(first.kind()) { Kinds::NUMBER } else { first.kind() };
    let sortable = Kinds::NUMBER | Kinds::TEXT | Kinds::CHAR | Kinds::BOOL | Kinds::UNIT;
    if let Some(other) = list.iter().find(|item| !kinds.overlaps(item.kind())) {
        return Err(format!("{kinds} and {} have no order; give `sort` a function", other.kind()).into());
    } else if list.len() > 1 && !sortable.overlaps(kinds) {
        return Err(format!("{kinds} has no order; give `sort` a function").into());
    }
    // All the work is counted first, since sorting cannot stop half way.
    let text_bytes = list.iter().map(|item| item.as_str().map_or(0, str::len) as u64).sum::<u64>();
    let work = (list.len() as u64 + text_bytes / 64) * u64::from(list.len().ilog2());
    cx.meter.try_spend(work.min(u32::MAX.into()) as usize / 2)?;
    let are_whole = list.iter().all(|item| item.kind() == Kinds::INT);
    list.sort_by(|a, b| {
        let ordering = match (a, b) {
            (Value::Int(a), Value::Int(b)) if are_whole => a.cmp(b),
            (Value::Text(a), Value::Text(b)) => compare_texts(a, b, &mut cx.meter),
            (Value::Char(a), Value::Char(b)) => a.cmp(b),
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            _ => match a.as_number().zip(b.as_number()) {
                Some((a, b)) => a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan())),
                None => Ordering::Equal,
            },
        };
        if is_descending { ordering.reverse() } else { ordering }
    });
    Ok(())
}

fn sorted(cx: &mut Context, list: &List, is_descending: bool) -> Result<Items, Error> {
    let mut copy = list.to_vec();
    sort(cx, &mut copy, is_descending).map(|()| copy)
}

fn declare_ordering(library: &mut Library) {
    library
        .changing("list.reverse()", "Reverses its order.", |cx: &mut Context, list: &mut Items| {
            cx.meter.spend(list.len() / 4);
            list.reverse();
        })
        .changing(
            "list.sort()",
            "Sorts numbers or texts, upwards or downwards.",
            |cx: &mut Context, list: &mut Items| sort(cx, list, false),
        )
        .changing("list.sort_desc()", "", |cx: &mut Context, list: &mut Items| sort(cx, list, true))
        .function("list.order()", "A sorted copy.", |cx: &mut Context, list: &List| sorted(cx, list, false))
        .function("list.order_desc()", "", |cx: &mut Context, list: &List| sorted(cx, list, true));
}
