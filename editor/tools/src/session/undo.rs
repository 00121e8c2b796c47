//! Undo and redo, which are the same swap: applying a step gives the step that takes it back.

use std::collections::BTreeSet;

use ledge_engine::{Document, project::Edit, schema::same};

use super::{Id, Session};

struct UndoStep {
    label: String,
    /// The scene that was shown, to show again.
    scene: String,
    edits: Vec<Edit>,
}

/// What can be undone and redone.
#[derive(Default)]
pub struct UndoHistory {
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// While a gesture goes on: what its step already knows how to restore.
    open: Option<BTreeSet<Restored>>,
}

/// What an inverse edit restores: its kind, its file and its object.
type Restored = (u8, String, Option<Id>);

fn target(edit: &Edit) -> Restored {
    match edit {
        Edit::Put(path, id, _) => (0, path.clone(), Some(id.clone())),
        Edit::Header(..) => (1, edit.path().into(), None),
        _ => (2, edit.path().into(), None),
    }
}

fn changes_nothing(edit: &Edit, document: &Document) -> bool {
    let file = document.file(edit.path());
    match edit {
        Edit::Put(_, id, old) => file.is_some_and(|file| match (file.objects.get(id), old) {
            // A file may write 64.0 where an edit writes 64.
            (Some(new), Some(old)) => {
                (&new.overrides, &new.components) == (&old.overrides, &old.components)
                    && same(&new.fields.clone().into(), &old.fields.clone().into())
            }
            (new, old) => new.is_none() && old.is_none(),
        }),
        Edit::Header(_, fields) => file.is_some_and(|file| file.header == *fields),
        _ => false,
    }
}

impl UndoHistory {
    pub(super) fn record(&mut self, label: &str, scene: &str, mut inverse: Vec<Edit>) {
        if inverse.is_empty() {
            return;
        }
        self.undone.clear();
        match (&mut self.open, self.done.last_mut().filter(|step| step.label == label)) {
            (Some(known), Some(step)) => {
                // The newer changes are taken back first, and what the step already restores needs no second entry.
                inverse.retain(|edit| known.insert(target(edit)));
                step.edits.splice(..0, inverse);
            }
            _ => {
                self.open = Some(inverse.iter().map(target).collect());
                self.done.push(UndoStep { label: label.into(), scene: scene.into(), edits: inverse });
            }
        }
    }

    /// Drops the steps that would write over what another program has put in these files. Steps that have nothing
    /// to do with them stay.
    pub(super) fn forget(&mut self, paths: &[String]) {
        self.open = None;
        for steps in [&mut self.done, &mut self.undone] {
            let mut stale: BTreeSet<String> = paths.iter().cloned().collect();
            for index in (0..steps.len()).rev() {
                if steps[index].edits.iter().any(|edit| stale.contains(edit.path())) {
                    // Later steps depend on the other files that this step changes, so they must go too.
                    stale.extend(steps.remove(index).edits.iter().map(|edit| edit.path().to_owned()));
                }
            }
        }
    }

    /// The labels of the steps that can be undone, oldest first.
    pub fn done(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.done.iter().map(|step| step.label.as_str())
    }

    /// The labels of the steps that can be redone, next first.
    pub fn undone(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.undone.iter().rev().map(|step| step.label.as_str())
    }
}

impl Session {
    /// What can be undone and redone.
    pub fn undo_history(&self) -> &UndoHistory {
        &self.undo
    }

    /// Ends a drag or typing. If it came back to where it began, it leaves no step.
    pub fn end_gesture(&mut self) {
        self.apply_draft();
        if self.undo.open.take().is_some()
            && let Some(step) =
                self.undo.done.pop_if(|step| step.edits.iter().all(|edit| changes_nothing(edit, &self.document)))
        {
            _ = self.document.apply(step.edits);
            self.follow_content();
        }
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.swap_step(|history| (&mut history.done, &mut history.undone));
    }

    /// Does again the last step that was undone.
    pub fn redo(&mut self) {
        self.swap_step(|history| (&mut history.undone, &mut history.done));
    }

    fn swap_step(&mut self, stacks: fn(&mut UndoHistory) -> (&mut Vec<UndoStep>, &mut Vec<UndoStep>)) {
        self.end_gesture();
        let shown = self.scene_name().to_owned();
        let Some(step) = stacks(&mut self.undo).0.pop() else { return };
        let applied = self.apply(step.edits.clone());
        let (from, to) = stacks(&mut self.undo);
        match applied {
            Ok(edits) => {
                let renames = edits.iter().any(|edit| matches!(edit, Edit::File(..)));
                to.push(UndoStep { label: step.label, scene: if renames { shown } else { step.scene.clone() }, edits });
                self.follow_content();
                if self.play.is_none() && super::can_show(self.content(), &step.scene) {
                    self.open_scene(&step.scene);
                }
            }
            Err(problem) => {
                from.push(step);
                self.messages.tell(problem.message());
            }
        }
    }
}
