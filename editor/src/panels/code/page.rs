//! The field that a script is typed in, and where its text is on the screen.

use std::ops::Range;

use egui::{
    Align, Context, EventFilter, Id, Key, Modifiers, Painter, Pos2, Rect, Shape, TextBuffer, TextEdit, Ui,
    layers::ShapeIdx,
    text::CCursorRange,
    text_edit::{TextEditOutput, TextEditState},
};
use ledge_tools::language::Script;

use super::{
    gutter::{self, GutterLine, LineMark},
    hover::HoveredName,
    layout::lay_out,
    typing::{LineCommand, Source, byte_at, cursor_at},
};
use crate::widgets;

/// A text field, by its id. egui keeps its selection and its undo steps.
#[derive(Clone, Copy)]
pub(super) struct Field(pub Id);

impl Field {
    fn selection(self, ctx: &Context) -> CCursorRange {
        TextEdit::load_state(ctx, self.0).and_then(|state| state.cursor.char_range()).unwrap_or_default()
    }

    /// The byte of its text that the cursor is before.
    pub fn cursor(self, ctx: &Context, text: &str) -> usize {
        byte_at(text, self.selection(ctx).primary)
    }

    pub fn selected_span(self, ctx: &Context, text: &str) -> Range<usize> {
        let [start, end] = self.selection(ctx).sorted_cursors().map(|cursor| byte_at(text, cursor));
        start..end
    }

    pub fn has_focus(self, ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(self.0))
    }

    pub fn focus(self, ctx: &Context) {
        // Asking again would make it forget that Tab and the arrows are its own.
        if !self.has_focus(ctx) {
            ctx.memory_mut(|memory| memory.request_focus(self.0));
        }
    }

    fn change_state(self, ctx: &Context, change: impl FnOnce(&mut TextEditState)) {
        let mut state = TextEdit::load_state(ctx, self.0).unwrap_or_default();
        change(&mut state);
        state.store(ctx, self.0);
    }

    pub fn select(self, ctx: &Context, range: CCursorRange) {
        self.change_state(ctx, |state| state.cursor.set_char_range(Some(range)));
    }

    pub fn forget_typing(self, ctx: &Context) {
        self.change_state(ctx, TextEditState::clear_undoer);
    }

    /// Makes Ctrl+Z come back to the text as it is now.
    pub fn begin_undo_step(self, ctx: &Context, source: &Source) {
        let step = (self.selection(ctx), source.text.clone());
        self.change_state(ctx, |state| {
            let mut undoer = state.undoer();
            undoer.add_undo(&step);
            state.set_undoer(undoer);
        });
    }
}

/// The text as it was shown in this frame.
pub(super) struct Page {
    pub text: TextEditOutput,
    pub lost_focus: bool,
    pub gutter: Vec<GutterLine>,
    painter: Painter,
    behind_text: ShapeIdx,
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

/// Shows a script for editing. `goal` is selected and scrolled to. Unless it `keeps_escape`, that key leaves the text.
pub(super) fn show(
    ui: &mut Ui,
    field: Field,
    source: &mut Source,
    marks: &[LineMark],
    goal: Option<CCursorRange>,
    keeps_escape: bool,
) -> Page {
    let selected = field.selection(ui);
    if field.has_focus(ui)
        && let Some(command) = line_command(ui, !selected.is_empty())
    {
        field.select(ui, source.change_lines(selected, command));
    }
    if let Some(goal) = goal {
        field.select(ui, goal);
    }
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, ui.visuals().extreme_bg_color);
    let room = ui.available_size();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| lay_out(ui, text.as_str(), width);
    let page = super::super::scrolling().id_salt(field.0).animated(false).show(ui, |ui| {
        let [behind_lines, behind_text] = [(); 2].map(|()| ui.painter().add(Shape::Noop));
        let margin = egui::Margin { left: gutter::WIDTH, right: 8, top: 4, bottom: 4 };
        let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: keeps_escape };
        let edit = TextEdit::multiline(source).id(field.0).code_editor().event_filter(keys).layouter(&mut layouter);
        let text =
            edit.frame(egui::Frame::NONE.inner_margin(margin)).desired_width(f32::INFINITY).min_size(room).show(ui);
        let current = text.galley.pos_from_cursor(goal.unwrap_or_else(|| field.selection(ui)).primary);
        if goal.is_some() {
            ui.scroll_to_rect(current.translate(text.galley_pos.to_vec2()), Some(Align::Center));
        }
        let (gutter, bands) = gutter::show(ui, field.0, &text, marks, current.center().y);
        ui.painter().set(behind_lines, bands);
        let lost_focus = widgets::named(text.response.response.clone(), "Script text").lost_focus();
        Page { text, lost_focus, gutter, painter: ui.painter().clone(), behind_text }
    });
    page.inner
}

impl Page {
    pub fn paint_behind(&self, shapes: Vec<Shape>) {
        self.painter.set(self.behind_text, shapes);
    }

    fn byte_under(&self, point: Pos2) -> usize {
        byte_at(self.text.galley.text(), self.text.galley.cursor_from_pos(point - self.text.galley_pos))
    }

    /// The bytes that are scrolled into view.
    pub fn visible_span(&self) -> Range<usize> {
        let view = self.painter.clip_rect();
        self.byte_under(view.min)..self.byte_under(view.max)
    }

    /// Where some bytes are on the screen: a rectangle for each row.
    pub fn rects(&self, span: Range<usize>) -> Vec<Rect> {
        let galley = &self.text.galley;
        let [first, last] =
            [span.start, span.end].map(|byte| galley.layout_from_cursor(cursor_at(galley.text(), byte)));
        let rect = |index: usize| {
            let row = galley.rows.get(index)?;
            let left = if index == first.row { row.x_offset(first.column) } else { 0.0 };
            let right = if index == last.row { row.x_offset(last.column) } else { row.rect().width() };
            let rect = Rect::from_x_y_ranges(row.pos.x + left..=row.pos.x + right, row.rect().y_range());
            Some(rect.translate(self.text.galley_pos.to_vec2()))
        };
        (first.row..=last.row).filter_map(rect).collect()
    }

    /// The name that the pointer has come to rest on.
    pub fn hovered_name(&self, ui: &Ui, script: &Script) -> Option<HoveredName> {
        let pointer = self.text.response.hover_pos()?;
        let rest_secs = ui.input(|input| input.pointer.time_since_last_movement());
        let wait_secs = ui.style().interaction.tooltip_delay - rest_secs;
        if wait_secs > 0.0 {
            ui.ctx().request_repaint_after_secs(wait_secs);
            return None;
        }
        let at = script.text().floor_char_boundary(self.byte_under(pointer));
        let rect = self.rects(script.word_span(at)).into_iter().find(|rect| rect.contains(pointer))?;
        Some(HoveredName { chain: script.chain_at(at).unwrap_or_default().into(), at, line: script.line_at(at), rect })
    }
}
