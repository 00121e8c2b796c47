//! The script editor.

mod gutter;
mod hints;
mod hover;
mod page;
mod typing;

use std::sync::Arc;

use egui::{Id, Key, Modifiers, RichText, Ui, text::CCursorRange};
use ledge_engine::{Content, log::Level, project::Problem, schema::Link};
use ledge_tools::{editing::scripts, session::Session};
use lucide_icons::Icon;

use super::Panel;
use crate::{commands, extensions::script::failure_in_play, widgets, workspace::Workspace};
use gutter::LineMark;
use typing::Source;

#[derive(Default)]
struct State {
    path: String,
    /// The line to go to.
    goal: Option<usize>,
    wants_keys: bool,
    query: String,
    /// The script that was last shown, and its text as it was left.
    shown: (String, String),
    /// The text that was last compiled, the project that it was compiled in, and what is wrong with it.
    compiled: Option<(String, Arc<Content>, Option<Problem>)>,
}

/// What is wrong with a script.
struct Fault {
    level: Level,
    text: String,
    consequence: &'static str,
}

/// Shows a script in the code panel, ready for typing. `fault` is a message about it, whose line the cursor goes to.
pub(super) fn open_script(workspace: &mut Workspace, path: &str, fault: Option<&str>) {
    let text = workspace.session.script_text(path).and_then(Result::ok).unwrap_or_default();
    let state = workspace.states.get::<State>();
    state.path = path.into();
    state.goal = fault.and_then(|fault| line_of(fault, &text));
    state.wants_keys = true;
    Panel::Code.reveal(workspace);
}

/// Shows a script with the cursor on a line, which counts from 1.
pub(super) fn show_line(workspace: &mut Workspace, path: &str, line: usize) {
    open_script(workspace, path, None);
    workspace.states.get::<State>().goal = Some(line);
}

/// The line of a script that a message begins by naming, as `line 3` or as `fn update`.
fn line_of(message: &str, script: &str) -> Option<usize> {
    let place = message.split([':', ',']).next()?;
    match place.strip_prefix("line ") {
        Some(number) => number.parse().ok(),
        None => Some(script.lines().position(|line| line.trim_start().starts_with(&format!("{place}(")))? + 1),
    }
}

impl State {
    /// The id of the field that the script is typed in.
    pub fn text_id(&self) -> Id {
        Id::unique(("script", &self.path))
    }

