//! An action from its press to its release, and the same inputs with that moved.

use std::ops::Range;

use ledge_engine::{Input, input::ActionSet};

/// One action, and the indices of the inputs that hold it from one press on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hold {
    pub action: ActionSet,
    pub span: Range<usize>,
}

/// Every hold that begins in some inputs, in order.
pub(super) fn holds(inputs: &[Input]) -> Vec<Hold> {
    let mut holds = Vec::new();
    for (start, input) in inputs.iter().enumerate() {
        for action in input.pressed.each() {
            let goes_on = |input: &&Input| input.held.has(action) && !input.pressed.has(action);
            let end = start + 1 + inputs[start + 1..].iter().take_while(goes_on).count();
            holds.push(Hold { action, span: start..end });
        }
    }
    holds
}

impl Hold {
    /// Its span so many ticks later, unless that would begin before the first input.
    pub fn shifted(&self, ticks: isize) -> Option<Range<usize>> {
        Some(self.span.start.checked_add_signed(ticks)?..self.span.end.checked_add_signed(ticks)?)
    }

    /// The input at an index, if this hold had another span. The action's other presses all stay.
    pub fn input_with(&self, span: &Range<usize>, inputs: &[Input], index: usize) -> Input {
        let mut input = inputs.get(index).copied().unwrap_or_default();
        if self.span.contains(&index) {
            input.held = input.held.without(self.action);
            input.pressed = input.pressed.without(self.action);
        }
        if span.contains(&index) {
            input.held = input.held.with(self.action);
            if index == span.start {
                input.pressed = input.pressed.with(self.action);
            }
        }
        input
    }
}
