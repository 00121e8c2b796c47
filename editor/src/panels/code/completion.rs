//! The list of completions under the cursor.

use egui::{
    Align2, Area, Event, Frame, Id, Key, Label, Modifiers, Order, Rect, Response, RichText, ScrollArea, Sense,
    TextFormat, TextStyle, Ui, text::LayoutJob, vec2,
};
use ledge_tools::{
    language::{Completions, Script, Symbol, SymbolKind, is_word_letter},
    session::Session,
};
use lucide_icons::Icon;

use super::{
    analysis::reference_line,
    page::{Field, Page},
    typing::Source,
};
use crate::widgets;

const WIDTH: f32 = 380.0;
const ROW_HEIGHT: f32 = 19.0;
const VISIBLE_ROWS: usize = 8;
/// About how tall the list gets, with its reference line.
const TALLEST: f32 = 250.0;

#[derive(Default)]
pub(super) struct CompletionList {
    /// Has no symbols while the list is closed.
    offer: Completions,
    selected: usize,
    scrolls_to_selected: bool,
    /// Where it was last drawn.
    rect: Option<Rect>,
}

fn icon(kind: SymbolKind) -> Icon {
    match kind {
        SymbolKind::Function => Icon::SquareFunction,
        SymbolKind::Callback => Icon::Zap,
        SymbolKind::Property => Icon::Wrench,
        SymbolKind::Variable => Icon::Variable,
        SymbolKind::Constant => Icon::Pi,
        SymbolKind::Module => Icon::Package,
        SymbolKind::Keyword => Icon::Code,
        SymbolKind::File => Icon::File,
        SymbolKind::Name => Icon::Tag,
    }
}

/// The last character that was typed in this frame.
fn typed_letter(ui: &Ui) -> Option<char> {
    let letter = |event: &Event| if let Event::Text(text) = event { text.chars().next_back() } else { None };
    ui.input(|input| input.events.iter().rev().find_map(letter))
}

