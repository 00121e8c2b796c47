//! What every panel, command and dialog is given: an open project, with the state of the window that shows it.

mod adding;
mod command;
mod replays;
mod window;

pub(crate) use adding::AssetFolder;
pub use command::Command;
pub use window::{Dialog, EditorWindow, Leaving};

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
};

use ledge_engine::{Document, project::Address};
use ledge_tools::session::Session;

use crate::{
    help::Topic,
    view::{Tools, Viewport},
    widgets::Pictures,
};

/// A place to take the user to, for code that lies below the panels and so cannot name one.
pub(crate) enum Destination {
    Level,
    Animation,
    Solver,
    Playtest,
    /// The tests, which are run again.
    Tests,
    /// The file or folder at this path, in the asset browser.
    Asset(String),
    /// A script, ready for typing. `fault` is a message about it, whose line the cursor goes to.
    Script {
        path: String,
        fault: Option<String>,
    },
    /// The Tuning panel, with this field pinned to it.
    Tuning {
        address: Address,
        field: String,
    },
}

/// Something that a panel wants of the window, done once the frame's panels have been shown.
pub(crate) enum Request {
    Run(Command),
    GoTo(Destination),
    Open(Box<dyn Dialog>),
    Help(Topic),
    ResetLayout,
}

/// What panels and tools remember between frames. Each has a type of its own, which is listed nowhere.
#[derive(Default)]
pub(crate) struct States(BTreeMap<TypeId, Box<dyn Any>>);

impl States {
    /// The state of a type, which begins as its default.
    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        let state = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a state is stored under its own type")
    }
}

/// What the editor works out in the background without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct BackgroundChecks {
    /// Whether each open scene can be finished, and whether its tests pass.
    pub verdict: bool,
    /// How exactly the presses on a trail have to be timed.
    pub slack: bool,
}

impl Default for BackgroundChecks {
    fn default() -> Self {
        Self { verdict: true, slack: true }
    }
}

/// An open project in the editor's window.
pub struct Workspace {
    /// The project.
    pub session: Session,
    /// The view of the scene.
    pub viewport: Viewport,
    /// The tool in hand and its settings.
    pub tools: Tools,
    /// Which checks run by themselves.
    pub checks: BackgroundChecks,
    /// Where the manual explains what the pointer was last over.
    pub(crate) hovered_topic: Option<Topic>,
    pub(crate) states: States,
    pub(crate) pictures: Pictures,
    pub(crate) requests: Vec<Request>,
}

impl Workspace {
    pub(crate) fn new(document: Document, viewport: Viewport) -> Self {
        Self {
            session: Session::new(document),
            viewport,
            tools: Tools::default(),
            checks: BackgroundChecks::default(),
            hovered_topic: None,
            states: States::default(),
            pictures: Pictures::default(),
            requests: Vec::new(),
        }
    }

    pub(crate) fn run(&mut self, command: Command) {
        self.requests.push(Request::Run(command));
    }

    pub(crate) fn go_to(&mut self, destination: Destination) {
        self.requests.push(Request::GoTo(destination));
    }

    pub(crate) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.requests.push(Request::Open(Box::new(dialog)));
    }

    pub(crate) fn show_help(&mut self, topic: Topic) {
        self.requests.push(Request::Help(topic));
    }

    /// Whether there are unsaved changes, or the editor may hold the only copy of the project.
    pub(crate) fn has_work_to_lose(&self) -> bool {
        !self.session.unsaved().is_empty() || self.session.document().check_folder().is_err()
    }
}
