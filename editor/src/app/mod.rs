//! The editor's window.

mod autosave;
mod bars;
mod keyboard;
mod launch;
mod projects;
mod running_jobs;
mod watch;
mod welcome;

pub(crate) use launch::launch;

use std::path::PathBuf;

use eframe::egui_wgpu::RenderState;
use egui::{Context, Ui, ViewportCommand};
use egui_dock::DockState;
use ledge_engine::{
    Document, Registry,
    log::{Level, Message},
};
use serde::{Deserialize, Serialize};

use crate::{
    commands,
    dialogs::{self, Conflict},
    help::Help,
    panels::{self, Panel, dock},
    theme,
    workspace::{BackgroundChecks, Command, Dialog, EditorWindow, Leaving, Request, Workspace},
};

const NAME: &str = "Ledge";

/// What is remembered from one launch to the next.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    dock: DockState<Panel>,
    recent: Vec<PathBuf>,
    light: bool,
    checks: BackgroundChecks,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { dock: dock::default_layout(), recent: Vec::new(), light: false, checks: BackgroundChecks::default() }
    }
}

/// The whole editor.
pub struct Editor {
    /// The open project.
    pub workspace: Option<Workspace>,
    /// Where the welcome screen puts its copies of the samples.
    pub samples_folder: PathBuf,
    /// Shows the manual.
    pub help: Help,
    registry: Registry,
    preferences: Preferences,
    /// The last is on top.
    dialogs: Vec<Box<dyn Dialog>>,
    watch: Option<watch::FolderWatcher>,
    autosave: autosave::Autosave,
    /// Opened when they are first wanted.
    pads: Option<ledge_engine::input::Pads>,
    /// Where unsaved work and deleted files are kept.
    data_folder: Option<PathBuf>,
    render_state: Option<RenderState>,
    /// Why the last project could not be opened.
    failure: Option<String>,
    title: String,
    /// The project that was first among the recent ones when they were last stored.
    stored_recent: Option<PathBuf>,
}

/// Every command: those in the menus, and one for each panel.
pub fn all_commands() -> impl Iterator<Item = Command> {
    let listed = commands::MENUS.iter().flat_map(|(_, groups)| *groups).flat_map(|group| *group);
    listed.copied().chain(Panel::ALL.iter().map(|panel| panel.command()))
}

impl Editor {
    /// An editor that knows these components. It keeps unsaved work under `data_folder`.
    pub fn new(
        context: &eframe::CreationContext,
        registry: Registry,
        document: Option<Document>,
        data_folder: Option<PathBuf>,
    ) -> Self {
        let preferences =
            context.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default();
        let render_state = context.wgpu_render_state.clone();
        let mut editor = Self {
            workspace: None,
            samples_folder: ledge_tools::templates::usual_projects_folder(),
            help: Help::default(),
            registry,
            preferences,
            dialogs: Vec::new(),
            watch: None,
            autosave: autosave::Autosave::default(),
            data_folder,
            render_state,
            failure: None,
            title: String::new(),
            stored_recent: None,
            pads: None,
        };
        theme::install(&context.egui_ctx);
        context.egui_ctx.set_theme(if editor.preferences.light { egui::Theme::Light } else { egui::Theme::Dark });
        if let Some(document) = document {
            editor.begin(&context.egui_ctx, document);
        }
        editor
    }

    /// Chooses what is checked in the background, in this project and in those that are opened later.
    pub fn set_background_checks(&mut self, checks: BackgroundChecks) {
        self.preferences.checks = checks;
        if let Some(workspace) = &mut self.workspace {
            workspace.checks = checks;
        }
    }

    /// Where a panel is in the window, if it is open and in front of its neighbours.
    pub fn panel_rect(&self, panel: Panel) -> Option<egui::Rect> {
        dock::visible_rect(&self.preferences.dock, panel)
    }

    fn answer_requests(&mut self, ctx: &Context) {
        while let Some(request) =
            self.workspace.as_mut().filter(|open| !open.requests.is_empty()).map(|open| open.requests.remove(0))
        {
            match request {
                Request::Run(command) => command.run(self, ctx),
                Request::GoTo(destination) => {
                    if let Some(workspace) = &mut self.workspace {
                        panels::go_to(workspace, destination);
                    }
                }
                Request::Help(topic) => self.show_help(topic),
                Request::ResetLayout => self.preferences.dock = dock::default_layout(),
                Request::Open(dialog) => self.dialogs.push(dialog),
            }
            ctx.request_repaint();
        }
        if let Some(workspace) = &mut self.workspace {
            self.preferences.checks = workspace.checks;
            dock::apply_pending(ctx, &mut self.preferences.dock, workspace);
        }
    }