impl CompletionList {
    pub fn is_open(&self) -> bool {
        !self.offer.symbols.is_empty()
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// Takes the keys that are the list's, before the text field sees them.
    pub fn take_keys(&mut self, ui: &Ui, field: Field, script: &Script, source: &mut Source) {
        // A letter in this frame has made the list out of date.
        if !self.is_open() || !field.has_focus(ui) || typed_letter(ui).is_some() || source.text != script.text() {
            return;
        }
        let take = |key| ui.input_mut(|input| input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key));
        let count = self.offer.symbols.len();
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if take(key) {
                self.selected = (self.selected + step) % count;
                self.scrolls_to_selected = true;
            }
        }
        // After a whole name, Enter begins a new line.
        let is_whole = self.insertion(script) == &script.text()[self.offer.span.clone()];
        if take(Key::Escape) {
            self.close();
        } else if take(Key::Tab) || !is_whole && take(Key::Enter) {
            self.accept(ui, field, script, source);
        }
    }

    fn insertion(&self, script: &Script) -> &str {
        script.insertion(&self.offer.symbols[self.selected], self.offer.span.end)
    }

    fn accept(&mut self, ui: &Ui, field: Field, script: &Script, source: &mut Source) {
        let (span, insertion) = (self.offer.span.clone(), self.insertion(script));
        field.begin_undo_step(ui, source);
        source.text.replace_range(span.clone(), insertion);
        let end = span.start + insertion.len();
        field.select(ui, source.selection(end..end));
        self.close();
    }

    /// Opens, narrows or closes the list after the text field's turn.
    fn follow_typing(&mut self, ui: &Ui, page: &Page, session: &Session, script: &Script, cursor: usize) {
        let has_changed = page.text.response.changed();
        let is_asked = ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        let continues_name = |letter| is_word_letter(letter) || Completions::TRIGGERS.contains(letter);
        let is_typed = typed_letter(ui).is_some_and(|it| continues_name(it) && script.text()[..cursor].ends_with(it));
        let is_shortened = cursor > self.offer.span.start && ui.input(|input| input.key_pressed(Key::Backspace));
        if is_asked || has_changed && (is_typed || self.is_open() && is_shortened) {
            let offer = script.completions(session.document(), cursor);
            *self = Self { offer, scrolls_to_selected: true, ..Self::default() };
            if self.offer.symbols.len() == 1 && self.insertion(script) == &script.text()[self.offer.span.clone()] {
                self.close();
            }
        } else if has_changed || cursor != self.offer.span.end {
            self.close();
        }
    }

    /// Draws the list if there is one. Tells whether the pointer is using it, which is no end of typing.
    pub fn show(
        &mut self,
        ui: &Ui,
        page: &Page,
        field: Field,
        session: &Session,
        script: &Script,
        source: &mut Source,
    ) -> bool {
        let pointer = ui.input(|input| input.pointer.interact_pos());
        let is_pressed = page.lost_focus && self.rect.zip(pointer).is_some_and(|(rect, at)| rect.contains(at));
        if is_pressed {
            field.focus(ui);
        }
        if !field.has_focus(ui) {
            self.close();
            return false;
        }
        self.follow_typing(ui, page, session, script, field.cursor(ui, script.text()));
        let start = self.offer.span.start;
        let Some(word) = page.rects(start..start).pop().filter(|it| self.is_open() && ui.is_rect_visible(*it)) else {
            return is_pressed;
        };
        let (pivot, corner) = if word.bottom() + TALLEST < ui.content_rect().bottom() {
            (Align2::LEFT_TOP, word.left_bottom() + vec2(-26.0, 2.0))
        } else {
            (Align2::LEFT_BOTTOM, word.left_top() - vec2(26.0, 2.0))
        };
        let area = Area::new(Id::unique("completions")).order(Order::Foreground).fade_in(false);
        let shown = area
            .pivot(pivot)
            .fixed_pos(corner)
            .show(ui.ctx(), |ui| Frame::popup(ui.style()).inner_margin(3).show(ui, |ui| self.contents(ui)).inner);
        self.rect = Some(shown.response.rect);
        if let Some(clicked) = shown.inner {
            self.selected = clicked;
            self.accept(ui, field, script, source);
        }
        is_pressed
    }

    /// Gives the row that was clicked.
    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        let count = self.offer.symbols.len();
        let height = ROW_HEIGHT * count.min(VISIBLE_ROWS) as f32;
        let mut rows = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if std::mem::take(&mut self.scrolls_to_selected) {
            let first = self.selected.saturating_sub(VISIBLE_ROWS / 2).min(count.saturating_sub(VISIBLE_ROWS));
            rows = rows.vertical_scroll_offset(ROW_HEIGHT * first as f32);
        }
        let mut clicked = None;
        rows.show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
            for index in visible {
                if row(ui, &self.offer.symbols[index], index == self.selected).clicked() {
                    clicked = Some(index);
                }
            }
        });
        let symbol = &self.offer.symbols[self.selected];
        if !symbol.doc.is_empty() {
            ui.separator();
            let line = Label::new(RichText::new(reference_line(symbol)).size(12.0)).wrap();
            Frame::NONE.inner_margin(3).show(ui, |ui| ui.add(line));
        }
        clicked
    }
}

fn row(ui: &mut Ui, symbol: &Symbol, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let (visuals, font) = (ui.visuals(), TextStyle::Monospace.resolve(ui.style()));
    if is_selected || response.hovered() {
        let fill = if is_selected { visuals.selection.bg_fill } else { visuals.widgets.hovered.bg_fill };
        ui.painter().rect_filled(rect, 3.0, fill);
    }
    let weak = visuals.weak_text_color();
    let icon_center = rect.left_center() + vec2(11.0, 0.0);
    ui.painter().text(icon_center, Align2::CENTER_CENTER, icon(symbol.kind).unicode(), font.clone(), weak);
    let mut job = LayoutJob::default();
    job.append(&symbol.name, 0.0, TextFormat::simple(font.clone(), visuals.strong_text_color()));
    if symbol.signature != symbol.name {
        job.append(&symbol.signature, 14.0, TextFormat::simple(font, weak));
    }
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 28.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() + vec2(22.0, -galley.size().y / 2.0), galley, weak);
    widgets::as_button(response, &format!("Complete {}", symbol.name))
}
