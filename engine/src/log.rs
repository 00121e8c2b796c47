//! Messages from the game and the tools. A world only produces them; the host keeps a [`Log`].

use std::{
    collections::{BTreeSet, VecDeque},
    fmt,
    io::Write,
};

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Something happened.
    Info,
    /// Something is probably not as intended.
    Warning,
    /// Something failed.
    Error,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// How much it matters.
    pub level: Level,
    /// The file, script or part of the engine that it comes from. May be empty.
    pub source: String,
    /// What it says.
    pub text: String,
    /// The line of the script that logged it.
    pub line: Option<usize>,
}

impl Message {
    /// A message from `source`, which may be empty.
    pub fn new(level: Level, source: impl Into<String>, text: impl Into<String>) -> Self {
        Self { level, source: source.into(), text: text.into(), line: None }
    }

    /// Writes the message to standard error. A closed stream is no reason to stop a game.
    pub fn print(&self) {
        _ = writeln!(std::io::stderr(), "{self}");
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.level {
            Level::Info => "[INFO]",
            Level::Warning => "[WARNING]",
            Level::Error => "[ERROR]",
        })?;
        if !self.source.is_empty() {
            write!(f, "[{}]", self.source)?;
        }
        write!(f, " {}", self.text)
    }
}

/// A message in the history.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The message.
    pub message: Message,
    /// When it last came, on the host's clock.
    pub time_secs: f64,
    /// How many times in a row it came.
    pub count: u32,
}

/// A bounded history of messages, with repeats folded.
#[derive(Clone, Debug)]
pub struct Log {
    entries: VecDeque<Entry>,
    /// How many entries came before the oldest that is kept.
    dropped: u64,
    /// By level, how many are kept.
    counts: [usize; 3],
    /// The most entries kept.
    pub capacity: usize,
    /// Whether messages also go to standard error.
    pub print: bool,
    /// Sources whose messages are dropped.
    pub muted: BTreeSet<String>,
}

impl Default for Log {
    fn default() -> Self {
        Self {
            entries: VecDeque::new(),
            dropped: 0,
            counts: [0; 3],
            capacity: 1000,
            print: true,
            muted: BTreeSet::new(),
        }
    }
}

impl Log {
    /// Records a message.
    pub fn push(&mut self, message: Message, time_secs: f64) {
        if self.muted.contains(&message.source) {
            return;
        }
        if self.print {
            message.print();
        }
        match self.entries.back_mut() {
            Some(last) if last.message == message => (last.count, last.time_secs) = (last.count + 1, time_secs),
            _ => {
                self.counts[message.level as usize] += 1;
                self.entries.push_back(Entry { message, time_secs, count: 1 });
            }
        }
        self.keep(self.capacity);
    }

    fn keep(&mut self, most: usize) {
        for entry in self.entries.drain(..self.entries.len().saturating_sub(most)) {
            self.counts[entry.message.level as usize] -= 1;
            self.dropped += 1;
        }
    }

    /// How many entries of a level are kept.
    pub fn count(&self, level: Level) -> usize {
        self.counts[level as usize]
    }

    /// The numbers of the entries that are kept. An entry's number never changes, and no other gets it.
    pub fn numbers(&self) -> std::ops::Range<u64> {
        self.dropped..self.dropped + self.entries.len() as u64
    }

    /// The entry with a number, if it is kept.
    pub fn entry(&self, number: u64) -> Option<&Entry> {
        self.entries.get(usize::try_from(number.checked_sub(self.dropped)?).ok()?)
    }

    /// The history, oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter()
    }

    /// Forgets the history.
    pub fn clear(&mut self) {
        self.keep(0);
    }
}
