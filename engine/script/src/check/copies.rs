//! Finds changes to a copy that is then thrown away, as in `for enemy in this.enemies { enemy.hp -= 1; }`.

use crate::{
    report::{Warning, WarningKind},
    value::{Kinds, Text},
};

/// Where a variable's value came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// It was made for the variable.
    Fresh,
    /// `let` copied it from a field, an item or a property.
    Stored,
    LoopItem,
    Parameter,
    Captured,
}

/// A variable, and what has happened to it so far in the order of the text.
pub(super) struct Variable {
    pub name: Text,
    pub kinds: Kinds,
    origin: Origin,
    /// How many loops lie around its declaration.
    loop_depth: usize,
    /// When it was last read.
    last_read: Option<usize>,
    /// The line of the first change that nothing has read since, and when that was.
    unread_change: Option<(u32, usize)>,
}

impl Variable {
    pub fn new(name: &Text, kinds: Kinds, origin: Origin, loop_depth: usize) -> Self {
        Self { name: name.clone(), kinds, origin, loop_depth, last_read: None, unread_change: None }
    }

    pub fn read(&mut self, now: usize) {
        self.last_read = Some(now);
        self.unread_change = None;
    }

    /// A part of it is changed.
    pub fn change(&mut self, line: u32, now: usize) {
        self.unread_change.get_or_insert((line, now));
    }

    /// All of it is replaced. A value that was used and is then moved on once too often, as a cursor is, is no slip.
    pub fn replace(&mut self, line: u32, now: usize) {
        if self.last_read.is_none() || self.origin == Origin::Captured {
            self.change(line, now);
        }
    }

    /// A loop that began at `start` has ended. Its next round reads what its last one changed.
    pub fn end_loop(&mut self, depth: usize, start: usize) {
        let is_in_loop = |time: usize| time >= start;
        if self.loop_depth <= depth
            && self.last_read.is_some_and(is_in_loop)
            && self.unread_change.is_some_and(|(_, time)| is_in_loop(time))
        {
            self.unread_change = None;
        }
    }

    /// Its scope has ended.
    pub fn lost_change(self) -> Option<Warning> {
        let advice = match self.origin {
            Origin::Fresh => return None,
            Origin::Stored => "write it back, or change the original",
            Origin::LoopItem => "go through the indices, and change `list[index]`",
            Origin::Parameter => "return it, or call the function as `value.name()` and change `this`",
            Origin::Captured => "a closure has its own copies, so keep the value in `this`",
        };
        let (line, _) = self.unread_change?;
        Some(Warning { line: line as usize, kind: WarningKind::LostChange { name: self.name, advice } })
    }
}
