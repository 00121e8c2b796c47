//! The texts of one catalogue, a line each.

use egui::{Label, RichText, Sense, Ui, vec2};
use ledge_engine::translation::{Entry, PoFile, placeholder_fault};
use ledge_tools::session::Session;
use lucide_icons::Icon;

use super::entry;
use crate::widgets;

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub(super) struct State {
    query: String,
    only_missing: bool,
    /// The context and the source text of the entry that is being edited.
    chosen: Option<(Option<String>, String)>,
    scrolls_to_chosen: bool,
    editor: entry::State,
}

impl State {
    fn is_chosen(&self, entry: &Entry) -> bool {
        self.chosen.as_ref().is_some_and(|(context, id)| *context == entry.context && *id == entry.id)
    }

    fn choose(&mut self, entry: &Entry) {
        self.chosen = Some((entry.context.clone(), entry.id.clone()));
        self.editor = entry::State::focused();
    }

    /// The entry that is being typed in stays, though it is no longer missing.
    fn is_listed(&self, entry: &Entry) -> bool {
        let mut texts = entry.translations.iter().chain([&entry.id]).chain(&entry.references);
        let is_wanted =
            !(self.only_missing && entry.is_finished()) && texts.any(|it| widgets::matches(it, &self.query));
        !entry.is_obsolete && (is_wanted || self.is_chosen(entry))
    }
}

pub(super) fn filters(ui: &mut Ui, state: &mut State) {
    widgets::text_box(ui, &mut state.query, "Search the texts", 140.0);
    ui.checkbox(&mut state.only_missing, "Only what is missing");
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, state: &mut State, code: &str, file: &mut PoFile) {
    let listed: Vec<usize> = (0..file.entries.len()).filter(|index| state.is_listed(&file.entries[*index])).collect();
    let mut chosen_row = listed.iter().position(|index| state.is_chosen(&file.entries[*index]));
    if let Some(row) = chosen_row {
        let room = ui.available_size();
        let panel = match room.x > room.y {
            true => egui::Panel::right("translation beside").exact_size(0.45 * room.x),
            false => egui::Panel::bottom("translation below").exact_size(0.45 * room.y),
        };
        let editor = panel.resizable(false).show(ui, |ui| {
            let edit = |ui: &mut Ui| entry::show(ui, session, &mut state.editor, code, file, listed[row]);
            crate::panels::scrolling().id_salt("translation").show(ui, edit).inner
        });
        if let Some(next) = listed.get(row + 1).filter(|_| editor.inner) {
            state.choose(&file.entries[*next]);
            (state.scrolls_to_chosen, chosen_row) = (true, Some(row + 1));
        }
    }
    if listed.is_empty() {
        let hint = if state.query.is_empty() { "Nothing is missing." } else { "No text has those words." };
        return widgets::hint(ui, hint);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = crate::panels::scrolling();
    if let Some(row) = chosen_row.filter(|_| std::mem::take(&mut state.scrolls_to_chosen)) {
        area = area.vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
    }
    area.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
        for entry in listed[rows].iter().map(|index| &file.entries[*index]) {
            if row(ui, entry, state.is_chosen(entry)) {
                state.choose(entry);
            }
        }
    });
}

/// Tells whether it was clicked.
fn row(ui: &mut Ui, entry: &Entry, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let visuals = ui.visuals();
    if is_chosen || response.hovered() {
        let fill = if is_chosen { visuals.selection.bg_fill } else { visuals.widgets.hovered.weak_bg_fill };
        ui.painter().rect_filled(rect, 2.0, fill);
    }
    let one_line = |text: &str| text.replace('\n', " ");
    let written = entry.translations.iter().find(|form| !form.is_empty()).map(|form| one_line(form));
    let translation = match written {
        None => RichText::new("Missing").weak().italics(),
        Some(text) if entry.is_finished() && placeholder_fault(entry).is_none() => RichText::new(text),
        Some(text) => RichText::new(widgets::with_icon(Icon::TriangleAlert, &text)).color(visuals.warn_fg_color),
    };
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    for (cell, text) in [(left, RichText::new(one_line(&entry.id))), (right, translation)] {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(cell.shrink2(vec2(6.0, 0.0))).layout(layout));
        cell.add(Label::new(text).truncate().selectable(false).show_tooltip_when_elided(false));
    }
    widgets::as_button(response, &format!("Translate {}", entry.id)).clicked()
}
