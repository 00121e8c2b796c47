//! The text of a script, with its line numbers and the mark of its error.

use egui::{
    Align, Align2, Color32, EventFilter, Id, Key, Modifiers, Rect, Shape, TextBuffer, TextEdit, TextStyle, Ui, pos2,
    text::CCursorRange, text_edit::TextEditOutput,
};

use super::typing::{LineCommand, Source};
use crate::widgets::{self, highlighted};

const GUTTER: i8 = 40;

/// What is selected in the text field with this id.
pub(super) fn selection(ui: &Ui, id: Id) -> CCursorRange {
    TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()).unwrap_or_default()
}

pub(super) fn forget_typing(ui: &Ui, id: Id) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.clear_undoer();
    state.store(ui.ctx(), id);
}

fn select(ui: &Ui, id: Id, range: CCursorRange) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), id);
}

/// Takes the keys that the text field would answer by replacing the selection, or not at all.
fn line_command(ui: &Ui, has_selection: bool) -> Option<LineCommand> {
    ui.input_mut(|input| {
        if input.consume_key(Modifiers::SHIFT, Key::Tab) {
            Some(LineCommand::Outdent)
        } else if has_selection && input.consume_key(Modifiers::NONE, Key::Tab) {
            Some(LineCommand::Indent)
        } else {
            input.consume_key(Modifiers::COMMAND, Key::Slash).then_some(LineCommand::ToggleComment)
        }
    })
}

/// Shows a script for editing, and tells whether it lost the keys. `fault` is a line to mark and its colour.
/// `goal` is selected and scrolled to.
pub(super) fn show(
    ui: &mut Ui,
    id: Id,
    source: &mut Source,
    fault: Option<(usize, Color32)>,
    goal: Option<CCursorRange>,
) -> bool {
    if let Some(goal) = goal {
        select(ui, id, goal);
    }
    let selected = selection(ui, id);
    if ui.memory(|memory| memory.has_focus(id))
        && let Some(command) = line_command(ui, !selected.is_empty())
    {
        select(ui, id, source.change_lines(selected, command));
    }
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, ui.visuals().extreme_bg_color);
    let room = ui.available_size();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = highlighted(ui, text.as_str());
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let page = super::super::scrolling().id_salt(id).animated(false).show(ui, |ui| {
        let behind = ui.painter().add(Shape::Noop);
        let margin = egui::Margin { left: GUTTER, right: 8, top: 4, bottom: 4 };
        let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };
        let field = TextEdit::multiline(source).id(id).code_editor().event_filter(keys).layouter(&mut layouter);
        let output =
            field.frame(egui::Frame::NONE.inner_margin(margin)).desired_width(f32::INFINITY).min_size(room).show(ui);
        let current = output.galley.pos_from_cursor(goal.unwrap_or_else(|| selection(ui, id)).primary);
        if goal.is_some() {
            ui.scroll_to_rect(current.translate(output.galley_pos.to_vec2()), Some(Align::Center));
        }
        ui.painter().set(behind, number_lines(ui, &output, fault, current.center().y));
        widgets::named(output.response.response, "Script text").lost_focus()
    });
    page.inner
}

/// Paints the line numbers, and gives the bands that go behind the faulty line and the cursor's row.
fn number_lines(ui: &Ui, output: &TextEditOutput, fault: Option<(usize, Color32)>, cursor_y: f32) -> Vec<Shape> {
    let (visuals, font) = (ui.visuals(), TextStyle::Monospace.resolve(ui.style()));
    let (mut bands, mut line, mut begins_line) = (Vec::new(), 0, true);
    for row in &output.galley.rows {
        line += usize::from(begins_line);
        let band =
            Rect::from_x_y_ranges(ui.max_rect().x_range(), row.rect().translate(output.galley_pos.to_vec2()).y_range());
        let mark = fault.filter(|(faulty, _)| *faulty == line).map(|(_, color)| color);
        if mark.is_some() || row.rect().y_range().contains(cursor_y) {
            let fill = mark.map_or(visuals.faint_bg_color, |color| color.gamma_multiply(0.22));
            bands.push(Shape::rect_filled(band, 0.0, fill));
        }
        if begins_line && ui.is_rect_visible(band) {
            let color = mark.unwrap_or(visuals.weak_text_color());
            ui.painter().text(
                pos2(output.galley_pos.x - 10.0, band.top()),
                Align2::RIGHT_TOP,
                line,
                font.clone(),
                color,
            );
        }
        begins_line = row.ends_with_newline;
    }
    bands
}
