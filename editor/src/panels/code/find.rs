//! Find and replace, in the open script or in all.

use std::{ops::Range, rc::Rc};

use egui::{Id, Key, Modifiers, RichText, ScrollArea, TextEdit, TextFormat, TextStyle, Ui, text::LayoutJob};
use ledge_engine::log::Level;
use ledge_tools::{
    language::{Location, Match, Query, Script},
    session::Session,
};
use lucide_icons::Icon;

use super::{State, analysis::Analysis, page::Field, typing::Source};
use crate::widgets;

const ROW_HEIGHT: f32 = 20.0;
const VISIBLE_RESULTS: f32 = 6.5;

#[derive(Default)]
pub(super) struct FindBar {
    is_open: bool,
    wants_keys: bool,
    query: Query,
    replacement: String,
    in_all_scripts: bool,
    /// The matches in all scripts, and what they were found for.
    results: Option<(Query, Rc<Analysis>, Rc<[Match]>)>,
}

enum Action {
    /// Goes to the next match, or the one before. With `leaves`, the text gets the keyboard.
    Step {
        backwards: bool,
        leaves: bool,
    },
    Replace,
    ReplaceAll,
    Close,
}

/// The match that the cursor is in or at the end of, or else the next. The search goes round the end.
pub(super) fn current_match(matches: &[Range<usize>], cursor: usize) -> Option<usize> {
    matches.partition_point(|span| span.end < cursor).checked_rem(matches.len())
}

impl FindBar {
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.wants_keys = self.is_open;
    }

    pub fn find_name_everywhere(&mut self, name: &str) {
        self.query = Query { text: name.into(), matches_case: true, whole_words: true };
        self.is_open = true;
        self.in_all_scripts = true;
    }

    pub fn matches_in(&self, script: &Script) -> Vec<Range<usize>> {
        if self.is_open { self.query.find(script.text()) } else { Vec::new() }
    }

    fn results(&mut self, session: &Session, analysis: &Rc<Analysis>) -> Rc<[Match]> {
        self.results.take_if(|(query, old, _)| *query != self.query || !Rc::ptr_eq(old, analysis));
        let search = || self.query.find_in_scripts(session.document(), &analysis.script).into();
        self.results.get_or_insert_with(|| (self.query.clone(), analysis.clone(), search())).2.clone()
    }

    /// `selected` is the script's selection, which becomes the query.
    fn take_shortcuts(&mut self, ui: &Ui, selected: &str) -> Option<Action> {
        let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let everywhere = take(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
        if everywhere || take(Modifiers::COMMAND, Key::F) || take(Modifiers::COMMAND, Key::H) {
            self.is_open = true;
            self.wants_keys = true;
            self.in_all_scripts = everywhere;
            if !selected.is_empty() && !selected.contains('\n') {
                self.query.text = selected.into();
            }
        }
        let backwards = take(Modifiers::SHIFT, Key::F3);
        (backwards || take(Modifiers::NONE, Key::F3)).then_some(Action::Step { backwards, leaves: true })
    }

    fn query_row(&mut self, ui: &mut Ui, count: &str) -> Option<Action> {
        let mut action = None;
        if widgets::icon_button(ui, Icon::X, "Close the search").clicked() {
            action = Some(Action::Close);
        }
        for (icon, name, backwards) in
            [(Icon::ChevronDown, "Next match", false), (Icon::ChevronUp, "Previous match", true)]
        {
            if widgets::icon_button(ui, icon, name).clicked() {
                action = Some(Action::Step { backwards, leaves: true });
            }
        }
        for (icon, name, is_on) in [
            (Icon::Files, "In all scripts", &mut self.in_all_scripts),
            (Icon::WholeWord, "Whole words", &mut self.query.whole_words),
            (Icon::CaseSensitive, "Match case", &mut self.query.matches_case),
        ] {
            *is_on ^= widgets::icon_toggle(ui, icon, name, *is_on).on_hover_text(name).clicked();
        }
        ui.add_sized([64.0, ROW_HEIGHT], egui::Label::new(RichText::new(count).weak()).truncate());
        let field = Field(Id::unique("script search"));
        let text = TextEdit::singleline(&mut self.query.text).id(field.0).hint_text("Find");
        let response = widgets::named(ui.add(text.desired_width(ui.available_width())), "Find");
        if std::mem::take(&mut self.wants_keys) {
            field.focus(ui);
            field.select(ui, egui::text::CCursorRange::select_all_str(&self.query.text));
        }
        if widgets::is_entered(&response) {
            field.focus(ui);
            action = Some(Action::Step { backwards: ui.input(|input| input.modifiers.shift), leaves: false });
        } else if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            action = Some(Action::Close);
        }
        action
    }

    fn replacement_row(&mut self, ui: &mut Ui) -> Option<Action> {
        let all = ui.button(if self.in_all_scripts { "Replace in all scripts" } else { "Replace all" }).clicked();
        let one = ui.button("Replace").clicked();
        let response = widgets::text_box(ui, &mut self.replacement, "Replace with", ui.available_width());
        let is_entered = widgets::is_entered(&response);
        if is_entered {
            response.request_focus();
        }
        all.then_some(Action::ReplaceAll).or((one || is_entered).then_some(Action::Replace))
    }

    fn replace_in_all_scripts(&self, session: &mut Session, count: usize) {
        session.end_gesture();
        let edits = self.query.replace_in_scripts(session.document(), &self.replacement);
        let scripts = edits.len();
        if scripts > 0 && session.edit(&format!("Replace {} in all scripts", self.query.text), edits) {
            session.messages.say(Level::Info, format!("Replaced {count} in {scripts} of the scripts."));
        }
    }
}

