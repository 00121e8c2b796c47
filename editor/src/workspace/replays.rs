//! Watching replays, and saving them as tests.

use std::path::Path;

use glam::DVec2;
use ledge_engine::{
    input::Replay,
    log::Level,
    playtest,
    project::{Edit, Problem},
};
use ledge_tools::time::suite;

use super::{Destination, Workspace};

impl Workspace {
    /// Saves a test as a new file, or over the one of a name, and says whether it passes. This can be undone.
    pub(crate) fn keep_test(&mut self, test: &Replay, name: Option<&str>) {
        let (content, session) = (self.session.content().clone(), &mut self.session);
        let verb = if name.is_some() { "Replace" } else { "Add" };
        let name = name.map_or_else(|| suite::free_name(session.document(), test), String::from);
        let edit = Edit::Asset(name.clone(), Some(test.to_text(&content.actions).as_bytes().into()));
        if !session.edit(&format!("{verb} {name}"), [edit]) {
            return;
        }
        if let Err(error) = session.save_file(&name) {
            return session.messages.say(Level::Error, error.to_string());
        }
        match playtest::check(&content, test) {
            Ok(Ok(_)) => session.messages.say(
                Level::Info,
                format!("Saved {name}, which passes. It expects {}.", test.expect.clone().unwrap_or_default()),
            ),
            Ok(Err(failure)) => {
                session
                    .messages
                    .say(Level::Warning, format!("Saved {name}, but played from the start it fails at {failure}"));
            }
            Err(problem) => return session.messages.say(Level::Error, problem.to_string()),
        }
        self.go_to(Destination::Tests);
    }

    /// Puts the replay in a file on the timeline, and plays it.
    pub(crate) fn open_replay(&mut self, path: &Path) -> Result<(), Problem> {
        let replay = Replay::read(path, &self.session.content().actions)?;
        replay.start(self.session.content())?;
        self.watch(&replay, None);
        Ok(())
    }

    /// Plays a route, and a moment more to show what it leads to.
    pub(crate) fn watch_route(&mut self, route: &Replay) {
        let idle = std::iter::repeat_n(Default::default(), self.session.content().project.tick_rate as usize);
        self.watch(&route.with_inputs(route.inputs().chain(idle)), None);
    }

    /// Stops any play, and puts a point of a scene in the middle of the viewport.
    pub(crate) fn show_place(&mut self, scene: &str, at: DVec2) {
        self.session.open_scene(scene);
        self.viewport.center_on(&self.session, at);
        self.go_to(Destination::Level);
    }

    pub(crate) fn watch(&mut self, replay: &Replay, tick: Option<u64>) {
        self.session.watch(replay, tick);
        self.viewport.is_free = false;
        self.go_to(Destination::Level);
    }
}
