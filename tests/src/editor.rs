//! The editor without a window, used through its widgets, pointer and keys.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::{
    Harness, HarnessBuilder, Node,
    kittest::{NodeT, Queryable},
};
use glam::{DVec2, IVec2};
use ledge_editor::{BackgroundChecks, Command, Editor, Workspace};
use ledge_engine::{Document, Registry, sound::Speaker, tiles::TileGrid};
use ledge_tools::{editing::tiles, session::Session};
use serde_json::Value;
use tempfile::TempDir;

use crate::{Level, TILE};

/// An editor with a folder of its own.
pub struct TestEditor {
    /// The editor.
    pub harness: Harness<'static, Editor>,
    /// What is held while the pointer is used.
    pub modifiers: Modifiers,
    home: TempDir,
}

/// Tall, so that a whole inspector is in reach without scrolling.
const TALL_WINDOW: [f32; 2] = [1600.0, 2400.0];

fn harness(home: &Path, has_project: bool) -> Harness<'static, Editor> {
    start(Harness::builder().with_size(TALL_WINDOW), home, has_project.then(|| home.join("game")).as_deref())
}

fn start(builder: HarnessBuilder<Editor>, home: &Path, project: Option<&Path>) -> Harness<'static, Editor> {
    let document = project.map(|folder| Document::open(folder, Registry::standard()).expect("the project opens"));
    let mut harness = builder
        .with_step_dt(1.0 / 60.0)
        // The dock gives its splitters no names.
        .with_accessibility_check(false)
        .allow_missing_glyphs()
        .build_eframe(|context| {
            let mut editor = Editor::new(context, Registry::standard(), document, Some(home.join("data")));
            editor.set_background_checks(BackgroundChecks { verdict: false, slack: false });
            editor.samples_folder = home.join("samples");
            editor.help.browser = Box::new(|_| Ok(()));
            editor
        });
    if let Some(workspace) = &mut harness.state_mut().workspace {
        workspace.session.audio.speaker = Speaker::buffered();
        workspace.session.launch = |_| Ok(());
    }
    harness.ctx.all_styles_mut(|style| style.animation_time = 0.0);
    harness.run_steps(3);
    harness
}

impl TestEditor {
    /// The welcome screen.
    pub fn welcome() -> Self {
        let home = TempDir::new().expect("a temporary folder can be made");
        Self { harness: harness(home.path(), false), modifiers: Modifiers::NONE, home }
    }

    /// The project that `make` writes to a folder, at 200% with the world's origin in the middle.
    pub fn with(make: impl FnOnce(&Path)) -> Self {
        let home = TempDir::new().expect("a temporary folder can be made");
        make(&home.path().join("game"));
        let mut editor = Self { harness: harness(home.path(), true), modifiers: Modifiers::NONE, home };
        editor.look_at(0.0, 0.0);
        editor
    }

    /// An editor that really draws, on the project in a folder or on the welcome screen.
    pub fn with_gpu(project: Option<&Path>) -> Self {
        let home = TempDir::new().expect("a temporary folder can be made");
        let harness = start(Harness::builder().with_size([1200.0, 800.0]).wgpu(), home.path(), project);
        Self { harness, modifiers: Modifiers::NONE, home }
    }

    /// An editor in a window of a usual size, on the project in a folder.
    pub fn on_folder(project: &Path) -> Self {
        let home = TempDir::new().expect("a temporary folder can be made");
        let harness = start(Harness::builder().with_size([1920.0, 1080.0]), home.path(), Some(project));
        Self { harness, modifiers: Modifiers::NONE, home }
    }

    /// A level.
    pub fn open(level: &Level) -> Self {
        Self::with(|folder| level.write(folder))
    }

    /// Ends the editor with no chance to save, and starts it again.
    pub fn crash(&mut self) {
        // The old editor goes first, since a running one keeps its unsaved work to itself.
        self.harness = harness(self.home.path(), false);
        self.harness = harness(self.home.path(), true);
    }

    /// Ends the editor as the system does at a logout, with no close request, and starts it again.
    pub fn end_without_asking(&mut self) {
        eframe::App::on_exit(self.harness.state_mut());
        self.crash();
    }

    /// Runs frames until there is a copy of the unsaved work.
    pub fn wait_until_work_is_kept(&mut self) {
        self.wait_until("the work to be kept", |editor| {
            let mut files = editor.home.path().join("data/recovery").read_dir().into_iter().flatten().flatten();
            files.any(|file| file.path().extension().is_some_and(|extension| extension == "json"))
        });
    }

