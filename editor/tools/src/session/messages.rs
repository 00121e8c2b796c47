//! What the editor and the game have said.

use ledge_engine::{
    log::{Level, Log, Message},
    project::Problem,
};

/// The log, and the line in the status bar.
#[derive(Default)]
pub struct Messages {
    /// What the game and the editor have said.
    pub log: Log,
    /// The last thing that the editor said, for the status bar.
    pub notice: Option<Message>,
    /// The host's clock, which messages are stamped with.
    pub now_secs: f64,
}

impl Messages {
    /// Says something in the status bar and the log.
    pub fn say(&mut self, level: Level, text: impl Into<String>) {
        self.tell(Message::new(level, "editor", text));
    }

    pub(super) fn tell(&mut self, message: Message) {
        self.log.push(message.clone(), self.now_secs);
        self.notice = Some(message);
    }

    /// Points out the places that could not be given a new name.
    pub(crate) fn warn_of_leftovers(&mut self, warnings: &[Problem]) {
        for warning in warnings {
            self.log.push(warning.message(), self.now_secs);
        }
        if let Some(first) = warnings.first() {
            let more = if warnings.len() > 1 { " The Log has more such places." } else { "" };
            self.notice = Some(Message::new(Level::Warning, "editor", format!("{first}.{more}")));
        }
    }
}
