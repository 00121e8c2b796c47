//! When each command can be used, and what it does.

use egui::{Context, ViewportCommand};
use ledge_engine::log::Level;
use ledge_tools::session::{Session, Stamp};

use super::{Command, Editor};
use crate::{
    Workspace,
    dialogs::{self, AskName, Leaving},
    panels::{self, Panel},
    viewport::Tool,
};

impl Command {
    /// Whether it can be used now.
    pub fn is_enabled(self, workspace: Option<&Workspace>) -> bool {
        use Command::*;
        let Some(Workspace { session, tools, .. }) = workspace else {
            return matches!(
                self,
                NewProject
                    | OpenProject
                    | Import
                    | Quit
                    | Theme
                    | LargerInterface
                    | SmallerInterface
                    | Palette
                    | Shortcuts
            );
        };
        match self {
            Undo => session.undo_history().done().len() > 0 || session.can_undo_takeover(),
            Redo => session.undo_history().undone().len() > 0 || session.can_redo_takeover(),
            Cut | Copy | Delete => tools.marked_area().is_some() || !session.selection.is_empty(),
            Duplicate | MakePrefab => !session.selection.is_empty(),
            Time(command) => workspace.is_some_and(|workspace| command.is_enabled(workspace)),
            RenameScene | DuplicateScene | SaveSceneAs | DeleteScene => !session.shows_prefab(),
            Pause | FreeCamera => session.play.is_some(),
            _ => true,
        }
    }

    /// For a command that switches something in a project's view: whether that is on.
    pub fn is_on(self, workspace: &Workspace) -> Option<bool> {
        let Workspace { session, tools, viewport, .. } = workspace;
        Some(match self {
            Self::Use(tool) => tools.tool == tool && tools.placing.is_none(),
            Self::Pause => session.play.as_ref().is_some_and(|play| play.paused),
            Self::FreeCamera => viewport.is_free && session.play.is_some(),
            Self::Time(command) => return command.is_on(workspace),
            Self::Mute => session.audio.is_muted,
            Self::Random => tools.random,
            Self::Grid => viewport.shows_grid,
            Self::Snap => tools.snaps,
            _ => return None,
        })
    }
}

impl Editor {
    /// Does a command, if it can be used now.
    pub fn run(&mut self, ctx: &Context, command: Command) {
        if !command.is_enabled(self.workspace.as_ref()) {
            return;
        }
        let zoom = |step: f32| ctx.set_zoom_factor(((ctx.zoom_factor() + step) * 8.0).round().clamp(6.0, 24.0) / 8.0);
        match command {
            Command::NewProject => self.open_dialog(dialogs::NewProject::from_template()),
            Command::OpenProject => self.open_dialog(dialogs::AskPath::open_project()),
            Command::Import => self.open_dialog(dialogs::AskImport::default()),
            Command::CloseProject => self.leave(ctx, Leaving::Close),
            Command::Quit => self.leave(ctx, Leaving::Quit),
            Command::Save => _ = self.save(),
            Command::Toggle(panel) => panels::toggle(&mut self.preferences.dock, panel),
            Command::Theme => {
                self.preferences.light = !self.preferences.light;
                self.apply_theme(ctx);
            }
            Command::LargerInterface => zoom(0.125),
            Command::SmallerInterface => zoom(-0.125),
            Command::ResetLayout => self.preferences.dock = panels::default_layout(),
            Command::Palette => self.open_dialog(dialogs::Palette::default()),
            Command::Shortcuts => self.open_dialog(dialogs::Shortcuts),
            _ => self.workspace.iter_mut().for_each(|workspace| workspace.carry_out(ctx, command)),
        }
        ctx.request_repaint();
    }
}

