//! Where a frame's time goes. The host lends a clock for some work, and the engine marks what it is doing meanwhile.
//!
//! Times only flow out: none is kept in a world, and nothing in a tick can read one. While no clock is lent, a mark
//! is the test of one flag.

use std::cell::{Cell, RefCell};

/// One of three ways of dividing the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// By the part of a tick or of drawing.
    Phase,
    /// By the type of component, over all its hooks.
    Component,
    /// By script file, over all its callbacks.
    Script,
}

/// The time that one thing has taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What kind of thing it is.
    pub heading: Heading,
    /// Its name.
    pub name: String,
    /// Its own time, without that of others under the same heading which it set off.
    pub secs: f64,
    /// How many times it ran.
    pub calls: usize,
}

/// The times of all the work that has been [recorded](Self::record) into it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// In the order that each first ran.
    pub entries: Vec<Entry>,
}

struct Recording {
    profile: Profile,
    clock: fn() -> f64,
    /// By heading, the entry that is running.
    running: [Option<usize>; 3],
    /// By heading, when that last changed.
    since: [f64; 3],
}

thread_local! {
    static IS_RECORDING: Cell<bool> = const { Cell::new(false) };
    static RECORDING: RefCell<Option<Recording>> = const { RefCell::new(None) };
}

impl Profile {
    /// Runs `work` and adds its times, by a clock that gives seconds. What it does on this thread outside any
    /// phase of the engine counts as the phase `rest`.
    pub fn record<T>(&mut self, clock: fn() -> f64, rest: &str, work: impl FnOnce() -> T) -> T {
        let recording = Recording { profile: std::mem::take(self), clock, running: [None; 3], since: [0.0; 3] };
        let outer = RECORDING.replace(Some(recording));
        let was_recording = IS_RECORDING.replace(true);
        let span = phase(rest);
        let result = work();
        drop(span);
        IS_RECORDING.set(was_recording);
        *self = RECORDING.replace(outer).map(|recording| recording.profile).unwrap_or_default();
        result
    }

    /// The time of all its phases.
    pub fn total_secs(&self) -> f64 {
        self.entries.iter().filter(|entry| entry.heading == Heading::Phase).map(|entry| entry.secs).sum()
    }
}

impl Recording {
    /// Charges the entry that was running, and gives it.
    fn switch(&mut self, heading: Heading, to: Option<usize>) -> Option<usize> {
        let now = (self.clock)();
        let secs = now - std::mem::replace(&mut self.since[heading as usize], now);
        std::mem::replace(&mut self.running[heading as usize], to)
            .inspect(|old| self.profile.entries[*old].secs += secs)
    }
}

/// Counts time until it is dropped, and then lets the entry that it interrupted go on.
#[must_use]
pub(crate) struct Span(Option<(Heading, Option<usize>)>);

#[inline]
pub(crate) fn is_recording() -> bool {
    IS_RECORDING.get()
}

/// Marks the start of a phase.
#[inline]
pub(crate) fn phase(name: &str) -> Span {
    span(Heading::Phase, name, 1)
}

/// Marks the start of so many calls of one thing.
#[inline]
pub(crate) fn span(heading: Heading, name: &str, calls: usize) -> Span {
    if is_recording() { begin(heading, name, calls) } else { Span(None) }
}

#[cold]
fn begin(heading: Heading, name: &str, calls: usize) -> Span {
    Span(RECORDING.with_borrow_mut(|recording| {
        let recording = recording.as_mut()?;
        let entries = &mut recording.profile.entries;
        let index = entries.iter().position(|entry| entry.heading == heading && entry.name == name);
        let index = index.unwrap_or_else(|| {
            entries.push(Entry { heading, name: name.into(), secs: 0.0, calls: 0 });
            entries.len() - 1
        });
        entries[index].calls += calls;
        Some((heading, recording.switch(heading, Some(index))))
    }))
}

#[cold]
fn end(heading: Heading, interrupted: Option<usize>) {
    RECORDING.with_borrow_mut(|recording| recording.as_mut().map(|recording| recording.switch(heading, interrupted)));
}

impl Drop for Span {
    #[inline]
    fn drop(&mut self) {
        if let Some((heading, interrupted)) = self.0 {
            end(heading, interrupted);
        }
    }
}