    /// A second editor on the same project.
    pub fn second_editor(&self) -> Harness<'static, Editor> {
        harness(self.home.path(), true)
    }

    /// A path in the project's folder.
    pub fn path(&self, inner: &str) -> PathBuf {
        self.home.path().join("game").join(inner)
    }

    /// The text of a file on the disk.
    pub fn on_disk(&self, inner: &str) -> String {
        std::fs::read_to_string(self.path(inner)).unwrap_or_default()
    }

    /// The open project.
    #[track_caller]
    pub fn workspace(&mut self) -> &mut Workspace {
        self.harness.state_mut().workspace.as_mut().expect("a project is open")
    }

    /// The open project.
    #[track_caller]
    pub fn session(&mut self) -> &mut Session {
        &mut self.workspace().session
    }

    /// Puts a world point in the middle of the viewport, at 200%.
    pub fn look_at(&mut self, x: f64, y: f64) {
        let viewport = &mut self.workspace().viewport;
        let mut eye = ledge_editor::view::FreeCamera::like(viewport.projection());
        (eye.middle, eye.scale) = (DVec2::new(x, y), 2.0);
        viewport.look(eye);
        self.frames(2);
    }

    /// Runs frames of 1/60 s.
    pub fn frames(&mut self, count: usize) -> &mut Self {
        self.harness.run_steps(count);
        self
    }

    /// Runs frames until something that another thread or program does has happened.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&mut Self) -> bool) {
        let mut is_done_or_step = || {
            let is_done = done(self);
            self.frames((!is_done).into());
            is_done
        };
        crate::eventually(what, || (0..20).any(|_| is_done_or_step()).then_some(()));
    }

    /// Runs frames until a widget's name holds this text.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.frames(3).wait_until(text, |editor| editor.shows(text));
        // A dialog that has just grown takes a few frames to move back to the middle of the window.
        self.frames(3)
    }

    /// Whether the window has a patch of a colour. This needs [`Self::with_gpu`].
    pub fn shows_color(&mut self, color: [u8; 4]) -> bool {
        self.harness.render().expect("the window is drawn").pixels().filter(|pixel| pixel.0 == color).count() > 40
    }

    /// Drops a file or a folder on the window.
    pub fn drop_path(&mut self, path: &Path) -> &mut Self {
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().drop_path(&ctx, path);
        self.frames(3)
    }

    /// Does a command without going through a menu.
    pub fn run(&mut self, command: Command) -> &mut Self {
        let ctx = self.harness.ctx.clone();
        command.run(self.harness.state_mut(), &ctx);
        self
    }

    /// Gives the keyboard to the field of this name.
    #[track_caller]
    pub fn focus(&mut self, name: &str) -> &mut Self {
        self.all(name).first().unwrap_or_else(|| panic!("nothing is called {name:?}")).focus();
        self.frames(2)
    }

    /// Whether a widget's name holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The widgets of this name, leaving out a label that only names one.
    fn all<'a>(&'a self, name: &'a str) -> Vec<Node<'a>> {
        let mut found: Vec<_> = self.harness.query_all_by_label(name).collect();
        found.sort_by_key(|node| matches!(node.accesskit_node().role(), Role::Label | Role::TextRun));
        found
    }

    /// Where the first widget of this name is.
    #[track_caller]
    pub fn rect(&self, name: &str) -> egui::Rect {
        self.all(name).first().unwrap_or_else(|| panic!("nothing is called {name:?}")).rect()
    }

    /// Where the first widget is whose name holds this text.
    #[track_caller]
    pub fn rect_containing(&self, text: &str) -> egui::Rect {
        self.harness.query_all_by_label_contains(text).next().unwrap_or_else(|| panic!("nothing says {text:?}")).rect()
    }

    /// Clicks the widget of this name.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.rect(name).center(), PointerButton::Primary)
    }

    /// Clicks the last widget of this name, which is the one in a menu or a dialog, as soon as there is one.
    #[track_caller]
    pub fn choose(&mut self, name: &str) -> &mut Self {
        let place = |editor: &Self| {
            let mut widgets = editor.all(name).into_iter();
            widgets.rfind(|node| node.accesskit_node().role() != Role::Label).map(|node| node.rect().center())
        };
        self.wait_until(name, |editor| place(editor).is_some());
        self.click_at(place(self).expect("it has been waited for"), PointerButton::Primary)
    }

    /// Opens the context menu of the widget of this name, and chooses from it.
    #[track_caller]
    pub fn context(&mut self, name: &str, entry: &str) -> &mut Self {
        self.click_at(self.rect(name).center(), PointerButton::Secondary).choose(entry)
    }

    /// Gives the editor an event, in a frame of its own.
    pub fn send(&mut self, event: Event) {
        self.harness.input_mut().events.extend([Event::ModifiersChanged(self.modifiers), event]);
        self.harness.step();
    }

    /// Moves the pointer.
    pub fn point(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
    }

    /// Puts a button down or lets it up.
    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    /// Clicks a point of the screen.
    pub fn click_at(&mut self, at: Pos2, button: PointerButton) -> &mut Self {
        self.drag_through(&[at], button)
    }

    /// Presses at the first point, jumps through the others and lets go.
    pub fn drag_through(&mut self, points: &[Pos2], button: PointerButton) -> &mut Self {
        self.point(points[0]);
        self.button(points[0], button, true);
        points[1..].iter().for_each(|at| self.point(*at));
        self.button(points[points.len() - 1], button, false);
        self.frames(3)
    }

    /// Drags with the left button.
    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.drag_through(&[from, from.lerp(to, 0.5), to, to], PointerButton::Primary)
    }

    /// Where a world point is on the screen.
    pub fn screen(&mut self, x: f64, y: f64) -> Pos2 {
        self.workspace().viewport.projection().screen(DVec2::new(x, y))
    }

    /// Drags in the viewport from one world point to another.
    pub fn drag_world(&mut self, [x, y]: [f64; 2], [to_x, to_y]: [f64; 2]) -> &mut Self {
        let (from, to) = (self.screen(x, y), self.screen(to_x, to_y));
        self.drag(from, to)
    }

    /// Clicks a world point.
    pub fn click_world(&mut self, x: f64, y: f64) -> &mut Self {
        let at = self.screen(x, y);
        self.click_at(at, PointerButton::Primary)
    }

    /// Drags through the middles of cells, with nothing in between.
    pub fn stroke(&mut self, cells: &[[i32; 2]], button: PointerButton) -> &mut Self {
        let middle = |[x, y]: [i32; 2]| (IVec2::new(x, y).as_dvec2() + 0.5) * TILE;
        let points: Vec<_> = cells.iter().map(|cell| self.screen(middle(*cell).x, middle(*cell).y)).collect();
        self.drag_through(&points, button)
    }

    /// Puts a key down or lets it up. `place` is where it is on the keyboard.
    pub fn key(&mut self, key: Key, place: Key, pressed: bool) -> &mut Self {
        self.send(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers: self.modifiers });
        self
    }

    /// Presses and releases a key.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.key(key, key, true).key(key, key, false).frames(2)
    }

    /// Does something with modifiers held.
    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.modifiers = modifiers;
        act(self).modifiers = Modifiers::NONE;
        self.send(Event::ModifiersChanged(Modifiers::NONE));
        self
    }

    /// Presses a key with Ctrl.
    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.holding(Modifiers::COMMAND | Modifiers::CTRL, |editor| editor.press(key))
    }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.ctrl(Key::A).send(Event::Text(text.into()));
        self.press(Key::Enter)
    }

    /// Copies with the keys, and gives the clipboard's text.
    pub fn copy(&mut self) -> String {
        self.send(Event::Copy);
        let commands = &self.harness.output().platform_output.commands;
        commands
            .iter()
            .find_map(
                |command| if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None },
            )
            .unwrap_or_default()
    }

    /// Pastes a text with the pointer at a world point.
    pub fn paste(&mut self, text: &str, x: f64, y: f64) -> &mut Self {
        let at = self.screen(x, y);
        self.point(at);
        self.send(Event::Paste(text.into()));
        self.frames(2)
    }

    /// A field of `id` or of `id.Component`, as the document has it.
    pub fn value(&mut self, place: &str, field: &str) -> Value {
        let session = self.session();
        let address = place
            .split_once('.')
            .map_or_else(|| session.address(place), |(id, key)| session.component_address(id, key));
        session.value(&address, field)
    }

    /// The cells of the layer that is painted on.
    pub fn grid(&mut self) -> TileGrid {
        let Workspace { session, tools, .. } = self.workspace();
        tools
            .layer(session)
            .and_then(|address| tiles::layer(session, &address))
            .map(|layer| layer.grid)
            .unwrap_or_default()
    }

    /// The ids of the selected objects.
    pub fn selection(&mut self) -> Vec<String> {
        self.session().selection.iter().map(ToString::to_string).collect()
    }
}
