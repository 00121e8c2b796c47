//! The messages that a tick leaves for the host's log.

use std::{collections::BTreeSet, sync::Arc};

use super::{Obj, World};
use crate::log::{Level, Message};

/// A loop that logs must not bury the host in lines.
const MAX_LINES_PER_TICK: usize = 1000;

#[derive(Clone, Default)]
pub(super) struct GameLog {
    lines: Vec<Message>,
    /// The source and text of each message that is given once only.
    given_once: Arc<BTreeSet<(String, String)>>,
}

impl GameLog {
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Lets the messages that are given once be given again.
    pub fn forget_given(&mut self) {
        self.given_once = Arc::default();
    }
}

impl World {
    /// Adds a message for the host's log.
    pub fn log(&mut self, level: Level, source: &str, text: impl Into<String>) {
        self.log.lines.push(Message::new(level, source, text));
    }

    /// Adds a message, unless this tick has logged too many.
    pub fn log_message(&mut self, message: Message) {
        match self.log.lines.len() {
            ..MAX_LINES_PER_TICK => self.log.lines.push(message),
            MAX_LINES_PER_TICK => {
                let text = format!("over {MAX_LINES_PER_TICK} lines were logged in a tick; the rest were dropped");
                self.log(Level::Warning, "world", text);
            }
            _ => {}
        }
    }

    /// Logs a message unless this game has given the same one before.
    pub fn log_once(&mut self, level: Level, source: &str, text: impl Into<String>) {
        let text = text.into();
        self.log_once_for(&text, level, source, || text.clone());
    }

    /// The same for a message whose words may differ from time to time. It is known by `key`.
    pub fn log_once_for(&mut self, key: &str, level: Level, source: &str, text: impl FnOnce() -> String) {
        let message = (source.to_owned(), key.to_owned());
        if !self.log.given_once.contains(&message) {
            self.log(level, source, text());
            Arc::make_mut(&mut self.log.given_once).insert(message);
        }
    }

    /// Warns once about how an object is set up.
    pub fn warn_about(&mut self, object: Obj, source: &str, text: &str) {
        self.log_once(Level::Warning, source, format!("{:?} {text}", self.name(object)));
    }

    /// Takes the messages given since the last tick began. The next tick drops any that are left.
    pub fn take_log(&mut self) -> impl Iterator<Item = Message> {
        self.log.lines.drain(..)
    }
}
