//! Tells of trouble. A player has no terminal, so an exported game also writes a log file and shows a message.

use std::{
    collections::VecDeque,
    env, panic,
    sync::{Mutex, MutexGuard, PoisonError},
};

use ledge_engine::{
    log::{Level, Message},
    project::ProjectSettings,
};

use super::Store;

const LOG: &str = "log.txt";
const MOST_LINES: usize = 200;

struct Report {
    /// The game's name, or its file's until that is known.
    game: String,
    /// The name of its store.
    store: String,
    lines: VecDeque<String>,
}

/// Set in an exported game. It is a static because a panic must reach it.
static REPORT: Mutex<Option<Report>> = Mutex::new(None);

fn report() -> MutexGuard<'static, Option<Report>> {
    REPORT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a failure or a panic is written to the log file and shown.
pub fn to_player() {
    let game: String = env::current_exe().unwrap_or_default().file_stem().unwrap_or_default().to_string_lossy().into();
    *report() = Some(Report { store: game.clone(), game, lines: VecDeque::new() });
    panic::set_hook(Box::new(|panic| failure(&format!("the game has crashed: {panic}"))));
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
        lines.drain(..lines.len().saturating_sub(MOST_LINES));
    }
}

/// Tells why the game cannot go on.
pub fn failure(cause: &str) {
    log(&Message::new(Level::Error, "", cause));
    let Some(Report { game, store, lines }) = report().take() else { return };
    let text = format!("Ledge {} on {} {}\n", env!("CARGO_PKG_VERSION"), env::consts::OS, env::consts::ARCH);
    let text = lines.iter().fold(text, |text, line| text + line.as_str());
    let store = Store::of(&store).and_then(|store| store.write(LOG, text.as_bytes()).map(|()| store));
    let more = store.ok().map(|Store(folder)| format!("The log is in {}", folder.join(LOG).display()));
    more.iter().for_each(|more| Message::new(Level::Info, "", more).print());
    let description = format!("{game} cannot run: {cause}.\n\n{}", more.unwrap_or_default());
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(game).set_description(description).show();
}
