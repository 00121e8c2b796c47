//! Which line a step leads to.

use ledge_engine::{Handle, game::scripting::Script};
use ledge_script::Text;

use super::Stop;

/// Which way in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Forwards,
    Backwards,
}

/// How far to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// To the next line that any script runs.
    Into,
    /// To the next line of this function or a caller, across any wait. After the last, to the script's next call.
    Over,
    /// To the next line of a caller.
    Out,
    /// To the next breakpoint or error.
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    Line,
    RestOfLine,
    Wait,
    /// The end of a wait. It has the index of whatever the script reaches first after it.
    Resume,
    Failure,
}

/// Something that a script has reached.
pub(super) struct Step {
    pub index: usize,
    pub kind: StepKind,
    pub script: Handle<Script>,
    /// The function that the run began in.
    pub task: Text,
    pub depth: usize,
    /// Whether it is the first line of that function.
    pub begins_task: bool,
}

/// Picks the line that a step ends on, from all that scripts reach in its direction.
pub(crate) struct Stepping {
    /// The scripts to stop in, each with the greatest depth. Empty for any.
    calls: Vec<(Handle<Script>, usize)>,
    /// The task whose wait is being crossed. Its script's other calls are passed by meanwhile.
    waiting: Option<(Handle<Script>, Text)>,
}

impl Stepping {
    /// Without a line to begin at, a step goes to the nearest line of `otherwise`, or of any script.
    pub fn new(motion: Motion, stop: Option<&Stop>, otherwise: Option<Handle<Script>>) -> Self {
        let frames = stop.map_or(&[][..], |stop| &stop.frames);
        let kept = match motion {
            Motion::Into => &[],
            Motion::Out if frames.len() > 1 => &frames[1..],
            _ => frames,
        };
        let mut calls: Vec<_> = kept.iter().map(|frame| (frame.script, frame.call.depth)).collect();
        // There is no caller, so the way out leads to whichever call of this script comes next.
        if motion == Motion::Out && frames.len() == 1 {
            calls[0].1 = 0;
        }
        calls.extend(otherwise.filter(|_| frames.is_empty()).map(|script| (script, usize::MAX)));
        Self { calls, waiting: None }
    }

    pub(super) fn ends_at(&mut self, step: &Step, direction: Direction) -> bool {
        if self.calls.is_empty() {
            return matches!(step.kind, StepKind::Line | StepKind::Failure);
        }
        let Some(depth) = self.calls.iter().filter(|(script, _)| *script == step.script).map(|(_, depth)| *depth).max()
        else {
            return false;
        };
        let (leaves, comes_back) = match direction {
            Direction::Forwards => (StepKind::Wait, StepKind::Resume),
            Direction::Backwards => (StepKind::Resume, StepKind::Wait),
        };
        if let Some((script, task)) = &self.waiting {
            if step.kind == comes_back && *script == step.script && *task == step.task {
                self.waiting = None;
            }
            return false;
        }
        if step.kind == leaves {
            self.waiting = Some((step.script, step.task.clone()));
        }
        match step.kind {
            StepKind::Line if depth == 0 => step.begins_task,
            StepKind::Line => step.depth <= depth,
            kind => kind == StepKind::Failure,
        }
    }
}
