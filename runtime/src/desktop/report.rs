//! Tells of trouble. A player has no terminal, so an exported game also writes a log file and shows a message.
//! Beside the log goes the replay that leads to the trouble.

use std::{
    collections::VecDeque,
    env, panic,
    sync::{Mutex, MutexGuard, PoisonError},
};

use ledge_engine::{
    Input,
    input::{Actions, Replay},
    log::{Level, Message},
    playtest::Fault,
    project::ProjectSettings,
};

use super::{Store, store::StoreError};

const LOG: &str = "log.txt";
const REPLAY: &str = "fault.json";
const MAX_LINES: usize = 200;

struct Report {
    /// The game's name, or its file's until that is known.
    game: String,
    /// The name of its store.
    store: String,
    lines: VecDeque<String>,
    /// The run so far, and the actions that its inputs name.
    run: Option<(Replay, Actions)>,
}

impl Report {
    /// Writes the log, and the run up to a fault. Gives the folder that has them.
    fn write(&mut self, fault: Option<Fault>) -> Result<Store, StoreError> {
        let text = format!("Ledge {} on {} {}\n", env!("CARGO_PKG_VERSION"), env::consts::OS, env::consts::ARCH);
        let store = Store::of(&self.store)?;
        store.write(LOG, self.lines.iter().fold(text, |text, line| text + line.as_str()).as_bytes())?;
        match &mut self.run {
            Some((replay, actions)) if fault.is_some() => {
                replay.fault = fault;
                store.write(REPLAY, replay.to_text(actions).as_bytes())?;
            }
            Some((Replay { fault: Some(_), .. }, _)) => {}
            // An earlier run's would not belong to this log.
            _ => _ = store.remove(REPLAY),
        }
        Ok(store)
    }
}

/// Set in an exported game. It is a static because a panic must reach it.
static REPORT: Mutex<Option<Report>> = Mutex::new(None);

fn report() -> MutexGuard<'static, Option<Report>> {
    REPORT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a failure or a panic is written to the log file and shown.
pub fn to_player() {
    let game: String = env::current_exe().unwrap_or_default().file_stem().unwrap_or_default().to_string_lossy().into();
    *report() = Some(Report { store: game.clone(), game, lines: VecDeque::new(), run: None });
    panic::set_hook(Box::new(|panic| {
        end(&format!("the game has crashed: {panic}"), Some(Fault::Crash(panic.to_string())))
    }));
}

pub fn name_game(project: &ProjectSettings) {
    if let Some(report) = &mut *report() {
        (report.game, report.store) = (project.file_name(), project.store_name());
    }
}

pub fn log(message: &Message) {
    message.print();
    if let Some(Report { lines, .. }) = &mut *report() {
        lines.push_back(format!("{message}\n"));
        lines.drain(..lines.len().saturating_sub(MAX_LINES));
    }
}

/// A run is about to begin as this replay does.
pub fn begin_replay(replay: Replay, actions: &Actions) {
    if let Some(report) = &mut *report() {
        report.run = Some((replay, actions.clone()));
    }
}

/// A tick is about to run.
pub fn note_input(input: Input) {
    if let Some(Report { run: Some((replay, _)), .. }) = &mut *report() {
        replay.push(input);
    }
}

/// The game has logged an error, and goes on. Only a run's first is written down, since it may cause the others.
pub fn note_error(error: &Message) {
    if let Some(report @ Report { run: Some((Replay { fault: None, .. }, _)), .. }) = &mut *report()
        && let Err(cause) = report.write(Some(Fault::Error(format!("{}: {}", error.source, error.text))))
    {
        Message::new(Level::Warning, "", cause.to_string()).print();
    }
}

/// Tells why the game cannot go on.
pub fn failure(cause: &str) {
    end(cause, None);
}

fn end(cause: &str, fault: Option<Fault>) {
    log(&Message::new(Level::Error, "", cause));
    let Some(mut report) = report().take() else { return };
    let (store, game) = (report.write(fault), report.game);
    let more = store.ok().map(|Store(folder)| format!("The log is in {}", folder.join(LOG).display()));
    more.iter().for_each(|more| Message::new(Level::Info, "", more).print());
    let description = format!("{game} cannot run: {cause}.\n\n{}", more.unwrap_or_default());
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(game).set_description(description).show();
}