    fn set_title(&mut self, ctx: &Context, is_unsaved: bool) {
        let title = self.workspace.as_ref().map_or(NAME.into(), |Workspace { session, .. }| {
            format!(
                "{}{} - {} - {NAME}",
                if is_unsaved { "*" } else { "" },
                session.scene_name(),
                session.content().project.name
            )
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    /// Runs once a frame, also while the window is hidden, where `ui` may run twice or not at all.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && self.workspace.is_some() {
            self.leave(ctx, Leaving::Quit);
            if self.workspace.is_some() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        self.feed_game(ctx);
        let Some(workspace) = &mut self.workspace else { return };
        let (now, is_hidden) = ctx.input(|input| (input.time, input.viewport().visible() == Some(false)));
        let elapsed = now - std::mem::replace(&mut workspace.session.messages.now_secs, now);
        let is_running =
            workspace.session.play.as_ref().is_some_and(|play| !play.paused) && !is_hidden && self.dialogs.is_empty();
        if is_running {
            workspace.session.advance(elapsed);
            panels::count_frame(workspace, elapsed);
            ctx.request_repaint();
        }
        workspace.session.update_sound(is_running);
        if workspace.session.audio.speaker.is_busy() {
            ctx.request_repaint_after_secs(0.1);
        }
        workspace.finish_adding();
        self.autosave.update(ctx, &mut workspace.session);
        let files =
            self.watch.as_mut().map(|watch| watch.reload_if_due(ctx, &mut workspace.session)).unwrap_or_default();
        if !files.is_empty() {
            self.open_dialog(Box::new(Conflict { files, then_save: false }));
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        // At once, so that after a crash the project with the unsaved work is one click away.
        if let Some(storage) =
            frame.storage_mut().filter(|_| self.stored_recent.as_ref() != self.preferences.recent.first())
        {
            self.stored_recent = self.preferences.recent.first().cloned();
            eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
            storage.flush();
        }
        let ctx = ui.ctx().clone();
        let version = self.workspace.as_ref().map(|workspace| workspace.session.content().clone());
        ctx.input(|input| input.raw.dropped_files.clone()).iter().for_each(|file| self.drop_path(&ctx, file.path()));
        self.run_shortcuts(&ctx);
        let unsaved = self.workspace.as_ref().map(|workspace| workspace.session.unsaved()).unwrap_or_default();
        let bar = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 4));
        egui::Panel::top("menus").frame(bar).show(ui, |ui| self.menu_bar(ui));
        match &mut self.workspace {
            Some(workspace) => {
                egui::Panel::bottom("status").show(ui, |ui| bars::status_bar(ui, workspace, &unsaved));
                let style = theme::dock(ui);
                egui::CentralPanel::no_frame()
                    .show(ui, |ui| dock::show(ui, &mut self.preferences.dock, style, workspace));
            }
            None => _ = egui::CentralPanel::default().show(ui, |ui| self.welcome(ui)),
        }
        if let Some(mut dialog) = self.dialogs.pop() {
            let place = self.dialogs.len();
            if dialogs::show(&ctx, &mut *dialog, self) {
                self.dialogs.insert(place, dialog);
            }
        }
        self.answer_requests(&ctx);
        if let Some(Workspace { session, .. }) = &mut self.workspace {
            if !ctx.input(|input| input.pointer.any_down() || !input.keys_down.is_empty() && session.play.is_none())
                && !ctx.text_edit_focused()
            {
                session.end_gesture();
            }
            // An edit made in one panel has come too late for those that were drawn before it.
            if version.is_none_or(|version| !std::sync::Arc::ptr_eq(&version, session.content())) {
                ctx.request_repaint();
            }
            self.autosave.update(&ctx, session);
            session.keep_editor_state();
        }
        self.preferences.light = ctx.theme() == egui::Theme::Light;
        self.set_title(&ctx, !unsaved.is_empty());
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }

    /// A project is still open here if the system ends the editor without asking, as Quit in the macOS Dock does.
    fn on_exit(&mut self) {
        if let Err(error) = self.keep_work_now() {
            Message::new(Level::Error, "", format!("unsaved work could not be kept: {error}")).print();
        }
    }
}
