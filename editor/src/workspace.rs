//! An open project together with the state of the panels that show it.

use ledge_engine::Document;
use ledge_tools::session::Session;

use crate::{
    app::Command,
    dialogs::Dialog,
    panels::{self, Panel},
    viewport::{Tools, Viewport},
    widgets::Pictures,
};

/// Something that a panel wants of the window, done once the frame's panels have been shown.
pub(crate) enum Request {
    Run(Command),
    Show(Panel),
    Open(Box<dyn Dialog>),
}

/// What every panel is given.
pub struct Workspace {
    /// The project.
    pub session: Session,
    /// The view of the scene.
    pub viewport: Viewport,
    /// The tool in hand and its settings.
    pub tools: Tools,
    pub(crate) panels: panels::States,
    pub(crate) pictures: Pictures,
    pub(crate) requests: Vec<Request>,
}

impl Workspace {
    pub(crate) fn new(document: Document, viewport: Viewport) -> Self {
        let (tools, panels, pictures, requests) = Default::default();
        Self { session: Session::new(document), viewport, tools, panels, pictures, requests }
    }

    pub(crate) fn run(&mut self, command: Command) {
        self.requests.push(Request::Run(command));
    }

    pub(crate) fn show(&mut self, panel: Panel) {
        self.requests.push(Request::Show(panel));
    }

    pub(crate) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.requests.push(Request::Open(Box::new(dialog)));
    }
}
