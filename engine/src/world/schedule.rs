//! The order in which components update.

use std::{cmp::Ordering, sync::Arc};

use super::{
    Obj, World,
    hooks::Wishes,
    store::{Part, Stage},
};

/// A component's place in the schedule. A task whose booking is no longer its component's is void.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Booking {
    order: i32,
    goes_first: bool,
    ticket: u32,
}

impl PartialEq for Booking {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.ticket == other.ticket
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub part: Part,
    pub booking: Booking,
    object: Obj,
}

/// The components that want updates, sorted. Changes wait for the start of the next tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    pub tasks: Arc<Vec<Task>>,
    added: Vec<Task>,
    has_void: bool,
    tickets: u32,
}

impl World {
    pub(super) fn book(&mut self, part: Part, wishes: &Wishes) {
        let meta = self.stores.meta(part);
        let wanted =
            (wishes.updates && meta.enabled && meta.stage == Stage::Started).then_some((meta.order, wishes.goes_first));
        if wanted == meta.booking.map(|booking| (booking.order, booking.goes_first)) {
            return;
        }
        let schedule = &mut self.schedule;
        schedule.has_void |= meta.booking.is_some();
        schedule.tickets = schedule.tickets.wrapping_add(1);
        let booking = wanted.map(|(order, goes_first)| Booking { order, goes_first, ticket: schedule.tickets });
        schedule.added.extend(booking.map(|booking| Task { part, booking, object: meta.object }));
        self.stores.meta_mut(part).booking = booking;
    }

    pub(super) fn run_updates(&mut self) {
        let _span = crate::profile::phase("Updates");
        self.tidy_schedule();
        let tasks = self.schedule.tasks.clone();
        for run in tasks.chunk_by(|a, b| a.part.kind == b.part.kind) {
            self.hooks(run[0].part).update(self, run);
        }
    }

    /// Updates the components that a pause does not stop.
    pub(super) fn run_unpaused(&mut self) {
        self.tidy_schedule();
        let tasks: Vec<_> = self.schedule.tasks.iter().copied().filter(|task| self.goes_on(task.object)).collect();
        tasks.into_iter().for_each(|task| self.hooks(task.part).update(self, &[task]));
    }

    fn tidy_schedule(&mut self) {
        if !self.schedule.has_void && self.schedule.added.is_empty() {
            return;
        }
        let mut schedule = std::mem::take(&mut self.schedule);
        let tasks = Arc::make_mut(&mut schedule.tasks);
        if std::mem::take(&mut schedule.has_void) {
            let holds = |task: &Task| self.stores.meta(task.part).booking == Some(task.booking);
            tasks.retain(holds);
            schedule.added.retain(holds);
        }
        // A few spawns must not cost a comparison for every task that was there already.
        if schedule.added.len() < 32 {
            for task in schedule.added.drain(..) {
                tasks.insert(tasks.partition_point(|other| self.compare(other, &task).is_le()), task);
            }
        } else {
            tasks.append(&mut schedule.added);
            tasks.sort_by(|a, b| self.compare(a, b));
        }
        self.schedule = schedule;
    }

    fn compare(&self, a: &Task, b: &Task) -> Ordering {
        let when = |task: &Task| (task.booking.order, !task.booking.goes_first);
        let place = |task: &Task| {
            let info = self.info(task.object);
            (&info.rank, info.parts.iter().position(|part| *part == task.part))
        };
        when(a).cmp(&when(b)).then_with(|| place(a).cmp(&place(b)))
    }
}
