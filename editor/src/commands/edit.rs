//! Undo, the clipboard and the selection.

use egui::{Context, Key, ViewportCommand};
use ledge_engine::log::Level;
use ledge_tools::editing::{CopiedComponent, Stamp, files, objects, prefabs};
use lucide_icons::Icon;

use crate::{
    dialogs::{AskName, LayerTable},
    view::Tool,
    workspace::{Command, Workspace},
};

pub const UNDO: Command = Command::new("Undo", Icon::Undo2, undo)
    .ctrl(Key::Z)
    .enabled_if(|Workspace { session, .. }| session.undo_history().done().len() > 0 || session.can_undo_takeover());

pub const REDO: Command = Command::new("Redo", Icon::Redo2, redo)
    .ctrl(Key::Y)
    .ctrl_shift(Key::Z)
    .enabled_if(|Workspace { session, .. }| session.undo_history().undone().len() > 0 || session.can_redo_takeover());

pub const CUT: Command = Command::new("Cut", Icon::Scissors, cut).ctrl(Key::X).enabled_if(has_tiles_or_objects);

pub const COPY: Command = Command::new("Copy", Icon::Copy, copy)
    .ctrl(Key::C)
    .enabled_if(has_tiles_or_objects)
    .tip("Copies the selected objects or tiles, for any scene.");

pub const PASTE: Command =
    Command::new("Paste", Icon::ClipboardPaste, |_, ctx| ctx.send_viewport_cmd(ViewportCommand::RequestPaste))
        .ctrl(Key::V)
        .tip("Objects go to the cursor, and a component to the selection. Tiles go on to the brush.");

pub const DUPLICATE: Command =
    Command::new("Duplicate", Icon::CopyPlus, |workspace, _| objects::duplicate_selection(&mut workspace.session))
        .ctrl(Key::D)
        .enabled_if(has_objects);

pub const DELETE: Command =
    Command::new("Delete", Icon::Trash2, delete).key(Key::Delete).key(Key::Backspace).enabled_if(has_tiles_or_objects);

pub const SELECT_ALL: Command = Command::new("Select all", Icon::SquareDashed, select_all).ctrl(Key::A);

pub const DESELECT: Command = Command::new("Select nothing", Icon::X, deselect).key(Key::Escape);

pub const MAKE_PREFAB: Command = Command::new("Make a prefab…", Icon::Package, make_prefab)
    .enabled_if(has_objects)
    .tip("Turns the selection into something that can be placed many times.");

pub const COLLISION_LAYERS: Command = Command::new("Which layers meet…", Icon::Table, |workspace, _| {
    workspace.open(LayerTable::new(&workspace.session))
})
.tip("The table of the project's collision layers.");

fn has_objects(workspace: &Workspace) -> bool {
    !workspace.session.selection.is_empty()
}

fn has_tiles_or_objects(workspace: &Workspace) -> bool {
    workspace.tools.marked_area().is_some() || has_objects(workspace)
}

fn undo(Workspace { session, .. }: &mut Workspace, _: &Context) {
    if session.can_undo_takeover() { session.undo_takeover() } else { session.undo() }
}

fn redo(Workspace { session, .. }: &mut Workspace, _: &Context) {
    if session.can_redo_takeover() { session.redo_takeover() } else { session.redo() }
}

fn cut(workspace: &mut Workspace, ctx: &Context) {
    copy(workspace, ctx);
    delete(workspace, ctx);
}

fn copy(Workspace { session, tools, .. }: &mut Workspace, ctx: &Context) {
    let tiles = tools.marked_tiles(session).map(|stamp| stamp.to_text());
    if let Some(text) = tiles.or_else(|| objects::copy_selection(session)) {
        ctx.copy_text(text);
    }
}

/// Pastes the clipboard's text, once the system has handed it over.
pub fn paste(Workspace { session, tools, viewport, .. }: &mut Workspace, text: &str) {
    if let Some(component) = CopiedComponent::from_text(session, text) {
        if session.selection.is_empty() {
            session.messages.say(Level::Info, format!("Select the objects that are to get the {}.", component.kind));
        }
        component.paste(session);
        return session.end_gesture();
    }
    match Stamp::from_text(text) {
        Some(stamp) => {
            tools.stamp = stamp;
            tools.take(Tool::Brush);
            session.messages.say(Level::Info, "The tiles are on the brush. Click to put them down.");
        }
        None => {
            let at = tools.snapped(session, viewport.cursor_or_middle(), false);
            objects::paste_objects(session, text, at);
            session.end_gesture();
        }
    }
}

fn delete(Workspace { session, tools, .. }: &mut Workspace, _: &Context) {
    if tools.marked_area().is_some() { tools.erase_marked(session) } else { objects::delete_selection(session) }
}

fn select_all(Workspace { session, tools, .. }: &mut Workspace, _: &Context) {
    if tools.tool == Tool::Area {
        return tools.mark_all(session);
    }
    let world = session.world();
    let objects = world.objects().filter(|object| session.is_selectable(*object));
    session.selection = objects.map(|object| world.id(object).into()).collect();
}

fn deselect(Workspace { session, tools, .. }: &mut Workspace, _: &Context) {
    if tools.placing.is_some() {
        tools.placing = None;
    } else if tools.marked_area().is_some() {
        tools.unmark();
    } else {
        session.selection.clear();
    }
}

fn make_prefab(workspace: &mut Workspace, _: &Context) {
    let session = &workspace.session;
    let name = session.selected().next().map(|object| session.world().name(object).to_lowercase());
    let name = files::free_name(session, "prefabs", &name.unwrap_or_default(), "json");
    workspace.open(AskName::new("Make a prefab", "Make", name, prefabs::make_prefab));
}
