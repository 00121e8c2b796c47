//! The script editor. What it knows of the language comes from [`ledge_tools::language`].

mod analysis;
mod bar;
mod completion;
mod debugging;
mod decorations;
mod find;
mod footer;
mod gutter;
mod hover;
mod layout;
mod navigation;
mod page;
mod typing;

use std::{ops::Range, rc::Rc};

use egui::{Event, Id, Ui, Vec2};
use ledge_tools::{
    language::{Diagnostic, Location},
    session::Session,
};

use crate::{widgets, workspace::Workspace};
use analysis::Analysis;
use gutter::LineMark;
use page::Field;
use typing::Source;

pub(super) use debugging::{look_of_point, point_at};
pub(super) use navigation::{open_script, show_line};

#[derive(Default)]
struct State {
    path: String,
    /// The bytes to select and scroll to.
    goal: Option<Range<usize>>,
    wants_keys: bool,
    /// The places from which a definition was gone to.
    trail: Vec<Location>,
    /// The script that was last shown, and its text as it was left.
    shown: (String, String),
    analysis: Option<Rc<Analysis>>,
    /// Whether the pointer has lain still since a click or a key. A tooltip would then hide what is being typed.
    is_pointer_parked: bool,
    find: find::FindBar,
    completions: completion::CompletionList,
}

impl State {
    /// The field that the script is typed in.
    fn field(&self) -> Field {
        Field(Id::unique(("script", &self.path)))
    }

    /// What is known of a text of the open script.
    fn analysis(&mut self, session: &Session, text: &str) -> Rc<Analysis> {
        self.analysis.take_if(|old| !old.is_of(session, &self.path, text));
        self.analysis.get_or_insert_with(|| Rc::new(Analysis::new(session, &self.path, text))).clone()
    }

    fn go_to(&mut self, span: Range<usize>) {
        self.goal = Some(span);
        self.wants_keys = true;
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    bar::show(ui, workspace);
    let path = workspace.states.get::<State>().path.clone();
    let mut marks = debugging::marks(&workspace.session, &path);
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let text = match session.script_text(&state.path) {
        Some(Ok(text)) => text,
        Some(Err(problem)) => return widgets::failure(ui, Some(&problem.to_string())),
        None => return widgets::hint(ui, "Choose a script above, or make a new one with the plus."),
    };
    let field = state.field();
    // egui keeps a field's undo steps by its id, and they would bring back another project's or program's text.
    if (&state.path, &text) != (&state.shown.0, &state.shown.1) {
        field.forget_typing(ui);
        state.completions.close();
    }
    let analysis = state.analysis(session, &text);
    let diagnostics = analysis.diagnostics(session);
    marks.splice(..0, diagnostics.iter().map(|diagnostic| mark(ui, diagnostic)));
    let mut source = Source { text: text.clone() };
    let found = find::show(ui, state, session, &analysis, &mut source);
    footer::show(ui, state, session, &analysis, &diagnostics);
    state.completions.take_keys(ui, field, &analysis.script, &mut source);

    let goal = state.goal.take().map(|span| source.selection(span));
    let mut page = page::show(ui, field, &mut source, &marks, goal, state.completions.is_open());
    if source.text != text {
        page.text.response.mark_changed();
    }
    // A dialog that is closing would take the keys back.
    if ui.memory(|memory| memory.top_modal_layer().is_none()) && std::mem::take(&mut state.wants_keys) {
        field.focus(ui);
        // A field without the keyboard drops its selection.
        if let Some(goal) = goal {
            field.select(ui, goal);
        }
    }
    let analysis = state.analysis(session, &source.text);
    let diagnostics = analysis.diagnostics(session);
    let cursor = field.cursor(ui, &source.text);
    decorations::paint(ui, &page, &analysis.script, &diagnostics, &state.find, cursor);
    let is_completing = state.completions.show(ui, &page, field, session, &analysis.script, &mut source);
    if source.text != text {
        session.type_script(&state.path, &source.text);
        ui.ctx().request_repaint();
    }
    state.shown = (state.path.clone(), source.text);
    if page.lost_focus && !is_completing {
        session.end_gesture();
    }
    state.is_pointer_parked = ui.input(|input| {
        let is_key = |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Ime(_));
        let has_acted = input.pointer.any_released() || input.events.iter().any(is_key);
        has_acted || state.is_pointer_parked && input.pointer.delta() == Vec2::ZERO
    });
    if !state.is_pointer_parked
        && let Some(name) = page.hovered_name(ui, &analysis.script)
    {
        hover::show(ui, workspace, &analysis, &name);
    }
    navigation::respond(ui, workspace, &page.text.response, &analysis.script, cursor);
    for line in page.gutter {
        debugging::respond(workspace, &path, line.line, &line.response);
    }
    if let Some(location) = found {
        navigation::go_to(workspace, location);
    }
}

fn mark(ui: &Ui, diagnostic: &Diagnostic) -> LineMark {
    LineMark {
        line: diagnostic.line,
        icon: widgets::level_icon(diagnostic.level),
        color: widgets::level_color(ui, diagnostic.level),
        is_highlighted: diagnostic.level == ledge_engine::log::Level::Error,
        tip: diagnostic.message.clone(),
    }
}

/// Whether a script's text has the keyboard.
pub(crate) fn is_typing_code(ctx: &egui::Context, workspace: &mut Workspace) -> bool {
    workspace.states.get::<State>().field().has_focus(ctx)
}
