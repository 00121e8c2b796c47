//! Every pair that overlaps among boxes that have all just moved, for which keeping a grid up to date would not pay.

use crate::math::{Fixed, Rect};

/// A box in one of the horizontal bands that it reaches into.
#[derive(Clone, Copy)]
struct Entry {
    band: Fixed,
    rect: Rect,
    index: u32,
}

/// Visits once each two boxes that overlap, by their indices. The order depends on nothing but the boxes.
///
/// Boxes are sorted into bands a few times as high as most of them, and each band is swept from left to right.
#[inline]
pub(crate) fn for_each_overlap(rects: &[Rect], mut visit: impl FnMut(usize, usize)) {
    let Some(all) = rects.iter().copied().reduce(Rect::union) else { return };
    let count = rects.len() as Fixed;
    let mean_height = rects.iter().map(|rect| rect.max.y - rect.min.y).sum::<Fixed>() / count;
    // There are never more bands than boxes.
    let shift = mean_height.max(all.size().y / count).max(1).ilog2() + 1;
    let band_of = |y: Fixed| (y - all.min.y) >> shift;
    let bands = |rect: &Rect| band_of(rect.min.y)..band_of(rect.max.y - 1) + 1;
    let mut ends = vec![0; band_of(all.max.y) as usize + 1];
    for band in rects.iter().flat_map(bands) {
        ends[band as usize] += 1;
    }
    let mut total = 0;
    for end in &mut ends {
        total += std::mem::replace(end, total);
    }
    let mut entries = vec![Entry { band: 0, rect: Rect::default(), index: 0 }; total];
    for (index, rect) in (0..).zip(rects) {
        for band in bands(rect) {
            entries[ends[band as usize]] = Entry { band, rect: *rect, index };
            ends[band as usize] += 1;
        }
    }
    for band in entries.chunk_by_mut(|a, b| a.band == b.band) {
        band.sort_unstable_by_key(|entry| (entry.rect.min.x, entry.index));
        for (place, own) in band.iter().enumerate() {
            for other in &band[place + 1..] {
                if other.rect.min.x >= own.rect.max.x {
                    break;
                }
                // Two boxes may share several bands, and count in the one where their overlap begins.
                let top = own.rect.min.y.max(other.rect.min.y);
                if (top < own.rect.max.y.min(other.rect.max.y)) & (band_of(top) == own.band) {
                    visit(own.index as usize, other.index as usize);
                }
            }
        }
    }
}
