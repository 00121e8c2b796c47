//! Taking over from a recording, and undoing that.

use ledge_engine::log::Level;

use super::{Play, Session};
use crate::time::Continuation;

/// The inputs that a takeover, or the undoing of one, has set aside.
pub(super) struct Takeover {
    set_aside: Continuation,
    /// How many edits could be undone at the time. Later edits are undone before it.
    edit_count: usize,
}

/// A run's takeovers, oldest first.
#[derive(Default)]
pub(super) struct Takeovers {
    done: Vec<Takeover>,
    undone: Vec<Takeover>,
}

impl Session {
    /// Sets the recorded inputs that lie ahead aside, and lets the user play on from the cursor.
    pub fn take_over(&mut self) {
        let Some(play) = &mut self.play else { return };
        let set_aside = play.take_over();
        self.note_takeover(set_aside);
    }

    pub(super) fn note_takeover(&mut self, set_aside: Continuation) {
        let edit_count = self.undo.done().len();
        let Some(play) = self.play.as_mut().filter(|_| !set_aside.is_empty()) else { return };
        let text = format!("You took over at tick {}. Undo brings the recording back.", set_aside.after);
        play.takeovers.done.push(Takeover { set_aside, edit_count });
        play.takeovers.undone.clear();
        self.messages.say(Level::Info, text);
    }

    /// Whether the last thing that the user did, and so the next to undo, is a takeover.
    pub fn can_undo_takeover(&self) -> bool {
        let last = self.play.as_ref().and_then(|play| play.takeovers.done.last());
        last.is_some_and(|takeover| takeover.edit_count >= self.undo.done().len())
    }

    /// Whether the next thing to redo is a takeover.
    pub fn can_redo_takeover(&self) -> bool {
        let last = self.play.as_ref().and_then(|play| play.takeovers.undone.last());
        last.is_some_and(|takeover| takeover.edit_count == self.undo.done().len())
    }

    /// Pauses where the user last took over, with the recording ahead again.
    pub fn undo_takeover(&mut self) {
        self.swap_takeover(|takeovers| (&mut takeovers.done, &mut takeovers.undone));
    }

    /// Pauses there with the user's own play ahead again.
    pub fn redo_takeover(&mut self) {
        self.swap_takeover(|takeovers| (&mut takeovers.undone, &mut takeovers.done));
    }

    fn swap_takeover(&mut self, stacks: fn(&mut Takeovers) -> (&mut Vec<Takeover>, &mut Vec<Takeover>)) {
        let pop = |play: &mut Play| stacks(&mut play.takeovers).0.pop();
        let Some(Takeover { set_aside, .. }) = self.play.as_mut().and_then(pop) else { return };
        self.seek(set_aside.after);
        let edit_count = self.undo.done().len();
        if let Some(play) = &mut self.play {
            let set_aside = play.swap_ahead(&set_aside);
            stacks(&mut play.takeovers).1.push(Takeover { set_aside, edit_count });
        }
    }
}