/// Shows the bar if it is open, and makes its replacements in `source`. Gives the result that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &mut Session,
    analysis: &Rc<Analysis>,
    source: &mut Source,
) -> Option<Location> {
    let (field, text) = (state.field(), analysis.script.text());
    let (selected, cursor) = (field.selected_span(ui, text), field.cursor(ui, text));
    let find = &mut state.find;
    let mut action = find.take_shortcuts(ui, &text[selected.clone()]);
    if !find.is_open && action.is_none() {
        return None;
    }
    find.is_open = true;
    let results = find.in_all_scripts.then(|| find.results(session, analysis));
    let matches = find.query.find(text);
    let count = match (&results, current_match(&matches, cursor)) {
        _ if find.query.text.is_empty() => String::new(),
        (Some(results), _) => format!("{} in all", results.len()),
        (None, Some(index)) => format!("{} of {}", index + 1, matches.len()),
        (None, None) => "Not found".into(),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let asked = widgets::from_right(ui, |ui| find.query_row(ui, &count));
        action = widgets::from_right(ui, |ui| find.replacement_row(ui)).or(asked).or(action.take());
    });
    let clicked = results.as_ref().and_then(|results| result_list(ui, results));
    // The query may have been typed in this very frame.
    let matches = find.query.find(text);
    match action {
        Some(Action::Step { backwards, leaves }) => {
            state.goal = if backwards {
                matches.iter().rfind(|span| span.end < cursor).or(matches.last()).cloned()
            } else {
                matches.iter().find(|span| span.start >= selected.end).or(matches.first()).cloned()
            };
            state.wants_keys = leaves;
        }
        Some(Action::Replace) if let Some(index) = current_match(&matches, cursor) => {
            field.begin_undo_step(ui, source);
            source.text.replace_range(matches[index].clone(), &find.replacement);
            let end = matches[index].start + find.replacement.len();
            let left = find.query.find(&source.text);
            state.goal = left.iter().find(|span| span.start >= end).or(left.first()).cloned().or(Some(end..end));
        }
        Some(Action::ReplaceAll) => match results {
            Some(results) => find.replace_in_all_scripts(session, results.len()),
            None => {
                field.begin_undo_step(ui, source);
                source.text = find.query.replace(text, &find.replacement);
                state.wants_keys = true;
            }
        },
        Some(Action::Close) => {
            find.is_open = false;
            state.wants_keys = true;
        }
        Some(Action::Replace) | None => {}
    }
    clicked
}

fn result_list(ui: &mut Ui, results: &[Match]) -> Option<Location> {
    let mut clicked = None;
    let list = ScrollArea::vertical().id_salt("matches").max_height(VISIBLE_RESULTS * (ROW_HEIGHT + 4.0));
    list.min_scrolled_height(0.0).auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, results.len(), |ui, visible| {
        for found in &results[visible] {
            let place = format!("{}:{}", found.path.trim_start_matches("scripts/"), found.line);
            let font = TextStyle::Monospace.resolve(ui.style());
            let mut job = LayoutJob::default();
            job.append(&place, 0.0, TextFormat::simple(font.clone(), ui.visuals().weak_text_color()));
            job.append(&found.line_text, 10.0, TextFormat::simple(font, ui.visuals().text_color()));
            if widgets::named(widgets::list_item(ui, false, job), &place).clicked() {
                clicked = Some(Location { path: found.path.clone(), span: found.span.clone() });
            }
        }
    });
    clicked
}
