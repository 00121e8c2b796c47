//! The strip beside a script's text, with its line numbers and marks.

use egui::{Align2, Color32, Id, Rect, Response, Sense, Shape, TextStyle, Ui, pos2, text_edit::TextEditOutput};
use lucide_icons::Icon;

use crate::widgets;

/// Has room for a mark, and for a line number of four digits.
pub(super) const WIDTH: i8 = 52;

/// A mark on a line. Where a line has several, the last is drawn.
pub(crate) struct LineMark {
    /// From 1.
    pub line: usize,
    pub icon: Icon,
    pub color: Color32,
    /// Whether the whole line is tinted.
    pub is_highlighted: bool,
    /// Shown while the pointer rests on the line's part of the gutter.
    pub tip: String,
}

/// The part of the gutter that belongs to one line.
pub(super) struct GutterLine {
    /// From 1.
    pub line: usize,
    pub response: Response,
}

/// Paints the gutter. Gives its visible lines, and the bands that go behind the highlighted ones and the cursor's row.
pub(super) fn show(
    ui: &Ui,
    id: Id,
    text: &TextEditOutput,
    marks: &[LineMark],
    cursor_y: f32,
) -> (Vec<GutterLine>, Vec<Shape>) {
    let (visuals, font) = (ui.visuals(), TextStyle::Monospace.resolve(ui.style()));
    let mut lines = Vec::new();
    let mut bands = Vec::new();
    let mut line = 0;
    let mut next_row_begins_line = true;
    for row in &text.galley.rows {
        let begins_line = std::mem::replace(&mut next_row_begins_line, row.ends_with_newline);
        line += usize::from(begins_line);
        let band =
            Rect::from_x_y_ranges(ui.max_rect().x_range(), row.rect().translate(text.galley_pos.to_vec2()).y_range());
        if !ui.is_rect_visible(band) {
            continue;
        }
        let on_line = || marks.iter().filter(|mark| mark.line == line);
        if let Some(mark) = on_line().rfind(|mark| mark.is_highlighted) {
            bands.push(Shape::rect_filled(band, 0.0, mark.color.gamma_multiply(0.22)));
        } else if row.rect().y_range().contains(cursor_y) {
            bands.push(Shape::rect_filled(band, 0.0, visuals.faint_bg_color));
        }
        if !begins_line {
            continue;
        }
        let area = band.with_max_x(text.galley_pos.x - 4.0);
        let mut response = ui.interact(area, id.with(("gutter", line)), Sense::CLICK);
        let mut color = if response.hovered() { visuals.strong_text_color() } else { visuals.weak_text_color() };
        if let Some(mark) = on_line().next_back() {
            color = mark.color;
            let center = pos2(area.left() + 9.0, area.center().y);
            ui.painter().text(center, Align2::CENTER_CENTER, mark.icon.unicode(), font.clone(), color);
        }
        ui.painter().text(pos2(area.right() - 4.0, area.top()), Align2::RIGHT_TOP, line, font.clone(), color);
        for mark in on_line().filter(|mark| !mark.tip.is_empty()) {
            response = response.on_hover_text(&mark.tip);
        }
        lines.push(GutterLine { line, response: widgets::as_button(response, &format!("Gutter {line}")) });
    }
    (lines, bands)
}
