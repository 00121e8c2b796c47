//! The time tools' part of the table of commands.

use std::path::Path;

use egui::{Key, KeyboardShortcut, Modifiers};
use ledge_engine::{input::Replay, log::Level, playtest, project::Edit};
use ledge_tools::time::suite;
use lucide_icons::Icon;

use super::solver;
use crate::{
    Workspace,
    app::{About, Command},
    dialogs::OpenReplay,
    panels::Panel,
};

/// Something that the time tools can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`about` describes each")]
pub enum TimeCommand {
    StepBack,
    TakeOver,
    Trails,
    Arcs,
    SaveTest,
    RunTests,
    OpenReplay,
    Solve,
}

use TimeCommand::{Arcs, RunTests, SaveTest, Solve, StepBack, TakeOver, Trails};

impl TimeCommand {
    /// The groups of their menu.
    pub(crate) const MENU: &[&[Command]] = &[
        &[Command::Time(StepBack), Command::Time(TakeOver)],
        &[Command::Time(Trails), Command::Time(Arcs)],
        &[Command::Time(SaveTest), Command::Time(RunTests), Command::Time(Self::OpenReplay)],
        &[Command::Time(Solve)],
    ];

    pub(crate) fn about(self) -> About {
        let (label, icon, tip) = match self {
            StepBack => ("Step back", Icon::StepBack, "Goes back one tick. No edit is undone."),
            TakeOver => (
                "Take over",
                Icon::Gamepad2,
                "Plays on from here, in place of the recording. The game's keys do this too, and Undo takes it back.",
            ),
            Trails => (
                "Ghost trails",
                Icon::Ghost,
                "Shows the past and the future while paused, and the last run after Stop.",
            ),
            Arcs => ("Jump arcs", Icon::Spline, "Shows the player's jumps from the ground under the pointer."),
            SaveTest => {
                ("Save as a test", Icon::FlaskConical, "Keeps this run in replays/, expecting what happened in it.")
            }
            RunTests => ("Run the tests", Icon::ListChecks, "Plays every replay in replays/."),
            Self::OpenReplay => {
                ("Open a replay…", Icon::Film, "Puts a recording on the timeline. Dropping it on the window does too.")
            }
            Solve => ("Can this level be finished?", Icon::Route, "Searches for a route to the goal."),
        };
        let keys = (self == StepBack).then(|| KeyboardShortcut::new(Modifiers::SHIFT, Key::F10)).into_iter().collect();
        About { label, icon, tip, keys }
    }

    pub(crate) fn is_enabled(self, Workspace { session, .. }: &Workspace) -> bool {
        match self {
            StepBack => session.history().is_some_and(|history| history.cursor() > 0),
            TakeOver => session.play.as_ref().is_some_and(|play| play.is_rewound()),
            SaveTest => session.history().is_some_and(|history| history.end() > 0),
            _ => true,
        }
    }

    pub(crate) fn is_on(self, workspace: &Workspace) -> Option<bool> {
        match self {
            Trails => Some(!workspace.panels.time.hides_trails),
            Arcs => Some(workspace.panels.time.shows_arcs),
            _ => None,
        }
    }

    pub(crate) fn carry_out(self, workspace: &mut Workspace) {
        let Workspace { session, panels, .. } = workspace;
        match self {
            StepBack => session.step_back(),
            TakeOver => session.take_over(),
            Trails => panels.time.hides_trails ^= true,
            Arcs => panels.time.shows_arcs ^= true,
            SaveTest => {
                let test = session.history().map(|history| suite::from_history(history, session.content()));
                test.into_iter().for_each(|test| workspace.keep_test(&test, None));
            }
            RunTests => {
                panels.time.tests.forget();
                workspace.show(Panel::Tests);
            }
            Self::OpenReplay => workspace.open(OpenReplay::default()),
            Solve => solver::ask(workspace),
        }
    }
}

impl Workspace {
    /// Saves a test as a new file, or over the one of a name, and says whether it passes. This can be undone.
    pub(super) fn keep_test(&mut self, test: &Replay, name: Option<&str>) {
        let (content, session) = (self.session.content().clone(), &mut self.session);
        let verb = if name.is_some() { "Replace" } else { "Add" };
        let name = name.map_or_else(|| suite::free_name(session.document(), test), String::from);
        let edit = Edit::Asset(name.clone(), Some(test.to_text(&content.actions).as_bytes().into()));
        if !session.edit(&format!("{verb} {name}"), [edit]) {
            return;
        }
        if let Err(error) = session.save_file(&name) {
            return session.say(Level::Error, error.to_string());
        }
        match playtest::check(&content, test) {
            Ok(Ok(_)) => session.say(
                Level::Info,
                format!("Saved {name}, which passes. It expects {}.", test.expect.clone().unwrap_or_default()),
            ),
            Ok(Err(failure)) => {
                session.say(Level::Warning, format!("Saved {name}, but played from the start it fails at {failure}"));
            }
            Err(problem) => return session.say(Level::Error, problem.to_string()),
        }
        RunTests.carry_out(self);
    }

    /// Puts the replay in a file on the timeline, and plays it.
    pub(crate) fn open_replay(&mut self, path: &Path) -> anyhow::Result<()> {
        let replay = Replay::read(path, &self.session.content().actions)?;
        replay.start(self.session.content())?;
        self.watch(&replay, None);
        Ok(())
    }

    pub(super) fn watch(&mut self, replay: &Replay, tick: Option<u64>) {
        self.session.watch(replay, tick);
        self.viewport.is_free = false;
        self.show(Panel::Scene);
    }
}