impl Workspace {
    fn carry_out(&mut self, ctx: &Context, command: Command) {
        let Self { session, tools, viewport, .. } = self;
        let scene = session.scene_name().to_owned();
        session.end_gesture();
        session.notice = None;
        match command {
            Command::AddFiles => self.open(dialogs::AskPath::add_file()),
            Command::NewScript => {
                let dialog = dialogs::NewScript::new(session);
                self.open(dialog);
            }
            Command::DeletedFiles => {
                let dialog = dialogs::DeletedFiles::new(session);
                self.open(dialog);
            }
            Command::Export => self.open(dialogs::Export::new(ctx)),
            Command::Undo if session.can_undo_takeover() => session.undo_takeover(),
            Command::Redo if session.can_redo_takeover() => session.redo_takeover(),
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
            Command::Copy | Command::Cut => {
                let tiles = tools.marked_tiles(session).map(|stamp| stamp.to_text());
                tiles.or_else(|| session.copy_selection()).into_iter().for_each(|text| ctx.copy_text(text));
                if command == Command::Cut {
                    self.carry_out(ctx, Command::Delete);
                }
            }
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Duplicate => session.duplicate_selection(),
            Command::Delete if tools.marked_area().is_some() => tools.erase_marked(session),
            Command::Delete => session.delete_selection(),
            Command::SelectAll if tools.tool == Tool::Area => tools.mark_all(session),
            Command::SelectAll => {
                let world = session.world();
                session.selection = world
                    .objects()
                    .filter(|object| session.is_in_reach(*object))
                    .map(|object| world.id(object).into())
                    .collect();
            }
            Command::Deselect if tools.placing.is_some() => tools.placing = None,
            Command::Deselect if tools.marked_area().is_some() => tools.unmark(),
            Command::Deselect => session.selection.clear(),
            Command::MakePrefab => {
                let name = session
                    .selected()
                    .next()
                    .map(|object| session.world().name(object).to_lowercase())
                    .unwrap_or_default();
                let name = session.free_name("prefabs", &name, "json");
                self.open(AskName::new("Make a prefab", "Make", name, Session::make_prefab));
            }
            Command::NewScene | Command::DuplicateScene => {
                let copy = command == Command::DuplicateScene;
                let name = session.free_name("scenes", if copy { &scene } else { "level" }, "json");
                self.open(AskName::new(
                    if copy { "Duplicate scene" } else { "New scene" },
                    "Create",
                    name,
                    move |session, name| session.add_scene(name, copy),
                ));
            }
            Command::SaveSceneAs => {
                let name = session.free_name("scenes", &scene, "json");
                self.open(AskName::new("Save scene as", "Save", name, Session::save_scene_as));
            }
            Command::RenameScene => self.open(AskName::new("Rename scene", "Rename", scene, Session::rename_scene)),
            Command::DeleteScene => session.delete_file(&session.scene_file()),
            Command::PlayOrStop if session.play.is_some() => session.stop(),
            Command::PlayOrStop | Command::PlayFromCursor => {
                session.start((command == Command::PlayFromCursor).then(|| viewport.cursor_or_middle()));
                viewport.is_free = false;
                ctx.memory_mut(|memory| memory.stop_text_input());
                self.show(Panel::Scene);
            }
            Command::Pause => session.play.iter_mut().for_each(|play| play.paused = !play.paused),
            Command::Step => session.step(),
            Command::Time(command) => command.carry_out(self),
            Command::FreeCamera => viewport.set_free(!viewport.is_free),
            Command::Mute => session.audio.is_muted = !session.audio.is_muted,
            Command::Use(tool) => tools.take(tool),
            Command::FlipX => tools.stamp = tools.stamp.flipped_x(),
            Command::FlipY => tools.stamp = tools.stamp.flipped_y(),
            Command::Rotate => tools.stamp = tools.stamp.rotated(),
            Command::Random => tools.random = !tools.random,
            Command::Grid => viewport.shows_grid = !viewport.shows_grid,
            Command::Snap => tools.snaps = !tools.snaps,
            Command::ActualSize => viewport.zoom_to(1.0),
            Command::Frame => viewport.frame(session),
            _ => {}
        }
        self.session.end_gesture();
    }

    /// Pastes the clipboard's text.
    pub(super) fn paste(&mut self, text: &str) {
        match Stamp::from_text(text) {
            Some(stamp) => {
                self.tools.stamp = stamp;
                self.tools.take(Tool::Brush);
                self.session.say(Level::Info, "The tiles are on the brush. Click to put them down.");
            }
            None => {
                let at = self.tools.snapped(&self.session, self.viewport.cursor_or_middle(), false);
                self.session.paste_objects(text, at);
                self.session.end_gesture();
            }
        }
    }
}
