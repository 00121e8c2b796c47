//! The field that a script is typed in.

use egui::{
    Align, EventFilter, Id, Key, Modifiers, Shape, TextBuffer, TextEdit, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditOutput,
};

use super::{
    gutter::{self, GutterLine, LineMark},
    hover::HoveredName,
    typing::{LineCommand, Source},
};
use crate::widgets::{self, highlighted};

/// What happened in the field in this frame.
pub(super) struct PageOutput {
    pub lost_focus: bool,
    pub gutter: Vec<GutterLine>,
    pub hovered: Option<HoveredName>,
}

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

/// Shows a script for editing. `goal` is selected and scrolled to.
pub(super) fn show(
    ui: &mut Ui,
    id: Id,
    source: &mut Source,
    marks: &[LineMark],
    goal: Option<CCursorRange>,
) -> PageOutput {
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
        let margin = egui::Margin { left: gutter::WIDTH, right: 8, top: 4, bottom: 4 };
        let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };
        let field = TextEdit::multiline(source).id(id).code_editor().event_filter(keys).layouter(&mut layouter);
        let output =
            field.frame(egui::Frame::NONE.inner_margin(margin)).desired_width(f32::INFINITY).min_size(room).show(ui);
        let current = output.galley.pos_from_cursor(goal.unwrap_or_else(|| selection(ui, id)).primary);
        if goal.is_some() {
            ui.scroll_to_rect(current.translate(output.galley_pos.to_vec2()), Some(Align::Center));
        }
        let (gutter, bands) = gutter::show(ui, id, &output, marks, current.center().y);
        ui.painter().set(behind, bands);
        let hovered = hovered_name(ui, &output);
        let lost_focus = widgets::named(output.response.response, "Script text").lost_focus();
        PageOutput { lost_focus, gutter, hovered }
    });
    page.inner
}

/// The name that the pointer has come to rest on.
fn hovered_name(ui: &Ui, field: &TextEditOutput) -> Option<HoveredName> {
    let pointer = field.response.hover_pos()?;
    let wait_secs = ui.style().interaction.tooltip_delay - ui.input(|input| input.pointer.time_since_last_movement());
    if wait_secs > 0.0 {
        ui.ctx().request_repaint_after_secs(wait_secs);
        return None;
    }
    let text = field.galley.text();
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let at: usize =
        text.byte_index_from_char_index(field.galley.cursor_from_pos(pointer - field.galley_pos).index).into();
    let start = text[..at].trim_end_matches(is_letter).len();
    let end = text.len() - text[at..].trim_start_matches(is_letter).len();
    let [first, last] =
        [start, end].map(|byte| field.galley.pos_from_cursor(CCursor::new(text[..byte].chars().count())));
    let rect = first.union(last).translate(field.galley_pos.to_vec2());
    let chain = &text[text[..start].trim_end_matches(|letter| is_letter(letter) || letter == '.').len()..end];
    let line = text[..start].matches('\n').count() + 1;
    (start < end && rect.contains(pointer)).then(|| HoveredName { chain: chain.into(), line, rect })
}
