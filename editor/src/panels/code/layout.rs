//! Lays out a script's text.

use std::sync::Arc;

use egui::{Galley, Ui, epaint::text::PlacedRow};

use crate::widgets::highlighted;

/// The coloured text, with a glyph for each character.
///
/// egui finds the cursor by counting glyphs, yet gives a word in Arabic or Hebrew more glyphs than characters. Left like
/// that, a click anywhere after such a word would type in the wrong place.
pub(super) fn lay_out(ui: &Ui, text: &str, width: f32) -> Arc<Galley> {
    let mut job = highlighted(ui, text);
    job.wrap.max_width = width;
    let mut galley = ui.painter().layout_job(job);
    if galley.end().index.0 > text.chars().count() {
        let lines = Arc::make_mut(&mut galley).rows.split_inclusive_mut(|row| row.ends_with_newline);
        for (rows, line) in lines.zip(text.split('\n')) {
            drop_surplus_glyphs(rows, line.chars().count());
        }
    }
    galley
}

/// Leaves the rows of a line so many glyphs. What is drawn has been settled, and stays.
fn drop_surplus_glyphs(rows: &mut [PlacedRow], wanted: usize) {
    let mut surplus = rows.iter().map(|row| row.glyphs.len()).sum::<usize>().saturating_sub(wanted);
    // Those that take no room go first, so that the rest of the line keeps its places.
    for spares_visible in [true, false] {
        for row in rows.iter_mut().rev() {
            for index in (0..row.glyphs.len()).rev() {
                if surplus > 0 && !(spares_visible && row.glyphs[index].advance_width > 0.0) {
                    Arc::make_mut(&mut row.row).glyphs.remove(index);
                    surplus -= 1;
                }
            }
        }
    }
}
