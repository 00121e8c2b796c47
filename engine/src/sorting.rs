//! A stable sort for lists that are short or seldom sorted.
//!
//! The standard one is compiled anew for each call, at some 6 KB of an exported game. These calls all share one.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// Indices into a list. Sorting a short one allocates nothing, so a tick may do it.
type Order = SmallVec<[usize; 32]>;

/// Does what `slice::sort` does.
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Does what `slice::sort_by_key` does.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// Does what `slice::sort_by` does.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if let Some(order) = sorted_order(items.len(), &|a, b| compare(&items[a], &items[b])) {
        rearrange(order, &mut |a, b| items.swap(a, b));
    }
}

/// For each place, the index of the item that belongs there, unless all are in place.
#[inline(never)]
fn sorted_order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Option<Order> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return None;
    }
    let mut order: Order = (0..count).collect();
    order.sort_by(|a, b| compare(*a, *b));
    Some(order)
}

/// Follows each cycle of the order once.
#[inline(never)]
fn rearrange(mut order: Order, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_sorts_as_the_standard_sort_does() {
        for digits in 0..4_u32.pow(6) {
            let mut items: Vec<_> = (0..6).map(|place| (digits / 4_u32.pow(place) % 4, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            super::sort_by_key(&mut items, |(key, _)| *key);
            assert_eq!(items, expected);
        }
    }
}
