//! Going to a script, to a line, or to where a name is declared.

use egui::{Button, Key, Modifiers, Response, Ui};
use ledge_engine::{content::asset_kind, log::Level, project::PROJECT_FILE, schema::Link};
use ledge_tools::language::{Location, Script};

use super::State;
use crate::{
    panels::{Panel, assets},
    workspace::Workspace,
};

/// Shows a script in the code panel, ready for typing. `fault` is a message about it, whose line the cursor goes to.
pub(crate) fn open_script(workspace: &mut Workspace, path: &str, fault: Option<&str>) {
    open(workspace, path, |script| script.line_named(fault?));
}

/// Shows a script with the cursor on a line, which counts from 1.
pub(crate) fn show_line(workspace: &mut Workspace, path: &str, line: usize) {
    open(workspace, path, |_| Some(line));
}

fn open(workspace: &mut Workspace, path: &str, line: impl FnOnce(&Script) -> Option<usize>) {
    let script = Script::new(path, &workspace.session.script_text(path).and_then(Result::ok).unwrap_or_default());
    let state = workspace.states.get::<State>();
    state.path = path.into();
    state.goal = line(&script).map(|line| script.trimmed_line_span(line).start).map(|start| start..start);
    state.wants_keys = true;
    Panel::Code.reveal(workspace);
}

/// Shows a place in a script, or else the panel that has that kind of file.
pub(super) fn go_to(workspace: &mut Workspace, Location { path, span }: Location) {
    if path == PROJECT_FILE {
        Panel::Variables.reveal(workspace);
    } else if asset_kind(&path) == Some(Link::Script) {
        // The next script may import this one, and must see it as it was typed.
        workspace.session.end_gesture();
        open_script(workspace, &path, None);
        workspace.states.get::<State>().go_to(span);
    } else {
        assets::reveal_asset(workspace, path);
    }
}

pub(super) fn go_back(workspace: &mut Workspace) {
    if let Some(location) = workspace.states.get::<State>().trail.pop() {
        go_to(workspace, location);
    }
}

fn go_to_definition(workspace: &mut Workspace, script: &Script, cursor: usize) {
    let Some(location) = script.definition(workspace.session.document(), cursor) else {
        let name = &script.text()[script.word_span(cursor)];
        let message = if name.is_empty() {
            "The cursor is on no name.".into()
        } else {
            format!("The project does not declare {name}.")
        };
        return workspace.session.messages.say(Level::Info, message);
    };
    if asset_kind(&location.path) == Some(Link::Script) {
        workspace.states.get::<State>().trail.push(Location { path: script.path().into(), span: cursor..cursor });
    }
    go_to(workspace, location);
}

/// Answers F12, Ctrl+click and the menu of the text. A click has already moved the cursor.
pub(super) fn respond(ui: &Ui, workspace: &mut Workspace, text: &Response, script: &Script, cursor: usize) {
    let mut wants_definition = text.clicked() && ui.input(|input| input.modifiers.command)
        || text.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F12));
    text.context_menu(|ui| {
        let name = &script.text()[script.word_span(cursor)];
        wants_definition |= ui.add(Button::new("Go to definition").shortcut_text("F12")).clicked();
        if ui.add_enabled(!name.is_empty(), Button::new("Find in all scripts")).clicked() {
            workspace.states.get::<State>().find.find_name_everywhere(name);
        }
    });
    if wants_definition {
        go_to_definition(workspace, script, cursor);
    }
}
