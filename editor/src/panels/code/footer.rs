//! The two lines under the text: what is wrong, and what the name at the cursor means.

use egui::{Button, Key, Label, Modifiers, RichText, Sense, Ui};
use ledge_engine::log::Level;
use ledge_tools::{language::Diagnostic, session::Session};

use super::{
    State,
    analysis::{Analysis, reference_line},
};
use crate::widgets;

pub(super) fn show(ui: &mut Ui, state: &mut State, session: &Session, analysis: &Analysis, diagnostics: &[Diagnostic]) {
    let cursor = state.field().cursor(ui, analysis.script.text());
    let has_focus = state.field().has_focus(ui);
    let line = analysis.script.line_at(cursor);
    let rank = |diagnostic: &&Diagnostic| (diagnostic.level, diagnostic.line == line, diagnostic.span.start == cursor);
    let shown = diagnostics.iter().rev().max_by_key(rank);
    let meaning = has_focus.then(|| analysis.symbol(session, cursor).or_else(|| analysis.called(session, cursor)));
    let mut wants_next = has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F8));
    let panel = egui::Panel::bottom("script fault").frame(egui::Frame::NONE.inner_margin(3)).resizable(false);
    // Of one height, so that the text does not jump about as it is typed.
    panel.show_separator_line(false).exact_size(46.0).show(ui, |ui| {
        ui.horizontal(|ui| {
            let Some(diagnostic) = shown else {
                ui.add(Label::new(RichText::new(status(session, &state.path)).weak()).truncate());
                return;
            };
            let color = widgets::level_color(ui, diagnostic.level);
            let count = widgets::with_icon(widgets::level_icon(diagnostic.level), &diagnostics.len().to_string());
            let next = ui.add(Button::new(RichText::new(count).color(color))).on_hover_text("Next problem (F8)");
            wants_next |= widgets::named(next, "Next problem").clicked();
            let headline = RichText::new(format!("line {}: {}", diagnostic.line, diagnostic.message)).color(color);
            if ui.add(Label::new(headline).truncate().sense(Sense::click())).clicked() {
                state.go_to(diagnostic.span.start..diagnostic.span.start);
            }
        });
        let detail = match meaning.flatten() {
            Some(symbol) => RichText::new(reference_line(&symbol)),
            None => RichText::new(shown.map_or("", |it| consequence(session, analysis, it))).weak(),
        };
        ui.add(Label::new(detail).truncate());
    });
    let starts = || diagnostics.iter().map(|diagnostic| diagnostic.span.start);
    if let Some(start) = starts().filter(|start| *start > cursor).min().or(starts().min()).filter(|_| wants_next) {
        state.go_to(start..start);
    }
}

fn status(session: &Session, path: &str) -> &'static str {
    match session.play {
        Some(_) if session.draft().is_some_and(|draft| draft.path == path) => "Save, or click the level, to run this.",
        Some(_) => "The game has this version.",
        None => "No errors.",
    }
}

/// What a problem means for a game that is running.
fn consequence(session: &Session, analysis: &Analysis, diagnostic: &Diagnostic) -> &'static str {
    if analysis.failure_in_play(session).as_ref() == Some(diagnostic) {
        "That call ended there, and the game went on."
    } else if diagnostic.level == Level::Error && session.play.is_some() {
        "A version that is running goes on until this is fixed."
    } else {
        ""
    }
}
