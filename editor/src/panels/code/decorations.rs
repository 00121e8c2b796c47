//! What is drawn behind and under the text: matches of the search, paired brackets and wavy lines.

use std::ops::Range;

use egui::{Color32, Rect, Shape, Stroke, StrokeKind, Ui, pos2};
use ledge_tools::language::{Diagnostic, Script};

use super::{find::FindBar, page::Page};
use crate::{theme, widgets};

pub(super) fn paint(ui: &Ui, page: &Page, script: &Script, diagnostics: &[Diagnostic], find: &FindBar, cursor: usize) {
    let visible = page.visible_span();
    let rects = |span: &Range<usize>| {
        if span.end < visible.start || visible.end < span.start { Vec::new() } else { page.rects(span.clone()) }
    };
    let mut shapes = Vec::new();
    let matches = find.matches_in(script);
    let current = super::find::current_match(&matches, cursor);
    for (index, span) in matches.iter().enumerate() {
        let fill = theme::AMBER.gamma_multiply(if Some(index) == current { 0.5 } else { 0.2 });
        shapes.extend(rects(span).into_iter().map(|rect| Shape::rect_filled(rect, 2.0, fill)));
    }
    if let Some((bracket, partner)) = script.brackets_at(cursor).filter(|_| page.text.response.has_focus()) {
        let color = if partner.is_some() { theme::ACCENT } else { ui.visuals().error_fg_color };
        for rect in [Some(bracket), partner].iter().flatten().flat_map(rects) {
            shapes.push(Shape::rect_filled(rect, 2.0, color.gamma_multiply(0.25)));
            shapes.push(Shape::rect_stroke(rect, 2.0, Stroke::new(1.0, color), StrokeKind::Middle));
        }
    }
    for diagnostic in diagnostics {
        let color = widgets::level_color(ui, diagnostic.level);
        shapes.extend(rects(&diagnostic.span).into_iter().map(|rect| wavy_line(rect, color)));
    }
    page.paint_behind(shapes);
}

fn wavy_line(under: Rect, color: Color32) -> Shape {
    const STEP: f32 = 2.5;
    let steps = (under.width() / STEP).max(3.0) as usize;
    let point = |step: usize| pos2(under.left() + step as f32 * STEP, under.bottom() - 1.0 + 1.5 * (step % 2) as f32);
    Shape::line((0..=steps).map(point).collect(), Stroke::new(1.0, color))
}