    /// The worst that is wrong with the script as it is typed.
    fn fault(&mut self, session: &Session, text: &str) -> Option<Fault> {
        self.compiled.take_if(|(old, content, _)| old != text || !Arc::ptr_eq(content, session.content()));
        let compile = || (text.into(), session.content().clone(), session.document().script_fault(&self.path, text));
        let in_text = self.compiled.get_or_insert_with(compile).2.as_ref().map(|problem| {
            // A fault in a module that it imports has no line here.
            let text = if problem.file == self.path { problem.message().text } else { problem.to_string() };
            let level = problem.level;
            let is_held_back = level == Level::Error && session.play.is_some();
            let consequence = if is_held_back { "A version that is running goes on until this is fixed." } else { "" };
            Fault { level, text, consequence }
        });
        let in_play = failure_in_play(session, &self.path).filter(|_| session.draft().is_none()).map(|text| Fault {
            level: Level::Error,
            text: text.into(),
            consequence: "That call ended there, and the game went on.",
        });
        in_play.into_iter().chain(in_text).max_by_key(|fault| fault.level)
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let searches = bar(ui, workspace);
    let path = workspace.states.get::<State>().path.clone();
    let mut marks: Vec<LineMark> = Vec::new();
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let text = match session.script_text(&state.path) {
        Some(Ok(text)) => text,
        Some(Err(problem)) => return widgets::failure(ui, Some(&problem.to_string())),
        None => return widgets::hint(ui, "Choose a script above, or make a new one with the plus."),
    };
    let fault = state.fault(session, &text);
    let faulty_line = fault.as_ref().and_then(|fault| line_of(&fault.text, &text));
    let is_warning = fault.as_ref().is_some_and(|fault| fault.level == Level::Warning);
    let color = if is_warning { ui.visuals().warn_fg_color } else { ui.visuals().error_fg_color };
    let (id, mut source) =
        (state.text_id(), Source { text: text.clone(), library: session.content().registry.script_library().clone() });
    // egui keeps a field's undo steps by its id, and they would bring back another project's or program's text.
    if (&state.path, &text) != (&state.shown.0, &state.shown.1) {
        page::forget_typing(ui, id);
    }
    let (word, typed) = source.word_at(page::selection(ui, id).primary);
    let hint = hints::hint(&source.library, word, typed).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let foot = egui::Panel::bottom("script fault").frame(egui::Frame::NONE.inner_margin(3)).resizable(false);
    // Of one height, so that the text does not jump about as it is typed.
    foot.show_separator_line(false).exact_size(42.0).show(ui, |ui| {
        let (headline, detail) = match &fault {
            Some(fault) => (RichText::new(&fault.text).color(color), fault.consequence),
            None => (RichText::new(status(session, &state.path)).weak(), ""),
        };
        if ui.add(egui::Label::new(headline).truncate().sense(egui::Sense::click())).clicked() {
            state.goal = faulty_line;
        }
        let detail = hint.map_or(RichText::new(detail).weak(), |hint| hint.replace('`', "").into());
        ui.add(egui::Label::new(detail).truncate());
    });
    let at_line = state.goal.take().map(|line| CCursorRange::one(source.start_of_line(line)));
    let found = searches.then(|| source.find(&state.query, page::selection(ui, id).sorted_cursors()[1])).flatten();
    if searches && found.is_none() {
        session.messages.say(Level::Info, format!("{} does not have {:?}.", state.path, state.query));
    }
    let fault_mark = fault.zip(faulty_line).map(|(fault, line)| LineMark {
        line,
        icon: widgets::level_icon(fault.level),
        color,
        is_highlighted: true,
        tip: fault.text,
    });
    marks.splice(..0, fault_mark);
    let page = page::show(ui, id, &mut source, &marks, at_line.or(found));
    // A dialog that is closing would take the keys back.
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
    if at_line.or(found).is_some() || is_free && std::mem::take(&mut state.wants_keys) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if source.text != text {
        session.type_script(&state.path, &source.text);
        ui.ctx().request_repaint();
    }
    state.shown = (state.path.clone(), source.text);
    if page.lost_focus {
        session.end_gesture();
    }
    for line in page.gutter {
        gutter::respond(workspace, &path, line);
    }
    if let Some(name) = page.hovered {
        hover::show(ui, workspace, &path, &name);
    }
}

fn status(session: &Session, path: &str) -> &'static str {
    match session.play {
        Some(_) if session.draft().is_some_and(|draft| draft.path == path) => "Save, or click the level, to run this.",
        Some(_) => "The game has this version.",
        None => "No errors.",
    }
}

/// Tells whether the next match of the search is wanted.
fn bar(ui: &mut Ui, workspace: &mut Workspace) -> bool {
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::icon_button(ui, Icon::X, "Close the code panel").clicked() {
            workspace.run(Panel::Code.command());
        }
        let path = workspace.states.get::<State>().path.clone();
        let exists = workspace.session.content().assets.has(Link::Script, &path);
        let outside =
            ui.add_enabled_ui(exists, |ui| widgets::icon_button(ui, Icon::ExternalLink, "Open in another editor"));
        outside.inner.clicked().then(|| scripts::open_outside(&mut workspace.session, &path));
        workspace.command_buttons(ui, &[commands::NEW_SCRIPT]);
        let (session, state) = (&workspace.session, workspace.states.get::<State>());
        let search =
            widgets::text_box(ui, &mut state.query, "Find", 80.0).on_hover_text("Ctrl+F. Enter or F3 finds the next.");
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            search.request_focus();
        }
        let enters = search.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let mark = if session.unsaved().contains(&path) { " •" } else { "" };
        let shown = RichText::new(if exists {
            format!("{}{mark}", path.trim_start_matches("scripts/"))
        } else {
            "None".into()
        });
        let choices = || super::assets::paths(session, Link::Script).into_iter().map(|it| (it.clone(), it)).collect();
        let (list, picked) = widgets::from_left(ui, |ui| widgets::picker(ui, &path, shown, choices));
        widgets::named(list, "Script to edit");
        if let Some(picked) = picked {
            state.path = picked;
        }
        !state.query.is_empty() && (enters || ui.input(|input| input.key_pressed(Key::F3)))
    })
}

/// Whether a script's text has the keyboard.
pub(crate) fn is_typing_code(ctx: &egui::Context, workspace: &mut Workspace) -> bool {
    let id = workspace.states.get::<State>().text_id();
    ctx.memory(|memory| memory.has_focus(id))
}
