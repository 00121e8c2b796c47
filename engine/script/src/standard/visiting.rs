//! The functions for lists that call a function. They are scripts themselves, so that what they call can wait.
//!
//! Only the library's scripts have `apply(function, n, arguments...)`. It passes as many of the arguments as the
//! function takes. To one that takes only `n`, the next is `this`, so `|| this * 2` means `|item| item * 2`.

use crate::{library::Library, value::Kinds};

/// A function, or its name.
pub(super) const CALLABLE: Kinds = Kinds::FUNCTION.or(Kinds::TEXT);

/// A merge sort, which keeps equal items in their order and ends whatever the function answers. It sorts the items'
/// indices, which are quicker to move.
const SORT: &str = "
    let length = list.len();
    let sorted = [];
    for index in 0..length { sorted.push(index); }
    let merged = sorted;
    let width = 1;
    while width < length {
        let start = 0;
        while start < length {
            let middle = min(start + width, length);
            let end = min(middle + width, length);
            let left = start;
            let right = middle;
            for index in start..end {
                if left < middle {
                    let order = if right < end { apply(function, 2, list[sorted[left]], list[sorted[right]]) } else { 0 };
                    if !(order > 0 || order == false) { merged[index] = sorted[left]; left += 1; continue; }
                }
                merged[index] = sorted[right];
                right += 1;
            }
            start = end;
        }
        let spare = take(sorted);
        sorted = take(merged);
        merged = take(spare);
        width *= 2;
    }
    for index in 0..length { merged[index] = list[sorted[index]]; }
    list = merged;";

pub(super) fn declare(library: &mut Library) {
    let two = &[Kinds::LIST, CALLABLE];
    let with_start = &[Kinds::LIST, CALLABLE, Kinds::INT];
    let with_first = &[Kinds::LIST, CALLABLE, Kinds::ANY];
    library
        .section("Lists with functions", "The function gets an item, and its index if it takes one more: `list.map(|item| item * 2)`.")
        .scripted("list.map(function)", "A list of what it gives for each item.", two, "
            let results = [];
            for (item, index) in list { results.push(apply(function, 0, item, index)); }
            results")
        .scripted("list.filter(function)", "A list of the items for which it gives true.", two, "
            let kept = [];
            for (item, index) in list { if apply(function, 0, item, index) == true { kept.push(item); } }
            kept")
        .scripted("list.some(function)", "Whether it gives true for any item, or for all.", two, "
            for (item, index) in list { if apply(function, 0, item, index) == true { return true; } }
            false")
        .scripted("list.all(function)", "", two, "
            for (item, index) in list { if apply(function, 0, item, index) != true { return false; } }
            true")
        .scripted("list.find(function)", "The first item for which it gives true, or `()`.", two, "list.find(function, 0)")
        .scripted("list.find(function, start)", "", with_start, "
            let index = list.index_of(function, start);
            if index >= 0 { list[index] }")
        .scripted("list.find_map(function)", "The first thing other than `()` that it gives.", two, "list.find_map(function, 0)")
        .scripted("list.find_map(function, start)", "", with_start, "
            for index in (if start < 0 { max(start + list.len(), 0) } else { start })..list.len() {
                let result = apply(function, 0, list[index], index);
                if result != () { return result; }
            }")
        .scripted("list.reduce(function, first)", "Folds the items with `|sum, item|`, from either end. Without `first`, the sum begins as `()`.", with_first, "
            for (item, index) in list { first = apply(function, 1, take(first), item, index); }
            first")
        .scripted("list.reduce(function)", "", two, "list.reduce(function, ())")
        .scripted("list.reduce_rev(function, first)", "", with_first, "
            let index = list.len();
            while index > 0 { index -= 1; first = apply(function, 1, take(first), list[index], index); }
            first")
        .scripted("list.reduce_rev(function)", "", two, "list.reduce_rev(function, ())")
        .scripted("list.zip(other, function)", "A list of what `|a, b|` gives for each pair.", &[Kinds::LIST, Kinds::LIST, CALLABLE], "
            let results = [];
            for index in 0..min(list.len(), other.len()) { results.push(apply(function, 2, list[index], other[index], index)); }
            results")
        .scripted_changing("list.for_each(function)", "Calls it with each item as `this`, which it can change, and with the index if it takes one.", &[Kinds::LIST, Kinds::FUNCTION], "
            for index in 0..list.len() {
                if takes(function, 0) { list[index].call(function); } else { list[index].call(function, index); }
            }")
        .scripted_changing("list.retain(function)", "Keeps, or takes out, the items for which it gives true. Gives those that were taken out.", two, "
            let kept = [];
            let removed = [];
            for (item, index) in list {
                if apply(function, 0, item, index) == true { kept.push(item); } else { removed.push(item); }
            }
            list = kept;
            removed")
        .scripted_changing("list.drain(function)", "", two, "
            let kept = list.retain(function);
            let removed = list;
            list = kept;
            removed")
        .scripted_changing("list.dedup(function)", "Takes out each item for which `|before, item|` gives true.", two, "
            let kept = [];
            for item in list { if kept.is_empty() || apply(function, 2, kept[-1], item) != true { kept.push(item); } }
            list = kept;")
        .scripted_changing("list.sort(function)", "Sorts by `|a, b|`, which gives a number above 0, or false, if `b` comes first.", two, SORT)
        .scripted_changing("list.sort_by(function)", "", two, "list.sort(function);")
        .scripted("list.order(function)", "A copy that is sorted in that way.", two, "list.sort(function); list")
        .scripted("list.order_by(function)", "", two, "list.order(function)");
}
